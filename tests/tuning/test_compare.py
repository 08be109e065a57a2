"""`compare`, its report, and how things show in a notebook."""

import csv
import functools
import io
import sys

import numpy as np
import pytest

import bucketc as bc
from bucketc.lower.buckets.grids import Edges
from bucketc.lower.buckets.strategy import Auto, Single
from bucketc.tuning.fitted import Fitted
from bucketc.tuning.traffic import Traffic

GRAPH = bc.trace(lambda x: bc.softmax(x), bc.Spec(("M", "N"), "float16"))
RANGES = {"M": (1, 256), "N": (1, 4096)}
LOG = bc.ShapeLog(
    {"M": m, "N": n}
    for m, n in np.random.default_rng(0).lognormal((2, 5), 1, (300, 2)).clip(1, (256, 4096)).astype(int)
)
NASTY = '=<b>$x^$"'


@functools.cache
def modelled():
    strategies = {"single": Single(), NASTY: Edges(N=[1024]), "fitted": Fitted(LOG, 4)}
    return bc.compare(GRAPH, strategies, LOG, dynamic_dims=RANGES, arch="sm_90", measure=False)


def test_modelled_rows():
    single, edges, fitted = rows = modelled().rows
    assert list(single) == ["strategy", "kernels", "compile_s", "mean_us", "p50_us", "p99_us", "regret", "timing"]
    assert [row["kernels"] for row in rows] == [1, 5, 9] and {row["timing"] for row in rows} == {"modelled"}
    assert single["regret"] > edges["regret"] > fitted["regret"] >= 1
    assert single["mean_us"] / single["regret"] == pytest.approx(fitted["mean_us"] / fitted["regret"])
    assert all(0 < row["p50_us"] <= row["p99_us"] and row["compile_s"] > 0 for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_measured_rows_and_the_calls_that_each_part_gets(where, monkeypatch):
    seen, original = [], Fitted.policy
    monkeypatch.setattr(Fitted, "policy", lambda self, ranges: seen.append(self.log) or original(self, ranges))
    strategies = {"auto": Auto(), "fitted": Fitted(LOG, 2), "made": lambda part: Fitted(part, 1)}
    report = bc.compare(GRAPH, strategies, LOG, RANGES, target=where, holdout=0.25)
    assert report.measured and all(row["regret"] >= 1 and row["mean_us"] > 0 for row in report.rows)
    held_out = bc.ShapeLog(
        {"M": m, "N": n, "count": c}
        for (m, n), c in zip(report._scores.held_out.rows, report._scores.held_out.weights, strict=True)
    )
    assert seen[0] == seen[1] and seen[0] + held_out == LOG and 50 < held_out.total < 100
    assert f"saw {seen[0].total} calls, and all are scored on {held_out.total} others" in str(report)


def test_a_log_of_one_call_says_that_nothing_was_held_out():
    assert "scored on the whole log" in str(bc.compare(GRAPH, {"auto": Auto()}, [{"M": 1, "N": 0}], target="cpu"))


def test_a_few_shapes_stand_for_all():
    rng = np.random.default_rng(0)
    whole = Traffic(np.unique(rng.lognormal(4, 2, (5000, 1)).astype(int) + 1, axis=0), None)
    whole = Traffic(whole.rows, rng.integers(1, 50, len(whole.rows)) / whole.rows[:, 0])
    few = whole.thinned(48)
    means = [np.average(20 + each.rows[:, 0], weights=each.weights) for each in (whole, few)]
    assert len(few.rows) <= 48 and means[1] == pytest.approx(means[0], rel=0.05)


def test_names_stay_text(tmp_path):
    report = modelled()
    assert NASTY in str(report) and "Times are modelled for sm_90" in str(report)
    assert "<b>" not in report._repr_html_() and "&lt;b&gt;" in report._repr_html_()
    rows = list(csv.DictReader(io.StringIO(report.to_csv(tmp_path / "r.csv"))))
    assert rows[1]["strategy"] == f"'{NASTY}" and float(rows[2]["regret"]) == report.rows[2]["regret"]
    assert (tmp_path / "r.csv").read_text() == report.to_csv()
    graph = bc.trace(lambda **xs: xs["<i>"] + 1, {"<i>": bc.Spec(("N",), "int8")})
    for shown in (graph._repr_html_(), bc.compile(graph, target="cpu")._repr_html_()):
        assert "<i>" not in shown and "&lt;i&gt;" in shown


def test_the_pictures():
    report = modelled()
    figures = report.plot_edges("N"), report.plot_buckets("fitted"), report.plot_times(), report.plot_kernels()
    assert all(figure._repr_png_().startswith(b"\x89PNG") and "modelled" in figure.get_suptitle() for figure in figures)
    bands = [[path.vertices[:, 0].max() for path in each.get_paths()] for each in figures[0].axes[1].collections]
    assert [len(each) for each in bands] == [1, 2, 4] and bands[1][0] == 1024.5
    assert len(figures[1].legends[0].get_texts()) == 4 and len(figures[2].axes[0].lines) == 4
    assert figures[3].axes[0].collections[2].get_offsets().tolist() == [[9, report.rows[2]["mean_us"]]]


def test_without_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "bucketc.tuning.pictures", None)
    monkeypatch.delattr(bc.tuning, "pictures", raising=False)
    with pytest.raises(ImportError, match="extra `plots`"):
        modelled().plot_kernels()


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: bc.compare(GRAPH, [Auto()], LOG), TypeError, "a dict from names to strategies"),
        (lambda: bc.compare(GRAPH, {"a": "auto"}, LOG), TypeError, "strategy must come from"),
        (lambda: bc.compare(GRAPH, {"a": Auto()}, LOG, holdout=1), ValueError, "holdout must be"),
        (lambda: bc.compare(GRAPH, {"a": Auto()}, LOG, {"N": (1, 8)}), ValueError, "outside its declared range"),
        (lambda: bc.compare(GRAPH, {"a": Auto()}, LOG, arch="sm_120", measure=True), RuntimeError, "cannot run here"),
        (lambda: modelled().plot_times("Q"), ValueError, "one of the dimensions"),
        (lambda: modelled().plot_buckets(x="N", y="N"), ValueError, "two of the dimensions"),
        (lambda: modelled().plot_buckets("auto"), ValueError, "no strategy 'auto'"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
