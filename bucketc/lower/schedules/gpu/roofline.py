"""The cost model of GPU loop nests. They are bound by memory, by latency, or by issuing instructions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import REGISTERS, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Compute, Read
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.shapes import Shapes

_LAUNCH_SECONDS = 0.8e-6
# In cycles: a load, a round of a reduction in a warp, in a block and in a cluster, and starting a block.
LOAD, IN_WARP, IN_BLOCK, IN_CLUSTER, _START = 600, 100, 250, 700, 80
ACCESS = {Reach.VECTORS: 1.0, Reach.RAGGED: 2.0, Reach.SCALARS: 3.0, Reach.STRIDED: 5.0}  # Instructions an element.
_FIXED = 50  # Instructions in a thread, whatever it holds.
_ALONE = 3.0  # Cycles for each instruction of a warp that has a scheduler to itself.
_INTAKE = 40  # Bytes that a multiprocessor moves in a cycle.


@dataclass(frozen=True)
class Effort:
    """How a schedule spreads the work. Each field is a number, or an array with one for each shape."""

    blocks: Any
    threads: Any
    points: Any  # Of each thread, the masked ones too.
    held: Any  # Those of them that it holds at once.
    wait: Any  # The cycles for which a block lives if nothing else holds it up.
    passes: float = 1.0  # Over the operands.
    launches: int = 1
    waste: Any = 1.0  # Bytes moved over bytes wanted.


def overlapped(*times: NDArray, power: int = 3) -> NDArray:
    """About the longest. Limits that come close to it never overlap perfectly, and less so with a lower power."""
    longest = reduce(np.maximum, times)
    return np.asarray(longest * sum(reduce(np.multiply, [each / longest] * power) for each in times) ** (1 / power))


def resident_blocks(gpu: Gpu, threads: int, registers: int, shared_bytes: int) -> int:
    """Each quarter of a multiprocessor has its own registers, and holds whole warps."""
    warps = REGISTERS // 4 // (32 * (registers + -registers % 8)) * 4
    by_memory = (gpu.max_shared_bytes + 1024) // (shared_bytes + 1024)
    return min(warps * 32 // threads, gpu.resident_threads // threads, by_memory) if registers < 256 else 0


def loop_seconds(gpu: Gpu, effort: Effort, reach: Reach, group: LoopWorkload, shapes: Shapes) -> NDArray:
    chip, fused = gpu.generation, group.fused
    moved = {a: shapes[volume(list(a.axes))] * a.buffer.dtype.itemsize for a in fused.accesses}
    traffic = (sum(moved.values()) + (effort.passes - 1) * 0.8 * sum(moved[a] for a in fused.reads)) * effort.waste
    terms = fused.varying if fused.reduced else fused.terms
    accesses = sum(isinstance(term, Read) for term in terms) + len(
        fused.point_writes if fused.reduced else fused.writes
    )
    instructions = (
        1.2 * sum(isinstance(term, Compute) for term in terms) + len(fused.reductions) + accesses * ACCESS[reach]
    )
    registers = np.minimum(24 + effort.held * (0.5 + fused.held * bool(fused.reduced)), 255)
    resident = np.clip(np.minimum(gpu.resident_threads, REGISTERS / registers) // effort.threads, 1, 32)
    each, busy = np.ceil(effort.blocks / gpu.multiprocessors), np.minimum(effort.blocks, gpu.multiprocessors)
    in_thread = effort.points * instructions + _FIXED + 20 * len(fused.reductions)
    issue = effort.threads * in_thread / 100
    limits = (
        traffic / gpu.bytes_per_cycle,
        traffic / (busy * _INTAKE),
        each * np.maximum(issue, _START),
        np.maximum(each / resident, 1) * (effort.wait + np.maximum(issue, in_thread * _ALONE)),
    )
    return np.asarray(overlapped(*limits, power=6) / chip.clock + effort.launches * _LAUNCH_SECONDS)
