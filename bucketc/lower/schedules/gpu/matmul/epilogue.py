"""A matmul's epilogue. Sums are staged in shared memory, so that a thread gets neighbouring columns.

That makes it a short loop over ordinary chunks, whatever the main loop and whatever the work.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, ClusterArrive, ClusterBarrier, ClusterWait, Ring, Shared
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, split_constant, where
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP
from bucketc.lower.fusion.terms import Access, Read, Term
from bucketc.lower.schedules.common.matmul.factor import axes_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes
from bucketc.lower.schedules.gpu.matmul.split import Part, finish, leave_partial
from bucketc.lower.schedules.gpu.matmul.tiling import Tile
from bucketc.symbolic.sizes import ZERO
from bucketc.traversal import postorder

_MAX_EARLY_VALUES = 32  # They take registers beside the sums.
_LIGHT = 40  # Instructions for each result.

Ahead = dict[tuple[Access, int], Lanes]  # What has been read for each chunk of a step.


class EpilogueBuffer:
    """The staging buffer: `copies` arrays of rows by columns, swizzled for tensor cores' stores and loads by row."""

    def __init__(self, dtype: DType, rows: int, columns: int, copies: int = 1, over: Ring | None = None) -> None:
        self.rows, self.columns, self.line = rows, columns, LINE_BYTES // dtype.itemsize
        self.pitch = columns + -columns % self.line
        self.memory = Shared(dtype, copies * rows * self.pitch, vectors=True, over=over)
        self._swizzled: dict[tuple[Value, int, Value, int], Value] = {}  # A tile has many places, but few of these.

    def place(self, row: Value, column: Value) -> Value:
        """Rows count on through the copies."""
        (row, rows), (column, columns), period = split_constant(row), split_constant(column), 2 * self.line
        if (key := (row, rows % 4, column, columns % period)) not in self._swizzled:
            row, column = row + rows % 4, column + columns % period
            swizzle = ((row % 4 * 2 + row % 2) ^ column // self.line % 2) * (self.line * VECTOR_BYTES // LINE_BYTES)
            self._swizzled[key] = row * self.pitch + (column ^ swizzle)
        return self._swizzled[key] + ((rows - rows % 4) * self.pitch + columns - columns % period)

    def put_fragments(self, b: Builder, row: Value, column: Value, sums: Sequence[Value]) -> None:
        """A warp's sums for 16 rows, as the tensor cores leave them. This lane's first goes to `row` and `column`."""
        for k in range(0, len(sums), 2):
            b.store(self.memory, self.place(row + k % 4 * 4, column + k // 4 * 8), sums[k : k + 2])

    def put_transposed(self, b: Builder, row: Value, column: Value, sums: Sequence[Value]) -> None:
        """The same for 16 columns, where the operands have changed places."""
        for k, total in enumerate(sums):
            b.store(self.memory, self.place(row + (k // 4 * 8 + k % 2), column + k % 4 // 2 * 8), [total])

    def get(self, b: Builder, row: Value, column: Value, width: int, mask: Value, rank: Value | None = None) -> Lanes:
        most = min(VECTOR_BYTES // self.memory.dtype.itemsize, width)
        places = (self.place(row, column + k) for k in range(0, width, most))
        return tuple(value for at in places for value in b.load(self.memory, at, most, mask, rank=rank))


def first_in_fragment(b: Builder) -> tuple[Value, Value]:
    """The row and the column of a lane's first sum, among its warp's."""
    return b.thread % WARP // 4, b.thread % 4 * 2


@dataclass(frozen=True)
class Patch:
    """The results that `threads` share: some pieces of the staging buffer's size, `across` of them side by side."""

    tile: Tile
    row: Value
    column: Value
    member: Value
    threads: int
    pieces: int = 1
    across: int = 1
    rows_apart: int = 0

    @staticmethod
    def of_cluster(b: Builder, tile: Tile, threads: int, blocks: int) -> Patch:
        """A whole tile, for the first `threads` of each of a cluster's blocks. Their warps take turns."""
        member = (b.thread % threads // WARP * blocks + b.tile % blocks) * WARP + b.thread % WARP
        return Patch(tile, tile.row, tile.column, member, threads * blocks)


Source = Callable[[Value, Value, int, Value], Sequence[Lanes]]  # (row, column, width, mask) to the parts of the sums.


class Epilogue:
    """Made before the main loop, so that its first loads are under way meanwhile.

    The sums of several contractions lie side by side in the staging buffer. Partial ones are stored as they are.
    """

    def __init__(
        self,
        b: Builder,
        group: MatmulWorkload,
        staging: EpilogueBuffer,
        patch: Patch,
        part: Part,
        vectors: bool = True,
    ) -> None:
        self.b, self.group, self.staging, self.patch, self.part = b, group, staging, patch, part
        width, self.vectors, allowed = group.result_vectors
        self.columns, finishes = staging.columns // len(group.terms), ~part.is_partial
        in_vectors = b.size(allowed if vectors else ZERO, int32, "in_vectors") > 0
        # More chunks hide more latency, but leave no registers for reading whole tiles ahead.
        is_light = group.epilogue_instructions <= _LIGHT and not any(
            all(a.axes.intersection(factor.lines) for factor in group.factors) for a in group.epilogue_reads
        )
        unroll = 4 if is_light and width <= 8 and patch.pieces > 1 else 2
        loops = (
            _ChunkLoop(self, width, unroll, finishes & in_vectors),
            _ChunkLoop(self, 1, 8 if is_light else 4, finishes & ~in_vectors),
            _ChunkLoop(self, part.width, 4, part.is_partial, is_partial=True),
        )
        self._loops = [loop for loop in loops if not isinstance(loop.wanted, Const) or loop.wanted.value]
        b.comment("Start the epilogue's first loads.")
        self._loops[0].look_ahead()

    def run(self, source: Source, bring: Callable[[Value], None] | None = None) -> None:
        """`bring(piece)` puts a piece in the staging buffer."""
        for loop in self._loops:
            with self.b.when(loop.wanted):
                finishing = f"Epilogue: finish and store the results, {loop.width} at a time."
                self.b.comment("Leave this part's sums in scratch memory." if loop.is_partial else finishing)
                loop.run(source, bring)

    def run_in_cluster(self, blocks: int) -> None:
        """For `Patch.of_cluster`, when each block has staged its part's sums. None ends while another reads them."""
        b, ranks = self.b, [Const(k, int32) for k in range(blocks)] if blocks > 1 else [None]
        b.emit(ClusterBarrier() if blocks > 1 else Barrier())
        with b.when(b.thread < self.patch.threads // blocks):
            self.run(lambda i, j, n, mask: [self.staging.get(b, i, j, n, mask, rank) for rank in ranks])
        if blocks > 1:
            b.emit(ClusterArrive())
            b.emit(ClusterWait())


@dataclass(frozen=True)
class _Spot:
    """A chunk, with its place in the staging buffer and in the result."""

    scope: Scope
    in_staging: tuple[Value, Value]
    in_result: tuple[Value, Value]


class _ChunkLoop:
    """The loop for chunks of one width. Each step takes up to `unroll` of them."""

    def __init__(self, epilogue: Epilogue, width: int, unroll: int, wanted: Value, is_partial: bool = False) -> None:
        self.epilogue, self.b, self.width, self.wanted, self.is_partial = (
            epilogue,
            epilogue.b,
            width,
            wanted,
            is_partial,
        )
        self.in_row, threads = epilogue.columns // width, epilogue.patch.threads
        self.chunks = epilogue.staging.rows * self.in_row
        self.unroll = min(unroll, -(-self.chunks // threads))
        self.steps = -(-self.chunks // (threads * self.unroll))  # For each piece.
        self.same_columns = threads % self.in_row == 0
        self.ahead: Ahead = {}
        self.kept: dict[Term, list[Lanes]] = {}

    def look_ahead(self) -> None:
        if self.is_partial:
            return
        self._keep()
        with self.b.nested():
            ahead = self._read(self._spots(Const(0, int32), TRUE))
        if 0 < sum(map(len, ahead.values())) <= self._room:
            self.ahead = self._read(self._spots(Const(0, int32), self.wanted))

    @property
    def _room(self) -> int:
        return _MAX_EARLY_VALUES - sum(len(lanes) for held in self.kept.values() for lanes in held)

    def _keep(self) -> None:
        """Works out once what all rows have in common. Over pieces side by side, lanes share the columns out."""
        b, group, patch = self.b, self.epilogue.group, self.epilogue.patch
        columns, chunks = group.factors[1].lines, [patch.member % self.in_row]
        if patch.across > 1:
            chunks = [patch.member + first for first in range(0, patch.across * self.in_row, WARP)]
        for term in group.column_terms:
            if axes_of(term).isdisjoint(columns) and self._room:
                scope = self._scope(patch.row.like(0), patch.row.like(0), self.wanted)
                self.kept[term] = [scope[term][:1]]
            elif self.same_columns and len(chunks) * self.width <= self._room:
                starts = (patch.column + chunk * self.width for chunk in chunks)
                scopes = (self._scope(at.like(0), at, self.wanted & (at < b.size(group.n))) for at in starts)
                self.kept[term] = [scope[term] for scope in scopes]

    def _recall(self, term: Term, step: Value) -> Lanes:
        held, patch = self.kept[term], self.epilogue.patch
        if patch.across == 1 or axes_of(term).isdisjoint(self.epilogue.group.factors[1].lines):
            return held[0]
        first = step // self.steps % patch.across * self.in_row
        lanes, source = held[0], first % WARP + patch.member % self.in_row
        for k, later in enumerate(held[1:], 1):
            lanes = tuple(where(first < k * WARP, *pair) for pair in zip(lanes, later, strict=True))
        return tuple(self.b.from_lane(value, source) for value in lanes)

    def run(self, source: Source, bring: Callable[[Value], None] | None) -> None:
        b, patch = self.b, self.epilogue.patch
        count: Value = Const(self.steps * patch.pieces, int32)
        if patch.pieces == 1 and self.steps > 1:  # Rows past the end take no steps.
            rows = apply("minimum", patch.tile.end - patch.row, count.like(self.epilogue.staging.rows))
            span = patch.threads * self.unroll
            count = (apply("maximum", rows, rows.like(0)) * self.in_row + (span - 1)) // span

        def body(step: Value, carried: Sequence[Value]) -> Sequence[Value]:
            values = iter(carried)
            read = {key: tuple(next(values) for _ in lanes) for key, lanes in self.ahead.items()}
            following = (
                self._read(self._spots(step + 1, step + 1 < count)) if self.ahead and count.bounds.high > 1 else read
            )
            if bring:
                with b.when((step % self.steps).equals(0)):
                    bring(step // self.steps)
            spots = self._spots(step, TRUE)
            sums = [self._sums(source, spot) for spot in spots]
            kept = {term: self._recall(term, step) for term in self.kept}
            for spot in spots:
                spot.scope.known |= kept
            self._finish(spots, sums, read)
            return [value for lanes in following.values() for value in lanes]

        b.loop(0, count, 1, [value for lanes in self.ahead.values() for value in lanes], body, "step", ["read_ahead"])

    def _sums(self, source: Source, spot: _Spot) -> list[Lanes]:
        epilogue, (row, column) = self.epilogue, spot.in_staging
        starts = range(0, epilogue.staging.columns, epilogue.columns)
        return [_added(epilogue.group, source(row, column + k, self.width, spot.scope.chunk.whole)) for k in starts]

    def _finish(self, spots: Sequence[_Spot], sums: Sequence[Sequence[Lanes]], read: Ahead) -> None:
        group, matrix = self.epilogue.group, self.epilogue.patch.tile.batch_number
        if self.is_partial:
            for spot, own in zip(spots, sums, strict=True):
                leave_partial(self.b, group, self.epilogue.part, (matrix, *spot.in_result), own, spot.scope.chunk.whole)
            return
        read = read or self._read(spots)
        for k, (spot, lanes) in enumerate(zip(spots, sums, strict=True)):
            spot.scope.loaded |= {access: read.get((access, k)) or read[access, 0] for access, _ in read}
            finish(spot.scope, group, lanes)

    def _read(self, spots: Sequence[_Spot]) -> Ahead:
        """Of what is the same in every row, only the first chunk's: the others lie below it."""
        group, read = self.epilogue.group, {}
        given = {*group.terms, *self.kept}
        terms = postorder(group.fused.roots(group.fused.writes), lambda term: () if term in given else term.args)
        for access in dict.fromkeys(x.access for x in terms if isinstance(x, Read) and not (x.args or x in given)):
            repeats = self.same_columns and access.axes.isdisjoint(group.factors[0].lines)
            for k, spot in enumerate(spots[: 1 if repeats else None]):
                read[access, k] = _loaded(spot.scope, access)
        return read

    def _spots(self, step: Value, live: Value) -> list[_Spot]:
        b, group, patch, staging = self.b, self.epilogue.group, self.epilogue.patch, self.epilogue.staging
        piece, spots = step // self.steps if patch.pieces > 1 else step.like(0), []
        top = patch.row + piece // patch.across * patch.rows_apart
        left = patch.column + piece % patch.across * self.epilogue.columns
        first = (step % self.steps if patch.pieces > 1 else step) * (self.unroll * patch.threads) + patch.member
        for k in range(self.unroll):
            if self.same_columns:
                row, column = first // self.in_row + k * patch.threads // self.in_row, patch.member % self.in_row
            elif patch.pieces > 1 and self.in_row % patch.threads == 0:  # Down a column, whose address they share.
                band, strip = b.divide(step % self.steps, self.in_row // patch.threads)
                row, column = band * self.unroll + k, strip * patch.threads + patch.member
            else:
                row, column = (first + k * patch.threads) // self.in_row, (first + k * patch.threads) % self.in_row
            column *= self.width
            inside = live & (top + row < patch.tile.end) & (left + column < b.size(group.n))
            inside &= TRUE if self.chunks % (self.unroll * patch.threads) == 0 else row < staging.rows
            scope = self._scope(top + row, left + column, inside)
            spots.append(_Spot(scope, (row, column), (top + row, left + column)))
        return spots

    def _scope(self, row: Value, column: Value, inside: Value) -> Scope:
        group = self.epilogue.group
        point = group.point(self.b, self.epilogue.patch.tile.batch, row, column)
        if self.width == 1 or self.is_partial:
            return Scope(self.b, group, group.nest, Chunk.single(point, inside))
        chunk = Chunk.run(point, group.factors[1].lines[-1], self.width, inside, self.epilogue.vectors, frozenset())
        return Scope(self.b, group, group.nest, chunk)


def _loaded(scope: Scope, access: Access) -> Lanes:
    scope.preload([access])
    return scope.loaded[access]


def _added(group: MatmulWorkload, parts: Sequence[Lanes]) -> Lanes:
    return tuple(map(Combiner.of(group.term).tree, zip(*parts, strict=True)))
