"""Measures where a deal of `learned` spends its time, and how long the solver takes. Prints Markdown.

python scripts/time_split.py
"""

import time
from collections.abc import Callable
from statistics import median

import numpy as np
from markdown_tables import markdown_table

from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.solver import forceable
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import record_of

ROUNDS, DEALS, SOLVED_DEALS = 15, 10_000, 500
PLAY = {PASS: "Playing ordinary deals", DECLARE: "Playing declares", REVEAL: "Playing reveals"}


def seconds(work: Callable[..., object], *args: object) -> float:
    began = time.perf_counter()
    work(*args)
    return time.perf_counter() - began


def one_round(first: int) -> dict[str, float]:
    lineup, batch = make_lineup("learned"), deal_batch(1, first, DEALS)
    steps = {
        "Dealing": seconds(deal_batch, 1, first, DEALS),
        "Laying and calling": seconds(lineup.bid, batch),
    }
    return steps | {
        name: seconds(lineup.play, batch[batch["premium"] == call]) for call, name in PLAY.items()
    }


def main() -> None:
    rounds = [one_round(number * DEALS) for number in range(ROUNDS)]
    times = {step: median(each[step] for each in rounds) / DEALS for step in rounds[0]}
    rows = [
        (step, f"{1e6 * taken:.1f}", f"{taken / sum(times.values()):.0%}") for step, taken in times.items()
    ]
    print(markdown_table(("Step", "Microseconds a deal", "Share"), rows))

    batch = deal_batch(1, 0, SOLVED_DEALS)
    make_lineup("learned").bid(batch)
    deals = [record_of(row, played=False).deal for row in batch]
    forceable(deals[0])  # loads the kernel
    middle, slow = 1000 * np.percentile([seconds(forceable, deal) for deal in deals], (50, 95))
    print(
        f"\nThe solver, {SOLVED_DEALS} whole deals: median {middle:.1f} ms, and 19 in 20 under {slow:.1f} ms."
    )


if __name__ == "__main__":
    main()
