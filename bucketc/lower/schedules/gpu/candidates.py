"""The schedules that are worth timing for a group that is no matrix product, beside the default ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from bucketc.ir.targets import Gpu
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.schedule import Reach, Schedule
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed

VECTORS, RAGGED, SCALARS, STRIDED = Reach.VECTORS, Reach.RAGGED, Reach.SCALARS, Reach.STRIDED


def candidates(group: LoopWorkload, gpu: Gpu) -> Iterator[Schedule]:
    """Some may be legal nowhere on this GPU."""
    if group.fused.running:
        return _scans(group, gpu)
    if group.fused.reduced:
        return _rows(gpu) if group.along_rows else _columns(gpu)
    return _elementwise(gpu)


def _elementwise(gpu: Gpu) -> Iterator[Schedule]:
    most = gpu.max_threads
    yield from (Flat(gpu, *each) for each in product((VECTORS, RAGGED), (most // 8, most // 4, most // 2), (1, 2)))
    yield from (Flat(gpu, SCALARS, most // 4, unroll) for unroll in (4, 8))
    yield from (Pipelined(gpu, VECTORS, block, stages, most // 4) for block, stages in product((2048, 8192), (2, 4)))
    tiles = [(64, 64, 256), (32, 64, 128), (32, 128, 256), (128, 64, 256), (16, 128, 256), (8, 128, 128), (4, 256, 128)]
    for (reach, down), tile in product(
        [(VECTORS, VECTORS), (VECTORS, RAGGED), (RAGGED, RAGGED), (SCALARS, SCALARS)], tiles
    ):
        yield Tiled(gpu, reach, *tile, down)


def _rows(gpu: Gpu) -> Iterator[Schedule]:
    most, count = gpu.max_threads, gpu.multiprocessors
    for lanes, slots in [(4, 4), (8, 4), (16, 8), (32, 8)]:
        yield RowsInWarp(gpu, SCALARS, lanes, slots, 128)
    for reach in (VECTORS, RAGGED):
        for lanes, slots in [
            (4, 1),
            (4, 2),
            (8, 1),
            (8, 2),
            (8, 4),
            (16, 2),
            (16, 4),
            (32, 1),
            (32, 2),
            (32, 4),
            (32, 8),
        ]:
            yield RowsInWarp(gpu, reach, lanes, slots, 128)
        yield from (RowInBlocks(gpu, reach, slots, size, size) for slots, size in product((1, 2, 4), (most // 4, most)))
        yield RowInBlocks(gpu, reach, 8, most // 2, most // 2)
        for slots, threads in product((2, 4), (most // 8, most // 2)):
            yield RowInBlocks(gpu, reach, slots, threads, most // 2, gpu.max_cluster)
        yield Streamed(gpu, reach, False, most // 4, most // 4, 2)
        yield Streamed(gpu, reach, False, most // 4, most // 4, 2, Split.LAUNCHES, count * 8)


def _columns(gpu: Gpu) -> Iterator[Schedule]:
    splits = [(Split.NONE, 1), (Split.LAUNCHES, 2), (Split.LAUNCHES, 4), *[(Split.CLUSTER, 2)] * (gpu.max_cluster > 1)]
    for (teams, threads, unroll), (split, waves) in product(
        [(4, 256, 8), (8, 512, 4), (16, 256, 4), (32, 256, 8)], splits
    ):
        yield Streamed(gpu, VECTORS, True, threads // teams, threads, unroll, split, gpu.multiprocessors * waves)
    for (lanes, threads), (split, waves) in product([(8, 256), (16, 512)], splits):
        yield Streamed(gpu, SCALARS, True, lanes, threads, 16, split, gpu.multiprocessors * waves)


def _scans(group: LoopWorkload, gpu: Gpu) -> Iterator[Schedule]:
    threads = min(256, gpu.max_threads)
    teams = (16, threads // 2) if group.along_rows else (4, 16)
    for reach, lanes, unroll in product((VECTORS, RAGGED) if group.along_rows else (VECTORS,), teams, (1, 2, 4)):
        yield Scanned(
            gpu,
            reach,
            not group.along_rows,
            lanes,
            max(lanes, threads // 2),
            unroll,
            max_width=8 if group.along_rows else 4,
        )
