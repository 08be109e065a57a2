"""Checks nodes: those that come from a file, and those that the compiler's passes make.

One that passes cannot make a kernel leave its arrays. What cannot be settled from the node alone becomes a condition
on the sizes, which every call checks.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import reduce
from operator import or_

from bucketc.errors import FormatError, InternalError
from bucketc.ir.dtypes import bool_, float32, float64, int8, int32, int64, uint8
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.checks import check_axes, need
from bucketc.ir.graph.composites import COMPOSITES
from bucketc.ir.graph.custom import Custom, Result, TensorParameter
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.grouped import GroupedMatMul, TiledGroups
from bucketc.ir.graph.measures import Measure, Wait
from bucketc.ir.graph.printer import node_text
from bucketc.ir.graph.quantization import Dequantize, DotProducts
from bucketc.ir.graph.sorting import MAX_SORTED, Argsort, SegmentTotals
from bucketc.ir.ops import OPS, REDUCERS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition, at_least, at_most, equal
from bucketc.symbolic.sizes import Size


def verify_graph(graph: Dag) -> None:
    """Raises an InternalError unless the graph is well formed. It may hold the nodes that only passes make."""
    names: dict[g.Node, str] = {}
    for number, node in enumerate(graph.nodes):
        if node in names or not all(arg in names for arg in node.args):
            raise InternalError(f"node %{number} of the graph comes twice, or before one of its operands.")
        names[node] = f"%{number}"
        try:
            fits = not any(condition.is_false for condition in list(_conditions(node)))
            # Declared ranges may leave no sizes that meet a requirement, and then every call is refused.
            need(fits or graph.requirements, "its sizes do not fit those of its operands")
        except FormatError as error:
            raise InternalError(f"the graph is malformed at {node_text(node, names)}: {error}.") from None
    if {node for node in graph.nodes if isinstance(node, g.Input)} != set(graph.inputs):
        raise InternalError("the graph's inputs are not its input nodes.")
    if not all(node in names and not isinstance(node, Custom) for node in graph.outputs):
        raise InternalError("an output of the graph is not the value of one of its nodes.")


def conditions_of(node: g.Node) -> Iterator[Condition]:
    """Raises if a node from a file is malformed, and otherwise gives what its sizes must satisfy."""
    yield from _conditions(node)
    # Passes need not keep to these: they leave a number to be rounded, and a call's sizes as they were written.
    if isinstance(node, ix.Pad):
        yield from conditions_of(g.Literal((), (), node.dtype, node.fill))
    if isinstance(node, g.Literal) and node.dtype.is_float:
        value = float(node.value)
        need(math.isnan(value) or float(node.dtype.dtype.type(value)) == value, f"its value is no {node.dtype}")
    if isinstance(node, Result):
        need(node.args[0].attributes["results"][node.number][0] == node.shape, "its type is wrong")


def _conditions(node: g.Node) -> Iterator[Condition]:
    yield from (at_least(size, 0) for size in node.shape)
    need(not any(isinstance(x, Custom) for x in node.args[isinstance(node, Result) :]), "a custom call has no value")
    need(not any(isinstance(x, Measure | Wait) for x in node.args), "a measure has no value")
    if isinstance(node, Custom):
        yield from _custom(node)
        return
    if isinstance(node, g.Input | g.Constant | g.Parameter | g.Literal | g.SizeValue | g.Iota | ix.Undefined):
        need(not node.args, "it takes no operands")
        _check_leaf(node)
        return
    need(node.args, "it needs an operand")
    x = node.args[0]
    match node:
        case g.Elementwise():
            _check_elementwise(node)
        case g.Composite():
            need(node.name in COMPOSITES, f"{node.name!r} is not a composite")
            yield from COMPOSITES[node.name].conditions(node)
        case Result():
            results = x.results if isinstance(x, Custom) else ()
            need(0 <= node.number < len(results) and len(node.args) <= 2, "it is no result of a custom call")
            alike = all((each.shape, each.dtype) == (node.shape, node.dtype) for each in node.args[1:])
            need(alike and results[node.number][1] is node.dtype, "its type is wrong")
        case ix.Check():
            types = [(each.shape, each.dtype) for each in node.args]
            need(types == [(node.shape, node.dtype), (node.shape, bool_)], "it takes a value and where it is wrong")
        case GroupedMatMul() | TiledGroups():
            node.check()
            yield at_least(node.args[1].shape[0], 1)
        case g.MatMul():
            _check_matmul(node)
        case Attention():
            node.check()
        case Argsort() | Dequantize():
            yield from node.conditions()
        case SegmentTotals():
            types = [(each.shape, each.dtype.widened) for each in node.args]
            need(types == [*[(node.shape[:1], int64)] * 2, (node.shape, node.dtype)], "it takes places and their rows")
        case ix.Search():
            need(len(node.args) == 2 and len(x.shape) == 1, "it takes a vector and the values to look for")
            need(
                (node.shape, node.dtype, x.dtype) == (node.args[1].shape, int64, node.args[1].dtype),
                "its type is wrong",
            )
        case ix.Invert():
            need(len(node.args) == len(node.shape) == 1 and x.dtype is node.dtype is int64, "its type is wrong")
        case Measure() | Wait():
            fits = x.dtype is node.dtype is int64 and x.shape == node.shape and len(x.shape) == isinstance(node, Wait)
            need(len(node.args) == 1 and fits, "its type is wrong")
        case ix.Concat():
            check_axes([node.axis], x)
            need(
                all(part.dtype is node.dtype and len(part.shape) == len(x.shape) for part in node.args),
                "its operands differ",
            )
            length = sizes.total(part.shape[node.axis] for part in node.args)
            need(
                all(g.resized(part.shape, node.axis, length) == node.shape for part in node.args), "its shape is wrong"
            )
        case ix.Indexed():
            yield from _indexed(node)
        case _:
            need(len(node.args) == 1 and x.dtype is node.dtype, "it takes one operand of its own dtype")
            yield from _of_one_operand(node, x)


def _custom(node: Custom) -> Iterator[Condition]:
    """What the code itself does with its arrays is up to its author."""
    need(node.results and node.variants and not node.shape, "it is malformed")
    for variant in node.variants:
        need(not variant.problem, str(variant.problem))
        numbers = (each.number for each in variant.parameters if isinstance(each, TensorParameter))
        need(all(0 <= k < len(node.args) + len(node.results) for k in numbers), "a parameter is no tensor of its own")
    yield from (at_least(size, 0) for shape, _ in node.results for size in shape)
    yield reduce(or_, (variant.condition for variant in node.variants))


def _check_leaf(node: g.Node) -> None:
    if isinstance(node, g.Constant):
        need(node.data.shape == node.shape and node.data.dtype == node.dtype.dtype, "its data has another type")
    elif isinstance(node, g.ChannelsLastInput):
        need(len(node.shape) > 2, "it needs a batch, channels and a spatial axis")
    elif isinstance(node, g.KeyInput):
        need(
            node.dtype is int64 and node.shape == (sizes.as_size(2),) and node.source in ("torch", "count"),
            "it is no key",
        )
    elif isinstance(node, g.FloatInput | g.FloatBits):
        need(node.dtype is float64 and not node.shape, "it must be a float64 of rank 0")
    elif isinstance(node, g.SizeValue | g.Iota):
        need(node.dtype is int64 and len(node.shape) == isinstance(node, g.Iota), "its type is wrong")
    elif isinstance(node, g.Literal) and not node.dtype.is_float:
        least, greatest = node.dtype.limits
        need(isinstance(node.value, int) and least <= node.value <= greatest, f"its value is no {node.dtype}")


def _check_elementwise(node: g.Elementwise) -> None:
    need(all(arg.shape == node.shape for arg in node.args), "its operands must have its shape")
    if node.op == "cast":
        need(len(node.args) == 1, "it takes one operand")
        return
    need(node.op in OPS, f"{node.op!r} is not an operation")
    op, dtype = OPS[node.op], node.args[-1].dtype
    wanted = [bool_, dtype, dtype] if node.op == "where" else [dtype] * op.arity
    need([arg.dtype for arg in node.args] == wanted and dtype.kind in op.kinds, "its operands are wrong")
    need(node.dtype is (bool_ if op.gives_bool else dtype), "its dtype is wrong")


def _check_matmul(node: g.MatMul) -> None:
    rank = len(node.shape)
    need(rank >= 2 and [len(x.shape) for x in node.args] == [rank] * 2, "it takes two operands of its own rank")
    a, b = node.args
    alike = a.dtype is b.dtype or (a.dtype.is_float8 and b.dtype.is_float8)
    is_of_bytes = node.dtype is int32 and {a.dtype, b.dtype} <= {int8, uint8}
    if isinstance(node, DotProducts):
        node.check()
    else:
        need(is_of_bytes or (alike and node.dtype is a.dtype.widened), "its dtype is wrong")
    need(a.dtype is float32 or not node.tf32, "its dtype is wrong")
    batches = zip(a.shape[:-2], b.shape, node.shape, strict=False)
    need(all({i, j} <= {full, sizes.ONE} and full in (i, j) for i, j, full in batches), "its batch sizes are wrong")
    need((a.shape[-2], b.shape[-1], a.shape[-1]) == (*node.shape[-2:], b.shape[-2]), "its shape is wrong")


def _of_one_operand(node: g.Node, x: g.Node) -> Iterator[Condition]:
    rank = len(x.shape)
    match node:
        case g.Reduce():
            check_axes(node.axes, x)
            need(node.op in REDUCERS and node.shape == g.reduced_shape(x.shape, node.axes), "it is malformed")
        case g.Scan():
            check_axes([node.axis], x)
            is_known = node.op in REDUCERS or (node.op == "logaddexp" and node.dtype.is_float)
            need(is_known and node.shape == x.shape, "it is malformed")
        case g.Reshape():
            yield equal(sizes.product(node.shape), sizes.product(x.shape))
        case g.Broadcast():
            need(len(node.shape) == rank, "it cannot change the rank")
            yield from (equal(a, b) | equal(a, 1) for a, b in zip(x.shape, node.shape, strict=True))
        case g.Permute():
            need(sorted(node.order) == list(range(rank)), "its order is wrong")
            need(node.shape == tuple(x.shape[k] for k in node.order), "its shape is wrong")
        case ix.Stored():
            need(node.shape == x.shape, "its shape is wrong")
        case ix.Window() | ix.Pad():
            check_axes([node.axis], x)
            need(len(node.shape) == rank, "it cannot change the rank")
            need(node.shape == g.resized(x.shape, node.axis, node.shape[node.axis]), "its shape is wrong")
        case g.Slice():
            need(len(node.shape) == len(node.starts) == len(node.steps) == rank, "its rank is wrong")
            yield from map(_slice_fits, node.starts, node.steps, node.shape, x.shape)
        case ix.Toeplitz():
            need(len(node.shape) == rank + 1 and node.shape[:-2] == x.shape[:-1], "its shape is wrong")
        case g.Unfold():
            check_axes([axis := node.axis], x)
            others = node.shape[:axis] + node.shape[axis + 2 :]
            need(len(node.shape) == rank + 1 and others == x.shape[:axis] + x.shape[axis + 1 :], "its shape is wrong")
            count, length = node.shape[axis : axis + 2]
            need(length.value is not None and length.value < 1 << 31, "its window must have a fixed length")
            need(0 < node.stride < 1 << 31 and 0 < node.dilation < 1 << 31, "a step is too small or too large")
            room = x.shape[axis] - 1 - (length - 1) * node.dilation
            yield at_most(count, 0) | at_most(length, 0) | at_most(count - 1, room // node.stride)


def _slice_fits(start: Size, step: int, length: Size, size: Size) -> Condition:
    need(0 < abs(step) < 1 << 63, "a step is 0 or too large")
    # The count is divided and not multiplied, which could overflow.
    room = size - 1 - start if step > 0 else start
    inside = at_least(start, 0) & at_most(start, size - 1) & at_most(length - 1, room // abs(step))
    return at_most(length, 0) | inside


def _indexed(node: ix.Indexed) -> Iterator[Condition]:
    x, scatters, count = node.args[0], isinstance(node, ix.Scatter), node.follows.count(ix.LOOKED_UP)
    need(len(node.args) == 1 + scatters + count and (count or scatters), "it has the wrong number of operands")
    values = node.args[1] if scatters else node
    need(x.dtype is node.dtype is values.dtype and len(node.follows) == len(x.shape), "its operands are wrong")
    followed = [axis for axis in node.follows if axis != ix.LOOKED_UP]
    check_axes(followed, values)
    spread = node.indices[0].shape if count else (sizes.ONE,) * len(values.shape)
    need(all(index.dtype.is_int and index.shape == spread for index in node.indices), "its indices are wrong")
    need(len(spread) == len(values.shape), "its indices have the wrong rank")
    for k, (size, full) in enumerate(zip(spread, values.shape, strict=True)):
        need(
            size in ((1,) if scatters else (1, full)) if k in followed else size == full,
            "its indices have the wrong shape",
        )
    if not isinstance(node, ix.Scatter):
        need(
            all(
                axis == ix.LOOKED_UP or size == node.shape[axis]
                for axis, size in zip(node.follows, x.shape, strict=True)
            ),
            "its shape is wrong",
        )
        return
    if isinstance(node, ix.Accumulate):
        need(node.op in REDUCERS, f"{node.op!r} is not a reducer")
        yield at_most(sizes.product(spread), MAX_SORTED)
    need(node.shape == x.shape and len(node.starts) == len(node.steps) == len(x.shape), "its shape is wrong")
    for axis, start, step, size in zip(node.follows, node.starts, node.steps, x.shape, strict=True):
        if axis == ix.LOOKED_UP:
            need(start == 0 and step == 1, "an axis that is looked up cannot be sliced")
        else:
            yield _slice_fits(start, step, values.shape[axis], size)
