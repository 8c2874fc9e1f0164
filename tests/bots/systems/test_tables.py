"""A phrase means the same to the compiled interpreter as to the numpy code of `chart`."""

from dataclasses import replace

import numpy as np
import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.bots.systems.tables import tables_of
from analyzer.conditions import moments, quantities
from analyzer.conditions.condition import Part, meets, negated
from analyzer.conditions.measures import bids_of
from analyzer.conditions.parsing import parse_condition
from analyzer.conditions.quantities import KnownWhen, Term
from analyzer.conditions.system import Kind, Line, Rule, System, parse_rule
from analyzer.engine.dealing import deal_batch
from analyzer.engine.hopeless import hopeless_hands
from analyzer.engine.system_decisions import ask_card, ask_lay
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.batch import force_calls, record_of
from analyzer.game.cards import cards_in
from analyzer.game.deal import view_of
from analyzer.study.trials.choice_trials import all_cards, all_lays
from analyzer.study.trials.turns import hands_at
from analyzer.web.shared.condition_menus import scopes_for

DEALS = 45
SEATS = np.arange(DEALS) % 3
QUANTITIES = [
    *(
        each
        for each in quantities.LISTED
        if each.stage < KnownWhen.PLAYED and each is not quantities.JOKER_HELD
    ),
    *moments.LISTED,
    quantities.short_suits(1, quantities.HIGH),
    moments.end_of(moments.LOWEST, quantities.TRUMPS),
    moments.end_of(moments.HIGHEST, moments.SHORT_SUIT_CARDS),
]
TERMS = [
    Term(each, scope) for each in QUANTITIES for scope in (scopes_for(each) if each.is_of_cards else [None])
]


@pytest.fixture(scope="module")
def batch():
    batch = deal_batch(5, 0, DEALS)
    force_calls(batch[:15], np.arange(15) // 3 % 3, DECLARE)
    force_calls(batch[15:30], np.arange(15) // 3 % 3, REVEAL)
    make_lineup("random").run(batch)
    return batch


def tables_for(*rules):
    return tables_of(System("", tuple(Line(1, "", rule) for rule in rules)))


def height(card):
    return card % 16, card // 16


class Turns:
    def __init__(self, batch, trick):
        own = hands_at(batch, SEATS, trick)
        self.cards = all_cards(own)
        self.by_card = own.indexed(np.s_[:, None]).playing(1 << self.cards)
        records = zip(map(record_of, batch), 3 * (trick - 1) + own.now.place, strict=True)
        self.views = [view_of(replace(each, play=each.play[:before]).deal) for each, before in records]

    def check(self, condition, *rules):
        tables = tables_for(*rules or [Rule(Kind.CARD, condition)])
        met = np.broadcast_to(meets(condition, self.by_card), self.cards.shape)
        for view, cards, fits in zip(self.views, self.cards.tolist(), met.tolist(), strict=True):
            fitting = [card for card, fit in zip(cards, fits, strict=True) if fit]
            assert ask_card(tables, view) == (min(fitting or cards, key=height), bool(fitting)), condition


@pytest.mark.parametrize("trick", [1, 4, 7])
def test_each_term_has_the_same_value_at_a_turn(batch, trick):
    turns = Turns(batch, trick)
    for term in TERMS:
        seen = sorted({*term.of(turns.by_card).ravel().tolist()} & {*term.quantity.values})
        for values in [*({value} for value in seen[:5]), set(seen[::2]), set(seen[1:])]:
            turns.check(Part(term, frozenset(values)))


@pytest.mark.parametrize(
    "text",
    [
        "plays a trump or (needs 0 and plays a loser)",
        "held: 2 * trumps - tricks needed >= 2 and plays a side card and plays a top card",
        "leads a singleton or holder needs 1",
        "trumps led + aces held >= 1",
    ],
)
def test_joined_conditions_and_sums_have_the_same_meaning(batch, text):
    turns, condition = Turns(batch, 3), parse_condition(text)
    turns.check(condition)
    turns.check(negated(condition))


def test_a_count_stands_for_its_lines_added_up(batch):
    rules = ["if 2 * spare >= 3, play a trump", "spare = trumps + 2", "spare = top cards - tricks needed"]
    condition = parse_condition("held: trumps + top cards - tricks needed >= 0 and plays a trump")
    Turns(batch, 2).check(condition, *map(parse_rule, rules))


def test_each_term_has_the_same_value_for_a_lay(batch):
    own = hands_at(batch, SEATS, 1)._replace(turn=None, played=None).indexed(np.s_[:, None])
    lays = all_lays(own.dealt[:, 0])
    by_lay = own._replace(laid=lays, bid=bids_of(lays), hopeless=hopeless_hands(own.dealt, lays, own.trump))
    views = [record_of(row).bid_view(int(seat)) for row, seat in zip(batch, SEATS, strict=True)]
    for term in (each for each in TERMS if each.stage is KnownWhen.LAID):
        tables = tables_for(Rule(Kind.LAY, total=((1, term),)))
        for view, row, values in zip(views[:12], lays, term.of(by_lay), strict=False):
            best = row[values == values.max()].tolist()
            lowest = min(best, key=lambda lay: sorted(map(height, cards_in(lay)), reverse=True))
            assert ask_lay(tables, view) == (lowest, len(best) < len(row)), term
