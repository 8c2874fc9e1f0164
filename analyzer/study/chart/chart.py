"""`analyzer.chart`: a writer's own question, answered as a table and a figure."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for
from analyzer.common.argument_types import check_argument_types
from analyzer.common.arguments import checked_deals
from analyzer.common.chunks import Progress
from analyzer.common.console import checked_language
from analyzer.common.errors import BadInput
from analyzer.common.language import speaking
from analyzer.conditions.condition import Condition
from analyzer.conditions.quantities import KnownWhen, Term
from analyzer.conditions.wording import condition_text, value_code
from analyzer.drawing.options import FigureKeywords, FigureOptions, figure_options
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_code
from analyzer.game.rules import Rules
from analyzer.game.rules_reading import RulesLike, checked_rules
from analyzer.game.rules_writing import rules_column, rules_fields
from analyzer.game.scoring import most_points
from analyzer.study.chart import wording
from analyzer.study.chart.answer import ALL, FIELDS, NO_TRUMPS_TO_COUNT, ChartAnswer, chunk_sums
from analyzer.study.chart.measures import typed_name
from analyzer.study.chart.question import ChartQuestion, check_figure, parse_questions
from analyzer.study.simulation.run import NEEDS_PREMIUMS, make_plan
from analyzer.study.trials.measuring import DEALS, Sums, result_of
from analyzer.study.trials.rules import LARGEST_CHUNK

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

DEFAULT_DEALS = 300_000
SERIES_COLUMNS = ("condition", "measure")


@dataclass(frozen=True)
class Chart:
    """The result of `chart`: a figure for each group, and for each condition and measure compared."""

    _answers: Sequence[ChartAnswer] = field(repr=False)

    @property
    def columns(self) -> list[str]:
        """The fields of `rows`. A chart that compares also has `condition` and `measure`."""
        groups = [term.code for term in self._answers[0].question.by]
        series = SERIES_COLUMNS if len(self._answers) > 1 else ()
        return [*groups, *FIELDS, *series, *rules_column(self._answers[0].plan.rules)]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One row for each group that occurred, for each thing compared."""
        rows = []
        for answer in self._answers:
            series = _series(answer)
            named = {name: series[name] for name in SERIES_COLUMNS if name in self.columns}
            for group in answer.readings:
                codes = {
                    term.code: _code(term, value)
                    for term, value in zip(answer.question.by, group, strict=True)
                }
                rows.append(codes | answer.fields_of(group) | named | rules_column(answer.plan.rules))
        return rows

    def frame(self) -> "pd.DataFrame":
        """Return the rows as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.columns)

    @check_argument_types
    def figure(
        self,
        *,
        lang: str | None = None,
        width: float | None = None,
        height: float | None = None,
        dpi: int | None = None,
        **options: Unpack[FigureKeywords],
    ) -> "Figure":
        """Draw bars for one grouping or none, or heat maps for two.

        `lang` is "en" or "ja". The size is in inches. The other keywords are the flags of any figure, such as
        `title` and `scale`. Raises BadInput if one does not suit this chart.
        """
        with speaking(checked_language(lang)):
            return draw(self, figure_options(width=width, height=height, dpi=dpi, **options))

    def to_json(self) -> dict[str, Any]:
        """Return what `--format json` prints. The top level describes the first of `series`."""
        answer = self._answers[0]
        plan, rule, series = answer.plan, answer.question.rule, [_series(each) for each in self._answers]
        return {
            "version": plan.version,
            "weights": plan.weights,
            "seed": plan.seed,
            "deals": answer.deals,
            "complete": answer.deals == answer.wanted,
            **rules_fields(plan.rules),
            "bots": list(plan.bots),
            "holder": plan.holder,
            "defenders": plan.defenders,
            "by": [term.code for term in answer.question.by],
            **series[0],
            "rule": _english(rule.tried) if rule else None,
            "versus": _english(rule.other) if rule else None,
            "trick": rule.trick if rule and rule.stage is KnownWhen.LED else None,
            "series": series,
            "rows": self.rows,
        }

    def __repr__(self) -> str:
        summaries = (line for answer in self._answers for line in wording.summary_of(answer))
        return "\n".join([wording.title_of(self._answers), *summaries])


def chart(
    condition: str = "",
    *,
    by: str | Sequence[str] = "bid",
    measure: str | Sequence[str] | None = None,
    compare: str | Sequence[str] = (),
    rule: str | None = None,
    versus: str | None = None,
    trick: int | None = None,
    without_hopeless: bool = False,
    cards: str | None = None,
    deals: int | float | str = DEFAULT_DEALS,
    bot: BotLike | Sequence[BotLike] = DEFAULT_BOT,
    holder: BotLike | None = None,
    defenders: BotLike | None = None,
    rules: RulesLike = None,
    premiums: bool = True,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Chart:
    """Measure the hands that meet a condition, such as "kept: four trumps and a void", group by group.

    The arguments are the flags of `ninety-nine-sim chart`:

    - `by` names one or two things to group by, or is "none".
    - `measure` names one measure or several. It is "made" by default, or "margin" with a rule.
    - `compare` has further conditions, which are measured on the same deals.
    - `rule` is a way to lay or to play, which is tried against `versus`, or else against any other way.
    - `trick`, from 1 to 9, is the trick at which a rule about a card is tried. It is the first by default.
    - `without_hopeless` leaves out the hands that have no hope of their bid.
    - `rules` is "classic", "revised", the path of a rules file, or a dict with such a file's keys.
    - `cards` is "dealt" or "kept", for conditions that do not say which cards they count.

    A bot that is a function is called from this thread alone unless `jobs` says otherwise.

    Raises BadInput for a question that cannot be read or answered. On Ctrl-C, the `KeyboardInterrupt` has
    what was finished, if anything, as its `result`.
    """
    questions = parse_questions(
        [condition, *_listed(compare)],
        _listed(by),
        _listed(measure),
        cards=cards,
        rule=rule,
        versus=versus,
        trick=trick,
        without_hopeless=without_hopeless,
    )
    return answer_questions(
        questions,
        deals=deals,
        bot=bot,
        holder=holder,
        defenders=defenders,
        rules=checked_rules(rules, premiums),
        seed=seed,
        jobs=jobs,
        progress=progress,
    )


def answer_questions(
    questions: Sequence[ChartQuestion],
    *,
    deals: int | float | str,
    bot: BotLike | Sequence[BotLike],
    holder: BotLike | None,
    defenders: BotLike | None,
    rules: Rules,
    seed: int | None,
    jobs: int | None,
    progress: Progress | None,
) -> Chart:
    """Play the deals for questions that have been read."""
    wanted = checked_deals(deals, most_points(rules.scoring))
    for question in questions:
        if not rules.premiums and question.measure.needs_premiums:
            raise BadInput(NEEDS_PREMIUMS(flag=f"--measure {typed_name(question.measure)}"))
    jobs = jobs_for(jobs, bot, holder, defenders)
    with make_lineup(bot, holder, defenders) as lineup:
        plan = make_plan(lineup, seed=seed, rules=rules)

        def read(sums: Sums) -> Chart:
            return Chart(
                [
                    ChartAnswer(each, plan, wanted, sums[DEALS], **sums[place])
                    for place, each in enumerate(questions)
                ]
            )

        work = partial(chunk_sums, questions, plan, lineup)
        size = LARGEST_CHUNK if questions[0].rule else lineup.chunk_size
        return result_of(read, work, lineup, wanted, jobs=jobs, progress=progress, largest_chunk=size)


def draw(result: Chart, options: FigureOptions) -> "Figure":
    """Draw a chart in the current language."""
    from analyzer.study.chart.figure import chart_figure

    check_figure([answer.question for answer in result._answers], options)
    return chart_figure(result._answers, options)


def _listed(texts: str | Sequence[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())


def _english(condition: Condition) -> str:
    with speaking("en"):
        return condition_text(condition)


def _series(answer: ChartAnswer) -> dict[str, Any]:
    question = answer.question
    return {
        "condition": _english(question.condition),
        "measure": question.measure.name,
        "examined_count": answer.examined,
        "matched_count": answer.matched,
        "hopeless_count": answer.hopeless if question.without_hopeless else None,
        "overall": answer.fields_of(ALL) if answer.overall else None,
    }


def _code(term: Term, value: int) -> int | str:
    return trump_code(NO_TRUMP) if value == NO_TRUMPS_TO_COUNT else value_code(term.quantity, value)
