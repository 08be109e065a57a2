"""The summary of a run, and its worst cases."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator, Sequence

from tabulate import tabulate

from benchmarks.workers import Case


def ratio(case: Case) -> float:
    """The best peer's time over bucketc's. Where no peer ran, the floor stands for one."""
    peers = [us for name, us in case["us"].items() if name != "bucketc"]
    return float(min(peers, default=case["floor_us"]) / case["us"]["bucketc"])


def title(case: Case) -> str:
    sizes = " ".join(f"{name}={size}" for name, size in case.get("sizes", {}).items())
    return ", ".join(filter(None, (f"{case['number']} {case['name']}", case.get("note"), case.get("dtype"), sizes)))


def report(cases: Sequence[Case], worst: int) -> Iterator[str]:
    timed = sorted((case for case in cases if "us" in case), key=ratio)
    for case in timed[:worst]:
        us = case["us"]["bucketc"]
        yield f"{ratio(case):5.2f}x {us:9.1f} us, {us / case['floor_us']:5.1f}x the floor: {title(case)}"
        yield from (f"{each:16.1f} us  {bucket}" for bucket, each in case["groups"])
        tried = sorted(case.get("sweep", ()), key=lambda each: each[2] or 0)
        yield from (f"{us or math.nan:16.1f} us  with {name} as group {k}" for k, name, us, _ in tried[:5])
    rows = []
    for kind in (*sorted({case["kind"] for case in timed}), "all") if timed else ():
        own = [case for case in timed if kind in (case["kind"], "all")]
        ratios, floors = list(map(ratio, own)), [case["us"]["bucketc"] / case["floor_us"] for case in own]
        means = (f"{x:.2f}x" for x in (statistics.geometric_mean(ratios), ratios[0], statistics.geometric_mean(floors)))
        rows.append([kind, len(own), *means, f"{statistics.mean(x >= 0.8 for x in ratios):.0%}"])
    yield "\n" + tabulate(rows, ("kind", "cases", "mean", "worst", "over the floor", "at least 0.8x"), "github")
    yield from (f"FAILED {title(case)}: {case['wrong']}" for case in cases if "wrong" in case)
