"""The figure of a writer's question: bars for one grouping, and a heat map for two."""

from functools import partial
from math import ceil, isnan, nan

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, FuncFormatter

from analyzer.analysis.conditions.quantities import SHAPE, TRUMP, Term
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.features.chart import wording
from analyzer.features.chart.answer import NO_TRUMPS_TO_COUNT, Answer, Cell, place_of
from analyzer.features.chart.measures import Kind, Measure
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_code
from analyzer.output.drawing import plots, style
from analyzer.output.drawing.sizes import check_pixels
from analyzer.output.numbers import short_count
from analyzer.output.run_wording import plan_footer

# Inches
BAR_ROW, CELL_ROW, CELL_COLUMN, SHAPE_COLUMN = 0.3, 0.6, 0.58, 0.72
BESIDE_CELLS, UNDER_ROWS, LEAST_ROWS = 2.2, 0.9, 1.6
TIGHTEST = 0.7  # of the room that rows and columns would like
FEW_COLUMNS = 10
NO_HANDS = Cell(0, nan, nan, nan, nan, thin=True)

BARS_EXPLAINED = Phrase("Lines are 95% intervals.", "横線は95%区間。")
CELLS_EXPLAINED = Phrase(
    "Each cell: the figure, its 95% interval and the number of hands.",
    "各マスは上から値、95%区間、回数。",
)
THIN_EXPLAINED = Phrase(
    " * Hatched: under {thin} hands, too few to rely on.", "* 斜線は{thin}回未満で、参考値です。"
)
BAR_TEXT = Phrase("{value} of {hands}", "{value}（{hands}回）")
MEAN_BAR_TEXT = Phrase("{value} ({hands} hands)", "{value}（{hands}回）")
TOO_SMALL = Phrase(
    "the figure is too small for its groups: it needs a width of {width} inches and a height of {height}",
    "図が小さすぎて、すべての項目が入りません。幅 {width} インチ、高さ {height} インチ以上が必要です",
)


def chart_figure(answer: Answer, asked: dict[str, float]) -> Figure:
    """`asked` has those fields of the size that the user gave. The rest suit the groups."""
    by = answer.question.by
    axes_values = [_values(answer, place) for place in range(len(by))]
    if len(by) == 1:
        width, height = 0.0, BAR_ROW * len(axes_values[0])
    else:
        across = int(len(axes_values[0]) > max(FEW_COLUMNS, len(axes_values[1])))
        width = (SHAPE_COLUMN if by[across].quantity is SHAPE else CELL_COLUMN) * len(axes_values[across])
        height = CELL_ROW * len(axes_values[1 - across])
    with style.house_style():
        figure, scale = _frame(answer, asked, width, height)
        if answer.cells and len(by) == 1:
            _draw_bars(figure.subplots(), answer)
        elif answer.cells:
            _draw_map(figure, answer, across, scale)
    return figure


def _values(answer: Answer, place: int) -> list[int]:
    """Those that occurred of one of the things grouped by."""
    return sorted({group[place] for group in answer.cells}, key=partial(place_of, answer.question.by[place]))


def _frame(answer: Answer, asked: dict[str, float], width: float, height: float) -> tuple[Figure, float]:
    """A figure with its words and room for rows and columns of this size; and how far they must shrink."""
    cells = answer.cells.values()
    key = (BARS_EXPLAINED if len(answer.question.by) == 1 else CELLS_EXPLAINED)() if cells else ""
    key += THIN_EXPLAINED(thin=THIN) * any(cell.thin for cell in cells)
    footer = plan_footer(answer.plan, answer.deals)
    title, subtitle = wording.title_of(answer.question), "\n".join(wording.summary_of(answer))
    framed = partial(style.new_figure, title, subtitle, footer, notes=[key, *wording.notes_of(answer)])

    size = style.Size(asked.get("width", max(style.BLOG_SIZE.width, width + BESIDE_CELLS)))
    room = framed(size=size).get_layout_engine().get()["rect"][3] * size.height  # type: ignore[union-attr]
    around = size.height - room + UNDER_ROWS
    size = size._replace(
        height=asked.get("height", around + max(height, LEAST_ROWS)), dpi=int(asked.get("dpi", size.dpi))
    )
    check_pixels(*size)
    least_width, least_height = BESIDE_CELLS + TIGHTEST * width, around + max(TIGHTEST * height, 1)
    if size.width < least_width or size.height < least_height:
        raise BadInput(TOO_SMALL(width=ceil(max(least_width, size.width)), height=ceil(least_height)))
    scale = min(1, (size.width - BESIDE_CELLS) / width, (size.height - around) / height) if width else 1
    return framed(size=size), scale


def _draw_bars(axes: Axes, answer: Answer) -> None:
    (term,), measure, cells = answer.question.by, answer.question.measure, answer.cells
    texts = [
        (BAR_TEXT if measure.is_rate else MEAN_BAR_TEXT)(
            value=wording.figure_text(measure, cell.value) + "*" * cell.thin, hands=short_count(cell.hands)
        )
        for cell in cells.values()
    ]
    plots.draw_bars(axes, [_label(term, value) for (value,) in cells], list(cells.values()), texts)
    axes.set_xlabel(wording.HEADINGS[measure.kind]())
    _name_rows(axes, term)
    axes.xaxis.set_major_formatter(_formatter(measure))


def _draw_map(figure: Figure, answer: Answer, across: int, scale: float) -> None:
    _, by, measure = answer.question
    axes, cells, down = figure.subplots(), answer.cells, 1 - across
    columns, rows = _values(answer, across), _values(answer, down)
    sure = [cell.value for cell in cells.values() if not cell.thin]
    if measure.kind in (Kind.MARGIN, Kind.GAIN):
        colours = plots.gain_colours(sure)
    else:
        colours = plots.rate_colours(sure, step=0.01 if measure.kind is Kind.CALLED else 0.1)
    for x, column in enumerate(columns):
        for y, row in enumerate(rows):
            cell = cells.get((row, column) if across else (column, row), NO_HANDS)
            plots.draw_cell(
                axes, x, y, cell, colours.to_rgba(np.array(cell.value)), partial(_cell_words, measure), scale
            )
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_xlabel(wording.group_heading(by[across]))
    _name_rows(axes, by[down])
    points = style.TEXT_POINTS * scale
    axes.set_xticks(range(len(columns)), [_label(by[across], value) for value in columns], size=points)
    axes.set_yticks(range(len(rows)), [_label(by[down], value) for value in rows], size=points)
    plots.mark_suits([*axes.get_xticklabels(), *axes.get_yticklabels()])
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    if sure:
        plots.add_key(figure, axes, colours, wording.HEADINGS[measure.kind](), _formatter(measure))


def _name_rows(axes: Axes, term: Term) -> None:
    """Above them, since a long name would not fit beside a few rows."""
    axes.set_title(wording.group_heading(term), color=style.MUTED)


def _label(term: Term, value: int) -> str:
    is_no_trump = value == (NO_TRUMP if term.quantity is TRUMP else NO_TRUMPS_TO_COUNT)
    return trump_code(NO_TRUMP) if is_no_trump else wording.group_label(term, value)


def _cell_words(measure: Measure, cell: Cell) -> tuple[str, str]:
    """Small figures get one more place."""
    if not measure.is_rate:
        reach = cell.high - cell.value
        error = "" if isnan(reach) else f"±{reach:.{1 + (reach < 0.1)}f}"
        return wording.figure_text(measure, cell.value), error
    is_small, is_narrow = cell.value < 0.095, cell.high - cell.low < 0.02
    interval = wording.range_text(measure, cell, int(is_small or is_narrow))
    return wording.figure_text(measure, cell.value, int(is_small)), interval


def _formatter(measure: Measure) -> Formatter:
    return FuncFormatter(lambda value, _: f"{100 * value:zg}%" if measure.is_rate else f"{value:zg}")
