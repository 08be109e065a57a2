"""Random size expressions against Python's integers. BUCKETC_TEST_SIZES sets how many."""

import ctypes
import operator
import os
import random

import numpy as np
import pytest
from llvmlite import ir
from support import Runner

import bucketc as bc
from bucketc.codegen.words import I64, Code, Sizes
from bucketc.frontend.tensor import SymbolicSize, read_size
from bucketc.ir import sizes
from bucketc.ir.facts import Facts, Interval
from bucketc.ir.ranges import MAX_SIZE
from bucketc.ir.size_names import names_in
from bucketc.runtime import jit

BATCH, TOP = 50, 40
BATCHES = int(os.environ.get("BUCKETC_TEST_SIZES", 400)) // BATCH
M, N = sizes.dim("M"), sizes.dim("N")


def floor_divide(a, b):
    return 0 if type(b) is int and b == 0 else a // b


def remainder(a, b):
    return 0 if type(b) is int and b == 0 else a % b


def extreme(plain, traced):
    return lambda a, b: plain(a, b) if type(a) is type(b) is int else traced(a, b)


# Each works on ints with no algebra, and on traced sizes. The second bounds the magnitude of the result.
OPERATORS = [
    (operator.add, operator.add),
    (operator.sub, operator.add),
    (operator.mul, operator.mul),
    (floor_divide, operator.add),
    (remainder, operator.add),
    (extreme(min, bc.minimum), max),
    (extreme(max, bc.maximum), max),
    (lambda a, b: abs(a) - b, operator.add),
    # A factor that is common to both sides lets the algebra cancel it.
    (lambda a, b: floor_divide(2 * a + 1, 2 * b), lambda a, b: 2 * (a + b) + 1),
    (lambda a, b: remainder(6 * a + 2, 3 * b), lambda a, b: 6 * (a + b) + 2),
]


def random_expression(rng):
    """A function of M and N. One in twenty is a long chain, whose steps use earlier ones several times."""
    numbers = [rng.choice([-1, 1]) * rng.choice([0, 1, 1, 2, 2, 3, 4, 4, 6, 7, 8, 12, 16]) for _ in range(4)]
    magnitudes, steps = [*map(abs, numbers), TOP, TOP], []
    for _ in range(rng.randint(20, 60) if rng.random() < 0.05 else rng.randint(1, 7)):
        (function, bound), last = rng.choice(OPERATORS), len(magnitudes) - 1
        other = rng.randrange(6) if rng.random() < 0.7 else rng.randint(max(last - 3, 0), last)
        a, b = (last, other) if rng.random() < 0.75 else (other, last)
        if (magnitude := max(bound(magnitudes[a], magnitudes[b]), 1)) < 1 << 48:
            magnitudes.append(magnitude)
            steps.append((function, a, b))

    def expression(m, n):
        values = [*numbers, m, n]
        for function, a, b in steps:
            values.append(function(values[a], values[b]))
        return values[-1]

    return expression


def batch(seed):
    rng = random.Random(seed)
    return [random_expression(rng) for _ in range(BATCH)]


def as_size(expression):
    return read_size(expression(SymbolicSize(M.size), SymbolicSize(N.size)))


def declared(rng):
    """Ranges, and sizes within them that include their ends."""
    low, unit = rng.choice([0, 0, 1, 2, 9]), rng.choice([1, 1, 2, 4])
    high = rng.choice([low, low + 3, TOP, None])
    ms = [low, high or low, *(rng.randint(low, TOP if high is None else high) for _ in range(6))]
    ns = [0, unit, *(rng.randrange(0, TOP + 1, unit) for _ in range(6))]
    return {"M": bc.Dim(low, high), "N": bc.Dim(multiple_of=unit)}, list(zip(ms, rng.sample(ns, 8), strict=True))


@pytest.mark.parametrize("seed", range(BATCHES))
def test_the_algebra_and_its_facts(seed):
    rng = random.Random(seed)
    for expression in batch(seed):
        size, (dims, points) = as_size(expression), declared(rng)
        facts = Facts({M.size: dims["M"].interval}, {N: dims["N"].multiple_of})
        simple, (least, greatest) = facts.simplify(size), facts.bounds(size)
        for m, n in points:
            values, wanted = {M: m, N: n}, expression(m, n)
            assert least <= size.evaluate(values) == simple.evaluate(values) == wanted <= greatest, (size, values)
            assert wanted >= 0 or not sizes.is_nonnegative(size)
        bucket = facts.given({N.size: Interval(max(n - 2, 0), n + 2)})
        assert bucket.bounds(simple).low <= bucket.simplify(simple).evaluate(values) == wanted
        assert wanted <= bucket.bounds(simple).high


def values_in_a_kernel(target, seed):
    expressions = batch(seed)

    def function(x):
        places, result = bc.arange(BATCH), 0
        for k, expression in enumerate(expressions):
            result = bc.where(places == k, expression(*x.shape), result)
        return result

    dims, points = declared(random.Random(seed))
    run = Runner(target, function, (("M", "N"), "int8"), dims=dims, stored=seed % 2)
    for m, n in points:
        assert run(np.zeros((m, n), "int8")).tolist() == [expression(m, n) for expression in expressions], (m, n)


@pytest.mark.parametrize("seed", range(BATCHES))
def test_the_dispatcher_passes_them_to_kernels(seed):
    values_in_a_kernel("simulator", seed)


def test_on_every_target(target):
    values_in_a_kernel(target, BATCHES)


@pytest.mark.parametrize("seed", range(max(BATCHES // 10, 4)))
def test_huge_ones_are_exact_or_flagged(seed):
    module, rng, expressions = ir.Module(), random.Random(seed), batch(seed)
    code, every = Code(module, "evaluate", 2), list(map(as_size, expressions))
    slots = {atom: k for k, atom in enumerate([M, N, *names_in(every)])}
    facts = Facts({M.size: Interval(0, MAX_SIZE), N.size: Interval(0, MAX_SIZE)})
    for k, size in enumerate(every):
        values = Sizes(code, code.args[0], slots)
        code.store(code.args[1], 16 * k, code.b.zext(code.any(list(values.overflows([size], facts))), I64))
        code.store(code.args[1], 16 * k + 8, values[size])
    code.ret(0)
    library = jit.Library([jit.compile_host(str(module))], ["evaluate"])
    evaluate = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)(library["evaluate"])
    frame, results, flagged = np.zeros(len(slots), "int64"), np.zeros((BATCH, 2), "int64"), 0
    for bits in (5, 16, 21, 31, 32, 33, 61, 62):
        for m, n in (1 << bits, 1 << bits), (rng.getrandbits(bits), rng.getrandbits(bits)), (3, rng.getrandbits(bits)):
            frame[:2] = m, n
            evaluate(frame.ctypes.data, results.ctypes.data)
            for expression, (overflows, value) in zip(expressions, results.tolist(), strict=True):
                assert bits > 5 if overflows else value == expression(m, n), (as_size(expression), m, n)
                flagged += overflows
    assert flagged
