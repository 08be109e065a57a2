"""Softmax, the norms and the activations. Each computes in at least float32 and rounds once."""

from __future__ import annotations

from bucketc.errors import OptionError
from bucketc.frontend import promotion
from bucketc.frontend.operations.reductions import statistic
from bucketc.frontend.operations.views import Axes, read_axes, stretch
from bucketc.frontend.tensor import Tensor, as_tensor, operation, read_number
from bucketc.ir.graph import nodes as g


def _composite(name: str, operands: tuple[object, ...], axis: Axes | None = (), scalar: float = 0.0) -> Tensor:
    tensors = [as_tensor(operand) for operand in operands]
    dtype = promotion.as_float(promotion.common_dtype(tensors))
    shape = tensors[0].node.shape
    args = tuple(stretch(promotion.convert_operand(x, dtype.widened), shape) for x in tensors)
    return Tensor(g.Composite(args, shape, dtype, name, tuple(sorted(read_axes(axis, len(shape)))), scalar))


@operation
def softmax(x: object, axis: Axes | None = -1) -> Tensor:
    """exp(x), scaled to sum to 1 along `axis`."""
    return _composite("softmax", (x,), axis)


@operation
def log_softmax(x: object, axis: Axes | None = -1) -> Tensor:
    """The logarithm of `softmax`, without its underflow."""
    return _composite("log_softmax", (x,), axis)


@operation
def logsumexp(x: object, axis: Axes | None = -1, keepdims: bool = False) -> Tensor:
    """log(sum(exp(x))) along `axis`, without overflow."""
    node = as_tensor(x).node
    return statistic("logsumexp", g.cast(node, promotion.as_float(node.dtype)), axis, keepdims)


@operation
def layer_norm(x: object, weight: object = None, bias: object = None, eps: float = 1e-5) -> Tensor:
    """(x - mean) / sqrt(variance + eps) * weight + bias, over the last axis."""
    # Multiplying by 1 and adding -0.0 change no value, so they stand for what is left out.
    operands = (x, 1.0 if weight is None else weight, -0.0 if bias is None else bias)
    return _composite("layer_norm", operands, -1, read_number("eps", eps))


@operation
def rms_norm(x: object, weight: object = None, eps: float = 1e-6) -> Tensor:
    """x / sqrt(mean(x*x) + eps) * weight, over the last axis."""
    operands = (x, 1.0 if weight is None else weight)
    return _composite("rms_norm", operands, -1, read_number("eps", eps))


@operation
def gelu(x: object, approximate: str = "none") -> Tensor:
    """x times the normal distribution function of x, or with "tanh" its usual approximation."""
    if approximate not in ("none", "tanh"):
        raise OptionError(f"approximate must be 'none' or 'tanh', not {approximate!r}.")
    return _composite("gelu" if approximate == "none" else "gelu_tanh", (x,))


@operation
def silu(x: object) -> Tensor:
    """x * sigmoid(x)."""
    return _composite("silu", (x,))
