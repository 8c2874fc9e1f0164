"""A match: deal after deal, with the deal passing clockwise.

It lasts an agreed number of deals, or until the end of the deal in which anyone reaches a target. The highest
total wins. Classic rules turn up a card for trump; under revised rules trump follows from the deal before.
Players are 0, 1, 2 and keep their number, while seats move with the deal. Player 2 deals first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted
from analyzer.game.cards import NO_TRUMP, TRICKS
from analyzer.game.seats import SEATS

Numbers: TypeAlias = Any  # a whole number for one match, or an array of them for many

CLASSIC, REVISED = RULE_SETS = ("classic", "revised")
DEFAULT_LENGTH = 9
MOST_LENGTH, MOST_TARGET = 1000, 10_000

RULE_NAMES = {
    CLASSIC: Phrase("classic rules"),
    REVISED: Phrase("revised rules"),
}


@dataclass(frozen=True)
class MatchRules:
    """The settings of a match, as checked by `match_rules`. Exactly one of `length` and `target` is set."""

    rules: str = CLASSIC
    length: int | None = DEFAULT_LENGTH
    target: int | None = None
    first_trump: int | None = None  # None under classic rules
    premiums: bool = True

    @property
    def most_deals(self) -> int:
        """The longest that the match can last. The points for tricks alone bring someone to any target."""
        return self.length or -(-(self.target or 0) * SEATS // TRICKS)

    def is_over(self, deals: Numbers, best_total: Numbers) -> Numbers:
        return deals >= self.length if self.target is None else best_total >= self.target

    def next_trump(self, makers: Numbers | None) -> Numbers | None:
        """Return the next deal's trump, or None if a card is to be turned up.

        `makers` is the number of players who made their bid in the deal before, or None for the first deal.
        """
        if self.rules == CLASSIC:
            return None
        # None ♦, one ♠, two ♥, three ♣: the suit with that bid value, which is its number.
        return self.first_trump if makers is None else makers


def match_rules(
    rules: str = CLASSIC,
    *,
    length: int | None = None,
    target: int | None = None,
    first_trump: int | None = None,
    premiums: bool = True,
) -> MatchRules:
    """Check the settings of a match and fill in the defaults. Raises `BadInput` if they conflict."""
    if rules not in RULE_SETS:
        raise BadInput(_("the rules are classic or revised, not {rules}", rules=quoted(rules)))
    if length is not None and target is not None:
        raise BadInput(
            _("a match lasts a number of deals (--length) or goes to a target (--to): give only one")
        )
    if length is not None and not 1 <= length <= MOST_LENGTH:
        raise BadInput(
            _("a match lasts from 1 to {most:,} deals, not {value:,}", most=MOST_LENGTH, value=length)
        )
    if target is not None and not 1 <= target <= MOST_TARGET:
        raise BadInput(
            _("a match's target is from 1 to {most:,} points, not {value:,}", most=MOST_TARGET, value=target)
        )
    if rules == CLASSIC and first_trump is not None:
        raise BadInput(
            _("--first-trump needs --rules revised: under classic rules a card is turned up for every deal")
        )
    if length is None and target is None:
        length = DEFAULT_LENGTH
    if rules == REVISED and first_trump is None:
        first_trump = NO_TRUMP
    return MatchRules(rules, length, target, first_trump, premiums)


def player_at(seat: Numbers, deal: Numbers) -> Numbers:
    """Return the player who has the seat in a deal. Deals are counted from 0."""
    return (seat + deal) % SEATS


def seat_of(player: Numbers, deal: Numbers) -> Numbers:
    return (player - deal) % SEATS


def winners(totals: Sequence[int]) -> list[int]:
    """Return the players with the highest total: more than one in a tie."""
    return [player for player, total in enumerate(totals) if total == max(totals)]
