"""Norms over groups of channels, of which an instance norm has one for each."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import nn
from bucketc.frontend.tensor import Tensor, expose
from bucketc.symbolic import sizes


def along_channels(x: Tensor, rank: int) -> Any:
    return x.reshape((*x.shape, *[1] * (rank - 2)))


def per_channel(normalised: Any, weight: Tensor | None, bias: Tensor | None) -> Any:
    if weight is not None:
        normalised = normalised * along_channels(weight, normalised.ndim)
    return normalised if bias is None else normalised + along_channels(bias, normalised.ndim)


def group_norm(x: Tensor, groups: int | None, weight: Tensor | None, bias: Tensor | None, eps: float) -> Any:
    """Not yet rounded. With None, each channel is a group."""
    batch, channels, *space = x.node.shape
    split = (
        (channels, sizes.product(space))
        if groups is None
        else (sizes.as_size(groups), channels // groups * sizes.product(space))
    )
    rows = x.astype(x.dtype.widened).reshape(tuple(map(expose, (batch, *split))))
    return per_channel(nn.layer_norm(rows, eps=eps).reshape(x.shape), weight, bias)
