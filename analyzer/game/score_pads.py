"""Deals written as plain text, as on a score pad: a labelled line for each fact, and a line for each trick.

The labels are the names of `review`'s flags, in English or Japanese. docs/review.md has an example.
"""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import Source, place_of
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import near_miss, quoted
from analyzer.game.auction import REVEAL, is_open
from analyzer.game.cards import DEALT, JOKER, LAID, bid_of, cards_in, count
from analyzer.game.forgotten import is_forgotten
from analyzer.game.labels import LABELS, READERS, SCORE_FIELDS, is_left_empty, labelled_score
from analyzer.game.match_score import MatchScore
from analyzer.game.names import card_code, trump_code
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import hand_of, parse_bid_cards, parse_cards, parse_seat, without_joker
from analyzer.game.notation.played import read_played_cards
from analyzer.game.notation.spelling import DASHES, SUIT_SPELLINGS
from analyzer.game.pad_lines import LABEL, TRICK_NUMBER, PadLine, label_of, number_of_cards
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.players import seats_named
from analyzer.game.record import Record
from analyzer.game.record_checks import check_record
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_writing import rules_line
from analyzer.game.seats import SEATS
from analyzer.game.typed_deals import UNEVEN_TRICK, FieldError, TypedDeal

BARE_NUMBER = re.compile(r"(\d)(?!\d)")
NAMED_NUMBER = re.compile(r"([^\W\d][^,、/:=]*?)[ :=]*(\d) ?(?=[,、/]|$)")  # as in `Ann 4, Bo 2`
HANDS = ("hand", "shown_hand")
_SUIT = "|".join(SUIT_SPELLINGS.values())
SUIT_FIRST = re.compile(rf"(?i)(?:{_SUIT}|joker|ジョーカー)(?![a-z]{{3,}} ?:)")
VOID = re.compile(rf"(?i)(?:{_SUIT})[ :{re.escape(DASHES)}]*(?:void|none|なし|ボイド)?")

UNKNOWN_LINE = Phrase(
    "cannot read {text}.{hint} A line of a score pad is a label with its value, as in `Trump: "
    "hearts`, or a trick, as in `1. DK D6 DJ`; and a JSON record starts with `{{`"
)
NOBODY_NAMED = Phrase("{text} is not a seat (1, 2 or 3), or the name of one player in {names}")
IN_SEAT_ORDER = Phrase("write one for each seat, in seat order, as in {example}")
OTHER_BID = Phrase("seat {seat}'s bid cards make a bid of {right}, not {given}")
OTHER_TRICKS = Phrase("by the cards played, seat {seat} took {right}, not {given}")
OTHER_CARDS = Phrase("another line gives seat {seat} different cards")


def score_pad_text(typed: TypedDeal, score: MatchScore | None = None) -> str:
    """Write a deal as `PadDeal` reads it, in the current language."""
    values: dict[str, Any] = {name: getattr(typed, name, None) for name in LABELS} | (
        score.to_json() if score else {}
    )
    values["premiums"] = typed.rules.premiums
    writers: dict[str, Callable[[Any], object]] = {
        "rules": lambda rules: None if rules.is_classic else rules_line(replace(rules, premiums=True)),
        "trump": trump_code,
        "turn_up": card_code,
        "premiums": lambda premiums: None if premiums else "no",
        "scores": lambda totals: ", ".join(map(str, totals)),
        "played": lambda text: f"\n{text}",
        **dict.fromkeys(("seat", "declared", "revealed"), lambda seat: seat + 1),
    }
    written = {name: writers.get(name, str)(values[name]) for name in LABELS if values[name] is not None}
    lines = (f"{LABELS[name]()}: {value}" for name, value in written.items() if value is not None)
    return "".join(line.replace(" \n", "\n") + "\n" for line in lines)


class PadDeal:
    """One deal of a score pad. Its cards are still text: `record` checks that they fit together."""

    def __init__(self, source: Source, lines: list[PadLine], rules: Rules = CLASSIC_RULES) -> None:
        """`rules` hold unless the pad names its own."""
        self.source, self.line = source, lines[0].number
        self.names: tuple[str, str, str] | None = None
        self._values: dict[str, Any] = {}
        self._lines: dict[str, int] = {}  # by field
        self._owned: dict[tuple[str, int], PadLine] = {}  # by field and seat
        self._tricks: list[PadLine] = []
        self._has_bare_numbers = False
        above = None  # the labelled line that an unlabelled one continues
        try:
            for line in sorted(lines, key=lambda line: line.name != "names"):  # others refer to the names
                with self._at(line.number):
                    above = self._add(line, above)
        finally:  # a trick split over two lines is the cause of any wrong numbers after it
            self._check_trick_sizes()
        with self._at(next(filter(None, map(self._lines.get, SCORE_FIELDS)), None)):
            self.score = labelled_score({"rules": rules} | self._values, label_of)
        self.typed = TypedDeal(rules=rules, played=self._played(), label=label_of).with_labelled(self._values)

    def seat(self, default: int | None = None) -> int | None:
        """Return whose pad it is. One that names the owner of every hand may be anybody's."""
        is_anybodys = self.typed.hand is None and any(name == "hand" for name, _ in self._owned)
        return next(
            (seat for seat in (self.typed.seat, default) if seat is not None), 0 if is_anybodys else None
        )

    def record(self, seat: int | None = None) -> Record:
        """Return the whole deal if the pad tells every card, and otherwise the view of its writer.

        `seat` is the writer's, if the pad does not say. Raises `BadInput`, naming the line at fault.
        """
        typed = replace(self.typed, seat=self.seat(seat))
        try:
            typed = self._with_owned(typed)
            view = typed.view()
        except BadInput as error:
            with self._at(self._line_at_fault(error, typed)):
                raise
        known = self._with_every_seat(view)
        self._check_numbers(known, view.seat or 0)
        is_whole = all((*known.hands, *known.laid)) and not view.forgotten
        return replace(known if is_whole else view, names=self.names, seat=None if is_whole else view.seat)

    def _at(self, line: int | None) -> AbstractContextManager[None]:
        return error_location(partial(place_of, self.source, line or self.line))

    def _played(self, tricks: int | None = None) -> str | None:
        return "\n".join(line.value for line in self._tricks[:tricks]) or None

    def _add(self, line: PadLine, above: PadLine | None) -> PadLine | None:
        """Take in a line, and return the one that the next line may continue."""
        if above and above.name in HANDS and VOID.fullmatch(line.text):
            return above
        if line.name is None and above and _continues_hand(above, line):
            without_joker([card for card in read_cards(line.text) if card != JOKER], None)  # a slip is here
            return self._add(above._replace(value=f"{above.value} {line.text}".strip()), None)
        if line.name in (None, "played"):
            self._add_trick(line, is_due=bool(line.name or (above and above.name == "played")))
            return line._replace(name="played")
        assert line.name
        if not is_left_empty(line.name, line.value):
            with error_location(label_of({"hands": "hand", "tricks": "played"}.get(line.name, line.name))):
                self._add_fact(line.name, line)
        return line

    def _add_fact(self, name: str, line: PadLine) -> None:
        if name == "hands" or (name == "bid_cards" and len(read_cards(line.value)) == SEATS * LAID):
            for seat, cards in enumerate(_trio(line.value, "[/;|]", "`♠AQ9 / ♥J86 / ♦AQ9`")):
                self._add_fact(name.replace("hands", "hand"), line._replace(value=cards, owner=str(seat + 1)))
            return
        if name in ("bids", "tricks"):
            by_name = [(self._seat_of(who), number) for who, number in NAMED_NUMBER.findall(line.value)]
            for seat, number in by_name or enumerate(_trio(line.value, "[,、/・ -]+", "`4, 2, 1`")):
                self._owned[name.replace("bids", "bid"), seat] = line._replace(value=number)
            return
        if name in (*HANDS, "bid_cards", "shown"):
            read_cards(line.value)  # so that a misspelt card is refused at its own line
        if line.owner:
            self._owned[name, self._seat_of(line.owner)] = line
        elif name == "names":
            self.names = _names(line.value)
        else:
            read = self._seat_of if name in ("seat", "declared", "revealed") else READERS.get(name, str)
            self._values[name], self._lines[name] = read(line.value), line.number

    def _seat_of(self, text: str) -> int:
        try:
            return parse_seat(text)
        except BadInput:
            if len(seats := seats_named(self.names, text)) == 1:
                return seats[0]
        raise BadInput(NOBODY_NAMED(text=quoted(text), names=label_of("names")))

    def _add_trick(self, line: PadLine, is_due: bool) -> None:
        text, due = line.value, len(self._tricks) + 1
        numbered = TRICK_NUMBER.match(text)
        # A bare 6 to 9 could be a rank, so bare numbers count only where the first trick has one.
        if not numbered and (self._has_bare_numbers or (due == 1 and text.startswith("1"))):
            numbered = BARE_NUMBER.match(text)
            self._has_bare_numbers |= bool(numbered)
        cards = text[numbered.end() if numbered else 0 :].strip()  # a form's later lines may be left empty
        if numbered and cards and (given := int(numbered[numbered.lastindex or 0])) != due:
            raise BadInput(
                _("this is numbered trick {given}, but trick {due} comes next", given=given, due=due)
            )
        label = LABEL.match(text)
        if not numbered and (label or not is_due):
            hint = near_miss(label[1].title(), [each() for each in LABELS.values()]) if label else ""
            raise BadInput(UNKNOWN_LINE(text=quoted(text), hint=hint))
        if cards:
            read_played_cards(cards)
            self._tricks.append(line._replace(value=cards))

    def _check_trick_sizes(self) -> None:
        sizes = [len(read_played_cards(line.value)) for line in self._tricks]
        for place, line in enumerate(self._tricks[:-1]):
            if sizes[place] % SEATS and max(sizes) > 1:
                with self._at(line.number):
                    trick = sum(sizes[:place]) // SEATS + 1
                    raise BadInput(UNEVEN_TRICK(trick=trick, count=sizes[place], text=quoted(line.value)))

    def _with_owned(self, typed: TypedDeal) -> TypedDeal:
        """Fill in the writer's cards and those shown, where the pad gives them under their owner's name."""
        if typed.seat is None or not self._owned:
            return typed
        wanted = {"hand": ("hand", typed.seat), "bid_cards": ("bid_cards", typed.seat)}
        auction = typed.called(typed.seat).auction
        if auction.holder != typed.seat and not is_open(auction):
            wanted["shown"] = ("bid_cards", auction.holder)
            if auction.premium == REVEAL:
                wanted["shown_hand"] = ("hand", auction.holder)
        for name, key in wanted.items():
            if getattr(typed, name) is None and (line := self._owned.get(key)):
                typed, self._lines[name] = replace(typed, **{name: line.value}), line.number  # type: ignore[arg-type]
        return typed

    def _line_at_fault(self, error: BadInput, typed: TypedDeal) -> int | None:
        """For a fault in the play, it is the first trick with which the same fault appears."""
        if not isinstance(error, FieldError):
            return None
        for tricks, line in enumerate(self._tricks if error.field == "played" else [], start=1):
            try:
                replace(typed, played=self._played(tricks)).view()
            except BadInput as early:
                if str(early) == str(error):
                    return line.number
        return self._lines.get(error.field)

    def _with_every_seat(self, view: Record) -> Record:
        """Add the cards that came to light after the deal, checking each line against all before it."""
        known = view
        for (name, seat), line in sorted(self._owned.items()):  # bid cards come before hands
            with self._at(line.number):
                if name in ("bid_cards", "hand"):
                    known = check_record(_with_cards(known, seat, name, line.value))
        return known

    def _check_numbers(self, known: Record, writer: int) -> None:
        claims = {key: (line.number, line.value) for key, line in self._owned.items()}
        if "bid" in self._values:
            claims["own bid", writer] = (self._lines["bid"], self._values["bid"])
        for (name, seat), (line, given) in claims.items():
            if name.endswith("bid") and known.laid[seat]:
                right, refusal = bid_of(known.laid[seat]), OTHER_BID
            elif name == "tricks" and len(known.play) == CARDS_PLAYED:
                right, refusal = known.deal.table.won[seat], OTHER_TRICKS
            else:
                continue
            if given not in (str(right), "?"):
                with self._at(line):
                    raise BadInput(refusal(seat=seat + 1, right=right, given=quoted(given)))


def _with_cards(record: Record, seat: int, name: str, text: str) -> Record:
    """Give a seat its hand or its bid cards. Once all its cards are played, either one tells the other."""
    hands, laid = list(record.hands), list(record.laid)
    played = record.deal.table.memory.played_by[seat]
    if name == "bid_cards":
        cards = parse_bid_cards(text, record.turn_up)
    elif count(cards := parse_cards(text, record.turn_up)) != DEALT:
        cards = hand_of(cards_in(cards | laid[seat] | played), record.turn_up)
    given = laid if name == "bid_cards" else hands
    if given[seat] not in (0, cards):
        raise BadInput(OTHER_CARDS(seat=seat + 1))
    given[seat] = cards
    if count(played) == DEALT - LAID and not played & laid[seat] and not any(map(is_forgotten, record.play)):
        hands[seat] = hands[seat] or laid[seat] | played
        laid[seat] = laid[seat] or (hands[seat] & ~played if hands[seat] & played == played else 0)
    return replace(record, hands=(hands[0], hands[1], hands[2]), laid=(laid[0], laid[1], laid[2]))


def _continues_hand(above: PadLine, line: PadLine) -> bool:
    """A hand may be written a suit to a line."""
    is_short = above.name in HANDS and len(read_cards(above.value)) < DEALT
    return is_short and bool(SUIT_FIRST.match(line.text) or number_of_cards(line.text))


def _trio(text: str, separator: str, example: str) -> list[str]:
    if len(parts := re.split(separator, text)) != SEATS:
        raise BadInput(IN_SEAT_ORDER(example=example))
    return parts


def _names(text: str) -> tuple[str, str, str]:
    names = [name.strip() for name in re.split("[,、]" if re.search("[,、]", text) else "[/・]", text)]
    if len(names) != SEATS:
        raise BadInput(_("write three names in seat order, with commas between"))
    return names[0], names[1], names[2]
