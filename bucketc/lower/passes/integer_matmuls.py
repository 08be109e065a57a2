"""Finds int32 matmuls whose operands are bytes less a zero point, and multiplies the bytes themselves.

(a - y) @ (b - z) is a @ b - y * (the sums of b's columns - K * z) - (the sums of a's rows) * z. Integers wrap, so that
is exact.
"""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from bucketc.ir.dtypes import DType, int8, int32, uint8, uint32
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node, combine
from bucketc.ir.graph.quantization import DotProducts
from bucketc.ir.targets import Cpu, Target
from bucketc.lower.passes.constant_folding import constant_behind, value_of
from bucketc.lower.passes.views import axes_over, index_behind, transposed, views_of
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, as_size


class _Operand(NamedTuple):
    bytes: Node
    axis: int  # That of K.
    zero: Node  # In int32. It has size 1 along K.

    @property
    def totals(self) -> Node:
        return g.Reduce((g.cast(self.bytes, int32),), self.zero.shape, int32, "add", (self.axis,))

    def as_dtype(self, dtype: DType) -> _Operand:
        if self.bytes.dtype is dtype:
            return self
        shift = 128 if dtype is uint8 else -128
        moved = g.cast(combine("add", g.cast(self.bytes, int32), shift), dtype)
        return _Operand(moved, self.axis, combine("add", self.zero, shift))

    def in_words(self) -> Node:
        """Four depths in each, with zeros past the end. What is copied at each call keeps its order in memory."""
        x, axis, count = self.bytes, self.axis, sizes.ceil_div(self.bytes.shape[self.axis], 4)
        index = index_behind(x, views_of(x)[0])
        if axis < len(x.shape) - 1 and index and axes_over(x)[axis] in index[-1].axes and not constant_behind(x):
            return transposed(self._replace(bytes=transposed(x), axis=axis + 1).in_words())
        if x.shape[axis] != 4 * count:
            x = ix.Pad((x,), g.resized(x.shape, axis, 4 * count), x.dtype, axis, ZERO, 0)
        shape, steps = g.resized(x.shape, axis, count), tuple(4 if k == axis else 1 for k in range(len(x.shape)))
        starts = (g.resized((ZERO,) * len(shape), axis, as_size(k)) for k in range(4))
        parts = (g.cast(g.cast(g.Slice((x,), shape, x.dtype, at, steps), uint8), uint32) for at in starts)
        shifted = (combine("bitwise_left_shift", part, 8 * k) for k, part in enumerate(parts))
        return g.cast(reduce(lambda a, b: combine("bitwise_or", a, b), shifted), int32 if x.dtype is int8 else uint32)


def integer_matmuls(graph: Graph, facts: Facts, target: Target) -> Graph:
    """A CPU's dot products take words of unsigned bytes and words of signed ones."""

    def rule(node: Node) -> Node:
        if not (type(node) is g.MatMul and node.args[0].dtype is int32) or facts.bounds(node.depth).high <= 4:
            return node
        a, b = (_operand(x, len(node.shape) - k, facts) for k, x in enumerate(node.args, 1))
        if not (a and b):
            return node
        if isinstance(target, Cpu):
            a, b = a.as_dtype(uint8), b.as_dtype(int8)
            sums: Node = DotProducts((a.in_words(), b.in_words()), node.shape, int32)
        else:
            sums = replace(node, args=(a.bytes, b.bytes))
        columns = (
            b.totals if _is_zero(b.zero) else combine("subtract", b.totals, combine("multiply", b.zero, node.depth))
        )
        for zero, totals in (a.zero, columns), (b.zero, a.totals):
            if not _is_zero(zero):
                sums = combine(
                    "subtract", sums, combine("multiply", *(g.broadcast_to(x, node.shape) for x in (zero, totals)))
                )
        return sums

    return graph if isinstance(target, Cpu) and not target.has_dot_products else graph.rewrite(rule)


def _operand(x: Node, axis: int, facts: Facts) -> _Operand | None:
    (views, wide), shape = views_of(x), g.resized(x.shape, axis, ONE)
    zero: Node = g.Literal((), shape, int32, 0)

    def viewed(base: Node) -> Node:
        return reduce(lambda inner, view: replace(view, args=(inner,), dtype=inner.dtype), reversed(views), base)

    if isinstance(wide, g.Elementwise) and wide.op == "subtract":
        zeros, (more, wide) = viewed(wide.args[1]), views_of(wide.args[0])
        views += more
        behind, base = views_of(zeros)
        if isinstance(base, g.Literal):
            zero = replace(base, shape=shape)
        elif facts.bounds(x.shape[axis]).low < 1 or any(
            axes_over(x)[axis] in i.axes for i in index_behind(zeros, behind)
        ):
            return None
        else:
            zero = g.part(zeros, axis, ZERO, ONE)
    is_cast = isinstance(wide, g.Elementwise) and wide.op == "cast" and wide.args[0].dtype in (int8, uint8)
    return (
        _Operand(viewed(wide.args[0]), axis, zero)
        if is_cast and not any(isinstance(v, g.Unfold) for v in views)
        else None
    )


def _is_zero(x: Node) -> bool:
    """As the zero points of weights are, as a rule."""
    nodes = g.sort_nodes([views_of(x)[1]])
    is_known = all(isinstance(each, g.Literal | g.Elementwise) or constant_behind(each) for each in nodes)
    if isinstance(nodes[-1], g.Literal):
        return nodes[-1].value == 0
    return is_known and all(size.value is not None for size in nodes[-1].shape) and not value_of(nodes[-1]).any()
