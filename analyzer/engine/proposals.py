"""The belief sampler's proposal distribution: ways to share the unseen cards between the two opponents.

A proposal is uniform among the deals that fit the view. Where few of those explain the play, it can be
adapted in one of two ways, and each deal is then weighted by the inverse of its density. Given odds, each
card goes more often to the opponent who seems to hold it. Given likely deals, most proposals come from one of
those by swapping a few cards (population Monte Carlo), which finds the rare deals that fit a bot's choices.
"""

from math import comb
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.engine.dealing import blank_batch
from analyzer.engine.groups import deal_of
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.likelihood import STATE, States
from analyzer.engine.rng import RngKey, any_card, any_cards, draw, fraction, pick
from analyzer.engine.stack import stack_array
from analyzer.game.batch import ROW, Batch, Row, force_calls
from analyzer.game.cards import (
    DEALT,
    JOKER,
    LAID,
    PACK,
    Cards,
    bid_of,
    count,
    highest,
    lowest,
    without_lowest,
)
from analyzer.game.forgotten import is_forgotten
from analyzer.game.forgotten_checks import forgotten_candidates
from analyzer.game.play import Memory, after_card
from analyzer.game.record import Record
from analyzer.game.seats import BySeat, next_seat, of_seat, previous_seat

# The shares of the adapted proposals that swap 0, 1, 2 and 3 cards. The rest are uniform, which bounds the
# weights where the likely deals found so far have missed something.
SWAP_SHARES = (0.15, 0.3, 0.2, 0.1)
MOST_TRIES = 1_000_000  # proposals in a row that may fail before a view is taken to be impossible

Odds: TypeAlias = NDArray[np.float64]  # by card: that it was dealt to the next seat, and not the previous one
NO_ODDS = np.zeros(0)
NO_SWAPS = np.zeros(0, np.int64), np.zeros((2, DEALT + 1))
WANTED = DEALT + 1  # a share may want from no cards to twelve
CHANCES = JOKER * WANTED

IMPOSSIBLE_VIEW = Phrase(
    "No deal fits this view: the unseen cards cannot be shared out so that everyone followed suit."
)


class KnownPart(NamedTuple):
    """What every deal that fits a view has in common."""

    deal: Batch  # one row, whose hands hold the cards known to have been dealt to each seat
    forgotten: NDArray[np.int64]  # by card played: the cards that it can have been, or 0 if it is known
    viewer: int
    unseen: Cards
    share: int  # how many of the unseen cards the next seat was dealt


def known_part(view: Record) -> KnownPart:
    """Keep what the seat to choose can see."""
    viewer, played_by = view.turn, view.deal.table.memory.played_by
    seen = view.seen_by(viewer)
    dealt = [
        hand | laid | played for hand, laid, played in zip(seen.hands, seen.laid, played_by, strict=True)
    ]
    deal = blank_batch(1, view.rules)
    deal["trump"], deal["hands"], deal["laid"] = view.trump, dealt, seen.laid
    deal["bids"] = [bid_of(laid) for laid in seen.laid]
    deal["call_count"], deal["holder"], deal["premium"], _ = view.auction
    deal["calls"][0, : len(view.calls)], deal["play"][0, : len(view.play)] = view.calls, view.play
    if view.force:
        force_calls(deal, *view.force)
    forgotten = np.zeros(len(view.play), np.int64)
    if any(map(is_forgotten, view.play)):
        candidates = (view.forgotten or forgotten_candidates(seen))[: len(view.play)]
        forgotten[: len(candidates)] = candidates
    return KnownPart(deal, forgotten, viewer, PACK & ~sum(dealt), DEALT - count(dealt[next_seat(viewer)]))


def propose(known: KnownPart, size: int, key: RngKey, near: Batch | None = None) -> tuple[Batch, States]:
    """Return deals that fit, with weights that make them stand for a uniform choice among all that do.

    Each hidden lay is a uniform choice among those that fit. Raises `BadInput` if no deal fits.
    """
    deals, states = np.empty(size, ROW), np.zeros(size, STATE)
    if not write_proposals(deals, states, *known, NO_ODDS, *_swaps(known, near), key):
        raise BadInput(IMPOSSIBLE_VIEW())
    return deals, states


def _swaps(known: KnownPart, near: Batch | None) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return the centres to swap from, and two rows by the number of cards swapped: the share of the
    proposals, and the density of one centre's kernel relative to the uniform density.
    """
    if near is None:
        return NO_SWAPS
    centres, swaps = near["hands"][:, next_seat(known.viewer)] & known.unseen, np.zeros((2, DEALT + 1))
    own, other = known.share, count(known.unseen) - known.share
    for swapped, share in enumerate(SWAP_SHARES[: min(own, other) + 1]):
        ways = comb(own, swapped) * comb(other, swapped)
        swaps[:, swapped] = share, share * comb(own + other, own) / (ways * len(centres))
    return centres, swaps


@inlined
def tabulate_chances(unseen: Cards, size: int, odds: Odds, chances: Any) -> float:
    """Write the chance of taking each card, by the card and the number still wanted, for `draw_by_odds`.

    Returns the mean of `odds_of` all the shares of `size` cards.
    """
    sums, shares = stack_array(odds[0], WANTED), 1.0  # of the odds of the shares so far, by their size
    for wanted in range(WANTED):
        sums[wanted] = wanted == 0
    for taken in range(size):
        shares = shares * (count(unseen) - taken) / (taken + 1)
    while unseen:
        card = highest(unseen)
        unseen, chances[card * WANTED] = unseen & ~(1 << card), 0.0
        for wanted in range(size, 0, -1):
            with_card = odds[card] * sums[wanted - 1]
            sums[wanted] += with_card
            chances[card * WANTED + wanted] = with_card / sums[wanted]
    return sums[size] / shares


@inlined
def draw_by_odds(unseen: Cards, wanted: int, chances: Any, key: RngKey) -> Cards:
    """Draw a share in proportion to `odds_of` it (conditional Poisson sampling)."""
    share = 0
    while unseen:
        card, unseen = lowest(unseen), without_lowest(unseen)
        taken = int(fraction(draw(key, card)) < chances[card * WANTED + wanted])
        share, wanted = share | taken << card, wanted - taken
    return share


@inlined
def odds_of(share: Cards, odds: Odds) -> float:
    product = 1.0
    while share:
        product, share = product * odds[lowest(share)], without_lowest(share)
    return product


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
def write_proposals(
    deals: Batch,
    states: States,
    known: Batch,
    forgotten: NDArray[np.int64],
    viewer: int,
    unseen: Cards,
    size: int,
    odds: Odds,
    centres: NDArray[np.int64],
    swaps: NDArray[np.float64],
    key: RngKey,
) -> float:
    """Fill the deals, by the odds if there are any. Returns the share of the tries that fitted, or else 0."""
    swap_shares, swap_densities = swaps[0], swaps[1]
    any_forgotten, uniform_share = False, 1.0
    for candidates in forgotten:
        any_forgotten |= candidates != 0
    for swap_share in swap_shares:
        uniform_share -= swap_share
    chances = stack_array(uniform_share, CHANCES)
    mean_odds = tabulate_chances(unseen, size, odds, chances) if len(odds) else 1.0
    index, tries, failures, memory, ways = 0, 0, 0, deal_of(known[0]).table.memory, 0
    while index < len(deals) and failures < MOST_TRIES:
        key, deals[index], tries = draw(key, 0), known[0], tries + 1
        row, state = deals[index], states[index]
        if len(odds):
            share = draw_by_odds(unseen, size, chances, draw(key, 1))
        else:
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
        density = odds_of(share, odds) / mean_odds if len(odds) else uniform_share
        for centre in centres:
            density += swap_densities[np.uint8(count(share & ~centre))]
        row.rng_key, state.prior_weight, state.likelihood = draw(key, 3), ways / density, 1.0
        index, failures = index + 1, 0
    return 0.0 if failures else max(index, 1) / max(tries, 1)
