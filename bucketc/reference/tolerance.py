"""How far a compiled result may lie from the evaluator's, for any graph.

No fixed tolerance suits a graph that cancels, or that branches on a rounded value. So the evaluator
runs again with every inexact operation disturbed by as much as its rounding may, and each element is
allowed the spread that it shows. A graph of exact operations is allowed nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray, as_dtype, float64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.composites import COMPOSITES
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.indexed import Accumulate
from bucketc.ir.ops import EXACT, OPS, ULPS
from bucketc.reference.evaluator import Hook, evaluate, evaluate_indexed
from bucketc.symbolic.sizes import Atom

_COARSE_MATMULS = 2**11  # Tensor cores cut tf32 operands and float8 partial sums short, by 2**-9 of the terms in all.
_RANDOM_RUNS = 96  # Some results change only if several roundings each go a certain way.
_FEW_RUNS = 4
_COMPUTES = g.Elementwise | g.Reduce | g.Scan | g.MatMul | GroupedMatMul | g.Composite | Attention | Accumulate
_FAST_MATHS = 1e-3  # The relative error of the forms that may stand in where a result has 16 bits or fewer.


class Expected:
    """The evaluator's results for some arrays, and in `faults` the checks that fail."""

    def __init__(self, graph: Graph, arrays: Sequence[NDArray]) -> None:
        self.graph, self.arrays = graph, [np.array(array) for array in arrays]
        self.faults: list[str] = []
        self.results = evaluate(graph, self.arrays, self.faults)
        self._spreads = [np.zeros(result.shape) for result in self.results]
        self._unsettled = set[int]()  # The results with a size from data that a rounding changes.
        self._noises = iter(_noises(_RANDOM_RUNS) if any(map(_is_inexact, graph.nodes)) else ())

    def mismatch(self, results: Sequence[NDArray]) -> str | None:
        """The first difference that rounding does not explain. Further runs are made only while there is one."""
        for k, (got, want) in enumerate(zip(results, self.results, strict=True)):
            if got.shape != want.shape and self._may_change_shape(k):
                continue
            if (got.shape, got.dtype) != (want.shape, want.dtype):
                return f"result {k} is {got.dtype}{list(got.shape)}, but should be {want.dtype}{list(want.shape)}"
            gap = distance(got, want)
            while len(wrong := np.argwhere(gap > 2 * self._spreads[k])):
                if not self._widen():
                    at, count = tuple(map(int, wrong[0])), f"{len(wrong)} of {got.size} differ"
                    return f"result {k} is {got[at]} at {list(at)}, but should be {want[at]} ({count})"
        return None

    def _may_change_shape(self, k: int) -> bool:
        while self.graph.measures and k not in self._unsettled and self._widen():
            pass
        return k in self._unsettled

    def _widen(self) -> bool:
        if (noise := next(self._noises, None)) is None:
            return False
        for k, other in enumerate(evaluate(self.graph, self.arrays, [], _disturbing(noise))):
            if other.shape == self.results[k].shape:
                self._spreads[k] = np.maximum(self._spreads[k], distance(other, self.results[k]))
            else:
                self._unsettled.add(k)
        return True


def rounding_spreads(graph: Graph, arrays: Sequence[NDArray]) -> list[NDArray]:
    """How far each element of the results may move in another implementation, which also rounds in other places."""
    results = evaluate(graph, arrays, [])
    spreads = [np.zeros(result.shape) for result in results]
    for noise in _noises(_FEW_RUNS):
        others = evaluate(graph, arrays, [], _disturbing(noise, every_rounding=True))
        if [each.shape for each in others] == [each.shape for each in results]:
            spreads = list(map(np.maximum, spreads, map(distance, others, results)))
    return spreads


def _noises(random_runs: int) -> list[Callable[[Any], Any]]:
    return [lambda _: 1, lambda _: -1, *[np.random.default_rng(0).standard_normal] * random_runs]


def distance(a: NDArray, b: NDArray) -> NDArray:
    with np.errstate(all="ignore"):
        gap = np.abs(a.astype(np.float64) - b.astype(np.float64))
        if not as_dtype(a.dtype).is_float:
            return np.where(a == b, 0, np.maximum(gap, 1))  # Large integers may be equal as floats.
        return np.where((a == b) | ((a != a) & (b != b)), 0, np.nan_to_num(gap, nan=np.inf, posinf=np.inf))


def _is_inexact(node: g.Node) -> bool:
    if not (node.dtype.is_float and isinstance(node, _COMPUTES)):
        return False
    if isinstance(node, g.Elementwise):
        return node.op != "cast" and OPS[node.op].accuracy == "ulps"
    return getattr(node, "op", "") not in EXACT


def _disturbing(noise: Callable[[Any], Any], every_rounding: bool = False) -> Hook:
    def hook(node: g.Node, args: Sequence[NDArray], result: NDArray, values: Mapping[Atom, int]) -> NDArray:
        if every_rounding and node.dtype.is_float and isinstance(node, g.Elementwise) and node.op not in EXACT:
            result = result.astype(np.float64) * (1 + float(node.dtype.finfo.eps) * noise(result.shape))
        if not _is_inexact(node):
            return result
        inside, exact = node.dtype.widened.finfo, result.astype(np.float64)
        scale = node.error_scale(args, values) if isinstance(node, Attention) else _scale(node, args, exact, values)
        error = ULPS * float(inside.eps) * (scale + float(inside.tiny))
        if node.dtype.is_narrow and isinstance(node, g.Elementwise | g.Composite):
            error += _FAST_MATHS * np.abs(exact)
        return np.asarray(exact + np.nan_to_num(error, posinf=0) * noise(result.shape))

    return hook


def _scale(node: g.Node, args: Sequence[NDArray], result: NDArray, values: Mapping[Atom, int]) -> Any:
    """The size of the numbers that are rounded on the way to each element of the result."""
    x, own = np.abs(args[0].astype(np.float64)), np.abs(result)
    match node:
        case g.MatMul():
            coarse = node.tf32 or node.args[0].dtype.is_float8
            return (x @ np.abs(args[1].astype(np.float64))) * (1 + x.shape[-1] / 128 + coarse * _COARSE_MATMULS)
        case GroupedMatMul():
            terms = node.evaluate(x, np.abs(args[1].astype(np.float64)), args[2])
            return terms * (1 + x.shape[-1] / 128 + node.args[0].dtype.is_float8 * _COARSE_MATMULS)
        case Accumulate():
            added, summing = np.abs(args[1].astype(np.float64)), replace(node, op="add", dtype=float64)
            counts = evaluate_indexed(summing, [np.zeros(x.shape), np.ones(added.shape), *args[2:]], values, [])
            sums = evaluate_indexed(summing, [x, added, *args[2:]], values, [])
            return sums * (counts > 0) * (1 + counts**0.25 / ULPS) if node.op == "add" else own * np.sqrt(counts)
        case g.Reduce(op="add"):
            return x.sum(node.axes, keepdims=True)
        case g.Scan(op="logaddexp"):
            return own + 1
        case g.Scan(op="add"):
            return x.cumsum(node.axis)
        case g.Reduce() | g.Scan():
            return own * np.sqrt(x.shape[node.axis] if isinstance(node, g.Scan) else x.size / max(own.size, 1))
        case g.Composite():
            largest = np.where(np.isfinite(x), x, 0).max(node.axes, keepdims=True, initial=0)
            return COMPOSITES[node.name].error_scale(node, args, own, largest)
    return own
