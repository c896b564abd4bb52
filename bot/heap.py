"""Keeps glibc's heap near what is in use. Other C libraries are left alone."""

import ctypes
import sys
from contextlib import suppress

M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Or a heap for each thread would each grow to its own peak."""
    _call("mallopt", M_ARENA_MAX, 1)


def give_back_free_pages() -> None:
    """After a large job, whose freed arrays would otherwise stay with the process."""
    _call("malloc_trim", 0)


def _call(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)
