"""Short rows of any length, which pass through shared memory so that global memory is still moved in vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, Kernel, LetNextStart, Shared
from bucketc.ir.kernel.values import Value, apply, least, where
from bucketc.ir.plan import UNPADDED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import fits_32_bits, is_block
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import pointer_to
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, LoopSchedule
from bucketc.lower.schedules.gpu.reduce.all_reduce import LaneAllReduce
from bucketc.lower.schedules.gpu.reduce.resident import RowsInWarp, reduce_in_registers
from bucketc.lower.schedules.gpu.reduce.scanner import Scanner
from bucketc.lower.schedules.gpu.roofline import IN_BLOCK, IN_WARP, LOAD, Effort
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, Condition, at_most, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import Size, ceil_div


@dataclass(frozen=True)
class StagedRows(LoopSchedule):
    """A block copies a band of rows to shared memory, up to `depth` elements for each thread, and its results back.

    In between, each thread takes `slots` neighbouring points of a row in each round. The host sets the lanes for a row
    and the rounds, so one kernel fits all lengths up to a warp's.
    """

    label = "staged_rows"
    parameters: ClassVar = {"slots": range(1, 17), "depth": (8, 16, 32)}
    reach = RAGGED

    gpu: Gpu
    slots: int
    depth: int
    threads: int

    @classmethod
    def candidates(cls, group: LoopWorkload, gpu: Gpu) -> Iterator[Self]:
        shapes = (4, 16), (6, 16), (8, 16), (12, 32), (16, 32)
        return (cls(gpu, *shape, min(128, gpu.max_threads)) for shape in shapes)

    def legal_when(self, group: LoopWorkload) -> Condition:
        gpu, arrays = self.gpu, set(self._arrays(group).values())
        if not (arrays and is_block(gpu, self.threads) and self.threads.bit_count() == 1 and self.slots <= self.depth):
            return NEVER
        if sum(each.length * each.dtype.itemsize for each in arrays) > gpu.max_shared_bytes // 4:
            return NEVER
        # A round has at least a vector of rows, so every band starts at an aligned address.
        fits = at_most(group.columns, self.slots * min(self.threads // group.width, WARP))
        return RAGGED.legal_when(group) & is_set(UNPADDED) & fits & fits_32_bits(group, gpu, group.rows)

    def effort(self, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> Effort:
        abreast = self.threads / np.exp2(np.ceil(np.log2(np.ceil(columns / self.slots))))
        rounds = np.maximum(np.minimum(self.threads * self.depth / columns, rows / self._blocks) // abreast, 1)
        wait = LOAD + IN_BLOCK + rounds * IN_WARP
        return Effort(np.ceil(rows / (abreast * rounds)), self.threads, rounds * self.slots, self.slots, wait)

    def as_step(self, group: LoopWorkload, wanted: Condition) -> Rule:
        """A step has no large array in shared memory."""
        if group.fused.running:
            return NEVER, self
        return RowsInWarp(self.gpu, RAGGED, 4, 1, self.threads).as_step(group, wanted)

    def build(self, group: LoopWorkload, facts: Facts) -> Kernel:
        length = sizes.maximum(group.columns, 1)
        doublings = sizes.apply("ceil_log2", ceil_div(length, self.slots))
        abreast = sizes.maximum(self.threads // sizes.apply("exp2", doublings), 1)
        height = sizes.minimum(self.threads * self.depth // length, group.rows // self._blocks)
        rounds = sizes.maximum(height // abreast, 1)
        b = Builder(facts, int32, ceil_div(group.rows, rounds * abreast), self.threads)
        band = _Band(b, group, self._arrays(group), rounds * abreast, self.depth // group.width)
        shift = b.size(doublings, name="doublings")
        lane = b.thread & b.size(sizes.apply("exp2", doublings) - 1, name="last_lane")

        def one_round(first: Value, _: Sequence[Value]) -> Sequence[Value]:
            band.compute(first + apply("bitwise_right_shift", b.thread, shift), lane, self.slots, shift)
            return ()

        b.emit(LetNextStart())
        band.copy_in()
        b.loop(0, band.rows, b.size(abreast, name="abreast"), (), one_round, "row")
        band.copy_out()
        resident = max(self._blocks // self.gpu.multiprocessors, 1)
        return Kernel(name := f"staged_rows_x{self.slots}", (b.finish(name, resident),))

    @property
    def _blocks(self) -> int:
        """Those that fill the GPU. Until there are so many, each has one round."""
        return max(self.gpu.wave // 2 // self.threads, 1)

    def _arrays(self, group: LoopWorkload) -> dict[Access, Shared]:
        """A result takes the place of an operand that is laid out like it."""
        fused, directions, arrays = group.fused, _directions(group), dict[Access, Shared]()
        writes = [write.access for write in fused.point_writes if write.mode == "set"]
        for accesses in (fused.varying_reads, writes):
            free = {access: array for access, array in arrays.items() if access not in writes}
            for access in (access for access in accesses if access in directions and access not in arrays):
                dtype = pointer_to(access).dtype
                like = next((x for x in free if free[x].dtype is dtype and directions[x] == directions[access]), None)
                arrays[access] = free.pop(like) if like else Shared(dtype, self.threads * self.depth, vectors=True)
        return arrays


def _directions(group: LoopWorkload) -> dict[Access, int]:
    """The accesses whose rows follow each other from the array's start: 1 if each runs forwards, or else -1."""
    nest = group.packed
    if not group.along_rows or len(nest.reduced) != 1:
        return {}
    (axis,) = nest.reduced
    start = flatten([each.size for each in nest.kept], [each.extent for each in nest.kept]) * axis.extent
    known = {start + axis.size: 1, start + axis.extent - 1 - axis.size: -1}
    return {access: known[offset] for access, offset in nest.offsets.items() if offset in known and not access.guards}


class _Band:
    """The rows of one block."""

    def __init__(
        self, b: Builder, group: LoopWorkload, arrays: dict[Access, Shared], height: Size, vectors: int
    ) -> None:
        self.b, self.group, self.directions = b, group, _directions(group)
        self.reads = {access: arrays[access] for access in group.fused.varying_reads if access in arrays}
        self.writes = {x: arrays[x.access] for x in group.fused.point_writes if x.access in arrays and x.mode == "set"}
        self.first, self.length = b.tile * b.size(height, name="height"), b.size(group.columns)
        self.rows = least(b.size(group.rows) - self.first, b.size(height, name="height"))
        self.start, count, width = self.first.to(int64) * self.length.to(int64), self.rows * self.length, group.width
        whole = count - count % width
        places = [(b.thread + k * b.max_threads) * width for k in range(vectors)]
        # Only the last band can end in single elements.
        self.pieces = [*((at, width, at < whole) for at in places), (whole + b.thread, 1, whole + b.thread < count)]

    def copy_in(self) -> None:
        b = self.b
        b.comment("Copy the block's rows to shared memory.")
        loaded = [
            (array, at, b.load(pointer_to(access), self.start + at.to(int64), width, mask), mask)
            for access, array in self.reads.items()
            for at, width, mask in self.pieces
        ]
        for piece in loaded:
            b.store(*piece)
        if loaded:
            b.emit(Barrier())

    def copy_out(self) -> None:
        b = self.b
        if self.writes:
            b.comment("Copy the results out.")
            b.emit(Barrier())
        for (write, array), (at, width, mask) in product(self.writes.items(), self.pieces):
            b.store(pointer_to(write.access), self.start + at.to(int64), b.load(array, at, width, mask), mask)

    def compute(self, number: Value, lane: Value, slots: int, doublings: Value) -> None:
        """The band's row `number`, in the thread that is `lane` among the row's."""
        b, fused, nest, (axis,) = self.b, self.group.fused, self.group.packed, self.group.packed.reduced
        point, inside, column = b.unflatten(self.first + number, nest.kept), number < self.rows, lane * slots
        left = where(inside, self.length - column, 0)
        masks, points = tuple(left > k for k in range(slots)), tuple({**point, axis: column + k} for k in range(slots))
        row = Scope(b, self.group, nest, Chunk.single(point, inside))
        scope = row.along(Chunk(points, masks, masks[0], masks[-1], axis=axis))
        firsts = {1: number * self.length + column, -1: (number + 1) * self.length - column - 1}

        def cells(access: Access) -> Iterator[tuple[Value, Value]]:
            step = self.directions[access]
            return ((firsts[step] + k * step, mask) for k, mask in enumerate(masks))

        for access, array in self.reads.items():
            values = (b.load(array, at, 1, mask)[0] for at, mask in cells(access))
            scope.loaded[access] = tuple(legalise.from_load(value, access.buffer.dtype) for value in values)
        if fused.running:
            b.comment("Scan the row: within each thread, then across threads.")
            scanner = Scanner(fused.running)
            operands = scanner.operands(scope)
            before, _ = scanner.across_doublings(b, scanner.total(operands), doublings)
            scope.known[fused.running] = scanner.results(before, operands)
        else:
            reduce_in_registers(row, [scope], LaneAllReduce(b, doublings), slots)
        b.comment("Compute the results and store them.")
        scope.fetch(fused.roots(fused.point_writes))
        for write, array in self.writes.items():
            values = (legalise.for_store(x, write.access.buffer.dtype) for x in scope.at_points(write.term))
            for value, (at, mask) in zip(values, cells(write.access), strict=True):
                b.store(array, at, [value], mask)
        scope.write([write for write in fused.point_writes if write not in self.writes])
        row.write(fused.row_writes, lane.equals(0))
