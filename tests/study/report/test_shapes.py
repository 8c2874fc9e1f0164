import numpy as np
import pytest

from analyzer.game.cards import HEARTS, NO_TRUMP
from analyzer.game.notation.parsing import parse_cards
from analyzer.study.report.experiments.shapes import REVEAL_KINDS, reveal_kinds


@pytest.mark.parametrize(
    ("kept", "trump", "bid", "kind"),
    [
        ("♠AQ1086 ♣Q976", HEARTS, 0, "safe-zero"),
        ("♠Q1086 ♦7 ♣Q976", HEARTS, 0, "nearly-safe-zero"),
        ("♠Q1086 ♥6 ♣Q976", HEARTS, 0, "other"),
        ("♠AK86 ♥A ♣Q976", NO_TRUMP, 3, "safe-no-trump"),
        ("♠AK86 ♥K ♣Q976", NO_TRUMP, 2, "nearly-safe-no-trump"),
        ("♥AKJ987 ♣Q97", HEARTS, 6, "solid-trumps"),
    ],
)
def test_kinds_of_hand_for_a_reveal(kept, trump, bid, kind):
    assert (
        REVEAL_KINDS[reveal_kinds(*(np.array([each]) for each in (parse_cards(kept), trump, bid)))[0]] == kind
    )
