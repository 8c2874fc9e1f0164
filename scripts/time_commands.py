"""Times whole commands by the wall's clock, first from an empty cache and then again. Prints Markdown."""

import os
import subprocess
import sys
import tempfile
import time

from markdown_tables import markdown_table

from analyzer.engine.cache import CACHE_VARIABLE

COMMANDS = (
    "--deals 1e6",
    "advise AQ9.J86.AQ976.A --trump H --seat 1",
    "review tests/samples/records-format-1.jsonl --deal 1 --seat 1",
)
REPEATS = 3


def seconds(command: str, cache: str) -> float:
    began = time.perf_counter()
    words = [sys.executable, "-m", "analyzer", *command.split()]
    subprocess.run(words, env=os.environ | {CACHE_VARIABLE: cache}, capture_output=True, check=True)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        first = {command: seconds(command, cache) for command in COMMANDS}
        later = {command: min(seconds(command, cache) for _ in range(REPEATS)) for command in COMMANDS}
    rows = [(f"`{command}`", f"{first[command]:.1f}", f"{later[command]:.1f}") for command in COMMANDS]
    print(markdown_table(("Command", "Seconds, the first time", f"Later, best of {REPEATS}"), rows))


if __name__ == "__main__":
    main()
