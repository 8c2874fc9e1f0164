"""Advice as a figure: the hand with the advised cards raised, the plan, and a row for each option.

Lengths are in the canvas's units, the pixels of a phone.
"""

from collections.abc import Sequence
from math import isfinite

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from analyzer.bots.provenance import footer_text, plain_bot_name
from analyzer.coach.advice import wording
from analyzer.coach.advice.replies import Reply, choice_for_every_seat
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import percent, plus_minus
from analyzer.common.statistics import Estimate
from analyzer.common.terms import MARGIN, MARGIN_EXPLAINED, capitalised, comma_separated, seat_text
from analyzer.drawing.canvas import (
    BODY_WIDTH,
    GAP,
    LINE_SPACING,
    SMALL_SIZE,
    TEXT_SIZE,
    Canvas,
    FigureText,
    new_canvas,
    text_width,
    wrapped,
)
from analyzer.drawing.hands import HAND_HEIGHT, draw_hand
from analyzer.drawing.keys import AXIS_HEIGHT, draw_scale
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.position import raised_cards
from analyzer.drawing.readings import NumberFormat, Unit
from analyzer.drawing.style import PAPER
from analyzer.game.cards import Cards
from analyzer.game.deal import still_held
from analyzer.game.record import Stage
from analyzer.game.rules_writing import rules_text
from analyzer.ranking import wording as shared
from analyzer.ranking.answers import Answer
from analyzer.ranking.candidates import Candidate
from analyzer.ranking.rows import Row, choice_cells

MOST_ROWS, ROWS_A_SEAT = 10, 3  # besides the player's own choices
LINE, BAR, ROW_HEIGHT, INDENT = 18, 14, 38, 8
OUTCOMES_FROM = 0.56  # of the width; the margins are to the left of it
# A narrower scale has numbers such as 99.5% or -1.48, which would overlap.
LEAST_RATE_ROOM, LEAST_MARGIN_ROOM = 0.015, 0.5

WIN = Phrase("Chance to win the match")
OUTCOMES = Phrase("Under / made / over, %")
READING = Phrase(
    "Lines are 95% ranges. Filled dots mark the best, and any option too close to it to tell apart when both "
    "are played in the same deals."
)


def advice_figure(replies: Sequence[Reply], options: FigureOptions = DEFAULT_OPTIONS) -> Figure:
    """Draw one hand, in one seat or in all three, or one position.

    The options' scale and reference line apply to the margin, or to the chance of winning if there is a
    score.
    """
    answers = [reply.answer for reply in replies]
    panels = [_rows(reply, MOST_ROWS if len(replies) == 1 else ROWS_A_SEAT, options) for reply in replies]
    headings = LINE * (1 + (len(replies) > 1))
    plan = [line for text in wording.plan_lines(answers) for line in wrapped(text, TEXT_SIZE, BODY_WIDTH)]
    plan_height = len(plan) * TEXT_SIZE * LINE_SPACING + GAP
    fixed = HAND_HEIGHT + plan_height + len(panels) * (headings + AXIS_HEIGHT)
    row_count = sum(map(len, panels))
    limits = options.scale_for(rates=answers[0].ranking.is_by_score) or _limits(panels, answers[0], options)
    with new_canvas(_words(answers), fixed + ROW_HEIGHT * row_count, options) as canvas:
        view, row_height = answers[0].view, (canvas.height - fixed) / max(row_count, 1)
        draw_hand(canvas, still_held(view.deal, view.turn), 0, raised=_advised_cards(answers))
        top = canvas.paragraph(0, HAND_HEIGHT, plan, TEXT_SIZE) + GAP
        for answer, rows in zip(answers, panels, strict=True):
            if len(answers) > 1:
                canvas.text(0, top + LINE / 2, capitalised(seat_text(answer.view.turn)), weight="bold")
            top += headings
            _draw_panel(canvas, answer, rows, limits, top, row_height)
            top += row_height * len(rows) + AXIS_HEIGHT
    return canvas.figure


def _rows(reply: Reply, most: int, options: FigureOptions) -> list[Row]:
    is_bid = reply.answer.view.stage is Stage.BID
    rows = [row for row in reply.rows if not is_bid or row.candidate.choice.tricks in options.bids]
    return [row for place, row in enumerate(rows) if place < most or row.is_own]


def _words(answers: Sequence[Answer]) -> FigureText:
    view, ranker, ranking = answers[0].view, answers[0].ranker, answers[0].ranking
    _, *question = wording.question_lines(answers)  # the first line is the hand, which is drawn
    footer = footer_text(
        deals=ranking.samples,
        rules=rules_text(view.rules),
        bots=shared.players_text(ranker, plain_bot_name),
        weights=ranker.weights,
        seed=ranker.seed,
    )
    notes = [shared.PLAY_FOR_MARGIN() if ranking.is_by_score else MARGIN_EXPLAINED(), READING()]
    return FigureText(wording.figure_title(answers), "\n".join(question), notes, footer)


def _advised_cards(answers: Sequence[Answer]) -> Cards:
    choice = answers[0].best.choice if len(answers) == 1 else choice_for_every_seat(answers)
    return 0 if choice is None else raised_cards(answers[0].view, choice)


def _value(candidate: Candidate) -> Estimate:
    """Return what the candidate is ranked by. A single sample has no error, and is drawn with none."""
    value, error = candidate.win or candidate.margin
    return Estimate(value, error if isfinite(error) else 0.0)


def _limits(panels: Sequence[Sequence[Row]], answer: Answer, options: FigureOptions) -> tuple[float, float]:
    is_rate = answer.ranking.is_by_score
    values = [_value(row.candidate) for rows in panels for row in rows] or [_value(answer.best)]
    ends = [end for value in values for end in (value.low, value.high)]
    if (reference := options.reference_for(rates=is_rate)) is not None:
        ends.append(reference)
    room = max(0.06 * (max(ends) - min(ends)), LEAST_RATE_ROOM if is_rate else LEAST_MARGIN_ROOM)
    return min(ends) - room, max(ends) + room


def _draw_panel(
    canvas: Canvas,
    answer: Answer,
    rows: Sequence[Row],
    limits: tuple[float, float],
    top: float,
    row_height: float,
) -> None:
    palette, is_rate = canvas.palette, answer.ranking.is_by_score
    split, written = OUTCOMES_FROM * canvas.width, NumberFormat(Unit.RATE if is_rate else Unit.SIGNED, 1)
    for left, heading in ((0, WIN if is_rate else MARGIN), (split, OUTCOMES)):
        canvas.text(left, top - LINE / 2, heading(), SMALL_SIZE, color=palette.muted)
    if not rows:
        return
    numbers = [_number(canvas, written, _value(row.candidate)) for row in rows]
    bottom, width = top + row_height * len(rows), split - INDENT - 2 * GAP - max(map(text_width, numbers))
    axes = canvas.axes(INDENT, top, width, bottom - top)
    axes.set(xlim=limits, ylim=(bottom, top))  # so that heights on the axes are those on the canvas
    draw_scale(canvas, axes.xaxis, written, canvas.options.reference_for(rates=is_rate))
    for place, (row, number) in enumerate(zip(rows, numbers, strict=True)):
        y, value = top + place * row_height, _value(row.candidate)
        backing = {"facecolor": PAPER, "linewidth": 0, "pad": 2 * canvas.pixel}  # hides the lines behind it
        canvas.text(0, y + LINE / 2, _label(answer, row), bbox=backing, zorder=5)
        y, colour = y + LINE + BAR / 2, palette.series[0]
        axes.plot([value.low, value.high], [y, y], color=colour, lw=1.5 * canvas.pixel)
        face = colour if row.candidate.is_close else PAPER
        axes.plot(value.value, y, "o", color=colour, mfc=face, ms=7 * canvas.pixel, mew=1.2 * canvas.pixel)
        canvas.text(split - GAP, y, number, ha="right")
        _draw_outcomes(canvas, row.candidate, split, y)


def _number(canvas: Canvas, written: NumberFormat, value: Estimate) -> str:
    reach = (value.high - value.value) * (100 if written.unit is Unit.RATE else 1)
    if not canvas.options.detailed or written(value.value)[0] in "<>":
        return written(value.value)
    return written(value.value) + plus_minus(reach)


def _label(answer: Answer, row: Row) -> str:
    first, *rest = choice_cells(answer.view, row.candidate.choice)
    label = f"{first}  {comma_separated([shared.BID_OF(bid=rest[0]), *rest[1:]])}" if rest else first
    return _("{text} ({aside})", text=label, aside=_("your choice")) if row.is_own else label


def _draw_outcomes(canvas: Canvas, candidate: Candidate, left: float, y: float) -> None:
    palette, whole = canvas.palette, canvas.width - left
    shares = candidate.under, candidate.made.value, candidate.over
    for share, colour in zip(shares, (palette.faint, palette.series[0], palette.loss), strict=True):
        width, number = share * whole, percent(share, 0)
        canvas.add(
            Rectangle((left, y - BAR / 2), width, BAR, facecolor=colour, edgecolor=PAPER, lw=canvas.pixel)
        )
        if width >= text_width(number, SMALL_SIZE) + 2:
            canvas.text(left + width / 2, y, number, SMALL_SIZE, color=palette.ink_on(colour), ha="center")
        left += width
