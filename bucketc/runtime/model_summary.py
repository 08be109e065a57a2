"""A whole model's groups on one screen: those that do the same in each layer share a row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from textwrap import fill

from bucketc.ir.graph.origins import folded_places
from bucketc.ir.plan import SKIPPED, Plan

_MOST_ROWS = 24
_WHAT_WIDTH, _WHERE_WIDTH = 28, 60


def summary(plan: Plan, kernels: Sequence[str]) -> list[str]:
    """`kernels` has the name of the one that each group takes."""
    from tabulate import tabulate  # Only reports need it.

    origins = list(map(plan.origins, range(len(plan.groups))))
    rows: dict[Hashable, list[int]] = defaultdict(list)
    for number, (group, own) in enumerate(zip(plan.groups, origins, strict=True)):
        # With no places to tell groups apart, only true repeats share a row.
        first = None if own.places else group.repeat.first if group.repeat else number
        if kernels[number] != SKIPPED:
            rows[own.pattern, kernels[number], first].append(number)
    shown = sorted(sorted(rows.values(), key=len, reverse=True)[:_MOST_ROWS])

    def cells(numbers: list[int]) -> list[str]:
        what, where = origins[numbers[0]].what, folded_places([origins[k] for k in numbers])
        return [
            str(numbers[0]),
            str(len(numbers)),
            fill(what, _WHAT_WIDTH),
            fill(where, _WHERE_WIDTH),
            kernels[numbers[0]],
        ]

    table = [["group", "times", "operations", "where", "kernel"], *map(cells, shown)]
    if not any(each.places for each in origins):
        table = [[*row[:3], row[4]] for row in table]
    lines = tabulate(table, "firstrow", "plain", disable_numparse=True, colalign=("right", "right")).splitlines()
    left_out = (total := sum(map(len, rows.values()))) - sum(map(len, shown))
    count = f"{total} groups" + f", of which {left_out} are not shown" * bool(left_out)
    return [*lines, f"{count}. For each one's bucket and launches, see explain(...).full, or `bucketc explain --full`."]
