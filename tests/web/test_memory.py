"""What the app keeps in memory is bounded, and the bounds are reached within minutes."""

import subprocess
import sys
import time
from threading import get_ident

import pytest

from analyzer.drawing import style
from analyzer.web.review import routes as review
from analyzer.web.shared import matches
from tests.web_visitor import play_out, settled, start_match

WARM_UP_SECONDS = 600


def test_matches_and_reviews_that_nobody_uses_leave_memory(client):
    *_, table = play_out(client, start_match(client))
    settled(client, table.url.path.replace("/play/", "/review/match/"))
    for kept in (matches._parsed, review._reviews):
        assert len(kept) > 0
        kept.expire(time.monotonic() + WARM_UP_SECONDS)
        assert len(kept) == 0


def test_one_thread_opens_the_fonts_for_all_requests(client, monkeypatch):
    threads, house_style = set(), style.house_style
    monkeypatch.setattr(style, "house_style", lambda: threads.add(get_ident()) or house_style())
    for lang in ("en", "ja"):
        assert client.get("/preview.png", params={"lang": lang}).status_code == 200
        assert client.get("/chart", params={"title": "札", "deals": "0"}).status_code == 200
    assert len(threads) == 1


WARM_APP = """
from pathlib import Path
from analyzer.engine.system_decisions import ask_call, ask_card, ask_lay
from analyzer.web.jobs import Job
from analyzer.web.warm_up import warm_up_server

warm_up_server(True, Job())
assert ask_lay.overloads and ask_call.overloads and ask_card.overloads
status = Path("/proc/self/status")
assert not (status.exists() and "THP_enabled:\\t1" in status.read_text())
"""


@pytest.mark.slow
def test_a_warm_public_app_has_the_kernels_of_reviews_and_gets_no_more_huge_pages():
    subprocess.run([sys.executable, "-c", WARM_APP], check=True)
