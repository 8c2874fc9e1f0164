"""Answering the questions of one request."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from analyzer.coach.advice.questions import MOST_TOP, Question
from analyzer.common.arguments import checked_count
from analyzer.common.chunks import Progress
from analyzer.game.match_score import MatchScore
from analyzer.game.record import Stage
from analyzer.ranking.answers import Answer, answer_for
from analyzer.ranking.choices import Bid
from analyzer.ranking.ranker import Ranker, open_ranker
from analyzer.ranking.rows import Row, listed_rows

TOP_BIDS = 5


class Reply(NamedTuple):
    """A question with its answer."""

    question: Question
    answer: Answer
    top: int | None  # how many candidates to list; None is all
    is_top_given: bool = False

    @property
    def rows(self) -> list[Row]:
        return listed_rows(self.answer.ranking, self.top, self.question.own)


def replies_to(
    questions: Sequence[Question],
    ranker: Ranker,
    top: object = None,
    score: MatchScore | None = None,
    progress: Progress | None = None,
) -> Iterator[Reply]:
    """Answer each question in turn. `progress` counts the samples of all of them together."""
    asked = None if top is None else checked_count(top, "top", most=MOST_TOP)
    sizes = [ranker.samples_for(question.view) for question in questions]
    before, total = 0, sum(sizes)
    for question, size in zip(questions, sizes, strict=True):
        listed = asked or (TOP_BIDS if question.view.stage is Stage.BID else None)
        answer = answer_for(
            ranker,
            question.view,
            own=question.own,
            top=listed,
            score=question.score or score,
            by_score=True,
            with_lead=question.line is None,
            progress=progress and _part_of(progress, before, total),
        )
        yield Reply(question, answer, listed, asked is not None)
        before += size


def replies_with(
    questions: Sequence[Question],
    settings: Mapping[str, Any],
    score: MatchScore | None,
    progress: Progress | None,
) -> Iterator[Reply]:
    """Answer with `top` and the keywords of `open_ranker`, which a sheet's row may overrule."""
    for own, alike in groupby(questions, lambda question: question.settings):
        keywords = {**settings, **own}
        top = keywords.pop("top")
        with open_ranker(**keywords) as ranker:
            yield from replies_to(list(alike), ranker, top, score, progress)


def choice_for_every_seat(answers: Sequence[Answer]) -> Bid | None:
    """Of the seats' first choices that are too close to the best in every seat, return the cheapest."""
    gaps = [
        {each.choice: each.gap.value for each in answer.ranking.candidates if each.is_close}
        for answer in answers
    ]
    common = [each.best.choice for each in answers if all(each.best.choice in seat for seat in gaps)]
    return min(common, key=lambda choice: sum(seat[choice] for seat in gaps), default=None)


def _part_of(progress: Progress, before: int, total: int) -> Progress:
    return lambda done, _: progress(before + done, total)
