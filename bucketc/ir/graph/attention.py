"""The attention node, with its checks, its meaning in NumPy and the scale of its rounding errors."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, convert, float64
from bucketc.ir.graph.checks import need
from bucketc.ir.graph.nodes import Node
from bucketc.ir.ops import ULPS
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

    def check(self) -> None:
        rank = len(self.shape)
        need(rank >= 3 and len(self.args) in (3, 4), "it takes queries, keys, values and perhaps a mask")
        need(all(len(x.shape) == rank for x in self.args), "its operands must have its rank")
        (*batch, group, length, columns), depth, keys = self.shape, self.args[0].shape[-1], self.args[1].shape[-2]
        wanted = (group, length, depth), (1, keys, depth), (1, keys, columns), (group, length, keys)
        need(all(x.shape == (*batch, *own) for x, own in zip(self.args, wanted, strict=False)), "its shapes are wrong")
        alike = self.dtype.is_float and all(x.dtype is self.dtype for x in self.args[:3])
        need(alike and not any(mask.dtype.is_int for mask in self.args[3:]), "its dtypes are wrong")

    def evaluate(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        return self._weights(args, values) @ convert(args[2], float64)

    def error_scale(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        """A score's error is a relative error of its weight. Tensor cores then take the weights in 16 bits."""
        q, k, v, *masks = (np.nan_to_num(np.abs(x.astype(np.float64)), posinf=0) for x in args)
        scores = q @ k.mT * abs(self._factor(q.shape[-1])) + sum(masks)
        rounding = float(self.dtype.finfo.eps / self.dtype.widened.finfo.eps) / ULPS
        weights = self._weights(args, values)
        errors = weights * (1 + scores + rounding + k.shape[-2] / 1024)
        return errors @ v + errors.sum(-1, keepdims=True) * (weights @ v)

    def _factor(self, depth: int) -> float:
        return max(depth, 1) ** -0.5 if self.scale is None else self.scale

    def _weights(self, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
        """In float64. A query that sees no key has only zeros."""
        q, k = (convert(x, float64) for x in args[:2])
        scores = q @ k.mT * self._factor(q.shape[-1])
        for mask in args[3:]:
            scores = np.where(mask, scores, -np.inf) if mask.dtype == bool else scores + convert(mask, float64)
        if self.diagonal is not None:
            rows, keys = np.indices(scores.shape[-2:], sparse=True)
            scores = np.where(keys <= rows + self.diagonal.evaluate(values), scores, -np.inf)
        row_max = scores.max(-1, keepdims=True, initial=-np.inf)
        weights = np.exp(scores - np.where(row_max == -np.inf, 0, row_max))
        total = weights.sum(-1, keepdims=True)
        return weights / np.where(total == 0, 1, total)
