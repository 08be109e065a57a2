"""Reads a matmul's operand through registers, element by element or, where it is computed, in vectors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from bucketc.ir.dtypes import DType, uint32, unsigned
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Value, bitcast, packed, where
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Access, Term
from bucketc.lower.schedules.common import legalise
from bucketc.lower.schedules.common.accumulate import accumulate
from bucketc.lower.schedules.common.chunks import Chunk
from bucketc.lower.schedules.common.legalise import Combiner
from bucketc.lower.schedules.common.matmul_factor import Factor, reads_of
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.points import Scope
from bucketc.lower.schedules.common.transfers import Lanes
from bucketc.lower.schedules.gpu.reduce.all_reduce import RowAllReduce

MOST_NORMED_ROWS = 8  # Every block works out the statistics of them all.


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
        self.width, self._statistics = VECTOR_BYTES // staged.itemsize, dict[Term, Sequence[Value]]()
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

    def vectors(self, spots: Sequence[Spot], mn_major: bool) -> list[list[Value]]:
        """The four words of a computed operand that start at each spot, and run along the lines or along K."""
        scopes, found = self._scopes(spots, mn_major, self.factor.reads), []
        for scope in scopes:
            values = scope[self.factor.term]
            stored = [legalise.for_store(values[k % len(values)], self.staged) for k in range(self.width)]
            found.append([where(scope.chunk.whole, word, 0) for word in as_words(stored, self.carried)])
        return found

    def prepare(self, in_vectors: bool) -> None:
        """The whole block works out what a norm needs of each row."""
        b, terms = self.b, self.factor.statistics
        if not terms:
            return
        rows = range(int(min(b.facts.bounds(volume(self.factor.lines)).high, MOST_NORMED_ROWS)))
        combiners, width = [Combiner.of(term) for term in terms for _ in rows], self.width if in_vectors else 1
        reads = tuple(dict.fromkeys(access for term in terms for access in reads_of(term)))

        def items(depth: Value) -> list[Value]:
            scopes = self._scopes([Spot(depth.like(k), depth) for k in rows], False if in_vectors else None, reads)
            return [scope.reduced(term.args[0], Combiner.of(term)) for term in terms for scope in scopes]

        b.comment("Prologue: reduce each row of the operand.")
        own = accumulate(b, combiners, b.thread * width, b.size(self.group.k), b.max_threads * width, items)
        totals = iter(RowAllReduce(b, b.max_threads, [terms]).combine(combiners, own))
        self._statistics = {term: [Combiner.of(term).finish(next(totals)) for _ in rows] for term in terms}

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
            for term, totals in self._statistics.items():
                picks = enumerate(totals[1:], 1)
                own = reduce(lambda x, pick: where(spot.line.equals(pick[0]), pick[1], x), picks, totals[0])
                scopes[-1].known[term] = (own,)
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
