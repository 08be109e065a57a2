"""Layers that draw in training mode, and otherwise do nothing."""

from __future__ import annotations

from functools import partial
from typing import Any

from bucketc.frontend.operations import creation, elementwise
from bucketc.frontend.operations.randomness import random_uniform
from bucketc.frontend.tensor import Tensor
from bucketc.importing.draws import next_key
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import float32

_SELU_FLOOR = -1.7580993408473766


def _kept(x: Tensor, chance: Any, by_channel: bool) -> Any:
    shape = (*x.shape[:2], *[1] * (x.ndim - 2)) if by_channel else x.shape
    return random_uniform(next_key("torch"), shape, float32) >= chance


def _scaled(x: Tensor, kept: Any, chance: Any) -> Any:
    scale = elementwise.where(chance < 1, 1 / elementwise.maximum(1 - chance, 1e-30), 0.0)
    return (converted(x, x.dtype.widened) * kept * scale).astype(x.dtype)


def dropped(by_channel: bool, call: OperatorCall, x: Tensor, chance: Any, training: bool) -> Any:
    return _scaled(x, _kept(x, chance, by_channel), chance) if training and _may_drop(chance) else x


def _may_drop(chance: Any) -> bool:
    return isinstance(chance, Tensor) or chance != 0


def _alpha_dropout(by_channel: bool, call: OperatorCall, x: Tensor, chance: float, training: bool) -> Any:
    """What is dropped becomes the least that SELU gives, and the result keeps its mean and variance."""
    if not (training and chance):
        return x
    scale = ((1 - chance) * (1 + chance * _SELU_FLOOR**2)) ** -0.5 if chance < 1 else 0
    values = elementwise.where(_kept(x, chance, by_channel), converted(x, x.dtype.widened), _SELU_FLOOR)
    return call.typed((values - chance * _SELU_FLOOR) * scale)


for _prefix, _by_channel in ("", False), ("feature_", True):
    rule(f"{_prefix}dropout")(partial(dropped, _by_channel))
    rule(f"{_prefix}alpha_dropout")(partial(_alpha_dropout, _by_channel))


@rule("native_dropout")
def _dropout_and_mask(call: OperatorCall, x: Tensor, chance: Any, training: bool | None) -> Any:
    if training is False or not _may_drop(chance):
        return [x, creation.full(x.shape, True)]
    kept = _kept(x, chance, False)
    return [_scaled(x, kept, chance), kept]


@rule("rrelu")
def _random_relu(call: OperatorCall, x: Tensor, low: Any, high: Any, training: bool, generator: Any) -> Any:
    refuse(generator is not None, "a generator of its own")
    wide = converted(x, x.dtype.widened)
    share = random_uniform(next_key("torch"), x.shape, wide.dtype) if training else 0.5
    return call.typed(elementwise.where(wide >= 0, wide, wide * (low + (high - low) * share)))
