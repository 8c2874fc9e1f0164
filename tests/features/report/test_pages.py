import base64
import io
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from analyzer.common.clustered_means import cluster_sums, stacked
from analyzer.common.language import speaking
from analyzer.features.report.article.findings import findings
from analyzer.features.report.article.pages import Caption, figure_command, pages
from analyzer.features.report.experiments.data_file import open_evidence
from analyzer.features.report.experiments.runner import measure
from analyzer.features.report.figures.catalogue import FIGURES
from analyzer.output.drawing.style import BLOG_SIZE
from tests.tabletop import SAMPLES

EVIDENCE = open_evidence(SAMPLES / "report-format-1")


def texts(evidence):
    captions = {name: Caption(*design.picture(evidence)[:2]) for name, design in FIGURES.items()}
    return pages(evidence, captions, BLOG_SIZE)


def with_gains(own_table, change_among_experts):
    """The sample, with every chosen call gaining so much."""

    def sure(margin, shape):
        doubled = 2 * margin + np.tile([-8, 8], 200)
        return stacked([cluster_sums(np.multiply.outer(doubled, np.ones(shape)), unit=2)] * 3)

    changed = {
        "calls": EVIDENCE["calls"] | {"chosen_gain": sure(own_table, (5, 10))},
        "experts": EVIDENCE["experts"] | {"gain": sure(change_among_experts, ())},
    }
    return replace(EVIDENCE, experiments={**EVIDENCE.experiments, **changed})


def test_the_words_follow_the_numbers():
    assert findings(EVIDENCE)[0].lead.startswith("We cannot tell")
    assert findings(with_gains(8, 0))[0].lead.startswith("A well-chosen declare pays")
    assert findings(with_gains(-8, 0))[0].lead == "The bot's declares lose margin."
    assert "think again among experts" in findings(with_gains(8, -20))[0].lead


@pytest.mark.parametrize(("change", "is_said"), [(-20, True), (-2, False)])
def test_it_says_when_experts_change_the_answer(change, is_said):
    assert ("That changes the answer." in texts(with_gains(8, change))["report.md"]) == is_said


def test_one_deal_settles_nothing():
    article = texts(measure(1, seed=1))["report.md"]
    assert article.count(": Cannot tell\n") == 9 and not re.search(r"\b(nan|inf|None)\b", article)


def test_a_bots_name_stays_text(monkeypatch):
    name = "cmd:run <b>it</b> [x](y); echo '$HOME'"
    evidence = replace(EVIDENCE, plan=replace(EVIDENCE.plan, bots=(name,) * 3))
    written = texts(evidence)
    assert "<b>" not in written["index.html"] and "&lt;b&gt;it" in written["index.html"]
    assert not any("<b>" in line for line in written["report.md"].splitlines() if line[:4] != "    ")
    monkeypatch.setattr("sys.platform", "linux")
    assert name in shlex.split(figure_command("bids", evidence, BLOG_SIZE))


def test_the_japanese_page_carries_its_glyphs():
    with speaking("ja"):
        page = texts(EVIDENCE)["index.html"]
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", page)[1])))
    used = {ord(each) for each in re.sub("<[^>]*>", "", page) if not each.isascii()}
    assert len(used) > 200 and "".join(map(chr, used - font.getBestCmap().keys())) == ""
