"""The Array API's questions about dtypes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, DTypeError
from bucketc.frontend import promotion
from bucketc.frontend.tensor import SymbolicSize, Tensor, as_tensor
from bucketc.ir.dtypes import DTYPES, DType, as_dtype, promote
from bucketc.ir.graph import nodes as g

_KINDS = {
    "bool": "b",
    "signed integer": "i",
    "unsigned integer": "u",
    "integral": "iu",
    "real floating": "f",
    "complex floating": "",
    "numeric": "iuf",
}


@dataclass(frozen=True)
class FloatInfo:
    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: DType


@dataclass(frozen=True)
class IntInfo:
    bits: int
    min: int
    max: int
    dtype: DType


def _dtype_of(value: Any) -> DType:
    return as_dtype(value.dtype if isinstance(value, Tensor | np.ndarray | np.generic) else value)


def finfo(type: object, /) -> FloatInfo:
    dtype = _dtype_of(type)
    if not dtype.is_float:
        raise DTypeError(f"finfo takes a float dtype, not {dtype}.")
    info = dtype.finfo
    return FloatInfo(dtype.bits, float(info.eps), float(info.max), float(info.min), float(info.tiny), dtype)


def iinfo(type: object, /) -> IntInfo:
    dtype = _dtype_of(type)
    if not dtype.is_int:
        raise DTypeError(f"iinfo takes an integer dtype, not {dtype}.")
    return IntInfo(dtype.bits, *dtype.limits, dtype)


def isdtype(dtype: object, kind: object) -> bool:
    if isinstance(kind, tuple):
        return any(isdtype(dtype, each) for each in kind)
    if isinstance(kind, str) and kind in _KINDS:
        return as_dtype(dtype).kind in _KINDS[kind]
    return as_dtype(dtype) is as_dtype(kind)


def result_type(*arrays_and_dtypes: object) -> DType:
    if not arrays_and_dtypes:
        raise ArgumentError("result_type needs at least one array, dtype or number.")

    def operand(value: object) -> Tensor:
        is_value = isinstance(value, Tensor | SymbolicSize) or type(value) in (bool, int, float)
        return as_tensor(value) if is_value else Tensor(g.Literal((), (), _dtype_of(value), 0))

    return promotion.common_dtype([operand(each) for each in arrays_and_dtypes])


def can_cast(from_: object, to: object, /) -> bool:
    """Whether promotion turns the first into the second."""
    return promote(_dtype_of(from_), as_dtype(to)) is as_dtype(to)


class __array_namespace_info__:
    """What the Array API lets generic code ask of a library."""

    def capabilities(self) -> dict[str, Any]:
        return {"boolean indexing": False, "data-dependent shapes": False, "max dimensions": g.MAX_RANK}

    def default_device(self) -> None:
        """A compiled function has one device, so tensors name none."""

    def devices(self) -> list[None]:
        return [None]

    def default_dtypes(self, *, device: None = None) -> dict[str, DType]:
        return {"real floating": DTYPES["float64"], "integral": DTYPES["int64"], "indexing": DTYPES["int64"]}

    def dtypes(self, *, device: None = None, kind: object = None) -> dict[str, DType]:
        return {name: dtype for name, dtype in DTYPES.items() if kind is None or isdtype(dtype, kind)}
