"""An earlier release's code, for benchmarks that run it beside this version."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive

import click

ROOT = Path(__file__).resolve().parent.parent


@contextmanager
def unpacked(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "release.zip"
        if subprocess.run(["git", "archive", "-o", archive, "--", commit, "analyzer"], cwd=ROOT).returncode:
            raise click.UsageError(f"Git cannot read the commit {commit}.")
        unpack_archive(archive, folder)
        yield Path(folder)
