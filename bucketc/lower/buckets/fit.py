"""Cuts the sizes into at most so many regions, so that the expected time over some weighted shapes is least."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.lower.buckets.menu import Menu, Region
from bucketc.symbolic.conditions import Box, Condition
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Size

MAX_EDGES = 384  # With more distinct sizes than this, only every so many can be an edge.
_FEW_EDGES = 48  # For each cut in several dimensions.
_FAINT = 1e-7  # The weight of what the traffic does not show. It only settles what the traffic leaves open.
_ROUND = np.array([m << k for k in range(40) for m in (4, 5, 6, 7)], float)


def best_cuts(costs: Sequence[NDArray], most: int) -> list[tuple[float, list[int]]]:
    """For 1 to `most` runs of cells: the least total, and the cell at which each run after the first starts.

    Each array has a row for each schedule of one variant and a column for each cell. A run takes one row of each.
    """
    count = costs[0].shape[1]
    runs = np.full((count + 1, count + 1), np.inf)
    for start in range(count):
        runs[start, start + 1 :] = sum(each[:, start:].cumsum(axis=1).min(axis=0) for each in costs)
    totals, starts, found = runs[0], list[NDArray](), list[tuple[float, list[int]]]()
    for _ in range(min(most, count)):
        cuts = [count]
        for earlier in reversed(starts):
            cuts.insert(0, int(earlier[cuts[0]]))
        found.append((float(totals[count]), cuts[:-1]))
        extended = totals[:, None] + runs
        totals, starts = extended.min(axis=0), [*starts, extended.argmin(axis=0)]
    return found


@dataclass(frozen=True)
class _Split:
    total: float
    boxes: list[Box]


class Fit:
    """`rows` are shapes, as on the menu. `times` are the model's at those, unless better ones are given.

    With `allowed`, only those sizes are cut, and only at those edges.
    """

    def __init__(
        self,
        menu: Menu,
        rows: NDArray,
        weights: NDArray,
        times: NDArray | None = None,
        allowed: Mapping[Size, Sequence[int]] | None = None,
    ) -> None:
        self.allowed = {size: np.array(edges, float) for size, edges in (allowed or {}).items()}
        self.coordinates = tuple(allowed or menu.group.coordinates)
        self.menu, self.count = menu, len(rows)
        self.shapes = menu.group.shapes(np.concatenate([rows, menu.group.samples]))
        times = (
            menu.times(self.shapes)
            if times is None
            else np.hstack([times, menu.times(menu.group.shapes(menu.group.samples))])
        )
        variant, least = menu.variant_at(self.shapes), times.min(axis=0, initial=np.inf)
        weights = weights / weights.sum()
        expected = max(float(weights @ np.nan_to_num(least[: self.count], posinf=0)), 1e-9)
        faint = _FAINT * np.concatenate([weights, expected / least[self.count :] / len(menu.group.samples)])
        weights = np.concatenate([weights, np.zeros(len(menu.group.samples))])
        # Whether a schedule is legal is asked of whole cells, so here an illegal one need only be no gain.
        self.costs = np.where(np.isfinite(times), times, 0)
        for k, span in enumerate(menu.spans):
            self.costs[span] *= weights * (variant == k) + faint

    def regions(self, most: int) -> list[Region]:
        coordinates = self.coordinates
        if not (coordinates and self.menu.variants):
            return [self._region({})]
        options = [min(self._splits({}, size, most, MAX_EDGES), key=_preference) for size in coordinates]
        options += [self._tree(most)] if len(coordinates) > 1 else []
        return [self._region(box) for box in min(options, key=_preference).boxes]

    def _tree(self, most: int) -> _Split:
        """Again and again, the split of one region along one size that gains most for each region that it adds."""

        def options(box: Box) -> list[_Split]:
            return [split for size in self.coordinates for split in self._splits(box, size, min(most, 8), _FEW_EDGES)]

        leaves = [options({})]
        while True:
            room = most - len(leaves)
            gains = [
                ((leaf[0].total - split.total) / (len(split.boxes) - 1), k, split)
                for k, leaf in enumerate(leaves)
                for split in leaf
                if 1 < len(split.boxes) <= room + 1
            ]
            gain, k, split = max(gains, key=lambda each: each[0], default=(0.0, 0, leaves[0][0]))
            if not gain > 1e-12 * leaves[k][0].total:
                return _Split(sum(leaf[0].total for leaf in leaves), [leaf[0].boxes[0] for leaf in leaves])
            leaves[k : k + 1] = map(options, split.boxes)

    def _inside(self, box: Box) -> NDArray:
        return self.shapes.holds(Condition((box,)))

    def _legal(self, box: Box, size: Size | None = None, lows: object = None, highs: object = None) -> NDArray:
        whole = {each: box.get(each, Interval()) for each in self.coordinates}
        ends = [{each: interval[side] for each, interval in whole.items()} for side in (0, 1)]
        if size is not None:
            ends[0][size], ends[1][size] = lows, highs  # type: ignore[assignment]
        count = np.size(lows)  # type: ignore[arg-type]
        return self.menu.within_limits(*(self.menu.corners(ends[side], side, count) for side in (0, 1)))

    def _splits(self, box: Box, size: Size, most: int, limit: int) -> list[_Split]:
        """The best ways to cut the box along one size, into 1 to `most` regions."""
        inside, (low, high) = self._inside(box), box.get(size, Interval())
        values, declared = self.shapes[size][inside], self.menu.group.facts.bounds(size)
        seen = np.unique(self.shapes[size][: self.count][inside[: self.count]])
        seen = seen[np.unique(np.linspace(0, seen.size - 1, min(seen.size, limit)).astype(int))]
        edges = np.unique(
            [
                *seen,
                *_ROUND[2 * values.max(initial=0) >= _ROUND][:: 1 if limit == MAX_EDGES else 2],
                *self.menu.ends(size),
            ]
        )
        if size in self.allowed:
            edges = np.unique(self.allowed[size][np.searchsorted(self.allowed[size], edges, "right") - 1])
        edges = edges[(edges >= max(low, declared.low, 1)) & (edges < min(high, declared.high))]
        lows, highs = np.array([low, *(edges + 1)]), np.array([*edges, high])
        cells, order = np.zeros((len(self.costs), highs.size)), np.argsort(values)
        filled, firsts = np.unique(np.searchsorted(edges, values[order]), return_index=True)
        if filled.size:
            cells[:, filled] = np.add.reduceat(self.costs[:, inside][:, order], firsts, axis=1)
        cells[~self._legal(box, size, lows, highs)] = np.inf
        splits = []
        for total, cuts in best_cuts([cells[span] for span in self.menu.spans], most):
            runs = zip([0, *cuts], [*cuts, highs.size], strict=True)
            spans = (Interval(_whole(lows[start]), _whole(highs[stop - 1])) for start, stop in runs)
            splits.append(_Split(total, [box if span == Interval() else {**box, size: span} for span in spans]))
        return splits

    def _region(self, box: Box) -> Region:
        totals = np.where(self._legal(box)[:, 0], self.costs[:, self._inside(box)].sum(axis=1), np.inf)
        return Region(box, tuple(span.start + int(totals[span].argmin()) for span in self.menu.spans))


def _whole(end: float) -> float:
    return float(end) if math.isinf(end) else int(end)


def _preference(split: _Split) -> tuple[float, int]:
    """Of totals that differ only by rounding, the fewest regions."""
    return float(f"{split.total:.12e}"), len(split.boxes)
