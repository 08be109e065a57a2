"""Reads the options that `compile`, `tune` and `compare` share, and picks the device."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from bucketc.errors import ArgumentError, DeviceError, Error, OptionError, ShapeError
from bucketc.ir.graph.graph import Graph
from bucketc.ir.targets import Gpu
from bucketc.lower.buckets.grids import UserGrid
from bucketc.lower.buckets.strategy import Strategy
from bucketc.runtime.arrays.array_view import HOST
from bucketc.runtime.arrays.borrowing import home_of
from bucketc.runtime.cuda import nvrtc
from bucketc.runtime.cuda.device import AbsentGpu, CudaDevice
from bucketc.runtime.cuda.driver import NoGpuError
from bucketc.runtime.devices import CpuDevice, Device
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom

DynamicDims = Mapping[str, Dim | tuple[int, int | None] | int] | Iterable[str] | None


def read_ranges(graph: Graph, dynamic_dims: Any) -> dict[Atom, Dim]:
    if not isinstance(graph, Graph):
        raise ArgumentError(f"expected a Graph, which bc.trace makes, not {type(graph).__name__}.")
    if isinstance(dynamic_dims, str) or not isinstance(dynamic_dims, Iterable | None):
        raise ArgumentError(
            f"dynamic_dims must be a mapping such as {{'N': (1, 4096)}} or a list of names, not {dynamic_dims!r}."
        )
    given = (
        dynamic_dims.items() if isinstance(dynamic_dims, Mapping) else [(name, Dim()) for name in dynamic_dims or ()]
    )
    dims = {dim.name: dim for dim in (*graph.dims, *(each.dim for each in graph.measures))}
    ranges = {}
    for name, value in given:
        if not isinstance(name, str) or name not in dims:
            raise ShapeError(f"dynamic_dims names {name!r}, but the graph's dimensions are {list(dims)}.")
        ranges[dims[name]] = read_range(name, value)
    return ranges


def read_range(name: str, value: Any) -> Dim:
    try:
        return _read_range(value)
    except Error as error:
        raise type(error)(f"dynamic_dims[{name!r}]: {error}") from None


def _read_range(value: Any) -> Dim:
    if isinstance(value, Dim | None):
        return value or Dim()
    if not isinstance(value, tuple | list):
        return Dim(value, value)
    if len(value) != 2:
        raise ArgumentError(f"a range is (min, max), not {value!r}.")
    return Dim(*value)


def read_devices(
    target: str, arch: Any, has_code: Callable[[AbsentGpu], bool] = lambda _: False, graph: Graph | None = None
) -> list[Device]:
    """The devices to compile for. The first is the one that calls go to, and is where the graph's weights are.

    NVRTC is needed unless one `has_code`.
    """

    def usable(device: AbsentGpu) -> Device:
        if not has_code(device):
            nvrtc.check_architecture(device.target)
            if reason := device.misfit(device.toolkit()):
                raise DeviceError(f"{reason}. Install bucketc with its extra `cuda12`, or update the driver.")
        return device

    home = home_of(graph) if graph else None
    if target not in ("auto", "cuda", "cpu"):
        raise OptionError(f"target must be 'auto', 'cuda' or 'cpu', not {target!r}.")
    if target == "cpu" or (target == "auto" and arch is None and home == HOST):
        if arch is not None:
            raise OptionError("arch names a GPU architecture, so it does not go with target='cpu'.")
        return [CpuDevice()]
    gpus = [] if arch is None else read_archs(arch)
    try:
        here = CudaDevice(home >> 32) if home and home != HOST else CudaDevice.current()
        here = here.without_overlap() if os.environ.get("BUCKETC_OVERLAP") == "0" else here
        is_wanted = not gpus or here.target.name in [gpu.name for gpu in gpus]
        first = [usable(here)] if is_wanted else []
    except (DeviceError, OptionError) as error:
        if gpus:
            return [usable(AbsentGpu(gpu, str(error))) for gpu in gpus]
        if target == "cuda":
            raise DeviceError(
                f"{error} Use target='cpu', or give an arch such as 'sm_90' to compile without a GPU."
            ) from error
        if not isinstance(error, NoGpuError):
            warnings.warn(
                f"bucketc found a GPU that it cannot use, and compiles for the CPU: {error}",
                RuntimeWarning,
                stacklevel=3,
            )
        return [CpuDevice()]
    others = (gpu for gpu in gpus if str(gpu) not in (str(here.target), here.target.name))
    return [*first, *(usable(AbsentGpu(gpu, f"the GPU is {here.target}.")) for gpu in others)]


def read_archs(arch: Any) -> list[Gpu]:
    return list(dict.fromkeys(map(Gpu.named, arch if isinstance(arch, list | tuple) and arch else [arch])))


def read_executor(executor: Any) -> Executor | None:
    if not isinstance(executor, Executor | None):
        advice = " For Dask, pass client.get_executor()." * hasattr(executor, "get_executor")
        raise ArgumentError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}.{advice}")
    return executor


def read_strategy(strategy: Any) -> Strategy:
    if isinstance(strategy, Strategy):
        return strategy
    if isinstance(strategy, type) or not callable(getattr(strategy, "edges", None)):
        raise ArgumentError(
            f"strategy must come from bucketc.strategies, as Auto() does, or have `edges`. It is {strategy!r}."
        )
    return UserGrid(strategy)
