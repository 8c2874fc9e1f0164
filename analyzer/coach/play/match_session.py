"""Runs a match between a person and two bots: it takes the person's moves, and makes the bots'."""

from dataclasses import replace
from functools import cached_property
from threading import Lock

from analyzer.bots.base import Bot, only_choice
from analyzer.bots.registry import make_bot
from analyzer.coach.play.match_state import MatchState
from analyzer.coach.play.moves import IllegalMove, check_move
from analyzer.coach.play.playing_to_win import playing_to_score
from analyzer.common.language import Phrase, _
from analyzer.game.auction import is_open
from analyzer.game.history import is_forced, moments_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, add_to_seat

DEAL_IS_SCORED = Phrase("This deal is over and scored.")
NOTHING_TO_UNDO = Phrase("You have made no choice in this deal to take back.")
CARDS_WERE_SHOWN = Phrase("The bids and calls stand, because an opponent has shown cards since.")


class OutOfTurn(IllegalMove):
    """The move comes at the wrong time, or was meant for a position that has passed."""


class MatchSession:
    """Several threads may use one session at once.

    Each change replaces `state` as a whole, so read `state` once and work from that. The person's methods
    take the `turn_id` of the state that the person saw, so that a request sent twice takes effect once.
    """

    def __init__(self, state: MatchState) -> None:
        self._state, self._lock = state, Lock()

    @property
    def state(self) -> MatchState:
        return self._state

    def choose(self, move: int, turn_id: str | None = None) -> None:
        """Make the person's move: bid cards, a call or a card. Raises `OutOfTurn` or `IllegalMove`."""
        with self._lock:
            state = self._current(turn_id)
            check_turn(state)
            check_move(state.view, move)
            self._state = state.with_current_deal(state.deals[-1].after(move))

    def undo(self, turn_id: str | None = None) -> None:
        """Go back to the person's last free choice in this deal. Raises `IllegalMove` if there is none."""
        with self._lock:
            state = self._current(turn_id)
            if state.is_deal_over:
                raise OutOfTurn(DEAL_IS_SCORED())
            self._state = state.with_current_deal(_before_last_choice(state.deals[-1], state.seat))

    def deal_next(self, turn_id: str | None = None) -> None:
        """Deal again. Raises `OutOfTurn` in the middle of a deal, and once the match is over."""
        with self._lock:
            state = self._current(turn_id)
            if state.is_over or not state.is_deal_over:
                raise OutOfTurn(_("The match is over.") if state.is_over else _("This deal is not over yet."))
            self._state = state.with_next_deal()

    def step(self) -> bool:
        """Make one move that needs no decision of the person's: a bot's, or the person's forced pass.

        Returns False, and does nothing, at the person's turn or the end of the deal.
        """
        state = self._state
        move = self._automatic_move(state)  # a bot may think for a second, so it does so outside the lock
        if move is None:
            return False
        with self._lock:
            if self._state is state:
                self._state = state.with_current_deal(state.deals[-1].after(move))
        return True

    def advance(self) -> None:
        """Go on to the person's next turn, or to the end of the deal."""
        while self.step():
            pass

    def _current(self, turn_id: str | None) -> MatchState:
        if turn_id not in (None, self._state.turn_id):
            raise OutOfTurn(_("The match has moved on since you last saw it."))
        return self._state

    def _automatic_move(self, state: MatchState) -> int | None:
        record, settings = state.deals[-1], state.settings
        if state.is_deal_over:
            return None
        view = record.seen_by(record.turn)
        if state.is_persons_turn:
            return only_choice(view) if view.stage is Stage.CALL else None
        side = settings.player_at(record.turn, state.number) - 1
        bot = self._bots[side]
        if settings.opponents[side].plays_to_score and state.score:
            bot = playing_to_score(bot, state.score, record.turn, record.rules)
        weaker = int(not self._bots[1 - side].searches)  # the person is taken to be an expert's equal
        return bot.choose(view, int(settings.dealt_row(state.number)["rng_key"]), weaker_opponents=weaker)

    @cached_property
    def _bots(self) -> list[Bot]:
        return [make_bot(opponent.bot) for opponent in self._state.settings.opponents]


def check_turn(state: MatchState) -> None:
    """Raise `OutOfTurn` unless it is the person's turn."""
    if not state.is_persons_turn:
        raise OutOfTurn(DEAL_IS_SCORED() if state.is_deal_over else _("It is not your turn."))


def _before_last_choice(record: Record, seat: int) -> Record:
    free = [before for before, _ in moments_of(record, seat) if not is_forced(before.seen_by(seat))]
    if not free:
        raise IllegalMove(NOTHING_TO_UNDO())
    has_seen_cards = not is_open(record.auction) and record.auction.holder not in (NOBODY, seat)
    if has_seen_cards and free[-1].stage is not Stage.PLAY:
        raise IllegalMove(CARDS_WERE_SHOWN())
    # The opponents' bid cards stay on the table, so the turn goes straight back to the person.
    return replace(free[-1], laid=add_to_seat(record.laid, seat, free[-1].laid[seat] - record.laid[seat]))
