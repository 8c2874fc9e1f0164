import io
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image

from analyzer.bots.provenance import plain_bot_names
from analyzer.common.statistics import Proved
from analyzer.drawing.bars import BarPanel, BarRow, bar_figure
from analyzer.drawing.canvas import FigureText, wrapped
from analyzer.drawing.deals import deal_figure
from analyzer.drawing.hands import hand_figure
from analyzer.drawing.heat_maps import Grid, heat_map_figure
from analyzer.drawing.lines import line_figure
from analyzer.drawing.options import figure_options
from analyzer.drawing.readings import NO_READING, NumberFormat, Reading, Unit, number_format
from analyzer.drawing.style import figure_bytes
from analyzer.game.cards import HEARTS
from analyzer.game.notation.parsing import parse_card, parse_cards
from analyzer.game.record import Record
from tests.figure_checks import assert_legible, words_of

TEXT = FigureText("Title", "Subtitle", ["Note"], "Footer")
HANDS = [parse_cards(hand) for hand in ("♠AKQ ♥AKQ ♦AKQ ♣AKQ", "♠JT9 ♥JT9 ♦JT9 ♣JT9", "♠876 ♥876 ♦876 ♣876")]
LAID = tuple(parse_cards(cards) for cards in ("♠AKQ", "♥JT9", "♦876"))
DEAL = Record(HEARTS, tuple(HANDS), LAID, (0, 1, 0), turn_up=parse_card("H8"))


def reading(value, hands=1000):
    return Reading(value, value - 0.01, value + 0.01, hands)


def bars(**options):
    rows = [BarRow("0", [reading(0.2)]), BarRow("1", [reading(0.404)]), BarRow("2", [reading(0.98, hands=3)])]
    return bar_figure(TEXT, [BarPanel(rows, Unit.RATE)], figure_options(**options))


def heat_map(**options):
    cells = [[reading(0.2), reading(0.404)], [reading(0.98, hands=3), NO_READING]]
    grid = Grid("Trump", ["♠", "♥"], "Bid", ["0", "1"], cells)
    return heat_map_figure(TEXT, [grid], Unit.RATE, figure_options(**options))


def lines(**options):
    series = {"a": [(0, reading(0.2)), (1, reading(0.404))], "b": [(0, reading(0.98, hands=3))]}
    return line_figure(TEXT, series, Unit.RATE, figure_options(**options), x_name="x", y_name="y")


def deal(**options):
    return deal_figure(TEXT, DEAL, figure_options(**options), with_tricks=True)


@pytest.mark.parametrize(
    ("unit", "values", "texts"),
    [
        (Unit.RATE, [0.724, 0.031, 0.001, 0], ["72%", "3%", "<1%", "<1%"]),
        (Unit.RATE, [0.994, 1, Proved(1)], ["99%", ">99%", "100%"]),
        (Unit.RATE, [0.094, 0.031], ["9.4%", "3.1%"]),
        (Unit.SIGNED, [-24.2, 3.4, -0.2], ["−24", "+3", "0"]),
        (Unit.SIGNED, [-4.24, 3], ["−4.2", "+3.0"]),
    ],
)
def test_one_precision_serves_a_whole_figure(unit, values, texts):
    written = number_format(unit, [*map(reading, values), reading(50, hands=3)])
    assert list(map(written, values)) == texts


def test_a_cell_has_one_number_unless_the_style_is_detailed():
    assert [text.get_text() for text in heat_map().axes[0].texts] == ["20%", "40%", "98%", "–"]
    assert [text.get_text() for text in heat_map(detailed=True).axes[0].texts][:3] == [
        "20%",
        "19–21",
        "1,000",
    ]


def test_a_thin_group_does_not_squeeze_the_others():
    assert bars().axes[0].get_xlim() == pytest.approx((0, 1.5 * 0.404))
    assert lines().axes[0].get_ylim()[1] < 0.5
    assert "20% 45%" in words_of(heat_map())


def test_a_thin_loss_among_gains_has_a_length():
    rows = [BarRow("a", [reading(4)]), BarRow("b", [reading(-1, hands=3)])]
    figure = bar_figure(TEXT, [BarPanel(rows, Unit.SIGNED)])
    assert figure.axes[0].get_xlim() == (-1, 4) and "cut short" not in words_of(figure)


@pytest.mark.parametrize(
    ("options", "at_end", "at_base"),
    [
        ({}, True, False),
        ({"hide_method": True}, True, False),
        ({"hide_thin": True}, False, False),
        ({"scale": "10-100%"}, False, True),
        ({"scale": "30-100%", "hide_thin": True, "hide_method": True}, True, True),
    ],
)
def test_a_bar_is_never_cut_without_a_word(options, at_end, at_base):
    words = words_of(bars(**options))
    assert ("cut short" in words, "leaves out zero" in words) == (at_end, at_base)


def test_a_line_says_when_it_leaves_the_scale():
    assert "beyond the scale" in words_of(lines())
    assert "beyond the scale" not in words_of(lines(hide_thin=True))


@pytest.mark.parametrize("draw", [bars, heat_map, lines])
def test_the_writer_hides_thin_groups(draw):
    figure = draw(hide_thin=True)
    assert "left out" in words_of(figure)
    assert not any(gone in words_of(figure) for gone in ("98%", "Hatched", "♥"))
    assert all(0.98 not in line.get_ydata() for line in figure.axes[0].lines)


@pytest.mark.parametrize("draw", [bars, heat_map, lines, deal])
def test_the_writer_hides_the_method_and_the_keys_stay(draw):
    whole, bare = (set(words_of(draw(hide_method=each)).split()) for each in (False, True))
    assert whole - bare == {"Note", "Footer"}


def test_nothing_to_draw_is_said_in_words():
    thin, options = reading(0.5, hands=3), figure_options(hide_thin=True)
    for figure in (
        bar_figure(TEXT, [BarPanel([BarRow("a", [thin])], Unit.RATE)], options),
        heat_map_figure(TEXT, [Grid("y", ["a"], "x", ["b"], [[thin]])], Unit.RATE, options),
        line_figure(TEXT, {"a": []}, Unit.RATE, x_name="x", y_name="y"),
    ):
        assert not figure.axes and "too few hands" in words_of(figure)


def test_the_writer_sets_the_scale_and_the_reference_line():
    axes = bars(scale="10-90%", reference="55%").axes[0]
    assert axes.get_xlim() == (0.1, 0.9)
    # The first is the arrowhead of the bar that runs off the scale.
    assert [list(line.get_xdata()) for line in axes.lines] == [[0.9], [0.55, 0.55]]
    edges = heat_map(reference=30).axes[0].collections[0].get_segments()
    assert len(edges) == 4 and np.mean(edges, axis=(0, 1)).tolist() == [1, 0]


@pytest.mark.parametrize(("reference", "edges"), [("39%", 4), ("40%", 0)])
def test_a_cell_is_not_outlined_as_above_the_number_that_it_shows(reference, edges):
    figure = heat_map(reference=reference)  # its best cell is 40.4%, printed as 40%
    assert len(figure.axes[0].collections[0].get_segments()) == edges
    assert ("heavy line" in words_of(figure)) == bool(edges)


@pytest.mark.parametrize(
    ("unit", "value", "other", "reference"),
    [(Unit.SIGNED, 5.51, -20, "5.6"), (Unit.RATE, 0.001, 0, "0%"), (Unit.RATE, 0.999, 0.5, "99%")],
)
def test_a_cell_that_reads_as_above_the_line_is_outlined(unit, value, other, reference):
    grid = Grid("Trump", ["♠"], "Bid", ["0", "1"], [[reading(value), reading(other)]])
    figure = heat_map_figure(TEXT, [grid], unit, figure_options(reference=reference))
    edges = figure.axes[0].collections[0].get_segments()
    assert len(edges) == 4 and np.mean(edges, axis=(0, 1)).tolist() == [0, 0]


@pytest.mark.parametrize("draw", [bars, heat_map, lines, deal])
def test_every_kind_is_legible_on_a_phone_and_can_be_grey(draw):
    figure = draw(greyscale=True, caption="Mine " * 30, dpi=50)
    assert_legible(figure)
    pixels = np.asarray(Image.open(io.BytesIO(figure_bytes(figure, "png"))).convert("RGB"))
    assert (pixels == pixels[..., :1]).all() and pixels[0, 0, 0] == 255


def test_type_matches_the_size():
    def title_points(figure):
        return figure.texts[0].get_fontsize()

    assert title_points(bars(width=4)) == pytest.approx(title_points(bars()) / 2)
    slide = heat_map(width=12, height=4, dpi=100)
    assert slide.canvas.get_width_height() == (1200, 400)
    assert_legible(slide, smallest=0)


@pytest.mark.parametrize("title", ["$5 <b>& $6</b>", r"$\frac{ 1.23456", "a\x00b"])
def test_a_title_stays_text(title):
    shown = title.replace("\x00", r"\x00")
    svg = ElementTree.fromstring(figure_bytes(bars(title=title, editable_text=True), "svg"))
    assert shown in [each.text for each in svg.findall(".//{*}text")]
    assert not ElementTree.fromstring(figure_bytes(bars(title=title), "svg")).findall(".//{*}text")


def test_a_notebook_s_own_savefig_keeps_text_editable():
    buffer = io.BytesIO()
    bars(editable_text=True).savefig(buffer, format="svg")
    assert b">Title</text>" in buffer.getvalue()


def test_a_deal_shows_the_joker_and_a_quiz_hides_the_answer():
    assert "J O K E R" in words_of(deal()) and "bid 6, declare" in words_of(deal())
    for raised, count in ((0, 0), (LAID[0], 3)):
        tops = [card.get_y() for card in hand_figure(TEXT, HANDS[0], raised=raised).artists]
        assert len(tops) == 12 and sum(top < max(tops) for top in tops) == count


def test_bots_have_plain_names():
    assert plain_bot_names(["search:samples=100"] * 3) == "expert"
    assert (
        plain_bot_names(["learned:weights=a.npz", "cmd:x", "my_bot"]) == "advanced, outside program, custom"
    )


def test_japanese_wraps_without_spaces_and_keeps_its_punctuation():
    text = "デクレアは、ビッドカードを見せる（公開する）宣言です。" * 4
    lines = wrapped(text, 10, 144)
    assert "".join(lines) == text
    assert all(len(line) <= 14 for line in lines[:-1])
    assert not any(line[0] in "、。）ー" or line[-1] == "（" for line in lines)


@pytest.mark.slow
def test_threads_draw_the_same_files_and_leave_the_settings_alone():
    def svg(number):
        return figure_bytes(bars(title=f"${number}$", editable_text=number % 2 == 0), "svg")

    alone = list(map(svg, range(6)))
    with mpl.rc_context({"font.family": "serif", "savefig.dpi": 30, "axes.grid": True}):
        before = mpl.rcParams.copy()
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(svg, range(6))) == alone
        assert mpl.rcParams.copy() == before


def test_a_figure_with_no_data_still_has_its_words():
    figures = [
        bar_figure(TEXT, [BarPanel([], Unit.SIGNED, "Heading")]),
        heat_map_figure(TEXT, [Grid("a", [], "b", [], [])], Unit.SIGNED, reference=0),
        line_figure(TEXT, {"a": []}, Unit.RATE, x_name="x", y_name="y"),
    ]
    for figure in figures:
        assert_legible(figure)
        assert "Title" in words_of(figure)


def test_all_or_none_of_a_few_hands_is_a_count():
    readings = Reading(0, 0, 0.49, 4), Reading(1, 0.51, 1, 4), Reading(0, 0, 0.004, 1000)
    assert [NumberFormat(Unit.RATE).label(each) for each in readings] == ["0/4", "4/4", "<1%"]
    assert NumberFormat(Unit.PLAIN).label(readings[1]) == "1"
