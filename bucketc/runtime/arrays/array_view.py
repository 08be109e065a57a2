"""One description for the memory of any array."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from bucketc.errors import DTypeError
from bucketc.ir import abi
from bucketc.ir.dtypes import DTYPES, DType, NDArray, unsigned

HOST = abi.device_code(abi.HOST, 0)
NUMPY_CODES = {dtype.dtype: abi.dtype_code(dtype) for dtype in DTYPES.values()}
_BY_CODE = {abi.dtype_code(dtype): dtype for dtype in DTYPES.values()}


class ArrayView(NamedTuple):
    """The native entry reads these fields, from a plain tuple in this order."""

    owner: Any  # Keeps the memory alive.
    address: int
    device: int
    dtype: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # In bytes.


def dtype_of(view: ArrayView) -> DType:
    if view.dtype not in _BY_CODE:
        raise DTypeError(f"the dtype {getattr(view.owner, 'dtype', hex(view.dtype))} is not supported.")
    return _BY_CODE[view.dtype]


def device_name(code: int) -> str:
    kind, number = code & 0xFFFF, code >> 32
    return (
        "the host" if kind == abi.HOST else f"cuda:{number}" if kind == abi.CUDA else f"a device of DLPack type {kind}"
    )


def dense_view(owner: object, address: int, device: int, dtype: DType, shape: tuple[int, ...]) -> ArrayView:
    strides = tuple(math.prod(shape[k + 1 :]) * dtype.itemsize for k in range(len(shape)))
    return ArrayView(owner, address, device, abi.dtype_code(dtype), shape, strides)


def span_of(view: ArrayView) -> range:
    """The addresses from its lowest byte to its highest."""
    if 0 in view.shape:
        return range(view.address, view.address)
    reaches = [(size - 1) * stride for size, stride in zip(view.shape, view.strides, strict=True)]
    low, high = (view.address + sum(end(reach, 0) for reach in reaches) for end in (min, max))
    return range(low, high + dtype_of(view).itemsize)


def view_of_numpy(array: NDArray) -> ArrayView:
    return ArrayView(
        array, array.ctypes.data, HOST, NUMPY_CODES.get(array.dtype, abi.UNKNOWN_DTYPE), array.shape, array.strides
    )


class _Foreign:
    def __init__(self, view: ArrayView) -> None:
        self.owner = view.owner
        self.__array_interface__ = {
            "version": 3,
            "data": (view.address or 16, False),
            "shape": view.shape,
            "strides": view.strides,
            "typestr": unsigned(dtype_of(view)).dtype.str,
        }


def numpy_of_view(view: ArrayView) -> NDArray:
    """An array over the view's memory. Unless that is the host's, only its layout may be used."""
    return np.asarray(_Foreign(view)).view(dtype_of(view).dtype)
