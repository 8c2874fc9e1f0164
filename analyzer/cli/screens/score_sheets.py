"""The score of a finished deal, with its reasons, and of the match so far."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from analyzer.cli.screens.position import GAP, heading, name_at, trick_text
from analyzer.cli.terminal.tables import new_table
from analyzer.cli.terminal.text import coloured, paragraph
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.play.wording import score_lines, score_reasons, winner_text
from analyzer.common import terms
from analyzer.common.language import _, pgettext
from analyzer.game.history import tricks_of
from analyzer.game.seats import SEATS
from analyzer.game.wording import bid_text


def deal_sheet(state: MatchState) -> Iterator[RenderableType]:
    """Yield the score of the deal that has just ended, with all the bid cards turned up."""
    record, in_match = state.named_deal(state.number), not state.settings.is_practice
    yield from (
        "",
        heading(
            _("Deal {number} is over", number=state.number + 1)
            if in_match
            else _("The practice deal is over")
        ),
    )
    yield from (
        coloured(
            pgettext("of a finished deal", "Last trick") + GAP + trick_text(record, tricks_of(record)[-1])
        ),
        "",
    )
    headings = [
        _("Won"),
        _("Exact"),
        *[pgettext("points scored", "Premium")] * record.premiums,
        terms.POINTS(),
        *[_("Score")] * in_match,
    ]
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
    table.add_row(_("Total"), *map(str, state.totals), style="bold")
    yield from ("", heading(_("The match is over") if state.is_over else _("Score sheet")), table)
    if state.is_over:
        yield from ("", Text(winner_text(state), "bold"))
