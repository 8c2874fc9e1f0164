"""The decorators that compile functions with Numba.

Everything is compiled without Numba's reference counting (its private `_nrt` option), which is faster but
means that compiled code cannot allocate arrays: callers pass them in.
"""

import gc
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import AbstractTemplate, infer_global, make_overload_template
from numba.extending import lower_builtin
from numpy.typing import NDArray

from analyzer.engine.cache import KernelCache, cpu_features, source_hash
from analyzer.engine.linking import KernelCompiler, LinkOnlyCompiler
from analyzer.game import auction, cards, play, scoring, seats

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Makes a small field or a constant a plain 64-bit integer, which `int` does not in compiled code.
as_int64: Any = np.int64

_miss_watcher: ContextVar[Callable[[Any], None] | None] = ContextVar("miss_watcher", default=None)
_unregistered: list[tuple[Callable[..., Any], bool]] = []  # callees, and whether each is to be inlined


class _RegisteringCompiler(KernelCompiler):
    """Tells Numba of the callees only when something is compiled, since a warm start needs none of them."""

    def __init__(self, *args: Any) -> None:
        while _unregistered:
            _register(*_unregistered.pop(0))
        super().__init__(*args)


def kernel(function: Function, *, fastmath: bool = False) -> Function:
    """Compile an entry point from Python. It is cached on disk, and runs without the interpreter's lock."""
    options = {**OPTIONS, "nogil": True, "fastmath": fastmath, "pipeline_class": _RegisteringCompiler}
    dispatcher = numba.njit(**options)(function)
    if numba.config.DISABLE_JIT:
        return function
    dispatcher._cache = disk = KernelCache(function)
    load_or_compile = dispatcher.compile

    def compile_once(argument_types: tuple[Any, ...]) -> Any:
        if (watcher := _miss_watcher.get()) and not disk.holds(argument_types):
            watcher(dispatcher)
        with global_compiler_lock, disk.compile_lock(argument_types), _without_garbage_collection():
            return load_or_compile(argument_types)

    dispatcher.compile = compile_once
    source_hash([function.__module__.removeprefix("analyzer.")])  # Read the sources now, before any upgrade.
    return dispatcher


@contextmanager
def watching_cache_misses(watcher: Callable[[Any], None] | None) -> Iterator[None]:
    """Inside, `watcher` is called with each kernel that is about to be compiled."""
    token = _miss_watcher.set(watcher)
    try:
        yield
    finally:
        _miss_watcher.reset(token)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Numba builds millions of long-lived objects, and scanning them takes a tenth of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def has_feature(name: str) -> bool:
    """Return whether compiled code may use an extension of the instruction set, such as "avx2"."""
    return f"+{name}" in cpu_features().split(",")


def float_kernel(function: Function) -> Function:
    """Compile a kernel whose rounding may differ between machines, which suits only training."""
    return kernel(function, fastmath=True)


def compiled(function: Function) -> Function:
    """Let kernels call the function. To Python it stays a plain function."""
    _unregistered.append((function, False))
    return function


def inlined(function: Function) -> Function:
    """Let kernels call the function, and inline it so that the tuples it takes stay in registers."""
    _unregistered.append((function, True))
    return function


def _register(function: Callable[..., Any], forceinline: bool) -> None:
    """This is `register_jitable`, except that Numba would compile again for a caller with other options."""
    options = {**OPTIONS, "pipeline_class": LinkOnlyCompiler, "forceinline": forceinline, "fastmath": False}
    options["no_cpython_wrapper"] = True
    overload: Any = make_overload_template(function, lambda *_, **__: function, options, False, "never")

    class Template(overload):
        def _get_impl(self, args: Any, keywords: Any) -> Any:
            key = tuple(args), tuple(keywords.items())
            return self._impl_cache.get(key) or self._build_impl(key, args, keywords)

    infer_global(function, numba.types.Function(Template))


def instruction(twin: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Compile calls of the Python function `twin` to the LLVM code of the decorated function.

    As in a Numba intrinsic, that is given the arguments' types, and returns a signature and a code generator.
    """

    def register(definition: Callable[..., Any]) -> None:
        class Template(AbstractTemplate):
            key = twin

            def generic(self, args: Any, _: Any) -> Any:
                return definition(*args)[0]

        infer_global(twin, numba.types.Function(Template))

        @lower_builtin(twin, numba.types.VarArg(numba.types.Any))
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return definition(*signature.args)[1](context, builder, signature, args)

    return register


def table(build: Callable[[], NDArray[Any]]) -> Callable[[], NDArray[Any]]:
    """Make the function's array a constant of the kernels that call it. A warm start never builds it."""
    build_once = cache(build)

    @instruction(build_once)
    def constant() -> Any:
        array = build_once()
        kind = numba.typeof(array).copy(readonly=True)
        return kind(), lambda context, builder, *_: context.make_constant_array(builder, kind, array)

    return build_once


@cache
def compile_rules(module: ModuleType, but: tuple[Callable[..., Any], ...] = ()) -> None:
    """Let kernels call the plain functions of a module in `game/`, so that each rule is written once."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in but:
            inlined(function)


def _bit_instruction(emit: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def definition(mask: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return definition


def _highest_bit(builder: Any, mask: Any) -> Any:
    return builder.sub(mask.type(mask.type.width - 1), builder.ctlz(mask, numba.core.cgutils.false_bit))


instruction(cards.count)(_bit_instruction(lambda builder, mask: builder.ctpop(mask)))
instruction(cards.lowest)(
    _bit_instruction(lambda builder, mask: builder.cttz(mask, numba.core.cgutils.false_bit))
)
instruction(cards.highest)(_bit_instruction(_highest_bit))
compile_rules(cards, but=(cards.count, cards.lowest, cards.highest, cards.cards_in))
for _rules in (seats, auction, play, scoring):
    compile_rules(_rules)
