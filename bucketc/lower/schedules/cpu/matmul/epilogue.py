"""The work after a matmul, for a block whose sums lie in memory."""

from __future__ import annotations

from typing import NamedTuple

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Memory
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest
from bucketc.lower.schedules.common.matmul.factor import terms_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.cpu.matmul.operands import with_unit_steps
from bucketc.lower.schedules.cpu.vectorize import each, each_vector, instructions, lane_of
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ONE, ZERO, Size


class Block(NamedTuple):
    """So many rows and columns of one matrix of the result, from `top` and `side`."""

    matrix: Value
    top: Value
    rows: Value
    side: Value
    columns: Value


def run_epilogue(
    b: Builder, cpu: Cpu, group: MatmulWorkload, block: Block, sums: Memory, start: Value, pitch: int
) -> None:
    """It goes in vectors if the arrays let it, which a call may decide."""
    (matrix, top, rows, side, columns), lines = block, group.factors[1].lines
    (nest, fits), batch = _in_vectors(cpu, group), b.unflatten(matrix, group.batch)

    def finish(scope: Scope, row: Value, column: Value) -> None:
        scope.known[group.term] = (Combiner.of(group.term).finish(*b.load(sums, start + row * pitch + column)),)
        scope.write(group.fused.writes)

    def vector(row: Value, column: Value, mask: Value) -> Scope:
        point = group.point(b, batch, top + row, side + b.uniform(column))
        return Scope(b, group, nest, Chunk.single(point | {lines[-1]: point[lines[-1]] + lane_of(b)}, mask), False)

    def along_row(row: Value) -> None:
        each_vector(b, cpu, 0, columns, lambda column, mask: finish(vector(row, column, mask), row, column))

    def down_columns(column: Value, mask: Value) -> None:
        first = vector(rows.like(0), column, mask)
        same = {term: first[term] for term in group.column_terms}

        def visit(row: Value) -> None:
            scope = vector(row, column, mask)
            scope.known |= same
            finish(scope, row, column)

        each(b, 0, rows, visit)

    def single(row: Value, column: Value) -> None:
        point = group.point(b, batch, top + row, side + column)
        finish(Scope(b, group, group.nest, Chunk.single(point), on_gpu=False), row, column)

    if (size := b.facts.simplify(fits)) != 0:
        with b.when(b.size(size) > 0):
            # What is the same in every row, such as the scale of a batch norm, may be worth working out once.
            if any(instructions(term) > 1 for own in group.column_terms for term in terms_of(own)):
                each_vector(b, cpu, 0, columns, down_columns)
            else:
                each(b, 0, rows, along_row)
    if size != 1:
        with b.when(b.size(size) < 1):
            each(b, 0, rows, lambda row: each(b, 0, columns, lambda column: single(row, column)))


def _in_vectors(cpu: Cpu, group: MatmulWorkload) -> tuple[LoopNest, Size]:
    """The offsets with the steps along the columns that dense arrays have, and 1 where those are the true ones."""
    lines = group.factors[1].lines
    if not lines or any(write.access.lookups for write in group.fused.writes):
        return group.nest, ZERO
    accesses = (*(write.access for write in group.fused.writes), *group.epilogue_reads)
    nest, zeros = with_unit_steps(group, (x for x in accesses if group.usual.step(x, lines[-1]) == 1), lines[-1])
    if len(lines) > 1:  # A vector may not run from one line into the next, unless they follow each other.
        gaps = ONE if group.column_gaps is None else 1 - sizes.all_zero(group.column_gaps)
        zeros.append(gaps * (lines[-1].extent % cpu.lanes))
    return nest, sizes.all_zero(zeros)
