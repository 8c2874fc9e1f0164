"""The course of training: rounds of self-play and teaching, with one result on any number of threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from analyzer.engine.policies.network import BIDDER, ORDINARY, PLAY_NETS, Weights
from analyzer.game.batch import Batch
from analyzer.training.self_play import Harvest, self_play
from analyzer.training.student import Student
from analyzer.training.teaching import (
    BID_HANDS,
    CARD_POSITIONS,
    GLANCE_HANDS,
    steps,
    teach_bids,
    teach_cards,
    teach_glance,
)

PARTS, PART_DEALS = 2, 12_000  # a round has this many parts of self-play
GLANCE_PACE = 3.0


class Course(NamedTuple):
    rounds: int
    seed: int = 0
    rate: float = 0.007  # falls evenly to nothing
    looseness: tuple[float, float] = (1.5, 0.35)  # at the start and at the end
    shared: float = 0.06  # for this share of the course, one play network learns every part
    part_deals: int = PART_DEALS


FIRST_COURSE = Course(rounds=800)
FURTHER_COURSE = Course(rounds=600, seed=1, rate=0.0035, looseness=(0.7, 0.3), shared=0)


def train(student: Student, course: Course, jobs: int) -> Iterator[tuple[Weights, Batch]]:
    """After each round, yields the weights so far and some deals that were played in it."""
    weights = student.weights()
    with ThreadPoolExecutor(jobs) as pool:
        while student.rounds < course.rounds:
            firsts = (course.part_deals * (PARTS * student.rounds + part) for part in range(PARTS))
            harvests = list(
                pool.map(partial(self_play, weights, course.seed, size=course.part_deals), firsts)
            )
            sharing = student.rounds < course.shared * course.rounds
            list(pool.map(lambda teach: teach(), _classes(student, course, harvests, sharing)))
            if sharing:
                student.share_play()
            student.rounds += 1
            yield student.weights(into=weights), harvests[0].deals


def _classes(
    student: Student, course: Course, harvests: list[Harvest], sharing: bool
) -> list[Callable[[], None]]:
    """The teaching of each network, as jobs that share nothing."""
    done = student.rounds / course.rounds
    rate, looseness = course.rate * (1 - done), float(np.interp(done, (0, 1), course.looseness))
    *card_rngs, bid_rng, glance_rng = np.random.default_rng((course.seed, student.rounds)).spawn(
        PLAY_NETS + 2
    )

    def cards(net: int) -> None:
        for harvest in harvests:
            for step in steps(card_rngs[net], harvest.cards, CARD_POSITIONS, None if sharing else net):
                teach_cards(student.nets[net], step, rate, looseness)

    def bids() -> None:
        for harvest in harvests:
            for step in steps(bid_rng, harvest.bids, BID_HANDS):
                teach_bids(student.nets[BIDDER], step, rate)

    def glances() -> None:
        for harvest in harvests:
            for step in steps(glance_rng, harvest.glances, GLANCE_HANDS):
                teach_glance(student.glance, step, GLANCE_PACE * rate)

    return [bids, *(partial(cards, net) for net in ([ORDINARY] if sharing else range(PLAY_NETS))), glances]
