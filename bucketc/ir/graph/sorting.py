"""The nodes that sort, and that total the runs of equal places which sorting brings together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray, int64
from bucketc.ir.graph.checks import need
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic.conditions import Condition, at_most
from bucketc.symbolic.sizes import Atom

MAX_SORTED = (1 << 31) - 1  # The length of a row. An index then shares a word with its key.


@dataclass(frozen=True, eq=False, repr=False)
class Argsort(Node):
    """The first indices of each row's stable order, as many as its shape says. NaN is greatest, and -0.0 equals 0.0."""

    descending: bool

    def conditions(self) -> Iterator[Condition]:
        x = self.args[0]
        fits = len(self.args) == 1 and len(x.shape) == len(self.shape) > 0 and x.shape[:-1] == self.shape[:-1]
        need(fits and self.dtype is int64, "its type is wrong")
        yield at_most(self.shape[-1], x.shape[-1]) & at_most(x.shape[-1], MAX_SORTED)

    def evaluate(self, x: NDArray, values: Mapping[Atom, int]) -> NDArray:
        if self.descending:  # Ties keep their order if the row is reversed before and after.
            order = x.shape[-1] - 1 - np.argsort(x[..., ::-1], stable=True)[..., ::-1]
        else:
            order = np.argsort(x, stable=True)
        return np.asarray(order[..., : self.shape[-1].evaluate(values)])


@dataclass(frozen=True, eq=False, repr=False)
class SegmentTotals(Node):
    """Takes sorted places (N,), the row of the values that goes with each (N,), and values (N, C).

    The last row of each place gets the total of that place's. The others must not be read.
    It appears only once a graph is decomposed.
    """

    op: str
