"""The score of a finished deal, with its reasons, and of the match so far."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from analyzer.cli.screens.position import GAP, heading, short_name, trick_text
from analyzer.cli.terminal.tables import new_table
from analyzer.cli.terminal.text import coloured, paragraph
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.play.wording import ScoreLine, score_lines, score_reasons, winner_text
from analyzer.common import terms
from analyzer.common.language import _, pgettext
from analyzer.drawing.position import Player, position_of
from analyzer.game.wording import bid_text


def deal_sheet(state: MatchState) -> Iterator[RenderableType]:
    """Yield the score of the deal that has just ended, with all the bid cards turned up."""
    record, in_match = state.named_deal(state.number), not state.settings.is_practice
    position = position_of(record)
    title = (
        _("Deal {number} is over", number=state.number + 1) if in_match else _("The practice deal is over")
    )
    last_trick = pgettext("of a finished deal", "Last trick") + GAP + trick_text(position.tricks[-1])
    yield from ("", heading(title), coloured(last_trick), "")
    rows = [
        _score_cells(position.players[line.seat], line, record.rules.premiums, in_match)
        for line in score_lines(state, state.number)
    ]
    table = new_table(*rows[0], left=2)
    table.collapse_padding = True
    for cells in rows:
        table.add_row(*cells.values())
    yield from (table, "")
    yield from map(paragraph, score_reasons(state, state.number))


def _score_cells(
    player: Player, line: ScoreLine, premiums: bool, in_match: bool
) -> dict[str, RenderableType]:
    cells: dict[str, RenderableType] = {
        terms.PLAYER(): short_name(player),
        terms.BID(): coloured(bid_text(player.laid)),
        _("Won"): str(player.won),
        _("Exact"): f"+{line.bid_bonus}" if line.bid_bonus else "-",
    }
    if premiums:
        cells[pgettext("points scored", "Premium")] = f"+{line.premium_bonus}" if line.premium_bonus else "-"
    cells[terms.POINTS()] = str(line.points)
    if in_match:
        cells[_("Score")] = str(line.total)
    return cells


def match_sheet(state: MatchState) -> Iterator[RenderableType]:
    """Yield every finished deal's points, the totals, and the winner once there is one."""
    position = position_of(state.view, state.seat)
    table = new_table(terms.DEAL(), *map(short_name, (position.own, *position.opponents)))
    for number, points in enumerate(state.points, start=1):
        table.add_row(str(number), *map(str, points))
    table.add_row(_("Total"), *map(str, state.totals), style="bold")
    yield from ("", heading(_("The match is over") if state.is_over else _("Score sheet")), table)
    if state.is_over:
        yield from ("", Text(winner_text(state), "bold"))
