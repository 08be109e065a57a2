"""Processes that compile side by side, and then time in turn."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from benchmarks.survey import measure
from benchmarks.survey.catalogue import KNOWN, random_program
from benchmarks.survey.measure import Case, Contest
from benchmarks.survey.program import Program
from bucketc.ir.targets import Gpu


def _program(options: argparse.Namespace, number: int) -> Program:
    """The known cases have the numbers below 0."""
    return KNOWN[number] if number < 0 else random_program(options.seed, number, options.target)


def _cases(number: int, name: str, make: Callable[[], Iterator[Case]]) -> list[Case]:
    try:
        return [{"number": number, **case} for case in make()]
    except Exception as error:  # The other programs' figures are still wanted. The run fails at its end.
        return [{"number": number, "name": name, "wrong": f"{type(error).__name__}: {error}"[:400]}]


def _work(options: argparse.Namespace, waiting: Any, all_compiled: Any, turn: Any) -> list[Case]:
    """A process compiles while there are programs. Once all have finished, each has the machine to itself."""
    cases, contests = list[Case](), dict[int, Contest]()

    def compile_one(number: int, program: Program) -> Iterator[Case]:
        if options.estimate:
            yield from measure.estimated(program, Gpu.named(options.estimate))
        else:
            contests[number] = Contest(program, options.target, options.peers, options.sweep)

    try:
        for number in iter(waiting.get, None):
            program = _program(options, number)
            cases += _cases(number, program.name, partial(compile_one, number, program))
    finally:
        all_compiled.wait()
    with turn:
        _record(options, cases)
        for number, contest in contests.items():
            cases += _record(options, _cases(number, contest.program.name, contest.timed))
    return cases


def _record(options: argparse.Namespace, cases: list[Case]) -> list[Case]:
    """At once, so that a run that is cut short keeps its figures."""
    if options.json:
        with options.json.open("a") as file:
            file.writelines(json.dumps(case) + "\n" for case in cases)
    return cases


def run(options: argparse.Namespace, numbers: Sequence[int]) -> list[Case]:
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(options.jobs, context) as pool:
        shared = waiting, _, _ = manager.Queue(), manager.Barrier(options.jobs), manager.Lock()
        for number in (*numbers, *[None] * options.jobs):
            waiting.put(number)
        jobs = [pool.submit(_work, options, *shared) for _ in range(options.jobs)]
        return sorted((case for job in jobs for case in job.result()), key=lambda case: case["number"])
