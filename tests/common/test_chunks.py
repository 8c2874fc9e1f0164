import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from analyzer.common.chunks import IN_FLIGHT, run_chunks


def span(first, size):
    return first, size


@pytest.mark.parametrize("jobs", [1, 2, 7])
def test_chunks_cover_the_work_in_order(jobs):
    assert list(run_chunks(span, 12, 4, first=2, jobs=jobs)) == [(2, 4), (6, 4), (10, 2)]


def test_no_work_gives_no_chunks():
    assert list(run_chunks(span, 5, 4, first=5)) == []


def test_a_late_chunk_keeps_its_place():
    second_done = threading.Event()

    def work(first, _):
        assert first or second_done.wait(30)
        second_done.set()
        return first

    assert list(run_chunks(work, 2, 1, jobs=2)) == [0, 1]


def test_only_a_few_chunks_are_in_flight():
    started = []
    with ThreadPoolExecutor(2) as executor:
        chunks = run_chunks(lambda first, _: started.append(first), 10**12, 1, jobs=2, executor=executor)
        next(chunks)
        chunks.close()
    assert 1 <= len(started) <= IN_FLIGHT * 2


def test_a_growing_executor_is_given_more():
    widths, together = iter([1]), threading.Barrier(6, timeout=30)
    with ThreadPoolExecutor(6) as executor:
        places = run_chunks(lambda *_: together.wait(), 6, 1, jobs=lambda: next(widths, 3), executor=executor)
        assert sorted(places) == list(range(6))


def test_progress_counts_from_the_first_item():
    told = []
    list(run_chunks(span, 10, 4, first=3, jobs=2, progress=lambda *news: told.append(news)))
    assert told == [(3, 10), (7, 10), (10, 10)]


def test_an_error_in_a_chunk_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(run_chunks(lambda first, _: 1 / (first - 3), 9, 1, jobs=2))
