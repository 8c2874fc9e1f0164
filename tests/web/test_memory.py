"""What the app keeps in memory is bounded, and the bounds are reached within minutes."""

import platform
import re
import subprocess
import sys
import time
from pathlib import Path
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


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc" or "THP_enabled" not in Path("/proc/self/status").read_text(),
    reason="only Linux makes huge pages unasked",
)
def test_a_warm_app_gets_no_more_huge_pages():
    program = (
        "from analyzer.web import app; app.precompile = app.warm_up = print; app._warm_up(None); "
        "print(open('/proc/self/status').read())"
    )
    status = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert re.search(r"THP_enabled:\s0", status.stdout)
