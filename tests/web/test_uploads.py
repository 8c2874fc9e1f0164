import pytest

from tests.web_visitor import words

PAD = "Trump: hearts\nSeat: 2\nHand: AQ9.J86.AQ976.A\nBid cards: SQ S9 DA\n"


@pytest.mark.slow
def test_a_guessed_encoding_is_shown_and_a_menu_settles_it(client):
    page = client.post("/review/open?name=a.txt", content=f"Names: A, Dvořák, C\n{PAD}".encode("cp1250"))
    assert "a.txt is not Unicode" in words(page) and "--encoding" not in words(page)
    assert '<option value="cp1250">' in page.text and "Dvořák" not in words(page)
    assert "not Unicode" not in words(page := client.get(page.url.path, params={"encoding": "cp1250"}))
    assert '<option value="cp1250" selected>' in page.text


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("/review/open", f"{PAD}\n" * 5500, "at most 100 deals"),
        ("/advice/paste", f"{PAD}\n{PAD}", "2 deals, and the second begins at line 6"),
        ("/advice/paste", "♠AQ9\n♥J86\n♦AQ975\n♣A", "line 3: ♦5 is not in this pack"),
    ],
    ids=["many deals", "two deals", "a slip"],
)
def test_a_refusal_names_the_cause(client, path, text, cause):
    assert cause in words(client.post(path, data={"text": text}))


def test_the_chart_page_names_the_letters_that_its_fonts_lack(client):
    assert "fonts lack “한글”" in words(client.get("/chart", params={"title": "한글 é 札", "deals": "0"}))
