"""Random numbers that depend only on a key and an index, and so fuse like any elementwise work."""

from __future__ import annotations

import math
import sys
from typing import Any

from bucketc.errors import DTypeError, OptionError, ShapeError
from bucketc.frontend.context import require
from bucketc.frontend.operations import creation, elementwise, indexing, nn, reductions, searching, sorting, views
from bucketc.frontend.tensor import SymbolicSize, Tensor, as_tensor, from_list, operation, read_size
from bucketc.ir.dtypes import DType, as_dtype, float32, float64, uint64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node, combine
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, at_least, equal
from bucketc.symbolic.sizes import ONE, ZERO, Shape, Size

_SECOND_DRAW = 1 << 63  # Added to an index that needs more bits.


@operation
def random_uniform(key: object, shape: Any, dtype: object = float32) -> Tensor:
    """From 0 up to 1, in steps of half the dtype's epsilon. `key` is two uint64: a seed and an offset."""
    own = _float(dtype)
    count = int(own.finfo.nmant) + 1
    return Tensor(g.cast(_fraction(_bits(_keys(key, ()), _indices(shape)), 64 - count, count, own.widened), own))


@operation
def random_normal(key: object, shape: Any, dtype: object = float32) -> Tensor:
    """Of mean 0 and variance 1, by the Box-Muller transform."""
    own, keys, indices = _float(dtype), _keys(key, ()), _indices(shape)
    first, wide, count = _bits(keys, indices), own.widened, 53 if own is float64 else 24
    second = _bits(keys, combine("add", indices, _SECOND_DRAW)) if own is float64 else first
    radius = combine(
        "sqrt",
        combine("multiply", combine("log1p", combine("negative", _fraction(first, 64 - count, count, wide))), -2.0),
    )
    angle = combine("multiply", _fraction(second, 0, count, wide), 2 * math.pi)
    return Tensor(g.cast(combine("multiply", radius, combine("cos", angle)), own))


@operation
def sample(logits: object, keys: object, temperature: Any = 1.0, top_k: Any = None, top_p: Any = None) -> Tensor:
    """An index for each row, drawn from the softmax of `logits / temperature`. At 0 it is that of the greatest.

    It draws among the `top_k` greatest, and of those among the fewest whose share is at least `top_p`.
    """
    scores: Any = as_tensor(logits)
    if not (scores.ndim and scores.dtype.is_float):
        raise DTypeError(f"sample takes rows of floats, not {scores.dtype}{list(scores.node.shape)}.")
    length = scores.node.shape[-1]
    require(at_least(length, 1), "sample cannot draw from an empty row")
    limits = {"temperature": (temperature, 0, sys.float_info.max), "top_k": (top_k, 1, math.inf)}
    for name, (x, low, high) in (limits | {"top_p": (top_p, sys.float_info.min, 1)}).items():
        if isinstance(x, int | float) and not low <= x <= high:
            raise OptionError(f"{name} cannot be {x}.")
    count = sizes.minimum(read_size(top_k), length) if isinstance(top_k, int | SymbolicSize) else None
    return sample_among(scores, keys, temperature, top_k, top_p, count)


def sample_among(scores: Any, keys: object, temperature: Any, top_k: Any, top_p: Any, count: Size | None) -> Tensor:
    """Only the `count` greatest are put in order, so no row's `top_k` may be more."""
    batch = scores.node.shape[:-1]
    own_keys, wide = _keys(keys, batch), scores.dtype.widened
    indices: Any = Tensor(g.iota(scores.node.shape, len(batch)))
    if top_k is not None or top_p is not None:
        scores, indices = sorting.first_in_order(scores, -1, True, count)
    scores, heat = scores.astype(wide), _for_each_row("temperature", temperature, batch).astype(wide)
    scores = (scores - reductions.max(scores, axis=-1, keepdims=True)) / elementwise.where(heat > 0, heat, 1)
    ranks = creation.arange(scores.shape[-1])
    if top_k is not None:
        scores = elementwise.where((ranks < _for_each_row("top_k", top_k, batch)) | (ranks == 0), scores, -math.inf)
    if top_p is not None:
        shares, most = nn.softmax(scores), _for_each_row("top_p", top_p, batch)
        before = reductions.cumulative_sum(shares, axis=-1) - shares
        scores = elementwise.where((before < most) | (most >= 1) | (ranks == 0), scores, -math.inf)
    # Each token has noise of its own, wherever it ranks. The greatest score plus Gumbel noise has the distribution.
    bits = _bits(own_keys, g.cast(indices.node, uint64))
    unit: Any = Tensor(g.cast(combine("bitwise_or", combine("bitwise_right_shift", bits, 24), 1), wide)) * 2.0**-40
    noise = -elementwise.log(-elementwise.log1p(-elementwise.minimum(unit, 1 - 2.0**-24)))
    drawn = searching.argmax(scores + elementwise.where(heat > 0, noise, 0), axis=-1, keepdims=True)
    return as_tensor(drawn if top_k is None and top_p is None else indexing.take_along_axis(indices, drawn))[..., 0]  # type: ignore[no-any-return]


def random_bits(key: object, shape: Any) -> Any:
    return Tensor(_bits(_keys(key, ()), _indices(shape)))


def _for_each_row(name: str, given: object, batch: Shape) -> Any:
    node = as_tensor(given).node
    if len(node.shape) > len(batch):
        raise ShapeError(f"{name} must be a number or have a value for each row, not the shape {node.shape}.")
    return Tensor(g.reshape(views.stretch(node, batch), (*batch, ONE)))


def _float(dtype: object) -> DType:
    if not (own := as_dtype(dtype)).is_float:
        raise DTypeError(f"random numbers are floats, not {own}.")
    return own


def _keys(given: object, batch: Shape) -> Node:
    """Any integers will do, since PyTorch has little for uint64."""
    node = from_list(given, uint64 if isinstance(given, list | tuple) else None).node
    if not node.dtype.is_int:
        raise DTypeError(f"a key is two integers, a seed and an offset, not {node.dtype}.")
    wanted = (*batch, sizes.as_size(2))
    for a, b in zip(node.shape, wanted, strict=True) if len(node.shape) == len(wanted) else [(ZERO, None)]:
        require(NEVER if b is None else equal(a, b), f"the keys must have the shape {wanted}, not {node.shape}")
    return g.cast(g.respelled(node, wanted), uint64)


def _indices(shape: Any) -> Node:
    own = views.read_shape(shape)
    return g.cast(g.reshape(g.iota((sizes.product(own),), 0), own), uint64)


def _bits(keys: Node, indices: Node) -> Node:
    halves = (g.part(keys, len(keys.shape) - 1, at, ONE) for at in (ZERO, ONE))
    seed, offset = (g.broadcast_to(x if indices.shape else g.reshape(x, ()), indices.shape) for x in halves)
    return combine("philox", seed, offset, indices)


def _fraction(bits: Node, lowest: int, count: int, dtype: DType) -> Node:
    """So many of the bits, after the point."""
    whole = combine("bitwise_and", combine("bitwise_right_shift", bits, lowest), (1 << count) - 1)
    return combine("multiply", g.cast(g.cast(whole, as_dtype("int32" if count < 32 else "int64")), dtype), 2.0**-count)
