"""Operators that make, copy or convert tensors."""

from __future__ import annotations

from functools import partial
from typing import Any

from bucketc.frontend.operations import creation, elementwise, views
from bucketc.frontend.tensor import Tensor, as_tensor, read_size
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least


@rule("clone contiguous alias detach lift_fresh lift_fresh_copy resolve_conj resolve_neg alias_copy detach_copy")
def _same(call: OperatorCall, x: Tensor) -> Tensor:
    return x


@rule("to _to_copy type_as")
def _convert(call: OperatorCall, x: Tensor, *placement: Any, dtype: Any = None, copy: bool = False) -> Tensor:
    return call.typed(x)


@rule("copy fill")
def _overwrite(call: OperatorCall, x: Tensor, source: Any, non_blocking: bool = False) -> Tensor:
    return Tensor(views.stretch(call.typed(source).node, x.node.shape))


@rule("full")
def _full(call: OperatorCall, shape: Any, value: Any, *, dtype: Any = None) -> Any:
    return views.broadcast_to(call.typed(value), shape)


def _filled(value: int, call: OperatorCall, shape: Any, *, dtype: Any = None) -> Any:
    return _full(call, shape, value)


def _filled_like(value: int, call: OperatorCall, x: Tensor, *, dtype: Any = None) -> Any:
    return _full(call, x.shape, value)


def _new_filled(value: int, call: OperatorCall, x: Tensor, shape: Any, *, dtype: Any = None) -> Any:
    return _full(call, shape, value)


for _name, _value in (("empty", 0), ("zeros", 0), ("ones", 1)):
    rule(_name)(partial(_filled, _value))
    rule(f"{_name}_like")(partial(_filled_like, _value))
    rule(f"new_{_name}")(partial(_new_filled, _value))
rule("zero")(partial(_filled_like, 0))
rule("empty_strided empty_permuted")(lambda call, shape, layout, *, dtype=None: _full(call, shape, 0))
rule("full_like")(lambda call, x, value, *, dtype=None: _full(call, x.shape, value))
rule("new_full")(lambda call, x, shape, value, *, dtype=None: _full(call, shape, value))
rule("scalar_tensor")(lambda call, value, *, dtype=None: call.typed(value))
rule("tril")(lambda call, x, diagonal: creation.tril(x, k=diagonal))
rule("triu")(lambda call, x, diagonal: creation.triu(x, k=diagonal))
rule("eye")(lambda call, rows, columns=None, *, dtype=None: creation.eye(rows, columns, dtype=call.dtype))


@rule("linspace")
def _linspace(call: OperatorCall, start: Any, stop: Any, count: Any, *, dtype: Any = None) -> Any:
    """The ends take the result's dtype first, and each half is counted from its own end."""
    wide = call.dtype.widened if call.dtype.is_float else float64
    first, last = (converted(call.typed(each), wide) for each in (start, stop))
    places, step = creation.arange(count), (last - first) / elementwise.maximum(count - 1, 1)
    rising, falling = first + step * converted(places, wide), last - step * converted(count - 1 - places, wide)
    return call.typed(elementwise.where(places < elementwise.maximum(count // 2, 1), rising, falling))


@rule("arange")
def _arange(call: OperatorCall, *bounds: Any, dtype: Any = None) -> Any:
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    start, stop, step = (int(x) if isinstance(x, float) and x.is_integer() else x for x in (start, stop, step))
    if any(as_tensor(each).dtype.is_float for each in (start, stop, step)):
        wide = float64 if call.dtype.is_float else int64  # For integers, the start and the step are cut first.
        places = Tensor(g.cast(g.iota(call.shape, 0), wide))
        return call.typed(places * converted(step, wide) + converted(start, wide))
    refuse(not isinstance(step, int), "a dynamic step")
    span = (read_size(stop) - read_size(start)) * (1 if step > 0 else -1)
    call.symbols.require(at_least(span, 0), f"the range from {start} to {stop} runs against its step")
    values = Tensor(g.iota((sizes.ceil_div(span, abs(step)),), 0))
    values = values if step == 1 else values * step
    return call.typed(values if isinstance(start, int) and start == 0 else values + start)
