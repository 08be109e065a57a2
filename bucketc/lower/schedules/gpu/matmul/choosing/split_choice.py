"""How many parts to split K into. The host works it out at each call, and the cost model by the same formula."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from bucketc.ir.targets import Gpu
from bucketc.symbolic import sizes

MAX_PARTIAL_SUMS = 1 << 23  # In scratch memory, for all the parts of a split together.
_WAVES = (2, 3, 4, 6)
# Cycles: of the shortest step, of a main loop that pays for a second launch, of a part of one, and for a partial sum.
_LEAST_STEP, _WORTH_SPLITTING, _WORTH_A_BLOCK, _FOR_A_SUM = 400, 8000, 1500, 0.7


class Arithmetic(NamedTuple):
    whole: Callable[[Any], Any]
    minimum: Callable[[Any, Any], Any]
    maximum: Callable[[Any, Any], Any]
    less: Callable[[Any, Any], Any]
    named: Callable[[Any], Any]  # For a value that is used often.


IN_SIZES = Arithmetic(int, sizes.minimum, sizes.maximum, sizes.less, lambda size: sizes.named(size, 0))
IN_ARRAYS = Arithmetic(np.floor, np.minimum, np.maximum, np.less, np.asarray)


def best_split(gpu: Gpu, work: Any, tiles: Any, steps: Any, results: Any, x: Arithmetic) -> Any:
    """As many as fill some whole waves. More waves lose less in the last, and have more partial sums to add."""
    places, step = x.whole(np.maximum(gpu.multiprocessors / work.cluster, 1)), np.maximum(work.step, _LEAST_STEP)
    tiles, steps = x.named(x.maximum(tiles, 1)), x.named(steps)
    worth = work.height * work.width * _FOR_A_SUM * places / step
    gains = zip((1, *_WAVES), _WAVES, strict=False)
    waves = 1 + sum((n - before) * x.less(x.whole(worth * n * (n - 1)), tiles * steps) for before, n in gains)
    # With few tiles one wave is nearly full, and more blocks help only if they are resident together.
    waves = x.minimum(waves, x.whole(work.resident) + _WAVES[-1] * x.less(places, 8 * tiles))
    longest = x.minimum(
        steps // x.whole(_WORTH_A_BLOCK / (step + work.pause) + 1), MAX_PARTIAL_SUMS // x.maximum(results, 1)
    )
    parts = x.minimum(x.named(waves) * places // tiles, longest)
    is_worth_it = x.less(x.whole(_WORTH_SPLITTING / (step + work.pause)), steps)
    return x.named(x.maximum(x.minimum(parts * is_worth_it, places * _WAVES[-1]), 1))
