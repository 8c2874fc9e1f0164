"""A match: deal after deal, with the deal passing clockwise. The highest total wins.

Players are 0, 1, 2 and keep their number, while seats move with the deal. Player 2 deals first.
"""

from collections.abc import Sequence

from analyzer.game.rules import Numbers
from analyzer.game.seats import SEATS


def player_at(seat: Numbers, deal: Numbers) -> Numbers:
    """Return the player who has the seat in a deal. Deals are counted from 0."""
    return (seat + deal) % SEATS


def seat_of(player: Numbers, deal: Numbers) -> Numbers:
    return (player - deal) % SEATS


def winners(totals: Sequence[int]) -> list[int]:
    """Return the players with the highest total: more than one in a tie."""
    return [player for player, total in enumerate(totals) if total == max(totals)]
