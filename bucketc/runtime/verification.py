"""A compiled function's self-test: its own graph against the evaluator, in every bucket that can be reached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

import numpy as np

from bucketc.errors import IndexingError, ShapeError, VerificationError
from bucketc.ir.dtypes import DType, NDArray
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.plan import Plan
from bucketc.reference.lengths import with_lengths_that_fit
from bucketc.reference.simulator import SimulationError
from bucketc.reference.tolerance import Expected
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.devices import Device
from bucketc.runtime.reports import BucketStats, Stats
from bucketc.runtime.trials import Trial, TrialSearch, arrangement, shared_arrays

_MOST_CHARACTERS = 200  # Of a condition. That of a bucket which takes what the others leave can fill pages.


@dataclass(frozen=True)
class Verification:
    """Every call gave the right result. `unreached` has the buckets that none of them took."""

    calls: int
    reached: tuple[BucketStats, ...]
    unreached: tuple[BucketStats, ...]

    def __str__(self) -> str:
        total = len(self.reached) + len(self.unreached)
        lines = [f"{self.calls} calls in {len(self.reached)} of {total} buckets gave the right results."]
        lines += ["No allowed call within the memory budget was found for:"] * bool(self.unreached)
        lines += [f"  group {b.group}: {b.kernel}, if {shorten(b.condition, _MOST_CHARACTERS)}" for b in self.unreached]
        return "\n".join(lines)


def verify(graph: Graph, plan: Plan, device: Device, fn: Any, max_bytes: int) -> Verification:
    """`fn` is the function, with counters and a word for faults that nothing else uses."""
    for trial in TrialSearch(plan, max_bytes).run():
        try:
            probe = Probe(graph, plan, device, trial)
        except (ShapeError, IndexingError):  # Random data need not give sizes that the graph allows.
            if plan.several_stages:
                continue
            raise
        if problem := probe.problem(fn, probe.inputs):
            call = fn.explain(*probe.inputs).full
            raise VerificationError(f"at {trial.describe(plan)}, {problem}. The call was:\n{call}")
    stats: Stats = fn.stats()
    reached, unreached = ([b for b in stats.buckets if bool(b.hits) is hit] for hit in (True, False))
    return Verification(stats.calls, tuple(reached), tuple(unreached))


class Probe:
    """Random inputs for a trial, and what the evaluator makes of them."""

    def __init__(self, graph: Graph, plan: Plan, device: Device, trial: Trial) -> None:
        self.plan, self.device, self.trial = plan, device, trial
        rng, values = np.random.default_rng([0, *trial.sizes]), trial.values(plan)
        arrays = [random_values(rng, evaluate_shape(b.shape, values), b.dtype) for b in plan.inputs]
        arrays = with_lengths_that_fit(graph, arrays, values, rng)
        arrays = [laid_out(x, trial.layout_of(b), b.inner) for x, b in zip(arrays, plan.inputs, strict=True)]
        self.inputs = [Array(device.mirror(array), device, 0) for array in arrays]
        self.expected = Expected(graph, arrays)

    def problem(self, fn: Any, inputs: Sequence[Array]) -> str | None:
        try:
            return _compare(self.expected, fn, inputs, poisoned_outs(self.plan, self.device, self.trial, inputs))
        except SimulationError as error:
            return str(error).rstrip(".")


def _compare(expected: Expected, fn: Any, inputs: Sequence[Array], outs: Sequence[Array]) -> str | None:
    outs, flagged = tuple(outs), False
    try:
        results = fn(*inputs, out=outs or None)
        outs = results if isinstance(results, tuple) else (results,)
        fn.check()
    except IndexingError:
        flagged = True
    if flagged and not expected.faults:
        return "an index was reported as out of range, but none is"
    return expected.mismatch([each._device.fetch(each._view) for each in outs]) if outs else None


def poisoned_outs(plan: Plan, device: Device, trial: Trial, inputs: Sequence[Array]) -> list[Array]:
    """Arrays for the results. They start out as NaN or -1, so that an element that is not written shows."""
    shared, outs = shared_arrays(plan) if trial.layout == "in_place" else {}, []
    for buffer in plan.outputs if plan.takes_out else ():
        shape = evaluate_shape(buffer.shape, trial.values(plan))
        poison = np.array([1 if buffer.dtype.kind == "b" else 0xFF] * buffer.dtype.itemsize, np.uint8)
        own = laid_out(np.broadcast_to(poison.view(buffer.dtype.dtype)[0], shape), trial.layout)
        outs.append(inputs[shared[buffer.number]] if buffer.number in shared else Array(device.mirror(own), device, 0))
    return outs


def random_values(
    rng: np.random.Generator, shape: tuple[int, ...], dtype: DType, span: tuple[float, float] | None = None
) -> NDArray:
    """In steps from one end of `span` to the other. By default floats are multiples of 1/16, so that their sums are
    exact, and integers are small, so that most are valid as indices."""
    low, high = span or ((-3, 3) if dtype.is_float else (0, 1 if dtype.kind == "b" else 7))
    if not dtype.is_float:
        return np.asarray(rng.integers(int(low), int(high), shape, dtype.dtype, endpoint=True))
    return np.asarray(np.linspace(low, high, 97).astype(dtype.dtype)[rng.integers(0, 97, shape, np.uint8)])


def laid_out(values: NDArray, layout: str, inner: int | None = None) -> NDArray:
    (offset, strides), size = arrangement(values.shape, layout, inner), values.itemsize
    last = offset + sum(max(n - 1, 0) * stride for n, stride in zip(values.shape, strides, strict=True))
    memory = np.zeros((last + 1) * size, np.uint8)
    array = np.ndarray(values.shape, values.dtype, memory, offset * size, [stride * size for stride in strides])
    array[...] = values
    return array
