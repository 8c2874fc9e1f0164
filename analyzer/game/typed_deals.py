"""A deal as one player tells it: "I held these, seat 1 declared those, and these cards were played".

The same fields come from command-line flags and from the lines of a score pad.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any

from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.common.user_text import flag_of, normalized, quoted
from analyzer.game.auction import DECLARE, PASS, REVEAL, is_open
from analyzer.game.cards import DEALT, JOKER, Card, Cards, cards_in, count
from analyzer.game.notation.parsing import (
    TRUMP_NEEDED,
    as_one_text,
    hand_of,
    parse_bid_cards,
    parse_call,
    parse_card,
    parse_cards,
    parse_seat,
    parse_trump,
    settle_trump,
)
from analyzer.game.notation.played import jokers_as_turn_up, read_played_cards
from analyzer.game.record import Record
from analyzer.game.record_checks import check_cards, check_record
from analyzer.game.rules import CLASSIC_RULES, REVISED, Rules
from analyzer.game.seats import NOBODY, SEATS, add_to_seat

POSITION_FIELDS = ("bid_cards", "calls", "declared", "revealed", "shown", "shown_hand", "played")
COMMA = "[,、・→]"
TRICK_SEPARATORS = (r"\n", r"[;/|。)\]」』】]|\.\s", COMMA)  # the first that the text has divides the tricks

NEEDS_SEAT = Phrase("your seat is needed: add {seat}")
NEEDS_HAND = Phrase("your hand is needed: add {hand}")
NEEDS_BID_CARDS = Phrase("the three cards that you laid are needed: add {bid_cards}")
NO_CALLS = Phrase("with no premiums there is no declare or reveal")
NO_TURN_UP = Phrase("under revised rules no card is turned up and there is no joker: give the trump")
CALLS_TWICE = Phrase("give the calls with {calls}, or with {declared} and {revealed}, but not both ways")
SAME_SEAT = Phrase("for a seat that declared and then revealed, list the four calls with {calls}")
CALLS_UNFINISHED = Phrase("{calls} needs every call, passes included, once cards are shown or played")
NOBODY_SHOWS = Phrase("no other seat has cards to show: say who called with {declared} or {revealed}")
NOT_REVEALED = Phrase("only a reveal shows the hand")
NEEDS_SHOWN = Phrase("seat {number} has shown its bid cards: give them with {shown}")
NEEDS_SHOWN_HAND = Phrase("seat {number} has revealed its hand: give it with {shown_hand}")
NOT_TOGETHER = Phrase("{flag} cannot be used with {source}")
UNEVEN_TRICK = Phrase(
    "trick {trick} has {count} card, not 3: {text}. Write three cards for each trick",
    "trick {trick} has {count} cards, not 3: {text}. Write three cards for each trick",
)


class TrumpNeeded(BadInput):
    """Neither the trump nor the turn-up was given. A command at a terminal can ask for one."""

    def __init__(self, holds_joker: bool) -> None:
        super().__init__(TRUMP_NEEDED())
        self.holds_joker = holds_joker


class FieldError(BadInput):
    """A fault in one field of a typed deal, which lets a score pad name the line."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError:
        raise
    except BadInput as error:
        raise FieldError(str(error), field) from None


@dataclass(frozen=True)
class TypedDeal:
    """Cards and calls are text, as typed. Seats count from 0. None is whatever was not given."""

    hand: str | None = None
    trump: int | None = None
    turn_up: Card | None = None
    seat: int | None = None
    rules: Rules = CLASSIC_RULES
    bid_cards: str | None = None
    calls: str | None = None
    declared: int | None = None
    revealed: int | None = None
    shown: str | None = None
    shown_hand: str | None = None
    played: str | None = None
    label: Callable[[str], str] = field(default=flag_of, compare=False)  # how a message names a field

    @classmethod
    def from_keywords(cls, rules: Rules = CLASSIC_RULES, **given: Any) -> "TypedDeal":
        """Read a public function's keywords, in which seats count from 1 and cards may come as lists."""
        readers: dict[str, Callable[[Any], Any]] = {"trump": parse_trump, "turn_up": parse_card}
        readers |= dict.fromkeys(("seat", "declared", "revealed"), parse_seat)
        read = {
            name: readers.get(name, as_one_text)(value) for name, value in given.items() if value is not None
        }
        return cls(rules=rules, **read)

    @property
    def is_position(self) -> bool:
        """Whether anything is given that comes after the cards are dealt."""
        return any(getattr(self, name) is not None for name in POSITION_FIELDS)

    @property
    def joker(self) -> Card | None:
        """The card that the text calls the joker, if it names one, so that an answer can call it so too."""
        return self.turn_up if self.turn_up is not None and self._names_joker else None

    def given(self) -> list[str]:
        """Return the names of the flags that were given, with underscores, apart from those for the rules."""
        names = [each.name for each in fields(self) if getattr(self, each.name) is not each.default]
        return [name for name in names if name not in ("rules", "label")]

    def settled_trump(self) -> int:
        """Return the trump. Raises `TrumpNeeded` if neither it nor the turn-up is given."""
        if self.trump is None and self.turn_up is None:
            raise TrumpNeeded(self._names_joker)
        with _blaming("turn_up"):
            return settle_trump(self.trump, self.turn_up)

    def with_labelled(self, values: Mapping[str, Any]) -> "TypedDeal":
        """Return the deal with a pad's lines or a row's cells, as read, in place of its own fields."""
        given = {each.name: values[each.name] for each in fields(self) if each.name in values}
        rules = given.get("rules", self.rules)
        premiums = values.get("premiums", rules.premiums and self.rules.premiums)
        return replace(self, **given | {"rules": replace(rules, premiums=premiums)})

    def dealt(self, seat: int | None = None, hand: Cards = 0) -> Record:
        """Return the seat's view of its hand, before it lays. With no seat, there is only the trump."""
        if self.rules.base == REVISED and self.turn_up is not None:
            raise FieldError(NO_TURN_UP(), "turn_up")
        hands, rules = add_to_seat((0, 0, 0), seat or 0, hand), self.rules.for_one_deal
        return Record(self.settled_trump(), hands, rules=rules, turn_up=self.turn_up, seat=seat)

    def view(self) -> Record:
        """Return what the seat has seen, from its bid onwards. Raises `BadInput` if that is impossible.

        Seats whose calls are not given are taken to have passed.
        """
        seat, turn_up = self.seat, self.turn_up
        if self.hand is None or seat is None or self.bid_cards is None:
            raise self._refusal(
                NEEDS_HAND if self.hand is None else NEEDS_SEAT if seat is None else NEEDS_BID_CARDS
            )
        view = self.called(seat)  # the calls first, since they say whose cards to expect
        with _blaming("played"), error_location(self.label("played")):
            view = replace(view, seat=seat, play=read_play(self.played or "", turn_up))
        with _blaming("bid_cards"), error_location(self.label("bid_cards")):
            laid = parse_bid_cards(self.bid_cards, turn_up)
        with _blaming("hand"):
            view = _with_cards(view, seat, laid, self.hand)
        with _blaming(self._calls_field):
            view = self._with_shown(view)
        with _blaming("bid_cards" if laid & ~view.hands[seat] else "shown"):
            check_cards(view)
        with _blaming("played"):
            return check_record(view)

    def called(self, seat: int) -> Record:
        """Return a record of the trump and the calls alone, as this seat would tell them."""
        dealt = self.dealt()
        with _blaming(self._calls_field):
            return check_record(replace(dealt, calls=self._calls(seat)))

    @property
    def _calls_field(self) -> str:
        return "calls" if self.calls else "declared" if self.revealed is None else "revealed"

    @property
    def _names_joker(self) -> bool:
        return any(_names_joker(text) for text in (self.hand, self.bid_cards, self.played) if text)

    @property
    def _is_past_calls(self) -> bool:
        return (self.shown, self.shown_hand, self.played) != (None, None, None)

    def _calls(self, seat: int) -> tuple[int, ...]:
        names_a_caller = (self.declared, self.revealed) != (None, None)
        if not self.rules.premiums:
            if names_a_caller or self.calls:
                raise BadInput(NO_CALLS())
            return ()
        if self.calls is None:
            return self._implied_calls(seat)
        if names_a_caller:
            raise self._refusal(CALLS_TWICE)
        with error_location(self.label("calls")):
            return tuple(map(parse_call, re.findall(r"[^\s,、;/・→]+", normalized(self.calls))))

    def _implied_calls(self, seat: int) -> tuple[int, ...]:
        """Fill in the passes: up to the player's turn if it may be yet to come, otherwise to the end."""
        declared, revealed = self.declared, self.revealed
        if declared is not None and declared == revealed:
            raise self._refusal(SAME_SEAT)
        turns = [(each, {declared: DECLARE, revealed: REVEAL}.get(each, PASS)) for each in range(SEATS)]
        if declared is not None and revealed is not None:
            turns.append((declared, PASS))
        calls = tuple(call for _, call in turns)
        to_come = [place for place, (each, _) in enumerate(turns) if each == seat and not any(calls[place:])]
        return calls[: to_come[0]] if to_come and not self._is_past_calls else calls

    def _with_shown(self, view: Record) -> Record:
        _, holder, premium, _ = view.auction
        if view.rules.premiums and is_open(view.auction):
            if self._is_past_calls:
                raise self._refusal(CALLS_UNFINISHED)
            return view
        if holder in (NOBODY, view.seat):
            if self.shown or self.shown_hand:
                raise FieldError(str(self._refusal(NOBODY_SHOWS)), "shown" if self.shown else "shown_hand")
            return view
        if not self.shown:
            raise self._refusal(NEEDS_SHOWN, number=holder + 1)
        with _blaming("shown"), error_location(self.label("shown")):
            laid = parse_bid_cards(self.shown, view.turn_up)
        if premium == REVEAL and not self.shown_hand:
            raise self._refusal(NEEDS_SHOWN_HAND, number=holder + 1)
        with _blaming("shown_hand"), error_location(self.label("shown_hand")):
            if premium != REVEAL and self.shown_hand:
                raise BadInput(NOT_REVEALED())
            return _with_cards(view, holder, laid, self.shown_hand)

    def _refusal(self, message: Phrase, **values: object) -> BadInput:
        labels = {name: self.label(name) for name in ("hand", "seat", *POSITION_FIELDS)}
        return BadInput(message(**labels, **values))


def read_play(text: str, turn_up: Card | None = None) -> tuple[Card, ...]:
    """Read the cards played, with any forgotten. If the text is divided into tricks, each must have three."""
    play = jokers_as_turn_up(read_played_cards(text, turn_up), turn_up)
    _check_tricks(text)
    return play


def _check_tricks(text: str) -> None:
    text = normalized(text).strip(",、;/|. ")
    separator = next((each for each in TRICK_SEPARATORS if re.search(each, text)), None)
    if separator == COMMA and not re.search(rf"\s{COMMA}|{COMMA}\s", text):
        # In "HA,HK,H6 D8,D6" the spaces divide the tricks, and in "HA HK H6,D8 D6" the commas do.
        separator = r"\s" if len(re.findall(COMMA, text)) > len(text.split()) - 1 > 0 else COMMA
    groups = (
        [group.strip(",、 ") for group in re.split(separator, text) if group.strip(",、 ")]
        if separator
        else []
    )
    try:
        sizes = [len(read_played_cards(group)) for group in groups]
    except BadInput:  # the separators stand between the ranks of one suit, as in "♥A,K,6"
        return
    if len(sizes) < 2 or max(sizes) <= 1:  # they stand between cards
        return
    for place, (group, size) in enumerate(zip(groups, sizes, strict=True)):
        is_last = place == len(groups) - 1
        if size % SEATS and not (is_last and (size < SEATS or max(sizes[:-1]) > SEATS)):
            raise BadInput(
                UNEVEN_TRICK(trick=sum(sizes[:place]) // SEATS + 1, count=size, text=quoted(group))
            )


def _names_joker(text: str) -> bool:
    try:
        return JOKER in read_played_cards(text)
    except BadInput:  # it is refused where it is read, with its field named
        return False


def _with_cards(view: Record, seat: int, laid: Cards, hand: str | None) -> Record:
    """Give a seat its cards. The hand may leave out those that the seat has laid and played."""
    dealt = 0 if hand is None else parse_cards(hand, view.turn_up)
    if hand is not None and count(dealt) != DEALT:
        dealt = hand_of(cards_in(dealt | laid | view.deal.table.memory.played_by[seat]), view.turn_up)
    return replace(view, hands=add_to_seat(view.hands, seat, dealt), laid=add_to_seat(view.laid, seat, laid))
