"""Runs a generator's steps. A GPU is given the next one before the tokens of the last are read, so it never waits."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from bucketc.importing.torch.library import pytorch
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.runtime.function import Function
from bucketc.symbolic import sizes
from bucketc.transformers.paging import PAGES
from bucketc.transformers.scheduler import MAX_SEQUENCES, Batch, Draw, Work, advance, batch_of, deliver


class _Flight(NamedTuple):
    draws: list[Draw]
    tokens: Any  # On the host, once the event has passed.
    event: Any


class Stepper:
    """A step's arrays keep their addresses, so that the dispatcher can replay it as a graph."""

    def __init__(self, function: Function, pages: int, step_tokens: int, device: Any) -> None:
        torch, values = pytorch(), {sizes.dim(str(PAGES)): pages}
        self._function, self._flights = function, deque[_Flight]()
        self._last: Any = None  # The event of the latest step.
        self._caches = [
            torch.empty(evaluate_shape(node.shape, values), dtype=getattr(torch, node.dtype.name), device=device)
            for node in function.module.plan.signature.inputs[len(Batch._fields) + 1 :]
        ]
        most = 3 * step_tokens + MAX_SEQUENCES * (pages + len(Batch._fields))
        self._words = torch.empty(most, dtype=torch.int64, device=device)
        self._drawn = deque(torch.zeros(MAX_SEQUENCES, dtype=torch.int64, device=device) for _ in range(2))

    def take(self, work: Work) -> None:
        if work:
            self._start(work)
        self.finish(self._words.is_cuda and bool(work))

    def finish(self, all_but: int) -> None:
        while len(self._flights) > all_but:
            draws, tokens, event = self._flights[0]
            if event:
                event.synchronize()
            deliver(draws, tokens.tolist())
            self._flights.popleft()

    def _start(self, work: Work) -> None:
        torch, batch, on_gpu = pytorch(), batch_of(work), self._words.is_cuda
        words = torch.from_numpy(np.concatenate([x.ravel().view(np.int64) for x in batch]))
        if self._last:  # Another thread, with a stream of its own, may have taken the step before.
            torch.cuda.current_stream(self._words.device).wait_event(self._last)
        placed = self._words[: len(words)].copy_(words.pin_memory() if on_gpu else words, non_blocking=True)
        parts = zip(placed.split([x.size for x in batch]), batch, strict=True)
        inputs = [(own.view(torch.float64) if x.dtype.kind == "f" else own).view(x.shape) for own, x in parts]
        drawn = self._drawn[1][: len(work)]
        self._function(*inputs, self._drawn[0], *self._caches, out=(drawn, *self._caches))
        tokens = drawn.to("cpu", non_blocking=True)
        self._last = torch.cuda.current_stream(drawn.device).record_event() if on_gpu else None
        self._drawn.rotate()
        self._flights.append(_Flight(advance(work), tokens, self._last))
