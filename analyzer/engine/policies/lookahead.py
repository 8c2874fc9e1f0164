"""`learned`'s choice of card: the network's, except in the defence of a reveal.

There only three cards are unknown, so it guesses them and plays the deal ahead. A network alone misses
defences that take several tricks to set up, and would make reveals look too good.
"""

from typing import Any, NamedTuple

from analyzer.engine.jit import as_int64, compiled, inlined
from analyzer.engine.policies.card_scores import GROUP
from analyzer.engine.policies.learned_play import allowed_cards, network_cards, securing_cards
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.play_features import need_plus_one, summary_of
from analyzer.engine.policies.screening import best_lay_among
from analyzer.engine.stack import stack_array, stack_columns
from analyzer.game.auction import REVEAL
from analyzer.game.cards import Card, Cards, lowest, without_lowest
from analyzer.game.play import BidView, PlayView, Table, after_card, tricks_left, unseen_cards
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.game.seats import EVERY_SEAT, BySeat, add_to_seat, is_among, of_seat, third_seat


class Rollout(NamedTuple):
    """A card of one defender, and the cards that the three seats are taken to have."""

    lane: int  # the defender's place in its group
    card: Card
    untried: Cards
    hands: BySeat
    laid: BySeat


_ROLLOUT = Rollout(0, 0, 0, (0, 0, 0), (0, 0, 0))


@inlined
def learned_cards(
    weights: Weights, views: Any, size: int, seats: int, temperature: int, rng_keys: Any, cards: Any
) -> None:
    """Write the card for each view of a group in which one of `seats` is to play."""
    network_cards(weights, views, size, seats, temperature, rng_keys, cards)
    if views[0].table.premium == REVEAL:
        look_ahead(weights, views, size, seats, cards)


@inlined
def looks_ahead(weights: Weights, view: PlayView) -> bool:
    table = view.table
    return (
        table.premium == REVEAL
        and table.turn != table.holder
        and tricks_left(table) <= weights.lookahead_tricks
        and need_plus_one(table, table.holder, view.shown_laid) > 0
    )


@inlined
def likeliest_lay(weights: Weights, view: PlayView, partner: int) -> Cards:
    """Guess the other defender's bid cards: the unseen three that the screening network likes best."""
    memory, unseen = view.table.memory, unseen_cards(view)
    hand = unseen | of_seat(memory.played_by, partner)
    dealt = BidView(hand, view.table.trump, partner, True, CLASSIC_SCORING)  # screening ignores the rules
    return best_lay_among(weights, dealt, unseen, unseen & of_seat(memory.voids, partner))


@inlined
def by_seat(table: Table, own: Cards, holders: Cards, partners: Cards) -> BySeat:
    known = add_to_seat(add_to_seat((0, 0, 0), table.turn, own), table.holder, holders)
    return add_to_seat(known, third_seat(table.turn, table.holder), partners)


@inlined
def first_rollout(weights: Weights, view: PlayView, lane: int, card: Card, choices: Cards) -> Rollout:
    partner = third_seat(view.table.turn, view.table.holder)
    guess = likeliest_lay(weights, view, partner)
    hands = by_seat(view.table, view.hand, view.shown_hand, unseen_cards(view) & ~guess)
    laid = by_seat(view.table, view.laid, view.shown_laid, guess)
    return Rollout(lane, card, choices & ~(1 << card), hands, laid)


@inlined
def imagined_view(rollout: Rollout, table: Table) -> PlayView:
    hands, laid, left = rollout.hands, rollout.laid, ~table.played
    turn, holder = table.turn, table.holder
    return PlayView(
        table,
        of_seat(hands, turn) & left,
        of_seat(laid, turn),
        of_seat(laid, holder),
        of_seat(hands, holder) & left,
    )


@inlined
def holder_is_safe(weights: Weights, view: PlayView) -> bool:
    """Return whether a holder who can still make the bid has made it, or is certain to."""
    table = view.table
    return not tricks_left(table) or (
        table.turn == table.holder and securing_cards(weights, view, summary_of(view)) != 0
    )


@compiled
def look_ahead(weights: Weights, views: Any, size: int, seats: int, cards: Any) -> None:
    """Where the card in `cards` does not defeat the reveal, replace it with the lowest card that does.

    Each defender has one rollout under way at a time, and all the rollouts move in step.
    """
    rollouts, imagined = stack_columns(_ROLLOUT, GROUP), stack_columns(views[0], GROUP)
    next_cards, running = stack_array(size, GROUP), as_int64(0)
    for lane in range(size):
        view = views[lane]
        if is_among(view.table.turn, seats) and looks_ahead(weights, view):
            choices = allowed_cards(weights, view)
            if without_lowest(choices):
                rollouts[running] = first_rollout(weights, view, lane, cards[lane], choices)
                imagined[running], next_cards[running] = view, cards[lane]
                running += 1
    while running:
        moving, running = running, as_int64(0)
        for index in range(moving):
            rollout, table, card = rollouts[index], imagined[index].table, next_cards[index]
            while True:
                view = imagined_view(rollout, after_card(table, card))
                lane, tried, untried, hands, laid = rollout
                is_defeated = not need_plus_one(view.table, table.holder, view.shown_laid)
                if is_defeated:
                    cards[lane] = tried
                elif not holder_is_safe(weights, view):
                    rollouts[running], imagined[running] = rollout, view
                    running += 1
                elif untried:
                    table, card = views[lane].table, lowest(untried)
                    rollout = Rollout(lane, card, without_lowest(untried), hands, laid)
                    continue
                break
        if running:
            network_cards(
                weights, imagined, running, as_int64(EVERY_SEAT), as_int64(0), next_cards, next_cards
            )
