"""A model of any schedule's time. It ranks schedules where nothing has been measured.

That of products is in `products.costs`. The rest are bound by memory, by latency, or by issuing instructions.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import REGISTERS, WARP, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Compute, Read
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import InRegion, Reach, Schedule
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.cpu import cost_model as cpu
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.matmul import cost_model as products
from bucketc.lower.schedules.gpu.matmul.tiling import Tiling
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed

_LAUNCH_SECONDS = 0.8e-6
# In cycles: a load, a round of a reduction in a warp, in a block and in a cluster, and starting a block.
_LOAD, _IN_WARP, _IN_BLOCK, _IN_CLUSTER, _START = 600, 100, 250, 700, 80
_ACCESS = {Reach.VECTORS: 1.0, Reach.RAGGED: 2.0, Reach.SCALARS: 3.0, Reach.STRIDED: 5.0}  # Instructions an element.
_FIXED = 50  # Instructions in a thread, whatever it holds.
_ALONE = 3.0  # Cycles for each instruction of a warp that has a scheduler to itself.
_INTAKE = 40  # Bytes that a multiprocessor moves in a cycle.


@dataclass(frozen=True)
class _Effort:
    """How a schedule spreads the work. Each field is a number, or an array with one for each shape."""

    blocks: Any
    threads: Any
    points: Any  # Of each thread, the masked ones too.
    held: Any  # Those of them that it holds at once.
    wait: Any  # The cycles for which a block lives if nothing else holds it up.
    passes: float = 1.0  # Over the operands.
    launches: int = 1
    waste: Any = 1.0  # Bytes moved over bytes wanted.


def estimate(schedules: Sequence[Schedule], group: LoopWorkload, shapes: Shapes) -> NDArray:
    """Seconds, with a row for each schedule and a column for each shape."""
    plain = [each.schedule if isinstance(each, InRegion) else each for each in schedules]
    times = np.zeros((len(plain), shapes.count))
    tilings = {k: each for k, each in enumerate(plain) if isinstance(each, Tiling)}
    if tilings and isinstance(group, MatmulWorkload):
        given = products.MatmulSizes(*(np.maximum(shapes[n], 1) for n in (group.batches, group.m, group.n, group.k)))
        works = [each.described(group) for each in tilings.values()]
        times[list(tilings)] = products.seconds(next(iter(tilings.values())).gpu, works, given)
    rows, columns = (np.maximum(shapes[size], 1) for size in (group.rows, group.columns))
    for k, schedule in enumerate(plain):
        if isinstance(schedule, cpu.SCHEDULES):
            times[k] = cpu.seconds(schedule, group, shapes)
        elif isinstance(schedule, Flat | Pipelined | Tiled | RowsInWarp | RowInBlocks | Streamed):
            effort = _effort(schedule, group, shapes, rows, columns)
            times[k] = _seconds(schedule.gpu, effort, schedule.reach, group, shapes)
    return times


def _effort(s: Any, group: LoopWorkload, shapes: Shapes, rows: NDArray, columns: NDArray) -> _Effort:
    width, rounds = s.reach.width(group), len(group.fused.stages)
    wait: Any
    match s:
        case Flat():
            held = s.unroll * width
            scattered = 1.0 if not group.crossed else np.clip(shapes[group.crossed[0].extent] / 2, 1, 4)
            return _Effort(np.ceil(rows / (s.threads * held)), s.threads, held, held, _LOAD, waste=scattered)
        case Pipelined():
            blocks = np.minimum(np.ceil(rows / s.block), 4 * s.gpu.multiprocessors)
            iterations = np.ceil(rows / s.block / blocks)
            wait = _LOAD * (1.5 + iterations / (s.stages - 1))
            return _Effort(blocks, s.threads, 1.3 * iterations * s.block / s.threads, width, wait, waste=1.02)
        case Tiled():
            axes = (group.crossed[0], group.inner) if group.crossed and group.inner else group.strided.kept[-2:]
            down, across = (np.maximum(shapes[axis.extent], 1) for axis in axes)
            blocks = rows / (down * across) * np.ceil(down / s.height) * np.ceil(across / s.breadth)
            held = s.height * s.breadth / s.threads
            waste = 1 + 4 / (s.height * group.widest) * (down > s.height)
            return _Effort(blocks, s.threads, held * (1 + _ACCESS[s.down] / 4), held, _LOAD + _IN_BLOCK, waste=waste)
        case RowsInWarp():
            held, wait = s.slots * width, _LOAD + rounds * _IN_WARP * s.lanes.bit_length() / 6
            return _Effort(np.ceil(rows * s.lanes / s.threads), s.threads, held, held, wait)
        case RowInBlocks():
            warps, held = np.ceil(columns / (width * s.slots * WARP)), s.slots * width
            blocks = np.minimum(np.maximum(np.ceil(warps * WARP / s.threads), 2), s.blocks)
            wait = _LOAD + rounds * (_IN_CLUSTER if s.blocks > 1 else _IN_BLOCK)
            return _Effort(rows * blocks, np.ceil(warps / blocks) * WARP, held, held, wait)
    return _streaming(s, group, rows, columns)


def _streaming(s: Streamed, group: LoopWorkload, rows: NDArray, columns: NDArray) -> _Effort:
    width, teams, split = s.width(group), s.threads // s.lanes, s.split is not Split.NONE
    tiles = np.ceil(rows / (teams * (width if s.columns else 1)))
    steps = np.ceil(columns / (s.lanes * s.unroll * (1 if s.columns else width)))
    most = {Split.NONE: 1, Split.CLUSTER: s.gpu.max_cluster, Split.LAUNCHES: s.blocks}[s.split]
    parts = np.clip(np.minimum(steps, s.blocks // tiles), 1, most)
    if isinstance(s, Scanned):
        passes, launches, in_step = 1 + split, 1 + split, _IN_BLOCK
    else:
        passes = len(group.fused.stages) + bool(group.fused.point_writes)
        launches, in_step = 1 + len(group.fused.stages) * (s.split is Split.LAUNCHES), 0
    steps, held = np.ceil(steps / parts), s.unroll * width
    wait = passes * (steps * (_LOAD + in_step) + (_IN_CLUSTER if s.split is Split.CLUSTER else 2 * _IN_BLOCK))
    # Threads that follow the wrong axis, or only a short run of the right one, use part of each sector.
    run = (teams if s.columns else s.lanes) * width * group.widest if s.columns != group.along_rows else group.widest
    waste = max(32 / run, 1) * (1 + 8 / run)
    return _Effort(tiles * parts, s.threads, steps * held * (1 + passes) / 2, held, wait, passes, launches, waste)


def _seconds(gpu: Gpu, effort: _Effort, reach: Reach, group: LoopWorkload, shapes: Shapes) -> NDArray:
    chip, fused = gpu.generation, group.fused
    moved = {a: shapes[volume(list(a.axes))] * a.buffer.dtype.itemsize for a in fused.accesses}
    traffic = (sum(moved.values()) + (effort.passes - 1) * 0.8 * sum(moved[a] for a in fused.reads)) * effort.waste
    terms = fused.varying if fused.reduced else fused.terms
    accesses = sum(isinstance(term, Read) for term in terms) + len(
        fused.point_writes if fused.reduced else fused.writes
    )
    instructions = (
        1.2 * sum(isinstance(term, Compute) for term in terms) + len(fused.reductions) + accesses * _ACCESS[reach]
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
    return np.asarray(products.overlapped(*limits, power=6) / chip.clock + effort.launches * _LAUNCH_SECONDS)
