"""A child process that is sent lines and answers with lines, and that can always be killed.

Windows cannot poll a pipe, so a thread serves each of the three pipes. The child can therefore never block
us.
"""

import os
import queue
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

from analyzer.bots.outside.protocol import LONGEST_LINE
from analyzer.common.chunks import WAKE_SECONDS
from analyzer.common.console import for_system

STDERR_KEPT = 2000  # bytes
PARTING_SECONDS = 1.0


class Silent(Exception):
    """The process printed no line in time."""


class Ended(Exception):
    """The process has closed its output or exited."""


def command_arguments(command: str, windows: bool = sys.platform == "win32") -> str | list[str]:
    """Prepare a command line for `Popen`. Raises ValueError if it is malformed.

    A Windows program splits its own line, so only the program's name is touched there. It is looked up on
    PATH, because Windows would first try the folder of the running Python, and so miss the user's own.
    """
    if "\0" in command:
        raise ValueError(command)
    if windows:
        program = re.match(r'\s*(?:"([^"]+)"|([^\s"]+))(?!\S)', command)
        found = program and shutil.which(program[1] or program[2])
        return f'"{found}"{command[program.end() :]}' if program and found else command
    words = shlex.split(for_system(command))
    return [str(Path.home()) + word[1:] if word.startswith("~/") else word for word in words]


class Process:
    def __init__(self, arguments: str | list[str]) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, its descendants can be ended together even after it has died.
        self._child = subprocess.Popen(
            arguments, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        self._descendants: set[psutil.Process] = set()
        self._to_send: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._received: queue.Queue[bytes] = queue.Queue(maxsize=256)  # a flood waits in its own pipe
        self._lines: deque[bytes] = deque()
        self._unfinished = self._stderr = b""
        self._killed = False
        self.has_answered = False
        self._stderr_reader = _started(self._drain, self._child.stderr)
        _started(self._write, self._child.stdin)
        _started(self._read, self._child.stdout)

    def send(self, lines: bytes) -> None:
        self._to_send.put(lines)

    def next_line(self, seconds: float) -> bytes:
        """Return the next line that is not blank, or the start of one that is too long. Raises Silent or
        Ended.
        """
        deadline = time.monotonic() + seconds
        while not self._lines:
            *lines, self._unfinished = (self._unfinished + self._next_block(deadline)).split(b"\n")
            if len(self._unfinished) > LONGEST_LINE:
                lines.append(self._unfinished)
            self._lines.extend(line for line in lines if line.strip())
        if not self.has_answered:
            self.has_answered = True
            self._note_descendants()
        return self._lines.popleft()

    def spare_line(self) -> bytes | None:
        """Return a line that has arrived but has not been asked for, if there is one."""
        return self._lines[0] if self._lines else None

    def exit_status(self) -> int | None:
        """Wait briefly for the process to exit. Return its status, or None if it is still running."""
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(PARTING_SECONDS)
        return None

    def last_stderr(self) -> bytes:
        """Return the end of its standard error. Call this after `kill`."""
        self._stderr_reader.join(PARTING_SECONDS)
        return self._stderr

    def end_input(self) -> None:
        self._note_descendants()
        self._to_send.put(b"")

    def kill(self) -> None:
        """Kill the process and its descendants."""
        if self._killed:
            return
        self._note_descendants()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        for descendant in list(self._descendants):
            with suppress(psutil.Error):
                descendant.kill()
        self._killed = True
        self._to_send.put(b"")
        self.exit_status()

    def _note_descendants(self) -> None:
        """Remember the descendants, which can be traced only while the process lives.

        Killing its session is not enough: Windows has no sessions, and elsewhere a descendant may leave it.
        """
        if self._child.poll() is None:
            with suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._child.pid).children(recursive=True))

    def _next_block(self, deadline: float) -> bytes:
        while time.monotonic() < deadline:
            dead = self._child.poll() is not None  # a descendant may still hold the pipe open
            try:
                block = self._received.get(timeout=WAKE_SECONDS)
            except queue.Empty:
                if not dead:
                    continue
                block = b""
            if block:
                return block
            if self._unfinished.strip():
                return b"\n"
            raise Ended
        raise Silent

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for lines in iter(self._to_send.get, b""):
                while lines:
                    lines = lines[pipe.write(lines) :]

    def _read(self, pipe: IO[bytes]) -> None:
        for block in _blocks(pipe):
            self._hand_over(block)
        self._hand_over(b"")

    def _hand_over(self, block: bytes) -> None:
        while not self._killed:
            with suppress(queue.Full):
                self._received.put(block, timeout=WAKE_SECONDS)
                return

    def _drain(self, pipe: IO[bytes]) -> None:
        for block in _blocks(pipe):
            self._stderr = (self._stderr + block)[-STDERR_KEPT:]


def _blocks(pipe: IO[bytes]) -> Iterator[bytes]:
    with suppress(OSError), pipe:
        while block := pipe.read(LONGEST_LINE):
            yield block


def _started(serve: Any, pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=serve, args=(pipe,), daemon=True)
    thread.start()
    return thread
