"""Whether our results agree with another implementation's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from bucketc.errors import OptionError
from bucketc.importing.torch.weights import on_host
from bucketc.ir.dtypes import NDArray, as_dtype, convert
from bucketc.ir.graph.custom import has_custom
from bucketc.ir.graph.graph import Graph
from bucketc.reference.tolerance import distance, rounding_spreads

_RTOL = {"float64": 1e-12, "float32": 1e-5}
_ULPS = 2  # For narrower floats.


@dataclass(frozen=True)
class Closeness:
    """With neither `rtol` nor `atol`, what the graph's roundings can explain is allowed too."""

    rtol: float | None = None
    atol: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not (value is None or (isinstance(value, Real) and float(value) >= 0)):
                raise OptionError(f"{name} must be a number from 0 up, not {value!r}.")

    def mismatch(
        self, graph: Graph, arrays: Sequence[NDArray], results: Sequence[NDArray], wanted: Sequence[NDArray]
    ) -> str | None:
        """The first difference between the graph's `results` for the arrays and those that are `wanted`."""
        spreads: Callable[[], list[NDArray]] = cache(lambda: rounding_spreads(graph, arrays))
        for k, (got, want) in enumerate(zip(results, wanted, strict=True)):
            which = f"result {k}" if len(results) > 1 else "the result"
            if got.shape != want.shape:
                return f"{which} has shape {got.shape}, but should have {want.shape}"
            dtype = as_dtype(got.dtype)
            want = convert(want, dtype) if dtype.is_float else want
            gap, allowed = distance(got, want), self._allowed(got, want)
            if (gap > allowed).any() and self == Closeness() and not has_custom(graph):
                allowed = allowed + 2 * spreads()[k] + _typical(spreads()[k]) * dtype.is_float
            if (wrong := gap > allowed).any():
                at = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
                counts = f"{wrong.sum()} of {got.size} differ, and {float(allowed[at]):.2g} is allowed"
                return f"{which} is {got[at]!s} at {list(at)}, but should be {want[at]!s} ({counts})"
        return None

    def _allowed(self, got: NDArray, want: NDArray) -> NDArray:
        dtype, rtol, floor = as_dtype(got.dtype), 0.0, 0.0
        if dtype.is_float:
            rtol = _RTOL.get(dtype.name, _ULPS * float(dtype.finfo.eps))
            floor = float(dtype.finfo.tiny) * rtol  # Subnormals have fewer digits.
        rtol = rtol if self.rtol is None else self.rtol
        sizes = np.nan_to_num(np.abs(want.astype(np.float64)), posinf=0)
        # Terms that cancel leave the error of a typical element in a small one.
        atol = rtol * _typical(sizes) + floor * bool(rtol) if self.atol is None else self.atol
        return np.asarray(atol + rtol * sizes)


def _typical(sizes: NDArray) -> float:
    """Zeros and huge values are mostly the fill of a mask, and say nothing of the others."""
    counted = sizes[(sizes > 0) & (sizes < 1e30)]
    return float(np.median(counted)) if counted.size else 0.0


def as_numpy(array: Any) -> NDArray:
    """An array or a number of any library, on the host."""
    if hasattr(array, "detach"):
        return on_host(array)
    return np.asarray(array.get() if hasattr(array, "__cuda_array_interface__") else array)
