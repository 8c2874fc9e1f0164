"""The score of a match in progress, as a player types it or a saved match gives it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized, quoted
from analyzer.game.cards import TRICKS
from analyzer.game.match import player_at
from analyzer.game.rules import CLASSIC_RULES, MOST_LENGTH, MOST_TARGET, Rules
from analyzer.game.scoring import MOST_STAKE
from analyzer.game.seats import SEATS, BySeat

MOST_TOTAL = (TRICKS + 2) * MOST_STAKE * MOST_LENGTH
NOT_THREE_SCORES = Phrase(
    "the scores are three totals in this deal's seat order, such as 120,85,97, not {text}"
)
TARGET_REACHED = Phrase("the match is already over: seat {seat} has {total:,}, and the target is {target:,}")


@dataclass(frozen=True)
class MatchScore:
    """Where a match stands before a deal. Exactly one of `deals_left` and `target` is set."""

    totals: BySeat  # in this deal's seat order
    deals_left: int | None = None  # counting this deal
    target: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {"scores": list(self.totals), "deals_left": self.deals_left, "to": self.target}


def checked_match_score(
    scores: object, deals_left: object = None, to: object = None, *, rules: Rules = CLASSIC_RULES
) -> MatchScore | None:
    """Read a user's `scores` ("120,85,97", or three numbers) and ending. Return None if all are None.

    With no ending, it is the target of the `rules`. Raises `BadInput` unless there are three totals and one
    ending, and the match is still going on.
    """
    if scores is None:
        if deals_left is None and to is None:
            return None
        raise BadInput(_("--deals-left and --to need --scores, the three totals before this deal"))
    totals = _checked_totals(scores)
    if deals_left is None and to is None:
        to = rules.target
    if (deals_left is None) == (to is None):
        raise BadInput(_("with --scores, say how the match ends: give either --deals-left or --to"))
    if to is None:
        if deals_left in (0, "0"):
            raise BadInput(
                _("the match is already over: --deals-left counts this deal, so it is 1 in the last deal")
            )
        return MatchScore(totals, deals_left=checked_count(deals_left, "--deals-left", most=MOST_LENGTH))
    target, best = checked_count(to, "--to", most=MOST_TARGET), max(totals)
    if best >= target:
        raise BadInput(TARGET_REACHED(seat=totals.index(best) + 1, total=best, target=target))
    return MatchScore(totals, target=target)


def score_before(rules: Rules, number: int, totals: Sequence[int]) -> MatchScore:
    """Return the score before deal `number` of a match, counted from 0, from the totals by player."""
    first, second, third = (int(totals[player_at(seat, number)]) for seat in range(SEATS))
    return MatchScore((first, second, third), rules.length and rules.length - number, rules.target)


def _checked_totals(scores: object) -> BySeat:
    given = re.split(r"\s*[,、/]\s*|\s+", normalized(scores)) if isinstance(scores, str) else scores
    if isinstance(given, Sequence | np.ndarray) and not isinstance(given, bytes) and len(given) == SEATS:
        with suppress(BadInput):
            first, second, third = (checked_count(each, "scores", least=0, most=MOST_TOTAL) for each in given)
            return first, second, third
    raise BadInput(NOT_THREE_SCORES(text=quoted(scores)))
