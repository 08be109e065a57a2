"""Convolution, pooling and `unfold`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from bucketc.frontend.operations import convolution, pooling, views, windows
from bucketc.frontend.operations import elementwise as ops
from bucketc.frontend.tensor import Tensor, read_size
from bucketc.importing.torch.rules.table import OperatorCall, axis_of, refuse, rule
from bucketc.ir.dtypes import int64
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least


@rule("unfold")
def _unfold(call: OperatorCall, x: Tensor, dim: int, width: int, stride: int) -> Any:
    refuse(not all(isinstance(each, int) for each in (width, stride)), "a dynamic window")
    if not x.ndim:
        return x.reshape(1)[:width]
    size = x.node.shape[axis := axis_of(x, dim)]
    call.symbols.require(at_least(size, width), f"a window of {width} must fit in axis {axis} of {x.node.shape}")
    return views.moveaxis(windows.unfold(x, axis, (size - width) // stride + 1, width, stride), axis + 1, -1)


def _batched(rank: int, x: Tensor, work: Callable[[Tensor], Any]) -> Any:
    """PyTorch also takes a single image."""
    if x.ndim == rank + 2:
        return work(x)
    result = work(x[None])
    return [views.squeeze(each, 0) for each in result] if isinstance(result, list) else views.squeeze(result, 0)


@rule("convolution")
def _convolution(call: OperatorCall, x: Tensor, weight: Tensor, bias: Any, *options: Any) -> Any:
    stride, padding, dilation, is_transposed, extra, groups = options
    apply = partial(convolution.conv_transpose, output_padding=extra) if is_transposed else convolution.conv
    rest = call.typed(weight), None if bias is None else call.typed(bias), stride, padding, dilation, groups
    return _batched(weight.ndim - 2, call.typed(x), lambda image: apply(image, *rest))


@rule("conv1d conv2d conv3d")
def _conv(call: OperatorCall, *args: Any) -> Any:
    *others, groups = args
    return _convolution(call, *others, False, 0, groups)


@rule("conv_transpose1d conv_transpose2d conv_transpose3d")
def _conv_transpose(call: OperatorCall, *args: Any) -> Any:
    *others, extra, groups, dilation = args
    return _convolution(call, *others, dilation, True, extra, groups)


def _with_places(x: Tensor, lay_out: pooling.LayOut) -> list[Any]:
    space = (sizes.ONE, sizes.ONE, *x.node.shape[2:])
    numbers = Tensor(g.reshape(g.Iota((), (sizes.product(space),), int64), space))
    return [pooling.greatest(x, lay_out), pooling.places_of_greatest(x, lay_out, numbers)]


def _max_pool(rank: int, pool: Callable[..., Any], call: OperatorCall, x: Tensor, kernel: Any, *options: Any) -> Any:
    stride, *rest = options
    return _batched(rank, x, lambda x: pool(x, pooling.sliding(windows.slides(x, kernel, stride or kernel, *rest))))


def _average_pool(
    rank: int,
    call: OperatorCall,
    x: Tensor,
    kernel: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int | None = None,
) -> Any:
    def pool(x: Tensor) -> Any:
        along = windows.slides(x, kernel, stride or kernel, padding, 1, ceil_mode)
        means = (
            pooling.sums(x, pooling.sliding(along)) / divisor if divisor else pooling.means(x, along, counts_padding)
        )
        return call.typed(means if x.dtype.is_float else ops.trunc(means))

    return _batched(rank, x, pool)


@rule("adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d")
def _adaptive_average(call: OperatorCall, x: Tensor, counts: list[Any]) -> Any:
    return _batched(len(counts), x, lambda x: call.typed(pooling.adaptive_means(x, list(map(read_size, counts)))))


@rule("adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d")
def _adaptive_max(call: OperatorCall, x: Tensor, counts: list[Any]) -> Any:
    return _batched(len(counts), x, lambda x: _with_places(x, pooling.adaptive(list(map(read_size, counts)))))


for _rank in (1, 2, 3):
    rule(f"max_pool{_rank}d")(partial(_max_pool, _rank, pooling.greatest))
    rule(f"max_pool{_rank}d_with_indices")(partial(_max_pool, _rank, _with_places))
    rule(f"avg_pool{_rank}d")(partial(_average_pool, _rank))
