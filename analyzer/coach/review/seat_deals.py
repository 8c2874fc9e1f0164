"""One player's deals, picked out of files of deal records, saved matches or score pads."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from analyzer.coach.play.match_state import seat_between_opponents
from analyzer.coach.play.saved_matches import match_states_of, seat_of_person
from analyzer.common.arguments import checked_count
from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import LARGEST_TEXT, Content, Source, known_size, name_of, read_text
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import quoted
from analyzer.game.match_score import MatchScore
from analyzer.game.pad_lines import lines_by_deal
from analyzer.game.players import player_key, seats_named
from analyzer.game.record import Record, Stage
from analyzer.game.record_checks import check_record
from analyzer.game.record_files import SEALED, Entry, Origin, read_entries
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.score_pads import PadDeal
from analyzer.game.typed_deals import TypedDeal

MOST_DEALS, NAMES_LISTED = 1000, 9
JSON_START = re.compile(r"\s*(?:\{|\[\s*[{\[\]]|\[?\s*$)")  # but not a heading such as [Deal 1]

NO_SUCH_PLAYER = Phrase("nobody in these deals is called {player}. The names are: {names}")
CARDS_UNKNOWN = Phrase("seat {seat}'s hand and bid cards are needed to review it")
NO_SUCH_DEAL = Phrase("there is no deal {number:,}: the last in {name} is deal {last:,}")
TOO_MANY = Phrase("a review takes at most {most:,} deals: choose some with --deal")
NOTHING_YET = Phrase("there is no decision to review yet")
SCORE_OF_ONE = Phrase(
    "the scores are those before one deal, and there are {count:,} deals: choose one with --deal"
)


class SeatDeal(NamedTuple):
    """One seat's part in one deal."""

    record: Record  # all that is known of the deal, which may be more than the seat saw
    seat: int
    number: int = 1  # in its file, from 1
    score: MatchScore | None = None  # before the deal
    by_score: bool = False  # whether the player asked for choices to be ranked by the chance of winning
    file: str = ""  # its name, for messages and tables
    file_number: int = 1  # among the files read together

    @property
    def view(self) -> Record:
        return self.record.seen_by(self.seat)

    @property
    def name(self) -> str | None:
        return (self.record.names and self.record.names[self.seat]) or None

    @property
    def points(self) -> int | None:
        """The seat's score, if the deal is over and every bid is known."""
        is_scored = self.record.stage is Stage.OVER and all(self.record.laid)
        return self.record.points[self.seat] if is_scored else None


class Limit(NamedTuple):
    """How many deals may be reviewed at once, and what to say of more."""

    most: int = MOST_DEALS
    refusal: Phrase = TOO_MANY

    def check(self, deals: int) -> None:
        if deals > self.most:
            raise BadInput(self.refusal(most=self.most))


class _Found(NamedTuple):
    entry: Entry
    score: MatchScore | None
    is_score_typed: bool
    file_number: int
    own_seat: int | None


def typed_seat_deal(typed: TypedDeal) -> SeatDeal:
    """Return the deal that a player typed. Raises `BadInput` if it cannot have happened."""
    view = typed.view()
    assert view.seat is not None
    return SeatDeal(view, view.seat)


def with_score(deals: Sequence[SeatDeal], score: MatchScore | None) -> list[SeatDeal]:
    """Give the one deal a score that the player typed, if there is one."""
    if score and len(deals) > 1:
        raise BadInput(SCORE_OF_ONE(count=len(deals)))
    return [deal._replace(score=score, by_score=True) if score else deal for deal in deals]


def read_seat_deals(
    sources: Sequence[Source],
    seat: int | None = None,
    player: str | None = None,
    numbers: Collection[int] = (),
    limit: Limit = Limit(),  # noqa: B008
    rules: Rules = CLASSIC_RULES,
) -> list[SeatDeal]:
    """Return the seat's or the named player's deals: those of these numbers in each file, or all.

    With neither a seat nor a name, they are those of the person in a match, of a view's own seat, or
    else of seat 1. Every deal is checked first, and `BadInput` names the file and the line of any fault.
    `rules` hold for deals that do not name their own.
    """
    if seat is not None and player is not None:
        raise BadInput(_("give --seat or --player, not both"))
    wanted = {checked_count(number, "--deal") for number in numbers}
    limit.check(len(wanted))
    found: list[_Found] = []
    for file_number, source in enumerate(sources, start=1):
        found += _read_file(source, file_number, wanted, seat, limit, rules)
        limit.check(len(found))
    if player is not None:
        _check_named([each.entry for each in found], player)
    elif seat is None and any(each.own_seat is None for each in found):
        note(_("Reviewing seat 1. For another player, give --seat or --player."))
    deals = []
    for each in found:
        with error_location(each.entry.origin):
            if player is not None:
                taken = _seat_named(each.entry.record, player)
            else:
                taken = (each.own_seat or 0) if seat is None else seat
            if taken is not None and not _is_sealed_from(each.entry, taken):
                deals.append(_seat_deal(each, taken))
    if not deals:
        raise BadInput(NOTHING_YET())
    return deals


def as_pad(source: Source) -> tuple[Source, bool]:
    """Return the source to read from, and whether it is a score pad: it is unless it starts as JSON does."""
    if known_size(source) > LARGEST_TEXT:  # it can only be records, which are streamed
        return source, False
    return Content(text := read_text(source), name_of(source)), not JSON_START.match(text)


def _read_file(
    source: Source, file_number: int, numbers: set[int], seat: int | None, limit: Limit, rules: Rules
) -> list[_Found]:
    source, is_pad = as_pad(source)
    if is_pad:
        return _read_pad(source, file_number, numbers, seat, limit, rules)
    chosen, of_match = list[Entry](), list[Entry]()
    for entry in _up_to_last_wanted(read_entries(source, rules), numbers, source):
        limit.check(len(chosen))
        if not numbers or entry.origin.number in numbers:
            chosen.append(entry)
        if seat_of_person(entry.fields) is not None:
            of_match.append(entry)
    states, found = match_states_of(of_match), []
    for entry in chosen:
        if state := states.get(entry.origin.number):
            entry = entry._replace(record=replace(entry.record, rules=state.deals[-1].rules))
        found.append(_Found(entry, state.score if state else None, False, file_number, _own_seat(entry)))
    return found


def _read_pad(
    source: Source, file_number: int, numbers: set[int], seat: int | None, limit: Limit, rules: Rules
) -> list[_Found]:
    deals, found = lines_by_deal(source), []
    if max(numbers, default=0) > len(deals):
        raise BadInput(NO_SUCH_DEAL(number=max(numbers), name=name_of(source), last=len(deals)))
    limit.check(len(numbers or deals))
    for number in sorted(numbers) or range(1, len(deals) + 1):
        deal = PadDeal(source, deals[number - 1], rules)
        entry = Entry(deal.record(seat), {}, Origin(source, deal.line, number))
        own_seat = deal.typed.seat if entry.record.seat is None else entry.record.seat
        found.append(_Found(entry, deal.score, bool(deal.score), file_number, own_seat))
    return found


def _up_to_last_wanted(entries: Iterator[Entry], numbers: set[int], source: Source) -> Iterator[Entry]:
    for last, entry in enumerate(entries, start=1):
        yield entry
        if numbers and last == max(numbers):
            return
    if numbers:
        raise BadInput(NO_SUCH_DEAL(number=max(numbers), name=name_of(source), last=last))


def _own_seat(entry: Entry) -> int | None:
    seats = (entry.record.seat, seat_of_person(entry.fields), seat_between_opponents(entry.record))
    return next((seat for seat in seats if seat is not None), None)


def _check_named(entries: Sequence[Entry], player: str) -> None:
    names = list(
        {player_key(name): name for entry in entries for name in entry.record.names or () if name}.values()
    )
    if not names:
        raise BadInput(_("these deals have no `names`, so give --seat"))
    if not seats_named(names, player):
        listed = comma_separated(map(quoted, names[:NAMES_LISTED]))
        raise BadInput(NO_SUCH_PLAYER(player=quoted(player), names=listed))


def _seat_named(record: Record, player: str) -> int | None:
    seats = seats_named(record.names, player)
    if len(seats) > 1:
        raise BadInput(_("more than one seat is called {player}, so give --seat", player=quoted(player)))
    return seats[0] if seats else None


def _is_sealed_from(entry: Entry, seat: int) -> bool:
    """Return whether it is a saved match's deal in play, with nothing of this seat's to look at yet."""
    return SEALED in entry.fields and not (seat == entry.record.seat and entry.record.laid[seat])


def _seat_deal(found: _Found, seat: int) -> SeatDeal:
    record, _, origin = found.entry
    if record.seat not in (None, seat) or not (record.hands[seat] and record.laid[seat]):
        raise BadInput(CARDS_UNKNOWN(seat=seat + 1))
    check_record(record.seen_by(seat))
    return SeatDeal(
        record,
        seat,
        origin.number,
        found.score,
        found.is_score_typed,
        name_of(origin.source),
        found.file_number,
    )
