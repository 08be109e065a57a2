"""Prints values, as scalars or as vectors."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from bucketc.ir.dtypes import DType, bfloat16, bool_, float16, float32, float64, int64
from bucketc.ir.kernel.values import Apply, Const, Value
from bucketc.ir.kernel.walker import Walker
from bucketc.ir.ops import OPS
from bucketc.ir.targets import Cpu

# The instruction for floats, signed ints and unsigned ints.
_INSTRUCTIONS = {
    "add": ("fadd", "add", "add"),
    "subtract": ("fsub", "sub", "sub"),
    "multiply": ("fmul", "mul", "mul"),
    "divide": ("fdiv", "", ""),
    "quotient": ("", "sdiv", "udiv"),
    "leftover": ("", "srem", "urem"),
    "bitwise_and": ("", "and", "and"),
    "bitwise_or": ("", "or", "or"),
    "bitwise_xor": ("", "xor", "xor"),
    "bitwise_left_shift": ("", "shl", "shl"),
    "bitwise_right_shift": ("", "ashr", "lshr"),
    "equal": ("fcmp oeq", "icmp eq", "icmp eq"),
    "not_equal": ("fcmp une", "icmp ne", "icmp ne"),
    "less": ("fcmp olt", "icmp slt", "icmp ult"),
    "less_equal": ("fcmp ole", "icmp sle", "icmp ule"),
}
_INTRINSICS = {name: name for name in ("floor", "ceil", "trunc", "sqrt", "copysign", "fma")}
_INTRINSICS |= {"abs": "fabs", "round": "rint", "multiply_add": "fmuladd"}
_CHOICES = {"where", "maximum", "minimum", "negative", "abs", "copysign"}
_ARITHMETIC = {*_CHOICES, "add", "subtract", "multiply", "divide", "sqrt", "fma", "multiply_add", "scaled"}


class Held(NamedTuple):
    """A vector, or a scalar. With a `step`, the scalar is lane 0's value, and each lane has that much more.

    A step that only the call knows is the name of a scalar. So is `first`, for a mask of so many first lanes.
    """

    text: str
    is_vector: bool = False
    step: int | str = 0
    first: str = ""

    @property
    def varies(self) -> bool:
        return self.is_vector or bool(self.step)


def element_type(dtype: DType) -> str:
    if dtype.is_float:
        return "double" if dtype is float64 else "float"
    return "i1" if dtype is bool_ else f"i{dtype.bits}"


def _constant(constant: Const) -> str:
    if constant.dtype.is_float:
        return f"0x{struct.pack('>d', constant.value).hex()}"
    return str(constant.value) if constant.dtype is not bool_ else "true" if constant.value else "false"


class ExpressionPrinter(Walker[Held]):
    def __init__(self, lanes: int, cpu: Cpu) -> None:
        super().__init__()
        self.lanes, self.cpu = lanes, cpu
        self.lines: list[str] = []
        self.outside: dict[str, str] = {}  # Declarations and helper functions, by name.
        self.block, self._count = "entry", 0
        self.bfloats: set[Value] = set()  # Floats that bfloat16 holds exactly.
        self._from_bfloats: set[Value] = set()  # Where one of these is NaN, its low half is zero.

    def fresh(self, prefix: str = "v") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def new(self, text: str) -> str:
        self.lines.append(f"  %{(name := self.fresh())} = {text}")
        return f"%{name}"

    def let(self, text: str) -> str:
        """For an instruction with no effects, which need not be repeated."""
        if text not in self.known:
            self.known[text] = Held(self.new(text))
        return self.known[text].text

    def start(self, block: str) -> None:
        self.block = block
        self.lines.append(f"{block}:")

    def type(self, element: str, is_vector: bool = True) -> str:
        return f"<{self.lanes} x {element}>" if is_vector else element

    def counting(self, element: str, numbers: Sequence[object]) -> str:
        return "<" + ", ".join(f"{element} {number}" for number in numbers) + ">"

    def spread(self, text: str, element: str, is_vector: bool = True) -> str:
        """A scalar in every lane."""
        if not is_vector:
            return text
        if not text.startswith("%"):
            return f"splat ({element} {text})"
        first = self.let(f"insertelement {(kind := self.type(element))} poison, {element} {text}, i32 0")
        return self.let(f"shufflevector {kind} {first}, {kind} poison, {self.type('i32')} zeroinitializer")

    def as_vector(self, held: Held, element: str, is_vector: bool = True) -> str:
        if held.is_vector or not is_vector:
            return held.text
        if not held.step:
            return self.spread(held.text, element)
        if isinstance(held.step, str):
            numbers = self.counting(element, range(self.lanes))
            steps = self.let(f"mul {self.type(element)} {self.spread(held.step, element)}, {numbers}")
        else:
            steps = self.counting(element, [k * held.step for k in range(self.lanes)])
        return self.let(f"add {self.type(element)} {self.spread(held.text, element)}, {steps}")

    def typed(self, value: Value, is_vector: bool) -> str:
        element = element_type(value.dtype)
        return f"{self.type(element, is_vector)} {self.as_vector(self[value], element, is_vector)}"

    def call(self, result: str, name: str, args: Sequence[tuple[str, str]]) -> str:
        """The text of a call to an outside function. An argument is its type and its value."""
        self.outside.setdefault(name, f"declare {result} @{name}({', '.join(kind for kind, _ in args)})")
        return f"call {result} @{name}({', '.join(map(' '.join, args))})"

    def suffix(self, element: str, is_vector: bool = True) -> str:
        return f"v{self.lanes}" * is_vector + {"float": "f32", "double": "f64"}.get(element, element)

    def any_lane(self, mask: Held) -> str:
        if not mask.is_vector:
            return mask.text
        return self.let(self.call("i1", f"llvm.vector.reduce.or.{self.suffix('i1')}", [(self.type("i1"), mask.text)]))

    def define(self, value: Value, args: list[Held]) -> Held:
        self._note(value)
        if isinstance(value, Const):
            return Held(_constant(value))
        assert isinstance(value, Apply)
        is_vector = any(arg.varies for arg in args)
        if is_vector and not any(arg.is_vector for arg in args) and (index := self._index(value, args)):
            return index
        texts = [
            self.as_vector(held, element_type(x.dtype), is_vector) for held, x in zip(args, value.args, strict=True)
        ]
        return Held(self._apply(value, texts, is_vector), is_vector, first=self._first_lanes(value, args))

    def _first_lanes(self, value: Apply, args: Sequence[Held]) -> str:
        """A mask of the first lanes is still one under a condition that is the same in all."""
        mask, other = sorted((args[0], args[-1]), key=lambda held: not held.first)
        if value.op != "bitwise_and" or not mask.first or other.varies:
            return ""
        return self.let(f"select i1 {other.text}, i32 {mask.first}, i32 0")

    def _note(self, value: Value) -> None:
        """Arithmetic gives a NaN that it was given, or else the default one."""
        if value.dtype is not float32:
            return
        floats = [arg for arg in value.args if arg.dtype is float32]
        if isinstance(value, Const):
            is_bfloat, is_tame = struct.pack(">f", value.value).endswith(b"\0\0"), value.value == value.value
        else:
            assert isinstance(value, Apply)
            is_bfloat = value.op == "round_bfloat16" or (value.op in _CHOICES and self.bfloats.issuperset(floats))
            is_tame = value.op in _ARITHMETIC and all(x in self.bfloats or x in self._from_bfloats for x in floats)
            is_tame |= value.op == "cast" and not value.args[0].dtype.is_float
        if is_bfloat or is_tame:
            (self.bfloats if is_bfloat else self._from_bfloats).add(value)

    def _index(self, value: Apply, args: Sequence[Held]) -> Held | None:
        """Arithmetic that keeps the lanes evenly spaced, so that an access stays one piece of memory."""
        a, b, source = args[0], args[-1], value.args[0].dtype
        if source.kind != "i":
            return None
        if value.op == "less" and (a.step, b.step) == (1, 0):
            kind = element_type(source)
            left = self._intrinsic("ssub.sat", kind, [b.text, a.text], False)
            for end, limit in (("smin", self.lanes), ("smax", 0)):
                left = self.let(self.call(kind, f"llvm.{end}.{kind}", [(kind, left), (kind, str(limit))]))
            count = left if kind == "i32" else self._convert(left, source, "i32")
            numbers, ends = self.counting("i32", range(self.lanes)), self.spread(count, "i32")
            return Held(self.let(f"icmp slt {self.type('i32')} {numbers}, {ends}"), True, first=count)
        step = self._step(value, a, b)
        return Held(self._apply(value, [each.text for each in args], False), False, step) if step else None

    def _step(self, value: Apply, a: Held, b: Held) -> int | str:
        """That of the result, or 0 if it has none. One that is not a constant is followed only in offsets."""
        if value.op == "cast":
            return a.step if value.dtype is int64 and value.args[0].dtype.bits < 64 else 0
        if value.op in ("add", "subtract"):
            x, y = a.step, b.step
        elif value.op == "multiply" and not (a.step and b.step):
            factor = value.args[bool(a.step)]
            x, y = a.step or b.step, int(factor.value) if isinstance(factor, Const) else self[factor].text
        else:
            return 0
        if isinstance(x, int) and isinstance(y, int):
            return {"add": x + y, "subtract": x - y, "multiply": x * y}[value.op]
        return self._apply(value, [str(x), str(y)], False) if value.dtype is int64 else 0

    def _convert(self, x: str, source: DType, element: str) -> str:
        return self.let(
            f"{'trunc' if source.bits > int(element[1:]) else 'sext'} {element_type(source)} {x} to {element}"
        )

    def _apply(self, value: Apply, args: list[str], is_vector: bool) -> str:
        op, source = value.op, value.args[-1].dtype
        element, way = element_type(source), {"f": 0, "i": 1}.get(source.kind, 2)
        kind, flags = self.type(element, is_vector), self.type("i1", is_vector)
        if op in _INSTRUCTIONS:
            return self.let(f"{_INSTRUCTIONS[op][way]} {kind} {args[0]}, {args[1]}")
        if op in _INTRINSICS:
            return self._intrinsic(_INTRINSICS[op], element, args, is_vector)
        match op:
            case "negative":
                return self.let(
                    f"fneg {kind} {args[0]}" if source.is_float else f"sub {kind} zeroinitializer, {args[0]}"
                )
            case "bitwise_invert":
                return self.let(f"xor {kind} {args[0]}, {self.spread('-1', element, is_vector)}")
            case "where":
                return self.let(f"select {flags} {args[0]}, {kind} {args[1]}, {kind} {args[2]}")
            case "maximum" | "minimum" if source.is_float:
                # The first choice is one instruction, and keeps a NaN in `b`.
                a, b = args
                first = self.let(f"fcmp {'ogt' if op == 'maximum' else 'olt'} {kind} {a}, {b}")
                either = self.let(f"select {flags} {first}, {kind} {a}, {kind} {b}")
                if not any(isinstance(x, Const) for x in value.args):  # LLVM would join the choices into a slower one.
                    either = self.fenced(either, element, is_vector)
                is_nan = self.let(f"fcmp uno {kind} {a}, {a}")
                return self.let(f"select {flags} {is_nan}, {kind} {a}, {kind} {either}")
            case "maximum" | "minimum":
                return self._intrinsic("su"[way - 1] + op[:3], element, args, is_vector)
            case "cast":
                return self._cast(args[0], source, value.dtype, is_vector)
            case "bitcast":
                return self.let(f"bitcast {kind} {args[0]} to {self.type(element_type(value.dtype), is_vector)}")
            case "round_float16":
                return self.widen(self.narrow(value.args[0], float16, is_vector), float16, is_vector)
            case "round_bfloat16":
                bits = self._with("and", self._nearest_bfloat(value.args[0], is_vector), -1 << 16, is_vector)
                return self._change("bitcast", bits, "i32", "float", is_vector)
            case "add_dot_bytes":
                name, operands = f"llvm.x86.avx512.vpdpbusd.{32 * self.lanes}", (args[2], *args[:2])
                return self.let(self.call(kind, name, [(kind, x) for x in operands]))
            case "scaled":
                return self._scaled(args[0], args[1], is_vector)
            case "sin_if" | "cos_if":
                return self._rarely(op[:3] + "f" * (source is float32), element, args, is_vector)
        return self._library(OPS[op].libm + "f" * (source is float32), element, args, is_vector)

    def _intrinsic(self, name: str, element: str, args: Sequence[str], is_vector: bool) -> str:
        kind = self.type(element, is_vector)
        return self.let(self.call(kind, f"llvm.{name}.{self.suffix(element, is_vector)}", [(kind, x) for x in args]))

    def fenced(self, x: str, element: str, is_vector: bool) -> str:
        """The same float, which LLVM does not look behind."""
        return self._intrinsic("arithmetic.fence", element, [x], is_vector)

    def _library(self, name: str, element: str, args: Sequence[str], is_vector: bool) -> str:
        """A function of C's maths library, one lane after another."""
        if not is_vector:
            return self.let(self.call(element, name, [(element, x) for x in args]))
        kind, numbers = self.type(element), range(len(args))
        lines = [
            f"define internal {kind} @each_{name}({', '.join(f'{kind} %x{k}' for k in numbers)}) noinline {{",
            "entry:",
            *(f"  %all{k} = alloca {kind}\n  store {kind} %x{k}, ptr %all{k}" for k in numbers),
            "  br label %again\nagain:\n  %lane = phi i32 [0, %entry], [%next, %again]",
            *(f"  %at{k} = getelementptr {element}, ptr %all{k}, i32 %lane" for k in numbers),
            *(f"  %own{k} = load {element}, ptr %at{k}" for k in numbers),
            f"  %result = {self.call(element, name, [(element, f'%own{k}') for k in numbers])}",
            f"  store {element} %result, ptr %at0",
            f"  %next = add i32 %lane, 1\n  %more = icmp ult i32 %next, {self.lanes}",
            "  br i1 %more, label %again, label %done\ndone:",
            f"  %after = load {kind}, ptr %all0\n  ret {kind} %after\n}}",
        ]
        self.outside[f"each_{name}"] = "\n".join(lines)
        return self.let(f"call {kind} @each_{name}({', '.join(f'{kind} {x}' for x in args)})")

    def _rarely(self, name: str, element: str, args: Sequence[str], is_vector: bool) -> str:
        """The library's function where it is wanted. It is not called if no lane wants it."""
        wanted, x, otherwise = args
        kind, slow, after, before = self.type(element, is_vector), self.fresh("slow"), self.fresh("after"), self.block
        self.lines.append(f"  br i1 {self.any_lane(Held(wanted, is_vector))}, label %{slow}, label %{after}")
        self.start(slow)
        with self.scope():
            exact = self._library(name, element, [x], is_vector)
            mixed = self.let(f"select {self.type('i1', is_vector)} {wanted}, {kind} {exact}, {kind} {otherwise}")
        self.lines.append(f"  br label %{after}")
        self.start(after)
        return self.new(f"phi {kind} [{otherwise}, %{before}], [{mixed}, %{slow}]")

    def _scaled(self, x: str, power: str, is_vector: bool) -> str:
        floats, ints = self.type("float", is_vector), self.type("i32", is_vector)
        if is_vector and self.lanes == 16 and self.cpu.vector_bytes == 64:
            args = [
                (floats, x),
                (floats, power),
                (floats, x),
                ("i16", "-1"),
                ("i32", "4"),
            ]  # All lanes, usual rounding.
            return self.let(self.call(floats, "llvm.x86.avx512.mask.scalef.ps.512", args))

        # In two halves, each of which is a normal float. Adding 1.5 * 2**23 leaves the power in the low bits.
        shifted = self.let(
            f"fadd {floats} {power}, {self.spread(_constant(Const(3 << 22, float32)), 'float', is_vector)}"
        )
        both = self._with("sub", self.let(f"bitcast {floats} {shifted} to {ints}"), 0x4B400000 - 2 * 127, is_vector)
        half = self._with("lshr", both, 1, is_vector)
        for exponent in (half, self.let(f"sub {ints} {both}, {half}")):
            factor = self.let(f"bitcast {ints} {self._with('shl', exponent, 23, is_vector)} to {floats}")
            x = self.let(f"fmul {floats} {x}, {factor}")
        return x

    def _cast(self, x: str, source: DType, to: DType, is_vector: bool) -> str:
        old, new = element_type(source), element_type(to)
        if old == new:
            return x
        if source.is_float and to.is_float:
            way = "fpext" if to is float64 else "fptrunc"
        elif source.is_float:
            way = "fptosi" if to.kind == "i" else "fptoui"
        elif to.is_float:
            way = "sitofp" if source.kind == "i" else "uitofp"
        else:
            way = "trunc" if int(new[1:]) < int(old[1:]) else "sext" if source.kind == "i" else "zext"
        return self._change(way, x, old, new, is_vector)

    def _change(self, way: str, x: str, old: str, new: str, is_vector: bool) -> str:
        return self.let(f"{way} {self.type(old, is_vector)} {x} to {self.type(new, is_vector)}")

    def widen(self, stored: str, dtype: DType, is_vector: bool) -> str:
        if dtype is float16:
            return self._change(
                "fpext", self._change("bitcast", stored, "i16", "half", is_vector), "half", "float", is_vector
            )
        if dtype is bfloat16:
            bits = self._change("zext", stored, "i16", "i32", is_vector)
            return self._change("bitcast", self._with("shl", bits, 16, is_vector), "i32", "float", is_vector)
        return self.let(f"icmp ne {self.type('i8', is_vector)} {stored}, zeroinitializer") if dtype is bool_ else stored

    def narrow(self, value: Value, dtype: DType, is_vector: bool) -> str:
        """As memory of that dtype holds it."""
        if dtype is bfloat16:
            top = self._with("lshr", self._nearest_bfloat(value, is_vector), 16, is_vector)
            return self._change("trunc", top, "i32", "i16", is_vector)
        x = self.as_vector(self[value], element_type(value.dtype), is_vector)
        if dtype is float16:
            # LLVM may otherwise go straight from a double, by a library function that not every process has.
            fenced = self.fenced(x, "float", is_vector)
            half = self._change("fptrunc", fenced, "float", "half", is_vector)
            return self._change("bitcast", half, "half", "i16", is_vector)
        return self._change("zext", x, "i1", "i8", is_vector) if dtype is bool_ else x

    def _nearest_bfloat(self, value: Value, is_vector: bool) -> str:
        """In the high half of an integer."""
        x, ints = self.as_vector(self[value], "float", is_vector), self.type("i32", is_vector)
        bits = self._change("bitcast", x, "float", "i32", is_vector)
        if value in self.bfloats:
            return bits
        # Round to nearest even by adding just under half a unit, and the last kept bit.
        last = self._with("and", self._with("lshr", bits, 16, is_vector), 1, is_vector)
        nearest = self.let(f"add {ints} {self._with('add', bits, 0x7FFF, is_vector)}, {last}")
        if value in self._from_bfloats:
            return nearest
        is_nan = self.let(f"fcmp uno {self.type('float', is_vector)} {x}, {x}")
        nan = self.spread(str(0x7FC0 << 16), "i32", is_vector)
        return self.let(f"select {self.type('i1', is_vector)} {is_nan}, {ints} {nan}, {ints} {nearest}")

    def _with(self, instruction: str, x: str, number: int, is_vector: bool) -> str:
        return self.let(
            f"{instruction} {self.type('i32', is_vector)} {x}, {self.spread(str(number), 'i32', is_vector)}"
        )
