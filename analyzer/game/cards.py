"""Cards as small integers and sets of cards as bit masks.

The joker stands for the turn-up card, so in play it is simply that card: only a turn-up can be `JOKER`.
"""

from typing import TypeAlias

Card: TypeAlias = int  # SUIT_BITS * suit + rank
Cards: TypeAlias = int  # one bit a card
Holding: TypeAlias = int  # the cards of one suit, one bit a rank

DIAMONDS, SPADES, HEARTS, CLUBS, NO_TRUMP = range(5)  # a suit's number is its bid value
SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(9)
SUITS, TRUMPS, RANKS = 4, 5, 9
SUIT_BITS, WHOLE_SUIT = 16, 0x1FF
HOLDINGS = WHOLE_SUIT + 1
PACK: Cards = 0x01FF_01FF_01FF_01FF
SIXES: Cards = 0x0001_0001_0001_0001
JOKER: Card = SUITS * SUIT_BITS

DEALT, LAID, TRICKS = 12, 3, 9  # cards a seat
BIDS = TRICKS + 1


def card_of(suit: int, rank: int) -> Card:
    return SUIT_BITS * suit + rank


def suit_of(card: Card) -> int:
    return card >> 4


def rank_of(card: Card) -> int:
    return card & (SUIT_BITS - 1)


def suit_cards(suit: int) -> Cards:
    """Return every card of the suit, or no cards for `NO_TRUMP`."""
    return WHOLE_SUIT << (SUIT_BITS * suit) if suit < SUITS else 0


def holding(cards: Cards, suit: int) -> Holding:
    """Return the ranks that the set has in one suit."""
    return (cards >> (SUIT_BITS * suit)) & WHOLE_SUIT


def count(cards: Cards) -> int:
    return int(cards).bit_count()


def lowest(cards: Cards) -> Card:
    """Return the lowest card of a set that is not empty."""
    return int(cards & -cards).bit_length() - 1


def highest(cards: Cards) -> Card:
    """Return the highest card of a set that is not empty."""
    return int(cards).bit_length() - 1


def without_lowest(cards: Cards) -> Cards:
    return cards & (cards - 1)


def above(card: Card) -> Cards:
    """Return the higher cards of the same suit."""
    return suit_cards(suit_of(card)) & -(2 << card)


def below(card: Card) -> Cards:
    """Return the lower cards of the same suit."""
    return suit_cards(suit_of(card)) & ((1 << card) - 1)


def outranked_by(cards: Cards) -> Cards:
    """Return every card that is lower than one of these in the same suit."""
    lower = cards >> 1
    lower |= lower >> 1
    lower = (lower | lower >> 2) & PACK
    return (lower | lower >> 4) & PACK


def distinct(cards: Cards, others: Cards) -> Cards:
    """Return the lowest card of each run of equivalent cards.

    Two of `cards` are equivalent when they share a suit and none of `others`, the cards still in play
    elsewhere, lies between them.
    """
    gaps = PACK & ~(cards | others)
    # Adding carries each card's bit up through the gap above it, onto the next card still in play.
    return cards & ~((cards << 1) + gaps)


def filled_up(chosen: Cards, among: Cards, size: int) -> Cards:
    """Add the lowest cards of `among` to `chosen` until it has `size` cards."""
    for _ in range(size - count(chosen)):
        chosen, among = chosen | (among & -among), without_lowest(among)
    return chosen


def next_choice(chosen: Cards, among: Cards) -> Cards:
    """Return the next subset of `among` with as many cards as `chosen`, or 0 after the last.

    This is Gosper's hack, confined to the bits of `among`. The first subset is `filled_up(0, among, size)`.
    """
    carried = ((chosen | ~among) + (chosen & -chosen)) & among
    return filled_up(carried, among, count(chosen)) if carried else 0


def bid_of(laid: Cards) -> int:
    """Return the number of tricks that these bid cards stand for."""
    return count(holding(laid, SPADES)) + 2 * count(holding(laid, HEARTS)) + 3 * count(holding(laid, CLUBS))


def trump_of(turn_up: Card) -> int:
    return NO_TRUMP if turn_up == JOKER or rank_of(turn_up) == NINE else suit_of(turn_up)


def cards_in(cards: Cards) -> list[Card]:
    """List the cards, lowest first. Compiled code cannot use this, and loops with `lowest` instead."""
    return [card for card in range(JOKER) if cards >> card & 1]
