"""The score of a deal.

Each trick earns a point. An exact bid earns 30, 20 or 10 as one, two or three players make theirs. A premium
of 30 (declare) or 60 (reveal) goes to the holder if the bid is made, and otherwise to each of the other two.
"""

from analyzer.game.cards import TRICKS
from analyzer.game.seats import SEATS, BySeat, of_seat

PREMIUM_STEP = 30
BONUS_STEP = 10
MOST_POINTS = TRICKS + SEATS * BONUS_STEP + 2 * PREMIUM_STEP


def bid_bonus(won: BySeat, bids: BySeat, seat: int) -> int:
    makers = int(won[0] == bids[0]) + int(won[1] == bids[1]) + int(won[2] == bids[2])
    return BONUS_STEP * (SEATS + 1 - makers) * int(of_seat(won, seat) == of_seat(bids, seat))


def premium_bonus(won: BySeat, bids: BySeat, holder: int, premium: int, seat: int) -> int:
    made = of_seat(won, holder) == of_seat(bids, holder)
    return PREMIUM_STEP * premium * int(made == (seat == holder))


def score(won: BySeat, bids: BySeat, holder: int, premium: int) -> BySeat:
    return (
        won[0] + bid_bonus(won, bids, 0) + premium_bonus(won, bids, holder, premium, 0),
        won[1] + bid_bonus(won, bids, 1) + premium_bonus(won, bids, holder, premium, 1),
        won[2] + bid_bonus(won, bids, 2) + premium_bonus(won, bids, holder, premium, 2),
    )


def twice_margin(points: BySeat, seat: int) -> int:
    """Margin is a seat's points less the mean of the other two's. Doubled, it is a whole number."""
    return SEATS * of_seat(points, seat) - points[0] - points[1] - points[2]
