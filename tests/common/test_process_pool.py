import multiprocessing

import pytest

from analyzer.common import process_pool
from analyzer.common.process_pool import share_out


@pytest.mark.parametrize("helpers", [0, 1])
def test_every_item_comes_back_in_order(helpers):
    assert list(share_out(str, range(9), helpers)) == [(number, str(number)) for number in range(9)]
    assert not multiprocessing.active_children()


def test_a_failure_is_raised_here():
    with pytest.raises(ValueError, match="nine"):
        list(share_out(int, ["1", "nine"], 1))


def test_it_works_where_no_process_can_start(monkeypatch):
    def refuse(*_):
        raise OSError("no semaphores")

    monkeypatch.setattr(process_pool, "ProcessPoolExecutor", refuse)
    assert dict(share_out(str, [1, 2], 2)) == {1: "1", 2: "2"}
