"""Runs one traced function on the CPU, in the simulator or on a GPU, with NumPy arrays of any layout."""

import ctypes
import dataclasses
import functools
import os
import subprocess
import sys
import threading
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import bucketc as bc
from bucketc.ir.dtypes import as_dtype
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.options import read_ranges, read_strategy
from bucketc.pipeline import build
from bucketc.reference.evaluator import evaluate
from bucketc.runtime import llvm
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.cuda import driver
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import CpuDevice, Loaded, function_address
from bucketc.runtime.simulated import SimulatedGpu

# Every edge comes from the description, so on this one small tensors reach the largest buckets.
TOY = Gpu(
    90,
    multiprocessors=4,
    max_threads=128,
    resident_threads=256,
    max_cluster=2,
    index_limit=1 << 15,
    overlap_launches=True,
)
TOY_AMPERE = dataclasses.replace(TOY, capability=80, max_cluster=1, overlap_launches=False)
H100 = Gpu.of(90)
# Whole blocks, as products need, but so few that small ones take several waves.
SMALL_HOPPER = dataclasses.replace(H100, multiprocessors=4, max_cluster=8, index_limit=1 << 22)
TILE, COMPILING = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 3), threading.Lock()
TARGETS = ["cpu", "simulator", pytest.param("gpu", marks=pytest.mark.gpu)]


@functools.cache
def gpu_problem():
    try:
        CudaDevice.current()
    except bc.Error as error:
        return str(error)
    return None


def python(*arguments, **options):
    """Starts another interpreter on this checkout."""
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": environment, **options}
    return subprocess.Popen([sys.executable, *map(str, arguments)], **options)


def output_of(process, status=0):
    text = process.communicate(timeout=300)[0]
    assert process.returncode == status, text
    return text


def only(module, numbers):
    """As much of a module with just these launches as loading looks at."""
    plan = SimpleNamespace(launches=[module.plan.launches[k] for k in numbers], owned=module.plan.owned, borrowed={})
    return SimpleNamespace(plan=plan, entries=[module.entries[k] for k in numbers])


class LazyGpu(CudaDevice):
    """Compiles each kernel when it is first launched, for tests that try many programs at few shapes."""

    def compile(self, source):
        return b""

    def load(self, module, binaries):
        @functools.cache
        def loaded(number):
            name = module.entries[number]
            cubin = CudaDevice.compile(self, module.source_of([name]))
            return CudaDevice.load(self, only(module, [number]), {(name,): cubin})

        def launch(config, number, arguments, _):
            return driver.try_call("cuLaunchKernelEx", config, loaded(number).functions[0], arguments, 0)

        self.launch = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_int64] * 4)(launch)
        constants = super().load(only(module, []), {})
        return dataclasses.replace(constants, functions=list(range(len(module.entries))))

    def driver(self):
        return super().driver() | {"launch": function_address(self.launch)}


class LazyCpu(CpuDevice):
    """The same. Most of a test's time would otherwise go to kernels that it never runs."""

    def compile(self, source):
        return b""

    def load(self, module, binaries):
        @functools.cache
        def loaded(name):
            library = llvm.LinkedCode([CpuDevice.compile(self, module.source_of([name]))], [name])
            return library, TILE(library[name])

        def stand_in(number, *arguments):
            with COMPILING:
                function = loaded(module.entries[number])[1]
            function(*arguments)

        stand_ins = [TILE(functools.partial(stand_in, k)) for k in range(len(module.entries))]
        constants = super().load(module, {})
        return Loaded(list(map(function_address, stand_ins)), constants.constants, (constants, stand_ins))


def toy_cpu(number):
    """Each width of vector in turn, as far as this processor has them, with tiles and caches so small that tests cross
    every edge."""
    widths = [cpu for cpu in (Cpu(64, 32, True), Cpu(32, 16), Cpu(16, 32)) if cpu.lanes <= CpuDevice().target.lanes]
    return dataclasses.replace(widths[number % len(widths)], grain=200, cache_bytes=1024)


def make_device(target, gpu=None):
    """`gpu` may describe a CPU too."""
    if target in ("cpu", "eager_cpu"):
        return (LazyCpu if target == "cpu" else CpuDevice)(gpu if isinstance(gpu, Cpu) else None)
    if target == "simulator":
        return SimulatedGpu(gpu or TOY)
    real = CudaDevice.current()
    gpu = gpu or real.target
    most = min(gpu.max_cluster, real.target.max_cluster)
    overlap = gpu.overlap_launches and real.target.overlap_launches
    return (LazyGpu if target == "lazy_gpu" else CudaDevice)(
        real.number,
        dataclasses.replace(gpu, capability=real.target.capability, max_cluster=most, overlap_launches=overlap),
    )


class Runner:
    def __init__(
        self,
        target,
        function,
        *specs,
        dims=None,
        gpu=None,
        policy=default_rules,
        stored=False,
        strategy=None,
        fused=False,
    ):
        self.graph = bc.trace(function, *(bc.Spec(*spec) for spec in specs))
        self.graph = bc.Graph.from_json(self.graph.to_json()) if stored else self.graph
        self.device = make_device(target, gpu)
        ranges = Signature.of(self.graph, read_ranges(self.graph, dims)).ranges
        policy = read_strategy(strategy).policy(ranges) if strategy else policy
        self.fn = build(self.graph, ranges, self.device, policy, streams=Streams() if fused else None)

    def place(self, array):
        """The array on the device, with its strides and its misalignment."""
        if isinstance(self.device, CpuDevice):
            return array
        return Array(self.device.mirror(array), self.device, 0)

    def fetch(self, array):
        return self.device.fetch(array._view) if isinstance(array, Array) else array

    def __call__(self, *arrays):
        results = self.fn(*map(self.place, arrays))
        return tuple(map(self.fetch, results)) if isinstance(results, tuple) else self.fetch(results)

    def check(self, *arrays, ulps=4):
        """Run, and compare with the evaluator."""
        results = self(*arrays)
        for got, want in zip(
            results if isinstance(results, tuple) else [results], evaluate(self.graph, arrays), strict=True
        ):
            assert_close(got, want, ulps, lambda: self.fn.explain(*map(self.place, arrays)))

    def check_exactly(self, *arrays):
        """For products of `random_array`s, whose sums are exact in any order."""
        got, (want,) = self(*arrays), evaluate(self.graph, arrays)
        assert (got.shape, got.dtype) == (want.shape, want.dtype)
        if not np.array_equal(got, want):
            np.testing.assert_array_equal(got, want, self.fn.explain(*map(self.place, arrays)))


def epsilon(dtype):
    return float(as_dtype(dtype).finfo.eps)


def assert_close(got, want, ulps, context=str):
    """Within some ulps of each value, plus as many of a typical one, which allows for cancellation."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    if not as_dtype(want.dtype).is_float:
        np.testing.assert_array_equal(got, want)
        return
    tolerance = ulps * epsilon(want.dtype)
    smallest = 2.0**-24 if want.dtype == np.float16 else 0
    got, want = got.astype(np.float64), want.astype(np.float64)
    finite = np.abs(want[np.isfinite(want)])
    allowed = tolerance * (finite.mean() if finite.size else 0) + smallest
    if not np.allclose(got, want, tolerance, allowed, equal_nan=True):
        np.testing.assert_allclose(got, want, tolerance, allowed, err_msg=context())


def assert_same_bits(got, want, name=""):
    """Equal, with NaN equal to NaN, and -0.0 not equal to 0.0."""
    assert (got.shape, got.dtype) == (want.shape, want.dtype), name
    if as_dtype(want.dtype).is_float:
        got, want = got.astype(np.float64), want.astype(np.float64)
        np.testing.assert_array_equal(np.signbit(got) | np.isnan(got), np.signbit(want) | np.isnan(want), name)
    np.testing.assert_array_equal(got, want, name)


def random_array(shape, dtype="float32", seed=0):
    """Floats are multiples of 1/16, so that a sum is exact in any order and one missed element shows."""
    dtype = as_dtype(dtype)
    rng = np.random.default_rng([seed, zlib.crc32(repr(tuple(shape)).encode())])
    values = rng.integers(0 if dtype.kind in "ub" else -48, 2 if dtype.kind == "b" else 49, shape, np.int8)
    return np.array(values / np.float32(16) if dtype.is_float else values, dtype.dtype)


LAYOUTS = ("dense", "misaligned", "padded", "odd_padded", "transposed", "every_other", "reversed")


def with_layout(array, layout):
    """The same values, lying differently in memory."""
    if layout == "dense" or not array.ndim:
        return array
    *outer, last = array.shape
    if layout == "misaligned":
        result = np.zeros(array.size + 1, array.dtype)[1:].reshape(array.shape)
    elif layout in ("padded", "odd_padded"):
        result = np.zeros((*outer, last + (16 if layout == "padded" else 3)), array.dtype)[..., :last]
    elif layout == "transposed":
        result = np.zeros(array.shape[::-1], array.dtype).T
    elif layout == "swapped" and outer:
        result = np.zeros((*outer[:-1], last, outer[-1]), array.dtype).mT
    elif layout == "every_other":
        result = np.zeros((*outer, 2 * last), array.dtype)[..., ::2]
    else:
        result = np.flip(np.zeros(array.shape, array.dtype))
    result[...] = array
    return result
