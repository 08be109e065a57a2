"""The neighbouring points that one thread takes together, and how a line of points is cut into them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bucketc.ir.dtypes import uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, where
from bucketc.lower.fusion.groups import Access
from bucketc.lower.schedules.common.loop_workload import LoopWorkload, Spacing
from bucketc.lower.schedules.common.reach import Reach, leading_access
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

    Ragged chunks start up to a vector before the line does, where the leading access is aligned.
    """

    def __init__(self, group: LoopWorkload, axes: Sequence[Atom], reach: Reach, width: int = 0) -> None:
        self.axes, self.reach, self.width = axes, reach, width or reach.width(group)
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
            self.count = sizes.ceil_div(self.length + self.width - 1, self.width)

    def lead(self, b: Builder, outer: Point) -> Value:
        """How many points before the line its first chunk starts."""
        if self.reach is not Reach.RAGGED:
            return Const(0, b.index)
        return (b.offset(self._start, outer).to(uint32) & self.width - 1).to(b.index)

    def chunk(self, b: Builder, number: Value, lead: Value) -> Chunk:
        if self.reach is not Reach.RAGGED:
            first, inside = b.unflatten(number * self.width, self.axes), number < b.size(self.count, name="chunks")
            if not self.axes:
                return Chunk.single(first, inside)
            return self._run(first, inside)
        start, length = number * self.width - lead, b.size(self.length)
        # The masks are the bits of one word, or they would take a register each.
        inside = self._first_bits(length - start) & ~self._first_bits(start.like(0) - start)
        masks = tuple(~(inside & 1 << k).equals(0) for k in range(self.width))
        points = tuple({self.axes[0]: start + k} for k in range(self.width))
        some, whole = ~inside.equals(0), inside.equals((1 << self.width) - 1)
        return Chunk(points, masks, some, whole, self.vectors, self.axes[0], self.loose, spaced=self.spaced)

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

    def _run(self, first: Point, mask: Value) -> Chunk:
        return replace(Chunk.run(first, self.axes[-1], self.width, mask, self.vectors, self.loose), spaced=self.spaced)

    def _first_bits(self, count: Value) -> Value:
        count = apply("minimum", apply("maximum", count, count.like(0)), count.like(self.width))
        return apply("bitwise_left_shift", Const(1, uint32), count.to(uint32)) - 1
