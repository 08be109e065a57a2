"""Reads a matmul's operand through registers, element by element or, where it is computed, in vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import chain
from typing import NamedTuple

from bucketc.ir.dtypes import DType, uint32, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Barrier, Pointer, Shared
from bucketc.ir.kernel.values import TRUE, Value, bitcast, least, packed, where
from bucketc.ir.targets import VECTOR_BYTES, WARP
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access, Reduction
from bucketc.lower.schedules.common.loops.accumulate import accumulate
from bucketc.lower.schedules.common.matmul.codes import Codes
from bucketc.lower.schedules.common.matmul.factor import Factor, reads_of
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.common.points.transfers import Lanes
from bucketc.lower.schedules.gpu.reduce.all_reduce import RowAllReduce

_QUAD, _VECTORS_AT_ONCE = 4, 4
_ROWS_AT_ONCE = 4  # Of a warp that works out their statistics.


class Spot(NamedTuple):
    """A place in an operand, which may lie outside it."""

    line: Value
    depth: Value
    wanted: Value = TRUE


def is_same_bits(source: DType, staged: DType) -> bool:
    return source.itemsize == staged.itemsize


class Reader:
    """Of one matrix. Loads start at once, and what they bring is worked on where it is first used.

    Past the end of K it gives zeros, which add nothing to a sum. Vectors need dense arrays.
    """

    def __init__(self, b: Builder, group: MatmulWorkload, factor: Factor, staged: DType, batch: Point) -> None:
        self.b, self.group, self.factor, self.staged, self.batch = b, group, factor, staged, batch
        self.width, self._statistics = (
            VECTOR_BYTES // staged.itemsize,
            dict[Reduction, Callable[[Value, Value], Value]](),
        )
        self._is_raw = is_same_bits(factor.dtype, staged) and not factor.is_computed
        self.carried = unsigned(staged) if self._is_raw else legalise.in_memory(staged)  # What elements are stored as.

    def elements(self, spots: Sequence[Spot]) -> list[Value]:
        b, factor = self.b, self.factor
        if factor.is_computed:
            values = [scope[factor.term][0] for scope in self._scopes(spots, None, factor.reads)]
            own = (
                where(self._is_inside(at), x.to(self.staged.widened), 0) for at, x in zip(spots, values, strict=True)
            )
            return [legalise.for_store(value, self.staged) for value in own]
        source = Pointer(factor.address, self.carried if self._is_raw else legalise.in_memory(factor.dtype))
        values = [b.load(source, b.offset(factor.offset, self.point(at)), 1, self._is_inside(at))[0] for at in spots]
        return values if self._is_raw else [legalise.from_load(x, factor.dtype).to(self.staged.widened) for x in values]

    def vectors(self, spots: Sequence[Spot], mn_major: bool, count: int = 1) -> list[list[Value]]:
        """The words of `count` vectors of a computed operand from each spot, along the lines or along K."""
        if not mn_major and (codes := Codes.of(self.group, self.factor, count * self.width)):
            return [self._decoded(codes, spot) for spot in spots]
        if count > 1:
            depths = {id(x.depth): [x.depth + k * self.width for k in range(count)] for x in spots}
            parts = ([x._replace(depth=depths[id(x.depth)][k]) for x in spots] for k in range(count))
            return [list(chain(*each)) for each in zip(*(self.vectors(x, mn_major) for x in parts), strict=True)]
        scopes = self._scopes(spots, mn_major, self.factor.reads)
        return [[where(x.chunk.whole, y, 0) for y in self._as_words(x.at_points(self.factor.term))] for x in scopes]

    def _as_words(self, values: Sequence[Value]) -> list[Value]:
        return as_words([legalise.for_store(value, self.staged) for value in values], self.carried)

    def _decoded(self, codes: Codes, spot: Spot) -> list[Value]:
        words, (zero, scale) = codes.words(self.b, self.point(spot), self._is_inside(spot)), self.scaling(codes, spot)
        return (
            codes.pairs(codes.spread(words), zero, scale)
            if codes.comes_in_pairs
            else self._as_words(codes.values(words, zero, scale))
        )

    def scaling(self, codes: Codes, spot: Spot) -> list[Value]:
        """The zero and the scale of a run. Outside the operand a scale is 0, and so no code needs a mask."""
        scope = Scope(self.b, self.group, self.group.usual, Chunk.single(self.point(spot), self._is_inside(spot)))
        return [scope[term][0] for term in codes.scaling]

    def prepare(self, first: Value, count: int, in_vectors: bool) -> None:
        """The block works out what a norm needs of so many rows, from the first. Each has a warp."""
        b, terms, lane = self.b, self.factor.statistics, self.b.thread % WARP
        if not terms:
            return
        combiners, width = (
            [Combiner.of(x) for x in terms for _ in range(_ROWS_AT_ONCE)],
            self.width if in_vectors else 1,
        )
        reads = tuple(dict.fromkeys(access for term in terms for access in reads_of(term)))
        buffers = [Shared(Combiner.of(term).dtype, count) for term in terms]

        def some_rows(row: Value, _: Sequence[Value]) -> Sequence[Value]:
            def items(start: Value) -> list[Value]:
                depth = start + lane * width
                spots = [Spot(first + row + k, depth) for k in range(_ROWS_AT_ONCE)]
                scopes = self._scopes(spots, False if in_vectors else None, reads)
                return [scope.reduced(term.args[0], Combiner.of(term)) for term in terms for scope in scopes]

            own = accumulate(b, combiners, 0, b.size(self.group.k), WARP * width, items)
            for k, total in enumerate(RowAllReduce(b, WARP, [terms]).combine(combiners, own)):
                b.store(buffers[k // _ROWS_AT_ONCE], row + k % _ROWS_AT_ONCE, [total], lane.equals(0))
            return ()

        b.comment("Prologue: reduce each row of the operand.")
        rows, step = least(b.size(volume(self.factor.lines)) - first, count), b.max_threads // WARP * _ROWS_AT_ONCE
        b.loop(b.thread // WARP * _ROWS_AT_ONCE, rows, step, (), some_rows, "row")
        b.emit(Barrier())
        for term, buffer in zip(terms, buffers, strict=True):
            self._statistics[term] = partial(lambda own, line, inside: b.load(own, line - first, 1, inside)[0], buffer)

    def prepare_in_quads(self, line: Value) -> None:
        """The same for 8 rows, where each 4 lanes of every warp only ever read their own `line`, as in mma.sync."""
        b, terms, warps = self.b, self.factor.statistics, self.b.max_threads // WARP
        if not terms:
            return
        combiners, in_quad, warp = list(map(Combiner.of, terms)), RowAllReduce(b, _QUAD, [terms]), b.thread // WARP
        reads, row = tuple(dict.fromkeys(x for term in terms for x in reads_of(term))), b.thread % WARP // _QUAD

        span = warps * _QUAD * self.width
        reach = int(min(b.facts.bounds(self.group.k).high, _VECTORS_AT_ONCE * span))

        def items(start: Value) -> list[Value]:
            depth = start + (warp * _QUAD + b.thread % _QUAD) * self.width
            scopes = self._scopes([Spot(line, depth + k) for k in range(0, max(reach, 1), span)], False, reads)
            pairs = zip(terms, combiners, strict=True)
            return [each.tree([scope.reduced(term.args[0], each) for scope in scopes]) for term, each in pairs]

        b.comment("Prologue: reduce each row of the operand.")
        own = accumulate(b, combiners, 0, b.size(self.group.k), _VECTORS_AT_ONCE * span, items)
        buffers = [Shared(each.dtype, warps * WARP // _QUAD) for each in combiners]
        for buffer, total in zip(buffers, in_quad.combine(combiners, own), strict=True):
            b.store(buffer, b.thread // _QUAD, [total], (b.thread % _QUAD).equals(0))
        b.emit(Barrier())
        places = [(b.thread % _QUAD + k) * (WARP // _QUAD) + row for k in range(0, warps, _QUAD)]
        own = [each.tree([b.load(x, at)[0] for at in places]) for each, x in zip(combiners, buffers, strict=True)]
        for term, total in zip(terms, in_quad.combine(combiners, own), strict=True):
            self._statistics[term] = partial(lambda known, *_: known, total)

    def point(self, spot: Spot) -> Point:
        b, factor = self.b, self.factor
        return {**self.batch, **b.unflatten(spot.line, factor.lines), **b.unflatten(spot.depth, factor.depth)}

    def _is_inside(self, spot: Spot) -> Value:
        b, factor = self.b, self.factor
        return spot.wanted & (spot.line < b.size(volume(factor.lines))) & (spot.depth < b.size(volume(factor.depth)))

    def _scopes(self, spots: Sequence[Spot], mn_major: bool | None, reads: Sequence[Access]) -> list[Scope]:
        """Of vectors in this order, or with None of single elements. Their loads are under way."""
        group, factor, scopes = self.group, self.factor, []
        for spot in spots:
            point, inside = self.point(spot), self._is_inside(spot)
            if mn_major is None:
                scopes.append(Scope(self.b, group, group.nest, Chunk.single(point, inside)))
            else:
                axis = factor.axes(mn_major)[0][-1]
                chunk = Chunk.run(point, axis, self.width, inside, *group.vectors_of(factor, axis, self.width))
                scopes.append(Scope(self.b, group, group.usual, chunk))
            for term, total in self._statistics.items():
                scopes[-1].known[term] = (Combiner.of(term).finish(total(spot.line, inside)),)
        for access in sorted(reads, key=lambda access: bool(access.lookups)):
            self._load_once(access, spots, scopes)
        return scopes

    def _load_once(self, access: Access, spots: Sequence[Spot], scopes: Sequence[Scope]) -> None:
        """Spots at one depth share what is the same in all lines. The first exists if any does."""
        loaded: dict[int, Lanes] = {}
        for spot, scope in zip(spots, scopes, strict=True):
            key = id(spot.depth if access.axes.isdisjoint(self.factor.lines) and not access.lookups else scope)
            if key in loaded:
                scope.loaded[access] = loaded[key]
            scope.preload([access])
            if access in scope.loaded:
                loaded[key] = scope.loaded[access]


def as_words(values: Sequence[Value], dtype: DType) -> list[Value]:
    count = 4 // dtype.itemsize
    groups = [values[start : start + count] for start in range(0, len(values), count)]
    if dtype.is_float:
        return [packed(own[0], own[1], dtype) if count > 1 else bitcast(own[0], uint32) for own in groups]
    shifted = ([x.to(dtype).to(uint32) * (1 << k * dtype.bits) for k, x in enumerate(own)] for own in groups)
    return [reduce(Value.__or__, parts) for parts in shifted]
