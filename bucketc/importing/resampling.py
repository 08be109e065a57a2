"""Linear interpolation along one axis. Each framework has its own way to find the positions."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations.elementwise import where
from bucketc.frontend.operations.indexing import take
from bucketc.frontend.tensor import Tensor


def interpolated(x: Tensor, axis: int, below: Tensor, share: Tensor) -> Any:
    """`share` of the way from each index in `below` to the next. A whole position reads no neighbour."""
    above = where(share > 0, below + 1, below)
    share = share.astype(x.dtype).reshape((share.shape[0], *[1] * (x.ndim - 1 - axis)))
    first = take(x, below, axis=axis)
    return where(share > 0, first * (1 - share) + take(x, above, axis=axis) * share, first)
