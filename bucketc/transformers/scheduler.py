"""Continuous batching: which tokens of which requests go into each step, and which pages hold their keys."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bucketc.ir.dtypes import NDArray

PAGE_SIZE = 16
MAX_SEQUENCES = 256  # In a step.


class Sampling(NamedTuple):
    temperature: float
    top_k: int
    top_p: float
    seed: int


@dataclass(eq=False)
class Request:
    number: int
    tokens: list[int]  # The prompt's, and then those that were drawn. -1 - k stands for the k-th that is being drawn.
    end: int  # How many there may come to be.
    sampling: Sampling
    stop: Set[int]
    outbox: deque[tuple[int, int]]
    cached: int = 0
    pages: list[int] = field(default_factory=list)
    is_done: bool = False


class Batch(NamedTuple):
    """A step's inputs. `ranked` has a row for each of the likeliest tokens that any sequence draws among."""

    ids: NDArray
    positions: NDArray
    last: NDArray
    slots: NDArray
    starts: NDArray
    lengths: NDArray
    keys: NDArray
    top_k: NDArray
    temperature: NDArray
    top_p: NDArray
    ranked: NDArray
    page_table: NDArray  # It grows from step to step, which would move any that came after it.


Work = Sequence[tuple[Request, int]]  # Each with how many of its tokens the step takes.
Draw = tuple[Request, int, int]  # The place of a new token among its request's, and among its step's.


class Scheduler:
    """A request starts, in its turn, once there are pages for all that it may grow to. So none is ever put back."""

    def __init__(self, pages: int, step_tokens: int) -> None:
        self._free, self._step_tokens = list(reversed(range(pages))), step_tokens
        self.waiting, self._running = deque[Request](), list[Request]()

    def next_work(self) -> Work:
        """Those that are drawing go first, and prompts fill the rest of the step."""
        for request in (each for each in self._running if each.is_done):
            self._free += reversed(request.pages)
            request.pages = []
        self._running = [each for each in self._running if not each.is_done]
        while self.waiting and len(self._running) < MAX_SEQUENCES:
            # The last token is never fed back.
            request, needed = self.waiting[0], -(-(self.waiting[0].end - 1) // PAGE_SIZE)
            if not request.is_done:
                if needed > len(self._free):
                    break
                request.pages = [self._free.pop() for _ in range(needed)]
                self._running.append(request)
            self.waiting.popleft()
        room, work = self._step_tokens, []
        for request in sorted(self._running, key=lambda each: len(each.tokens) - each.cached > 1):
            if count := min(min(len(request.tokens), request.end - 1) - request.cached, room):
                work.append((request, count))
                room -= count
        return work


def batch_of(work: Work) -> Batch:
    firsts, counts = np.array([[request.cached, count] for request, count in work]).T
    starts, lengths = np.concatenate([[0], counts.cumsum()]), firsts + counts
    table = np.zeros((len(work), -(-lengths.max() // PAGE_SIZE)), np.int64)
    for row, (request, _) in zip(table, work, strict=True):
        row[: len(request.pages)] = request.pages[: len(row)]
    ids = np.array([token for x, count in work for token in x.tokens[x.cached : x.cached + count]])
    rows = np.arange(len(work)).repeat(counts)
    positions = np.arange(len(ids)) + (firsts - starts[:-1])[rows]
    slots = table[rows, positions // PAGE_SIZE] * PAGE_SIZE + positions % PAGE_SIZE
    # A token's noise depends on its seed, its prompt's number and its place, and on nothing else in the batch.
    keys = np.array([(x.sampling.seed, x.number << 32 | len(x.tokens)) for x, _ in work])
    temperature, top_k, top_p, _ = map(np.array, zip(*(request.sampling for request, _ in work), strict=True))
    lists = ids[None], positions[None], starts[1:] - 1, slots, starts, lengths, keys
    return Batch(*lists, top_k, temperature, top_p, np.empty((top_k.max(), 0), np.int64), table)


def advance(work: Work) -> list[Draw]:
    """For a step that has been started."""
    draws = []
    for number, (request, count) in enumerate(work):
        request.cached += count
        if request.cached == len(request.tokens):
            draws.append((request, len(request.tokens), number))
            request.tokens.append(-1 - number)
    return draws


def deliver(draws: Sequence[Draw], drawn: Sequence[int]) -> None:
    """A request that stopped at the step before has drawn once more, in vain."""
    for request, place, number in draws:
        if not request.is_done and request.tokens[place] < 0:
            request.tokens[place] = token = drawn[number]
            request.outbox.append((request.number, token))
            request.is_done = token in request.stop or place + 1 == request.end
