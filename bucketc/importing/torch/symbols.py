"""PyTorch's symbolic sizes as ours, and how far to trust them.

PyTorch reasons as if no dynamic size were 0 or 1. So each size is first worked out by our own rules, which
hold everywhere. PyTorch's plainer form replaces it only with a requirement that the two are equal.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.frontend.context import require
from bucketc.frontend.data_sizes import measured, measured_with_sign
from bucketc.ir.graph.nodes import Node, Slice
from bucketc.ir.guard_messages import GUARD
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of, at_least, at_most, between, equal
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.float_sizes import FloatSize, compute
from bucketc.symbolic.ranges import MAX_SIZE, Dim
from bucketc.symbolic.sizes import ZERO, Atom, Shape, Size

# By the name of the sympy class.
_FOLDS: dict[str, Callable[[Size, Size], Size]] = {
    "Add": operator.add,
    "Mul": operator.mul,
    "FloorDiv": operator.floordiv,
    "CleanDiv": operator.floordiv,
    "Mod": operator.mod,
    "PythonMod": operator.mod,
    "Max": sizes.maximum,
    "Min": sizes.minimum,
}
_ROUNDINGS = {"FloorToInt": "floor", "CeilToInt": "ceil", "TruncToInt": "trunc", "RoundToInt": "round"}
_FLOAT_OPERATIONS = {
    "Add": "add",
    "Mul": "multiply",
    "IntTrueDiv": "divide",
    "FloatTrueDiv": "divide",
    "Max": "maximum",
    "Min": "minimum",
    "Abs": "abs",
    "OpaqueUnaryFn_sqrt": "sqrt",
    "TruncToFloat": "trunc",
}
RELATIONS: dict[str, Callable[[Size, Size], Condition]] = {
    "==": equal,
    "!=": lambda a, b: ~equal(a, b),
    "<=": at_most,
    ">=": at_least,
    "<": lambda a, b: at_most(a + 1, b),
    ">": lambda a, b: at_least(a, b + 1),
}


def read_range(bounds: Any, least: int | None = None) -> Dim:
    low = max(int(bounds.lower), 0) if bounds.lower.is_Integer else 0
    high = int(bounds.upper) if bounds.upper.is_Integer and bounds.upper < MAX_SIZE else None
    return Dim(low if least is None else least, high)


def expression(number: Any) -> Any:
    """The sympy form of a SymInt, SymFloat or SymBool."""
    return number.node.expr


class Symbols:
    def __init__(self, values: Mapping[Any, Size], ranges: Mapping[Atom, Dim]) -> None:
        """`values` has a size for each of PyTorch's symbols."""
        self.ranges = ranges
        self.is_final = False  # Whether something outside the graph relies on the sizes that were given so far.
        self._sizes: dict[Any, Size] = dict(values)
        self._items: dict[Any, Callable[[], Size]] = {}  # The symbols for which nothing has had to wait yet.
        self.facts = Facts({dim.size: declared.interval for dim, declared in ranges.items()})
        self._from_one, self._from_two = (
            self.facts.given({dim.size: Interval(least) for dim, each in ranges.items() if each.interval.high >= least})
            for least in (1, 2)
        )

    def size(self, number: Any) -> Size:
        """That of an int, a SymInt or a sympy expression."""
        if isinstance(number, int):
            return sizes.as_size(number)
        form = expression(number) if hasattr(number, "node") else number
        if form not in self._sizes:
            self._sizes[form] = sizes.named(self.facts.simplify(self._convert(form)))
        return self._sizes[form]

    def known_size(self, number: Any) -> Size | None:
        """None for a size from data that has not been defined."""
        return None if self._new_symbol(number) is not None else self.size(number)

    def _new_symbol(self, number: Any) -> Any:
        form = None if isinstance(number, int) else expression(number)
        is_new = form is not None and form.is_Symbol and form not in self._sizes and form not in self._items
        return form if is_new else None

    def define_shape(self, example: Any, shape: Shape) -> None:
        """PyTorch makes a symbol for each size that comes from data, and ours say what those are."""
        for number, size in zip(example.shape, shape, strict=False):
            if (symbol := self._new_symbol(number)) is not None:
                self._sizes[symbol] = size

    def define_item(self, number: Any, value: Node) -> None:
        """An integer in a tensor. What PyTorch has concluded of it is checked once it is read."""
        if (symbol := self._new_symbol(number)) is None:
            self.assume(equal(measured_with_sign(value), self.size(number)))
            return
        bounds = number.node.shape_env.var_to_range[symbol]
        low, high = (int(x) if x.is_Integer and abs(x) < MAX_SIZE else None for x in (bounds.lower, bounds.upper))

        def read() -> Size:
            size = measured_with_sign(value) if low is None or low < 0 else measured(value)
            self.require(holds := between(size, *Interval.of_ends(low, high)), f"the model asserts that {holds}")
            return size

        self._items[symbol] = read

    def knows(self, form: Any) -> bool:
        """Whether it speaks only of sizes, and not of strides or data."""
        return all(symbol in self._sizes for symbol in form.free_symbols)

    def shape(self, example: Any) -> Shape:
        return tuple(map(self.size, example.shape))

    def _convert(self, form: Any) -> Size:
        kind = type(form).__name__
        if form.is_Integer:
            return sizes.as_size(int(form))
        if form in self._items:
            return self._items[form]()
        if form.is_Symbol:
            raise UnsupportedError("a size that depends on data")
        if kind in _FOLDS:
            operands: list[Size] = list(map(self.size, form.args))
            return reduce(_FOLDS[kind], operands[1:], operands[0])
        if kind in ("Pow", "PowByNatural") and form.args[1].is_Integer and 0 <= form.args[1] <= 16:
            return sizes.product([self.size(form.args[0])] * int(form.args[1]))
        if kind in _ROUNDINGS:
            return self._float(form.args[0]).rounded(_ROUNDINGS[kind]).size
        raise UnsupportedError(f"the size {form}")

    def _float(self, form: Any) -> FloatSize:
        kind = type(form).__name__
        if form.is_integer or kind == "ToFloat":
            return FloatSize.of(self.size(form.args[0] if kind == "ToFloat" else form))
        if form.is_Number:
            return FloatSize.of(float(form))
        if kind in ("Pow", "FloatPow") and form.args[1].is_Number and float(form.args[1]) in (0.5, 2):
            base = self._float(form.args[0])
            return compute("sqrt", 64, base) if form.args[1] < 1 else compute("multiply", 64, base, base)
        if kind not in _FLOAT_OPERATIONS:
            raise UnsupportedError("a size that depends on data" if form.is_Symbol else f"a size from {form}")
        first, *others = map(self._float, form.args)
        step = partial(compute, _FLOAT_OPERATIONS[kind], 64)
        return reduce(step, others, first) if others else step(first)

    def define(self, number: Any, size: Size) -> None:
        """What the program rounds a float to. PyTorch's form may differ: it takes `n * 0.7 * 0.3` for `n * 0.21`."""
        form = expression(number)
        if (theirs := self.size(form)) == size:
            return
        if self.is_final or not form.is_Function:
            self.assume(equal(size, theirs))
        else:
            self._sizes = {other: each for other, each in self._sizes.items() if not other.has(form)} | {form: size}

    def condition(self, form: Any) -> Condition:
        if form.is_Relational:
            return RELATIONS[form.rel_op](self.size(form.lhs), self.size(form.rhs))
        match type(form).__name__:
            case "BooleanTrue":
                return ALWAYS
            case "BooleanFalse":
                return NEVER
            case "And":
                return all_of(map(self.condition, form.args))
            case "Or":
                return reduce(operator.or_, map(self.condition, form.args))
            case "Not":
                return ~self.condition(form.args[0])
        raise UnsupportedError(f"the condition {form}")

    def require(self, condition: Condition, message: str) -> None:
        if not condition.under(self.facts).is_true:
            require(condition, message)

    def assume(self, condition: Condition) -> None:
        """Something that held when the model was traced, and on which its graph may depend."""
        self.require(condition, f"{GUARD} {condition.under(self.facts)}")

    def differ_at_one(self, ours: Size, theirs: Size) -> bool:
        """Whether PyTorch's form is right from 2 up, but perhaps not at 1, as for the length of `x[:2]`."""
        return self._from_two.simplify(ours - theirs) == 0 and self._from_one.simplify(ours - theirs) != 0

    def settle(self, node: Node, theirs: Shape) -> Node:
        """The node, with PyTorch's sizes wherever that loses no call with a size of 1."""
        if node.shape == theirs:
            return node
        shape = []
        for size, proven in zip(map(self.facts.simplify, node.shape), theirs, strict=True):
            if size != proven and not self.differ_at_one(size, proven):
                self.require(equal(size, proven), f"{GUARD} {size} is {proven}")
                size = proven
            shape.append(size)
        if isinstance(node, Slice) or node.shape == tuple(shape):
            return replace(node, shape=tuple(shape)) if isinstance(node, Slice) else node
        return Slice((node,), tuple(shape), node.dtype, (ZERO,) * len(shape), (1,) * len(shape))

    def wrapped(self, index: Size, size: Size) -> Size:
        """An index that counts from the end if it is negative."""
        low, high = self.facts.bounds(index)
        if low < 0 <= high and self._from_one.bounds(index).high < 0:
            self.require(at_most(index, -1), f"{GUARD} the index {index} is negative")
            high = -1
        return index if low >= 0 else index + size if high < 0 else index + size * sizes.less(index, 0)
