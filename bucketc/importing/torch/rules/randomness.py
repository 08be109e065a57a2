"""Operators that draw. The distributions are PyTorch's, and the numbers our own."""

from __future__ import annotations

from typing import Any

from bucketc.frontend.operations import elementwise, randomness, sorting
from bucketc.frontend.tensor import Tensor, expose
from bucketc.importing.draws import drawn_with_replacement, next_key
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.rules.table import OperatorCall, refuse, rule
from bucketc.ir.dtypes import DType, float32, float64, int64


def _shape(call: OperatorCall, generator: Any = None) -> tuple[Any, ...]:
    refuse(generator is not None, "a generator of its own")
    return tuple(map(expose, call.shape))


def _wide(call: OperatorCall) -> DType:
    return call.dtype.widened if call.dtype.is_float else float32


@rule("rand rand_like")
def _rand(call: OperatorCall, like: Any, *, dtype: Any = None, generator: Any = None) -> Any:
    return randomness.random_uniform(next_key("torch"), _shape(call, generator), call.dtype)


@rule("uniform")
def _uniform(call: OperatorCall, x: Tensor, low: Any, high: Any, *, generator: Any = None) -> Any:
    values = call.typed(_rand(call, x, generator=generator).astype(_wide(call)) * (high - low) + low)
    return elementwise.where(values == call.typed(high), call.typed(low), values)


@rule("normal normal_functional")
def _normal(call: OperatorCall, *given: Any, dtype: Any = None, generator: Any = None) -> Any:
    """Two numbers may have a shape after them, or a tensor that gives it before them."""
    mean, deviation = given[1:] if len(given) > 2 and isinstance(given[0], Tensor) and not given[0].weak else given[:2]
    noise = randomness.random_normal(next_key("torch"), _shape(call, generator), _wide(call))
    return call.typed(noise * converted(deviation, _wide(call)) + converted(mean, _wide(call)))


rule("randn randn_like")(lambda call, like, **options: _normal(call, 0.0, 1.0, **options))


@rule("bernoulli")
def _bernoulli(call: OperatorCall, x: Tensor, chance: Any = None, *, generator: Any = None) -> Any:
    unit = randomness.random_uniform(next_key("torch"), _shape(call, generator), _wide(call))
    return call.typed(unit < converted(x if chance is None else chance, _wide(call)))


def _between(call: OperatorCall, *bounds: Any, dtype: Any = None, generator: Any = None) -> Any:
    low, high = (0, *bounds)[-2:]
    bits = randomness.random_bits(next_key("torch"), _shape(call, generator))
    return call.typed((bits % converted(high - low, bits.dtype)).astype(int64) + low)


rule("randint")(lambda call, *given, **options: _between(call, *given[:-1], **options))
rule("randint_like")(lambda call, like, *bounds, **options: _between(call, *bounds, **options))


@rule("randperm")
def _permutation(call: OperatorCall, count: Any, *, dtype: Any = None, generator: Any = None) -> Any:
    return call.typed(sorting.argsort(randomness.random_bits(next_key("torch"), _shape(call, generator))))


@rule("multinomial")
def _multinomial(call: OperatorCall, weights: Tensor, count: Any, replacement: bool, *, generator: Any = None) -> Any:
    shape, key = _shape(call, generator), next_key("torch")
    if replacement and count != 1:
        return drawn_with_replacement(weights, key, shape)
    # Each index has an exponential clock that runs at its weight, and the first to ring are drawn.
    waits = -elementwise.log1p(-randomness.random_uniform(key, weights.shape, float64))
    return sorting.top_k(elementwise.where(weights > 0, weights / waits, 0), count)[1]
