"""Brings the operands of an operation to one dtype and one shape."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from bucketc.errors import DTypeError, ScalarRangeError
from bucketc.frontend.context import require
from bucketc.frontend.tensor import Tensor
from bucketc.ir import dtypes
from bucketc.ir.dtypes import DType
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.ir.ops import OPS, Op
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import NEVER, all_of, between, equal
from bucketc.symbolic.sizes import ONE, Shape

_RANK = {"b": 0, "i": 1, "u": 1, "f": 2}


def common_dtype(operands: Sequence[Tensor]) -> DType:
    """A weak operand counts only if it is of a higher kind, as a float is beside ints."""
    strong = [x.dtype for x in operands if not x.weak]
    top = max((_RANK[dtype.kind] for dtype in strong), default=-1)
    return dtypes.promote(*strong, *(x.dtype for x in operands if _RANK[x.dtype.kind] > top))


def as_float(dtype: DType) -> DType:
    return dtype if dtype.is_float else dtypes.promote(dtype, dtypes.float16)


def convert_operand(x: Tensor, dtype: DType) -> Node:
    if x.weak and isinstance(x.node, g.SizeValue) and dtype.is_int and dtype is not dtypes.int64:
        fits = between(x.node.size, dtype.limits[0], dtype.limits[1] if dtype.bits < 64 else math.inf)
        require(fits, f"the size {x.node.size} does not fit in {dtype}", ScalarRangeError)
    if not (x.weak and isinstance(x.node, g.Literal)):
        return g.cast(x.node, dtype)
    value = x.node.value
    if dtype.is_float:
        if isinstance(value, int) and abs(value) >> 1023:
            raise ScalarRangeError("a Python integer is too large to convert to a float.")
        return g.cast(g.Literal((), (), dtypes.float64, float(value)), dtype)
    if not dtype.limits[0] <= value <= dtype.limits[1]:
        raise ScalarRangeError(f"the Python integer {value} does not fit in {dtype}.")
    return g.Literal((), (), dtype, value)


def as_declared(x: Tensor, shape: Shape, dtype: DType, source: str, declarer: str) -> Node:
    """`x`, which must have this type. Sizes that are spelled differently must be equal at each call."""
    if x.dtype is not dtype and not x.weak:
        raise DTypeError(f"{source} gives {x.dtype}, but {declarer} has {dtype}.")
    same = all_of(map(equal, x.node.shape, shape)) if x.ndim == len(shape) else NEVER
    require(same, f"{source} gives the shape {x.node.shape}, but {declarer} has {shape}")
    return g.reshape(assigned(x, dtype), shape)


def assigned(x: Tensor, dtype: DType) -> Node:
    """`x` as it is stored into a tensor of `dtype`: cast, except that a Python integer must fit."""
    if x.weak and isinstance(x.node, g.Literal | g.SizeValue) and x.dtype.kind != "f" and dtype.kind != "b":
        return convert_operand(x, dtype)
    return g.cast(convert_operand(x, x.dtype), dtype)


def broadcast_shapes(shapes: Sequence[Shape]) -> Shape:
    rank = max(map(len, shapes))
    columns = list(zip(*((ONE,) * (rank - len(shape)) + shape for shape in shapes), strict=True))
    for column in columns:
        for a, b in combinations(dict.fromkeys(column), 2):
            if ONE not in (a, b):
                message = f"shapes {' and '.join(map(str, shapes))} do not broadcast"
                require(equal(a, b) | equal(a, 1) | equal(b, 1), message)
    return tuple(sizes.broadcast(*column) for column in columns)


def elementwise(op: str, dtype: DType, *nodes: Node) -> Node:
    shape = broadcast_shapes([node.shape for node in nodes])
    return g.Elementwise(tuple(g.broadcast_to(node, shape) for node in nodes), shape, dtype, op)


def apply(name: str, *operands: Tensor) -> Tensor:
    """An operation of the table, by NumPy's rules for dtypes."""
    op = OPS[name]
    dtype = _operand_dtype(op, operands)
    weak = all(x.weak for x in operands)
    if op.gives_bool and not dtype.is_narrow and all(x.dtype.is_int for x in operands):
        return Tensor(_compare_integers(name, dtype, *operands), weak)
    # A Python number or a size is not rounded to 16 bits on its way in.
    inside = dtype.widened if any(x.weak for x in operands) and name != "nextafter" else dtype
    nodes = [convert_operand(x, inside) for x in operands]
    if op.gives_bool:
        return Tensor(elementwise(name, dtypes.bool_, *nodes), weak)
    return Tensor(g.cast(elementwise(name, inside, *nodes), dtype), weak)


def _operand_dtype(op: Op, operands: Sequence[Tensor]) -> DType:
    dtype = common_dtype(operands)
    if op.kinds == "f" and not dtype.is_float:
        strong = [as_float(x.dtype) for x in operands if not x.weak]
        return dtypes.promote(*strong) if strong and op.name != "divide" else dtypes.float64
    if dtype.kind == "b" and op.arity == 2 and "b" not in op.kinds and op.name != "subtract":
        return dtypes.int8
    if dtype.kind not in op.kinds:
        raise DTypeError(f"{op.name} does not take {dtype}.")
    return dtype


def _compare_integers(name: str, common: DType, a: Tensor, b: Tensor) -> Node:
    """Exactly, even where no integer type holds both operands."""

    def own_dtype(x: Tensor) -> DType:
        if x.weak and isinstance(x.node, g.Literal):
            fits = common.limits[0] <= x.node.value <= common.limits[1]
            return common if fits else dtypes.int64 if x.node.value < 1 << 63 else dtypes.uint64
        return x.dtype

    nodes = [convert_operand(x, own_dtype(x)) for x in (a, b)]

    def compare(dtype: DType) -> Node:
        return elementwise(name, dtypes.bool_, *(g.cast(node, dtype) for node in nodes))

    dtype = dtypes.promote(*(node.dtype for node in nodes))
    if dtype.is_int:
        return compare(dtype)
    signed = next(node for node in nodes if node.dtype.kind == "i")
    negative = elementwise("less", dtypes.bool_, signed, g.Literal((), (), signed.dtype, 0))
    return elementwise("where", dtypes.bool_, negative, compare(dtypes.float64), compare(dtypes.uint64))
