"""Matmuls of a few rows in one launch. Each has a stretch of the grid, with its own main loop and epilogue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import ClassVar, Self

import numpy as np

from bucketc.ir.dtypes import NDArray, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel
from bucketc.ir.kernel.values import Const, apply, least
from bucketc.ir.plan import Demand
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.fusion.groups import SideBySideGroup
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Rule, estimate
from bucketc.lower.schedules.common.search_space import LayoutVariant, SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload, bytes_touched
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import MatmulSizes, matmul_seconds
from bucketc.lower.schedules.gpu.matmul.main_loops.few_rows import NORM_ROWS, FewRows
from bucketc.lower.schedules.gpu.matmul.operands.majors import usual_majors
from bucketc.lower.schedules.gpu.matmul.space import STORING_SECONDS, usual_contenders
from bucketc.lower.schedules.gpu.matmul.split import Part
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of, at_most
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Atom, Size, ceil_div

_ROWS = np.array([1, 4, 8, 16, 32])  # At which the cost model is asked.
_BESIDE_WGMMA = 1.2  # Tall tiles load their rows through L1, of which the launches around them leave little.
_NORM_SECONDS = 1.3e-6  # What a norm of a few rows adds, as it overlaps with the matmul's start.


class SideBySideWorkload(Workload):
    """Its members have the same M and K. It has no flags, so a schedule is legal only if theirs are sure to be set."""

    fused: SideBySideGroup

    def __init__(self, fused: SideBySideGroup, facts: Facts) -> None:
        self.fused, self.facts = fused, facts
        self.members = [MatmulWorkload(each, facts) for each in fused.members]
        first = self.members[0]
        self.axes, self.result_axes, self.m, self.k = first.axes, first.factors[0].lines, first.m, first.k

    @property
    def flags(self) -> Mapping[Atom, tuple[Size, ...]]:
        return {}

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return (self.m,)

    @property
    def demand(self) -> Demand:
        moved = bytes_touched(access for each in self.fused.members for access in each.accesses)
        work = sizes.total(each.points * len(each.terms) for each in self.members)
        return Demand(moved, work, self.members[0].demand.dtype)

    def at_rows(self, rows: NDArray) -> Shapes:
        return Shapes({self.m: rows}, len(rows))


@dataclass(frozen=True)
class SideBySide(GpuSchedule[SideBySideWorkload]):
    """Every member runs `FewRows` with these parameters."""

    label = "side_by_side"
    parameters: ClassVar = {name: values for name, values in FewRows.parameters.items() if name != "split_k"}

    gpu: Gpu
    tile_m: int
    tile_n: int
    stages: int
    warps: int

    @classmethod
    def candidates(cls, group: SideBySideWorkload, gpu: Gpu) -> Iterator[Self]:
        first = group.members[0]
        found = FewRows.usual_contenders(first, gpu, usual_majors(first, gpu))
        every = (cls(gpu, x.tile_m, x.tile_n, x.stages, x.warps) for x in found if x.split_k == 1)
        return (each for each in every if all(own.suits(member) for own, member in each._tilings(group)))

    def _tilings(self, group: SideBySideWorkload) -> list[tuple[FewRows, MatmulWorkload]]:
        return [(FewRows(self.gpu, usual_majors(x, self.gpu), **self.settings), x) for x in group.members]

    def legal_when(self, group: SideBySideWorkload) -> Condition:
        legal = all_of(own.legal_when(x).under(x.facts_with_flags) for own, x in self._tilings(group))
        needs_flags = any(size.atom and size.atom.op == "flag" for size in legal.sizes)
        return NEVER if needs_flags else legal

    def cost(self, group: SideBySideWorkload, shapes: Shapes) -> NDArray:
        return np.asarray(self.costs([self], group, shapes)[0])

    @classmethod
    def costs(cls, schedules: Sequence[Self], group: SideBySideWorkload, shapes: Shapes) -> NDArray:
        """As one matmul with all their tiles."""
        times, rows = np.zeros((len(schedules), shapes.count)), np.maximum(shapes[group.m], 1)
        for width in {each.tile_n for each in schedules}:
            picks = [k for k, each in enumerate(schedules) if each.tile_n == width]
            firsts = (schedules[k]._tilings(group)[0] for k in picks)
            works = [own.described(member)._replace(contractions=1) for own, member in firsts]
            tiles = sizes.total(x.batches * ceil_div(x.n * len(x.terms), width) for x in group.members)
            given = MatmulSizes(*np.broadcast_arrays(1, rows, tiles.offset * width, group.k.offset))
            times[picks] = matmul_seconds(schedules[0].gpu, works, given)
        return times

    def build(self, group: SideBySideWorkload, facts: Facts) -> Kernel:
        tilings, zero = self._tilings(group), Const(0, int32)
        starts = list(accumulate((own.tiles(x).count for own, x in tilings), initial=ZERO))
        b, places = Builder(facts, int32, starts[-1], self.warps * WARP), []
        for (own, member), (start, stop) in zip(tilings, pairwise(starts), strict=True):
            number = least(apply("maximum", b.tile - b.size(start), zero), b.size(stop - start - 1))
            is_here, tile = (b.tile >= b.size(start)) & (b.tile < b.size(stop)), own.tiles(member).locate(b, number)
            own.prefetcher(b, member, member.column_factors, tile).start(is_here)
            places.append((is_here, tile))
        staging = tilings[0][0].staging(group.members[0])
        for (own, member), (is_here, tile) in zip(tilings, places, strict=True):
            with b.when(is_here):
                factors = [member.factors_of(side) for side in (0, 1)]
                own.take_tile(b, member, factors, tile, Part(zero, zero, zero), staging)
        name = f"{self.label}_{self.tile_m}x{self.tile_n}x{self.stages}_{self.warps}_warps"
        return Kernel(name, (b.finish(name, min(own.described(x).resident for own, x in tilings)),))


class SideBySideSpace(SearchSpace[SideBySideWorkload, Gpu]):
    schedules = (SideBySide,)

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, SideBySideWorkload)

    def preferred(self) -> Iterator[Rule]:
        """The best for each height of tile."""
        found, heights = self.candidates(), FewRows.parameters["tile_m"]
        times = np.log(estimate(found, self.group, self.group.at_rows(_ROWS)))
        for low, high in pairwise((0, *heights)):
            best = times[:, (low < _ROWS) & (high >= _ROWS)].sum(axis=1).argmin()
            yield at_most(self.group.m, high), found[best]
        yield from self.general()

    def general(self) -> Iterator[Rule]:
        yield ALWAYS, self.candidates()[0]

    def variants(self) -> Iterator[LayoutVariant]:
        yield LayoutVariant(ALWAYS)


def side_by_side_pays(
    gpu: Gpu, fused: SideBySideGroup, matmuls: Sequence[MatmulWorkload], elementwise: int
) -> Condition:
    """Where it is faster than the matmuls, so many elementwise launches, and the norm if it works that out."""
    group = SideBySideWorkload(fused, matmuls[0].facts)
    if not (group.k.value and all((x.batches * x.n).value for x in (*group.members, *matmuls))):
        return NEVER
    if not (found := list(SideBySide.candidates(group, gpu))) or (legal := found[0].legal_when(group)).is_false:
        return NEVER
    has_norm = bool(group.members[0].factors[0].statistics)
    rows = _ROWS[_ROWS <= NORM_ROWS] if has_norm else _ROWS

    def alone(matmul: MatmulWorkload) -> NDArray:
        works = list(usual_contenders(matmul, gpu, usual_majors(matmul, gpu)).values())
        given = MatmulSizes(*np.broadcast_arrays(1, rows, matmul.n.offset, matmul.k.offset))
        return np.asarray(matmul_seconds(gpu, works, given).min(axis=0) if works else rows * np.inf)

    apart = _NORM_SECONDS * has_norm + STORING_SECONDS * elementwise + sum(map(alone, matmuls))
    times = estimate(found, group, group.at_rows(rows))
    margin = [_BESIDE_WGMMA if found[best].tile_m > 16 else 1 for best in times.argmin(axis=0)]
    wins = np.minimum.accumulate(times.min(axis=0) * margin < apart)
    return legal & at_most(group.m, int(rows[wins][-1])) if wins.any() else NEVER
