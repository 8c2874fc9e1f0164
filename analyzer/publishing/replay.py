"""Replayed deals as a score sheet."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from analyzer.game.auction import PASS
from analyzer.game.names import trump_text
from analyzer.game.seats import SEATS
from analyzer.publishing.tables import new_table
from analyzer.studies.replay import Score, Total, player_of, totals
from analyzer.text import words
from analyzer.text.phrases import Phrase
from analyzer.text.typed import printable

MOST_SHOWN = 100

CHECKED = Phrase(
    "Deals checked: {count:,}. All keep to the rules.",
    "{count:,} ディールを確認しました。ルール違反はありません。",
)
FIRST_ONLY = Phrase(
    "These are the first {shown}. For every deal, use --format csv or --format json.",
    "表示は最初の {shown} ディールだけです。すべて見るには --format csv か --format json を使ってください。",
)
DEALS = Phrase("Deals", "ディール数")
BIDS_MADE = Phrase("Bids made", "ビッド成功数")
TOTAL = Phrase("Total points", "合計得点")


def score_sheet(scores: list[Score]) -> Iterator[RenderableType]:
    yield _deals_table(scores[:MOST_SHOWN])
    if len(scores) > MOST_SHOWN:
        yield FIRST_ONLY(shown=MOST_SHOWN)
    yield from ("", CHECKED(count=len(scores)), "", _totals_table(totals(scores)[:MOST_SHOWN]))


def _deals_table(scores: list[Score]) -> Table:
    headings = (words.DEAL, words.TRUMP, words.PLAYER, words.CALL, words.BID, words.TRICKS, words.POINTS)
    table = new_table(*(heading() for heading in headings), left=4)
    for number, score in enumerate(scores, start=1):
        for seat in range(SEATS):
            deal = (str(number), trump_text(score.trump)) if seat == 0 else ("", "")
            premium = score.premium_of(seat)
            call = "" if premium == PASS else words.CALL_NAMES[premium]()
            figures = (score.bids[seat], score.tricks[seat], score.points[seat])
            table.add_row(*deal, _player_text(player_of(score, seat)), call, *map(str, figures))
    return table


def _totals_table(players: list[Total]) -> Table:
    table = new_table(words.PLAYER(), DEALS(), BIDS_MADE(), TOTAL())
    for player, *figures in players:
        table.add_row(_player_text(player), *(f"{figure:,}" for figure in figures))
    return table


def _player_text(player: str | int) -> str:
    return printable(player) if isinstance(player, str) else words.SEAT_NAMES[player]()
