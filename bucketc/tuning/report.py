"""What `compare` returns."""

from __future__ import annotations

import csv
import io
import os
from html import escape
from typing import Any

import numpy as np

from bucketc.errors import MissingPackageError, OptionError
from bucketc.files import as_path, as_text_cell, replacing
from bucketc.tuning.scores import Contender, Scores

_FORMATS = {"compile_s": ".2f", "mean_us": ".2f", "p50_us": ".2f", "p99_us": ".2f", "regret": ".3f"}


class Report:
    """`rows` has a dict for each strategy. `measured` says whether its times are, or come from the cost model."""

    def __init__(self, scores: Scores, measured: bool, calls: tuple[int, int] | None) -> None:
        self._scores, self.measured = scores, measured
        self._split = (
            "Strategies fitted here saw {:,} calls, and all are scored on {:,} others".format(*calls)
            if calls
            else "No calls are held out: all are scored on the whole log"
        )
        self.rows = [self._row(each) for each in scores.contenders]

    def _row(self, contender: Contender) -> dict[str, Any]:
        seconds, shares = contender.seconds, self._scores.scored.weights / self._scores.scored.weights.sum()
        middle, tail = np.quantile(seconds, [0.5, 0.99], weights=shares, method="inverted_cdf")
        mean, least = float(shares @ seconds), float(shares @ self._scores.best)
        return {
            "strategy": contender.name,
            "kernels": sum(bool(kernel.launches) for kernel in set(contender.fn.module.plan.kernels)),
            "compile_s": contender.compile_s,
            "mean_us": mean * 1e6,
            "p50_us": float(middle) * 1e6,
            "p99_us": float(tail) * 1e6,
            "regret": mean / least if least else 1.0,
            "timing": "measured" if self.measured else "modelled",
        }

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        text = io.StringIO()
        writer = csv.DictWriter(text, list(self.rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows({**row, "strategy": as_text_cell(row["strategy"])} for row in self.rows)
        if path is not None:
            with replacing(as_path(path)) as file:
                file.write(text.getvalue())
        return text.getvalue()

    def plot_edges(self, dim: str | None = None) -> Any:
        """A matplotlib figure: each strategy's buckets along one dimension, under the histogram of the calls."""
        return _pictures().edges(self._scores, self._axis(dim))

    def plot_buckets(self, strategy: str | None = None, x: str | None = None, y: str | None = None) -> Any:
        """One strategy's buckets over two dimensions, with the calls on top."""
        names = [each.name for each in self._scores.contenders]
        if strategy is not None and strategy not in names:
            raise OptionError(f"there is no strategy {strategy!r} in this report. They are {names}.")
        across = self._axis(x, self._axis(y) if y else None)
        return _pictures().buckets(
            self._scores, self._scores.contenders[names.index(strategy or names[0])], across, self._axis(y, across)
        )

    def plot_times(self, dim: str | None = None) -> Any:
        """Each strategy's time against one dimension, and its ratio to the best."""
        return _pictures().times(self._scores, self._axis(dim))

    def plot_kernels(self) -> Any:
        """Each strategy's mean time against its number of kernels."""
        return _pictures().kernels(self._scores, self.rows)

    def __repr__(self) -> str:
        return f"{self._table('simple')}\n{self._caption}"

    def _repr_html_(self) -> str:
        return f"{self._table('html')}\n<p>{escape(self._caption)}</p>"

    @property
    def _caption(self) -> str:
        count = len(self._scores.best)
        return f"Times are {self._scores.source}.\n{self._split}, at {count:,} shape{'s' * (count != 1)}."

    def _table(self, form: str) -> str:
        from tabulate import tabulate  # Only reports need it.

        heads = list(self.rows[0])[:-1]
        cells = [[format(row[head], _FORMATS.get(head, "")) for head in heads] for row in self.rows]
        return str(
            tabulate(cells, heads, form, disable_numparse=True, colalign=["left"] + ["right"] * (len(heads) - 1))
        )

    def _axis(self, dim: str | None, besides: int | None = None) -> int:
        """The number of a dimension. By default it is the one that takes the most values in the log."""
        others = [k for k in range(len(self._scores.names)) if k != besides]
        if dim is None and others:
            return max(others, key=lambda k: np.unique(self._scores.held_out.rows[:, k]).size)
        if dim not in [self._scores.names[k] for k in others]:
            count = "one" if besides is None else "two"
            instead = f", not {dim!r}" * (dim is not None)
            raise OptionError(f"this picture needs {count} of the dimensions, which are {self._scores.names}{instead}.")
        return self._scores.names.index(dim)


def _pictures() -> Any:
    try:
        from bucketc.tuning import pictures
    except ImportError as error:
        raise MissingPackageError(
            f"pictures need matplotlib ({error}). Install bucketc with its extra `plots`."
        ) from error
    return pictures
