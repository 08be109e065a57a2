"""Where each schedule for elementwise work is wanted."""

from __future__ import annotations

from collections.abc import Iterator

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import VECTOR_BYTES, Gpu
from bucketc.lower.schedules.common.chunks import Line
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, STRIDED, VECTORS, LoopRule, LoopSpace, unroll_for
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most, is_set


class ElementwiseSpace(LoopSpace):
    schedules = Flat, Pipelined, Tiled

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, LoopWorkload) and not (group.fused.reduced or group.fused.running)

    def preferred(self) -> Iterator[LoopRule]:
        yield from _transposes(self.group, self.target)
        yield from _elementwise(self.group, self.target)


def _transposes(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    if not group.crossed or not group.inner:
        return
    threads, width, down = min(256, gpu.max_threads), group.width, group.crossed[0].extent
    # Where either side is very short, plain gathers waste little of each cache line.
    worth_it = at_least(down, 3) & at_least(group.inner.extent, 4 * width + 1)
    low = at_most(down, 32) | at_most(group.rows, gpu.wave)
    for reach in (VECTORS, RAGGED):
        yield worth_it & at_most(down, 8), Tiled(gpu, reach, 8, 16 * width, threads // 2, RAGGED)
        yield worth_it & low, Tiled(gpu, reach, 16, 8 * width, threads // 2, RAGGED)
        for reads in (reach, RAGGED):
            yield worth_it, Tiled(gpu, reach, 64, 8 * width, threads, reads)


def _elementwise(group: LoopWorkload, gpu: Gpu) -> Iterator[LoopRule]:
    # One full vector for each thread keeps memory busy, and more only lengthens the last wave.
    threads = min(256, gpu.max_threads)
    unroll = unroll_for(group, VECTOR_BYTES // (group.width * group.widest))
    small = at_most(group.rows, gpu.wave * group.width // 2)
    yield small, Flat(gpu, VECTORS, threads // 2, 1)
    yield ALWAYS, Flat(gpu, VECTORS, threads, unroll)
    if (by_rows := _by_rows(group)).is_false:
        yield small, Flat(gpu, RAGGED, threads // 2, 1)
    yield by_rows, Flat(gpu, RAGGED, threads, unroll, by_rows=True)
    yield ALWAYS, Flat(gpu, RAGGED, threads, unroll)
    yield ALWAYS, Flat(gpu, VECTORS, threads, unroll_for(group, 2), wide=True)
    if len(group.strided.kept) > 1:
        roomy = at_least(group.strided.kept[-1].extent, 8) & at_least(group.strided.kept[-2].extent, 8)
        yield is_set(TRANSPOSED) & roomy, Tiled(gpu, STRIDED, 32, 32, threads)
    yield ALWAYS, Flat(gpu, STRIDED, threads, unroll_for(group, 4))
    yield ALWAYS, Flat(gpu, STRIDED, threads, 1, wide=True)


def _by_rows(group: LoopWorkload) -> Condition:
    """Where ragged chunks should end with their rows: the stores stay vectors, and some operand gains."""
    if not group.inner:
        return NEVER
    across = {*group.vectors_across_rows(group.width), *group.spaced_across_rows(group.width)}
    vectors = Line(group, group.dense.kept, RAGGED).vectors
    if all(x in across or not x.axes for x in group.fused.accesses):
        return NEVER
    if any(write.access in across - vectors for write in group.fused.writes):
        return NEVER
    return at_least(group.inner.extent, 4 * group.width) if len(group.dense.kept) > 1 else ALWAYS
