"""Whole matches between three bots: how long they last, who wins them, and how the bids fare."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import DEFAULT_BOT, BotLike
from analyzer.common.arguments import checked_count, checked_jobs, checked_seed
from analyzer.common.chunks import Progress, run_chunks
from analyzer.common.errors import Interrupted
from analyzer.common.files.writing import PathLike, atomic_writer
from analyzer.common.statistics import Estimate, json_numbers
from analyzer.common.version import VERSION
from analyzer.game.rules import Rules
from analyzer.game.rules_writing import match_fields
from analyzer.game.scoring import most_points
from analyzer.stored_work import check_output
from analyzer.study.matches.playing import match_lines, matches_per_chunk, play_matches
from analyzer.study.matches.sums import ANY, MatchSums, match_sums
from analyzer.study.simulation.pooling import Pool, rows_of

DEFAULT_MATCHES = 10_000
MOST_MATCHES = 10**8


@dataclass(frozen=True)
class Matches:
    """The result of `run_matches`. `complete` is false if Ctrl-C cut the run short."""

    rules: Rules
    bots: tuple[str, ...]  # by player
    weights: str | None
    seed: int
    complete: bool
    sums: MatchSums = field(repr=False)

    @property
    def count(self) -> int:
        return int(self.sums.deals.size)

    @property
    def deals(self) -> int:
        return int(self.sums.deals.total)

    @property
    def length(self) -> Estimate:
        """The mean number of deals in a match."""
        return self.sums.deals.mean

    @property
    def sd_deals(self) -> float:
        """The standard deviation of the number of deals in a match."""
        return 0.0 if self.rules.length else self.length.se * np.sqrt(self.count)

    def length_at(self, share: float) -> int:
        """Return the number of deals by which that share of the matches are over."""
        return int(np.searchsorted(np.cumsum(self.sums.lengths), share * self.count))

    def pool(self, premium: int | None, *, bid: int | None = None, trump: int | None = None) -> Pool:
        """Pool the hands of one kind that were not hopeless, with errors clustered by match."""
        kind = tuple(ANY if place is None else place for place in (premium, bid, trump))
        made = self.sums.made[kind]
        value, se, low, high = made.rate
        return Pool(
            int(made.size), int(made.total), Estimate(value, se), low, high, self.sums.margin[kind].mean
        )

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        rules, won, points = self.rules, self.sums.wins.rate, self.sums.points.mean
        return {
            "version": VERSION,
            "weights": self.weights,
            "seed": self.seed,
            "matches": self.count,
            "deals": self.deals,
            "complete": self.complete,
            **match_fields(rules),
            "bots": list(self.bots),
            "mean_deals": json_numbers(self.length.value),
            "mean_deals_se": json_numbers(self.length.se),
            "sd_deals": json_numbers(self.sd_deals),
            "wins": json_numbers(self.sums.wins.total),
            "won": json_numbers(won.value),
            "won_low": json_numbers(won.low),
            "won_high": json_numbers(won.high),
            "mean_total": json_numbers(points.value),
            "mean_total_se": json_numbers(points.se),
            "rows": rows_of(self.sums.tallies),
        }


def run_matches(
    rules: Rules,
    matches: int = DEFAULT_MATCHES,
    *,
    bot: BotLike | Sequence[BotLike] = DEFAULT_BOT,
    record: PathLike | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Matches:
    """Play whole matches, and return their statistics.

    `bot` is one bot for everybody, or one for each player; the third player deals first. `record` names a
    file for every deal's record. Raises `BadInput` for a bad argument, and on Ctrl-C `Interrupted`, with
    the matches that were finished.
    """
    highest = (rules.target or 0) + (rules.length or 1) * most_points(rules.scoring)
    most = min(MOST_MATCHES, 2**63 // (highest + 1) ** 2)  # sums of squared totals stay inside 64 bits
    total, seed = checked_count(matches, "matches", most=most), checked_seed(seed)
    with make_lineup(bot) as lineup:
        sums = _play_all(lineup, rules, total, seed, checked_jobs(jobs), record, progress)
        complete = bool(sums.deals.size == total)
        result = Matches(rules, tuple(lineup.names), lineup.weights, seed, complete, sums)
        if not complete:
            raise Interrupted(result)
    return result


def _play_all(
    lineup: Lineup,
    rules: Rules,
    total: int,
    seed: int,
    jobs: int,
    record: PathLike | None,
    progress: Progress | None,
) -> MatchSums:
    """Play and sum the matches. After Ctrl-C, those that were finished are kept, with their records."""

    def work(first: int, size: int) -> tuple[MatchSums, bytes]:
        played = play_matches(lineup, rules, seed, first, size)
        return match_sums(played, rules), match_lines(played) if record else b""

    if record:
        check_output(record, "json")
    sums = None
    chunks = run_chunks(work, total, matches_per_chunk(lineup, rules), jobs=jobs, progress=progress)
    with atomic_writer(record, binary=True) if record else nullcontext() as file, closing(chunks):
        try:
            for more, lines in chunks:
                sums = more if sums is None else sums + more
                if file:
                    file.write(lines)
        except KeyboardInterrupt:
            if sums is None:
                raise
    assert sums is not None
    return sums
