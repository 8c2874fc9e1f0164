"""Replayed deals as a score sheet."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.common.user_text import printable
from analyzer.features.replay.replay import DealScore, PlayerTotal, player_of, totals
from analyzer.game.auction import PASS
from analyzer.game.names import trump_text
from analyzer.game.seats import SEATS
from analyzer.output.tables import FIRST_ONLY, MOST_SHOWN, new_table

CHECKED = Phrase(
    "Deals checked: {count:,}. {count:It keeps|All keep} to the rules.",
    "{count:,} ラウンドを確認しました。ルール違反はありません。",
)
DEALS = Phrase("Deals", "ラウンド数")
BIDS_MADE = Phrase("Bids made", "ビッド成功数")
TOTAL = Phrase("Total points", "合計得点")


def score_sheet(scores: list[DealScore]) -> Iterator[RenderableType]:
    yield _deals_table(scores[:MOST_SHOWN])
    if len(scores) > MOST_SHOWN:
        yield FIRST_ONLY(shown=MOST_SHOWN)
    yield from ("", CHECKED(count=len(scores)), "", _totals_table(totals(scores)[:MOST_SHOWN]))


def _deals_table(scores: list[DealScore]) -> Table:
    headings = (terms.DEAL, terms.TRUMP, terms.PLAYER, terms.CALL, terms.BID, terms.TRICKS, terms.POINTS)
    table = new_table(*(heading() for heading in headings), left=4)
    for number, score in enumerate(scores, start=1):
        for seat in range(SEATS):
            deal = (str(number), trump_text(score.trump)) if seat == 0 else ("", "")
            premium = score.premium_of(seat)
            call = "" if premium == PASS else terms.CALL_NAMES[premium]()
            figures = (score.bids[seat], score.tricks[seat], score.points[seat])
            table.add_row(*deal, _player_text(player_of(score, seat)), call, *map(str, figures))
    return table


def _totals_table(players: list[PlayerTotal]) -> Table:
    table = new_table(terms.PLAYER(), DEALS(), BIDS_MADE(), TOTAL())
    for player, *figures in players:
        table.add_row(_player_text(player), *(f"{figure:,}" for figure in figures))
    return table


def _player_text(player: str | int) -> str:
    return printable(player) if isinstance(player, str) else terms.SEAT_NAMES[player]()
