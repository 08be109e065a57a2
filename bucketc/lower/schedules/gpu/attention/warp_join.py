"""Joins the softmaxes of a block's warps, which have the same rows and each some of the keys."""

from __future__ import annotations

from functools import partial

from bucketc.ir.dtypes import float32
from bucketc.ir.kernel.statements import Barrier, Ring, Shared
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import WARP
from bucketc.lower.schedules.common.attention.online_softmax import joined
from bucketc.lower.schedules.common.attention.row_tiles import RowTile
from bucketc.lower.schedules.common.points.warps import across
from bucketc.lower.schedules.gpu.attention.fragments import SAME_ROW, SLAB, Fragments, WarpRows
from bucketc.lower.schedules.gpu.attention.key_split import QUAD, Pieces, put_row

_BESIDE = 8  # After a row's sums come its max and its sum. The rest keeps the next row in other banks.


def finish_together(own: WarpRows, rows: Fragments, run: int, columns: int, ring: Ring) -> None:
    """Does what `WarpRows.finish` does. The sums take the ring's place, and a thread then joins four columns."""
    b, tile, warps, pitch = own.b, own.tile, own.b.max_threads // WARP, columns + _BESIDE
    buffer = Shared(float32, warps * SLAB * pitch, vectors=True, over=ring)
    b.emit(Barrier())
    b.comment("Put each warp's softmaxes into shared memory.")
    for line, row, (row_max, share, *sums) in zip(own.runs, own.rows, rows, strict=True):
        start, exists = (b.thread // WARP * SLAB + line) * pitch, row < tile.rows
        for column, piece in own.pieces(sums, run):
            b.store(buffer, start + column, piece, exists)
        b.store(buffer, start + columns, [row_max, across(b, "add", share, SAME_ROW)], exists & own.pair.equals(0))
    b.emit(Barrier())
    b.comment("Join the warps, and write out each row.")
    for item in (b.thread + first for first in range(0, SLAB * columns // QUAD, b.max_threads)):
        line, column = item // (columns // QUAD), item % (columns // QUAD) * QUAD
        with b.when((line < SLAB) & ((row := tile.top + line) < tile.rows)):
            starts = (line * pitch + warp * SLAB * pitch for warp in range(warps))
            parts = [(*b.load(buffer, at + columns, 2), *b.load(buffer, at + column, QUAD)) for at in starts]
            row_max, row_sum, *sums = joined(own.weigh, *parts)
            put_row(tile, row, row_max, row_sum, [(column, sums)], partial(_store, tile, row))


def _store(tile: RowTile, row: Value, pieces: Pieces) -> None:
    b, heads = tile.b, tile.heads
    for column, sums in pieces:
        heads.result.store(b, {**tile.row(row), heads.column: column}, sums, column < b.size(heads.columns))
