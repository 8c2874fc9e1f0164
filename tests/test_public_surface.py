"""What the docs of the last release offered to programs is still there, but for the changelog's breaks."""

import json

import pytest

import analyzer
from analyzer.study.report.figures.catalogue import FIGURES
from analyzer.study.report.old_formats import FORMER_FIGURES
from tests.public_surface import PARTS, RELEASED, listed

QUICK = ("flags", "functions")
REMOVED = {"report --expert VALUE", "figure(expert=)", "figure(expert) is optional"}
REMOVED_FIGURES = {"what-to-lay", "first-lead", "declare-defence", "reveal-defence", "gain-by-risk"}


@pytest.mark.parametrize(
    "part", [part if part in QUICK else pytest.param(part, marks=pytest.mark.slow) for part in PARTS]
)
def test_nothing_documented_is_gone(part):
    released = set(json.loads(RELEASED.read_text(encoding="utf-8"))[part])
    released = {name for name in released if "card_wins." not in name}  # its keys are the cards kept
    assert released
    assert sorted(released - REMOVED - set(listed(part))) == []


def test_each_figure_that_is_gone_has_an_upgrade_step():
    upgrading = (RELEASED.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8").partition("### New")[0]
    assert not REMOVED_FIGURES & FIGURES.keys() and set(FORMER_FIGURES) >= REMOVED_FIGURES
    assert [name for name in REMOVED_FIGURES if f"`{name}`" not in upgrading] == []


def test_every_public_name_loads():
    assert [getattr(analyzer, name).__name__ for name in analyzer.__all__] == analyzer.__all__
