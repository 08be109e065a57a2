"""Each composite, defined once: its checks, its meaning, its decomposition and the scale of its rounding errors.

The meaning is NumPy in float64, and shares no arithmetic with the decomposition, which is tested against it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from bucketc.ir.dtypes import NDArray, convert, float64, int64
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.checks import check_axes, need
from bucketc.ir.graph.composite_parts import GraphRows, NumpyRows
from bucketc.ir.graph.nodes import Composite, Node
from bucketc.ir.ops import OPS
from bucketc.symbolic.conditions import Condition, at_least

_TANH_SCALE, _TANH_CUBE = 2 * math.sqrt(2 / math.pi), 0.044715
_sigmoid = OPS["sigmoid"].reference


class CompositeOp:
    """A subclass gives `meaning` and `primitives`. Each takes its vocabulary, and then the operands."""

    arity = 1
    reduces = False  # Whether its axes have size 1 in the result.
    meaning: Callable[..., Any]
    primitives: Callable[..., Node]

    def conditions(self, node: Composite) -> Iterator[Condition]:
        """Raises if the node is malformed, and otherwise gives what its sizes must satisfy."""
        x = node.args[0]
        check_axes(node.axes, x)
        need([arg.shape for arg in node.args] == [x.shape] * self.arity, "its operands are wrong")
        need(node.shape == (g.reduced_shape(x.shape, node.axes) if self.reduces else x.shape), "its shape is wrong")
        self.check_dtypes(node)
        return iter(())

    def check_dtypes(self, node: Composite) -> None:
        need(node.dtype.is_float and all(arg.dtype.is_float for arg in node.args), "it works on floats")

    def evaluate(self, node: Composite, args: Sequence[NDArray]) -> Any:
        return self.meaning(NumpyRows(node), *(convert(arg, float64) for arg in args))

    def decompose(self, node: Composite) -> Node:
        f = GraphRows(node)
        return g.cast(self.primitives(f, *(g.cast(x, f.dtype) for x in node.args)), node.dtype)

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        """The size of the numbers that are rounded on the way, given the magnitudes of the result and of each row."""
        return result + largest


class Mean(CompositeOp):
    reduces = True

    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return f.mean(x)

    def primitives(self, f: GraphRows, x: Node) -> Node:
        return f.mean(x)


class Variance(CompositeOp):
    reduces = True

    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return f.variance(x, f.node.scalar)

    def primitives(self, f: GraphRows, x: Node) -> Node:
        return f.mean_square(f.centred(x), f.node.scalar)

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result + largest * (np.sqrt(result) + largest * float(node.dtype.widened.finfo.eps))


class StandardDeviation(CompositeOp):
    reduces = True

    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return np.sqrt(f.variance(x, f.node.scalar))

    def primitives(self, f: GraphRows, x: Node) -> Node:
        return f("sqrt", f.mean_square(f.centred(x), f.node.scalar))


class Softmax(CompositeOp):
    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        weights = np.exp(x - f.max(x))
        return weights / f.sum(weights)

    def primitives(self, f: GraphRows, x: Node) -> Node:
        weights = f("exp", f.below_max(x))
        return f("multiply", weights, f("inverse", f.reduce("add", weights)))

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result * (1 - np.log(np.maximum(result, 1e-300)))


class LogSoftmax(CompositeOp):
    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        shifted = x - f.max(x)
        return shifted - np.log(f.sum(np.exp(shifted)))

    def primitives(self, f: GraphRows, x: Node) -> Node:
        shifted = f.below_max(x)
        return f("subtract", shifted, f.log_sum_exp(shifted))

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result + largest + 1


class LogSumExp(CompositeOp):
    reduces = True

    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        shift = np.nan_to_num(f.max(x), posinf=0, neginf=0)
        return shift + np.log(f.sum(np.exp(x - shift)))

    def primitives(self, f: GraphRows, x: Node) -> Node:
        shift = f.reduce("maximum", x)
        shift = f("where", f("less", f("abs", shift), math.inf), shift, 0.0)
        return f("add", shift, f.log_sum_exp(f("subtract", x, shift)))

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result + largest + 1


class LayerNorm(CompositeOp):
    arity = 3

    def meaning(self, f: NumpyRows, x: NDArray, weight: NDArray, bias: NDArray) -> Any:
        return (x - f.mean(x)) / np.sqrt(f.variance(x) + f.node.scalar) * weight + bias

    def primitives(self, f: GraphRows, x: Node, weight: Node, bias: Node) -> Node:
        unit = f.normalised(f.centred(x))
        return _scaled(f, unit, weight) if _is(bias, -0.0) else f("fma", unit, weight, bias)

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        x, weight, bias = (arg.astype(np.float64) for arg in args)
        deviation = np.sqrt(x.var(node.axes, keepdims=True) + node.scalar) if x.size else 1
        return result + np.abs(bias) + np.abs(weight) * largest / deviation


class RmsNorm(CompositeOp):
    arity = 2

    def meaning(self, f: NumpyRows, x: NDArray, weight: NDArray) -> Any:
        return x / np.sqrt(f.mean(x * x) + f.node.scalar) * weight

    def primitives(self, f: GraphRows, x: Node, weight: Node) -> Node:
        return _scaled(f, f.normalised(x), weight)

    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result


class _Activation(CompositeOp):
    def error_scale(self, node: Composite, args: Sequence[NDArray], result: NDArray, largest: NDArray) -> Any:
        return result * (1 + np.minimum(largest, 100) ** 2)


class Gelu(_Activation):
    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return x * OPS["normal_cdf"].reference(x)

    def primitives(self, f: GraphRows, x: Node) -> Node:
        return f("multiply", x, f("normal_cdf", x))


class GeluTanh(_Activation):
    """(1 + tanh(u)) / 2 is sigmoid(2u), which does not cancel where u is very negative."""

    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return x * _sigmoid(_TANH_SCALE * (x + _TANH_CUBE * x**3))

    def primitives(self, f: GraphRows, x: Node) -> Node:
        slope = f("fma", f("multiply", x, x), _TANH_CUBE * _TANH_SCALE, _TANH_SCALE)
        return f("multiply", x, f("sigmoid", f("multiply", x, slope)))


class Silu(_Activation):
    def meaning(self, f: NumpyRows, x: NDArray) -> Any:
        return x * _sigmoid(x)

    def primitives(self, f: GraphRows, x: Node) -> Node:
        return f("multiply", x, f("sigmoid", x))


class ArgExtreme(CompositeOp):
    """The least position among those that hold the extreme. If there is a NaN, that is the extreme."""

    reduces = True

    def __init__(self, reducer: str, reference: Callable[..., Any]) -> None:
        self._reducer, self._reference = reducer, reference

    def conditions(self, node: Composite) -> Iterator[Condition]:
        yield from super().conditions(node)
        yield at_least(node.args[0].shape[node.axes[0]], 1)

    def check_dtypes(self, node: Composite) -> None:
        need(node.dtype is int64 and len(node.axes) == 1, "it gives int64 along one axis")

    def evaluate(self, node: Composite, args: Sequence[NDArray]) -> Any:
        return self._reference(convert(args[0], node.args[0].dtype.widened), axis=node.axes[0], keepdims=True)

    def decompose(self, node: Composite) -> Node:
        (x,), (axis,) = node.args, node.axes
        extreme = g.Reduce((x,), node.shape, x.dtype, self._reducer, node.axes)
        found = g.combine("equal", x, g.broadcast_to(extreme, x.shape))
        if x.dtype.is_float:
            found = g.combine("bitwise_or", found, g.combine("not_equal", x, x))
        positions = g.combine("where", found, g.iota(x.shape, axis), int64.limits[1])
        return g.Reduce((positions,), node.shape, int64, "minimum", node.axes)


def _is(x: Node, value: float) -> bool:
    return isinstance(x, g.Literal) and float(x.value).hex() == value.hex()


def _scaled(f: GraphRows, x: Node, weight: Node) -> Node:
    return x if _is(weight, 1.0) else f("multiply", x, weight)


# Graph JSON stores these names, so they never change.
COMPOSITES: dict[str, CompositeOp] = {
    "mean": Mean(),
    "var": Variance(),
    "std": StandardDeviation(),
    "softmax": Softmax(),
    "log_softmax": LogSoftmax(),
    "logsumexp": LogSumExp(),
    "layer_norm": LayerNorm(),
    "rms_norm": RmsNorm(),
    "gelu": Gelu(),
    "gelu_tanh": GeluTanh(),
    "silu": Silu(),
    "argmax": ArgExtreme("maximum", np.argmax),
    "argmin": ArgExtreme("minimum", np.argmin),
}
