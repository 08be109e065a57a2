"""Products, norms and attention."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import creation, elementwise, joining, nn, reductions, views
from bucketc.frontend.operations.attention import Options, attend
from bucketc.frontend.operations.matmul import grouped_matmul, matmul, unrounded_matmul
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.norms import along_channels, group_norm, per_channel
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.arithmetic import scaled
from bucketc.importing.torch.rules.dropout import dropped
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import ZERO

_TRAINING = "in training mode: call model.eval()"


# Operands take the dtype of the result, which under autocast is not theirs.
@rule("matmul mm.default bmm.default mv dot linalg_matmul")
def _product(call: OperatorCall, a: Tensor, b: Tensor) -> Any:
    return matmul(call.typed(a), call.typed(b))


@rule("linear")
def linear(call: OperatorCall, x: Tensor, weight: Tensor, bias: Tensor | None) -> Any:
    return _product(call, x, weight.T) if bias is None else _add_product(call, bias, x, weight.T)


@rule("addmm.default baddbmm.default addmv")
def _add_product(call: OperatorCall, bias: Tensor, a: Tensor, b: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Any:
    """It is rounded once. With a `beta` of 0 the bias is not read, so it may hold NaN."""
    sums = unrounded_matmul(call.typed(a), call.typed(b))
    if not sums.dtype.is_float:
        alpha, beta = (converted(each, sums.dtype) for each in (alpha, beta))
    if isinstance(beta, int | float) and beta == 0:
        return call.typed(scaled(sums, alpha))
    return call.typed(scaled(sums, alpha) + scaled(converted(call.typed(bias), sums.dtype), beta))


@rule("addbmm.default")
def _add_products(call: OperatorCall, bias: Tensor, a: Tensor, b: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Any:
    (count, rows, depth), columns = a.shape, b.shape[2]
    left, right = views.moveaxis(a, 0, 1).reshape((rows, count * depth)), b.reshape((count * depth, columns))
    return _add_product(call, bias, left, right, beta=beta, alpha=alpha)


def _rows(x: Tensor | None, count: int) -> Any:
    """With the last axes as one."""
    if x is None or count == 1:
        return x
    return x.reshape((*x.shape[:-count], expose(sizes.product(x.node.shape[-count:]))))


@rule("layer_norm")
def _layer_norm(
    call: OperatorCall, x: Tensor, shape: list[Any], weight: Any, bias: Any, eps: float, *backend: bool
) -> Any:
    rows, weight, bias = (_rows(each, len(shape)) for each in (call.typed(x), weight, bias))
    return call.typed(nn.layer_norm(rows, weight, bias, eps)).reshape(x.shape)


@rule("native_layer_norm")
def _layer_norm_and_statistics(
    call: OperatorCall, x: Tensor, shape: list[Any], weight: Any, bias: Any, eps: float
) -> Any:
    statistics = _statistics(call, x, tuple(range(-len(shape), 0)), True, eps)
    return [_layer_norm(call, x, shape, weight, bias, eps), *statistics]


def _statistics(call: OperatorCall, x: Tensor, axes: tuple[int, ...], keep: bool, eps: float) -> list[Any]:
    """The mean and the reciprocal of the deviation, which a native norm gives too."""
    wide = converted(x, x.dtype.widened)
    mean, variance = (way(wide, axis=axes, keepdims=keep) for way in (reductions.mean, reductions.var))
    pairs = zip((mean, elementwise.rsqrt(variance + eps)), call.example[1:], strict=True)
    return [elementwise.astype(each, like.dtype) for each, like in pairs]


@rule("rms_norm")
def _rms_norm(call: OperatorCall, x: Tensor, shape: list[Any], weight: Any, eps: float | None) -> Any:
    eps = float(x.dtype.widened.finfo.eps) if eps is None else eps
    return call.typed(nn.rms_norm(_rows(call.typed(x), len(shape)), _rows(weight, len(shape)), eps)).reshape(x.shape)


@rule("batch_norm")
def _batch_norm(
    call: OperatorCall, x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, training: bool, *rest: Any
) -> Any:
    refuse(training and mean is not None, _TRAINING)
    _, eps, _ = rest
    wide = x.dtype.widened
    if training:
        others = (0, *range(2, x.ndim))
        mean, variance = (way(converted(x, wide), axis=others) for way in (reductions.mean, reductions.var))
    mean, variance = (along_channels(converted(each, wide), x.ndim) for each in (mean, variance))
    scale = per_channel(elementwise.rsqrt(variance + eps)[None], weight, None)
    return call.typed(per_channel((converted(x, wide) - mean) * scale, None, bias))


@rule("group_norm")
def _group_norm(call: OperatorCall, x: Tensor, groups: int, weight: Any, bias: Any, eps: float, *backend: bool) -> Any:
    return call.typed(group_norm(x, groups, weight, bias, eps))


@rule("instance_norm")
def _instance_norm(call: OperatorCall, x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, *rest: Any) -> Any:
    uses_own_statistics, _, eps, _ = rest
    if mean is not None:
        return _batch_norm(call, x, weight, bias, mean, variance, *rest)
    refuse(not uses_own_statistics, "with no statistics")
    return call.typed(group_norm(x, None, weight, bias, eps))


@rule("native_group_norm")
def _group_norm_and_statistics(call: OperatorCall, x: Tensor, weight: Any, bias: Any, *rest: Any) -> Any:
    batch, channels, places, groups, eps = rest
    rows = x.reshape((batch, groups, channels // groups * places))
    return [_group_norm(call, x, groups, weight, bias, eps), *_statistics(call, rows, (2,), False, eps)]


@rule("_native_batch_norm_legit_no_training")
def _batch_norm_alone(
    call: OperatorCall, x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, *rest: Any
) -> Any:
    """The other results are for gradients."""
    unused = (creation.zeros(tuple(each.shape), dtype=each.dtype) for each in call.example[1:])
    return [_batch_norm(call, x, weight, bias, mean, variance, False, *rest, False), *unused]


@rule("_grouped_mm grouped_mm_fallback")
def _grouped(call: OperatorCall, a: Tensor, b: Tensor, ends: Any, bias: Any = None, dtype: Any = None) -> Any:
    refuse(bias is not None or call.dtype is not a.dtype or b.ndim != 3, "but for rows times a stack of matrices")
    return matmul(a, b) if ends is None else grouped_matmul(a, b, joining.pad(ends, [(1, 0)]))


@rule("bilinear")
def _bilinear(call: OperatorCall, a: Tensor, b: Tensor, weight: Tensor, bias: Any) -> Any:
    outputs, left, right = weight.shape
    partial = unrounded_matmul(b, weight.reshape(outputs * left, right).T).reshape(*b.shape[:-1], outputs, left)
    result = reductions.sum(partial * converted(a, partial.dtype)[..., None, :], axis=-1)
    return call.typed(result if bias is None else result + converted(bias, result.dtype))


@rule("scaled_dot_product_attention")
def _attention(
    call: OperatorCall,
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None,
    dropout: float,
    is_causal: bool,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    q, k, v, options = *map(call.typed, (q, k, v)), Options(scale, ZERO if is_causal else None)
    if isinstance(dropout, float | int) and not dropout:
        return attend(q, k, v, mask, options)
    # Attention to the rows of an identity matrix gives its weights.
    identity = views.broadcast_to(creation.eye(v.shape[-2], dtype=v.dtype), (*v.shape[:-1], v.shape[-2]))
    weights = dropped(False, call, attend(q, k, identity, mask, options), dropout, True)
    return call.typed(matmul(weights, joining.repeat(v, q.shape[-3] // v.shape[-3], axis=-3) if enable_gqa else v))


@rule("linalg_matrix_power matrix_power")
def _matrix_power(call: OperatorCall, x: Tensor, power: int) -> Any:
    refuse(power < 0, "a negative power")
    result = x if power else views.broadcast_to(creation.eye(x.shape[-1], dtype=x.dtype), x.shape)
    for bit in f"{power:b}"[1:]:
        result = matmul(matmul(result, result), x) if bit == "1" else matmul(result, result)
    return result
