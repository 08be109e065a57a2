"""The strategy that fits edges to a log, by the cost model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from bucketc.errors import OptionError
from bucketc.lower.buckets.fit import Fit
from bucketc.lower.buckets.menu import MAX_REGIONS, Menu
from bucketc.lower.buckets.strategy import Strategy, read_count
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import Policy, Space
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom
from bucketc.tuning.shape_log import as_log
from bucketc.tuning.traffic import Traffic


class Fitted(Strategy):
    """At most `max_buckets` regions of sizes in each group, for the least expected time on the log.

    Shapes that the log lacks are still covered. Nothing is run: `tune` does the same from measurements.
    """

    def __init__(self, log: Any, max_buckets: int = 8) -> None:
        self.log, self.max_buckets = as_log(log), read_max_buckets(max_buckets)

    def policy(self, ranges: Mapping[Atom, Dim]) -> Policy:
        return partial(self._rules, Traffic.of(self.log, ranges).thinned())

    def _rules(self, traffic: Traffic, space: Space) -> Iterator[Rule]:
        menu = Menu(space)
        yield from menu.rules(Fit(menu, traffic.rows, traffic.weights).regions(self.max_buckets))
        yield from space.general()

    def __repr__(self) -> str:
        return f"Fitted({self.log!r}, max_buckets={self.max_buckets})"


def read_max_buckets(value: Any) -> int:
    if (count := read_count("max_buckets", value)) > MAX_REGIONS:
        raise OptionError(f"max_buckets must be from 1 to {MAX_REGIONS}, not {count}.")
    return count
