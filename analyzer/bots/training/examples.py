"""Turns deals into training examples: a network's rows for each choice, and the margin that it led to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.card_ratings import CardRatings, rate_cards
from analyzer.engine.groups import deal_of
from analyzer.engine.jit import as_int64, compiled, inlined, kernel
from analyzer.engine.playout import bid_view_of, learned_table, play_batch
from analyzer.engine.policies.bid_features import BID_ROWS, bid_rows, screening_rows
from analyzer.engine.policies.card_scores import MOST_CARD_ROWS, MOST_POSITION_ROWS, net_for
from analyzer.engine.policies.learned_bid import intent_in, lay_margin
from analyzer.engine.policies.network import LOWEST_SCORE, OUTPUT_ONE, REVEAL_DEFENDER, Weights
from analyzer.engine.policies.play_features import Summary, card_rows, position_rows, summary_of
from analyzer.engine.policies.premium_features import (
    declare_card_rows,
    declare_position_rows,
    open_card_rows,
    open_position_rows,
)
from analyzer.engine.policies.screening import LAYS, LAYS_ROOM, screen_lays
from analyzer.engine.policies.stakes import point_worth, repricing
from analyzer.engine.ratings import standing_before
from analyzer.engine.rng import RngKey, draw, fraction
from analyzer.engine.stack import stack_array
from analyzer.game.auction import ANY_CALL, CALLS, DECLARE, PASS
from analyzer.game.batch import Batch, made_bids, scoring_in, twice_margins
from analyzer.game.cards import TRICKS, Card, Cards, bid_of, count, lowest, without_lowest
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import CARDS_PLAYED, PlayView
from analyzer.game.seats import SEATS, is_among

Examples: TypeAlias = NDArray[Any]

MOST_CARD_CHOICES = SEATS * sum(range(TRICKS + 1))  # in a deal, if every card in hand were always legal
# A choice is always tried if its log-odds are this close to the best, and then less and less often.
CLOSE_CARDS, CLOSE_LAYS, RAREST_TRY = 2.0, 3.0, 0.06
DOUBLING_PREMIUM = 25  # a holder's margins swing twice as wide as in an ordinary deal with this much at stake


def _example_type(rows: int, *fields: tuple[str, type]) -> np.dtype:
    """`first` marks a position's first choice. `output` is a play network, a call or a screening head."""
    common = [("margin", np.float32), ("rows", np.uint16, (rows,)), ("output", np.int8), ("first", np.bool_)]
    return np.dtype([*common, *fields], align=True)


CARD_EXAMPLE = _example_type(
    MOST_POSITION_ROWS + MOST_CARD_ROWS,
    ("deal", np.int32),
    ("place", np.int8),
    ("seat", np.int8),
    ("card", np.int8),
)
BID_EXAMPLE, SCREENING_EXAMPLE = _example_type(BID_ROWS, ("made", np.bool_)), _example_type(13)


def card_examples(batch: Batch, seats: NDArray[np.int64], weights: Weights, *, on_policy: bool) -> Examples:
    """Return the plausible cards at each turn of played deals, each played out by `learned` on the true deal.

    `seats` has, for each deal, the set of seats to learn from. If the deals are `on_policy`, meaning played
    by these weights without noise, then the card that was played needs no new play-out.
    """
    examples = np.zeros(len(batch) * MOST_CARD_CHOICES, CARD_EXAMPLE)
    ratings = tuple(rate_cards(batch, weights, seat, 0, CARDS_PLAYED - SEATS) for seat in range(SEATS))
    examples = examples[: _list_cards(batch, seats, ratings, examples)]
    deals, places, choosers, cards = (
        examples[name].astype(int) for name in ("deal", "place", "seat", "card")
    )
    margins = twice_margins(batch)[deals, choosers]
    untried = (batch["play"][deals, places] != cards) | (not on_policy)
    for place in range(CARDS_PLAYED):
        chosen = np.flatnonzero(untried & (places == place))
        rollouts = batch.take(deals[chosen])
        rollouts["play"][:, place] = cards[chosen]
        play_batch(rollouts, learned_table(weights), place + 1)
        margins[chosen] = twice_margins(rollouts)[np.arange(len(chosen)), choosers[chosen]]
    scoring = scoring_in(batch)
    # A network's margins swing wider with the premium at stake, which the holder feels twice as much.
    premiums = np.array([0, scoring.declare, scoring.declare / 2, scoring.reveal, scoring.reveal / 2])
    widths = 1 + premiums * point_worth(scoring) / DOUBLING_PREMIUM
    examples["margin"] = margins / 2 * point_worth(scoring)
    examples["margin"] /= widths.astype(np.float32)[examples["output"]]
    return examples


def bid_examples(batch: Batch, seats: NDArray[np.int64]) -> Examples:
    """Return how one seat of each played deal fared with its bid and its first call.

    The margin is taken back to classic scoring, since `learned` prices any other from its chances.
    """
    examples, hands = np.zeros(len(batch), BID_EXAMPLE), (np.arange(len(batch)), seats)
    _write_bid_rows(batch, seats, examples)
    examples["output"] = np.where(batch["premiums"], batch["calls"][hands], PASS)
    examples["made"], scoring = made_bids(batch)[hands], scoring_in(batch)
    priced = repricing(scoring, examples["output"].astype(int), batch["bids"][hands], examples["made"] * 1.0)
    examples["margin"] = twice_margins(batch)[hands] / 2 * point_worth(scoring) - priced
    examples["first"] = True
    return examples


def screening_examples(batch: Batch, seats: NDArray[np.int64], weights: Weights) -> Examples:
    """Return the bidding network's margin for the plausible lays of one hand of each deal."""
    examples = np.zeros(len(batch) * LAYS, SCREENING_EXAMPLE)
    return examples[: _list_lays(batch, seats, weights, examples)]


@inlined
def write_rows(example: Any, rows: tuple[int, ...], start: int = 0) -> None:
    for place, row in enumerate(rows):
        example.rows[start + place] = row


@inlined
def is_tried(gap: int, close: float, rng_key: RngKey) -> bool:
    """Decide by chance whether to try a choice whose score is this far behind the best."""
    return fraction(rng_key) < max(RAREST_TRY, np.exp(close - gap / OUTPUT_ONE))


@compiled
def cards_to_try(rating: Any, rng_key: RngKey) -> Cards:
    """Leave out most cards that the network all but rules out, since their gradient is next to nothing."""
    cards, choices, best = 0, rating.choices, LOWEST_SCORE
    for place in range(count(choices)):
        best = max(best, rating.scores[place])
    for place in range(count(choices)):
        card, choices = lowest(choices), without_lowest(choices)
        cards |= int(is_tried(best - rating.scores[place], CLOSE_CARDS, draw(rng_key, card))) << card
    return cards


@compiled
def write_card_rows(example: Any, view: PlayView, summary: Summary, card: Card) -> None:
    """Write the position's rows and, from `MOST_POSITION_ROWS` on, the card's."""
    shared, own = position_rows(view, summary), card_rows(view, summary, card)
    write_rows(example, shared)
    write_rows(example, own, MOST_POSITION_ROWS)
    if view.table.premium == DECLARE:
        write_rows(example, declare_position_rows(view, summary), len(shared))
        write_rows(example, declare_card_rows(view, summary, card), MOST_POSITION_ROWS + len(own))
    elif net_for(view.table) == REVEAL_DEFENDER:
        write_rows(example, open_position_rows(view, summary), len(shared))
        write_rows(example, open_card_rows(view, summary, card), MOST_POSITION_ROWS + len(own))


@kernel
def _list_cards(
    batch: Batch, seats: NDArray[np.int64], ratings: tuple[CardRatings, ...], examples: Examples
) -> int:
    size = 0
    for index in range(len(batch)):
        row = batch[index]
        deal = deal_of(row)
        for place in range(CARDS_PLAYED - SEATS):
            view, first = view_of(deal), size
            deal, summary = with_card(deal, as_int64(row.play[place])), summary_of(view)
            if not is_among(view.table.turn, seats[index]):
                continue
            cards = cards_to_try(
                ratings[view.table.turn][index, place // SEATS], draw(row.rng_key, -1 - place)
            )
            while cards and (size > first or without_lowest(cards)):
                card, cards, example = lowest(cards), without_lowest(cards), examples[size]
                example.deal, example.place, example.seat, example.card = index, place, view.table.turn, card
                example.output, example.first = net_for(view.table), size == first
                write_card_rows(example, view, summary, card)
                size += 1
    return size


@kernel
def _write_bid_rows(batch: Batch, seats: NDArray[np.int64], examples: Examples) -> None:
    for index in range(len(batch)):
        row, seat = batch[index], seats[index]
        rows = bid_rows(bid_view_of(row, seat), row.laid[seat], standing_before(row, seat))
        write_rows(examples[index], rows)


@kernel
def _list_lays(batch: Batch, seats: NDArray[np.int64], weights: Weights, examples: Examples) -> int:
    size, lays, scores = 0, stack_array(as_int64(0), LAYS_ROOM), stack_array(as_int64(0), LAYS_ROOM)
    for index in range(len(batch)):
        row, first = batch[index], size
        view = bid_view_of(row, seats[index])
        intent = intent_in(view, max(ANY_CALL, index % (2 * CALLS + 1) - CALLS - 1))  # mostly ANY_CALL
        count, best = screen_lays(weights, view, intent, lays, scores), LOWEST_SCORE
        for place in range(count):
            best = max(best, scores[place])
        for place in range(count):
            laid, example = lays[place], examples[size]
            if is_tried(best - scores[place], CLOSE_LAYS, draw(row.rng_key, laid)):
                write_rows(example, screening_rows(view, laid, bid_of(laid)))
                example.margin = lay_margin(weights, view, laid, intent) / OUTPUT_ONE
                example.output, example.first = intent - ANY_CALL, size == first
                size += 1
    return size
