"""Places bucket edges from a table of times: picks a few schedules, and grows a decision tree over the sizes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.symbolic.conditions import ALWAYS, Condition, between
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.sizes import Size

_WORST = math.log(16)  # The loss of a schedule that is not legal.
_LEAST_FOR_A_KERNEL, _LEAST_FOR_AN_EDGE = 0.001, 0.0002  # Gains in the mean regret.


@dataclass(frozen=True)
class Coordinate:
    values: NDArray  # At each sample.
    edges: Sequence[int]  # Where a bucket may end, in order.


@dataclass(frozen=True)
class _Leaf:
    condition: Condition
    samples: NDArray
    winner: int
    gain: float = 0.0
    cut: tuple[Size, Interval] | None = None  # Where another schedule would do better.


def place_edges(
    times: NDArray, coordinates: Mapping[Size, Coordinate], most: int, caution: float = 1
) -> list[tuple[Condition, int]]:
    """`times` has a row for each schedule and a column for each sample. Gives the tree's leaves, in order,
    each with one of at most `most` rows.

    It minimises the mean regret, which is a time over the best at its sample. Large ones count for more.
    An edge must gain `caution` times the usual least.
    """
    usable = np.isfinite(times).any(axis=0)
    if not usable.any():
        return []
    losses = np.minimum(np.log(times[:, usable] / times[:, usable].min(axis=0)), _WORST)
    regrets = (losses + 4 * losses**2) / usable.sum()
    coordinates = {size: Coordinate(each.values[usable], each.edges) for size, each in coordinates.items()}
    winners = _winners(regrets, most)
    regrets = regrets[winners]
    leaves = [_leaf(ALWAYS, np.arange(regrets.shape[1]), regrets, coordinates)]
    while len(leaves) < 4 * most and (best := max(leaves, key=lambda leaf: leaf.gain)).cut:
        if best.gain < caution * _LEAST_FOR_AN_EDGE:
            break
        size, (low, high) = best.cut
        values, at = coordinates[size].values[best.samples], next(k for k, leaf in enumerate(leaves) if leaf is best)
        spans = [(-math.inf, low - 1)] * (low > -math.inf) + [(low, high)] + [(high + 1, math.inf)] * (high < math.inf)
        parts = ((between(size, *span), (values >= span[0]) & (values <= span[1])) for span in spans)
        leaves[at : at + 1] = [_leaf(best.condition & c, best.samples[part], regrets, coordinates) for c, part in parts]
    return [(leaf.condition, winners[leaf.winner]) for leaf in leaves]


def _winners(regrets: NDArray, most: int) -> list[int]:
    """Adds the schedule that helps most while one helps enough, and then looks again at each in turn."""

    def best_beside(others: Sequence[int]) -> tuple[int, float]:
        so_far = regrets[list(others)].min(axis=0, initial=np.inf)
        totals = np.minimum(regrets, so_far).sum(axis=1)
        return int(totals.argmin()), float(so_far.sum() - totals.min())

    chosen: list[int] = []
    while len(chosen) < most and (found := best_beside(chosen))[1] > _LEAST_FOR_A_KERNEL:
        chosen.append(found[0])
    for k in range(len(chosen)):
        chosen[k] = best_beside(chosen[:k] + chosen[k + 1 :])[0]
    return chosen


def _leaf(condition: Condition, samples: NDArray, regrets: NDArray, coordinates: Mapping[Size, Coordinate]) -> _Leaf:
    """The leaf, with the stretch of one size that would gain most from another schedule."""
    winner = int(regrets[:, samples].sum(axis=1).argmin())
    best = _Leaf(condition, samples, winner)
    for size, coordinate in coordinates.items():
        order = samples[np.argsort(coordinate.values[samples])]
        counts, firsts = np.unique(np.searchsorted(coordinate.values[order], coordinate.edges, "right"), True)
        inside = (counts > 0) & (counts < order.size)
        edges = [-math.inf, *(coordinate.edges[k] for k in firsts[inside]), math.inf]
        saved = np.pad((regrets[winner, order] - regrets[:, order]).cumsum(axis=1), ((0, 0), (1, 0)))
        saved = saved[:, [0, *counts[inside], order.size]]
        gains = saved - np.minimum.accumulate(saved, axis=1)
        row, end = np.unravel_index(gains.argmax(), gains.shape)
        if gains[row, end] > max(best.gain, _LEAST_FOR_AN_EDGE):
            stretch = Interval(edges[int(saved[row, :end].argmin())] + 1, edges[int(end)])
            best = _Leaf(condition, samples, winner, float(gains[row, end]), (size, stretch))
    return best
