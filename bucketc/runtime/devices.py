"""Where a module runs. A device compiles kernels, loads them, and gives the dispatcher its driver."""

from __future__ import annotations

import ctypes
import math
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from bucketc.errors import DeviceError
from bucketc.ir import abi
from bucketc.ir.dtypes import DType, NDArray, uint8
from bucketc.ir.plan import Module
from bucketc.ir.targets import Cpu, Gpu, Target
from bucketc.runtime import cpu_rates, llvm
from bucketc.runtime.arrays.array_view import ArrayView, dense_view, dtype_of, numpy_of_view, span_of, view_of_numpy
from bucketc.runtime.cuda.keeper import Keeper
from bucketc.runtime.thread_pool import get_num_threads

Binaries = Mapping[tuple[str, ...], bytes]  # Machine code, by the names of the functions in it.
Mark = Callable[[int], None]  # Notes the time on a stream.
_LAUNCH, _RUN_TILES = (ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_int64] * arity) for arity in (4, 5))


@dataclass(frozen=True)
class Loaded:
    functions: list[int]  # A handle for each launch of the plan.
    constants: list[int]  # The address of each that the plan owns.
    owner: object  # Dropping it frees both.


class Device:
    target: Target
    code: int  # As DLPack has it.
    cold_bytes = 0  # How much data must take turns in a timing, so that no cache serves it.
    keeper: Keeper | None = None  # Where launches may still run after the call has returned.

    @property
    def can_run(self) -> bool:
        return True

    def toolkit(self) -> int:
        """The major version of the CUDA that `compile` writes code for, or 0."""
        return 0

    def misfit(self, toolkit: int) -> str | None:
        """Why the device cannot load the code of that toolkit."""
        return None

    def compile(self, source: str) -> bytes:
        raise NotImplementedError

    def compiler(self) -> Callable[[str], bytes]:
        """`compile` in a form that can be pickled, and that gives the same code on another machine."""
        raise NotImplementedError

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        raise NotImplementedError

    def driver(self) -> dict[str, int]:
        """The fields of abi.Program that reach the driver."""
        raise NotImplementedError

    def new_replays(self) -> abi.Replays | None:
        """Where a function can keep CUDA graphs. Dropping it destroys them."""
        return None

    def empty(self, shape: tuple[int, ...], dtype: DType, stream: int) -> ArrayView:
        raise NotImplementedError

    def upload(self, array: NDArray, stream: int) -> ArrayView:
        raise NotImplementedError

    def download(self, view: ArrayView, stream: int) -> NDArray:
        """Copy a dense array to the host, after the work on the stream."""
        raise NotImplementedError

    def copy(self, to: int, source: int, size: int, stream: int) -> None:
        """Within the device, after the work on the stream."""
        raise NotImplementedError

    def mirror(self, array: NDArray) -> ArrayView:
        """The array on the device, with its strides and its distance from a multiple of 16 bytes."""
        low, high = np.lib.array_utils.byte_bounds(array) if array.size else (array.ctypes.data,) * 2
        bytes_ = np.zeros(low % 16 + high - low, np.uint8)
        ctypes.memmove(bytes_.ctypes.data + low % 16, low, high - low)
        copy = self.upload(bytes_, 0)
        address = copy.address + low % 16 + array.ctypes.data - low
        return view_of_numpy(array)._replace(owner=copy.owner, address=address, device=self.code)

    def fetch(self, view: ArrayView, stream: int = 0) -> NDArray:
        """A copy on the host of an array with any strides."""
        if not math.prod(view.shape):
            return np.empty(view.shape, dtype_of(view).dtype)
        span = span_of(view)
        data = self.download(dense_view(view.owner, span.start, self.code, uint8, (len(span),)), stream)
        return numpy_of_view(view._replace(owner=data, address=data.ctypes.data + view.address - span.start)).copy()

    def reserve(self, size: int) -> ArrayView:
        """Bytes that last long, and that any stream may use. They need no array library."""
        return self.empty((size,), uint8, 0)

    def new_word(self) -> ArrayView:
        """An int32 of 0, in which kernels can report a fault."""
        return self.upload(np.zeros((), np.int32), 0)

    def clear(self, word: ArrayView) -> None:
        numpy_of_view(word)[...] = 0

    def order(self, first: int, then: int) -> None:
        """Make later work on the stream `then` wait for what is on `first`."""

    def new_streams(self, streams: int, events: int) -> tuple[list[int], object]:
        """The handles of so many streams and then events, and an owner. Dropping that frees them."""
        raise NotImplementedError

    def synchronize(self) -> None:
        """Wait for all work."""

    def seconds(self, calls: Callable[[int, int], Callable[[], object]]) -> float:
        """The time of one call among many. `calls(k, stream)` makes the k-th ready."""
        return self.waited_seconds(calls)

    def waited_seconds(self, calls: Callable[[int, int], Callable[[], object]]) -> float:
        """By the host's clock, which also serves for calls that a CUDA graph cannot hold."""
        call, times = calls(0, 0), list[float]()
        # The first call warms the caches. One that is long does not need that, and is timed just once.
        while sum(times) < 0.05 and (len(times) < 4 or (len(times) < 200 and sum(times) < 0.003)):
            start = time.perf_counter()
            call()
            self.synchronize()
            times.append(time.perf_counter() - start)
        return statistics.median(times[1:] or times)

    def launch_seconds(self, run: Callable[[int, Mark], None]) -> NDArray:
        """`run(stream, mark)` makes a call, and marks the start and the end of each launch."""
        return self.waited_launch_seconds(run)

    def waited_launch_seconds(self, run: Callable[[int, Mark], None]) -> NDArray:
        def mark(_: int) -> None:
            self.synchronize()
            rows[-1].append(time.perf_counter())

        rows: list[list[float]] = []
        start = time.perf_counter()
        while len(rows) < 4 or (len(rows) < 50 and time.perf_counter() - start < 0.1):
            rows.append([])
            run(0, mark)
        return np.asarray(np.median(np.diff(rows[1:])[:, ::2], axis=0))

    @contextmanager
    def marking(self, launch: int, mark: Mark) -> Iterator[int]:
        """A stand-in for a program's `launch`, which calls `mark` before and after each."""

        def marked(config: int, *rest: int) -> int:
            mark(stream := abi.LaunchConfig.from_address(config).stream or 0)
            status: int = real(config, *rest)
            mark(stream)
            return status

        real, stand_in = _LAUNCH(launch), _LAUNCH(marked)
        yield function_address(stand_in)

    def memory_rate(self) -> float:
        """Bytes in a second, at best."""
        gpu = self.target
        assert isinstance(gpu, Gpu)
        return gpu.bytes_per_cycle * gpu.generation.clock

    def multiply_add_rate(self, dtype: str) -> float:
        gpu = self.target
        assert isinstance(gpu, Gpu)
        return gpu.multiply_add_rate(dtype)

    def failure(self, status: int) -> Exception:
        """The error for a status that the driver returned."""
        return DeviceError(f"a launch failed with status {status}.")


def function_address(function: Any) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0


@cache
def _described(processor: llvm.Processor) -> Cpu:
    return Cpu.of(processor.enabled)


class CpuDevice(Device):
    code = abi.device_code(abi.HOST, 0)

    def __init__(self, cpu: Cpu | None = None) -> None:
        self.processor = llvm.this_processor()
        self.target = cpu or _described(self.processor)

    def compile(self, source: str) -> bytes:
        return self.compiler()(source)

    def compiler(self) -> Callable[[str], bytes]:
        return partial(llvm.compile_object, processor=self.processor, loops=False)

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        library = llvm.LinkedCode(binaries.values(), list(module.functions)) if binaries else None
        constants = list(module.plan.owned.values())
        functions = [library[name] for name in module.entries] if library else []
        return Loaded(functions, [array.ctypes.data for array in constants], (library, constants))

    def driver(self) -> dict[str, int]:
        return {"copy": function_address(ctypes.memmove)}

    def empty(self, shape: tuple[int, ...], dtype: DType, stream: int) -> ArrayView:
        return view_of_numpy(np.empty(shape, dtype.dtype))

    def upload(self, array: NDArray, stream: int) -> ArrayView:
        return view_of_numpy(array)

    def download(self, view: ArrayView, stream: int) -> NDArray:
        return numpy_of_view(view)

    @contextmanager
    def marking(self, launch: int, mark: Mark) -> Iterator[int]:
        def marked(_: int, *rest: int) -> int:
            mark(0)
            real(launch, *rest)
            mark(0)
            return 0

        pool, run = abi.Pool.from_address(launch), _RUN_TILES(marked)
        real, stand_in = _RUN_TILES(pool.run), abi.Pool(run=function_address(run), threads=pool.threads)
        yield ctypes.addressof(stand_in)

    def memory_rate(self) -> float:
        return cpu_rates.memory_rate(get_num_threads())

    def multiply_add_rate(self, dtype: str) -> float:
        return cpu_rates.multiply_add_rate(_described(self.processor), get_num_threads()) / (1 + dtype.endswith("64"))
