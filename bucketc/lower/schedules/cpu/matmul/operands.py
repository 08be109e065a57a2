"""How a matmul's schedules read its operands, and run its epilogue."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Memory, Pointer
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.chunks import Chunk
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.loop_workload import LoopNest
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.cpu.maths import multiply_add
from bucketc.lower.schedules.cpu.vectorize import each, each_vector, lane_of
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Size


def add_product(total: Value, x: Value, y: Value) -> Value:
    return multiply_add(x, y, total) if total.dtype.is_float else total + x * y


@dataclass(frozen=True)
class Operand:
    """Its elements come in the `dtype` of the sums."""

    b: Builder
    factor: Factor
    dtype: DType

    @property
    def pointer(self) -> Pointer:
        return Pointer(self.factor.address, legalise.in_memory(self.factor.dtype))

    def widened(self, loaded: Value) -> Value:
        return legalise.from_load(loaded, self.factor.dtype).to(self.dtype)

    def offset(self, point: Point, line: Value) -> Value:
        return self.b.offset(self.factor.offset, point | self.b.unflatten(line, self.factor.lines))

    def read(self, offset: Value, mask: Value = TRUE) -> Value:
        return self.widened(*self.b.load(self.pointer, offset, 1, mask))

    def prefetch(self, offset: Value, count: int, is_near: bool = False) -> None:
        self.b.emit(Prefetch(self.pointer, offset, offset.like(count * self.factor.dtype.itemsize), TRUE, is_near))

    def load(self, point: Point, line: Value) -> Value:
        return self.read(self.offset(point, line))


@dataclass(frozen=True)
class RegisterEpilogue:
    b: Builder
    cpu: Cpu
    group: MatmulWorkload
    batch: Point

    def run(self, top: Value, rows: Value, side: Value, columns: Value, sums: Memory, start: Value, pitch: int) -> None:
        """For a block whose sums lie in memory. It goes in vectors if the arrays let it, which a call may decide."""
        b, group, lines = self.b, self.group, self.group.factors[1].lines
        nest, fits = self._in_vectors()

        def finish(nest: LoopNest, row: Value, column: Value, point: Point, mask: Value) -> None:
            scope = Scope(b, group, nest, Chunk.single(point, mask), on_gpu=False)
            scope.known[group.term] = (Combiner.of(group.term).finish(*b.load(sums, start + row * pitch + column)),)
            scope.write(group.fused.writes)

        def vector(row: Value, column: Value, mask: Value) -> None:
            point = group.point(b, self.batch, top + row, side + b.uniform(column))
            finish(nest, row, column, point | {lines[-1]: point[lines[-1]] + lane_of(b)}, mask)

        def single(row: Value, column: Value) -> None:
            finish(group.nest, row, column, group.point(b, self.batch, top + row, side + column), TRUE)

        if (size := b.facts.simplify(fits)) != 0:
            with b.when(b.size(size) > 0):
                each(b, 0, rows, lambda row: each_vector(b, self.cpu, 0, columns, lambda *at: vector(row, *at)))
        if size != 1:
            with b.when(b.size(size) < 1):
                each(b, 0, rows, lambda row: each(b, 0, columns, lambda column: single(row, column)))

    def _in_vectors(self) -> tuple[LoopNest, Size]:
        """The offsets with the steps along the columns that dense arrays have, and 1 where those are the true ones."""
        group, lines = self.group, self.group.factors[1].lines
        if not lines or any(write.access.lookups for write in group.fused.writes):
            return group.nest, ZERO
        inner, usual, offsets = lines[-1], group.unmerged(True), dict(group.nest.offsets)
        zeros = [inner.extent % self.cpu.lanes] * (len(lines) > 1)
        for access in (*(write.access for write in group.fused.writes), *group.epilogue_reads):
            if usual.step(access, inner) == 1 and (step := group.nest.step(access, inner)) is not None:
                offsets[access] += (1 - step) * inner.size
                zeros.append(step - 1)
        return replace(group.nest, offsets=offsets), sizes.all_zero(zeros)
