"""CUDA streams whose work is put off until something waits for it, which is where a missing wait shows."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial

_FIRST_HANDLE = 1 << 48


class LazyStreams:
    """Work on any stream that was not made here runs at once."""

    def __init__(self) -> None:
        self._queues: dict[int, deque[Callable[[], object]]] = {}
        self._done: dict[int, int] = {}
        self._marks: dict[int, tuple[int, int]] = {}  # For each event, a stream and how much was on it.

    def new_handles(self, count: int) -> list[int]:
        handles = [_FIRST_HANDLE + len(self._queues) + k for k in range(count)]
        self._queues |= {handle: deque() for handle in handles}
        self._done |= dict.fromkeys(handles, 0)
        return handles

    def put(self, stream: int, work: Callable[[], object]) -> None:
        self._queues[stream].append(work) if stream in self._queues else work()

    def record(self, event: int, stream: int) -> None:
        self._marks[event] = stream, self._done.get(stream, 0) + len(self._queues.get(stream, ()))

    def wait(self, stream: int, event: int, _: int) -> None:
        self.put(stream, partial(self._run_until, *self._marks[event]))

    def synchronize(self, stream: int) -> None:
        self._run_until(stream, self._done.get(stream, 0) + len(self._queues.get(stream, ())))

    def _run_until(self, stream: int, count: int) -> None:
        while self._done.get(stream, 0) < count:
            self._done[stream] += 1
            self._queues[stream].popleft()()
