"""The tile scheduler of a grouped matmul. Each group's rows are cut into tiles of their own, which a table counts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bucketc.ir.dtypes import int64
from bucketc.ir.graph.grouped import TILE_HEIGHTS
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import Const, Value, apply, least, where
from bucketc.ir.plan import Buffer
from bucketc.lower.fusion.draft import ROW_GROUP
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Access, Dequantized, Position, Read, Searched, Term
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size


class MatrixRows(NamedTuple):
    """Its rows are those from `top` that lie before `end`. It may have none."""

    matrix: Value  # Its number in the batch.
    batch: Point
    top: Value
    end: Value


@dataclass(frozen=True)
class RowGroups:
    """To the schedules, the group is a batch axis that only the weights have."""

    table: Buffer
    lookup: Atom
    row: Size  # Its number, in terms of the axes.

    @staticmethod
    def of(fused: LoopGroup) -> RowGroups | None:
        search = fused.lookups.get(ROW_GROUP)
        atoms = (x for access in fused.reads for i in access.index for x in i.axes if x.name == ROW_GROUP)
        if not (isinstance(search, Searched) and isinstance(row := search.args[0], Position)):
            return None
        return next((RowGroups(search.access.buffer, atom, row.index) for atom in atoms), None)

    @property
    def axis(self) -> Atom:
        return sizes.axis(ROW_GROUP, self.lookup.extent)

    def along_axis(self, size: Size) -> Size:
        return size.substitute({self.lookup: self.axis.size})

    def as_batch(self, term: Term) -> Term:
        """The weights, with the axis in the place of the lookup."""
        if isinstance(term, Read) and ROW_GROUP in term.access.lookups:
            return replace(term, args=(), access=self.in_batch(term.access))
        return replace(term, args=tuple(map(self.as_batch, term.args))) if isinstance(term, Dequantized) else term

    def in_batch(self, access: Access) -> Access:
        return Access(access.buffer, tuple(map(self.along_axis, access.index)))

    def most_tiles(self, rows: Size, height: int) -> Size:
        return sizes.minimum(rows, rows // height + self.axis.extent)

    def tiles(self, b: Builder, rows: Size, height: int) -> Value:
        count = self._entry(b, rows, height, b.size(self.axis.extent - 1, int64))
        return least(count, b.size(self.most_tiles(rows, height), int64)).to(b.index)

    def locate(self, b: Builder, rows: Size, height: int, tile: Value) -> MatrixRows:
        b.comment("Find this tile's group, by a binary search in the table of tiles.")
        number, last = tile.to(int64), b.size(self.axis.extent - 1, int64)
        steps = b.size(sizes.apply("ceil_log2", self.axis.extent), int64, "halvings")

        def halve(done: Value, carried: Sequence[Value]) -> list[Value]:
            trial = least(carried[0] + apply("bitwise_left_shift", Const(1, int64), steps - 1 - done), last)
            return [where(self._entry(b, rows, height, trial - 1) <= number, trial, carried[0])]

        (group,) = b.loop(0, steps, 1, [Const(0, int64)], halve, "halving", ["group"])
        before = where(group > 0, group - 1, 0)
        tiles, start = (where(group > 0, self._entry(b, rows, each, before), 0) for each in (height, 1))
        ends = start + (number - tiles) * height, self._entry(b, rows, 1, group)
        top, end = (least(x, b.size(rows, int64)).to(b.index) for x in ends)
        return MatrixRows(top.like(0), {self.axis: group.to(b.index)}, top, end)

    def _entry(self, b: Builder, rows: Size, height: int, group: Value) -> Value:
        first = b.size(self.axis.extent * TILE_HEIGHTS.index(height), int64)
        (entry,) = b.load(Pointer(self.table.address.size, int64), first + group)
        return entry - b.size(rows * (height > 1), int64)
