"""The section on what players say, with a verdict for each saying and David Parlett's worked example."""

from analyzer.common.language import Phrase
from analyzer.common.statistics import CLEAR, Estimate
from analyzer.common.terms import BEST, SEAT, SEAT_NAMES, capitalised, comma_separated
from analyzer.features.report.article.blocks import (
    MEASURED,
    RESULT,
    Block,
    NamedFigure,
    Section,
    TextTable,
    Tip,
    Tips,
)
from analyzer.features.report.article.claims import Claim, Effect, claims
from analyzer.features.report.article.hands import drawn_bid
from analyzer.features.report.estimates import reading_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.examples import PARLETT_HAND, PARLETT_LAY, PARLETT_TRUMP
from analyzer.features.report.wording import exact_text, points_text, sentences
from analyzer.game.auction import DECLARE
from analyzer.game.names import cards_text
from analyzer.game.record import Stage
from analyzer.output.card_text import choice_text
from analyzer.output.drawing.readings import NumberFormat, Unit

TITLE = Phrase("What players say, tested", "格言は本当か")
OPENING = Phrase(
    "We put nine pieces of table wisdom to the test. Players attribute the first to David Parlett, and the "
    "next two are paraphrased from his Penguin Book of Card Games.",
    "よく聞く9つの格言を確かめました。1つめはデビッド・パーレットの言葉と伝えられるもの、"
    "続く2つは著書『The Penguin Book of Card Games』の記述の要旨です。",
)
# Both are by outcome: too close to tell, met, missed.
VERDICTS = (
    Phrase("Cannot tell.", "判断できず。"),
    Phrase("True.", "本当。"),
    Phrase("Not borne out.", "成り立たない。"),
)
OUTCOMES = (
    Phrase("too near the bar to tell", "基準に近く判断できず"),
    Phrase("met", "満たす"),
    Phrase("not met", "満たさない"),
)
PARTLY_TRUE = Phrase(
    "Only partly true.",
    "一部だけ本当。",
)
SAYING = Phrase("“{saying}.” {verdict}", "「{saying}」→ {verdict}")
METHOD = Phrase(
    "Each test has a bar that a useful effect must clear. A saying is true if every test clears its bar by "
    "{clear} standard errors, and is not borne out if one misses by as much. That is stricter than the 95% "
    "range, and the bar is not zero, so a result can be clear of zero and still too near the bar to tell. A "
    "gap between two rates is in percentage points.",
    "検証項目ごとに、実戦で意味のある差といえる基準を決めました。"
    "すべての項目が標準誤差の{clear}倍以上の差で基準を満たせば「本当」、"
    "1つでも同じだけ外れれば「成り立たない」です。これは95%区間より厳しく、基準も0ではないので、"
    "区間が0をまたがなくても「判断できず」になることがあります。率どうしの差の単位はパーセントポイントです。",
)
TEST = Phrase("Test", "基準")
OVER, UNDER = Phrase("over {bar}", "{bar}超"), Phrase("under {bar}", "{bar}未満")
TESTED = Phrase("{bars}: {outcome}", "{bars}：{outcome}")
COUNTED = Phrase("{label} ({hands:,} {hands:case|cases})", "{label}（{hands:,}回）")

PARLETT = Phrase(
    "Parlett's book works through the hand above, and lays {lay} for a bid of 2.",
    "上の手は、パーレットが本で解説している例題です。本の答えは{lay}を伏せてビッド2。",
)
PARLETT_AGREES = Phrase(
    "With the lead, we find nothing clearly better.",
    "最初にリードする席では、これより明らかに良い形は見つかりませんでした。",
)
PARLETT_TRAILS = Phrase(
    "With the lead, the choice shown does {cost} better than passing with his cards.",
    "最初にリードする席なら、図の形のほうが、本の3枚でパスするより{cost}得でした。",
)
AN_EXCEPTION = Phrase(
    "It has few trumps for a declare: rules of thumb have their exceptions.",
    "切り札は少なめですが、目安には例外もあるという一例です。",
)
PARLETT_METHOD = Phrase(
    "The suits of Parlett's hand are reconstructed from his prose, which names no seat. It was ranked as "
    "advise ranks, with {samples:,} deals for each choice.",
    "例題のスートは本文から復元したもので、席の指定はありません。advise と同じ方法で、"
    "各候補を{samples:,}回ずつ試しました。",
)
BEHIND = Phrase("His lay trails by", "本の答えとの差")


def sayings(evidence: Evidence) -> Section:
    tested, parlett, samples = claims(evidence), evidence["parlett"], evidence.deals_of("parlett")
    costs = [reading_of(Estimate(*cost), samples) for cost in parlett["cost"]]
    best = parlett["best"].tolist()
    comparison = (
        PARLETT_TRAILS(cost=points_text(costs[0].value)) if costs[0].side_of() > 0 else PARLETT_AGREES()
    )
    blocks: list[Block] = [
        OPENING(),
        Tips([_verdict(claim) for claim in tested]),
        drawn_bid("parlett", PARLETT_HAND, PARLETT_TRUMP, *best[0]),
        sentences(PARLETT(lay=cards_text(PARLETT_LAY)), comparison, AN_EXCEPTION() * (best[0][1] == DECLARE)),
    ]
    by_seat = [
        (capitalised(name()), choice_text(Stage.BID, *choice), exact_text(cost, Unit.PLAIN))
        for name, choice, cost in zip(SEAT_NAMES, best, costs, strict=True)
    ]
    details: list[Block] = [
        METHOD(clear=CLEAR),
        TextTable(
            [MEASURED(), RESULT(), TEST()],
            [_test_row(effect) for claim in tested for effect in claim.effects if not effect.reading.is_thin],
        ),
        PARLETT_METHOD(samples=samples),
        TextTable([SEAT(), BEST(), BEHIND()], by_seat),
        NamedFigure("bid-totals"),
    ]
    return Section("sayings", TITLE(), blocks, details)


def _verdict(claim: Claim) -> Tip:
    """Give the verdict, and the findings that decide it."""
    is_mixed = claim.verdict < 0 and any(each.outcome > 0 for each in claim.effects)
    deciding = [each for each in claim.effects if is_mixed or each.outcome == claim.verdict]
    saying = SAYING(saying=claim.saying(), verdict=(PARTLY_TRUE if is_mixed else VERDICTS[claim.verdict])())
    return Tip(saying, sentences(*(each.finding for each in deciding if not each.reading.is_thin)))


def _test_row(effect: Effect) -> tuple[str, str, str]:
    bars = comma_separated(
        words(bar=NumberFormat(effect.unit).tick(bar))
        for words, bar in ((OVER, effect.over), (UNDER, effect.under))
        if bar is not None
    )
    outcome = OUTCOMES[effect.outcome]
    label = COUNTED(label=effect.finding, hands=effect.reading.hands)
    return label, exact_text(effect.reading, effect.unit), TESTED(bars=bars, outcome=outcome())
