"""The inputs of the bidding network, and of the smaller screening network that picks its shortlist."""

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import (
    PATTERNS,
    SUIT_ROLES,
    Layout,
    Patterns,
    Rows,
    pattern,
    patterns_of,
    row,
    suit_role,
)
from analyzer.game.auction import CALLS
from analyzer.game.cards import (
    BIDS,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    SUITS,
    TRUMPS,
    Cards,
    Holding,
    bid_of,
    count,
    holding,
    suit_cards,
)
from analyzer.game.play import BidView
from analyzer.game.seats import SEATS

BID_LAYOUT = Layout()
CONTRACT = BID_LAYOUT.feature(bid=BIDS, trump=TRUMPS, trumps=7)
LEAD = BID_LAYOUT.feature(bid=BIDS, seat=SEATS, no_trump=2)
AUCTION = BID_LAYOUT.feature(premiums=2, standing=CALLS, seat=SEATS)
KEPT = BID_LAYOUT.feature(role=SUIT_ROLES, holding=HOLDINGS)
SUIT_PATTERN = BID_LAYOUT.feature(role=SUIT_ROLES, pattern=PATTERNS)
SUIT_LENGTH = BID_LAYOUT.feature(suit=SUITS, trump=TRUMPS, kept=7, laid=LAID + 1)
BID_ROWS = 3 + 3 * SUITS  # that apply to one lay

SCREENING_LAYOUT = Layout()
SCREENING_CONTRACT = SCREENING_LAYOUT.feature(trump=TRUMPS, seat=SEATS, bid=BIDS)
SCREENING_KEPT = SCREENING_LAYOUT.feature(role=SUIT_ROLES, holding=HOLDINGS)
FORMAT_1_SCREENING_ROWS = SCREENING_LAYOUT.size
SCREENING_PATTERN = SCREENING_LAYOUT.feature(role=SUIT_ROLES, pattern=PATTERNS)
SCREENING_LENGTH = SCREENING_LAYOUT.feature(suit=SUITS, trump=TRUMPS, kept=7, laid=LAID + 1)


@inlined
def kept_patterns(hand: Cards, laid: Cards) -> Patterns:
    return patterns_of(hand & ~laid, ~hand)


@inlined
def kept_suit_rows(view: BidView, laid: Cards, patterns: Patterns, suit: int) -> Rows:
    role, kept = suit_role(suit, view.trump), holding(view.hand & ~laid, suit)
    return (
        row(KEPT, role, kept),
        row(SUIT_PATTERN, role, pattern(patterns, suit)),
        row(SUIT_LENGTH, suit, view.trump, count(kept), count(holding(laid, suit))),
    )


@inlined
def bid_rows(view: BidView, laid: Cards, standing: int) -> Rows:
    """`standing` is the highest call made before this seat's turn."""
    bid, patterns = bid_of(laid), kept_patterns(view.hand, laid)
    general = (
        row(CONTRACT, bid, view.trump, count(view.hand & ~laid & suit_cards(view.trump))),
        row(LEAD, bid, view.seat, int(view.trump == NO_TRUMP)),
        row(AUCTION, int(view.premiums), standing, view.seat),
    )
    suits = kept_suit_rows(view, laid, patterns, 0) + kept_suit_rows(view, laid, patterns, 1)
    return general + suits + kept_suit_rows(view, laid, patterns, 2) + kept_suit_rows(view, laid, patterns, 3)


@inlined
def screening_contract_row(view: BidView, bid: int) -> int:
    return row(SCREENING_CONTRACT, view.trump, view.seat, 0) + bid


@inlined
def screening_suit_rows(view: BidView, laid: Holding, kept_pattern: int, suit: int) -> Rows:
    """These depend on one suit alone, so their sum serves every lay that takes the same cards from it."""
    role, dealt = suit_role(suit, view.trump), holding(view.hand, suit)
    kept = dealt & ~laid
    return (
        row(SCREENING_KEPT, role, kept),
        row(SCREENING_PATTERN, role, kept_pattern),
        row(SCREENING_LENGTH, suit, view.trump, count(kept), count(laid)),
    )


@inlined
def screening_rows(view: BidView, laid: Cards, bid: int) -> Rows:
    contract: Rows = (screening_contract_row(view, bid),)
    patterns = kept_patterns(view.hand, laid)
    return (
        contract
        + screening_suit_rows(view, holding(laid, 0), pattern(patterns, 0), 0)
        + screening_suit_rows(view, holding(laid, 1), pattern(patterns, 1), 1)
        + screening_suit_rows(view, holding(laid, 2), pattern(patterns, 2), 2)
        + screening_suit_rows(view, holding(laid, 3), pattern(patterns, 3), 3)
    )
