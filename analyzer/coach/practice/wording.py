"""What the terminal and the app both say about practice."""

from analyzer.coach.practice.problems import is_right
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import with_error
from analyzer.ranking.grading import Verdict
from analyzer.ranking.wording import GRADE_NAMES, instruction

WRONG = Phrase("Your choice costs {loss} in margin ({grade}). The answer: {best}.")
NEXT_DUE = Phrase("No mistake is due today. The next comes back on {day}.")
KIND_NAMES = {
    "bid": Phrase("Bidding"),
    "call": Phrase("Calling"),
    "card": Phrase("Card play"),
}
DRILLS = Phrase("Mistakes being drilled: {open:,}. Learnt: {learnt:,}.")


def result_text(verdict: Verdict) -> str:
    """Say whether the player's answer is right, and if not, what it costs and what is."""
    best = instruction(verdict.view, verdict.best.choice)
    if not is_right(verdict):
        return WRONG(loss=with_error(verdict.loss), grade=GRADE_NAMES[verdict.grade](), best=best)
    if verdict.best is verdict.played:
        return _("Right: {choice}.", choice=best)
    return _("Right: yours is about as good as the first choice, which is to {best}.", best=best)
