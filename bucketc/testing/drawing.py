"""Hypothesis strategies for a function's sizes and inputs."""

from __future__ import annotations

import importlib
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from bucketc.errors import MissingPackageError, OptionError
from bucketc.importing.torch.library import pytorch
from bucketc.ir.dtypes import NDArray
from bucketc.runtime.arrays.array_view import view_of_numpy
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.devices import CpuDevice
from bucketc.runtime.trials import LAYOUTS, Trial
from bucketc.testing.cases import MAX_BYTES, Cases, Spans

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# The endless ways to draw a call. In the first, Hypothesis picks the sizes and layouts, and so can shrink them.
_WAYS = ("any", "edge", "edge", "varied", "varied", "varied")
_SEEDS = 1 << 16


def hypothesis() -> Any:
    try:
        return importlib.import_module("hypothesis")
    except ImportError as error:
        raise MissingPackageError(
            "bucketc.testing needs Hypothesis, from the extra `testing`: pip install 'bucketc[testing]'."
        ) from error


def sizes(fn: Any, *, max_bytes: int = MAX_BYTES) -> SearchStrategy[dict[str, int]]:
    """A strategy for sizes that `fn` accepts, by the names of its dimensions. Most lie at the edges of its buckets."""
    hypothesis()
    cases = Cases(fn, max_bytes)
    return calls(cases, cases.cover, is_dense=True).map(
        lambda call: {dim.name: size for dim, size in call[0].values(cases.plan).items()}
    )


def inputs(
    fn: Any, *, max_bytes: int = MAX_BYTES, values: Spans | None = None, library: str = "numpy"
) -> SearchStrategy[tuple[Any, ...]]:
    """A strategy for the arguments of `fn`, on its device and in varied layouts. Indices are in range.

    `values` maps an input's name to the (min, max) of its elements. `library` is "numpy" or "torch".
    """
    check_library(library)
    reject, cases = hypothesis().reject, Cases(fn, max_bytes, values)

    def arguments(call: tuple[Trial, int]) -> tuple[Any, ...]:
        arrays = cases.arrays(*call)
        placed = map(cases.placed, reject() if arrays is None else arrays)
        return tuple(map(as_torch, placed) if library == "torch" else placed)

    return calls(cases, cases.cover).map(arguments)


def check_library(library: object) -> None:
    if library not in ("numpy", "torch"):
        raise OptionError(f"library must be 'numpy' or 'torch', not {library!r}.")


def as_torch(array: NDArray | Array) -> Any:
    """With the same memory, in any dtype."""
    return pytorch().from_dlpack(array if isinstance(array, Array) else Array(view_of_numpy(array), CpuDevice(), 0))


def calls(cases: Cases, certain: Sequence[Trial], is_dense: bool = False) -> SearchStrategy[tuple[Trial, int]]:
    """A trial, and a seed for its values.

    Hypothesis does not repeat itself, so each of the `certain` trials, which leave it nothing to choose, soon comes
    once. Every way makes the same draws, if only of the one value that it has settled on. So the shrinker can turn
    any call into one of the first way, and then lower each size and layout by itself.
    """
    st, plan = hypothesis().strategies, cases.plan

    def call(draw: Any) -> tuple[Trial, int]:
        def number(settled: int | None, low: int, high: float) -> int:
            return int(draw(st.integers(low, int(high)) if settled is None else st.integers(settled, settled)))

        # Not by `integers`, or Hypothesis would spend most of its examples on copying the sizes into it.
        way = draw(st.sampled_from(range(len(_WAYS) + len(certain))))
        seed = number(None if way < len(_WAYS) else 0, 0, _SEEDS)
        chosen = certain[way - len(_WAYS)] if way >= len(_WAYS) else _chosen(cases, way, seed)
        sizes = [
            number(
                chosen.sizes[k] if chosen else None, dim.min, min(dim.interval.high, max(cases.search.budget, dim.min))
            )
            for k, dim in enumerate(plan.signature.ranges.values())
        ]
        layouts = [
            LAYOUTS[number(LAYOUTS.index(chosen.layout_of(buffer)) if chosen else None, 0, len(LAYOUTS) - 1)]
            for buffer in (() if is_dense else plan.inputs)
        ]
        steps = (dim.multiple_of for dim in plan.signature.ranges.values())
        whole = tuple(size + -size % step for size, step in zip(sizes, steps, strict=True))
        own = frozenset((k, layout) for k, layout in enumerate(layouts) if layout != "dense")
        trial = cases.fitted(Trial(whole, "dense", own))
        hypothesis().note(f"The call is at {cases.describe(trial)}.")
        return trial, seed

    strategy: SearchStrategy[tuple[Trial, int]] = st.composite(call)()
    return strategy


def _chosen(cases: Cases, way: int, seed: int) -> Trial | None:
    """Hypothesis favours small numbers and copies them about, so each pair seeds a generator."""
    rng = random.Random(seed * len(_WAYS) + way)
    return None if _WAYS[way] == "any" else rng.choice(cases.edges) if _WAYS[way] == "edge" else cases.varied(rng)
