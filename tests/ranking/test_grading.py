from dataclasses import replace

import numpy as np
import pytest

from analyzer.common.statistics import Estimate
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import HEARTS, SPADES
from analyzer.game.history import moments_of, tricks_of
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Record, Stage
from analyzer.game.rules import Rules
from analyzer.game.scoring import Scoring
from analyzer.game.typed_deals import TypedDeal
from analyzer.ranking import grading
from analyzer.ranking.candidates import Candidate, ranked
from analyzer.ranking.choices import Bid, has_no_choice
from analyzer.ranking.grading import FAULTS, Grade, grade_of, review_choice, review_deal
from analyzer.ranking.outcomes import OUTCOME, outcomes_of, winning_cards
from analyzer.ranking.ranker import Ranker
from tests.tabletop import card, cards, played, played_batch, utility_of

RANKER = Ranker(samples=200, jobs=1)
NINE_TRUMPS, NINE = cards("SAKQJT9876 C876"), cards("C876")
PARLETT = Record(HEARTS, (cards("SAQ9 HJ86 DAQ976 CA"), 0, 0), (cards("SQ9 DA"), 0, 0), seat=0)


def deal(seed, bot="heuristic"):
    return record_of(played(deal_batch(seed, 0, 1), bot)[0])


def free_views(seed):
    views = [before.seen_by(1) for before, _ in moments_of(deal(seed), 1)]
    return [view for view in views if not has_no_choice(view)]


def test_figures_are_weighted_means_and_costs_are_paired():
    outcomes = np.zeros((2, 3), OUTCOME)
    outcomes["points"][..., 0] = [[0, 10, 20], [2, 12, 22]]
    outcomes["tricks"][..., 0], outcomes["bids"][..., 0], outcomes["holder"] = [1, 3, 0], 1, [0, 0, -1]
    ranking = ranked(PARLETT, {PASS: outcomes[0], DECLARE: outcomes[1]}, np.array([2.0, 1, 1]), 4)
    best, second = ranking.candidates
    assert (best.choice, best.margin.value, second.margin.value) == (DECLARE, 9.5, 7.5)
    assert (best.made.value, best.over, best.under, best.held) == (0.5, 0.25, 0.25, 0.75)
    assert second.cost == (2, 0) and second.margin.se > 2
    assert best.is_close and not second.is_close
    assert ranking.effective_samples == 16 / 6
    by_score = ranking.reranked(utility_of(lambda points: (points[..., 0] == 0).astype(float)))
    assert [(each.choice, each.win.value, each.cost.value) for each in by_score.candidates] == [
        (PASS, 0.5, 0),
        (DECLARE, 0, -2),
    ]


def test_outcomes_name_the_card_that_won_each_trick():
    batch = played_batch(100)
    for row, outcome in zip(batch, outcomes_of(batch), strict=True):
        winning = [dict(trick.moves)[trick.winner] for trick in tricks_of(record_of(row))]
        assert winning_cards(outcome, row["trump"]).tolist() == winning


@pytest.mark.parametrize(("call", "loss"), [(PASS, 60), (DECLARE, 30)])
def test_a_sure_reveal_not_called_costs_what_the_rules_say(call, loss):
    """All nine trumps take every trick, and the dealer calls last."""
    verdict = review_choice(
        RANKER, Record(SPADES, (0, 0, NINE_TRUMPS), (0, 0, NINE), (PASS, PASS), seat=2), call
    )
    assert (verdict.best.choice, verdict.loss, verdict.grade) == (REVEAL, (loss, 0), Grade.BLUNDER)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_what_advice_puts_first_or_cannot_tell_apart_is_never_marked_down(seed):
    for view in free_views(seed):
        for place, advised in enumerate(each for each in RANKER.rank(view).candidates[:5] if each.is_close):
            verdict = review_choice(RANKER, view, getattr(advised.choice, "laid", advised.choice))
            assert verdict.grade is Grade.BEST if place == 0 else verdict.grade not in FAULTS


@pytest.mark.slow
def test_a_loss_in_a_reveal_is_the_real_difference_in_margin():
    batch = deal_batch(6, 0, 1)
    force_calls(batch, 0, REVEAL)
    bid, call, *plays = review_deal(RANKER, record_of(played(batch, "random")[0]), 0)
    assert (bid.best.choice.call, call.grade) == (REVEAL, Grade.FORCED)
    assert any(verdict.loss.value for verdict in plays)
    for verdict in plays:
        assert verdict.loss.value == pytest.approx(verdict.best.margin.value - verdict.played.margin.value)


def test_a_call_planned_with_the_bid_is_not_marked_down_at_its_turn(monkeypatch):
    """The ranking of the bid is made to find every call close, as noise might."""
    record = Record(SPADES, (0, 0, NINE_TRUMPS), (0, 0, NINE), (PASS, PASS, PASS), seat=2)
    assert list(review_deal(RANKER, record, 2))[1].grade is Grade.BLUNDER
    monkeypatch.setattr(
        Candidate, "is_close", property(lambda each: isinstance(each.choice, Bid) or not each.gap.is_clear)
    )
    call = list(review_deal(RANKER, record, 2))[1]
    assert (call.grade, call.was_planned) == (Grade.GOOD, True)
    after_a_declare = replace(record, laid=(cards("D876"), 0, NINE), calls=(DECLARE, PASS, PASS))
    assert list(grading.review_deal(RANKER, after_a_declare, 2))[1].grade is Grade.BLUNDER


@pytest.mark.slow
def test_in_a_match_the_grade_follows_the_score_where_that_changes_the_answer():
    ranker, far_behind = Ranker(samples=1000, jobs=1), MatchScore((100, 170, 170), deals_left=1)
    assert review_choice(ranker, PARLETT, REVEAL).grade is Grade.BLUNDER
    gamble = review_choice(ranker, PARLETT, REVEAL, far_behind)
    assert (gamble.grade, gamble.loss.value) == (Grade.BEST, 0)
    usual = review_choice(ranker, PARLETT, ranker.rank(PARLETT).best.choice, far_behind)
    assert usual.grade in grading.FAULTS
    assert (usual.best.choice, usual.for_margin.choice) == (REVEAL, usual.played.choice)
    far_ahead = review_choice(ranker, PARLETT, REVEAL, MatchScore((500, 0, 0), deals_left=1))
    assert (far_ahead.grade, far_ahead.for_margin) == (Grade.BLUNDER, None)


@pytest.mark.slow
def test_an_absurd_bid_and_declare_are_reviewed_from_every_seat():
    batch = deal_batch(1, 0, 1)
    batch["trump"], batch["intent"] = SPADES, (DECLARE, PASS, PASS)
    batch["hands"] = [*map(cards, ("SAKQJT9 HA D876 CAK", "S87 HKQJT DAKQ CQJT", "S6 H9876 DJT9 C9876"))]
    batch["laid"][0, 0] = cards("D876")
    record = record_of(played(batch, "random")[0])
    reviews = [list(review_deal(RANKER, record, seat)) for seat in range(3)]
    bid, call, *_ = reviews[0]
    assert bid.grade in FAULTS
    assert (call.best.choice, call.grade) == (PASS, Grade.BLUNDER)
    assert [len(verdicts) for verdicts in reviews] == [11] * 3
    assert np.isfinite([verdict.loss for verdicts in reviews for verdict in verdicts]).all()


def test_hidden_cards_change_no_verdict():
    for before, choice in moments_of(deal(2, "random"), 0)[:3]:
        (hand, *hands), (laid, *laids) = before.hands, before.laid
        swapped = replace(before, hands=(hand, *hands[::-1]), laid=(laid, *laids[::-1]))
        assert review_choice(RANKER, swapped, choice) == review_choice(RANKER, before, choice)


@pytest.mark.slow
def test_one_seed_gives_one_review_whatever_the_jobs():
    record = deal(4, "random")
    record = replace(record, play=record.play[:6])
    one, three, other = (
        list(review_deal(Ranker(samples=600, seed=seed, jobs=jobs), record, 1))
        for seed, jobs in ((0, 1), (0, 3), (1, 1))
    )
    assert one == three != other


@pytest.mark.slow
def test_the_errors_of_costs_are_honest():
    """Costs under different seeds scatter by as much as they say, which is what keeps false alarms rare."""
    ratios = []
    for view in [view for seed in (5, 6) for view in free_views(seed) if view.stage is not Stage.BID][:8]:
        rankings = [Ranker(samples=200, seed=seed, jobs=1).rank(view) for seed in range(16)]
        pair = [each.choice for each in rankings[0].distinct_candidates[:2]]
        pairs = [
            ranked(view, {each: one.outcomes(each) for each in pair}, one.weights, 200) for one in rankings
        ]
        gaps = [one.candidate(pair[0]).margin.value - one.candidate(pair[1]).margin.value for one in pairs]
        variance = np.mean([one.distinct_candidates[1].cost.se ** 2 for one in pairs])
        ratios += [np.var(gaps, ddof=1) / variance] if variance else []
    assert len(ratios) >= 3
    assert 0.5 < np.mean(ratios) < 1.6


@pytest.mark.parametrize(
    ("cost", "se", "grade"),
    [
        (0, 0, "best"),
        (0.9, 0.1, "good"),
        (1, 0.3, "inaccuracy"),
        (3, 0.3, "mistake"),
        (8, 2, "blunder"),
        (9, 3.1, "good"),
    ],
)
def test_grades_need_size_and_certainty(cost, se, grade):
    some = Estimate(0.5, 0.1)
    assert grade_of(Candidate(PASS, some, some, some, Estimate(cost, se), 0, 0, 0)) == grade
    doubled = Candidate(PASS, some, some, some, Estimate(2 * cost, 2 * se), 0, 0, 0)
    assert grade_of(doubled, Scoring(2, (60, 40, 20), 60, 120)) == grade


@pytest.mark.parametrize(
    ("tricks", "is_one_choice"),
    [
        ("SK C9 S8, HA CT SJ, CK C7 C6, DQ DA CQ", True),
        ("SK C9 S8, HA HK SJ, C6 CK C7, DQ DA CQ", False),  # seat 3 may still hold the ♥7
    ],
)
def test_cards_touch_across_one_that_neither_opponent_can_hold(tricks, is_one_choice):
    typed = TypedDeal.from_keywords(
        hand="QT7.AJT986.-.Q96", trump="C", seat=2, bid_cards="SQT7", played=tricks
    )
    assert has_no_choice(typed.view()) == is_one_choice


def test_touching_cards_are_one_choice():
    view = Record(SPADES, (NINE_TRUMPS, 0, 0), (NINE, 0, 0), rules=Rules(premiums=False), seat=0)
    verdict = review_choice(RANKER, view, card("SA"))
    assert (verdict.grade, len(verdict.ranking.candidates), len(verdict.ranking.distinct_candidates)) == (
        Grade.FORCED,
        9,
        1,
    )


def test_for_the_match_a_lead_within_noise_does_not_outweigh_margin():
    outcomes = np.zeros((2, 1000), OUTCOME)
    outcomes["points"][..., 0], outcomes["tricks"][0, 0, 0], outcomes["tricks"][1, 0, 0] = [[30], [10]], 1, 1

    def best_if_a_pass_loses(deals):
        outcomes["points"][0, :deals, 0] = 0
        played_out = {PASS: outcomes[0], DECLARE: outcomes[1]}
        return ranked(
            PARLETT, played_out, np.ones(1000), 1000, utility_of(lambda points: 1.0 * (points[..., 0] > 0))
        ).best

    assert [best_if_a_pass_loses(deals).choice for deals in (3, 40)] == [PASS, DECLARE]
