"""Measures whether advice is honest, steady, worth asking, sound among experts, and quick. Prints Markdown.

Each random hand is advised once, in seat 1, 2, 3 by turns, and every check reuses that advice.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import TypeVar

import numpy as np

from analyzer.game.auction import ANY_CALL, DECLARE, REVEAL
from analyzer.game.batch import record_of
from analyzer.game.names import CALL_CODES
from analyzer.game.seats import SEATS
from analyzer.kernel.chance import draw
from analyzer.rollout.dealing import deal_batch
from analyzer.running.chunks import run_chunks
from analyzer.running.lineup import Lineup, make_lineup
from analyzer.running.settings import usable_cores
from analyzer.studies.advice.advise import Adviser, open_adviser
from analyzer.studies.advice.answers import Answer
from analyzer.studies.advice.questions import Question
from analyzer.studies.ranking.bids import Bid, play_bids
from analyzer.studies.ranking.rated import Trials, trials_of
from analyzer.studies.statistics import Estimate, mean_of, wilson
from analyzer.terminal.progress import progress_bar
from analyzer.text.phrases import Phrase

Item = TypeVar("Item")
Result = TypeVar("Result")

HANDS = Phrase("hands", "手")
INSTANT = Bid(0, ANY_CALL)  # the bot lays and calls for itself
FRESH_KEY = draw(99, 99)  # of deals that no advice has seen
EXAMPLE = ["advise", "AQ9.J86.AQ976.A", "--trump", "H"]
CHECKS = ("honest", "steady", "worth", "experts", "time")


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    with progress_bar(HANDS) as progress:
        return list(run_chunks(lambda place, _: work(items[place]), len(items), 1, progress=progress))


def random_questions(seed: int, hands: int) -> list[Question]:
    deals = deal_batch(seed, 0, hands)
    return [Question(record_of(row, played=False).seen_by(place % SEATS)) for place, row in enumerate(deals)]


def fresh_trials(answer: Answer, lineup: Lineup, bids: Sequence[Bid], deals: int) -> Trials:
    view = answer.view.bid_view(answer.view.turn)
    return trials_of(play_bids(view, lineup, bids, draw(FRESH_KEY, view.hand), 0, deals), view.seat)


def fresh_margins(answer: Answer, lineup: Lineup, bids: Sequence[Bid], deals: int) -> np.ndarray:
    return fresh_trials(answer, lineup, bids, deals)["twice_margin"].mean(axis=1) / 2


def row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def heading(*cells: str) -> str:
    return "\n".join(["", row(*cells), row(*["---"] * len(cells))])


def with_error(estimate: Estimate) -> str:
    return f"{estimate.value:+.2f} ± {estimate.se:.2f}"


def verdict(holds: object) -> str:
    return "yes" if holds else "**no**"


def honest(answers: list[Answer], lineup: Lineup, deals: int) -> Iterator[str]:
    played = np.array(each(lambda one: fresh_trials(one, lineup, [one.best.choice], deals)[0], answers))
    delivered = (played["excess"] == 0).mean(axis=1)
    promised, errors = np.array([answer.best.made for answer in answers]).T
    variances = errors**2 + promised * (1 - promised) / deals
    bands = np.minimum(10 * promised, 9).astype(int)
    groups = {f"{10 * band}–{10 * band + 10}%": bands == band for band in np.unique(bands)}
    yield f"### Honest\n\nThe advised bid, played out in {deals:,} fresh deals a hand."
    yield heading("Promised", "Hands", "Promised %", "Delivered %", "Difference", "Within error")
    for name, among in (groups | {"All": bands >= 0}).items():
        gap = 100 * (delivered - promised)[among].mean()
        difference = Estimate(gap, 100 * np.sqrt(variances[among].sum()) / among.sum())
        rates = (f"{100 * rates[among].mean():.1f}" for rates in (promised, delivered))
        yield row(name, among.sum(), *rates, with_error(difference), verdict(not difference.is_clear))
    yield f"\nWithin 1 point of percent overall: {verdict(abs(delivered.mean() - promised.mean()) <= 0.01)}."
    gaps = played["twice_margin"].mean(axis=1) / 2 - [answer.best.margin.value for answer in answers]
    yield f"The margin delivered, less that promised: {with_error(mean_of(gaps))}."


def steady(answers: list[Answer], adviser: Adviser, lineup: Lineup, deals: int) -> Iterator[str]:
    def gap(answer: Answer) -> float | None:
        choices = [answer.best.choice, adviser.answer(answer.question).best.choice]
        return None if choices[0] == choices[1] else np.ptp(fresh_margins(answer, lineup, choices, deals))

    gaps = each(gap, answers)
    same, near = gaps.count(None), sum(gap is None or gap <= 1 for gap in gaps)
    low, high = wilson(near, len(gaps))
    yield (
        f"### Steady\n\nUnder another seed the top choice was the same for {same} of {len(gaps)} hands, "
        f"and the same or within 1 point of margin (measured in {deals:,} fresh deals) for {near}: "
        f"{near / len(gaps):.1%}, 95% interval {low:.1%} to {high:.1%}. "
        f"At least 95 in 100: {verdict(near >= 0.95 * len(gaps))}."
    )


def worth(answers: list[Answer], lineup: Lineup, deals: int) -> Iterator[str]:
    margins = np.array(
        each(lambda one: fresh_margins(one, lineup, [one.best.choice, INSTANT], deals), answers)
    )
    gain = mean_of(margins[:, 0] - margins[:, 1])
    yield (
        f"### Worth asking\n\nIn the same {deals:,} fresh deals a hand, following the advice gains "
        f"{with_error(gain)} of margin over `{lineup.names[0]}`'s own instant bid and call. "
        f"A gain beyond error: {verdict(gain.value > 0 and gain.is_clear)}."
    )


def experts(answers: list[Answer], lineup: Lineup, deals: int) -> Iterator[str]:
    def margins(answer: Answer) -> np.ndarray:
        return fresh_margins(answer, lineup, [rated.choice for rated in answer.by_call], deals)

    assert lineup.holder
    yield (
        f"### At the expert table\n\nEach call with its own best bid cards, in the same {deals:,} fresh "
        f"deals a hand. `{lineup.holder.name}` plays all three seats once a premium is held."
    )
    yield heading("Advised", "Hands", "Margin", *(f"Lead over {call}" for call in CALL_CODES), "Still best")
    for call in (DECLARE, REVEAL):
        if advised := [answer for answer in answers if answer.best.choice.call == call]:
            by_call = np.array(each(margins, advised)).T
            leads = [mean_of(by_call[call] - other) for other in by_call]
            cells = ["" if other == call else with_error(lead) for other, lead in enumerate(leads)]
            holds = verdict(min(lead.value for lead in leads) >= 0)
            yield row(CALL_CODES[call], len(advised), with_error(mean_of(by_call[call])), *cells, holds)


def quick(runs: int) -> Iterator[str]:
    def seconds(arguments: list[str]) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "analyzer", *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    commands = [["--deals", "10"], [*EXAMPLE, "--seat", "1"], EXAMPLE]
    _warm_up, *rounds = ([seconds(command) for command in commands] for _ in range(runs + 1))
    times = [median(column) for column in zip(*rounds, strict=True)]
    yield f"### Quick\n\nStart-up included, on {usable_cores()} cores; the median of {runs} runs."
    yield heading("Command", "Seconds", "Times the first", "At most 4")
    for command, taken in zip(commands, times, strict=True):
        ratio = taken / times[0]
        yield row(f"`{' '.join(command)}`", f"{taken:.2f}", f"{ratio:.1f}", verdict(ratio <= 4))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=CHECKS, default=CHECKS, help="the checks to run")
    parser.add_argument("--hands", type=int, default=500, help="random hands")
    parser.add_argument("--deals", type=int, default=200, help="fresh deals a hand, for honesty")
    parser.add_argument(
        "--steady-hands", type=int, default=100, help="hands advised again under another seed"
    )
    parser.add_argument("--steady-deals", type=int, default=30_000, help="to compare two seeds' choices")
    parser.add_argument("--worth-deals", type=int, default=2000, help="a hand, against the instant bid")
    parser.add_argument("--expert-deals", type=int, default=10, help="for each advised declare or reveal")
    parser.add_argument("--expert-samples", type=int, default=60, help="a move, for search")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command")
    parser.add_argument("--samples", type=int, help="of the advice, if not its default")
    parser.add_argument("--weights", help="a weights file, if not the shipped one")
    parser.add_argument("--seed", type=int, default=1, help="of the hands")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    setting = f":weights={given.weights}" if given.weights else ""
    bot, expert = f"learned{setting}", f"search:samples={given.expert_samples}{setting}"
    lineup = make_lineup(bot)
    with open_adviser(bot, samples=given.samples, jobs=1) as adviser:
        hands = given.hands if set(given.only) != {"time"} else 0
        answers = each(adviser.answer, random_questions(given.seed, hands))
        checks = {
            "honest": honest(answers, lineup, given.deals),
            "steady": steady(
                answers[: given.steady_hands], replace(adviser, seed=1), lineup, given.steady_deals
            ),
            "worth": worth(answers, lineup, given.worth_deals),
            "experts": experts(answers, make_lineup(bot, expert, expert), given.expert_deals),
            "time": quick(given.runs),
        }
        print(f"{hands} random hands (seed {given.seed}), weights {lineup.weights}. ± is one standard error.")
        for name in given.only:
            print("", *checks[name], sep="\n", flush=True)


if __name__ == "__main__":
    main()
