"""The score of a deal.

Each trick earns points, and so does an exact bid, by how many players make theirs. A premium goes to the
holder if the bid is made, and otherwise to each of the other two.
"""

from typing import NamedTuple

from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import TRICKS
from analyzer.game.seats import SEATS, BySeat, of_seat


class Scoring(NamedTuple):
    trick: int
    exact: tuple[int, int, int]  # to each player who makes the bid, when one, two or three do
    declare: int
    reveal: int


CLASSIC_SCORING = Scoring(trick=1, exact=(30, 20, 10), declare=30, reveal=60)
MOST_STAKE = 1000  # for any one thing, so that a deal's points fit in 16 bits


def exact_points(scoring: Scoring, makers: int) -> int:
    alone, two, three = scoring.exact
    return alone * (makers == 1) + two * (makers == 2) + three * (makers == 3)


def premium_points(scoring: Scoring, premium: int) -> int:
    return scoring.declare * (premium == DECLARE) + scoring.reveal * (premium == REVEAL)


def most_points(scoring: Scoring) -> int:
    """Return a limit on one player's points in a deal."""
    return TRICKS * scoring.trick + max(scoring.exact) + max(scoring.declare, scoring.reveal)


def bid_bonus(scoring: Scoring, won: BySeat, bids: BySeat, seat: int) -> int:
    makers = int(won[0] == bids[0]) + int(won[1] == bids[1]) + int(won[2] == bids[2])
    return exact_points(scoring, makers) * int(of_seat(won, seat) == of_seat(bids, seat))


def premium_bonus(scoring: Scoring, won: BySeat, bids: BySeat, holder: int, premium: int, seat: int) -> int:
    made = of_seat(won, holder) == of_seat(bids, holder)
    return premium_points(scoring, premium) * int(made == (seat == holder))


def seat_score(scoring: Scoring, won: BySeat, bids: BySeat, holder: int, premium: int, seat: int) -> int:
    bonuses = bid_bonus(scoring, won, bids, seat) + premium_bonus(scoring, won, bids, holder, premium, seat)
    return scoring.trick * of_seat(won, seat) + bonuses


def score(scoring: Scoring, won: BySeat, bids: BySeat, holder: int, premium: int) -> BySeat:
    return (
        seat_score(scoring, won, bids, holder, premium, 0),
        seat_score(scoring, won, bids, holder, premium, 1),
        seat_score(scoring, won, bids, holder, premium, 2),
    )


def twice_margin(points: BySeat, seat: int) -> int:
    """Margin is a seat's points less the mean of the other two's. Doubled, it is a whole number."""
    return SEATS * of_seat(points, seat) - points[0] - points[1] - points[2]
