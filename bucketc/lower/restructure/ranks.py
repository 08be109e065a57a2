"""Finds an extreme's position in one round: as the maximum of keys that hold each value above its position.

Fusion gives two rounds, the extreme and then its first place. Columns do not stay in registers, so both read them.
"""

from __future__ import annotations

from dataclasses import replace

from bucketc.ir.dtypes import int64, uint32
from bucketc.lower.fusion.terms import Compute, Number, Position, Reduction, Term
from bucketc.lower.restructure.copying import Copier
from bucketc.lower.restructure.versions import Replacement, Stretch
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.legalise import RANKS
from bucketc.symbolic.conditions import between
from bucketc.symbolic.sizes import Size

_LOW_HALF = uint32.limits[1]


def by_ranks(stretch: Stretch) -> Replacement | None:
    fused = stretch.groups[0]
    if len(fused.reduced) != 1 or len(fused.stages) < 2 or LoopWorkload(fused, stretch.facts).along_rows:
        return None
    (axis,) = fused.reduced
    found = {term: new for term in fused.reductions if (new := _in_one_round(term, axis.size))}
    if not found:
        return None
    copier = Copier()
    given: dict[Term, Term] = {old: copier.terms([new], {}, {})[new] for old, new in found.items()}
    group = replace(fused, writes=tuple(copier.writes(fused.writes, {}, given)))
    return Replacement(1, [group], between(axis.extent, 1, _LOW_HALF)) if len(group.stages) == 1 else None


def _in_one_round(term: Reduction, along: Size) -> Term | None:
    match term:
        case Reduction(op="minimum", args=(Compute(op="where", args=(test, Position() as place, Number() as never)),)):
            extreme = _extreme_in(test)
            if extreme and place.index == along and never.value == int64.limits[1]:
                key = Compute((extreme.args[0], place), int64, RANKS[extreme.op], False)
                best = Compute((Reduction((key,), int64, "maximum"),), int64, "bitwise_invert", False)
                return Compute((best, Number((), int64, _LOW_HALF)), int64, "bitwise_and", False)
    return None


def _extreme_in(test: Term) -> Reduction | None:
    """The reduction, if the test is whether its operand is the extreme or a NaN, and a key has room for that."""
    may_be_nan = None
    match test:
        case Compute(op="bitwise_or", args=(test, Compute(op="not_equal", args=(x, y)))) if x is y:
            may_be_nan = x
    match test:
        case Compute(op="equal", args=(x, Reduction(args=(y,)) as extreme)) if x is y and extreme.op in RANKS:
            return extreme if x.dtype.bits <= 32 and may_be_nan is (x if x.dtype.is_float else None) else None
    return None
