"""Finds calls that land in every bucket of a plan, and on both sides of the edges between buckets."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bucketc.errors import Error, OptionError
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.plan import K_MAJOR, MN_MAJOR, Buffer, Plan
from bucketc.ir.signature import Signature
from bucketc.runtime import reports
from bucketc.runtime.arrays.array_view import ArrayView
from bucketc.symbolic.indices import memory_order
from bucketc.symbolic.sizes import Atom

LAYOUTS = ("dense", "misaligned", "padded", "odd_padded", "strided", "transposed", "swapped")
_SEARCHED = ("dense", "misaligned", "padded", "strided", "transposed")
_PADDING = {"padded": 16, "odd_padded": 3}  # In elements, after each row.
_SAMPLES = 1500
_BYTES_PER_ELEMENT = 48  # The evaluator works in float64, and holds a few arrays at once.

Buckets = tuple[int, ...]  # One for each group.


@dataclass(frozen=True)
class Trial:
    sizes: tuple[int, ...]  # In the order of the signature's dimensions.
    layout: str  # One of LAYOUTS, or "in_place". In "swapped", the last two axes change places in memory.
    exceptions: frozenset[tuple[int, str]] = frozenset()  # The inputs that have a layout of their own, by number.

    def layout_of(self, buffer: Buffer) -> str:
        return dict(self.exceptions).get(buffer.number, self.layout) if buffer.role == "input" else self.layout

    def values(self, plan: Plan) -> dict[Atom, int]:
        return dict(zip(plan.signature.ranges, self.sizes, strict=True))

    def describe(self, plan: Plan) -> str:
        sizes = ", ".join(f"{dim} = {size}" for dim, size in self.values(plan).items()) or "fixed sizes"
        pairs = zip(plan.signature.inputs, map(self.layout_of, plan.inputs), strict=True)
        own = [f"{node.name} {layout}" for node, layout in pairs if layout != self.layout]
        return f"{sizes}, with {self.layout} arrays" + f" but {', '.join(own)}" * bool(own)


def arrangement(shape: Sequence[int], layout: str, inner: int | None = None) -> tuple[int, tuple[int, ...]]:
    """An array's offset in its memory, and its strides, both in elements."""
    order = list(memory_order(len(shape), inner))[:: 1 if layout == "transposed" else -1]
    order[:2] = order[:2][:: -1 if layout == "swapped" else 1]
    strides, step, padding = [0] * len(shape), 2 if layout == "strided" else 1, _PADDING.get(layout, 0)
    for axis in order:
        strides[axis], step, padding = step, step * max(shape[axis], 1) + padding, 0
    return int(layout == "misaligned"), tuple(strides)


def _ties(signature: Signature) -> list[int]:
    """For each dimension, the first of those that a requirement compares it with, as broadcasting and matmul do.

    Sizes that are drawn apart would hardly ever be equal.
    """
    dims = list(signature.ranges)
    firsts, alike = list(range(len(dims))), dict.fromkeys(dims, 1009)
    for size in {size for requirement in signature.requirements for size in requirement.condition.sizes}:
        tied = {firsts[k] for k, dim in enumerate(dims) if dim in size.all_atoms}
        if len(tied) > 1 and size.evaluate(alike) == 0:
            firsts = [min(tied) if first in tied else first for first in firsts]
    return firsts


def shared_arrays(plan: Plan) -> dict[int, int]:
    """For the layout "in_place": the input that each output, where it has one, is written over."""
    pairs: dict[int, int] = {}
    for output, given in sorted(plan.in_place, key=lambda pair: (pair[0].number, pair[1].number)):
        if output.dtype is given.dtype and output.number not in pairs and given.number not in pairs.values():
            pairs[output.number] = given.number
    return pairs


class TrialSearch:
    """With `passes_out`, the results go to arrays of the trial's layout, and otherwise to dense ones. Only sizes that
    `allows` accepts are tried."""

    def __init__(
        self,
        plan: Plan,
        budget: int,
        passes_out: bool = True,
        allows: Callable[[Mapping[Atom, int]], bool] = lambda _: True,
    ) -> None:
        if isinstance(budget, bool) or not isinstance(budget, int) or budget <= 0:
            raise OptionError(f"max_bytes must be a positive int, not {budget!r}.")
        passes_out &= plan.takes_out
        self.plan, self.budget, self._passes_out, self._allows = plan, budget, passes_out, allows
        self.ranges, self.ties = list(plan.signature.ranges.values()), _ties(plan.signature)
        self.layouts = (*_SEARCHED, "in_place") if passes_out and shared_arrays(plan) else _SEARCHED
        unstored = (shape for x in plan.graph.nodes if isinstance(x, Attention) for shape in x.evaluated_shapes)
        self._shapes = {*plan.shapes, *unstored}
        self._costs: dict[tuple[int, ...], int] = {}
        # Only a matmul has buckets for the layout of each operand.
        multiplies = any(flag in K_MAJOR + MN_MAJOR for group in plan.groups for flag in group.flags)
        self.matrices = [buffer.number for buffer in plan.inputs if multiplies and len(buffer.shape) > 1]
        self._buckets: dict[Trial, Buckets | None] = {}
        self._best: dict[tuple[object, ...], tuple[tuple[int, ...], tuple[Trial, ...]]] = {}

    def run(self) -> list[Trial]:
        """For each bucket and each edge that was found, the cheapest trials that show enough."""
        rng = random.Random(0)
        for _ in range(_SAMPLES):
            self.buckets(Trial(self.random_sizes(rng), rng.choice(self.layouts)))
            if self.matrices:
                swapped = frozenset((k, "swapped") for k in self.matrices if rng.random() < 0.4)
                self.buckets(Trial(self.random_sizes(rng, (16,)), "dense", swapped))
        walked: set[Trial] = set()
        # Each walk may end in a bucket that is new, or cheaper to reach, and from which to walk on.
        for _ in range(4):
            starts = dict.fromkeys(ts[0] for key, (_, ts) in self._best.items() if key[0] in ("least", "bucket"))
            for trial in [trial for trial in starts if trial not in walked]:
                walked.add(trial)
                self._walk_from(trial)
        return sorted({trial for _, trials in self._best.values() for trial in trials}, key=self._order)

    def buckets(self, trial: Trial) -> Buckets | None:
        """None if the call is not allowed, or too large."""
        if trial not in self._buckets:
            found = self._buckets[trial] = self._choose(trial)
            for group, bucket in enumerate(found or ()):
                self._note(("least", group, bucket), trial)
                self._note(("bucket", group, bucket), trial)
        return self._buckets[trial]

    def cover(self) -> list[Trial]:
        """After `run`, a trial in each bucket that it found."""
        return sorted({trials[0] for key, (_, trials) in self._best.items() if key[0] == "bucket"}, key=self._order)

    def _order(self, trial: Trial) -> tuple[int, tuple[int, ...], str, list[tuple[int, str]]]:
        return self._cost(trial), trial.sizes, trial.layout, sorted(trial.exceptions)

    def _cost(self, trial: Trial) -> int:
        if trial.sizes not in self._costs:
            values = self.plan.signature.with_guesses(trial.values(self.plan))
            counts = (math.prod(max(n, 1) for n in evaluate_shape(shape, values)) for shape in self._shapes)
            self._costs[trial.sizes] = _BYTES_PER_ELEMENT * max(counts)
        return self._costs[trial.sizes]

    def _note(self, key: tuple[object, ...], *trials: Trial) -> None:
        """Ones and zeros are cheap but show little: a kernel may be wrong only from its second row on."""
        fullness = 0 if key[0] == "least" else min(sum(min(size, 3) for size in trial.sizes) for trial in trials)
        rank = -fullness, max(map(self._cost, trials)), int(trials[0].layout != "dense")
        if key not in self._best or rank < self._best[key][0]:
            self._best[key] = rank, trials

    def _choose(self, trial: Trial) -> Buckets | None:
        plan = self.plan
        try:
            dims = reports.sizes_by_name(plan, {dim.name: size for dim, size in trial.values(plan).items()})
            # Where a dimension is multiplied by 0, a call cannot say what it was.
            if plan.signature.bind([(evaluate_shape(b.shape, dims), b.dtype) for b in plan.inputs]) != dims:
                return None
        except Error:
            return None
        if self._cost(trial) > self.budget or not self._allows(dims):
            return None
        views = []
        for k, buffer in enumerate((*plan.inputs, *plan.outputs) if self._passes_out else plan.inputs):
            shape, size = evaluate_shape(buffer.shape, dims), buffer.dtype.itemsize
            offset, strides = arrangement(shape, trial.layout_of(buffer), buffer.inner)
            views.append(ArrayView(None, (k + 1 << 40) + offset * size, 0, 0, shape, tuple(n * size for n in strides)))
        for output, given in shared_arrays(plan).items() if trial.layout == "in_place" else ():
            views[len(plan.inputs) + output] = views[given]
        values = reports.with_layouts(plan, dims, views)
        return tuple(reports.choose(group, values) for group in plan.groups)

    def random_sizes(self, rng: random.Random, units: Sequence[int] = (1, 8)) -> tuple[int, ...]:
        """In their ranges, and spread over the orders of magnitude that the budget allows."""
        sizes: list[int] = []
        bits = math.log2(max(self.budget / _BYTES_PER_ELEMENT, 2))
        shares = [rng.random() ** 2 * (first == k) for k, first in enumerate(self.ties)]
        scale = bits * rng.random() ** 0.5 / (sum(shares) or 1)
        for declared, share, first in zip(self.ranges, shares, self.ties, strict=True):
            size = int(2 ** (share * scale)) - (rng.random() < 0.05)
            if size > declared.interval.high and rng.random() < 0.7:  # Or most would stand at the end of the range.
                size = int(declared.interval.high ** rng.random())
            size = rng.choice(sizes) if sizes and rng.random() < 0.25 else size + -size % rng.choice(units)
            if first < len(sizes) and rng.random() < 0.9:
                size = sizes[first]
            size = int(min(max(size, declared.min + -declared.min % declared.multiple_of), declared.interval.high))
            sizes.append(size - size % declared.multiple_of)
        return tuple(sizes)

    def _walk_from(self, start: Trial) -> None:
        for layout in self.layouts:
            self.buckets(replace(start, layout=layout, exceptions=frozenset()))
        for number in self.matrices if start.layout == "dense" else ():
            self.buckets(replace(start, exceptions=start.exceptions ^ {(number, "swapped")}))
        for k, declared in enumerate(self.ranges):
            # Dimensions that must be equal can only move together.
            equal = tuple(j for j, size in enumerate(start.sizes) if size == start.sizes[k])
            tied = tuple(j for j in equal if self.ties[j] == self.ties[k])
            for moving in dict.fromkeys([(k,), tied, equal]):
                for step in (1, -1, 8, -8):
                    self._walk(start, moving, step * declared.multiple_of)

    def _walk(self, start: Trial, moving: Sequence[int], step: int) -> None:
        """Find the nearest change of bucket, or the end of what is allowed, and note both sides of it."""

        def at(distance: int) -> Trial:
            return replace(start, sizes=tuple(n + distance * (k in moving) for k, n in enumerate(start.sizes)))

        here, near, far = self.buckets(start), 0, 1
        while self.buckets(at(far * step)) == here:
            near, far = far, 2 * far
            if far > self.budget:
                return
        while far - near > 1:
            middle = (near + far) // 2
            near, far = (middle, far) if self.buckets(at(middle * step)) == here else (near, middle)
        unit = 1 if step > 0 else -1
        between = [at(distance) for distance in range(near * step, far * step + unit, unit * max(abs(step) // 8, 1))]
        self._note_edge(between, moving[0])

    def _note_edge(self, line: Sequence[Trial], axis: int) -> None:
        first, last = self.buckets(line[0]), self.buckets(line[-1])
        for group, bucket in enumerate(first or ()):
            inside = list(self._those_in(line, group, bucket))[-1]
            if last is None:
                if inside.sizes[axis] in (self.ranges[axis].min, self.ranges[axis].max):
                    self._note(("end", group, bucket, axis, inside.sizes[axis]), inside)
            elif last[group] != bucket:
                outside = next(self._those_in(line, group, last[group]))
                self._note(("edge", group, frozenset((bucket, last[group])), axis), inside, outside)

    def _those_in(self, line: Sequence[Trial], group: int, bucket: int) -> Iterator[Trial]:
        return (trial for trial in line if (found := self.buckets(trial)) and found[group] == bucket)
