"""The further inputs of the networks for premium deals.

The defenders of a reveal see the holder's open hand, and the unseen cards are their partner's. In a declare,
all three seats see which cards the holder laid and which cards each opponent has played.
"""

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import (
    PATTERNS,
    SUIT_ROLES,
    Feature,
    Patterns,
    Rows,
    pattern,
    patterns_of,
    row,
    suit_role,
)
from analyzer.engine.policies.play_features import MOVES, PLAY_LAYOUT, Summary, move_of
from analyzer.game.cards import (
    BIDS,
    HOLDINGS,
    NO_TRUMP,
    Card,
    Cards,
    above,
    below,
    bid_of,
    count,
    highest,
    holding,
    lowest,
    suit_cards,
    suit_of,
)
from analyzer.game.play import PlayView, beats, cards_beating
from analyzer.game.seats import SEATS, next_seat, of_seat, previous_seat

_feature = PLAY_LAYOUT.feature
_ENDS = {"trump": 2, "length": 4, "own_under": 3, "partner_under": 3, "own_over": 3, "partner_over": 3}
OPEN_PATTERN = _feature(role=SUIT_ROLES, pattern=PATTERNS)
OPEN_ENDS = _feature(**_ENDS)
OPEN_LENGTHS = _feature(role=SUIT_ROLES, holder=5, own=5, partner=6)

ENDS_LEFT = _feature(**_ENDS)
HOLDER_ANSWER = _feature(can_win=2, can_lose=2, holder_need=5, move=MOVES, holder=SEATS)
CARD_AGAINST_OPEN = _feature(role=SUIT_ROLES, above=3, below=3, holder_need=4, move=MOVES)
TRICK_AGAINST_OPEN = _feature(
    partner_over=3, partner_under=3, can_win=2, can_lose=2, length=3, holder=SEATS, place=SEATS, holder_need=4
)
FORMAT_1_PLAY_ROWS = PLAY_LAYOUT.size

HOLDER_BID = _feature(bid=BIDS, holder=SEATS, holder_won=5, no_trump=2)
SUIT_LAID = _feature(role=SUIT_ROLES, holding=HOLDINGS)
SUIT_PLAYED = _feature(who=2, role=SUIT_ROLES, holding=HOLDINGS)

CARD_SUIT_LAID = _feature(role=SUIT_ROLES, holding=HOLDINGS)
CARD_SUIT_PLAYED = _feature(who=2, role=SUIT_ROLES, holding=HOLDINGS)
CARD_SUIT_COUNTS = _feature(role=SUIT_ROLES, laid=4, first_played=4, second_played=4, out=6, lead=2)
CARD_AMONG_SHOWN = _feature(
    trump=2, laid_above=3, laid_below=3, played_above=3, played_below=2, holder_need=4, move=MOVES
)


@inlined
def ends_row(feature: Feature, view: PlayView, own: Cards, partner: Cards, suit: int) -> int:
    """Describe which defenders can get under the holder's lowest card of the suit, and over the highest."""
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
def open_suit_rows(view: PlayView, partner: Cards, patterns: Patterns, suit: int) -> Rows:
    role = suit_role(suit, view.table.trump)
    shown, own, theirs = holding(view.shown_hand, suit), holding(view.hand, suit), holding(partner, suit)
    return (
        row(OPEN_PATTERN, role, pattern(patterns, suit)),
        ends_row(OPEN_ENDS, view, view.hand, partner, suit),
        row(OPEN_LENGTHS, role, count(shown), count(own), count(theirs)),
    )


@inlined
def partner_cards(view: PlayView, summary: Summary) -> Cards:
    return (summary.previous_may_hold if summary.holder == 1 else summary.next_may_hold) & ~view.shown_hand


@inlined
def open_position_rows(view: PlayView, summary: Summary) -> Rows:
    partner = partner_cards(view, summary)
    patterns = patterns_of(view.shown_hand, view.hand | partner)
    rows = open_suit_rows(view, partner, patterns, 0) + open_suit_rows(view, partner, patterns, 1)
    return rows + open_suit_rows(view, partner, patterns, 2) + open_suit_rows(view, partner, patterns, 3)


@inlined
def open_card_rows(view: PlayView, summary: Summary, card: Card) -> Rows:
    table, trick, shown = view.table, view.table.trick, view.shown_hand
    partner, suit, move = partner_cards(view, summary), suit_of(card), move_of(table, card)
    best = card if trick.size == 0 or beats(card, trick.best, table.trump) else trick.best
    led = suit_cards(trick.led if trick.size else suit)
    answers = (shown & led or shown) if summary.holder + trick.size < SEATS else 0
    winners = cards_beating(best, table.trump)
    can_win, can_lose = int(answers & winners != 0), int(answers & ~winners != 0)
    # The card that the partner must get over or under: the holder's likely answer, or the best so far.
    mark = best
    if answers & led:
        mark = lowest(answers) if summary.holder_need_plus_one <= 1 else highest(answers)
    return (
        ends_row(ENDS_LEFT, view, view.hand & ~(1 << card), partner, suit),
        row(HOLDER_ANSWER, can_win, can_lose, summary.holder_need_plus_one, move, summary.holder),
        row(
            CARD_AGAINST_OPEN,
            suit_role(suit, table.trump),
            count(shown & above(card)),
            count(shown & below(card)),
            summary.holder_need_plus_one,
            move,
        ),
        row(
            TRICK_AGAINST_OPEN,
            count(partner & led & above(mark)),
            count(partner & led & ~above(mark)),
            can_win,
            can_lose,
            count(shown & led),
            summary.holder,
            trick.size,
            summary.holder_need_plus_one,
        ),
    )


@inlined
def opponents_cards(view: PlayView, summary: Summary) -> tuple[Cards, Cards]:
    """Return the cards that each opponent has played: the holder's first, or else the next seat's."""
    played_by, turn = view.table.memory.played_by, view.table.turn
    following, previous = of_seat(played_by, next_seat(turn)), of_seat(played_by, previous_seat(turn))
    return (previous, following) if summary.holder == SEATS - 1 else (following, previous)


@inlined
def declare_suit_rows(view: PlayView, first: Cards, second: Cards, suit: int) -> Rows:
    role = suit_role(suit, view.table.trump)
    return (
        row(SUIT_LAID, role, holding(view.shown_laid, suit)),
        row(SUIT_PLAYED, 0, role, holding(first, suit)),
        row(SUIT_PLAYED, 1, role, holding(second, suit)),
    )


@inlined
def declare_position_rows(view: PlayView, summary: Summary) -> Rows:
    table, (first, second) = view.table, opponents_cards(view, summary)
    holder_won, no_trump = of_seat(table.won, table.holder), int(table.trump == NO_TRUMP)
    rows: Rows = (row(HOLDER_BID, bid_of(view.shown_laid), summary.holder, holder_won, no_trump),)
    suits = declare_suit_rows(view, first, second, 0) + declare_suit_rows(view, first, second, 1)
    return (
        rows + suits + declare_suit_rows(view, first, second, 2) + declare_suit_rows(view, first, second, 3)
    )


@inlined
def declare_card_rows(view: PlayView, summary: Summary, card: Card) -> Rows:
    suit, move, (first, second) = suit_of(card), move_of(view.table, card), opponents_cards(view, summary)
    role, laid = suit_role(suit, view.table.trump), view.shown_laid
    return (
        row(CARD_SUIT_LAID, role, holding(laid, suit)),
        row(CARD_SUIT_PLAYED, 0, role, holding(first, suit)),
        row(CARD_SUIT_PLAYED, 1, role, holding(second, suit)),
        row(
            CARD_SUIT_COUNTS,
            role,
            count(holding(laid, suit)),
            count(holding(first, suit)),
            count(holding(second, suit)),
            count(holding(summary.out, suit)),
            int(move == 0),
        ),
        row(
            CARD_AMONG_SHOWN,
            int(suit == view.table.trump),
            count(laid & above(card)),
            count(laid & below(card)),
            count(first & above(card)),
            count(first & below(card)),
            summary.holder_need_plus_one,
            move,
        ),
    )
