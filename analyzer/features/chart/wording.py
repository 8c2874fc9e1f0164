"""A question and its answer in words, the same around a table and on a figure."""

from math import isnan

from analyzer.analysis.conditions.condition import AllOf, Part, joined, parts_of
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import TRUMP, Term
from analyzer.analysis.conditions.wording import condition_text, term_name, value_text
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import (
    CALL_NAMES,
    MADE,
    MARGIN,
    MARGIN_EXPLAINED,
    NO_TRUMP_NAME,
    POINTS,
    SPAN,
    capitalised,
)
from analyzer.features.chart.answer import NO_TRUMPS_TO_COUNT, Answer, Cell
from analyzer.features.chart.measures import MEASURES, Kind, Measure
from analyzer.features.chart.question import Question
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.output.numbers import interval_text, percent, share_text, signed
from analyzer.output.run_wording import UNFINISHED

RARE = 10 * THIN  # hands in all: with fewer, most groups will be thin

ASKED = {
    Kind.CHOSEN: Phrase("How often does a {call} succeed", "{call}はどれくらい成功するか"),
    Kind.FORCED: Phrase("How often does a forced {call} succeed", "強制した{call}はどれくらい成功するか"),
    Kind.CALLED: Phrase("How often is a hand played as a {call}", "どれくらいの割合で{call}するか"),
    Kind.MARGIN: Phrase("What margin does a hand earn", "得点差はどれくらいになるか"),
    Kind.POINTS: Phrase("How many points does a hand score", "何点取れるか"),
    Kind.GAIN: Phrase("What does a {call} gain over passing", "{call}はパスよりどれだけ得か"),
}
ASKED_OF_PASS = {
    Kind.CHOSEN: Phrase("How often is an ordinary bid made", "通常のビッドはどれくらい成功するか"),
    Kind.FORCED: Phrase(
        "How often is a bid made if all must pass", "全員がパスするとビッドはどれくらい成功するか"
    ),
}
TITLE, BOTH = Phrase("{asked}, by {by}?", "{asked}（{by}別）"), Phrase(" and ", "・")
HEADINGS = {
    Kind.CHOSEN: MADE,
    Kind.FORCED: MADE,
    Kind.CALLED: Phrase("Share of hands", "割合"),
    Kind.MARGIN: MARGIN,
    Kind.POINTS: POINTS,
    Kind.GAIN: Phrase("Margin gained", "得点差の増減"),
}
WHOSE = {
    Kind.CHOSEN: Phrase(
        "Counts only the hands on which the bots chose to {call}.",
        "ボットが自分で{call}を選んだ手札だけを数えています。",
    ),
    Kind.FORCED: Phrase(
        "One seat a deal, in rotation, must {call} whatever its hand; the others pass.",
        "毎ラウンド、順番に1人が手札にかかわらず{call}し、ほかの2人はパスします。",
    ),
    Kind.CALLED: Phrase(
        "A {call} that is overcalled does not count.", "ほかの人に権利を取られた{call}は数えません。"
    ),
    Kind.GAIN: Phrase(
        "Each hand is played twice: laid for a {call}, and laid for a pass, after which the others may still "
        "call. Bids and kept cards are those of the {call}.",
        "同じ手札を、{call}するつもりの場合とパスする場合（ほかの人は宣言できます）の2回プレイして比べています。"
        "ビッドと残した9枚は、{call}する場合のものです。",
    ),
}
ORDINARY = Phrase(
    "Counts only the hands that held no premium.", "デクレアもリビールもしなかった手札だけを数えています。"
)
MATCHED = Phrase(
    "{matched:,} of {examined:,} hands meet the condition ({share}).",
    "条件に合う手札は {examined:,} 回中 {matched:,} 回（{share}）。",
)
OVERALL = Phrase(
    "In all: {value} ({interval}), of {hands:,} hands.", "全体では {value}（{interval}、{hands:,} 回）。"
)
NONE_MET = Phrase(
    "None of {examined:,} hands met the condition: it is impossible, or too rare for so few deals. "
    "Loosen it, or raise --deals.",
    "{examined:,} 回の手札に、条件に合うものはありませんでした。"
    "ありえない条件か、このラウンド数では出ないほど"
    "まれな条件です。条件をゆるめるか、--deals を増やしてください。",
)
NONE_CALLED = Phrase(
    "The bots played none of these hands that way. The measure {measure} makes them.",
    "ボットがそのようにプレイした手札はありませんでした。指標「{measure}」なら強制して調べられます。",
)
FEW = Phrase(
    "Such hands are rare in this run. About {deals:,} deals (--deals) would give {hands:,} of them.",
    "この実行では該当する手札がわずかです。"
    "{hands:,} 回集めるには、約 {deals:,} ラウンド（--deals）が必要です。",
)
NO_TRUMP_COUNTED = Phrase(
    "In a no-trump deal, every hand counts as having 0 trumps.",
    "ノートランプのラウンドは、切り札0枚として数えています。",
)


def title_of(question: Question) -> str:
    _, by, measure = question
    asked = (ASKED_OF_PASS if measure.call == PASS else {}).get(measure.kind, ASKED[measure.kind])
    names = BOTH().join(
        term_name(term, scoped=by[0].quantity is by[-1].quantity and len(by) > 1) for term in by
    )
    return TITLE(asked=asked(call=CALL_NAMES[measure.call]()), by=names)


def summary_of(answer: Answer) -> list[str]:
    """The condition as it was understood, how many hands met it, and how they fared in all."""
    condition, _, measure = answer.question
    lines = [condition_text(condition)]
    if not answer.matched:
        return [*lines, NONE_MET(examined=answer.examined)]
    if answer.matched < answer.examined:
        share = share_text(answer.matched, answer.examined)
        lines.append(MATCHED(matched=answer.matched, examined=answer.examined, share=share))
    if not (cell := answer.overall):
        forced = next(each for each in MEASURES if (each.kind, each.call) == (Kind.FORCED, measure.call))
        return [*lines, NONE_CALLED(measure=forced.name())]
    value, interval = figure_text(measure, cell.value), range_text(measure, cell) + "%" * measure.is_rate
    return [*lines, OVERALL(value=value, interval=interval, hands=cell.hands)]


def notes_of(answer: Answer) -> list[str]:
    """What a reader needs to know of the experiment."""
    condition, _, measure = answer.question
    notes = [] if answer.deals == answer.wanted else [UNFINISHED()]
    if (measure.kind, measure.call) == (Kind.CHOSEN, PASS):
        notes.append(ORDINARY())
    elif measure.kind in WHOSE:
        notes.append(WHOSE[measure.kind](call=CALL_NAMES[measure.call]()))
    if measure.kind in (Kind.MARGIN, Kind.GAIN):
        notes.append(MARGIN_EXPLAINED())
    at_no_trump = joined(AllOf, [condition, Part(Term(TRUMP), frozenset([NO_TRUMP]))])
    if any(part.term.quantity.is_of_trumps for part in parts_of(condition)) and is_possible(at_no_trump):
        notes.append(NO_TRUMP_COUNTED())
    return notes


def rarity_of(answer: Answer) -> list[str]:
    """Advice for whoever asked, which has no place on a figure."""
    cell = answer.overall
    if not cell or cell.hands >= RARE:
        return []
    return [FEW(deals=int(float(f"{answer.deals * RARE / cell.hands:.2g}")), hands=RARE)]


def group_heading(term: Term) -> str:
    return capitalised(term_name(term))


def group_label(term: Term, value: int) -> str:
    return NO_TRUMP_NAME() if value == NO_TRUMPS_TO_COUNT else value_text(term.quantity, value)


def figure_text(measure: Measure, value: float, places: int = 1) -> str:
    if measure.is_rate:
        return f"{percent(value, places)}%"
    return f"{value:.{places}f}" if measure.kind is Kind.POINTS else signed(value, places)


def range_text(measure: Measure, cell: Cell, places: int = 1) -> str:
    """The 95% interval. One hand gives none."""
    if isnan(cell.low):
        return "–"
    if measure.is_rate:
        return interval_text(cell.low, cell.high, places)
    return SPAN(low=figure_text(measure, cell.low, places), high=figure_text(measure, cell.high, places))
