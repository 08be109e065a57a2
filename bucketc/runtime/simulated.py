"""A GPU in NumPy. The real dispatcher drives it, and it records each launch and runs it in the simulator."""

from __future__ import annotations

import ctypes
import math
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bucketc.ir import abi
from bucketc.ir.dtypes import DType, NDArray, as_dtype, uint8
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import SCRATCH_ALIGNMENT, Module, Plan
from bucketc.ir.targets import LINE_BYTES, MAX_BOX_RANK, VECTOR_BYTES, Gpu
from bucketc.reference.simulator import Allocation, EncodedMap, SimulationError, simulate
from bucketc.reference.simulator.lazy_streams import LazyStreams
from bucketc.reference.simulator.super_kernel import Step, read_table, run_steps
from bucketc.runtime.arrays.array_view import ArrayView, dense_view, dtype_of, numpy_of_view, view_of_numpy
from bucketc.runtime.devices import Binaries, Device, Loaded, function_address

_POISON = 0xFF  # As a float of any size, a NaN.


@dataclass(frozen=True)
class Record:
    launch: Launch
    blocks: int
    threads: int
    cluster: int
    stream: int
    arguments: tuple[int, ...]
    steps: Sequence[Step] = ()  # Those of a super kernel.
    members: int = 1  # Of a horizontal fusion. The arguments are the first's.


def _array(kind: Any, count: int, address: int) -> tuple[int, ...]:
    return tuple((kind * count).from_address(address))


class SimulatedGpu(Device):
    """With `run` off it only records, so that shapes of any size can be dispatched."""

    target: Gpu

    def __init__(self, gpu: Gpu, run: bool = True) -> None:
        self.target, self.code, self.run = gpu, abi.device_code(abi.CUDA, 0), run
        self.records: list[Record] = []
        self.waits = 0  # Of the dispatcher, for sizes from data.
        self.allocated: list[int] = []  # The size of each allocation, in order.
        self._launches: list[tuple[Launch, Plan]] = []
        self._streams = LazyStreams()
        self._memory: weakref.WeakValueDictionary[int, Allocation] = weakref.WeakValueDictionary()
        self._error: Exception = SimulationError("no launch has failed.")
        self._maps: dict[int, EncodedMap] = {}  # By the address that each was encoded to.
        self._callbacks = {
            "launch": self._guarded(self._launch, 4),
            "copy": self._guarded(self.copy, 4),
            "read": self._guarded(self._read, 4),
            "synchronize": self._guarded(self._synchronize, 1),
            "encode": self._guarded(self._encode, 12),
            "record": self._guarded(self._streams.record, 2),
            "wait": self._guarded(self._streams.wait, 3),
        }

    def compile(self, source: str) -> bytes:
        return b""

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        first = len(self._launches)
        self._launches += [(launch, module.plan) for launch in module.plan.launches]
        constants = [self.upload(array.copy(), 0) for array in module.plan.owned.values()]
        return Loaded(list(range(first, len(self._launches))), [view.address for view in constants], constants)

    def driver(self) -> dict[str, int]:
        return {field: function_address(callback) for field, callback in self._callbacks.items()}

    def empty(self, shape: tuple[int, ...], dtype: DType, stream: int) -> ArrayView:
        allocation = self._allocate(math.prod(shape) * dtype.itemsize, 0)
        return dense_view(allocation, allocation.address, self.code, dtype, shape)

    def upload(self, array: NDArray, stream: int) -> ArrayView:
        """Keeps the strides and the alignment, and ends the allocation where the array does."""
        low, high = np.lib.array_utils.byte_bounds(array) if array.size else (array.ctypes.data,) * 2
        root = array
        while isinstance(root.base, np.ndarray):
            root = root.base
        allocation = self._allocate(high - low, (low - root.ctypes.data) % 16)
        view = view_of_numpy(array)._replace(
            owner=allocation, address=allocation.address + array.ctypes.data - low, device=self.code
        )
        if self.run:
            numpy_of_view(view)[...] = array
            allocation.written[:] = True
        return view

    def mirror(self, array: NDArray) -> ArrayView:
        return self.upload(array, 0)

    def fetch(self, view: ArrayView, stream: int = 0) -> NDArray:
        return self.download(view, stream)

    def new_streams(self, streams: int, events: int) -> tuple[list[int], object]:
        return self._streams.new_handles(streams + events), None

    def download(self, view: ArrayView, stream: int) -> NDArray:
        if math.prod(view.shape) and self.run:
            allocation = self._find(view.address)
            marks = allocation.written.ctypes.data + view.address - allocation.address
            if not numpy_of_view(view._replace(address=marks, dtype=abi.dtype_code(as_dtype(bool)))).all():
                raise SimulationError("part of a result was never written.")
        return np.array(numpy_of_view(view), dtype_of(view).dtype, order="C")

    def failure(self, status: int) -> Exception:
        return self._error

    def _allocate(self, size: int, misalignment: int) -> Allocation:
        self.allocated.append(size)
        held = size if self.run else 0
        raw = np.full(held + 2 * SCRATCH_ALIGNMENT, _POISON, np.uint8)
        start = -raw.ctypes.data % SCRATCH_ALIGNMENT + misalignment
        allocation = Allocation(raw.ctypes.data + start, raw[start : start + held], np.zeros(held, bool))
        self._memory[allocation.address] = allocation
        return allocation

    def _find(self, address: int) -> Allocation:
        for allocation in self._memory.values():
            if 0 <= address - allocation.address <= allocation.data.size:
                return allocation
        raise SimulationError(f"the address {address:#x} is not in the device's memory.")

    def _guarded(self, function: Callable[..., None], arity: int) -> object:
        def callback(*words: int) -> int:
            try:
                function(*words)
            except Exception as error:  # It cannot pass through native code, so it is raised after it.
                self._error = error
                return 1
            return 0

        return ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_int64] * arity)(callback)

    def _launch(self, config_address: int, function: int, pointers: int, _: int) -> None:
        (launch, plan), config = self._launches[function], abi.LaunchConfig.from_address(config_address)
        attributes = (abi.LaunchAttribute * config.attribute_count).from_address(config.attributes)
        cluster = next((each.value[0] for each in attributes if each.id == abi.CLUSTER_ATTRIBUTE), 1)
        if plan.super_kernel and launch is plan.super_kernel.launch:
            all_resident = any(each.id == abi.COOPERATIVE_ATTRIBUTE and each.value[0] for each in attributes)
            return self._launch_steps(plan, config, ctypes.c_int64.from_address(pointers).value, all_resident)
        count = len(launch.arguments)
        places = _array(ctypes.c_int64, count + len(launch.tensor_maps), pointers)
        if not 1 <= config.grid[1] <= (launch.horizontal.count if launch.horizontal else 1):
            raise SimulationError(f"{launch.name} has no room for {config.grid[1]} members.")
        if not launch.arena.size <= config.shared_bytes <= self.target.max_shared_bytes:
            raise SimulationError(f"{launch.name} cannot run with {config.shared_bytes} bytes of shared memory.")
        geometry = config.grid[0], config.block[0], cluster
        steps = [8 * bool(launch.horizontal and launch.horizontal.differ_in(size)) for size in launch.arguments]
        # Members run in any order. The last goes first here, as it would not if each had its own launch.
        for member in reversed(range(config.grid[1])):
            words = (place + member * step for place, step in zip(places, steps, strict=False))
            arguments = tuple(ctypes.c_int64.from_address(word).value for word in words)
            maps = [self._maps.pop(place + member * abi.TENSOR_MAP_BYTES) for place in places[count:]]
            if self.run:
                self._streams.put(config.stream or 0, partial(simulate, launch, geometry, arguments, maps, self._find))
        self.records.append(Record(launch, *geometry, config.stream or 0, arguments, members=config.grid[1]))

    def _launch_steps(self, plan: Plan, config: abi.LaunchConfig, table: int, all_resident: bool) -> None:
        assert plan.super_kernel
        launch, grid, threads, stream = plan.super_kernel.launch, config.grid[0], config.block[0], config.stream or 0
        if threads != launch.max_threads or grid > launch.min_blocks * self.target.multiprocessors:
            raise SimulationError(f"{launch.name} cannot be resident as {grid} blocks of {threads} threads.")
        steps, counters = read_table(table, plan.super_kernel, plan.launches, grid)
        self.records.append(Record(launch, grid, threads, 1, stream, (), steps))
        if self.run:
            self._streams.put(stream, partial(run_steps, steps, counters, all_resident, self._find))

    def _encode(self, place: int, dtype: int, rank: int, address: int, *rest: int) -> None:
        """Refuses what the driver refuses, and the options that the simulator does not know."""
        kinds = (ctypes.c_int64, rank), (ctypes.c_int64, rank - 1), (ctypes.c_int32, rank), (ctypes.c_int32, rank)
        extents, strides, box, steps = (_array(*kind, at) for kind, at in zip(kinds, rest, strict=False))
        tensor = EncodedMap(address, 1 << dtype, extents, strides, box)
        rules = [
            place % abi.TENSOR_MAP_ALIGNMENT == 0 and address % VECTOR_BYTES == 0 and rank <= MAX_BOX_RANK,
            all(0 < extent <= 1 << 32 for extent in extents) and all(0 < length <= 256 for length in box),
            all(0 < stride < 1 << 40 and stride % VECTOR_BYTES == 0 for stride in strides),
            dtype <= 2 and box[0] * tensor.itemsize == LINE_BYTES and set(steps) == {1},
            (rest[4], rest[5], rest[7]) == (0, abi.SWIZZLE_128_BYTES, 0),
        ]
        if not all(rules):
            raise SimulationError(f"the driver refuses {tensor}.")
        self._maps[place] = tensor

    def copy(self, to: int, source: int, size: int, stream: int) -> None:
        self._streams.put(stream, partial(self._copy_now, to, source, size))

    def _read(self, to: int, source: int, size: int, stream: int) -> None:
        view = dense_view(None, source, self.code, uint8, (size,))
        self._streams.put(stream, lambda: ctypes.memmove(to, self.download(view, stream).tobytes(), size))

    def _synchronize(self, stream: int) -> None:
        if not self.run:
            raise SimulationError("a size from data cannot be read where nothing runs.")
        self.waits += 1
        self._streams.synchronize(stream)

    def _copy_now(self, to: int, source: int, size: int) -> None:
        target, origin = self._find(to), self._find(source)
        there, here = (
            slice(at - each.address, at - each.address + size) for at, each in ((to, target), (source, origin))
        )
        target.data[there], target.written[there] = origin.data[here], origin.written[here]
