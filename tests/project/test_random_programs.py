"""Random graphs, dtypes, shapes and strides: compiled code against the evaluator, and that against NumPy.

BUCKETC_TEST_PROGRAMS=5000 tries that many on each target, and BUCKETC_TEST_SEED says where to start.
"""

import math
import os
import random
import warnings

import numpy as np
import pytest
from support import LAYOUTS, TOY, Runner, random_array, toy_cpu, with_layout
from support.plain import Plain
from support.random_programs import DIMS, random_program

import bucketc as bc
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.signature import Signature
from bucketc.reference.tolerance import Expected

FIRST, COUNT = int(os.environ.get("BUCKETC_TEST_SEED", 0)), os.environ.get("BUCKETC_TEST_PROGRAMS")
QUICK = {"cpu": 90, "simulator": 30, "lazy_gpu": 60}
BATCH, MAX_ELEMENTS = 10, 60_000
SIZES = [0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 8, 12, 16, 16, 24, 33, 40, 64, 70, 136, 300, 1100]


def random_inputs(r, program, graph):
    """Arrays for which no tensor of the graph is large. Most often they are ones that it allows."""
    signature = Signature.of(graph)
    for attempt in range(200):
        sizes = dict(zip(DIMS, r.choices(SIZES if attempt < 150 else SIZES[:6], k=3), strict=True))
        sizes = dict.fromkeys(DIMS, sizes["A"]) if r.random() < 0.15 else sizes
        values = {dim: sizes[dim.name] for dim in graph.dims}
        values = signature.with_guesses(values | {x.dim: 2 * max(sizes.values()) for x in graph.measures if not x.most})
        small = all(math.prod(max(n, 1) for n in evaluate_shape(x.shape, values)) <= MAX_ELEMENTS for x in graph.nodes)
        if small and (r.random() < 0.05 or all(each.condition.holds(values) for each in signature.requirements)):
            layouts = ["dense"] if r.random() < 0.55 else LAYOUTS
            arrays = (
                random_array([sizes.get(n, n) for n in shape], dtype, r.randrange(99)) for shape, dtype in program.specs
            )
            return [with_layout(array, r.choice(layouts)) for array in arrays]
    return None


def numpys_results(program, arrays):
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            return program(Plain(), *arrays)
        except (ValueError, IndexError):
            return None


def check_call(r, program, runner, arrays):
    plain = numpys_results(program, arrays) if program.has_twin else None
    placed = [runner.place(array) for array in arrays]
    try:
        expected = Expected(runner.graph, arrays)
    except bc.Error as error:
        assert plain is None, f"NumPy allows this call, but: {error}"
        with pytest.raises(type(error)):
            runner.fn(*placed)
        return False
    if plain is not None and not expected.faults:
        assert not (problem := expected.mismatch(plain)), f"by NumPy, {problem}"
    # Results go to new arrays of any layout, or over an input that has their shape and dtype.
    outs, free = [], dict(enumerate(arrays))
    for want in expected.results:
        alike = [k for k, array in free.items() if (array.shape, array.dtype) == (want.shape, want.dtype)]
        if alike and r.random() < 0.3:
            outs.append(placed[alike[0]])
            del free[alike[0]]
        else:
            outs.append(
                runner.place(with_layout(np.ones(want.shape, want.dtype), r.choice(["dense"] * 12 + [*LAYOUTS])))
            )
    if expected.faults and not runner.outline.takes_out:
        return False
    outs, flagged = outs if runner.outline.takes_out and (expected.faults or r.random() < 0.5) else None, False
    try:
        outs = runner.fn(*placed, out=outs)
        runner.fn.check()
    except IndexError:
        flagged = True
    assert flagged <= bool(expected.faults)
    assert not (problem := expected.mismatch([runner.fetch(each) for each in outs])), problem
    return True


def check_program(target, seed):
    r, program = random.Random(seed), random_program(seed)
    try:
        gpu = TOY if target == "simulator" or (target == "lazy_gpu" and seed % 2) else None
        gpu = toy_cpu(seed) if target == "cpu" and seed % 4 else gpu
        fused = seed % (4 if target == "simulator" else 25) == 1  # On a GPU it compiles every bucket.
        fused = fused and not bc.trace(lambda *xs: program(bc, *xs), *(bc.Spec(*x) for x in program.specs)).measures
        options = {"gpu": gpu, "stored": seed % 3 == 0, "fused": fused, "whole": seed % 5 == 0}
        runner, compared = Runner(target, lambda *xs: program(bc, *xs), *program.specs, **options), 0
        for _ in range(5):
            if (arrays := random_inputs(r, program, runner.graph)) is not None:
                shapes = [(array.shape, array.strides) for array in arrays]
                try:
                    compared += check_call(r, program, runner, arrays)
                except BaseException as error:
                    error.add_note(f"shapes and strides: {shapes}")
                    raise
        return compared > 0
    except BaseException as error:
        error.add_note(f"seed {seed}: {program}")
        raise


def batches():
    for target, quick in QUICK.items():
        for start in range(FIRST, FIRST + int(COUNT or quick), BATCH):
            is_slow = bool(COUNT) or start > FIRST or target != "cpu"
            marks = [pytest.mark.gpu] * (target == "lazy_gpu") + [pytest.mark.slow] * is_slow
            yield pytest.param(target, start, marks=marks)


@pytest.mark.parametrize("target, start", list(batches()))
def test_random_programs(target, start):
    # A few programs allow no sizes at all. Each of those is made up for by a further one.
    seeds = (seed + extra * 10**9 for seed in range(start, start + BATCH) for extra in range(9))
    done = set()
    for seed in seeds:
        if seed % 10**9 not in done and check_program(target, seed):
            done.add(seed % 10**9)
    assert len(done) == BATCH
