"""Sizes that traced code rounds from floats, as in `math.floor(n * 0.7)`."""

from __future__ import annotations

from bucketc.frontend.context import require
from bucketc.ir.dtypes import float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic.conditions import between
from bucketc.symbolic.float_sizes import OPERATIONS, SIGNIFICAND, FloatSize, compute
from bucketc.symbolic.sizes import Size


def require_limits(value: FloatSize) -> None:
    for size, bits in value.limits:
        most = 1 << SIGNIFICAND[bits]
        require(between(size, -most, most), f"the size {size} is too large for float{bits}")


def rounded_size(value: FloatSize, how: str) -> Size:
    result = value.rounded(how)
    require_limits(result)
    return result.size


def as_float_size(root: g.Node) -> FloatSize | None:
    """What a node is, if Python's float arithmetic made it from sizes and numbers."""
    values: dict[g.Node, FloatSize] = {}
    for node in g.sort_nodes([root]):
        operands = [values[arg] for arg in node.args]
        match node:
            case g.SizeValue():
                values[node] = FloatSize.of(node.size)
            case g.Literal(shape=()) if node.dtype in (int64, float64):
                values[node] = FloatSize.of(node.value)
            case g.Elementwise(op="pow", args=(_, g.Literal(value=0.5))):
                values[node] = compute("sqrt", 64, operands[0])
            case g.Elementwise(op="cast") if node.dtype is float64:
                values[node] = operands[0]
            case g.Elementwise() if node.op in OPERATIONS and node.dtype is float64:
                values[node] = compute(node.op, 64, *operands)
            case _:
                return None
    return values[root]
