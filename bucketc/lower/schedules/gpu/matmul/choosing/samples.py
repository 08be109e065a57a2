"""The sizes at which the cost model is asked about a matmul, to place its default buckets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.groups import Version
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.shapes import spread, usual
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import MatmulSizes, Work, matmul_seconds
from bucketc.lower.schedules.gpu.matmul.choosing.decision_tree import Coordinate
from bucketc.lower.schedules.gpu.matmul.tiling import Tiling

_SAMPLES = 768  # For each size that is dynamic.
# Where a size is dynamic, the model is asked between these: for the batch, M, N and K.
_USUAL = (1, 1 << 8), (1, 1 << 14), (16, 1 << 15), (32, 1 << 15)
_USUAL_GROUPS = 32
_MAX_SAMPLED_ELEMENTS = 1 << 30
# Some samples go further, to skinny and deep matmuls whose arrays hold between so many elements.
_EXTREME, _EXTREME_ELEMENTS = ((1, 1 << 8), *[(1, 1 << 20)] * 3), (1 << 19, 1 << 28)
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


class Samples:
    """Sizes spread evenly, by their logarithms, over the declared ranges."""

    def __init__(self, group: MatmulWorkload) -> None:
        self.group, own = group, (group.batches, group.m, group.n, group.k)
        is_restructured = group.fused.version is Version.RESTRUCTURED
        facts = group.fused.when.implied(group.facts) if is_restructured else group.facts
        count = _SAMPLES * max(sum(len({*group.facts.bounds(size)}) > 1 for size in {*own}), 1)

        def drawn(ranges: Sequence[tuple[int, int]]) -> tuple[NDArray, NDArray]:
            """The sizes, and the elements of all three arrays."""
            ends = [usual(facts.bounds(size), *each) for size, each in zip(own, ranges, strict=True)]
            values = dict(zip(own[::-1], spread(ends, count).T[::-1], strict=True))
            batches, m, n, k = found = np.array([values[size] for size in own])
            return found, batches * (m * k + n * k + m * n)

        (common, common_elements), (extreme, elements) = drawn(_USUAL), drawn(_EXTREME)
        is_outside = np.any([(x < low) | (x > high) for x, (low, high) in zip(extreme, _USUAL, strict=True)], axis=0)
        is_wanted = is_outside & (elements >= _EXTREME_ELEMENTS[0]) & (elements <= _EXTREME_ELEMENTS[1])
        kept = common[:, common_elements <= max(_MAX_SAMPLED_ELEMENTS, np.median(common_elements))]
        self.sizes = MatmulSizes(*np.hstack([kept, extreme[:, is_wanted]]))
        moving = {size: each for size, each in zip(own, self.sizes, strict=True) if np.ptp(each)}
        if len(moving.keys() & set(own[:3])) > 1:
            moving[group.elements] = np.prod(self.sizes[:3], axis=0)
        self.coordinates = {size: Coordinate(each, _EDGES) for size, each in moving.items()}

    def seconds(self, gpu: Gpu, works: Mapping[Tiling, Work]) -> NDArray:
        """A row for each, which is infinite outside its limits."""
        least_k, most_results = np.array([schedule.limits(self.group) for schedule in works]).T[..., None]
        batches, m, n, k = self.sizes
        allowed = (k >= least_k) & (batches * m * n <= most_results)
        if groups := self.group.groups:
            batches = np.minimum(m, np.clip(_USUAL_GROUPS, *self.group.facts.bounds(groups.axis.extent)).clip(1))
            m = np.ceil(m / batches)
        return np.where(allowed, matmul_seconds(gpu, list(works.values()), MatmulSizes(batches, m, n, k)), np.inf)
