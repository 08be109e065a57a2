"""The sizes that a dimension may take."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass

from bucketc.errors import ArgumentError, ShapeError
from bucketc.symbolic.conditions import Condition, at_least, at_most, multiple_of
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Size, is_integer

MAX_SIZE = 1 << 62


@dataclass(frozen=True)
class Dim:
    """The sizes that a dimension may take: `min` to `max`, both included, in steps of `multiple_of`."""

    min: int = 0
    max: int | None = None
    multiple_of: int = 1

    def __post_init__(self) -> None:
        for name in ("min", "multiple_of") if self.max is None else ("min", "max", "multiple_of"):
            value = getattr(self, name)
            if not is_integer(value):
                raise ArgumentError(f"a dimension's {name} must be an integer, not {value!r}.")
            object.__setattr__(self, name, operator.index(value))
        if not (0 <= self.min <= MAX_SIZE and 1 <= self.multiple_of <= MAX_SIZE):
            raise ShapeError(f"{self!r} needs a min from 0, and a multiple_of from 1, up to 2**62.")
        if self.max is not None and self.max // self.multiple_of * self.multiple_of < self.min:
            raise ShapeError(f"{self!r} allows no size at all.")

    def __str__(self) -> str:
        span = f"{self.min} and up" if self.max is None else f"{self.min} to {self.max}"
        return span + (f" in multiples of {self.multiple_of}" if self.multiple_of > 1 else "")

    @property
    def interval(self) -> Interval:
        return Interval(self.min, math.inf if self.max is None or self.max > MAX_SIZE else self.max)

    def allows(self, size: Size) -> Condition:
        top = int(min(self.interval.high, MAX_SIZE))
        return at_least(size, self.min) & at_most(size, top) & multiple_of(size, self.multiple_of)


def in_both(a: Dim, b: Dim) -> Dim:
    """It raises if no size is."""
    top = min((each.max for each in (a, b) if each.max is not None), default=None)
    return Dim(max(a.min, b.min), top, math.lcm(a.multiple_of, b.multiple_of))
