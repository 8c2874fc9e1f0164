"""Measures how the time and the peak memory of `simulate` grow with the deals, and with the threads.

    python scripts/scaling.py --deals 1e6 1e7 1e8 --record-deals 1e5 1e6

Each row is the whole command in a new process, with its kernels already compiled. The rate leaves out the
start-up, which is timed on a run of one deal. Use an otherwise idle computer.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from analyzer.text.counts import parse_count

SAMPLE_SECONDS = 0.02
MEGABYTE = 10**6


class Cost(NamedTuple):
    seconds: float
    peak: int  # bytes resident, as sampled


def measure(bot: str, deals: int, jobs: int, *flags: str) -> Cost:
    command = [
        sys.executable,
        "-m",
        "analyzer",
        "--bot",
        bot,
        "--deals",
        str(deals),
        "--jobs",
        str(jobs),
        *flags,
    ]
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


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bot", default="learned")
    parser.add_argument("--deals", type=parse_count, nargs="+", default=[10**6, 10**7, 10**8])
    parser.add_argument("--record-deals", type=parse_count, nargs="*", default=[10**5, 10**6])
    parser.add_argument(
        "--thread-deals", type=parse_count, default=10**7, help="for one thread against --jobs"
    )
    parser.add_argument("--jobs", type=int, default=2)
    asked = parser.parse_args()

    measure(asked.bot, 1, 1)  # compiles, if need be
    start_up = min(measure(asked.bot, 1, 1).seconds for _ in range(3))
    print(f"`{asked.bot}`, with a start-up of {start_up:.2f} s\n")
    print("| Deals | Threads | With | Seconds | Deals a second | Peak memory |")
    print("| ---: | ---: | --- | ---: | ---: | ---: |")

    def row(deals: int, jobs: int, *flags: str) -> float:
        cost = measure(asked.bot, deals, jobs, *flags)
        rate = deals / max(cost.seconds - start_up, SAMPLE_SECONDS)
        figures = f"{cost.seconds:.1f} | {rate:,.0f} | {cost.peak / MEGABYTE:.0f} MB"
        print(f"| {deals:,} | {jobs} | {flags[0] if flags else ''} | {figures} |", flush=True)
        return rate

    rates = {deals: row(deals, asked.jobs) for deals in sorted({*asked.deals, asked.thread_deals})}
    alone = row(asked.thread_deals, 1)
    with tempfile.TemporaryDirectory() as folder:
        for deals in asked.record_deals:
            row(deals, asked.jobs, "--record", str(Path(folder) / "deals.jsonl"))
        row(min(asked.deals), asked.jobs, "--out", str(Path(folder) / "run"))
    print(f"\n{asked.jobs} threads run at {rates[asked.thread_deals] / alone:.2f} times the rate of one.")


if __name__ == "__main__":
    main()
