"""A simulation in progress: chunks go, in order, into the tallies, the deal files and the saved run."""

import time
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from analyzer.analysis.simulation.deal_files import DealFile, Mark, deal_file
from analyzer.analysis.simulation.playing import Chunk
from analyzer.analysis.simulation.saved_runs import Checkpoint, save_checkpoint
from analyzer.common.errors import Failure

# Gives the chunks from one deal up to another, with lines for the kinds of file named.
Player: TypeAlias = Callable[[Collection[str], int, int], Generator[Chunk, None, None]]

CHECKPOINT_SECONDS = 1.0
PATIENCE_SECONDS = 10.0  # on Windows, a virus scanner or a reader can hold the file for a moment


class RunInProgress:
    """`state` is replaced in one step for each chunk, so it is whole wherever Ctrl-C or a failure falls."""

    def __init__(self, state: Checkpoint, folder: Path | None) -> None:
        self.state, self._folder = state, folder
        self._files: dict[str, DealFile] = {}
        self._saved_at = time.monotonic() - CHECKPOINT_SECONDS

    def complete(self, play: Player, paths: dict[str, Path]) -> None:
        """Plays every deal that the tallies or one of the files lacks."""
        interrupt = None
        with self._writing(paths):
            try:
                while leg := self._next_leg():
                    self._play(play, *leg)
            except KeyboardInterrupt as error:
                if not self.state.deals:
                    raise
                interrupt = error  # held back, so that the files keep what is finished
        if interrupt:
            raise interrupt

    @contextmanager
    def _writing(self, paths: dict[str, Path]) -> Iterator[None]:
        with ExitStack() as stack:
            for kind, path in paths.items():
                self._files[kind] = stack.enter_context(deal_file(kind, path, in_place=bool(self._folder)))
            self._drop_unfinished_lines()
            try:
                yield
            except BaseException:
                with suppress(Failure):  # the first failure is the one to tell
                    self._settle()
                raise
            self._settle()

    def _next_leg(self) -> tuple[int, int] | None:
        """A file that is behind the tallies catches up first: its deals are played again, and not counted."""
        reached = {self.state.deals, *(self._mark(kind).deals for kind in self._files)}
        first, *later = sorted({*reached, self.state.wanted})
        return (first, later[0]) if later else None

    def _play(self, play: Player, first: int, end: int) -> None:
        kinds = [kind for kind in self._files if self._mark(kind).deals == first]
        counted = first == self.state.deals
        with closing(play(kinds, first, end)) as chunks:
            for chunk in chunks:
                self._enter(chunk, counted)
                self._save_if_due()

    def _enter(self, chunk: Chunk, counted: bool) -> None:
        marks = {
            kind: self._files[kind].append(self._mark(kind), lines, chunk.size)
            for kind, lines in chunk.lines.items()
        }
        state = replace(self.state, marks=self.state.marks | marks)
        if counted:
            state = replace(state, deals=state.deals + chunk.size, tallies=state.tallies + chunk.tallies)
        self.state = state

    def _mark(self, kind: str) -> Mark:
        return self.state.marks[kind]

    def _save_if_due(self) -> None:
        waited = time.monotonic() - self._saved_at
        try:
            if waited >= CHECKPOINT_SECONDS:
                self._save()
        except Failure as error:
            if not isinstance(error.__cause__, PermissionError) or waited > PATIENCE_SECONDS:
                raise

    def _settle(self) -> None:
        self._drop_unfinished_lines()
        self._save()

    def _drop_unfinished_lines(self) -> None:
        for kind, file in self._files.items():
            if self._mark(kind).deals:
                file.cut(self._mark(kind))

    def _save(self) -> None:
        if self._folder and self.state.deals:
            for file in self._files.values():
                file.sync()  # first, so that a checkpoint never counts lines that a power cut could lose
            save_checkpoint(self._folder, self.state)
            self._saved_at = time.monotonic()
