import csv
import io
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

import analyzer
from analyzer.cli.main import main
from analyzer.common.errors import Interrupted
from analyzer.common.language import speaking
from analyzer.drawing.options import DEFAULT_OPTIONS
from analyzer.game.rules import Rules
from analyzer.study.comparison.comparison import ANY_TRUMP, checked_sides, compare_rules
from analyzer.study.comparison.figure import comparison_figure, figure_text
from analyzer.study.comparison.wording import finding
from analyzer.study.matches.luck_and_skill import better_player_leads
from analyzer.study.matches.match import run_matches
from analyzer.study.trials.measuring import paired_change, paired_sums
from tests.figure_checks import assert_legible, words_of

pytestmark = pytest.mark.usefixtures("in_own_folder")


def compared(*named, deals=3000, jobs=1, **settings):
    return compare_rules(*checked_sides(named), deals, seed=1, jobs=jobs, **settings)


def overall(result):
    return {row.measure: row for row in result.rows if row.trump == ANY_TRUMP}


def run(*words, status=0):
    result = CliRunner().invoke(main, ["compare", "--deals=600", "--seed=1", "--lang=en", *words])
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def test_each_side_is_what_simulate_and_match_give():
    result, revised = compared("revised"), Rules("revised")
    rows = overall(result)
    hands = analyzer.simulate(3000, rules="revised", seed=1).frame()
    declares = hands[hands["premium"] == "declare"]
    assert rows["declare-rate"].b.value == declares["hands"].sum() / 9000
    assert rows["declare-made"].b.value == declares["made_count"].sum() / declares["hands"].sum()
    hearts = next(row for row in result.rows if row[:2] == ("declare-made", 2))
    assert hearts.b.hands == declares.loc[declares["trump"] == "H", "hands"].sum()
    assert rows["seat-1-margin"].b.value == hands.loc[hands["seat"] == 1, "margin_sum"].sum() / 3000
    games = run_matches(Rules("revised", length=None, target=100), result.matches, seed=1)
    assert rows["game-length"].b.value == games.length.value
    assert rows["first-dealer-wins"].b.value == games.sums.wins[2].mean.value
    leads = better_player_leads("learned", "heuristic", rules=revised, matches=result.matches, seed=1, jobs=1)
    assert rows["skill"].b.value == leads[-1].mean.value > 0.6


def test_the_error_of_a_paired_change_is_its_spread_over_many_runs():
    rng = np.random.default_rng(1)
    sizes = rng.integers(4, size=(300, 2000))
    made = rng.binomial(sizes, 0.6)
    more = rng.integers(2, size=sizes.shape)
    sums = paired_sums({"x": (2 * made, sizes, 2)}, {"x": (2 * (made + more), sizes + more, 2)})
    changes = [paired_change(sums, "x", (run,)) for run in range(2000)]
    error = np.mean([each.se for each in changes])
    assert error == pytest.approx(np.std([each.value for each in changes]), rel=0.05)
    assert error < np.hypot(*sums["x"].mean.se).mean() / 2


def test_what_is_the_same_on_both_sides_has_no_error():
    part = {"x": (np.array([0, 1, 2, 0, 3]), np.array([1, 2, 3, 0, 3]), 1)}
    assert paired_change(paired_sums(part, part), "x")[:3] == pytest.approx((0, 0, 0), abs=1e-7)


def test_the_result_does_not_depend_on_the_jobs():
    one, two = (compared("revised", deals=9000, bot="heuristic", jobs=jobs).to_json() for jobs in (1, 2))
    assert one == two


def test_the_finding_follows_the_numbers():
    with speaking("en"):
        assert "declare falls from " in finding(compared("classic declare 0"))
        assert "deals in a game rises" in finding(compared("classic exact 10/10/10"))
        assert "no clear change" in finding(compared("classic length 10", deals=500))


def test_ctrl_c_keeps_what_was_finished():
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        compared("revised", deals=50_000, progress=stop)
    fields = stopped.value.result.to_json()
    assert not fields["complete"] and 0 < fields["matches"] < fields["deals"] < 50_000


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("by_trump", [False, True])
def test_the_figure_is_legible_and_names_both_rules(lang, by_trump):
    result = compared("classic declare 213", "revised declare 457")
    with speaking(lang):
        figure = comparison_figure(result, figure_text(result), DEFAULT_OPTIONS, by_trump=by_trump)
    assert_legible(figure, smallest=7.5)
    assert all(part in words_of(figure) for part in ("213", "457")) and "learned" not in words_of(figure)


def test_json_and_csv_agree_and_the_flags_override_both_sides():
    words = ["--rules", "revised declare 20", "--to", "50", "--first-trump", "D"]
    fields = json.loads(run(*words, "--format=json"))
    assert [fields[side]["game_to"] for side in "ab"] == [50, 50] and fields["b"]["first_trump"] == "D"
    rows = list(csv.DictReader(io.StringIO(run(*words, "--format=csv"))))
    assert [row["b"] for row in rows] == ["" if row["b"] is None else str(row["b"]) for row in fields["rows"]]
    assert (rows[0]["a_rules"], rows[0]["b_rules"]) == ("classic", "revised declare 20")


def test_the_table_comes_after_the_finding_and_fits_a_terminal():
    text = run("revised", "--no-premiums")
    assert text.startswith(("Going from", "These deals")) and "Success rate of declares" not in text
    assert max(len(line) for line in text.splitlines() if "±" in line) <= 80


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "one set of rules or two"),
        (["classic", "declare", "20"], "in quotes"),
        (["classic"], "nothing to compare"),
        (["revised", "--by-trump"], "needs --figure"),
        (["revised", "--title", "x"], "needs --figure"),
        (["revised", "--figure", "x.pdf"], ".png or .svg"),
        (["revised", "--figure", "x.png", "--scale=-5,5"], "between 0% and 100%"),
        (["classic declare 5", "--first-trump", "D"], "needs --rules revised"),
        (["classic trick 0 exact 0/0/0"], "needs points"),
    ],
)
def test_refusals(words, cause):
    assert cause in run(*words, status=2)


def test_a_few_cases_get_a_range_and_a_bound_gets_no_reach():
    lines = run("revised").splitlines()
    assert "<0.1% " in next(line for line in lines if "No trump" in line)
    assert re.search(r"reveals +\d+–\d+% +\d+ +\d+–\d+% ", "\n".join(lines))
