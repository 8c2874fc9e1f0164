import warnings
from itertools import combinations

import pytest
from matplotlib.text import Text

import analyzer
from analyzer.common.language import speaking
from analyzer.features.report.experiments.data_file import open_evidence
from analyzer.features.report.experiments.runner import evidence_of_run
from analyzer.features.report.figures.catalogue import FIGURES, figures_in
from analyzer.features.report.figures.pictures import drawn
from analyzer.output.drawing.style import BLOG_SIZE
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "report-format-1"
EVIDENCE = open_evidence(SAMPLE)


def made(name):
    picture = FIGURES[name].picture(EVIDENCE)
    return picture.frame, drawn(picture, EVIDENCE, FIGURES[name].needs[0], BLOG_SIZE)


@pytest.mark.parametrize("name", FIGURES)
def test_japanese_words_have_glyphs_and_room(name):
    with speaking("ja"), warnings.catch_warnings():
        warnings.simplefilter("error")
        _, figure = made(name)
        figure.draw_without_rendering()
    words = [*figure.texts, *(text for axes in figure.axes for text in (*axes.texts, axes.xaxis.label))]
    boxes = [Text.get_window_extent(text).padded(-2) for text in words if text.get_text()]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_bars_and_whiskers_are_the_table():
    frame, figure = made("hand-worth")
    assert [bar.get_height() for axes in figure.axes for bar in axes.patches] == frame["value"].tolist()
    whiskers = [each.get_segments()[0][:, 1].tolist() for axes in figure.axes for each in axes.collections]
    assert whiskers == frame[["low", "high"]].to_numpy().tolist()
    assert [bool(bar.get_hatch()) for axes in figure.axes for bar in axes.patches] == frame["thin"].tolist()


def test_lines_are_the_table():
    frame, figure = made("match-length")
    assert figure.axes[0].lines[0].get_xydata().tolist() == frame[["x", "value"]].to_numpy().tolist()


def test_cells_are_the_table():
    frame, figure = made("declare-gain-forced")
    shown = {text.get_position(): text.get_text() for text in figure.axes[0].texts}
    cells = list(frame[frame["hands"] > 0].itertuples())
    assert len(cells) > 30
    for cell in cells:
        text = shown[cell.bid, ["S", "H", "D", "C", "NT"].index(cell.trump) - 0.2]
        assert float(text.replace("−", "-").rstrip("*")) == pytest.approx(cell.gain, abs=0.501)
        assert text.endswith("*") == (cell.hands < 100)


def test_a_figure_names_where_it_came_from():
    figure = analyzer.figure("Declare_Gain", deals=1000, seed=7, bot="heuristic", width=10, dpi=100)
    words = " ".join(text.get_text() for text in figure.texts)
    assert all(part in words for part in ("350 deals", "classic rules", "heuristic", "weights", "seed 7"))
    assert figure.bbox.size.tolist() == [1000, 600]


def test_a_small_figure_has_the_pixels_asked_for():
    assert analyzer.figure("bids", SAMPLE, width=6, height=4, dpi=200).canvas.get_width_height() == (
        1200,
        800,
    )


def test_a_run_gives_the_figures_that_it_has_tallies_for():
    forced = analyzer.simulate(300, force="reveal", seed=1)
    assert figures_in(evidence_of_run(forced)) == ["reveal-success-forced"]
    assert "of 300" in " ".join(
        text.get_text() for text in analyzer.figure("reveal-success-forced", forced).texts
    )
    plain = evidence_of_run(analyzer.simulate(300, premiums=False, seed=1))
    assert figures_in(plain) == ["ordinary-success", "bids", "seats"]
    with pytest.raises(ValueError, match=r"lacks the tallies.*reveal-success-forced"):
        analyzer.figure("bids", forced)


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("declare-gian", {}, "mean .?declare-gain"),
        ("bids", {"width": 0}, "width must be"),
        ("bids", {"height": float("nan")}, "height must be"),
        ("bids", {"width": 24, "height": 24, "dpi": 600}, "pixels"),
        ("bids", {"lang": "fr"}, "en or ja"),
        ("bids", {"deals": 0}, "deals must be"),
        ("bids", {"source": SAMPLE, "seed": 1}, "seed cannot go with saved data"),
    ],
)
def test_bad_requests_name_their_cause(name, settings, cause):
    with pytest.raises(ValueError, match=cause):
        analyzer.figure(name, **settings)
