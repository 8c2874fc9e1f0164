"""The article's part on what players say, with a verdict for each saying."""

from collections.abc import Iterator

from analyzer.common.language import Phrase
from analyzer.common.statistics import CLEAR, Estimate
from analyzer.common.terms import BEST, CALL_NAMES, SEAT, SEAT_NAMES, SEAT_PLACES, comma_separated
from analyzer.features.report.article.blocks import Block, Cell, Heading, TableBlock, cell_of
from analyzer.features.report.experiments.claims import claims
from analyzer.features.report.experiments.estimates import reading_of
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.examples import PARLETT_HAND, PARLETT_LAY
from analyzer.features.report.experiments.verdicts import Effect, Unit, Verdict
from analyzer.features.report.wording import value_text
from analyzer.game.cards import bid_of
from analyzer.game.names import cards_text

HOW_JUDGED = Phrase(
    "Each saying has one or more tests, with a bar that a useful effect must clear. It holds if all clear "
    "their bars by {clear} standard errors, and does not hold if one misses by as much. Gains are in points "
    "of margin, and pp is percentage points.",
    "格言ごとに検証項目を決め、実戦で意味のある差といえる基準を置きました。"
    "すべての項目が基準を標準誤差の{clear}倍以上の差で満たせば「成り立つ」、"
    "1つでも同じだけの差で満たさなければ「成り立たない」とします。損得の単位は得点差です。",
)
VERDICTS = {
    Verdict.HOLDS: Phrase("Holds", "成り立つ"),
    Verdict.FAILS: Phrase("Does not hold", "成り立たない"),
    Verdict.UNKNOWN: Phrase("Cannot tell", "判断できない"),
}
MEASURED, RESULT = Phrase("What was measured", "測ったもの"), Phrase("Result", "結果")
OVER, UNDER = Phrase("over {bar}", "{bar} より大"), Phrase("under {bar}", "{bar} より小")
TEST = Phrase("Test: {bars}. {outcome}; {count:,} cases.", "基準: {bars}。{outcome}（{count:,} 回）。")
# By `side_of`: within error, above, below.
OUTCOMES = (Phrase("Undecided", "判断できない"), Phrase("Met", "満たす"), Phrase("Not met", "満たさない"))
BESIDE = Phrase("For comparison; {count:,} cases.", "参考（{count:,} 回）。")

PARLETT = Phrase("Parlett's own example", "パーレットの例題")
PARLETT_TEXT = Phrase(
    "In the Penguin Book of Card Games, with ♥ trump and {hand} (suits reconstructed from the prose), he "
    "lays {lay} and bids 2. Here is where the advice ranks that lay with a pass, among the finalists that "
    "it played {samples:,} times each.",
    "『The Penguin Book of Card Games』の例題では、切り札が♥、手札が {hand}（スートは本文から復元）のとき、"
    "{lay} を伏せて2をビッドします。この伏せ方でパスする場合の順位を、"
    "advise の最終候補（各 {samples:,} 回プレイ）の中で調べました。",
)
PLACE, PLACE_OF = Phrase("Rank", "順位"), Phrase("{place} of {options}", "{options}案中 {place}位")
BEHIND = Phrase("Margin behind the best", "最善手との差")
BID_AND_CALL = Phrase("bid {bid}, {call}", "ビッド{bid}、{call}")


def lore_blocks(evidence: Evidence) -> Iterator[Block]:
    yield HOW_JUDGED(clear=CLEAR)
    for number, claim in enumerate(claims(evidence), start=1):
        yield Heading(f"{number}. {claim.saying}", VERDICTS[claim.verdict](), claim.verdict.name.lower())
        rows = [[Cell(each.label, _test(each)), cell_of(each.reading, each.unit)] for each in claim.effects]
        yield TableBlock([MEASURED(), RESULT()], rows, claim.source)
    yield from _parlett(evidence)


def _test(effect: Effect) -> str:
    if not effect.sides:
        return BESIDE(count=effect.reading.hands)
    places = {Unit.RATE: 0, Unit.RATE_GAP: 0, Unit.MARGIN: 1}.get(effect.unit, 2)
    bars = comma_separated(
        words(bar=value_text(bar, effect.unit, places))
        for words, bar in ((OVER, effect.over), (UNDER, effect.under))
        if bar is not None
    )
    return TEST(bars=bars, outcome=OUTCOMES[min(effect.sides)](), count=effect.reading.hands)


def _parlett(evidence: Evidence) -> Iterator[Block]:
    sums, samples = evidence["parlett"], evidence.deals_of("parlett")
    yield Heading(PARLETT())
    yield PARLETT_TEXT(hand=PARLETT_HAND, lay=PARLETT_LAY, samples=samples)
    rows = [
        [
            Cell(SEAT_NAMES[seat]().capitalize(), SEAT_PLACES[seat]()),
            Cell(PLACE_OF(place=sums["place"][seat], options=sums["options"][seat])),
            Cell("–")
            if sums["place"][seat] == 1
            else cell_of(reading_of(Estimate(*sums["cost"][seat]), samples), Unit.MARGIN),
            Cell(cards_text(laid), BID_AND_CALL(bid=bid_of(laid), call=CALL_NAMES[call]())),
        ]
        for seat, (laid, call) in enumerate(sums["best"].tolist())
    ]
    yield TableBlock([SEAT(), PLACE(), BEHIND(), BEST()], rows)
