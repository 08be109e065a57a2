"""The commands on one graph: `explain`, `profile`, `tune` and `compare`."""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bucketc import strategies
from bucketc.building.sources import read_definition
from bucketc.cli import flags
from bucketc.compiler import compile, load
from bucketc.errors import FormatError, OptionError
from bucketc.files import about, check_size
from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.plan import Buffer
from bucketc.ir.signature import Signature
from bucketc.options import read_ranges
from bucketc.runtime.function import Function
from bucketc.runtime.reports import sizes_by_name
from bucketc.shipping.artifact import Artifact
from bucketc.tuning.comparison import compare
from bucketc.tuning.shape_log import as_log
from bucketc.tuning.tuned import ENVIRONMENT
from bucketc.tuning.tuner import tune

_GRAPH = (
    "a graph's .json, an .onnx model, an artifact, or a .py file that defines one; FILE.py:NAME picks among several"
)
_LOG = "shapes, as CSV, TSV or JSON Lines with a column for each dimension"
_ARCH = "such as sm_90, which needs no GPU"


def add_commands(commands: Any) -> None:
    details = "examples:\n  bucketc explain build/norm.bkc M=8 N=4096\n  bucketc explain norm.json --arch sm_90"
    parser = flags.add_command(commands, "explain", _explain, "show which kernel a call would take", details)
    parser.add_argument("file", help=_GRAPH)
    parser.add_argument("sizes", nargs="*", type=flags.size, metavar="N=SIZE", help="with none, every bucket is listed")
    parser.add_argument("--full", action="store_true", help="list every group of a model, in place of its summary")
    flags.add_compile_options(parser, _ARCH)
    parser.add_argument("--strategy", metavar="NAME", help=flags.STRATEGIES)

    details = "example:\n  bucketc profile model.onnx batch=32 length=384 --trace trace.json"
    parser = flags.add_command(commands, "profile", _profile, "time each kernel of a call, on random data", details)
    parser.add_argument("file", help=_GRAPH)
    parser.add_argument("sizes", nargs="*", type=flags.size, metavar="N=SIZE", help="one for each dimension")
    parser.add_argument("--trace", metavar="FILE", help="also write a Chrome trace there")
    flags.add_compile_options(parser, None)
    parser.add_argument("--strategy", metavar="NAME", help=flags.STRATEGIES)

    details = (
        "example:\n  bucketc tune norm.json shapes.csv -o tuning.json\n  bucketc build --strategy tuned:tuning.json"
    )
    parser = flags.add_command(commands, "tune", _tune, "time kernels here, and store the best buckets", details)
    parser.add_argument("file", help=_GRAPH)
    parser.add_argument("log", nargs="?", help=f"{_LOG} (spread over the ranges)")
    parser.add_argument(
        "-o", "--out", metavar="FILE", help=f"the tuning file to add to (${ENVIRONMENT}, or tuning.json)"
    )
    parser.add_argument("--max-buckets", type=int, default=8, metavar="N", help="regions of sizes in each group (8)")
    parser.add_argument("--time-limit", type=float, default=60, metavar="SECONDS", help="for all groups together (60)")
    parser.add_argument("--no-resume", action="store_true", help="do not use the times that the file has")
    flags.add_compile_options(parser, None)

    details = "example:\n  bucketc compare norm.json shapes.csv --strategy auto --strategy edges:N=256,2048"
    parser = flags.add_command(commands, "compare", _compare, "score strategies on a log of shapes", details)
    parser.add_argument("file", help=_GRAPH)
    parser.add_argument("log", help=_LOG)
    parser.add_argument(
        "--strategy",
        action="append",
        metavar="NAME",
        help=f"repeat it for each: {flags.STRATEGIES}; plain fitted uses the log (auto, fitted, powers, single)",
    )
    parser.add_argument("--holdout", type=float, default=0.5, metavar="SHARE", help="of the calls, to score on (0.5)")
    parser.add_argument("--model", action="store_true", help="take times from the cost model, and run nothing")
    parser.add_argument("--csv", metavar="FILE", help="also write the table there")
    flags.add_compile_options(parser, _ARCH)


class _Subject(NamedTuple):
    graph: Graph
    ranges: dict[str, Any]
    strategy: object
    artifact: Artifact | None = None


def _read(options: argparse.Namespace) -> _Subject:
    file, _, name = options.file.rpartition(":") if ".py:" in options.file else (options.file, "", "")
    with about(path := Path(file), "read"), path.open("rb") as stream:
        if path.suffix.lower() == ".bkc" or stream.peek(2)[:2] == b"PK":
            artifact = Artifact.read(stream, file)
            ranges = {dim.name: each for dim, each in artifact.recipe.signature.ranges.items()}
            return _Subject(artifact.recipe.graph, ranges | dict(options.dim), artifact.recipe.strategy, artifact)
        check_size(path)
        data = stream.read()
    definition = read_definition(path, data)
    if not (names := list(definition.graphs)):
        raise FormatError(f"{file} defines no graph.")
    if (name := name or (names[0] if len(names) == 1 else "graph")) not in names:
        raise OptionError(f"{file} defines {', '.join(names)}. Pick one, as in {file}:{names[0]}.")
    graph = definition.graphs[name]
    return _Subject(graph, definition.ranges_of(graph, {}) | dict(options.dim), definition.strategy)


def _one_arch(options: argparse.Namespace) -> str | None:
    if len(options.arch or ()) > 1:
        raise OptionError(f"this command takes one --arch, not {', '.join(options.arch)}.")
    return options.arch[0] if options.arch else None


def _function(options: argparse.Namespace, here: bool = False) -> Function:
    subject, target, arch = _read(options), options.target or "auto", _one_arch(options)
    if subject.artifact and not (arch or options.target or here):  # It is what was built that is asked about.
        built = [str(code.module.plan.target) for code in subject.artifact.codes] or subject.artifact.targets
        target, arch = ("auto", built[0]) if built and built[0] != "cpu" else ("cpu", None)
    if subject.artifact and not (options.dim or options.strategy):
        return load(options.file, target=target, arch=arch)
    strategy = flags.strategy(options.strategy) or subject.strategy
    return compile(subject.graph, subject.ranges, target=target, arch=arch, strategy=strategy)


def _explain(options: argparse.Namespace) -> int:
    fn = _function(options)
    if options.sizes:
        text = fn.explain(dict(options.sizes))
        print(text.full if options.full else text)
        return 0
    print(fn, *(f"{dim}: {declared}" for dim, declared in fn.module.plan.signature.ranges.items()), sep="\n")
    for bucket in fn.stats().buckets:
        print(f"group {bucket.group}: {bucket.kernel}\n  if {bucket.condition}")
    return 0


def _profile(options: argparse.Namespace) -> int:
    options.arch = None
    fn, rng = _function(options, here=True), np.random.default_rng(0)
    values = sizes_by_name(fn.module.plan, dict(options.sizes))

    def data(buffer: Buffer) -> NDArray:
        """A 1 hides nothing as a mask, and is nearly always valid as an index."""
        shape, dtype = evaluate_shape(buffer.shape, values), buffer.dtype
        return np.asarray(rng.standard_normal(shape, np.float32) if dtype.is_float else np.ones(shape), dtype.dtype)

    print(profile := fn.profile(*map(data, fn.module.plan.inputs)))
    if options.trace:
        profile.to_chrome_trace(options.trace)
    return 0


def _tune(options: argparse.Namespace) -> int:
    subject = _read(options)
    tuned = tune(
        subject.graph,
        options.log,
        subject.ranges,
        max_buckets=options.max_buckets,
        time_limit_s=options.time_limit,
        target=options.target or "auto",
        path=options.out or os.environ.get(ENVIRONMENT) or "tuning.json",
        resume=not options.no_resume,
        progress=os.isatty(2),
    )
    for number, entry in enumerate(tuned._entries.values()):
        for region in entry.regions:
            ends = (
                f"{name} {low or 0} to {'any' if high is None else high}" for name, (low, high) in region.sizes.items()
            )
            print(f"group {number}, {', '.join(ends) or 'all sizes'}: {''.join(region.schedules[:1])}")
    print(f"Wrote {tuned.path}. Use it with --strategy tuned:{tuned.path}, or {ENVIRONMENT}={tuned.path}.")
    return 0


def _compare(options: argparse.Namespace) -> int:
    graph, ranges, *_ = _read(options)
    log = as_log(options.log, Signature.of(graph, read_ranges(graph, ranges)).ranges)
    names = options.strategy or ["auto", "fitted", "powers", "single"]
    chosen = {name: strategies.Fitted(log) if name == "fitted" else flags.strategy(name) for name in names}
    report = compare(
        graph,
        chosen,
        log,
        ranges,
        target=options.target or "auto",
        arch=_one_arch(options),
        holdout=options.holdout,
        measure=False if options.model else None,
    )
    print(report)
    if options.csv:
        report.to_csv(options.csv)
    return 0
