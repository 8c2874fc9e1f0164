"""Playing on from a position: one practice deal, begun at any decision of a recorded or typed deal."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from analyzer.coach.play.match_state import MatchSettings, MatchState, Opponent
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized_word, quoted
from analyzer.engine.dealing import deal_around
from analyzer.game.batch import Row
from analyzer.game.cards import TRICKS
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import moments_of, trick_number
from analyzer.game.notation.parsing import parse_hand
from analyzer.game.record import Record, Stage
from analyzer.game.record_checks import check_record
from analyzer.game.seats import SEATS, add_to_seat
from analyzer.game.typed_deals import TypedDeal
from analyzer.ranking.positions import try_position
from analyzer.ranking.ranker import Ranker

# A seat's decisions in a deal are numbered: its bid, its calls, and then its card in tricks 1 to 9.
AT_BID, AT_CALL, AT_SECOND_CALL = -2, -1, 0
DECISION_WORDS = {"bid": AT_BID, "ビッド": AT_BID, "call": AT_CALL, "宣言": AT_CALL}
DECISION_WORDS |= {
    spelling.format(trick): trick
    for trick in range(1, TRICKS + 1)
    for spelling in ("{}", "trick{}", "第{}トリック")
}
PARTICLES = 500

NOT_A_DECISION = Phrase(
    "{text} is not a point in the deal: write bid, call, or the number of a trick from 1 to 9"
)


def parse_decision(text: str) -> int:
    """Read `bid`, `call` or the number of a trick. Raises `BadInput` for anything else."""
    word = "".join(normalized_word(text).split())
    if word not in DECISION_WORDS:
        raise BadInput(NOT_A_DECISION(text=quoted(text)))
    return DECISION_WORDS[word]


def typed_position(typed: TypedDeal) -> tuple[Record, int]:
    """Return a typed deal and the player's seat in it. A hand with nothing else is in seat 1 by default."""
    seat = typed.seat or 0
    if typed.is_position or typed.hand is None:
        return typed.view(), seat
    typed.settled_trump()  # before the joker is read, so that a terminal can ask for the turn-up
    return typed.dealt(seat, parse_hand(typed.hand, typed.turn_up)), seat


def practice_deal(
    record: Record,
    seat: int,
    decision: int | None,
    opponents: tuple[Opponent, Opponent],
    seed: int,
    name: str | None = None,
) -> MatchState:
    """Return a match of one deal, in which the person takes over `seat` just before one of its decisions.

    With no `decision`, an unfinished deal goes on from where it stops and a finished one starts again from
    the bid. Cards that the record does not give are dealt to fit the calls and the play. Raises `BadInput`
    if the record lacks the seat's hand, or does not reach that decision.
    """
    if not record.hands[seat]:
        raise BadInput(_("seat {seat}'s hand is needed to play it", seat=seat + 1))
    whole = _with_all_cards(replace(record, force=None, names=None), seat, seed)
    if decision is None and record.stage is Stage.OVER:
        decision = AT_BID
    start = whole if decision is None else _before(whole, seat, decision)
    rules = replace(record.rules, length=1)
    return MatchState(MatchSettings(rules, opponents, seed, name, practice_seat=seat), (start,))


def decision_at(view: Record) -> int:
    """Return the number of the decision that is due: the bid's, a call's or the trick's."""
    if view.stage is Stage.CALL:
        return AT_CALL if len(view.calls) < SEATS else AT_SECOND_CALL
    return trick_number(view) or AT_BID


def has_all_cards(record: Record) -> bool:
    """Return whether the deal can be played on with its real cards."""
    return all(record.hands) and (all(record.laid) or not (record.calls or record.play))


def _before(whole: Record, seat: int, decision: int) -> Record:
    if decision == AT_BID:
        return replace(whole, laid=add_to_seat(whole.laid, seat, -whole.laid[seat]), calls=(), play=())
    for turn in _turns(whole, seat):
        if decision_at(turn) == decision:
            return turn
    raise BadInput(
        _("this deal has no call to go back to")
        if decision in (AT_CALL, AT_SECOND_CALL)
        else _("the deal stops before your card in trick {trick}", trick=decision)
    )


def _turns(record: Record, seat: int) -> list[Record]:
    """Return the deal as it stood at each of the seat's turns, including one that is still to be taken."""
    return [before for before, _ in moments_of(record, seat)] + ([record] if record.turn == seat else [])


def _with_all_cards(record: Record, seat: int, seed: int) -> Record:
    """Deal the cards that the seat has not seen, by the belief sampler once the bid cards are down.

    The sampler works from the seat's last turn. Moves after that turn are kept if a sampled deal allows them.
    """
    if has_all_cards(record):
        return replace(record, seat=None)
    view = record.seen_by(seat)
    turns = [turn.seen_by(seat) for turn in _turns(view, seat) if turn.stage is not Stage.BID]
    if not turns:
        row = deal_around(seed, 0, 1, view.bid_view(seat))[0]
        return replace(view, hands=tuple(row["hands"].tolist()), calls=(), play=(), seat=None)
    last = turns[-1]
    trials = try_position(
        last, Ranker().lineup(seat), PARTICLES, seed, choices=last.legal_choices()[:1], jobs=1
    )
    # Sorting by exponential draws over the weights gives a weighted order without replacement.
    rows = trials.deals[0][np.argsort(np.random.default_rng(seed).exponential(1 / trials.weights))]
    for row in rows:
        with suppress(BadInput):
            whole = check_record(_with_cards_of(view, row))
            if whole.seen_by(seat) == replace(view, play=whole.play):
                return whole
    return _with_cards_of(last, rows[0])


def _with_cards_of(view: Record, row: Row) -> Record:
    """Return the view as a whole deal, with a sampled deal's cards for those unseen or forgotten."""
    play = tuple(
        int(row["play"][place]) if is_forgotten(card) else card for place, card in enumerate(view.play)
    )
    hands, laid = tuple(row["hands"].tolist()), tuple(row["laid"].tolist())
    return replace(view, hands=hands, laid=laid, play=play, forgotten=(), seat=None)
