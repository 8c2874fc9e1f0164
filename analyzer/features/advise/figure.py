"""Advice as a figure: the hand with the advised cards raised, and under it the options side by side."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analyzer.analysis.ranking.candidates import Candidate
from analyzer.common.language import Phrase
from analyzer.common.statistics import Z_95
from analyzer.common.terms import MARGIN, MARGIN_EXPLAINED, capitalised, comma_separated, seat_text
from analyzer.features.advise import wording
from analyzer.features.advise.answers import Answer, choice_for_every_seat
from analyzer.features.advise.screen import choice_cells
from analyzer.game.cards import Cards
from analyzer.game.deal import still_held
from analyzer.game.names import sorted_cards
from analyzer.game.record import Stage
from analyzer.output.drawing import style
from analyzer.output.drawing.card_faces import TALLNESS, draw_cards
from analyzer.output.numbers import percent, signed
from analyzer.output.provenance import footer_text, game_text

MOST_ROWS, ROWS_A_SEAT = 10, 3  # besides the player's own choices
# Inches
WIDTH, HAND_HEIGHT, ROW_HEIGHT, HEADING_HEIGHT, WORDS_HEIGHT, LINE_HEIGHT = 8.0, 1.15, 0.44, 0.62, 1.5, 0.21
HAND_CARD, ROW_CARD, LABELS_WIDTH, MARGINS_WIDTH, OUTCOMES_WIDTH = 0.57, 0.25, 2.2, 2.7, 2.5
SMALLEST_LABELLED = 0.08  # a thinner share has no room for its number

BID = Phrase("bid {bid}", "ビッド {bid}")
YOURS = Phrase("your choice", "あなたの案")
OUTCOMES = Phrase("Under / made / over, %", "不足 / 成功 / 超過（%）")
READING = Phrase(
    "Lines are 95% intervals. Blue marks the best, and any option too close to it to tell apart.",
    "線は95%区間です。青は、最善の候補と、それとの差が誤差の範囲にある候補です。",
)


def advice_figure(answers: list[Answer]) -> Figure:
    """One hand, in one seat or in all three; or one position."""
    rows = [_rows(answer, MOST_ROWS if len(answers) == 1 else ROWS_A_SEAT) for answer in answers]
    heights = [HAND_HEIGHT, *(ROW_HEIGHT * len(each) for each in rows)]
    _, *question = wording.question_lines(answers)  # the first line is the hand, which is drawn
    height = sum(heights) + HEADING_HEIGHT * len(answers) + WORDS_HEIGHT + LINE_HEIGHT * len(question)
    with style.house_style():
        figure = style.new_figure(
            wording.headline(answers),
            "\n".join(question),
            _footer(answers[0]),
            notes=[MARGIN_EXPLAINED(), READING()],
            size=style.Size(WIDTH, height),
        )
        widths = [_labels_width(answers[0]), MARGINS_WIDTH, OUTCOMES_WIDTH]
        grid = figure.add_gridspec(len(heights), len(widths), height_ratios=heights, width_ratios=widths)
        _draw_hand(figure.add_subplot(grid[0, :]), answers)
        shared = None
        for place, (answer, options) in enumerate(zip(answers, rows, strict=True), start=1):
            labels, margins = (
                figure.add_subplot(grid[place, 0]),
                figure.add_subplot(grid[place, 1], sharex=shared),
            )
            _draw_labels(labels, answer, options)
            _draw_margins(shared := margins, options)
            _draw_outcomes(figure.add_subplot(grid[place, 2]), options)
            if len(answers) > 1:
                labels.set_title(capitalised(seat_text(answer.view.turn)))
    return figure


def _rows(answer: Answer, most: int) -> list[Candidate[Any]]:
    own = answer.question.own
    return [
        candidate for place, candidate in enumerate(answer.shown) if place < most or candidate.choice in own
    ]


def _footer(answer: Answer) -> str:
    rules, bots = game_text(answer.view.premiums), wording.players_text(answer)
    return footer_text(deals=answer.samples, rules=rules, bots=bots, weights=answer.weights, seed=answer.seed)


def _advised_cards(answers: list[Answer]) -> Cards:
    if len(answers) > 1:
        common = choice_for_every_seat(answers)
        return common.laid if common else 0
    return _cards_of(answers[0], answers[0].best)


def _cards_of(answer: Answer, candidate: Candidate[Any]) -> Cards:
    if answer.view.stage is Stage.BID:
        return candidate.choice.laid
    return 1 << candidate.choice if answer.view.stage is Stage.PLAY else 0


def _draw_hand(axes: Axes, answers: list[Answer]) -> None:
    view = answers[0].view
    axes.set(xlim=(0, WIDTH - 2 * style.EDGE_INCHES), ylim=(0, HAND_HEIGHT))
    axes.set_axis_off()
    draw_cards(
        axes, sorted_cards(still_held(view.deal, view.turn)), 0, 0.12, HAND_CARD, _advised_cards(answers)
    )


def _labels_width(answer: Answer) -> float:
    return LABELS_WIDTH if answer.view.stage is Stage.BID else LABELS_WIDTH / 3


def _draw_labels(axes: Axes, answer: Answer, options: list[Candidate[Any]]) -> None:
    axes.set(xlim=(0, _labels_width(answer)), ylim=(0, ROW_HEIGHT * len(options)))
    axes.set_axis_off()
    for place, candidate in enumerate(reversed(options)):
        middle, cards = (place + 0.5) * ROW_HEIGHT, sorted_cards(_cards_of(answer, candidate))
        draw_cards(axes, cards, 0, middle - TALLNESS * ROW_CARD / 2, ROW_CARD)
        cells = choice_cells(answer, candidate)
        if answer.view.stage is Stage.BID:
            yours = f"\n{YOURS()}" if candidate.choice in answer.question.own else ""
            label = comma_separated([BID(bid=cells[1]), *cells[2:]]) + yours
            axes.text(3.7 * ROW_CARD, middle, label, va="center", size=style.TEXT_POINTS - 1)
        elif not cards:
            axes.text(0, middle, cells[0], va="center")


def _draw_margins(axes: Axes, options: list[Candidate[Any]]) -> None:
    for place, candidate in enumerate(options):
        margin, colour = candidate.margin, style.BLUE if candidate.is_close else style.MUTED
        axes.axhline(place, color=style.EMPTY, zorder=0)
        axes.errorbar(margin.value, place, xerr=Z_95 * np.nan_to_num(margin.se), fmt="o", color=colour, ms=5)
        axes.text(margin.value, place - 0.16, signed(margin.value), ha="center", size=style.SMALL_POINTS)
    axes.set(title=MARGIN(), ylim=(len(options) - 0.5, -0.5), yticks=[], xmargin=0.15)
    axes.spines["left"].set_visible(False)
    axes.tick_params(labelsize=style.SMALL_POINTS)


def _draw_outcomes(axes: Axes, options: list[Candidate[Any]]) -> None:
    for place, candidate in enumerate(options):
        left = 0.0
        for share, colour in (
            (candidate.under, style.FAINT),
            (candidate.made.value, style.GREEN),
            (candidate.over, style.ORANGE),
        ):
            axes.barh(place, share, 0.62, left, color=colour, edgecolor=style.PAPER)
            if share >= SMALLEST_LABELLED:
                ink, size = style.ink_on(colour), style.SMALL_POINTS
                axes.text(
                    left + share / 2, place, percent(share, 0), color=ink, size=size, ha="center", va="center"
                )
            left += share
    axes.set(title=OUTCOMES(), xlim=(0, 1), ylim=(len(options) - 0.5, -0.5))
    axes.set_axis_off()
