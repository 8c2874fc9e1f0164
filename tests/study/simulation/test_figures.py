import pandas as pd
import pytest

from analyzer import simulate
from analyzer.common.language import speaking
from analyzer.game.auction import DECLARE, PASS
from analyzer.study.simulation.figures import save_heat_maps, success_frame, success_map
from analyzer.study.simulation.folder import map_paths
from analyzer.study.simulation.run import open_run
from tests.figure_checks import assert_legible, words_of
from tests.tabletop import SAMPLES


@pytest.fixture(scope="module")
def run():
    return simulate(20_000, bot="random", force="declare", holder="heuristic", seed=2**53 - 1, jobs=1)


def rate_of(label):
    """Read a cell, which is a percentage, a count such as 0/4, or a dash."""
    part, _, whole = label.strip("<>%").replace("–", "nan").partition("/")
    return float(part) / float(whole or 100)


@pytest.mark.slow
def test_the_csv_counts_every_hand_and_the_map_shows_the_attempts(run, tmp_path):
    save_heat_maps(run, [map_paths(tmp_path, premium) for premium in range(3)])
    cells = pd.read_csv(tmp_path / "declare.csv")
    rows = run.frame().query("premium == 'declare'").groupby(["trump", "bid"])[["hands", "made_count"]].sum()
    assert cells.set_index(["trump", "bid"])[["hands", "made_count"]].sort_index().equals(rows)
    figure = success_map(run, DECLARE)
    shown = [rate_of(text.get_text()) for text in figure.axes[0].texts]
    assert shown == pytest.approx(cells["attempts_made"].tolist(), abs=0.01, nan_ok=True)
    left_out = cells["hands"].sum() - cells["attempts_hands"].sum()
    assert left_out > 0 and f"left out: {left_out:,}" in words_of(figure)
    assert pd.read_csv(tmp_path / "reveal.csv")["hands"].sum() == 0


def test_a_run_of_the_first_release_claims_no_count_of_attempts():
    old = open_run(SAMPLES / "run-format-1")
    assert not any(name.startswith("attempts") for name in success_frame(old.tallies, PASS))
    assert "left out" not in words_of(success_map(old, PASS))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_map_is_legible_on_a_phone(run, lang):
    with speaking(lang):
        assert_legible(success_map(run, DECLARE), smallest=7.5)
