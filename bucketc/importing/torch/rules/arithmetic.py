"""Elementwise operators, with PyTorch's promotion, and those on single numbers."""

from __future__ import annotations

import math
from collections.abc import Container
from functools import partial
from typing import Any

from bucketc.frontend.operations import elementwise as ops
from bucketc.frontend.operations import nn
from bucketc.frontend.tensor import OPERATIONS, Tensor, as_tensor, expose, read_size
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.library import is_tensor, pytorch
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, refuse, rule
from bucketc.importing.torch.scalars import as_condition
from bucketc.importing.torch.symbols import expression
from bucketc.ir.dtypes import DType, as_dtype
from bucketc.ir.graph.nodes import combine
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import between, equal
from bucketc.symbolic.facts import Interval

_SAME_NAMES = """abs acos acosh asin asinh atan atan2 atanh bitwise_and bitwise_left_shift bitwise_or
    bitwise_right_shift bitwise_xor copysign cos cosh erf exp expm1 hypot log log10 log1p log2 logaddexp
    maximum minimum nextafter positive reciprocal relu remainder rsqrt sigmoid sin sinh sqrt square tan tanh"""
# Their operands take the dtype of the result.
_PROMOTING = {name: name for name in _SAME_NAMES.split()} | {
    "neg": "negative",
    "bitwise_not": "bitwise_invert",
    "__and__": "bitwise_and",
    "__or__": "bitwise_or",
    "__xor__": "bitwise_xor",
    "__lshift__": "bitwise_left_shift",
    "__rshift__": "bitwise_right_shift",
    "max.other": "maximum",
    "min.other": "minimum",
}
_COMPARISONS = {"eq": "equal", "ne": "not_equal", "lt": "less", "le": "less_equal"}
_COMPARISONS |= {"gt": "greater", "ge": "greater_equal"}
_TESTS = "isnan isinf isfinite signbit logical_and logical_or logical_xor logical_not"


def _common_dtype(call: OperatorCall) -> DType:
    """That of the first two operands. A symbolic number counts as a Python one of its kind."""
    torch = pytorch()
    plain = {torch.SymInt: 1, torch.SymFloat: 1.0, torch.SymBool: True}
    return as_dtype(torch.result_type(*(plain.get(type(each), each) for each in call.operands[:2])))


def _promoted(call: OperatorCall, *operands: Any, unrounded: Container[int] = ()) -> list[Any]:
    """A number, or a tensor of rank 0 on the host, is not rounded to 16 bits at the places in `unrounded`."""
    is_pair = call.in_place and len(call.operands) > 1 and is_tensor(call.operands[1])
    dtype = _common_dtype(call) if is_pair else call.dtype

    def is_kept(k: int, x: Any) -> bool:
        is_scalar = as_tensor(x).weak or (not x.ndim and x.dtype is not dtype and call.operands[k].is_cpu)
        return dtype.is_narrow and k in unrounded and is_scalar

    kept = [is_kept(k, x) for k, x in enumerate(operands)]
    kept[0] &= not all(kept)
    return [
        Tensor(converted(x, dtype.widened).node, weak=True) if keeps else converted(x, dtype)
        for x, keeps in zip(operands, kept, strict=True)
    ]


def _factors(call: OperatorCall, a: Any, b: Any) -> list[Any]:
    return _promoted(call, a, b, unrounded=(0, 1) if call.example.is_cuda else (1,))


def _promoting(name: str, call: OperatorCall, *operands: Any) -> Any:
    return OPERATIONS[name](*_promoted(call, *operands))


def _comparison(name: str, call: OperatorCall, a: Any, b: Any) -> Any:
    return OPERATIONS[name](*(converted(x, _common_dtype(call)) for x in (a, b)))


def _test(name: str, call: OperatorCall, *operands: Tensor) -> Any:
    return OPERATIONS[name](*operands)


def _rounding(name: str, call: OperatorCall, x: Tensor) -> Any:
    return OPERATIONS[name](x) if x.dtype.is_float else x


for _way, _names in (
    (_promoting, _PROMOTING),
    (_comparison, _COMPARISONS),
    (_test, {name: name for name in _TESTS.split()}),
    (_rounding, {"ceil": "ceil", "floor": "floor", "trunc": "trunc", "round.default": "round"}),
):
    for _theirs, _ours in _names.items():
        rule(_theirs)(partial(_way, _ours))


def _is_one(factor: Any) -> bool:
    return isinstance(factor, int | float) and factor == 1


def scaled(x: Any, factor: Any) -> Any:
    return x if _is_one(factor) else x * factor


def _sum(name: str, call: OperatorCall, a: Any, b: Any, alpha: Any, is_swapped: bool = False) -> Any:
    a, b = _promoted(call, a, b, unrounded=(0, 1) if call.example.is_cuda else ())[:: -1 if is_swapped else 1]
    if _is_one(alpha):
        return OPERATIONS[name](a, b)
    wide = (b if a.weak else a).dtype.widened  # It is rounded once.
    return call.typed(OPERATIONS[name](converted(a, wide), converted(b, wide) * converted(alpha, wide)))


rule("mul multiply")(lambda call, a, b: call.typed(a) if _is_one(b) else ops.multiply(*_factors(call, a, b)))
rule("add")(lambda call, a, b, alpha=1: _sum("add", call, a, b, alpha))
rule("sub subtract")(lambda call, a, b, alpha=1: _sum("subtract", call, a, b, alpha))
rule("rsub")(lambda call, a, b, alpha=1: _sum("subtract", call, a, b, alpha, is_swapped=True))


@rule("div divide true_divide")
def _divide(call: OperatorCall, a: Any, b: Any, *, rounding_mode: str | None = None) -> Any:
    if rounding_mode is None:
        return ops.divide(*_factors(call, a, b))
    a, b = _promoted(call, a, b, unrounded=(1,))
    if rounding_mode == "floor":
        return a // b
    if not a.dtype.is_float:
        return (a - _fmod(call, a, b)) // b
    return call.typed(ops.trunc(converted(a, b.dtype) / b))


rule("floor_divide")(lambda call, a, b: _divide(call, a, b, rounding_mode="floor"))


@rule("fmod")
def _fmod(call: OperatorCall, a: Any, b: Any) -> Any:
    a, b = _promoted(call, a, b)
    if call.dtype.is_float:
        return ops.copysign(abs(a) % abs(b), a)
    rest = a % b
    return ops.where((rest != 0) & ((a < 0) != (b < 0)), rest - b, rest)


@rule("pow")
def _power(call: OperatorCall, base: Any, exponent: Any) -> Any:
    known = exponent if isinstance(exponent, int | float) else None
    base, exponent = _promoted(call, base, exponent)
    if known in (2, 3):
        return base * base if known == 2 else call.typed(converted(base, call.dtype.widened) * base * base)
    if call.dtype.is_float and known in (0.5, -0.5, -1):
        return {0.5: ops.sqrt, -0.5: ops.rsqrt, -1: ops.reciprocal}[known](base)
    return ops.pow(base, exponent)


@rule("sign sgn")
def _sign(call: OperatorCall, x: Tensor) -> Any:
    """PyTorch gives 0 for NaN."""
    return x if x.dtype.kind == "b" else call.typed(x > 0) - call.typed(x < 0)


@rule("where.self where.ScalarSelf where.ScalarOther where.Scalar")
def _where(call: OperatorCall, condition: Tensor, a: Any, b: Any) -> Any:
    return ops.where(condition, call.typed(a), call.typed(b))


@rule("masked_fill")
def _masked_fill(call: OperatorCall, x: Tensor, mask: Tensor, value: Any) -> Any:
    return ops.where(mask, call.typed(value), x)


@rule("clamp clip hardtanh")
def _clamp(call: OperatorCall, x: Tensor, low: Any, high: Any) -> Any:
    def bound(given: Any) -> Any:
        return call.typed(given) if as_tensor(given).weak else _promoted(call, x, given)[1]

    return call.typed(ops.clip(call.typed(x), *(None if each is None else bound(each) for each in (low, high))))


rule("clamp_min")(lambda call, x, low: _clamp(call, x, low, None))
rule("clamp_max")(lambda call, x, high: _clamp(call, x, None, high))
rule("gelu")(lambda call, x, *, approximate="none": nn.gelu(x, approximate))
rule("silu")(lambda call, x: nn.silu(x))
rule("exp2")(lambda call, x: ops.pow(2.0, call.typed(x)))


@rule("sym_size.int size.int")
def _size(call: OperatorCall, x: Tensor, dim: int) -> Any:
    return x.shape[axis_of(x, dim)]


@rule("sym_numel")
def _count(call: OperatorCall, x: Tensor) -> Any:
    return expose(sizes.product(x.node.shape))


@rule("item _local_scalar_dense")
def _item(call: OperatorCall, x: Tensor) -> Any:
    """The number stays on the device, unless a shape or an assertion comes to need it."""
    if isinstance(call.example, int | float):
        return call.example
    form = expression(call.example)
    if form.is_Number and math.isfinite(form):  # PyTorch has fixed it, and checks that it stays so.
        return int(form) if form.is_Integer else float(form)
    wide = as_dtype({"f": "float64", "b": "bool"}.get(x.dtype.kind, "int64"))
    number = converted(x.reshape(()), wide).node
    if wide.is_int:
        call.symbols.define_item(call.example, number)
    return Tensor(number, weak=True)


@rule("sym_constrain_range sym_constrain_range_for_size")
def _constrain(call: OperatorCall, size: Any, *, min: int | None = None, max: int | None = None) -> None:
    own = call.symbols.size(call.operands[0])
    _assert(call, between(own, *Interval.of_ends(min, max)), "")


@rule("_assert_scalar")
def _assert(call: OperatorCall, condition: Any, message: str) -> None:
    holds = as_condition(condition)
    call.symbols.require(holds, f"the model asserts that {holds}")


@rule("_assert_tensor_metadata")
def _assert_metadata(call: OperatorCall, x: Tensor, size: Any, stride: Any, dtype: Any) -> None:
    refuse(dtype is not None and as_dtype(dtype) is not x.dtype, "another dtype than it asserts")
    for ours, theirs in zip(x.shape, size or (), strict=False):
        _assert(call, equal(read_size(ours), read_size(theirs)), "")


@rule("promote_types result_type can_cast")
def _about_dtypes(call: OperatorCall, *arguments: Any) -> None:
    """Export leaves the question in the graph, and its answer in the operators that use it."""


def _skipping_nan(name: str, call: OperatorCall, a: Any, b: Any) -> Any:
    a, b = _promoted(call, a, b)
    return ops.where(a != a, b, ops.where(b != b, a, OPERATIONS[name](a, b)))


rule("fmax")(partial(_skipping_nan, "maximum"))
rule("fmin")(partial(_skipping_nan, "minimum"))
rule("erfc")(lambda call, x: Tensor(combine("erfc", call.typed(x).node)))
rule("angle")(lambda call, x: call.typed(ops.where(x != x, math.nan, ops.where(x < 0, math.pi, 0.0))))


@rule("round.decimals")
def _round_to_decimals(call: OperatorCall, x: Tensor, *, decimals: int) -> Any:
    wide, power = converted(x, x.dtype.widened), 10.0 ** abs(decimals)
    return call.typed(ops.round(wide / power) * power if decimals < 0 else ops.round(wide * power) / power)
