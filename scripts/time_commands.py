"""Times whole commands by the wall's clock: from an empty cache, and then in turns with an earlier release.

python scripts/time_commands.py COMMIT
"""

import os
import subprocess
import sys
import tempfile
import time
from compileall import compile_dir
from pathlib import Path
from statistics import median

import click
from markdown_tables import markdown_table
from releases import ROOT, unpacked

from analyzer.engine.cache import CACHE_VARIABLE

RECORDS = "tests/samples/records-format-1.jsonl"
COMMANDS = (
    "--deals 1e6",
    "--deals 10",
    "advise AQ9.J86.AQ976.A --trump H --seat 1",
    f"review {RECORDS} --deal 1 --seat 1",
)
HEADINGS = ("Seconds", "The first time", "Later", "The release, later", "Ratio")
ROUNDS = 5


def seconds(command: str, folder: Path, variables: dict[str, str]) -> float:
    """Python imports from the working folder first."""
    words = [str(ROOT / word) if word == RECORDS else word for word in command.split()]
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "analyzer", *words],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began


def table_row(command: str, release: Path, cache: str) -> tuple[str, ...]:
    own = {CACHE_VARIABLE: cache}
    first = seconds(command, ROOT, own)
    seconds(command, release, {})  # the release compiles here, if it has to
    rounds = [(seconds(command, ROOT, own), seconds(command, release, {})) for _ in range(ROUNDS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratio = median(one / other for one, other in rounds)
    return f"`{command}`", f"{first:.1f}", f"{ours:.2f}", f"{theirs:.2f}", f"{ratio:.2f}"


@click.command(help="Times whole commands beside the release at COMMIT, and prints a Markdown table.")
@click.argument("commit")
def main(commit: str) -> None:
    with unpacked(commit) as release, tempfile.TemporaryDirectory() as cache:
        for folder in (ROOT, release):
            compile_dir(folder / "analyzer", quiet=1)  # as installing does
        click.echo(markdown_table(HEADINGS, [table_row(command, release, cache) for command in COMMANDS]))


if __name__ == "__main__":
    main()
