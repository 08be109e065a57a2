"""Casts."""

from __future__ import annotations

from typing import Any, Literal

from bucketc.frontend.tensor import Tensor
from bucketc.importing.casts import overflowing
from bucketc.importing.onnx.table import rule
from bucketc.ir.dtypes import DType

Rounding = Literal["up", "down", "nearest"]  # It matters only for float8e8m0, which is refused.


@rule("Cast")
def cast(x: Tensor, *, to: DType, saturate: int = 1, round_mode: Rounding = "up") -> Any:
    return overflowing(x, to) if to.is_float8 and not saturate else x.astype(to)


@rule("CastLike")
def _cast_like(x: Tensor, like: Tensor, *, saturate: int = 1, round_mode: Rounding = "up") -> Any:
    return cast(x, to=like.dtype, saturate=saturate)
