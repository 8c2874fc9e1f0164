"""What `learned` sees of a way to lay three cards: in full, and at the glance that picks its shortlist."""

from analyzer.engine.jit import inlined
from analyzer.engine.policies.features import PATTERNS, SUIT_KINDS, Layout, Rows, pattern, row, suit_kind
from analyzer.game.auction import CALLS
from analyzer.game.cards import (
    BIDS,
    HOLDINGS,
    LAID,
    NO_TRUMP,
    PACK,
    SUITS,
    TRUMPS,
    Cards,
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
KEPT = BID_LAYOUT.feature(kind=SUIT_KINDS, holding=HOLDINGS)
SUIT_PATTERN = BID_LAYOUT.feature(kind=SUIT_KINDS, pattern=PATTERNS)
SUIT_LENGTH = BID_LAYOUT.feature(suit=SUITS, trump=TRUMPS, kept=7, laid=LAID + 1)

GLANCE_LAYOUT = Layout()
GLANCE_CONTRACT = GLANCE_LAYOUT.feature(trump=TRUMPS, seat=SEATS, bid=BIDS)
GLANCE_KEPT = GLANCE_LAYOUT.feature(kind=SUIT_KINDS, holding=HOLDINGS)


@inlined
def kept_suit_rows(view: BidView, laid: Cards, suit: int) -> Rows:
    kind, kept = suit_kind(suit, view.trump), holding(view.hand & ~laid, suit)
    return (
        row(KEPT, kind, kept),
        row(SUIT_PATTERN, kind, pattern(kept, holding(PACK & ~view.hand, suit))),
        row(SUIT_LENGTH, suit, view.trump, count(kept), count(holding(laid, suit))),
    )


@inlined
def bid_rows(view: BidView, laid: Cards, standing: int) -> Rows:
    """`standing` is the highest call made before this seat's turn."""
    bid = bid_of(laid)
    general = (
        row(CONTRACT, bid, view.trump, count(view.hand & ~laid & suit_cards(view.trump))),
        row(LEAD, bid, view.seat, int(view.trump == NO_TRUMP)),
        row(AUCTION, int(view.premiums), standing, view.seat),
    )
    suits = kept_suit_rows(view, laid, 0) + kept_suit_rows(view, laid, 1)
    return general + suits + kept_suit_rows(view, laid, 2) + kept_suit_rows(view, laid, 3)


@inlined
def glance_rows(view: BidView, laid: Cards, bid: int) -> Rows:
    kept, trump = view.hand & ~laid, view.trump
    return (
        row(GLANCE_CONTRACT, trump, view.seat, 0) + bid,
        row(GLANCE_KEPT, suit_kind(0, trump), holding(kept, 0)),
        row(GLANCE_KEPT, suit_kind(1, trump), holding(kept, 1)),
        row(GLANCE_KEPT, suit_kind(2, trump), holding(kept, 2)),
        row(GLANCE_KEPT, suit_kind(3, trump), holding(kept, 3)),
    )
