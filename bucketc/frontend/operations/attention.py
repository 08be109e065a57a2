"""Scaled dot-product attention, over a batch, over sequences that lie end to end, and over a paged cache."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from bucketc.errors import ArgumentError, DTypeError, OptionError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import require, users_line
from bucketc.frontend.operations.matmul import with_size
from bucketc.frontend.operations.views import moveaxis, stretch
from bucketc.frontend.tensor import Tensor, as_tensor, operation, read_number, read_size
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.nodes import Node
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, equal
from bucketc.symbolic.sizes import ONE, ZERO, Size


@dataclass(frozen=True)
class Options:
    """Query i sees the keys from i + horizon to i + diagonal."""

    scale: float | None = None
    diagonal: Size | None = None
    horizon: Size | None = None
    softcap: float | None = None
    sinks: object = None

    @staticmethod
    def read(shift: Size, causal: object, scale: object, window: object, softcap: object, sinks: object) -> Options:
        """`shift` is how many more keys than queries there are."""
        if not isinstance(causal, bool):
            raise ArgumentError(f"causal must be True or False, not {causal!r}.")
        if not (window is None or (isinstance(window, tuple | list) and len(window) == 2)):
            raise ArgumentError(f"window must be a pair (left, right), with None for no bound, not {window!r}.")
        left, right = (None if side is None else read_size(side) for side in window or (None, None))
        for side in (side for side in (left, right) if side is not None):
            require(at_least(side, 0), f"a window cannot reach {side} keys far. Use None for no bound", OptionError)
        if softcap is not None and not 0 < read_number("softcap", softcap) < math.inf:
            raise OptionError(f"softcap must be above 0 and finite, or None, not {softcap!r}.")
        right = ZERO if causal else right
        return Options(
            None if scale is None else read_number("scale", scale),
            None if right is None else shift + right,
            None if left is None else shift - left,
            None if softcap is None else read_number("softcap", softcap),
            sinks,
        )


@operation
def attention(
    q: object,
    k: object,
    v: object,
    mask: object = None,
    causal: bool = False,
    scale: float | None = None,
    *,
    window: Any = None,
    softcap: float | None = None,
    sinks: object = None,
) -> Tensor:
    """`softmax(scale * q @ k.mT + mask) @ v`, without storing the scores. The axes are (..., heads, length, size).

    Neighbouring heads of `q` may share one of `k` and `v`. With `causal`, the last query sees every key.
    """
    queries, keys = as_tensor(q), as_tensor(k)
    shift = keys.node.shape[-2] - queries.node.shape[-2] if min(queries.ndim, keys.ndim) >= 2 else ZERO
    return attend(queries, keys, v, mask, Options.read(shift, causal, scale, window, softcap, sinks))


@operation
def ragged_attention(
    q: object,
    k: object,
    v: object,
    q_starts: object,
    k_starts: object = None,
    *,
    causal: bool = False,
    scale: float | None = None,
    window: Any = None,
    softcap: float | None = None,
    sinks: object = None,
) -> Tensor:
    """Attention within each of some sequences. The axes are (tokens, heads, size), with the sequences end to end.

    The starts are running totals from 0, one longer than the batch. Queries after the last sequence give zeros.
    """
    starts = _integers("q_starts", q_starts, 1)
    theirs = starts if k_starts is None else _integers("k_starts", k_starts, 1)
    lists = {"q_starts": starts, "k_starts": _for_each_sequence("k_starts", theirs, starts, 0)}
    keys, values = (
        g.reshape(x, (ONE, *x.shape)) for x in (_with_axes(*each, "tokens") for each in (("k", k), ("v", v)))
    )
    return _over_sequences(q, keys, values, lists, Options.read(ZERO, causal, scale, window, softcap, sinks))


@operation
def paged_attention(
    q: object,
    k_pages: object,
    v_pages: object,
    q_starts: object,
    page_table: object,
    lengths: object,
    *,
    causal: bool = True,
    scale: float | None = None,
    window: Any = None,
    softcap: float | None = None,
    sinks: object = None,
) -> Tensor:
    """As `ragged_attention`, with keys and values in pages of (page size, heads, size), which are read in place.

    Sequence b has `lengths[b]` keys, the new ones included, in the pages that row b of `page_table` lists.
    """
    options = Options.read(ZERO, causal, scale, window, softcap, sinks)
    return over_pages(q, k_pages, v_pages, q_starts, page_table, lengths, options)


def over_pages(
    q: object, k_pages: object, v_pages: object, q_starts: object, page_table: object, lengths: object, options: Options
) -> Tensor:
    starts = _integers("q_starts", q_starts, 1)
    lists = {"q_starts": starts, "lengths": _for_each_sequence("lengths", _integers("lengths", lengths, 1), starts, 1)}
    lists["pages"] = _for_each_sequence("page_table", _integers("page_table", page_table, 2), starts, 1)
    keys, values = (_with_axes(*each, "pages", "page size") for each in (("k_pages", k_pages), ("v_pages", v_pages)))
    return _over_sequences(q, keys, values, lists, options)


def attend(q: object, k: object, v: object, mask: object, options: Options) -> Tensor:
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
    group = _group(heads, shared, message)

    def grouped(x: Node, total: Size, each: Size, last: tuple[Size, ...]) -> Node:
        return g.reshape(stretch(x, (*batch, total, *last)), (*batch, shared, each, *last))

    args = [grouped(queries, heads, group, queries.shape[-2:])]
    args += [grouped(x, shared, ONE, x.shape[-2:]) for x in (keys, values)]
    if mask is not None:
        args.append(grouped(_mask(mask), heads, group, (queries.shape[-2], keys.shape[-2])))
    node = _node(args, {}, heads, options)
    return Tensor(g.reshape(node, (*batch, heads, *node.shape[-2:])[-rank:]))


def _over_sequences(q: object, keys: Node, values: Node, lists: dict[str, Node], options: Options) -> Tensor:
    """The keys and the values are (pages, page size, heads, size). Ragged ones are one page."""
    tensors = Tensor(_with_axes("q", q, "tokens")), Tensor(keys), Tensor(values)
    message = "attention cannot take queries, keys and values of shapes {}, {} and {}"
    message = message.format(tensors[0].node.shape, *(x.shape["pages" not in lists :] for x in (keys, values)))
    dtype = promotion.as_float(promotion.common_dtype(tensors))
    queries, keys, values = (promotion.convert_operand(x, dtype) for x in tensors)
    queries, keys = _meet(queries, -1, keys, -1, f"{message}: the head sizes of q and k differ")
    for axis in range(3):
        keys, values = _meet(keys, axis, values, axis, f"{message}: k and v may differ only in their head sizes")
    (tokens, heads, depth), shared = queries.shape, keys.shape[2]
    group = _group(heads, shared, message)
    grouped = moveaxis(Tensor(g.reshape(queries, (tokens, shared, group, depth))), 0, 2).node
    node = _node([grouped, *(moveaxis(Tensor(x), 2, 0).node for x in (keys, values))], lists, heads, options)
    return Tensor(g.reshape(moveaxis(Tensor(node), 2, 0).node, (tokens, heads, node.shape[-1])))


def _node(args: list[Node], extras: dict[str, Node], heads: Size, o: Options) -> Attention:
    (*batch, shared, group, length, _), dtype = args[0].shape, args[0].dtype
    if o.sinks is not None:
        sinks = g.cast(as_tensor(o.sinks).node, dtype.widened)
        if len(sinks.shape) != 1:
            raise ShapeError(f"sinks must have one value for each head, not the shape {sinks.shape}.")
        require(equal(sinks.shape[0], heads), f"there are {sinks.shape[0]} sinks for {heads} heads")
        each = g.reshape(sinks, (shared, group, ONE, ONE))
        extras = {**extras, "sinks": g.broadcast_to(each, (*batch, *each.shape))}
    shape, place = (*batch, shared, group, length, args[2].shape[-1]), users_line() * ("q_starts" in extras)
    return Attention(
        (*args, *extras.values()), shape, dtype, o.scale, o.diagonal, o.horizon, o.softcap, (*extras,), place
    )


def _with_axes(name: str, given: object, *leading: str) -> Node:
    if len((node := as_tensor(given).node).shape) != len(leading) + 2:
        raise ShapeError(f"{name} needs the axes ({', '.join(leading)}, heads, size), not the shape {node.shape}.")
    return node


def _integers(name: str, given: object, rank: int) -> Node:
    if not (node := as_tensor(given).node).dtype.is_int:
        raise DTypeError(f"{name} must hold integers, not {node.dtype}.")
    if len(node.shape) != rank:
        raise ShapeError(f"{name} must have rank {rank}, not the shape {node.shape}.")
    return node


def _for_each_sequence(name: str, x: Node, starts: Node, fewer: int) -> Node:
    count = starts.shape[0] - fewer
    require(at_least(starts.shape[0], 1), "q_starts must hold at least its first 0")
    require(
        equal(x.shape[0], count), f"{name} has the shape {x.shape}, but q_starts is for {starts.shape[0] - 1} sequences"
    )
    return with_size(x, 0, count)


def _meet(a: Node, i: int, b: Node, j: int, message: str) -> tuple[Node, Node]:
    """Both, with one name for the size of two axes that must be equal."""
    require(equal(a.shape[i], b.shape[j]), message)
    size = a.shape[i] if b.shape[j].value is None else b.shape[j]
    return with_size(a, i, size), with_size(b, j, size)


def _group(heads: Size, shared: Size, message: str) -> Size:
    exact, rest = sizes.long_divide(heads, shared) if shared != 0 else (ONE, heads)
    group = exact if rest == 0 else heads // shared
    require(equal(group * shared, heads), f"{message}: the heads of q must be a multiple of those of k and v")
    return group


def _mask(mask: object) -> Node:
    node = as_tensor(mask).node
    if node.dtype.is_int:
        raise DTypeError(
            f"a mask holds bools, true where a key counts, or floats that are added to the scores, not {node.dtype}. "
            "For one of ones and zeros, pass `mask != 0`."
        )
    return node
