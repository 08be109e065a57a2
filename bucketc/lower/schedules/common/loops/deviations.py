"""Sums of squared deviations, which need not wait for their centre.

Each part of a row sums the squares about its own mean. Moving those to any other centre only adds, so nothing cancels.
"""

from __future__ import annotations

from typing import NamedTuple

from bucketc.ir.dtypes import float32
from bucketc.ir.kernel.values import Value, apply
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Compute, Reduction, Term


class Deviation(NamedTuple):
    total: Reduction  # The first round's sum of the values that deviate.
    centre: Term


def deviations_of(fused: LoopGroup) -> dict[Reduction, Deviation]:
    """The reductions of the last round, if that is the second and has nothing else to do."""
    if len(fused.stages) != 2 or fused.writes_beside(fused.stages[1]):
        return {}
    sums = {term.args[0]: term for term in fused.stages[0] if term.op == "add" and term.dtype is float32}
    found = {}
    for term in fused.stages[1]:
        match term.op, term.args[0]:
            case "add", Compute(op="multiply", args=(Compute(op="subtract", args=(x, centre)) as left, right)):
                if left is right and x in sums and centre not in fused.varying:
                    found[term] = Deviation(sums[x], centre)
    return found if len(found) == len(fused.stages[1]) else {}


def mean_of(total: Value, count: Value) -> Value:
    """0 if there is nothing. The correction makes it exact for equal values, and costs less than a division."""
    reciprocal = apply("fast_reciprocal", apply("maximum", count, count.like(1)))
    rough = total * reciprocal
    return apply("fma", apply("fma", -rough, count, total), reciprocal, rough)


def moved_by(total: Value, count: Value, centre: Value) -> Value:
    """What the squares of some values gain when they are taken about `centre`, and not about their mean."""
    distance = mean_of(total, count) - centre
    return count * distance * distance
