"""How the project compiles. Everything runs without Numba's reference counts, so nothing can allocate."""

import inspect
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import intrinsic, overload, register_jitable

from analyzer.engine.cache import cache_folder
from analyzer.game import auction, cards, play, scoring, seats

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Makes a small field or a constant a plain 64-bit integer, which `int` does not in compiled code.
wide: Any = np.int64


def kernel(function: Function, *, fastmath: bool = False) -> Function:
    """An entry point from Python: cached on disk, and run without the interpreter's lock."""
    folder = cache_folder()
    # Numba reads the setting when it decorates. Other users of Numba in this process keep their own.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(nogil=True, cache=folder is not None, fastmath=fastmath, **OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = theirs


def float_kernel(function: Function) -> Function:
    """A kernel whose rounding may differ between machines: for training, never for a result."""
    return kernel(function, fastmath=True)


def compiled(function: Function) -> Function:
    """Callable from kernels, and still a plain function to Python."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: Function) -> Function:
    """As `compiled`, and merged into its callers, so that the tuples it takes stay in registers."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


def instruction(twin: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Compiles calls of the Python function `twin` to the LLVM code of the decorated Numba intrinsic."""

    def register(definition: Callable[..., Any]) -> None:
        emit = intrinsic(definition)
        overload(twin, strict=False, jit_options={"forceinline": True, **OPTIONS})(
            lambda *_: lambda *args: emit(*args)
        )

    return register


@cache
def compile_rules(module: ModuleType, but: tuple[Callable[..., Any], ...] = ()) -> None:
    """Lets kernels call the plain functions of a module in `game/`, so that each rule is written once."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in but:
            inlined(function)


def _bit_instruction(emit: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def definition(_: Any, mask: Any) -> Any:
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
