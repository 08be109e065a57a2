"""`bucketc build`."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from bucketc.building.orchestration import build, matches
from bucketc.building.output_folder import Outputs
from bucketc.building.progress import printable
from bucketc.cli import flags

_DETAILS = """\
files:
  NAME.json  a graph from graph.to_json()                gives NAME.bkc, for bucketc.load
  NAME.onnx  a model, with any external data beside it   gives NAME.bkc
  NAME.py    is run, and its global Graphs are built;    gives NAME.bkc, or NAME.VARIABLE.bkc for several
             it may also set dynamic_dims and strategy
  NAME.cu    hand-written CUDA                           gives NAME.cubin, and its entry points in NAME.json

example:
  bucketc build operators --arch sm_90 --dim N=1:131072 -j 8

It exits with 1 if any file failed."""


def add_commands(commands: Any) -> None:
    parser = flags.add_command(commands, "build", _run, "compile graphs and CUDA files ahead of time", _DETAILS)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files, or folders to search (operators)")
    parser.add_argument("-o", "--out", type=Path, default=Path("build"), metavar="DIR", help="for the outputs (build)")
    parser.add_argument("--op", default="", metavar="TEXT", help="only files with this in their path, in any case")
    parser.add_argument("--force", action="store_true", help="compile again, even what is up to date or cached")
    parser.add_argument(
        "--clean", action="store_true", help="first remove what earlier builds wrote; alone or with -o, do only that"
    )
    parser.add_argument("-j", "--jobs", type=int, metavar="N", help="how many cores to use (all)")
    flags.add_compile_options(parser, "such as sm_90, or several; needs no GPU (that of this machine's GPU)")
    parser.add_argument("--strategy", metavar="NAME", help=flags.STRATEGIES)


def _run(options: argparse.Namespace) -> int:
    strategy = flags.strategy(options.strategy)
    if options.clean:
        removed, kept = Outputs(options.out).clean(partial(matches, options.op))
        for path in kept:
            print(f"Kept {printable(path)}, which has been changed since it was built.")
        print(f"Removed {len(removed)} file{'s' * (len(removed) != 1)} from {printable(options.out)}.")
        others = ("paths", "op", "force", "jobs", "dim", "target", "arch", "strategy")
        if not any(getattr(options, name) for name in others):
            return 0
    report = build(
        options.paths or "operators",
        options.out,
        dynamic_dims=dict(options.dim),
        target=options.target or "auto",
        arch=options.arch,
        strategy=strategy,
        match=options.op,
        force=options.force,
        jobs=options.jobs,
    )
    return bool(report.failed)
