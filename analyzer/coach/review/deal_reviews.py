"""The review of one seat's deal: a verdict on each decision, and a look at the deal with its cards open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import hypot
from typing import NamedTuple

from analyzer.coach.review.habits import Mistake
from analyzer.coach.review.mistakes import mistake_in
from analyzer.coach.review.seat_deals import SeatDeal
from analyzer.common.chunks import Progress
from analyzer.common.statistics import Estimate
from analyzer.engine.solver import can_make, new_transposition_table
from analyzer.game.cards import LAID, PACK, Card, Cards, cards_in, count
from analyzer.game.deal import Deal, still_held, with_card
from analyzer.game.forgotten import is_forgotten
from analyzer.game.history import moments_of, tricks_of
from analyzer.game.play import legal_cards
from analyzer.game.record import Record, Stage
from analyzer.game.seats import NOBODY, SEATS
from analyzer.ranking.grading import Grade, Verdict, review_deal
from analyzer.ranking.ranker import Ranker

DECISION_KINDS = {Stage.BID: "bid", Stage.CALL: "call", Stage.PLAY: "card"}


class KnownHand(NamedTuple):
    """A seat's cards, as far as they are known once the deal is over."""

    kept: Cards  # without any that were forgotten
    laid: Cards  # 0 if they are unknown


class Slip(NamedTuple):
    """A card after which the bidder could no longer force the bid, or the defenders its defeat."""

    seat: int
    trick: int  # from 1
    card: Card
    saving_cards: Cards  # those that would have kept it certain


class Forcing(NamedTuple):
    """When the bid could be forced against any defence, with all cards open."""

    from_start: bool
    last_slip: Slip | None
    certain_from: int | None  # if the bid was made: the trick from which it could be forced to the end


class Defending(NamedTuple):
    """How the defence against an opponent's premium went, with all cards open."""

    holder: int
    is_made: bool
    slip: Slip | None  # the player's last, or else the other defender's
    is_decisive: bool  # whether the holder could force the bid from that slip to the end


@dataclass(frozen=True)
class DealReview:
    deal: SeatDeal
    verdicts: list[Verdict]
    mistakes: list[Mistake]  # empty unless it was reviewed for habits
    hands: list[KnownHand]  # by seat; empty while the deal is unfinished
    forcing: Forcing | None  # None unless every card played is known
    defending: Defending | None = None  # the same, and only against a premium

    @property
    def loss(self) -> Estimate:
        return total_loss(self.verdicts)

    @property
    def win_loss(self) -> Estimate:
        """The chance of winning the match that was given up, in the decisions graded by it."""
        chosen = (verdict.played for verdict in self.verdicts if verdict.grade is not Grade.FORCED)
        return _total([each.win_cost for each in chosen if each.win_cost])

    def loss_in(self, stage: Stage) -> Estimate:
        """Return the loss in the bidding, the calling or the card play."""
        return total_loss(verdict for verdict in self.verdicts if verdict.view.stage is stage)


def review_seat_deal(
    ranker: Ranker, deal: SeatDeal, progress: Progress | None = None, for_habits: bool = True
) -> DealReview:
    """Grade each decision on what the seat could see. `progress` counts the decisions."""
    verdicts: list[Verdict] = []
    total = len(moments_of(deal.view, deal.seat))
    for verdict in review_deal(ranker, deal.view, deal.seat, deal.score, deal.by_score):
        verdicts.append(verdict)
        if progress:
            progress(len(verdicts), total)
    mistakes = [mistake for verdict in verdicts if for_habits and (mistake := mistake_in(verdict, ranker))]
    if deal.view.stage is not Stage.OVER:
        return DealReview(deal, verdicts, mistakes, [], None)
    record, seat = deal.record, deal.seat
    return DealReview(
        deal, verdicts, mistakes, known_hands(record), forcing_of(record, seat), defending_of(record, seat)
    )


def total_loss(verdicts: Iterable[Verdict]) -> Estimate:
    """Add up losses. The standard error covers sampling only."""
    return _total([verdict.loss for verdict in verdicts])


def _total(losses: list[Estimate]) -> Estimate:
    return Estimate(sum((loss.value for loss in losses), 0.0), hypot(*(loss.se for loss in losses)))


def known_hands(record: Record) -> list[KnownHand]:
    """Return each seat's cards in a finished deal. The last unknown bid cards are those left over."""
    played = record.deal.table.memory.played_by
    laid = [record.laid[seat] or record.hands[seat] & ~played[seat] for seat in range(SEATS)]
    kept = [record.hands[seat] & ~laid[seat] or played[seat] for seat in range(SEATS)]
    if laid.count(0) == 1 and count(left_over := PACK & ~sum((*kept, *laid))) == LAID:
        laid[laid.index(0)] = left_over
    return list(map(KnownHand, kept, laid))


def forgotten_by(record: Record, seat: int) -> list[Card]:
    """Return the forgotten cards that a seat played, unless its whole hand is known anyway."""
    moves = (move for trick in tricks_of(record) for move in trick.moves if not record.hands[seat])
    return [card for player, card in moves if player == seat and is_forgotten(card)]


def forcing_of(record: Record, seat: int) -> Forcing | None:
    """Solve a finished deal exactly, before each of its cards. Return None if any of them is forgotten."""
    if any(map(is_forgotten, record.play)):
        return None
    solved = _Solved(record, seat)
    slips = solved.turning_points(to_forcible=False)
    last_doubt = max((place for place, certain in enumerate(solved.forcible) if not certain), default=0)
    certain_from = last_doubt // SEATS + 1 if solved.forcible[-1] else None
    return Forcing(solved.forcible[0], solved.slip_at(slips[-1]) if slips else None, certain_from)


def defending_of(record: Record, seat: int) -> Defending | None:
    """Solve a finished deal for an opponent who holds the premium. None if any card is forgotten."""
    holder = record.auction.holder
    if holder in (NOBODY, seat) or any(map(is_forgotten, record.play)):
        return None
    solved = _Solved(record, holder)
    slips = [solved.slip_at(place) for place in solved.turning_points(to_forcible=True)]
    own = [slip for slip in slips if slip.seat == seat]
    slip, is_made = next(reversed(own or slips), None), solved.forcible[-1]
    return Defending(holder, is_made, slip, is_decisive=is_made and slips[-1:] == [slip])


class _Solved:
    """Whether one seat can force its bid, before each card of a finished deal and after the last."""

    def __init__(self, record: Record, bidder: int) -> None:
        self._play, self._bidder, self._transpositions = record.play, bidder, new_transposition_table()
        kept = record.deal.table.memory.played_by  # the other seats' bid cards play no part
        self._deals = list(
            accumulate(record.play, with_card, initial=replace(record, hands=kept, play=()).deal)
        )
        self.forcible = list(map(self._can_force, self._deals))

    def turning_points(self, to_forcible: bool) -> list[int]:
        """Return the places of the cards that change the answer. Only a defender's can change it to yes."""
        changes = enumerate(pairwise(self.forcible))
        return [place for place, (before, after) in changes if before != after == to_forcible]

    def slip_at(self, place: int) -> Slip:
        deal, seat = self._deals[place], self._deals[place].table.turn
        legal = cards_in(legal_cards(still_held(deal, seat), deal.table.trick))
        saving = (card for card in legal if self._can_force(with_card(deal, card)) == self.forcible[place])
        return Slip(seat, place // SEATS + 1, self._play[place], sum(1 << card for card in saving))

    def _can_force(self, deal: Deal) -> bool:
        return bool(can_make(deal, self._bidder, self._transpositions))
