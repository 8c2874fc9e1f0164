import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import analyzer
from analyzer.bots.lineup import make_lineup
from analyzer.cli.main import main
from analyzer.cli.screens.duel import duel_summary
from analyzer.engine.dealing import deal_batch
from tests.tabletop import DOCS, stop_after

MANUAL = DOCS / "duels.md"


def printed(*args):
    result = CliRunner().invoke(main, ["duel", "--lang", "en", "--seed", "1", *args])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_figures_are_those_of_three_playings_with_the_deal_as_unit():
    margins, made, others_made, held = np.zeros((4, 300))
    for seat in range(3):
        batch = deal_batch(7, 0, 300)
        make_lineup(["heuristic" if each == seat else "random" for each in range(3)]).run(batch)
        points, exact = batch["points"].astype(float), batch["tricks"] == batch["bids"]
        margins += (points[:, seat] - (points[:, seat - 1] + points[:, seat - 2]) / 2) / 3
        made += exact[:, seat] / 3
        others_made += (exact.sum(axis=1) - exact[:, seat]) / 6
        held += batch["holder"] == seat
    result = analyzer.duel("heuristic", "random", deals=300, seed=7)
    assert result.margin == pytest.approx(margins.mean())
    assert result.margin_se == pytest.approx(margins.std(ddof=1) / np.sqrt(300))
    assert result.made == pytest.approx([made.mean(), others_made.mean()])
    assert (result.hands, result.premium_count) == ([900, 1800], [held.sum(), 0])


@pytest.mark.parametrize("bot", ["random", "learned"])
def test_a_bot_against_itself_is_exactly_level(bot):
    result = analyzer.duel(bot, bot, deals=500)
    assert (result.margin, result.margin_se) == (0, 0) and result.made[0] == result.made[1]


def test_one_seed_gives_one_result_whatever_the_jobs():
    results = [analyzer.duel("learned", "random", deals="1k", seed=2, jobs=jobs) for jobs in (1, 3)]
    assert results[0] == results[1] != analyzer.duel("learned", "random", deals=1000, seed=3)


def test_without_premiums_nobody_calls():
    assert analyzer.duel("heuristic", "learned", deals=500, premiums=False).premium_count == [0, 0]


@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_deals():
    with pytest.raises(KeyboardInterrupt) as stopped:
        analyzer.duel("heuristic", "random", deals=1e9, seed=1, progress=stop_after(1))
    part = stopped.value.result
    assert not part.complete
    assert part.margin == analyzer.duel("heuristic", "random", deals=part.deals, seed=1).margin


@pytest.mark.parametrize("settings", [{"deals": 0}, {"seed": -1}, {"jobs": 0}, {"timeout": 0}])
def test_bad_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        analyzer.duel("random", "random", **settings)


def test_every_format_gives_the_same_margin():
    args = ("random", "heuristic", "--deals", "400")
    fields = json.loads(printed(*args, "--format", "json"))
    a, b = csv.DictReader(printed(*args, "--format", "csv").splitlines())
    assert (a["bot"], float(a["margin"]), float(a["made"])) == ("random", fields["margin"], fields["made"][0])
    assert float(b["margin"]) == -fields["margin"] / 2
    assert f"{fields['margin']:+.2f}" in printed(*args) and "B is the stronger" in printed(*args)
    assert "B のほうが強い" in printed(*args, "--lang", "ja")


def test_one_deal_has_no_error_and_no_verdict():
    assert json.loads(printed("learned", "random", "--deals", "1", "--format", "json"))["margin_se"] is None
    table = printed("learned", "random", "--deals", "1")
    assert "Duel: 1 deal, played" in table and "One deal cannot tell" in table


@pytest.mark.parametrize(
    ("margin", "verdict"), [(1.9, "cannot tell"), (-2.5, "B looks the stronger"), (3.1, "A is the stronger")]
)
def test_the_verdict_agrees_with_the_range_beside_it(margin, verdict):
    result = replace(analyzer.duel("random", "random", deals=50), margin=margin, margin_se=1.0)
    text = " ".join(map(str, duel_summary(result)))
    assert verdict in text and "±1.96" in text


@pytest.mark.slow
def test_the_example_in_the_manual(capsys):
    code = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) <= 10 and "20_000" in code
    names = {}
    exec(code.replace("20_000", "150"), names)
    result = names["result"]
    assert f"{result.margin:+.2f}" in capsys.readouterr().out
    assert result.premium_count[0] / result.hands[0] > result.premium_count[1] / result.hands[1]
