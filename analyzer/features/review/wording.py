"""The sentences and rows that sum up a review, for the terminal and the page alike."""

from pathlib import PurePath

from analyzer.analysis.ranking.grading import FAULTS, Grade
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.common.statistics import Estimate
from analyzer.features.review.results import ReviewResults, uses_score
from analyzer.game.record import Stage
from analyzer.output.coaching import wording as shared
from analyzer.output.coaching.reviews import STAGE_NAMES, split_text
from analyzer.output.numbers import with_error
from analyzer.output.provenance import stamp_text

FEWEST_FOR_TREND = 6  # deals in each file; the spread of fewer is too uncertain

TITLE = Phrase("Review: {player}", "プレイの検討: {player}")
UNFINISHED = Phrase(
    "Unfinished: these are the deals reviewed so far.", "未完了: ここまでに検討したラウンドの結果です。"
)
PLAYED, LOSS = Phrase("Played", "実際の手"), Phrase("Loss", "損失")
COSTLIEST = Phrase("The costliest decisions", "損失の大きかった手")
NONE_COSTLY = Phrase("No decision was clearly behind the best.", "最善手よりはっきり劣る手はありません。")
LOSS_A_DEAL = Phrase("Loss a deal: {loss} ({parts})", "1ラウンドあたりの損失: {loss}（{parts}）")

PROGRESS = Phrase("From file to file: the loss a deal", "ファイルごとの、1ラウンドあたりの損失")
FILE, DEALS, FAULT_COUNT = Phrase("File", "ファイル"), Phrase("Deals", "ラウンド"), Phrase("Faults", "ミス")
IMPROVED = Phrase(
    "In the last file you lose {change} less a deal than in the first.",
    "最後のファイルでは、1ラウンドあたりの損失が最初より {change} 減っています。",
)
WORSENED = Phrase(
    "In the last file you lose {change} more a deal than in the first.",
    "最後のファイルでは、1ラウンドあたりの損失が最初より {change} 増えています。",
)
NO_TREND = Phrase(
    "These deals are too few to tell whether you have improved from the first file to the last.",
    "このラウンド数では、最初のファイルから最後のファイルまでに上達したかどうかはわかりません。",
)
PROGRESS_RANGE = Phrase(
    "In this table, ± also covers how the loss varies from deal to deal.",
    "この表の ± には、ラウンドごとの損失のばらつきも含みます。",
)

LOSS_EXPLAINED = Phrase(
    "Loss is the margin given up on average against the best choice, judged only on what the seat could see "
    "then. It is the cost that advise gives, from the same samples.",
    "損失は、最善手と比べて平均で失った得点差です。その時点でその席に見えていた情報だけで判断します。"
    "advise が同じサンプルで示す「最善との差」と同じ値です。",
)
LATER_TURNS = Phrase(
    "The grades assume that the advanced bot plays the rest of your hand.",
    "どの手も、その後の自分の手番は上級のボットが打つものとして評価します。",
)
GRADES_EXPLAINED = Phrase(
    "An inaccuracy loses {inaccuracy} or more, a mistake {mistake} and a blunder {blunder}. Among several "
    "choices one leads by luck, so a loss under about 1.5 times its ± is never a fault.",
    "損失が{inaccuracy}以上で疑問手、{mistake}以上で悪手、{blunder}以上で大悪手です。"
    "候補が複数あると偶然の差も出るため、± の約1.5倍以内の損失はミスに数えません。",
)
BID_EXPLAINED = Phrase(
    "Bid cards are graded with the call that suits them best. The call made is graded at its own turn.",
    "ビッドカードは、それに最も合う宣言と組み合わせて評価します。実際の宣言は、宣言の場面で別に評価します。",
)
WIN_GRADES = Phrase(
    "With a typed score, the grades go by the win cost: the percentage points lost from the chance of "
    "winning the match.",
    "合計点を指定したラウンドは、勝率の差（マッチの勝率が下がったパーセントポイント）で評価します。",
)
HINDSIGHT = Phrase(
    "What could be forced with all cards open is hindsight, and plays no part in the grades.",
    "「全員の手札が見えていれば」の説明は結果論で、評価には使っていません。",
)
FORGOTTEN = Phrase(
    "A forgotten card, such as ♥x or ?, is sampled with the other unseen cards. The grades after it rest on "
    "less than the player saw.",
    "忘れたカード（♥x や ?）は、ほかの見えないカードと一緒に抽出します。"
    "それより後の評価は、実際に見えていたより少ない情報によるものです。",
)


def title(results: ReviewResults) -> str:
    deals = [each.deal for each in results.deals]
    if len({deal.name for deal in deals}) == 1 and deals[0].name:
        return TITLE(player=shared.player_name(deals[0].record, deals[0].seat))
    seats = sorted({deal.seat for deal in deals})
    return TITLE(player=terms.comma_separated(terms.SEAT_NAMES[seat]() for seat in seats))


def assumptions(results: ReviewResults) -> list[str]:
    stand_ins = dict.fromkeys(name for _, verdict in results.decisions for name in verdict.ranking.stand_ins)
    opponents = shared.assumption(results.ranker, tuple(stand_ins))
    return [opponents, *[shared.PLAY_FOR_MARGIN()] * uses_score(results), LATER_TURNS()]


def stamp(results: ReviewResults) -> str:
    return stamp_text(shared.players_text(results.ranker), results.ranker.seed, results.ranker.weights)


def notes(results: ReviewResults) -> list[str]:
    return [
        terms.MARGIN_EXPLAINED(),
        LOSS_EXPLAINED(),
        shared.RANGE_EXPLAINED(),
        GRADES_EXPLAINED(**{grade.value: least for grade, least in FAULTS.items()}),
        *[BID_EXPLAINED()] * any(each.deal.record.premiums for each in results.deals),
        *[WIN_GRADES()] * any(each.deal.by_score for each in results.deals),
        *[FORGOTTEN()] * any(each.deal.record.forgotten for each in results.deals),
        *[HINDSIGHT()] * any(each.forcing for each in results.deals),
    ]


def choice_grades(results: ReviewResults) -> dict[Grade, int]:
    """Return the count of each grade, among the decisions with a real choice."""
    return {grade: count for grade, count in results.grades.items() if grade is not Grade.FORCED}


def loss_a_deal(results: ReviewResults) -> str:
    return LOSS_A_DEAL(loss=with_error(results.loss), parts=split_text(results.loss_in))


def progress_headings() -> list[str]:
    stages = (terms.capitalised(name()) for name in STAGE_NAMES.values())
    return [FILE(), DEALS(), LOSS(), *stages, FAULT_COUNT()]


def progress_row(file: ReviewResults) -> list[str]:
    stages = (f"{file.loss_in(stage).value:.1f}" for stage in (Stage.BID, Stage.CALL, Stage.PLAY))
    faults = sum(file.grades[grade] for grade in FAULTS)
    return [file_name(file), str(len(file.deals)), with_error(file.typical_loss), *stages, str(faults)]


def file_name(file: ReviewResults) -> str:
    return PurePath(file.deals[0].deal.file).name


def trend(files: list[ReviewResults]) -> str:
    """Compare the last file with the first, and claim a change only if its 95% range excludes zero."""
    first, last = files[0], files[-1]
    before, after = first.typical_loss, last.typical_loss
    change = Estimate(abs(after.value - before.value), (before.se**2 + after.se**2) ** 0.5)
    if min(len(first.deals), len(last.deals)) < FEWEST_FOR_TREND or not change.low > 0:
        return NO_TREND()
    return (IMPROVED if after.value < before.value else WORSENED)(change=with_error(change))
