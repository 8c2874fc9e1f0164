"""A match between a person and two bots. The person is player 0, and so leads to the first deal."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from analyzer.bots.base import Bot
from analyzer.bots.levels import LEVELS
from analyzer.bots.registry import make_bot
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.auction import is_open
from analyzer.game.batch import Row, record_of
from analyzer.game.deal import bids_of, points_of
from analyzer.game.history import is_forced, moments_of
from analyzer.game.match import MatchRules, player_at, seat_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS

PERSON = 0
LONGEST_NAME = 40

YOU = Phrase("You", "あなた")
OPPONENTS = (Phrase("West", "西"), Phrase("East", "東"))  # on the left and on the right

BAD_NAME = Phrase("a name has 1 to {most} characters", "名前は1文字から{most}文字までです")
NAME_TAKEN = Phrase("{name} is an opponent's name", "{name} は対戦相手の名前です")
NOTHING_TO_UNDO = Phrase(
    "You have made no choice in this deal to take back.", "このラウンドには、取り消せる手がまだありません。"
)
CARDS_WERE_SHOWN = Phrase(
    "The bids and calls stand, because an opponent has shown cards since.",
    "相手のカードが公開されたので、ビッドと宣言は取り消せません。",
)


@dataclass(frozen=True)
class Terms:
    """What is agreed before the first deal."""

    rules: MatchRules
    levels: tuple[str, str]
    seed: int
    name: str | None = None

    def __post_init__(self) -> None:
        if self.name is not None and not (self.name.strip() and len(self.name) <= LONGEST_NAME):
            raise BadInput(BAD_NAME(most=LONGEST_NAME))
        if any(self.name in opponent for opponent in OPPONENTS):
            raise BadInput(NAME_TAKEN(name=quoted(self.name)))

    def names_in(self, number: int) -> tuple[str, str, str]:
        """By seat, in the deal of that number."""
        names = [self.name or YOU(), *(opponent() for opponent in OPPONENTS)]
        first, second, third = (names[player_at(seat, number)] for seat in range(SEATS))
        return first, second, third


@dataclass
class MatchSession:
    """`deals` hold every card, so a screen is given `view`, or a deal that is over."""

    terms: Terms
    deals: list[Record] = field(default_factory=list)  # all but the last are over

    def __post_init__(self) -> None:
        self.deals = [replace(deal, names=self.terms.names_in(n)) for n, deal in enumerate(self.deals)]
        if not self.deals:
            self.deal_next()

    @property
    def number(self) -> int:
        """Of the last deal, from 0."""
        return len(self.deals) - 1

    @property
    def seat(self) -> int:
        return seat_of(PERSON, self.number)

    @property
    def view(self) -> Record:
        return self.deals[-1].seen_by(self.seat)

    @property
    def finished(self) -> list[Record]:
        return self.deals if self.deals[-1].stage is Stage.OVER else self.deals[:-1]

    @property
    def points(self) -> list[list[int]]:
        """By finished deal and player."""
        by_seat = [points_of(record.deal) for record in self.finished]
        return [[points[seat_of(player, n)] for player in range(SEATS)] for n, points in enumerate(by_seat)]

    @property
    def totals(self) -> list[int]:
        """By player."""
        return [sum(points) for points in zip([0] * SEATS, *self.points, strict=True)]

    @property
    def is_over(self) -> bool:
        return self.terms.rules.is_over(len(self.finished), max(self.totals))

    def deal_next(self) -> None:
        number, rules = len(self.deals), self.terms.rules
        record = replace(record_of(self._row(number), played=False), names=self.terms.names_in(number))
        trump = rules.next_trump(makers_in(self.deals[-1]) if self.deals else None)
        self.deals.append(record if trump is None else replace(record, trump=trump, turn_up=None))

    def advance(self) -> None:
        """Goes on to the person's next turn or the end of the deal. A forced pass is no turn."""
        rng_key = int(self._row(self.number)["rng_key"])
        while (record := self.deals[-1]).stage is not Stage.OVER:
            view = record.seen_by(record.turn)
            if record.turn != self.seat:
                self.choose(self._bots[player_at(record.turn, self.number) - 1].choose(view, rng_key))
            elif record.stage is Stage.CALL and is_forced(view):
                self.choose(*view.legal_choices())
            else:
                return

    def choose(self, choice: int) -> None:
        self.deals[-1] = self.deals[-1].after(choice)

    def undo(self) -> None:
        """Back to the person's last free choice in this deal."""
        record = self.deals[-1]
        earlier = [before for before, _ in moments_of(record, self.seat)]
        free = [before for before in earlier if not is_forced(before.seen_by(self.seat))]
        if not free:
            raise BadInput(NOTHING_TO_UNDO())
        has_seen = not is_open(record.auction) and record.auction.holder not in (NOBODY, self.seat)
        if has_seen and free[-1].stage is not Stage.PLAY:
            raise BadInput(CARDS_WERE_SHOWN())
        self.deals[-1] = free[-1]

    @cached_property
    def _bots(self) -> list[Bot]:
        return [make_bot(LEVELS[level].bot) for level in self.terms.levels]

    def _row(self, number: int) -> Row:
        return deal_batch(draw(self.terms.seed, number), 0, 1, premiums=self.terms.rules.premiums)[0]


def makers_in(record: Record) -> int:
    """How many made their bid in a finished deal."""
    return sum(won == bid for won, bid in zip(record.deal.table.won, bids_of(record.deal), strict=True))
