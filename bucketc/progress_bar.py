"""A bar for a long import or compile. A thread draws it, so that it appears in the middle of a step too."""

from __future__ import annotations

import importlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TextIO

from bucketc.forking import no_fork

DELAY_S = 2.0
_REDRAW_S = 0.2
_BAR = "{desc} {percentage:3.0f}%|{bar:20}| {n_fmt}/{total_fmt} [{unit}]"  # The clock started before tqdm's own.


@dataclass(frozen=True)
class Stage:
    name: str
    total: int = 0
    _steps: list[int] = field(default_factory=list)  # Appending needs no lock.

    def advance(self, count: int = 1) -> None:
        """Any thread may call it."""
        self._steps.append(count)

    @property
    def done(self) -> int:
        return sum(self._steps)


@dataclass
class _Work:
    stage: Stage
    start: float = field(default_factory=time.monotonic)


_work: ContextVar[_Work | None] = ContextVar("work", default=None)
_line = threading.Lock()  # Threads that compile together take turns at it, as a notebook cannot redraw two lines.
_bars: list[Any] = []  # The one that is being shown.


def stage(name: str, total: int = 0) -> Stage:
    """Says what this thread does next, and in how many steps."""
    new = Stage(name, total)
    if work := _work.get():
        work.stage = new
    return new


@contextmanager
def hidden() -> Iterator[None]:
    """For work that has a bar of its own."""
    token = _work.set(_Work(Stage("")))
    try:
        yield
    finally:
        _work.reset(token)


@contextmanager
def shown(name: str) -> Iterator[None]:
    """Around work that starts with the stage `name`. The bar is gone when it ends."""
    if _work.get() or not _is_watched(stream := sys.stderr):
        stage(name)
        yield
        return
    running = threading.Lock()  # Unlike an Event, it has no inner lock that a fork could copy while it is held.
    painter = threading.Thread(target=_paint, args=(work := _Work(Stage(name)), running, stream), daemon=True)
    token = _work.set(work)
    try:
        with running:
            painter.start()
            yield
    finally:
        _work.reset(token)
        if painter.is_alive():
            painter.join()


def _is_watched(stream: TextIO | None) -> bool:
    if stream is None or os.environ.get("BUCKETC_PROGRESS") == "0" or getattr(stream, "closed", False):
        return False
    return type(stream).__module__.startswith("ipykernel.") or (hasattr(stream, "isatty") and stream.isatty())


def _paint(work: _Work, running: threading.Lock, stream: TextIO) -> None:
    line, wait = _line, DELAY_S
    while not running.acquire(timeout=wait):
        wait = _REDRAW_S
        if line.acquire(blocking=False):
            try:
                with suppress(OSError, ValueError):  # The terminal has gone, which is no reason to disturb the work.
                    _draw_until_done(work, running, stream)
                return
            finally:
                line.release()


def _draw_until_done(work: _Work, running: threading.Lock, stream: TextIO) -> None:
    """Importing and writing take locks that a forked child would never see released."""
    with no_fork():
        first = f"bucketc: {work.stage.name}"
        if "tqdm" not in sys.modules:  # Beside a busy thread, importing it takes most of a second.
            print(f"\r{first}", end="", file=stream, flush=True)
        bar = _tqdm()(desc=first, file=stream, leave=False, dynamic_ncols=True, bar_format="{desc}", disable=False)
        _bars.append(bar)
    try:
        while True:
            now, clock = work.stage, bar.format_interval(time.monotonic() - work.start)
            bar.desc, bar.n, bar.total, bar.unit = f"bucketc: {now.name}", now.done, now.total, clock
            bar.bar_format = _BAR if now.total else "{desc} [{unit}]"
            with no_fork():
                bar.refresh()
            if running.acquire(timeout=_REDRAW_S):
                return
    finally:
        with no_fork():
            _bars.pop().close()


@cache
def _tqdm() -> Any:
    """Without tqdm's monitoring thread, or its lock between processes, which would settle their start method."""
    std = importlib.import_module("tqdm.std")
    return type("Bar", (std.tqdm,), {"monitor_interval": 0, "_lock": std.TqdmDefaultWriteLock.th_lock})


def _in_child() -> None:
    """The parent's bar is not the child's to erase."""
    global _line
    _line = threading.Lock()
    while _bars:
        bar = _bars.pop()
        bar.disable = True
        bar._instances.discard(bar)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
