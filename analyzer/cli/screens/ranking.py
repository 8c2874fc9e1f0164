"""A ranking in the terminal, as advice, hints and problems show it."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.table import Table

from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import coloured, paragraph, section
from analyzer.common.language import Phrase
from analyzer.ranking import wording
from analyzer.ranking.answers import Answer
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.reason_wording import answer_plan, answer_reasons
from analyzer.ranking.rows import (
    OWN_MARK,
    Row,
    choice_cells,
    choice_headings,
    figure_cells,
    listed_rows,
    outcome_columns,
    place_of_distinct,
)


def candidates_table(
    ranking: Ranking,
    rows: Iterable[Row],
    columns: list[Phrase] | None = None,
    title: str | None = None,
) -> Table:
    """Return a table of the rows with these figures: by default made, over, under and the cost."""
    rows, columns = list(rows), columns or outcome_columns(ranking)
    is_marked = any(row.place or row.is_own for row in rows)
    left = ([""] if is_marked else []) + choice_headings(ranking.view)
    table = compact_table(left, [column() for column in columns], title)
    for place, candidate, is_own in rows:
        mark, figures = f"{place or ''}{OWN_MARK if is_own else ''}", figure_cells(ranking, candidate)
        choice = map(coloured, choice_cells(ranking.view, candidate.choice))
        table.add_row(*([mark] if is_marked else []), *choice, *(figures[column] for column in columns))
    return table


def answer_blocks(answer: Answer, top: int) -> Iterator[RenderableType]:
    """Yield an answer as a hint shows it: the headline, the plan, the reasons and the candidates.

    Touching cards count as one of the `top` candidates.
    """
    top = place_of_distinct(answer.ranking, top)
    yield from section(wording.opening_lines(answer), "bold")
    if lines := [*answer_plan(answer), *answer_reasons(answer)]:
        yield from section(lines)
    yield from (candidates_table(answer.ranking, listed_rows(answer.ranking, top)), "")
    yield from map(paragraph, wording.closeness_lines(answer.ranking, top))
