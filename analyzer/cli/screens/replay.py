"""Replayed deals as a score sheet."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from analyzer.cli.terminal.tables import FIRST_ONLY, MOST_SHOWN, new_table
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable
from analyzer.game.auction import PASS
from analyzer.game.names import trump_text
from analyzer.game.replay import DealScore, PlayerTotal, player_of, totals
from analyzer.game.rules_writing import rules_sentence
from analyzer.game.seats import SEATS

CHECKED = Phrase(
    "Deals checked: {count:,}. It keeps to the rules.", "Deals checked: {count:,}. All keep to the rules."
)


def score_sheet(scores: list[DealScore]) -> Iterator[RenderableType]:
    unusual = dict.fromkeys(score.rules for score in scores if not score.rules.is_classic)
    yield from map(rules_sentence, list(unusual)[:MOST_SHOWN])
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
    table = new_table(terms.PLAYER(), _("Deals"), _("Bids made"), _("Total points"))
    for player, *figures in players:
        table.add_row(_player_text(player), *(f"{figure:,}" for figure in figures))
    return table


def _player_text(player: str | int) -> str:
    return printable(player) if isinstance(player, str) else terms.SEAT_NAMES[player]()
