"""Factors reductions whose axes lie apart in memory, as a group norm's do when channels are last.

A row is then many short runs. So each round first reduces the outer axes alone, down whole lines of memory, and then
adds up what is left along the runs. A row's values are stored for every point of a run, so that lines stay whole.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Access, LoopGroup, Read, Reduction, Term, Write
from bucketc.lower.restructure.terms import Copier, can_split, for_partial_total, is_small, moved, total_of
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.symbolic.conditions import NEVER, Condition, at_least, at_most, multiple_of
from bucketc.symbolic.sizes import ZERO, Atom

_LEAST_RUNS = 16  # In a row. With fewer, the partial totals weigh too much beside the operands.


@dataclass(frozen=True)
class Limits:
    short: int  # The longest run that is slow to reduce by itself.
    points: int  # The fewest that are worth more launches.
    is_odd_slow: bool = False  # Whether longer runs are slow too, unless they are whole vectors.


def rfactor(limits: Limits, stretch: Stretch) -> Replacement | None:
    fused = stretch.groups[0]
    if len(fused.reduced) < 2 or not fused.stages or not all(map(can_split, fused.reductions)):
        return None
    group = LoopWorkload(fused, stretch.facts)
    order = group.memory_order
    last_kept = max((k for k, axis in enumerate(order) if axis in fused.kept), default=-1)
    run = order[last_kept + 1 :]
    outer = tuple(axis for axis in order if axis in fused.reduced and axis not in run)
    if not (run and outer):
        return None
    length = volume(run)
    is_slow = at_most(length, limits.short) | (~multiple_of(length, group.width) if limits.is_odd_slow else NEVER)
    when = is_slow & at_least(volume(outer), _LEAST_RUNS) & at_least(group.points, limits.points)
    groups = _Rounds(stretch, when, order, run, outer).groups()
    return Replacement(1, groups, when) if all(map(is_small, groups)) else None


class _Rounds:
    def __init__(
        self, stretch: Stretch, when: Condition, order: Sequence[Atom], run: Sequence[Atom], outer: tuple[Atom, ...]
    ) -> None:
        self.stretch, self.when, self.fused, self.order = stretch, when, stretch.groups[0], tuple(order)
        self.run, self.outer, self.line = tuple(run), outer, tuple(axis for axis in order if axis not in outer)
        self.stored: dict[Term, Access] = {}  # The rows' values from earlier rounds.

    def groups(self) -> list[LoopGroup]:
        fused, groups = self.fused, list[LoopGroup]()
        for number, stage in enumerate(fused.stages):
            operands = Copier().terms([term.args[0] for term in stage], {}, self._reads())
            partials, writes = {}, []
            for term in stage:
                operand = for_partial_total(operands[term.args[0]])
                partials[term] = self._along_line(operand)
                writes.append(Write(partials[term], Reduction((operand,), operand.dtype, term.op)))
            groups.append(LoopGroup(self.line, self.outer, tuple(writes), {}, False))
            groups.append(self._along_runs(number, partials))
        if fused.point_writes:
            writes = Copier().writes(fused.point_writes, {}, self._reads())
            groups.append(LoopGroup(self.order, (), tuple(writes), {}, False))
        return groups

    def _along_runs(self, number: int, partials: dict[Reduction, Access]) -> LoopGroup:
        """It finishes a round."""
        fused, first = self.fused, dict.fromkeys(self.run, ZERO)
        given: dict[Term, Term] = {x: Read((), x.dtype, moved(at, first)) for x, at in self.stored.items()}
        given |= {term: total_of(access, term) for term, access in partials.items()}
        new = [term for term in fused.handed_on(number) if term not in self.stored]
        self.stored |= {term: self._along_line(term) for term in new}
        writes = [Write(self.stored[term], term) for term in new]
        writes += fused.row_writes if number == len(fused.stages) - 1 else ()
        kept = tuple(axis for axis in self.line if axis not in self.run)
        return LoopGroup(kept, self.run, tuple(Copier().writes(writes, {}, given)), {}, False)

    def _reads(self) -> dict[Term, Term]:
        return {term: Read((), term.dtype, access) for term, access in self.stored.items()}

    def _along_line(self, term: Term) -> Access:
        index, shape = tuple(axis.size for axis in self.line), tuple(axis.extent for axis in self.line)
        return self.stretch.temporary(self.when, index, shape, term.dtype)
