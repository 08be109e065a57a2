"""An accumulating write on a CPU. Each place belongs to one thread, which makes its writes in their order.

So that a float does not drift, a place that gets many writes is crowded: it has a total in float64, which is rounded
once. A first launch counts the writes to each place. Of a large table it touches only the entries that they need.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from bucketc.ir.dtypes import NDArray, float32, float64, int32, int64, uint64
from bucketc.ir.graph.indexed import IN_ORDER
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Kernel, Launch, Pointer
from bucketc.ir.kernel.values import TRUE, Const, Value
from bucketc.ir.plan import THREADS, WORKSPACE, rounded
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Compute, Read, Term, lookups_of
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul.factor import axes_of
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.cpu.cost_model import cpu_seconds
from bucketc.lower.schedules.cpu.vectorize import (
    cycles_for_a_vector,
    each,
    each_in_order,
    each_point,
    each_vector,
    tile_of,
)
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, at_least
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

_UNCROWDED = 16  # The writes that a float32 takes one by one.
_COLUMNS_FOR_A_THREAD = 16  # Every thread goes through all the places.
_COLUMNS_FOR_VECTORS = 4


class InOrderWorkload(LoopWorkload):
    """Each write has a place, which is looked up, and a value for each of its columns."""

    def __init__(self, fused: LoopGroup, facts: Facts) -> None:
        super().__init__(fused, facts)
        (self.write,), self.nest = fused.writes, self.unmerged(False)
        self.op, self.dtype, access = IN_ORDER[self.write.mode], self.write.term.dtype, self.write.access
        self.indices = {fused.lookups[lookups_of([x.position])[0]]: x.extent for x in access.guards}
        moving = frozenset().union(*map(axes_of, self.indices))
        self.write_axes = [axis for axis in fused.kept if axis in moving]
        self.column_axes = [axis for axis in fused.kept if axis not in moving]
        self.count, self.row_length = volume(self.write_axes), volume(self.column_axes)
        self.places = sizes.product(self.indices.values())

    @staticmethod
    def takes(group: LoopGroup) -> bool:
        return group.writes[0].mode in IN_ORDER

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.count, self.row_length

    @property
    def has_device_lengths(self) -> bool:
        return True

    @property
    def most_uncrowded(self) -> int | None:
        """None if no number of writes calls for a wider total."""
        rounds = self.dtype.is_float and self.dtype is not float64 and self.op in ("add", "multiply")
        return (_UNCROWDED if self.dtype is float32 else 1) if rounds else None


class _Scratch(NamedTuple):
    table: Pointer  # For each place, its writes so far. Once it is crowded, -1 less the number of its total.
    crowded: Pointer  # How many places are, and then one write of each.
    totals: Pointer
    bytes: Size

    @staticmethod
    def of(group: InOrderWorkload, most: int) -> _Scratch:
        crowded = group.count // (most + 1)
        first, second = rounded(4 * group.places), rounded(8 * (crowded + 1))
        starts = zip((ZERO, first, first + second), (int32, int64, float64), strict=True)
        table, listed, totals = (Pointer(WORKSPACE.size + start, dtype) for start, dtype in starts)
        return _Scratch(table, listed, totals, first + second + 8 * crowded * group.row_length)


class _Place:
    """That of one write."""

    def __init__(self, b: Builder, group: InOrderWorkload, point: Point) -> None:
        self.b, self.group, self.point = b, group, point
        scope = Scope(b, group, group.nest, Chunk.single(point), on_gpu=False)
        self.known = {term: scope[term] for term in group.indices}
        self.number: Value = Const(0, int64)
        self.exists: Value = TRUE
        for term, extent in group.indices.items():
            self.exists &= self.known[term][0].to(uint64) < b.size(extent).to(uint64)
            self.number = self.number * b.size(extent) + self.known[term][0]

    def each_column(self, cpu: Cpu, visit: Callable[[Scope, Value], object]) -> None:
        """Visits a scope, and the column's number."""
        b, group = self.b, self.group
        *outer, inner = axes = group.column_axes or [sizes.axis("only", ONE)]

        def at(point: Point, mask: Value) -> None:
            scope = Scope(b, group, group.nest, Chunk.single(point, mask), on_gpu=False)
            scope.known |= self.known
            visit(scope, b.offset(flatten([x.size for x in axes], [x.extent for x in axes]), point))

        def line(point: Point) -> None:
            each_vector(b, cpu, 0, b.size(inner.extent), lambda index, mask: at({**point, inner: index}, mask))

        each_point(b, outer, self.point, line)


@dataclass(frozen=True)
class InOrder(Schedule[InOrderWorkload]):
    label = "cpu_in_order"

    cpu: Cpu
    in_vectors: bool

    @classmethod
    def candidates(cls, group: InOrderWorkload, cpu: Cpu) -> Iterator[Self]:
        return (cls(cpu, in_vectors) for in_vectors in (True, False))

    def legal_when(self, group: InOrderWorkload) -> Condition:
        return ALWAYS

    def cost(self, group: InOrderWorkload, shapes: Shapes) -> NDArray:
        pieces = shapes[group.row_length] / _COLUMNS_FOR_A_THREAD
        return cpu_seconds(shapes[self._cycles(group)], pieces, self.cpu.grain)

    def build(self, group: InOrderWorkload, facts: Facts) -> Kernel:
        if (most := group.most_uncrowded) is None:
            return Kernel(self.label, (self._write(group, facts, None),))
        scratch = _Scratch.of(group, most)
        launches = _count(group, facts, scratch, most), self._write(group, facts, scratch)
        return Kernel(self.label, launches, scratch.bytes)

    @property
    def _lanes(self) -> int:
        return self.cpu.lanes if self.in_vectors else 1

    def _cycles(self, group: InOrderWorkload) -> Size:
        return group.count * (ceil_div(group.row_length, self._lanes) * cycles_for_a_vector(group) + 8)

    def _write(self, group: InOrderWorkload, facts: Facts, scratch: _Scratch | None) -> Launch:
        worth = sizes.minimum(group.row_length // _COLUMNS_FOR_A_THREAD, self._cycles(group) // self.cpu.grain)
        tiles = sizes.apply("exp2", sizes.apply("ceil_log2", sizes.maximum(sizes.minimum(worth, THREADS.size), 1)))
        b, access, given = Builder(facts, int64, tiles, self._lanes), group.write.access, group.write.term
        old, total = Read(tuple(group.indices), group.dtype, access), Term((), float64)
        new, rounded_total = _compute(group.op, old, given), Compute((total,), group.dtype, "cast", False)

        def is_own(place: _Place) -> Value:
            return place.exists & (place.number & b.size(tiles - 1, name="owner_mask")).equals(tile_of(b))

        def in_totals(place: _Place, number: Value, change: Callable[[Scope], Term | None]) -> None:
            """`change` gives the new total, if there is one."""

            def visit(scope: Scope, column: Value) -> None:
                assert scratch
                at = number * b.size(group.row_length) + column
                scope.known[total] = b.load(scratch.totals, at, 1, scope.chunk.whole)
                if term := change(scope):
                    b.store(scratch.totals, at, scope[term], scope.chunk.whole)

            place.each_column(self.cpu, visit)

        def each_crowded(change: Callable[[Scope], Term | None]) -> None:
            def visit(number: Value) -> None:
                assert scratch
                place = _Place(b, group, b.unflatten(b.load(scratch.crowded, number + 1)[0], group.write_axes))
                with b.when(is_own(place)):
                    in_totals(place, number, change)

            if scratch:
                each(b, 0, b.load(scratch.crowded, 0)[0], visit)

        def make(_: Value, point: Point) -> None:
            with b.when(is_own(place := _Place(b, group, point))):
                entry = b.load(scratch.table, place.number)[0] if scratch else Const(0, int32)
                with b.when(entry >= 0):
                    place.each_column(self.cpu, lambda scope, _: scope.write([Write(access, new)]))
                if scratch:
                    with b.when(entry < 0):
                        in_totals(place, (~entry).to(int64), lambda _: _compute(group.op, total, _widened(given)))

        each_crowded(lambda _: _widened(old))
        each_in_order(b, group.write_axes, Const(0, int64), b.size(group.count), make)
        each_crowded(lambda scope: scope.write([Write(access, rounded_total)]))
        return b.finish(self.label)


def _compute(op: str, x: Term, y: Term) -> Term:
    return Compute((x, y), x.dtype, op, False)


def _widened(x: Term) -> Term:
    return Compute((x,), float64, "cast", False)


def _count(group: InOrderWorkload, facts: Facts, scratch: _Scratch, most: int) -> Launch:
    b, zero = Builder(facts, int64), Const(0, int64)
    places, writes = b.size(group.places, name="places"), b.size(group.count, name="writes")

    def clear(_: Value, point: Point) -> None:
        place = _Place(b, group, point)
        b.store(scratch.table, place.number, [Const(0, int32)], place.exists)

    def count(write: Value, point: Point) -> None:
        place = _Place(b, group, point)
        (before,) = b.load(scratch.table, place.number, 1, place.exists)
        with b.when(place.exists & (before >= 0)):
            b.store(scratch.table, place.number, [before + 1])
            with b.when(before.equals(most)):
                (number,) = b.load(scratch.crowded, 0)
                b.store(scratch.table, place.number, [~number.to(int32)])
                b.store(scratch.crowded, number + 1, [write])
                b.store(scratch.crowded, 0, [number + 1])

    b.store(scratch.crowded, 0, [zero])
    with b.when(places <= writes):
        each(b, 0, places, lambda place: b.store(scratch.table, place, [Const(0, int32)]))
    with b.when(writes < places):
        each_in_order(b, group.write_axes, zero, writes, clear)
    each_in_order(b, group.write_axes, zero, writes, count)
    return b.finish("count_writes")


class InOrderSpace(SearchSpace[InOrderWorkload, Cpu]):
    schedules = (InOrder,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, InOrderWorkload)

    def preferred(self) -> Iterator[Rule]:
        for inner in self.group.column_axes[-1:]:
            yield at_least(inner.extent, _COLUMNS_FOR_VECTORS), InOrder(self.target, True)
        yield from self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, InOrder(self.target, False)
