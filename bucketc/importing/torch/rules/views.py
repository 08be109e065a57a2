"""Operators that rearrange, cut and join tensors."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import Any

from bucketc.frontend.operations import joining, views
from bucketc.frontend.tensor import Tensor, as_tensor, expose, read_size
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, refuse, rule
from bucketc.importing.torch.symbols import Symbols
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least, at_most, equal
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import ZERO, Size

rule("view.default _unsafe_view reshape view_copy.default")(lambda call, x, shape: views.reshape(x, shape))
rule("view_as reshape_as")(lambda call, x, other: views.reshape(x, other.shape))
rule("permute permute_copy")(lambda call, x, order: views.permute_dims(x, order))
rule("t numpy_T matrix_H")(lambda call, x: x.T)
rule("mT mH")(lambda call, x: x.mT)
rule("movedim moveaxis")(lambda call, x, source, place: views.moveaxis(x, source, place))
rule("unsqueeze")(lambda call, x, dim: views.expand_dims(x, dim))
rule("expand_as")(lambda call, x, other: views.broadcast_to(x, other.shape))
rule("flip")(lambda call, x, dims: views.flip(x, axis=dims) if x.ndim else x)
rule("roll")(lambda call, x, shifts, dims: joining.roll(x, shifts, axis=dims or None))
rule("repeat tile")(lambda call, x, counts: joining.tile(x, counts))
rule("stack")(lambda call, tensors, dim: joining.stack(list(map(call.typed, tensors)), axis=dim))


@rule("repeat_interleave.self_int")
def _repeat(call: OperatorCall, x: Tensor, count: Any, dim: int | None, *, output_size: Any = None) -> Any:
    return joining.repeat(x, count, axis=dim)


@rule("transpose.int swapaxes swapdims")
def _transpose(call: OperatorCall, x: Tensor, first: int, second: int) -> Any:
    swap = {axis_of(x, first): axis_of(x, second), axis_of(x, second): axis_of(x, first)}
    return views.permute_dims(x, [swap.get(k, k) for k in range(x.ndim)])


@rule("flatten.using_ints")
def _flatten(call: OperatorCall, x: Tensor, first: int, last: int) -> Tensor:
    shape, start, stop = x.node.shape, axis_of(x, first), axis_of(x, last) + 1
    return Tensor(g.reshape(x.node, (*shape[:start], sizes.product(shape[start:stop]), *shape[stop:])))


@rule("unflatten.int")
def _unflatten(call: OperatorCall, x: Tensor, dim: int, parts: list[Any]) -> Any:
    k = axis_of(x, dim)
    return views.reshape(x, (*x.shape[:k], *parts, *x.shape[k + 1 :]))


@rule("squeeze")
def _squeeze(call: OperatorCall, x: Tensor, dims: Any = None) -> Any:
    axes = views.read_axes(dims, x.ndim) if x.ndim else ()
    for size in (x.node.shape[k] for k in axes if x.node.shape[k] != 1):
        call.symbols.require(~equal(size, 1), f"squeeze would remove the axis of size {size}, which changes the rank")
    return views.squeeze(x, [k for k in axes if x.node.shape[k] == 1])


@rule("expand expand_copy broadcast_to")
def _expand(call: OperatorCall, x: Tensor, shape: list[Any], *, implicit: bool = False) -> Any:
    own = [None] * (len(shape) - x.ndim) + list(x.shape)
    return views.broadcast_to(
        x, [kept if read_size(size) == -1 else size for size, kept in zip(shape, own, strict=True)]
    )


def part(x: Tensor, axis: int, start: Size, length: Size, step: int = 1) -> Tensor:
    """A slice that the caller knows to be in range."""
    if (start, length, step) == (ZERO, x.node.shape[axis], 1):
        return x
    starts = g.resized((ZERO,) * x.ndim, axis, start)
    steps = tuple(step if k == axis else 1 for k in range(x.ndim))
    return Tensor(g.Slice((x.node,), g.resized(x.node.shape, axis, length), x.dtype, starts, steps))


def sliced(symbols: Symbols, x: Tensor, dim: int, start: Any, stop: Any, step: Any, proven: Size | None) -> Tensor:
    """`proven` is the length that PyTorch expects, if it has worked one out."""
    refuse(not isinstance(step, int), "a dynamic step")
    axis, simplify = axis_of(x, dim), symbols.facts.simplify
    size = x.node.shape[axis]

    def end(given: Any, default: Size) -> Size:
        if isinstance(given, int) and abs(given) >= MAX_SIZE:
            return size if given > 0 else ZERO
        return default if given is None else symbols.wrapped(read_size(given), size)

    first, last = end(start, ZERO), end(stop, size)
    clamped = simplify(sizes.maximum(first, 0))
    length = simplify(sizes.ceil_div(sizes.maximum(simplify(sizes.minimum(last, size)) - clamped, 0), step))
    is_plain = sizes.ceil_div(last - first, step) == proven
    if proven is not None and is_plain and (length == proven or not symbols.differ_at_one(length, proven)):
        inside = at_least(first, 0) & at_most(first, last) & at_most(last, size)
        symbols.require(inside, f"the slice {first}:{last} must lie within axis {axis} of {x.node.shape}")
        return part(x, axis, first, proven, step)
    return part(x, axis, clamped, length, step)


@rule("slice.Tensor slice_copy.Tensor")
def _slice(call: OperatorCall, x: Tensor, dim: int, start: Any, stop: Any, step: Any) -> Tensor:
    return sliced(call.symbols, x, dim, start, stop, step, call.symbols.known_size(call.example.shape[dim]))


@rule("narrow")
def narrow(call: OperatorCall, x: Tensor, dim: int, start: Any, length: Any) -> Tensor:
    axis, count = axis_of(x, dim), read_size(length)
    start = start.reshape(()) if isinstance(start, Tensor) else start
    first = call.symbols.wrapped(read_size(start, signed=True), x.node.shape[axis])
    inside = at_least(first, 0) & at_least(count, 0) & at_most(first + count, x.node.shape[axis])
    call.symbols.require(inside, f"{count} elements from {first} must lie within axis {axis} of {x.node.shape}")
    return part(x, axis, first, count)


@rule("select.int select_copy.int")
def select(call: OperatorCall, x: Tensor, dim: int, index: Any) -> Any:
    if isinstance(index, Tensor):
        return x[(slice(None),) * axis_of(x, dim) + (Tensor(index.node),)]
    return views.squeeze(narrow(call, x, dim, index, 1), dim)


@rule("unbind.int")
def _unbind(call: OperatorCall, x: Tensor, dim: int) -> list[Any]:
    return [select(call, x, dim, k) for k in range(len(call.example))]


@rule("split_with_sizes split_with_sizes_copy split.sizes unsafe_split_with_sizes")
def _split_at(call: OperatorCall, x: Tensor, lengths: list[Any], dim: int) -> list[Tensor]:
    starts = list(accumulate(lengths, initial=0))
    whole = equal(read_size(starts[-1]), x.node.shape[dim])
    call.symbols.require(whole, f"the parts {lengths} must make up axis {dim} of {x.node.shape}")
    return [narrow(call, x, dim, start, length) for start, length in zip(starts, lengths, strict=False)]


@rule("split.Tensor unsafe_split.Tensor")
def _split(call: OperatorCall, x: Tensor, length: Any, dim: int) -> list[Tensor]:
    """The number of parts is fixed, so the last must have from one element to `length`."""
    count = len(call.example)
    last = x.node.shape[dim] - read_size(length) * (count - 1)
    fits = at_most(last, read_size(length)) & at_least(last, int(count > 1))
    call.symbols.require(fits, f"axis {dim} of {x.node.shape} must split into {count} parts of {length}")
    return _split_at(call, x, [length] * (count - 1) + [expose(last)], dim)


@rule("tensor_split.tensor_indices_or_sections")
def _split_at_tensor(call: OperatorCall, x: Tensor, places: Any, dim: int) -> list[Tensor]:
    refuse(not places.ndim, "a number of parts that depends on data")
    ends = [None, *places, None]
    return [x[(slice(None),) * axis_of(x, dim) + (slice(*pair),)] for pair in pairwise(ends)]


@rule("chunk unsafe_chunk")
def _chunk(call: OperatorCall, x: Tensor, count: int, dim: int) -> list[Tensor]:
    return _split(call, x, expose(sizes.ceil_div(x.node.shape[dim], count)), dim)


@rule("cat concat concatenate")
def _join(call: OperatorCall, tensors: list[Tensor], dim: int) -> Any:
    """An empty vector joins a tensor of any rank."""
    parts = [call.typed(x) for x in tensors if x.node.shape != (ZERO,)] or [call.typed(tensors[0])]
    return parts[0] if len(parts) == 1 else joining.concat(parts, axis=dim if parts[0].ndim > 1 else 0)


@rule("pad")
def padded(call: OperatorCall, x: Tensor, widths: list[Any], mode: str, value: Any) -> Tensor:
    """The widths start from the last axis, and negative ones cut."""
    pairs, cuts = [[ZERO, ZERO] for _ in range(x.ndim)], []
    for k, width in enumerate(map(read_size, widths)):
        axis, simplify = x.ndim - 1 - k // 2, call.symbols.facts.simplify
        pairs[axis][k % 2], cut = simplify(sizes.maximum(width, 0)), simplify(sizes.maximum(-width, 0))
        if cut != 0:
            refuse(mode == "circular", "a negative width")
            cuts.append((axis, ZERO if k % 2 else cut, cut))
    ours = {"replicate": "edge", "circular": "wrap"}.get(mode, mode)
    fill = call.typed(0 if value is None else value)
    x = as_tensor(joining.pad(x, [tuple(map(expose, pair)) for pair in pairs], ours, constant_values=fill))
    for axis, start, cut in cuts:
        x = narrow(call, x, axis, expose(start), expose(x.node.shape[axis] - cut))
    return x


rule("constant_pad_nd")(lambda call, x, widths, value: padded(call, x, widths, "constant", value))
