"""Many matches at once: the first deal of every match is one batch, then the second, until all are over."""

import json
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import Batch, made_bids
from analyzer.game.batch_export import record_lines
from analyzer.game.match import player_at, seat_of
from analyzer.game.rules import Rules
from analyzer.game.seats import SEATS

PLAYERS = np.arange(SEATS)
LEADER_POINTS_PER_DEAL = 15  # a rough figure, used only to size chunks
MOST_MATCHES_PER_CHUNK = 2000


class PlayedMatches(NamedTuple):
    """Consecutive matches. Each array has a row for each deal, ordered by match and then by deal."""

    first: int  # the number of the first match
    deals: Batch
    match: NDArray[np.int64]  # counted from `first`
    number: NDArray[np.int64]  # of the deal in its match, from 0
    totals: NDArray[np.int64]  # by player, once the deal is scored

    @property
    def last(self) -> NDArray[np.int64]:
        """The row of each match's last deal."""
        return np.cumsum(np.bincount(self.match)) - 1


def play_matches(lineup: Lineup, rules: Rules, seed: int, first: int, size: int) -> PlayedMatches:
    """Play `size` matches, numbered from `first`.

    The lineup's bots are by player, not by seat. A match's cards depend only on the seed and its number.
    """
    unfinished, totals, makers = np.arange(size), np.zeros((size, SEATS), np.int64), None
    rounds: list[tuple[np.ndarray, ...]] = []
    while len(unfinished):
        number = len(rounds)
        batch = deal_batch(draw(seed, number), first, size, rules=rules)[unfinished]
        if (trump := rules.next_trump(makers)) is not None:
            batch["trump"] = trump
        Lineup(tuple(lineup.bots[player_at(seat, number)] for seat in range(SEATS))).run(batch)
        totals = totals + batch["points"][:, seat_of(PLAYERS, number)]
        rounds.append((batch, unfinished, np.full(len(unfinished), number), totals))
        goes_on = ~rules.is_over(np.full(len(unfinished), number + 1), totals.max(axis=1))
        unfinished = unfinished[goes_on]
        totals = totals[goes_on]
        makers = made_bids(batch).sum(axis=1)[goes_on]
    deals, match, numbers, totals = map(np.concatenate, zip(*rounds, strict=True))
    order = np.argsort(match, kind="stable")
    return PlayedMatches(first, deals[order], match[order], numbers[order], totals[order])


def matches_per_chunk(lineup: Lineup, rules: Rules) -> int:
    deals = rules.length or 1 + (rules.target or 0) // LEADER_POINTS_PER_DEAL
    return min(max(lineup.chunk_size // deals, 1), MOST_MATCHES_PER_CHUNK)


def match_lines(played: PlayedMatches) -> bytes:
    """Return the deal records, one a line, each with its match's number and the players' names by seat."""
    names = [
        json.dumps([f"Player {player_at(seat, number) + 1}" for seat in range(SEATS)]).encode("ascii")
        for number in range(SEATS)
    ]
    places = zip((played.first + played.match).tolist(), played.number.tolist(), strict=True)
    return b"".join(
        b'%b, "names": %b, "match": %d}\n' % (line.removesuffix(b"}"), names[number % SEATS], match)
        for line, (match, number) in zip(record_lines(played.deals, 0).splitlines(), places, strict=True)
    )
