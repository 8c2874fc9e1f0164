"""Checks the model of the match score, and prints Markdown tables. Each ± is a 95% range.

    python scripts/check_match_score.py calibration
    python scripts/check_match_score.py gain

`calibration` compares promised chances of winning with the results of played matches. `gain` plays each
nine-deal match twice, with one bot playing first for margin and then to the score.
"""

from collections.abc import Iterator
from itertools import pairwise

import click
import numpy as np
from markdown_tables import markdown_table
from numpy.typing import NDArray

from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.cli.terminal.progress import progress_bar
from analyzer.coach.play.playing_to_win import playing_to_score
from analyzer.common.statistics import Estimate, mean_of, paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.batch import record_of
from analyzer.game.history import moments_of
from analyzer.game.match import seat_of, winners
from analyzer.game.match_score import score_before
from analyzer.game.record import Stage
from analyzer.game.rules import DEFAULT_LENGTH, Rules
from analyzer.game.rules_reading import checked_rules
from analyzer.game.seats import SEATS
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.win_chance import win_utility
from analyzer.study.matches.playing import PlayedMatches, play_matches

PLAYERS = np.arange(SEATS)
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)
ADVICE_SAMPLES = 200


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command(help="Compare promised chances with results, with `learned` in every seat.")
@click.option("--matches", default=10_000, show_default=True, help="For each of the first two columns.")
@click.option("--positions", default=3000, show_default=True, help="For the column of advice.")
@click.option("--seed", default=1, show_default=True)
def calibration(matches: int, positions: int, seed: int) -> None:
    columns = {
        "Nine deals, after a deal": promises(checked_rules(), matches, draw(seed, 0), advised=False),
        "To 100, after a deal": promises(checked_rules(target=100), matches, draw(seed, 1), advised=False),
        "Nine deals, advice on a card": promises(checked_rules(), positions, draw(seed, 2), advised=True),
    }
    cells = [list(band_cells(*np.transpose(list(pairs)))) for pairs in columns.values()]
    bands = [f"{100 * low:.0f}–{100 * high:.0f}%" for low, high in pairwise(BANDS)]
    print(markdown_table(["Promised", *columns], zip(bands, *cells, strict=True)))
    print(f"\nEach cell is promised, then won (matches). Weights {make_bot(DEFAULT_BOT).weights}.")


def promises(rules: Rules, matches: int, seed: int, advised: bool) -> Iterator[tuple[float, float]]:
    """Yield one promised chance from each match, with the share of the win that followed."""
    played, rng = play_matches(make_lineup(DEFAULT_BOT), rules, seed, 0, matches), np.random.default_rng(seed)
    lengths = np.bincount(played.match)
    with progress_bar() as progress:
        for match, (first, length) in enumerate(zip(np.cumsum(lengths) - lengths, lengths, strict=True)):
            progress(match, matches)
            # The deal is chosen without looking at the length of the match, which would hint at its result.
            number, player = int(rng.integers(rules.length or 4)), match % SEATS
            if number < length:
                promise = promised(played, first + number, rules, player, rng if advised else None)
                yield promise, share_of_win(played.totals[first + length - 1], player)


def promised(
    played: PlayedMatches, place: int, rules: Rules, player: int, rng: np.random.Generator | None
) -> float:
    """Return the chance once the deal is scored. Given `rng`, return that which advice gives a card."""
    number, row = int(played.number[place]), played.deals[place]
    score = score_before(rules, number, played.totals[place - 1].tolist() if number else [0] * SEATS)
    seat = seat_of(player, number)
    if rng is None:
        return float(win_utility(score, seat, rules)(row))
    cards = [each for each in moments_of(record_of(row), seat) if each.before.stage is Stage.PLAY]
    before, card = cards[rng.integers(len(cards))]
    ranking = Ranker(samples=ADVICE_SAMPLES, jobs=1).rank(
        before.seen_by(seat), utility=win_utility(score, seat, rules)
    )
    win = ranking.candidate(card).win
    assert win is not None
    return float(win.value)


def band_cells(promises: NDArray[np.float64], results: NDArray[np.float64]) -> Iterator[str]:
    bands = np.digitize(promises, BANDS) - 1
    for band in range(len(BANDS) - 1):
        inside = bands == band
        won = in_percent(mean_of(results[inside]))
        yield f"{100 * promises[inside].mean():.1f}, {won} ({inside.sum():,})"


@main.command(help="Measure what one bot gains by playing to the score, against two of `learned`.")
@click.option("--bot", default="search:samples=100", show_default=True)
@click.option("--last", default=3, show_default=True, help="Its deals. `learned` plays the earlier ones.")
@click.option("--matches", default=3000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def gain(bot: str, last: int, matches: int, seed: int) -> None:
    with make_bot(bot) as tested, progress_bar() as progress:
        results = []
        for match in range(matches):
            progress(match, matches)
            results.append(paired_match(tested, match, last, seed))
    for_margin, to_score = np.transpose(results)
    difference = paired_difference(to_score, for_margin)
    row = [
        f"`{bot}`",
        last,
        f"{matches:,}",
        *map(in_percent, (mean_of(for_margin), mean_of(to_score), difference)),
    ]
    print(markdown_table(["Bot", "Last deals", "Matches", "Won % for margin", "To the score", "Gain"], [row]))
    print(f"\nThe gain is {difference.value / difference.se:.1f} standard errors. Weights {tested.weights}.")


def paired_match(bot: Bot, match: int, last: int, seed: int) -> tuple[float, float]:
    """Return the bot's share of the win when it plays for margin, and when it plays to the score."""
    rules, player, other = checked_rules(), match % SEATS, make_bot(DEFAULT_BOT)
    for_margin, to_score = np.zeros((2, SEATS), int)
    for number in range(DEFAULT_LENGTH):
        seat, key = seat_of(player, number), draw(seed, number)
        usual = bot if number >= DEFAULT_LENGTH - last else other
        score = score_before(rules, number, to_score.tolist())
        aware = playing_to_score(usual, score, seat, rules)
        points = {each: deal_points(each, other, seat, key, match) for each in {usual, aware}}
        for_margin += points[usual][seat_of(PLAYERS, number)]
        to_score += points[aware][seat_of(PLAYERS, number)]
    return share_of_win(for_margin, player), share_of_win(to_score, player)


def deal_points(bot: Bot, other: Bot, seat: int, key: int, match: int) -> NDArray[np.int16]:
    batch = deal_batch(key, match, 1)
    Lineup(tuple(bot if each == seat else other for each in range(SEATS))).run(batch)
    return batch["points"][0]


def share_of_win(totals: NDArray[np.int64], player: int) -> float:
    best = winners(totals.tolist())
    return (player in best) / len(best)


def in_percent(estimate: Estimate) -> str:
    return f"{100 * estimate.value:.1f} ±{100 * (estimate.high - estimate.value):.1f}"


if __name__ == "__main__":
    main()
