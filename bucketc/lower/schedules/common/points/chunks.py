"""The neighbouring points that one thread takes together, and how a line of points is cut into them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bucketc.ir.dtypes import uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, least, where
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload, Spacing
from bucketc.lower.schedules.common.loops.reach import Reach, leading_access
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom


@dataclass(frozen=True)
class Chunk:
    """Neighbouring points. Those outside the iteration space are masked."""

    points: tuple[Point, ...]
    masks: tuple[Value, ...]
    some: Value  # Whether any point is inside.
    whole: Value  # Whether all are.
    vectors: frozenset[Access] = frozenset()  # The accesses that are one aligned vector here.
    axis: Atom | None = None  # The one along which the points follow each other, if there is one.
    loose: frozenset[Access] = frozenset()  # The reads that are a vector here, aligned or not.
    interior: bool = False  # Whether the line goes on far enough that no loose read can leave its array.
    spaced: Mapping[Access, Spacing] = field(default_factory=dict)
    gap: int = 1  # From each point to the next, along the axis.
    overlaps: bool = False  # Whether its masked points exist all the same, but are another chunk's to write.
    in_warp: bool = False  # Whether all lanes of a warp store together, and have chunks that follow each other.

    @staticmethod
    def single(point: Point, mask: Value = TRUE) -> Chunk:
        return Chunk((point,), (mask,), mask, mask)

    @staticmethod
    def run(
        first: Point, axis: Atom, width: int, mask: Value, vectors: frozenset[Access], loose: frozenset[Access]
    ) -> Chunk:
        """`width` points along an axis, all inside or all outside."""
        points = tuple({**first, axis: first[axis] + k} for k in range(width))
        return Chunk(points, (mask,) * width, mask, mask, vectors, axis, loose)

    @property
    def existing(self) -> tuple[Value, ...]:
        """Whether each point may be read."""
        return (self.some,) * len(self.points) if self.overlaps else self.masks

    def inside(self) -> Chunk:
        """The same points, known to be inside."""
        return replace(self, masks=(TRUE,) * len(self.points), some=TRUE, whole=TRUE)

    def within(self, other: Point, mask: Value) -> Chunk:
        """The same points with further coordinates, and a further mask."""
        both = {id(each): each & mask for each in (*self.masks, self.some, self.whole)}
        points = tuple({**point, **other} for point in self.points)
        masks = tuple(both[id(each)] for each in self.masks)
        return replace(self, points=points, masks=masks, some=both[id(self.some)], whole=both[id(self.whole)])


class Line:
    """Cuts the points along some axes into chunks.

    Ragged chunks start up to a vector before each run of the last axis does, where the leading access is aligned.

    With a `gap`, so many chunks interleave like the teeth of combs. Threads side by side then take elements side by
    side, which needs no alignment, while each still works out one address for all its points. If they may
    `overlap`, the last combs of a run move back to end with it, so that their loads need no masks.
    """

    def __init__(
        self,
        group: LoopWorkload,
        axes: Sequence[Atom],
        reach: Reach,
        width: int = 0,
        gap: int = 0,
        overlap: bool = False,
    ) -> None:
        self.axes, self.reach, self.width = axes, reach, width or reach.width(group)
        self.gap, self.overlap = gap if axes and self.width > 1 else 0, overlap
        self.length = sizes.product(axis.extent for axis in axes)
        self.count = self.length // self.width
        self.vectors: frozenset[Access] = frozenset()
        self.loose = group.loose_vectors(axes[-1], self.width) if reach.has_vectors else frozenset()
        self.spaced = group.spaced_vectors(axes[-1], self.width, reach is Reach.VECTORS) if reach.has_vectors else {}
        if reach is Reach.VECTORS:
            self.vectors = group.vectors(axes[-1], self.width)
        elif reach is Reach.RAGGED:
            leader = leading_access(group, axes[-1])
            reference = group.packed.offsets[leader] if leader else axes[-1].size
            self.vectors = group.vectors_like(reference, axes[-1], self.width)
            self._start = reference - axes[-1].size
            self._in_run = sizes.ceil_div(axes[-1].extent + self.width - 1, self.width)
        elif self.gap:
            self._in_run = sizes.ceil_div(axes[-1].extent, gap * self.width) * gap
        if self.is_padded:
            self.count = sizes.product(axis.extent for axis in axes[:-1]) * self._in_run

    @property
    def is_padded(self) -> bool:
        """Whether its chunks have room for more points than it has."""
        return self.reach is Reach.RAGGED or self.gap > 0

    def lead(self, b: Builder, outer: Point) -> Value:
        """How many points before the line its first chunk starts. With several axes, each run has its own."""
        return self._lead(b, outer) if self.reach is Reach.RAGGED and len(self.axes) == 1 else Const(0, b.index)

    def chunk(self, b: Builder, number: Value, lead: Value, outer: Point | None = None) -> Chunk:
        """A ragged line of several axes needs the `outer` point at which it lies, if there are more axes."""
        if not self.is_padded:
            first, inside = b.unflatten(number * self.width, self.axes), number < b.size(self.count, name="chunks")
            if not self.axes:
                return Chunk.single(first, inside)
            return self._run(first, inside)
        *others, axis = self.axes
        run, exists = Point(), number < b.size(self.count, name="chunks")
        if others:
            quotient, number = b.divide(number, self._in_run)
            run = b.unflatten(quotient, others)
        if self.gap:
            return self._comb(b, run, number, exists)
        length = where(exists, b.size(axis.extent), -self.width) if others else b.size(axis.extent)
        start = number * self.width - (self._lead(b, {**(outer or {}), **run}) if others else lead)
        # The masks are the bits of one word, or they would take a register each.
        inside = self._first_bits(length - start) & ~self._first_bits(start.like(0) - start)
        masks = tuple(~(inside & 1 << k).equals(0) for k in range(self.width))
        points = tuple({**run, axis: start + k} for k in range(self.width))
        some, whole = ~inside.equals(0), inside.equals((1 << self.width) - 1)
        return Chunk(points, masks, some, whole, self.vectors, axis, self.loose, spaced=self.spaced)

    def peeled(self, b: Builder, numbers: Sequence[Value], lanes: int, lane: Value, lead: Value) -> list[Chunk]:
        """A ragged line with no mask inside a chunk: whole chunks, then the points that those leave over.

        At least `lanes` threads share the line, and each takes few or none of the single points.
        """
        (axis,), width, length = self.axes, self.width, b.size(self.length)
        head, spare = (lead.like(width) - lead) & width - 1, width - 1 if self.loose - self.vectors else 0
        count = apply("maximum", length - head - spare, length.like(0)) // width
        runs = (self._run({axis: k * width + head}, k < count) for k in numbers)
        singles = (lane + k for k in range(0, 2 * (width - 1) + spare, lanes))
        places = (where(k < head, k, k + count * width) for k in singles)
        return [*(replace(run, interior=True) for run in runs), *(Chunk.single({axis: k}, k < length) for k in places)]

    def _comb(self, b: Builder, run: Point, number: Value, exists: Value) -> Chunk:
        axis, gap, span = self.axes[-1], self.gap, self.gap * self.width
        own, length = number // gap * span, b.size(axis.extent)
        start = (least(own, length - span) if self.overlap else own) + number % gap
        points = tuple({**run, axis: start + k * gap} for k in range(self.width))
        if self.overlap:
            masks = tuple(exists & (point[axis] >= own) for point in points)
            return Chunk(points, masks, exists, masks[0], axis=axis, gap=gap, overlaps=True)
        left = where(exists, length - start, 0)
        masks = tuple(left > k * gap for k in range(self.width))
        return Chunk(points, masks, masks[0], masks[-1], axis=axis, gap=gap)

    def _lead(self, b: Builder, outer: Point) -> Value:
        return (b.offset(self._start, outer).to(uint32) & self.width - 1).to(b.index)

    def _run(self, first: Point, mask: Value) -> Chunk:
        return replace(Chunk.run(first, self.axes[-1], self.width, mask, self.vectors, self.loose), spaced=self.spaced)

    def _first_bits(self, count: Value) -> Value:
        count = apply("minimum", apply("maximum", count, count.like(0)), count.like(self.width))
        return apply("bitwise_left_shift", Const(1, uint32), count.to(uint32)) - 1
