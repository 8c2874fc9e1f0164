"""Checks of the settings that every sampling job shares: deals, seeds and jobs."""

import os
import secrets
from numbers import Integral
from pathlib import Path

from analyzer.common.counts import AmbiguousCount, parse_count
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import quoted

MOST_DEALS = 10**12  # the tallies' sums of squares stay far inside 64 bits
MOST_JOBS = 1024
MOST_SEED = 2**63 - 1
DRAWN_SEEDS = 10**9  # short enough to type, and for Excel to keep every digit
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")

OUT_OF_RANGE = Phrase("{name} must be a whole number from {least:,} to {most:,}, not {value}")


def checked_count(value: object, name: str, *, least: int = 1, most: int = MOST_DEALS) -> int:
    """Return a whole number, which may be written as in 1e6 or "100万".

    Raises `BadInput`, naming the setting `name`, if it is not a whole number from `least` to `most`.
    """
    try:
        number = parse_count(value) if isinstance(value, str) else value
    except AmbiguousCount as error:
        raise BadInput(f"{name}: {error}") from None
    except BadInput:
        raise BadInput(OUT_OF_RANGE(name=name, least=least, most=most, value=quoted(value))) from None
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, Integral) or not least <= int(number) <= most:
        raise BadInput(OUT_OF_RANGE(name=name, least=least, most=most, value=value))
    return int(number)


def checked_deals(deals: object, most_points: int = 0) -> int:
    """There is a lower limit for deals that can score so many points that their squares would overflow."""
    return checked_count(deals, "deals", most=min(MOST_DEALS, 2**63 // (12 * most_points + 1) ** 2))


def checked_seed(seed: object) -> int:
    """Return the seed, or draw a new one if it is None."""
    if seed is None:
        return secrets.randbelow(DRAWN_SEEDS)
    return checked_count(seed, "seed", least=0, most=MOST_SEED)


def checked_jobs(jobs: object) -> int:
    """Return the number of threads to use. None means one for each usable core."""
    return usable_cores() if jobs is None else checked_count(jobs, "jobs", most=MOST_JOBS)


def usable_cores() -> int:
    """Count the cores that this process may run on, or fewer if its container has a smaller quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, CPU_QUOTA.read_text(encoding="ascii").split())
    except (OSError, ValueError):  # no such file, or the quota is "max"
        return cores
    return min(cores, -(-quota // period))
