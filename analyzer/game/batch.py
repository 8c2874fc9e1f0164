"""A batch: many deals in one structured array, one row each, filled in as they are dealt, bid and played.

Bots choose only what is not set already, so an experiment is a copy of a dealt batch with some `laid` or
`intent` written in. Every random choice of a bot follows from the row's `rng_key`, so the copies get the same
random numbers.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analyzer.game.auction import MOST_CALLS, PASS
from analyzer.game.play import CARDS_PLAYED
from analyzer.game.record import Force, Record
from analyzer.game.rules import CLASSIC, REVISED, Rules
from analyzer.game.scoring import CLASSIC_SCORING, Scoring
from analyzer.game.seats import NOBODY, SEATS

Batch: TypeAlias = NDArray[Any]
Row: TypeAlias = Any  # one deal of a batch; compiled code reads its fields as attributes

NO_TURN_UP = -1
ROW = np.dtype(
    [
        # Dealt
        ("rng_key", np.int64),
        ("hands", np.int64, (SEATS,)),
        ("laid", np.int64, (SEATS,)),  # 0: left to the bot
        ("turn_up", np.int8),
        ("trump", np.int8),
        ("revised", np.bool_),
        ("premiums", np.bool_),
        ("scoring", np.int16, (SEATS + 3,)),  # the numbers of a `Scoring`, in order
        ("intent", np.int8, (SEATS,)),  # the call a seat lays for, and makes if it may; or ANY_CALL
        ("forced", np.int8),  # the seat whose call is known by all to be imposed, or NOBODY
        # Bid
        ("bids", np.int8, (SEATS,)),
        ("call_count", np.int8),
        ("calls", np.int8, (MOST_CALLS,)),
        ("holder", np.int8),
        ("premium", np.int8),
        # Played
        ("play", np.int8, (CARDS_PLAYED,)),
        ("tricks", np.int8, (SEATS,)),
        ("points", np.int16, (SEATS,)),
    ],
    align=True,
)


def force_calls(batch: Batch, seats: int | NDArray[np.integer], call: int) -> None:
    """In each deal the given seat must make the call, and the others pass."""
    batch["intent"] = PASS
    batch["intent"][np.arange(len(batch)), seats] = call
    batch["forced"] = seats


def made_bids(batch: Batch) -> NDArray[np.bool_]:
    """Return whether each bid was made, indexed by deal and seat."""
    return batch["tricks"] == batch["bids"]


def twice_margins(batch: Batch) -> NDArray[np.int64]:
    """Return each margin, doubled to keep it whole, indexed by deal and seat."""
    points = batch["points"].astype(np.int64)
    return SEATS * points - points.sum(axis=-1, keepdims=True)


def rules_of(row: Row) -> Rules:
    trick, alone, two, three, declare, reveal = row["scoring"].tolist()
    scoring = Scoring(trick, (alone, two, three), declare, reveal)
    return Rules(REVISED if row["revised"] else CLASSIC, bool(row["premiums"]), scoring)


def scoring_in(batch: Batch) -> Scoring:
    """Return the scoring that all the deals of a batch share."""
    return rules_of(batch.flat[0]).scoring if batch.size else CLASSIC_SCORING


def record_of(row: Row, *, played: bool = True) -> Record:
    """Convert a row to a record. With `played` false, the record stops after the auction."""
    forced = int(row["forced"])
    return Record(
        trump=int(row["trump"]),
        hands=tuple(row["hands"].tolist()),
        laid=tuple(row["laid"].tolist()),
        calls=tuple(row["calls"][: row["call_count"]].tolist()),
        play=tuple(row["play"].tolist()) if played else (),
        rules=rules_of(row),
        turn_up=None if row["turn_up"] == NO_TURN_UP else int(row["turn_up"]),
        force=None if forced == NOBODY else Force(forced, int(row["intent"][forced])),
    )
