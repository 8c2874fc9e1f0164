"""Many matches at once: the first deal of every match is one batch, then the second, until all are over."""

import json
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.batch_export import record_lines
from analyzer.bots.lineup import Lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import NO_TURN_UP, Batch, made_bids
from analyzer.game.match import MatchRules, player_at, seat_of
from analyzer.game.seats import SEATS

EVERYONE = np.arange(SEATS)
USUAL_POINTS = 15  # a deal, for the leader: only for sizing chunks
MOST_MATCHES_A_CHUNK = 2000


class PlayedMatches(NamedTuple):
    """The arrays after `first` have a row a deal, in the order of the matches and of each one's deals."""

    first: int  # the number of the first match
    deals: Batch
    match: NDArray[np.int64]  # counted from `first`
    number: NDArray[np.int64]  # of the deal in its match, from 0
    totals: NDArray[np.int64]  # by player, once the deal is scored


def play_matches(lineup: Lineup, rules: MatchRules, seed: int, first: int, size: int) -> PlayedMatches:
    """The lineup's bots are by player. A match's cards depend only on the seed and its number."""
    going, totals, makers = np.arange(size), np.zeros((size, SEATS), np.int64), None
    rounds: list[tuple[np.ndarray, ...]] = []
    while len(going):
        number = len(rounds)
        batch = deal_batch(draw(seed, number), first, size, premiums=rules.premiums)[going]
        if (trump := rules.next_trump(makers)) is not None:
            batch["trump"], batch["turn_up"] = trump, NO_TURN_UP
        Lineup(tuple(lineup.bots[player_at(seat, number)] for seat in range(SEATS))).run(batch)
        totals = totals + batch["points"][:, seat_of(EVERYONE, number)]
        rounds.append((batch, going, np.full(len(going), number), totals))
        on = ~rules.is_over(np.full(len(going), number + 1), totals.max(axis=1))
        going, totals, makers = going[on], totals[on], made_bids(batch).sum(axis=1)[on]
    deals, match, numbers, totals = map(np.concatenate, zip(*rounds, strict=True))
    order = np.argsort(match, kind="stable")
    return PlayedMatches(first, deals[order], match[order], numbers[order], totals[order])


def matches_a_chunk(lineup: Lineup, rules: MatchRules) -> int:
    deals = rules.length or 1 + (rules.target or 0) // USUAL_POINTS
    return min(max(lineup.chunk_size // deals, 1), MOST_MATCHES_A_CHUNK)


def match_lines(played: PlayedMatches) -> bytes:
    """Deal records, one a line, each with its match and with the players' names by seat."""
    names = [
        json.dumps([f"Player {player_at(seat, number) + 1}" for seat in range(SEATS)]).encode("ascii")
        for number in range(SEATS)
    ]
    places = zip((played.first + played.match).tolist(), played.number.tolist(), strict=True)
    return b"".join(
        b'%b, "names": %b, "match": %d}\n' % (line.removesuffix(b"}"), names[number % SEATS], match)
        for line, (match, number) in zip(record_lines(played.deals, 0).splitlines(), places, strict=True)
    )
