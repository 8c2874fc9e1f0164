import re
from pathlib import Path

import pytest

from analyzer.common.errors import BadInput
from analyzer.conditions.parsing import parse_condition, parse_groups

PAGE = (Path(__file__).parents[2] / "docs" / "conditions.md").read_text(encoding="utf-8")


def table(heading, columns):
    """Return the phrases in some columns of the table that has this heading, cell by cell."""
    rows = PAGE[PAGE.index(heading) :].split("| --- |", 1)[1].split("\n\n")[0].splitlines()[1:]
    return [[re.findall("`(.+?)`", cell) for cell in row.split("|")[1 : 1 + columns]] for row in rows]


@pytest.mark.parametrize(("english", "japanese"), table("## What can be counted", 2))
def test_what_can_be_counted_is_the_same_in_both_languages(english, japanese):
    counted = [{parse_groups(f"{name} + bid", "kept")[0] for name in names} for names in (english, japanese)]
    assert counted[0] & counted[1]


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        row
        for heading in ("# Other parts", "# Sums", "# Moments of play", "# Naming a card")
        for row in table(heading, 2)
    ],
)
def test_each_part_that_is_shown_means_the_same_in_both_languages(english, japanese):
    meant = [{parse_condition(text, "kept") for text in texts} for texts in (english, japanese)]
    assert not japanese or meant[0] & meant[1]


@pytest.mark.parametrize("texts", [row[0] for row in table("## Conditions with two readings", 1)])
def test_each_condition_with_two_readings_is_refused(texts):
    for text in texts:
        with pytest.raises(BadInput, match=r"more than one way|two things"):
            parse_condition(text, "kept")
