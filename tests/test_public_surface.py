"""Whatever a release offered to programs is still there."""

import json

import pytest

import analyzer
from tests.public_surface import PARTS, listed
from tests.tabletop import SAMPLES

QUICK = ("flags", "functions")


@pytest.mark.parametrize(
    "part", [part if part in QUICK else pytest.param(part, marks=pytest.mark.slow) for part in PARTS]
)
def test_nothing_released_is_gone(part):
    releases = [json.loads(path.read_text(encoding="utf-8")) for path in SAMPLES.glob("surface-*.json")]
    released = {name for surface in releases for name in surface.get(part, ())}
    assert released
    assert sorted(released - set(listed(part))) == []


def test_every_public_name_loads():
    assert [getattr(analyzer, name).__name__ for name in analyzer.__all__] == analyzer.__all__
