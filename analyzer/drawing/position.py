"""One view of a position, which the terminal, the pages and the figures all draw.

It has no card that the record given to it lacks, so one made from a seat's view shows nothing hidden.
"""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.common.language import _
from analyzer.game.auction import PASS
from analyzer.game.cards import DEALT, TRICKS, Card, Cards, bid_of
from analyzer.game.deal import still_held
from analyzer.game.history import calls_of, tricks_of
from analyzer.game.play import tricks_left
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.game.wording import player_name
from analyzer.ranking.choices import Choice

PLACES = ("near", "left", "right")  # clockwise from the viewer


class Player(NamedTuple):
    seat: int
    name: str  # the seat's, if the players have no names
    place: str
    dealt: Cards  # 0 if unknown, as are `hand` and `laid`
    hand: Cards  # still held
    hand_size: int
    laid: Cards
    last_call: int | None
    premium: int  # the standing call, if it is this player's
    won: int
    tricks_left: int
    is_to_move: bool
    total: int | None  # in the match

    @property
    def is_dealer(self) -> bool:
        return self.seat == SEATS - 1

    @property
    def bid(self) -> int | None:
        return bid_of(self.laid) if self.laid else None

    @property
    def needs_more(self) -> bool:
        """Whether the bid is known, not yet reached and still in reach."""
        return self.bid is not None and 0 < self.bid - self.won <= self.tricks_left

    @property
    def needs(self) -> str:
        """The tricks still needed, as in "2 more" or "1 too many". It is empty for a hidden bid."""
        if self.bid is None:
            return ""
        if self.won < self.bid:
            return _("{count} more", count=self.bid - self.won) if self.needs_more else _("out of reach")
        return _("{count} too many", count=self.won - self.bid) if self.won > self.bid else _("no more")


class PlayedCard(NamedTuple):
    number: int  # in the deal, from 0
    card: Card
    player: Player
    wins: bool


class ShownTrick(NamedTuple):
    number: int  # from 1
    cards: list[PlayedCard]

    @property
    def leader(self) -> Player:
        return self.cards[0].player

    @property
    def winner(self) -> Player | None:
        return next((each.player for each in self.cards if each.wins), None)


class Position(NamedTuple):
    stage: Stage
    trump: int
    turn_up: Card | None  # which the joker stands for
    has_names: bool
    players: list[Player]  # by seat
    own: Player
    calls: list[tuple[Player, int]]
    tricks: list[ShownTrick]  # all that were begun

    @property
    def opponents(self) -> list[Player]:
        """The players on the viewer's left and right."""
        return [self.players[(self.own.seat + step) % SEATS] for step in range(1, SEATS)]

    @property
    def holder(self) -> Player | None:
        return next((player for player in self.players if player.premium != PASS), None)

    @property
    def is_auction_over(self) -> bool:
        return self.stage in (Stage.PLAY, Stage.OVER)

    @property
    def finished_tricks(self) -> list[ShownTrick]:
        return [trick for trick in self.tricks if trick.winner]

    @property
    def current_trick(self) -> ShownTrick:
        """The trick in progress, which has no cards before its lead."""
        done = len(self.finished_tricks)
        return self.tricks[done] if self.tricks[done:] else ShownTrick(done + 1, [])

    @property
    def shows_joker(self) -> bool:
        """Whether the joker is among the cards that are still held, and known."""
        return self.turn_up is not None and any(player.hand >> self.turn_up & 1 for player in self.players)


def position_of(record: Record, seat: int = 0, totals: Sequence[int] | None = None) -> Position:
    """Lay out the record with `seat` nearest. `totals` are the match's, by seat."""
    deal, stage, auction = record.deal, record.stage, record.auction
    tricks, calls = tricks_of(record), list(calls_of(record))
    played_by = [by for trick in tricks for by, _card in trick.moves]
    players = [
        Player(
            seat=each,
            name=player_name(record, each),
            place=PLACES[(each - seat) % SEATS],
            dealt=record.hands[each],
            hand=still_held(deal, each),
            hand_size=DEALT if stage is Stage.BID else TRICKS - played_by.count(each),
            laid=record.laid[each],
            last_call=dict(calls).get(each),
            premium=auction.premium if auction.holder == each else PASS,
            won=deal.table.won[each],
            tricks_left=tricks_left(deal.table),
            is_to_move=record.turn == each,
            total=totals[each] if totals else None,
        )
        for each in range(SEATS)
    ]
    shown = [
        ShownTrick(
            number + 1,
            [
                PlayedCard(SEATS * number + order, card, players[by], by == trick.winner)
                for order, (by, card) in enumerate(trick.moves)
            ],
        )
        for number, trick in enumerate(tricks)
    ]
    made_by = [(players[by], call) for by, call in calls]
    return Position(
        stage, record.trump, record.turn_up, bool(record.names), players, players[seat], made_by, shown
    )


def raised_cards(view: Record, choice: Choice) -> Cards:
    """Return the cards that stand out of the hand to show a choice. A call has none."""
    if view.stage is Stage.BID:
        return choice.laid
    return 1 << choice if view.stage is Stage.PLAY else 0
