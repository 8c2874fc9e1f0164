"""`analyzer.chart`: a writer's own question, answered as a table and a figure."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.analysis.conditions.quantities import Term
from analyzer.analysis.conditions.wording import condition_text, value_code
from analyzer.analysis.simulation.run import NEEDS_PREMIUMS, make_plan
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike, jobs_for
from analyzer.common.argument_types import check_argument_types
from analyzer.common.arguments import checked_deals
from analyzer.common.chunks import Progress
from analyzer.common.console import checked_language
from analyzer.common.errors import BadInput, Interrupted
from analyzer.common.language import Phrase, speaking
from analyzer.common.statistics import THIN, json_numbers
from analyzer.common.terms import ALL, HANDS, INTERVAL
from analyzer.features.chart import wording
from analyzer.features.chart.answer import NO_TRUMPS_TO_COUNT, Answer, Cell, answers
from analyzer.features.chart.question import parse_question
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_code
from analyzer.output.drawing.sizes import checked_size
from analyzer.output.provenance import stamp_text
from analyzer.output.run_wording import rules_text, table_text, whose_rates
from analyzer.output.tables import new_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

DEFAULT_DEALS = 300_000

PLAYED = Phrase("{deals:,} deals, {rules}", "{deals:,} ラウンド、{rules}")
THIN_EXPLAINED = Phrase("* Under {thin} hands, too few to rely on.", "* 回数が{thin}未満のため、参考値です。")


@dataclass(frozen=True)
class Chart:
    """The result of `chart`."""

    _answer: Answer = field(repr=False)

    @property
    def columns(self) -> list[str]:
        return [*(term.code for term in self._answer.question.by), *Cell._fields]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each group that occurred."""
        by = self._answer.question.by
        return [
            {term.code: _code(term, value) for term, value in zip(by, group, strict=True)} | _fields(cell)
            for group, cell in self._answer.cells.items()
        ]

    def frame(self) -> "pd.DataFrame":
        """The rows as a DataFrame."""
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
    ) -> "Figure":
        """Bars for one grouping, a heat map for two. The size is in inches."""
        from analyzer.features.chart.figure import chart_figure

        with speaking(checked_language(lang)):
            return chart_figure(self._answer, checked_size(width, height, dpi))

    def to_json(self) -> dict[str, Any]:
        """What `--format json` prints."""
        answer, plan = self._answer, self._answer.plan
        with speaking("en"):
            condition = condition_text(answer.question.condition)
        return {
            "version": plan.version,
            "weights": plan.weights,
            "seed": plan.seed,
            "deals": answer.deals,
            "complete": answer.deals == answer.wanted,
            "rules": plan.rules,
            "premiums": plan.premiums,
            "bots": list(plan.bots),
            "holder": plan.holder,
            "defenders": plan.defenders,
            "condition": condition,
            "by": [term.code for term in answer.question.by],
            "measure": answer.question.measure.name.en,
            "examined_count": answer.examined,
            "matched_count": answer.matched,
            "overall": _fields(answer.overall) if answer.overall else None,
            "rows": self.rows,
        }

    def __repr__(self) -> str:
        return "\n".join([wording.title_of(self._answer.question), *wording.summary_of(self._answer)])


@check_argument_types
def chart(
    condition: str = "",
    *,
    by: str | Sequence[str] = "bid",
    measure: str = "made",
    cards: str | None = None,
    deals: int | float | str = DEFAULT_DEALS,
    bot: BotLike | Sequence[BotLike] = DEFAULT_BOT,
    holder: BotLike | None = None,
    defenders: BotLike | None = None,
    premiums: bool = True,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Chart:
    """Measures the hands that meet a condition, such as "kept: four trumps and a void", group by group.

    The arguments are the flags of `ninety-nine-sim chart`. A bot that is a function is called from this
    thread alone unless `jobs` says otherwise. On Ctrl-C, the `KeyboardInterrupt` has what was finished, if
    anything, as its `result`.
    """
    question, wanted = parse_question(condition, by, measure, cards), checked_deals(deals)
    if not premiums and question.measure.call != PASS:
        raise BadInput(NEEDS_PREMIUMS(flag=f"--measure {question.measure.name()}"))
    jobs = jobs_for(jobs, bot, holder, defenders)
    with make_lineup(bot, holder, defenders) as lineup:
        answer = Answer(question, make_plan(lineup, seed=seed, premiums=premiums), wanted)
        try:
            with closing(answers(answer, lineup, jobs, progress)) as chunks:
                for chunk in chunks:
                    answer += chunk
        except KeyboardInterrupt:
            if not answer.deals:
                raise
            raise Interrupted(Chart(answer)) from None
    return Chart(answer)


def chart_blocks(result: Chart) -> Iterator[RenderableType]:
    """What `chart` prints."""
    answer, plan = result._answer, result._answer.plan
    yield Text(wording.title_of(answer.question), "bold")
    yield from wording.summary_of(answer)
    if answer.overall:
        yield from ("", _table(answer, answer.overall))
    yield ""
    if any(cell.thin for cell in answer.cells.values()):
        yield THIN_EXPLAINED(thin=THIN)
    yield from (*wording.rarity_of(answer), *wording.notes_of(answer), whose_rates(plan))
    yield PLAYED(deals=answer.deals, rules=rules_text(plan))
    yield stamp_text(table_text(plan), plan.seed, plan.weights)


def chart_warnings(result: Chart) -> list[str]:
    """For whoever does not see the table: how the condition was understood, and if it is rare."""
    return [*wording.summary_of(result._answer), *wording.rarity_of(result._answer)]


def _table(answer: Answer, overall: Cell) -> Table:
    _, by, measure = answer.question
    headings = [*map(wording.group_heading, by), HANDS(), wording.HEADINGS[measure.kind]() + " ", INTERVAL()]
    table = new_table(*headings, left=len(by))
    places = 1 if measure.is_rate else 2

    def add(labels: list[str], cell: Cell) -> None:
        value = wording.figure_text(measure, cell.value, places) + ("*" if cell.thin else " ")
        table.add_row(*labels, f"{cell.hands:,}", value, wording.range_text(measure, cell, places))

    for group, cell in answer.cells.items():
        add([*map(wording.group_label, by, group)], cell)
    add([ALL(), ""][: len(by)], overall)
    return table


def _code(term: Term, value: int) -> int | str:
    return trump_code(NO_TRUMP) if value == NO_TRUMPS_TO_COUNT else value_code(term.quantity, value)


def _fields(cell: Cell) -> dict[str, Any]:
    return {name: json_numbers(figure) for name, figure in cell._asdict().items()}
