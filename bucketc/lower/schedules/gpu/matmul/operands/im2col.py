"""The loader of windows, which are never stored: cp.async gathers the channels of each tap from the image."""

from __future__ import annotations

from bucketc.ir.dtypes import int32, int64, uint32, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Copy
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Const, Value, least
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.shared_tile import Crew, SharedTile
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Size


def reach_of(factor: Factor) -> Size:
    """A bound on the offsets and coordinates, which the loader keeps in 32 bits."""
    positions = [guard.position for guard in factor.access.guards]
    moves = (sizes.absolute(x.coefficient(axis)) * axis.extent for x in positions for axis in sorted(x.axes))
    starts = (sizes.absolute(x.substitute(dict.fromkeys(x.axes, ZERO))) for x in positions)
    return sizes.total([factor.access.buffer.elements, *moves, *starts])


def registers_for(rows: int, factor: Factor) -> int:
    return rows * (1 + len(factor.access.guards))


class Im2col:
    """An offset or a coordinate is the sum of a row's part and a tap's. A thread keeps its rows' for a whole tile."""

    def __init__(
        self, b: Builder, group: MatmulWorkload, tile: SharedTile, crew: Crew, batch: Point, first_line: Value
    ) -> None:
        self.b, self.tile, self.cells = b, tile, list(tile.cells(crew))
        factor = self.factor = group.as_usual(group.factors[0])
        whole = [factor.offset, *(group.usual.positions[guard.position] for guard in factor.access.guards)]
        of_rows = [size.substitute(dict.fromkeys(factor.depth, ZERO)) for size in whole]
        self.of_taps = [size - part for size, part in zip(whole, of_rows, strict=True)]
        b.comment("Find where this thread's windows start. Rows past the end repeat the last.")
        lines = (least(first_line + cell.run, b.size(volume(factor.lines) - 1)) for cell in self.cells)
        points = [batch | b.unflatten(line, factor.lines) for line in lines]
        self.rows = [[b.settled(b.offset(size, point).to(int32)) for size in of_rows] for point in points]

    def copy(self, first_depth: Value, iteration: Value) -> None:
        b, factor, size = self.b, self.factor, self.factor.dtype.itemsize
        depth, end = first_depth + self.cells[0].number * (VECTOR_BYTES // size), volume(factor.depth)
        exists = TRUE if b.facts.divides(LINE_BYTES // size, end) else depth < b.size(end)
        tap = [b.offset(part, b.unflatten(depth, factor.depth)).to(uint32) for part in self.of_taps]
        source = Pointer(factor.address, unsigned(factor.dtype))
        for cell, row in zip(self.cells, self.rows, strict=True):
            # Outside the image these may wrap, which the coordinates then show.
            offset, *places = (own.to(uint32) + more for own, more in zip(row, tap, strict=True))
            wanted = exists
            for place, guard in zip(places, factor.access.guards, strict=True):
                wanted &= place < b.size(guard.extent, uint32)
            with b.when(cell.exists):
                vector = source, offset.to(int64), Const(VECTOR_BYTES, int32), wanted
                b.emit(Copy(self.tile.ring, iteration, cell.place, *vector, is_reused=factor.has_near_taps))
