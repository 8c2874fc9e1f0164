"""Advice on the screen: the answer first, then the ranking, then what there is to learn from it."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.provenance import stamp_text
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
from analyzer.ranking.reason_wording import answer_reasons
from analyzer.ranking.rows import Row

CHANGE_MARK = "†"

CHANGE_EXPLAINED = Phrase(
    "{mark} Against stronger opponents another choice is best: ask about that hand alone."
)


def advice_blocks(replies: Sequence[Reply]) -> Iterator[RenderableType]:
    """Yield the answer for one hand, in one seat or in all three, or for one position."""
    yield from _reply_blocks(replies)
    yield from _small_print([reply.answer for reply in replies])


def file_blocks(replies: Sequence[Reply]) -> Iterator[RenderableType]:
    """Yield a line for each hand of a sheet, or each position in full."""
    answers = [reply.answer for reply in replies]
    if replies[0].question.line:
        by_players: dict[str, list[Answer]] = {}
        for answer in answers:
            by_players.setdefault(shared.assumption(answer.ranker), []).append(answer)
        for assumption, alike in by_players.items():
            yield from (_sheet_table(alike), "", paragraph(assumption), "")
        yield _("For the other options, use --format csv; for the reasons, --format json.")
        if any(answer.changes for answer in answers):
            yield paragraph(CHANGE_EXPLAINED(mark=CHANGE_MARK))
    else:
        for reply in replies:
            yield from _reply_blocks([reply])
    yield from _small_print(answers)


def _reply_blocks(replies: Sequence[Reply]) -> Iterator[RenderableType]:
    answers = [reply.answer for reply in replies]
    yield from section(wording.opening_lines(answers), "bold")
    yield from section(wording.question_lines(answers))
    if len(answers) > 1:
        yield _seats_table(answers)
        yield from section(wording.agreement(answers))
    for reply in replies:
        answer, ranking = reply.answer, reply.answer.ranking
        if len(answers) > 1:
            yield Text(terms.capitalised(terms.seat_text(answer.view.turn)), "bold underline")
        yield from (candidates_table(ranking, reply.rows, _ranking_columns(answer)), "")
        yield from map(paragraph, shared.closeness_lines(ranking, reply.top, reply.question.own))
        yield from section([*wording.outcome_lines(answer), *wording.own_lines(answer)])
        if reasons := answer_reasons(answer):
            yield from section([_("Why"), *reasons], "bold")
        if answer.view.stage is Stage.BID:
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
