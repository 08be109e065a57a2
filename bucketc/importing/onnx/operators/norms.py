"""Normalisations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from bucketc.frontend.operations import elementwise as ew
from bucketc.frontend.operations import joining, nn, reductions, views
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.operations.windows import unfold
from bucketc.frontend.tensor import Tensor
from bucketc.importing.norms import group_norm
from bucketc.importing.onnx.operators.arithmetic import widened
from bucketc.importing.onnx.operators.manipulation import along
from bucketc.importing.onnx.operators.reductions import norm
from bucketc.importing.onnx.table import rule
from bucketc.ir.dtypes import float32
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes


def _from_axis(function: Callable[..., Any], axis: int, epsilon: float, x: Tensor, *weights: Tensor | None) -> Any:
    """Our norms take the last axis, and ONNX's all the axes from one on."""
    (k,), shape = read_axes((axis,), x.ndim), x.node.shape
    if k == x.ndim - 1:
        return function(x, *weights, eps=epsilon)
    rows = (*shape[:k], sizes.product(shape[k:]))
    flat = (
        None if each is None else Tensor(g.reshape(views.stretch(each.node, shape), rows)) for each in (x, *weights)
    )
    return Tensor(g.reshape(function(*flat, eps=epsilon).node, shape))


@rule("LayerNormalization")
def _layer_norm(
    x: Tensor, scale: Tensor, bias: Tensor | None = None, *, axis: int, epsilon: float, stash_type: Literal[1]
) -> Any:
    result = _from_axis(nn.layer_norm, axis, epsilon, x, scale, bias)
    wide, axes = x.astype(float32), tuple(range(axis % x.ndim, x.ndim))
    mean, variance = (each(wide, axis=axes, keepdims=True) for each in (reductions.mean, reductions.var))
    return result, mean, ew.rsqrt(variance + epsilon)


@rule("RMSNormalization")
def _rms_norm(x: Tensor, scale: Tensor, *, axis: int, epsilon: float, stash_type: Literal[1]) -> Any:
    return _from_axis(nn.rms_norm, axis, epsilon, x, scale).astype(scale.dtype)


@rule("InstanceNormalization")
def _instance_norm(x: Tensor, scale: Tensor, bias: Tensor, *, epsilon: float) -> Any:
    return group_norm(x, None, scale, bias, epsilon).astype(x.dtype)


@rule("BatchNormalization")
def _batch_norm(x: Tensor, *statistics: Tensor, epsilon: float, momentum: float, training_mode: Literal[0] = 0) -> Any:
    scale, bias, mean, variance = (along(widened(each), min(1, x.ndim - 1), x.ndim) for each in statistics)
    return ((widened(x) - mean) * (scale / ew.sqrt(variance + epsilon)) + bias).astype(x.dtype)


@rule("LpNormalization")
def _lp_norm(x: Tensor, *, axis: int, p: Literal[1, 2]) -> Any:
    length = norm(x, p, read_axes((axis,), x.ndim))
    return ew.where(length == 0, 0, widened(x) / length).astype(x.dtype)


@rule("LRN")
def _local_response(x: Tensor, *, size: int, alpha: float, beta: float, bias: float) -> Any:
    widths = [((size - 1) // 2, size // 2) if k == 1 else (0, 0) for k in range(x.ndim)]
    squares = unfold(joining.pad(ew.square(widened(x)), widths), 1, x.node.shape[1], size)
    return (widened(x) / (bias + alpha / size * reductions.sum(squares, axis=2)) ** beta).astype(x.dtype)
