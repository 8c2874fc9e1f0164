import base64
import io
import json
import re
import shlex
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from fontTools.ttLib import TTFont

from analyzer.cli.main import main
from analyzer.common.clustered_means import cluster_sums, stacked
from analyzer.common.language import speaking
from analyzer.drawing.options import DEFAULT_OPTIONS
from analyzer.study.report.article.blocks import DrawnHand, NamedFigure
from analyzer.study.report.article.hands import EXAMPLE_NAMES, advise_command, example_of
from analyzer.study.report.article.pages import Image, blocks_of, pages
from analyzer.study.report.article.sections import findings, sections
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.example_hands import EXAMPLES
from analyzer.study.report.figures.catalogue import figures_in
from analyzer.study.report.runner import measure
from analyzer.study.trials.measuring import binned
from tests.figure_checks import assert_legible
from tests.tabletop import SAMPLES

EVIDENCE, OLD_EVIDENCE = (open_evidence(SAMPLES / f"report-format-{number}") for number in (2, 1))


def texts(evidence, title=None):
    return pages(evidence, sections(evidence), defaultdict(lambda: Image("", "", 1, 1)), title=title)


def prose(evidence):
    """Return the Markdown that a reader sees without opening a fold."""
    return re.sub(
        r"<details>.*?</details>|ninety-nine-sim · .*", "", texts(evidence)["report.md"], flags=re.S
    )


def with_sums(experiment, **sums):
    return replace(EVIDENCE, experiments={**EVIDENCE.experiments, experiment: EVIDENCE[experiment] | sums})


@pytest.mark.parametrize("enough", [4, 6])
def test_the_rule_for_declaring_follows_the_numbers(enough):
    trumps = np.repeat(np.arange(10), 200)
    gain = binned(np.where(trumps >= enough, 7, -9) + np.tile([-1, 1], 1000), (0, 4), (trumps, 10))
    tip = findings(with_sums("calls", shape_gain=stacked([gain] * 3)))[0]
    assert tip.advice == f"Declare if you keep {enough} trumps or more." and "gains 7.0 points" in tip.reason


@pytest.mark.parametrize(
    ("gain", "verdict"),
    [(3, "Make a void when you can"), (-3, "Do not make a void"), (0, "neither gains nor loses")],
)
def test_the_advice_on_voids_follows_the_paired_trial(gain, verdict):
    assert verdict in prose(with_sums("lays", make_a_void=cluster_sums(gain + np.tile([-1, 1], 100))))


def test_the_prose_rounds_as_a_magazine_does():
    assert not re.search(r"\d\.\d\d|[1-9]\.\d%|\d ±|learned|heuristic|search:", prose(EVIDENCE))


@pytest.mark.parametrize("evidence", [EVIDENCE, OLD_EVIDENCE])
def test_every_figure_has_one_place(evidence):
    blocks = [block for section in sections(evidence) for block in blocks_of(section)]
    assert sorted(each.name for each in blocks if isinstance(each, NamedFigure)) == sorted(
        figures_in(evidence)
    )


def test_old_data_keeps_its_own_crib_sheet():
    assert "version 0.1, whose sheet is larger" in texts(OLD_EVIDENCE)["crib-sheet.html"]


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "bot"), [(1, "learned"), (300, "random")])
def test_a_few_deals_settle_nothing(deals, bot):
    evidence = measure(deals, bot=bot, seed=1, jobs=1)
    article = texts(evidence)["report.md"]
    assert not findings(evidence) and "Too few deals" in article
    assert not re.search(r"\b(nan|inf|None)\b", article)


@pytest.mark.slow
def test_advise_agrees_with_every_example():
    evidence = measure(20_000, seed=2, jobs=1)
    examples = [example for name in EXAMPLE_NAMES if (example := example_of(evidence, name))]
    assert {bool(example.view.calls) for example in examples} == {True, False}
    for example in examples:
        words = shlex.split(advise_command(example, evidence.deals_of(EXAMPLES)))[1:]
        result = CliRunner().invoke(main, [*words, "--format", "json", "--jobs", "1"])
        best = json.loads(result.stdout)["options"][0]
        assert best["made"] == pytest.approx(example.made), words


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_example_hand_is_legible(lang):
    with speaking(lang):
        hands = [
            each for section in sections(EVIDENCE) for each in section.blocks if isinstance(each, DrawnHand)
        ]
        assert len(hands) > 5
        for hand in hands:
            assert_legible(hand.draw(hand.text, DEFAULT_OPTIONS))


def test_a_bots_name_and_a_title_stay_text():
    name = "cmd:run <b>it</b> [x](y); echo '$HOME'"
    written = texts(replace(EVIDENCE, plan=replace(EVIDENCE.plan, bots=(name,) * 3)), title="<b>$1\n# mine")
    assert "<b>" not in written["index.html"] and "&lt;b&gt;it" in written["index.html"]
    assert written["report.md"].startswith(r"# \<b\>\$1 \# mine") and "<b>" not in written["report.md"]


@pytest.mark.slow
def test_the_japanese_page_carries_its_glyphs():
    with speaking("ja"):
        page = texts(EVIDENCE)["index.html"]
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", page)[1])))
    used = {ord(each) for each in re.sub("<[^>]*>", "", page) if not each.isascii()}
    assert len(used) > 200 and "".join(map(chr, used - font.getBestCmap().keys())) == ""
