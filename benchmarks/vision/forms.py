"""Single layers, with random options. Half are channels-last, and half have a batch norm and an activation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import torch
import torch.nn.functional as F

from benchmarks.survey.catalogue import Catalogue
from benchmarks.survey.program import Form, Input, Range

_SPACES: dict[int, dict[str, Range]] = {
    1: {"L": (64, 50_000)},
    2: {"H": (7, 800), "W": (7, 800)},
    3: {"D": (7, 64), "H": (7, 128), "W": (7, 128)},
}
_CHANNELS = 32, 64, 96, 128, 192, 256, 384, 512
_ACTIVATIONS = F.relu, F.silu, F.hardswish


def _layer(
    rng: Random,
    note: str,
    apply: Callable[..., Any],
    rank: int,
    channels: int,
    filters: int,
    weight: Sequence[int] = (),
) -> Form:
    """A channels-last layer takes and gives arrays whose last axis is the channels, and permutes them for PyTorch."""
    is_last, activation = rng.random() < 0.5, rng.choice(_ACTIVATIONS) if rng.random() < 0.5 else None

    def function(*inputs: torch.Tensor) -> Any:
        count = 1 + bool(weight)
        y = apply(*(x.movedim(-1, 1) if is_last else x for x in inputs[:count]), *inputs[count : count + bool(weight)])
        y = activation(F.batch_norm(y, *inputs[-4:])) if activation else y
        return y.movedim(1, -1) if is_last else y

    def axes(first: object, second: object, *rest: object) -> str:
        return " ".join(map(str, (first, *rest, second) if is_last else (first, second, *rest)))

    space, depth = _SPACES[rank], torch.Size(weight).numel() // filters
    inputs: list[Input | str] = [axes("B", channels, *space)]
    inputs += [Input(axes(*weight), "weight", str(depth)), str(filters)] if weight else []
    inputs += [str(filters), *[Input(str(filters), "near_one")] * 2, str(filters)] if activation else []
    note = f"{rank}-D, {channels} to {filters}, {note}" + ", channels last" * is_last
    note += f", norm and {activation.__name__}" if activation else ""
    work = f"B {' '.join(space)} {max(filters * depth, channels)}"
    # PyTorch 2.11 guards the parity of pooled sizes.
    return Form(function, inputs, {"B": (1, 64), **space}, work, True, keeps_guards=False, note=note)


def _conv(
    rng: Random, rank: int, channels: int, filters: int, window: int, stride: int = 1, gap: int = 1, groups: int = 1
) -> Form:
    def apply(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> Any:
        return getattr(F, f"conv{rank}d")(x, weight, bias, stride, (window - 1) // 2 * gap, gap, groups)

    options = {"window": window, "stride": stride, "dilation": gap, "groups": groups}
    note = ", ".join(f"{name} {value}" for name, value in options.items() if value > 1 or name == "window")
    return _layer(rng, note, apply, rank, channels, filters, (filters, channels // groups, *[window] * rank))


def _widths(rng: Random) -> list[int]:
    first = rng.randrange(len(_CHANNELS))
    return [_CHANNELS[first], rng.choice(_CHANNELS[max(first - 2, 0) : first + 4])]


def pointwise(rng: Random) -> Form:
    channels, filters = _widths(rng)
    return _conv(rng, 2, channels, filters, 1, rng.choice([1, 1, 2]))


def plain(rng: Random) -> Form:
    channels, filters = _widths(rng)
    return _conv(rng, 2, channels, filters, rng.choice([3, 3, 3, 5, 7]))


def strided(rng: Random) -> Form:
    channels, filters = _widths(rng)
    return _conv(rng, 2, channels, filters, rng.choice([2, 3, 3, 4]), 2)


def dilated(rng: Random) -> Form:
    channels, filters = _widths(rng)
    return _conv(rng, 2, channels, filters, 3, gap=rng.choice([2, 4, 6]))


def stem(rng: Random) -> Form:
    window, stride = rng.choice([(3, 1), (3, 2), (7, 2), (4, 4)])
    return _conv(rng, 2, 3, rng.choice(_CHANNELS[:3]), window, stride)


def sequence(rng: Random) -> Form:
    channels, filters = _widths(rng)
    return _conv(rng, 1, channels, filters, rng.choice([3, 5, 7]), rng.choice([1, 1, 2]))


def volume(rng: Random) -> Form:
    return _conv(rng, 3, rng.choice([16, 32, 64, 128]), rng.choice(_CHANNELS[:4]), 3, rng.choice([1, 1, 2]))


def grouped(rng: Random) -> Form:
    channels = rng.choice([128, 256, 512])
    return _conv(rng, 2, channels, channels, 3, groups=channels // rng.choice([4, 8, 16, 32, 64]))


def transposed(rng: Random) -> Form:
    (channels, filters), (window, padding, extra) = _widths(rng), rng.choice([(2, 0, 0), (4, 1, 0), (3, 1, 1)])

    def apply(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> Any:
        return F.conv_transpose2d(x, weight, bias, 2, padding, extra)

    return _layer(rng, f"window {window}", apply, 2, channels, filters, (channels, filters, window, window))


def depthwise(rng: Random) -> Form:
    channels = rng.choice(_CHANNELS)
    return _conv(rng, 2, channels, channels, rng.choice([3, 3, 5, 7]), rng.choice([1, 1, 2]), groups=channels)


def depthwise_sequence(rng: Random) -> Form:
    channels = rng.choice(_CHANNELS)
    return _conv(rng, 1, channels, channels, rng.choice([3, 4, 7, 31]), groups=channels)


def _pool(rng: Random, kind: str) -> Form:
    rank, channels = rng.choice([1, 2, 2, 2, 3]), rng.choice(_CHANNELS)
    window, stride, padding = options = rng.choice([(2, 2, 0), (3, 2, 1), (3, 1, 1), (5, 1, 2)][: 3 + (rank < 3)])
    note = f"window {window}, stride {stride}, padding {padding}"

    def apply(x: torch.Tensor) -> Any:
        if (kind, rank) == ("max", 1):  # PyTorch's export would fix the length.
            return F.max_pool2d(x[:, :, None], (1, window), (1, stride), (0, padding))[:, :, 0]
        return getattr(F, f"{kind}_pool{rank}d")(x, *options)

    return _layer(rng, note, apply, rank, channels, channels)


def max_pool(rng: Random) -> Form:
    return _pool(rng, "max")


def avg_pool(rng: Random) -> Form:
    return _pool(rng, "avg")


LAYERS = Catalogue(
    {
        "dense": (pointwise, plain, strided, dilated, stem, sequence, volume),
        "grouped": (grouped,),
        "transposed": (transposed,),
        "depthwise": (depthwise, depthwise_sequence),
        "pooling": (max_pool, avg_pool),
    },
    dtypes={"cuda": (torch.bfloat16,), "cpu": (torch.float32,)},
)
