"""A simulation in progress: chunks go, in order, into the tallies, the deal files and the saved run."""

import time
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from analyzer.common.errors import Failure
from analyzer.study.simulation.deal_files import DealFile, Mark, deal_file
from analyzer.study.simulation.playing import Chunk
from analyzer.study.simulation.saved_runs import Checkpoint, save_checkpoint

# Given the kinds of file to write, the first deal and the end, it yields the played chunks in order.
ChunkSource: TypeAlias = Callable[[Collection[str], int, int], Generator[Chunk, None, None]]

CHECKPOINT_SECONDS = 1.0
RETRY_SECONDS = 10.0  # on Windows, a virus scanner or a reader can hold the file for a moment


class RunInProgress:
    """Adds chunks to a run. Each replaces `state` in one step, so Ctrl-C always finds it consistent."""

    def __init__(self, state: Checkpoint, folder: Path | None) -> None:
        self.state, self._folder = state, folder
        self._files: dict[str, DealFile] = {}
        self._saved_at = time.monotonic() - CHECKPOINT_SECONDS

    def complete(self, play: ChunkSource, paths: dict[str, Path]) -> None:
        """Play every deal that the tallies or one of the files lacks."""
        interrupt = None
        with self._writing(paths):
            try:
                while deal_range := self._next_range():
                    self._play(play, *deal_range)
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
                self._files[kind] = stack.enter_context(
                    deal_file(kind, path, self.state.plan.rules, in_place=bool(self._folder))
                )
            self._drop_unfinished_lines()
            try:
                yield
            except BaseException:
                with suppress(Failure):  # report the first failure, not this one
                    self._finish()
                raise
            self._finish()

    def _next_range(self) -> tuple[int, int] | None:
        """Return the deals to play next. A lagging file catches up first, without recounting them."""
        reached = {self.state.deals, *(self._mark(kind).deals for kind in self._files)}
        first, *later = sorted({*reached, self.state.wanted})
        return (first, later[0]) if later else None

    def _play(self, play: ChunkSource, first: int, end: int) -> None:
        kinds = [kind for kind in self._files if self._mark(kind).deals == first]
        counted = first == self.state.deals
        with closing(play(kinds, first, end)) as chunks:
            for chunk in chunks:
                self._add_chunk(chunk, counted)
                self._save_if_due()

    def _add_chunk(self, chunk: Chunk, counted: bool) -> None:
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
            if not isinstance(error.__cause__, PermissionError) or waited > RETRY_SECONDS:
                raise

    def _finish(self) -> None:
        self._drop_unfinished_lines()
        self._save()

    def _drop_unfinished_lines(self) -> None:
        for kind, file in self._files.items():
            if self._mark(kind).deals:
                file.truncate(self._mark(kind))

    def _save(self) -> None:
        if self._folder and self.state.deals:
            for file in self._files.values():
                file.sync()  # first, so that a checkpoint never counts lines that a power cut could lose
            save_checkpoint(self._folder, self.state)
            self._saved_at = time.monotonic()
