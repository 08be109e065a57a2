"""What `fn.profile` returns: each launch's time, beside the least that the hardware would need for its work."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import accumulate
from typing import Any

from bucketc.files import as_path, replacing
from bucketc.ir.graph.origins import Origins, folded_places
from bucketc.ir.plan import Plan
from bucketc.runtime import reports
from bucketc.runtime.devices import Device
from bucketc.symbolic.sizes import Atom

_MAX_LINES = 40  # With more rows, those that repeat one another are shown as one.
_HEADS = "group", "us", "share", "over floor", "bucket", "operations", "where"
_SIDES = "left", *["right"] * 3, *["left"] * 3

Row = dict[str, Any]


class Profile:
    """`rows` has a dict for each group, or for the groups that share a launch. `call_us` is a whole call's time."""

    def __init__(self, title: str, rows: list[Row], origins: Sequence[Origins], call_us: float) -> None:
        self.rows, self.call_us, self._title, self._origins = rows, call_us, title, origins

    @staticmethod
    def of(
        plan: Plan, values: Mapping[Atom, int], device: Device, launches: Sequence[tuple[int, float]], whole: float
    ) -> Profile:
        """`launches` has the group that the dispatcher had reached at each, and its seconds.

        Groups that share a launch are all reached before it.
        """
        seconds = defaultdict[int, float](float)
        for reached, each in launches:
            seconds[reached] += each
        rows, origins, waiting = list[Row](), list[Origins](), list[int]()
        for number, group in enumerate(plan.groups):
            kernel, own = group.cases[reports.choose(group, values)][1], group.with_flags(values)
            waiting += [number] * any(launch.grid.evaluate(own) for launch in kernel.launches)
            if number in seconds and waiting:
                origins.append(Origins.of(plan.graph.nodes[k] for each in waiting for k in plan.sources[each]))
                rows.append(_row(plan, values, device, waiting, origins[-1], seconds[number]))
                waiting = []
        return Profile(reports.title(plan, values), rows, origins, whole * 1e6)

    @property
    def total_us(self) -> float:
        return float(sum(row["us"] for row in self.rows))

    def to_chrome_trace(self, path: str | os.PathLike[str] | None = None) -> str:
        """JSON for Perfetto or chrome://tracing, with the rows end to end. It is also written to `path`."""
        starts = accumulate((row["us"] for row in self.rows), initial=0.0)
        events = [
            {"name": row["operations"], "cat": "kernel", "ph": "X", "pid": 0, "tid": 0, "ts": start, "dur": row["us"]}
            | {"args": row}
            for row, start in zip(self.rows, starts, strict=False)
        ]
        text = json.dumps({"traceEvents": events, "displayTimeUnit": "ns", "otherData": {"call": self._title}})
        if path is not None:
            with replacing(as_path(path)) as file:
                file.write(text)
        return text

    def __repr__(self) -> str:
        return f"{self._title}\n{self._table('simple')}\n{self._caption}"

    def _repr_html_(self) -> str:
        return f"<p><code>{escape(self._title)}</code></p>\n{self._table('html')}\n<p>{escape(self._caption)}</p>"

    @property
    def _caption(self) -> str:
        floor = sum(row["floor_us"] for row in self.rows)
        return (
            f"The rows add up to {self.total_us:,.1f} us. A call takes {self.call_us:,.1f}; its floor is {floor:,.1f}."
        )

    def _table(self, form: str) -> str:
        from tabulate import tabulate  # Only reports need it.

        alike = defaultdict[object, list[int]](list)
        for k, (row, origins) in enumerate(zip(self.rows, self._origins, strict=True)):
            alike[(origins.pattern, row["bucket"]) if len(self.rows) > _MAX_LINES else k].append(k)
        cells = [self._cells(numbers) for numbers in alike.values()]
        return str(tabulate(cells, _HEADS, form, disable_numparse=True, colalign=_SIDES if cells else None))

    def _cells(self, numbers: Sequence[int]) -> list[str]:
        first, count = self.rows[numbers[0]], len(numbers)
        us, floor = (sum(self.rows[k][key] for k in numbers) for key in ("us", "floor_us"))
        return [
            f"{first['group']}" + f" ({count}x)" * (count > 1),
            f"{us:,.1f}",
            f"{us / (self.total_us or 1):.0%}",
            f"{us / floor:,.1f}x {first['bound']}" if floor else "",
            first["bucket"],
            first["operations"],
            folded_places([self._origins[k] for k in numbers]),
        ]


def _row(
    plan: Plan, values: Mapping[Atom, int], device: Device, numbers: list[int], origins: Origins, seconds: float
) -> Row:
    groups = [plan.groups[number] for number in numbers]
    memory = sum(group.demand.bytes.evaluate(values) for group in groups) / device.memory_rate()
    counts = ((group.demand.multiply_adds.evaluate(values), group.demand.dtype) for group in groups)
    compute = sum(count / device.multiply_add_rate(dtype) for count, dtype in counts if count)
    floor = max(memory, compute)
    return {
        "group": numbers[0],
        "groups": numbers,
        "operations": origins.what,
        "place": origins.where,
        "bucket": ", ".join(dict.fromkeys(group.cases[reports.choose(group, values)][1].name for group in groups)),
        "us": seconds * 1e6,
        "floor_us": floor * 1e6,
        "over_floor": seconds / floor if floor else None,
        "bound": "compute" if compute > memory else "memory",
    }
