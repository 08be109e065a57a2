"""Folds what declared ranges and constants decide, and merges equal nodes. No float algebra."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from bucketc.errors import SizeOverflowError
from bucketc.ir.dtypes import NDArray, bool_, unsigned
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.measures import Measure, Wait
from bucketc.ir.graph.quantization import DotProducts
from bucketc.ir.ops import EXACT, identity
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import Shape, Size, product


def simplify(graph: Graph, facts: Facts) -> Graph:
    seen: dict[Hashable, g.Node] = {}
    simplified: dict[Size, Size] = {}

    def simplify_size(size: Size) -> Size:
        if size not in simplified:
            simplified[size] = facts.simplify(size)
        return simplified[size]

    def rule(node: g.Node) -> g.Node:
        node = _fold(node.map_sizes(simplify_size))
        return seen.setdefault(_key(node), node)

    return graph.rewrite(rule)


@dataclass(frozen=True, eq=False)
class _Bits:
    """Weights are large and nearly always differ, so only a sample is hashed."""

    data: NDArray

    def __hash__(self) -> int:
        return hash(self.data[:: self.data.size // 1024 + 1].tobytes())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Bits) and np.array_equal(self.data, other.data)


def _key(node: g.Node) -> tuple[object, ...]:
    if isinstance(node, g.Constant):
        return node.shape, node.dtype, _Bits(node.data.reshape(-1).view(unsigned(node.dtype).dtype))
    # Floats by their text, which tells -0.0 from 0.0.
    details = (value.hex() if isinstance(value, float) else value for value in node.attributes.values())
    return type(node), node.args, node.shape, node.dtype, tuple(details)


def _fold(node: g.Node) -> g.Node:
    if isinstance(node, g.Input | Measure | Wait):
        return node
    if 0 in node.shape or (isinstance(node, g.Iota) and node.shape[0] == 1):
        return g.Literal((), node.shape, node.dtype, 0)
    match node:
        case g.Constant() if node.data.size == 1:
            return g.Literal((), node.shape, node.dtype, node.data.item())
        case g.SizeValue() if node.size.value is not None:
            if not -1 << 63 <= node.size.value < 1 << 63:
                raise SizeOverflowError(f"the size {node.size} is used as a value, but does not fit in 64 bits.")
            return g.Literal((), (), node.dtype, node.size.value)
        case ix.Pad(args=(x,)) if node.start == 0 and node.shape == x.shape:
            return x
        case ix.Window(fill=bool() | int() | float() as fill):
            return g.Literal((), node.shape, node.dtype, fill) if 0 in node.args[0].shape else node
        case g.View(args=(g.Literal() as literal,)) | ix.Lookup(args=(g.Literal() as literal, *_)):
            return replace(literal, shape=node.shape)
        case g.View():
            return _fold_view(node)
        case g.Elementwise() if all(isinstance(arg, g.Literal) for arg in node.args):
            scalar = replace(node, args=tuple(replace(arg, shape=()) for arg in node.args), shape=())
            (value,) = evaluate_nodes(g.sort_nodes([scalar]), [scalar], {}, {})
            return g.Literal((), node.shape, node.dtype, value.item())
        case g.Reduce(args=(x,)) if 0 in x.shape:
            return g.Literal((), node.shape, node.dtype, identity(node.op, node.dtype))
        case g.Reduce(args=(x,)) if all(x.shape[k] == 1 for k in node.axes):
            return x if node.op in EXACT else g.combine(node.op, x, identity(node.op, x.dtype))
        case g.MatMul() if node.depth == 0:
            return g.Literal((), node.shape, node.dtype, 0)
        case g.MatMul(args=(_, _)) if node.depth == 1 and not isinstance(node, DotProducts):
            factors = (g.broadcast_to(g.cast(x, node.dtype), node.shape) for x in node.args)
            return g.combine("add", g.combine("multiply", *factors), 0)
        case Attention(args=(_, keys, *_)) if keys.shape[-2] == 0 and not node.is_ragged:
            return g.Literal((), node.shape, node.dtype, 0)
        case Attention(operands={"mask": g.Literal() as mask}) if mask.value == (mask.dtype is bool_):
            return node if node.is_ragged else node.with_operands(mask=None)  # There its shape limits the lengths.
        case g.Scan(args=(x,)) if x.shape[node.axis] == 1:
            return g.combine("multiply", x, 1) if x.dtype.is_float8 else x
        case ix.Scatter(args=(base, values, *_)) if 0 in values.shape:
            return base
        case ix.Check(args=(index, g.Literal(value=False))):
            return index
    return node


def _fold_view(node: g.View) -> g.Node:
    (x,) = node.args
    match node:
        case g.Reshape():
            return g.reshape(x.args[0] if isinstance(x, g.Reshape) else x, node.shape)
        case g.Permute(args=(g.Reshape(args=(g.Permute() as inner,)),)) if runs := _merged_axes(inner.shape, x.shape):
            order = tuple(k for axis in node.order for k in runs[axis])
            moved = replace(node, args=(inner,), shape=tuple(inner.shape[k] for k in order), order=order)
            return _fold_view(g.Reshape((_fold_view(moved),), node.shape, node.dtype))
        case g.Permute():
            if isinstance(x, g.Permute):
                node = replace(node, args=x.args, order=tuple(x.order[k] for k in node.order))
            return node.args[0] if list(node.order) == sorted(node.order) else node
        case ix.Window() | g.Unfold():
            return node
        case g.Slice() if any(start != 0 for start in node.starts) or any(step != 1 for step in node.steps):
            return node
    return x if x.shape == node.shape else node


def _merged_axes(before: Shape, after: Shape) -> list[range] | None:
    """The old axes that make up each new one, if a reshape splits none."""
    runs, start = list[range](), 0
    for size in after:
        end = next((k for k in range(start, len(before) + 1) if product(before[start:k]) == size), None)
        if end is None:
            return None
        runs.append(range(start, start := end))
    return runs if start == len(before) else None
