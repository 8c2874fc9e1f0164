"""Measures how the time and the peak memory of `simulate` grow with the deals, and with the threads.

    python scripts/scaling.py --deals 1e6 --deals 1e7 --record-deals 1e5

Each row is the whole command in a new process, with its kernels already compiled. The rate leaves out the
start-up, which is timed on a run of one deal. Use an otherwise idle computer.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from markdown_tables import markdown_table

from analyzer.cli.flags.options import COUNT

SAMPLE_SECONDS = 0.02
MEGABYTE = 10**6
HEADINGS = ("With", "Deals", "Threads", "Seconds", "Deals a second", "Peak memory")


class Cost(NamedTuple):
    seconds: float
    peak: int  # bytes resident, as sampled


def measure(bot: str, deals: int, jobs: int, *flags: str) -> Cost:
    command = [sys.executable, "-m", "analyzer", "--bot", bot, f"--deals={deals}", f"--jobs={jobs}", *flags]
    began, peak = time.perf_counter(), 0
    with psutil.Popen([*command, "--seed", "1", "--format", "json"], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                # On Windows the interpreter of a virtual environment is a child of its launcher.
                peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        sys.exit(f"simulate ended with status {process.returncode}")
    return Cost(time.perf_counter() - began, peak)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--bot", default="learned")
@click.option("--deals", "sizes", type=COUNT, multiple=True, default=("1e6", "1e7", "1e8"))
@click.option("--record-deals", type=COUNT, multiple=True, default=("1e5", "1e6"))
@click.option("--thread-deals", type=COUNT, default="1e7", help="For one thread against --jobs.")
@click.option("--jobs", default=2)
def main(
    bot: str, sizes: tuple[int, ...], record_deals: tuple[int, ...], thread_deals: int, jobs: int
) -> None:
    measure(bot, 1, 1)  # compiles, if need be
    start_up, rows = min(measure(bot, 1, 1).seconds for _ in range(3)), []

    def add_row(deals: int, threads: int, *flags: str) -> float:
        cost = measure(bot, deals, threads, *flags)
        rate = deals / max(cost.seconds - start_up, SAMPLE_SECONDS)
        figures = f"{cost.seconds:.1f}", f"{rate:,.0f}", f"{cost.peak / MEGABYTE:.0f} MB"
        rows.append((f"`{flags[0]}`" if flags else "", f"{deals:,}", threads, *figures))
        click.echo(" ".join(map(str, rows[-1])).strip(), err=True)
        return rate

    rates = {deals: add_row(deals, jobs) for deals in sorted({*sizes, thread_deals})}
    alone = add_row(thread_deals, 1)
    with tempfile.TemporaryDirectory() as folder:
        for deals in record_deals:
            add_row(deals, jobs, "--record", str(Path(folder) / "deals.jsonl"))
        add_row(min(sizes), jobs, "--out", str(Path(folder) / "run"))
    print(f"`{bot}`, with a start-up of {start_up:.2f} s\n\n{markdown_table(HEADINGS, rows)}")
    print(f"\n{jobs} threads run at {rates[thread_deals] / alone:.2f} times the rate of one.")


if __name__ == "__main__":
    main()
