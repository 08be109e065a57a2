"""Split K: several blocks each sum a part of the depth, and a last launch adds the parts in a fixed order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Launch, Pointer, Shared
from bucketc.ir.kernel.values import FALSE, Value, apply, where
from bucketc.ir.plan import WORKSPACE, rounded
from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size, ceil_div

_IN_FLIGHT, _MOST_LANES = 8, 16  # Parts that a thread loads at once, and threads that share a result.
PADDED = 4  # Rows of partial sums are stored in vectors of so many, where the host can keep them within the limit.


class Part(NamedTuple):
    """One block's share of K, in steps."""

    number: Value
    first: Value
    steps: Value
    is_partial: Value = FALSE  # Whether its sums go to scratch memory.
    width: int = 1  # Of their vectors there.


def partial_sums(group: MatmulWorkload, width: int) -> Size:
    """Those of one part."""
    return len(group.terms) * group.batches * group.m * _pitch(group, width)


def _pitch(group: MatmulWorkload, width: int) -> Size:
    return ceil_div(group.n, width) * width


@dataclass(frozen=True)
class KSplit:
    """The host may work the `count` out at each call. Where it is 1, the main launch finishes the work."""

    group: MatmulWorkload
    steps: Size
    count: Size
    in_scratch: bool
    width: int

    @property
    def bytes(self) -> Size:
        each = partial_sums(self.group, self.width) * _sums(self.group).dtype.itemsize
        return rounded(each * self.count * self._is_split)

    @property
    def _is_split(self) -> Size:
        return sizes.less(1, self.count) * self.in_scratch

    def part(self, b: Builder, number: Value) -> Part:
        each, extra = b.size(self.steps // self.count, name="k_steps"), b.size(self.steps % self.count)
        if self.count == 1:
            return Part(number.like(0), number.like(0), each)
        first, steps = number * each + apply("minimum", number, extra), each + (number < extra).to(each.dtype)
        return Part(number, first, steps, b.size(self._is_split, int32, "is_split") > 0, self.width)

    def add_parts(self, gpu: Gpu, facts: Facts) -> Launch:
        """Where there are many parts the result is small, so some threads share each of its elements.

        It does not let the next launch start early, whose blocks would pile up wherever the first of these end.
        """
        group, threads, add = self.group, min(256, gpu.max_threads), Combiner.of(self.group.term)
        wanted = sizes.minimum(ceil_div(self.count, _IN_FLIGHT), _MOST_LANES)
        lanes = facts.simplify(sizes.maximum(sizes.apply("exp2", sizes.apply("ceil_log2", wanted)), 1))
        places = group.batches * group.m * (pitch := _pitch(group, self.width))
        b = Builder(facts, int32, ceil_div(places * lanes, threads) * self._is_split, threads)
        abreast, parts, count = b.size(threads // lanes, name="abreast"), b.size(self.count), b.size(places)
        lane, own = b.divide(b.thread, threads // lanes)
        number = b.tile * abreast + own
        rest, column = b.divide(number, pitch)
        exists = (number < count) & (column < b.size(group.n))
        matrix, row = b.divide(rest, group.m)
        point, stride = group.point(b, b.unflatten(matrix, group.batch), row, column), b.size(lanes, name="lanes")
        scope = Scope(b, group, group.nest, Chunk.single(point, exists & lane.equals(0)))
        b.comment("Add up the parts of K, and run the epilogue.")
        scope.preload(group.epilogue_reads)

        def some(first: Value, totals: Sequence[Value]) -> list[Value]:
            taken = [first + stride * k for k in range(int(min(_IN_FLIGHT, parts.bounds.high)))]
            starts = [(part * len(totals) * count + number, (part < parts) & exists) for part in taken]
            loaded = [
                [b.load(_sums(group), at + count * k, 1, mask)[0] for at, mask in starts] for k in range(len(totals))
            ]
            return [add(total, add.tree(each)) for total, each in zip(totals, loaded, strict=True)]

        totals = b.loop(lane, parts, stride * _IN_FLIGHT, [add.start] * len(group.terms), some, "part", ["total"])
        if lanes != 1:
            buffers = [Shared(add.dtype, threads) for _ in totals]
            for buffer, total in zip(buffers, totals, strict=True):
                b.store(buffer, b.thread, [total])
            b.emit(Barrier())
            others = [(own + abreast * k, lane.equals(0) & (stride > k)) for k in range(_MOST_LANES)]
            totals = [
                add.tree([where(mask, b.load(x, at, 1, mask)[0], add.start) for at, mask in others]) for x in buffers
            ]
        finish(scope, group, [(total,) for total in totals])
        return b.finish("add_parts" if self.count.value is None else f"add_{self.count}_parts")


def leave_partial(
    b: Builder, group: MatmulWorkload, part: Part, place: Sequence[Value], sums: Sequence[Lanes], mask: Value
) -> None:
    """Those of each contraction, for the result at this matrix, row and column."""
    matrix, row, column = place
    for k, lanes in enumerate(sums):
        first = (part.number * len(sums) + k) * b.size(group.batches) + matrix
        at = (first * b.size(group.m) + row).to(int64) * b.size(_pitch(group, part.width), int64) + column.to(int64)
        b.store(_sums(group), at, lanes, mask)


def finish(scope: Scope, group: MatmulWorkload, sums: Sequence[Lanes]) -> None:
    for term, lanes in zip(group.terms, sums, strict=True):
        scope.known[term] = lanes if term.dtype.is_float else tuple(map(Combiner.of(term).finish, lanes))
    scope.write(group.fused.writes)


def _sums(group: MatmulWorkload) -> Pointer:
    return Pointer(WORKSPACE.size, Combiner.of(group.term).dtype)
