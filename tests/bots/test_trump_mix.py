import numpy as np
import pytest

import analyzer
from analyzer.bots.lineup import make_lineup
from analyzer.game.names import TRUMP_CODES
from analyzer.game.rules_reading import checked_rules
from analyzer.study.matches.playing import play_matches


@pytest.mark.parametrize("bot", ["learned", "random"])
def test_single_deals_have_the_trumps_of_a_long_match(bot):
    played = play_matches(make_lineup(bot), checked_rules("revised", length=100), 1, 0, 200)
    in_matches = np.bincount(played.deals["trump"][played.number > 1], minlength=5) / (200 * 98)
    run = analyzer.simulate(20_000, bot=bot, rules="revised", seed=1)
    dealt, said = run.frame().groupby("trump")["hands"].sum() / 60_000, run.to_json()["trumps"]
    for code, share in zip(TRUMP_CODES, in_matches, strict=True):
        assert [dealt.get(code, 0), said.get(code, 0)] == pytest.approx([share, share], abs=0.015)


def test_a_fixed_trump_needs_no_mix():
    fields = analyzer.simulate(50, rules="revised", trump="NT", seed=1).to_json()
    assert "trumps" not in fields and {row["trump"] for row in fields["rows"]} == {"NT"}
