"""The schedules for one workload on one target, and where each is wanted by default."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.schedules.common.schedule import Rule, Schedule, W, estimate, trivial_rules
from bucketc.lower.schedules.common.workload import Workload
from bucketc.symbolic.conditions import ALWAYS, Condition

T = TypeVar("T", Cpu, Gpu)


class LayoutVariant(NamedTuple):
    """Calls whose arrays have like layouts, such as rows of whole vectors. Each gets kernels of its own."""

    condition: Condition
    key: Hashable = None
    other_key: Hashable = None  # That of another variant, whose schedules can serve it too.


class SearchSpace(Generic[W, T]):
    """All that a strategy knows of a group. Rules stand in order of preference."""

    schedules: ClassVar[Sequence[type[Schedule[Any]]]]  # A schedule that is listed can be pinned and tuned.

    def __init__(self, group: W, target: T) -> None:
        self.group: W = group
        self.target: T = target

    @staticmethod
    def takes(group: Workload) -> bool:
        raise NotImplementedError

    def preferred(self) -> Iterable[Rule]:
        """The default edges, worked out from the target's description. They cover every call."""
        raise NotImplementedError

    def batch_invariant(self) -> Iterable[Rule]:
        """The same, but a row's bits must not depend on the rows around it."""
        return self.preferred()

    def general(self) -> Iterable[Rule]:
        """As few kernels as cover every call."""
        raise NotImplementedError

    def variants(self) -> Iterable[LayoutVariant]:
        """Those that are worth more than the general kernels. Where two overlap, the first counts."""
        return ()

    def candidates(self) -> Sequence[Schedule[W]]:
        found = (each for kind in self.schedules for each in kind.candidates(self.group, self.target))
        return list(dict.fromkeys(found))

    def retired(self) -> Iterable[Schedule[W]]:
        """Those that are no longer worth timing, but that a released version may have put in a tuning file."""
        return ()

    def pinned(self, kind: type[Schedule[Any]], settings: Mapping[str, int]) -> Iterable[Rule]:
        """One kind of schedule: first where the default has it, and then wherever it is legal."""
        usual: list[Rule] = [(wanted, each) for wanted, each in self.preferred() if type(each) is kind]
        rules = [*usual, *((ALWAYS, each) for _, each in usual)]
        if kind in self.schedules and not usual:
            rules = [(ALWAYS, each) for each in kind.pinnable(self.group, self.target)]
        return [(wanted, each.with_settings(**settings)) for wanted, each in rules]

    def in_super_kernel(self, policy: Policy) -> Iterable[Rule]:
        """The policy's rules, for launches that are to be steps of a super kernel."""
        return policy(self)

    def fastest(self, schedules: Iterable[Schedule[W]]) -> Iterator[Rule]:
        """The one that the cost model likes best over the declared ranges, if any is legal."""
        group = self.group
        if legal := [each for each in schedules if not each.legal_when(group).is_false]:
            yield ALWAYS, legal[int(np.log(estimate(legal, group, group.shapes(group.samples))).sum(axis=1).argmin())]


Space = SearchSpace[Any, Any]
Policy = Callable[[Space], Iterable[Rule]]


def default_rules(space: Space) -> Iterable[Rule]:
    return chain(trivial_rules(space.group), space.preferred())
