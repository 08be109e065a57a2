"""Where each schedule of attention is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bucketc.ir.plan import ALIGNED
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.schedules.common.attention.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.attention.flash import FlashAttention
from bucketc.lower.schedules.gpu.attention.fragments import SLAB, paddings
from bucketc.lower.schedules.gpu.attention.simt import SimtAttention
from bucketc.lower.schedules.gpu.attention.wgmma import WgmmaAttention
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most, is_set
from bucketc.symbolic.sizes import Size

_FEW_QUERIES = 64
# One block goes through so many keys, or bytes of keys and values, as soon as a split and its join would.
_UNSPLIT_KEYS, _UNSPLIT_BYTES = 1024, 1 << 18
_LONG = 257  # With fewer rows or keys, Hopper's main loop spends too much of its time starting and ending.


class AttentionSpace(SearchSpace[AttentionWorkload, Gpu]):
    schedules = FlashAttention, WgmmaAttention, SimtAttention

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, AttentionWorkload)

    def preferred(self) -> Iterator[Rule]:
        return self._rules(may_split=True)

    def batch_invariant(self) -> Iterator[Rule]:
        """A row's bits depend on the main loop and on a split of the keys, so neither goes by the rows around it."""
        return self._rules(may_split=False)

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, SimtAttention(self.target, has_vectors=False)

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(is_set(ALIGNED))

    def _rules(self, may_split: bool) -> Iterator[Rule]:
        heads, gpu, rows = self.group, self.target, self.group.rows // self.group.sequences
        # In a batch of a few queries each, one long cache can hold up all the others.
        uneven = at_most(heads.query.extent // heads.sequences, _FEW_QUERIES) if heads.is_paged else NEVER
        for depth, columns in paddings(heads):
            plain = FlashAttention(gpu, depth, columns, heads.dtype.itemsize)
            if may_split:
                yield from ((at_most(rows, SLAB) & wanted, each) for wanted, each in self._decoding(plain, uneven))
                is_long = at_least(heads.keys, 4 * plain.keys + 1)
                yield self._needs_split(plain, uneven) & is_long, replace(plain, is_split=True)
                yield from self._on_hopper(depth, columns, rows)
            # Twice the rows halve the reads of shared memory, but leave more of a short head's last tile empty.
            tall = replace(plain, slabs=2)
            fills = at_least(tall.tiles(heads).count, 2 * gpu.multiprocessors * max(tall.resident, 1))
            yield fills & at_least(rows, 2 * tall.rows + 1), tall
            yield ALWAYS, plain
        for has_vectors in (True, False):
            lanes = SimtAttention(gpu, has_vectors)
            if may_split:
                idle = at_most(lanes.warps(heads), gpu.wave // WARP // 8)
                yield (idle | uneven) & at_least(heads.keys, 4 * WARP + 1), replace(lanes, is_split=True)
            yield ALWAYS, lanes

    def _needs_split(self, schedule: FlashAttention, uneven: Condition) -> Condition:
        return uneven | at_most(schedule.tiles(self.group).count, self.target.multiprocessors * schedule.resident // 2)

    def _decoding(self, plain: FlashAttention, uneven: Condition) -> Iterator[Rule]:
        """For heads of at most 16 rows."""
        heads, alone, paired = self.group, plain.alone, plain.in_pairs
        unsplit = min(_UNSPLIT_BYTES // ((plain.depth + plain.columns) * plain.itemsize), _UNSPLIT_KEYS)
        yield self._needs_split(paired, uneven) & at_least(heads.keys, unsplit + 1), replace(paired, is_split=True)
        has_keys = at_least(heads.keys, plain.keys + 1)
        yield has_keys & at_most(alone.tiles(heads).count, self.target.multiprocessors), alone
        yield has_keys, paired

    def _on_hopper(self, depth: int, columns: int, rows: Size) -> Iterator[Rule]:
        """The first that is legal counts."""
        heads = self.group
        is_long = at_least(rows, _LONG) & at_least(heads.keys, _LONG)
        plain = WgmmaAttention(self.target, depth, columns + -columns % 64, 128, int(64 < depth <= 128))
        # Small heads are bound by their softmax, which a third group hides better. Taller tiles waste more at an edge.
        if heads.fused.mask is None and heads.fused.horizon is None:
            is_worth_it = ALWAYS if heads.fused.diagonal is None else at_least(heads.keys, 8192)
            yield is_long & is_worth_it, replace(plain, groups=3, takes_turns=1)
        for mask_bytes in [heads.stored_mask.access.buffer.dtype.itemsize, 0] if heads.stored_mask else [0]:
            yield from ((is_long, replace(plain, keys=keys, mask_bytes=mask_bytes)) for keys in (128, 64))
