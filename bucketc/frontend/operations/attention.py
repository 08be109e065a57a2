"""Scaled dot-product attention."""

from __future__ import annotations

from bucketc.errors import ArgumentError, DTypeError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require
from bucketc.frontend.operations.matmul import with_size
from bucketc.frontend.operations.views import stretch
from bucketc.frontend.tensor import Tensor, as_tensor, operation, read_number
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import equal
from bucketc.symbolic.sizes import ONE, Size


@operation
def attention(
    q: object, k: object, v: object, mask: object = None, causal: bool = False, scale: float | None = None
) -> Tensor:
    """`softmax(scale * q @ k.mT + mask) @ v`, without storing the scores. The axes are (..., heads, length, size).

    Neighbouring heads of `q` may share one of `k` and `v`. With `causal`, the last query sees every key.
    """
    if not isinstance(causal, bool):
        raise ArgumentError(f"causal must be True or False, not {causal!r}.")
    queries, keys = as_tensor(q), as_tensor(k)
    has_lengths = min(queries.ndim, keys.ndim) >= 2
    diagonal = keys.node.shape[-2] - queries.node.shape[-2] if causal and has_lengths else None
    return attend(queries, keys, v, mask, diagonal, scale)


def attend(q: object, k: object, v: object, mask: object, diagonal: Size | None, scale: float | None) -> Tensor:
    """With a `diagonal`, query i sees the keys up to i + diagonal."""
    tensors = [as_tensor(x) for x in (q, k, v)]
    message = "attention cannot take q, k and v of shapes {}, {} and {}".format(*(x.node.shape for x in tensors))
    if min(x.ndim for x in tensors) < 2:
        raise ShapeError(f"{message}: each needs the axes (..., length, size).")
    dtype, rank = promotion.as_float(promotion.common_dtype(tensors)), max(x.ndim for x in tensors)
    queries, keys, values = (g.with_rank(promotion.convert_operand(x, dtype), max(rank, 3)) for x in tensors)
    queries, keys = _meet(queries, -1, keys, -1, f"{message}: the head sizes of q and k differ")
    keys, values = _meet(keys, -2, values, -2, f"{message}: the lengths of k and v differ")
    batch = promotion.broadcast_shapes([x.shape[:-3] for x in (queries, keys, values)])
    (shared,) = promotion.broadcast_shapes([keys.shape[-3:-2], values.shape[-3:-2]])
    heads = shared if queries.shape[-3] == 1 else queries.shape[-3]
    group = _group(heads, shared)
    require(equal(group * shared, heads), f"{message}: the heads of q must be a multiple of those of k and v")

    def grouped(x: Node, total: Size, each: Size, last: tuple[Size, ...]) -> Node:
        return g.reshape(stretch(x, (*batch, total, *last)), (*batch, shared, each, *last))

    args = [grouped(queries, heads, group, queries.shape[-2:])]
    args += [grouped(x, shared, ONE, x.shape[-2:]) for x in (keys, values)]
    if mask is not None:
        args.append(grouped(_mask(mask), heads, group, (queries.shape[-2], keys.shape[-2])))
    last, factor = (queries.shape[-2], values.shape[-1]), None if scale is None else read_number("scale", scale)
    node = Attention(tuple(args), (*batch, shared, group, *last), dtype, factor, diagonal)
    return Tensor(g.reshape(node, (*batch, heads, *last)[-rank:]))


def _meet(a: Node, i: int, b: Node, j: int, message: str) -> tuple[Node, Node]:
    """Both, with one name for the size of two axes that must be equal."""
    require(equal(a.shape[i], b.shape[j]), message)
    size = a.shape[i] if b.shape[j].value is None else b.shape[j]
    return with_size(a, i, size), with_size(b, j, size)


def _group(heads: Size, shared: Size) -> Size:
    exact, rest = sizes.long_divide(heads, shared) if shared != 0 else (ONE, heads)
    return exact if rest == 0 else heads // shared


def _mask(mask: object) -> Node:
    node = as_tensor(mask).node
    if node.dtype.is_int:
        raise DTypeError(
            f"a mask holds bools, true where a key counts, or floats that are added to the scores, not {node.dtype}. "
            "For one of ones and zeros, pass `mask != 0`."
        )
    return node
