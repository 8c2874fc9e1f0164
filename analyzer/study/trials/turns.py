"""What a seat saw at its turn in one trick, for each deal of a played batch."""

import numpy as np

from analyzer.conditions.measures import trump_cards, whole_suits
from analyzer.conditions.played_hands import Column, PlayedHands, Turn
from analyzer.game.auction import REVEAL
from analyzer.game.batch import Batch
from analyzer.game.cards import PACK, SUIT_BITS, WHOLE_SUIT
from analyzer.game.seats import NOBODY, SEATS
from analyzer.study.trials.hands import played_hands


def leaders(batch: Batch, trick: int) -> Column:
    """Return the seat that led to this trick, which counts from 1."""
    lead = batch["play"][:, SEATS * (trick - 1), None].astype(np.int64)
    return (batch["hands"] >> lead & 1).argmax(axis=1)


def hands_at(batch: Batch, seats: Column, trick: int) -> PlayedHands:
    """Return the hands of these seats, one for each deal, with their turn in this trick."""
    hands, deals = played_hands(batch, seats), np.arange(len(batch))
    play = batch["play"][:, : SEATS * trick].astype(np.int64).reshape(-1, trick, SEATS)
    led_by = np.column_stack([leaders(batch, each + 1) for each in range(trick)])
    place = (seats - led_by[:, -1]) % SEATS

    # These are by deal, trick and place in the trick.
    cards, suits = 1 << play, WHOLE_SUIT << play // SUIT_BITS * SUIT_BITS
    players = (led_by[..., None] + np.arange(SEATS)) % SEATS
    is_seen = np.arange(SEATS * trick).reshape(trick, SEATS) < (SEATS * (trick - 1) + place)[:, None, None]
    failed = np.where(is_seen & (suits != suits[..., :1]), suits[..., :1], 0)

    on_table = np.where(is_seen[:, -1], cards[:, -1], 0)
    finished, trumps = cards[:, :-1].sum(axis=(1, 2)), trump_cards(hands.trump)
    suit_led = np.where(place > 0, suits[:, -1, 0], 0)
    best_suit = np.where(on_table.sum(axis=1) & trumps != 0, trumps, suit_led)
    in_best_suit = on_table & best_suit[:, None]
    best = in_best_suit.max(axis=1)

    def voids(seat: Column) -> Column:
        shown = batch["hands"][deals, seat] & ~(batch["laid"][deals, seat] | finished | on_table.sum(axis=1))
        is_revealed = (hands.holder == seat) & (hands.against == REVEAL)
        shown_out = np.bitwise_or.reduce(np.where(players == seat[:, None, None], failed, 0), axis=(1, 2))
        return np.where(is_revealed, PACK & ~whole_suits(shown), shown_out)

    turn = Turn(
        trick=np.full(len(batch), trick),
        place=place,
        finished=finished,
        on_table=on_table.sum(axis=1),
        suit_led=suit_led,
        beating=np.where(place > 0, best_suit & ~(2 * best - 1) | trumps & ~best_suit, 0),
        winner=np.where(place > 0, (led_by[:, -1] + in_best_suit.argmax(axis=1)) % SEATS, NOBODY),
        won=(led_by[:, 1:] == seats[:, None]).sum(axis=1),
        holder_won=(led_by[:, 1:] == hands.holder[:, None]).sum(axis=1),
        shown_laid=np.where(hands.holder == NOBODY, 0, batch["laid"][deals, hands.holder % SEATS]),
        left_voids=voids((seats + 1) % SEATS),
        right_voids=voids((seats - 1) % SEATS),
    )
    return hands._replace(turn=turn).playing(cards[deals, -1, place])
