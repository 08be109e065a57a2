"""Holds references until an event on a CUDA stream has passed, or until a CUDA graph is destroyed."""

from __future__ import annotations

import ctypes
import os
import threading
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bucketc.runtime.arrays.array_view import ArrayView
from bucketc.runtime.cuda import driver

MAX_HELD_BYTES = 1 << 30  # For each stream. Past it a call waits for earlier ones, as it would for a full queue.
_MIN_IN_FLIGHT = 2  # Calls that never wait, so that the GPU always has the next one.
_FIRST_PAUSE, _STREAM_PAUSE, _GRAPH_PAUSE = 0.001, 0.02, 0.5  # Seconds between looks: at first, and at most.
_NOT_READY, _NO_SYNC, _MOVE = 600, 1, 1  # CUresult, CUuserObject_flags, CUuserObjectRetain_flags
_SEMAPHORE_BYTES = 64

_libc = ctypes.CDLL(None)
_libc.malloc.restype = ctypes.c_void_p


class Memory(NamedTuple):
    """A block that stays valid as long as `owner` lives."""

    owner: object
    address: int
    size: int


@dataclass(eq=False)
class Capture:
    """What a CUDA graph needs. The graph posts a semaphore when it and all its instances are destroyed."""

    semaphore: ctypes.c_void_p
    owners: dict[int, object] = field(default_factory=dict)
    scratch: dict[int, ArrayView] = field(default_factory=dict)  # By stream: calls take turns in one block.
    pools: dict[range, bool] = field(default_factory=dict)  # Stretches of memory, and whether a graph owns each.

    def hold(self, owners: Iterable[object]) -> None:
        self.owners.update({id(owner): owner for owner in owners})


class _Flight(NamedTuple):
    """A call that may still be running."""

    event: int
    blocks: tuple[Memory, ...]


class _Queue:
    """A stream's flights, oldest first. A block that several of them hold counts once."""

    def __init__(self) -> None:
        self.flights: deque[_Flight] = deque()
        self.held_bytes = 0
        self._uses: Counter[tuple[int, int]] = Counter()

    def push(self, flight: _Flight) -> None:
        self.flights.append(flight)
        for _, address, size in flight.blocks:
            self.held_bytes += size * (not self._uses[address, size])
            self._uses[address, size] += 1

    def pop(self) -> _Flight:
        for _, address, size in (flight := self.flights.popleft()).blocks:
            self._uses[address, size] -= 1
            if not self._uses[address, size]:
                del self._uses[address, size]
                self.held_bytes -= size
        return flight


class Keeper:
    """Holds memory for one GPU. A thread, which lives only while anything is held, lets go of it."""

    def __init__(self, context: int) -> None:
        self._context = context
        self._forget()
        os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        """A forked child has neither the thread nor the GPU."""
        self._changed = threading.Condition()
        self._queues: dict[int, _Queue] = {}
        self._captures: dict[int, Capture] = {}
        self._thread: threading.Thread | None = None

    def capture_of(self, stream: int) -> Capture | None:
        """That of the graph which the stream's work goes into, if there is one."""
        with driver.current(self._context):
            if not (found := driver.capture_of(stream)):
                return None
            with self._changed:
                if found.number not in self._captures:
                    self._captures[found.number] = Capture(_semaphore_of(found.graph))
                    self._watch()
                return self._captures[found.number]

    def hold(self, stream: int, blocks: Iterable[Memory]) -> None:
        """Until all that is on the stream by now has run."""
        with driver.current(self._context), driver.beside_captures():
            flight = _Flight(driver.new_event(), tuple(blocks))
            driver.call("cuEventRecord", flight.event, stream)
            with self._changed:
                self._queues.setdefault(stream, _Queue()).push(flight)
                self._watch()
            self.release()
            while overdue := self._take_overdue(stream):
                driver.try_call("cuEventSynchronize", overdue.event)
                driver.try_call("cuEventDestroy_v2", overdue.event)

    def release(self) -> None:
        """Let go of what is no longer in use."""
        done: list[object] = []  # Owners die outside the lock, as their end may run any code.
        with driver.current(self._context), driver.beside_captures(), self._changed:
            for stream, queue in list(self._queues.items()):
                # After an error the context runs nothing more, so that counts as done too.
                while queue.flights and driver.try_call("cuEventQuery", queue.flights[0].event) != _NOT_READY:
                    driver.try_call("cuEventDestroy_v2", queue.flights[0].event)
                    done.append(queue.pop())
                if not queue.flights:
                    del self._queues[stream]
            for number, capture in list(self._captures.items()):
                if _libc.sem_trywait(capture.semaphore) == 0:
                    _libc.free(capture.semaphore)
                    done.append(self._captures.pop(number))

    def _take_overdue(self, stream: int) -> _Flight | None:
        with self._changed:
            queue = self._queues.get(stream, _Queue())
            return queue.pop() if len(queue.flights) > _MIN_IN_FLIGHT and queue.held_bytes > MAX_HELD_BYTES else None

    def _watch(self) -> None:
        if not self._thread:
            self._thread = threading.Thread(target=self._release_all, name="bucketc-keeper", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _release_all(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            with self._changed:
                if not (self._queues or self._captures):
                    self._thread = None
                    return
                is_news = self._changed.wait(pause)
                pause = _FIRST_PAUSE if is_news else min(2 * pause, _STREAM_PAUSE if self._queues else _GRAPH_PAUSE)
            if not is_news:
                self.release()


def _semaphore_of(graph: int) -> ctypes.c_void_p:
    """The driver may post it from any thread, and after Python has ended. So neither it nor that call is Python's."""
    semaphore = ctypes.c_void_p(_libc.malloc(ctypes.c_size_t(_SEMAPHORE_BYTES)))
    _libc.sem_init(semaphore, 0, 0)
    token = driver.query("cuUserObjectCreate", semaphore, _libc.sem_post, 1, _NO_SYNC)
    driver.call("cuGraphRetainUserObject", graph, token, 1, _MOVE)
    return semaphore
