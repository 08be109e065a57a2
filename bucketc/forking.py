"""Keeps a fork from leaving its child with a lock whose holder, another thread, was not copied."""

from __future__ import annotations

import logging  # noqa: F401  Its hook must run after ours, as the work that ours waits for may log.
import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
from weakref import WeakSet

_locks: WeakSet[Lock] = WeakSet()
_foreign: list[AbstractContextManager[Any]] = []
_changed = threading.Condition()
_busy = Counter[int]()  # How deep each thread is in `no_fork`.
_forking: dict[int, ExitStack] = {}  # What each thread that is about to fork holds.


class Lock:
    """It is free in a forked child."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        _locks.add(self)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        if self._lock.locked():  # Not if this very thread has forked meanwhile, and is now the child.
            self._lock.release()


def hold_during_fork(lock: AbstractContextManager[Any]) -> None:
    """For a library's lock, where a child could not use what its holder has left half done."""
    _foreign.append(lock)


@contextmanager
def no_fork() -> Iterator[None]:
    """Another thread's fork waits for this work, which takes locks out of our reach: an import's, or NVRTC's."""
    me = threading.get_ident()
    with _changed:
        _changed.wait_for(lambda: me in _busy or not _forking)
        _busy[me] += 1
    try:
        yield
    finally:
        with _changed:
            _busy[me] -= 1
            if not _busy[me]:
                del _busy[me]
            _changed.notify_all()


def _before() -> None:
    me = threading.get_ident()
    with _changed:
        _forking[me] = held = ExitStack()
        _changed.wait_for(lambda: _busy.keys() <= _forking.keys())
    for lock in _foreign:
        held.enter_context(lock)


def _in_parent() -> None:
    with _changed:
        _forking.pop(threading.get_ident()).close()
        _changed.notify_all()


def _in_child() -> None:
    global _changed
    me, _changed = threading.get_ident(), threading.Condition()
    _forking[me].close()
    _forking.clear()
    for other in _busy.keys() - {me}:
        del _busy[other]
    for lock in _locks:
        lock._lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_in_parent, after_in_child=_in_child)
