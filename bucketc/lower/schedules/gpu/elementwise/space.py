"""Where each schedule for elementwise work is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import TRANSPOSED
from bucketc.ir.targets import VECTOR_BYTES, WARP, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.points.chunks import Line
from bucketc.lower.schedules.common.points.legalise import has_branches
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.pipelined import Pipelined
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.loop_schedule import RAGGED, SCALARS, STRIDED, VECTORS, LoopRule, LoopSpace, unroll_for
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
    if _scatters_singly(group):
        yield at_most(group.rows, gpu.wave), Flat(gpu, SCALARS, threads, 1)
        yield ALWAYS, _scalars(group, gpu)
    else:
        if any(map(has_branches, group.fused.terms)):
            yield at_most(group.rows, gpu.wave), Flat(gpu, SCALARS, threads, 1)
            small = NEVER
        yield small, Flat(gpu, VECTORS, threads // 2, 1)
        yield ALWAYS, Flat(gpu, VECTORS, threads, unroll)
        yield from _odd_rows(group, gpu, Flat(gpu, RAGGED, threads, unroll), small)
        yield ALWAYS, Flat(gpu, VECTORS, threads, unroll_for(group, 2), wide=True)
    if len(group.strided.kept) > 1:
        roomy = at_least(group.strided.kept[-1].extent, 8) & at_least(group.strided.kept[-2].extent, 8)
        yield is_set(TRANSPOSED) & roomy, Tiled(gpu, STRIDED, 32, 32, threads)
    yield ALWAYS, Flat(gpu, STRIDED, threads, unroll_for(group, 4))
    yield ALWAYS, Flat(gpu, STRIDED, threads, 1, wide=True)


def _odd_rows(group: LoopWorkload, gpu: Gpu, ragged: Flat, small: Condition) -> Iterator[LoopRule]:
    """Stores decide, as a thread that stores its neighbouring points singly fills only parts of sectors."""
    if not (inner := group.inner):
        return
    writes, width = {write.access for write in group.fused.writes}, group.width
    across = {*group.vectors_across_rows(width), *group.spaced_across_rows(width)}
    is_all_across = all(access in across or not access.axes for access in group.fused.accesses)
    # Interleaved writes have several reads for each point, whose addresses would take too many registers.
    stores_vectors = is_all_across or writes <= group.vectors_across_rows(width)
    odd = RAGGED.legal_when(group) - VECTORS.legal_when(group)
    is_along = all(group.dense.step(access, inner) == 1 for access in writes)
    roomy = odd & at_least(inner.extent, 4 * WARP) if is_along else NEVER
    combs = Flat(gpu, SCALARS, ragged.threads, unroll_for(group, 8), by_rows=True)
    if not is_all_across and writes <= Line(group, group.dense.kept, RAGGED).vectors:
        by_rows = replace(ragged, by_rows=True)
        if len(group.dense.kept) == 1:
            yield ALWAYS, by_rows
        elif (
            stores_vectors
        ):  # Beside just a bias, vectors that run across rows are as fast, and take fewer instructions.
            is_biased = all(x in across or {*x.axes} <= {inner} for x in group.fused.accesses)
            yield NEVER if is_biased else roomy, combs
        else:  # The ends of a row are taken singly, which holds up each warp that has one.
            yield roomy & at_most(inner.extent, 4 * WARP * width), combs
            yield at_least(inner.extent, 4 * width), by_rows
    elif stores_vectors:
        yield small, Flat(gpu, RAGGED, ragged.threads // 2, 1)
    if stores_vectors:
        yield ALWAYS, ragged
        return
    yield roomy, combs
    if group.neighbouring_writes(inner):
        yield odd, Flat(gpu, SCALARS, ragged.threads, unroll_for(group, 4), joins_stores=True)
    yield odd, _scalars(group, gpu)


def _scatters_singly(group: LoopWorkload) -> bool:
    """Whether data decides where each point of a vector would be written."""
    inner, writes = group.inner, (write.access for write in group.fused.writes)
    return inner is not None and any(x.lookups and group.dense.step(x, inner) != 1 for x in writes)


def _scalars(group: LoopWorkload, gpu: Gpu) -> Flat:
    """Blocks start at a fixed rate, so each must move a few KiB."""
    return Flat(gpu, SCALARS, min(256, gpu.max_threads), unroll_for(group, 8 if group.widest < 4 else 4))
