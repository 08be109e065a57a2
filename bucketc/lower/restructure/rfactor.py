"""Factors reductions over several axes that are not one in memory, as a group norm's are.

Each round first reduces some of the axes alone, along which whole lines can be read, and then the rest. A row's values
are stored for every point of the rest, so that the lines stay whole for the next round too.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bucketc.ir.dtypes import float32, int64
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup, Write
from bucketc.lower.fusion.terms import Access, Compute, Number, Read, Reduction, Term
from bucketc.lower.restructure.copying import Copier, can_split, for_partial_total, is_small, moved, total_of
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.loops.deviations import Deviation, deviations_of
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.symbolic.conditions import Condition, at_least, at_most, multiple_of
from bucketc.symbolic.sizes import ZERO, Atom

Axes = tuple[Atom, ...]
_LEAST_TERMS = 16  # In a partial total. With fewer, those weigh too much beside the operands.


@dataclass(frozen=True)
class Limits:
    short: int  # The longest run that is slow to reduce by itself.
    points: int  # The fewest that are worth more launches.
    line_bytes: int = 0  # If given, from so many on a run of whole vectors is not slow.
    joins_rounds: bool = False  # Whether the schedules find a mean and the squares about it in one pass.


def rfactor(limits: Limits, stretch: Stretch) -> Replacement | None:
    fused = stretch.groups[0]
    if len(fused.reduced) < 2 or not fused.stages or not all(map(can_split, fused.reductions)):
        return None
    group = LoopWorkload(fused, stretch.facts)
    # Where a kept axis lies between the reduced ones, a row is many runs.
    run = tuple(takewhile(fused.reduced.__contains__, reversed(group.memory_order)))
    first = tuple(axis for axis in group.memory_order if axis in fused.reduced and axis not in run)
    if not (run and first):
        return None
    when = at_most(volume(run), limits.short) & at_least(volume(first), _LEAST_TERMS)
    when &= at_least(group.points, limits.points)
    if limits.line_bytes:
        when -= multiple_of(volume(run), group.width) & at_least(volume(run), limits.line_bytes // group.widest)
    groups = _Rounds(stretch, when, group.memory_order, first).groups(limits.joins_rounds)
    return Replacement(1, groups, when) if all(map(is_small, groups)) else None


def _float(op: str, *args: Term) -> Term:
    return Compute(args, float32, op, False)


class _Rounds:
    """The `first` axes are reduced first. The others make up a `line`, of which the `rest` are reduced next."""

    def __init__(self, stretch: Stretch, when: Condition, order: Sequence[Atom], first: Axes) -> None:
        self.stretch, self.when, self.fused, self.order = stretch, when, stretch.groups[0], tuple(order)
        self.first, self.line = first, tuple(axis for axis in order if axis not in first)
        self.rest = tuple(axis for axis in self.line if axis in self.fused.reduced)
        self.stored: dict[Term, Access] = {}  # The rows' values from earlier rounds.

    def groups(self, joins_rounds: bool) -> list[LoopGroup]:
        fused, groups = self.fused, list[LoopGroup]()
        deviations = deviations_of(fused) if joins_rounds else {}
        for number, stage in enumerate(fused.stages[:1] if deviations else fused.stages):
            operands = Copier().terms([term.args[0] for term in stage], {}, self._reads())
            totals = {}
            for term in stage:
                operand = for_partial_total(operands[term.args[0]])
                totals[term] = Reduction((operand,), operand.dtype, term.op)
            for term, (total, _) in deviations.items():
                distance = _float("subtract", totals[total].args[0], self._mean_of(totals[total]))
                totals[term] = Reduction((_float("multiply", distance, distance),), float32, "add")
            partials = {term: self._along_line(total) for term, total in totals.items()}
            writes = [Write(partials[term], total) for term, total in totals.items()]
            groups.append(LoopGroup(self.line, self.first, tuple(writes), {}, False))
            groups.append(self._finish_round(number + bool(deviations), partials, deviations))
        if fused.point_writes:
            writes = Copier().writes(fused.point_writes, {}, self._reads())
            groups.append(LoopGroup(self.order, (), tuple(writes), {}, False))
        return groups

    def _finish_round(
        self, number: int, partials: dict[Reduction, Access], deviations: Mapping[Reduction, Deviation]
    ) -> LoopGroup:
        fused, start = self.fused, dict.fromkeys(self.rest, ZERO)
        given: dict[Term, Term] = {x: Read((), x.dtype, moved(at, start)) for x, at in self.stored.items()}
        given |= {term: total_of(access, term) for term, access in partials.items()}
        for term, (total, centre) in deviations.items():
            squares, sums = (Read((), float32, partials[each]) for each in (term, total))
            distance = _float("subtract", self._mean_of(sums), Copier().terms([centre], {}, given)[centre])
            gain = _float("multiply", _float("multiply", self._count(), distance), distance)
            given[term] = Reduction((_float("add", squares, gain),), float32, "add")
        new = [term for term in fused.handed_on(number) if term not in self.stored]
        self.stored |= {term: self._along_line(term) for term in new}
        writes = [Write(self.stored[term], term) for term in new]
        writes += fused.row_writes if number == len(fused.stages) - 1 else ()
        kept = tuple(axis for axis in self.line if axis not in self.rest)
        return LoopGroup(kept, self.rest, tuple(Copier().writes(writes, {}, given)), {}, False)

    def _count(self) -> Term:
        return _float("cast", Number((), int64, volume(self.first)))

    def _mean_of(self, total: Term) -> Term:
        return _float("divide", total, self._count())

    def _reads(self) -> dict[Term, Term]:
        return {term: Read((), term.dtype, access) for term, access in self.stored.items()}

    def _along_line(self, term: Term) -> Access:
        index, shape = tuple(axis.size for axis in self.line), tuple(axis.extent for axis in self.line)
        return self.stretch.temporary(self.when, index, shape, term.dtype)
