"""Runs the commands of docs/measurements.md, and writes what each prints under it.

    python scripts/measure.py                  # all of them, which takes hours
    python scripts/measure.py Speed Strength   # only the sections with these headings

Use an otherwise idle computer. A command that names $RIVAL is run only if that variable names a bot.
"""

import os
import platform
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click

from analyzer.common.arguments import usable_cores
from analyzer.common.files.writing import atomic_writer
from analyzer.common.version import VERSION
from analyzer.engine.policies.weights import load_weights, weights_hash

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "measurements.md"
MEASUREMENT = re.compile(
    r"^```sh\n(?P<command>.+)\n```\n<!-- output -->\n(?s:.*?)<!-- end -->$", re.MULTILINE
)


def printed_by(command: str) -> str:
    """Return a command's output as Markdown. The scripts print that, and the program prints plain text."""
    program, *words = (os.path.expandvars(word) for word in shlex.split(command))
    is_script = program == "python"
    start = [sys.executable] if is_script else [sys.executable, "-m", "analyzer", "--lang", "en"]
    done = subprocess.run([*start, *words], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    output = done.stdout.strip().replace(os.environ.get("RIVAL", "$RIVAL"), "$RIVAL")
    return output if is_script else f"```text\n{output}\n```"


def measured(found: re.Match[str]) -> str:
    command = found["command"]
    if "$RIVAL" in command and "RIVAL" not in os.environ:
        click.echo(f"Skipped, since RIVAL is not set: {command}", err=True)
        return found[0]
    click.echo(command, err=True)
    machine = f"{usable_cores()} cores of {platform.system()} {platform.machine()}"
    stamp = f"<sub>Version {VERSION}, weights `{weights_hash(load_weights())}`, {machine}.</sub>"
    return f"```sh\n{command}\n```\n<!-- output -->\n\n{printed_by(command)}\n\n{stamp}\n\n<!-- end -->"


def sections() -> dict[str, str]:
    parts = re.split(r"^(?=## )", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {part.partition("\n")[0].lstrip("# "): part for part in parts}


@click.command(help=__doc__)
@click.argument("headings", nargs=-1, type=click.Choice(list(sections()), case_sensitive=False))
def main(headings: tuple[str, ...]) -> None:
    for heading in headings or sections():
        fresh = MEASUREMENT.sub(measured, sections()[heading])
        with atomic_writer(PAGE) as file:
            file.write("".join((sections() | {heading: fresh}).values()))


if __name__ == "__main__":
    main()
