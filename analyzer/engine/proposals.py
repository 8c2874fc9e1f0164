"""The belief sampler's proposal distribution: ways to share the unseen cards between the two opponents.

A proposal is uniform among the deals that fit the view. Where few of those explain the play, it can be
adapted as in population Monte Carlo: most deals then come from a likely deal by swapping a few cards, and
each is weighted by the inverse of its density under the whole mixture.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.common.errors import BadInput
from analyzer.common.language import _
from analyzer.engine.dealing import blank_batch
from analyzer.engine.groups import deal_of
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.likelihood import STATE, States
from analyzer.engine.rng import RngKey, any_card, any_cards, draw, fraction, pick
from analyzer.game.batch import ROW, Batch, Row, force_calls
from analyzer.game.cards import DEALT, LAID, PACK, Cards, bid_of, count
from analyzer.game.forgotten import is_forgotten
from analyzer.game.forgotten_checks import forgotten_candidates
from analyzer.game.play import Memory, after_card
from analyzer.game.record import Record
from analyzer.game.seats import BySeat, next_seat, of_seat, previous_seat

# The shares of the adapted proposals that swap 0, 1, 2 and 3 cards. The rest are uniform, which bounds the
# weights where the likely deals found so far have missed something.
SWAP_SHARES = (0.15, 0.3, 0.2, 0.1)
MOST_TRIES = 1_000_000  # proposals in a row that may fail before a view is taken to be impossible


class KnownPart(NamedTuple):
    """What every deal that fits a view has in common."""

    deal: Batch  # one row, whose hands hold the cards known to have been dealt to each seat
    forgotten: NDArray[np.int64]  # by card played: the cards that it can have been, or 0 if it is known
    viewer: int
    unseen: Cards
    share: int  # how many of the unseen cards the next seat was dealt


def known_part(view: Record) -> KnownPart:
    """`view` is that of the seat to choose."""
    played_by = view.deal.table.memory.played_by
    dealt = [
        hand | laid | played for hand, laid, played in zip(view.hands, view.laid, played_by, strict=True)
    ]
    deal = blank_batch(1, view.rules)
    deal["trump"], deal["hands"], deal["laid"] = view.trump, dealt, view.laid
    deal["bids"] = [bid_of(laid) for laid in view.laid]
    deal["call_count"], deal["holder"], deal["premium"], _ = view.auction
    deal["calls"][0, : len(view.calls)], deal["play"][0, : len(view.play)] = view.calls, view.play
    if view.force:
        force_calls(deal, *view.force)
    forgotten = np.zeros(len(view.play), np.int64)
    if any(map(is_forgotten, view.play)):
        candidates = (view.forgotten or forgotten_candidates(view))[: len(view.play)]
        forgotten[: len(candidates)] = candidates
    return KnownPart(
        deal, forgotten, view.turn, PACK & ~sum(dealt), DEALT - count(dealt[next_seat(view.turn)])
    )


def propose(known: KnownPart, size: int, key: RngKey, near: Batch | None = None) -> tuple[Batch, States]:
    """Return deals that fit, with weights that make them stand for a uniform choice among all that do.

    Each hidden lay is a uniform choice among those that fit. Raises `BadInput` if no deal fits.
    """
    deals, states = np.empty(size, ROW), np.zeros(size, STATE)
    centres, swaps = np.zeros(0, np.int64), np.zeros((2, DEALT + 1))
    if near is not None:
        centres = near["hands"][:, next_seat(known.viewer)] & known.unseen
        own, other = known.share, count(known.unseen) - known.share
        for swapped, share in enumerate(SWAP_SHARES[: min(own, other) + 1]):
            ways = comb(own, swapped) * comb(other, swapped)
            swaps[:, swapped] = share, share * comb(own + other, own) / (ways * len(centres))
    if not _propose(deals, states, *known, centres, swaps[0], swaps[1], key):
        raise BadInput(
            _("No deal fits this view: the unseen cards cannot be shared out so that everyone followed suit.")
        )
    return deals, states


@inlined
def draw_share(
    unseen: Cards, size: int, centres: NDArray[np.int64], swap_shares: NDArray[np.float64], key: RngKey
) -> Cards:
    """Draw `size` of the unseen cards: near one of the centres, or else uniformly."""
    drawn, kept, taken = fraction(key), 0, size
    for swapped in range(len(SWAP_SHARES)):
        if 0 <= drawn < swap_shares[swapped]:
            kept, taken = centres[pick(draw(key, 0), len(centres))], swapped
        drawn -= swap_shares[swapped]
    return any_cards(draw(key, 1), kept, size - taken) | any_cards(draw(key, 2), unseen & ~kept, taken)


@inlined
def replay(row: Row, forgotten: NDArray[np.int64], key: RngKey) -> tuple[Memory, int]:
    """Replay the play so far, drawing each forgotten card from the hand of the seat that played it.

    Returns what the play shows, and the number of ways to draw, which is 0 if the play is impossible.
    """
    table, ways = deal_of(row).table, 1
    for place in range(len(forgotten)):
        seat = table.turn
        possible = row.hands[seat] & ~(row.laid[seat] | table.played | of_seat(table.memory.voids, seat))
        candidates = possible & (forgotten[place] or 1 << row.play[place])
        if not candidates:
            return table.memory, 0
        row.play[place] = any_card(draw(key, place), candidates)
        table, ways = after_card(table, as_int64(row.play[place])), ways * count(candidates)
    return table.memory, ways


@inlined
def lay_at_random(row: Row, state: Row, seat: int, played_by: BySeat, voids: BySeat, key: RngKey) -> bool:
    """Lay three of the seat's cards, and return whether that leaves it none of a suit that it is void in."""
    unplayed, shown = row.hands[seat] & ~of_seat(played_by, seat), row.laid[seat]
    may_lay, must_lay = shown or unplayed, shown | unplayed & of_seat(voids, seat)
    if count(must_lay) > LAID:
        return False
    state.may_lay[seat], state.must_lay[seat] = may_lay, must_lay
    row.laid[seat] = must_lay | any_cards(key, may_lay & ~must_lay, LAID - count(must_lay))
    return True


@kernel
def _propose(
    deals: Batch,
    states: States,
    known: Batch,
    forgotten: NDArray[np.int64],
    viewer: int,
    unseen: Cards,
    size: int,
    centres: NDArray[np.int64],
    swap_shares: NDArray[np.float64],
    swap_densities: NDArray[np.float64],  # relative to the uniform density, of one centre's kernel
    key: RngKey,
) -> bool:
    any_forgotten, uniform_share = False, 1.0
    for candidates in forgotten:
        any_forgotten |= candidates != 0
    for swap_share in swap_shares:
        uniform_share -= swap_share
    index, failures, memory, ways = 0, 0, deal_of(known[0]).table.memory, 0
    while index < len(deals) and failures < MOST_TRIES:
        key, deals[index] = draw(key, 0), known[0]
        row, state = deals[index], states[index]
        share = draw_share(unseen, size, centres, swap_shares, draw(key, 1))
        row.hands[next_seat(viewer)] |= share
        row.hands[previous_seat(viewer)] |= unseen & ~share
        if any_forgotten or not ways:
            memory, ways = replay(row, forgotten, draw(key, 2))
        fits = ways > 0
        for seat in (next_seat(viewer), previous_seat(viewer)):
            fits = fits and lay_at_random(
                row, state, seat, memory.played_by, memory.voids, draw(key, 4 + seat)
            )
        if not fits:
            failures += 1
            continue
        density = uniform_share
        for centre in centres:
            density += swap_densities[np.uint8(count(share & ~centre))]
        row.rng_key, state.prior_weight, state.likelihood = draw(key, 3), ways / density, 1.0
        index, failures = index + 1, 0
    return index == len(deals)
