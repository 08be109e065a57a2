"""Times compiled functions, and a group's candidates, on random data of any shape."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bucketc.errors import DeviceError, Error, IndexingError
from bucketc.ir.dtypes import DType, NDArray, uint8
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Input, evaluate_shape
from bucketc.ir.plan import SCRATCH_ALIGNMENT, Buffer
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.menu import Menu
from bucketc.lower.fusion.repeats import form_of
from bucketc.lower.schedules.common.schedule import Rule, Skipped, trivial_rules
from bucketc.lower.schedules.common.search_space import Space
from bucketc.pipeline import build
from bucketc.runtime import reports
from bucketc.runtime.arrays.array_view import ArrayView, dense_view
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Function
from bucketc.runtime.trials import Trial
from bucketc.runtime.verification import Probe
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import equal
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom

MAX_BYTES = 1 << 31  # Of one call's arrays. Larger shapes are not timed.
_CHECKED_ELEMENTS = 1 << 19  # A result is checked at a shape about this large, as the evaluator is slow.
_SETS = 16
# The shape of an extra input picks the candidate, and says whether the other groups run.
_CHOICE, _WHOLE = sizes.dim("\0choice"), sizes.dim("\0whole")

Row = tuple[int, ...]


class Bench:
    """Inputs are cut from one pool of random values for each dtype, and results from another pool."""

    def __init__(self, device: Device) -> None:
        self.device, self._pools = device, dict[DType | None, ArrayView]()

    def seconds(self, fn: Function, values: Mapping[Atom, int]) -> float:
        plan = fn.module.plan
        buffers = (*plan.inputs, *plan.outputs)
        shapes = [evaluate_shape(buffer.shape, values) for buffer in buffers]
        lengths = [
            -(-math.prod(n) * b.dtype.itemsize // SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT
            for b, n in zip(buffers, shapes, strict=True)
        ]
        sets = int(np.clip(-(-self.device.cold_bytes // max(sum(lengths), 1)), 1, _SETS))
        starts, spans = [], dict[DType | None, int]()
        for buffer, length in zip(buffers, lengths, strict=True):
            starts.append(spans.get(_kind(buffer), 0))
            spans[_kind(buffer)] = starts[-1] + length
        pools = {kind: self._pool(kind, span * sets) for kind, span in spans.items()}

        def ready(number: int, stream: int) -> Callable[[], object]:
            views = []
            for buffer, shape, start in zip(buffers, shapes, starts, strict=True):
                pool, place = pools[_kind(buffer)], number % sets * spans[_kind(buffer)] + start
                view = dense_view(pool.owner, pool.address + place, self.device.code, buffer.dtype, shape)
                strides = (stride.evaluate(values) * buffer.dtype.itemsize for stride in buffer.dense_strides)
                views.append(view._replace(strides=tuple(strides)))
            return fn._prepared(views, stream)

        return self.device.seconds(ready)

    def _pool(self, dtype: DType | None, size: int) -> ArrayView:
        """Integers are 0, which is valid as an index."""
        if dtype not in self._pools or self._pools[dtype].shape[0] < size:
            self._pools.pop(dtype, None)
            size = max(size + size // 2, 1 << 20)
            if dtype is None:
                self._pools[dtype] = self.device.empty((size,), uint8, 0)
            else:
                values = np.random.default_rng(0).standard_normal(1 << 18) * dtype.is_float
                self._pools[dtype] = self.device.upload(np.resize(values.astype(dtype.dtype).view(np.uint8), size), 0)
        return self._pools[dtype]


def _kind(buffer: Buffer) -> DType | None:
    return buffer.dtype if buffer.role == "input" else None


def call_bytes(graph: Graph, dims: Sequence[Atom], row: Sequence[int]) -> int:
    values = dict(zip(dims, row, strict=True))
    return sum(math.prod(evaluate_shape(x.shape, values)) * x.dtype.itemsize for x in (*graph.inputs, *graph.outputs))


class Contest:
    """One function that holds some schedules of a group's menu. In a timing, only that group and its repeats run."""

    def __init__(
        self,
        graph: Graph,
        signature: Signature,
        number: int,
        menu: Menu,
        picks: Sequence[int],
        bench: Bench,
        executor: Executor | None = None,
    ) -> None:
        self.number, self.menu, self.bench = number, menu, bench
        self.choices = {pick: choice for choice, pick in enumerate(picks)}
        extra = Input((), (_CHOICE.size, _WHOLE.size), uint8, _CHOICE.name)
        self.graph = replace(graph, inputs=(*graph.inputs, extra), nodes=(extra, *graph.nodes))
        ranges = {**signature.ranges, _CHOICE: Dim(0, len(picks)), _WHOLE: Dim(0, 1)}
        self.fn = build(self.graph, ranges, bench.device, self._rules, executor)
        self._right: dict[int, bool] = {}
        self._probes: dict[Row, Probe] = {}

    def seconds(self, pick: int, row: Row) -> float | None:
        """None if the schedule cannot be launched, or gives a wrong result."""
        try:
            if pick not in self._right:
                self._right[pick] = self._check(pick, row)
            return self.timed(pick, row) if self._right[pick] else None
        except DeviceError:
            self.bench.device.synchronize()  # It raises in turn if the device itself has failed.
            return None

    def timed(self, pick: int | None, row: Row) -> float:
        """With no check. None picks the general kernel."""
        choice = len(self.choices) if pick is None else self.choices[pick]
        plan = self.fn.module.plan
        values = dict(zip(plan.signature.ranges, (*row, choice, 0), strict=True))
        return self.bench.seconds(self.fn, values) / plan.runs_of(self.number)

    def _rules(self, space: Space) -> list[Rule]:
        # The menu's own group knows nothing of the extra dimensions, but its schedules are plain values.
        rules: list[Rule] = [*trivial_rules(space.group)]
        if form_of(space.group.fused)[0] == form_of(self.menu.group.fused)[0]:
            rules += [(equal(_CHOICE.size, choice), self.menu.schedules[pick]) for pick, choice in self.choices.items()]
        else:
            rules.append((equal(_WHOLE.size, 0), Skipped()))
        return [*rules, *space.general()]

    def _check(self, pick: int, row: Row) -> bool:
        device, plan = self.bench.device, self.fn.module.plan
        usable = [known for known in self._probes if self._takes(pick, known)]
        row = usable[0] if usable else self._shrunk(pick, row)
        if row not in self._probes:
            self._probes[row] = Probe(self.graph, plan, device, Trial((*row, 0, 1), "dense"))
        probe, selector = self._probes[row], np.zeros((self.choices[pick], 1), np.uint8)
        with suppress(IndexingError):
            self.fn.check()  # In a timing, indices that an earlier group would have made are whatever memory holds.
        if problem := probe.problem(self.fn, [*probe.inputs[:-1], Array(device.mirror(selector), device, 0)]):
            name = str(self.menu.schedules[pick])
            warnings.warn(f"{name} is left out, as {problem}. This is a bug in bucketc.", RuntimeWarning, stacklevel=1)
        return not problem

    def _takes(self, pick: int, row: Row) -> bool:
        """Whether a call of this shape is allowed, and runs the schedule."""
        plan = self.fn.module.plan
        try:
            values = reports.sizes_by_name(
                plan, dict(zip((d.name for d in plan.signature.ranges), (*row, self.choices[pick], 1), strict=True))
            )
        except Error:
            return False
        group = plan.groups[self.number]
        return (
            group.schedules[reports.choose(group, reports.with_layouts(plan, values, []))] == self.menu.schedules[pick]
        )

    def _shrunk(self, pick: int, row: Row) -> Row:
        """Halve sizes, the largest first and keeping their last bits, while the schedule is still the one that runs."""
        shapes, dims = self.fn.module.plan.shapes, list(self.fn.module.plan.signature.ranges)

        def elements(sizes: Row) -> int:
            return max(
                math.prod(evaluate_shape(shape, dict(zip(dims, (*sizes, 0, 1), strict=True)))) for shape in shapes
            )

        while elements(row) > _CHECKED_ELEMENTS:
            halved = (tuple(n - n // 32 * 16 * (n == size) for n in row) for size in sorted(set(row), reverse=True))
            if (smaller := next((each for each in halved if each != row and self._takes(pick, each)), None)) is None:
                break
            row = smaller
        return row


def as_row(row: NDArray) -> Row:
    return tuple(int(size) for size in row)
