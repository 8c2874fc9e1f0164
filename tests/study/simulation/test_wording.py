from dataclasses import replace

import pytest

from analyzer.bots.lineup import make_lineup
from analyzer.game.rules import Rules
from analyzer.study.simulation.run import make_plan
from analyzer.study.simulation.wording import whose_rates

HINT = " Among experts: --holder search --defenders search"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "These are the rates of learned." + HINT),
        ({"defenders": "search"}, "These rates pool the bots above." + HINT),
        ({"bots": ("search", "random", "random")}, "These rates pool the bots above." + HINT),
        ({"bots": ("search",) * 3, "rules": Rules(premiums=False)}, "These are the rates of search."),
        ({"bots": ("search",) * 3}, "These are the rates of search."),
        (
            {"holder": "search", "defenders": "search:samples=50"},
            "These are the calls of learned, with declares and reveals played among experts.",
        ),
    ],
)
def test_the_last_line_says_whose_rates_they_are(changes, said):
    assert whose_rates(replace(make_plan(make_lineup("learned"), seed=1), **changes)) == said
