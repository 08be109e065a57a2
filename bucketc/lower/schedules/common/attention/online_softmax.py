"""Online softmax: a running max and sum over blocks of keys."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.values import Const, Value, apply, where

Weigh = Callable[[Value], Value]  # The exponential of a score's distance below the running max.


def exact_weight(distance: Value) -> Value:
    return apply("exp", distance)


def initial_softmax(dtype: DType) -> tuple[Value, Value]:
    """The running max and sum before any key."""
    return Const(-math.inf, dtype), Const(0, dtype)


def softmax_names(sums: int) -> list[str]:
    """Of what a loop carries for one row."""
    return ["row_max", "row_sum", *["acc"] * sums]


def floor_of(row_max: Value) -> Value:
    """What is taken off the scores. Until a key counts they are all -inf, and must stay so."""
    return where(row_max.equals(-math.inf), row_max.like(0), row_max)


def joined(weigh: Weigh, *softmaxes: Sequence[Value]) -> list[Value]:
    """Each is one row's max, sum and sums, over a part of the keys."""
    row_max = reduce(lambda x, y: apply("maximum", x, y), (each[0] for each in softmaxes))
    weights = [weigh(each[0] - floor_of(row_max)) for each in softmaxes]
    weighed = ([x * weight for x in each[1:]] for each, weight in zip(softmaxes, weights, strict=True))
    return [row_max, *(reduce(Value.__add__, own) for own in zip(*weighed, strict=True))]


def normaliser(row_sum: Value) -> Value:
    """A row that saw no key gives zeros."""
    return where(row_sum.equals(0), row_sum, row_sum.like(1) / row_sum)
