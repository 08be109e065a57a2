"""Device time from replays of a CUDA graph, and wall time from plain calls."""

from __future__ import annotations

import fcntl
import math
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

import torch

CALLS = 16
FOOTPRINT = 200e6  # Four times the H100's L2.
_REPLAY_US = 4000  # Contenders that take turns get fewer calls in a graph, where these take longer together.


def set_count(bytes_moved: int) -> int:
    """How many sets of inputs and results take turns, so that the cache does not serve them."""
    return min(math.ceil(FOOTPRINT / bytes_moved), CALLS)


@contextmanager
def own_turn() -> Iterator[None]:
    """Runs that are started together compile side by side, and take turns on the GPU."""
    with open(__file__) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
        torch.cuda.synchronize()


@cache
def _side_stream() -> torch.cuda.Stream:
    return torch.cuda.Stream()


def device_us(
    fn: Callable[..., Any], sets: Sequence[Sequence[torch.Tensor]], replays: int = 15, calls: int = CALLS
) -> float:
    """The median time of one call in a graph of so many. Each set's result has memory of its own."""
    graph, stream = torch.cuda.CUDAGraph(), _side_stream()
    results: list[Any] = [None] * len(sets)
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        fn(*sets[0])
        graph.capture_begin()
        for k in range(calls):
            results[k % len(sets)] = None
            results[k % len(sets)] = fn(*sets[k % len(sets)])
        graph.capture_end()
        # The replays are queued behind a spin, so that the host's launch time is not in the figure.
        events = [torch.cuda.Event(enable_timing=True) for _ in range(replays + 1)]
        graph.replay()
        torch.cuda._sleep(1_000_000)
        graph.replay()
        for event in events[:-1]:
            event.record()
            graph.replay()
        events[-1].record()
    torch.cuda.synchronize()
    return statistics.median(a.elapsed_time(b) for a, b in pairwise(events)) * 1000 / calls


def taking_turns(
    contenders: Mapping[str, Callable[..., Any]], sets: Sequence[Sequence[torch.Tensor]], rounds: int = 3
) -> dict[str, float]:
    """Device times. Under tensor core work the clock sinks as the chip warms, so no contender always goes last."""
    names = list(contenders)
    times: dict[str, list[float]] = {name: [] for name in names}
    calls = {name: min(math.ceil(_REPLAY_US / device_us(each, sets, 1, 1)), CALLS) for name, each in contenders.items()}
    for first in range(rounds):
        for name in names[first:] + names[:first]:
            times[name].append(device_us(contenders[name], sets, 5, calls[name]))
    return {name: statistics.median(each) for name, each in times.items()}


def wall_us(contenders: Mapping[str, Callable[[], Any]], calls: int = 2000, rounds: int = 15) -> dict[str, float]:
    """The median time per call when calls follow each other at once. The contenders take turns."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, call in contenders.items():
            torch.cuda.synchronize()
            start = time.perf_counter()
            for _ in range(calls):
                call()
            torch.cuda.synchronize()
            times[name].append((time.perf_counter() - start) / calls * 1e6)
    return {name: statistics.median(each[1:]) for name, each in times.items()}
