from itertools import combinations

import matplotlib as mpl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from analyzer import simulate
from analyzer.common.language import speaking
from analyzer.features.simulate.figures import run_subtitle, save_heat_maps
from analyzer.features.simulate.folder import map_paths
from analyzer.game.auction import DECLARE
from analyzer.output.drawing import style
from analyzer.output.drawing.success_maps import TITLES, success_frame, success_map
from analyzer.output.run_wording import plan_footer

pytestmark = pytest.mark.filterwarnings("error:Glyph")


@pytest.fixture(scope="module")
def run():
    return simulate(20_000, bot="random", force="declare", holder="heuristic", seed=2**53 - 1)


def declare_map(run):
    cells = success_frame(run.tallies, DECLARE)
    return success_map(cells, TITLES[DECLARE](), run_subtitle(run, DECLARE), plan_footer(run.plan, run.deals))


def test_the_csv_holds_the_run_s_figures_and_is_what_is_drawn(run, tmp_path):
    save_heat_maps(run, [map_paths(tmp_path, premium) for premium in range(3)])
    cells = pd.read_csv(tmp_path / "declare.csv")
    rows = run.frame().query("premium == 'declare'").groupby(["trump", "bid"])[["hands", "made_count"]].sum()
    assert cells.set_index(["trump", "bid"])[["hands", "made_count"]].sort_index().equals(rows)
    texts = [text.get_text() for text in declare_map(run).axes[0].texts]
    assert [float(text.rstrip("%*")) / 100 for text in texts[::3]] == pytest.approx(cells["made"], abs=0.01)
    assert [text.endswith("*") for text in texts[::3]] == (cells["hands"] < 100).tolist()
    assert texts[2::3] == [f"{hands:,}" for hands in cells["hands"]]
    assert pd.read_csv(tmp_path / "reveal.csv")["hands"].sum() == 0


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_no_text_is_clipped_or_overlaps_or_lacks_a_glyph(run, lang):
    with speaking(lang):
        figure = declare_map(run)
    FigureCanvasAgg(figure).draw()
    axes = figure.axes[0]
    texts = [*figure.texts, *axes.texts, *axes.get_yticklabels(), axes.xaxis.label]
    boxes = [text.get_window_extent() for text in texts]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_files_repeat_whatever_the_user_s_settings_and_leave_them_alone(run, kind):
    first = style.figure_bytes(declare_map(run), kind)
    with mpl.rc_context({"font.family": "serif", "savefig.dpi": 30, "axes.grid": True}):
        assert style.figure_bytes(declare_map(run), kind) == first
        assert mpl.rcParams["font.family"] == ["serif"]
