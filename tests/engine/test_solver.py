import random
from dataclasses import replace
from functools import cache

import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.solver import forceable
from analyzer.game.batch import record_of
from analyzer.game.cards import cards_in
from analyzer.game.deal import still_held
from analyzer.game.names import card_code

RANKS = "6789TJQKA"


def naive_totals(record, seat):
    """Every line of play, with cards as text and nothing pruned."""
    trump = "DSHCN"[record.trump]

    def strength(card, led):
        return card[0] == trump, card[0] == led, RANKS.index(card[1])

    @cache
    def totals(hands, turn, trick):
        if len(trick) == 3:
            winner = (turn + trick.index(max(trick, key=lambda card: strength(card, trick[0][0])))) % 3
            return frozenset(total + (winner == seat) for total in totals(hands, winner, ()))
        if not hands[turn]:
            return frozenset([0])
        following = [card for card in hands[turn] if trick and card[0] == trick[0][0]]
        outcomes = [
            totals(tuple(hand - {card} for hand in hands), (turn + 1) % 3, (*trick, card))
            for card in following or hands[turn]
        ]
        return frozenset.union(*outcomes) if turn == seat else frozenset.intersection(*outcomes)

    table = record.deal.table
    hands = tuple(frozenset(map(card_code, cards_in(still_held(record.deal, each)))) for each in range(3))
    trick = tuple(map(card_code, record.play[len(record.play) - table.trick.size :]))
    return sum(1 << (table.won[seat] + total) for total in totals(hands, table.turn, trick))


@pytest.fixture(scope="module")
def records():
    batch = deal_batch(3, 0, 300)
    make_lineup("random").run(batch)
    return [record_of(row) for row in batch]


@pytest.mark.slow
def test_the_solver_equals_a_naive_one_on_endings(records):
    rng = random.Random(0)
    for number, record in enumerate(records):
        played = 12 if number < 10 else rng.randint(14, 27)
        ending = replace(record, play=record.play[:played])
        assert forceable(ending.deal) == tuple(naive_totals(ending, seat) for seat in range(3))


def test_a_whole_deal_agrees_with_the_deals_one_card_on(records):
    for record in records[:12]:
        start = replace(record, play=())
        leader, second, third = 0, 0x3FF, 0x3FF
        for card in start.legal_choices():
            after = forceable(start.after(card).deal)
            leader, second, third = leader | after[0], second & after[1], third & after[2]
        assert forceable(start.deal) == (leader, second, third)
