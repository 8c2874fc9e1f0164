import csv
import json
import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from click.testing import CliRunner

from analyzer.analysis.ranking import grading
from analyzer.analysis.ranking.grading import FAULTS, Grade, Judge, grade_of, has_no_choice
from analyzer.bots.lineup import make_lineup
from analyzer.cli.main import main
from analyzer.common.statistics import Estimate
from analyzer.engine.dealing import deal_batch
from analyzer.features.review import review as study
from analyzer.features.review.review import verdicts_on
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import DIAMONDS, SPADES
from analyzer.game.history import moments_of
from analyzer.game.notation.parsing import parse_card, parse_card_list, parse_cards
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json

JUDGE = Judge(samples=200)
NAMES = ("<script>alert(1)</script>", "=1+1", "[red]\x1b[2J")


def played(seed, bot="heuristic", force=None, premiums=True):
    batch = deal_batch(seed, 0, 1, premiums=premiums)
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


def test_a_planted_blunder_is_found_and_priced():
    """Seat 3 has declared 0 and can duck the first trick with the ♠6. With the ♠A it wins it, and is lost."""
    hands = tuple(map(parse_cards, ("♠KQJT ♥AKQ ♦AK ♣AKQ", "♠987 ♥JT ♦QJT9 ♣JT9", "♠A6 ♥9876 ♦876 ♣876")))
    laid = tuple(map(parse_cards, ("♣AKQ", "♦QJT", "♦876")))
    record = Record(DIAMONDS, hands, laid, (PASS, PASS, DECLARE), tuple(parse_card_list("SK S9")))
    verdict = JUDGE.verdict(record.seen_by(2), parse_card("SA"))
    assert (verdict.best, verdict.grade) == (parse_card("S6"), Grade.BLUNDER)
    assert JUDGE.verdict(record.seen_by(2), parse_card("S6")).grade is Grade.BEST


@pytest.mark.parametrize(("call", "price"), [(PASS, 60), (DECLARE, 30)])
def test_a_sure_reveal_not_called_costs_what_the_rules_say(monkeypatch, call, price):
    """All nine trumps take every trick, and the dealer calls last."""
    monkeypatch.setattr(grading, "_caution", lambda call: 0.0)
    hand, laid = parse_cards("♠AKQJT9876 ♣876"), parse_cards("♣876")
    verdict = JUDGE.verdict(Record(SPADES, (0, 0, hand), (0, 0, laid), (PASS, PASS), seat=2), call)
    assert (verdict.best, verdict.loss, verdict.grade) == (REVEAL, (price, 0), Grade.BLUNDER)


def test_an_absurd_bid_and_declare_are_reviewed_from_every_seat():
    batch = deal_batch(1, 0, 1)
    batch["trump"], batch["intent"] = SPADES, (DECLARE, PASS, PASS)
    batch["hands"] = [
        *map(parse_cards, ("♠AKQJT9 ♥A ♦876 ♣AK", "♠87 ♥KQJT ♦AKQ ♣QJT", "♠6 ♥9876 ♦JT9 ♣9876"))
    ]
    batch["laid"][0, 0] = parse_cards("♦876")
    make_lineup("random").run(batch)
    record = record_of(batch[0])
    reviews = [verdicts_on(record, seat, Judge(400 if seat == 0 else 100)) for seat in range(3)]
    bid, call, *_ = reviews[0]
    assert bid.grade in FAULTS
    assert (call.best, call.grade) == (PASS, Grade.BLUNDER)
    assert call.loss.value > 15
    assert [len(verdicts) for verdicts in reviews] == [11] * 3
    assert np.isfinite([verdict.loss for verdicts in reviews for verdict in verdicts]).all()


def test_hidden_cards_change_no_verdict():
    record = played(2, "random")
    for before, choice in moments_of(record, 0)[:3]:
        (hand, *hands), (laid, *laids) = before.hands, before.laid
        swapped = replace(before, hands=(hand, *hands[::-1]), laid=(laid, *laids[::-1]))
        assert JUDGE.verdict(swapped, choice) == JUDGE.verdict(before, choice)


def test_a_deal_and_its_view_get_one_review(tmp_path):
    record = played(3, "random", force=(0, DECLARE))
    whole = review(tmp_path, [record], "--seat", 2, "--format", "json")
    assert json.loads(whole.stdout)["loss_se"] > 0
    assert review(tmp_path, [record.seen_by(1)], "--format", "json").stdout == whole.stdout


def test_one_seed_gives_one_review_whatever_the_jobs():
    record = played(4, "random")
    record = replace(record, play=record.play[:6])
    one, three = (verdicts_on(record, 1, Judge(600, 0, jobs)) for jobs in (1, 3))
    assert one == three != verdicts_on(record, 1, Judge(600, 1))


def free_views(seed):
    views = [before.seen_by(1) for before, _ in moments_of(played(seed), 1)]
    return [view for view in views if not has_no_choice(view)]


def test_the_errors_are_honest():
    """Prices from different seeds scatter by as much as they say, which is what keeps false alarms rare."""
    scores = []
    for view in free_views(5)[:5]:
        pair = Judge(100).options(view)[:2]
        values, errors = np.array([Judge(100, seed).price(view, *pair) for seed in range(16)]).T
        scores += [values.var(ddof=1) / (errors**2).mean()] if errors.any() else []
    assert len(scores) >= 3
    assert 0.5 < np.mean(scores) < 1.6


def test_the_price_is_not_taken_from_the_samples_that_chose(monkeypatch):
    view = free_views(5)[0]
    worst, *_, best = Judge(100).options(view)[::-1]
    lucky = [worst._replace(worth=50.0), best]
    monkeypatch.setattr(Judge, "options", lambda *_: lucky)
    verdict = JUDGE.verdict(view, best.choice)
    assert verdict.loss.value < 0
    assert verdict.grade is Grade.GOOD


@pytest.mark.parametrize(
    ("loss", "se", "grade"),
    [
        (0.9, 0.1, "good"),
        (1, 0.3, "inaccuracy"),
        (3, 0.3, "mistake"),
        (8, 2, "blunder"),
        (9, 3.1, "good"),
        (-9, 1, "good"),
    ],
)
def test_grades_need_size_and_certainty(loss, se, grade):
    assert grade_of(Estimate(loss, se)) == grade


def test_touching_cards_are_one_choice():
    hand = parse_cards("♠AKQJT9876 ♣876")
    view = Record(SPADES, (hand, 0, 0), (parse_cards("♣876"), 0, 0), premiums=False, seat=0)
    assert JUDGE.verdict(view, parse_card("SA")).grade is Grade.FORCED


def test_an_imposed_call_is_not_judged():
    verdicts = verdicts_on(played(6, force=(0, REVEAL)), 0, Judge(100))
    assert (verdicts[0].best_call, verdicts[1].grade) == (REVEAL, Grade.FORCED)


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
    assert max(len(line) for line in table.splitlines() if "±" in line and "samples" not in line) <= 80


def test_a_piped_page_is_right_in_any_encoding(tmp_path):
    page = review(tmp_path, [played(7)], "--format", "html", "--lang", "ja").stdout
    assert page.isascii()
    assert "最善" in unescape(page)


def test_ctrl_c_keeps_the_deals_reviewed(tmp_path, monkeypatch):
    def verdicts(record, seat, judge):
        if record.hands[0] == played(2).hands[0]:
            raise KeyboardInterrupt
        return verdicts_on(record, seat, judge)

    monkeypatch.setattr(study, "verdicts_on", verdicts)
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
        ({"seat": 0}, ["--seat", 2], "seat 2's hand and bid cards are needed"),
    ],
)
def test_bad_requests_name_their_cause(tmp_path, change, flags, cause):
    result = review(tmp_path, [replace(played(1), **change)], *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_too_many_deals_are_refused_before_any_work(tmp_path):
    assert "at most 1,000 deals" in review(tmp_path, [record_to_json(played(1))] * 1001).stderr
