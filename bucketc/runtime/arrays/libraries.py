"""The array libraries: how to read their arrays, make new ones, and find their current stream.

None is imported here. If a caller has its arrays, it is loaded already.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError
from bucketc.ir import abi
from bucketc.ir.dtypes import DTYPES, DType, NDArray, float64, unsigned
from bucketc.runtime.arrays import dlpack
from bucketc.runtime.arrays.array_view import HOST, NUMPY_CODES, ArrayView, span_of, view_of_numpy
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.cuda.device import cupy_stream
from bucketc.runtime.cuda.keeper import Capture, Memory
from bucketc.runtime.devices import Device, function_address

Shape = tuple[int, ...]


class ArrayLibrary:
    """Any array with DLPack. Its results are Arrays."""

    exchange: abi.Exchange | None = None  # How native code reads the arrays, if it can.
    describe: Callable[[Any], tuple[Any, ...]] | None = None  # A quick view as a plain tuple, if there is one.

    def view(self, array: Any, device: Device, stream: int) -> ArrayView:
        if isinstance(array, Array):
            device.order(array._stream, stream)
            return array._view
        return dlpack.view_of_dlpack(array, stream)

    def can_hold(self, dtype: DType) -> bool:
        return True

    def is_writeable(self, view: ArrayView) -> bool:
        return type(view.owner).__name__ != "PyCapsule" or not dlpack.is_read_only(view.owner)

    def memory_of(self, view: ArrayView) -> Memory:
        span = span_of(view)
        return Memory(view.owner, span.start, len(span))

    def belongs_to_graph(self, view: ArrayView, capture: Capture) -> bool:
        """Whether the library itself keeps the memory for as long as the graph that is being captured."""
        return False

    def note_written(self, arrays: Sequence[Any]) -> None:
        """Tell the library that their values have changed."""

    def current_stream(self, array: Any) -> int | None:
        """None if the library has no current stream for this array, or orders the work by itself."""
        return None

    def on_stream(self, device: Device, stream: int) -> AbstractContextManager[Any]:
        """A context in which new arrays belong to the stream."""
        return nullcontext()

    def empty(self, shape: Shape, dtype: DType, device: Device, stream: int) -> Any:
        return Array(device.empty(shape, dtype, stream), device, stream)

    def allocator(self, dtype: DType, device: Device) -> Any:
        """The quickest way to a new array, in the form that the native entry reads this library's in."""
        empty, describe = self.empty, self.describe
        assert describe
        return lambda shape: describe(empty(shape, dtype, device, 0))

    def from_host(self, array: NDArray, device: Device) -> Any:
        return Array(view_of_numpy(array), device, 0)


class _NumPy(ArrayLibrary):
    @staticmethod
    def describe(array: Any) -> tuple[Any, ...]:
        # The data pointer follows the object's header, in NumPy's stable ABI. `ctypes.data` takes 1 us.
        address = _word_at(id(array) + object.__basicsize__).value
        return array, address, HOST, NUMPY_CODES.get(array.dtype, abi.UNKNOWN_DTYPE), array.shape, array.strides

    def view(self, array: Any, device: Device, stream: int) -> ArrayView:
        # `np.ma` would import it, under a lock that a forked child may find taken for ever.
        if isinstance(array, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
            raise ArgumentError("it is a masked array, whose mask would be ignored. Pass `.filled(value)`")
        plain = np.asarray(array)
        is_between = any(s % max(plain.itemsize, 1) for s, n in zip(plain.strides, plain.shape, strict=True) if n > 1)
        if isinstance(array, np.generic) or is_between or not plain.dtype.isnative:
            plain = plain.astype(plain.dtype.newbyteorder("=") if not plain.dtype.isnative else plain.dtype)
            plain.flags.writeable = False  # Writing to the copy would be lost.
        return view_of_numpy(plain)

    def is_writeable(self, view: ArrayView) -> bool:
        return bool(view.owner.flags.writeable)

    def empty(self, shape: Shape, dtype: DType, device: Device, stream: int) -> Any:
        return np.empty(shape, dtype.dtype)

    def from_host(self, array: NDArray, device: Device) -> Any:
        return array


class ByValue(float):
    """An argument for an input that takes a Python float."""


class _Floats(_NumPy):
    def view(self, array: Any, device: Device, stream: int) -> ArrayView:
        bits = int(np.float64(array).view(np.int64))
        return ArrayView(array, bits, abi.BY_VALUE, abi.dtype_code(float64), (), ())


_word_at = ctypes.c_int64.from_address


class _CuPy(ArrayLibrary):
    def __init__(self, cupy: Any) -> None:
        self.cupy = cupy

    @staticmethod
    def describe(array: Any) -> tuple[Any, ...]:
        # From the attributes, because CuPy's DLPack export has had negative strides wrong.
        data, dtype = array.data, NUMPY_CODES.get(array.dtype, abi.UNKNOWN_DTYPE)
        return array, data.ptr, abi.CUDA | data.device_id << 32, dtype, array.shape, array.strides

    def view(self, array: Any, device: Device, stream: int) -> ArrayView:
        return ArrayView(*self.describe(array))

    def can_hold(self, dtype: DType) -> bool:
        return not dtype.is_float8

    def current_stream(self, array: Any) -> int:
        return int(self.cupy.cuda.get_current_stream(array.data.device_id).ptr)

    @contextmanager
    def on_stream(self, device: Device, stream: int) -> Iterator[None]:
        with self.cupy.cuda.Device(device.code >> 32), cupy_stream(self.cupy, stream):
            yield

    def empty(self, shape: Shape, dtype: DType, device: Device, stream: int) -> Any:
        array = self.cupy.ndarray(shape, dtype.dtype)
        if array.data.device_id == device.code >> 32:
            return array
        with self.cupy.cuda.Device(device.code >> 32):
            return self.cupy.ndarray(shape, dtype.dtype)


class _Torch(ArrayLibrary):
    def __init__(self, torch: Any) -> None:
        self.torch = torch
        self.dtypes = {dtype: getattr(torch, name) for name, dtype in DTYPES.items()}
        self.codes = {theirs: abi.dtype_code(ours) for ours, theirs in self.dtypes.items()}
        capsule = getattr(torch.Tensor, "__dlpack_c_exchange_api__", None)
        if type(capsule).__name__ == "PyCapsule":
            table = (ctypes.c_int64 * 7).from_address(dlpack.capsule_address(capsule))
            major_version, view, current_stream = table[0] & 0xFFFFFFFF, table[5], table[6]
            if major_version == 1 and view:
                self._is_lazy, types = torch.Tensor.is_neg, (id(torch.Tensor), id(torch.nn.Parameter))
                self.exchange = abi.Exchange(*types, view, current_stream, id(self._is_lazy), *self._storage_api())

    def _storage_api(self) -> tuple[int, ...]:
        """Functions of PyTorch's stable C ABI. Their handle is the place in a tensor's object that points to it."""
        library, sample = ctypes.CDLL(self.torch._C.__file__), self.torch.Tensor()
        words = (ctypes.c_int64 * (self.torch.Tensor.__basicsize__ // 8)).from_address(id(sample))
        names = (f"aoti_torch_get_{name}" for name in ("data_ptr", "storage_offset", "storage_size"))
        return *(function_address(getattr(library, name)) for name in names), 8 * list(words).index(sample._cdata)

    def view(self, array: Any, device: Device, stream: int) -> ArrayView:
        if array.layout is not self.torch.strided or array.is_nested or array.device.type not in ("cpu", "cuda"):
            raise ArgumentError(
                f"it must be a plain strided tensor on a CPU or a CUDA GPU, not {array.layout} on {array.device}"
            )
        check_storage(array)
        plain = array.resolve_neg()
        place = abi.device_code(abi.CUDA, plain.device.index) if plain.is_cuda else HOST
        strides = tuple(stride * plain.element_size() for stride in plain.stride())
        dtype, shape = self.codes.get(plain.dtype, abi.UNKNOWN_DTYPE), tuple(plain.shape)
        return ArrayView(plain if plain is array else _Copy(plain), plain.data_ptr(), place, dtype, shape, strides)

    def is_writeable(self, view: ArrayView) -> bool:
        return not isinstance(view.owner, _Copy)

    def memory_of(self, view: ArrayView) -> Memory:
        """The storage, as a tensor can be given another, and holds its whole autograd graph."""
        storage = (view.owner.array if isinstance(view.owner, _Copy) else view.owner).untyped_storage()
        return Memory(storage, storage.data_ptr(), storage.nbytes())

    def belongs_to_graph(self, view: ArrayView, capture: Capture) -> bool:
        """What is allocated under `torch.cuda.graph` does. Holding it would keep the graph from reusing it."""
        if self.torch.cuda.get_allocator_backend() != "native":
            return False
        if not any(view.address in span for span in capture.pools):
            segments = self.torch.cuda.memory_snapshot()
            capture.pools = {
                range(x["address"], x["address"] + x["total_size"]): any(x["segment_pool_id"]) for x in segments
            }
        return any(view.address in span for span, is_private in capture.pools.items() if is_private)

    def note_written(self, arrays: Sequence[Any]) -> None:
        """Autograd then refuses to use the values that it saved from them."""
        self.torch._C._increment_version(arrays)

    def current_stream(self, array: Any) -> int | None:
        return int(self.torch.cuda.current_stream(array.device).cuda_stream) if array.is_cuda else None

    def on_stream(self, device: Device, stream: int) -> AbstractContextManager[Any]:
        cuda, where = self.torch.cuda, self._device(device)
        if device.code == HOST or cuda.current_stream(where).cuda_stream == stream:
            return nullcontext()
        context: AbstractContextManager[Any] = cuda.stream(
            cuda.ExternalStream(stream, where) if stream else cuda.default_stream(where)
        )
        return context

    def empty(self, shape: Shape, dtype: DType, device: Device, stream: int) -> Any:
        return self.torch.empty(shape, dtype=self.dtypes[dtype], device=self._device(device))

    def allocator(self, dtype: DType, device: Device) -> Any:
        # What torch.compile's own code calls takes a third of the time of any public function. It is
        # private, so it is tried first.
        sample = self.empty((0,), dtype, device, 0)
        with suppress(AttributeError, TypeError, RuntimeError), self._current(device):
            direct = getattr(self.torch._C._dynamo.guards, f"_empty_strided_{sample.device.type}")
            trial = direct((0,), (1,), sample.dtype)
            if (type(trial), trial.device, trial.dtype) == (self.torch.Tensor, sample.device, sample.dtype):
                has_choice = device.code != HOST and self.torch.cuda.device_count() > 1
                return self._on_gpu_of(sample, direct) if has_choice else direct, sample.dtype
        return sample.new_empty

    def _on_gpu_of(self, sample: Any, direct: Callable[..., Any]) -> Callable[..., Any]:
        """`direct` allocates on PyTorch's current GPU, which need not be the driver's."""
        current, number = self.torch._C._cuda_getDevice, sample.device.index
        return lambda shape, strides, dtype: (
            direct(shape, strides, dtype) if current() == number else sample.new_empty(shape)
        )

    def _current(self, device: Device) -> AbstractContextManager[Any]:
        return nullcontext() if device.code == HOST else self.torch.cuda.device(device.code >> 32)

    def from_host(self, array: NDArray, device: Device) -> Any:
        dtype = DTYPES[array.dtype.name]
        return self.torch.from_numpy(array.view(unsigned(dtype).dtype)).view(self.dtypes[dtype])

    @staticmethod
    def _device(device: Device) -> str:
        return "cpu" if device.code == HOST else f"cuda:{device.code >> 32}"


def storage_needed(tensor: Any) -> int:
    """The bytes from the start of a PyTorch tensor's storage to the end of its last element."""
    last = tensor.storage_offset() + sum((n - 1) * step for n, step in zip(tensor.shape, tensor.stride(), strict=True))
    return int((last + 1) * tensor.element_size()) if tensor.numel() else 0


def check_storage(tensor: Any) -> None:
    """A tensor keeps its shape when its storage is resized, and PyTorch's own operations do not look."""
    if not (needed := storage_needed(tensor)):
        return
    try:
        left = tensor.untyped_storage().nbytes() if tensor.data_ptr() else 0
    except RuntimeError:  # One that wraps another, or stands for zeros.
        left = 0
    if not left:
        raise ArgumentError(f"it is a {type(tensor).__name__} with no memory of its own, or whose memory was freed")
    if left < needed:
        raise ArgumentError(f"its storage was resized to {left} bytes, but it needs {needed}")


class _Copy:
    """Owns memory that stands in for an argument's."""

    def __init__(self, array: Any) -> None:
        self.array, self.dtype = array, array.dtype


NUMPY, DLPACK, _FLOATS = _NumPy(), ArrayLibrary(), _Floats()
_torch, _cupy = cache(_Torch), cache(_CuPy)


def library_of(array: object) -> ArrayLibrary:
    if isinstance(array, np.ndarray | np.generic):
        return NUMPY
    if (torch := sys.modules.get("torch")) and isinstance(array, torch.Tensor):
        return _torch(torch)
    if (cupy := sys.modules.get("cupy")) and isinstance(array, cupy.ndarray):
        return _cupy(cupy)
    if hasattr(array, "__dlpack__") and hasattr(array, "__dlpack_device__"):
        return DLPACK
    if isinstance(array, ByValue):
        return _FLOATS
    raise ArgumentError(f"it must be a NumPy, CuPy, PyTorch or DLPack array, not {type(array).__name__}")
