"""Keys for imported random operators. They come from one more input, which a call fills in anew."""

from __future__ import annotations

from typing import Any

import numpy as np

from bucketc.frontend.context import current_trace
from bucketc.frontend.operations.elementwise import where
from bucketc.frontend.operations.randomness import random_uniform
from bucketc.frontend.operations.reductions import cumulative_sum
from bucketc.frontend.operations.searching import count_nonzero
from bucketc.frontend.tensor import Tensor
from bucketc.ir.dtypes import float64, int64
from bucketc.ir.graph.nodes import KeyInput
from bucketc.symbolic.sizes import as_size


def next_key(source: str, seed: float | None = None) -> Any:
    """Each operator has a seed of its own. With `seed`, that is the same in every process."""
    found = current_trace()
    found.key = found.key or KeyInput((), (as_size(2),), int64, "random key", source)
    found.draws += 1
    if seed is None:
        return Tensor(found.key) + np.array([found.draws, 0])
    return where(np.array([True, False]), int(np.float64(seed).view(np.int64)), Tensor(found.key))


def drawn_with_replacement(weights: Tensor, key: Any, shape: tuple[Any, ...]) -> Any:
    """Indices along the last axis, each as likely as its weight."""
    totals = cumulative_sum(weights.astype(float64), axis=-1)
    targets = random_uniform(key, shape, float64) * totals[..., -1:]
    return count_nonzero(totals[..., None, :-1] <= targets[..., None], axis=-1)
