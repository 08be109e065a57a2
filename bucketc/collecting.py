"""Keeps Python's garbage collector from walking the whole heap during a compile or a load."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 1 << 30


@contextmanager
def without_full_collections() -> Iterator[None]:
    """A compile's objects live long, and beside PyTorch's those walks take a sixth of its time."""
    young, middle, old = gc.get_threshold()
    if old != _NEVER:  # Otherwise a compile on another thread has raised it, and will put it back.
        gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if old != _NEVER:
            gc.set_threshold(young, middle, old)
