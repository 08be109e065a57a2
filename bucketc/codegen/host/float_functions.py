"""The native form of the functions in symbolic/float_functions.py, on words that hold ordinals."""

from __future__ import annotations

from typing import Any

from llvmlite import ir

from bucketc.symbolic.float_functions import ROUNDINGS, ordinal

_WORD, _DOUBLE = ir.IntType(64), ir.DoubleType()
_INFINITY = ordinal(float("inf"))


def emit_float_function(b: Any, op: str, *words: Any) -> Any:
    """`b` is llvmlite's builder."""
    if op == "float":
        return _ordinal(b, b.sitofp(words[0], _DOUBLE))
    x, *others = (_float_at(b, word) for word in words)
    if op in ROUNDINGS:
        return _rounded(b, op, x)
    if op == "float32":
        return _ordinal(b, b.fpext(b.fptrunc(x, ir.FloatType()), _DOUBLE))
    return _ordinal(b, _intrinsic(b, "llvm.sqrt.f64", _DOUBLE, x) if op == "fsqrt" else getattr(b, op)(x, *others))


def _intrinsic(b: Any, name: str, result: Any, x: Any) -> Any:
    return b.call(b.module.globals.get(name) or ir.Function(b.module, ir.FunctionType(result, [_DOUBLE]), name), [x])


def _float_at(b: Any, word: Any) -> Any:
    is_negative = b.icmp_signed("<", word, _WORD(0))
    bits = b.select(is_negative, b.neg(word), word)
    value = b.bitcast(b.select(b.icmp_unsigned("<", bits, _WORD(_INFINITY)), bits, _WORD(_INFINITY)), _DOUBLE)
    return b.select(is_negative, b.fneg(value), value)


def _ordinal(b: Any, x: Any) -> Any:
    bits = b.and_(b.bitcast(x, _WORD), _WORD((1 << 63) - 1))
    return b.select(
        b.fcmp_ordered(">", x, _DOUBLE(0)), bits, b.select(b.fcmp_ordered("<", x, _DOUBLE(0)), b.neg(bits), _WORD(0))
    )


def _rounded(b: Any, how: str, x: Any) -> Any:
    """From what truncation leaves. LLVM's own roundings call the maths library on some processors."""
    whole = _intrinsic(b, "llvm.fptosi.sat.i64.f64", _WORD, x)
    rest = b.fsub(x, b.sitofp(whole, _DOUBLE))
    size = _intrinsic(b, "llvm.fabs.f64", _DOUBLE, rest)
    sign = b.select(b.fcmp_ordered("<", rest, _DOUBLE(0)), _WORD(-1), _WORD(1))
    if how == "round":
        is_tie = b.and_(b.fcmp_ordered("==", size, _DOUBLE(0.5)), b.trunc(whole, ir.IntType(1)))
        moves = b.or_(b.fcmp_ordered(">", size, _DOUBLE(0.5)), is_tie)
    else:
        moves = b.fcmp_ordered({"floor": "<", "ceil": ">", "trunc": "false"}[how], rest, _DOUBLE(0))
    is_saturated = b.fcmp_ordered(">=", size, _DOUBLE(1))
    return b.select(b.and_(moves, b.not_(is_saturated)), b.add(whole, sign), whole)
