"""Each screen shows what its command gives."""

import html
import io
import json
import re
import zipfile

import pytest
from click.testing import CliRunner
from httpx import URL

import analyzer
from analyzer.cli.main import main
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.coach.review.habits import Habit
from analyzer.common.language import LANGUAGES, speaking
from analyzer.conditions.parsing import parse_condition
from analyzer.game.batch import record_of
from analyzer.game.history import moments_of
from analyzer.game.record_json import record_from_json, record_to_json
from analyzer.ranking.wording import TOO_FEW
from analyzer.study.chart.measures import MEASURES
from analyzer.study.report import report
from analyzer.web.messages import CONTROLS, RULE_CONTROLS, for_page
from analyzer.web.shared.condition_menus import (
    QUANTITIES,
    condition_in,
    menu_rows,
    quantity_names,
    scopes_for,
)
from analyzer.web.shared.deal_entry import fields_of, read_entry, taken_back
from analyzer.web.shared.pasting import copied_text, pasted_fields
from tests.tabletop import HAND, card, played_batch
from tests.web_visitor import field, play_out, settled, start_match, words

ASKED = {"hand": HAND, "trump": "H", "seat": "1"}
LAID = ASKED | {"bid_cards": "SQ S9 DA", "calls": "pass pass pass"}


def link(page, pattern):
    return html.unescape(re.search(rf'(?:href|src)="((?:/signed/\w+)?{pattern}[^"]*)"', page.text)[1])


@pytest.mark.slow
def test_every_position_is_read_back_from_its_address_and_from_its_text():
    for row in played_batch(4):
        for before, _ in moments_of(record_of(row), 1):
            entry = read_entry(fields_of(view := before.seen_by(1)))
            assert entry.view == view and entry.is_own_turn
            pasted = read_entry(
                {name: text for name, text in pasted_fields(copied_text(entry), view.rules).items() if text}
            ).view
            assert pasted.play == view.play and (pasted.hands, pasted.laid, pasted.calls) == (
                view.hands,
                view.laid,
                view.calls,
            )


def test_a_deal_is_asked_for_step_by_step_and_taken_back_in_reverse():
    answers = [
        ("bid_cards", "SQ S9 DA"),
        *(("calls", call) for call in ("pass", "reveal", "pass")),
        ("shown", "C6 C7 C8"),
        ("shown_hand", "HA HK HQ HT H9 H7 CK CQ CJ"),
        *(("played", code) for code in ("SA", "HA", "Sx")),
    ]
    fields = dict(ASKED)
    for name, text in answers:
        assert read_entry(fields).step == name
        before, fields = fields, fields | {name: f"{fields.get(name, '')} {text}".strip()}
        assert {name: text for name, text in (fields | taken_back(fields)).items() if text} == before
    entry = read_entry(fields)
    assert entry.can_follow(card("CK")) and not entry.can_follow(card("CT"))  # the revealer does not hold it


@pytest.mark.slow
@pytest.mark.parametrize(
    "asked",
    [
        ASKED | {"lay": "SA SQ DA"},
        LAID | {"scores": "10,45,20", "deals_left": "1", "opponents": "strangers"},
        LAID | {"opponents": "advanced"},
    ],
)
def test_advice_shows_the_figures_of_advise(client, asked):
    shown = words(settled(client, "/advice", **asked))
    for option in analyzer.advise(**asked).options:
        assert f"{100 * option.made:.1f} ±" in shown and f"{option.margin:+.1f} ±" in shown


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_no_message_on_a_page_names_a_flag(client, lang):
    pages = [
        client.get("/advice", params=ASKED | {"scores": "1 2 3", "lang": lang}),
        client.get("/advice", params=ASKED | {"scores": "- 45 -", "to": 100}),
        client.get("/chart", params={"rule1": "aces", "measure": "declare-made"}),
        settled(client, "/statistics", deals=10, force="declare", no_premiums=1),
        client.get("/chart", params={"words": "zzz"}),
        client.get("/chart", params={"words": "declared", "measure": "forced-declare-made"}),
        client.get("/chart", params={"deals": "0"}),
        client.get("/chart", params={"words": "can win"}),
    ]
    messages = [re.search('role="alert".*?>(.+?)</p>', page.text, re.DOTALL)[1] for page in pages]
    messages.append(client.post("/review/open", content=b"\x89PNG\r\n\x1a\n\xff\x81").json()["message"])
    with speaking(lang):
        messages.append(for_page(TOO_FEW()))
    command_words = re.compile(r"`|--|\^|Samples|Encoding|-made|Deals ?に|-,|」 | 「|「「")
    assert [text for text in messages if len(text) < 10 or command_words.search(text)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["share", "mean-bid"])
def test_an_error_names_measures_by_their_labels(client, lang, name):
    page = client.get("/chart", params={"rule1": "aces", "measure": name, "lang": lang})
    message = html.unescape(re.search('role="alert".*?>(.+?)</p>', page.text)[1])
    with speaking(lang):
        labels = [each.label() for each in MEASURES if each.gain or each.name == name]
    assert all(label in message for label in labels) and "`" not in message


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ["width", "scale", "reference", "bids", "seed", "deals", "title", "caption"])
def test_an_error_has_its_fields_label_and_stands_beside_it(client, lang, name):
    page = client.get("/chart", params={name: "z" * 601, "lang": lang})
    with speaking(lang):
        assert CONTROLS[name]() in re.search(f'data-beside="{name}".*?>(.+?)</p>', page.text)[1]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("typed", ["abc", "1.5", "-5"])
def test_a_refused_form_names_its_field(client, lang, typed):
    for path, controls in {
        "/play": {name: CONTROLS[name] for name in ("length", "seed")},
        "/rules": RULE_CONTROLS,
    }.items():
        for name, label in controls.items():
            form = {name: f"1 {typed} 3" if name == "exact" else typed}
            refusal = client.post(path, data=form, params={"lang": lang}).json()
            with speaking(lang):
                assert refusal["field"] == name and label().lower() in refusal["message"].lower()
            assert typed in refusal["message"] and "`" not in refusal["message"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_page_has_the_terminals_backticks(client, lang):
    assert "`" not in words(client.get("/system", params={"lang": lang}))
    assert "`" not in client.post("/review/open", data={"text": "abc"}).json()["message"]
    assert "`" not in words(client.get("/advice?hand=zz", headers={"Accept": "text/html"}))
    assert for_page("not `--deals`") == "not “--deals”"


def test_a_forgotten_card_that_must_have_won_is_refused_with_the_reason(client):
    page = client.get("/review/enter", params=LAID | {"played": "CA C7"})
    assert re.search('value="CA C7 Hx"[^>]*class="ruled-out">', page.text) and "did not win" in words(page)
    refusal = client.get("/review/enter", params=LAID | {"played": "CA C7 Hx"})
    assert "must have won the trick" in refusal.json()["message"]


def test_the_turn_up_settles_the_trump_and_a_pasted_joker(client):
    page = client.post("/advice/paste", data={"text": "SA JK", "trump": "S", "turn_up": "H9"})
    entry = read_entry(page.url.params)
    assert entry.hand == 1 << card("SA") | 1 << card("H9") and "No trump Turn-up ♥9" in words(page)


@pytest.mark.slow
def test_advice_shows_the_example_of_advise_and_draws_it(client):
    page = settled(client, "/advice", **ASKED)
    (answer,) = analyzer.advise(ASKED["hand"], trump=ASKED["trump"], seat=ASKED["seat"]).to_json()
    assert all(" ".join(reason.split()) in words(page) for reason in answer["reasons"])
    address = URL(link(page, "/diagram"))
    assert (
        record_to_json(record_from_json(json.loads(address.params["record"]))) == answer["example"]["better"]
    )
    assert "Before trick 9" in words(client.get(address))
    assert client.get("/diagram.png", params=address.params.set("trick", 4)).content.startswith(b"\x89PNG")
    assert client.get("/diagram.svg", params=address.params.set("trick", 10)).status_code == 400
    assert client.get("/diagram", params={"record": "[1]"}).status_code == 400


def test_a_wrong_score_is_explained_beside_the_form(client):
    page = client.get("/advice", params=ASKED | {"scores": "1 2"})
    assert page.status_code == 200 and "three" in words(page) and 'name="scores" value="2"' in page.text


@pytest.mark.slow
def test_a_review_has_the_grades_of_review_and_can_be_played_on(client, tmp_path):
    *_, table = play_out(client, start_match(client))
    (path,) = (tmp_path / "matches").iterdir()
    address, decisions = link(table, "/review/match/"), analyzer.review(path).to_json()["decisions"]
    for step, decision in enumerate(decisions, start=1):
        shown = words(settled(client, address, step=step))
        assert all(" ".join(reason.split()) in shown for reason in decision["reasons"])
    assert "Loss a deal" in words(client.get("/review"))
    played_on = client.post(address, data={"action": "play", "step": "4"})
    assert "Practice deal" in words(played_on)


@pytest.mark.slow
def test_habits_are_named_over_all_matches_and_lead_to_problems(client):
    for seed in (1, 2):
        *_, table = play_out(client, start_match(client, seed=str(seed)))
        settled(client, link(table, "/review/match/"))
        page = client.get("/review")
        assert ("Your costliest habits" in words(page)) == (seed == 2)
    assert "Problem 1" in words(settled(client, "/practice/problem", kind="bold-calls", seed=1))
    assert URL(link(page, "/practice/problem")).params["kind"] in list(Habit)


@pytest.mark.slow
def test_the_mistakes_of_a_typed_deal_become_drills(client):
    hopeless_reveal = ASKED | {"bid_cards": "CA HJ H8", "calls": "reveal"}
    assert "to Practice" in words(settled(client, "/review/deal", **hopeless_reveal))
    client.post("/review/deal", data=hopeless_reveal)
    assert "One of your mistakes" in words(client.get("/practice/drills"))


@pytest.mark.slow
def test_a_deal_that_was_tapped_in_is_kept_and_can_be_corrected_and_deleted(client):
    deal = LAID | {"played": "CA C7 Cx", "scores": "1 2 3", "to": "100", "rules": "revised"}
    client.post("/review/keep", data=deal, follow_redirects=False)
    kept = link(client.get("/review"), "/review/file/")
    entered = dict(client.get(link(client.get(kept), "/review/enter")).url.params)
    assert read_entry(entered).view == read_entry(deal).view and entered["scores"] == deal["scores"]
    assert kept not in client.post(f"{kept}/delete", data={"back": "/review"}).text


@pytest.mark.slow
def test_a_file_is_reviewed_from_any_seat_and_its_names_stay_text(client):
    record = record_to_json(record_of(played_batch(1)[0])) | {"names": ["<b>Ann", "Bo", "Cy"], "play": []}
    unscored = {name: value for name, value in record.items() if name not in ("bids", "tricks", "points")}
    opened = client.post("/review/open?name=../club.json", content=json.dumps(unscored).encode("utf-16"))
    page = settled(client, opened.url.path, who="player Bo")
    assert "Review: Bo" in words(page) and "<b>Ann" not in page.text and "<b>Ann" in words(page)
    assert "club.json" in words(client.get("/review"))
    assert client.post("/review/open", data={"text": "Trump: hearts\nHnad: SA"}).status_code == 400


@pytest.mark.slow
def test_a_problem_hides_its_answer_and_counts_a_double_tap_once(client, tmp_path):
    asked = {"kind": "call", "seed": "1"}
    page = settled(client, "/practice/problem", **asked)
    assert "Made %" not in page.text
    for _ in range(2):
        answered = client.post(
            "/practice/problem", data=asked | {"attempt": field(page, "attempt"), "answer": "pass"}
        )
    assert "Made %" in answered.text
    assert HistoryFile(tmp_path).read().total().asked == 1


@pytest.mark.slow
def test_a_simulation_has_the_files_of_simulate(client, tmp_path):
    page = settled(client, "/statistics", deals=500, seed=3)
    CliRunner().invoke(main, ["simulate", "--deals", "500", "--seed", "3", "--out", str(tmp_path / "run")])
    saved = [path.read_bytes() for path in (tmp_path / "run").rglob("*.csv")]
    assert client.get(link(page, "/statistics/success-none.csv")).content in saved


@pytest.mark.slow
def test_run_starts_a_stopped_simulation_again(client):
    def job_of(page):
        return re.search(r'action="(/jobs/\w+)/', page.text)[1]

    first = job_of(client.post("/statistics", data={"deals": "1e8"}))
    client.post(f"{first}/stop")
    assert job_of(client.get("/statistics?deals=1e8")) == first
    assert job_of(client.post("/statistics", data={"deals": "1e8"})) != first


@pytest.mark.parametrize(
    "address",
    ["/statistics?deals=1e9", "/statistics?deals=1e6&level=expert", "/chart?deals=1e9", "/examples?count=21"],
)
def test_work_past_a_limit_is_refused(client, address):
    page = client.get(address)
    assert "must be a whole number from 1 to" in words(page) and "data-job" not in page.text


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_choice_of_the_menus_is_read_as_it_was_chosen(lang):
    for code in quantity_names(for_condition=True):
        (first, _) = menu_rows({"if1": code}, "if")
        assert first.quantity is QUANTITIES[code]
        scopes = [first._replace(scope=scope) for scope in scopes_for(first.quantity) if first.scope]
        for row in scopes + [first._replace(amount=amount) for amount in first.amounts]:
            with speaking(lang):
                words = condition_in([row])
            assert parse_condition(words) == row.part, words


@pytest.mark.slow
def test_a_rule_from_menus_is_tried_at_the_trick_chosen(client):
    page = settled(client, "/chart", rule1="lowest_winner", trick=4, by="tricks_needed", deals=10_000)
    assert "at trick 4, plays the lowest winner" in page.text and "Tricks needed" in page.text


@pytest.mark.slow
def test_a_chart_from_menus_is_the_chart_of_those_words(client):
    menus = {
        "if1": "trumps",
        "if1_is": "4-up",
        "if1_in": "kept",
        "by": "seat",
        "deals": 500,
        "title": "$1 <b>",
    }
    page = settled(client, "/chart", **menus, editable_text=1)
    flags = ["kept: at least 4 trumps", "--by", "seat", "--deals", "500", "--seed", "1", "--format", "csv"]
    printed = CliRunner().invoke(main, ["chart", *flags]).stdout
    assert (
        client.get(link(page, "/chart/chart.csv")).content.decode("utf-8-sig").splitlines()
        == printed.splitlines()
    )
    assert "$1 &lt;b&gt;" in client.get(link(page, "/chart/chart.svg")).text


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("measure", "counted"), [("declare-made", "declared"), ("made", "passed"), ("defeated", "a defender")]
)
def test_a_chart_leads_to_the_hands_that_it_counts(client, lang, measure, counted):
    page = settled(client, "/chart", measure=measure, words="dealt: a void", deals=500, lang=lang)
    asked = URL(link(page, r"/examples\?")).params["words"]
    assert parse_condition(asked) == parse_condition(f"dealt: a void and {counted}")


@pytest.mark.slow
def test_an_ungrouped_comparison_has_labelled_tables_and_an_error_keeps_its_deals(client):
    asked = {"by": "none", "measure": "tricks", "and_measure": "points", "deals": 500}
    page = settled(client, "/chart", **asked)
    assert re.findall("<caption.*?>(.*?)<", page.text) == ["Tricks", "Points"]
    assert 'scope="row"' not in page.text
    assert re.search('value="500"[^>]* selected', client.get("/chart", params=asked | {"words": "zzz"}).text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "first", "other"), [({}, "made", "over"), ({"rule1": "lowest_winner"}, "margin", "points")]
)
def test_another_measure_is_compared_with_the_one_that_the_menu_starts_on(client, rule, first, other):
    asked = {"and_measure": other, "deals": 500, **rule}
    left, chosen = (settled(client, "/chart", **asked, measure=each).text for each in ("", first))
    captions = re.findall("<caption.*?>(.*?)<", left)
    assert len(captions) == 2 and captions == re.findall("<caption.*?>(.*?)<", chosen)


@pytest.mark.slow
def test_examples_are_those_of_the_command(client):
    page = settled(client, "/examples", if1="voids", if1_is="1-up")
    printed = (
        CliRunner()
        .invoke(main, ["examples", "dealt: a void", "--count=3", "--seed=1", "--format=json"])
        .stdout
    )
    sent = client.get(link(page, "/examples/records")).text
    assert [*map(json.loads, sent.splitlines())] == [*map(json.loads, printed.splitlines())] != []
    assert client.get(link(page, "/examples/2/deal.png")).content.startswith(b"\x89PNG")


def test_a_report_is_made_once_and_read_under_a_policy_without_scripts(client, monkeypatch):
    made = []

    def make_report(out, **settings):
        made.append(settings.get("deals") or "from the other language")
        (out / "figures").mkdir(parents=True)
        (out / "figures/a.csv").write_text("1")
        (out / "index.html").write_text("article")
        return out / "index.html"

    monkeypatch.setattr(report, "make_report", make_report)
    for lang in ("en", "en", "ja"):
        article = client.get(link(settled(client, "/report", deals=20000, lang=lang), "/report/20000/"))
    assert made == [20000, "from the other language"] and article.text == "article"
    assert "default-src 'none'" in article.headers["content-security-policy"]
    names = zipfile.ZipFile(io.BytesIO(client.get("/report/20000.zip").content)).namelist()
    assert names == ["ninety-nine-report/figures/a.csv", "ninety-nine-report/index.html"]
