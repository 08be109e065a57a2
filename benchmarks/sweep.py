"""Times a group's most promising schedules beside the default one, with the cost model's estimates in brackets.

The default edges and the models' constants are set from such times.

    python -m benchmarks.sweep softmax 4096x1024 8x32000 --dtype float16
    python -m benchmarks.sweep linear 1x2048x2048 200x2048x2048 --dtype float8 --json times.jsonl
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import numpy as np
import torch

import bucketc as bc
from benchmarks import timing
from benchmarks.gemm import LAYERS
from benchmarks.workloads import WORKLOADS
from bucketc.ir.signature import Signature
from bucketc.lower.buckets.menu import Menu
from bucketc.pipeline import build, search_spaces
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.tuning.bench import Bench, Contest

_HOPELESS = 3.0


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__.splitlines()[0])
    parser.add_argument("workload", choices=[*WORKLOADS, "linear"])
    parser.add_argument("shapes", nargs="+", help="MxN, or MxNxK for linear")
    parser.add_argument("--dtype", choices=list(LAYERS), default="bfloat16")
    parser.add_argument("--most", type=int, default=40, help="how many schedules to time at each shape")
    parser.add_argument("--json", type=Path, help="a file to which each shape's times are added as a line")
    return parser.parse_args()


def main() -> None:
    options, device = _options(), CudaDevice.current()
    if options.workload == "linear":
        graph = bc.trace(LAYERS[options.dtype].ours, *LAYERS[options.dtype].specs("N", "K"))
    else:
        graph = WORKLOADS[options.workload].graph(getattr(torch, options.dtype))
    signature, bench = Signature.of(graph), Bench(device)
    shapes = [dict(zip("MNK", map(int, shape.split("x")), strict=False)) for shape in options.shapes]
    rows = [tuple(shape[dim.name] for dim in signature.ranges) for shape in shapes]
    menu = Menu(search_spaces(graph, signature.ranges, device.target)[0])
    estimates = menu.own_times(menu.group.shapes(np.array(rows)))
    wanted = menu.ranks(estimates, _HOPELESS) < options.most
    contest = Contest(graph, signature, 0, menu, np.flatnonzero(wanted.any(axis=1)).tolist(), bench)
    default = build(graph, {}, device)
    for shape, row, picks, model in zip(shapes, rows, wanted.T, estimates.T * 1e6, strict=True):
        with timing.own_turn():
            usual = bench.seconds(default, dict(zip(signature.ranges, row, strict=True))) * 1e6
            found = {pick: contest.seconds(pick, row) for pick in np.flatnonzero(picks)}
        times = sorted((seconds * 1e6, str(menu.schedules[k]), model[k]) for k, seconds in found.items() if seconds)
        print(f"{shape}: default {usual:.2f} us, {default.explain(**shape).splitlines()[1].split()[2]}")
        print(*(f"  {us:8.2f} ({estimate:.2f}) {name}" for us, name, estimate in times[:8]), sep="\n", flush=True)
        if options.json:
            record = {"workload": options.workload, "dtype": options.dtype, "shape": shape, "default_us": usual}
            with options.json.open("a") as file:
                print(json.dumps(record | {"us": {name: us for us, name, _ in times}}), file=file)


if __name__ == "__main__":
    main()
