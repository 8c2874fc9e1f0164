"""What the table shows of a deal, from one seat. It has no card that the record given to it lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.common.language import Phrase, _
from analyzer.common.terms import SEAT_NAMES, YOU, capitalised
from analyzer.game.auction import PASS
from analyzer.game.cards import DEALT, TRICKS, Card, Cards, bid_of
from analyzer.game.deal import still_held
from analyzer.game.history import PlayedTrick, calls_of, tricks_of
from analyzer.game.play import tricks_left
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.game.wording import player_name
from analyzer.ranking.choices import Choice

PLACES = ("near", "left", "right")  # clockwise from the player

OVER = Phrase("{count} too many")


class Player(NamedTuple):
    name: str
    place: str
    position: str  # the seat's name, until the play begins
    is_dealer: bool
    is_to_move: bool
    is_playing: bool  # whether the calls are over
    hand: Cards  # still held, if known
    held: int  # how many cards that is, known or not
    laid: Cards  # if known
    call: int | None  # during the calls, the last one made; afterwards, only a premium
    won: int
    needs: str
    total: int | None  # in the match


class PlayedCard(NamedTuple):
    number: int  # in the deal, from 0
    card: Card
    name: str
    place: str
    wins: bool


class TableView(NamedTuple):
    trump: int
    joker: Card | None
    own: Player
    opponents: list[Player]
    trick: list[PlayedCard]  # a finished trick stays until the next is led
    last_trick: list[PlayedCard]


def table_view(record: Record, seat: int, totals: Sequence[int] | None = None) -> TableView:
    """Lay out the record with `seat` nearest. `totals` are the match totals by seat."""
    own, *opponents = players = [
        _player(record, (seat + step) % SEATS, step, totals) for step in range(SEATS)
    ]

    def cards_of(number: int, trick: PlayedTrick) -> list[PlayedCard]:
        return [
            PlayedCard(SEATS * number + order, card, *players[(by - seat) % SEATS][:2], by == trick.winner)
            for order, (by, card) in enumerate(trick.moves)
        ]

    tricks = [cards_of(*each) for each in enumerate(tricks_of(record))]
    trick, last_trick = tricks[-1] if tricks else [], tricks[-2] if len(tricks) > 1 else []
    return TableView(record.trump, record.turn_up, own, opponents, trick, last_trick)


def raised_cards(view: Record, choice: Choice) -> Cards:
    """Return the cards that stand out of the hand to show a choice. A call has none."""
    if view.stage is Stage.BID:
        return choice.laid
    return 1 << choice if view.stage is Stage.PLAY else 0


def _player(record: Record, seat: int, step: int, totals: Sequence[int] | None) -> Player:
    table, stage = record.deal.table, record.stage
    is_playing = stage in (Stage.PLAY, Stage.OVER)
    played = sum(by == seat for trick in tricks_of(record) for by, _ in trick.moves)
    calls = [call for by, call in calls_of(record) if by == seat]
    if record.play:
        calls = [table.premium] if seat == table.holder and table.premium != PASS else []
    name = player_name(record, seat) if record.names else capitalised(SEAT_NAMES[seat]())
    return Player(
        name=name if step or record.names else YOU(),
        place=PLACES[step],
        position=capitalised(SEAT_NAMES[seat]()) if (record.names or not step) and not is_playing else "",
        is_dealer=seat == SEATS - 1,
        is_to_move=record.turn == seat,
        is_playing=is_playing,
        hand=still_held(record.deal, seat),
        held=DEALT if stage is Stage.BID else TRICKS - played,
        laid=record.laid[seat],
        call=calls[-1] if calls else None,
        won=table.won[seat],
        needs=_needs(record, seat) if stage is Stage.PLAY and record.laid[seat] else "",
        total=totals[seat] if totals else None,
    )


def _needs(record: Record, seat: int) -> str:
    needed, text = bid_of(record.laid[seat]) - record.deal.table.won[seat], needs_text(record, seat)
    return _("needs {more}", more=text) if 0 < needed <= tricks_left(record.deal.table) else text


def needs_text(view: Record, seat: int) -> str:
    """Say how many more tricks a seat needs, as in "2 more" or "1 too many". It is empty for a hidden bid."""
    if not view.laid[seat]:
        return ""
    table = view.deal.table
    needed = bid_of(view.laid[seat]) - table.won[seat]
    if needed > 0:
        return _("{count} more", count=needed) if needed <= tricks_left(table) else _("out of reach")
    return OVER(count=-needed) if needed else _("no more")
