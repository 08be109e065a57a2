"""Where each schedule of attention is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.targets import WARP, Gpu, Target
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.schedule import ScheduleOf
from bucketc.lower.schedules.cpu.attention import CpuAttention
from bucketc.lower.schedules.gpu.attention.flash import SLAB, FlashAttention
from bucketc.lower.schedules.gpu.attention.simt import SimtAttention
from bucketc.symbolic.conditions import ALWAYS, Condition, all_of, at_least, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Size

Rule = tuple[Condition, ScheduleOf[AttentionWorkload]]


@dataclass(frozen=True)
class NoResults:
    def legal_when(self, heads: AttentionWorkload) -> Condition:
        return ~all_of(at_least(axis.extent, 1) for axis in (*heads.batch, heads.member, heads.query, heads.column))

    def build(self, heads: AttentionWorkload, facts: Facts) -> Kernel:
        return Kernel("empty", ())


def attention_rules(heads: AttentionWorkload, target: Target, may_split: bool = True) -> Iterator[Rule]:
    """Only a split of the keys makes a row's bits depend on the rows around it."""
    yield ALWAYS, NoResults()
    if not isinstance(target, Gpu):
        yield at_most(heads.rows, target.lanes), CpuAttention(target, 1)
        yield ALWAYS, CpuAttention(target, 2)
        return
    for depth, columns in _paddings(heads):
        plain = FlashAttention(target, depth, columns)
        if may_split:
            idle = at_most(plain.tiles(heads), target.multiprocessors * plain.resident // 2)
            yield idle & at_least(heads.keys, 4 * plain.keys + 1), replace(plain, is_split=True)
        # Twice the rows halve the reads of shared memory, but leave more of a short head's last tile empty.
        tall = replace(plain, slabs=2)
        fills = at_least(tall.tiles(heads), 2 * target.multiprocessors * max(tall.resident, 1))
        yield fills & at_least(heads.rows, 2 * tall.rows + 1), tall
        yield ALWAYS, plain
    for has_vectors in (True, False):
        lanes = SimtAttention(target, has_vectors)
        if may_split:
            idle = at_most(lanes.warps(heads), target.wave // WARP // 8)
            yield idle & at_least(heads.keys, 4 * WARP + 1), replace(lanes, is_split=True)
        yield ALWAYS, lanes


def _paddings(heads: AttentionWorkload) -> list[tuple[int, int]]:
    """A fixed head size is rounded up to whole steps, and one that varies to 64 or 128."""

    def padded(size: Size, otherwise: int) -> int:
        low, high = heads.facts.bounds(size)
        return int(max(low + -low % SLAB, SLAB)) if low == high else otherwise

    pairs = ((padded(heads.depth.extent, each), padded(heads.columns, each)) for each in (64, 128))
    return [pair for pair in dict.fromkeys(pairs) if max(pair) <= 256]
