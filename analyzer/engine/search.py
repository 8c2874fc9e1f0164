"""`search`: starts from what `learned` would do, and changes it where rollouts show something better.

All comparisons are in whole numbers or exact floating point, so every machine makes the same choice.
"""

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.dealing import deal_around
from analyzer.engine.decisions import ask_card
from analyzer.engine.jit import kernel, wide
from analyzer.engine.playout import bid_batch, deal_of, play_batch
from analyzer.engine.policies.dispatch import LEARNED, Policy
from analyzer.engine.policies.learned_bid import intent_in, lay_margin, turn_margins
from analyzer.engine.policies.learned_play import card_choices
from analyzer.engine.policies.network import OUTPUT_ONE, Weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.ratings import distinct_lays
from analyzer.engine.rng import RngKey, draw
from analyzer.engine.rollouts import Weighing, learned_table, weigh_choices
from analyzer.engine.solver import TranspositionTable, can_make, new_transposition_table
from analyzer.game.auction import ANY_CALL, REVEAL, Auction
from analyzer.game.batch import Batch, twice_margins
from analyzer.game.cards import Card, Cards, cards_in
from analyzer.game.deal import view_of, with_card
from analyzer.game.play import BidView
from analyzer.game.record import Record, Stage

DEFAULT_SAMPLES = 1000
# The bidding network's estimate counts as this many samples.
LAY_TRUST, CALL_TRUST = 1000, 400
# Choices further behind are not worth rolling out.
CLOSE_LAYS, CLOSE_LAY_POINTS, CLOSE_CALL_POINTS = 10, 3, 10
# What it is worth, in points beside the rollout's, that a revealer can force the bid with all cards open.
FORCED_BID_POINTS = 40


def search_choice(
    view: Record, weights: Weights, samples: int, rng_key: RngKey, intent: int = ANY_CALL
) -> int:
    """Bid cards, a call or a card, by the view's stage."""
    seat = view.turn
    key = draw(draw(rng_key, view.hands[seat]), len(view.calls) + len(view.play) + bool(view.laid[seat]))
    if view.stage is Stage.BID:
        return _best_lay(view.bid_view(seat), intent, weights, samples, key)
    if view.stage is Stage.CALL:
        return _best_call(view, weights, samples, key)
    return _best_card(view.seen_by(seat), weights, samples, key)


def _best_lay(view: BidView, intent: int, weights: Weights, samples: int, key: RngKey) -> Cards:
    lays = np.array(distinct_lays(view.hand))
    expected = np.zeros(len(lays))
    _expect_lays(view, lays, intent, weights, expected)
    close = np.argsort(-expected, kind="stable")[:CLOSE_LAYS]
    close = close[expected[close] > expected.max() - CLOSE_LAY_POINTS]
    if len(close) == 1:
        return int(lays[close[0]])
    table = learned_table(weights)
    deals = deal_around(
        key, 0, samples, hand=view.hand, seat=view.seat, trump=view.trump, premiums=view.premiums
    )
    deals["intent"][:, view.seat] = intent
    totals = LAY_TRUST * expected[close]
    for place, laid in enumerate(lays[close]):
        deals["laid"][:, view.seat] = laid
        bid_batch(deals, table)
        play_batch(deals, table, 0)
        totals[place] += twice_margins(deals)[:, view.seat].sum() / 2
    return int(lays[close[totals.argmax()]])


def _best_call(view: Record, weights: Weights, samples: int, key: RngKey) -> int:
    seat, auction = view.turn, view.auction
    expected = np.array(_expect_calls(view.bid_view(seat), view.laid[seat], auction, weights)) / OUTPUT_ONE
    legal = view.legal_choices()
    calls = [call for call in legal if expected[call] > expected[legal].max() - CLOSE_CALL_POINTS]
    if len(calls) == 1:
        return calls[0]
    weighing = weigh_choices(view, weights, samples, key, calls)
    rolled = weighing.twice_margins(seat) @ weighing.counts / 2 - samples * (
        weights["caution"][calls] / OUTPUT_ONE
    )
    return calls[(CALL_TRUST * expected[calls] + rolled).argmax()]


def _best_card(view: Record, weights: Weights, samples: int, key: RngKey) -> Card:
    play_view = view_of(view.deal)
    cards = cards_in(card_choices(play_view, summary_of(play_view)))
    if len(cards) == 1:
        return cards[0]
    weighing = weigh_choices(view, weights, samples, key, cards)
    usual = ask_card(Policy(LEARNED, weights), play_view, key)
    worths, counts = card_worths(view, weighing), weighing.counts
    gains = worths - worths[cards.index(usual)]
    totals = gains @ counts
    # A gain counts only by as much as it exceeds its own standard error.
    errors = np.sqrt((gains - totals[:, None] // samples) ** 2 @ counts**2)
    sure_gains = totals - errors
    return cards[sure_gains.argmax()] if sure_gains.max() > 0 else usual


def card_worths(view: Record, weighing: Weighing) -> NDArray[np.int64]:
    """Twice the margin, by card and world. In a reveal little is hidden, so there the solver has a say."""
    worths, auction = weighing.twice_margins(view.turn), view.auction
    if auction.premium != REVEAL:
        return worths
    forced = np.zeros(worths.shape, np.bool_)
    _solve_reveals(weighing.batch.ravel(), len(view.play) + 1, new_transposition_table(), forced.ravel())
    return worths + 2 * FORCED_BID_POINTS * (1 if view.turn == auction.holder else -1) * forced


@kernel
def _solve_reveals(
    deals: Batch, played: int, transpositions: TranspositionTable, forced: NDArray[np.bool_]
) -> None:
    for index in range(len(deals)):
        row = deals[index]
        deal = deal_of(row)
        for place in range(played):
            deal = with_card(deal, wide(row.play[place]))
        forced[index] = can_make(deal, deal.table.holder, transpositions)


@kernel
def _expect_lays(
    view: BidView, lays: NDArray[np.int64], intent: int, weights: Weights, margins: NDArray[np.float64]
) -> None:
    for index, laid in enumerate(lays):
        margins[index] = lay_margin(weights, view, laid, intent_in(view, intent)) / OUTPUT_ONE


@kernel
def _expect_calls(view: BidView, laid: Cards, auction: Auction, weights: Weights) -> tuple[int, int, int]:
    return turn_margins(weights, view, laid, auction)
