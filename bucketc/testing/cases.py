"""The calls that a function can be tested with, and arrays for them."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, OptionError, UnsupportedError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.nodes import Input, evaluate_shape
from bucketc.reference.lengths import with_lengths_that_fit
from bucketc.runtime.arrays.array_view import HOST
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.function import Function
from bucketc.runtime.super_kernel import SuperKernel
from bucketc.runtime.trials import LAYOUTS, Trial, TrialSearch
from bucketc.runtime.verification import laid_out, random_values
from bucketc.testing.index_inputs import IndexInputs

MAX_BYTES = 1 << 28
_ATTEMPTS = 20

Spans = Mapping[str, tuple[float, float]]


class Cases:
    """`edges` has the calls on both sides of each edge, and `cover` one in each bucket. The cheapest come first."""

    def __init__(self, fn: Any, max_bytes: int = MAX_BYTES, values: Spans | None = None) -> None:
        self.fn = _compiled(fn)
        self.plan, self.graph, self.device = self.fn.module.plan, self.fn._graph, self.fn._device
        self._spans, self._indices = _read_spans(values, self.graph.inputs), IndexInputs(self.graph)
        self.search = TrialSearch(self.plan, max_bytes, passes_out=False, allows=self._indices.can_be_in_range)
        self.edges, self.cover = self.search.run(), self.search.cover()
        if not self.edges:
            raise OptionError(
                f"no sizes were found that {self.fn!r} accepts and that fit in max_bytes={max_bytes}. "
                "Raise it, or declare what the sizes must satisfy in dynamic_dims."
            )

    def varied(self, rng: random.Random) -> Trial:
        """A call at an edge, moved along some dimensions, and perhaps with a layout for each input."""
        ties = self.search.ties
        for _ in range(_ATTEMPTS):
            trial = rng.choice(self.edges)
            if ties:
                moving, others = rng.choices(ties, k=rng.choice((1, 1, len(ties)))), self.search.random_sizes(rng)
                sizes = (new if tie in moving else old for old, new, tie in zip(trial.sizes, others, ties, strict=True))
                trial = replace(trial, sizes=tuple(sizes))
            if rng.random() < 0.5:
                own = ((k, rng.choice(LAYOUTS)) for k in range(len(self.plan.inputs)) if rng.random() < 0.7)
                trial = Trial(trial.sizes, "dense", frozenset(own))
            if self.search.buckets(trial) is not None:
                return trial
        return self.edges[0]

    def fitted(self, trial: Trial) -> Trial:
        """The trial if it is allowed and within the budget, and otherwise a smaller one."""
        while self.search.buckets(trial) is None:
            if not any(trial.sizes):
                return self.edges[0]
            trial = replace(trial, sizes=tuple(size // 2 for size in trial.sizes))
        return trial

    def describe(self, trial: Trial) -> str:
        buckets = zip(self.plan.groups, self.search.buckets(trial) or (), strict=True)
        names = list(dict.fromkeys(group.cases[k][1].name for group, k in buckets))
        return f"{trial.describe(self.plan)}, in the bucket{'s' * (len(names) != 1)} {', '.join(names)}"

    def arrays(self, trial: Trial, seed: int = 0) -> list[NDArray] | None:
        """On the host, in the trial's layouts. None if no values were found that keep every index in range."""
        rng, dims, nodes = np.random.default_rng([seed, *trial.sizes]), trial.values(self.plan), self.graph.inputs

        def draw(node: Input, top: int | None) -> NDArray:
            span = self._spans.get(node.name) if top is None else (0, top)
            return random_values(rng, evaluate_shape(node.shape, dims), node.dtype, span)

        tops = [None if node.name in self._spans else self._indices.greatest(node, dims) for node in nodes]
        arrays = list(map(draw, nodes, tops))
        while not self._indices.are_in_range(arrays, dims):  # As for `table[2 * ids + 1]`.
            if not any(tops):
                return None
            tops = [top and top // 2 for top in tops]
            arrays = [x if top is None else draw(node, top) for x, node, top in zip(arrays, nodes, tops, strict=True)]
        arrays = with_lengths_that_fit(self.graph, arrays, dims, rng)
        return [laid_out(x, trial.layout_of(b), b.inner) for x, b in zip(arrays, self.plan.inputs, strict=True)]

    def placed(self, array: NDArray) -> Any:
        """Where the function runs. A call would copy a host array to a GPU as a dense one, and so lose its layout."""
        if self.device.code == HOST or not self.device.can_run:
            return array
        return Array(self.device.mirror(array), self.device, 0)


def _compiled(fn: Any) -> Function:
    if isinstance(fn, SuperKernel):
        raise UnsupportedError("a list of operations has no results to compare. Test it with its `verify()`.")
    if isinstance(fn, Function):
        return fn
    match getattr(fn, "functions", None):
        case [Function() as only]:
            return only
        case []:
            raise ArgumentError("the jit function has compiled nothing yet. Call it once, so that it knows its dtypes.")
        case [*several]:
            raise ArgumentError(
                f"the jit function has compiled {len(several)} functions. Pass one of them, such as `fn.functions[0]`."
            )
    raise ArgumentError(f"fn must be what bucketc.compile or bucketc.jit gives, not {type(fn).__name__}.")


def _read_spans(values: Spans | None, inputs: tuple[Input, ...]) -> Spans:
    if not isinstance(values, Mapping | None):
        raise ArgumentError(f"values must map the names of inputs to (min, max), not be {values!r}.")
    dtypes = {node.name: node.dtype for node in inputs}
    for name, span in (values or {}).items():
        if name not in dtypes:
            raise OptionError(f"values names {name!r}, but the function's inputs are {list(dtypes)}.")
        dtype = dtypes[name]
        ends = dtype.limits if dtype.is_int else (0, 1)
        least, most = (float(dtype.finfo.min), float(dtype.finfo.max)) if dtype.is_float else ends
        is_pair = isinstance(span, tuple | list) and len(span) == 2 and all(isinstance(end, Real) for end in span)
        if not (is_pair and least <= span[0] <= span[1] <= most and math.isfinite(span[1] - span[0])):
            raise OptionError(f"the values of {name!r} must be a (min, max) that {dtype} can hold, not {span!r}.")
    return values or {}
