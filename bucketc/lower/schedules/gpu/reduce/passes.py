"""The launches of a streamed schedule: loops along the rows, for the rounds of reductions and for the writing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import chain, cycle, islice

from bucketc.ir.dtypes import float32, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Launch, Pointer
from bucketc.ir.kernel.values import Const, Value, where
from bucketc.lower.fusion.terms import Reduction, Term
from bucketc.lower.schedules.common.loops.accumulate import accumulate, accumulate_knowing
from bucketc.lower.schedules.common.loops.deviations import deviations_of, mean_of, moved_by
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.common.points.scope import Scope
from bucketc.lower.schedules.gpu.reduce.all_reduce import ColumnAllReduce, RowAllReduce
from bucketc.lower.schedules.gpu.reduce.cut import Cut
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, Size, maximum

Stage = Sequence[Reduction]
Partials = Mapping[Reduction | None, Pointer]  # Where the parts leave each total. Under None is their count of points.
_MOST_LOADED = 32  # Partial totals in one step of a thread.
_COUNT = Combiner("add", float32, Const(0, float32), float32)


class Pass:
    """One launch, in which `parts` blocks share each tile of rows."""

    def __init__(self, cut: Cut, facts: Facts, parts: Size) -> None:
        schedule, self.cut, self.fused, self.parts = cut.schedule, cut, cut.group.fused, parts
        cluster, self.deviations = parts if schedule.is_clustered else ONE, deviations_of(self.fused)
        b = self.b = Builder(facts, int64 if schedule.wide else int32, cut.tiles * parts, schedule.threads, cluster)
        stages = self.fused.stages
        self.all_reduce = (
            ColumnAllReduce(b, cut.side_by_side, cut.rows.width, stages)
            if schedule.columns
            else RowAllReduce(b, schedule.lanes, stages)
        )
        self.lane, self.part, self.first_row, self.rows = cut.place(b, parts)
        self.lead = cut.row.lead(b, self.rows.chunk.points[0])

    def whole(self) -> Launch:
        if self.deviations:
            (first, second), (own, squares, count) = self.fused.stages, self._reduce_with_squares()
            self._define(first, self.all_reduce.combine(self._combiners(first), own))
            self._define(second, self._squares_about(self._centres(), own, squares, count))
        else:
            for stage in self.fused.stages:
                self._define(stage, self._reduce(stage))
        self._write()
        return self.b.finish(self.cut.schedule.name)

    def one_round(self, k: int, partials: Partials) -> Launch:
        """Add up what the earlier rounds left, then do round k, or after the last one the writing."""
        stages = self.fused.stages
        for stage in stages[:k]:
            self._define(stage, self._collect(stage, partials))
        if k == len(stages):
            self._write()
        elif self.deviations:
            self._leave([partials[term] for term in (*stages[0], None, *stages[1])], self._both_rounds_of_part())
        else:
            self._leave([partials[term] for term in stages[k]], self._reduce(stages[k]))
        return self.b.finish(f"{self.cut.schedule.name}_{k}")

    def _leave(self, places: Sequence[Pointer], totals: Sequence[Value]) -> None:
        self.b.comment("Leave this part's totals in scratch memory.")
        left = iter(totals)
        for place in places:
            for at, count, mask in self._partials(self.part):
                self.b.store(place, at, list(islice(left, count)), mask & self.lane.equals(0))

    def _partials(self, part: Value, to_read: bool = False) -> list[tuple[Value, int, Value]]:
        """Where a part's totals for this thread's rows are: each run's offset, its length, and its mask."""
        b, chunk, start = self.b, self.rows.chunk, part.to(int64) * self.b.size(self.cut.group.rows, int64)
        if not self.cut.rows.gap:
            return [(start + self.first_row.to(int64), self.cut.rows.width, chunk.whole)]
        axes = self.cut.nest.kept
        start += b.offset(flatten([axis.size for axis in axes], [axis.extent for axis in axes]), chunk.points[0])
        masks = chunk.existing if to_read else chunk.masks
        return [(start + k * chunk.gap, 1, mask) for k, mask in enumerate(masks)]

    def _combiners(self, stage: Stage) -> list[Combiner]:
        """One for each reduction and each row that a thread holds."""
        return [Combiner.of(term) for term in stage for _ in range(self.cut.rows.width)]

    def _define(self, stage: Stage, totals: Sequence[Value]) -> None:
        width = self.cut.rows.width
        for k, term in enumerate(stage):
            self.rows.known[term] = tuple(map(Combiner.of(term).finish, totals[k * width : (k + 1) * width]))

    def _loop_bounds(self) -> tuple[Value, Value, Value]:
        b, cut = self.b, self.cut
        stop, step = b.size(cut.row.count, name="chunks"), b.size(self.parts * cut.span, name="step")
        return self.part * cut.span + self.lane, stop, step

    def _step(self, first: Value, roots: Sequence[Term]) -> list[Scope]:
        numbers = [first + k * self.cut.schedule.lanes for k in range(self.cut.schedule.unroll)]
        return self.cut.scopes(self.rows, numbers, self.lead, roots)

    def _reduce(self, stage: Stage) -> list[Value]:
        self.b.comment("Reduce the row: each thread loops over its share, and then the threads combine.")
        combiners, needed = self._combiners(stage), self.fused.roots_of_round(stage)

        def items(first: Value) -> list[Value]:
            scopes = self._step(first, needed)
            result = self._totals(stage, scopes)
            for scope in scopes:
                scope.write(self.fused.writes_beside(stage))
            return result

        self.rows.prepare(needed)
        return self.all_reduce.combine(combiners, accumulate(self.b, combiners, *self._loop_bounds(), items))

    def _totals(self, stage: Stage, scopes: Sequence[Scope]) -> list[Value]:
        result: list[Value] = []
        for term, combiner in zip(stage, map(Combiner.of, stage), strict=True):
            if self.cut.schedule.columns:
                result += map(combiner.tree, zip(*(x.operands(term.args[0], combiner) for x in scopes), strict=True))
            else:
                result.append(combiner.tree([scope.reduced(term.args[0], combiner) for scope in scopes]))
        return result

    def _reduce_with_squares(self) -> tuple[Sequence[Value], Sequence[Value], Value]:
        """A thread's totals of the first round, its squares about its own means, and its count of points."""
        (first, second), b, width = self.fused.stages, self.b, self.cut.rows.width
        b.comment("Loop over this thread's share of the row, and keep the squares about the mean so far.")
        roots, at = self.fused.roots_of_round(first), len(first) * width

        def items(start: Value, so_far: Sequence[Value]) -> list[Value]:
            scopes, squares = self._step(start, roots), list[Value]()
            totals, rows = self._totals(first, scopes), self._by_row([x.chunk.existing for x in scopes])
            more = reduce(Value.__add__, (mask.to(b.index) for mask in rows[0]))
            before, after = so_far[-1].to(float32), (so_far[-1] + more).to(float32)
            operands = (
                self._by_row([x.at_points(total.args[0]) for x in scopes]) for total, _ in self.deviations.values()
            )
            sums = self._sums(so_far), self._sums(totals)
            for values, masks, old, new in zip(chain(*operands), rows * len(second), *sums, strict=True):
                mean = mean_of(old + new, after)
                distances = (where(mask, value - mean, 0.0) for value, mask in zip(values, masks, strict=True))
                squares.append(_COUNT.tree([moved_by(old, before, mean), *(x * x for x in distances)]))
            return [*totals, *squares, more]

        self.rows.prepare(roots)
        combiners = [*self._combiners((*first, *second)), Combiner("add", b.index, Const(0, b.index), b.index)]
        *totals, count = accumulate_knowing(b, combiners, *self._loop_bounds(), items)
        return totals[:at], totals[at:], count.to(float32)

    def _by_row(self, chunks: Sequence[Sequence[Value]]) -> list[Sequence[Value]]:
        """What some chunks have at their points, for each row that a thread holds."""
        return list(zip(*chunks, strict=True)) if self.cut.schedule.columns else [list(chain(*chunks))]

    def _sums(self, totals: Sequence[Value]) -> list[Value]:
        """Of the first round's totals, the one that goes with each of the second's."""
        first, width = self.fused.stages[0], self.cut.rows.width
        return [totals[first.index(each.total) * width + k] for each in self.deviations.values() for k in range(width)]

    def _centres(self) -> list[Value]:
        return [value for each in self.deviations.values() for value in self.rows.at_points(each.centre)]

    def _squares_about(
        self, centres: Sequence[Value], own: Sequence[Value], squares: Sequence[Value], count: Value
    ) -> list[Value]:
        """The second round's totals, from what each thread has by itself."""
        each = zip(squares, self._sums(own), centres, strict=True)
        moved = [square + moved_by(total, count, centre) for square, total, centre in each]
        return self.all_reduce.combine(self._combiners(self.fused.stages[1]), moved)

    def _both_rounds_of_part(self) -> list[Value]:
        """The block's first totals, its counts, and its squares about its own means."""
        (own, squares, count), width = self._reduce_with_squares(), self.cut.rows.width
        combiners = [*self._combiners(self.fused.stages[0]), *[_COUNT] * width]
        totals = self.all_reduce.combine(combiners, [*own, *[count] * width])
        means = list(map(mean_of, self._sums(totals), cycle(totals[-width:])))
        return [*totals, *self._squares_about(means, own, squares, count)]

    def _collect(self, stage: Stage, partials: Partials) -> list[Value]:
        b, cut, combiners = self.b, self.cut, self._combiners(stage)
        count, lanes = b.size(cut.parts, name="parts"), cut.schedule.lanes
        b.comment("Combine the parts' totals, which an earlier launch left in scratch memory.")
        loaded = cut.rows.width * sum(3 if term in self.deviations else 1 for term in stage)
        unroll = min(cut.schedule.unroll, -(-int(count.bounds.high) // lanes), max(_MOST_LOADED // loaded, 1))

        def load(term: Reduction | None, part: Value) -> list[Value]:
            start = Combiner.of(term).start if term else _COUNT.start
            runs = [(at, width, (part < count) & mask) for at, width, mask in self._partials(part, True)]
            return [where(run[2], value, start) for run in runs for value in b.load(partials[term], *run)]

        def share(term: Reduction, part: Value) -> list[Value]:
            if term not in self.deviations:
                return load(term, part)
            total, centre = self.deviations[term]
            moves = map(moved_by, load(total, part), load(None, part), self.rows.at_points(centre))
            return list(map(Value.__add__, load(term, part), moves))

        def items(first: Value) -> list[Value]:
            result: list[Value] = []
            for term in stage:
                taken = [share(term, first + k * lanes) for k in range(unroll)]
                result += map(Combiner.of(term).tree, zip(*taken, strict=True))
            return result

        self.rows.fetch(self.deviations[term].centre for term in stage if term in self.deviations)
        return self.all_reduce.combine(combiners, accumulate(b, combiners, self.lane, count, lanes * unroll, items))

    def _write(self) -> None:
        writes = self.fused.late_writes
        roots = [write.term for write in writes]

        (own, stop, step), span = self._loop_bounds(), self.parts * self.cut.span
        last = self.b.size(maximum(self.cut.row.count - 1, 0) // span * span, name="last_step") + own

        def body(back: Value, _: Sequence[Value]) -> Sequence[Value]:
            for scope in self._step(last - back, roots):
                scope.write(writes)
            return ()

        if writes:
            self.rows.prepare(roots)
            self.b.comment("Read the row again, from its end, which the caches still hold. Compute and store.")
            self.b.loop(0, stop, step, (), body, "back")
        self.b.comment("Store each row's results.")
        self.rows.write(self.fused.row_writes, self.lane.equals(0) & self.part.equals(0))
