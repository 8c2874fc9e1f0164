"""Each moment of play, and each way to name a card, against a twin that replays a record card by card."""

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.conditions import moments
from analyzer.conditions.parsing import parse_groups
from analyzer.conditions.quantities import UNDEFINED
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import force_calls
from analyzer.study.trials.call_trials import rotating_seats
from analyzer.study.trials.turns import hands_at

DEALS = 300
PACK = {(suit, rank) for suit in range(4) for rank in range(9)}


@pytest.fixture(scope="module")
def batch():
    batch = deal_batch(5, 0, DEALS)
    force_calls(batch[:100], np.arange(100) // 3 % 3, DECLARE)
    force_calls(batch[100:200], np.arange(100) // 3 % 3, REVEAL)
    make_lineup("random").run(batch)
    return batch


def cards(mask):
    return {divmod(bit, 16) for bit in range(64) if int(mask) >> bit & 1}


def winner_of(table, trump):
    return max(
        table, key=lambda seat: (table[seat][0] == trump, table[seat][0] == led_suit(table), table[seat][1])
    )


def led_suit(table):
    return next(iter(table.values()))[0]


def twin(row, me, trick):
    """Return the value of everything at the seat's turn, by the words that group by it."""
    trump, holder = int(row["trump"]), int(row["holder"]) if row["premium"] else None
    hands = [cards(row["hands"][seat]) - cards(row["laid"][seat]) for seat in range(3)]
    won, lacks, table, gone, turn = [0, 0, 0], [set(), set(), set()], {}, set(), 0
    for card in (divmod(int(each), 16) for each in row["play"]):
        if (turn, sum(won) + 1) == (me, trick):
            break
        hands[turn].remove(card)
        table[turn] = card
        lacks[turn] |= {led_suit(table)} - {card[0]}
        turn = (turn + 1) % 3
        if len(table) == 3:
            turn = winner_of(table, trump)
            won[turn] += 1
            gone, table = gone | {*table.values()}, {}
    if row["premium"] == REVEAL:
        lacks[holder] = {0, 1, 2, 3} - {suit for suit, _ in hands[holder]}

    hand, others = hands[me], [lacks[seat] for seat in range(3) if seat != me]
    following = {each for each in hand if table and each[0] == led_suit(table)}
    legal = following or hand
    winners = {each for each in legal if table and winner_of(table | {me: each}, trump) == me}
    losers = legal - winners if table else set()
    against = (
        PACK - cards(row["hands"][me]) - gone - (set() if holder is None else cards(row["laid"][holder]))
    )
    top = {each for each in hand if not any(suit == each[0] and rank > each[1] for suit, rank in against)}
    suits = [[each for each in hand if each[0] == suit] for suit in range(4)]
    sides = [each for suit, each in enumerate(suits) if each and suit != trump]

    def is_end(pick, among):
        return card in among and card[1] == pick(rank for _, rank in among)

    return {
        "trick number": trick,
        "place in the trick": len(table) + 1,
        "tricks won so far": won[me],
        "tricks needed": row["bids"][me] - won[me],
        "holder needs": None if holder is None else row["bids"][holder] - won[holder],
        "can follow": bool(following) if table else None,
        "can win": bool(winners) if table else None,
        "can lose": bool(losers) if table else None,
        "winning seat": winner_of(table, trump) + 1 if table else None,
        "holder winning": winner_of(table, trump) == holder if table and holder is not None else None,
        "trumps out": sum(suit == trump for suit, _ in against - {*table.values()}),
        "known voids": len(others[0] | others[1]),
        "opponents out of trumps": sum(trump in each for each in others),
        "winners held": len(winners),
        "losers held": len(losers),
        "top cards held": len(top),
        "top cards played": card in top,
        "known-void cards played": card[0] in others[0] | others[1],
        "highest winner played": is_end(max, winners),
        "lowest winner played": is_end(min, winners),
        "highest loser played": is_end(max, losers),
        "lowest loser played": is_end(min, losers),
        "highest card played": is_end(max, legal),
        "lowest card played": is_end(min, legal),
        "top of the shortest side suit played": any(
            card == max(each) and len(each) == min(map(len, sides)) for each in sides
        ),
        "tricks to lose": len(hand) - (row["bids"][me] - won[me]),
        "tricks left": len(hand),
        "holder still to play": None if holder is None else holder not in (me, *table),
        "trump trick": led_suit(table) == trump if table else None,
        "legal cards held": len(legal),
        "bottom cards held": sum(
            not any(suit == each[0] and rank < each[1] for suit, rank in against) for each in hand
        ),
        "long-suit cards held": sum(len(each) for each in sides if len(each) == max(map(len, sides))),
        "short-suit cards held": sum(len(each) for each in sides if len(each) == min(map(len, sides))),
        "lowest trump played": is_end(min, {each for each in legal if each[0] == trump}),
        "highest top card played": is_end(max, top & legal),
        "trumps held": sum(suit == trump for suit, _ in hand),
        "singletons held": sum(len(each) == 1 for each in sides),
        "singletons played": [card] in sides,
        "trumps led": None if table else card[0] == trump,
        "lead suit length": None if table else len(suits[card[0]]),
    }


@pytest.mark.parametrize("trick", range(1, 10))
def test_each_moment_agrees_with_its_twin(batch, trick):
    seats = rotating_seats(0, DEALS)
    hands = hands_at(batch, seats, trick)
    twins = [twin(row, int(seat), trick) for row, seat in zip(batch, seats, strict=True)]
    terms = {words: parse_groups(words)[0] for words in twins[0]}
    assert {term.quantity for term in terms.values()} >= {*moments.LISTED}
    for words, term in terms.items():
        expected = [UNDEFINED if each[words] is None else int(each[words]) for each in twins]
        assert term.of(hands).tolist() == expected, words
        assert {*expected} <= {*term.quantity.values, UNDEFINED}, words


def test_a_turn_is_the_same_if_a_hidden_bid_card_changes_places_with_one_not_yet_played(batch):
    plain = batch[batch["premium"] == 0]
    swapped, seats = plain.copy(), np.zeros(len(plain), np.int64)
    for row in swapped:
        place = next(place for place in (24, 25, 26) if row["hands"][1] >> int(row["play"][place]) & 1)
        laid = int(row["laid"][1]).bit_length() - 1
        row["laid"][1] ^= 1 << laid | 1 << int(row["play"][place])
        row["play"][place] = laid
    assert len(plain) > 10
    assert np.array_equal(hands_at(plain, seats, 5).turn, hands_at(swapped, seats, 5).turn)
