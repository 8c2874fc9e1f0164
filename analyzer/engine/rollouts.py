"""Tries each call or card in the same worlds, with `learned` playing on in every seat."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.beliefs import sample_worlds
from analyzer.engine.playout import Policies, bid_batch, play_batch
from analyzer.engine.policies.dispatch import LEARNED, Policy
from analyzer.engine.policies.network import Weights
from analyzer.engine.rng import RngKey
from analyzer.game.auction import after_call, is_last_turn
from analyzer.game.batch import Batch, twice_margins
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS


class Weighing(NamedTuple):
    choices: list[int]
    batch: Batch  # played deals, by choice and world
    counts: NDArray[np.int64]  # how often each world was drawn

    @property
    def weight(self) -> NDArray[np.float64]:
        return self.counts / self.counts.sum()

    def twice_margins(self, seat: int) -> NDArray[np.int64]:
        return twice_margins(self.batch)[..., seat]


def learned_table(weights: Weights) -> Policies:
    policy = Policy(LEARNED, weights)
    return policy, policy, policy


def weigh_choices(
    view: Record, weights: Weights, samples: int, key: RngKey, choices: Sequence[int] | None = None
) -> Weighing:
    """For a view at a call or a card: the given choices, or every legal one."""
    choices = list(choices or view.legal_choices())
    worlds, table = sample_worlds(view, weights, samples, key), learned_table(weights)
    batch = np.repeat(worlds.deals[None], len(choices), axis=0)
    for deals, choice in zip(batch, choices, strict=True):
        if view.stage is Stage.CALL:
            _finish_auction(deals, view, choice, table)
            play_batch(deals, table, 0)
        else:
            deals["play"][:, len(view.play)] = choice
            play_batch(deals, table, len(view.play) + 1)
    return Weighing(choices, batch, worlds.counts)


def _finish_auction(deals: Batch, view: Record, call: int, table: Policies) -> None:
    first_turns = (*view.calls, call)[:SEATS]
    deals["intent"][:, : len(first_turns)] = first_turns
    bid_batch(deals, table)
    if is_last_turn(view.auction):  # which an intent does not bind
        auction = after_call(view.auction, call)
        deals["calls"][:, SEATS], deals["holder"], deals["premium"] = call, auction.holder, auction.premium
