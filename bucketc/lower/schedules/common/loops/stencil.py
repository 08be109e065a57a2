"""Reductions over sliding windows, as in pooling and depthwise convolution.

A thread takes some neighbouring windows together, with one axis of the window unrolled. What they have in common is
then loaded and worked on once, and serves them all from registers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import product

from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Access, Compute, Position, Read, Reduction, Term
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload, largest_access
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Atom, Size, as_size, ceil_div
from bucketc.traversal import postorder

_MOST_POINTS, _MOST_IN_PATCH = 1024, 64  # They are summed one after another.
_MOST_TERMS, _MOST_UNROLLED = 24, 32
_WIDTH = 4  # Channels in a GPU's vector. With more, their sums and weights leave registers for too few windows.

MultiplyAdd = Callable[[Value, Value, Value], Value]


class StencilWorkload(LoopWorkload):
    def __init__(self, fused: LoopGroup, facts: Facts) -> None:
        super().__init__(fused, facts)
        self.width = min(self.width, _WIDTH)

    @staticmethod
    def takes(fused: LoopGroup) -> bool:
        """Windows that do not overlap are ordinary rows, unless they are small and have several axes."""
        points = volume(fused.reduced).value
        if len(fused.stages) != 1 or fused.point_writes or fused.lookups or not fused.kept:
            return False
        if points is None or points > _MOST_POINTS or len(fused.varying) > _MOST_TERMS:
            return False
        slides = [steps for axis in fused.kept for tap in fused.reduced if (steps := _steps(fused, axis, tap))]
        return any(map(_overlap, slides)) or (points <= _MOST_IN_PATCH and len(slides) > 1)

    def main_access(self) -> Access:
        """The image, unless neighbouring results read the same elements of it, as the filters of a group do."""
        image, result = largest_access(self.fused), self.fused.writes[0].access
        indices = (result.index[k] for k in reversed(result.buffer.order))
        inner = next((axis for i in indices for axis in i.axes if i.coefficient(axis) == 1), None)
        return image if inner in image.axes else result


def _steps(fused: LoopGroup, axis: Atom, tap: Atom) -> tuple[int, int, int] | None:
    """The stride, the dilation and the length of a window, if the two axes share an index."""
    for index in (index for index in largest_access(fused).index if index.is_affine):
        stride, dilation = (index.coefficient(each).value for each in (axis, tap))
        if stride and dilation and min(stride, dilation) > 0:
            return stride, dilation, tap.extent.offset
    return None


def _overlap(steps: tuple[int, int, int] | None) -> bool:
    return steps is not None and (steps[2] - 1) * steps[1] >= steps[0]


def is_stencil(group: LoopWorkload) -> bool:
    return isinstance(group, StencilWorkload)


@dataclass(frozen=True)
class Stencil:
    """Lanes lie along the last kept axis, and a thread's `windows` follow each other along an earlier one."""

    group: LoopWorkload
    nest: LoopNest
    windows: int

    @cached_property
    def slide(self) -> Atom:
        """The last along which they overlap, or else along which they share their weights."""

        def sharing(axis: Atom) -> tuple[bool, int]:
            moving = sum(axis in self.nest.offsets[read].axes for read in self.group.fused.varying_reads)
            return any(_overlap(_steps(self.group.fused, axis, tap)) for tap in self.nest.reduced), -moving

        return max(reversed(self.nest.kept[:-1]), key=sharing, default=sizes.axis("only", ONE))

    @cached_property
    def tap(self) -> Atom | None:
        """The axis of the window that is unrolled: if possible, the one along which they slide."""
        short = (axis for axis in reversed(self.nest.reduced) if axis.extent.offset <= _MOST_UNROLLED)
        return max(short, key=lambda axis: bool(_steps(self.group.fused, self.slide, axis)), default=None)

    @cached_property
    def steps(self) -> tuple[int, int, int]:
        """As `_steps` gives them. Windows that have nothing in common are as if they lay end to end."""
        length = self.tap.extent.offset if self.tap else 1
        return (self.tap and _steps(self.group.fused, self.slide, self.tap)) or (length, 1, length)

    @property
    def loads(self) -> float:
        """For each point."""
        stride, dilation, length = self.steps
        places = {k * stride + j * dilation for k, j in product(range(self.windows), range(length))}
        return len(places) / (self.windows * length)

    @property
    def axes(self) -> tuple[Atom, ...]:
        """The kept ones, with the threads' runs of windows in place of the slide."""
        kept = self.nest.kept if self.slide in self.nest.kept else (self.slide, *self.nest.kept)
        return tuple(self._runs if axis == self.slide else axis for axis in kept)

    @property
    def _runs(self) -> Atom:
        return sizes.axis("run", ceil_div(self.slide.extent, self.windows))

    def compute(
        self, b: Builder, point: Point, chunk_at: Callable[[Point], Chunk], multiply_add: MultiplyAdd, on_gpu: bool
    ) -> None:
        """The windows at a point of `axes`."""
        fused, first = self.group.fused, point[self._runs] * self.windows
        (stage,), rows, end = fused.stages, list[Scope](), b.size(self.slide.extent)
        shared = _Shared(self)
        for k in range(self.windows):
            chunk = chunk_at({**point, self.slide: first + k})
            is_there = k == 0 or self.slide.extent % self.windows == 0
            chunk = chunk if is_there else chunk.within({}, first + k < end)
            rows.append(Scope(b, self.group, self.nest, chunk, on_gpu))
        for row in rows:
            row.prepare(term.args[0] for term in stage)
        width = len(rows[0].chunk.points)
        starts = [Combiner.of(term).start for _, term, _ in product(rows, stage, range(width))]
        looped = [axis for axis in self.nest.reduced if axis != self.tap]
        b.comment("Go through the windows. What they share is loaded once.")
        totals = iter(_loop(b, looped, {}, starts, lambda at, so_far: self._add(rows, at, so_far, multiply_add)))
        b.comment("Store each window's results.")
        for k, row in enumerate(rows):
            row.known |= {x: tuple(Combiner.of(x).finish(next(totals)) for _ in range(width)) for x in stage}
            shared.fetch(row, fused.roots(fused.row_writes), {self.slide: as_size(k)})
        for row in rows:
            row.write(fused.row_writes)

    def _add(self, rows: Sequence[Scope], at: Point, so_far: Sequence[Value], multiply_add: MultiplyAdd) -> list[Value]:
        """One line of every window. It goes in the order of memory, so that a value is soon done with."""
        (stage,), (stride, dilation, length), shared = self.group.fused.stages, self.steps, _Shared(self)
        width, totals = len(rows[0].chunk.points), list(so_far)
        for k, j in sorted(product(range(self.windows), range(length)), key=lambda x: x[0] * stride + x[1] * dilation):
            row, tap = rows[k], {self.tap: rows[k].b.size(j)} if self.tap else {}
            scope = row.along(row.chunk.within(at | tap, TRUE))
            place = {self.slide: as_size(k), **dict.fromkeys(tap, as_size(j))}
            shared.fetch(scope, [term.args[0] for term in stage], place)
            for (number, term), lane in product(enumerate(stage), range(width)):
                own = (k * len(stage) + number) * width + lane
                totals[own] = _added(totals[own], scope, term, lane, multiply_add)
        return totals


class _Shared:
    """The terms' values, by the indices that they depend on. The first window to need one is the likeliest to exist."""

    def __init__(self, stencil: Stencil) -> None:
        self.known, self.indices, nest = dict[Hashable, Lanes](), dict[Term, tuple[Size, ...]](), stencil.nest
        for term in stencil.group.fused.terms:
            own = [nest.positions[term.index]] if isinstance(term, Position) else []
            if isinstance(term, Read):
                own = [nest.offsets[term.access], *(nest.positions[guard.position] for guard in term.access.guards)]
            if isinstance(term, Reduction):
                own = [stencil.slide.size]
            inherited = () if own else (index for arg in term.args for index in self.indices[arg])
            self.indices[term] = tuple(dict.fromkeys((*own, *inherited)))

    def fetch(self, scope: Scope, roots: Sequence[Term], place: dict[Atom, Size]) -> None:
        for term in postorder(roots, lambda term: () if term in scope.known else term.args):
            key = term, *(index.substitute(place) for index in self.indices[term])
            if key not in self.known:
                self.known[key] = scope[term]
            scope.known[term] = self.known[key]


def _added(total: Value, scope: Scope, term: Reduction, lane: int, multiply_add: MultiplyAdd) -> Value:
    combiner, item = Combiner.of(term), term.args[0]
    if combiner.is_float_sum and isinstance(item, Compute) and item.op == "multiply" and item.dtype is combiner.dtype:
        left, right = (scope.at_points(factor)[lane] for factor in item.args)
        return multiply_add(left, right, total)
    return combiner(total, scope.at_points(item)[lane].to(combiner.dtype))


def _loop(
    b: Builder,
    axes: Sequence[Atom],
    at: Point,
    totals: Sequence[Value],
    add: Callable[[Point, Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    if not axes:
        return add(at, totals)

    def step(index: Value, so_far: Sequence[Value]) -> Sequence[Value]:
        return _loop(b, axes[1:], {**at, axes[0]: index}, so_far, add)

    return b.loop(0, b.size(axes[0].extent), 1, totals, step, "tap", ["total"])
