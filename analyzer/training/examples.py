"""Turns deals into lessons: a network's rows for each choice, with the margin that the choice led to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.jit import compiled, inlined, kernel, wide
from analyzer.engine.playout import bid_view_of, deal_of
from analyzer.engine.policies.bid_features import bid_rows, glance_rows
from analyzer.engine.policies.learned_bid import intent_in, lay_margin
from analyzer.engine.policies.learned_play import card_choices, net_for
from analyzer.engine.policies.lookahead import learned_card
from analyzer.engine.policies.network import OUTPUT_ONE, REVEAL_DEFENDER, Weights
from analyzer.engine.policies.play_features import card_rows, outlook_of, position_rows
from analyzer.engine.policies.random import random_card
from analyzer.engine.policies.reveal_features import open_card_rows, open_position_rows
from analyzer.engine.ratings import LAYS, is_distinct_lay, standing_before
from analyzer.engine.rng import draw, pick
from analyzer.game.auction import ANY_CALL, CALLS, PASS
from analyzer.game.batch import Batch, made_bids, twice_margins
from analyzer.game.cards import LAID, bid_of, filled_up, lowest, next_choice, without_lowest
from analyzer.game.deal import Deal, points_of, view_of, with_card
from analyzer.game.play import CARDS_PLAYED, tricks_left
from analyzer.game.scoring import twice_margin
from analyzer.game.seats import SEATS, BySeat

Lessons: TypeAlias = NDArray[Any]

MOST_CARD_CHOICES = SEATS * 45  # in a deal, if every card in hand were always legal
SLIP_PLACES = 160  # a deal has a random card in it if the place drawn from these is a real one


def _lesson_type(rows: int) -> np.dtype:
    """`first` opens the choices of one position. `topic` is a play network, a call or a glance head."""
    fields = [("margin", np.float32), ("rows", np.uint16, (rows,)), ("topic", np.int8), ("first", np.bool_)]
    return np.dtype([*fields, ("made", np.bool_)], align=True)


CARD_LESSON, BID_LESSON, GLANCE_LESSON = _lesson_type(41), _lesson_type(15), _lesson_type(5)


def card_lessons(batch: Batch, weights: Weights) -> Lessons:
    """Every choice of card in deals that have been bid, each played out on the true deal."""
    lessons = np.zeros(len(batch) * MOST_CARD_CHOICES, CARD_LESSON)
    return lessons[: _card_lessons(batch, weights, lessons)]


def bid_lessons(batch: Batch, seats: NDArray[np.int64]) -> Lessons:
    """How one seat of each played deal fared with its bid and its first call."""
    lessons, deals = np.zeros(len(batch), BID_LESSON), np.arange(len(batch))
    _bid_rows(batch, seats, lessons)
    lessons["topic"] = np.where(batch["premiums"], batch["calls"][deals, seats], PASS)
    lessons["made"], lessons["margin"] = (
        made_bids(batch)[deals, seats],
        twice_margins(batch)[deals, seats] / 2,
    )
    lessons["first"] = True
    return lessons


def glance_lessons(batch: Batch, weights: Weights) -> Lessons:
    """What the bidding network makes of every way to lay one hand of each deal."""
    lessons = np.zeros(len(batch) * LAYS, GLANCE_LESSON)
    return lessons[: _glance_lessons(batch, weights, lessons)]


@inlined
def write_rows(lesson: Any, rows: tuple[int, ...], start: int) -> int:
    for place, row in enumerate(rows):
        lesson.rows[start + place] = row
    return start + len(rows)


@compiled
def next_card(weights: Weights, deal: Deal) -> int:
    return learned_card(weights, view_of(deal))


@compiled
def played_out(weights: Weights, deal: Deal) -> BySeat:
    while tricks_left(deal.table):
        deal = with_card(deal, learned_card(weights, view_of(deal)))
    return points_of(deal)


@compiled
def teach_position(
    weights: Weights, deal: Deal, chosen: int, outcome: BySeat, lessons: Lessons, size: int
) -> int:
    """`outcome` is where the chosen card leads, so only the other cards need playing out."""
    view, first = view_of(deal), size
    outlook = outlook_of(view)
    choices = card_choices(view, outlook)
    if not without_lowest(choices):
        return size
    while choices:
        card, choices, lesson = lowest(choices), without_lowest(choices), lessons[size]
        points = outcome if card == chosen else played_out(weights, with_card(deal, card))
        lesson.margin = twice_margin(points, view.table.turn) / 2
        lesson.topic, lesson.first = net_for(view.table), size == first
        end = write_rows(lesson, position_rows(view, outlook) + card_rows(view, outlook, card), 0)
        if lesson.topic == REVEAL_DEFENDER:
            write_rows(lesson, open_position_rows(view, outlook) + open_card_rows(view, outlook, card), end)
        size += 1
    return size


@kernel
def _card_lessons(batch: Batch, weights: Weights, lessons: Lessons) -> int:
    size = wide(0)
    for index in range(len(batch)):
        deal, rng_key = deal_of(batch[index]), batch[index].rng_key
        # A slip now and then shows the networks positions that only other players reach.
        slip = pick(draw(rng_key, -1), SLIP_PLACES)
        if slip < CARDS_PLAYED:
            for _ in range(slip):
                deal = with_card(deal, next_card(weights, deal))
            deal = with_card(deal, random_card(view_of(deal), rng_key))
        outcome = played_out(weights, deal)
        while tricks_left(deal.table):
            card = next_card(weights, deal)
            size = teach_position(weights, deal, card, outcome, lessons, size)
            deal = with_card(deal, card)
    return size


@kernel
def _bid_rows(batch: Batch, seats: NDArray[np.int64], lessons: Lessons) -> None:
    for index in range(len(batch)):
        row, seat = batch[index], seats[index]
        write_rows(
            lessons[index], bid_rows(bid_view_of(row, seat), row.laid[seat], standing_before(row, seat)), 0
        )


@kernel
def _glance_lessons(batch: Batch, weights: Weights, lessons: Lessons) -> int:
    size = 0
    for index in range(len(batch)):
        view, first = bid_view_of(batch[index], index % SEATS), size
        intent = intent_in(view, max(ANY_CALL, index // SEATS % (2 * CALLS) - CALLS))
        laid = filled_up(wide(0), view.hand, LAID)
        while laid:
            if is_distinct_lay(view.hand, laid):
                lesson = lessons[size]
                write_rows(lesson, glance_rows(view, laid, bid_of(laid)), 0)
                lesson.margin = lay_margin(weights, view, laid, intent) / OUTPUT_ONE
                lesson.topic, lesson.first = intent - ANY_CALL, size == first
                size += 1
            laid = next_choice(laid, view.hand)
    return size
