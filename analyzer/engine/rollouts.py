"""Rollouts: each call or card is played to the end in the same sampled deals."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.beliefs import Turn
from analyzer.engine.playout import bid_batch, play_batch
from analyzer.engine.policies.dispatch import Policy
from analyzer.game.auction import ANY_CALL, PASS, after_call, is_last_turn
from analyzer.game.batch import Batch
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS


class Players(Protocol):
    """Whoever finishes the deals, such as a `Lineup`."""

    def bid(self, batch: Batch) -> None: ...

    def play(self, batch: Batch, preset: int) -> None: ...


def roll_out(view: Record, deals: Batch, choices: Sequence[int], players: Players) -> Batch:
    """Return the finished deals, by choice and deal. `deals` agree with the view, and are left unchanged."""
    batch = deals[None].repeat(len(choices), axis=0)
    rows, chosen = batch.reshape(-1), np.array(choices)[:, None]
    if view.stage is Stage.PLAY:
        batch["play"][..., len(view.play)] = chosen
    elif is_last_turn(view.auction):
        for after, call in zip(batch, choices, strict=True):
            after["calls"][:, SEATS] = call
            after["call_count"], after["holder"], after["premium"], _ = after_call(view.auction, call)
    else:
        batch["intent"][..., : view.turn], batch["intent"][..., view.turn] = view.calls, chosen
        players.bid(rows)
    players.play(rows, len(view.play) + (view.stage is Stage.PLAY))
    return batch


def ask_policy(policy: Policy, deals: Batch, turn: Turn) -> NDArray[np.integer]:
    """Return what a compiled policy would have chosen at an earlier turn, in each of the deals."""
    (seat, stage, place), policies, trial = turn, (policy, policy, policy), deals.repeat(1)
    if stage is Stage.PLAY:
        play_batch(trial, policies, place, place + 1)
        return trial["play"][:, place]
    # The other seats are given their calls, so that the policy is asked about this turn alone.
    own_intent, trial["intent"] = deals["intent"][:, seat], PASS
    if stage is Stage.BID:
        trial["laid"][:, seat], trial["intent"][:, seat] = 0, own_intent
    else:
        trial["intent"][:, :place] = deals["calls"][:, :place]
        trial["intent"][:, place : place + 1] = ANY_CALL  # a last turn is free whatever the intent
    bid_batch(trial, policies)
    return trial["laid"][:, seat] if stage is Stage.BID else trial["calls"][:, place]
