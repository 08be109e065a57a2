"""The candidates for a product, and the default buckets that the cost model makes of them."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np

from bucketc.ir.dtypes import NDArray, float32
from bucketc.ir.targets import Gpu
from bucketc.lower.buckets.edges import Coordinate, place_edges
from bucketc.lower.buckets.partition import Rule
from bucketc.lower.schedules.common.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.shapes import spread, usual
from bucketc.lower.schedules.gpu.matmul.cost_model import MatmulSizes, Work, seconds
from bucketc.lower.schedules.gpu.matmul.few_rows import FewRows
from bucketc.lower.schedules.gpu.matmul.multistage import Fma, Mma
from bucketc.lower.schedules.gpu.matmul.tiling import Major, Tiling, has_majors, tensor_core_dtypes
from bucketc.lower.schedules.gpu.matmul.wgmma import Wgmma
from bucketc.lower.schedules.gpu.pipelining import STAGES

Majors = tuple[Major, Major]
Space = Mapping[type[Tiling], Mapping[str, Sequence[int]]]

_SPLITS = range(1, 7)
_DEEP_SPLITS = (*_SPLITS, 16, 64)  # For a small result over a very long K.
SPACE: Space = {
    Wgmma: {
        "tile_m": (64, 128, 256),
        "tile_n": range(32, 257, 32),
        "split_k": _SPLITS,
        "cluster_m": (1, 2),
        "cluster_n": (1, 2),
        "teams": (1, 2),
        "stages": STAGES,
    },
    Mma: {"tile_m": (16, 32, 64, 128, 256), "tile_n": (32, 64, 128, 256), "split_k": _DEEP_SPLITS, "stages": STAGES},
    Fma: {"tile_m": (16, 32, 64, 128), "tile_n": (32, 64, 128), "split_k": _DEEP_SPLITS, "stages": STAGES},
    FewRows: {
        "tile_m": (8, 16, 32),
        "tile_n": (16, 32, 64),
        "warps": (4, 8, 16),
        "split_k": (1, 4),
        "stages": (1, 2, 4),
    },
}

_SAMPLES = 768
# Where a size is dynamic, the model is asked between these: for the batch, M, N and K.
_USUAL = (1, 1 << 8), (1, 1 << 14), (16, 1 << 15), (32, 1 << 15)
_MAX_SAMPLED_RESULT = 1 << 29
_EDGES = (
    1,
    2,
    4,
    8,
    16,
    *range(32, 256, 32),
    *range(256, 1024, 64),
    *range(1024, 8192, 128),
    *(1 << k for k in range(13, 31)),
)


def candidates(group: MatmulWorkload, gpu: Gpu, majors: Majors, space: Space = SPACE) -> Iterator[list[Tiling]]:
    """Every schedule of the space that this GPU can hold. Those that differ only in their stages come together."""
    for family, choices in space.items():
        others = {name: values for name, values in choices.items() if name != "stages"}
        for values in itertools.product(*others.values()):
            given = dict(zip(others, values, strict=True))
            deeper = (family(gpu, majors, stages=stages, **given) for stages in choices["stages"])
            if found := list(itertools.takewhile(lambda schedule: schedule.suits(group), deeper)):
                yield found


def contenders(group: MatmulWorkload, gpu: Gpu, majors: Majors, space: Space) -> dict[Tiling, Work]:
    """Of the candidates that differ only in their stages, the deepest for each number of resident blocks."""
    found: dict[Tiling, Work] = {}
    for alike in candidates(group, gpu, majors, space):
        works = ((schedule, schedule.described(group)) for schedule in alike)
        found |= dict({work.resident: (schedule, work) for schedule, work in works}.values())
    return found


def usual_contenders(group: MatmulWorkload, gpu: Gpu, majors: Majors) -> dict[Tiling, Work]:
    """The layers of a model ask the same question again and again, so the last answers are kept."""
    kept = _answer(group.kind, gpu, majors)
    if not kept:
        kept.append(contenders(group, gpu, majors, _default_space(group, gpu, majors)))
    return kept[0]


@functools.lru_cache(64)
def _answer(kind: Hashable, gpu: Gpu, majors: Majors) -> list[dict[Tiling, Work]]:
    return []


def matmul_rules(group: MatmulWorkload, gpu: Gpu, space: Space | None = None) -> Iterator[Rule]:
    """The winners for each way that the operands may lie. The usual way gets the most kernels."""
    samples, is_first = _Samples(group), True

    @functools.cache
    def considered(majors: Majors) -> dict[Tiling, Work]:
        return contenders(group, gpu, majors, space) if space else usual_contenders(group, gpu, majors)

    for majors, most in layouts(group, gpu):
        wanted = has_majors(majors)
        if wanted.under(group.facts_with_flags).is_false:
            continue
        # At small sizes it is faster to read the operands where they are than to pack them.
        works = considered(majors) | (considered((Major.ANY, Major.ANY)) if Major.PACKED in majors else {})
        if not works:
            continue
        most, is_first, found = max(most, 4 * is_first), False, list(works)
        times = np.where(samples.allow(found), seconds(gpu, list(works.values()), samples.sizes), np.inf)
        winners = place_edges(times, samples.coordinates, most)
        yield from ((wanted & region, found[k]) for k, region in winners.items())
        # A winner may not be legal all over its region.
        yield from ((wanted, found[k]) for k in sorted(winners, key=lambda k: -np.isfinite(times[k]).sum())[:1])


def layouts(group: MatmulWorkload, gpu: Gpu) -> Iterator[tuple[Majors, int]]:
    """In order of preference, with how many kernels each may have."""
    left, right = (
        (Major.ACROSS, Major.ALONG) if factor.usually_across else (Major.ALONG, Major.ACROSS)
        for factor in group.usual_factors
    )
    if tensor_core_dtypes(group, gpu) or group.term.dtype is float32:
        yield from zip(itertools.product(left, right), (13, 5, 1, 1), strict=True)
        yield (Major.PACKED, Major.PACKED), 2
    yield (Major.ANY, Major.ANY), 1


def _default_space(group: MatmulWorkload, gpu: Gpu, majors: Majors) -> Space:
    """Without what cannot win, as asking the model takes time too."""
    plain = Mma if tensor_core_dtypes(group, gpu) else Fma
    few: Mapping[str, Sequence[int]] = {"stages": (2, 3), "split_k": (1, 4, 16, 64)}
    if Major.ANY in majors:
        return {plain: {**SPACE[plain], **few}}
    if plain is Fma:
        return {Fma: {**SPACE[Fma], "stages": (2, 3, 4)}}
    if not Wgmma(gpu, majors, 64, 64, 2).suits(group):
        return {Mma: {**SPACE[Mma], "stages": (2, 3, 4, 6)}, FewRows: SPACE[FewRows]}
    deep = {"tile_m": (64,), "tile_n": (64,), "stages": (4,), "split_k": (16, 64)}
    return {Wgmma: SPACE[Wgmma], Mma: deep, FewRows: SPACE[FewRows]}


class _Samples:
    """Sizes spread evenly, by their logarithms, over the declared ranges."""

    def __init__(self, group: MatmulWorkload) -> None:
        self.group, own = group, (group.batches, group.m, group.n, group.k)
        columns = spread(
            [usual(group.facts.bounds(size), *ends) for size, ends in zip(own, _USUAL, strict=True)], _SAMPLES
        )
        values = dict(zip(own[::-1], columns.T[::-1], strict=True))
        results = values[group.batches] * values[group.m] * values[group.n]
        kept = results <= max(_MAX_SAMPLED_RESULT, np.median(results))
        self.sizes = MatmulSizes(*(values[size][kept] for size in own))
        moving = {size: each for size, each in zip(own, self.sizes, strict=True) if np.ptp(each)}
        if len(moving.keys() & set(own[:3])) > 1:
            moving[group.elements] = results[kept]
        self.coordinates = {size: Coordinate(each, _EDGES) for size, each in moving.items()}

    def allow(self, schedules: Sequence[Tiling]) -> NDArray:
        """Where each is within its limits."""
        least_k, most_results = np.array([schedule.limits(self.group) for schedule in schedules]).T[..., None]
        batches, m, n, k = self.sizes
        return np.asarray((k >= least_k) & (batches * m * n <= most_results))
