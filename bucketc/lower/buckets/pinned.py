"""The strategy that forces one schedule."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from bucketc.errors import ArgumentError, OptionError
from bucketc.ir.plan import Plan
from bucketc.lower.buckets.strategy import Strategy
from bucketc.lower.schedules.common.schedule import Rule, trivial_rules
from bucketc.lower.schedules.common.search_space import Space
from bucketc.lower.schedules.registry import schedules_by_label
from bucketc.symbolic.sizes import is_integer


class Pinned(Strategy):
    """One schedule wherever it is legal, and the default elsewhere. Parameters left out are chosen as by default."""

    def __init__(self, name: str, /, **parameters: int) -> None:
        if not isinstance(name, str):
            raise ArgumentError(f"Pinned takes the name of a schedule, not {name!r}.")
        self.name, self.parameters = name, dict[str, int]()
        if name not in (known := schedules_by_label()):
            _warn(f"there is no schedule {name!r}, so the default is used. The names are {', '.join(known)}.")
            return
        choices = known[name].parameters
        for key, value in parameters.items():
            if key not in choices:
                own = ", ".join(choices) or "none"
                _warn(f"the schedule {name!r} has no parameter {key!r}, which is ignored. It has {own}.")
            elif not is_integer(value) or operator.index(value) not in choices[key]:
                raise OptionError(f"{key} of {name!r} must be {_describe(choices[key])}, not {value!r}.")
            else:
                self.parameters[key] = operator.index(value)

    def __repr__(self) -> str:
        return f"Pinned({', '.join([repr(self.name), *(f'{key}={n}' for key, n in self.parameters.items())])})"

    def rules(self, space: Space) -> Iterator[Rule]:
        yield from trivial_rules(space.group)
        if self.is_known:
            yield from space.pinned(schedules_by_label()[self.name], self.parameters)
        yield from space.preferred()

    @property
    def is_known(self) -> bool:
        return self.name in schedules_by_label()

    def review(self, plan: Plan) -> list[str]:
        if not self.is_known or any(self._is_own(each) for group in plan.groups for each in group.schedules):
            return []
        return [f"{self} is legal nowhere in this graph on {plan.target.name}, so the default is used."]

    def _is_own(self, schedule: Any) -> bool:
        return (
            type(schedule) is schedules_by_label()[self.name] and self.parameters.items() <= schedule.settings.items()
        )


def _describe(choices: Sequence[int]) -> str:
    if isinstance(choices, range):
        return f"from {choices[0]} to {choices[-1]}" + f" in steps of {choices.step}" * (choices.step > 1)
    return f"one of {', '.join(map(str, choices))}"


def _warn(message: str) -> None:
    warnings.warn(message, UserWarning, stacklevel=3)
