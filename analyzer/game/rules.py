"""What a table agrees before it plays: how trump is chosen, the premiums, the scoring and the match's end.

Classic rules turn up a card for trump. Under revised rules trump follows from the deal before.
"""

from dataclasses import dataclass, field
from math import ceil
from typing import Any, TypeAlias

from analyzer.game.cards import NO_TRUMP, TRICKS
from analyzer.game.scoring import CLASSIC_SCORING, Scoring
from analyzer.game.seats import SEATS

Numbers: TypeAlias = Any  # a whole number for one match, or an array of them for many

CLASSIC, REVISED = BASES = ("classic", "revised")
DEFAULT_LENGTH = 9
MOST_LENGTH, MOST_TARGET = 1000, 10_000


@dataclass(frozen=True)
class Rules:
    """Made from what users give by `checked_rules`. Exactly one of `length` and `target` is set."""

    base: str = CLASSIC
    premiums: bool = True
    scoring: Scoring = CLASSIC_SCORING
    first_trump: int = NO_TRUMP  # under revised rules
    length: int | None = DEFAULT_LENGTH
    target: int | None = None
    # Under revised rules, the share of single deals in which each suit is trump. See `with_trump_mix`.
    trump_mix: tuple[float, ...] | None = field(default=None, compare=False)

    @property
    def is_classic(self) -> bool:
        """Whether a deal is dealt and scored in the classic way, with premiums or without."""
        return self.base == CLASSIC and self.scoring == CLASSIC_SCORING

    @property
    def for_one_deal(self) -> "Rules":
        """The part that a deal's record keeps."""
        return Rules(self.base, self.premiums, self.scoring)

    @property
    def most_deals(self) -> int:
        """The longest that the match can last. Points for tricks bring someone to any target by then."""
        target = (self.target or 0) / self.scoring.trick if self.scoring.trick else MOST_TARGET
        return self.length or ceil(target * SEATS / TRICKS)

    def is_over(self, deals: Numbers, best_total: Numbers) -> Numbers:
        is_longest = deals >= self.most_deals
        return is_longest if self.target is None else is_longest | (best_total >= self.target)

    def next_trump(self, makers: Numbers | None) -> Numbers | None:
        """Return the next deal's trump, or None if a card is to be turned up.

        `makers` is the number of players who made their bid in the deal before, or None for the first deal.
        """
        if self.base == CLASSIC:
            return None
        # None ♦, one ♠, two ♥, three ♣: the suit with that bid value, which is its number.
        return self.first_trump if makers is None else makers


CLASSIC_RULES = Rules()
