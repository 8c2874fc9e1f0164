"""The score of a finished deal, with its reasons, and of the match so far."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from analyzer.analysis.sessions.match_state import MatchState
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.game.history import tricks_of
from analyzer.game.seats import SEATS
from analyzer.output.card_text import bid_text, coloured
from analyzer.output.coaching.tables import paragraph
from analyzer.output.play_wording import score_lines, score_reasons, winner_text
from analyzer.output.position_screen import GAP, SCORE, WON, heading, name_at, trick_text
from analyzer.output.tables import new_table

DEAL_OVER = Phrase("Deal {number} is over", "第{number}ラウンドの結果")
PRACTICE_OVER = Phrase("The practice deal is over", "練習ラウンドの結果")
FINAL_TRICK = Phrase("Last trick", "最後のトリック")
EXACT, PREMIUM = Phrase("Exact", "成功点"), Phrase("Premium", "プレミアム点")
SHEET, MATCH_OVER = Phrase("Score sheet", "得点表"), Phrase("The match is over", "マッチ終了")
TOTAL = Phrase("Total", "合計")


def deal_sheet(state: MatchState) -> Iterator[RenderableType]:
    """Yield the score of the deal that has just ended, with all the bid cards turned up."""
    record, in_match = state.named_deal(state.number), not state.settings.is_practice
    yield from ("", heading(DEAL_OVER(number=state.number + 1) if in_match else PRACTICE_OVER()))
    yield from (coloured(FINAL_TRICK() + GAP + trick_text(record, tricks_of(record)[-1])), "")
    headings = [WON(), EXACT(), *[PREMIUM()] * record.premiums, terms.POINTS(), *[SCORE()] * in_match]
    table = new_table(terms.PLAYER(), terms.BID(), *headings, left=2)
    table.collapse_padding = True
    for line in score_lines(state, state.number):
        bonuses = [line.bid_bonus, *[line.premium_bonus] * record.premiums]
        figures = [
            line.tricks,
            *(f"+{bonus}" if bonus else "-" for bonus in bonuses),
            line.points,
            *[line.total] * in_match,
        ]
        table.add_row(name_at(record, line.seat), coloured(bid_text(line.laid)), *map(str, figures))
    yield from (table, "")
    yield from map(paragraph, score_reasons(state, state.number))


def match_sheet(state: MatchState) -> Iterator[RenderableType]:
    """Yield every finished deal's points, the totals, and the winner once there is one."""
    view = state.view
    table = new_table(
        terms.DEAL(), *(name_at(view, (state.seat + player) % SEATS) for player in range(SEATS))
    )
    for number, points in enumerate(state.points, start=1):
        table.add_row(str(number), *map(str, points))
    table.add_row(TOTAL(), *map(str, state.totals), style="bold")
    yield from ("", heading(MATCH_OVER() if state.is_over else SHEET()), table)
    if state.is_over:
        yield from ("", Text(winner_text(state), "bold"))
