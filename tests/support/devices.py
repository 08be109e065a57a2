"""The machines that tests run on: small descriptions of GPUs and CPUs, and a device for each target."""

import dataclasses
import functools

import pytest
from support.lazy_devices import LazyCpu, LazyGpu

import bucketc as bc
from bucketc.ir.targets import Cpu, Gpu
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import CpuDevice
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
TARGETS = ["cpu", "simulator", pytest.param("gpu", marks=pytest.mark.gpu)]


@functools.cache
def gpu_problem():
    try:
        CudaDevice.current()
    except bc.Error as error:
        return str(error)
    return None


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
