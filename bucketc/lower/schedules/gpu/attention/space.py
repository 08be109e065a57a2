"""Where each schedule of attention is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.attention.flash import FlashAttention
from bucketc.lower.schedules.gpu.attention.fragments import paddings
from bucketc.lower.schedules.gpu.attention.simt import SimtAttention
from bucketc.lower.schedules.gpu.attention.wgmma import WgmmaAttention
from bucketc.symbolic.conditions import ALWAYS, NEVER, at_least, at_most, is_set

_FEW_QUERIES = 64


class AttentionSpace(SearchSpace[AttentionWorkload, Gpu]):
    schedules = FlashAttention, WgmmaAttention, SimtAttention

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, AttentionWorkload)

    def preferred(self) -> Iterator[Rule]:
        return self._rules(may_split=True)

    def batch_invariant(self) -> Iterator[Rule]:
        """Only a split of the keys makes a row's bits depend on the rows around it."""
        return self._rules(may_split=False)

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, SimtAttention(self.target, has_vectors=False)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(is_set(ALIGNED))

    def _rules(self, may_split: bool) -> Iterator[Rule]:
        heads, gpu = self.group, self.target
        # In a batch of a few queries each, one long cache can hold up all the others.
        uneven = at_most(heads.query.extent // heads.sequences, _FEW_QUERIES) if heads.is_paged else NEVER
        for depth, columns in paddings(heads):
            plain = FlashAttention(gpu, depth, columns, heads.dtype.itemsize)
            if may_split:
                idle = at_most(plain.tiles(heads).count, gpu.multiprocessors * plain.resident // 2)
                yield (idle | uneven) & at_least(heads.keys, 4 * plain.keys + 1), replace(plain, is_split=True)
            # Twice the rows halve the reads of shared memory, but leave more of a short head's last tile empty.
            tall = replace(plain, slabs=2)
            fills = at_least(tall.tiles(heads).count, 2 * gpu.multiprocessors * max(tall.resident, 1))
            yield fills & at_least(heads.rows // heads.sequences, 2 * tall.rows + 1), tall
            yield ALWAYS, plain
        for has_vectors in (True, False):
            lanes = SimtAttention(gpu, has_vectors)
            if may_split:
                idle = at_most(lanes.warps(heads), gpu.wave // WARP // 8)
                yield (idle | uneven) & at_least(heads.keys, 4 * WARP + 1), replace(lanes, is_split=True)
            yield ALWAYS, lanes
