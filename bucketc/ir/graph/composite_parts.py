"""The two vocabularies that composites are written in, for work along their axes: NumPy's, and the graph's."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray, bool_, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.ir.ops import accurate_sum
from bucketc.symbolic import sizes


class NumpyRows:
    """Works on float64 arrays."""

    def __init__(self, node: g.Composite) -> None:
        self.node = node

    def sum(self, x: NDArray) -> Any:
        return accurate_sum(x, self.node.axes, self.node.dtype)

    def max(self, x: NDArray) -> Any:
        return x.max(self.node.axes, keepdims=True, initial=-np.inf)

    def mean(self, x: NDArray, correction: float = 0.0) -> Any:
        return self.sum(x) / max(math.prod(x.shape[k] for k in self.node.axes) - correction, 0)

    def variance(self, x: NDArray, correction: float = 0.0) -> Any:
        return self.mean((x - self.mean(x)) ** 2, correction)


class GraphRows:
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

    def below_max(self, x: Node) -> Node:
        return self("subtract", x, self.reduce("maximum", x))

    def log_sum_exp(self, x: Node) -> Node:
        return self("log", self.reduce("add", self("exp", x)))
