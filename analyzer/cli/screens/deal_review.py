"""The review of one deal in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.cli.screens.example import example_blocks
from analyzer.cli.terminal.tables import compact_table
from analyzer.cli.terminal.text import coloured, paragraph, section
from analyzer.coach.review.deal_reviews import DealReview, forgotten_by
from analyzer.coach.review.deal_wording import (
    CHOICE,
    DEAL,
    GRADE,
    TURN,
    bid_summary,
    hindsight_lines,
    is_notable,
    loss_text,
    outcome_text,
    setting_text,
    short_choice,
    turn_text,
    verdict_rows,
)
from analyzer.common import terms
from analyzer.common.language import _
from analyzer.drawing.position import position_of
from analyzer.game.names import card_text, hand_text
from analyzer.game.record import Record
from analyzer.game.wording import player_name, spaced_hand_text
from analyzer.ranking import rows as tables
from analyzer.ranking import wording
from analyzer.ranking.grading import Grade
from analyzer.ranking.reason_wording import verdict_reasons, verdict_sentences
from analyzer.ranking.rows import OWN_MARK
from analyzer.ranking.wording import GRADE_NAMES

CANDIDATES_LISTED = 3  # in the terminal, besides the choice played
STYLES = {Grade.FORCED: "dim", Grade.INACCURACY: "bold", Grade.MISTAKE: "bold", Grade.BLUNDER: "bold reverse"}


def deal_blocks(review: DealReview, detail: bool = False) -> Iterator[RenderableType]:
    """Yield a deal's decisions with their candidates, the reasons for its faults, and how it ended."""
    deal = review.deal
    yield coloured(f"{DEAL(number=deal.number)}   {setting_text(deal)}", "bold")
    if deal.score and (deal.by_score or any(verdict.for_margin for verdict in review.verdicts)):
        yield paragraph(wording.score_text(deal.score))
    yield from (coloured(spaced_hand_text(deal.record.hands[deal.seat])), "", _decisions_table(review), "")
    for verdict in review.verdicts:
        if is_notable(verdict) or (detail and verdict.grade is not Grade.FORCED):
            yield Text(
                _("{turn}: {grade}", turn=turn_text(verdict.view), grade=GRADE_NAMES[verdict.grade]()), "bold"
            )
            yield from section((verdict_sentences if detail else verdict_reasons)(verdict), indent=2)
            if detail:
                yield from example_blocks(verdict.view, verdict.reasons.comparison)
    if deal.record.play:
        yield from (_tricks_table(deal.record), "")
    if review.hands:
        yield from (_hands_table(review), "")
    yield from map(paragraph, [outcome_text(deal), *hindsight_lines(review), loss_text(review)])


def _decisions_table(review: DealReview) -> Table:
    gap = tables.WIN_COST if review.deal.by_score else tables.COST
    columns = [terms.MADE_PERCENT, tables.OVER, tables.UNDER, gap]
    table = compact_table([TURN(), CHOICE()], [*(column() for column in columns), GRADE()])
    table.padding, table.columns[-1].justify = 0, "left"
    for verdict in review.verdicts:
        turn = turn_text(verdict.view)
        grade = Text(GRADE_NAMES[verdict.grade](), STYLES.get(verdict.grade, ""))
        for _, candidate, is_own in verdict_rows(verdict, CANDIDATES_LISTED):
            choice = coloured((OWN_MARK if is_own else " ") + short_choice(verdict.view, candidate.choice))
            figures = tables.figure_cells(verdict.ranking, candidate)
            table.add_row(turn, choice, *(figures[column] for column in columns), grade if is_own else "")
            turn = ""
    return table


def _tricks_table(record: Record) -> Table:
    table = compact_table([_("Trick"), _("Led by"), _("Cards"), _("Won by")], [])
    for trick in position_of(record).tricks:
        cards = coloured(" ".join(f"{card_text(each.card):3}" for each in trick.cards))
        table.add_row(str(trick.number), trick.leader.name, cards, trick.winner.name if trick.winner else "")
    return table


def _hands_table(review: DealReview) -> Table:
    record = review.deal.record
    table = compact_table([terms.PLAYER(), _("Cards kept"), terms.BID()], [_("Took")])
    for seat, (kept, laid) in enumerate(review.hands):
        cards = " ".join([hand_text(kept), *map(card_text, forgotten_by(record, seat))])
        cells = coloured(cards), coloured(bid_summary(record, seat, laid))
        table.add_row(player_name(record, seat), *cells, str(record.deal.table.won[seat]))
    return table
