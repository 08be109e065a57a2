"""Writes each composite in primitives, so that nothing later knows a softmax by name."""

from __future__ import annotations

import math
from collections.abc import Callable

from bucketc.ir.dtypes import bool_, int64
from bucketc.ir.graph import nodes as g
from bucketc.lower.passes.expand_indexing import expand
from bucketc.symbolic import sizes

Node = g.Node


def decompose(graph: g.Graph) -> g.Graph:
    def rule(node: Node) -> Node:
        if not isinstance(node, g.Composite):
            return expand(node)
        if node.name in ("argmax", "argmin"):
            return _first_extreme(node)
        inside = _Inside(node)
        return g.cast(_RULES[node.name](inside, *(g.cast(x, inside.dtype) for x in node.args)), node.dtype)

    return graph.rewrite(rule)


def _first_extreme(node: g.Composite) -> Node:
    """The least position among those that hold the extreme. If there is a NaN, that is the extreme."""
    (x,), (axis,) = node.args, node.axes
    extreme = g.Reduce((x,), node.shape, x.dtype, "maximum" if node.name == "argmax" else "minimum", node.axes)
    found = g.combine("equal", x, g.broadcast_to(extreme, x.shape))
    if x.dtype.is_float:
        found = g.combine("bitwise_or", found, g.combine("not_equal", x, x))
    positions = g.combine("where", found, g.iota(x.shape, axis), int64.limits[1])
    return g.Reduce((positions,), node.shape, int64, "minimum", node.axes)


class _Inside:
    """Builds the nodes inside one composite, in float32 or float64."""

    def __init__(self, node: g.Composite) -> None:
        self.node, self.dtype = node, node.dtype.widened
        self.full = node.args[0].shape

    def __call__(self, op: str, *operands: Node | float) -> Node:
        shapes = [x.shape for x in operands if isinstance(x, Node)]
        shape = self.full if self.full in shapes else shapes[0]
        args = (x if isinstance(x, Node) else g.Literal((), (), self.dtype, x) for x in operands)
        dtype = bool_ if op == "less" else self.dtype
        rough = self.node.dtype.is_narrow and op in ("exp", "sigmoid", "normal_cdf", "inverse")
        return g.Elementwise(tuple(g.broadcast_to(x, shape) for x in args), shape, dtype, op, rough)

    def reduce(self, op: str, x: Node) -> Node:
        return g.Reduce((x,), g.reduced_shape(self.full, self.node.axes), self.dtype, op, self.node.axes)

    def count(self) -> Node:
        size = g.SizeValue((), (), int64, sizes.product(self.full[k] for k in self.node.axes))
        return g.broadcast_to(g.cast(size, self.dtype), g.reduced_shape(self.full, self.node.axes))

    def mean(self, x: Node, correction: float = 0.0) -> Node:
        count = self("maximum", self("subtract", self.count(), correction), 0.0) if correction else self.count()
        return self("divide", self.reduce("add", x), count)

    def mean_square(self, x: Node, correction: float = 0.0) -> Node:
        return self.mean(self("multiply", x, x), correction)

    def centred(self, x: Node) -> Node:
        return self("subtract", x, self.mean(x))

    def normalised(self, x: Node) -> Node:
        squares = self.reduce("add", self("multiply", x, x))
        return self("multiply", x, self("rsqrt", self("fma", squares, self("inverse", self.count()), self.node.scalar)))

    def below_peak(self, x: Node) -> Node:
        return self("subtract", x, self.reduce("maximum", x))

    def log_sum_exp(self, x: Node) -> Node:
        return self("log", self.reduce("add", self("exp", x)))


def _is(x: Node, value: float) -> bool:
    return isinstance(x, g.Literal) and float(x.value).hex() == value.hex()


def _softmax(f: _Inside, x: Node) -> Node:
    weights = f("exp", f.below_peak(x))
    return f("multiply", weights, f("inverse", f.reduce("add", weights)))


def _log_softmax(f: _Inside, x: Node) -> Node:
    shifted = f.below_peak(x)
    return f("subtract", shifted, f.log_sum_exp(shifted))


def _logsumexp(f: _Inside, x: Node) -> Node:
    peak = f.reduce("maximum", x)
    peak = f("where", f("less", f("abs", peak), math.inf), peak, 0.0)
    return f("add", peak, f.log_sum_exp(f("subtract", x, peak)))


def _scaled(f: _Inside, x: Node, weight: Node) -> Node:
    return x if _is(weight, 1.0) else f("multiply", x, weight)


def _layer_norm(f: _Inside, x: Node, weight: Node, bias: Node) -> Node:
    unit = f.normalised(f.centred(x))
    return _scaled(f, unit, weight) if _is(bias, -0.0) else f("fma", unit, weight, bias)


def _gelu_tanh(f: _Inside, x: Node) -> Node:
    # (1 + tanh(u)) / 2 is sigmoid(2u), which does not cancel where u is very negative.
    scale = 2 * math.sqrt(2 / math.pi)
    slope = f("fma", f("multiply", x, x), 0.044715 * scale, scale)
    return f("multiply", x, f("sigmoid", f("multiply", x, slope)))


_RULES: dict[str, Callable[..., Node]] = {
    "mean": lambda f, x: f.mean(x),
    "var": lambda f, x: f.mean_square(f.centred(x), f.node.scalar),
    "std": lambda f, x: f("sqrt", f.mean_square(f.centred(x), f.node.scalar)),
    "softmax": _softmax,
    "log_softmax": _log_softmax,
    "logsumexp": _logsumexp,
    "layer_norm": _layer_norm,
    "rms_norm": lambda f, x, weight: _scaled(f, f.normalised(x), weight),
    "gelu": lambda f, x: f("multiply", x, f("normal_cdf", x)),
    "gelu_tanh": _gelu_tanh,
    "silu": lambda f, x: f("multiply", x, f("sigmoid", x)),
}
