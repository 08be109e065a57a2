"""Processes that compile side by side, and then time in turn."""

from __future__ import annotations

import json
import multiprocessing
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Case = dict[str, Any]
Prepare = Callable[[int], Iterable[Case]]  # It compiles when it is called, and times as its result is gone through.


def _attempt(number: int, work: Callable[[], Iterable[T]]) -> Iterable[T | Case]:
    try:
        return work()
    except Exception as error:  # The other programs' figures are still wanted. The run fails at its end.
        return [{"number": number, "wrong": f"{type(error).__name__}: {error}"[:400]}]


def _work(prepare: Prepare, record: Path | None, waiting: Any, all_compiled: Any, turn: Any) -> list[Case]:
    """A process compiles while there are programs. Once all have finished, each has the machine to itself."""
    try:
        ready = {number: _attempt(number, partial(prepare, number)) for number in iter(waiting.get, None)}
    finally:
        all_compiled.wait()
    cases = list[Case]()
    with turn:
        for number, timed in ready.items():
            cases += (own := [{"number": number, **case} for case in _attempt(number, partial(list, timed))])
            if record:  # At once, so that a run that is cut short keeps its figures.
                with record.open("a") as file:
                    file.writelines(json.dumps(case) + "\n" for case in own)
    return cases


def run(prepare: Prepare, numbers: Sequence[int], jobs: int, record: Path | None) -> list[Case]:
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(jobs, context) as pool:
        shared = waiting, _, _ = manager.Queue(), manager.Barrier(jobs), manager.Lock()
        for number in (*numbers, *[None] * jobs):
            waiting.put(number)
        started = [pool.submit(_work, prepare, record, *shared) for _ in range(jobs)]
        return sorted((case for job in started for case in job.result()), key=lambda case: case["number"])
