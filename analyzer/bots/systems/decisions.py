"""Which lines of a system decide a position."""

from typing import NamedTuple

from analyzer.bots.base import only_choice
from analyzer.bots.systems.tables import tables_of
from analyzer.conditions.system import Line, System
from analyzer.engine.system_decisions import ask_call, ask_card, ask_lay
from analyzer.game.deal import view_of
from analyzer.game.record import Record, Stage


class SystemChoice(NamedTuple):
    choice: int  # bid cards, a call or a card
    lines: tuple[Line, ...]  # none if the choice was forced, or no rule applied; several only for a lay


def decide(system: System, position: Record) -> SystemChoice:
    """Return what the system chooses for the seat whose turn it is, from that seat's view alone."""
    seat = position.turn
    view, tables = position.seen_by(seat), tables_of(system)
    if (forced := only_choice(view)) is not None:
        return SystemChoice(forced, ())
    if view.stage is Stage.BID:
        choice, deciding = ask_lay(tables, view.bid_view(seat))
    elif view.stage is Stage.CALL:
        choice, deciding = ask_call(tables, view.bid_view(seat), view.laid[seat], view.auction)
    else:
        choice, deciding = ask_card(tables, view_of(view.deal))
    return SystemChoice(
        choice, tuple(line for place, line in enumerate(system.lines) if deciding >> place & 1)
    )
