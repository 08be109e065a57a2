"""Works out the small tensors that depend on nothing but constants and sizes, as shapes and axes do.

Operators build ordinary graph nodes, and the folding is done on those, so it serves every operator.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from bucketc.errors import UnsupportedError
from bucketc.frontend.context import once, require
from bucketc.frontend.data_sizes import measured_with_sign
from bucketc.frontend.rounded_sizes import require_limits
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.reading import constant
from bucketc.ir import dtypes
from bucketc.ir.dtypes import NDArray, bool_, int64
from bucketc.ir.graph import indexed as ix
from bucketc.ir.graph import nodes as g
from bucketc.reference.evaluator import evaluate_nodes
from bucketc.symbolic import float_sizes, sizes
from bucketc.symbolic.conditions import between
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.float_sizes import FloatSize
from bucketc.symbolic.sizes import ONE, ZERO, Size
from bucketc.traversal import postorder

_MAX_ELEMENTS = 256
# The dtypes that may hold a dynamic size, and how large it may be.
_EXACT_UP_TO = {bool_: math.inf, int64: math.inf, dtypes.int32: 2**31 - 1}
_FLOATS = dtypes.float32, dtypes.float64

_ON_NUMBERS: dict[str, Callable[..., Size]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negative": operator.neg,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "abs": sizes.absolute,
    "maximum": sizes.maximum,
    "minimum": sizes.minimum,
    "where": lambda test, a, b: b + test * (a - b),
    **dict.fromkeys(("cast", "floor", "ceil", "round"), lambda a: a),
}
_ON_TRUTHS: dict[str, Callable[..., Size]] = {
    "bitwise_invert": lambda a: 1 - a,
    "bitwise_xor": lambda a, b: a + b - 2 * a * b,
    "where": _ON_NUMBERS["where"],
    **dict.fromkeys(("bitwise_and", "minimum"), operator.mul),
    **dict.fromkeys(("bitwise_or", "maximum"), lambda a, b: a + b - a * b),
}


class Folder:
    """A node's value is an array of numbers, or if some are dynamic of Sizes or FloatSizes. None is not known."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._values: dict[g.Node, NDArray | None] = {}
        self._truths = _ON_TRUTHS | {
            "less": self._less,
            "less_equal": lambda a, b: 1 - self._less(b, a),
            "equal": lambda a, b: 1 - self._differ(a, b),
            "not_equal": self._differ,
            "cast": lambda a: self._differ(a, ZERO),
        }

    def settle(self, tensor: Tensor) -> Tensor:
        """The same tensor, in its plainest form."""
        node = tensor.node
        if isinstance(node, g.Slice):
            node = node.map_sizes(self._facts.simplify)
            is_whole = node.shape == node.args[0].shape and set(node.starts) <= {0} and set(node.steps) <= {1}
            node = node.args[0] if is_whole else node
        value = self._value(node)
        if value is None or not node.args or self._is_inexact(node):
            return Tensor(node)
        if value.dtype != object:
            return constant(value)
        if value.size == 1:
            return Tensor(g.reshape(g.cast(g.SizeValue((), (), int64, value.item()), node.dtype), node.shape))
        return Tensor(node)

    def sizes(self, tensor: Tensor, what: str) -> list[Size]:
        if self.is_data(tensor) and (read := self._read(tensor.node)) is not None:
            return list(read.flat)
        found = [each.whole if isinstance(each, FloatSize) else each for each in self._entries(tensor, what)]
        if any(each is None for each in found):
            raise _unknown(tensor.node, what, "is no expression of whole sizes")
        self._require_exact([tensor.node])
        return [each for each in found if each is not None]

    def is_data(self, tensor: Tensor) -> bool:
        return self._value(tensor.node) is None

    def _read(self, node: g.Node) -> NDArray | None:
        """The entries of a few integers, with a wait for just those that are data."""
        if (value := self._value(node)) is not None and node.dtype.is_int:
            self._require_exact([node])
            return _as_entries(value)
        if not (node.dtype.is_int and all(size.value is not None for size in node.shape)):
            return None
        if (count := math.prod(shape := g.evaluate_shape(node.shape, {}))) > _MAX_ELEMENTS:
            return None
        if isinstance(node, g.Reshape | g.Broadcast | ix.Concat) and _is_small(node):
            parts = [self._read(arg) for arg in node.args]
            return _rearranged(node, [part for part in parts if part is not None], [])
        flat = g.flattened(node)
        entries = [node] if count == 1 else [g.part(flat, 0, sizes.as_size(k), ONE) for k in range(count)]
        return once(("entries", node), lambda: np.array(list(map(measured_with_sign, entries)), object).reshape(shape))

    def floats(self, tensor: Tensor, what: str) -> list[FloatSize]:
        """The entries of a tensor of floats. Their limits are left to the caller."""
        return self._entries(tensor, what)

    def _entries(self, tensor: Tensor, what: str) -> list[Any]:
        value = self._value(tensor.node)
        if value is None or (entries := _as_entries(value)) is None:
            raise _unknown(tensor.node, what, "is no expression of whole sizes")
        return list(entries.flat)

    def numbers(self, tensor: Tensor, what: str) -> list[Any]:
        value = self._value(tensor.node)
        if value is None or value.dtype == object:
            raise _unknown(tensor.node, what, "depends on a dynamic size, and must be fixed")
        return list(value.ravel().tolist())

    def _value(self, root: g.Node) -> NDArray | None:
        for node in postorder([root], lambda node: () if node in self._values else node.args):
            if node not in self._values:
                self._values[node] = self._fold(node)
                if self._values[node] is not None and not (self._is_inexact(node) or _compares_floats(node)):
                    self._require_exact(node.args)
        return self._values[root]

    def _fold(self, node: g.Node) -> NDArray | None:
        if isinstance(node, g.Constant):
            return node.data
        if isinstance(node, g.SizeValue):
            return _of_entries(np.array(self._facts.simplify(node.size)), node)
        args = [value for arg in node.args if (value := self._values[arg]) is not None]
        if isinstance(node, g.Input) or len(args) < len(node.args) or not _is_small(node):
            return None
        if all(arg.dtype != object for arg in args):
            return _evaluate(node, args)
        moved = len(args) - len(node.indices) if isinstance(node, ix.Indexed) else len(args)
        entries = [each for arg in args[:moved] if arg.size <= _MAX_ELEMENTS and (each := _as_entries(arg)) is not None]
        if len(entries) < moved or any(arg.dtype == object for arg in args[moved:]):
            return None
        if node.dtype not in (*_EXACT_UP_TO, *_FLOATS):
            return None
        if isinstance(node, g.View | ix.Concat | ix.Indexed):
            return _of_entries(_rearranged(node, entries, args[moved:]), node)
        return self._computed(node, entries)

    def _computed(self, node: g.Node, args: list[NDArray]) -> NDArray | None:
        if not isinstance(node, g.Elementwise | g.Reduce):
            return None
        rule = partial(self._on_floats if node.dtype.is_float or node.args[0].dtype.is_float else self._on_sizes, node)
        if isinstance(node, g.Reduce):
            result = args[0]
            for axis in node.axes:
                result = np.frompyfunc(lambda a, b: a and b and rule(a, b), 2, 1).reduce(result, axis, keepdims=True)
        else:
            rows = zip(*(arg.flat for arg in args), strict=True)
            result = np.array([rule(*row) for row in rows], object).reshape(args[0].shape)
        return _of_entries(result, node) if all(each is not None for each in result.flat) else None

    def _on_sizes(self, node: g.Elementwise | g.Reduce, *operands: Size) -> Size | None:
        table: Mapping[str, Any] = self._truths if node.dtype is bool_ else _ON_NUMBERS
        if node.op not in table:
            return None
        size = sizes.named(self._facts.simplify(table[node.op](*operands)))
        return size if abs(size.value or 0) <= _EXACT_UP_TO.get(node.dtype, math.inf) else None

    def _on_floats(self, node: g.Elementwise | g.Reduce, *operands: Any) -> Size | FloatSize | None:
        floats = [each for each in operands if isinstance(each, FloatSize)]
        if not floats:
            return FloatSize.of(operands[0], node.dtype.bits)
        if node.dtype.is_int:
            return self._on_sizes(node, floats[0].rounded("trunc").size)
        if node.op in float_sizes.OPERATIONS and node.dtype.is_float:
            return float_sizes.compute(node.op, node.dtype.bits, *floats)
        wholes: list[Any] = [each.whole if isinstance(each, FloatSize) else each for each in operands]
        ordinals = [each.ordinal if isinstance(each, FloatSize) else each for each in operands]
        are_whole = all(each is not None for each in wholes)
        if node.dtype is bool_:
            for each in floats if are_whole else ():
                require_limits(each)
            return self._on_sizes(node, *(wholes if are_whole else ordinals))
        if are_whole and (size := self._on_sizes(node, *wholes)) is not None:
            result = FloatSize.of(size, node.dtype.bits)
            return replace(result, limits=(*result.limits, *(limit for each in floats for limit in each.limits)))
        return FloatSize(sizes.named(_chosen(*ordinals))) if node.op == "where" else None

    def _is_inexact(self, node: g.Node) -> bool:
        """Whether its sizes may be rounded or wrapped in a call. That matters only once they are used as sizes."""
        value = self._values[node]
        return value is not None and value.dtype == object and _EXACT_UP_TO.get(node.dtype) != math.inf

    def _require_exact(self, roots: Iterable[g.Node]) -> None:
        roots = list(filter(self._is_inexact, roots))
        narrow = [x for x in postorder(roots, lambda x: filter(self._is_inexact, x.args)) if not x.dtype.is_float]
        for node in narrow:
            most = _EXACT_UP_TO[node.dtype]
            for size in np.asarray(self._values[node]).flat:
                require(between(size, -most, most), f"the size {size} is too large for {node.dtype}")
        # A float carries the limits of those that it came from.
        for node in (*roots, *(arg for each in narrow for arg in each.args)):
            for value in np.asarray(self._values[node]).flat if node.dtype.is_float and self._is_inexact(node) else ():
                require_limits(value)

    def _less(self, a: Size, b: Size) -> Size:
        gap = self._facts.bounds(b - a)
        return ONE if gap.low >= 1 else ZERO if gap.high <= 0 else sizes.less(a, b)

    def _differ(self, a: Size, b: Size) -> Size:
        return self._less(a, b) + self._less(b, a)


def _compares_floats(node: g.Node) -> bool:
    return node.dtype is bool_ and any(arg.dtype.is_float for arg in node.args)


def _chosen(test: Size, a: Size, b: Size) -> Size:
    """With no difference of the two, which might not fit in 64 bits."""
    return test * a + sizes.less(test, 1) * b


def _is_small(node: g.Node) -> bool:
    used: list[Size] = []
    node.map_sizes(lambda size: used.append(size) or size)  # type: ignore[func-returns-value]
    fixed = all(size.value is not None for size in used)
    return fixed and math.prod(max(size.offset, 1) for size in node.shape) <= _MAX_ELEMENTS


def _evaluate(node: g.Node, args: list[NDArray]) -> NDArray:
    node = replace(node, args=tuple(constant(arg).node for arg in args))
    return evaluate_nodes([*node.args, node], [node], {}, {})[0]


def _rearranged(node: g.Node, args: list[NDArray], indices: list[NDArray]) -> NDArray:
    """The evaluator moves each entry's number about, and the entries follow."""
    ends = np.cumsum([arg.size for arg in args])
    numbers = [np.arange(end - arg.size, end).reshape(arg.shape) for arg, end in zip(args, ends, strict=True)]
    places = _evaluate(replace(node, dtype=int64), [*numbers, *indices])
    return np.concatenate([arg.ravel() for arg in args])[places.ravel()].reshape(places.shape)


def _as_entries(value: NDArray) -> NDArray | None:
    if value.dtype == object:
        return value
    numbers = value.ravel().tolist()
    if any(number != number for number in numbers):
        return None
    entries = [FloatSize.of(each) if isinstance(each, float) else sizes.as_size(int(each)) for each in numbers]
    return np.array(entries, object).reshape(value.shape)


def _of_entries(entries: NDArray, node: g.Node) -> NDArray:
    numbers = [each.value for each in entries.flat]
    return entries if None in numbers else np.array(numbers, node.dtype.dtype).reshape(entries.shape)


def _unknown(node: g.Node, what: str, otherwise: str) -> UnsupportedError:
    names = [each.name for each in g.sort_nodes([node]) if isinstance(each, g.Input)]
    if not names:
        return UnsupportedError(f"its operand `{what}` {otherwise}.")
    listed = ", ".join(f"{name!r}: ..." for name in names)
    return UnsupportedError(f"its operand `{what}` depends on data. If that is fixed, bind it: constants={{{listed}}}.")
