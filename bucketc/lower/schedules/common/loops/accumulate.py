"""Running totals in a loop, which stay accurate however long it runs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.values import Operand, Value, apply, where
from bucketc.lower.fusion.formula import total_name
from bucketc.lower.schedules.common.points.legalise import Combiner


def accumulate(
    b: Builder,
    combiners: Sequence[Combiner],
    start: Operand,
    stop: Value,
    step: Operand,
    items: Callable[[Value], Sequence[Value]],
) -> Sequence[Value]:
    """For each combiner, the total of its entry in `items(index)` over the loop."""
    return accumulate_knowing(b, combiners, start, stop, step, lambda index, _: items(index))


def accumulate_knowing(
    b: Builder,
    combiners: Sequence[Combiner],
    start: Operand,
    stop: Value,
    step: Operand,
    items: Callable[[Value, Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    """The same, where `items` also gets the totals so far."""
    sums = [k for k, combiner in enumerate(combiners) if drifts(combiner)]

    def body(index: Value, carried: Sequence[Value]) -> list[Value]:
        totals, lost = list(carried[: len(combiners)]), dict(zip(sums, carried[len(combiners) :], strict=True))
        for k, item in enumerate(items(index, tuple(totals))):
            if k in lost:
                totals[k], lost[k] = compensated_add(totals[k], lost[k], item)
            else:
                totals[k] = combiners[k](totals[k], item)
        return [*totals, *lost.values()]

    first = [combiner.start for combiner in combiners]
    names = [*(total_name(combiner.op) for combiner in combiners), *["kahan_error"] * len(sums)]
    return b.loop(start, stop, step, [*first, *(first[k] for k in sums)], body, "at", names)[: len(combiners)]


def drifts(combiner: Combiner) -> bool:
    """A sum that is carried in a wider type than its result needs no compensation."""
    return combiner.is_float_sum and combiner.dtype is combiner.result.widened


def compensated_add(total: Value, lost: Value, item: Value) -> tuple[Value, Value]:
    """Kahan's step. Past an infinity nothing is carried, or the total would turn into NaN."""
    item = item + lost
    result = total + item
    lost = item - (result - total)
    return result, where(apply("abs", lost) < math.inf, lost, 0.0)
