"""Checks what a plan says in deals that it was not drawn from.

    python scripts/check_plans.py

Each position is ranked again with another seed, and those deals are read card by card, with none of the code
that made the plan.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import click
import numpy as np

from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.engine.dealing import deal_batch
from analyzer.game.batch import record_of
from analyzer.game.cards import Card, Cards, bid_of, cards_in, suit_cards, suit_of
from analyzer.game.history import moments_of, tricks_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.choices import Choice
from analyzer.ranking.plans import Danger, Plan, Remedy
from analyzer.ranking.purposes import Role
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.reasons import Reasons, reasons_for

FEWEST_DEALS = 20  # of the kind that a claim is about

NAMED = "A card counted on takes a trick, when the bid is made"
FROM_SUIT = "A suit brings the tricks counted on, when the bid is made"
OPEN = "The other tricks come from the suits named, when the bid is made"
SAFE = "A safe card takes no trick"
DIRECTION = "The bid is missed on the side of the danger, when it is missed"
BLAME = "The danger's suit brings more tricks, or fewer, when the bid is missed so"
REMEDY = "The cards go as the remedy says, when the bid is made"
TAKES = "A card played for a trick wins it"
LOSES = "A card played to lose does"


class Turn(NamedTuple):
    card: Card
    led: int
    leads: bool
    wins: bool


class Hand(NamedTuple):
    """The player's part in one deal."""

    turns: list[Turn]
    excess: int
    weight: float

    def tricks_with(self, cards: Cards) -> int:
        return sum(turn.wins for turn in self.turns if cards >> turn.card & 1)


def positions(deals: int, seed: int) -> Iterator[Record]:
    """Yield a bid and a card from each deal."""
    batch = deal_batch(seed, 0, deals)
    make_lineup(DEFAULT_BOT).run(batch)
    for number, row in enumerate(batch):
        seat = number % SEATS
        bid, *later = (before.seen_by(seat) for before, _ in moments_of(record_of(row), seat))
        yield from (bid, [view for view in later if view.stage is Stage.PLAY][number // SEATS % 6])


def claims(views: Iterator[Record], ranker: Ranker, fresh: Ranker) -> dict[str, list[float]]:
    """Return, for each kind of claim, how often each one that was made held in the fresh deals."""
    found = defaultdict(list)
    for view in views:
        ranking = ranker.rank(view)
        reasons, choice = reasons_for(ranking, ranking.best.choice), ranking.best.choice
        for claim, share in _checked(view, reasons, list(_hands(fresh, view, choice))):
            if share is not None:
                found[claim].append(share)
    return found


def _hands(ranker: Ranker, view: Record, choice: Choice) -> Iterator[Hand]:
    ranking = ranker.rank_bids(view, [choice]) if view.stage is Stage.BID else ranker.rank(view)
    seat, bid = view.turn, choice.tricks if view.stage is Stage.BID else bid_of(view.laid[view.turn])
    for outcome, weight in zip(ranking.outcomes(choice), ranking.weights, strict=True):
        turns = [
            Turn(card, suit_of(trick.cards[0]), trick.moves[0].seat == seat, trick.winner == seat)
            for trick in tricks_of(replace(view, play=tuple(outcome["play"].tolist())))
            for by, card in trick.moves
            if by == seat
        ]
        yield Hand(turns, sum(turn.wins for turn in turns) - bid, weight)


def _mean(hands: Sequence[Hand], value: Callable[[Hand], float]) -> float | None:
    if len(hands) < FEWEST_DEALS:
        return None
    return float(np.average(list(map(value, hands)), weights=[hand.weight for hand in hands]))


def _checked(view: Record, reasons: Reasons, hands: list[Hand]) -> Iterator[tuple[str, float | None]]:
    if purpose := reasons.purpose:
        now = len(view.play) // SEATS
        if purpose.role is not Role.TRY:
            is_taken = purpose.role is Role.TAKE
            yield TAKES if is_taken else LOSES, _mean(hands, lambda hand: hand.turns[now].wins == is_taken)
        hands = [
            hand._replace(turns=hand.turns[now + 1 :])
            for hand in hands
            if hand.turns[now].wins == purpose.is_planned_to_win
        ]
    if reasons.plan:
        yield from _checked_tricks(reasons.plan, hands)
        yield from _checked_danger(reasons.plan.danger, hands) if reasons.plan.danger else ()


def _checked_tricks(plan: Plan, hands: list[Hand]) -> Iterator[tuple[str, float | None]]:
    made = [hand for hand in hands if not hand.excess]
    assert all(hand.tricks_with(plan.held) == plan.needs for hand in made)
    for card in cards_in(plan.winners):
        yield NAMED, _mean(made, lambda hand, card=card: hand.tricks_with(1 << card))
    for card in cards_in(plan.safe):
        yield SAFE, _mean(hands, lambda hand, card=card: not hand.tricks_with(1 << card))

    def beyond_plan(hand: Hand, suit: int) -> int:
        counted = len(cards_in(plan.winners & suit_cards(suit))) + plan.from_suits.get(suit, 0)
        return hand.tricks_with(suit_cards(suit)) - counted

    def open_share(hand: Hand) -> float:
        return min(sum(max(beyond_plan(hand, suit), 0) for suit in plan.open_suits) / plan.open_tricks, 1)

    for suit in plan.from_suits:
        yield FROM_SUIT, _mean(made, lambda hand, suit=suit: beyond_plan(hand, suit) >= 0)
    if plan.open_suits:
        yield OPEN, _mean(made, open_share)


def _checked_danger(danger: Danger, hands: list[Hand]) -> Iterator[tuple[str, float | None]]:
    sign = 1 if danger.is_over else -1
    made, missed = [hand for hand in hands if not hand.excess], [hand for hand in hands if hand.excess]
    yield DIRECTION, _mean(missed, lambda hand: sign * hand.excess > 0)
    usual, then = (
        _mean(some, lambda hand: hand.tricks_with(suit_cards(danger.suit)))
        for some in (made, [hand for hand in missed if sign * hand.excess > 0])
    )
    if usual is not None and then is not None:
        yield BLAME, sign * (then - usual) > 0
    if danger.remedy:
        yield REMEDY, _mean(made, lambda hand: _follows_remedy(danger, hand))


def _follows_remedy(danger: Danger, hand: Hand) -> bool:
    rounds = [turn for turn in hand.turns if turn.led == danger.suit]
    turns = {
        Remedy.LEAD: [turn for turn in rounds[:1] if turn.leads],
        Remedy.DROP: [turn for turn in rounds if not turn.leads],
        Remedy.CASH: rounds[:1],
        Remedy.WAIT: rounds[1:],
    }.get(danger.remedy, [turn for turn in hand.turns if turn.led == danger.other_suit])
    return any(danger.cards >> turn.card & 1 and turn.wins != danger.is_over for turn in turns)


@click.command(help="Checks what the plans of advice say, in fresh deals.")
@click.option("--deals", type=click.IntRange(min=1), default=300, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(deals: int, seed: int, jobs: int | None) -> None:
    from markdown_tables import markdown_table

    found = claims(positions(deals, seed), Ranker(jobs=jobs), Ranker(samples=400, seed=1, jobs=jobs))
    rows = [
        (claim, f"{len(shares):,}", f"{np.mean(shares):.0%}", f"{np.quantile(shares, 0.05):.0%}")
        for claim in (NAMED, FROM_SUIT, OPEN, SAFE, DIRECTION, BLAME, REMEDY, TAKES, LOSES)
        if (shares := np.array(found[claim], float)).size
    ]
    click.echo(markdown_table(("Claim", "Times made", "Mean", "Lowest 5%"), rows))


if __name__ == "__main__":
    main()
