"""Giving back the memory that a server has finished with."""

import ctypes
import gc
import platform

M_ARENA_MAX, PR_SET_THP_DISABLE = -8, 41
# Linux's usual C library gives each thread a heap of its own, and keeps every heap at its largest.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call this before any thread starts."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


def refuse_huge_pages() -> None:
    """Linux would slowly fill in the pages that were given back, to make huge pages of their neighbours.

    Call this once the bots' weights are loaded, so that they keep theirs.
    """
    if _glibc:
        _glibc.prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def release_free_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)


def exempt_from_collection() -> None:
    """Numba makes so many objects that Python would seldom collect garbage, and slowly when it did."""
    gc.collect()
    gc.freeze()
