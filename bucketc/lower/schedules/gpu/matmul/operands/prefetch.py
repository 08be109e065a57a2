"""Asks for a tile's weights in L2 before its threads load them. No thread sees them, so it waits for no launch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bucketc.ir.dtypes import int64, uint32
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import Value, least
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP
from bucketc.lower.fusion.terms import Read
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.tiling import Tile
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO, Size

# Bytes of each column, and of all together. More push out of the cache what is still being read.
LEAST_AHEAD, BUDGET = 1024, 8 << 20


class _Run(NamedTuple):
    """What one column has in an array."""

    address: Size
    first: Value  # In words.
    bytes: Size


@dataclass(frozen=True)
class Prefetcher:
    """Each of a tile's `width` columns has a thread. A warp's lanes ask in turn, so the warps share them out."""

    b: Builder
    group: MatmulWorkload
    weights: Sequence[Factor]
    tile: Tile
    width: int

    def start(self, wanted: Value) -> None:
        """The start of each column, and its scales and zeros."""
        self.b.comment("Prefetch the first weights into L2.")
        self._ask(wanted, 0)

    def scales(self, wanted: Value) -> None:
        self.b.comment("Prefetch the scales and zeros into L2.")
        self._ask(wanted, 1)

    def go_on(self, done: Value, size: int) -> None:
        """The next `size` bytes of each column, when it has come to `done`."""
        b, (column, exists), start = self.b, self._column(), done + self.b.size(sizes.maximum(self._ahead, size))
        for run in (next(self._runs(factor, column)) for factor in self.weights):
            left, first = b.size(run.bytes) - start, run.first + (start // 4).to(int64)
            b.emit(Prefetch(Pointer(run.address, uint32), first, least(left, size), exists & (left > 0)))

    @property
    def _ahead(self) -> Size:
        """In bytes of each column."""
        columns = sizes.maximum(self.group.batches * self.group.n * len(self.group.terms), 1)
        return sizes.maximum(BUDGET // LINE_BYTES // columns * LINE_BYTES, LEAST_AHEAD)

    def _ask(self, wanted: Value, skipped: int) -> None:
        b, (column, exists) = self.b, self._column()
        for run in (run for factor in self.weights for run in islice(self._runs(factor, column), skipped, None)):
            size = b.size(sizes.minimum(run.bytes, self._ahead))
            b.emit(Prefetch(Pointer(run.address, uint32), run.first, size, wanted & exists))

    def _column(self) -> tuple[Value, Value]:
        b = self.b
        each, lane = max(self.width * WARP // b.max_threads, 1), b.thread % WARP
        own = b.thread // WARP * each + lane
        column = self.tile.column + own
        is_own = lane < each if each > 1 else lane.equals(0) & (own < self.width)
        return column, is_own & (column < b.size(self.group.n))

    def _runs(self, factor: Factor, column: Value) -> Iterator[_Run]:
        """The weights' own comes first. There is none if they are worked out from anything but codes."""
        b, group, batch = self.b, self.group, self.tile.batch
        if not factor.is_computed:
            in_word = 4 // factor.dtype.itemsize
            first = b.offset(factor.start - factor.first, batch) // in_word
            first += column.to(int64) * b.size(factor.pitch(mn_major=False) // in_word, int64)
            yield _Run(factor.first_address, first, group.k * factor.dtype.itemsize)
        elif codes := Codes.in_vectors(group, factor):
            point = batch | b.unflatten(column, factor.lines) | dict.fromkeys(factor.depth, column.like(0))
            yield _Run(factor.address, b.offset(codes.offset, point) // 4, group.k * codes.term.bits // 8)
            yield from (run for term in codes.scaling if isinstance(term, Read) for run in self._scales(term, point))

    def _scales(self, read: Read, point: Point) -> Iterator[_Run]:
        """If a column's lie together, in whole vectors."""
        group, access, buffer = self.group, read.access, read.access.buffer
        offset, size = group.usual.offsets[access], buffer.dtype.itemsize
        first = offset.substitute(dict.fromkeys(group.fused.reduced, ZERO))
        if offset != first and offset - first == access.index[-1] and not read.args:
            length = buffer.shape[-1] * size
            if all(group.facts.divides(VECTOR_BYTES, each) for each in (first * size, length)):
                yield _Run(buffer.address.size, self.b.offset(first * size, point) // 4, length)
