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
        self._caches = [
            torch.empty(evaluate_shape(node.shape, values), dtype=getattr(torch, node.dtype.name), device=device)
            for node in function.module.plan.signature.inputs[len(Batch._fields) + 1 :]
        ]
        most = 3 * step_tokens + MAX_SEQUENCES * (pages + len(Batch._fields))
        self._words = torch.empty(most, dtype=torch.int64, device=device)
        self._drawn = deque(torch.zeros(MAX_SEQUENCES, dtype=torch.int64, device=device) for _ in range(2))
        self._shapes, self._views = list[tuple[int, ...]](), list[Any]()
        self._stream: Any = None  # That of the latest step.
        # A copy between two steps would keep the GPU waiting, so tokens go to the host on the side.
        self._side = torch.cuda.Stream(device) if self._words.is_cuda else None
        for drawn in self._drawn if self._side else ():
            drawn.record_stream(self._side)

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
        torch, batch, side = pytorch(), batch_of(work), self._side
        words = torch.from_numpy(np.concatenate([x.ravel().view(np.int64) for x in batch]))
        if side:
            stream, words = torch.cuda.current_stream(side.device), words.pin_memory()
            if self._stream and stream != self._stream:  # Another thread took the step before.
                stream.wait_stream(self._stream)
            self._stream = stream
        placed, *inputs = self._places(batch)
        placed.copy_(words, non_blocking=True)
        drawn = self._drawn[1][: len(work)]
        self._function(*inputs, self._drawn[0], *self._caches, out=(drawn, *self._caches))
        tokens, event = self._fetched(drawn) if side else (drawn, None)
        self._drawn.rotate()
        self._flights.append(_Flight(advance(work), tokens, event))

    def _places(self, batch: Batch) -> list[Any]:
        """All of its words, and then each of its arrays. Making these views would be much of a step's cost."""
        if (shapes := [x.shape for x in batch]) != self._shapes:
            placed = self._words[: sum(x.size for x in batch)]
            parts = zip(placed.split([x.size for x in batch]), batch, strict=True)
            views = [(own.view(pytorch().float64) if x.dtype.kind == "f" else own).view(x.shape) for own, x in parts]
            self._shapes, self._views = shapes, [placed, *views]
        return self._views

    def _fetched(self, drawn: Any) -> tuple[Any, Any]:
        assert self._side
        self._side.wait_stream(self._stream)
        with pytorch().cuda.stream(self._side):
            return drawn.to("cpu", non_blocking=True), self._side.record_event()
