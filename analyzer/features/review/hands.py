"""Which hands of a file are to be reviewed."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from analyzer.analysis.sessions.saved_matches import seat_of_person
from analyzer.common.arguments import checked_count
from analyzer.common.console import note
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import name_of
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import normalized, quoted
from analyzer.game.deal import points_of
from analyzer.game.record import Record, Stage
from analyzer.game.record_checks import check_record
from analyzer.game.record_files import SEALED, Entry, read_entries

MOST_DEALS, NAMES_LISTED = 1000, 9

SEAT_OR_PLAYER = Phrase(
    "give --seat or --player, not both", "--seat と --player は一方だけを指定してください"
)
FIRST_SEAT = Phrase(
    "Reviewing seat 1. For another player, give --seat or --player.",
    "席1を検討します。ほかの人を検討するには --seat か --player を指定してください。",
)
NO_SUCH_PLAYER = Phrase(
    "nobody in these deals is called {player}. The names are: {names}",
    "{player} という名前の人はいません。記録にある名前: {names}",
)
NO_NAMES = Phrase(
    "these deals have no `names`, so give --seat", "記録に `names` がないので、--seat で指定してください"
)
NAME_SHARED = Phrase(
    "more than one seat is called {player}, so give --seat",
    "{player} という名前の席が複数あります。--seat で指定してください",
)
CARDS_UNKNOWN = Phrase(
    "seat {seat}'s hand and bid cards are needed to review it",
    "席{seat}の検討には、その手札とビッドカードが必要です",
)
NO_SUCH_DEAL = Phrase(
    "there is no deal {number:,}: the last in {name} is deal {last:,}",
    "{number:,} 番目のラウンドはありません。{name} にあるのは {last:,} ラウンドです",
)
TOO_MANY = Phrase(
    "a review takes at most {most:,} deals: choose some with --deal",
    "一度に検討できるのは {most:,} ラウンドまでです。--deal で選んでください",
)
NOTHING_YET = Phrase("there is no decision to review yet", "検討できる手がまだありません")


class Hand(NamedTuple):
    """One seat's part in one deal."""

    number: int  # in the file, from 1
    view: Record
    seat: int
    points: int | None  # if the record gives the score

    @property
    def name(self) -> str | None:
        return (self.view.names and self.view.names[self.seat]) or None


def read_hands(
    path: PathLike, seat: int | None = None, player: str | None = None, numbers: Collection[int] = ()
) -> list[Hand]:
    """The seat's or the player's hands, in the deals of those numbers or in all. All are checked first.

    With neither, they are those of the person in a saved match, of a view's own seat, or else of seat 1.
    """
    if seat is not None and player is not None:
        raise BadInput(SEAT_OR_PLAYER())
    entries = list(_chosen(path, {checked_count(number, "--deal") for number in numbers}))
    if player is not None:
        _check_named(entries, player)
    elif seat is None and any(_own_seat(entry) is None for entry in entries):
        note(FIRST_SEAT())
    hands = []
    for entry in entries:
        with error_location(entry.origin):
            if player is not None:
                taken = _seat_named(entry.record, player)
            else:
                taken = (_own_seat(entry) or 0) if seat is None else seat
            if taken is not None and not _waits(entry, taken):
                hands.append(_hand(entry, taken))
    if not hands:
        raise BadInput(NOTHING_YET())
    return hands


def _chosen(path: PathLike, numbers: set[int]) -> Iterator[Entry]:
    for last, entry in enumerate(read_entries(path), start=1):
        if len(numbers) > MOST_DEALS or (not numbers and last > MOST_DEALS):
            raise BadInput(TOO_MANY(most=MOST_DEALS))
        if not numbers or last in numbers:
            yield entry
        if numbers and last == max(numbers):
            return
    if numbers:
        raise BadInput(NO_SUCH_DEAL(number=max(numbers), name=name_of(path), last=last))


def _own_seat(entry: Entry) -> int | None:
    return seat_of_person(entry.fields) if entry.record.seat is None else entry.record.seat


def _check_named(entries: Sequence[Entry], player: str) -> None:
    names = list(dict.fromkeys(name for entry in entries for name in entry.record.names or () if name))
    if not names:
        raise BadInput(NO_NAMES())
    if _plain(player) not in map(_plain, names):
        raise BadInput(
            NO_SUCH_PLAYER(player=quoted(player), names=comma_separated(map(quoted, names[:NAMES_LISTED])))
        )


def _seat_named(record: Record, player: str) -> int | None:
    seats = [seat for seat, name in enumerate(record.names or ()) if _plain(name) == _plain(player)]
    if len(seats) > 1:
        raise BadInput(NAME_SHARED(player=quoted(player)))
    return seats[0] if seats else None


def _plain(name: str) -> str:
    return "".join(normalized(name).casefold().split())


def _waits(entry: Entry, seat: int) -> bool:
    """Whether it is a saved match's deal in play, with nothing of this seat's that may be looked at yet."""
    return SEALED in entry.fields and not (seat == entry.record.seat and entry.record.laid[seat])


def _hand(entry: Entry, seat: int) -> Hand:
    record = entry.record
    if record.seat not in (None, seat) or not (record.hands[seat] and record.laid[seat]):
        raise BadInput(CARDS_UNKNOWN(seat=seat + 1))
    view = record.seen_by(seat)
    check_record(view)
    is_scored = record.stage is Stage.OVER and all(record.laid)
    return Hand(entry.origin.number, view, seat, points_of(record.deal)[seat] if is_scored else None)
