from itertools import combinations

import numpy as np
import pytest

from analyzer import BadInput, chart
from analyzer.bots.lineup import make_lineup
from analyzer.conditions.condition import meets
from analyzer.conditions.parsing import parse_condition
from analyzer.engine.dealing import deal_batch
from analyzer.engine.ratings import distinct_lays, rate_bids
from analyzer.game.names import card_codes
from analyzer.study.trials import choice_trials
from analyzer.study.trials.call_trials import rotating_seats
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.rules import at_trick, parse_tried_rule, try_rule
from analyzer.study.trials.turns import hands_at, leaders

DEALS = 600
SEATS = rotating_seats(0, DEALS)


@pytest.fixture(scope="module")
def lineup():
    return make_lineup("learned")


@pytest.fixture(scope="module")
def played(lineup):
    batch = deal_batch(4, 0, DEALS)
    lineup.run(batch)
    return batch


def suits_of(cards):
    return "".join(sorted(code[0] for code in card_codes(int(cards))))


def test_two_lays_are_compared_on_just_the_hands_that_could_make_both(lineup, played):
    trial = try_rule(parse_tried_rule("♣♦♦", "♠♠♠"), lineup, deal_batch(4, 0, DEALS), SEATS)
    dealt = played_hands(played, SEATS).dealt.tolist()
    able = [hand for hand in dealt if {"CDD"} <= set(map("".join, combinations(suits_of(hand), 3)))]
    assert (trial.matched, trial.could_follow) == (DEALS, len(able))
    assert (
        trial.tried.dealt.tolist()
        == trial.other.dealt.tolist()
        == [hand for hand in able if "SSS" in suits_of(hand)]
    )
    assert (set(map(suits_of, trial.tried.laid)), set(map(suits_of, trial.other.laid))) == ({"CDD"}, {"SSS"})


def test_the_side_that_has_the_bots_own_lay_plays_as_the_bot_does(lineup, played):
    trial = try_rule(parse_tried_rule("kept: a void"), lineup, deal_batch(4, 0, DEALS), SEATS)
    own = played_hands(played, SEATS)
    own_laid = own.laid[np.isin(own.dealt, trial.tried.dealt)]
    is_tried = trial.tried.laid == own_laid
    assert (is_tried ^ (trial.other.laid == own_laid)).all()
    points = np.where(is_tried, trial.tried.points, trial.other.points)
    assert points.tolist() == own.points[np.isin(own.dealt, trial.tried.dealt)].tolist()


def test_both_sides_meet_the_condition(lineup):
    trial = try_rule(
        parse_tried_rule("kept: a void"), lineup, deal_batch(4, 0, DEALS), SEATS, parse_condition("bid 3")
    )
    assert {*trial.tried.bid, *trial.other.bid} == {3}


def test_leads_in_defence_differ_only_in_the_lead(lineup, played):
    defending = parse_condition("against a declare")
    tried, other, *_ = try_rule(
        parse_tried_rule("leads a trump"), lineup, deal_batch(4, 0, DEALS), SEATS, defending
    )
    assert len(tried.seat) > 10
    assert (tried.laid == other.laid).all()
    assert {*tried.seat, *other.seat, *(tried.against - 1)} == {0}
    trumps = ["DSHC"[trump] for trump in tried.trump]
    assert [*map(suits_of, tried.led)] == trumps
    assert all(suits_of(led) != trump for led, trump in zip(other.led, trumps, strict=True))


@pytest.mark.parametrize("trick", [1, 2, 6])
def test_the_best_rated_card_is_the_one_that_the_bot_plays(lineup, played, trick):
    hands = hands_at(played, SEATS, trick)
    cards = choice_trials.all_cards(hands)
    scores = choice_trials.card_estimates(lineup.learned_weights, played, hands, cards)
    assert (
        np.where(1 << cards == hands.played[:, None], scores, -np.inf).max(axis=1) == scores.max(axis=1)
    ).all()


@pytest.mark.parametrize(
    ("text", "trick"), [("leads a trump", 2), ("plays a winner", 1), ("plays a winner", 5)]
)
def test_one_side_of_a_rule_about_a_card_is_the_bots_own_play(lineup, played, text, trick):
    rule = at_trick(parse_tried_rule(text), trick)
    tried, other, *_ = try_rule(rule, lineup, deal_batch(4, 0, DEALS), SEATS)
    assert len(tried.seat) > 50 and {*tried.seat} >= {1, 2}
    assert meets(rule.tried, tried).all() and meets(rule.other, other).all()
    own = hands_at(played, leaders(played, trick) if rule.is_lead else SEATS, trick)
    own = own.indexed(np.isin(own.dealt, tried.dealt))
    assert (own.now.finished == tried.now.finished).all() and (own.now.on_table == other.now.on_table).all()
    for side in (tried, other):
        is_own = side.played == own.played
        assert is_own.any() and (side.twice_margin == own.twice_margin)[is_own].all()
    assert (tried.twice_margin != other.twice_margin).any()


def test_the_trick_may_be_named_in_the_rule():
    assert at_trick(parse_tried_rule("lead a trump at trick 2"), None) == at_trick(
        parse_tried_rule("leads a trump"), 2
    )


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"trick": 2}, "needs a --rule about a card"),
        ({"rule": "kept: a void", "trick": 2}, "needs a --rule about a card"),
        ({"rule": "leads a trump", "trick": 10}, "from 1 to 9"),
        ({"rule": "leads a trump", "trick": 0}, "from 1 to 9"),
        ({"rule": "leads a trump at trick 3", "trick": 2}, "rule out trick 2"),
        ({"rule": "can win"}, "a rule is about"),
        ({"condition": "can win"}, "only at a turn"),
        ({"by": "tricks needed"}, "only at a turn"),
        ({"rule": "bid 3", "by": "trumps held"}, "only at a turn"),
        ({"rule": "plays a winner", "by": "tricks taken"}, "bias"),
    ],
)
def test_a_question_about_a_turn_that_cannot_be_answered_is_refused(question, cause):
    with pytest.raises(BadInput, match=cause):
        chart(**question)


def test_lays_are_rated_as_the_bot_rates_them(lineup, played):
    hand = played["hands"][0, 0]
    lays = choice_trials.all_lays(np.array([hand]))
    estimates = choice_trials.lay_estimates(lineup.learned_weights, played[:1], SEATS[:1], lays)[0]
    distinct = distinct_lays(int(hand))
    rows = np.repeat(played[:1], len(distinct))
    rows["laid"][:, 0] = distinct
    expected = rate_bids(rows, lineup.learned_weights)["margin"][:, 0].max(axis=1)
    assert estimates[np.isin(lays[0], distinct)].tolist() == expected.tolist()
    assert set(estimates) == set(expected)
