"""Advice on a hand or a position: who plays it out, and with how much effort."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from analyzer.analysis.ranking.bids import BID_SAMPLES, rank_bids
from analyzer.analysis.ranking.candidates import Candidate
from analyzer.analysis.ranking.positions import POSITION_SAMPLES, rank_position
from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup
from analyzer.bots.names import parse_bot_name
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for, make_bot
from analyzer.common.argument_types import check_argument_types
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.chunks import Progress
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.engine.policies.network import OUTPUT_ONE
from analyzer.features.advise.answers import Answer
from analyzer.features.advise.exports import Advice
from analyzer.features.advise.questions import Question, Setting, hand_questions, record_question
from analyzer.game.auction import CALLS
from analyzer.game.notation.parsing import Typed, joined, parse_card, parse_seat, parse_trump
from analyzer.game.record import Stage
from analyzer.game.record_json import record_from_json
from analyzer.game.seats import SEATS

TOP_BIDS = 5
MOST_SAMPLES, MOST_TOP = 1_000_000, 1000
# A search at every move of every sample is dear, so both are cut unless the user says otherwise.
SLOW_SAMPLES, SEARCH_SAMPLES = 200, 20

VIEW_SAYS_ALL = Phrase(
    "a view has its own trump, seat and rules, so they cannot be given beside it",
    "切り札・席・ルールは局面の中に書かれているので、別には指定できません",
)


@dataclass(frozen=True)
class Adviser:
    bot: Bot
    opponents: Bot
    samples: int | None
    top: int | None
    seed: int
    jobs: int

    def answer_each(
        self, questions: Sequence[Question], progress: Progress | None = None
    ) -> Iterator[Answer]:
        """`progress` counts the fresh deals of all the questions."""
        sizes = [self._samples_for(question) for question in questions]
        before, total = 0, sum(sizes)
        for question, size in zip(questions, sizes, strict=True):
            yield self.answer(question, progress and _part_of(progress, before, total))
            before += size

    def answer(self, question: Question, progress: Progress | None = None) -> Answer:
        view, samples, top = question.view, self._samples_for(question), self.top
        lineup = self._lineup(view.turn)
        ranking: list[Candidate[Any]]
        if view.stage is Stage.BID:
            seen, own, top = view.bid_view(view.turn), question.own, top or TOP_BIDS
            ranking = rank_bids(
                seen, lineup, samples, self.seed, own=own, top=top, jobs=self.jobs, progress=progress
            )
        else:
            ranking = rank_position(view, lineup, samples, self.seed, jobs=self.jobs, progress=progress)
        weights = lineup.learned_weights
        return Answer(
            question,
            ranking,
            top=top,
            samples=samples,
            seed=self.seed,
            bot=self.bot.name,
            opponents=self.opponents.name,
            weights=lineup.weights,
            caution=(0.0,) * CALLS if weights is None else tuple(weights["caution"] / OUTPUT_ONE),
        )

    def _lineup(self, own_seat: int) -> Lineup:
        return Lineup(tuple(self.bot if seat == own_seat else self.opponents for seat in range(SEATS)))

    def _samples_for(self, question: Question) -> int:
        usual = BID_SAMPLES if question.view.stage is Stage.BID else POSITION_SAMPLES
        return self.samples or (usual if self._lineup(question.view.turn).is_compiled else SLOW_SAMPLES)


@check_argument_types
def advise(
    hand: Typed | Mapping[str, Any],
    *,
    trump: str | None = None,
    turn_up: str | None = None,
    seat: int | str | None = None,
    premiums: bool = True,
    lay: str | Iterable[str] = (),
    bot: BotLike = DEFAULT_BOT,
    opponents: BotLike | None = None,
    samples: int | float | str | None = None,
    top: int | None = None,
    seed: int | None = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Ranks the ways to bid twelve cards, or the calls or cards of a view given as a dict.

    Give `trump` or `turn_up`. With no `seat`, all three are answered. `lay` holds choices of your own, as in
    "♠Q9 ♦A declare". `bot` plays the hand out, against two of `opponents`, in `samples` fresh deals.
    """
    setting = Setting(
        trump=None if trump is None else parse_trump(trump),
        turn_up=None if turn_up is None else parse_card(turn_up),
        seat=None if seat is None else parse_seat(seat),
        premiums=bool(premiums),
    )
    lays = [
        joined(each) for each in (lay if isinstance(lay, Iterable) and not isinstance(lay, str) else [lay])
    ]
    if not isinstance(hand, Mapping):
        questions = hand_questions(joined(hand), setting, lays)
    elif setting == Setting():
        questions = [record_question(record_from_json(dict(hand)), dict(hand), lays)]
    else:
        raise BadInput(VIEW_SAYS_ALL())
    with open_adviser(bot, opponents, samples=samples, top=top, seed=seed, jobs=jobs) as adviser:
        return Advice(list(adviser.answer_each(questions, progress)))


@contextmanager
def open_adviser(
    bot: BotLike = DEFAULT_BOT,
    opponents: BotLike | None = None,
    *,
    samples: object = None,
    top: object = None,
    seed: object = 0,
    jobs: object = None,
) -> Iterator[Adviser]:
    """Checks the settings, and closes the bots afterwards. By default a function gets one thread."""
    with ExitStack() as stack:
        player = stack.enter_context(make_bot(_affordable(bot)))
        yield Adviser(
            player,
            player if opponents is None else stack.enter_context(make_bot(_affordable(opponents))),
            samples=None if samples is None else checked_count(samples, "samples", most=MOST_SAMPLES),
            top=None if top is None else checked_count(top, "top", most=MOST_TOP),
            seed=checked_seed(seed),
            jobs=jobs_for(jobs, bot, opponents),
        )


def _affordable(bot: BotLike) -> BotLike:
    if isinstance(bot, str) and (name := parse_bot_name(bot)).kind == "search":
        return str(name._replace(settings={"samples": str(SEARCH_SAMPLES)} | name.settings))
    return bot


def _part_of(progress: Progress, before: int, total: int) -> Progress:
    return lambda done, _: progress(before + done, total)
