"""A position in the terminal. It is drawn from the player's view, so it cannot show a hidden card."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.base import playable
from analyzer.cli.screens.ranking import candidates_table
from analyzer.cli.terminal.tables import new_table
from analyzer.cli.terminal.text import coloured, paragraph
from analyzer.common import terms
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable
from analyzer.drawing.position import needs_text
from analyzer.game.auction import PASS, REVEAL, is_last_turn
from analyzer.game.cards import JOKER
from analyzer.game.deal import still_held
from analyzer.game.history import PlayedTrick, calls_of, tricks_of
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS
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

TURNED = Phrase("Turn-up: {card}")
CALLS_SO_FAR = Phrase("Calls")
LAST_TRICK = Phrase("Last trick")
YOUR_LEAD = Phrase("your lead")
YOUR_HAND, OPEN_HAND = Phrase("Your hand"), Phrase("{name}'s hand")
STAKES = (
    Phrase("p  pass"),
    Phrase("d  declare: show your bid cards, for 30 points"),
    Phrase("r  reveal: show your hand too, for 60 points"),
)


def position_screen(
    view: Record, title: str, totals: Sequence[int] | None = None, *, all_tricks: bool = False
) -> list[RenderableType]:
    """Return the screen for a view that has the players' names.

    `totals` are the match's, by seat. With `all_tricks`, every earlier trick is shown and not only the last.
    """
    rows = list(_labelled_lines(view, all_tricks))
    indent = max(cell_len(label) for label, _ in rows) + len(GAP)
    lines = [coloured(label + " " * (indent - cell_len(label)) + text) for label, text in rows]
    lines[-1].stylize("bold")
    turned = [] if view.turn_up is None else [TURNED(card=card_text(view.turn_up))]
    top = heading(GAP.join([title, trump_title(view.trump), *turned]))
    return ["", top, _players_table(view, totals), "", *lines, *map(coloured, _reminders(view))]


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
    return (
        _("Your card (any)> ")
        if cards == still_held(view.deal, view.turn)
        else _("Your card ({cards})> ", cards=cards_text(cards))
    )


def heading(title: str) -> Text:
    return coloured(f"== {title} " + "=" * (WIDTH - 4 - cell_len(title)), "bold")


def name_at(record: Record, seat: int) -> str:
    """Return the name of the seat's player, cut short enough for three to fit on a line."""
    assert record.names
    name = Text(printable(record.names[seat]))
    name.truncate(NAME_CELLS, overflow="ellipsis")
    return name.plain


def trick_text(record: Record, trick: PlayedTrick) -> str:
    cards = GAP.join(f"{name_at(record, seat)} {card_text(card)}" for seat, card in trick.moves)
    return (
        cards
        if trick.winner == NOBODY
        else _("{cards}   → {name}", cards=cards, name=name_at(record, trick.winner))
    )


def _players_table(view: Record, totals: Sequence[int] | None) -> Table:
    """List the viewer first, and then the others clockwise."""
    is_playing = view.stage is Stage.PLAY
    headings = [
        terms.PLAYER(),
        terms.SEAT(),
        *[_("Score")] * bool(totals),
        *(terms.BID(), _("Won"), _("Needs")) * is_playing,
    ]
    table = new_table(*headings, left=len(headings))
    table.collapse_padding = True
    if totals:
        table.columns[2].justify = "right"
    for step in range(SEATS):
        seat = (view.turn + step) % SEATS
        name = _("{name} (dealer)", name=name_at(view, seat)) if seat == SEATS - 1 else name_at(view, seat)
        total = [str(totals[seat])] if totals else []
        table.add_row(name, str(seat + 1), *total, *(_progress(view, seat) if is_playing else ()))
    return table


def _progress(view: Record, seat: int) -> tuple[RenderableType, str, str]:
    table, laid = view.deal.table, view.laid[seat]
    bid = choice_text(Stage.BID, laid, table.premium * (seat == table.holder)) if laid else _("hidden")
    return coloured(bid), str(table.won[seat]), needs_text(view, seat)


def _labelled_lines(view: Record, all_tricks: bool) -> Iterator[tuple[str, str]]:
    """Yield each line's label and text, ending with the viewer's hand."""
    seat, (_, holder, premium, _) = view.turn, view.auction
    if view.calls and (all_tricks or len(view.play) < SEATS):
        calls = (f"{name_at(view, by)}: {terms.CALL_NAMES[call]()}" for by, call in calls_of(view))
        yield CALLS_SO_FAR(), GAP.join(calls)
    if view.stage is Stage.CALL:
        yield terms.BID(), bid_text(view.laid[seat])
    if view.stage is Stage.PLAY:
        tricks, done = tricks_of(view), len(view.play) // SEATS
        if all_tricks:
            yield from (
                (terms.TRICK(number=each + 1), trick_text(view, tricks[each])) for each in range(done)
            )
        elif done:
            yield LAST_TRICK(), trick_text(view, tricks[done - 1])
        yield terms.TRICK(number=done + 1), trick_text(view, tricks[done]) if tricks[done:] else YOUR_LEAD()
        if premium == REVEAL and holder != seat:
            yield (
                OPEN_HAND(name=name_at(view, holder)),
                spaced_hand_text(still_held(view.deal, holder), view.turn_up),
            )
    yield YOUR_HAND(), spaced_hand_text(still_held(view.deal, seat), view.turn_up)


def _reminders(view: Record) -> Iterable[str]:
    joker = JOKER if view.turn_up is None else view.turn_up
    if joker != JOKER and any(still_held(view.deal, seat) >> joker & 1 for seat in range(SEATS)):
        yield _("* is the joker, which counts as the {card}.", card=card_text(joker))
    if view.stage is Stage.BID:
        yield _("Lay three cards aside. Their suits add up to your bid: ♦ 0, ♠ 1, ♥ 2, ♣ 3.")
    if view.stage is Stage.CALL:
        yield (
            _("Your declare was overcalled. You can take the premium back by revealing.")
            if is_last_turn(view.auction)
            else ""
        )
        yield from (f"  {STAKES[call]()}" for call in view.legal_choices() if call != PASS)
        yield f"  {STAKES[PASS]()}"
