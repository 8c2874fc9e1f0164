import csv
import json
import re
from dataclasses import replace
from html import unescape
from itertools import islice

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

import analyzer
from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import make_lineup
from analyzer.cli.main import main
from analyzer.coach.review import results
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE
from analyzer.game.batch import force_calls, record_of
from analyzer.game.history import moments_of
from analyzer.game.names import card_code, card_codes
from analyzer.game.record import Stage
from analyzer.game.record_json import record_to_json
from analyzer.game.rules import Rules
from analyzer.ranking.grading import FAULTS, Grade, review_deal
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import MAY_PAY, verdict_reasons
from tests.tabletop import SAMPLES

NAMES = ("<script>alert(1)</script>", "=1+1", "[red]\x1b[2J")


def played(seed, bot="heuristic", force=None, premiums=True):
    batch = deal_batch(seed, 0, 1, rules=Rules(premiums=premiums))
    if force:
        force_calls(batch, *force)
    make_lineup(bot).run(batch)
    return record_of(batch[0])


def review(tmp_path, records, *flags):
    path = tmp_path / "deals.jsonl"
    lines = (json.dumps(each if isinstance(each, dict) else record_to_json(each)) for each in records)
    path.write_text("\n".join(lines), encoding="utf-8")
    return CliRunner().invoke(
        main, ["review", str(path), "--samples", "100", "--lang", "en", *map(str, flags)]
    )


def as_flags(record, seat):
    return [
        *("--hand", " ".join(card_codes(record.hands[seat])), "--turn-up", card_code(record.turn_up)),
        *("--seat", str(seat + 1), "--bid-cards", " ".join(card_codes(record.laid[seat]))),
        *("--no-premiums", "--played", " ".join(map(card_code, record.play))),
    ]


@pytest.mark.slow
def test_a_deal_and_its_view_get_the_same_decisions(tmp_path):
    record = played(3, "random", force=(0, DECLARE))
    whole = json.loads(review(tmp_path, [record], "--seat", 2, "--format", "json").stdout)
    seen = json.loads(review(tmp_path, [record.seen_by(1)], "--format", "json").stdout)
    assert whole["loss_se"] > 0 and whole["decisions"] == seen["decisions"]
    assert whole["by_deal"][0]["hands"] == seen["by_deal"][0]["hands"]  # the third seat laid what is left


@pytest.mark.slow
def test_flags_a_file_and_python_give_one_review(tmp_path):
    record = played(3, "random", premiums=False)
    filed = json.loads(review(tmp_path, [record.seen_by(1)], "--format", "json").stdout)
    typed = CliRunner().invoke(
        main, ["review", *as_flags(record, 1), "--samples=100", "--format=json", "--lang=en"]
    )
    assert json.loads(typed.stdout) == filed
    result = analyzer.review(record_to_json(record), seat=2, samples=100)
    assert (result.decisions, result.loss) == (filed["decisions"], filed["loss"])
    assert list(result.frame()["grade"]) == [each["grade"] for each in filed["decisions"]]
    assert result.to_html().count("<details") >= 10


@pytest.mark.slow
@pytest.mark.parametrize("premiums", [True, False])
def test_a_review_says_who_plays_the_later_turns(tmp_path, premiums):
    flags = ([played(3, premiums=premiums)], "--opponents", "beginner")
    data = json.loads(review(tmp_path, *flags, "--format", "json").stdout)
    assert data["bot"] == LEVELS["advanced"].bot
    assert "the advanced bot plays the rest of your hand" in data["assumptions"][-1]
    assert data["assumptions"][-1] in review(tmp_path, *flags).stdout


@pytest.mark.slow
def test_only_a_call_that_is_a_little_too_bold_is_said_to_pay_for_a_stronger_player():
    view = replace(played(3, force=(0, DECLARE)), force=None).seen_by(0)
    bid, call, card = islice(review_deal(Ranker(samples=100), view, 0), 3)

    def may_pay(verdict, grade):
        return MAY_PAY() in verdict_reasons(replace(verdict, grade=grade))

    assert [grade for grade in Grade if may_pay(call, grade)] == [Grade.INACCURACY, Grade.MISTAKE]
    assert not may_pay(bid, Grade.MISTAKE) and not may_pay(card, Grade.MISTAKE)


def test_advise_points_to_review_for_a_finished_deal():
    record = played(3, "random", premiums=False)
    assert "`review`" in CliRunner().invoke(main, ["advise", *as_flags(record, 1)[1:], "--lang=en"]).stderr
    with pytest.raises(analyzer.BadInput, match="`review`"):
        analyzer.advise(record_to_json(record))


@pytest.mark.slow
@pytest.mark.parametrize("opponents", ["learned", "heuristic"])
def test_every_decision_has_the_options_that_advise_gives(opponents):
    record = replace(played(4, "random"), turn_up=None)
    settings = {"samples": 100, "opponents": opponents}
    decisions = analyzer.review(record_to_json(record), seat=2, **settings).decisions
    for (before, _), decision in zip(moments_of(record, 1), decisions, strict=True):
        view = before.seen_by(1)
        (advice,) = analyzer.advise(record_to_json(view), **settings).to_json()
        shown = [each | {"own": False} for each in decision["candidates"]]
        if view.stage is Stage.BID:
            assert advice["options"][0]["margin"] in [each["margin"] for each in shown]
        else:
            assert shown == advice["options"]
        (own,) = (each for each in decision["candidates"] if each["own"])
        assert decision["loss"] == own["cost"] >= 0
        assert decision["reasons"]


@pytest.mark.slow
def test_the_loss_is_split_by_kind_and_by_file(tmp_path):
    paths = [tmp_path / "march.json", tmp_path / "april.json"]
    for path, bot in zip(paths, ("random", "heuristic"), strict=True):
        path.write_text(json.dumps(record_to_json(played(5, bot))), encoding="utf-8")
    both = analyzer.review(paths, seat=1, samples=100)
    result = both.to_json()
    assert result["loss"] == pytest.approx(result["bid_loss"] + result["call_loss"] + result["card_loss"])
    for path, summary in zip(paths, result["by_file"], strict=True):
        assert (summary["file"], summary["loss"]) == (
            str(path),
            analyzer.review(path, seat=1, samples=100).loss,
        )
        assert path.name in both.to_html()
    text = CliRunner().invoke(main, ["review", *map(str, paths), "--samples=100", "--lang=en"]).stdout
    assert "From file to file" in text and "too few to tell" in text


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_saved_match_fits_80_columns_with_every_reason(lang):
    arguments = ["review", str(SAMPLES / "match-format-1.jsonl"), "--samples=100", "--detail", "--lang", lang]
    lines = CliRunner().invoke(main, arguments).stdout.splitlines()
    assert len(lines) > 100 and max(map(cell_len, lines)) <= 80


CLUB_DEAL = {"hand": "KQJ6.A.KJ97.Q87", "turn_up": "H6", "seat": 1, "bid_cards": "SJ DK DJ"}
CLUB_PLAY = "HA JK HK, S6 SA CT, HJ HT SK, DA D6 D9, S7 C6 SQ, CQ C9 H7, HQ C7 CA, H9 D7 S9, H8 C8 S8"


@pytest.mark.slow
def test_two_forgotten_small_cards_give_nearly_the_same_grades():
    vague = CLUB_PLAY.replace("D6", "Dx").replace("C6", "?")
    whole, partly = (analyzer.review(**CLUB_DEAL, played=play, samples=1000) for play in (CLUB_PLAY, vague))
    assert whole.decisions[:5] == partly.decisions[:5]  # these came before either card
    for known, guessed in zip(whole.decisions[5:], partly.decisions[5:], strict=True):
        if known["trick"] == 8:  # Leading the ♦7 or the ♣8 turns on whether the forgotten sixes are gone.
            continue
        assert guessed["loss"] == pytest.approx(
            known["loss"], abs=1 + 3 * (known["loss_se"] + guessed["loss_se"])
        )
    (ending,) = partly.to_json()["by_deal"]
    assert (ending["tricks"][3]["cards"], ending["forcing"]) == (["DA", "Dx", "D9"], None)
    assert [len(hand["kept"]) for hand in ending["hands"]] == [9, 9, 7]
    assert 'aria-label="♦x"' in partly.to_html()


@pytest.mark.parametrize(
    ("played", "trick"),
    [("HA H6 HK, S6 Sx ?", 2), ("HA H6 HK, S6 SA CT, ? HT SK", 3), ("Hx H6 HK", 1), ("S6 SA Hx", 1)],
)
def test_an_impossible_forgotten_card_is_refused_with_its_trick(played, trick):
    with pytest.raises(analyzer.BadInput, match=f"trick {trick}:"):
        analyzer.review(**CLUB_DEAL, played=played)


@pytest.mark.slow
def test_a_typed_score_grades_by_the_chance_of_winning():
    deal = {"hand": "♠AQ9 ♥J86 ♦AQ976 ♣A", "trump": "H", "seat": 1, "bid_cards": "♠Q9 ♦6", "calls": "pass"}
    _, call = analyzer.review(**deal, scores="100,170,170", deals_left=1, samples=1000).decisions
    assert (call["best"], call["loss"], call["candidates"][0]["call"]) == ("reveal", 0, "reveal")
    assert call["win_loss"] == call["candidates"][0]["win"] > 0
    assert call["grade"] in FAULTS and "wins the match under 0.1%" in call["reasons"][0]


@pytest.mark.slow
def test_a_player_is_followed_from_seat_to_seat_and_summed(tmp_path):
    names = [("Ann", "Bo", "Cy"), ("Di", "Bo", "Cy"), ("Bo", "Cy", "Ann")]
    records = [replace(played(seed, "random", premiums=False), names=trio) for seed, trio in enumerate(names)]
    result = json.loads(review(tmp_path, records, "--player", "ａｎｎ", "--format", "json").stdout)
    decisions = result["decisions"]
    assert [(each["deal"], each["seat"]) for each in decisions] == [(1, 1)] * 10 + [(3, 3)] * 10
    assert result["loss"] == pytest.approx(sum(each["loss"] for each in decisions) / 2)
    clear = [each for each in decisions if each["loss"] > 3 * each["loss_se"]]
    assert result["costliest"] == sorted(clear, key=lambda each: -each["loss"])[:3] != []
    assert (sum(result["grades"].values()), result["seed"]) == (20, 0)
    third = json.loads(review(tmp_path, records, "--seat", 3, "--deal", 3, "--format", "json").stdout)
    assert third["decisions"] == decisions[10:]


@pytest.mark.slow
def test_names_stay_text(tmp_path):
    record, page = replace(played(7, "random"), names=NAMES), tmp_path / "review.html"
    review(tmp_path, [record], "--output", page)
    html = page.read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in html
    assert not re.search(r"<script|\x1b|src=|href=|url\(", html)
    assert html.count('class="card') > 50
    rows = list(
        csv.DictReader(review(tmp_path, [record], "--seat", 2, "--format", "csv").stdout.splitlines())
    )
    assert [row["name"] for row in rows] == ["'=1+1"] * 11
    table = review(tmp_path, [record], "--seat", 3).stdout
    assert "Review: [red]\\x1b[2J" in table
    assert "\x1b" not in table


@pytest.mark.slow
def test_a_piped_page_is_right_in_any_encoding(tmp_path):
    page = review(tmp_path, [played(7)], "--format", "html", "--lang", "ja").stdout
    assert page.isascii()
    assert "最善" in unescape(page)


@pytest.mark.slow
def test_ctrl_c_keeps_the_deals_reviewed(tmp_path, monkeypatch):
    review_seat_deal = results.review_seat_deal

    def interrupted(ranker, deal, **settings):
        if deal.number == 2:
            raise KeyboardInterrupt
        return review_seat_deal(ranker, deal, **settings)

    monkeypatch.setattr(results, "review_seat_deal", interrupted)
    result = review(tmp_path, [played(1), played(2)], "--format", "json")
    assert result.exit_code == 130
    assert [json.loads(result.stdout)[name] for name in ("deals", "complete")] == [1, False]


def test_a_record_against_the_rules_is_refused_with_deal_trick_and_cause(tmp_path):
    broken = record_to_json(played(2))
    broken["play"][4] = broken["play"][0]
    result = review(tmp_path, [played(1), broken])
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search("line 2: trick 2: .* is played twice", result.stderr)


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({}, ["--player", "Ann"], "no `names`"),
        ({"names": ("Bo", "Cy", "Di")}, ["--player", "Ann"], "`Bo`, `Cy`, `Di`"),
        ({"names": ("Bo", "bo", "Di")}, ["--player", "Bo"], "more than one seat"),
        ({}, ["--player", "Ann", "--seat", 1], "not both"),
        ({}, ["--deal", 2], "no deal 2"),
        ({}, ["--samples", 5], "from 100"),
        ({}, ["--hand", "♠AQ9"], "either files"),
        ({}, ["--trump", "H"], "--trump cannot be used with a file"),
        ({}, ["--opponents", "grandmaster"], "no bot called"),
        ({"seat": 0}, ["--seat", 2], "seat 2's hand and bid cards are needed"),
    ],
)
def test_bad_requests_name_their_cause(tmp_path, change, flags, cause):
    result = review(tmp_path, [replace(played(1), **change)], *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.slow
def test_too_many_deals_are_refused_before_any_work(tmp_path):
    assert "at most 1,000 deals" in review(tmp_path, [record_to_json(played(1))] * 1001).stderr
