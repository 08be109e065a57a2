"""The meaning of a graph, in NumPy. Every target is tested against this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from bucketc.errors import IndexingError, InternalError
from bucketc.ir.dtypes import NDArray, as_dtype, convert, float64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.attention import Attention
from bucketc.ir.graph.checks import are_in_order
from bucketc.ir.graph.composites import COMPOSITES
from bucketc.ir.graph.custom import for_target
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.grouped import GroupedMatMul
from bucketc.ir.graph.measures import Measure
from bucketc.ir.graph.quantization import Dequantize, DotProducts
from bucketc.ir.graph.sorting import Argsort
from bucketc.ir.ops import EXACT, OPS, REDUCERS, accurate_sum, identity
from bucketc.ir.signature import Signature
from bucketc.symbolic.sizes import Atom

# Given a node, its operands, its result before rounding and the dimensions, gives the result to go on with.
Hook = Callable[[g.Node, Sequence[NDArray], NDArray, Mapping[Atom, int]], NDArray]


def evaluate(
    graph: Graph, arrays: Sequence[NDArray], faults: list[str] | None = None, hook: Hook | None = None
) -> tuple[NDArray, ...]:
    """An index out of range raises, unless there is a list of `faults` to note it in."""
    graph = for_target(graph, runs_cuda=False)
    signature = Signature.of(graph)
    values = signature.bind([(array.shape, as_dtype(array.dtype)) for array in arrays])
    known: dict[g.Node, NDArray] = dict(zip(graph.inputs, arrays, strict=True))

    def measuring(node: g.Node, args: Sequence[NDArray], result: NDArray, dims: Mapping[Atom, int]) -> NDArray:
        if isinstance(node, Measure):
            values[node.dim] = int(result)
            for stage in signature.stages:
                stage.check(values)
        return hook(node, args, result, dims) if hook else result

    return evaluate_nodes(graph.nodes, graph.outputs, known, values, faults, measuring if signature.stages else hook)


def evaluate_nodes(
    nodes: Sequence[g.Node],
    outputs: Sequence[g.Node],
    known: dict[g.Node, NDArray],
    values: Mapping[Atom, int],
    faults: list[str] | None = None,
    hook: Hook | None = None,
) -> tuple[NDArray, ...]:
    uses = Counter([*outputs, *(arg for node in nodes for arg in node.args)])
    with np.errstate(all="ignore"):
        for node in nodes:
            if node not in known:
                args = [known[arg] for arg in node.args]
                if isinstance(node, Attention) and node.is_ragged and node.sequences(args) is None:
                    _note(node.fault, faults)
                if isinstance(node, GroupedMatMul) and not are_in_order(args[2], len(args[0])):
                    _note(node.fault, faults)
                indexed = isinstance(node, ix.Indexed)
                result = np.asarray(
                    evaluate_indexed(node, args, values, faults) if indexed else _evaluate(node, args, values)
                )
                exact = isinstance(node, g.Literal) or getattr(node, "op", "") in EXACT
                known[node] = convert(
                    hook(node, args, result, values) if hook else result, node.dtype, saturate=not exact
                )
            for arg in node.args:
                uses[arg] -= 1
                if not uses[arg]:
                    del known[arg]
    return tuple(np.array(known[node], order="C") for node in outputs)


def _widened(array: NDArray) -> NDArray:
    return convert(array, as_dtype(array.dtype).widened)


def _evaluate(node: g.Node, args: list[NDArray], values: Mapping[Atom, int]) -> Any:
    match node:
        case g.Constant():
            return node.data
        case g.Parameter():
            return node.data.read()
        case g.Literal():
            return np.broadcast_to(np.array(node.value, node.dtype), g.evaluate_shape(node.shape, values))
        case g.SizeValue():
            return node.size.evaluate(values)
        case g.Iota():
            return np.arange(node.shape[0].evaluate(values))
        case g.View():
            return node.apply(args[0], values)
        case ix.Concat():
            return np.concatenate(args, node.axis)
        case ix.Pad():
            return _pad(node, args[0], values)
        case Argsort():
            return node.evaluate(_widened(args[0]), values)
        case ix.Search():
            return _search(_widened(args[0]), _widened(args[1]), node.right)
        case ix.Invert():
            places, result = args[0].ravel(), np.zeros(g.evaluate_shape(node.shape, values), np.int64)
            (inside,) = np.nonzero((places >= 0) & (places < result.size))
            result[places[inside]] = inside
            return result
        case Measure() | g.Elementwise(op="cast"):
            return args[0]
        case g.Elementwise(op="nextafter"):
            return np.where(args[0] == args[1], args[1], np.nextafter(*args))
        case g.Elementwise():
            return OPS[node.op].reference(*map(_widened, args))
        case g.Reduce() | g.Scan():
            exact = convert(args[0], float64) if node.dtype.is_float else args[0]
            reducer = np.logaddexp if node.op == "logaddexp" else REDUCERS[node.op]
            if node.op == "multiply" and node.dtype.is_float:
                product = _fold(node, reducer, exact, 1)
                zero = _fold(node, np.logical_or, exact == 0, False) & _fold(
                    node, np.logical_and, np.isfinite(exact), True
                )
                return np.where(zero, 0 * _fold(node, reducer, np.copysign(1, exact), 1), product)
            return _fold(node, reducer, exact, identity(node.op, node.dtype))
        case DotProducts():
            return node.evaluate(*args)
        case g.MatMul():
            return np.matmul(*(convert(x, float64 if node.dtype.is_float else node.dtype) for x in args))
        case GroupedMatMul():
            a, weights = (convert(x, float64) if node.dtype.is_float else x for x in args[:2])
            return node.evaluate(a, weights, args[2])
        case Dequantize():
            return node.evaluate(args)
        case Attention():
            return node.evaluate(args, values)
        case g.Composite():
            return COMPOSITES[node.name].evaluate(node, args)
    raise InternalError(f"{type(node).__name__} has no value.")


def _pad(node: ix.Pad, x: NDArray, values: Mapping[Atom, int]) -> NDArray:
    result = np.full(g.evaluate_shape(node.shape, values), node.fill, x.dtype)
    sources = np.arange(result.shape[node.axis]) - node.start.evaluate(values)
    is_inside = (sources >= 0) & (sources < x.shape[node.axis])
    np.moveaxis(result, node.axis, 0)[is_inside] = np.moveaxis(x, node.axis, 0)[sources[is_inside]]
    return result


def _fold(node: g.Reduce | g.Scan, ufunc: np.ufunc, x: NDArray, start: Any) -> Any:
    if ufunc is np.add and node.dtype is float64:
        return _running_sum(x, node.axis) if isinstance(node, g.Scan) else accurate_sum(x, node.axes, node.dtype)
    if isinstance(node, g.Scan):
        return ufunc.accumulate(x, node.axis, x.dtype)
    return ufunc.reduce(x, node.axes, x.dtype, keepdims=True, initial=start)


def _search(vector: NDArray, values: NDArray, right: bool) -> NDArray:
    """A binary search from the highest bit down, which gives the vector a meaning even if it is not sorted."""
    ranks = np.unique(np.concatenate([vector, values.ravel()]), return_inverse=True)[1]  # NaN is the greatest.
    entries, wanted = ranks[: vector.size], ranks[vector.size :].reshape(values.shape) + right
    counts = np.zeros(values.shape, np.int64)
    for bit in reversed(range(vector.size.bit_length())):
        trial = counts + (1 << bit)
        counts = np.where(
            (trial <= vector.size) & (entries[np.minimum(trial, vector.size) - 1] < wanted), trial, counts
        )
    return counts


def _note(fault: str, faults: list[str] | None) -> None:
    if faults is None:
        raise IndexingError(f"{fault}.")
    faults.append(fault)


def evaluate_indexed(node: Any, args: list[NDArray], values: Mapping[Atom, int], faults: list[str] | None) -> NDArray:
    """A gather or a scatter. Where an index is out of range, it reads 0 or writes nothing."""
    operand, scatters = args[0], isinstance(node, ix.Scatter)
    shape = args[1].shape if scatters else g.evaluate_shape(node.shape, values)
    grid, indices = np.indices(shape, sparse=True), iter(args[1 + scatters :])
    inside, places = np.array(True), []
    for k, (axis, size) in enumerate(zip(node.follows, operand.shape, strict=True)):
        if axis == ix.LOOKED_UP:
            index = next(indices)
            inside = inside & (index >= -size) & (index < size)
            places.append(index.astype(np.int64) % max(size, 1))
        else:
            places.append(node.starts[k].evaluate(values) + grid[axis] * node.steps[k] if scatters else grid[axis])
    if not inside.all():
        _note(node.fault, faults)
    flat, inside = np.zeros(shape, np.int64), np.broadcast_to(inside, shape)
    for place, size in zip(places, operand.shape, strict=True):
        flat = flat * size + place
    flat = np.asarray(flat)[inside]
    if not scatters:
        result = np.zeros(shape, operand.dtype)
        result[inside] = operand.ravel()[flat]
        return result
    if isinstance(node, ix.Accumulate):
        totals, added = (convert(x, float64) if node.dtype.is_float else x for x in args[:2])
        totals = np.array(totals, order="C")
        REDUCERS[node.op].at(totals.reshape(-1), flat, added[inside])
        return totals
    result = np.array(operand, order="C")
    targets, last = np.unique(flat[::-1], return_index=True)
    result.reshape(-1)[targets] = args[1][inside][::-1][last]
    return result


def _running_sum(x: NDArray, axis: int) -> Any:
    """Less what its roundings have added, each of which can be found exactly."""
    totals = x.cumsum(axis)
    before = np.roll(totals, 1, axis)
    np.moveaxis(before, axis, 0)[:1] = 0
    taken = totals - before
    gains = ((totals - taken) - before) + (taken - x)
    return totals - np.nan_to_num(gains, posinf=0, neginf=0).cumsum(axis)
