"""Draws docs/speed.svg from the summary table of docs/performance.md. It measures nothing."""

from __future__ import annotations

import argparse
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

DOCS = Path(__file__).parents[1] / "docs"
# The background is transparent, so these are mid-tones that show on light and on dark pages.
INK, FASTER, SLOWER = "#767d87", "#2f81d6", "#d4661c"
TICKS = 0.2, 0.5, 1, 2, 4, 8
COLUMNS = -1.72, -1.02, -0.37, -0.2  # Where the texts start, in widths of the plot.


class Result(NamedTuple):
    device: str
    workload: str
    peer: str
    mean: float
    worst: float


def summary(page: str) -> list[Result]:
    table = page[page.index("| device | workload |") :].replace("`", "").splitlines()[2:]
    rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in takewhile(bool, table))
    return [Result(*row[:3], *(float(cell.removesuffix("x")) for cell in row[3:])) for row in rows]


def draw(results: list[Result]) -> Figure:
    figure = Figure(figsize=(9.4, 0.29 * len(results) + 1.7))
    axes = figure.add_axes((0.625, 0.11, 0.355, 0.83), xscale="log", xlim=(TICKS[0], TICKS[-1]), frame_on=False)

    def write(line: float, cells: list[str], colours: list[str], weight: str) -> None:
        for start, cell, colour in zip(COLUMNS, cells, colours, strict=True):
            axes.text(start, line, cell, transform=axes.get_yaxis_transform(), va="center", color=colour, weight=weight)

    line = 0.0
    for device, own in groupby(results, lambda result: result.device):
        write(line, [device, "against", "mean", "worst"], [INK] * 4, "bold")
        for result in own:
            line -= 1
            mean_colour, worst_colour = (FASTER if ratio >= 1 else SLOWER for ratio in (result.mean, result.worst))
            cells = [result.workload, result.peer, f"{result.mean:.2f}x", f"{result.worst:.2f}x"]
            write(line, cells, [INK, INK, mean_colour, worst_colour], "normal")
            axes.plot([result.worst, result.mean], [line, line], color=INK, linewidth=1)
            axes.plot(result.worst, line, "|", color=worst_colour, markersize=9, markeredgewidth=2)
            axes.plot(result.mean, line, "o", color=mean_colour, markersize=7)
        line -= 1.5
    axes.axvline(1, color=INK, linewidth=1, zorder=0)
    axes.set(ylim=(line + 0.8, 0.3), yticks=[], xlabel="bucketc's speed over the peer's")
    axes.set_xticks(TICKS, [f"{tick}x" for tick in TICKS])
    axes.minorticks_off()
    axes.grid(axis="x", color=INK, alpha=0.2)
    marks = [Line2D([], [], color=INK, linestyle="", marker=marker, markeredgewidth=2) for marker in "|o"]
    axes.legend(marks, ["worst case", "geometric mean"], loc=(0, 1), ncols=2, frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", type=Path, default=DOCS / "speed.svg", help="an SVG or PNG file")
    path = parser.parse_args().o
    colours = dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color"), INK)
    # With a fixed salt and no date, the same figures give the same file.
    with matplotlib.rc_context({**colours, "font.size": 9.5, "svg.fonttype": "none", "svg.hashsalt": "bucketc"}):
        figure = draw(summary((DOCS / "performance.md").read_text(encoding="utf-8")))
        figure.savefig(path, transparent=True, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
