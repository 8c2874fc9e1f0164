import pytest

from tests.tabletop import HAND
from tests.web_visitor import field, settled, start_match, words

FORM = {"base": "revised", "exact": "10 10 10", "trick": "1", "declare": "0", "reveal": "60"}
LINE, NAMED = "revised exact 10/10/10 declare 0", "house scoring (exact bid 10/10/10, declare 0)"


def test_the_setting_goes_back_to_the_page_with_the_rules_in_its_address(client):
    page = client.post("/rules", data=FORM | {"back": "/statistics?seed=5"})
    assert (page.url.path, dict(page.url.params)) == ("/statistics", {"seed": "5", "rules": LINE})
    assert client.post("/rules", data=FORM | {"back": "//elsewhere.example/"}).url.path == "/"
    assert "“Declare” must be" in client.post("/rules", data=FORM | {"declare": "1001"}).text


def test_changing_the_rules_keeps_the_trump(client):
    back = {"back": "/advice?turn_up=H7"}
    assert client.post("/rules", data={"declare": "20"} | back).url.params["turn_up"] == "H7"
    assert dict(client.post("/rules", data=FORM | back).url.params) == {"trump": "H", "rules": LINE}


@pytest.mark.parametrize("path", ["/advice", "/statistics", "/report", "/review/enter", "/play", "/practice"])
def test_every_screen_remembers_it(client, path):
    client.post("/rules", data=FORM)
    page = client.get(path)
    assert NAMED in words(page) and field(page, "rules") == LINE
    assert page.url.params.get("rules") == (None if path in ("/play", "/practice") else LINE)


def test_an_address_means_the_same_whatever_is_remembered(client):
    assert NAMED in words(settled(client, "/statistics", deals=100, rules=LINE))
    client.post("/rules", data=FORM)
    assert "100 deals, classic rules" in words(settled(client, "/statistics", deals=100))


def test_a_match_explains_its_own_scoring(client):
    assert "An exact bid scores 10 if only you make yours" in words(start_match(client, rules=LINE))


def test_the_api_takes_a_name_or_keys_and_never_a_path(client, tmp_path):
    (path := tmp_path / "r.toml").write_text("declare = 5")

    def ask(rules):
        return client.post(
            "/api/advise", json={"hand": HAND, "trump": "H", "seat": 1, "samples": 50, "rules": rules}
        )

    assert ask("revised").json()["rules"] == "revised"
    assert ask({"declare": 5}).json()["scoring"]["declare"] == 5
    assert [ask(rules).status_code for rules in (str(path), {"base": str(path)}, {"declair": 5})] == [400] * 3
