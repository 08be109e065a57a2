"""Checks a node that came from outside the compiler. One that passes cannot make a kernel leave its arrays.

What cannot be settled from the node alone becomes a condition on the sizes, which every call checks.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from bucketc.errors import FormatError
from bucketc.ir.dtypes import bool_, float32, int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.custom import Custom, Result, TensorParameter
from bucketc.ir.ops import OPS, REDUCERS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, at_least, at_most, equal
from bucketc.symbolic.sizes import Size

# For each composite: its operands, and whether its axes are reduced away.
_COMPOSITES = {
    **dict.fromkeys(("mean", "var", "std", "logsumexp", "argmax", "argmin"), (1, True)),
    **dict.fromkeys(("softmax", "log_softmax", "gelu", "gelu_tanh", "silu"), (1, False)),
    "rms_norm": (2, False),
    "layer_norm": (3, False),
}


def _need(ok: object, what: str) -> None:
    if not ok:
        raise FormatError(what)


def conditions_of(node: g.Node) -> Iterator[Condition]:
    """Raises if the node is malformed, and otherwise gives what its sizes must satisfy."""
    yield from (at_least(size, 0) for size in node.shape)
    _need(not any(isinstance(x, Custom) for x in node.args[isinstance(node, Result) :]), "a custom call has no value")
    if isinstance(node, Custom):
        yield from _custom(node)
        return
    if isinstance(node, g.Input | g.Constant | g.Literal | g.SizeValue | g.Iota):
        _need(not node.args, "it takes no operands")
        _check_leaf(node)
        return
    _need(node.args, "it needs an operand")
    x = node.args[0]
    match node:
        case g.Elementwise():
            _check_elementwise(node)
        case g.Composite():
            yield from _composite(node)
        case Result():
            results = x.results if isinstance(x, Custom) else ()
            _need(0 <= node.number < len(results) and len(node.args) <= 2, "it is no result of a custom call")
            types = {results[node.number], *((each.shape, each.dtype) for each in node.args[1:])}
            _need(types == {(node.shape, node.dtype)}, "its type is wrong")
        case g.MatMul():
            _check_product(node)
        case Attention():
            _check_attention(node)
        case ix.Search():
            _need(len(node.args) == 2 and len(x.shape) == 1, "it takes a vector and the values to look for")
            _need(
                (node.shape, node.dtype, x.dtype) == (node.args[1].shape, int64, node.args[1].dtype),
                "its type is wrong",
            )
        case ix.Concat():
            _check_axes([node.axis], x)
            _need(
                all(part.dtype is node.dtype and len(part.shape) == len(x.shape) for part in node.args),
                "its operands differ",
            )
            length = sizes.total(part.shape[node.axis] for part in node.args)
            _need(
                all(g.resized(part.shape, node.axis, length) == node.shape for part in node.args), "its shape is wrong"
            )
        case ix.Indexed():
            yield from _indexed(node)
        case _:
            _need(len(node.args) == 1 and x.dtype is node.dtype, "it takes one operand of its own dtype")
            yield from _of_one_operand(node, x)


def _custom(node: Custom) -> Iterator[Condition]:
    """What the code itself does with its arrays is up to its author."""
    _need(node.results and node.variants and not node.shape, "it is malformed")
    for variant in node.variants:
        _need(not variant.problem, str(variant.problem))
        numbers = (each.number for each in variant.parameters if isinstance(each, TensorParameter))
        _need(all(0 <= k < len(node.args) + len(node.results) for k in numbers), "a parameter is no tensor of its own")
    yield from (at_least(size, 0) for shape, _ in node.results for size in shape)
    yield reduce(or_, (variant.condition for variant in node.variants))


def _check_leaf(node: g.Node) -> None:
    if isinstance(node, g.SizeValue | g.Iota):
        _need(node.dtype is int64 and len(node.shape) == isinstance(node, g.Iota), "its type is wrong")
    elif isinstance(node, g.Literal) and not node.dtype.is_float:
        least, greatest = node.dtype.limits
        _need(isinstance(node.value, int) and least <= node.value <= greatest, f"its value is no {node.dtype}")
    elif isinstance(node, g.Literal):
        value = float(node.value)
        _need(math.isnan(value) or float(node.dtype.dtype.type(value)) == value, f"its value is no {node.dtype}")


def _check_axes(axes: Sequence[int], x: g.Node) -> None:
    _need(list(axes) == sorted(set(axes)) and all(0 <= k < len(x.shape) for k in axes), "its axes are wrong")


def _check_elementwise(node: g.Elementwise) -> None:
    _need(all(arg.shape == node.shape for arg in node.args), "its operands must have its shape")
    if node.op == "cast":
        _need(len(node.args) == 1, "it takes one operand")
        return
    _need(node.op in OPS, f"{node.op!r} is not an operation")
    op, dtype = OPS[node.op], node.args[-1].dtype
    wanted = [bool_, dtype, dtype] if node.op == "where" else [dtype] * op.arity
    _need([arg.dtype for arg in node.args] == wanted and dtype.kind in op.kinds, "its operands are wrong")
    _need(node.dtype is (bool_ if op.gives_bool else dtype), "its dtype is wrong")


def _check_product(node: g.MatMul) -> None:
    rank = len(node.shape)
    _need(rank >= 2 and [len(x.shape) for x in node.args] == [rank] * 2, "it takes two operands of its own rank")
    a, b = node.args
    alike = a.dtype is b.dtype or (a.dtype.is_float8 and b.dtype.is_float8)
    _need(alike and node.dtype is a.dtype.widened and (a.dtype is float32 or not node.tf32), "its dtype is wrong")
    batches = zip(a.shape[:-2], b.shape, node.shape, strict=False)
    _need(all({i, j} <= {full, sizes.ONE} and full in (i, j) for i, j, full in batches), "its batch sizes are wrong")
    _need((a.shape[-2], b.shape[-1], a.shape[-1]) == (*node.shape[-2:], b.shape[-2]), "its shape is wrong")


def _check_attention(node: Attention) -> None:
    rank = len(node.shape)
    _need(rank >= 3 and len(node.args) in (3, 4), "it takes queries, keys, values and perhaps a mask")
    _need(all(len(x.shape) == rank for x in node.args), "its operands must have its rank")
    (*batch, group, length, columns), depth, keys = node.shape, node.args[0].shape[-1], node.args[1].shape[-2]
    wanted = (group, length, depth), (1, keys, depth), (1, keys, columns), (group, length, keys)
    _need(all(x.shape == (*batch, *own) for x, own in zip(node.args, wanted, strict=False)), "its shapes are wrong")
    alike = node.dtype.is_float and all(x.dtype is node.dtype for x in node.args[:3])
    _need(alike and not any(mask.dtype.is_int for mask in node.args[3:]), "its dtypes are wrong")


def _composite(node: g.Composite) -> Iterator[Condition]:
    _need(node.name in _COMPOSITES, f"{node.name!r} is not a composite")
    (arity, reduces), x = _COMPOSITES[node.name], node.args[0]
    _check_axes(node.axes, x)
    _need([arg.shape for arg in node.args] == [x.shape] * arity, "its operands are wrong")
    _need(node.shape == (g.reduced_shape(x.shape, node.axes) if reduces else x.shape), "its shape is wrong")
    if node.name.startswith("arg"):
        _need(node.dtype is int64 and len(node.axes) == 1, "it gives int64 along one axis")
        yield at_least(x.shape[node.axes[0]], 1)
    else:
        _need(node.dtype.is_float and all(arg.dtype.is_float for arg in node.args), "it works on floats")


def _of_one_operand(node: g.Node, x: g.Node) -> Iterator[Condition]:
    rank = len(x.shape)
    match node:
        case g.Reduce():
            _check_axes(node.axes, x)
            _need(node.op in REDUCERS and node.shape == g.reduced_shape(x.shape, node.axes), "it is malformed")
        case g.Scan():
            _check_axes([node.axis], x)
            _need(node.op in ("add", "multiply") and node.shape == x.shape, "it is malformed")
        case g.Reshape():
            yield equal(sizes.product(node.shape), sizes.product(x.shape))
        case g.Broadcast():
            _need(len(node.shape) == rank, "it cannot change the rank")
            yield from (equal(a, b) | equal(a, 1) for a, b in zip(x.shape, node.shape, strict=True))
        case g.Permute():
            _need(sorted(node.order) == list(range(rank)), "its order is wrong")
            _need(node.shape == tuple(x.shape[k] for k in node.order), "its shape is wrong")
        case g.Slice():
            _need(len(node.shape) == len(node.starts) == len(node.steps) == rank, "its rank is wrong")
            yield from map(_slice_fits, node.starts, node.steps, node.shape, x.shape)


def _slice_fits(start: Size, step: int, length: Size, size: Size) -> Condition:
    _need(0 < abs(step) < 1 << 63, "a step is 0 or too large")
    # The count is divided and not multiplied, which could overflow.
    room = size - 1 - start if step > 0 else start
    inside = at_least(start, 0) & at_most(start, size - 1) & at_most(length - 1, room // abs(step))
    return at_most(length, 0) | inside


def _indexed(node: ix.Indexed) -> Iterator[Condition]:
    x, scatters, count = node.args[0], isinstance(node, ix.Scatter), node.follows.count(ix.LOOKED_UP)
    _need(len(node.args) == 1 + scatters + count and (count or scatters), "it has the wrong number of operands")
    values = node.args[1] if scatters else node
    _need(x.dtype is node.dtype is values.dtype and len(node.follows) == len(x.shape), "its operands are wrong")
    followed = [axis for axis in node.follows if axis != ix.LOOKED_UP]
    _check_axes(followed, values)
    spread = node.indices[0].shape if count else (sizes.ONE,) * len(values.shape)
    _need(all(index.dtype.is_int and index.shape == spread for index in node.indices), "its indices are wrong")
    _need(len(spread) == len(values.shape), "its indices have the wrong rank")
    for k, (size, full) in enumerate(zip(spread, values.shape, strict=True)):
        _need(
            size in ((1,) if scatters else (1, full)) if k in followed else size == full,
            "its indices have the wrong shape",
        )
    if not isinstance(node, ix.Scatter):
        _need(
            all(
                axis == ix.LOOKED_UP or size == node.shape[axis]
                for axis, size in zip(node.follows, x.shape, strict=True)
            ),
            "its shape is wrong",
        )
        return
    _need(node.shape == x.shape and len(node.starts) == len(node.steps) == len(x.shape), "its shape is wrong")
    for axis, start, step, size in zip(node.follows, node.starts, node.steps, x.shape, strict=True):
        if axis == ix.LOOKED_UP:
            _need(start == 0 and step == 1, "an axis that is looked up cannot be sliced")
        else:
            yield _slice_fits(start, step, values.shape[axis], size)
