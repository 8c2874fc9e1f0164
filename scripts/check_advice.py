"""Measures whether advice is honest, steady, worth asking, sound among experts, and quick. Prints Markdown.

Each random hand is advised once, in seat 1, 2, 3 by turns, and every check reuses that advice.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import TypeVar

import click
import numpy as np
from markdown_tables import markdown_table, signed

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.arguments import usable_cores
from analyzer.common.chunks import run_chunks
from analyzer.common.language import verbatim
from analyzer.common.statistics import Estimate, mean_of, wilson
from analyzer.engine.dealing import deal_batch
from analyzer.engine.rng import draw
from analyzer.game.auction import ANY_CALL, DECLARE, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.names import CALL_CODES
from analyzer.game.record import Record
from analyzer.game.seats import SEATS
from analyzer.ranking.bids import play_bids
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.choices import Bid
from analyzer.ranking.outcomes import made_bids, margins_of, outcomes_of
from analyzer.ranking.ranker import Ranker, open_ranker

Item = TypeVar("Item")
Result = TypeVar("Result")

HANDS = verbatim("hands")
INSTANT = Bid(0, ANY_CALL)  # the bot lays and calls for itself
FRESH_KEY = draw(99, 99)  # of deals that no advice has seen
EXAMPLE = ["advise", "AQ9.J86.AQ976.A", "--trump", "H"]
BANDS = (0, 40, 50, 60, 70, 80, 100)  # of the chance promised, in percent
CHECKS = ("honest", "steady", "worth", "experts", "time")


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Map `work` over the items on all cores, with a progress bar."""
    with progress_bar(HANDS) as progress:
        return list(run_chunks(lambda place, _: work(items[place]), len(items), 1, progress=progress))


def random_views(seed: int, hands: int) -> list[Record]:
    views = (replace(record_of(row, played=False), turn_up=None) for row in deal_batch(seed, 0, hands))
    return [view.seen_by(place % SEATS) for place, view in enumerate(views)]


def fresh_results(answer: Ranking, lineup: Lineup, bids: Sequence[Bid], deals: int) -> np.ndarray:
    """Return the rate of making and the mean margin of each bid, in deals that no advice has seen."""
    view = answer.view.bid_view(answer.view.turn)
    outcomes = outcomes_of(play_bids(view, lineup, bids, draw(FRESH_KEY, view.hand), 0, deals))
    return np.mean([made_bids(outcomes)[..., view.seat], margins_of(outcomes["points"], view.seat)], axis=-1)


def fresh_margins(answer: Ranking, lineup: Lineup, bids: Sequence[Bid], deals: int) -> np.ndarray:
    return fresh_results(answer, lineup, bids, deals)[1]


def verdict(holds: object) -> str:
    return "yes" if holds else "**no**"


def honest(answers: list[Ranking], lineup: Lineup, deals: int) -> Iterator[str]:
    """Check that the chance of making that is promised is the one that fresh deals deliver."""
    results = each(lambda one: fresh_results(one, lineup, [one.best.choice], deals)[:, 0], answers)
    delivered, margins = np.array(results).T
    promised, errors = np.array([answer.best.made for answer in answers]).T
    variances = errors**2 + promised * (1 - promised) / deals
    bands = np.digitize(100 * promised, BANDS[1:-1])
    groups = {f"{BANDS[band]}–{BANDS[band + 1]}%": bands == band for band in np.unique(bands)}
    yield f"### Honest\n\nThe advised bid, played out in {deals:,} fresh deals a hand.\n"
    rows = []
    for name, among in (groups | {"All": bands >= 0}).items():
        gap = 100 * (delivered - promised)[among].mean()
        difference = Estimate(gap, 100 * np.sqrt(variances[among].sum()) / among.sum())
        rates = (f"{100 * rates[among].mean():.1f}" for rates in (promised, delivered))
        rows.append((name, among.sum(), *rates, signed(difference, 2), verdict(not difference.is_clear)))
    yield markdown_table(
        ("Promised", "Hands", "Promised %", "Delivered %", "Difference", "Within three errors"), rows
    )
    yield f"\nWithin 1 percentage point overall: {verdict(abs(delivered.mean() - promised.mean()) <= 0.01)}."
    gaps = margins - [answer.best.margin.value for answer in answers]
    yield f"The margin delivered, less that promised: {signed(mean_of(gaps), 2)}."


def steady(answers: list[Ranking], ranker: Ranker, lineup: Lineup, deals: int) -> Iterator[str]:
    """Check that another seed gives the same advice, or advice as good."""

    def gap(answer: Ranking) -> float | None:
        choices = [answer.best.choice, ranker.rank(answer.view).best.choice]
        return None if choices[0] == choices[1] else np.ptp(fresh_margins(answer, lineup, choices, deals))

    gaps = each(gap, answers)
    same, near = gaps.count(None), sum(gap is None or gap <= 1 for gap in gaps)
    low, high = wilson(near, len(gaps))
    yield (
        f"### Steady\n\nUnder another seed the top choice was the same for {same} of {len(gaps)} hands, "
        f"and the same or within 1 point of margin (measured in {deals:,} fresh deals) for {near}: "
        f"{near / len(gaps):.1%}, 95% range {low:.1%} to {high:.1%}. "
        f"At least 95 in 100: {verdict(near >= 0.95 * len(gaps))}."
    )


def worth(answers: list[Ranking], lineup: Lineup, deals: int) -> Iterator[str]:
    """Check that the advice beats the bot's own instant choice."""
    margins = np.array(
        each(lambda one: fresh_margins(one, lineup, [one.best.choice, INSTANT], deals), answers)
    )
    gain = mean_of(margins[:, 0] - margins[:, 1])
    yield (
        f"### Worth asking\n\nIn the same {deals:,} fresh deals a hand, following the advice gains "
        f"{signed(gain, 2)} of margin over `{lineup.names[0]}`'s own instant bid and call. "
        f"A gain beyond error: {verdict(gain.value > 0 and gain.is_clear)}."
    )


def experts(answers: list[Ranking], lineup: Lineup, deals: int) -> Iterator[str]:
    """Check that an advised premium still pays when experts play the cards."""

    def margins(answer: Ranking) -> np.ndarray:
        return fresh_margins(answer, lineup, [candidate.choice for candidate in answer.by_call], deals)

    assert lineup.holder
    yield (
        f"### At the expert table\n\nEach call with its own best bid cards, in the same {deals:,} fresh "
        f"deals a hand. `{lineup.holder.name}` plays all three seats once a premium is held.\n"
    )
    rows = []
    for call in (DECLARE, REVEAL):
        advised = [answer for answer in answers if answer.best.choice.call == call]
        if len(advised) > 1:  # one hand gives no range
            by_call = np.array(each(margins, advised)).T
            leads = [mean_of(by_call[call] - other) for other in by_call]
            cells = ["" if other == call else signed(lead, 2) for other, lead in enumerate(leads)]
            holds = verdict(min(lead.value for lead in leads) >= 0)
            rows.append((CALL_CODES[call], len(advised), signed(mean_of(by_call[call]), 2), *cells, holds))
    over = (f"Lead over {call}" for call in CALL_CODES)
    yield markdown_table(("Advised", "Hands", "Margin", *over, "Still best"), rows)


def quick(runs: int) -> Iterator[str]:
    """Time advice against the shortest run of the program."""

    def seconds(arguments: list[str]) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "analyzer", *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    commands = [["--deals", "10"], [*EXAMPLE, "--seat", "1"], EXAMPLE]
    _warm_up, *rounds = ([seconds(command) for command in commands] for _ in range(runs + 1))
    times = [median(column) for column in zip(*rounds, strict=True)]
    yield f"### Quick\n\nStart-up included, on {usable_cores()} cores; the median of {runs} runs.\n"
    rows = []
    for command, taken in zip(commands, times, strict=True):
        ratio = taken / times[0]
        rows.append((f"`{' '.join(command)}`", f"{taken:.2f}", f"{ratio:.1f}", verdict(ratio <= 4)))
    yield markdown_table(("Command", "Seconds", "Times the first", "At most 4"), rows)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--only", type=click.Choice(CHECKS), multiple=True, default=CHECKS, help="Repeatable.")
@click.option("--hands", default=120, help="Random hands.")
@click.option("--deals", default=1000, help="Fresh deals a hand, for honesty.")
@click.option("--steady-hands", default=40, help="Hands advised again under another seed.")
@click.option("--steady-deals", default=10_000, help="To compare two seeds' choices.")
@click.option("--worth-deals", default=1000, help="A hand, against the instant bid.")
@click.option("--expert-deals", default=10, help="For each advised declare or reveal.")
@click.option("--expert-samples", default=60, help="A move, for search.")
@click.option("--runs", default=5, help="Timed runs of each command.")
@click.option("--samples", type=int, help="Of the advice, if not its default.")
@click.option("--weights", help="A weights file, if not the shipped one.")
@click.option("--seed", default=1, help="Of the hands.")
def main(only: tuple[str, ...], samples: int | None, weights: str | None, seed: int, **sizes: int) -> None:
    setting = f":weights={weights}" if weights else ""
    bot, expert = f"learned{setting}", f"search:samples={sizes['expert_samples']}{setting}"
    lineup = make_lineup(bot)
    with open_ranker(bot, samples=samples, jobs=1) as ranker:
        hands = 0 if set(only) == {"time"} else sizes["hands"]
        answers = each(lambda view: ranker.rank(view).without_outcomes(), random_views(seed, hands))
        again = answers[: sizes["steady_hands"]]
        checks = {
            "honest": honest(answers, lineup, sizes["deals"]),
            "steady": steady(again, replace(ranker, seed=1), lineup, sizes["steady_deals"]),
            "worth": worth(answers, lineup, sizes["worth_deals"]),
            "experts": experts(answers, make_lineup(bot, expert, expert), sizes["expert_deals"]),
            "time": quick(sizes["runs"]),
        }
        print(f"{hands} random hands (seed {seed}), weights {lineup.weights}. ± is the 95% range.")
        for name in only:
            print("", *checks[name], sep="\n", flush=True)


if __name__ == "__main__":
    main()
