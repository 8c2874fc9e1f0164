"""The section on what players say, with a verdict for each saying and David Parlett's worked example."""

from analyzer.common.language import Phrase, _
from analyzer.common.statistics import CLEAR, Estimate
from analyzer.common.terms import CALL_NAMES, SEAT, SEAT_NAMES, capitalised, comma_separated
from analyzer.drawing.readings import NumberFormat, Unit
from analyzer.game.auction import PASS
from analyzer.game.names import cards_text
from analyzer.game.record import Stage
from analyzer.game.wording import choice_text
from analyzer.study.report.article.blocks import (
    TOO_FEW_DEALS,
    Block,
    NamedFigure,
    Section,
    TextTable,
    Tip,
    Tips,
)
from analyzer.study.report.article.claims import Claim, Effect, claims
from analyzer.study.report.article.hands import drawn_bid
from analyzer.study.report.example_hands import PARLETT_HAND, PARLETT_LAY, PARLETT_TRUMP
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.wording import exact_text, points_text, sentences
from analyzer.study.trials.measuring import reading_of

OPENING = Phrase(
    "We put some table wisdom to the test. Players attribute the first saying to David Parlett, and the "
    "next two are paraphrased from his Penguin Book of Card Games."
)
# Both are by outcome: too close to tell, met, missed.
VERDICTS = (
    Phrase("Cannot tell."),
    Phrase("True."),
    Phrase("Not borne out."),
)
OUTCOMES = (
    Phrase("too near the bar to tell"),
    Phrase("met"),
    Phrase("not met"),
)
PARTLY_TRUE = Phrase("Only partly true.")
SAYING = Phrase("“{saying}.” {verdict}")
METHOD = Phrase(
    "Each test has a bar that a useful effect must clear. "
    "A saying is true if every test clears its bar by {clear} standard errors, and is not borne out if one "
    "misses by as much. That is stricter than the 95% range, and the bar is not zero, so a result can be "
    "clear of zero and still too near the bar to tell. A gap between two rates is in percentage points."
)
OVER, UNDER = Phrase("over {bar}"), Phrase("under {bar}")
COUNTED = Phrase("{label} ({count:,} case)", "{label} ({count:,} cases)")

PARLETT = Phrase("Parlett's book works through the hand above, and lays {lay} for a bid of 2.")
PARLETT_TRAILS = Phrase("With the lead, it is {cost} better to lay {cards} and {call}.")
PARLETT_METHOD = Phrase(
    "The suits of Parlett's hand are reconstructed from his prose, which names no seat. "
    "It was ranked as advise ranks, with {samples:,} deals for each choice."
)


def sayings(evidence: Evidence) -> Section:
    tested, parlett, samples = claims(evidence), evidence["parlett"], evidence.deals_of("parlett")
    costs = [reading_of(Estimate(*cost), samples) for cost in parlett["cost"]]
    best = parlett["best"].tolist()
    comparison = (
        PARLETT_TRAILS(
            cards=cards_text(best[0][0]), call=CALL_NAMES[best[0][1]](), cost=points_text(costs[0].value)
        )
        if costs[0].side_of() > 0
        else _("With the lead, we find nothing clearly better.")
    )
    blocks: list[Block] = [
        OPENING(),
        Tips([_verdict(claim) for claim in tested]),
        NamedFigure("making-a-void"),
        drawn_bid("parlett", PARLETT_HAND, PARLETT_TRUMP, PARLETT_LAY, PASS),
        sentences(PARLETT(lay=cards_text(PARLETT_LAY)), comparison),
    ]
    by_seat = [
        (capitalised(name()), choice_text(Stage.BID, *choice), exact_text(cost, Unit.PLAIN))
        for name, choice, cost in zip(SEAT_NAMES, best, costs, strict=True)
    ]
    details: list[Block] = [
        METHOD(clear=CLEAR),
        TextTable(
            [_("What was measured"), _("Result"), _("Test")],
            [_test_row(effect) for claim in tested for effect in claim.effects if not effect.reading.is_thin],
        ),
        PARLETT_METHOD(samples=samples),
        TextTable([SEAT(), _("Best"), _("His lay trails by")], by_seat),
        *map(NamedFigure, ("bids", "bid-totals", "laid-by-rank", "laid-by-suit")),
    ]
    return Section("sayings", _("What players say, tested"), blocks, details)


def _verdict(claim: Claim) -> Tip:
    """Give the verdict, and the findings that decide it."""
    is_mixed = claim.verdict < 0 and any(each.outcome > 0 for each in claim.effects)
    verdict = (
        PARTLY_TRUE
        if is_mixed or any(each.sign_change for each in claim.effects)
        else VERDICTS[claim.verdict]
    )
    findings = [
        sentences(each.finding, each.sign_change) for each in claim.effects if not each.reading.is_thin
    ]
    return Tip(SAYING(saying=claim.saying(), verdict=verdict()), sentences(*findings) or TOO_FEW_DEALS())


def _test_row(effect: Effect) -> tuple[str, str, str]:
    bars = comma_separated(
        words(bar=NumberFormat(effect.unit).tick(bar))
        for words, bar in ((OVER, effect.over), (UNDER, effect.under))
        if bar is not None
    )
    outcome = OUTCOMES[effect.outcome]
    label = COUNTED(label=effect.finding, count=effect.reading.hands)
    return (
        label,
        exact_text(effect.reading, effect.unit),
        _("{bars}: {outcome}", bars=bars, outcome=outcome()),
    )
