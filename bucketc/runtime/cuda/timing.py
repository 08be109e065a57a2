"""Times work on a GPU from replays of a CUDA graph, which leave out the host's time."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from bucketc.errors import DeviceError, Error
from bucketc.ir.dtypes import NDArray
from bucketc.runtime.cuda import driver
from bucketc.runtime.devices import Mark

_LONG_SECONDS = 5e-4  # A call that takes this long is timed by itself.
_REPLAYS = 5
_IN_GRAPH = 1  # CUevent_record_flags


def call_seconds(cupy: Any, number: int, calls: Callable[[int, int], Callable[[], object]]) -> float:
    with _timing(cupy, number) as stream:
        calls(0, stream.ptr)()  # It also puts scratch memory in the pool, before the capture.
        seconds = _replayed(cupy, stream, [calls(1, stream.ptr)], 1)
        if seconds < _LONG_SECONDS:
            count = min(math.ceil(_LONG_SECONDS / max(seconds, 1e-9)) + 1, 16)
            seconds = _replayed(cupy, stream, [calls(k, stream.ptr) for k in range(count)], _REPLAYS)
    return seconds


def launch_seconds(cupy: Any, number: int, run: Callable[[int, Mark], None]) -> NDArray:
    """An event stands before and after each launch. What two events take with nothing between is taken off."""
    events: list[Any] = []

    def mark(stream: int) -> None:
        events.append(cupy.cuda.Event())
        driver.call("cuEventRecordWithFlags", events[-1].ptr, stream, _IN_GRAPH)

    def marked() -> None:
        run(stream.ptr, mark)
        for _ in range(4):
            mark(stream.ptr)

    def elapsed(first: Any, then: Any) -> float:
        driver.call("cuEventElapsedTime", ctypes.byref(ms := ctypes.c_float()), first.ptr, then.ptr)
        return ms.value / 1e3

    with _timing(cupy, number) as stream:
        run(stream.ptr, lambda _: None)
        graph, rows = _captured(stream, [marked]), []
        for _ in range(_REPLAYS + 1):
            graph.launch(stream)
            stream.synchronize()
            rows.append([elapsed(*pair) for pair in pairwise(events)])
    gaps = np.median(rows[1:], axis=0)
    return np.asarray(np.maximum(gaps[:-3:2] - np.median(gaps[-3:]), 0))


@contextmanager
def _timing(cupy: Any, number: int) -> Iterator[Any]:
    try:
        with cupy.cuda.Device(number), _stream(cupy, number) as stream:
            yield stream
    except Error:
        raise
    except RuntimeError as error:
        raise DeviceError(f"a timing failed: {error}.") from error


@cache
def _stream(cupy: Any, number: int) -> Any:
    return cupy.cuda.Stream()


def _captured(stream: Any, calls: Sequence[Callable[[], object]]) -> Any:
    stream.begin_capture()
    try:
        for call in calls:
            call()
    finally:
        graph = stream.end_capture()
    return graph


def _replayed(cupy: Any, stream: Any, calls: Sequence[Callable[[], object]], replays: int) -> float:
    graph, events = _captured(stream, calls), [cupy.cuda.Event() for _ in range(replays + 1)]
    # The first replay warms up, and keeps the GPU busy while the next is queued.
    for event in events:
        graph.launch(stream)
        event.record(stream)
    stream.synchronize()
    return float(np.median([cupy.cuda.get_elapsed_time(a, b) for a, b in pairwise(events)])) / 1e3 / len(calls)
