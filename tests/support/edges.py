"""The edges and layout flags of a group over M and N, and arrays for it."""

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


def edges_of(group):
    """Each (size, last value below an edge) that the conditions mention."""
    bounds = [item for condition, _ in group.cases for box in condition.boxes for item in box.items()]
    return {
        (size, end)
        for size, (low, high) in bounds
        for end in (low - 1, high)
        if not math.isinf(end) and all(a.op == "dim" for a in size.atoms)
    }


def arrays_for(shapes, dtype, m, n, layouts, seed=0):
    sized = [tuple({"M": m, "N": n}.get(size, size) for size in shape) for shape in shapes]
    return [
        with_layout(random_array(shape, dtype, seed + k), layout)
        for k, (shape, layout) in enumerate(zip(sized, layouts, strict=False))
    ]
