"""Finds attention where an exporter has spelled it out. Norms and activations fuse as they are."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import MAX_HEAD_SIZE, Attention
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.lower.passes.plain_masks import with_plain_mask
from bucketc.lower.passes.simplify import simplify
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, Shape

_MAX_STEPS = 12  # From the product to the softmax.
_ABSORBS = -1e30  # No score changes a number below this.


def recognise(graph: Graph) -> Graph:
    # A dimension that is fixed must still stay in the inputs' shapes.
    facts = Facts({dim.size: own.interval for dim, own in graph.ranges.items() if own.min != own.max})
    for rule in (_fused, _grouped, with_plain_mask):
        graph = simplify(graph, facts).rewrite(rule)
    return graph


@dataclass(frozen=True)
class _Scores:
    """`scale * product + added`, where `kept`. With a `softcap` c, the first term x is `c * tanh(x / c)`."""

    product: g.MatMul
    scale: float = 1.0
    added: tuple[Node, ...] = ()
    kept: tuple[Node, ...] = ()
    softcap: float | None = None
    is_closed: bool = False  # A fill has been made larger, so it would outweigh any further mask.


def _fused(node: Node) -> Node:
    match node:
        case g.Elementwise(op="cast", args=(g.Elementwise(op="cast", args=(g.Reshape(args=(Attention(),)) as x,)),)):
            return x if x.dtype is node.dtype and x.dtype.widened is node.args[0].dtype else node
        case g.MatMul(args=(weights, values), tf32=False) if node.dtype.is_float and not values.dtype.is_float8:
            softmax = _bare(_without_nan_guard(_bare(weights)))
            is_softmax = isinstance(softmax, g.Composite) and softmax.name == "softmax"
            if is_softmax and softmax.attributes["axes"] == (len(softmax.shape) - 1,):
                scores = _scores(softmax.args[0], _MAX_STEPS)
                return _attention(scores, node) if scores and weights.shape[:-2] == node.shape[:-2] else node
    return node


def _bare(x: Node) -> Node:
    """Without the casts between floats, and the reshapes of the batch, that stand around it."""
    while True:
        is_cast = isinstance(x, g.Elementwise) and x.op == "cast"
        rounds = is_cast and all(each.dtype.is_float and not each.dtype.is_float8 for each in (x, *x.args))
        if not (rounds or (isinstance(x, g.Reshape) and len(x.shape) > 1 and x.shape[-2:] == x.args[0].shape[-2:])):
            return x
        x = x.args[0]


def _without_nan_guard(x: Node) -> Node:
    """That is how an export says that a row with no keys gives zeros."""
    match x:
        case g.Elementwise(op="where", args=(g.Elementwise(op="not_equal", args=(a, b)), g.Literal(value=0), weights)):
            return weights if a is b is weights else x
    return x


def _factor(x: Node) -> tuple[Node, float]:
    """`x` as a tensor times a number."""
    match _bare(x):
        case g.Elementwise(op="multiply", args=(rest, g.Literal(value=c)) | (g.Literal(value=c), rest)):
            return (rest, float(c)) if 0 < c < math.inf else (x, 1.0)
        case g.Elementwise(op="divide", args=(rest, g.Literal(value=c))) if 0 < c < math.inf:
            return rest, 1 / c
    return x, 1.0


def _scores(x: Node, steps: int) -> _Scores | None:
    if not steps:
        return None
    rest, factor = _factor(x := _bare(x))
    if rest is not x and (inner := _scores(rest, steps - 1)) and (factor == 1 or not inner.added):
        return replace(inner, scale=inner.scale * factor, softcap=inner.softcap and inner.softcap * factor)
    match x:
        case g.Elementwise(op="tanh"):
            inner = _scores(x.args[0], steps - 1)
            return replace(inner, softcap=1.0) if inner and not (inner.added or inner.kept or inner.softcap) else None
        case g.MatMul(tf32=False):
            return _Scores(x)
        case g.Elementwise(op="add"):
            for rest, mask in (x.args, x.args[::-1]):
                if (inner := _scores(rest, steps - 1)) and not inner.is_closed:
                    return replace(inner, added=(*inner.added, mask))
        case g.Elementwise(op="where", args=(kept, rest, g.Literal() as fill)):
            return _filled(_scores(rest, steps - 1), kept, fill)
        case g.Elementwise(op="where", args=(dropped, g.Literal() as fill, rest)):
            return _filled(_scores(rest, steps - 1), g.combine("bitwise_invert", dropped), fill)
    return None


def _filled(inner: _Scores | None, kept: Node, fill: g.Literal) -> _Scores | None:
    if inner and fill.value == -math.inf:
        return replace(inner, kept=(*inner.kept, kept))
    if not inner or inner.kept or inner.is_closed or fill.value > max(-1e9, float(fill.dtype.finfo.min)):
        return None
    # A row that is all filled weighs its keys alike. So what is added in place of the fill must absorb the score.
    wide, absorbs = fill.dtype.widened, fill.value < _ABSORBS
    if inner.added and not absorbs:
        return None
    least = g.cast(fill if absorbs else g.Literal((), fill.shape, wide, -(2.0**100)), wide)
    return replace(inner, added=(g.combine("where", kept, _total(inner.added, least), least),), is_closed=not absorbs)


def _total(terms: tuple[Node, ...], like: Node) -> Node:
    parts = [g.reshape(term, like.shape) for term in terms] or [g.Literal((), like.shape, like.dtype, 0.0)]
    total = g.cast(parts[0], like.dtype)
    for part in parts[1:]:
        total = g.combine("add", total, g.cast(part, like.dtype))
    return total


def _attention(scores: _Scores, result: g.MatMul) -> Node:
    (queries, keys), values, batch = scores.product.args, result.args[1], result.shape[:-2]
    sizes = queries.shape[-1].value, values.shape[-1].value
    if not queries.dtype is keys.dtype is values.dtype or not all(size and size <= MAX_HEAD_SIZE for size in sizes):
        return result

    if any(mask.dtype.itemsize > values.dtype.widened.itemsize for mask in scores.added):
        return result

    if len(scores.added) == 1:
        scores = replace(scores, added=(_before_widening(scores.added[0], values.dtype),))

    def operand(x: Node, own_batch: Shape) -> tuple[Node, float]:
        rest, factor = _factor(x)
        x, factor = (rest, factor) if (rest.shape, rest.dtype) == (x.shape, x.dtype) else (x, 1.0)
        return g.broadcast_to(x, (*own_batch, *x.shape[-2:])), factor

    (queries, a), (keys, b) = (operand(x, scores.product.shape[:-2]) for x in (queries, keys))
    order = (*range(len(keys.shape) - 2), len(keys.shape) - 1, len(keys.shape) - 2)
    keys = g.Permute((keys,), tuple(keys.shape[k] for k in order), keys.dtype, order)
    args = [queries, keys, g.broadcast_to(values, (*batch, *values.shape[-2:])), *_mask(scores, result.args[0])]
    heads = tuple(g.reshape(x, (*batch, ONE, *x.shape[-2:])) for x in args)
    shape = (*batch, ONE, *result.shape[-2:])
    node = Attention(heads, shape, values.dtype, scores.scale * a * b, None, softcap=scores.softcap)
    return g.cast(g.reshape(node, result.shape), result.dtype)


def _before_widening(mask: Node, dtype: DType) -> Node:
    """A mask that was of `dtype` is read as it was, and needs no wider copy."""
    if isinstance(mask, g.Broadcast | g.Reshape):
        source = _before_widening(mask.args[0], dtype)
        return replace(mask, args=(source,), dtype=source.dtype)
    is_cast = isinstance(mask, g.Elementwise) and mask.op == "cast" and mask.dtype is dtype.widened
    return mask.args[0] if is_cast and mask.args[0].dtype is dtype else mask


def _mask(scores: _Scores, weights: Node) -> list[Node]:
    kept = [g.reshape(each, weights.shape) for each in scores.kept]
    while len(kept) > 1:
        kept.append(g.combine("bitwise_and", kept.pop(), kept.pop()))
    if not scores.added:
        return kept
    dtype = max((each.dtype for each in scores.added), key=lambda dtype: dtype.itemsize)
    added = _total(scores.added, g.Literal((), weights.shape, dtype, 0.0))
    return [g.combine("where", kept[0], added, -math.inf) if kept else added]


def _grouped(node: Node) -> Node:
    """Where a model repeats each key head for several query heads, they share it instead."""
    if not (isinstance(node, Attention) and node.shape[-3] == 1) or node.extras:
        return node
    queries, keys, values, *masks = node.args
    if not all(isinstance(x, g.Reshape) and _repeats_heads(x) for x in (keys, values)):
        return node
    *batch, group = (repeated := keys.args[0]).shape[:-2]
    if values.args[0].shape[:-2] != repeated.shape[:-2]:
        return node
    shared = (g.broadcast_to(x.args[0].args[0], (*batch, ONE, *x.shape[-2:])) for x in (keys, values))
    own = [g.reshape(x, (*batch, group, *x.shape[-2:])) for x in (queries, *masks)]
    grouped = replace(node, args=(own[0], *shared, *own[1:]), shape=(*batch, group, *node.shape[-2:]))
    return g.reshape(grouped, node.shape)


def _repeats_heads(x: Node) -> bool:
    (source,) = x.args
    is_repeat = isinstance(source, g.Broadcast) and len(source.shape) > 2 and source.args[0].shape[-3] == 1
    return is_repeat and source.shape[-2:] == x.shape[-2:]
