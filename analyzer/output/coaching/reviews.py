"""The review of one deal in words, and as blocks for the terminal."""

from collections.abc import Callable, Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.analysis.deal_reviews import DealReview, Forcing, forgotten_by, trick_number
from analyzer.analysis.ranking.choices import Choice, canonical_choice
from analyzer.analysis.ranking.grading import FAULTS, Grade, Verdict
from analyzer.analysis.seat_deals import SeatDeal
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.common.statistics import Estimate
from analyzer.game.auction import PASS
from analyzer.game.cards import bid_of
from analyzer.game.history import tricks_of
from analyzer.game.names import card_text, cards_text, hand_text
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY
from analyzer.output.card_text import bid_text, coloured, fanned, trump_title
from analyzer.output.coaching import tables, wording
from analyzer.output.coaching.reasons import verdict_reasons
from analyzer.output.coaching.tables import OWN_MARK, Row, compact_table, listed_rows, paragraph, section
from analyzer.output.coaching.wording import GRADE_NAMES, player_name
from analyzer.output.numbers import with_error

CANDIDATES_LISTED = 3  # in the terminal, besides the choice played
STYLES = {Grade.FORCED: "dim", Grade.INACCURACY: "bold", Grade.MISTAKE: "bold", Grade.BLUNDER: "bold reverse"}

DEAL = Phrase("Deal {number}", "第{number}ラウンド")
TURN, CHOICE, GRADE = Phrase("Turn", "場面"), Phrase("Choice", "候補"), Phrase("Grade", "評価")
TRICK, CARDS = Phrase("Trick", "トリック"), Phrase("Cards", "カード")
LED_BY, WON_BY = Phrase("Led by", "リード"), Phrase("Won by", "勝者")
KEPT, TOOK = Phrase("Cards kept", "残した9枚"), Phrase("Took", "獲得")
UNKNOWN = Phrase("unknown", "不明")
STAGE_NAMES = {
    Stage.BID: Phrase("bidding", "ビッド"),
    Stage.CALL: Phrase("calling", "宣言"),
    Stage.PLAY: Phrase("card play", "カードプレイ"),
}
REASON_HEADING = Phrase("{turn}: {grade}", "{turn}: {grade}")
OUTCOME = Phrase("Bid {bid}, took {won}.", "ビッド {bid}、獲得 {won} トリック。")
SCORED = Phrase("Bid {bid}, took {won}, scored {points}.", "ビッド {bid}、獲得 {won} トリック、{points} 点。")
IN_PLAY = Phrase("The deal is not finished.", "このラウンドは途中です。")
LOST = Phrase("Margin lost: {loss} ({parts})", "得点差の損失: {loss}（{parts}）")
CHANCE_LOST = Phrase(
    "Chance of winning lost: {loss} percentage points. ", "勝率の損失: {loss} パーセントポイント。"
)
WIN_LOST = Phrase("{loss} win %", "勝率 {loss}")

SLIPPED = Phrase(
    "With all cards open, the bid could be forced until {card} in trick {trick}; {saving} would have kept it "
    "certain.",
    "全員の手札が見えていれば、第{trick}トリックの {card} まではビッドを必ず達成できました。"
    "{saving} なら達成は確実なままでした。",
)
ALWAYS_FORCED = Phrase(
    "With all cards open, the bid could be forced from the first lead, and no card let it slip.",
    "全員の手札が見えていれば最初からビッドを必ず達成でき、それを逃すカードも出していません。",
)
NEVER_FORCED = Phrase(
    "Even with all cards open, the bid could never be forced against the best defence.",
    "全員の手札が見えていても、最善の守りに対してビッドを達成できる場面はありませんでした。",
)
FORCED_LATER = Phrase(
    "With all cards open, the bid could be forced only after an opponent's card in trick {trick}.",
    "全員の手札が見えていても、ビッドの達成が確実になったのは第{trick}トリックの相手のカードからです。",
)
GIVEN_BACK = Phrase(
    "An opponent's card in trick {trick} made it certain again.",
    "第{trick}トリックの相手のカードで、再び確実になりました。",
)
OR = Phrase(" or ", " か ")


def deal_blocks(review: DealReview, all_reasons: bool = False) -> Iterator[RenderableType]:
    """Yield a deal's decisions with their candidates, the reasons for its faults, and how it ended."""
    deal = review.deal
    yield coloured(f"{DEAL(number=deal.number)}   {setting_text(deal)}", "bold")
    if deal.score and (deal.by_score or any(verdict.by_score for verdict in review.verdicts)):
        yield paragraph(wording.score_text(deal.score))
    yield from (coloured(fanned(deal.record.hands[deal.seat])), "", _decisions_table(review), "")
    for verdict in review.verdicts:
        if is_notable(verdict) or (all_reasons and verdict.grade is not Grade.FORCED):
            yield Text(
                REASON_HEADING(turn=turn_text(verdict.view), grade=GRADE_NAMES[verdict.grade]()), "bold"
            )
            yield from section(verdict_reasons(verdict), indent=2)
    if deal.record.play:
        yield from (_tricks_table(deal.record), "")
    if review.hands:
        yield from (_hands_table(review), "")
    yield from map(paragraph, [outcome_text(deal), *forcing_lines(review.forcing), loss_text(review)])


def is_notable(verdict: Verdict) -> bool:
    """Return whether a decision needs its reasons: it is a fault, or its grade would otherwise surprise."""
    is_unsure = verdict.ranking.is_thin and verdict.grade is not Grade.FORCED
    return (
        verdict.grade in FAULTS
        or bool(verdict.by_score)
        or verdict.was_planned
        or verdict.is_level_for_match
        or is_unsure
    )


def setting_text(deal: SeatDeal) -> str:
    return terms.comma_separated([terms.seat_text(deal.seat), trump_title(deal.record.trump)])


def turn_text(view: Record) -> str:
    if trick := trick_number(view):
        return terms.TRICK(number=trick)
    return terms.BID() if view.stage is Stage.BID else terms.CALL()


def short_choice(view: Record, choice: Choice) -> str:
    """Word a choice for a narrow column: "♠A", "declare", "2 (♠Q ♠9 ♦A) declare"."""
    if view.stage is not Stage.BID:
        return tables.choice_cells(view, choice)[0]
    return bid_text(choice.laid) + f" {terms.CALL_NAMES[choice.call]()}" * (choice.call != PASS)


def outcome_text(deal: SeatDeal) -> str:
    view, seat = deal.view, deal.seat
    outcome = IN_PLAY if view.stage is not Stage.OVER else OUTCOME if deal.points is None else SCORED
    return outcome(bid=bid_of(view.laid[seat]), won=view.deal.table.won[seat], points=deal.points)


def loss_text(review: DealReview) -> str:
    """Word a deal's loss by kind of decision, after the chance of winning lost if it was graded by that."""
    margin = LOST(loss=with_error(review.loss), parts=split_text(review.loss_in))
    return CHANCE_LOST(loss=wording.in_percent(review.win_loss)) + margin if review.deal.by_score else margin


def verdict_loss_text(verdict: Verdict) -> str:
    """Write what a decision lost: margin, or the chance of winning if it was graded by that."""
    win_cost = verdict.played.win_cost
    return WIN_LOST(loss=wording.in_percent(win_cost)) if win_cost else with_error(verdict.loss)


def split_text(loss_in: Callable[[Stage], Estimate]) -> str:
    """List a loss by kind of decision."""
    return terms.comma_separated(
        f"{name()} {loss_in(stage).value:.1f}" for stage, name in STAGE_NAMES.items()
    )


def forcing_lines(forcing: Forcing | None) -> Iterator[str]:
    """Say where the bid was lost or secured, in hindsight."""
    if forcing is None:
        return
    from_start, slip, certain_from = forcing
    if slip:
        saving = OR().join(cards_text(slip.saving_cards).split())
        yield SLIPPED(card=card_text(slip.card), trick=slip.trick, saving=saving)
        yield from [GIVEN_BACK(trick=certain_from)] * bool(certain_from)
    elif certain_from:
        yield ALWAYS_FORCED() if from_start else FORCED_LATER(trick=certain_from)
    else:
        yield NEVER_FORCED()


def verdict_rows(verdict: Verdict, most: int | None = None) -> list[Row]:
    """Return the first `most` different candidates and the one played, which stands for any it touches."""
    view, played = verdict.view, verdict.played.choice
    same, rows = canonical_choice(view, played), listed_rows(verdict.ranking, None, [played])
    rows = [
        row
        for row in rows
        if row.is_own or same != row.candidate.choice == canonical_choice(view, row.candidate.choice)
    ]
    return [row for place, row in enumerate(rows) if most is None or place < most or row.is_own]


def _decisions_table(review: DealReview) -> Table:
    gap = tables.WIN_COST if review.deal.by_score else tables.COST
    columns = [terms.MADE_PERCENT, tables.OVER, tables.UNDER, gap]
    table = compact_table([TURN(), CHOICE()], [*(column() for column in columns), GRADE()])
    table.padding, table.columns[-1].justify = 0, "left"
    for verdict in review.verdicts:
        turn, grade = (
            turn_text(verdict.view),
            Text(GRADE_NAMES[verdict.grade](), STYLES.get(verdict.grade, "")),
        )
        for _, candidate, is_own in verdict_rows(verdict, CANDIDATES_LISTED):
            choice = coloured((OWN_MARK if is_own else " ") + short_choice(verdict.view, candidate.choice))
            figures = tables.figure_cells(verdict.ranking, candidate)
            table.add_row(turn, choice, *(figures[column] for column in columns), grade if is_own else "")
            turn = ""
    return table


def _tricks_table(record: Record) -> Table:
    table = compact_table([TRICK(), LED_BY(), CARDS(), WON_BY()], [])
    for number, trick in enumerate(tricks_of(record), start=1):
        winner = "" if trick.winner == NOBODY else player_name(record, trick.winner)
        cards = coloured(" ".join(f"{card_text(card):3}" for card in trick.cards))
        table.add_row(str(number), player_name(record, trick.moves[0].seat), cards, winner)
    return table


def _hands_table(review: DealReview) -> Table:
    record = review.deal.record
    table = compact_table([terms.PLAYER(), KEPT(), terms.BID()], [TOOK()])
    for seat, (kept, laid) in enumerate(review.hands):
        cards = " ".join([hand_text(kept), *map(card_text, forgotten_by(record, seat))])
        cells = coloured(cards), coloured(bid_summary(record, seat, laid))
        table.add_row(player_name(record, seat), *cells, str(record.deal.table.won[seat]))
    return table


def bid_summary(record: Record, seat: int, laid: int) -> str:
    """Word a seat's bid and any premium that it held."""
    premium = f" {terms.CALL_NAMES[record.auction.premium]()}" * (record.auction.holder == seat)
    return bid_text(laid) + premium if laid else UNKNOWN()
