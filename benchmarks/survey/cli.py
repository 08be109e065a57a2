"""The command line of a suite of random programs."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import torch

import bucketc as bc
from benchmarks.survey import measure
from benchmarks.survey.catalogue import Catalogue
from benchmarks.survey.report import report, title
from benchmarks.workers import Case, run
from bucketc.ir.targets import Gpu
from bucketc.runtime import llvm

_ROUNDS = 5  # Of all the forms.


def _prepare(catalogue: Catalogue, options: argparse.Namespace, number: int) -> Iterable[Case]:
    torch.backends.cudnn.benchmark = True  # The peer picks its best kernel for each shape.
    program = catalogue.program(options.seed, number, options.target)
    if options.estimate:
        return list(measure.estimated(program, Gpu.named(options.estimate)))
    return measure.Contest(program, options.target, options.peers, options.sweep).timed()


def main(command: str, description: str, catalogue: Catalogue) -> None:
    names, known = [(kind, draw.__name__) for kind, draw in catalogue.draws], catalogue.known()
    parser = argparse.ArgumentParser(prog=command, description=description)
    parser.add_argument("--target", choices=("cuda", "cpu"), default="cuda")
    parser.add_argument("--estimate", metavar="ARCH", help="rank by the cost model for a GPU such as sm_90, with none")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=_ROUNDS * len(names), help="of random programs")
    parser.add_argument("--known", action="store_true", help="add the known hard cases")
    parser.add_argument("--only", nargs="+", metavar="WHAT", help="kinds, names or numbers of programs")
    parser.add_argument("--peers", nargs="*", choices=measure.PEERS, default=measure.PEERS, help="none: the floor")
    parser.add_argument("--sweep", type=int, default=0, metavar="N", help="on a GPU, time N schedules for each group")
    parser.add_argument("--jobs", type=int, default=bc.get_num_threads(), help="processes that compile")
    parser.add_argument("--worst", type=int, default=20, help="how many cases to list")
    parser.add_argument("--json", type=Path, help="where to write the figures, a line for each case")
    parser.add_argument("--peers-from", type=Path, metavar="JSON", help="take the peers' times from an earlier run")
    options = parser.parse_args()
    is_on_gpu = options.target == "cuda" and not options.estimate
    if is_on_gpu and not torch.cuda.is_available():
        parser.error("there is no GPU. Use --target cpu, or --estimate sm_90")
    if options.sweep and not is_on_gpu:
        parser.error("--sweep needs a GPU")
    described = {k: names[k % len(names)] for k in range(options.count)}
    described |= {k - len(known): (each.kind, each.name) for k, each in enumerate(known) if options.known}
    # Backwards, so that matmuls, which take longest to compile, are not left for last.
    numbers = [k for k, own in reversed(described.items()) if not options.only or {str(k), *own} & {*options.only}]
    device = options.estimate or (torch.cuda.get_device_name() if is_on_gpu else llvm.description()[0])
    environment = {"device": device, "threads": bc.get_num_threads(), "torch": torch.__version__, "seed": options.seed}
    earlier = list(map(json.loads, options.peers_from.read_text().splitlines()))[1:] if options.peers_from else []
    if options.peers_from:
        options.peers = []
    if options.json:
        options.json.write_text(json.dumps(environment) + "\n")
    cases = run(partial(_prepare, catalogue, options), numbers, options.jobs, options.json)
    cases = [{"name": described[case["number"]][1], **case} for case in cases]
    if options.peers_from:
        times = {title(case): case["us"] for case in earlier if "us" in case}
        for case in (each for each in cases if "us" in each):
            if title(case) not in times:
                parser.error(f"{options.peers_from} lacks the case {title(case)}")
            case["us"] = times[title(case)] | case["us"]
    print(environment, *report(cases, options.worst), sep="\n")
    raise SystemExit(any("wrong" in case for case in cases))
