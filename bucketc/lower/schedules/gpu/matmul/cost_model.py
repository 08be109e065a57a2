"""The cost model: waves of tiles, the waste in them, and the bandwidth that feeds them.

It only ranks schedules. The constants here and in each schedule's `work` are fitted to times on an H100, such
as `benchmarks.sweep` takes. They make up for each other's errors, so they are not what a data sheet would say.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import LINE_BYTES, Gpu
from bucketc.lower.schedules.gpu.roofline import overlapped

LAUNCH_SECONDS, LATER_LAUNCH_SECONDS = 0.6e-6, 1.6e-6
MEMORY_LATENCY = 1250  # Cycles, under load.
CACHE_SPEEDUP = 6  # Of L2 over memory.
INTAKE = 87  # The bytes that one multiprocessor can load in a cycle.
MEMORY_SHARE = 0.97  # Of its rate, for an operand that is read once.
REREADING = 0.6  # The most that many readers add to an operand's cost, as L2 has two halves that each fetch it.
UNHIDDEN = 0.68  # What is left of a main loop and a finish that run beside each other.
# A cluster lies within one of a few uneven groups of multiprocessors. The share that each size of cluster can fill:
_FILLED = np.array([0, 132, 132, 117, 120, 110, 102, 105, 120]) / 132


class MatmulSizes(NamedTuple):
    batches: NDArray
    m: NDArray
    n: NDArray
    k: NDArray


class Work(NamedTuple):
    """One block's work on one tile. A step takes 128 bytes of K, and times are in cycles."""

    height: int
    width: int
    itemsize: int
    step: float  # The least that a step takes, with its operands at hand.
    pause: float  # What a step waits besides, unless another block can go on meanwhile.
    in_flight: float  # How many steps' loads are under way at once.
    finish: float  # For each element of the tile.
    setup: float  # Until the first loads have come, and between the last step and the first store.
    resident: int  # Blocks on one multiprocessor.
    split: int = 1
    cluster: int = 1
    down: int = 1  # The tiles below each other, and side by side, that fetch their common operand once.
    across: int = 1
    persistent: bool = False
    hides_finish: bool = False
    parts_in_scratch: bool = False
    packs: bool = False


def matmul_seconds(gpu: Gpu, works: Sequence[Work], given: MatmulSizes) -> NDArray:
    """A row for each work, and a column for each set of sizes."""
    work: Any = Work(*np.array(works, np.float32).T[..., None])
    chip, (batches, m, n, k) = gpu.generation, (each.astype(np.float32) for each in given)
    memory_rate = gpu.bytes_per_cycle * MEMORY_SHARE
    usable = np.ceil(_FILLED[work.cluster.astype(int)] * gpu.multiprocessors - 1e-6).astype(np.float32)
    down, across = np.ceil(m / (work.height * work.down)), np.ceil(n / (work.width * work.across))
    blocks = batches * down * across * (work.down * work.across * work.split)
    waves, steps = np.ceil(blocks / usable), np.ceil(np.ceil(k * work.itemsize / LINE_BYTES) / work.split)
    rounds = np.ceil(waves / work.resident)
    rows, columns, together = np.minimum(m, work.height), np.minimum(n, work.width), waves / rounds
    fetched = (rows / np.sqrt(work.across) + columns / np.sqrt(work.down)) * LINE_BYTES * blocks / waves
    loop = steps * overlapped(
        work.step + work.pause / together,
        (rows + columns) * (LINE_BYTES / INTAKE),
        fetched / (memory_rate * CACHE_SPEEDUP),
        MEMORY_LATENCY / (work.in_flight * together),
    )
    finish = np.where(work.persistent, work.height, rows) * work.width * work.finish
    starts = work.setup * np.where(work.persistent, 1, rounds)
    each_wave = np.where(work.hides_finish, np.maximum(loop, (loop + finish) * UNHIDDEN), loop + finish)
    operands, results = batches * (m + n) * k * work.itemsize, batches * m * n
    again = batches * (m * (1 - 1 / across) + n * (1 - 1 / down)) * k * (work.itemsize * REREADING)
    moved = operands + again + 2 * results * (1 - 1 / waves)
    cycles = starts + overlapped(loop + (waves - 1) * each_wave, moved / memory_rate) + finish
    cycles += (work.parts_in_scratch * 8 * work.split * results + work.packs * 2 * operands) / memory_rate
    later_launches = work.parts_in_scratch + work.packs
    return np.asarray(cycles / chip.clock + LAUNCH_SECONDS + LATER_LAUNCH_SECONDS * later_launches)
