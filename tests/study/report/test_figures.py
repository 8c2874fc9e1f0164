from fractions import Fraction

import pytest

import analyzer
from analyzer.common.language import speaking
from analyzer.drawing.options import figure_options
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.figures.catalogue import FIGURES, draw_with_footer, figures_in
from analyzer.study.report.runner import evidence_of_run
from tests.figure_checks import assert_legible, words_of
from tests.tabletop import SAMPLES

SAMPLE = SAMPLES / "report-format-2"
EVIDENCE = open_evidence(SAMPLE)


def drawn(name, **options):
    evidence = open_evidence(SAMPLES / "report-format-4") if name in EVIDENCE.omitted else EVIDENCE
    picture = FIGURES[name].picture(evidence)
    return picture.frame, draw_with_footer(name, picture, evidence, figure_options(**options))


def numbers_in(axes):
    texts = [text.get_text().strip(" <%").replace("−", "-").replace("–", "nan") for text in axes.texts]
    return [float(100 * Fraction(text) if "/" in text else text) for text in texts]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_is_legible_on_a_phone_and_has_no_code_names(name, lang):
    with speaking(lang):
        _, figure = drawn(name)
    assert_legible(figure, smallest=7.5)
    assert not any(code in words_of(figure) for code in ("learned", "heuristic", "search"))


def test_bars_are_the_table():
    frame, figure = drawn("hand-worth")
    assert [bar.get_width() for axes in figure.axes for bar in axes.patches] == frame["value"].tolist()
    assert [number for axes in figure.axes for number in numbers_in(axes)] == frame["value"].round().tolist()


def test_lines_are_the_table():
    frame, figure = drawn("match-length")
    assert figure.axes[0].lines[0].get_xydata().tolist() == frame[["x", "value"]].to_numpy().tolist()


def test_cells_are_the_table_and_the_writer_chooses_the_bids():
    frame, figure = drawn("declare-gain-all", bids="2-7")
    wanted = frame.loc[frame["bid"].between(2, 7), "gain"].tolist()
    assert numbers_in(figure.axes[0]) == pytest.approx(wanted, abs=0.501, nan_ok=True)


def test_the_two_meanings_of_a_declares_gain_are_labelled():
    assert "on chosen hands" in words_of(analyzer.figure("declare-gain-chosen", SAMPLE, lang="en"))
    assert "on every hand" in words_of(analyzer.figure("declare-gain-all", SAMPLE, lang="en"))


def test_a_success_map_shows_attempts_and_its_table_keeps_every_hand():
    frame, figure = drawn("ordinary-success")
    left_out = frame["hands"].sum() - frame["attempts_hands"].sum()
    assert left_out > 0 and f"left out: {left_out:,}" in words_of(figure)
    shown = (100 * frame["attempts_made"]).tolist()
    assert numbers_in(figure.axes[0]) == pytest.approx(shown, abs=1, nan_ok=True)
    assert "include hopeless" not in words_of(figure)


def test_only_old_data_excuses_its_highest_bids():
    figure = analyzer.figure("ordinary-success", SAMPLES / "report-format-1", lang="en")
    assert "include hopeless hands" in words_of(figure)


def test_a_figure_names_where_it_came_from_and_has_the_size_asked_for():
    settings = {"deals": 1000, "seed": 7, "bot": "heuristic", "lang": "en"}
    figure = analyzer.figure("Declare_Gain_All", width=6, height=4, dpi=200, **settings)
    assert all(part in words_of(figure) for part in ("350 deals", "classic rules", "rule-based", "seed 7"))
    assert figure.canvas.get_width_height() == (1200, 800)


def test_a_run_gives_the_figures_that_it_has_tallies_for():
    forced = analyzer.simulate(300, force="reveal", seed=1)
    assert figures_in(evidence_of_run(forced)) == ["reveal-success-forced"]
    assert "Every hand" in words_of(analyzer.figure("reveal-success-forced", forced, lang="en"))
    plain = evidence_of_run(analyzer.simulate(300, premiums=False, seed=1))
    assert figures_in(plain) == ["ordinary-success", "bids", "seats"]
    with pytest.raises(ValueError, match=r"lacks what.*reveal-success-forced"):
        analyzer.figure("bids", forced, lang="en")


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("declare-gain", {}, r"mean declare-gain-all or declare-gain-chosen\?"),
        ("reveal-gain-forced", {}, r"mean reveal-gain-chosen or reveal-gain-all\?"),
        ("bids", {"width": 0}, "width must be"),
        ("bids", {"lang": "fr"}, "en or ja"),
        ("bids", {"deals": 0}, "deals must be"),
        ("bids", {"source": SAMPLE, "seed": 1}, "seed cannot go with saved data"),
        ("void-worth", {"source": SAMPLES / "report-format-1"}, "lacks what"),
        ("void-worth", {"source": SAMPLE, "reference": "5%"}, "cannot be a percentage"),
    ],
)
def test_bad_requests_name_their_cause(name, settings, cause):
    with pytest.raises(ValueError, match=cause):
        analyzer.figure(name, **settings)
