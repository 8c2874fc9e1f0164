"""A position in the terminal. It is drawn from the player's view, so it cannot show a hidden card."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.base import playable
from analyzer.cli.screens.ranking import candidates_table
from analyzer.cli.terminal.tables import new_table
from analyzer.cli.terminal.text import coloured, paragraph, shortened
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.drawing.position import Player, Position, ShownTrick, position_of
from analyzer.game.auction import PASS, is_last_turn
from analyzer.game.deal import still_held
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.game.scoring import premium_points
from analyzer.game.wording import bid_text, choice_text, spaced_hand_text, trump_title
from analyzer.ranking.grading import Verdict
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reason_wording import verdict_reasons
from analyzer.ranking.rows import listed_rows
from analyzer.ranking.wording import assumption

WIDTH = 78
NAME_CELLS = 10
CANDIDATES_SHOWN = 3
GAP = "   "

STAKES = (
    Phrase("p  pass"),
    Phrase("d  declare: show your bid cards, for {points} points"),
    Phrase("r  reveal: show your hand too, for {points} points"),
)


def position_screen(
    view: Record, title: str, totals: Sequence[int] | None = None, *, all_tricks: bool = False
) -> list[RenderableType]:
    """Return the screen for a view that has the players' names.

    `totals` are the match's, by seat. With `all_tricks`, every earlier trick is shown and not only the last.
    """
    position = position_of(view, view.turn, totals)
    rows = list(_labelled_lines(position, all_tricks))
    indent = max(cell_len(label) for label, _text in rows) + len(GAP)
    lines = [coloured(label + " " * (indent - cell_len(label)) + text) for label, text in rows]
    lines[-1].stylize("bold")
    turned = [] if view.turn_up is None else [_("Turn-up: {card}", card=card_text(view.turn_up))]
    top = heading(GAP.join([title, trump_title(view.trump), *turned]))
    return ["", top, _players_table(position), "", *lines, *map(coloured, _reminders(view, position))]


def verdict_screen(verdict: Verdict, ranker: Ranker) -> list[RenderableType]:
    """Return the best candidates with the player's own among them, and the reasons for its grade."""
    rows = listed_rows(verdict.ranking, CANDIDATES_SHOWN, [verdict.played.choice])
    notes = [*verdict_reasons(verdict), assumption(ranker, verdict.ranking.stand_ins)]
    return [candidates_table(verdict.ranking, rows), "", *map(paragraph, notes)]


def prompt_for(view: Record) -> str:
    if view.stage is not Stage.PLAY:
        return _("Your three bid cards> ") if view.stage is Stage.BID else _("Your call (Enter passes)> ")
    legal = view.legal_choices()
    if len(legal) == 1:
        return _("Your card (Enter plays {card})> ", card=card_text(legal[0]))
    cards = playable(view.deal)
    if cards == still_held(view.deal, view.turn):
        return _("Your card (any)> ")
    return _("Your card ({cards})> ", cards=cards_text(cards))


def heading(title: str) -> Text:
    return coloured(f"== {title} " + "=" * (WIDTH - 4 - cell_len(title)), "bold")


def short_name(player: Player) -> str:
    """Return the player's name, cut short enough for three to fit on a line."""
    return shortened(player.name, NAME_CELLS)


def trick_text(trick: ShownTrick) -> str:
    cards = GAP.join(f"{short_name(each.player)} {card_text(each.card)}" for each in trick.cards)
    return f"{cards}{GAP}→ {short_name(trick.winner)}" if trick.winner else cards


def _players_table(position: Position) -> Table:
    """List the viewer first, and then the others clockwise."""
    rows = [_player_cells(player, position.stage) for player in (position.own, *position.opponents)]
    table = new_table(*rows[0], left=len(rows[0]))
    table.collapse_padding = True
    if position.own.total is not None:
        table.columns[2].justify = "right"
    for cells in rows:
        table.add_row(*cells.values())
    return table


def _player_cells(player: Player, stage: Stage) -> dict[str, RenderableType]:
    name = _("{name} (dealer)", name=short_name(player)) if player.is_dealer else short_name(player)
    cells: dict[str, RenderableType] = {terms.PLAYER(): name, terms.SEAT(): str(player.seat + 1)}
    if player.total is not None:
        cells[_("Score")] = str(player.total)
    if stage is Stage.PLAY:
        bid = choice_text(Stage.BID, player.laid, player.premium) if player.laid else _("hidden")
        cells |= {terms.BID(): coloured(bid), _("Won"): str(player.won), _("Needs"): player.needs}
    return cells


def _labelled_lines(position: Position, all_tricks: bool) -> Iterator[tuple[str, str]]:
    """Yield each line's label and text, ending with the viewer's hand."""
    finished, current = position.finished_tricks, position.current_trick
    if position.calls and (all_tricks or not finished):
        calls = (f"{short_name(player)}: {terms.CALL_NAMES[call]()}" for player, call in position.calls)
        yield _("Calls"), GAP.join(calls)
    if position.stage is Stage.CALL:
        yield terms.BID(), bid_text(position.own.laid)
    if position.stage is Stage.PLAY:
        if all_tricks:
            yield from ((terms.TRICK(number=trick.number), trick_text(trick)) for trick in finished)
        elif finished:
            yield _("Last trick"), trick_text(finished[-1])
        yield terms.TRICK(number=current.number), trick_text(current) or _("your lead")
        for player in position.opponents:
            if player.hand:
                hand = spaced_hand_text(player.hand, position.turn_up)
                yield _("{name}'s hand", name=short_name(player)), hand
    yield _("Your hand"), spaced_hand_text(position.own.hand, position.turn_up)


def _reminders(view: Record, position: Position) -> Iterable[str]:
    if position.shows_joker and position.turn_up is not None:
        yield _("* is the joker, which counts as the {card}.", card=card_text(position.turn_up))
    if view.stage is Stage.BID:
        yield _("Lay three cards aside. Their suits add up to your bid: ♦ 0, ♠ 1, ♥ 2, ♣ 3.")
    if view.stage is Stage.CALL:
        yield (
            _("Your declare was overcalled. You can take the premium back by revealing.")
            if is_last_turn(view.auction)
            else ""
        )
        for call in sorted(view.legal_choices(), key=lambda call: call == PASS):
            yield f"  {STAKES[call](points=premium_points(view.rules.scoring, call))}"
