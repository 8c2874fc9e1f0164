"""The disk cache of compiled kernels, which takes the place of Numba's own.

Numba's cache notices a change only in a kernel's own file, trusts whatever it reads, and raises when it
cannot write. Here each kernel is one file, named for all the source that the kernel can reach and guarded
by a checksum. A file that is missing or damaged is compiled again, and one that cannot be written is skipped.
"""

import hashlib
import os
import pickle
import platform
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler import CompileResult

from analyzer.common.errors import Failure
from analyzer.common.files.writing import atomic_writer

CACHE_VARIABLE = "NINETY_NINE_SIM_CACHE"
PACKAGE = Path(__file__).parent.parent
CHECKSUM_BYTES = hashlib.sha256().digest_size
LOCK_SECONDS = 300  # After this long, another process is taken to be stuck, and this one compiles too.

# Compiled code calls nothing outside these folders.
_COMPILED_IMPORT = re.compile(
    r"^from analyzer\.((?:game|conditions|engine|bots\.training)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE
)


class KernelCache(NullCache):
    """Loads and saves the machine code of one kernel. Numba calls `load_overload` and `save_overload`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module, self._name = function.__module__, function.__name__

    def load_overload(self, argument_types: Sequence[Any], context: Any) -> CompileResult | None:
        """Numba would first set up its compiler and parse the kernel's IR, which is half of a short command.

        Running needs neither. The IR is parsed if another kernel is compiled that calls this one.
        """
        if (payload := self._read(argument_types)) is None:
            return None
        symbols, (name, kind, (machine_code, bitcode)), *others = pickle.loads(payload)
        context.codegen()._engine._defined_symbols.update(symbols)
        library = (name, kind, (machine_code, llvm.parse_assembly("").as_bitcode()))
        result = CompileResult._rebuild(context, library, *others)
        result.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
        return result

    def save_overload(self, argument_types: Sequence[Any], result: CompileResult) -> None:
        path = self._path(argument_types)
        # Code that holds the address of a large array is valid only in the process that compiled it.
        if path is None or result.library.has_dynamic_globals:
            return
        symbols = [function.name for function in result.library.get_defined_functions()]
        payload = serialize.dumps((symbols, *result._reduce()))
        with suppress(Failure), atomic_writer(path, binary=True) as file:
            file.write(hashlib.sha256(payload).digest() + payload)

    def holds(self, argument_types: Sequence[Any]) -> bool:
        return self._read(argument_types) is not None

    @contextmanager
    def compile_lock(self, argument_types: Sequence[Any]) -> Iterator[None]:
        """Wait while another process compiles this kernel, so that the work is not done twice."""
        with ExitStack() as stack:
            if (path := self._path(argument_types)) and not self.holds(argument_types):
                from filelock import FileLock  # a warm start does without it

                with suppress(OSError, NotImplementedError):  # the wait ran out, or the disk has no locks
                    stack.enter_context(FileLock(path.with_suffix(".lock"), LOCK_SECONDS, is_singleton=True))
            yield

    def _read(self, argument_types: Sequence[Any]) -> bytes | None:
        if path := self._path(argument_types):
            with suppress(OSError):
                stored = path.read_bytes()
                checksum, payload = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
                if hashlib.sha256(payload).digest() == checksum:
                    return payload
        return None

    def _path(self, argument_types: Sequence[Any]) -> Path | None:
        folder = cache_folder()
        if folder is None or not self._module.startswith("analyzer."):
            return None
        sources = source_hash([self._module.removeprefix("analyzer.")])
        return folder / f"{self._name}-{_short_hash([sources, *map(str, argument_types)])}.kernel"


@cache
def cache_folder() -> Path | None:
    """Return the folder for this processor and these compilers, or None if it cannot be written."""
    root = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("ninety-nine-sim", appauthor=False)
    folder = Path(root) / _folder_name()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # On Windows, `tempfile` would try name after name in a folder that it may not write.
        probe = folder / os.urandom(8).hex()
        probe.touch()
        probe.unlink()
    except OSError:
        return None
    return folder


def source_hash(modules: Iterable[str]) -> str:
    """Hash these modules, such as "engine.playout", and all the code for kernels that they import."""
    reached, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += _imports_of(module)
    return _short_hash(map(_hash_of, map(_source_of, sorted(reached))))


def cpu_features() -> str:
    """Return the features that Numba compiles for, such as "+avx2,-avx512f"."""
    chosen = numba.config.CPU_FEATURES
    return get_host_cpu_features() if chosen is None else chosen


def _folder_name() -> str:
    """Different machines may share a home folder, and machine code runs only on its own kind of processor."""
    processor = numba.config.CPU_NAME or llvm.get_host_cpu_name()
    versions = (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__)
    target = (llvm.get_process_triple(), cpu_features())
    return f"{platform.machine()}-{processor}-{_short_hash([*target, *versions])}"


@cache
def _imports_of(module: str) -> list[str]:
    found = []
    for parent, names in _COMPILED_IMPORT.findall(_source_of(module)):
        is_module = bool(_source_of(parent))  # otherwise it is a folder, and the names are modules
        found += [parent] if is_module else [f"{parent}.{name}" for name in re.findall(r"\w+", names)]
    return [name for name in found if _source_of(name)]


@cache
def _source_of(module: str) -> str:
    """Return the module's text with plain line endings, or "" if it is not a module."""
    path = PACKAGE / f"{module.replace('.', '/')}.py"
    return path.read_text(encoding="utf-8") if module.islower() and path.is_file() else ""


@cache
def _hash_of(source: str) -> str:
    return _short_hash([source])


def _short_hash(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]
