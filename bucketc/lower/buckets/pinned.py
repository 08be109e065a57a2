"""The strategy that forces one schedule."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bucketc.errors import ArgumentError, OptionError
from bucketc.ir.plan import Plan
from bucketc.ir.targets import LINE_BYTES, WARP, Gpu, Target
from bucketc.lower.buckets.partition import Rule
from bucketc.lower.buckets.strategy import Strategy
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Reach
from bucketc.lower.schedules.gpu.defaults import TRIVIAL_RULES, default_rules
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.matmul.space import SPACE, matmul_rules
from bucketc.lower.schedules.gpu.pipelining import STAGES
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Streamed
from bucketc.symbolic.conditions import ALWAYS
from bucketc.symbolic.sizes import is_integer

_THREADS, _FEW = range(WARP, 1025, WARP), range(1, 9)
# Each name's schedule, and the values that its parameters may take.
_SCHEDULES: dict[str, tuple[type, Mapping[str, Sequence[int]]]] = {
    **{family.family: (family, choices) for family, choices in SPACE.items()},
    "pipelined": (Pipelined, {"block": range(LINE_BYTES, 1 << 17, LINE_BYTES), "stages": STAGES, "threads": _THREADS}),
    "flat": (Flat, {"threads": _THREADS, "unroll": _FEW}),
    "tiled": (Tiled, {"threads": _THREADS}),
    "rows_in_warp": (RowsInWarp, {"lanes": (1, 2, 4, 8, 16, 32), "slots": _FEW, "threads": _THREADS}),
    "row_in_blocks": (RowInBlocks, {"slots": _FEW}),
    "streamed": (Streamed, {"unroll": _FEW}),
    "scanned": (Scanned, {"unroll": _FEW}),
}


class Pinned(Strategy):
    """One schedule wherever it is legal, and the default elsewhere. Parameters left out are chosen as by default."""

    def __init__(self, name: str, /, **parameters: int) -> None:
        if not isinstance(name, str):
            raise ArgumentError(f"Pinned takes the name of a schedule, not {name!r}.")
        self.name, self.parameters = name, dict[str, int]()
        if name not in _SCHEDULES:
            _warn(f"there is no schedule {name!r}, so the default is used. The names are {', '.join(_SCHEDULES)}.")
            return
        choices = _SCHEDULES[name][1]
        for key, value in parameters.items():
            if key not in choices:
                _warn(f"the schedule {name!r} has no parameter {key!r}, which is ignored. It has {', '.join(choices)}.")
            elif not is_integer(value) or operator.index(value) not in choices[key]:
                raise OptionError(f"{key} of {name!r} must be {_describe(choices[key])}, not {value!r}.")
            else:
                self.parameters[key] = operator.index(value)

    def __repr__(self) -> str:
        return f"Pinned({', '.join([repr(self.name), *(f'{key}={n}' for key, n in self.parameters.items())])})"

    def rules(self, group: LoopWorkload, target: Target) -> Iterator[Rule]:
        yield from TRIVIAL_RULES
        yield from self._own_rules(group, target)
        yield from default_rules(group, target)

    @property
    def is_known(self) -> bool:
        return self.name in _SCHEDULES

    def review(self, plan: Plan) -> list[str]:
        if not self.is_known or any(self._is_own(each) for group in plan.groups for each in group.schedules):
            return []
        return [f"{self} is legal nowhere in this graph on {plan.target.name}, so the default is used."]

    def _is_own(self, schedule: object) -> bool:
        return type(schedule) is _SCHEDULES[self.name][0] and self.parameters.items() <= vars(schedule).items()

    def _own_rules(self, group: LoopWorkload, gpu: Target) -> Iterator[Rule]:
        if not self.is_known or not isinstance(gpu, Gpu):
            return
        family, choices = _SCHEDULES[self.name]
        if family in SPACE:
            if isinstance(group, MatmulWorkload):
                space = {family: {**choices, **{key: (n,) for key, n in self.parameters.items()}}}
                yield from matmul_rules(group, gpu, space)
        elif family is Pipelined:
            given = {"block": 2048, "stages": 2, "threads": min(256, gpu.max_threads), **self.parameters}
            yield from ((ALWAYS, Pipelined(gpu, reach, **given)) for reach in (Reach.VECTORS, Reach.RAGGED))
        else:
            usual: list[tuple[Any, Any]] = [rule for rule in default_rules(group, gpu) if type(rule[1]) is family]
            own = [(wanted, replace(schedule, **self.parameters)) for wanted, schedule in usual]
            yield from own
            yield from ((ALWAYS, schedule) for _, schedule in own)


def _describe(choices: Sequence[int]) -> str:
    if isinstance(choices, range):
        return f"from {choices[0]} to {choices[-1]}" + f" in steps of {choices.step}" * (choices.step > 1)
    return f"one of {', '.join(map(str, choices))}"


def _warn(message: str) -> None:
    warnings.warn(message, UserWarning, stacklevel=3)
