"""What the docs of the last release offered to programs is still there, but for the changelog's breaks."""

import json

import pytest

import analyzer
from tests.public_surface import PARTS, RELEASED, listed

QUICK = ("flags", "functions")
REMOVED = {"report --expert VALUE", "figure(expert=)", "figure(expert) is optional"}


@pytest.mark.parametrize(
    "part", [part if part in QUICK else pytest.param(part, marks=pytest.mark.slow) for part in PARTS]
)
def test_nothing_documented_is_gone(part):
    released = set(json.loads(RELEASED.read_text(encoding="utf-8"))[part])
    released = {name for name in released if "card_wins." not in name}  # its keys are the cards kept
    assert released
    assert sorted(released - REMOVED - set(listed(part))) == []


def test_every_public_name_loads():
    assert [getattr(analyzer, name).__name__ for name in analyzer.__all__] == analyzer.__all__
