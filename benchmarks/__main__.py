"""Runs suites on the GPU, prints their tables, and writes every figure as JSON."""

from __future__ import annotations

import argparse
import json
import platform
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

import torch

from benchmarks import attention, call, gemm, generate, models, rows, selection, strategies, streams, tools
from benchmarks.workloads import WORKLOADS
from bucketc.runtime.cuda import nvrtc


def environment(commit: str | None) -> dict[str, Any]:
    commit = (
        commit or subprocess.run(["git", "rev-parse", "--short", "HEAD"], capture_output=True, text=True).stdout.strip()
    )
    return {
        "gpu": torch.cuda.get_device_name(),
        "cpu_threads": torch.get_num_threads(),
        "python": platform.python_version(),
        "nvrtc": nvrtc.version(),
        **{name: metadata.version(name) for name in ("torch", "triton", "llvmlite", "numpy")},
        "commit": commit or "unknown",
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "suites",
        nargs="+",
        choices=[
            "rows",
            "call",
            "gemm",
            "strategies",
            "streams",
            "attention",
            "selection",
            "generate",
            "models",
            "tools",
        ],
    )
    parser.add_argument("--workloads", nargs="+", choices=list(WORKLOADS), default=list(WORKLOADS))
    with_parts = rows, gemm, strategies, attention, selection, generate
    parts = [*dict.fromkeys(part for suite in with_parts for part in suite.PARTS), *models.MODELS]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument(
        "--peers", nargs="*", choices=rows.PEERS, default=list(rows.PEERS), help="none times bucketc alone"
    )
    parser.add_argument("--json", type=Path, help="where to write the figures")
    parser.add_argument("--commit", help="what to record as the commit, where the checkout has no git history")
    options = parser.parse_args()
    if not torch.cuda.is_available():
        parser.error("the benchmarks need an NVIDIA GPU and a CUDA build of PyTorch")
    report: dict[str, Any] = {"environment": environment(options.commit)}
    print(report["environment"])
    suites = {
        "rows": (rows, [part for part in options.parts if part in rows.PARTS], options.workloads, options.peers),
        "call": (call, options.workloads, bool(options.peers)),
        "gemm": (gemm, [part for part in options.parts if part in gemm.PARTS]),
        "strategies": (strategies, [part for part in options.parts if part in strategies.PARTS]),
        "streams": (streams,),
        "attention": (attention, [part for part in options.parts if part in attention.PARTS]),
        "selection": (selection, [part for part in options.parts if part in selection.PARTS]),
        "generate": (generate, [part for part in options.parts if part in generate.PARTS], bool(options.peers)),
        "tools": (tools, options.workloads),
        "models": (models, [part for part in options.parts if part in models.MODELS], bool(options.peers)),
    }
    for suite in options.suites:
        module, *arguments = suites[suite]
        for case in module.run(*arguments):
            print(module.describe(case), flush=True)
            report.setdefault(suite, []).append(case)
            if options.json:
                options.json.write_text(json.dumps(report) + "\n")
    for suite in report.keys() & {"rows", "gemm", "strategies"}:
        print("\n".join(suites[suite][0].summary(report[suite])))


main()
