"""Finding real hands that fit a condition, by playing a seed's deals in order until there are enough."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from analyzer.bots.lineup import Lineup
from analyzer.common.chunks import Progress
from analyzer.common.errors import Interrupted
from analyzer.conditions.condition import Condition, meets, parts_of
from analyzer.conditions.quantities import KnownWhen
from analyzer.game.auction import PASS
from analyzer.game.batch import record_of
from analyzer.game.cards import bid_of
from analyzer.game.names import PREMIUM_CODES, card_code, card_codes, trump_code
from analyzer.game.record import Record
from analyzer.game.record_json import record_to_json
from analyzer.game.rules_writing import rules_column
from analyzer.game.seats import SEATS
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.choices import Bid, canonical_choice, has_no_choice
from analyzer.ranking.ranker import Ranker
from analyzer.study.simulation.plan import Plan
from analyzer.study.trials.call_trials import rotating_seats
from analyzer.study.trials.choice_trials import LEADER
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import play_chunks

LARGEST_CHUNK = 2000  # deals; a common condition needs only a few
CHECKS_A_QUIZ = 40  # hands that may be put to `advise` for each problem wanted
COLUMNS = (
    *("example", "trump", "turn_up", "seat", "hand", "bid_cards"),
    *("bid", "premium", "tricks", "made", "points"),
)


class Example(NamedTuple):
    record: Record  # a finished deal
    seat: int  # whose hand fits
    number: int  # of the deal in the seed's sequence, from 0
    ranking: Ranking | None = None  # for a quiz: the advice at the decision that it asks about

    @property
    def bid(self) -> int:
        return bid_of(self.record.laid[self.seat])

    @property
    def premium(self) -> int:
        auction = self.record.auction
        return auction.premium if auction.holder == self.seat else PASS

    @property
    def tricks(self) -> int:
        return self.record.deal.table.won[self.seat]

    @property
    def points(self) -> int:
        return self.record.points[self.seat]

    def to_json(self) -> dict[str, Any]:
        return record_to_json(self.record) | {"example_seat": self.seat + 1}

    def to_row(self, order: int) -> dict[str, Any]:
        """Return the CSV row, which `advise --file` can read."""
        record, seat = self.record, self.seat
        turn_up = None if record.turn_up is None else card_code(record.turn_up)
        hand, laid = (
            " ".join(card_codes(cards[seat], record.turn_up)) for cards in (record.hands, record.laid)
        )
        result = self.bid, PREMIUM_CODES[self.premium], self.tricks, self.tricks == self.bid, self.points
        cells = order, trump_code(record.trump), turn_up, seat + 1, hand, laid, *result
        return rules_column(record.rules) | dict(zip(COLUMNS, cells, strict=True))


@dataclass(frozen=True)
class ExampleSearch:
    """What was asked for, and what has been found."""

    condition: Condition
    plan: Plan
    wanted: int
    is_quiz: bool = False
    found: tuple[Example, ...] = ()
    deals: int = 0  # looked through
    passed_over: int = 0  # hands that fit, but make no quiz because the choice made is not clearly best

    @property
    def is_about_lead(self) -> bool:
        return any(part.term.stage is KnownWhen.LED for part in parts_of(self.condition))


def find_examples(
    search: ExampleSearch, lineup: Lineup, most_deals: int, jobs: int, progress: Progress | None = None
) -> ExampleSearch:
    """Return the search with the first hands that fit, at most one from a deal. There may be too few.

    For a quiz, a hand is kept only if the choice made in its deal is clearly first in `advise`.
    On Ctrl-C, raises `Interrupted` with what has been found, if anything has.
    """
    work = partial(_examples_in, search, lineup)
    ranker = Ranker(jobs=jobs) if search.is_quiz else None
    try:
        with play_chunks(
            work, lineup, most_deals, jobs=jobs, progress=progress, largest_chunk=LARGEST_CHUNK
        ) as chunks:
            for example in chain.from_iterable(chunks):
                kept = _with_advice(example, ranker, search.is_about_lead) if ranker else example
                if kept:
                    search = replace(search, deals=example.number + 1, found=(*search.found, kept))
                else:
                    search = replace(search, deals=example.number + 1, passed_over=search.passed_over + 1)
                if len(search.found) == search.wanted or search.passed_over == CHECKS_A_QUIZ * search.wanted:
                    return search
    except KeyboardInterrupt:
        if not search.found:
            raise
        raise Interrupted(search) from None
    return replace(search, deals=most_deals)


def _examples_in(search: ExampleSearch, lineup: Lineup, first: int, size: int) -> Iterator[Example]:
    """Play one chunk now, but make records only as they are asked for."""
    batch, numbers = search.plan.deal(first, size), np.arange(first, first + size)
    # The seats take turns to be looked at first, so that no seat is favoured where several hands fit.
    seats = (rotating_seats(first, size) + np.arange(SEATS)[:, None]) % SEATS
    for stage, advance in ((KnownWhen.DEALT, lineup.bid), (KnownWhen.CALLED, lineup.play)):
        wanted = meets(search.condition, played_hands(batch, seats), stage).any(axis=0)
        batch, seats, numbers = batch[wanted], seats[:, wanted], numbers[wanted]
        advance(batch)
    fits = meets(search.condition, played_hands(batch, seats))
    return (
        Example(record_of(batch[index]), int(seats[fits[:, index].argmax(), index]), int(numbers[index]))
        for index in np.flatnonzero(fits.any(axis=0))
    )


def _with_advice(example: Example, ranker: Ranker, is_about_lead: bool) -> Example | None:
    record, seat = example.record, example.seat
    choice: Bid | int
    if is_about_lead:
        view, choice = replace(record, play=()).seen_by(seat), record.play[0]
        if seat != LEADER or has_no_choice(view):
            return None
    else:
        view = replace(record, laid=(0, 0, 0), calls=(), play=()).seen_by(seat)
        choice = Bid(record.laid[seat], record.calls[seat] if record.calls else PASS)
    ranking = ranker.rank(view)
    best, *others = ranking.candidates
    is_clearly_best = best.choice == canonical_choice(view, choice) and not any(
        each.is_close for each in others
    )
    return example._replace(ranking=ranking) if is_clearly_best else None
