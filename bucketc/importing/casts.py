"""The cast to float8 that does not saturate, which both frameworks have."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from bucketc.frontend.operations.elementwise import where
from bucketc.frontend.tensor import Tensor, as_tensor
from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType


def overflowing(x: Tensor, to: DType) -> Any:
    """What is too large becomes an infinity, or NaN in the type that has none."""
    if x.dtype is to:
        return x

    def special(value: float) -> Tensor:
        return as_tensor(np.array(value, to.dtype))

    # The ends are halfway to the next value that the type would have. Ties go to the even one.
    wide = x.astype(dtypes.float64 if x.dtype is dtypes.float64 else dtypes.float32)
    if to is dtypes.float8_e4m3fn:
        return where(abs(wide) > 464, special(math.nan), x.astype(to))
    return where(wide >= 61440, special(math.inf), where(wide <= -61440, special(-math.inf), x.astype(to)))
