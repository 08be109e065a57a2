"""What `compare` has found, for its report and its pictures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import NDArray
from bucketc.lower.buckets.menu import Menu
from bucketc.runtime.function import Function
from bucketc.tuning.traffic import Traffic


@dataclass(frozen=True)
class Contender:
    name: str
    fn: Function
    compile_s: float
    seconds: NDArray  # At each of the scored shapes.


@dataclass(frozen=True)
class Scores:
    contenders: Sequence[Contender]
    menus: Mapping[int, Menu]
    scored: Traffic
    held_out: Traffic  # All the calls that the scored shapes stand for.
    best: NDArray  # The seconds of the best candidates, at each of the scored shapes.
    source: str  # Where the times come from.

    @property
    def names(self) -> list[str]:
        return [dim.name for dim in self.contenders[0].fn.module.plan.signature.ranges]
