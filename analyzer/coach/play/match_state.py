"""A match between a person and two bots, as it stands at one moment.

Players keep their numbers while the seats move with the deal. The person is player 0, and player 1 sits on
the person's left.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

from analyzer.bots.levels import level_named, parse_levels
from analyzer.bots.names import parse_bot_name
from analyzer.bots.registry import make_bot
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput
from analyzer.common.language import LANGUAGES, Phrase, _, call_in
from analyzer.common.terms import YOU
from analyzer.common.user_text import quoted
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import Row, record_of
from analyzer.game.deal import bids_of
from analyzer.game.match import player_at, seat_of
from analyzer.game.match_score import MatchScore, score_before
from analyzer.game.record import Record, Stage
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS

PERSON = 0
LONGEST_NAME = 40
MOST_SEARCH_SAMPLES = 5000

OPPONENT_NAMES = (Phrase("West"), Phrase("East"))  # on the left and on the right

NOT_AN_OPPONENT = Phrase("an opponent is one of the built-in bots, and not {bot}")


@dataclass(frozen=True)
class Opponent:
    """People pass saved matches around, so the bot can name no program, no path and no endless search."""

    level: str  # what the person chose
    bot: str  # what that level meant when the match began
    plays_to_score: bool = False

    def __post_init__(self) -> None:
        name = parse_bot_name(self.bot)
        if name.is_local:
            raise BadInput(NOT_AN_OPPONENT(bot=quoted(self.bot)))
        checked_count(name.settings.get("samples", 1), "samples", most=MOST_SEARCH_SAMPLES)


def opponents_at(levels: str) -> tuple[Opponent, Opponent]:
    """Return the left and right opponents for one level, or for two with a comma between."""
    left, right = (
        Opponent(level, make_bot(level_named(level).bot).name, level_named(level).kind == "search")
        for level in parse_levels(levels)
    )
    return left, right


@dataclass(frozen=True)
class MatchSettings:
    """What is agreed before the first deal. Raises `BadInput` for a name that cannot be used."""

    rules: Rules
    opponents: tuple[Opponent, Opponent]
    seed: int
    name: str | None = None
    # Set when one deal is played on from a position. The person keeps that seat, and no match is at stake.
    practice_seat: int | None = None

    def __post_init__(self) -> None:
        if self.name is not None and not (self.name.strip() and len(self.name) <= LONGEST_NAME):
            raise BadInput(_("a name has 1 to {most} characters", most=LONGEST_NAME))
        if any(self.name == call_in(lang, name) for name in OPPONENT_NAMES for lang in LANGUAGES):
            raise BadInput(_("{name} is an opponent's name", name=quoted(self.name)))

    @property
    def is_practice(self) -> bool:
        return self.practice_seat is not None

    @property
    def player_names(self) -> list[str]:
        """The names by player, in the current language."""
        return [self.name or YOU(), *(name() for name in OPPONENT_NAMES)]

    def seat_of(self, player: int, number: int) -> int:
        """Return the player's seat in deal `number`, counted from 0."""
        return seat_of(player, number - (self.practice_seat or 0))

    def player_at(self, seat: int, number: int) -> int:
        return player_at(seat, number - (self.practice_seat or 0))

    def dealt_row(self, number: int) -> Row:
        """Return the cards of deal `number`, with the key for the bots' random choices in it."""
        return deal_batch(draw(self.seed, number), 0, 1, rules=self.rules)[0]


@dataclass(frozen=True)
class MatchState:
    """Never changes, so any thread may read it.

    `deals` hold every card. Show the person only `view`, and the deals in `finished`.
    """

    settings: MatchSettings
    deals: tuple[Record, ...]  # without names; all but the last are over

    @property
    def number(self) -> int:
        """The number of the current deal, counted from 0."""
        return len(self.deals) - 1

    @property
    def seat(self) -> int:
        """The person's seat in the current deal."""
        return self.settings.seat_of(PERSON, self.number)

    @property
    def view(self) -> Record:
        """What the person can see of the current deal."""
        return self.named_deal(self.number).seen_by(self.seat)

    @property
    def is_persons_turn(self) -> bool:
        return self.deals[-1].turn == self.seat

    @property
    def turn_id(self) -> str:
        """Names the position that the person sees. A move sent with it is refused in any other position."""
        deal = self.deals[-1]
        position = (self.number, deal.laid[self.seat], deal.calls, deal.play)
        return hashlib.sha256(repr(position).encode("ascii")).hexdigest()[:16]

    @property
    def is_deal_over(self) -> bool:
        return self.deals[-1].stage is Stage.OVER

    @property
    def finished_count(self) -> int:
        return self.number + self.is_deal_over

    @property
    def finished(self) -> list[Record]:
        """The deals that have been scored, with the players' names."""
        return [self.named_deal(number) for number in range(self.finished_count)]

    @cached_property
    def points(self) -> list[list[int]]:
        """The points of each finished deal, by player."""
        return [
            [record.points[self.settings.seat_of(player, number)] for player in range(SEATS)]
            for number, record in enumerate(self.deals[: self.finished_count])
        ]

    @property
    def totals(self) -> list[int]:
        """Each player's points so far."""
        return self._totals_before(self.finished_count)

    @property
    def is_over(self) -> bool:
        return self.settings.rules.is_over(self.finished_count, max(self.totals))

    @property
    def score(self) -> MatchScore | None:
        """Where the match stood before the current deal, or None if the deal is only practice."""
        return self.score_before(self.number)

    def score_before(self, number: int) -> MatchScore | None:
        if self.settings.is_practice:
            return None
        return score_before(self.settings.rules, number, self._totals_before(number))

    def named_deal(self, number: int) -> Record:
        """Return a whole deal, hidden cards included, with the players' names in the current language."""
        names = self.settings.player_names
        first, second, third = (names[self.settings.player_at(seat, number)] for seat in range(SEATS))
        return replace(self.deals[number], names=(first, second, third))

    def with_current_deal(self, record: Record) -> "MatchState":
        return replace(self, deals=(*self.deals[:-1], record))

    def with_added_deal(self, record: Record) -> "MatchState":
        return replace(self, deals=(*self.deals, record))

    def with_next_deal(self) -> "MatchState":
        record = record_of(self.settings.dealt_row(len(self.deals)), played=False)
        trump = self.settings.rules.next_trump(makers_in(self.deals[-1]) if self.deals else None)
        if trump is not None:
            record = replace(record, trump=trump)
        return self.with_added_deal(record)

    def _totals_before(self, number: int) -> list[int]:
        return [sum(points[player] for points in self.points[:number]) for player in range(SEATS)]


def new_match(settings: MatchSettings) -> MatchState:
    """Return a match with its first deal dealt."""
    return MatchState(settings, ()).with_next_deal()


def with_table_names(view: Record) -> Record:
    """Return a view with the players named as in a match: the viewer, and the opponents to left and right."""
    names = [YOU(), *(name() for name in OPPONENT_NAMES)]
    first, second, third = (names[(seat - view.turn) % SEATS] for seat in range(SEATS))
    return replace(view, names=(first, second, third))


def seat_between_opponents(record: Record) -> int | None:
    """Return the person's seat in a deal that has the names of a match, in any language."""
    opponents = [tuple(call_in(lang, name) for name in OPPONENT_NAMES) for lang in LANGUAGES]
    names = (record.names or ()) * 2
    return next((seat for seat in range(SEATS) if names[seat + 1 : seat + SEATS] in opponents), None)


def makers_in(record: Record) -> int:
    """Return how many players made their bid in a finished deal."""
    return sum(won == bid for won, bid in zip(record.deal.table.won, bids_of(record.deal), strict=True))
