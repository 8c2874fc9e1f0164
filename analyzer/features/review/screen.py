"""A review in words, and as tables for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.analysis.ranking.grading import FAULTS, PRICING_EFFORT, Grade
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.common.statistics import Estimate
from analyzer.common.terms import TRICK
from analyzer.common.user_text import printable
from analyzer.features.review.hands import Hand
from analyzer.features.review.review import Decision, Review, total_loss
from analyzer.game.cards import bid_of
from analyzer.game.record import Stage
from analyzer.output.card_text import choice_text, coloured, fanned, trump_title
from analyzer.output.provenance import stamp_text
from analyzer.output.tables import new_table

LONGEST_NAME = 60

GRADE_NAMES = {
    Grade.FORCED: Phrase("no real choice", "一択"),
    Grade.BEST: Phrase("best", "最善"),
    Grade.GOOD: Phrase("good", "問題なし"),
    Grade.INACCURACY: Phrase("inaccuracy", "疑問手"),
    Grade.MISTAKE: Phrase("mistake", "悪手"),
    Grade.BLUNDER: Phrase("blunder", "大悪手"),
}
STYLES = {Grade.FORCED: "dim", Grade.INACCURACY: "bold", Grade.MISTAKE: "bold", Grade.BLUNDER: "bold reverse"}

TITLE = Phrase("Review: {player}", "プレイの検討: {player}")
UNFINISHED = Phrase(
    "Unfinished: these are the deals reviewed so far.", "未完了: ここまでに検討したラウンドの結果です。"
)
DEAL = Phrase("Deal {number}", "第{number}ラウンド")
OUTCOME = Phrase("Bid {bid}, took {won}.", "ビッド {bid}、獲得 {won} トリック。")
SCORED = Phrase("Bid {bid}, took {won}, scored {points}.", "ビッド {bid}、獲得 {won} トリック、{points} 点。")
IN_PLAY = Phrase("The deal is not finished.", "このラウンドは途中です。")
LOST = Phrase(" Margin lost: {loss}", "得点差の損失: {loss}")
DECISION, PLAYED = Phrase("Turn", "場面"), Phrase("Played", "実際の手")
LOSS, GRADE = Phrase("Loss", "損失"), Phrase("Grade", "評価")
COSTLIEST = Phrase("The costliest decisions", "損失の大きかった手")
NONE_COSTLY = Phrase("No decision lost anything beyond error.", "誤差を超える損失のあった手はありません。")
LOSS_A_DEAL = Phrase("Loss a deal: {loss}", "1ラウンドあたりの損失: {loss}")
NOTES = (
    terms.MARGIN_EXPLAINED,
    Phrase(
        "Loss is the margin given up on average against the best choice, judged only on what the seat could "
        "see then; ± is one standard error. The best is picked on {samples:,} samples and priced on "
        "{fresh:,} fresh ones, so a loss can come out just below zero.",
        "損失は、最善手と比べて平均で失った得点差です。その時点でその席に見えていた情報だけで判断し、"
        "±は標準誤差です。最善手は{samples:,}サンプルで選び、別の{fresh:,}サンプルで損失を測るため、"
        "わずかに負になることがあります。",
    ),
    Phrase(
        "An inaccuracy loses {inaccuracy} or more, a mistake {mistake} and a blunder {blunder}, "
        "and each more than three standard errors.",
        "損失が{inaccuracy}以上で疑問手、{mistake}以上で悪手、{blunder}以上で大悪手です"
        "（標準誤差の3倍を超える場合のみ）。",
    ),
)


def review_blocks(review: Review) -> Iterator[RenderableType]:
    yield from (Text(title_of(review), "bold"), stamp_of(review))
    if not review.complete:
        yield Text(UNFINISHED(), "bold")
    for decisions in review.deals:
        hand = decisions[0].hand
        yield from ("", coloured(f"{DEAL(number=hand.number)}   {setting_of(hand)}", "bold"))
        yield coloured(fanned(hand.view.hands[hand.seat]))
        yield _deal_table(decisions)
        yield outcome_of(decisions)
    yield from ("", *notes_of(review), "")
    yield Text(COSTLIEST(), "bold")
    yield _costliest_table(review.costliest) if review.costliest else NONE_COSTLY()
    counts = (f"{GRADE_NAMES[grade]()} {count}" for grade, count in choice_grades(review).items())
    yield from ("", terms.comma_separated(counts), Text(loss_a_deal(review), "bold"))


def title_of(review: Review) -> str:
    hands = [decisions[0].hand for decisions in review.deals]
    names = {hand.name for hand in hands}
    if len(names) == 1 and (name := names.pop()):
        return TITLE(player=short_name(name))
    seats = sorted({hand.seat for hand in hands})
    return TITLE(player=terms.comma_separated(terms.SEAT_NAMES[seat]() for seat in seats))


def short_name(name: str) -> str:
    return printable(name[:LONGEST_NAME]) + "…" * (len(name) > LONGEST_NAME)


def stamp_of(review: Review) -> str:
    return stamp_text(DEFAULT_BOT, review.judge.seed, review.weights)


def setting_of(hand: Hand) -> str:
    return terms.comma_separated([terms.seat_text(hand.seat), trump_title(hand.view.trump)])


def outcome_of(decisions: Sequence[Decision]) -> str:
    _, view, seat, points = decisions[0].hand
    outcome = IN_PLAY if view.stage is not Stage.OVER else OUTCOME if points is None else SCORED
    text = outcome(bid=bid_of(view.laid[seat]), won=view.deal.table.won[seat], points=points)
    return text + LOST(loss=loss_text(total_loss(decisions)))


def notes_of(review: Review) -> list[str]:
    samples, least = review.judge.samples, {grade.value: loss for grade, loss in FAULTS.items()}
    return [note(samples=samples, fresh=PRICING_EFFORT * samples, **least) for note in NOTES]


def choice_grades(review: Review) -> dict[Grade, int]:
    return {grade: count for grade, count in review.grades.items() if grade is not Grade.FORCED}


def loss_a_deal(review: Review) -> str:
    return LOSS_A_DEAL(loss=loss_text(review.loss))


def loss_text(loss: Estimate) -> str:
    return f"{loss.value:z.1f} ±{loss.se:.1f}"


def turn_of(decision: Decision) -> str:
    if decision.trick:
        return TRICK(number=decision.trick)
    return terms.BID() if decision.verdict.view.stage is Stage.BID else terms.CALL()


def _deal_table(decisions: Sequence[Decision]) -> Table:
    table = _table(DECISION(), PLAYED(), terms.BEST(), LOSS(), GRADE())
    for decision in decisions:
        grade = decision.verdict.grade
        table.add_row(*_cells(decision), Text(GRADE_NAMES[grade](), STYLES.get(grade, "")))
    return table


def _costliest_table(decisions: Sequence[Decision]) -> Table:
    table = _table(terms.DEAL(), DECISION(), PLAYED(), terms.BEST(), LOSS())
    for decision in decisions:
        table.add_row(str(decision.hand.number), *_cells(decision))
    return table


def _table(*headings: str) -> Table:
    table = new_table(*headings, left=len(headings))
    table.columns[headings.index(LOSS())].justify = "right"
    table.collapse_padding = True
    return table


def _cells(decision: Decision) -> list[RenderableType]:
    view, played, best, loss, _, best_call = decision.verdict
    cells: list[RenderableType] = [turn_of(decision), coloured(choice_text(view.stage, played))]
    if best == played:
        return [*cells, "", ""]
    return [*cells, coloured(choice_text(view.stage, best, best_call)), loss_text(loss)]
