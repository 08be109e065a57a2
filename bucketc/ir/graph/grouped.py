"""Matmuls whose rows fall into groups, each with a matrix of its own. Where the groups end is data."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.graph.checks import need
from bucketc.ir.graph.nodes import MatMul, Node

TILE_HEIGHTS = tuple(1 << k for k in range(9))


@dataclass(frozen=True, eq=False, repr=False)
class GroupedMatMul(Node):
    """Takes (T, K), (G, K, N) and G + 1 starts. Rows past the last start are zeros. Its dtype is a MatMul's."""

    place: str = ""

    @property
    def fault(self) -> str:
        return f"an index is out of range (at {self.place})"

    def check(self) -> None:
        need([len(x.shape) for x in self.args] == [2, 3, 1], "it takes rows, matrices and starts")
        a, weights, starts = self.args
        need(a.dtype is weights.dtype and self.dtype is a.dtype.widened and starts.dtype.is_int, "its dtype is wrong")
        fits = (a.shape[1], weights.shape[0] + 1) == (weights.shape[1], *starts.shape)
        need(fits and self.shape == (a.shape[0], weights.shape[2]), "its shape is wrong")

    @staticmethod
    def evaluate(a: NDArray, weights: NDArray, starts: NDArray) -> NDArray:
        result = np.zeros((len(a), weights.shape[2]), a.dtype)
        for matrix, ends in zip(weights, pairwise(starts.tolist()), strict=True):
            result[slice(*ends)] = a[slice(*ends)] @ matrix
        return result


class TiledGroups(MatMul):
    """What lowering makes of it. Its last operand is a table with G entries for each of TILE_HEIGHTS.

    An entry counts the tiles of that height in the groups up to this one. All but those of height 1 have T added. So a
    row's group is the number of entries that do not pass it, and the last group has all the rows that are left.
    """

    def check(self) -> None:
        a, weights, table = self.args
        wanted = (weights.shape[0] * len(TILE_HEIGHTS),), int64, (a.shape[0], weights.shape[2])
        need((table.shape, table.dtype, self.shape) == wanted, "its type is wrong")
