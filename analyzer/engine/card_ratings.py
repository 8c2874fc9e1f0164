"""What `learned`'s networks think of every card that a seat could have played."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.groups import BLANK_DEALT, BLANK_VIEW, Group, deal_of, fill_group, play_cards
from analyzer.engine.jit import as_int64, inlined, kernel
from analyzer.engine.policies.card_scores import GROUP, GROUP_CARDS, score_cards
from analyzer.engine.policies.learned_play import allowed_cards, card_choices
from analyzer.engine.policies.network import Weights
from analyzer.engine.policies.play_features import summary_of
from analyzer.engine.stack import stack_array, stack_columns
from analyzer.game.auction import CALLS
from analyzer.game.batch import Batch, Row
from analyzer.game.cards import TRICKS, Card, count, highest, without_lowest
from analyzer.game.deal import Deal, view_of, with_card
from analyzer.game.play import legal_cards
from analyzer.game.seats import SEATS

CardRatings: TypeAlias = NDArray[Any]

CARD_RATING = np.dtype(
    [
        ("legal", np.int64),  # no cards, at a turn that was not rated
        ("choices", np.int64),  # each stands for the legal cards from itself up to the next choice
        ("scores", np.int32, (TRICKS,)),  # of the choices, lowest first; a single choice scores 0
        ("played", np.int32),
    ],
    align=True,
)


def rate_cards(batch: Batch, weights: Weights, seat: int, start: int, stop: int) -> CardRatings:
    """Rate the seat's turns at the places in the play from `start` up to `stop`, by deal and trick."""
    ratings = np.zeros((len(batch), -(-stop // SEATS)), CARD_RATING)
    _rate_cards(batch, weights, int(seat), int(start), int(stop), ratings)
    return ratings


@inlined
def choice_for(rating: Any, card: Card) -> tuple[Card, int]:
    """Return the choice that stands for a legal card, and its score."""
    not_higher = rating.choices & ((2 << card) - 1)
    return highest(not_higher), rating.scores[count(not_higher) - 1]


@inlined
def deal_after(row: Row, played: int) -> Deal:
    deal = deal_of(row)
    for place in range(played):
        deal = with_card(deal, as_int64(row.play[place]))
    return deal


@kernel
def allowed_after(batch: Batch, weights: Weights, played: int, allowed: NDArray[np.int64]) -> None:
    """Write the `allowed_cards` in each deal after so many cards."""
    for index in range(len(batch)):
        allowed[index] = allowed_cards(weights, view_of(deal_after(batch[index], played)))


@kernel
def _rate_cards(
    batch: Batch, weights: Weights, seat: int, start: int, stop: int, ratings: CardRatings
) -> None:
    group = Group(
        stack_array(stop, GROUP), stack_columns(BLANK_DEALT, GROUP), stack_columns(BLANK_VIEW, GROUP)
    )
    cards, choices, rated = stack_array(stop, GROUP), stack_array(stop, GROUP), stack_array(stop, GROUP)
    scored = stack_columns((stop, stop, stop), GROUP_CARDS)
    for premium in range(CALLS):
        size, after = fill_group(group, batch, premium, as_int64(0))
        while size:
            for place in range(stop):
                trick, unforced = place // SEATS, False
                for lane in range(size):
                    cards[lane], choices[lane], rated[lane] = batch[group.indexes[lane]].play[place], 0, 0
                    if place >= start and group.views[lane].table.turn == seat:
                        view, rating = group.views[lane], ratings[group.indexes[lane], trick]
                        rating.legal, rating.played = legal_cards(view.hand, view.table.trick), cards[lane]
                        rating.choices = card_choices(view, summary_of(view))
                        choices[lane] = rating.choices if without_lowest(rating.choices) else 0
                        unforced |= choices[lane] != 0
                for index in range(
                    score_cards(weights, group.views, choices, size, scored) if unforced else 0
                ):
                    lane, _, score = scored[index]
                    ratings[group.indexes[lane], trick].scores[rated[lane]] = score
                    rated[lane] += 1
                play_cards(group, size, cards)
            size, after = fill_group(group, batch, premium, after)
