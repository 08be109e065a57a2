"""Operators that draw. ONNX fixes their distributions, and leaves the numbers to each runtime."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import elementwise, nn
from bucketc.frontend.operations.randomness import random_normal, random_uniform
from bucketc.frontend.tensor import Tensor
from bucketc.importing.draws import drawn_with_replacement, next_key
from bucketc.importing.onnx.table import rule
from bucketc.ir.dtypes import DType, float64


@rule("RandomUniform")
def _uniform(*, shape: Any, dtype: DType, low: float, high: float, seed: float | None = None) -> Any:
    unit = random_uniform(next_key("count", seed), shape, dtype)
    values = (unit.astype(dtype.widened) * (high - low) + low).astype(dtype)
    return elementwise.where(values == high, low, values)


@rule("RandomUniformLike")
def _uniform_like(x: Tensor, *, dtype: DType | None = None, low: float, high: float, seed: float | None = None) -> Any:
    return _uniform(shape=x.shape, dtype=dtype or x.dtype, low=low, high=high, seed=seed)


@rule("RandomNormal")
def _normal(*, shape: Any, dtype: DType, mean: float, scale: float, seed: float | None = None) -> Any:
    return (random_normal(next_key("count", seed), shape, dtype.widened) * scale + mean).astype(dtype)


@rule("RandomNormalLike")
def _normal_like(x: Tensor, *, dtype: DType | None = None, mean: float, scale: float, seed: float | None = None) -> Any:
    return _normal(shape=x.shape, dtype=dtype or x.dtype, mean=mean, scale=scale, seed=seed)


@rule("Bernoulli")
def _bernoulli(x: Tensor, *, dtype: DType | None = None, seed: float | None = None) -> Any:
    return (random_uniform(next_key("count", seed), x.shape, x.dtype.widened) < x).astype(dtype or x.dtype)


@rule("Multinomial")
def _multinomial(logits: Tensor, *, dtype: DType, sample_size: int, seed: float | None = None) -> Any:
    shape = (logits.shape[0], sample_size)
    return drawn_with_replacement(nn.softmax(logits.astype(float64)), next_key("count", seed), shape).astype(dtype)
