"""The plan for a hand: where its tricks come from, what endangers the bid, and what to do about that.

The plan is what the sampled deals that make the bid have in common, and the danger is how the others differ.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import SUITS, Cards, above, below, cards_in, count, highest, suit_cards, suit_of
from analyzer.game.names import SUIT_ORDER
from analyzer.ranking.labels import Label, labels_of, outstanding, ruffed_share, runs_of
from analyzer.ranking.playouts import Playouts, as_sets

FEWEST_MADE = 20  # deals, from which to draw a plan
FIRM = 0.7  # a trick is counted on if it comes in this share of the deals that make the bid
COVERED = 0.8  # the suits named for the other tricks bring this share of them
SELDOM = 0.15  # a safe card is named only if it takes a trick no more often than this
LEAST_DANGER = 0.05  # of the deals end over the bid, or under it
LEAST_REMEDY = 0.3  # of the deals that make the bid


class Remedy(StrEnum):
    THROW = "throw"  # on another suit
    LEAD = "lead"  # on the first round of its suit, to lose
    DROP = "drop"  # under a higher card, following suit
    RUFF = "ruff"  # another suit
    CASH = "cash"  # on the first round of its suit
    WAIT = "wait"  # for a later round


class Danger(NamedTuple):
    """The main way to miss the bid."""

    is_over: bool
    suit: int  # in which the extra trick comes, or the missing one does not
    cards: Cards  # those to get rid of, or those that have to win
    is_card: bool  # whether one card is to blame, and not the suit as a whole
    remedy: Remedy | None = None
    other_suit: int | None = None  # to throw on, or to ruff


class Plan(NamedTuple):
    held: Cards
    needs: int  # tricks, from these cards
    winners: Cards  # each is counted on for a trick
    from_suits: dict[int, int]  # the tricks counted on from the other cards of a suit
    open_suits: list[int]  # where the remaining tricks mostly come from, the likeliest first
    spare: Cards  # top cards that are not counted on
    safe: Cards
    danger: Danger | None

    @property
    def open_tricks(self) -> int:
        return self.needs - count(self.winners) - sum(self.from_suits.values())

    def others_in(self, suit: int) -> Cards:
        return self.held & ~self.winners & suit_cards(suit)


def plan_of(
    playouts: Playouts, held: Cards, trick: int = 0, among: NDArray[np.bool_] | None = None
) -> Plan | None:
    """Plan the tricks from `trick` on, counted from 0, in all the deals or in some. None if too few make."""
    planner = _Planner(
        playouts, held, trick, np.ones(len(playouts.weights), bool) if among is None else among
    )
    return planner.plan() if held and planner.made.sum() >= FEWEST_MADE else None


class _Planner:
    def __init__(self, playouts: Playouts, held: Cards, trick: int, among: NDArray[np.bool_]) -> None:
        self.playouts, self.held, self.trick, self.among = playouts, held, trick, among
        self.made, self.won = among & (playouts.excess == 0), as_sets(playouts.winning[:, trick:]) & held
        self.runs = {suit: runs_of(playouts.view, held, suit) for suit in SUIT_ORDER}

    def plan(self) -> Plan:
        needs = count(self.won[self.made][0])
        counted = self._firm_tricks(needs)
        winners = sum(self._winners(suit, tricks) for suit, tricks in counted.items())
        from_suits = {
            suit: rest for suit in SUIT_ORDER if (rest := counted[suit] - count(winners & suit_cards(suit)))
        }
        open_suits = self._open_suits(counted) if needs > sum(counted.values()) else []
        labels = labels_of(self.playouts, self.held, self.trick)
        safe = sum(run for run, label in labels.items() if label in (Label.SAFE, Label.FLEXIBLE))
        plan = Plan(self.held, needs, winners, from_suits, open_suits, 0, safe, None)
        danger = self._danger(plan)
        in_use = winners | sum(map(suit_cards, {*from_suits, *open_suits})) | (danger.cards if danger else 0)
        idle = sum(
            run for run in labels if self.playouts.share(self._tricks(run), self.among) <= SELDOM * count(run)
        )
        spare = sum(run for run in labels if needs and not run & in_use and self._is_top(run))
        return plan._replace(spare=spare, safe=safe & idle & ~in_use, danger=danger)

    def _is_top(self, run: Cards) -> bool:
        """Return whether no card outranks these, and they would more often win than be trumped."""
        top = highest(run)
        if (outstanding(self.playouts.view) | self.held) & above(top):
            return False
        return ruffed_share(self.playouts, suit_of(top), self.trick) < 1 / 2

    def _tricks(self, cards: Cards) -> NDArray[np.int64]:
        return np.bitwise_count(self.won & cards).astype(np.int64)

    def _when_made(self, values: NDArray[np.generic]) -> float:
        return self.playouts.share(values, self.made)

    def _firm_tricks(self, needs: int) -> dict[int, int]:
        """Return how many tricks each suit can be counted on for, with no more in all than are needed."""
        chances = [
            (self._when_made(self._tricks(suit_cards(suit)) > fewer), suit)
            for suit in SUIT_ORDER
            for fewer in range(count(self.held & suit_cards(suit)))
        ]
        firm = [suit for chance, suit in sorted(chances, reverse=True)[:needs] if chance >= FIRM]
        return {suit: firm.count(suit) for suit in SUIT_ORDER}

    def _winners(self, suit: int, tricks: int) -> Cards:
        """Return the top runs that take these tricks themselves."""
        winners = 0
        for run in self.runs[suit]:
            if count(winners | run) > tricks or self._when_made(self._tricks(run)) < FIRM * count(run):
                break
            winners |= run
        return winners

    def _open_suits(self, counted: dict[int, int]) -> list[int]:
        extra = {
            suit: self._when_made(np.maximum(self._tricks(suit_cards(suit)) - tricks, 0))
            for suit, tricks in counted.items()
        }
        suits: list[int] = []
        for suit in sorted(extra, key=lambda suit: -extra[suit]):
            if sum(extra[each] for each in suits) < COVERED * sum(extra.values()):
                suits.append(suit)
        return suits

    def _danger(self, plan: Plan) -> Danger | None:
        share, excess = self.playouts.share, self.playouts.excess
        over, under = share(excess > 0, self.among), share(excess < 0, self.among)
        if max(over, under) < LEAST_DANGER:
            return None
        is_over, sign = over >= under, 1 if over >= under else -1
        missed = self.among & (sign * excess > 0)

        def blame(suit: int) -> float:
            tricks = self._tricks(suit_cards(suit))
            return sign * (share(tricks, missed) - self._when_made(tricks))

        suit = max(
            (suit for suit in SUIT_ORDER if self._at_stake(plan, suit, is_over)), key=blame, default=None
        )
        if suit is None or blame(suit) <= 0:
            return None
        cards = self._at_stake(plan, suit, is_over)
        is_shared = suit in plan.open_suits or (
            is_over and bool(suit in plan.from_suits or cards & plan.safe)
        )
        return self._with_remedy(Danger(is_over, suit, cards, count(cards) == 1 and not is_shared))

    def _at_stake(self, plan: Plan, suit: int, is_over: bool) -> Cards:
        """Return the highest cards that are not counted on by name, or the lowest that have to win."""
        if is_over:
            return next((run for run in self.runs[suit] if not run & plan.winners), 0)
        if suit in (*plan.from_suits, *plan.open_suits):
            return plan.others_in(suit)
        return next((run for run in reversed(self.runs[suit]) if run & plan.winners), 0)

    def _with_remedy(self, danger: Danger) -> Danger:
        """Find the commonest way in which the cards lose, or win, in the deals that make the bid."""
        playouts, later = self.playouts, np.s_[:, self.trick :]
        own, led = playouts.cards_of(playouts.seat)[later], playouts.suits_led[later]
        fits = np.isin(own, cards_in(danger.cards)) & ((own == playouts.winning[later]) != danger.is_over)
        follows, leads = led == danger.suit, playouts.leaders[later] == playouts.seat
        first_round = follows & (follows.cumsum(axis=1) == 1)
        ways = (
            {Remedy.THROW: ~follows, Remedy.LEAD: leads & first_round, Remedy.DROP: follows & ~leads}
            if danger.is_over
            else {Remedy.RUFF: ~follows, Remedy.CASH: first_round, Remedy.WAIT: follows & ~first_round}
        )

        def share(way: NDArray[np.bool_]) -> float:
            return self._when_made((fits & way).any(axis=1))

        remedy, suit = max(ways, key=lambda remedy: share(ways[remedy])), None
        if remedy in (Remedy.THROW, Remedy.RUFF):
            others = (other for other in range(SUITS) if other != danger.suit)
            suit = max(others, key=lambda other: share(led == other))
        is_usual = share(ways[remedy] if suit is None else led == suit) >= LEAST_REMEDY
        return (
            danger._replace(remedy=remedy, other_suit=suit)
            if is_usual and self._is_a_choice(remedy, danger)
            else danger
        )

    def _is_a_choice(self, remedy: Remedy, danger: Danger) -> bool:
        """Only a top card can be cashed at will, and only a guarded one can wait for a higher one to go.

        A top card cannot be lost at will in its suit, nor can a trump be thrown on another.
        """
        view, top = self.playouts.view, highest(danger.cards)
        is_top = not outstanding(view) & above(top)
        if danger.is_over:
            return danger.suit != view.trump if remedy is Remedy.THROW else not is_top
        if remedy is Remedy.CASH:
            return is_top and danger.suit != view.trump
        return remedy is not Remedy.WAIT or bool(danger.is_card and not is_top and self.held & below(top))
