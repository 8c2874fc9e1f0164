"""Advice on the screen: the answer first, then the ranking, then what there is to learn from it."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.analysis.ranking.candidates import Candidate
from analyzer.common.language import Phrase
from analyzer.common.statistics import Z_95, clustered_wilson
from analyzer.common.terms import (
    BID,
    BID_CARDS,
    CALL,
    CALL_NAMES,
    HAND,
    MADE_PERCENT,
    MARGIN,
    MARGIN_EXPLAINED,
    POINTS,
    SEAT,
    TRUMP,
    capitalised,
    seat_text,
)
from analyzer.features.advise import wording
from analyzer.features.advise.answers import Answer
from analyzer.game.auction import REVEAL
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import card_text, cards_text, hand_text, trump_code, trump_text
from analyzer.game.record import Stage
from analyzer.output.numbers import percent, signed, with_error
from analyzer.output.provenance import stamp_text
from analyzer.output.tables import new_table

OWN_MARK = "*"

CARD, COST = Phrase("Card", "カード"), Phrase("Cost", "損")
OVER, UNDER = Phrase("Over %", "超過 %"), Phrase("Under %", "不足 %")
BY_BID = Phrase("The best way to make each bid", "ビッドごとの最善の伏せ方")
COST_EXPLAINED = Phrase(
    "Cost is the margin lost against the best option, in the same deals.",
    "損は、同じラウンドで最善の候補と比べたときに失う得点差です。",
)
REVEAL_COST_EXPLAINED = Phrase(
    "In a reveal, the order and the cost also count whether the revealer can force\n"
    "the bid against the best defence, so they need not follow the margin.",
    "リビールの局面では、最善の守りに対してもビッドを達成できるかを順位と損に\n"
    "加味するため、得点差の順とは一致しないことがあります。",
)
ERROR_EXPLAINED = Phrase(
    "± is one standard error; a cost under three of them is within error.",
    "± は標準誤差です。損がその3倍以内なら、誤差の範囲とみなします。",
)
SAMPLES = Phrase(
    "Each option was played out in the same {samples:,} deals.",
    "どの候補も、同じ {samples:,} ラウンドを最後までプレイして評価しました。",
)
BEST_ONLY = Phrase(
    "For the other options and all errors, use --format csv.",
    "ほかの候補と誤差は --format csv で出力できます。",
)


def advice_blocks(answers: list[Answer]) -> Iterator[RenderableType]:
    """One hand, in one seat or in all three; or one position."""
    yield from _answer_blocks(answers)
    yield from _small_print(answers)


def file_blocks(answers: list[Answer]) -> Iterator[RenderableType]:
    """A line for each hand of a sheet, or each position in full."""
    if answers[0].question.line:
        yield _sheet_table(answers)
        yield from ("", BEST_ONLY(), MARGIN_EXPLAINED(), *_sources(answers[0]))
        return
    for answer in answers:
        yield from _answer_blocks([answer])
    yield from _small_print(answers)


def choice_cells(answer: Answer, candidate: Candidate[Any]) -> list[str]:
    choice, view = candidate.choice, answer.view
    if view.stage is not Stage.BID:
        return [CALL_NAMES[choice]() if view.stage is Stage.CALL else card_text(choice)]
    return [cards_text(choice.laid), str(choice.tricks), *[CALL_NAMES[choice.call]()] * view.premiums]


def _answer_blocks(answers: list[Answer]) -> Iterator[RenderableType]:
    yield Text(wording.opening(answers), "bold")
    yield from ("", *wording.question_lines(answers), "")
    if len(answers) > 1:
        yield _seats_table(answers)
        yield from (*wording.agreement(answers), "")
    for answer in answers:
        if len(answers) > 1:
            yield Text(capitalised(seat_text(answer.view.turn)), "bold underline")
        yield _ranking_table(answer)
        yield from ("", wording.closeness(answer), *wording.own_lines(answer))
        yield from (*wording.lesson_lines(answer), "")
        if answer.view.stage is Stage.BID:
            yield from (_bids_table(answer), "")


def _small_print(answers: list[Answer]) -> Iterator[str]:
    yield from (MARGIN_EXPLAINED(), COST_EXPLAINED())
    if any(each.view.stage is Stage.PLAY and each.view.auction.premium == REVEAL for each in answers):
        yield REVEAL_COST_EXPLAINED()
    yield from (ERROR_EXPLAINED(), *_sources(*answers))


def _sources(*answers: Answer) -> Iterator[str]:
    yield from dict.fromkeys(SAMPLES(samples=answer.samples) for answer in answers)
    yield stamp_text(wording.players_text(answers[0]), answers[0].seed, answers[0].weights)


def _table(answer: Answer, before: list[str], after: list[str], title: str | None = None) -> Table:
    """With the columns of the choice in the middle, and close enough together for 80 columns."""
    view = answer.view
    choice = {Stage.CALL: [CALL], Stage.PLAY: [CARD]}.get(
        view.stage, [BID_CARDS, BID, *[CALL] * view.premiums]
    )
    table = new_table(
        *before, *(heading() for heading in choice), *after, title=title, left=len(before + choice)
    )
    table.padding = (0, 1, 0, 0)
    return table


def _ranking_table(answer: Answer) -> Table:
    table = _table(answer, [""], [MADE_PERCENT(), MARGIN(), POINTS(), COST()])
    places = {
        candidate.choice: str(place) for place, candidate in enumerate(answer.ranking[: answer.top], start=1)
    }
    for candidate in answer.shown:
        mark = places.get(candidate.choice, "") + OWN_MARK * (candidate.choice in answer.question.own)
        figures = with_error(candidate.margin, "+"), with_error(candidate.points), _cost(answer, candidate)
        table.add_row(mark, *choice_cells(answer, candidate), _made(answer, candidate), *figures)
    return table


def _bids_table(answer: Answer) -> Table:
    table = _table(answer, [], [MADE_PERCENT(), OVER(), UNDER(), COST()], BY_BID())
    for candidate in answer.by_bid:
        misses = percent(candidate.over, 0), percent(candidate.under, 0)
        table.add_row(
            *choice_cells(answer, candidate), _made(answer, candidate), *misses, _cost(answer, candidate)
        )
    return table


def _seats_table(answers: list[Answer]) -> Table:
    table = _table(answers[0], [SEAT()], [MADE_PERCENT(), MARGIN()])
    for answer in answers:
        best = answer.best
        figures = _made(answer, best), with_error(best.margin, "+")
        table.add_row(seat_text(answer.view.turn), *choice_cells(answer, best), *figures)
    return table


def _sheet_table(answers: list[Answer]) -> Table:
    table = _table(answers[0], [HAND(), TRUMP(), SEAT()], [MADE_PERCENT(), MARGIN()])
    table.padding = 0
    for answer in answers:
        view, best = answer.view, answer.best
        trump = trump_code(view.trump) if view.trump == NO_TRUMP else trump_text(view.trump)
        question = hand_text(answer.hand), trump, str(view.turn + 1)
        table.add_row(*question, *choice_cells(answer, best), _made(answer, best), signed(best.margin.value))
    return table


def _made(answer: Answer, candidate: Candidate[Any]) -> str:
    """The error is read off Wilson's interval, so that 0% of a few deals does not pass for certain."""
    low, high = clustered_wilson(candidate.made, answer.samples)
    return f"{percent(candidate.made.value)}±{100 * (high - low) / (2 * Z_95):.1f}"


def _cost(answer: Answer, candidate: Candidate[Any]) -> str:
    return "-" if candidate.choice == answer.best.choice else with_error(candidate.cost)
