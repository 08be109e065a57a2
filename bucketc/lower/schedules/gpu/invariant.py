"""Rules under which a row's result has the same bits whatever the rows around it.

A sum's order follows from its schedule. So the choice may depend on a row's length, but not on the number
of rows, nor on where in memory a row starts, as ragged vectors and splits do.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.targets import WARP, Gpu, Target
from bucketc.lower.buckets.partition import Rule
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Reach
from bucketc.lower.schedules.cpu.loops.space import cpu_rules
from bucketc.lower.schedules.gpu.defaults import TRIVIAL_RULES, default_rules, last_resorts, row_slots
from bucketc.lower.schedules.gpu.matmul.multistage import Fma, Mma
from bucketc.lower.schedules.gpu.matmul.space import layouts
from bucketc.lower.schedules.gpu.matmul.wgmma import Wgmma
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Streamed
from bucketc.symbolic.conditions import ALWAYS, at_most


def invariant_rules(group: LoopWorkload, target: Target) -> Iterator[Rule]:
    if not group.fused.reduced:
        yield from default_rules(group, target)
        return
    yield from TRIVIAL_RULES
    if not isinstance(target, Gpu):
        yield from cpu_rules(group, target, invariant=True)
        return
    if isinstance(group, MatmulWorkload) and group.has_matrices:
        yield from _products(group, target)
        return
    kind, threads = Scanned if group.fused.running else Streamed, min(256, target.max_threads)
    if not group.along_rows:
        # Rows lie side by side, so a vector holds several and changes nothing within one.
        across = kind(target, Reach.STRIDED, True, threads // 16, threads, 4, max_width=4)
        yield from (
            (ALWAYS, each) for each in (replace(across, reach=Reach.VECTORS), across, replace(across, wide=True))
        )
        return
    for reach in (Reach.VECTORS, Reach.STRIDED):
        if kind is Streamed:
            yield from _resident(group, target, reach)
        yield at_most(group.columns, threads * reach.width(group)), kind(target, reach, False, 16, threads, 4)
        yield ALWAYS, kind(target, reach, False, threads, threads, 4)
    yield at_most(group.columns, threads), kind(target, Reach.STRIDED, False, 16, threads, 4, wide=True)
    yield ALWAYS, kind(target, Reach.STRIDED, False, threads, threads, 4, wide=True)


def _resident(group: LoopWorkload, gpu: Gpu, reach: Reach) -> Iterator[Rule]:
    slots, most = row_slots(group) * (1 if reach.has_vectors else min(group.width, 4)), gpu.max_threads
    for lanes, each in [(2, 2), (8, 2), (16, 4), (WARP, 4)]:
        yield ALWAYS, RowsInWarp(gpu, reach, lanes, min(each, slots), min(128, most))
    yield ALWAYS, RowInBlocks(gpu, reach, min(slots, 4), most // 2, most // 2)
    yield ALWAYS, RowInBlocks(gpu, reach, slots, most // 4, most // 2, gpu.max_cluster)


def _products(group: MatmulWorkload, gpu: Gpu) -> Iterator[Rule]:
    """One tile for all sizes. Each layout takes the first family that suits it."""
    for majors, _ in layouts(group, gpu):
        tilings = Wgmma(gpu, majors, 128, 128, 4), Mma(gpu, majors, 64, 128, 3), Fma(gpu, majors, 64, 64, 2)
        usable = [tiling for tiling in tilings if tiling.suits(group)]
        # Packing keeps the family that the other layouts have.
        if usable and (type(usable[0]) is not Fma or not tilings[1].dtypes(group)):
            yield ALWAYS, usable[0]
    yield from last_resorts(group, gpu)
