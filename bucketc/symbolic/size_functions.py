"""The functions that a size may apply, and what each means on Python's integers."""

from __future__ import annotations

from collections.abc import Callable

from bucketc.symbolic.float_functions import FLOAT_FUNCTIONS

FUNCTIONS: dict[str, Callable[..., int]] = {
    "floordiv": lambda a, b: a // b if b else 0,
    "mod": lambda a, b: a % b if b else 0,
    "min": min,
    "max": max,
    "less": lambda a, b: int(a < b),
    # The size that NumPy's broadcasting gives, for sizes that are compatible.
    "broadcast": lambda *sizes: next((size for size in sizes if size != 1), 1),
    # The step through an axis of size `a` that is broadcast to size `b`.
    "step": lambda a, b: int(a == b),
    "ceil_log2": lambda a: max(a - 1, 0).bit_length(),
    "exp2": lambda a: 1 << a,
    "named": lambda a: a,
    **FLOAT_FUNCTIONS,
}
