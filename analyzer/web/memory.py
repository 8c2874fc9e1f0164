"""Giving back the memory that a server has finished with."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8
# Linux's usual C library gives each thread a heap of its own, and keeps every heap at its largest.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call this before any thread starts."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


def release_free_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)


def exempt_from_collection() -> None:
    """Numba makes so many objects that Python would seldom collect garbage, and slowly when it did."""
    gc.collect()
    gc.freeze()
