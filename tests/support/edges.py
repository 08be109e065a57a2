"""Finds shapes and layouts in every bucket of a group over M and N, and on both sides of every edge."""

import functools
import itertools
import math

from support import random_array, with_layout

from bucketc.ir.plan import ALIGNED, DENSE, TRANSPOSED, UNPADDED
from bucketc.symbolic.sizes import dim

M, N = dim("M"), dim("N")
# A layout for each setting of the flags, which for most shapes is the one that it gives.
FLAGS = {
    "dense": (1, 1, 1, 0),
    "padded": (1, 1, 0, 0),
    "misaligned": (1, 0, 1, 0),
    "every_other": (0, 1, 1, 0),
    "transposed": (0, 1, 1, 1),
}


def values_at(m, n, layout):
    return {M: m, N: n, **dict(zip((DENSE, ALIGNED, UNPADDED, TRANSPOSED), FLAGS[layout], strict=True))}


@functools.cache
def bucket_at(group, m, n, layout):
    values = values_at(m, n, layout)
    (bucket,) = [k for k, (condition, _) in enumerate(group.cases) if condition.holds(values)]
    return bucket


def edges_of(group):
    """Each (size, last value below an edge) that the conditions mention."""
    bounds = [item for condition, _ in group.cases for box in condition.boxes for item in box.items()]
    return {
        (size, end)
        for size, (low, high) in bounds
        for end in (low - 1, high)
        if not math.isinf(end) and all(a.op == "dim" for a in size.atoms)
    }


def witnesses(group, budget, least=0):
    """For each two buckets that meet at an edge, the smallest shapes on its two sides."""
    edges = edges_of(group)
    near = {axis: {2, 3, 8, 24, 33} for axis in (M, N)}
    for size, end in edges:
        if size.atom:
            near[size.atom] |= {end, end + 1, end // 8 * 8 + 8}
    found = {}
    for (size, end), layout in itertools.product(edges, FLAGS):
        for moving in size.atoms:
            fixed = N if moving == M else M
            for other, step in itertools.product(near[fixed], (1, 4, 8)):
                last = end // max(size.evaluate({moving: 1, fixed: other}), 1)
                # Lengths that vectors tile, and those that they do not, meet an edge at different places.
                for low, high in (
                    (last // step * step, last // step * step + step),
                    (last - 1, last + 1),
                    (last, last + 2),
                ):
                    pair = [(x, other) if moving == M else (other, x) for x in (low, high)]
                    if min(low, other) >= (2 if layout == "transposed" else least) and high * other <= budget:
                        key = size, end, step, *(bucket_at(group, *shape, layout) for shape in pair)
                        if key[-1] != key[-2] and high * other < found.get(key, (math.inf,))[0]:
                            found[key] = high * other, pair, layout
    cases = {(*shape, layout) for _, pair, layout in found.values() for shape in pair}
    return sorted(cases | {(m, n, layout) for m, n in ((24, 40), (33, 35)) for layout in FLAGS})


def arrays_for(shapes, dtype, m, n, layouts, seed=0):
    sized = [tuple({"M": m, "N": n}.get(size, size) for size in shape) for shape in shapes]
    return [
        with_layout(random_array(shape, dtype, seed + k), layout)
        for k, (shape, layout) in enumerate(zip(sized, layouts, strict=False))
    ]
