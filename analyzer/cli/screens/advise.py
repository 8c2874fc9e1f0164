"""Advice on the screen: the answer and its plan on one screen, and the rest on request."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.screens.example import example_blocks
from analyzer.cli.screens.ranking import candidates_table
from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import paragraph, section
from analyzer.coach.advice import wording
from analyzer.coach.advice.replies import Reply
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import signed
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import hand_text, trump_code, trump_text
from analyzer.game.record import Stage
from analyzer.ranking import rows as tables
from analyzer.ranking import wording as shared
from analyzer.ranking.answers import Answer
from analyzer.ranking.reason_wording import answer_plan, answer_reasons, detail_lines
from analyzer.ranking.rows import Row, listed_rows, place_of_distinct

CHANGE_MARK = "†"
SCREEN_LINES = 23  # which leaves a line of a small terminal for the prompt
CLOSING_LINES, TABLE_HEADING = 2, 2
OPTIONS_SHOWN = 3

MORE = Phrase("For an example deal and all the figures, add --detail.")
CHANGE_EXPLAINED = Phrase(
    "{mark} Against stronger opponents another choice is best: ask about that hand alone."
)


def advice_blocks(replies: Sequence[Reply], detail: bool = False) -> Iterator[RenderableType]:
    """Yield the answer for one hand, in one seat or in all three, or for one position."""
    yield from _reply_blocks(replies, detail)
    yield from _closing([reply.answer for reply in replies], detail)


def file_blocks(replies: Sequence[Reply], detail: bool = False) -> Iterator[RenderableType]:
    """Yield a line for each hand of a sheet, or the answer for each position."""
    answers = [reply.answer for reply in replies]
    if not replies[0].question.line:
        for reply in replies:
            yield from _reply_blocks([reply], detail)
        yield from _closing(answers, detail)
        return
    by_players: dict[str, list[Answer]] = {}
    for answer in answers:
        by_players.setdefault(shared.assumption(answer.ranker), []).append(answer)
    for assumption, alike in by_players.items():
        yield from (_sheet_table(alike), "", paragraph(assumption), "")
    yield _("For the other options, use --format csv; for the reasons, --format json.")
    if any(answer.changes for answer in answers):
        yield paragraph(CHANGE_EXPLAINED(mark=CHANGE_MARK))
    if detail:
        for reply in replies:
            yield from ("", *_reply_blocks([reply], detail))
    yield from _closing(answers, detail=True)


def _reply_blocks(replies: Sequence[Reply], detail: bool) -> Iterator[RenderableType]:
    answers = [reply.answer for reply in replies]
    opening = [*section(wording.opening_lines(answers), "bold"), *section(wording.question_lines(answers))]
    yield from opening
    if len(replies) > 1:
        yield _seats_table(answers)
        yield from section(wording.agreement(answers))
    elif not detail:
        yield from _short_blocks(replies[0], SCREEN_LINES - CLOSING_LINES - _height(opening))
        return
    if not detail:
        yield from section(wording.plan_lines(answers))
    for reply in replies:
        if detail or reply.question.own or reply.is_top_given:
            if len(replies) > 1:
                yield Text(terms.capitalised(terms.seat_text(reply.answer.view.turn)), "bold underline")
            yield from _full_blocks(reply) if detail else _short_blocks(reply, SCREEN_LINES)


def _short_blocks(reply: Reply, room: int) -> Iterator[RenderableType]:
    """Yield the plan, and as much of the reasons and the ranking as fits or was asked for."""
    answer, ranking, own = reply.answer, reply.answer.ranking, reply.question.own
    top = reply.top if reply.is_top_given else place_of_distinct(ranking, OPTIONS_SHOWN)
    rows = listed_rows(ranking, top, own)
    plan, reasons = list(map(paragraph, answer_plan(answer))), list(map(paragraph, answer_reasons(answer)))
    table = [candidates_table(ranking, rows, _ranking_columns(answer))]
    notes = [paragraph(next(shared.closeness_lines(ranking, top, own)))]
    parts: list[Sequence[RenderableType]] = [plan, reasons, table, notes]
    if not (own or reply.is_top_given):
        shorter: Any = (
            [plan, reasons, table],
            [plan, reasons[:1], table],
            [plan, reasons],
            [plan, reasons[:1]],
        )
        parts = next((each for each in (parts, *shorter) if _height(_spaced(each)) <= room), [plan])
    yield from _spaced([*parts, list(map(paragraph, wording.own_lines(answer)))])


def _spaced(parts: Sequence[Sequence[RenderableType]]) -> list[RenderableType]:
    """Set the plan with its reasons apart from the table with its notes."""
    groups = ([block for part in group for block in part] for group in (parts[:2], parts[2:]))
    return [block for group in groups if group for block in (*group, "")]


def _height(blocks: Sequence[RenderableType]) -> int:
    return sum(
        block.row_count + TABLE_HEADING if isinstance(block, Table) else str(block).count("\n") + 1
        for block in blocks
    )


def _full_blocks(reply: Reply) -> Iterator[RenderableType]:
    answer, ranking = reply.answer, reply.answer.ranking
    view, comparison = answer.view, answer.reasons.comparison
    if plan := answer_plan(answer):
        yield from section([_("The plan"), *plan], "bold")
    yield from (candidates_table(ranking, reply.rows, _ranking_columns(answer)), "")
    yield from map(paragraph, shared.closeness_lines(ranking, reply.top, reply.question.own))
    yield from section([*wording.outcome_lines(answer), *wording.own_lines(answer, with_split=True)])
    if reasons := [*answer_reasons(answer), *detail_lines(view, answer.reasons)]:
        yield from section([_("Why"), *reasons], "bold")
    for each in dict.fromkeys([comparison, *answer.own.values()]):
        yield from example_blocks(view, each)
    if view.stage is Stage.BID:
        rows = (Row(None, candidate, False) for candidate in ranking.by_bid)
        yield from (candidates_table(ranking, rows, title=_("The best way to make each bid")), "")


def _ranking_columns(answer: Answer) -> list[Phrase]:
    """A bid's three columns leave room for four figures, and a call's or a card's for six."""
    misses = [] if answer.view.stage is Stage.BID else [tables.OVER, tables.UNDER]
    if answer.ranking.is_by_score:
        return [
            tables.WIN,
            tables.WIN_COST,
            terms.MADE_PERCENT,
            terms.MARGIN,
            *([tables.COST] if misses else []),
        ]
    return [terms.MADE_PERCENT, *misses, terms.MARGIN, terms.POINTS, tables.COST]


def _closing(answers: Sequence[Answer], detail: bool) -> Iterator[RenderableType]:
    yield from _small_print(answers) if detail else [paragraph(MORE())]
    yield from _stamps(answers)


def _small_print(answers: Sequence[Answer]) -> Iterator[RenderableType]:
    shows_both = any({tables.WIN, tables.COST} <= set(_ranking_columns(each)) for each in answers)
    lines = [
        terms.MARGIN_EXPLAINED(),
        (shared.WIN_EXPLAINED if answers[0].ranking.is_by_score else shared.COST_EXPLAINED)(),
        *([_("Cost stays in margin, so it can be negative.")] if shows_both else []),
        shared.RANGE_EXPLAINED(),
        *dict.fromkeys(shared.samples_text(answer.ranking) for answer in answers),
    ]
    yield from map(paragraph, lines)


def _stamps(answers: Sequence[Answer]) -> Iterator[str]:
    rankers = (answer.ranker for answer in answers)
    yield from dict.fromkeys(
        stamp_text(shared.players_text(each), each.seed, each.weights) for each in rankers
    )


def _seats_table(answers: Sequence[Answer]) -> Table:
    columns = [terms.MADE_PERCENT, terms.MARGIN]
    table = compact_table(
        [terms.SEAT(), *tables.choice_headings(answers[0].view)], [each() for each in columns]
    )
    for answer in answers:
        choice, figures = (
            tables.choice_cells(answer.view, answer.best.choice),
            tables.figure_cells(answer.ranking, answer.best),
        )
        table.add_row(terms.seat_text(answer.view.turn), *choice, *(figures[each] for each in columns))
    return table


def _sheet_table(answers: Sequence[Answer]) -> Table:
    headings = max((tables.choice_headings(answer.view) for answer in answers), key=len)
    words = [_("Hand"), terms.TRUMP(), terms.SEAT(), *headings]
    rate = tables.WIN if all(answer.ranking.is_by_score for answer in answers) else terms.MADE_PERCENT
    table = compact_table(words, [rate(), terms.MARGIN()])
    table.padding = 0
    for answer in answers:
        view, best = answer.view, answer.best
        trump = trump_code(view.trump) if view.trump == NO_TRUMP else trump_text(view.trump)
        *choice, last = [*tables.choice_cells(view, best.choice), ""][: len(headings)]
        table.add_row(
            hand_text(view.hands[view.turn]),
            trump,
            str(view.turn + 1),
            *choice,
            last + (CHANGE_MARK if answer.changes else ""),
            tables.figure_cells(answer.ranking, best)[rate],
            signed(best.margin.value),
        )
    return table
