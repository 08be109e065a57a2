"""DLPack in both directions: reading any array that has it, and a small array of our own."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from bucketc.ir import abi
from bucketc.ir.dtypes import DType, NDArray, unsigned
from bucketc.runtime.arrays.array_view import HOST, ArrayView, device_name, dtype_of, numpy_of_view

if TYPE_CHECKING:
    from bucketc.runtime.devices import Device

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_FLAGS_OFFSET, _TENSOR_OFFSET, _READ_ONLY = 24, 32, 1  # In DLManagedTensorVersioned.


def capsule_address(capsule: object) -> int:
    return int(_capsule_pointer(capsule, _capsule_name(capsule)))


def _is_versioned(capsule: object) -> bool:
    return bool(_capsule_name(capsule) == b"dltensor_versioned")


def _tensor(capsule: object) -> abi.DLTensor:
    return abi.DLTensor.from_address(capsule_address(capsule) + _TENSOR_OFFSET * _is_versioned(capsule))


def is_read_only(capsule: object) -> bool:
    return _is_versioned(capsule) and bool(
        ctypes.c_int64.from_address(capsule_address(capsule) + _FLAGS_OFFSET).value & _READ_ONLY
    )


def view_of_dlpack(array: Any, stream: int) -> ArrayView:
    """The producer makes `stream` wait for its own work. The capsule is the view's owner."""
    kind, number = array.__dlpack_device__()
    on_gpu = kind in (abi.CUDA, abi.CUDA_MANAGED)
    options = {"stream": stream or 1} if on_gpu else {}
    try:
        capsule = array.__dlpack__(**options, max_version=(1, 0))
    except TypeError:
        capsule = array.__dlpack__(**options)
    tensor = _tensor(capsule)
    itemsize = max(tensor.dtype >> 11 & 0x1F, 1)
    shape = tuple((ctypes.c_int64 * tensor.ndim).from_address(tensor.shape)) if tensor.ndim else ()
    steps = [1] * tensor.ndim
    if tensor.strides:
        steps = list((ctypes.c_int64 * tensor.ndim).from_address(tensor.strides))
    else:
        for k in reversed(range(tensor.ndim - 1)):
            steps[k] = steps[k + 1] * shape[k + 1]
    device = abi.device_code(abi.CUDA, number) if on_gpu else HOST if kind == abi.CUDA_PINNED else tensor.device
    return ArrayView(
        capsule,
        (tensor.data or 0) + tensor.byte_offset,
        device,
        tensor.dtype,
        shape,
        tuple(n * itemsize for n in steps),
    )


class Array:
    """A result for a caller whose array type bucketc cannot make. Pass it to any `from_dlpack`."""

    def __init__(self, view: ArrayView, device: Device, stream: int) -> None:
        self._view, self._device, self._stream = view, device, stream

    @property
    def shape(self) -> tuple[int, ...]:
        return self._view.shape

    @property
    def dtype(self) -> DType:
        return dtype_of(self._view)

    def __repr__(self) -> str:
        return f"Array({self.shape}, {self.dtype}, on {device_name(self._view.device)})"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray:
        on_host = self._view.device == HOST
        if copy is False and not on_host:
            raise ValueError("an array on a GPU cannot reach NumPy without a copy.")
        array = numpy_of_view(self._view)
        if not on_host:
            array = (self._device.download if array.flags.c_contiguous else self._device.fetch)(
                self._view, self._stream
            )
        return array.astype(dtype or array.dtype, copy=bool(copy))

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._view.device & 0xFFFF, self._view.device >> 32

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if copy or (dl_device is not None and tuple(dl_device) != self.__dlpack_device__()):
            raise BufferError("a bucketc.Array can be shared through DLPack, but not copied or moved.")
        if self._view.device != HOST and stream != -1:
            self._device.order(self._stream, stream or 0)
        # NumPy makes the capsule and looks after its lifetime. It is then told the real dtype and device.
        capsule = numpy_of_view(self._view).view(unsigned(self.dtype).dtype).__dlpack__(max_version=max_version)
        tensor = _tensor(capsule)
        tensor.dtype, tensor.device = self._view.dtype, self._view.device
        return capsule
