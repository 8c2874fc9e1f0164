"""What advice is asked for: a typed hand, a sheet of hands or views. All are checked before any work."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from analyzer.analysis.ranking.bids import Bid
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import place_of
from analyzer.common.files.sheets import SheetRow, read_sheet
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted
from analyzer.game.auction import PASS
from analyzer.game.cards import JOKER, Card, Cards
from analyzer.game.names import cards_text
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import (
    TRUMP_NEEDED,
    parse_card,
    parse_hand,
    parse_lay,
    parse_seat,
    parse_trump,
    settle_trump,
)
from analyzer.game.record import Record, Stage
from analyzer.game.record_files import read_entries
from analyzer.game.record_json import NO_SEAT, joker_named
from analyzer.game.seats import SEATS, plus

COLUMNS = ("hand", "trump", "turn_up", "seat")

NOT_IN_HAND = Phrase("{cards} is not in the hand", "{cards} は手札にありません")
NO_CALLS = Phrase(
    "with no premiums there is no declare or reveal", "入門ルールには、デクレアもリビールもありません"
)
ALREADY_LAID = Phrase(
    "the bid cards are laid already, so other ways to lay cannot be compared",
    "ビッドカードはもう伏せてあるので、ほかの伏せ方とは比べられません",
)
DEAL_OVER = Phrase(
    "the deal is over, so there is nothing to choose", "このラウンドは終わっていて、選ぶものがありません"
)
NOT_TO_CALL = Phrase(
    "it is seat {turn}'s turn to call, not seat {seat}'s: give every call made so far",
    "いま宣言するのは席{seat}ではなく席{turn}です。ここまでの宣言をすべて指定してください",
)
NOT_TO_PLAY = Phrase(
    "it is seat {turn}'s turn to play, not seat {seat}'s: give every card played so far, in order",
    "いまカードを出すのは席{seat}ではなく席{turn}です。ここまでに出たカードを順にすべて指定してください",
)


class Setting(NamedTuple):
    """What is known besides the cards. With no seat, every seat is asked about."""

    trump: int | None = None
    turn_up: Card | None = None
    seat: int | None = None
    premiums: bool = True


@dataclass(frozen=True)
class Question:
    view: Record
    own: tuple[Bid, ...] = ()  # the player's own choices
    joker: Card | None = None  # the card that the player calls the joker
    line: int | None = None  # in a sheet
    cells: Mapping[str, str] = field(default_factory=dict)  # the row's other columns


class TrumpNeeded(BadInput):
    def __init__(self, holds_joker: bool) -> None:
        super().__init__(TRUMP_NEEDED())
        self.holds_joker = holds_joker


def hand_questions(hand: str, setting: Setting, lays: Iterable[str] = ()) -> list[Question]:
    holds_joker = JOKER in read_cards(hand)
    if not holds_joker:
        parse_hand(hand)  # nobody should be asked for a trump, only to hear that the hand is wrong
    trump = trump_in(setting, holds_joker)
    cards, lays = parse_hand(hand, setting.turn_up), list(lays)
    table = Record(trump, (0, 0, 0), premiums=setting.premiums, turn_up=setting.turn_up)
    seats = range(SEATS) if setting.seat is None else [setting.seat]
    views = [replace(table, hands=plus(table.hands, seat, cards), seat=seat) for seat in seats]
    return [view_question(view, setting.turn_up if holds_joker else None, lays) for view in views]


def sheet_questions(path: PathLike, setting: Setting) -> list[Question]:
    """The setting fills in what a row leaves empty."""
    questions = []
    for row in read_sheet(path, COLUMNS, required=["hand"]):
        cells = {name: cell for name, cell in row.cells.items() if name not in COLUMNS}
        with error_location(partial(place_of, path, row.line)):
            asked = hand_questions(row.cells["hand"], _row_setting(row, setting))
        questions += [replace(question, line=row.line, cells=cells) for question in asked]
    return questions


def position_questions(path: PathLike, lays: Iterable[str] = ()) -> list[Question]:
    questions = []
    for record, fields, origin in read_entries(path):
        with error_location(origin):
            questions.append(record_question(record, fields, lays))
    return questions


def record_question(record: Record, fields: dict[str, Any], lays: Iterable[str] = ()) -> Question:
    if record.seat is None:
        raise BadInput(NO_SEAT())
    return view_question(record, joker_named(fields, record), lays)


def view_question(view: Record, joker: Card | None = None, lays: Iterable[str] = ()) -> Question:
    assert view.seat is not None
    if view.stage is Stage.OVER:
        raise BadInput(DEAL_OVER())
    if view.turn != view.seat:
        refusal = NOT_TO_CALL if view.stage is Stage.CALL else NOT_TO_PLAY
        raise BadInput(refusal(turn=view.turn + 1, seat=view.seat + 1))
    own = (_own_bid(lay, view, view.hands[view.seat]) for lay in lays)
    return Question(view, tuple(dict.fromkeys(own)), joker)


def trump_in(setting: Setting, holds_joker: bool) -> int:
    if setting.trump is None and setting.turn_up is None:
        raise TrumpNeeded(holds_joker)
    return settle_trump(setting.trump, setting.turn_up)


def _own_bid(lay: str, view: Record, hand: Cards) -> Bid:
    with error_location(partial(quoted, lay)):
        if view.stage is not Stage.BID:
            raise BadInput(ALREADY_LAID())
        laid, call = parse_lay(lay, view.turn_up)
        if laid & ~hand:
            raise BadInput(NOT_IN_HAND(cards=cards_text(laid & ~hand)))
        if call and not view.premiums:
            raise BadInput(NO_CALLS())
    return Bid(laid, call or PASS)


def _row_setting(row: SheetRow, setting: Setting) -> Setting:
    trump, turn_up, seat = (row.cells[name] for name in ("trump", "turn_up", "seat"))
    if trump or turn_up:
        setting = setting._replace(
            trump=parse_trump(trump) if trump else None, turn_up=parse_card(turn_up) if turn_up else None
        )
    return setting._replace(seat=parse_seat(seat)) if seat else setting
