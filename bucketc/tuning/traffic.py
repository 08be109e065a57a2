"""Shapes with their weights, as rows over one graph's dimensions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bucketc.errors import ShapeError, UnsupportedError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.signature import Signature
from bucketc.lower.schedules.common.shapes import Shapes, spread, usual
from bucketc.symbolic.conditions import all_of
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom
from bucketc.tuning.shape_log import ShapeLog

MAX_SHAPES = 4096  # The cost model is asked about no more.


@dataclass(frozen=True)
class Traffic:
    rows: NDArray
    weights: NDArray

    @staticmethod
    def of(log: ShapeLog, ranges: Mapping[Atom, Dim]) -> Traffic:
        """It raises if the log lacks a dimension, or has a shape outside the ranges."""
        if not len(log):
            raise ShapeError("the log has no calls in it.")
        places = {dim: log._column(dim.name) for dim in ranges}
        for dim, place in places.items():
            if place is None and ranges[dim].min != ranges[dim].max:
                raise ShapeError(f"the log has no column for the dimension {dim.name!r}. It has {list(log.dims)}.")
        counts = Counter[tuple[int, ...]]()
        for shape, count in log._items():
            counts[tuple(ranges[dim].min if k is None else shape[k] for dim, k in places.items())] += count
        rows = np.array(sorted(counts), np.int64).reshape(len(counts), len(ranges))
        for column, (dim, declared) in zip(rows.T, ranges.items(), strict=True):
            outside = (column < declared.min) | (column > declared.interval.high) | (column % declared.multiple_of != 0)
            if outside.any():
                raise ShapeError(f"the log has {dim} = {column[outside][0]}, outside its declared range, {declared}.")
        return Traffic(rows, np.array([counts[row] for row in sorted(counts)], float))

    @staticmethod
    def over(signature: Signature, max_elements: int) -> Traffic:
        """With no log: shapes that the graph allows, spread evenly by their logarithms."""
        ranges = signature.ranges
        rows = spread([usual(declared.interval) for declared in ranges.values()], 512).astype(np.int64)
        # Round sizes are as common as all the others, and dimensions may have to be equal.
        rows = np.concatenate([rows, rows + -rows % 64, *(rows[:64, [k] * len(ranges)] for k in range(len(ranges)))])
        for column, declared in zip(rows.T, ranges.values(), strict=True):
            unit = declared.multiple_of
            top = min(declared.interval.high, 1 << 62) // unit * unit
            column[:] = np.clip(column + -column % unit, declared.min + -declared.min % unit, top)
        shapes = Shapes.of_rows(list(ranges), rows)
        allowed = shapes.holds(all_of(each.condition for each in signature.requirements))
        if not allowed.any():
            raise ShapeError("no shape that the graph allows was found in the ranges. Give a ShapeLog.")
        largest = np.max(
            [np.prod([shapes[n] for n in x.shape] or [np.ones(len(rows))], axis=0) for x in signature.inputs]
            or [np.ones(len(rows))],
            axis=0,
        )
        rows = np.unique(rows[allowed & (largest <= max(max_elements, largest[allowed].min()))], axis=0)
        return Traffic(rows, np.ones(len(rows)))

    def check(self, signature: Signature) -> None:
        """Raise if the graph would refuse one of the shapes."""
        dims = list(signature.ranges)
        allowed = Shapes.of_rows(dims, self.rows).holds(all_of(each.condition for each in signature.requirements))
        for row in self.rows[~allowed][:1]:
            signature.check_requirements(dict(zip(dims, row.tolist(), strict=True)))

    def thinned(self, most: int = MAX_SHAPES, costs: NDArray | None = None) -> Traffic:
        """At most `most` of the shapes, weighted to stand for all. Costly ones are as likely as common ones."""
        if len(self.rows) <= most:
            return self
        costs = self.rows.astype(float).clip(1).prod(axis=1) if costs is None else costs
        chances = (self.weights / self.weights.sum() + self.weights * costs / (self.weights @ costs)) / 2
        order = np.argsort(costs, kind="stable")
        drawn = order[np.searchsorted(chances[order].cumsum(), (np.arange(most) + 0.5) / most).clip(max=len(order) - 1)]
        taken, times = np.unique(drawn, return_counts=True)
        return Traffic(self.rows[taken], self.weights[taken] * times / (chances[taken] * most))


def check_tunable(signature: Signature) -> None:
    if signature.stages:
        raise UnsupportedError(
            "a shape log has no sizes that come from data, so this graph cannot be tuned or fitted. "
            "Tune the work on either side of such a size by itself."
        )
