"""Candidates as rows of cells, and as tables for a terminal of 80 columns."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.analysis.ranking.answers import Answer
from analyzer.analysis.ranking.candidates import Candidate, Ranking
from analyzer.analysis.ranking.choices import Choice, canonical_choice
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.output.card_text import coloured
from analyzer.output.coaching import wording
from analyzer.output.coaching.reasons import answer_reasons
from analyzer.output.numbers import percent, with_error
from analyzer.output.tables import new_table

WIDTH = 80
OWN_MARK = "*"
# A line may end after a space, or after a Japanese character that no closing mark follows. Bid cards stay
# together, as does a card with its percentage.
CARD_RUN = r"(?:[♠♥♦♣][\dJQKA]+ (?=[♠♥♦♣]|\d+%)){0,2}"
UNBROKEN = re.compile(rf"[「（]*{CARD_RUN}(?:[^\s\u3000-\u9fff\uff00-\uffef]+|\S)[、。」）ー]*\s*")

CARD, COST = Phrase("Card", "カード"), Phrase("Cost", "最善との差")
OVER, UNDER = Phrase("Over", "取りすぎ"), Phrase("Under", "不足")
WIN, WIN_COST = Phrase("Win %", "勝率 %"), Phrase("Win cost", "勝率の差")


class Row(NamedTuple):
    """A candidate as it is listed."""

    place: int | None  # from 1; None for a player's own bid that is listed out of turn
    candidate: Candidate
    is_own: bool


def listed_rows(ranking: Ranking, top: int | None = None, own: Collection[Choice] = ()) -> list[Row]:
    """Return the first `top` candidates, or all, with the player's own choices in their places."""
    view, rows = ranking.view, []
    for place, candidate in enumerate(ranking.candidates, start=1):
        is_listed, is_own = top is None or place <= top, candidate.choice in own
        if is_listed or (is_own and view.stage is not Stage.BID):
            rows.append(Row(place, candidate, is_own))
        if view.stage is Stage.BID:
            same = (bid for bid in own if canonical_choice(view, bid) == candidate.choice)
            rows += [
                Row(None, ranking.candidate(bid), True)
                for bid in same
                if not is_listed or bid != candidate.choice
            ]
    return rows


def choice_headings(view: Record) -> list[str]:
    if view.stage is Stage.BID:
        return [terms.BID_CARDS(), terms.BID(), *[terms.CALL()] * view.premiums]
    return [terms.CALL() if view.stage is Stage.CALL else CARD()]


def choice_cells(view: Record, choice: Choice) -> list[str]:
    if view.stage is not Stage.BID:
        return [terms.CALL_NAMES[choice]() if view.stage is Stage.CALL else card_text(choice)]
    return [cards_text(choice.laid), str(choice.tricks), *[terms.CALL_NAMES[choice.call]()] * view.premiums]


def figure_cells(ranking: Ranking, candidate: Candidate) -> dict[Phrase, str]:
    """Return every figure of a candidate, by its heading."""
    is_first = canonical_choice(ranking.view, candidate.choice) == ranking.best.choice
    low, high = ranking.made_range(candidate)
    cells = {
        terms.MADE_PERCENT: f"{percent(candidate.made.value)}±{50 * (high - low):.1f}",
        OVER: f"{percent(candidate.over, 0)}%",
        UNDER: f"{percent(candidate.under, 0)}%",
        terms.MARGIN: with_error(candidate.margin, "+"),
        terms.POINTS: with_error(candidate.points),
        COST: "-" if is_first else with_error(candidate.cost),
    }
    if candidate.win and candidate.win_cost:
        _, sign, reach = wording.in_percent(candidate.win).partition("±")
        cells[WIN] = percent(candidate.win.value) + sign + reach
        cells[WIN_COST] = "-" if is_first else wording.in_percent(candidate.win_cost)
    return cells


def outcome_columns(ranking: Ranking) -> list[Phrase]:
    """Return the headings of a table that shows how each candidate ends."""
    return [terms.MADE_PERCENT, OVER, UNDER, WIN_COST if ranking.is_by_score else COST]


def candidates_table(
    ranking: Ranking,
    rows: Iterable[Row],
    columns: list[Phrase] | None = None,
    title: str | None = None,
) -> Table:
    """Return a table of the rows with these figures: by default made, over, under and the cost."""
    rows, columns = list(rows), columns or outcome_columns(ranking)
    is_marked = any(row.place or row.is_own for row in rows)
    left = [""] * is_marked + choice_headings(ranking.view)
    table = compact_table(left, [column() for column in columns], title)
    for place, candidate, is_own in rows:
        mark, figures = f"{place or ''}{OWN_MARK * is_own}", figure_cells(ranking, candidate)
        choice = map(coloured, choice_cells(ranking.view, candidate.choice))
        table.add_row(*[mark] * is_marked, *choice, *(figures[column] for column in columns))
    return table


def compact_table(words: list[str], figures: list[str], title: str | None = None) -> Table:
    """Return an empty table with these headings, set close enough together for 80 columns."""
    table = new_table(*words, *figures, title=title, left=len(words))
    table.padding = 0 if len(words) + len(figures) > 7 else (0, 1, 0, 0)
    return table


def answer_blocks(
    answer: Answer, top: int | None = None, own: Collection[Choice] = ()
) -> Iterator[RenderableType]:
    """Yield a short form of an answer, such as a hint: the headline, the candidates and the reasons.

    Touching cards count as one of the `top` candidates.
    """
    if top:
        top = answer.ranking.candidates.index(answer.ranking.distinct_candidates[:top][-1]) + 1
    yield from section(wording.opening_lines(answer), "bold")
    yield from (candidates_table(answer.ranking, listed_rows(answer.ranking, top, own)), "")
    yield from map(paragraph, [*wording.closeness_lines(answer.ranking, top, own), *answer_reasons(answer)])


def section(sentences: Iterable[str], first_style: str = "", indent: int = 0) -> Iterator[RenderableType]:
    """Yield each sentence as a paragraph, and then an empty line."""
    for place, sentence in enumerate(sentences):
        yield paragraph(sentence, "" if place else first_style, indent)
    yield ""


def paragraph(text: str, style: str = "", indent: int = 0) -> Text:
    """Break a sentence into lines of 80 columns. Rich would break Japanese only at its few spaces."""
    lines = [""]
    for piece in UNBROKEN.findall(text):
        if lines[-1] and indent + cell_len(lines[-1] + piece.rstrip()) > WIDTH:
            lines.append("")
        lines[-1] += piece
    return coloured("\n".join(" " * indent + line.rstrip() for line in lines), style)
