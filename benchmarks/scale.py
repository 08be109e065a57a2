"""How compiling grows with the graph, and whether calls leak. It needs no GPU, unless the target is one.

python -m benchmarks.scale [cpu | cuda] [leaks | the name of a case]...
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import random
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import bucketc as bc

CALLS = 1_000_000


def chain(x: Any, weight: Any, operations: int) -> Any:
    for k in range(operations // 2):
        x = bc.tanh(x + k)
    return x


def layers(x: Any, weight: Any, operations: int) -> Any:
    for _ in range(operations // 10):
        hidden = bc.silu(bc.rms_norm(x, weight) * 2 + 1)
        x = x + bc.softmax((hidden - bc.mean(hidden, axis=0)).T).T
    return x


def tangle(x: Any, weight: Any, operations: int) -> Any:
    """Each operation takes two recent values, so hardly any two groups are alike."""
    rng, values = random.Random(0), [x, x * weight]
    for _ in range(operations):
        operation = rng.choice([bc.add, bc.multiply, bc.maximum, bc.subtract])
        values.append(operation(values[-1], rng.choice(values[-40:])))
    return values[-1]


def shifts(rounds: int) -> bc.Graph:
    def shift(x: Any) -> Any:
        for _ in range(rounds):
            x = x + bc.concat([bc.zeros_like(x[:1]), x[:-1]])
        return x

    return bc.trace(shift, bc.Spec(("N",), "float32"))


def halves(rounds: int) -> bc.Graph:
    def halve(x: Any) -> Any:
        for _ in range(rounds):
            half = x.shape[0] // 2
            x = x[:half] + x[half : 2 * half]
        return x

    return bc.trace(halve, bc.Spec(("N",), "float32"))


def own_dimensions(inputs: int) -> bc.Graph:
    return bc.trace(lambda *xs: [x + 1 for x in xs], *(bc.Spec((f"N{k}",), "float32") for k in range(inputs)))


def broadcast_sum(inputs: int) -> bc.Graph:
    return bc.trace(lambda *xs: sum(xs[1:], xs[0]), *(bc.Spec((f"M{k}", f"N{k}"), "float32") for k in range(inputs)))


def _of_operations(function: Callable[..., Any], operations: int) -> bc.Graph:
    specs = bc.Spec(("M", 768), "float32"), bc.Spec((768,), "float32")
    return bc.trace(lambda x, weight: function(x, weight, operations), *specs)


# For each case: what makes its graph, what is counted, the smaller count, and the declared ranges.
CASES: dict[str, tuple[Callable[[int], bc.Graph], str, int, Any]] = {
    **{
        f.__name__: (partial(_of_operations, f), "operations", 1_000, {"M": (1, 4096)}) for f in (chain, layers, tangle)
    },
    "shifts": (shifts, "rounds", 24, None),
    "halves": (halves, "rounds", 10, None),
    "own_dimensions": (own_dimensions, "inputs", 20, None),
    "broadcast_sum": (broadcast_sum, "inputs", 16, None),
}


def _kibibytes(field: str) -> int:
    return int(re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[0])


def _compile(name: str, count: int, target: str) -> tuple[float, float, int]:
    """Seconds, the rise of peak memory in MB, and groups. A small compile first loads the libraries."""
    os.environ["BUCKETC_CACHE_SIZE"] = "0"
    bc.compile(_of_operations(chain, 2), target=target)
    make, _, _, ranges = CASES[name]
    before, start = _kibibytes("VmRSS"), time.perf_counter()
    fn = bc.compile(make(count), ranges, target=target)
    return time.perf_counter() - start, (_kibibytes("VmHWM") - before) / 1024, len(fn.module.groups)


def growth(name: str, target: str) -> None:
    _, unit, least, _ = CASES[name]
    figures = []
    for count in (least, 10 * least):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            figures.append(fresh.submit(_compile, name, count, target).result())
    (t1, m1, g1), (t2, m2, g2) = figures
    times, memory = f"{t1:.1f} s -> {t2:.1f} s ({t2 / t1:.1f}x)", f"{m1:.0f} MB -> {m2:.0f} MB ({m2 / m1:.1f}x)"
    print(f"{name}, {least:,} -> {10 * least:,} {unit}: {times}, {memory}, {g1} -> {g2} groups", flush=True)


def leaks(target: str) -> None:
    """Calls that allocate two results and scratch memory, with each kind of array that the target takes."""
    import torch

    graph = bc.trace(lambda x: (x + 1, bc.sum(bc.sum(x, axis=1))), bc.Spec(("M", "N"), "float32"))
    fn, x = bc.compile(graph, target=target), torch.ones(4, 128, device=target)
    library = np if target == "cpu" else __import__("cupy")

    def usage(array: Any) -> dict[str, int]:
        fn.check()
        gc.collect()
        on_device = -torch.cuda.mem_get_info()[0] if target == "cuda" else 0
        counts = {"references": sys.getrefcount(array), "Python blocks": sys.getallocatedblocks()}
        return {"host KiB": _kibibytes("VmRSS"), "device bytes": on_device, **counts}

    for array in (x, library.asarray(x)):
        for calls in (10_000, CALLS):
            before = usage(array)
            for _ in range(calls):
                fn(array)
            grown = {name: value - before[name] for name, value in usage(array).items()}
        print(f"growth over {CALLS:,} calls with {type(array).__module__} arrays: {grown}", flush=True)


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else "cpu"
    for case in sys.argv[2:] or ["leaks", *CASES]:
        if case == "leaks":
            leaks(chosen)
        else:
            growth(case, chosen)
