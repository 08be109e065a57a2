"""The cost model: waves of tiles, the waste in them, and the bandwidth that feeds them.

It only ranks schedules. The constants here and in each schedule's `work` are fitted to times on an H100, such
as `benchmarks.sweep` takes. They make up for each other's errors, so they are not what a data sheet would say.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, Gpu
from bucketc.lower.schedules.gpu.matmul.choosing.split_choice import IN_ARRAYS, best_split
from bucketc.lower.schedules.gpu.roofline import overlapped

LAUNCH_SECONDS, LATER_LAUNCH_SECONDS = 0.6e-6, 1.6e-6
MEMORY_LATENCY = 1250  # Cycles, under load.
CACHE_SPEEDUP, STRADDLING_SPEEDUP = 6, 2.5  # Of L2 over memory; and the same for runs that lie across its lines.
INTAKE = 87  # The bytes that one multiprocessor can load in a cycle.
MEMORY_SHARE = 0.97  # Of its rate, for an operand that is read once.
REREADING = 0.6  # The most that many readers add to an operand's cost, as L2 has two halves that each fetch it.
UNHIDDEN = 0.68  # What is left of a main loop and a finish that run beside each other.
_SAME_LINE = 3  # Cycles between TMA's requests for one line of L2, as for weights with a very small K.
_CACHED = 16e6  # Bytes that the next launch finds in L2.
_UNSURE = 1.02  # A kernel that the host may split is longer, and cannot share a launch. So it must gain by splitting.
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
    split: int = 1  # With 0, as many parts as fill the GPU.
    cluster: int = 1
    down: int = 1  # The tiles below each other, and side by side, that fetch their common operand once.
    across: int = 1
    persistent: bool = False
    hides_finish: bool = False
    parts_in_scratch: bool = False
    packs: float = 0  # Its copies of the operands, in those at the speed of memory.
    decodes: float = 0  # The bytes that it moves beforehand for each one of the columns' operand.
    row_bytes: float = 1  # Those that are read for each one of an operand in a stage.
    column_bytes: float = 1
    row_reuse: float = 1  # How often an element of the rows' array comes up in the operand.
    contractions: int = 1
    straddles: bool = False  # Packed operands gain as much from multicast.
    hides_setup: bool = False  # Whether the other blocks keep the multiprocessor busy while a later one starts.
    joining: float = 0  # The setup of a split in a cluster. Less of it shows with few rows.
    piles_up: float = 0  # What each empty place on a multiprocessor adds to a step, as blocks do not spread evenly.
    ends_early: bool = False  # Whether a step that K does not fill takes less time.


def matmul_seconds(gpu: Gpu, works: Sequence[Work], given: MatmulSizes) -> NDArray:
    """A row for each work, and a column for each set of sizes."""
    work: Any = Work(*np.array(works, np.float32).T[..., None])
    chip, (batches, m, n, k) = gpu.generation, (each.astype(np.float32) for each in given)
    memory_rate, n = gpu.bytes_per_cycle * MEMORY_SHARE, n * work.contractions
    usable = np.ceil(_FILLED[work.cluster.astype(int)] * gpu.multiprocessors - 1e-6).astype(np.float32)
    down, across = np.ceil(m / (work.height * work.down)), np.ceil(n / (work.width * work.across))
    tiles, all_steps = batches * down * across * (work.down * work.across), np.ceil(k * work.itemsize / LINE_BYTES)
    results, split, fills = batches * m * n, np.broadcast_to(work.split, tiles.shape).copy(), work.split[:, 0] == 0
    own: Any = Work(*(each[fills] for each in work))
    split[fills] = best_split(gpu, own, (tiles / work.cluster)[fills], all_steps[fills], results[fills], IN_ARRAYS)
    blocks, in_scratch = tiles * split, work.parts_in_scratch * (split > 1)
    waves, steps = np.ceil(blocks / usable), np.ceil(all_steps / split)
    rounds, unused = np.ceil(waves / work.resident), (all_steps - k * work.itemsize / LINE_BYTES) / all_steps
    uneven = work.piles_up * (rounds * work.resident - waves) / np.sqrt(waves)
    rows, together = np.minimum(m, work.height), waves / rounds
    left, right = rows * work.row_bytes, np.minimum(n, work.width) * work.column_bytes
    fetched = (left / np.sqrt(work.across) + right / np.sqrt(work.down)) * LINE_BYTES * blocks / waves
    loop = steps * overlapped(
        work.step * (1 - 0.8 * unused * work.ends_early) * (1 + uneven) + work.pause / together,
        (left + right) * (LINE_BYTES / INTAKE),
        fetched / (memory_rate * np.where(work.straddles, STRADDLING_SPEEDUP, CACHE_SPEEDUP)),
        MEMORY_LATENCY / (work.in_flight * together),
    )
    finish = np.where(work.persistent, work.height, rows) * work.width * work.finish
    setup = work.setup + work.joining * np.where(m <= 32, 0.3, 1)
    starts = setup * np.where(work.persistent + work.hides_setup, 1, rounds)
    each_wave = np.where(work.hides_finish, np.maximum(loop, (loop + finish) * UNHIDDEN), loop + finish)
    left, right = (batches * k * work.itemsize * lines for lines in (m * work.row_bytes, n * work.column_bytes))
    left = left / work.row_reuse
    again = (left * (1 - 1 / across) + right * (1 - 1 / down)) * REREADING
    moved = left + right + again + 2 * results * (1 - 1 / waves)
    queued = _SAME_LINE * work.persistent * down * LINE_BYTES / np.clip(k * work.itemsize, VECTOR_BYTES, LINE_BYTES)
    cycles = starts + overlapped(loop + (waves - 1) * each_wave, np.maximum(moved / memory_rate, queued)) + finish
    packed = 2 * (left + right) - np.minimum(left + right, _CACHED)
    cycles += (in_scratch * 8 * split * results + work.packs * packed + work.decodes * right) / memory_rate
    cycles *= np.where(work.split, 1, _UNSURE)
    return np.asarray(
        cycles / chip.clock + LAUNCH_SECONDS + LATER_LAUNCH_SECONDS * (in_scratch + (work.packs + work.decodes > 0))
    )
