"""Computes a group's terms at the points that one thread holds. Every schedule is built on this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from bucketc.ir.dtypes import int32, int64
from bucketc.ir.kernel.builder import Builder, looked_up
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Const, Value, apply, bitcast, where
from bucketc.ir.plan import FAULT
from bucketc.lower.fusion.groups import Write
from bucketc.lower.fusion.terms import (
    Access,
    Checked,
    Compute,
    Inside,
    Number,
    Position,
    Read,
    Searched,
    Term,
    zero_padded,
)
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.transfers import Lanes, Run, Transfers
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Size
from bucketc.traversal import postorder


class Scope:
    """The values of terms at one chunk. Terms that are the same along a row come from `row`."""

    def __init__(
        self,
        b: Builder,
        group: LoopWorkload,
        nest: LoopNest,
        chunk: Chunk,
        on_gpu: bool = True,
        row: Scope | None = None,
    ) -> None:
        self.b, self.group, self.nest, self.chunk, self.on_gpu, self.row = b, group, nest, chunk, on_gpu, row
        self.known: dict[Term, Lanes] = {}
        self.loaded: dict[Access, Lanes] = {}
        self._runs: dict[Run, Lanes] = {}

    def along(self, chunk: Chunk) -> Scope:
        return Scope(self.b, self.group, self.nest, chunk, self.on_gpu, self)

    def prepare(self, roots: Iterable[Term]) -> None:
        """In a row's scope, before a loop: work out what the loop needs and does not change."""
        fused = self.group.fused
        self.fetch(term for term in fused.needed(roots) if term not in fused.varying)

    def fetch(self, roots: Iterable[Term]) -> None:
        for term in self._pending(roots):
            self.known[term] = self._evaluate(term)

    def preload(self, reads: Iterable[Access]) -> None:
        """Issue those loads that need wait for no reduction. Done for all chunks first, they overlap."""
        for access in reads:
            if access not in self.group.fused.late_reads:
                self._read(access)

    def __getitem__(self, term: Term) -> Lanes:
        self.fetch([term])
        return self.known[term]

    def at_points(self, term: Term) -> Lanes:
        """A value for each point, even if they are all the same."""
        values = self[term]
        return values * len(self.chunk.points) if len(values) == 1 else values

    def operands(self, term: Term, combiner: Combiner) -> list[Value]:
        """What each point adds to a reduction or a scan."""
        values = (value.to(combiner.dtype) for value in self.at_points(term))
        return [where(mask, value, combiner.start) for value, mask in zip(values, self.chunk.existing, strict=True)]

    def reduced(self, term: Term, combiner: Combiner) -> Value:
        """What the whole chunk adds to a reduction."""
        if self.chunk.some is not self.chunk.whole:
            return combiner.tree(self.operands(term, combiner))
        total = combiner.tree([value.to(combiner.dtype) for value in self.at_points(term)])
        return where(self.chunk.whole, total, combiner.start)

    def write(self, writes: Sequence[Write], mask: Value = TRUE) -> None:
        if not self.on_gpu:  # In a bucket where an array is empty its strides may be 0, as if lanes met.
            writes = [write for write in writes if self.b.facts.bounds(write.access.buffer.elements).high > 0]
        # Every load comes before any store, so an output may be one of the inputs.
        self.fetch(self.group.fused.roots(writes))
        done = self._transfers(()).store_runs({x.access: self.at_points(x.term) for x in writes}, mask)
        for write in (write for write in writes if write.access not in done):
            self._transfers(write.access.lookups).store(write.access, self.at_points(write.term), mask, write.mode)

    def _is_rows(self, term: Term) -> bool:
        return self.row is not None and term not in self.group.fused.varying

    def _pending(self, roots: Iterable[Term]) -> list[Term]:
        terms = postorder(roots, lambda term: () if term in self.known or self._is_rows(term) else term.args)
        return [term for term in terms if term not in self.known]

    def _transfers(self, names: Iterable[str]) -> Transfers:
        lookups = {name: self[self.group.fused.lookups[name]] for name in names}
        points = tuple(
            {**point, **{looked_up(name): lanes[k % len(lanes)] for name, lanes in lookups.items()}}
            for k, point in enumerate(self.chunk.points)
        )
        return Transfers(self.b, self.nest, replace(self.chunk, points=points) if lookups else self.chunk, self._runs)

    def _read(self, access: Access) -> Lanes:
        if access not in self.loaded:
            self.loaded[access] = self._transfers(access.lookups).load(access)
        return self.loaded[access]

    def _evaluate(self, term: Term) -> Lanes:
        if self.row and self._is_rows(term):
            return self.row[term]
        args = [self.known[arg] for arg in term.args]
        match term:
            case Read():
                return self._read(term.access)
            case Inside():
                return self._transfers(term.lookups).allowed([term.guard])
            case Compute(op="where") if (read := zero_padded(term)) and self._loads_zeros(read.access):
                return self[read]
            case Position():
                return self._transfers(term.lookups).position(term.index)
            case Number():
                return (number_value(self.b, term),)
            case Checked():
                self._flag(term.number, args[1])
                return args[0]
            case Searched():
                return self._search(term, args[0])
        assert isinstance(term, Compute), "a schedule defines each reduction before it is used"
        width = max(map(len, args))
        if self.on_gpu and legalise.divides_by_reciprocal(term) and len(args[1]) == 1 and (self.row or width > 1):
            return legalise.by_reciprocal(args[0], args[1][0])
        if self.on_gpu and self.row and term.op in legalise.SLOW_AT_ZERO:
            args = [
                self._ones_outside(arg) if x in self.group.fused.varying else arg
                for x, arg in zip(term.args, args, strict=True)
            ]
        return tuple(legalise.compute(term, [arg[k % len(arg)] for arg in args], self.on_gpu) for k in range(width))

    def _loads_zeros(self, access: Access) -> bool:
        """Whether its guards mask whole loads, which then give zeros."""
        axis, positions = self.chunk.axis, (self.nest.positions[guard.position] for guard in access.guards)
        return len(self.chunk.points) == 1 or (axis is not None and all(axis not in x.axes for x in positions))

    def _ones_outside(self, values: Lanes) -> Lanes:
        masks = self.chunk.existing if len(values) > 1 else [self.chunk.some]
        return tuple(where(mask, value, 1) for value, mask in zip(values, masks, strict=True))

    def _flag(self, number: int, failed: Lanes) -> None:
        masks = self.chunk.masks if len(failed) > 1 else [self.chunk.some]
        somewhere = reduce(Value.__or__, map(Value.__and__, failed, masks))
        self.b.store(Pointer(FAULT.size, int32), 0, [Const(number + 1, int32)], somewhere, "any")

    def _search(self, term: Searched, values: Lanes) -> Lanes:
        """Binary search, one bit of the answer in each step. NaN sorts last."""
        b, (probe,), (guard,) = self.b, term.access.lookups, term.access.guards
        steps = b.size(sizes.apply("ceil_log2", guard.extent + 1), int64, "halvings")

        def before(a: Value, c: Value) -> Value:
            return (a < c) | (a.equals(a) & ~c.equals(c))

        def step(done: Value, counts: Sequence[Value]) -> list[Value]:
            bit, result = apply("bitwise_left_shift", Const(1, int64), steps - 1 - done), []
            for count, value in zip(counts, values, strict=True):
                at = Transfers(b, self.nest, Chunk.single({looked_up(probe): count + bit - 1}))
                (entry,) = at.load(term.access)
                passed = ~before(value, entry) if term.right else before(entry, value)
                result.append(where(passed & (count + bit <= b.size(guard.extent, int64)), count + bit, count))
            return result

        return tuple(b.loop(0, steps, 1, [Const(0, int64)] * len(values), step, "halving", ["found"]))


def number_value(b: Builder, term: Number) -> Value:
    if not isinstance(term.value, Size):
        return Const(term.value, term.dtype.widened)
    word = b.size(term.value, int64)
    return bitcast(word, term.dtype) if term.dtype.is_float else word


def preload_together(scopes: Sequence[Scope], reads: Sequence[Access]) -> None:
    """A gather waits for its index, so the loads of all the chunks' indices go first."""
    for batch in ([access for access in reads if not access.lookups], reads):
        for scope in scopes:
            scope.preload(batch)
