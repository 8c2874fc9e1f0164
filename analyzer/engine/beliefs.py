"""Worlds: whole deals that agree with all that one seat has seen, drawn by how well they explain it.

Played cards, shown cards and voids hold by construction. Many deals are proposed and thinned twice: by how
likely the bid cards are, and then by how likely the calls and the play so far are, which costs more.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.engine.dealing import blank_batch
from analyzer.engine.jit import inlined, kernel, wide
from analyzer.engine.likelihood import call_likelihood, guess_lay, play_likelihood
from analyzer.engine.playout import bid_view_of
from analyzer.engine.policies.learned_bid import intent_in
from analyzer.engine.policies.network import Weights
from analyzer.engine.rng import RngKey, any_cards, draw, fraction
from analyzer.game.batch import Batch, Row, force_calls
from analyzer.game.cards import LAID, PACK, TRICKS, Cards, bid_of, count
from analyzer.game.record import Record
from analyzer.game.seats import NOBODY, SEATS, next_seat, previous_seat

PROPOSED, SHORTLISTED = 8, 3  # deals to each world kept
WAYS = np.array(
    [[comb(size, held) for held in range(TRICKS + 1)] for size in range(count(PACK) + 1)], np.float64
)

NO_DEAL_FITS = Phrase(
    "No deal fits this view: the unseen cards cannot be shared out so that everyone followed suit.",
    "この局面に合う配り方がありません。見えていないカードをどう分けても、マストフォローと矛盾します。",
)


class Worlds(NamedTuple):
    deals: Batch  # with the calls and the play so far
    counts: NDArray[np.int64]  # how often each was drawn


class Hidden(NamedTuple):  # what the viewer knows of another seat's cards
    seat: int
    known: Cards  # played or shown
    laid: Cards  # if shown
    to_hold: int  # how many unseen cards it holds
    may_hold: Cards


def sample_worlds(view: Record, weights: Weights, samples: int, key: RngKey) -> Worlds:
    viewer = view.turn
    view = view.seen_by(viewer)
    unseen = PACK & ~(view.deal.table.played | sum(view.hands) | sum(view.laid))
    # The seat with less room is dealt to first, so that the other is nearly always left enough.
    tight, loose = sorted(
        (_hidden(view, seat, unseen) for seat in (next_seat(viewer), previous_seat(viewer))),
        key=lambda hidden: count(hidden.may_hold) - hidden.to_hold,
    )
    room = count(tight.may_hold | loose.may_hold) - tight.to_hold - loose.to_hold
    if room < 0 or count(tight.may_hold) < tight.to_hold:
        raise BadInput(NO_DEAL_FITS())

    deals, likelihoods = np.repeat(_known_part(view), PROPOSED * samples), np.ones(PROPOSED * samples)
    _propose(deals, likelihoods, unseen, tight, loose, weights, draw(key, 0))
    deals, counts = _thinned(deals, likelihoods, SHORTLISTED * samples, draw(key, 1))
    likelihoods = counts.astype(np.float64)
    _weigh_history(deals, likelihoods, viewer, len(view.play), weights)
    return _thinned(deals, likelihoods, samples, draw(key, 2))


def _known_part(view: Record) -> Batch:
    deal = blank_batch(1, view.premiums)
    deal["trump"], deal["hands"], deal["laid"] = view.trump, view.hands, view.laid
    deal["bids"] = [bid_of(laid) for laid in view.laid]
    deal["call_count"], deal["holder"], deal["premium"], _ = view.auction
    deal["calls"][0, : len(view.calls)], deal["play"][0, : len(view.play)] = view.calls, view.play
    if view.force:
        force_calls(deal, *view.force)
    return deal


def _hidden(view: Record, seat: int, unseen: Cards) -> Hidden:
    memory, laid = view.deal.table.memory, view.laid[seat]
    known = view.hands[seat] | laid | memory.played_by[seat]
    return Hidden(seat, known, laid, TRICKS - count(known & ~laid), unseen & ~memory.voids[seat])


def _thinned(deals: Batch, likelihoods: NDArray[np.float64], size: int, key: RngKey) -> Worlds:
    """Systematic resampling: evenly spaced draws along the running sum."""
    running = np.cumsum(likelihoods)
    draws = np.searchsorted(running, (np.arange(size) + fraction(key)) * (running[-1] / size))
    kept, counts = np.unique(np.minimum(draws, len(deals) - 1), return_counts=True)
    return Worlds(deals[kept], counts)


@inlined
def fill_hand(row: Row, hidden: Hidden, cards: Cards, weights: Weights, key: RngKey) -> float:
    """Gives the seat these unseen cards and a lay that fits, and returns how likely that is."""
    if row.hands[hidden.seat]:  # revealed
        return 1.0
    row.hands[hidden.seat] = hidden.known | cards
    view = bid_view_of(row, hidden.seat)
    may_lay = hidden.laid or cards
    intent = intent_in(view, wide(row.intent[hidden.seat]))
    guess = guess_lay(weights, view, intent, may_lay, cards & ~hidden.may_hold, key)
    row.laid[hidden.seat], row.bids[hidden.seat] = guess.laid, bid_of(guess.laid)
    return guess.likelihood


@kernel
def _propose(
    deals: Batch,
    likelihoods: NDArray[np.float64],
    unseen: Cards,
    tight: Hidden,
    loose: Hidden,
    weights: Weights,
    key: RngKey,
) -> None:
    for index in range(len(deals)):
        row, tight_held, left = deals[index], 0, -1
        while left < 0 or count(left) < loose.to_hold:
            key = draw(key, 0)
            tight_held = any_cards(draw(key, 1), tight.may_hold, tight.to_hold)
            left = loose.may_hold & ~tight_held
        loose_held = any_cards(draw(key, 2), left, loose.to_hold)
        spare = unseen & ~(tight_held | loose_held)
        tight_cards = tight_held | any_cards(draw(key, 3), spare, LAID - count(tight.laid))
        row.rng_key = draw(key, 4)
        # A hand that leaves the other seat few ways is drawn too often, and counts for that much less.
        likelihoods[index] = WAYS[count(left), loose.to_hold]
        for hidden, cards in ((tight, tight_cards), (loose, unseen & ~tight_cards)):
            likelihoods[index] *= fill_hand(row, hidden, cards, weights, draw(key, 5 + hidden.seat))


@kernel
def _weigh_history(
    deals: Batch, likelihoods: NDArray[np.float64], viewer: int, played: int, weights: Weights
) -> None:
    for index in range(len(deals)):
        row = deals[index]
        likelihoods[index] *= play_likelihood(weights, row, viewer, played)
        for seat in range(min(row.call_count, SEATS)):
            if seat != viewer and row.forced == NOBODY:
                likelihoods[index] *= call_likelihood(weights, row, seat)
