"""The candidates for a matmul, and the default buckets that the cost model makes of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from typing import Any, ClassVar

import numpy as np

from bucketc.ir.dtypes import NDArray, float32
from bucketc.ir.targets import VECTOR_BYTES, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Rule, Schedule
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.loop_schedule import STRIDED
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import Work
from bucketc.lower.schedules.gpu.matmul.choosing.decision_tree import place_edges
from bucketc.lower.schedules.gpu.matmul.choosing.samples import Samples
from bucketc.lower.schedules.gpu.matmul.main_loops.few_rows import LONG, FewRows
from bucketc.lower.schedules.gpu.matmul.main_loops.fma import Fma
from bucketc.lower.schedules.gpu.matmul.main_loops.mma import Mma
from bucketc.lower.schedules.gpu.matmul.main_loops.wgmma import Wgmma
from bucketc.lower.schedules.gpu.matmul.main_loops.wgmma_codes import WgmmaCodes
from bucketc.lower.schedules.gpu.matmul.operands.majors import (
    DECODED,
    GATHERED,
    LOOSE,
    PACKED,
    Major,
    Majors,
    has_majors,
    has_whole_vectors,
    major_orders,
    may_decode_first,
    tensor_core_dtypes,
    tuned_orders,
    usual_majors,
)
from bucketc.lower.schedules.gpu.matmul.tiling import FILL, Tiling, within_reach
from bucketc.lower.schedules.gpu.reduce.register_tile import RegisterTile
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, at_least, at_most, multiple_of

STORING_SECONDS = 0.8e-6  # What a small elementwise launch adds, as it overlaps with the matmul's start.
_MARGIN = 1.15  # A prologue must gain more than the model's usual error.


class MatmulSpace(SearchSpace[MatmulWorkload, Gpu]):
    schedules: ClassVar[Sequence[type[Schedule[Any]]]] = Wgmma, WgmmaCodes, Mma, Fma, FewRows, RegisterTile

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, MatmulWorkload) and group.has_matrices

    def preferred(self) -> Iterator[Rule]:
        # What no tiling takes is set aside first, or each order of operands would leave its own pieces of it.
        beyond = ~within_reach(self.group, self.target)
        yield from ((wanted & beyond, each) for wanted, each in _last_resorts(self.group, self.target))
        yield from _tiny(self.group, self.target)
        yield from _shallow(self.group, self.target)
        yield from _streaming(self.group, self.target)
        yield from _winners(self.group, self.target, partial(usual_contenders, self.group, self.target))
        yield from _last_resorts(self.group, self.target)

    def batch_invariant(self) -> Iterator[Rule]:
        """One tile for all sizes. Each major order takes the first main loop that suits it."""
        group, gpu = self.group, self.target
        # Loose runs would take another main loop than a single row does, which is always aligned.
        for majors in (majors for majors, _ in major_orders(group, gpu) if majors != LOOSE):
            on_tensor_cores = Wgmma(gpu, majors, 128, 128, 4), Mma(gpu, majors, 64, 128, 3)
            tilings = on_tensor_cores if tensor_core_dtypes(group, gpu) else (Fma(gpu, majors, 64, 64, 2),)
            yield from [(ALWAYS, tiling) for tiling in tilings if tiling.suits(group)][:1]
        yield from _last_resorts(group, gpu)

    def general(self) -> Iterator[Rule]:
        yield from self.fastest(
            each for each in usual_contenders(self.group, self.target, GATHERED) if each.split_k == 1
        )
        yield from _last_resorts(self.group, self.target)

    def variants(self) -> Iterator[LayoutVariant]:
        whole_vectors = multiple_of(self.group.k, VECTOR_BYTES // self.group.factors[0].dtype.itemsize)
        for majors in tuned_orders(self.group, self.target):
            is_k_major = majors == (Major.K, Major.K)
            wanted = has_majors(majors) & (whole_vectors if is_k_major else ALWAYS)
            other = PACKED if majors == LOOSE else DECODED if may_decode_first(self.group, majors) else None
            yield LayoutVariant(wanted, majors, other)

    def pinned(self, kind: type[Schedule[Any]], settings: Mapping[str, int]) -> Iterable[Rule]:
        """The cost model chooses the parameters that are left out."""
        if not issubclass(kind, Tiling):
            return super().pinned(kind, settings)
        choices = {**kind.parameters, **{name: (value,) for name, value in settings.items()}}
        return _winners(self.group, self.target, partial(kind.contenders, self.group, self.target, choices=choices))


def usual_contenders(group: MatmulWorkload, gpu: Gpu, majors: Majors) -> dict[Tiling, Work]:
    tilings = (kind for kind in MatmulSpace.schedules if issubclass(kind, Tiling))
    found = {tiling: work for kind in tilings for tiling, work in kind.usual_contenders(group, gpu, majors).items()}
    return found | usual_contenders(group, gpu, DECODED) if may_decode_first(group, majors) else found


def _winners(group: MatmulWorkload, gpu: Gpu, contenders: Callable[[Majors], dict[Tiling, Work]]) -> Iterator[Rule]:
    """For each major order that the operands may have. The usual one gets the most kernels."""
    samples, is_first, orders = Samples(group), True, list(major_orders(group, gpu))
    when_stored = cache(partial(_when_stored, group, gpu, samples))
    for majors, most in sorted(orders, key=lambda order: order[0] != LOOSE):  # Its one flag leaves the rest whole.
        wanted = has_majors(majors)
        if wanted.under(group.facts_with_flags).is_false:
            continue
        works = _serving(majors, contenders)
        if not works:
            continue
        # A copy of part of a vector takes ten more instructions. Padded runs are read in place as packed ones.
        if not tensor_core_dtypes(group, gpu) and majors == orders[0][0] != GATHERED:
            wanted &= has_whole_vectors(group, majors)
        most, is_first, found = max(most, 4 * is_first), is_first and majors == LOOSE, list(works)
        times = samples.seconds(gpu, works)
        if _could_be_stored(group) and not (loses := times.min(axis=0) > when_stored()).all():
            times[:, loses] = np.inf  # There the version that stores the operand runs.
        leaves = place_edges(times, samples.coordinates, most, caution=1 if most > 3 else 50)
        yield from ((wanted & region, found[k]) for region, k in leaves)
        # A winner may not be legal all over its region.
        by_reach = sorted((k for _, k in leaves), key=lambda k: -np.isfinite(times[k]).sum())
        yield from ((wanted, found[k]) for k in by_reach[:1])


def _serving(majors: Majors, contenders: Callable[[Majors], dict[Tiling, Work]]) -> dict[Tiling, Work]:
    """Those that can take operands in these orders. Packing pays only at large sizes."""
    others = {PACKED: [GATHERED], LOOSE: [PACKED]}.get(majors, [])
    others += [(majors[0], Major.ANY)] * (majors[0] not in (Major.PACKED, Major.ANY))
    return {tiling: work for each in (majors, *others) for tiling, work in contenders(each).items()}


def prologue_pays(gpu: Gpu, group: MatmulWorkload) -> Condition:
    """Where working an operand out in the main loop is faster than storing it first."""
    majors = usual_majors(group, gpu)
    samples, works = Samples(group), _serving(majors, partial(usual_contenders, group, gpu))
    if Major.COMPUTED not in majors or not works:
        return NEVER
    times = np.array([_when_stored(group, gpu, samples), samples.seconds(gpu, works).min(axis=0) * _MARGIN])
    regions = (region for region, is_fused in place_edges(times, samples.coordinates, 2, caution=25) if is_fused)
    return reduce(Condition.__or__, regions, NEVER) & has_whole_vectors(group, majors)


def _could_be_stored(group: MatmulWorkload) -> list[Factor]:
    return [x for x in group.factors if x.is_computed and not (x.is_im2col or x.is_quantized)]


def _when_stored(group: MatmulWorkload, gpu: Gpu, samples: Samples) -> NDArray:
    """The seconds that it takes to store the computed operand, and then multiply."""
    stored, (batches, *lines, k) = group.with_operands_stored(), samples.sizes
    majors = usual_majors(stored, gpu)
    multiplying = samples.seconds(gpu, _serving(majors, partial(usual_contenders, stored, gpu))).min(axis=0)
    sides = ((x, n * (batches if x.batch else 1)) for x, n in zip(group.factors, lines, strict=True))
    moved = sum(count * k * (x.bytes_read + x.dtype.itemsize) for x, count in sides if x in _could_be_stored(group))
    return np.asarray(multiplying + moved / (gpu.bytes_per_cycle * gpu.generation.clock) + STORING_SECONDS)


def _tiny(group: MatmulWorkload, gpu: Gpu) -> Iterator[Rule]:
    """A block's tile would be nearly all padding, and its set-up is paid again for every matrix."""
    many = at_least(group.batches, 2 * gpu.multiprocessors)
    if group.term.dtype is float32 and not tensor_core_dtypes(group, gpu):  # Its smallest tile is worth it sooner.
        fills = at_most(group.m, 32) & at_most(group.n, 32) & at_least(group.m * group.n * group.k, 4096)
        usual = usual_majors(group, gpu)
        yield many & fills & has_whole_vectors(group, usual), Fma(gpu, usual, 32, 32, 4, FILL)
        yield many & fills, Fma(gpu, LOOSE, 32, 32, 4, FILL)
    for most, side in ((8, 2), (32, 4)):
        yield many & at_most(group.m, most) & at_most(group.n, most), RegisterTile(gpu, STRIDED, side)


def _shallow(group: MatmulWorkload, gpu: Gpu) -> Iterator[Rule]:
    """TMA's boxes would lie mostly outside the tensors, and small tiles all ask for the same few lines of weights."""
    usual = usual_majors(group, gpu)
    if Wgmma.choices(group, gpu, usual) and not (group.has_prologue or group.groups) and len(group.terms) == 1:
        sliver = at_most(group.k, 8) | (at_most(group.k, 16) & at_most(group.n, 64))
        sliver |= at_most(group.k, 32) & at_most(group.n, 32)
        yield sliver & at_least(group.m, 256 * gpu.multiprocessors // 2), Mma(gpu, usual, 256, 32, 2)


def _streaming(group: MatmulWorkload, gpu: Gpu) -> Iterator[Rule]:
    """A layer at up to 8 rows takes the narrowest tile, with enough loads under way that the last ones end soon.

    `Wgmma` may be as fast by itself. But its shared memory leaves L1 small for as long as launches overlap, and the
    next layers load through that.
    """
    n, k, usual = group.n.value or 0, group.k.value or 0, usual_majors(group, gpu)
    is_plain = usual == (Major.K, Major.K) and group.factors[0].dtype.is_narrow and not (group.batch or group.groups)
    if is_plain and LONG <= k <= 8 * n and n >= LONG:
        fills = n * len(group.terms) > 16 * gpu.multiprocessors
        yield at_most(group.m, 8), FewRows(gpu, usual, 8, 16, 2, warps=8 if fills else 16)


def _last_resorts(group: LoopWorkload, gpu: Gpu) -> Iterator[Rule]:
    """Where K is 0, or a size needs 64 bits, a matmul is taken as any other sum."""
    threads = min(256, gpu.max_threads)
    deep = at_least(group.columns, gpu.index_limit) & at_most(group.rows, gpu.wave)
    yield deep, Streamed(gpu, STRIDED, False, threads, threads, 1, Split.LAUNCHES, gpu.wave // threads, True)
    yield ALWAYS, Streamed(gpu, STRIDED, True, 1, threads, 1, wide=True)
