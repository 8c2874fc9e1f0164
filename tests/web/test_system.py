import html
import re
import zlib
from base64 import urlsafe_b64encode

import pytest

from analyzer.bots.systems.basic import basic_system
from analyzer.common.files.reading import Content
from analyzer.conditions.system import read_system
from analyzer.study.systems import wording
from analyzer.study.systems.pricing import price_system
from tests.tabletop import HAND
from tests.web_visitor import settled, words

MINE = "\n# <b>mine</b>\r\nbid trumps\r\nif aces < 2, play the highest winner"


def priced(client, text, **fields):
    return settled(client, client.post("/system", data={"text": text, "deals": "100"} | fields).url)


def edited(page):
    return html.unescape(re.search(r"(?s)<textarea[^>]*>\n(.*)</textarea>", page.text)[1])


def test_the_page_prices_what_was_typed_as_the_command_does(client):
    page = priced(client, MINE)
    price = price_system(read_system(Content(MINE.strip())), "advanced", deals=100, seed=1)
    assert wording.finding(price) in words(page)
    assert edited(page) == MINE.replace("\r", "").strip() + "\n"
    assert "<b>mine" not in page.text
    links = map(html.unescape, re.findall(r'href="(/(?:system/|advice\?)[^"]*)"', page.text))
    assert [client.get(link).status_code for link in links] == [200] * 6


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_basic_strategy_is_offered_first_and_fits_in_an_address(client, lang):
    text = edited(settled(client, "/system", deals="10", lang=lang))
    assert text == basic_system(lang).text == edited(priced(client, text))


def test_only_a_price_that_was_asked_for_is_scrolled_to(client):
    assert "data-reveal" in priced(client, MINE).text
    assert "data-reveal" not in settled(client, "/system", deals="10").text


def test_a_mistake_is_named_and_the_text_is_kept(client):
    page = priced(client, "bid 3\nplay the hihgest card")
    assert "line 2: “hihgest”" in words(page)
    assert edited(page) == "bid 3\nplay the hihgest card\n"


@pytest.mark.parametrize("packed", ["x", "あ", urlsafe_b64encode(zlib.compress(b"#" * 10**6)).decode()])
def test_an_address_that_holds_no_system_is_refused(client, packed):
    assert client.get("/system", params={"system": packed}).status_code == 400


def test_no_request_makes_the_app_read_a_file(client, tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text("swordfish")
    bot = f"system:file={path}"
    answers = [
        priced(client, str(path)),
        priced(client, "bid 3", level=bot),
        settled(client, "/advice", hand=HAND, trump="H", seat="1", opponents=bot),
        client.post("/play", data={"level": bot}),
        *(
            client.post("/api/advise", json={"hand": HAND, "trump": "H", "seat": 1, name: bot})
            for name in ("bot", "opponents")
        ),
    ]
    assert not any("swordfish" in each.text for each in answers)
    assert all("cannot name a program or a file" in each.text for each in answers[-2:])
