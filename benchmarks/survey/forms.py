"""The kinds of program that people write. Each function draws its own axes and the elementwise work around it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

import torch
import torch.nn.functional as F

from benchmarks.survey.program import Form, Input, Range

Unary = Callable[[torch.Tensor], torch.Tensor]
Draw = Callable[[Random], Form]
FORMS: dict[str, list[Draw]] = {}

ROWS, WIDTH, SOME, SIDE, TINY = (16, 1 << 19), (24, 1 << 14), (2, 128), (7, 512), (2, 16)
_UNARY: dict[str, Unary] = {
    "relu": F.relu,
    "silu": F.silu,
    "gelu": F.gelu,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "square": torch.square,
    "abs": torch.abs,
    "affine": lambda x: x * 0.5 + 0.25,
    "clamp": lambda x: x.clamp(-1, 1),
    "leaky_relu": F.leaky_relu,
    "softplus": F.softplus,
}
_REDUCERS: dict[str, Callable[..., torch.Tensor]] = {
    "sum": torch.sum,
    "mean": torch.mean,
    "amax": torch.amax,
    "amin": torch.amin,
    "var": torch.var,
    "logsumexp": torch.logsumexp,
    "norm": lambda x, dim: torch.linalg.vector_norm(x, dim=dim),
}


def kind(name: str) -> Callable[[Draw], Draw]:
    def register(draw: Draw) -> Draw:
        FORMS.setdefault(name, []).append(draw)
        return draw  # Workers find it by its name.

    return register


def _unary(rng: Random, chance: float = 1.0) -> Unary:
    return _UNARY[rng.choice(list(_UNARY))] if rng.random() < chance else lambda x: x


def _tensor(rng: Random, ranks: tuple[int, ...] = (2, 3, 4)) -> tuple[str, dict[str, Range]]:
    ranges = {2: (ROWS, (3, 1 << 15)), 3: ((2, 1024), (3, 4096), (3, 4096)), 4: (SOME, (3, 512), SIDE, SIDE)}
    named = dict(zip("ABCD", ranges[rng.choice(ranks)], strict=False))
    return " ".join(named), named


def _axes(rng: Random, rank: int) -> tuple[int, ...]:
    """Some but not all."""
    return tuple(sorted(rng.sample(range(rank), rng.randint(1, rank - 1))))


def _without(axes: str, gone: tuple[int, ...]) -> str:
    return " ".join("1" if k in gone else axis for k, axis in enumerate(axes.split()))


# Elementwise work over views.


@kind("elementwise")
def broadcast(rng: Random) -> Form:
    (axes, ranges), f = _tensor(rng), _unary(rng)
    scale, shift = (_without(axes, _axes(rng, len(ranges))) for _ in range(2))
    return Form(lambda x, a, b: f(x * a + b), [axes, scale, shift], ranges, note=f"{scale}, {shift}")


@kind("elementwise")
def gate(rng: Random) -> Form:
    f, interleaved = _unary(rng), rng.random() < 0.5

    def function(x: torch.Tensor) -> Any:
        pairs = x.unflatten(-1, (-1, 2)).unbind(-1) if interleaved else x.unflatten(-1, (2, -1)).unbind(-2)
        return f(pairs[0]) * pairs[1]

    return Form(function, ["M 2*N"], {"M": ROWS, "N": WIDTH}, note="interleaved" * interleaved)


@kind("elementwise")
def rotary(rng: Random) -> Form:
    interleaved, half = rng.random() < 0.5, rng.choice((16, 32, 40, 64))

    def function(x: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor) -> Any:
        a, b = (x[..., 0::2], x[..., 1::2]) if interleaved else x.chunk(2, -1)
        parts = a * cos - b * sin, a * sin + b * cos
        return torch.stack(parts, -1).flatten(-2) if interleaved else torch.cat(parts, -1)

    inputs = [f"B T H {2 * half}", *[f"T 1 {half}"] * 2]
    return Form(function, inputs, {"B": SOME, "T": (16, 8192), "H": (2, 64)}, note="interleaved" * interleaved)


@kind("elementwise")
def shifted(rng: Random) -> Form:
    (axes, ranges), f = _tensor(rng), _unary(rng, 0.5)
    axis = rng.choice((rng.randrange(len(ranges)), len(ranges) - 1))

    def function(x: torch.Tensor) -> Any:
        left, middle, right = (x.narrow(axis, k, x.shape[axis] - 2) for k in range(3))
        return f(left - 2 * middle + right)

    return Form(function, [axes], ranges, allows=lambda sizes: min(sizes.values()) > 4, note=f"axis {axis}")


@kind("elementwise")
def shuffle(rng: Random) -> Form:
    f, r, way = _unary(rng, 0.5), rng.choice((2, 3, 4)), rng.choice(("pixel", "unshuffle", "channel"))
    function, axes = {
        "pixel": (lambda x: F.pixel_shuffle(f(x), r), f"B {r * r}*C H W"),
        "unshuffle": (lambda x: F.pixel_unshuffle(f(x), r), f"B C {r}*H {r}*W"),
        "channel": (lambda x: f(x).unflatten(1, (r, -1)).transpose(1, 2).flatten(1, 2), f"B {r}*C H W"),
    }[way]
    return Form(function, [axes], {"B": (2, 32), "C": (3, 64), "H": SIDE, "W": SIDE}, note=f"{way} by {r}")


@kind("elementwise")
def permuted(rng: Random) -> Form:
    (axes, ranges), f = _tensor(rng, (3, 4)), _unary(rng, 0.5)
    while (order := rng.sample(range(len(ranges)), len(ranges))) == sorted(order):
        pass
    other = " ".join(axes.split()[k] for k in order)
    return Form(lambda x, y: f(y + x.permute(order)), [axes, other], ranges, note=f"to {other}")


@kind("elementwise")
def joined(rng: Random) -> Form:
    (axes, ranges), f, g = _tensor(rng), _unary(rng), _unary(rng, 0.5)
    axis = rng.randrange(len(ranges))
    if rng.random() < 0.4:
        return Form(lambda x, y, z: torch.stack([f(x), g(y), z], -1), [axes] * 3, ranges, note="stacked last")
    name = axes.split()[axis]
    inputs, ranges = [axes, axes.replace(name, "E")], ranges | {"E": ranges[name]}
    return Form(lambda x, y: torch.cat([f(x), g(y)], axis), inputs, ranges, note=f"axis {axis}")


@kind("elementwise")
def moved(rng: Random) -> Form:
    (axes, ranges), f = _tensor(rng), _unary(rng, 0.5)
    ways: dict[str, Unary] = {
        "pad": lambda x: F.pad(x, (1, 2, 3, 0)),
        "flip": lambda x: x.flip(-1),
        "roll": lambda x: x.roll(1, -1) + x,
        "repeat": lambda x: x.repeat_interleave(2, -1),
        "stride": lambda x: x[..., ::2] * 2,
    }
    way = rng.choice(list(ways))
    return Form(lambda x: ways[way](f(x)), [axes], ranges, allows=lambda s: min(s.values()) > 4, note=way)


@kind("elementwise")
def functions(rng: Random) -> Form:
    ways: dict[str, Callable[..., Any]] = {
        "pow": lambda x, y, mask: (x.abs() + 0.5) ** y,
        "masked": lambda x, y, mask: torch.where(mask, x.exp(), y.sin()),
        "polar": lambda x, y, mask: (torch.hypot(x, y), torch.atan2(y, x) * mask),
        "float64": lambda x, y, mask: (x.double().exp() * (y.double().abs() + 1).log() * mask).to(x.dtype),
        "adam": lambda x, y, mask: (0.9 * x + 0.1 * y, x - 0.01 * y / ((y * y).sqrt() + 0.1) * mask),
    }
    way = rng.choice(list(ways))
    return Form(ways[way], ["M N", "M N", Input("M N", "mask")], {"M": ROWS, "N": WIDTH}, note=way)


# Reductions.


@kind("reduction")
def over_axes(rng: Random) -> Form:
    (axes, ranges), f, name = _tensor(rng), _unary(rng, 0.6), rng.choice(list(_REDUCERS))
    gone = _axes(rng, len(ranges))
    return Form(lambda x: _REDUCERS[name](f(x), gone), [axes], ranges, note=f"{name} over {gone}")


@kind("reduction")
def several(rng: Random) -> Form:
    (axes, ranges), names = _tensor(rng), rng.sample(list(_REDUCERS), 3)
    gone = _axes(rng, len(ranges))
    return Form(lambda x: tuple(_REDUCERS[n](x, gone) for n in names), [axes], ranges, note=f"{names} over {gone}")


@kind("reduction")
def both_ways(rng: Random) -> Form:
    f, (first, second) = _unary(rng, 0.5), rng.choices(("sum", "mean", "amax"), k=2)

    def function(x: torch.Tensor) -> Any:
        return _REDUCERS[first](f(x), 0), _REDUCERS[second](f(x), 1)

    return Form(function, ["M N"], {"M": ROWS, "N": WIDTH}, note=f"{first} and {second}")


@kind("reduction")
def softmax(rng: Random) -> Form:
    (axes, ranges), way = _tensor(rng), rng.choice((F.softmax, F.log_softmax))
    axis = rng.randrange(len(ranges))
    return Form(lambda x: way(x * 0.5, axis), [axes], ranges, note=f"axis {axis} of {len(ranges)}")


@kind("reduction")
def short_rows(rng: Random) -> Form:
    ways: dict[str, Unary] = {
        "softmax": lambda x: x.softmax(-1),
        "normalize": lambda x: F.normalize(x, dim=-1),
        "sum": lambda x: x.square().sum(-1),
        "argmax": lambda x: x.argmax(-1),
    }
    way = rng.choice(list(ways))
    return Form(ways[way], ["M N"], {"M": (1 << 14, 1 << 23), "N": (3, 40)}, note=way)


@kind("reduction")
def norm(rng: Random) -> Form:
    f, is_rms = _unary(rng, 0.5), rng.random() < 0.5

    def function(x: torch.Tensor, residual: torch.Tensor, weight: torch.Tensor) -> Any:
        x = x + residual
        return x, f((F.rms_norm if is_rms else F.layer_norm)(x, weight.shape, weight))

    return Form(function, ["B T N", "B T N", "N"], {"B": SOME, "T": (8, 4096), "N": WIDTH})


def channels_first(groups: int, f: Unary) -> Form:
    inputs = [f"B {groups}*C H W", *[f"{groups}*C"] * 2]
    ranges = {"B": (2, 64), "C": (2, 40), "H": SIDE, "W": SIDE}
    return Form(lambda x, w, b: f(F.group_norm(x, groups, w, b)), inputs, ranges, note="channels first")


def channels_last(groups: int, f: Unary) -> Form:
    def function(x: torch.Tensor, w: torch.Tensor, b: torch.Tensor) -> Any:
        return f(F.group_norm(x.permute(0, 3, 1, 2), groups, w, b)).permute(0, 2, 3, 1).contiguous()

    first = channels_first(groups, f)
    return replace(first, function=function, inputs=[f"B H W {groups}*C", *first.inputs[1:]], note="channels last")


@kind("reduction")
def group_norm(rng: Random) -> Form:
    return rng.choice((channels_first, channels_last))(rng.choice((8, 32)), _unary(rng, 0.5))


@kind("reduction")
def standardised(rng: Random) -> Form:
    axes, ranges = _tensor(rng)
    gone = _axes(rng, len(ranges))

    def function(x: torch.Tensor) -> Any:
        variance, mean = torch.var_mean(x, gone, correction=0, keepdim=True)
        return (x - mean) * torch.rsqrt(variance + 0.01)

    return Form(function, [axes], ranges, note=f"over {gone} of {len(ranges)}")


@kind("reduction")
def argmax(rng: Random) -> Form:
    (axes, ranges), way = _tensor(rng), rng.choice((torch.argmax, torch.argmin, lambda x, k: tuple(x.max(k))))
    axis = rng.randrange(len(ranges))
    return Form(lambda x: way(x, axis), [axes], ranges, note=f"axis {axis} of {len(ranges)}")


@kind("reduction")
def distances(rng: Random) -> Form:
    f = rng.choice((torch.abs, torch.square))
    ranges = {"M": (64, 1 << 14), "N": (16, 1 << 12), "D": (3, 512)}
    return Form(lambda a, b: f(a[:, None] - b[None]).sum(-1), ["M D", "N D"], ranges, "M N D")


@kind("reduction")
def pooled(rng: Random) -> Form:
    def masked_mean(x: torch.Tensor, mask: torch.Tensor) -> Any:
        return (x * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)

    ranges = {"B": (2, 1024), "T": (8, 4096), "N": (24, 4096)}
    if rng.random() < 0.5:
        return Form(masked_mean, ["B T N", Input("B T", "mask")], ranges, note="masked mean")
    return Form(lambda x, y: F.cosine_similarity(x, y[:, None], -1), ["B T N", "B N"], ranges, note="cosine")


# Gradients and losses.


def rms_norm_gradients(x: torch.Tensor, weight: torch.Tensor, dy: torch.Tensor) -> Any:
    wide, grad = x.to(torch.promote_types(x.dtype, torch.float32)), dy * weight
    scale = torch.rsqrt(wide.square().mean(-1, keepdim=True) + 1e-6)
    unit = wide * scale
    dx = scale * (grad - unit * (grad * unit).mean(-1, keepdim=True))
    return dx.to(x.dtype), (dy * unit).sum(0).to(x.dtype)


@kind("gradient")
def norm_gradients(rng: Random) -> Form:
    def layer_norm(x: torch.Tensor, weight: torch.Tensor, dy: torch.Tensor) -> Any:
        wide, grad = x.to(torch.promote_types(x.dtype, torch.float32)), dy * weight
        variance, mean = torch.var_mean(wide, -1, correction=0, keepdim=True)
        unit = (wide - mean) * (scale := torch.rsqrt(variance + 1e-5))
        dx = scale * (grad - grad.mean(-1, keepdim=True) - unit * (grad * unit).mean(-1, keepdim=True))
        return dx.to(x.dtype), (dy * unit).sum(0).to(x.dtype), dy.sum(0)

    function = rng.choice((rms_norm_gradients, layer_norm))
    return Form(function, ["M N", "N", "M N"], {"M": ROWS, "N": (64, 1 << 14)}, note=function.__name__)


@kind("gradient")
def batch_norm_gradients(rng: Random) -> Form:
    axes, channels, gone = rng.choice((("B C H W", "C 1 1", (0, 2, 3)), ("B H W C", "C", (0, 1, 2))))

    def function(unit: torch.Tensor, scale: torch.Tensor, dy: torch.Tensor) -> Any:
        bias, weight = dy.mean(gone, keepdim=True), (dy * unit).mean(gone, keepdim=True)
        return scale * (dy - bias - unit * weight), weight, bias

    return Form(function, [axes, channels, axes], {"B": SOME, "C": (16, 1024), "H": SIDE, "W": SIDE}, note=axes)


@kind("gradient")
def activation_gradients(rng: Random) -> Form:
    def biased_silu(x: torch.Tensor, bias: torch.Tensor, dy: torch.Tensor) -> Any:
        gate = torch.sigmoid(z := x + bias)
        return (dx := dy * gate * (1 + z * (1 - gate))), dx.sum(0)

    def scaled_softmax(y: torch.Tensor, scale: torch.Tensor, dy: torch.Tensor) -> Any:
        return y * (dy - (dy * y).sum(-1, keepdim=True)) * scale

    function = rng.choice((biased_silu, scaled_softmax))
    return Form(function, ["M N", "N", "M N"], {"M": ROWS, "N": WIDTH}, note=function.__name__)


@kind("gradient")
def loss(rng: Random) -> Form:
    def with_gradient(x: torch.Tensor, labels: torch.Tensor) -> Any:
        is_label = torch.arange(x.shape[1], device=x.device) == labels[:, None]
        return F.cross_entropy(x, labels), (x.softmax(-1) - is_label.to(x.dtype)) / x.shape[0]

    ranges, labels = {"M": ROWS, "N": (10, 1 << 17)}, ["M N", Input("M", "index", "N")]
    ways: dict[str, tuple[Callable[..., Any], Any]] = {
        "cross entropy": (F.cross_entropy, labels),
        "cross entropy with its gradient": (with_gradient, labels),
        "squared error with its gradient": (lambda x, y: (F.mse_loss(x, y), 2 * (x - y)), ["M N"] * 2),
        "divergence": (lambda x, y: (y.softmax(-1) * (y.log_softmax(-1) - x.log_softmax(-1))).sum(-1), ["M N"] * 2),
    }
    way = rng.choice(list(ways))
    return Form(*ways[way], ranges, note=way)


# Scans.


@kind("scan")
def running_sum(rng: Random) -> Form:
    (axes, ranges), f, backwards = _tensor(rng, (2, 3)), _unary(rng, 0.5), rng.random() < 0.3
    axis = rng.randrange(len(ranges))

    def function(x: torch.Tensor) -> Any:
        return f(x).flip(axis).cumsum(axis).flip(axis) if backwards else f(x).cumsum(axis)

    return Form(function, [axes], ranges, note=f"axis {axis} of {len(ranges)}" + ", backwards" * backwards)


@kind("scan")
def running_product(rng: Random) -> Form:
    axis = rng.choice((0, 1, 1))
    ranges = {"M": (16, 1 << 15), "N": (16, 1 << 15)}
    return Form(lambda x: x.cumprod(axis), [Input("M N", "near_one")], ranges, note=f"axis {axis}")


# Gathers and scatters. There are at least as many indices as entries, so that most of a table is read.


@kind("gather")
def embedding(rng: Random) -> Form:
    ways: dict[str, Callable[..., Any]] = {
        "with positions and a norm": lambda table, ids, at: F.layer_norm(table[ids] + at, at.shape[1:]),
        "as bags": lambda table, ids, at: (F.embedding(ids, table) * at).mean(1),
    }
    way, ranges = rng.choice(list(ways)), {"V": (256, 1 << 16), "N": (16, 4096), "B": (2, 4096), "T": (4, 2048)}
    inputs = ["V N", Input("B T", "index", "V"), "T N"]
    return Form(ways[way], inputs, ranges, "B T N", allows=lambda s: s["B"] * s["T"] >= s["V"], note=way)


@kind("gather")
def picked(rng: Random) -> Form:
    f, axis, each = _unary(rng, 0.5), rng.randrange(2), rng.random() < 0.5
    ranges, along = {"M": (16, 1 << 16), "N": (16, 1 << 14), "K": (16, 1 << 16)}, "MN"[axis]
    indices = Input("M N".replace(along, "K") if each else "K", "index", along)
    way = torch.gather if each else torch.index_select
    note = f"{way.__name__} on axis {axis}"
    return Form(
        lambda x, at: f(way(x, axis, at)), ["M N", indices], ranges, allows=lambda s: s["K"] >= s[along], note=note
    )


@kind("gather")
def scattered(rng: Random) -> Form:
    f, axis = _unary(rng, 0.5), rng.randrange(2)
    ranges, along = {"M": (16, 1 << 17), "N": (16, 1 << 14), "K": (8, 1 << 16)}, "MN"[axis]
    inputs = ["M N", Input("K", "distinct", along), "M N".replace(along, "K")]

    def function(x: torch.Tensor, at: torch.Tensor, values: torch.Tensor) -> Any:
        return x.index_copy(axis, at, f(values))

    return Form(function, inputs, ranges, allows=lambda s: s[along] // 16 <= s["K"] <= s[along], note=f"axis {axis}")


# Matmuls.

_FEATURES = (64, 1 << 13)
_WEIGHT = Input("N K", "weight", "K")


def _matmul(function: Callable[..., Any], inputs: list[Any], work: str = "M N K", **ranges: Range) -> Form:
    return Form(function, inputs, {"M": (16, 1 << 14), "N": _FEATURES, "K": _FEATURES} | ranges, work, is_matmul=True)


@kind("matmul")
def linear(rng: Random) -> Form:
    before, after, rows = _unary(rng, 0.5), _unary(rng), rng.choice(((2, 16), (100, 700), (700, 1 << 14)))
    return _matmul(lambda x, w, b, y: after(F.linear(before(x), w, b)) + y, ["M K", _WEIGHT, "N", "M N"], M=rows)


@kind("matmul")
def batched(rng: Random) -> Form:
    f, flipped = _unary(rng, 0.5), rng.random() < 0.5
    inputs, side = ["B M K", Input("B N K" if flipped else "B K N", "weight", "K")], (32, 1024)
    return _matmul(lambda a, b: f(a @ (b.mT if flipped else b)), inputs, "B M N K", B=(4, 512), M=side, N=side, K=side)


@kind("matmul")
def tiny(rng: Random) -> Form:
    f, side = _unary(rng, 0.5), rng.choice(((2, 8), (4, 32)))
    return _matmul(lambda a, b: f(a @ b), ["B M K", "B K N"], "B M N K", B=(1000, 1 << 20), M=side, N=side, K=side)


@kind("matmul")
def skinny(rng: Random) -> Form:
    f, narrow = _unary(rng, 0.5), rng.choice("NK")
    ranges = {"M": (1 << 12, 1 << 20), "N": (16, 1024), "K": (16, 1024), narrow: TINY}
    return replace(_matmul(lambda x, w: f(x @ w.T), ["M K", _WEIGHT], **ranges), note=f"small {narrow}")


@kind("matmul")
def deep(rng: Random) -> Form:
    f, ranges = _unary(rng, 0.3), {"M": (8, 512), "N": (8, 512), "K": (1 << 13, 1 << 20)}
    if rng.random() < 0.5:
        return _matmul(lambda x, dy: f(x).T @ dy, ["K M", Input("K N", "weight", "K")], **ranges)
    return _matmul(lambda a, b: f(a) @ b, ["M K", Input("K N", "weight", "K")], **ranges)


@kind("matmul")
def two_products(rng: Random) -> Form:
    f = _unary(rng)
    if rng.random() < 0.7:
        gated = _matmul(lambda x, a, b: f(x @ a.T) * (x @ b.T), ["M K", _WEIGHT, _WEIGHT], "2 M N K")
        return replace(gated, note="gated")
    inputs = ["M K", _WEIGHT, Input("R K", "weight", "K"), Input("N R", "weight", "R")]
    return replace(_matmul(lambda x, w, a, b: x @ w.T + x @ a.T @ b.T, inputs, R=(4, 64)), note="low rank")


@kind("matmul")
def with_prologue(rng: Random) -> Form:
    rows, codes = rng.choice(((2, 16), (16, 1 << 13))), Input("N K", "int8")
    ways: dict[str, tuple[Callable[..., Any], list[Any]]] = {
        "norm": (lambda x, g, w: F.rms_norm(x, g.shape, g) @ w.T, ["M K", "K", _WEIGHT]),
        "int8": (lambda x, w, scale: x @ w.to(x.dtype).T * scale, ["M K", codes, "N"]),
        "scale": (lambda x, w, scale: x @ (w * scale).T, ["M K", _WEIGHT, "K"]),
        "gather": (lambda x, at, w: x[at] @ w.T, ["M K", Input("M", "index", "M"), _WEIGHT]),
    }
    way = rng.choice(list(ways))
    return replace(_matmul(*ways[way], M=rows), note=way)


@kind("matmul")
def then_reduced(rng: Random) -> Form:
    ways: dict[str, Unary] = {
        "softmax": lambda x: x.softmax(-1),
        "logsumexp": lambda x: x.logsumexp(-1),
        "mean": lambda x: x.relu().mean(0),
    }
    way = rng.choice(list(ways))
    return replace(_matmul(lambda x, w: ways[way](x @ w.T), ["M K", _WEIGHT], K=(32, 2048)), note=way)
