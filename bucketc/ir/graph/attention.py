"""The attention node, and its meaning in NumPy."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, convert, float64
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic.sizes import Atom, Size


@dataclass(frozen=True, eq=False, repr=False)
class Attention(Node):
    """Queries (..., G, L, D), keys (..., 1, S, D), values (..., 1, S, E), and perhaps a mask (..., G, L, S).

    The G heads of a group share their keys and values. A mask of bools says which keys count, and one of floats is
    added to the scores.
    """

    scale: float | None  # None stands for 1 / sqrt(D).
    diagonal: Size | None  # With one, query i sees the keys up to i + diagonal.

    def map_sizes(self, change: Callable[[Size], Size]) -> Self:
        return replace(super().map_sizes(change), diagonal=None if self.diagonal is None else change(self.diagonal))

    def factor(self, depth: int) -> float:
        return max(depth, 1) ** -0.5 if self.scale is None else self.scale

    def weights(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        """In float64. A query that sees no key has only zeros."""
        q, k = (convert(x, float64) for x in args[:2])
        scores = q @ k.mT * self.factor(q.shape[-1])
        for mask in args[3:]:
            scores = np.where(mask, scores, -np.inf) if mask.dtype == bool else scores + convert(mask, float64)
        if self.diagonal is not None:
            rows, keys = np.indices(scores.shape[-2:], sparse=True)
            scores = np.where(keys <= rows + self.diagonal.evaluate(values), scores, -np.inf)
        peak = scores.max(-1, keepdims=True, initial=-np.inf)
        weights = np.exp(scores - np.where(peak == -np.inf, 0, peak))
        total = weights.sum(-1, keepdims=True)
        return weights / np.where(total == 0, 1, total)
