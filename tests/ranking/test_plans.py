from itertools import pairwise

import numpy as np
import pytest

from analyzer.common.language import speaking
from analyzer.game.auction import DECLARE, PASS
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, NO_TRUMP, SPADES, highest, suit_of
from analyzer.ranking.answers import answer_for
from analyzer.ranking.choices import Bid
from analyzer.ranking.labels import Label
from analyzer.ranking.plan_wording import plan_lines
from analyzer.ranking.plans import Plan, Remedy
from analyzer.ranking.purposes import Role
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import answer_plan
from analyzer.ranking.reasons import reasons_for
from analyzer.ranking.wording import sentence
from scripts import check_plans as check
from tests.ranking.test_reasons import PASSES, RANKER, view
from tests.tabletop import card, cards

LONG_CLUBS = "S6 HAK DT97 CAKQJ98"


def reasons_after(trump, hand, laid, call=PASS, ranker=RANKER):
    bid = Bid(cards(laid), call)
    return reasons_for(ranker.rank(view(trump, 0, hand), own=[bid]), bid)


def test_a_plan_names_the_tricks_the_safe_cards_the_danger_and_the_remedy():
    plan = reasons_after(CLUBS, LONG_CLUBS, "D9 CJ8", DECLARE).plan
    position = view(CLUBS, 0, LONG_CLUBS)
    assert list(plan_lines(position, plan)) == [
        "Your 6 tricks are ♥AK and ♣AKQ9. ♠6 is safe.",
        "♦10 is the danger, for a trick too many: throw it on the second spade.",
    ]
    with speaking("ja"):
        assert "スペードの2巡目で捨てましょう" in list(plan_lines(position, plan))[1]


def test_tricks_from_several_sources_read_well_in_japanese():
    plan = Plan(cards("SA HJ86 CA"), 3, cards("CA"), {HEARTS: 1}, [SPADES, HEARTS], 0, 0, None)
    with speaking("ja"):
        assert list(map(sentence, plan_lines(view(HEARTS, 0, "SAQ9 HJ86 DAQ976 CA"), plan))) == [
            "狙う3トリックは、♣A、切り札で1つと、スペードか切り札でもう1つです。"
        ]


def test_an_ace_is_never_to_be_lost_to_a_higher_card():
    ranker = RANKER.against_default_bot()
    danger = reasons_after(CLUBS, "SAJT7 HAT DT86 CQ87", "ST HT DT", ranker=ranker).plan.danger
    assert danger.cards == cards("SA") and danger.remedy not in (Remedy.LEAD, Remedy.DROP)


def test_a_low_card_is_not_called_more_dangerous_than_a_higher_one():
    labels = reasons_after(CLUBS, LONG_CLUBS, "D9 CJ8", DECLARE).labels
    assert labels[cards("D7")] is labels[cards("DT")] is Label.DOUBTFUL  # the others lay most diamonds
    assert labels[cards("S6")] is Label.SAFE
    assert labels[cards("HAK")] is labels[cards("CAKQ")] is Label.WINNER


def test_touching_cards_are_alike_even_across_a_bid_card():
    reasons = reasons_after(HEARTS, "SJT9 HJT9 DJT9 CJT9", "ST DJ9")
    assert list(reasons.labels) == [cards(each) for each in ("SJ9", "HJT9", "DT", "CJT9")]
    assert len({reasons.card_wins[card(each)] for each in ("HJ", "HT", "H9")}) == 1
    assert reasons.card_wins[card("SJ")] == reasons.card_wins[card("S9")]


@pytest.mark.slow
def test_labels_follow_the_ranks_in_every_suit():
    ranker, pairs = Ranker(samples=100, jobs=1), 0
    for position in list(check.positions(15, 2))[::2]:
        ranking = ranker.rank(position)
        for (high, above), (low, under) in pairwise(reasons_for(ranking, ranking.best.choice).labels.items()):
            if suit_of(highest(high)) == suit_of(highest(low)):
                pairs += 1
                assert above in (Label.WINNER, Label.FLEXIBLE) or under in (Label.SAFE, Label.DOUBTFUL)
                assert under in (Label.SAFE, Label.FLEXIBLE) or above in (Label.WINNER, Label.DOUBTFUL)
    assert pairs > 30


@pytest.mark.parametrize(
    ("position", "played", "role"),
    [
        (view(HEARTS, 2, "SA76 DT9876 C9876", "S7 DT9", PASSES, "SK SQ"), "SA", Role.TAKE),
        (view(DIAMONDS, 2, "SA6 H9876 D876 C876", "D876", PASSES, "SK S9"), "S6", Role.DUCK),
        (view(NO_TRUMP, 2, "SK6 H9876 D876 C876", "D876", PASSES, "SA S9"), "SK", Role.SHED),
        (view(NO_TRUMP, 2, "HK6 DT9876 CT9876", "D876", PASSES, "SK S9"), "HK", Role.SHED),
        (view(NO_TRUMP, 0, "S6 H9876 D876 C9876", "D876", PASSES), "S6", Role.EXIT),
        (view(SPADES, 2, "S76 H9876 D876 C876", "D876", PASSES, "SK S9"), "S6", Role.LOSE),
    ],
)
def test_a_card_is_said_to_be_for_what_it_does(position, played, role):
    purpose = reasons_for(RANKER.rank(position), card(played)).purpose
    assert (purpose.card, purpose.role) == (card(played), role)


def test_a_hopeless_hand_has_no_plan_but_to_spoil():
    answer = answer_for(RANKER, view(SPADES, 2, "HJT9876 CJT9876"))
    assert answer.reasons.plan is None and "spoil" in answer_plan(answer)[0]


@pytest.mark.slow
def test_what_plans_say_holds_in_fresh_deals():
    rankers = Ranker(samples=500, jobs=1), Ranker(samples=120, seed=1, jobs=1)
    found = check.claims(check.positions(18, 3), *rankers)
    least = {check.NAMED: 0.85, check.FROM_SUIT: 0.8, check.OPEN: 0.8, check.SAFE: 0.9, check.BLAME: 0.9}
    least |= {check.DIRECTION: 0.6, check.REMEDY: 0.45, check.TAKES: 0.85, check.LOSES: 0.85}
    assert {
        claim: np.mean(found[claim]) for claim in least if not np.mean(found[claim]) >= least[claim]
    } == {}
