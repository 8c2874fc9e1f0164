"""What a figure must add where bids of 8 and 9 are mostly hands that never meant to make them."""

from functools import partial

from analyzer.analysis.simulation.pooling import pool
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.features.report.experiments.estimates import tallies_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.game.cards import TRICKS
from analyzer.output.success_tables import SPOILER, given_up_bids

GIVEN_UP = Phrase(
    "Bids of {bids} include hopeless hands, where {bot} gives up its bid to spoil the others'.",
    "ビッド{bids}には、{bot} が成功をあきらめて妨害に回った手札を含みます。",
)
NINE_UNTRIED = Phrase(
    "A 99 takes a bid of 9, and {bot} made {made:,} of its {hands:,}: it overlooks the rare hands that "
    "could. A person who spots them will score 99 more often.",
    "99点にはビッド9が必要ですが、{bot} の成功は {hands:,} 回中 {made:,} 回です。"
    "9トリック取れるまれな手札を見逃すためで、見逃さない人なら99点はもっと出ます。",
)


def given_up_notes(evidence: Evidence) -> list[str]:
    bids = _given_up(evidence)
    return [GIVEN_UP(bids=comma_separated([str(bid) for bid in bids]), bot=SPOILER)] if bids else []


def perfect_score_notes(evidence: Evidence) -> list[str]:
    if TRICKS not in _given_up(evidence):
        return []
    nines = pool(tallies_of(evidence), None, bid=TRICKS)
    return [NINE_UNTRIED(bot=SPOILER, made=round(nines.made.value * nines.hands), hands=nines.hands)]


def _given_up(evidence: Evidence) -> list[int]:
    return given_up_bids(partial(pool, tallies_of(evidence)), evidence.plan.bots)
