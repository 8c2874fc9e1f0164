"""The sentences and rows that sum up a review, for the terminal and the page alike."""

from collections.abc import Iterator
from pathlib import PurePath

from analyzer.bots.provenance import stamp_text
from analyzer.coach.review.deal_wording import STAGE_NAMES, split_text
from analyzer.coach.review.results import ReviewResults, uses_score
from analyzer.common import terms
from analyzer.common.language import Phrase, _, pgettext
from analyzer.common.numbers import with_error
from analyzer.common.statistics import Estimate
from analyzer.engine.policies.stakes import point_worth
from analyzer.game.record import Stage
from analyzer.game.scoring import Scoring
from analyzer.game.wording import player_name
from analyzer.ranking import wording as shared
from analyzer.ranking.grading import FAULTS, Grade

FEWEST_FOR_TREND = 6  # deals in each file; the spread of fewer is too uncertain

UNFINISHED = Phrase("Unfinished: these are the deals reviewed so far.")
COSTLIEST = Phrase("The costliest decisions")
NONE_COSTLY = Phrase("No decision was clearly behind the best.")

PROGRESS = Phrase("From file to file: the loss a deal")
IMPROVED = Phrase("In the last file you lose {change} less a deal than in the first.")
WORSENED = Phrase("In the last file you lose {change} more a deal than in the first.")
PROGRESS_RANGE = Phrase("In this table, ± also covers how the loss varies from deal to deal.")

LOSS_EXPLAINED = Phrase(
    "Loss is the margin given up on average against the best choice, judged only on what the seat could see "
    "then. It is the cost that advise gives, from the same samples."
)
LATER_TURNS = Phrase("The grades assume that the advanced bot plays the rest of your hand.")
GRADES_EXPLAINED = Phrase(
    "An inaccuracy loses {inaccuracy} or more, a mistake {mistake} and a blunder {blunder}. "
    "Among several choices one leads by luck, so a loss under about 1.5 times its ± is never a fault."
)
WIN_GRADES = Phrase(
    "Where the match score is typed, or changes the answer, the grades go by the win cost: "
    "the percentage points lost from the chance of winning the match."
)
FORGOTTEN = Phrase(
    "A forgotten card, such as ♥x or ?, is sampled with the other unseen cards. "
    "The grades after it rest on less than the player saw."
)


def title(results: ReviewResults) -> str:
    deals = [each.deal for each in results.deals]
    if len({deal.name for deal in deals}) == 1 and deals[0].name:
        return _("Review: {player}", player=player_name(deals[0].record, deals[0].seat))
    seats = sorted({deal.seat for deal in deals})
    return _("Review: {player}", player=terms.comma_separated(terms.SEAT_NAMES[seat]() for seat in seats))


def assumptions(results: ReviewResults) -> list[str]:
    stand_ins = dict.fromkeys(name for _, verdict in results.decisions for name in verdict.ranking.stand_ins)
    opponents = shared.assumption(results.ranker, tuple(stand_ins))
    return [opponents, *[shared.PLAY_FOR_MARGIN()] * uses_score(results), LATER_TURNS()]


def stamp(results: ReviewResults) -> str:
    return stamp_text(shared.players_text(results.ranker), results.ranker.seed, results.ranker.weights)


def notes(results: ReviewResults) -> Iterator[str]:
    records = [each.deal.record for each in results.deals]
    yield from (terms.MARGIN_EXPLAINED(), LOSS_EXPLAINED(), shared.RANGE_EXPLAINED())
    yield from dict.fromkeys(_grades_text(record.rules.scoring) for record in records)
    if any(record.rules.premiums for record in records):
        yield _(
            "Bid cards are graded with the call that suits them best. "
            "The call made is graded at its own turn."
        )
    if any(decision.verdict.ranking.is_by_score for decision in results.decisions):
        yield WIN_GRADES()
    if any(record.forgotten for record in records):
        yield FORGOTTEN()
    if any(each.forcing for each in results.deals):
        yield _("What could be forced with all cards open is hindsight, and plays no part in the grades.")


def _grades_text(scoring: Scoring) -> str:
    points = {grade.value: f"{round(least / point_worth(scoring), 2):g}" for grade, least in FAULTS.items()}
    return GRADES_EXPLAINED(**points)


def choice_grades(results: ReviewResults) -> dict[Grade, int]:
    """Return the count of each grade, among the decisions with a real choice."""
    return {grade: count for grade, count in results.grades.items() if grade is not Grade.FORCED}


def loss_a_deal(results: ReviewResults) -> str:
    return _(
        "Loss a deal: {loss} ({parts})", loss=with_error(results.loss), parts=split_text(results.loss_in)
    )


def progress_headings() -> list[str]:
    stages = (terms.capitalised(name()) for name in STAGE_NAMES.values())
    return [_("File"), pgettext("a list of deals", "Deals"), _("Loss"), *stages, _("Faults")]


def progress_row(file: ReviewResults) -> list[str]:
    stages = (f"{file.loss_in(stage).value:.1f}" for stage in (Stage.BID, Stage.CALL, Stage.PLAY))
    faults = sum(file.grades[grade] for grade in FAULTS)
    return [file_name(file), str(len(file.deals)), with_error(file.typical_loss), *stages, str(faults)]


def file_name(file: ReviewResults) -> str:
    return PurePath(file.deals[0].deal.file).name


def trend(files: list[ReviewResults]) -> str:
    """Compare the last file with the first, and claim a change only if its 95% range excludes zero."""
    first, last = files[0], files[-1]
    before, after = first.typical_loss, last.typical_loss
    change = Estimate(abs(after.value - before.value), (before.se**2 + after.se**2) ** 0.5)
    if min(len(first.deals), len(last.deals)) < FEWEST_FOR_TREND or not change.low > 0:
        return _("These deals are too few to tell whether you have improved from the first file to the last.")
    return (IMPROVED if after.value < before.value else WORSENED)(change=with_error(change))
