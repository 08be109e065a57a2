"""A report's pictures. They show the buckets of the group that takes the most time, for dense, aligned arrays."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter

from bucketc.ir.dtypes import NDArray
from bucketc.tuning.scores import Contender, Scores

_ROUND = 64  # Sizes are drawn as multiples of this, or the buckets for odd lengths would stripe the picture.
_MARKERS = "osD^v<>PX*"


class Picture(Figure):
    """A figure that a notebook shows even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(data := io.BytesIO(), format="png", dpi=90)
        return data.getvalue()


def _text(text: str) -> str:
    """Between dollar signs, matplotlib would read mathematics."""
    return text.replace("$", r"\$")


def _figure(scores: Scores, title: str, size: tuple[float, float], **layout: Any) -> tuple[Picture, Any]:
    figure = Picture(size, layout="constrained")
    figure.suptitle(_text(f"{title}\n({scores.source})"), fontsize=11)
    return figure, figure.subplots(**layout)


def _size_axis(axes: Any, which: str, name: str) -> None:
    axes.set(**{f"{which}label": _text(name)})
    getattr(axes, f"set_{which}scale")("log", base=2)
    getattr(axes, f"{which}axis").set_major_formatter(
        FuncFormatter(lambda value, _: f"{value:,.0f}" if value >= 1 else "")
    )


def _span(scores: Scores, axis: int) -> tuple[int, int]:
    declared = list(scores.contenders[0].fn.module.plan.signature.ranges.values())[axis]
    low = max(declared.min, 1)
    return low, max(int(min(declared.interval.high, 4 * scores.held_out.rows[:, axis].max())), low)


def _steps(scores: Scores, axis: int, count: int) -> NDArray:
    """The sizes at which cells end. Edges tend to be round, so those are among them."""
    low, high = _span(scores, axis)
    round_ones = [m << k for k in range(62) for m in (4, 5, 6, 7) if low <= m << k <= high]
    return np.unique(np.concatenate([np.geomspace(low, high, count).round(), round_ones]))


def _typical(scores: Scores) -> NDArray:
    rows, weights = scores.held_out.rows, scores.held_out.weights
    return np.array([np.quantile(each, 0.5, weights=weights, method="inverted_cdf") for each in rows.T], float)


def _buckets(scores: Scores, contender: Contender, rows: NDArray) -> tuple[NDArray, list[str]]:
    """The bucket of each row as if its lengths were whole vectors, and the buckets' kernels."""
    if not scores.menus:
        return np.zeros(len(rows), int), ["nothing"]
    costs = {k: x.group.shapes(scores.scored.rows)[x.group.points].sum() for k, x in scores.menus.items()}
    number = max(costs, key=costs.__getitem__)
    menu, cases = scores.menus[number], contender.fn.module.groups[number].cases
    fixed = np.array(
        [menu.group.facts.bounds(dim.size).low == menu.group.facts.bounds(dim.size).high for dim in menu.group.all_dims]
    )
    rounded = menu.group.shapes(np.where(fixed, rows, np.ceil(rows / _ROUND) * _ROUND))
    layout = {
        size: rounded[size] for c, _ in cases for size in c.sizes if size.atom and size.atom.op in ("mod", "flag")
    }
    shapes = menu.group.shapes(rows).with_values(layout)
    return np.argmax([shapes.holds(condition) for condition, _ in cases], axis=0), [kernel.name for _, kernel in cases]


def _where(scores: Scores, *axes: int) -> str:
    others = [
        f"{name} = {size:.0f}"
        for k, (name, size) in enumerate(zip(scores.names, _typical(scores), strict=True))
        if k not in axes
    ]
    return f", at {', '.join(others)}" * bool(others)


def edges(scores: Scores, axis: int) -> Picture:
    count, name, ends = len(scores.contenders), scores.names[axis], _steps(scores, axis, 4000)
    title, heights = f"Bucket edges along {name}{_where(scores, axis)}", {"height_ratios": [2.2, 0.36 * count]}
    figure, (top, bands) = _figure(scores, title, (9, 3.2 + 0.36 * count), nrows=2, sharex=True, gridspec_kw=heights)
    calls, bins = scores.held_out, np.unique(np.geomspace(ends[0], ends[-1] + 1, 48).round()) - 0.5
    top.hist(calls.rows[:, axis], bins, weights=calls.weights, color="0.55", edgecolor="white", linewidth=0.4)
    top.set_ylabel("held-out calls")
    rows = np.tile(_typical(scores), (ends.size, 1))
    rows[:, axis], starts = ends, np.array([ends[0] - 1, *ends[:-1]]) + 0.5
    for k, contender in enumerate(scores.contenders):
        taken, shades = _buckets(scores, contender, rows)[0], colormaps["tab20"].colors[2 * k % 20 :][:2]  # type: ignore[attr-defined]
        runs = [list(run) for _, run in groupby(range(ends.size), taken.__getitem__)]
        spans = [(starts[run[0]], ends[run[-1]] + 0.5 - starts[run[0]]) for run in runs]
        bands.broken_barh(spans, (k - 0.4, 0.8), facecolors=shades, edgecolor="white", linewidth=1.2 * (len(runs) < 64))
    bands.set_yticks(range(count), [_text(each.name) for each in scores.contenders])
    bands.invert_yaxis()
    _size_axis(bands, "x", name)
    bands.set_xlim(starts[0], ends[-1] + 0.5)
    return figure


def buckets(scores: Scores, contender: Contender, x: int, y: int) -> Picture:
    figure, axes = _figure(scores, f"The buckets of {contender.name}{_where(scores, x, y)}", (10, 5.5))
    across, down = _steps(scores, x, 200), _steps(scores, y, 200)
    rows = np.tile(_typical(scores), (across.size * down.size, 1))
    rows[:, x], rows[:, y] = (each.ravel() for each in np.meshgrid(across, down))
    taken, names = _buckets(scores, contender, rows)
    used, cells = np.unique(taken, return_inverse=True)
    colours = [colormaps["tab20"](k % 10 * 2 + 1 - k // 10 % 2) for k in range(used.size)]
    borders = (np.array([each[0] - 1, *each]) + 0.5 for each in (across, down))
    axes.pcolormesh(
        *borders, cells.reshape(down.size, -1), cmap=ListedColormap(colours), vmin=-0.5, vmax=used.size - 0.5
    )
    calls = scores.held_out.thinned(400, np.ones(len(scores.held_out.rows)))
    axes.scatter(
        calls.rows[:, x],
        calls.rows[:, y],
        np.minimum(6 * calls.weights / calls.weights.min(), 60),
        "black",
        alpha=0.45,
        linewidths=0,
    )
    _size_axis(axes, "x", scores.names[x])
    _size_axis(axes, "y", scores.names[y])
    handles = [Patch(color=colour) for colour in colours[:24]]
    figure.legend(
        handles, [names[k] for k in used[:24]], loc="outside right center", fontsize=8, title="dots: held-out calls"
    )
    return figure


def times(scores: Scores, axis: int) -> Picture:
    figure, (top, ratios) = _figure(scores, f"Time against {scores.names[axis]}", (9, 6), nrows=2, sharex=True)
    sizes, weights = scores.scored.rows[:, axis].clip(1), scores.scored.weights
    # Calls of about the same size are averaged, as the other dimensions differ between them.
    _, bins = np.unique(np.round(np.log2(sizes) * 3), return_inverse=True)

    def mean(values: NDArray) -> NDArray:
        return np.asarray(np.bincount(bins, values * weights) / np.bincount(bins, weights))

    best, lines = mean(scores.best), []
    for k, contender in enumerate(scores.contenders):
        style = {"marker": _MARKERS[k % len(_MARKERS)], "markersize": 3.5, "linewidth": 1.2}
        lines += top.plot(mean(sizes), mean(contender.seconds) * 1e6, **style)
        ratios.plot(mean(sizes), mean(contender.seconds) / best.clip(1e-12), **style)
    lines += top.plot(mean(sizes), best * 1e6, "k--", linewidth=1)
    figure.legend(
        lines, [*(_text(each.name) for each in scores.contenders), "best for each shape"], loc="outside right center"
    )
    for axes, text in ((top, "microseconds"), (ratios, "time over the best")):
        _plain_log(axes, text)
    _size_axis(ratios, "x", scores.names[axis])
    return figure


def _plain_log(axes: Any, label: str) -> None:
    axes.set(yscale="log", ylabel=label)
    low, high = axes.get_ylim()
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(FuncFormatter(lambda value, _: f"{value:g}" if high < 12 * low else ""))
    axes.grid(alpha=0.25, which="both")


def kernels(scores: Scores, rows: Sequence[Mapping[str, Any]]) -> Picture:
    figure, axes = _figure(scores, "Mean time against the number of kernels", (8, 4.5))
    marks = [
        axes.scatter(row["kernels"], row["mean_us"], 70, marker=_MARKERS[k % len(_MARKERS)], zorder=3)
        for k, row in enumerate(rows)
    ]
    marks.append(axes.axhline(rows[0]["mean_us"] / rows[0]["regret"], color="black", linestyle="--", linewidth=1))
    names = [f"{_text(row['strategy'])} ({row['regret']:.2f}x)" for row in rows]
    figure.legend(marks, [*names, "best for each shape"], loc="outside right center")
    axes.set(xlabel="kernels compiled", xlim=(0, None))
    axes.xaxis.get_major_locator().set_params(integer=True)
    _plain_log(axes, "mean microseconds")
    return figure
