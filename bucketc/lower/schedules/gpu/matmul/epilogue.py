"""A matmul's epilogue. Sums are staged in shared memory, so that a thread gets neighbouring columns.

That makes it a short loop over ordinary chunks, whatever the main loop and whatever the work.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType, int32, int64
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Launch, Pointer, Ring, Shared
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, split_constant, where
from bucketc.ir.plan import WORKSPACE
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, WARP, Gpu
from bucketc.lower.fusion.groups import Access
from bucketc.lower.schedules.common.chunks import Chunk
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.common.transfers import Lanes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, ceil_div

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

    batch_number: Value
    batch: Point
    row: Value
    column: Value
    member: Value
    threads: int
    pieces: int = 1
    across: int = 1
    rows_apart: int = 0


Source = Callable[[Value, Value, int, Value], Sequence[Lanes]]  # (row, column, width, mask) to the parts of the sums.


class Epilogue:
    """Made before the main loop, so that its first loads are under loop meanwhile.

    With `part`, the sums are stored as they are, for `add_parts` to finish.
    """

    def __init__(
        self,
        b: Builder,
        group: MatmulWorkload,
        staging: EpilogueBuffer,
        patch: Patch,
        part: Value | None = None,
        vectors: bool = True,
    ) -> None:
        self.b, self.group, self.staging, self.patch, self.part = b, group, staging, patch, part
        width, self.vectors, allowed = group.result_vectors
        in_vectors = b.size(allowed if vectors and part is None else ZERO, int32, "in_vectors") > 0
        # More chunks hide more latency, but leave no registers for reading whole tiles ahead.
        is_light = group.epilogue_instructions <= _LIGHT and not any(
            all(a.axes.intersection(factor.lines) for factor in group.factors) for a in group.epilogue_reads
        )
        unroll = 4 if is_light and width <= 8 and patch.pieces > 1 else 2
        loops = [_ChunkLoop(self, width, unroll, in_vectors), _ChunkLoop(self, 1, 4, ~in_vectors)]
        self._loops = [loop for loop in loops if not isinstance(loop.wanted, Const) or loop.wanted.value]
        b.comment("Start the epilogue's first loads.")
        self._loops[0].look_ahead()

    def run(self, source: Source, bring: Callable[[Value], None] | None = None) -> None:
        """`bring(piece)` puts a piece in the staging buffer."""
        for loop in self._loops:
            with self.b.when(loop.wanted):
                self.b.comment(f"Epilogue: finish and store the results, {loop.width} at a time.")
                loop.run(source, bring)


@dataclass(frozen=True)
class _Spot:
    """A chunk, with its place in the staging buffer and in the result."""

    scope: Scope
    in_staging: tuple[Value, Value]
    in_result: tuple[Value, Value]


class _ChunkLoop:
    """The loop for chunks of one width. Each step takes up to `unroll` of them."""

    def __init__(self, epilogue: Epilogue, width: int, unroll: int, wanted: Value) -> None:
        self.epilogue, self.b, self.width, self.wanted = epilogue, epilogue.b, width, wanted
        self.in_row, threads = epilogue.staging.columns // width, epilogue.patch.threads
        self.chunks = epilogue.staging.rows * self.in_row
        self.unroll = min(unroll, -(-self.chunks // threads))
        self.steps = -(-self.chunks // (threads * self.unroll))  # For each piece.
        self.same_columns = threads % self.in_row == 0
        self.ahead: Ahead = {}
        self.kept: dict[Access, list[Lanes]] = {}

    def look_ahead(self) -> None:
        if self.epilogue.part is not None:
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
        """Reads once what is the same in every row. Over pieces side by side, a warp's lanes share the columns out."""
        b, group, patch = self.b, self.epilogue.group, self.epilogue.patch
        rows, columns = (factor.lines for factor in group.factors)
        chunks = [patch.member % self.in_row]
        if patch.across > 1:
            chunks = [patch.member + first for first in range(0, patch.across * self.in_row, WARP)]
        for access in (a for a in group.epilogue_reads if not a.lookups and a.axes.isdisjoint(rows)):
            if access.axes.isdisjoint(columns) and self._room:
                scope = self._scope(patch.row.like(0), patch.row.like(0), self.wanted)
                self.kept[access] = [_loaded(scope, access)[:1]]
            elif self.same_columns and len(chunks) * self.width <= self._room:
                starts = (patch.column + chunk * self.width for chunk in chunks)
                scopes = (self._scope(at.like(0), at, self.wanted & (at < b.size(group.n))) for at in starts)
                self.kept[access] = [_loaded(scope, access) for scope in scopes]

    def _recall(self, access: Access, step: Value) -> Lanes:
        held, patch = self.kept[access], self.epilogue.patch
        if patch.across == 1 or access.axes.isdisjoint(self.epilogue.group.factors[1].lines):
            return held[0]
        first = step // self.steps % patch.across * self.in_row
        lanes, source = held[0], first % WARP + patch.member % self.in_row
        for k, later in enumerate(held[1:], 1):
            lanes = tuple(where(first < k * WARP, *pair) for pair in zip(lanes, later, strict=True))
        return tuple(self.b.from_lane(value, source) for value in lanes)

    def run(self, source: Source, bring: Callable[[Value], None] | None) -> None:
        b, group, patch = self.b, self.epilogue.group, self.epilogue.patch
        count: Value = Const(self.steps * patch.pieces, int32)
        if patch.pieces == 1 and self.steps > 1:  # Rows past the end take no steps.
            rows = apply("minimum", b.size(group.m) - patch.row, count.like(self.epilogue.staging.rows))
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
            sums = [_added(group, source(*spot.in_staging, self.width, spot.scope.chunk.whole)) for spot in spots]
            kept = {access: self._recall(access, step) for access in self.kept}
            for spot in spots:
                spot.scope.loaded |= kept
            self._finish(spots, sums, read)
            return [value for lanes in following.values() for value in lanes]

        b.loop(0, count, 1, [value for lanes in self.ahead.values() for value in lanes], body, "step", ["read_ahead"])

    def _finish(self, spots: Sequence[_Spot], sums: Sequence[Lanes], read: Ahead) -> None:
        b, group, part = self.b, self.epilogue.group, self.epilogue.part
        if part is not None:
            matrix = part * b.size(group.batches) + self.epilogue.patch.batch_number
            for spot, lanes in zip(spots, sums, strict=True):
                place = (matrix * b.size(group.m) + spot.in_result[0]).to(int64) * b.size(group.n, int64)
                b.store(_parts(group), place + spot.in_result[1].to(int64), lanes, spot.scope.chunk.whole)
            return
        read = read or self._read(spots)
        for k, (spot, lanes) in enumerate(zip(spots, sums, strict=True)):
            spot.scope.loaded |= {access: read.get((access, k)) or read[access, 0] for access, _ in read}
            _write(spot.scope, group, lanes)

    def _read(self, spots: Sequence[_Spot]) -> Ahead:
        """Of what is the same in every row, only the first chunk's: the others lie below it."""
        group, read = self.epilogue.group, {}
        for access in (access for access in group.epilogue_reads if not access.lookups and access not in self.kept):
            repeats = self.same_columns and access.axes.isdisjoint(group.factors[0].lines)
            for k, spot in enumerate(spots[: 1 if repeats else None]):
                read[access, k] = _loaded(spot.scope, access)
        return read

    def _spots(self, step: Value, live: Value) -> list[_Spot]:
        b, group, patch, staging = self.b, self.epilogue.group, self.epilogue.patch, self.epilogue.staging
        piece, spots = step // self.steps if patch.pieces > 1 else step.like(0), []
        top = patch.row + piece // patch.across * patch.rows_apart
        left = patch.column + piece % patch.across * staging.columns
        first = (step % self.steps if patch.pieces > 1 else step) * (self.unroll * patch.threads) + patch.member
        for k in range(self.unroll):
            if self.same_columns:
                row, column = first // self.in_row + k * patch.threads // self.in_row, patch.member % self.in_row
            else:
                row, column = (first + k * patch.threads) // self.in_row, (first + k * patch.threads) % self.in_row
            column *= self.width
            inside = live & (top + row < b.size(group.m)) & (left + column < b.size(group.n))
            inside &= TRUE if self.chunks % (self.unroll * patch.threads) == 0 else row < staging.rows
            scope = self._scope(top + row, left + column, inside)
            spots.append(_Spot(scope, (row, column), (top + row, left + column)))
        return spots

    def _scope(self, row: Value, column: Value, inside: Value) -> Scope:
        group = self.epilogue.group
        point = group.point(self.b, self.epilogue.patch.batch, row, column)
        if self.width == 1:
            return Scope(self.b, group, group.nest, Chunk.single(point, inside))
        chunk = Chunk.run(point, group.factors[1].lines[-1], self.width, inside, self.epilogue.vectors, frozenset())
        return Scope(self.b, group, group.nest, chunk)


def _loaded(scope: Scope, access: Access) -> Lanes:
    scope.preload([access])
    return scope.loaded[access]


def add_parts(group: MatmulWorkload, parts: int, gpu: Gpu, facts: Facts, name: str) -> Launch:
    """Adds up what the blocks of a split left in scratch memory, always in the same order, and finishes the work."""
    threads = min(128, gpu.max_threads)
    b = Builder(facts, int32, ceil_div(group.elements, threads), threads)
    number, count = b.tile * threads + b.thread, b.size(group.elements)
    rest, column = b.divide(number, group.n)
    matrix, row = b.divide(rest, group.m)
    chunk = Chunk.single(group.point(b, b.unflatten(matrix, group.batch), row, column), number < count)
    scope = Scope(b, group, group.nest, chunk)
    b.comment("Add up the parts of K, and run the epilogue.")
    scope.preload(group.epilogue_reads)
    _write(
        scope, group, _added(group, [b.load(_parts(group), number + count * k, 1, chunk.whole) for k in range(parts)])
    )
    return b.finish(name)


def _parts(group: MatmulWorkload) -> Pointer:
    return Pointer(WORKSPACE.size, Combiner.of(group.term).dtype)


def _added(group: MatmulWorkload, parts: Sequence[Lanes]) -> Lanes:
    return tuple(map(Combiner.of(group.term).tree, zip(*parts, strict=True)))


def _write(scope: Scope, group: MatmulWorkload, sums: Lanes) -> None:
    term = group.term
    scope.known[term] = sums if term.dtype.is_float else tuple(map(Combiner.of(term).finish, sums))
    scope.write(group.fused.writes)
