"""Brings each attention into the form that its kernels take."""

from __future__ import annotations

import math
from dataclasses import replace

from bucketc.ir.dtypes import bool_
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import MAX_HEAD_SIZE, Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node, combine
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lower.passes.key_bounds import key_bounds
from bucketc.lower.passes.mask_expressions import with_tables
from bucketc.lower.passes.plain_masks import with_plain_mask
from bucketc.lower.passes.sequences import Sequences
from bucketc.lower.passes.views import transposed
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, as_size

_FEW_KEYS = 512  # Up to here, the launch that finds the hidden keys costs more than skipping them saves.


def prepare_attention(graph: Graph, facts: Facts, on_gpu: bool) -> Graph:
    sequences = Sequences()

    def rule(node: Node) -> Node:
        if not isinstance(node := with_plain_mask(node), Attention):
            return node
        depth, columns = node.args[0].shape[-1].value, node.shape[-1].value
        if on_gpu and not node.is_ragged and depth and columns and max(depth, columns) > MAX_HEAD_SIZE:
            return _as_products(node, depth)
        if mask := node.operands.get("mask"):
            may_skip = not node.is_ragged and facts.bounds(mask.shape[-1]).high > _FEW_KEYS
            node = node.with_operands(mask=with_tables(mask), **(key_bounds(mask) if may_skip else {}))
        node = sequences.checked(node) if node.is_ragged else node
        # A copy of a whole cache would cost more than the slower kernel.
        return (
            _in_vectors(node, depth, columns) if on_gpu and depth and columns and "pages" not in node.extras else node
        )

    return graph.rewrite(rule) if any(isinstance(node, Attention) for node in graph.nodes) else graph


def _in_vectors(node: Attention, depth: int, columns: int) -> Node:
    """Odd head sizes are padded with zeros, so that the tensor cores can take them."""
    width = VECTOR_BYTES // node.dtype.itemsize
    if node.dtype.itemsize not in (2, 4) or not (depth % width or columns % width):
        return node

    def padded(x: Node, size: int) -> Node:
        shape = (*x.shape[:-1], as_size(size + -size % width))
        return x if shape == x.shape else ix.Pad((x,), shape, x.dtype, len(shape) - 1, ZERO, 0.0)

    q, k, v = map(padded, node.args[:3], (depth, depth, columns))
    whole = replace(node.with_operands(q=q, k=k, v=v), shape=(*node.shape[:-1], v.shape[-1]), scale=node.factor(depth))
    return g.part(whole, len(node.shape) - 1, ZERO, node.shape[-1])


def _as_products(node: Attention, depth: int) -> Node:
    """Heads too large for registers: two matmuls, with the scores stored between them."""
    own, wide, last = node.operands, node.dtype.widened, len(node.shape) - 1
    keys, shape = own["k"], (*node.shape[:-1], own["k"].shape[-2])
    scores = combine("multiply", g.MatMul((own["q"], transposed(keys)), shape, wide), node.factor(depth))
    if node.softcap:
        scores = combine("multiply", combine("tanh", combine("divide", scores, node.softcap)), node.softcap)
    seen, distance = [], combine("subtract", g.iota(shape, last), g.iota(shape, last - 1))
    if (mask := own.get("mask")) and mask.dtype is bool_:
        seen.append(mask)
    elif mask:
        scores = combine("add", scores, g.cast(mask, wide))
    seen += [] if node.diagonal is None else [combine("less_equal", distance, node.diagonal)]
    seen += [] if node.horizon is None else [combine("less_equal", node.horizon, distance)]
    for condition in seen:
        scores = combine("where", condition, scores, -math.inf)

    def of_rows(op: str, x: Node) -> Node:
        return g.Reduce((x,), g.reduced_shape(shape, (last,)), wide, op, (last,))

    row_max = of_rows("maximum", scores)
    sinks = own.get("sinks", g.Literal((), (), wide, -math.inf))
    row_max = combine("maximum", row_max, sinks := g.broadcast_to(g.cast(sinks, wide), row_max.shape))
    floor = combine("where", combine("equal", row_max, -math.inf), 0.0, row_max)
    weights = combine("exp", combine("subtract", scores, g.broadcast_to(floor, shape)))
    total = combine("add", of_rows("add", weights), combine("exp", combine("subtract", sinks, floor)))
    # Float8 would round the weights too far.
    narrow = wide if node.dtype.is_float8 else node.dtype
    sums = g.MatMul((g.cast(weights, narrow), g.cast(own["v"], narrow)), node.shape, wide)
    total = combine("where", combine("equal", total, 0.0), 1.0, total)
    return g.cast(combine("divide", sums, g.broadcast_to(total, node.shape)), node.dtype)
