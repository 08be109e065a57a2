"""How far a compiled result may lie from the evaluator's, for any graph.

No fixed tolerance suits a graph that cancels, or that branches on a rounded value. So the evaluator
runs again with every inexact operation disturbed by as much as its rounding may, and each element is
allowed the spread that it shows. A graph of exact operations is allowed nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray, as_dtype
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.ops import EXACT, OPS
from bucketc.reference.evaluator import Hook, evaluate
from bucketc.symbolic.sizes import Atom

_CORRECTLY_ROUNDED = EXACT | {"cast", "add", "subtract", "multiply", "divide", "floor_divide", "remainder", "sqrt"}
_ULPS = 8
_COARSE_PRODUCTS = 2**11  # Tensor cores cut tf32 operands and float8 partial sums short, by 2**-9 of the terms in all.
_RANDOM_RUNS = 96  # Some results change only if several roundings each go a certain way.
_FAST_MATHS = 1e-3  # The relative error of the forms that may stand in where a result has 16 bits or fewer.


class Expected:
    """The evaluator's results for some arrays, and in `faults` the checks that fail."""

    def __init__(self, graph: g.Graph, arrays: Sequence[NDArray]) -> None:
        self.graph, self.arrays = graph, [np.array(array) for array in arrays]
        self.faults: list[str] = []
        self.results = evaluate(graph, self.arrays, self.faults)
        self._spreads = [np.zeros(result.shape) for result in self.results]
        rng = np.random.default_rng(0)
        noises: list[Callable[[Any], Any]] = [lambda _: 1, lambda _: -1, *[rng.standard_normal] * _RANDOM_RUNS]
        self._noises = iter(noises if any(map(_is_inexact, graph.nodes)) else ())

    def mismatch(self, results: Sequence[NDArray]) -> str | None:
        """The first difference that rounding does not explain. Further runs are made only while there is one."""
        for k, (got, want) in enumerate(zip(results, self.results, strict=True)):
            if (got.shape, got.dtype) != (want.shape, want.dtype):
                return f"result {k} is {got.dtype}{list(got.shape)}, but should be {want.dtype}{list(want.shape)}"
            distance = _distance(got, want)
            while len(wrong := np.argwhere(distance > 2 * self._spreads[k])):
                if not self._widen():
                    at, count = tuple(map(int, wrong[0])), f"{len(wrong)} of {got.size} differ"
                    return f"result {k} is {got[at]} at {list(at)}, but should be {want[at]} ({count})"
        return None

    def _widen(self) -> bool:
        if (noise := next(self._noises, None)) is None:
            return False
        for k, other in enumerate(evaluate(self.graph, self.arrays, [], _disturbing(noise))):
            self._spreads[k] = np.maximum(self._spreads[k], _distance(other, self.results[k]))
        return True


def _distance(a: NDArray, b: NDArray) -> NDArray:
    with np.errstate(all="ignore"):
        gap = np.abs(a.astype(np.float64) - b.astype(np.float64))
        if not as_dtype(a.dtype).is_float:
            return np.where(a == b, 0, np.maximum(gap, 1))  # Large integers may be equal as floats.
        return np.where((a == b) | ((a != a) & (b != b)), 0, np.nan_to_num(gap, nan=np.inf, posinf=np.inf))


def _is_inexact(node: g.Node) -> bool:
    computes = isinstance(node, g.Elementwise | g.Reduce | g.Scan | g.MatMul | g.Composite | Attention)
    if not (node.dtype.is_float and computes):
        return False
    if isinstance(node, g.Elementwise):
        return node.op not in _CORRECTLY_ROUNDED and not OPS[node.op].gives_bool
    return getattr(node, "op", "") not in EXACT


def _disturbing(noise: Callable[[Any], Any]) -> Hook:
    def hook(node: g.Node, args: Sequence[NDArray], result: NDArray, values: Mapping[Atom, int]) -> NDArray:
        if not _is_inexact(node):
            return result
        inside, exact = node.dtype.widened.finfo, result.astype(np.float64)
        scale = _attention_scale(node, args, values) if isinstance(node, Attention) else _scale(node, args, exact)
        error = _ULPS * float(inside.eps) * (scale + float(inside.tiny))
        if node.dtype.is_narrow and isinstance(node, g.Elementwise | g.Composite):
            error += _FAST_MATHS * np.abs(exact)
        return np.asarray(exact + np.nan_to_num(error, posinf=0) * noise(result.shape))

    return hook


def _scale(node: g.Node, args: Sequence[NDArray], result: NDArray) -> Any:
    """The size of the numbers that are rounded on the way to each element of the result."""
    x, own = np.abs(args[0].astype(np.float64)), np.abs(result)
    match node:
        case g.MatMul():
            coarse = node.tf32 or node.args[0].dtype.is_float8
            return (x @ np.abs(args[1].astype(np.float64))) * (1 + x.shape[-1] / 128 + coarse * _COARSE_PRODUCTS)
        case g.Reduce(op="add"):
            return x.sum(node.axes, keepdims=True)
        case g.Scan(op="add"):
            return x.cumsum(node.axis)
        case g.Reduce() | g.Scan():
            return own * np.sqrt(x.shape[node.axis] if isinstance(node, g.Scan) else x.size / max(own.size, 1))
        case g.Composite():
            peak = np.where(np.isfinite(x), x, 0).max(node.axes, keepdims=True, initial=0)
            return _composite_scale(node, args, own, peak)
    return own


def _attention_scale(node: Attention, args: Sequence[NDArray], values: Mapping[Atom, int]) -> Any:
    """A score's error is a relative error of its weight. Tensor cores then take the weights in 16 bits."""
    q, k, v, *masks = (np.nan_to_num(np.abs(x.astype(np.float64)), posinf=0) for x in args)
    scores = q @ k.mT * abs(node.factor(q.shape[-1])) + sum(masks)
    rounding = float(node.dtype.finfo.eps / node.dtype.widened.finfo.eps) / _ULPS
    weights = node.weights(args, values)
    errors = weights * (1 + scores + rounding + k.shape[-2] / 1024)
    return errors @ v + errors.sum(-1, keepdims=True) * (weights @ v)


def _composite_scale(node: g.Composite, args: Sequence[NDArray], own: NDArray, peak: NDArray) -> Any:
    match node.name:
        case "softmax":
            return own * (1 - np.log(np.maximum(own, 1e-300)))
        case "gelu" | "gelu_tanh" | "silu":
            return own * (1 + np.minimum(peak, 100) ** 2)
        case "layer_norm":
            x, weight, bias = (arg.astype(np.float64) for arg in args)
            deviation = np.sqrt(x.var(node.axes, keepdims=True) + node.scalar) if x.size else 1
            return own + np.abs(bias) + np.abs(weight) * peak / deviation
        case "rms_norm":
            return own
        case "var":
            return own + peak * (np.sqrt(own) + peak * float(node.dtype.widened.finfo.eps))
    return own + peak + (node.name in ("log_softmax", "logsumexp"))
