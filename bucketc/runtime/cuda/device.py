"""An NVIDIA GPU, and the stand-in for one that is compiled for but is not there."""

from __future__ import annotations

import ctypes
import importlib
import math
import os
import weakref
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from bucketc.errors import DeviceError
from bucketc.ir import abi
from bucketc.ir.dtypes import DType, NDArray, as_dtype, int32, uint8
from bucketc.ir.plan import Module
from bucketc.ir.targets import Gpu
from bucketc.runtime.arrays.array_view import ArrayView, dense_view, dtype_of
from bucketc.runtime.cuda import driver, nvrtc, timing
from bucketc.runtime.cuda.keeper import Keeper
from bucketc.runtime.devices import Binaries, Device, Loaded, Mark

_MULTIPROCESSORS, _MEMORY_KHZ, _BUS_BITS, _MAJOR, _MINOR = 16, 36, 37, 75, 76  # CUdevice_attribute
_NON_BLOCKING = 1
_PORTABLE_CLUSTER = 8
_GRAPHS_WITH_OVERLAP = 12, 3
_SUSTAINED = 0.9  # The share of its pins' rate that memory delivers.
_MAX_SHARED_BYTES, _ALLOW_LARGE_CLUSTERS = 8, 14  # CUfunction_attribute
_EMPTY_KERNEL = b".version 7.8\n.target sm_90\n.address_size 64\n.visible .entry empty() { ret; }\n"


class AbsentGpu(Device):
    """Compiles for an architecture. What it builds can be inspected, but not called."""

    target: Gpu

    def __init__(self, gpu: Gpu, reason: str = "") -> None:
        self.target, self.reason, self.code = gpu, reason, abi.device_code(abi.CUDA, 0)

    def toolkit(self) -> int:
        return int(nvrtc.binding().getVersion()[0])

    def compile(self, source: str) -> bytes:
        return nvrtc.compile_cubin(source, self.target)

    def compiler(self) -> Callable[[str], bytes]:
        return partial(nvrtc.compile_cubin, gpu=self.target, expected=nvrtc.version())

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        return Loaded([], [], binaries)

    def driver(self) -> dict[str, int]:
        raise DeviceError(f"this function was compiled for {self.target.name} and cannot run here: {self.reason}")

    @property
    def can_run(self) -> bool:
        return not self.reason


class CudaDevice(AbsentGpu):
    cold_bytes = 200 << 20
    keeper: Keeper

    def __init__(self, number: int, gpu: Gpu | None = None) -> None:
        major, minor, count = (
            driver.query("cuDeviceGetAttribute", each, number) for each in (_MAJOR, _MINOR, _MULTIPROCESSORS)
        )
        described, self.context = Gpu.of(10 * major + minor, count), _primary_context(number)
        super().__init__(gpu or self._with_its_clusters(described))
        self.number, self.code, self.keeper = number, abi.device_code(abi.CUDA, number), _keeper(self.context)

    def _with_its_clusters(self, gpu: Gpu) -> Gpu:
        """A slice of a GPU, or a share of one, may have smaller clusters than its architecture allows."""
        if gpu.max_cluster > 1:
            with suppress(DeviceError):  # A driver that may not compile PTX cannot be asked.
                most = _largest_cluster(self.context, gpu.max_threads, gpu.max_shared_bytes)
                return replace(gpu, max_cluster=min(gpu.max_cluster, most))
        return gpu

    @staticmethod
    def current() -> CudaDevice:
        """The GPU that this thread last chose through CUDA, PyTorch or CuPy, or else the first."""
        return CudaDevice(driver.query("cuCtxGetDevice") if driver.query("cuCtxGetCurrent") else 0)

    def made_current(self) -> AbstractContextManager[None]:
        return driver.current(self.context)

    def without_overlap(self) -> CudaDevice:
        return CudaDevice(self.number, replace(self.target, overlap_launches=False))

    def misfit(self, toolkit: int) -> str | None:
        major, minor = driver.cuda_version()
        if toolkit > major:
            return f"code for CUDA {toolkit} does not run on this driver, which is for CUDA {major}.{minor}"
        return None

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        images: list[int] = []
        constants: list[int] = []
        held = {"cuMemFree_v2": constants, "cuModuleUnload": images}
        owner = _owner_of(self.context, held, module.plan.borrowed)
        with driver.current(self.context):
            functions: dict[str, int] = {}
            for names, cubin in binaries.items():
                images.append(driver.query("cuModuleLoadData", cubin))
                functions |= {name: driver.query("cuModuleGetFunction", images[-1], name.encode()) for name in names}
            for function in functions.values() if self.target.max_cluster > _PORTABLE_CLUSTER else ():
                driver.call("cuFuncSetAttribute", function, _ALLOW_LARGE_CLUSTERS, 1)
            for name, launch in zip(module.entries, module.plan.launches, strict=True):
                if launch.arena.size:
                    driver.call("cuFuncSetAttribute", functions[name], _MAX_SHARED_BYTES, launch.arena.size)
            for array in module.plan.owned.values():
                constants.append(driver.query("cuMemAlloc_v2", array.nbytes))
                driver.call("cuMemcpyHtoD_v2", constants[-1], array.ctypes.data, array.nbytes)
                driver.call("cuStreamSynchronize", 0)
        return Loaded([functions[name] for name in module.entries], constants, owner)

    def driver(self) -> dict[str, int]:
        names = {"launch": "cuLaunchKernelEx", "copy": "cuMemcpyDtoDAsync_v2", "get_context": "cuCtxGetCurrent"}
        names |= {"push_context": "cuCtxPushCurrent_v2", "pop_context": "cuCtxPopCurrent_v2"}
        names |= {"encode": "cuTensorMapEncodeTiled", "record": "cuEventRecord", "wait": "cuStreamWaitEvent"}
        names |= {"is_capturing": "cuStreamIsCapturing", "synchronize": "cuStreamSynchronize"}
        names |= {"read": "cuMemcpyDtoHAsync_v2"}
        return {"context": self.context, **{field: driver.address(name) for field, name in names.items()}}

    def new_replays(self) -> abi.Replays | None:
        if driver.cuda_version() < _GRAPHS_WITH_OVERLAP or os.environ.get("BUCKETC_GRAPHS") == "0":
            return None
        own = abi.Replays(**{field: driver.address(name) for field, name in abi.GRAPH_FUNCTIONS.items()})
        weakref.finalize(view := abi.Replays.from_buffer(own), _free_replays, self.context, own).atexit = False
        return view

    def empty(self, shape: tuple[int, ...], dtype: DType, stream: int) -> ArrayView:
        cupy = _cupy()
        with cupy.cuda.Device(self.number), cupy_stream(cupy, stream):
            memory = cupy.cuda.alloc(math.prod(shape) * dtype.itemsize)
        return dense_view(memory, memory.ptr, self.code, dtype, shape)

    def upload(self, array: NDArray, stream: int) -> ArrayView:
        array = np.asarray(array, order="C")
        view = self.empty(array.shape, as_dtype(array.dtype), stream)
        self._copy("cuMemcpyHtoDAsync_v2", view.address, array.ctypes.data, array.nbytes, stream)
        return view

    def download(self, view: ArrayView, stream: int) -> NDArray:
        array = np.empty(view.shape, dtype_of(view).dtype)
        self._copy("cuMemcpyDtoHAsync_v2", array.ctypes.data, view.address, array.nbytes, stream)
        return array

    def copy(self, to: int, source: int, size: int, stream: int) -> None:
        with driver.current(self.context):
            driver.call("cuMemcpyDtoDAsync_v2", to, source, size, stream)

    def reserve(self, size: int) -> ArrayView:
        with driver.current(self.context), driver.beside_captures():
            address = driver.query("cuMemAlloc_v2", size)
        return dense_view(_owner_of(self.context, {"cuMemFree_v2": [address]}), address, self.code, uint8, (size,))

    def new_word(self) -> ArrayView:
        block = self.reserve(int32.itemsize)
        self.clear(word := dense_view(block.owner, block.address, self.code, int32, ()))
        return word

    def clear(self, word: ArrayView) -> None:
        zero = np.zeros(1, np.int32)
        self._copy("cuMemcpyHtoDAsync_v2", word.address, zero.ctypes.data, zero.nbytes, 0)

    def _copy(self, function: str, to: int, source: int, size: int, stream: int) -> None:
        """Waits, because the host's side may change or be freed once the call returns."""
        if size:
            with driver.current(self.context):
                driver.call(function, to, source, size, stream)
                driver.call("cuStreamSynchronize", stream)

    def order(self, first: int, then: int) -> None:
        if (first or 1) != (then or 1):  # Both 0 and 1 are the legacy default stream.
            with driver.current(self.context):
                # A graph cannot wait for work outside it. Whoever replays it sees to that.
                if (capture := driver.capture_of(then)) and capture != driver.capture_of(first):
                    return
                event = driver.new_event()
                try:
                    driver.call("cuEventRecord", event, first)
                    driver.call("cuStreamWaitEvent", then, event, 0)
                finally:
                    driver.call("cuEventDestroy_v2", event)

    def new_streams(self, streams: int, events: int) -> tuple[list[int], object]:
        own_streams, own_events = list[int](), list[int]()
        owner = _owner_of(self.context, {"cuStreamDestroy_v2": own_streams, "cuEventDestroy_v2": own_events})
        with driver.current(self.context):
            own_streams.extend(driver.query("cuStreamCreate", _NON_BLOCKING) for _ in range(streams))
            own_events.extend(driver.new_event() for _ in range(events))
        return own_streams + own_events, owner

    def synchronize(self) -> None:
        with driver.current(self.context):
            driver.call("cuCtxSynchronize")
        self.keeper.release()

    def seconds(self, calls: Callable[[int, int], Callable[[], object]]) -> float:
        return timing.call_seconds(_cupy(), self.number, calls)

    def launch_seconds(self, run: Callable[[int, Mark], None]) -> NDArray:
        return timing.launch_seconds(_cupy(), self.number, run)

    def memory_rate(self) -> float:
        """From the driver, as parts of one architecture differ in their memory."""
        khz, bits = (driver.query("cuDeviceGetAttribute", each, self.number) for each in (_MEMORY_KHZ, _BUS_BITS))
        return 2e3 * khz * bits / 8 * _SUSTAINED or super().memory_rate()

    def failure(self, status: int) -> Exception:
        return DeviceError(f"a launch failed: {driver.error_name(status)}.")


def _cupy() -> Any:
    try:
        return importlib.import_module("cupy")
    except ImportError as error:
        raise DeviceError(
            f"this call needs CuPy for its memory, which did not load ({error}). "
            "Install bucketc with its extra `cuda13`, or `cuda12` for a driver older than 580."
        ) from error


class _Owner:
    """Its end frees what the driver holds."""


class _ExternalStream:
    def __init__(self, handle: int) -> None:
        self.handle = handle

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.handle


def cupy_stream(cupy: Any, handle: int) -> Any:
    """A context in which CuPy allocates for the stream with this handle."""
    return cupy.cuda.Stream.from_external(_ExternalStream(handle)) if handle else cupy.cuda.Stream.null


@cache
def _primary_context(number: int) -> int:
    return driver.query("cuDevicePrimaryCtxRetain", number)


@cache
def _keeper(context: int) -> Keeper:
    return Keeper(context)


@cache
def _largest_cluster(context: int, threads: int, shared_bytes: int) -> int:
    """For blocks that each fill a multiprocessor. The driver tells only of a kernel, so it is shown an empty one."""
    config = abi.LaunchConfig(grid=(_PORTABLE_CLUSTER, 1, 1), block=(threads, 1, 1), shared_bytes=shared_bytes)
    with driver.current(context), driver.beside_captures():
        image = driver.query("cuModuleLoadData", _EMPTY_KERNEL)
        try:
            function = driver.query("cuModuleGetFunction", image, b"empty")
            driver.call("cuFuncSetAttribute", function, _ALLOW_LARGE_CLUSTERS, 1)
            driver.call("cuFuncSetAttribute", function, _MAX_SHARED_BYTES, shared_bytes)
            most = driver.query("cuOccupancyMaxPotentialClusterSize", function, ctypes.byref(config))
        finally:
            driver.call("cuModuleUnload", image)
    return 1 << max(most, 1).bit_length() - 1


def _owner_of(context: int, held: Mapping[str, list[int]], outlasting: object = None) -> object:
    """`held` has handles by the driver's function that frees them, which the owner's end calls.

    Freeing code or memory waits for the launches that use it, so `outlasting` outlasts those too.
    """
    weakref.finalize(owner := _Owner(), _free, context, held, outlasting).atexit = False
    return owner


def _free(context: int, held: Mapping[str, list[int]], outlasting: object) -> None:
    with driver.current(context), driver.beside_captures():  # The collector may come here at any time.
        for name, handles in held.items():
            for handle in handles:
                driver.try_call(name, handle)  # Nobody is left to hear of a failure.


def _free_replays(context: int, replays: abi.Replays) -> None:
    """The driver keeps a graph that is still running until it has ended."""
    kept = [each for each in replays.kept if each.graph]
    instances = [each.instance for each in kept if each.instance]
    if replays.tapes:
        _free(context, {"cuGraphExecDestroy": instances, "cuGraphDestroy": [each.graph for each in kept]}, None)
        ctypes.CDLL(None).free(ctypes.c_void_p(replays.tapes))
