"""What every schedule is, and the few that suit any workload."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.plan import IN_PLACE, SKIPPED
from bucketc.lower.fusion.groups import Version
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of, at_most, is_set
from bucketc.symbolic.facts import Facts

W = TypeVar("W", bound=Workload)
V = TypeVar("V")


class Schedule(Generic[W]):
    """One way to compute a workload. It is a frozen dataclass whose first field is its target.

    It says where it is right, and how long it takes. Its `SearchSpace` says where it is wanted.
    """

    # Tuning files store it with the fields' names, and `Pinned` takes it. None of these may change.
    label: ClassVar[str]
    parameters: ClassVar[Mapping[str, Sequence[int]]] = {}  # The fields that `Pinned` may set, and their values.

    @classmethod
    def candidates(cls, group: W, target: Any) -> Iterable[Self]:
        """Those that are worth timing. Some may be legal nowhere."""
        return ()

    def legal_when(self, group: W) -> Condition:
        raise NotImplementedError

    def cost(self, group: W, shapes: Shapes) -> NDArray:
        """Seconds at each shape. It only ranks schedules, where nothing has been measured."""
        raise NotImplementedError

    def build(self, group: W, facts: Facts) -> Kernel:
        """`facts` hold all over its bucket."""
        raise NotImplementedError

    # The rest has defaults that suit most schedules.

    @classmethod
    def costs(cls, schedules: Sequence[Self], group: W, shapes: Shapes) -> NDArray:
        """A row for each."""
        return np.array([np.broadcast_to(each.cost(group, shapes), shapes.count) for each in schedules])

    @classmethod
    def pinnable(cls, group: W, target: Any) -> Iterable[Self]:
        """What `Pinned` starts from where the default has no such schedule."""
        return cls.candidates(group, target)

    @property
    def variant(self) -> Hashable:
        """The key of the layout variants that it is meant for, or None for all in which it is legal."""
        return None

    @property
    def kind(self) -> Hashable:
        """A tuning tries one of each kind early, in case the cost model is off."""
        return self.label

    def legal_at_any_size(self, group: W) -> Condition:
        """`legal_when`, less the limits of 32-bit indices. General kernels take over past those."""
        return self.legal_when(group)

    def as_step(self, group: W, wanted: Condition) -> Rule:
        """Its rule in a super kernel, where each tile should keep a whole block busy."""
        return wanted, self

    @property
    def settings(self) -> dict[str, Any]:
        """Its fields, but for the target."""
        own: Any = self
        return {each.name: vars(own)[each.name] for each in fields(own)[1:]}

    def with_settings(self, **settings: Any) -> Self:
        own: Any = self
        return replace(own, **settings)  # type: ignore[no-any-return]

    def __str__(self) -> str:
        """As tuning files have it."""
        own: Any = self
        silent = {x.name for x in fields(own) if x.metadata.get("is_added") and vars(own)[x.name] == x.default}
        said = (f"{name}={_text(value)}" for name, value in self.settings.items() if name not in silent)
        return f"{self.label}({', '.join(said)})"


def added(default: V) -> V:
    """A field that is newer than its schedule. At its default it goes unsaid, so older tuning files still match."""
    return field(default=default, kw_only=True, metadata={"is_added": True})


Rule = tuple[Condition, Schedule[Any]]  # A schedule, and where it is wanted.


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "/".join(map(_text, value))
    return (value.name if isinstance(value, Enum) else str(value)).lower()


def estimate(schedules: Sequence[Schedule[W]], group: W, shapes: Shapes) -> NDArray:
    """Seconds, with a row for each schedule and a column for each shape."""
    times, rows = np.zeros((len(schedules), shapes.count)), defaultdict[type[Schedule[W]], list[int]](list)
    for k, schedule in enumerate(schedules):
        rows[type(schedule)].append(k)
    for kind, own in rows.items():
        times[own] = kind.costs([schedules[k] for k in own], group, shapes)
    return times


class NoLaunch(Schedule[Workload]):
    def cost(self, group: Workload, shapes: Shapes) -> NDArray:
        return np.zeros(shapes.count)

    def build(self, group: Workload, facts: Facts) -> Kernel:
        return Kernel(self.label, ())


@dataclass(frozen=True)
class Empty(NoLaunch):
    """There is nothing to write."""

    label = "empty"

    def legal_when(self, group: Workload) -> Condition:
        return ~all_of(~at_most(axis.extent, 0) for axis in group.result_axes)


@dataclass(frozen=True)
class Unchanged(NoLaunch):
    """A copy of an array onto itself, as before an update in place."""

    label = "unchanged"

    def legal_when(self, group: Workload) -> Condition:
        return is_set(IN_PLACE) if IN_PLACE in group.flags else NEVER


@dataclass(frozen=True)
class Skipped(NoLaunch):
    """Other groups do the work, or it is not wanted."""

    label = SKIPPED

    def legal_when(self, group: Workload) -> Condition:
        return ALWAYS


def trivial_rules(group: Workload, plain: bool = False) -> tuple[Rule, ...]:
    """Every policy starts with these. If it is `plain`, as it must be for all groups or none, only those run."""
    wanted = (NEVER if group.fused.version is Version.RESTRUCTURED else ALWAYS) if plain else group.fused.when
    return (~wanted, Skipped()), (ALWAYS, Empty()), (ALWAYS, Unchanged())


@dataclass(frozen=True)
class Wrapper(Schedule[W]):
    """It does what another schedule does."""

    schedule: Schedule[W]

    def legal_when(self, group: W) -> Condition:
        return self.schedule.legal_when(group)

    def cost(self, group: W, shapes: Shapes) -> NDArray:
        return self.schedule.cost(group, shapes)

    def build(self, group: W, facts: Facts) -> Kernel:
        return self.schedule.build(group, facts)

    def __str__(self) -> str:
        return str(self.schedule)


@dataclass(frozen=True)
class InRegion(Wrapper[W]):
    """A schedule with a bucket of its own, even beside another of the same."""

    region: int
