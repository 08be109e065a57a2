"""What a strategy is, and the two that take no sizes."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from bucketc.errors import ArgumentError, OptionError
from bucketc.ir.plan import Plan
from bucketc.lower.schedules.common.schedule import Rule, trivial_rules
from bucketc.lower.schedules.common.search_space import Policy, Space, default_rules
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom, is_integer


class Strategy:
    def policy(self, ranges: Mapping[Atom, Dim]) -> Policy:
        """The rules for a graph with these dimensions. It raises if the strategy does not fit them."""
        return self.rules

    def rules(self, space: Space) -> Iterable[Rule]:
        raise NotImplementedError

    def review(self, plan: Plan) -> list[str]:
        """Warnings of what has not come out as the user asked."""
        return []


class Auto(Strategy):
    """The default: edges from the description of the hardware, with no tuning run.

    With `batch_invariant`, the order in which a row is summed does not depend on how many rows there are.
    """

    def __init__(self, *, batch_invariant: bool = False) -> None:
        if not isinstance(batch_invariant, bool):
            raise ArgumentError(f"batch_invariant must be True or False, not {batch_invariant!r}.")
        self.batch_invariant = batch_invariant

    def rules(self, space: Space) -> Iterable[Rule]:
        if self.batch_invariant:
            return *trivial_rules(space.group, plain=True), *space.batch_invariant()
        return default_rules(space)

    def __repr__(self) -> str:
        return f"Auto({'batch_invariant=True' * self.batch_invariant})"


class Single(Strategy):
    """One general kernel for each group, whatever the sizes and the layout: the baseline."""

    def rules(self, space: Space) -> Iterable[Rule]:
        return *trivial_rules(space.group, plain=True), *space.general()

    def __repr__(self) -> str:
        return "Single()"


def read_count(name: str, value: Any) -> int:
    if not is_integer(value):
        raise ArgumentError(f"{name} must be an integer, not {value!r}.")
    if not 1 <= operator.index(value) <= 1 << 62:
        raise OptionError(f"{name} must be from 1 to 2**62, not {value}.")
    return operator.index(value)


def read_names(what: str, mapping: Any, named: Mapping[str, Any]) -> dict[str, Any]:
    """Dimensions come as keywords, or in one mapping if their names are no identifiers."""
    if not isinstance(mapping, Mapping | None) or not (mapping or named):
        raise ArgumentError(f"{what} takes dimensions by name, as keywords or in one mapping, not {mapping!r}.")
    return {**(mapping or {}), **named}
