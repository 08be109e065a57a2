"""Sizes that pass through floats equal what Python's and NumPy's floats give. BUCKETC_TEST_SIZES sets how many."""

import ctypes
import itertools
import json
import math
import os
import random

import numpy as np
import pytest
from llvmlite import ir
from support import Runner

import bucketc as bc
from bucketc.codegen.host.emitter import Emitter, SizeEmitter
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.runtime import llvm
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import equal
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.float_functions import FLOAT_ARITIES, FLOAT_FUNCTIONS, ordinal
from bucketc.symbolic.float_sizes import SIGNIFICAND, FloatSize, compute
from bucketc.symbolic.to_sympy import to_sympy

COUNT = int(os.environ.get("BUCKETC_TEST_SIZES", 400)) // 2
M, N = sizes.dim("M"), sizes.dim("N")
NUMBERS = [0.5, 2.0, 1.5, 3.0, 0.25, 7.0, -2.0, 0.7, 0.1, 1.1, 1 / 3, 224.0, -0.3, 1e-3]
BINARY = ["multiply", "multiply", "divide", "divide", "add", "subtract", "minimum", "maximum"]
UNARY = ["negative", "abs", "sqrt", "floor", "round"]
ROUNDINGS = ["floor", "ceil", "trunc", "round"]


def random_steps(rng):
    """Each names a function of NumPy's, and any second operand."""
    steps = [
        (rng.choice(BINARY), rng.choice([*NUMBERS, M, M, N])) if rng.random() < 0.8 else (rng.choice(UNARY),)
        for _ in range(rng.choice([1, 1, 2, 2, 3, 6]))
    ]
    return [*steps, (rng.choice(ROUNDINGS),)]


def symbolic(steps, bits):
    result = FloatSize.of(N.size, bits)
    for op, *others in steps:
        result = compute(op, bits, result, *(FloatSize.of(getattr(x, "size", x), bits) for x in others))
    return result


def in_numpy(steps, bits, values):
    """NaN wherever a step passes 64 bits, or is not a number."""
    number = np.dtype(f"float{bits}").type
    result = number(values[N])
    for op, *others in steps:
        with np.errstate(all="ignore"):
            result = getattr(np, op)(result, *(number(values.get(x, x)) for x in others))
        result = np.where(abs(result) < 2.0**62, result, number("nan"))
    return result


def natively(every):
    module = ir.Module()
    code = Emitter(module, "evaluate", 2)
    values = SizeEmitter(code, code.args[0], {M: 0, N: 1})
    for k, size in enumerate(every):
        code.store(code.args[1], 8 * k, values[size])
    code.ret(0)
    library = llvm.LinkedCode([llvm.compile_host(str(module))], ["evaluate"])

    def run(m, n):
        frame, results = np.int64([m, n]), np.zeros(len(every), "int64")
        ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 2)(library["evaluate"])(
            frame.ctypes.data, results.ctypes.data
        )
        return results.tolist()

    return run


@pytest.mark.parametrize("bits", [32, 64])
def test_random_arithmetic(bits):
    rng, plain = random.Random(bits), 0
    edge = 1 << SIGNIFICAND[bits]
    for steps in (random_steps(rng) for _ in range(COUNT)):
        value = symbolic(steps, bits)
        ns = [0, *rng.sample(range(0, 2000, 5), 8), *(rng.randrange(edge // k) for k in (1, 2, 4, 16)), 2 * edge + 1]
        ms = [rng.choice([1, 2, 3, 10, rng.randrange(5000)]) for _ in ns]
        wanted = in_numpy(steps, bits, {M: np.array(ms), N: np.array(ns)}).tolist()
        plain += all(atom.op not in FLOAT_FUNCTIONS for atom in value.size.all_atoms)
        for m, n, want in (each for each in zip(ms, ns, wanted, strict=True) if not math.isnan(each[2])):
            values = {M: m, N: n}
            assert value.ordinal.evaluate(values) == ordinal(want), (steps, values)
            if all(abs(size.evaluate(values)) <= 1 << SIGNIFICAND[own] for size, own in value.limits):
                facts = Facts(
                    {M.size: Interval(m // 2, m + 1), N.size: Interval(max(n - 3, 0), rng.choice([n, math.inf]))}
                )
                (low, high), simple = facts.bounds(value.size), facts.simplify(value.size)
                assert low <= value.size.evaluate(values) == simple.evaluate(values) == want <= high, (steps, values)
                assert want >= 0 or not sizes.is_nonnegative(value.size)
            else:
                assert n > 2000 or len(steps) > 2, (steps, values)
    assert COUNT // 5 < plain < COUNT * 4 // 5


def test_the_dispatcher_and_the_bounds_agree_with_python_on_any_word():
    every = [sizes.apply(op, *(M.size, N.size)[:arity]) for op, arity in FLOAT_ARITIES.items()]
    floats = [0.0, 5e-324, 0.49999999999999994, 0.5, 0.7, 1.5, 2.5, 3.0, 2.0**52 + 1, 2.0**63, 3.4028235e38, 1e300]
    words = [*map(ordinal, (*floats, 2.0**128 - 2.0**103, math.inf)), 7, (1 << 53) + 1, (1 << 63) - 1]
    words, run = sorted({-1 << 63, *words, *(-each for each in words)}), natively(every)
    rng = random.Random(0)
    for m, n in itertools.product(words, repeat=2):
        wanted = [size.evaluate({M: m, N: n}) for size in every]
        assert run(m, n) == wanted, (m, n)
        around = [Interval(min(x, rng.choice(words)), max(x, rng.choice(words))) for x in (m, n)]
        facts = Facts({sizes.var(name).size: each for name, each in zip("ab", around, strict=True)})
        for (op, arity), want in zip(FLOAT_ARITIES.items(), wanted, strict=True):
            low, high = facts.bounds(sizes.apply(op, *list(facts.ranges)[:arity]))
            assert low <= want <= high, (op, m, n, around)


LENGTHS = [
    lambda n: math.trunc(n * 0.7),
    lambda n: math.ceil(n * 1.1),
    lambda n: round(n * 0.35),
    lambda n: round(n / 2),
    lambda n: math.floor(n / 3 * 3),
    lambda n: math.floor(n**0.5 + 0.5),
    lambda n: math.ceil(bc.minimum(n * 0.1, 40 / (n + 1)) * 3),
]


def test_as_shapes_in_a_stored_graph(target):
    def function(x):
        return tuple(bc.arange(length(x.shape[0])) for length in LENGTHS)

    run = Runner(target, function, (("N",), "int8"), stored=True)
    assert math.trunc(90 * 0.7) == 62 and math.ceil(50 * 1.1) == 56  # The exact products are 63 and 55.
    for n in (0, 1, 5, 10, 50, 90, 170):
        assert [y.tolist() for y in run(np.zeros(n, "int8"))] == [list(range(length(n))) for length in LENGTHS]


def length_of(function):
    return bc.trace(lambda x: bc.zeros(function(x.shape[0])), bc.Spec(("N",), "int8")).outputs[0].shape[0]


def test_exact_arithmetic_gives_plain_sizes():
    assert length_of(lambda n: math.trunc(n * 0.5)) == N.size // 2
    assert length_of(lambda n: round(n * 2.0)) == N.size * 2
    assert length_of(lambda n: math.floor(n * 1.5)) == N.size * 3 // 2
    assert length_of(lambda n: math.ceil(n / 3)) == (N.size + 2) // 3


def test_others_have_a_text_bounds_and_a_sympy_form():
    size = length_of(lambda n: math.floor(n * 0.7))
    assert str(size) == "floor(fmul(float(N), 0.7))"
    assert size == length_of(lambda n: math.floor(0.7 * n))
    assert Facts({N.size: Interval(90, 100)}).bounds(size) == (62, 70)
    form = to_sympy(equal(size, 62))
    assert [bool(form.subs(*form.free_symbols, n)) for n in (90, 91)] == [True, False]


def test_the_stored_form_of_a_float():
    graph = bc.trace(lambda x: bc.zeros(math.floor(1.1 * -x.shape[0] + 100)), bc.Spec(("N",), "int8"))
    stored = [(each["op"], each["args"][1:]) for each in json.loads(graph.to_json())["sizes"] if "op" in each]
    assert stored == [("float", []), ("fmul", [0x3FF199999999999A]), ("fadd", [0x4059000000000000]), ("floor", [])]


def test_buckets_are_fitted_over_them():
    assert Shapes.of_rows([N], [[90], [91]])[length_of(lambda n: math.floor(n * 0.7))].tolist() == [62, 63]
    fitted = bc.strategies.Fitted(bc.ShapeLog([{"N": 90}, {"N": 5000}]))
    run = Runner("cpu", lambda x: bc.sum(x[: math.floor(x.shape[0] * 0.7)]), (("N",), "float32"), strategy=fitted)
    assert run(np.ones(90, "float32")) == 62


def test_what_is_no_size():
    with pytest.raises(bc.Error, match=r"math\.trunc in place of int"):
        length_of(lambda n: int(n * 0.5))
    with pytest.raises(bc.Error, match=r"math\.floor"):
        length_of(lambda n: n * 0.5)
    with pytest.raises(bc.Error, match="not known while tracing"):
        length_of(lambda n: math.floor(bc.log(n)))
