"""The `strategies` suite: tuned buckets against evenly spaced ones, on the held-out half of three synthetic logs."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch

import bucketc as bc
from benchmarks.gemm import LAYERS
from benchmarks.workloads import WORKLOADS
from bucketc.lower.buckets.grids import Multiples, PowersOfTwo
from bucketc.lower.buckets.strategy import Auto, Single
from bucketc.tuning.fitted import Fitted
from examples import traffic

Case = dict[str, Any]

BUCKETS = 8
LOGS = {"log_normal": traffic.log_normal, "serving": traffic.serving, "uniform": traffic.uniform}
# Each part: its graph, the dimension that the log varies and its end, and the sizes that are fixed.
PARTS = {
    "softmax_lengths": (lambda: WORKLOADS["softmax"].graph(torch.bfloat16), "N", 32768, {"M": 512}),
    "norm_tokens": (lambda: WORKLOADS["add_rmsnorm"].graph(torch.bfloat16), "M", 8192, {"N": 5120}),
    "linear_tokens": (lambda: bc.trace(LAYERS["bfloat16"].ours, *LAYERS["bfloat16"].specs(5120, 2048)), "M", 4096, {}),
}


def run(parts: Sequence[str]) -> Iterator[Case]:
    for part in parts:
        for name in LOGS:
            yield {"part": part, "log": name, **_compared(part, name)}


def _compared(part: str, name: str) -> Case:
    make, dim, most, fixed = PARTS[part]
    graph, ranges, log, case = make(), {dim: (1, most), **fixed}, traffic.log_of(**{dim: LOGS[name](most)}), {}

    def tuned(seen: bc.ShapeLog) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            found = bc.tune(graph, seen, ranges, max_buckets=BUCKETS, path=Path(folder, "t.json"), progress=False)
        case["tune_s"] = time.perf_counter() - start
        return found

    strategies = {
        "tuned": tuned,
        "fitted": Fitted(log, BUCKETS),
        "powers": PowersOfTwo(dim, max_buckets=BUCKETS),
        "multiples": Multiples({dim: most // BUCKETS}),
        "auto": Auto(),
        "invariant": Auto(batch_invariant=True),
        "single": Single(),
    }
    rows = bc.compare(graph, strategies, log, ranges, target="cuda").rows
    return {**case, "rows": rows}


def describe(case: Case) -> str:
    rows = "  ".join(f"{row['strategy']} {row['regret']:.3f} ({row['kernels']})" for row in case["rows"])
    return f"{case['part']:16} {case['log']:11} tuned in {case['tune_s']:4.1f} s  regret (kernels): {rows}"


def summary(cases: Sequence[Case]) -> Iterator[str]:
    """A Markdown table of regrets."""
    heads = ["workload", "log", *(row["strategy"] for row in cases[0]["rows"]), "tuning, s"]
    yield from ("", f"| {' | '.join(heads)} |", "|" + " --- |" * len(heads))
    for case in cases:
        regrets = " | ".join(f"{row['regret']:.2f}" for row in case["rows"])
        yield f"| {case['part']} | {case['log']} | {regrets} | {case['tune_s']:.0f} |"
