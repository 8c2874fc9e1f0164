from itertools import combinations

import numpy as np
import pytest

from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.cards import ACE, HEARTS, KING, NO_TRUMP, QUEEN, SEVEN, SIX, cards_in, rank_of, suit_of
from analyzer.game.notation.parsing import parse_cards
from analyzer.study.report.experiments.crib import (
    SAFETIES,
    Crib,
    best_places,
    fit_trick_points,
    follow_crib,
    lays_of,
)
from analyzer.study.report.experiments.crib_trials import fit_limits
from analyzer.study.report.experiments.shapes import REVEAL_KINDS, reveal_kinds
from analyzer.study.trials.measuring import binned

CRIB = Crib(np.array([4, 2, 2, 1, 5, 3, -1]), np.array([7, 4]))


def by_the_printed_rules(hand, trump):
    """Yield each lay with how far it is from fitting, its safety, and whether its count is inexact."""

    def points(card):
        rank = rank_of(card)
        if suit_of(card) == trump:
            return 4 if rank >= QUEEN else 2
        return ({ACE: 5, KING: 3} if trump == NO_TRUMP else {ACE: 2, KING: 1}).get(
            rank, -(rank in (SIX, SEVEN))
        )

    for laid in combinations(cards_in(hand), 3):
        kept = set(cards_in(hand)) - set(laid)
        miss = abs(sum(map(points, kept)) - 3 * sum(map(suit_of, laid)))
        voids = set(range(4)) - {trump} - set(map(suit_of, kept))
        safety = len(voids) + sum((suit_of(card) == trump) + (rank_of(card) in (ACE, SIX)) for card in kept)
        yield (max(miss, 1), -safety, miss > 0), sum(1 << card for card in laid)


def test_the_choice_that_is_priced_is_the_choice_that_the_sheet_tells():
    batch = deal_batch(5, 0, 40)
    hands, trumps = batch["hands"][:, 0], batch["trump"]
    choice = follow_crib(CRIB, hands, trumps)
    assert NO_TRUMP in trumps and set(choice.call) == {PASS, DECLARE}
    for hand, trump, laid, call in zip(
        hands.tolist(), trumps.tolist(), choice.laid, choice.call, strict=True
    ):
        order, best = min(by_the_printed_rules(hand, trump), key=lambda lay: lay[0])
        assert (laid, call) == (best, -order[1] >= (4 if trump == NO_TRUMP else 7))


def test_a_safe_zero_is_revealed():
    choice = follow_crib(CRIB, np.array([parse_cards("♠AQ1086 ♦AKQ ♣Q976")]), np.array([HEARTS]))
    assert (choice.laid[0], choice.call[0]) == (parse_cards("♦AKQ"), REVEAL)


@pytest.mark.parametrize(
    ("kept", "trump", "bid", "kind"),
    [
        ("♠AQ1086 ♣Q976", HEARTS, 0, "safe-zero"),
        ("♠Q1086 ♦7 ♣Q976", HEARTS, 0, "nearly-safe-zero"),
        ("♠Q1086 ♥6 ♣Q976", HEARTS, 0, "other"),
        ("♠AK86 ♥A ♣Q976", NO_TRUMP, 3, "safe-no-trump"),
        ("♠AK86 ♥K ♣Q976", NO_TRUMP, 2, "nearly-safe-no-trump"),
        ("♥AKJ987 ♣Q97", HEARTS, 6, "solid-trumps"),
    ],
)
def test_kinds_of_hand_for_a_reveal(kept, trump, bid, kind):
    assert (
        REVEAL_KINDS[reveal_kinds(*(np.array([each]) for each in (parse_cards(kept), trump, bid)))[0]] == kind
    )


def test_the_fit_finds_planted_points():
    batch = deal_batch(5, 0, 200)
    lays = lays_of(batch["hands"][:, 0], batch["trump"])
    margins = np.eye(220)[best_places(lays, CRIB.trick_points)]
    assert fit_trick_points(lays, margins).tolist() == CRIB.trick_points.tolist()


def test_the_limit_is_where_declaring_starts_to_gain():
    safety = np.repeat(np.arange(12), 100)
    assert fit_limits(binned(2 * safety - 15, (0, 2), (safety, SAFETIES))).tolist() == [8, SAFETIES]
