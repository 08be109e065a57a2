"""Many shapes at once, so that sizes, conditions and costs are worked out for all of them as arrays."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Interval
from bucketc.symbolic.float_functions import FLOAT_FUNCTIONS
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Atom, Size

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floordiv": lambda a, b: np.floor_divide(a, np.where(b == 0, np.inf, b)) * (b != 0),
    "mod": lambda a, b: np.mod(a, np.where(b == 0, 1, b)),
    "min": np.minimum,
    "max": np.maximum,
    "less": np.less,
    "broadcast": lambda *each: reduce(lambda a, b: np.where(a == 1, b, a), each),
    "step": np.equal,
    "ceil_log2": lambda a: np.ceil(np.log2(np.maximum(a, 1))),
    "exp2": np.exp2,
    "named": lambda a: a,
}


class Shapes:
    """Each size's value at every shape, in float64: exact for any tensor that fits in memory, and never wrapping."""

    def __init__(self, values: Mapping[Size, Any], count: int) -> None:
        self.count = count
        self._known = {size: np.broadcast_to(np.asarray(each, float), count) for size, each in values.items()}
        self._names: dict[Atom, NDArray] = {}

    @staticmethod
    def of_rows(dims: Sequence[Atom], rows: Any) -> Shapes:
        table = np.array(rows, float).reshape(len(rows), len(dims))
        return Shapes({dim.size: table[:, k] for k, dim in enumerate(dims)}, len(table))

    def __getitem__(self, size: Size) -> NDArray:
        if size not in self._known:
            value: Any
            if (atom := size.atom) is not None and atom.op in FLOAT_FUNCTIONS:  # Its ordinals do not fit in float64.
                dims = [x for x in size.all_atoms if x.op == "dim"]
                rows = zip(*(map(int, self[x.size]) for x in dims), strict=True)
                value = [size.evaluate(dict(zip(dims, row, strict=True))) for row in rows]
            elif atom is not None:
                for name in names_in(atom.args, self._names):
                    self._names[name] = self[name.size]
                value = _FUNCTIONS[atom.op](*(self[arg] for arg in atom.args))
            else:
                value = sum(math.prod((self[x.size] for x in atoms), start=float(c)) for atoms, c in size.terms)
            self._known[size] = np.broadcast_to(np.asarray(value, float), self.count)
        return self._known[size]

    def with_values(self, values: Mapping[Size, Any]) -> Shapes:
        return Shapes({**self._known, **values}, self.count)

    def holds(self, condition: Condition) -> NDArray:
        result = np.zeros(self.count, bool)
        for box in condition.boxes:
            inside = ((self[size] >= low) & (self[size] <= high) for size, (low, high) in box.items())
            result |= np.all([*inside, np.ones(self.count, bool)], axis=0)
        return result


def spread(ranges: Sequence[Interval], count: int) -> NDArray:
    """Rows of sizes that fill the ranges evenly by their logarithms. No two columns move together."""
    primes = (n for n in range(2, 1 << 20) if all(n % d for d in range(2, math.isqrt(n) + 1)))
    columns = [
        np.floor(low * ((high + 1) / low) ** (np.arange(1, count + 1) * math.sqrt(prime) % 1))
        for (low, high), prime in zip(ranges, primes, strict=False)
    ]
    return np.array(columns).reshape(len(ranges), count).T


def usual(bounds: Interval, least: int = 1, most: int = 1 << 17) -> Interval:
    """The part of a range in which calls are expected, where nothing says more."""
    low = max(bounds.low, min(least, bounds.high / 8), 1)
    return Interval(math.ceil(low), max(min(bounds.high, max(most, 4 * low)), 1))
