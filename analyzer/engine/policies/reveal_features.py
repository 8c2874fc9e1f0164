"""What a defender sees besides, when the holder's hand lies open. The unseen cards are then the partner's."""

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import PATTERNS, SUIT_KINDS, Feature, Rows, pattern, row, suit_kind
from analyzer.engine.policies.play_features import MOVES, PLAY_LAYOUT, Outlook, move_of
from analyzer.game.cards import (
    Card,
    Cards,
    above,
    below,
    count,
    highest,
    holding,
    lowest,
    suit_cards,
    suit_of,
)
from analyzer.game.play import PlayView, beats, cards_beating
from analyzer.game.seats import SEATS

_feature = PLAY_LAYOUT.feature
_ENDS = {"trump": 2, "length": 4, "own_under": 3, "partner_under": 3, "own_over": 3, "partner_over": 3}
OPEN_PATTERN = _feature(kind=SUIT_KINDS, pattern=PATTERNS)
OPEN_ENDS = _feature(**_ENDS)
OPEN_LENGTHS = _feature(kind=SUIT_KINDS, holder=5, own=5, partner=6)

ENDS_LEFT = _feature(**_ENDS)
HOLDER_ANSWER = _feature(can_win=2, can_lose=2, holder_need=5, move=MOVES, holder=SEATS)
CARD_AGAINST_OPEN = _feature(kind=SUIT_KINDS, above=3, below=3, holder_need=4, move=MOVES)
TRICK_AGAINST_OPEN = _feature(
    partner_over=3, partner_under=3, can_win=2, can_lose=2, length=3, holder=SEATS, place=SEATS, holder_need=4
)


@inlined
def ends_row(feature: Feature, view: PlayView, own: Cards, partner: Cards, suit: int) -> int:
    """Which defender can get under the holder's lowest card of the suit, and which over the highest."""
    shown = view.shown_hand & suit_cards(suit)
    under, over = (below(lowest(shown)), above(highest(shown))) if shown else (0, 0)
    return row(
        feature,
        int(suit == view.table.trump),
        count(shown),
        count(own & under),
        count(partner & under),
        count(own & over),
        count(partner & over),
    )


@inlined
def open_suit_rows(view: PlayView, partner: Cards, suit: int) -> Rows:
    kind = suit_kind(suit, view.table.trump)
    shown, own, theirs = holding(view.shown_hand, suit), holding(view.hand, suit), holding(partner, suit)
    return (
        row(OPEN_PATTERN, kind, pattern(shown, own | theirs)),
        ends_row(OPEN_ENDS, view, view.hand, partner, suit),
        row(OPEN_LENGTHS, kind, count(shown), count(own), count(theirs)),
    )


@inlined
def partner_cards(view: PlayView, outlook: Outlook) -> Cards:
    return (outlook.previous_may_hold if outlook.holder == 1 else outlook.next_may_hold) & ~view.shown_hand


@inlined
def open_position_rows(view: PlayView, outlook: Outlook) -> Rows:
    partner = partner_cards(view, outlook)
    rows = open_suit_rows(view, partner, 0) + open_suit_rows(view, partner, 1)
    return rows + open_suit_rows(view, partner, 2) + open_suit_rows(view, partner, 3)


@inlined
def open_card_rows(view: PlayView, outlook: Outlook, card: Card) -> Rows:
    table, trick, shown = view.table, view.table.trick, view.shown_hand
    partner, suit, move = partner_cards(view, outlook), suit_of(card), move_of(table, card)
    best = card if trick.size == 0 or beats(card, trick.best, table.trump) else trick.best
    led = suit_cards(trick.led if trick.size else suit)
    answers = (shown & led or shown) if outlook.holder + trick.size < SEATS else 0
    winners = cards_beating(best, table.trump)
    can_win, can_lose = int(answers & winners != 0), int(answers & ~winners != 0)
    # The card that the partner must get over or under: the holder's likely answer, or the best so far.
    mark = best
    if answers & led:
        mark = lowest(answers) if outlook.holder_need <= 1 else highest(answers)
    return (
        ends_row(ENDS_LEFT, view, view.hand & ~(1 << card), partner, suit),
        row(HOLDER_ANSWER, can_win, can_lose, outlook.holder_need, move, outlook.holder),
        row(
            CARD_AGAINST_OPEN,
            suit_kind(suit, table.trump),
            count(shown & above(card)),
            count(shown & below(card)),
            outlook.holder_need,
            move,
        ),
        row(
            TRICK_AGAINST_OPEN,
            count(partner & led & above(mark)),
            count(partner & led & ~above(mark)),
            can_win,
            can_lose,
            count(shown & led),
            outlook.holder,
            trick.size,
            outlook.holder_need,
        ),
    )
