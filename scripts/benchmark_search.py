"""Times `search` beside an earlier release, as a Markdown table.

    python scripts/benchmark_search.py COMMIT

Each version runs in a process of its own, and the two take turns to play the same deals. Times are by the
processor's clock, and leave out compiling and starting up.
"""

import subprocess
import sys
from pathlib import Path
from statistics import fmean

import click
from markdown_tables import markdown_table
from releases import ROOT, unpacked

SEATS = 3
TABLES = {"duel": "Against two of `learned`", "simulate": "In all three seats"}
HEADINGS = ("Milliseconds a hand", "Hands", "The release", "This version", "Times as fast", "Range")
# Both functions have the bot play three hands of each deal. Only the public API is in both versions.
TIMER = """
import sys, time, analyzer
for line in sys.stdin:
    table, bot, deals, seed = line.split()
    start, settings = time.process_time(), dict(deals=int(deals), seed=int(seed), jobs=1)
    analyzer.duel(bot, "learned", **settings) if table == "duel" else analyzer.simulate(bot=bot, **settings)
    print(time.process_time() - start, flush=True)
"""


def timer_in(folder: Path) -> subprocess.Popen[str]:
    """With `-c`, Python imports from the working folder first."""
    pipes = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", TIMER], cwd=folder, stdin=pipes, stdout=pipes, text=True)


def milliseconds_a_hand(timer: subprocess.Popen[str], table: str, bot: str, deals: int, seed: int) -> float:
    assert timer.stdin and timer.stdout
    print(table, bot, deals, seed, file=timer.stdin, flush=True)
    if not (seconds := timer.stdout.readline()):
        raise click.ClickException(f"One of the versions could not play {bot}.")
    return 1000 * float(seconds) / (SEATS * deals)


@click.command(help="Times search beside the release at COMMIT, and prints a Markdown table.")
@click.argument("commit")
@click.option("--bot", default="search:samples=100", show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=9, show_default=True)
@click.option("--deals", type=click.IntRange(min=1), default=60, show_default=True, help="Of each timing.")
def main(commit: str, bot: str, rounds: int, deals: int) -> None:
    rows = []
    with unpacked(commit) as release, timer_in(release) as old, timer_in(ROOT) as new:
        for table, label in TABLES.items():
            # The first seed is played twice, so that the second time finds its kernels loaded.
            seeds = (1, *range(1, rounds + 1))
            times = [
                [milliseconds_a_hand(each, table, bot, deals, seed) for each in (old, new)] for seed in seeds
            ][1:]
            before, after = map(fmean, zip(*times, strict=True))
            ratios = [theirs / ours for theirs, ours in times]
            figures = f"{before:.1f}", f"{after:.1f}", f"{before / after:.2f}"
            rows.append(
                (label, f"{SEATS * deals * rounds:,}", *figures, f"{min(ratios):.2f} to {max(ratios):.2f}")
            )
    click.echo(f"`{bot}` beside release {commit}, in {rounds} rounds.\n\n{markdown_table(HEADINGS, rows)}")


if __name__ == "__main__":
    main()
