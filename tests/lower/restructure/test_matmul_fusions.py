"""Matmuls that compute an operand, or that have two contractions, give what the separate groups would."""

import functools
from random import Random

import numpy as np
import pytest
from support import H100, SMALL_HOPPER, Runner, make_device, with_layout
from support.matmuls import small

import bucketc as bc
from bucketc.lower.fusion.groups import Version
from bucketc.lower.schedules.common.schedule import Skipped
from bucketc.lower.schedules.gpu.matmul import space as matmul_space
from bucketc.lower.schedules.gpu.matmul.operands.majors import major_orders
from bucketc.symbolic.conditions import ALWAYS

ON_GPU = ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)]


def grouped(x, codes, scales):
    return x @ bc.reshape(bc.astype(codes, x.dtype) * scales[..., None], (codes.shape[0], -1)).T


def normed(x, gain, w):
    """Its statistic is exact, so that results can be compared bit for bit."""
    return (x * bc.max(bc.abs(x), axis=-1, keepdims=True) * gain) @ w.T


# name: (function, shapes). A shape that ends in a dtype has that one, and the others the program's.
FORMS = {
    "cast": (lambda x, w, s: x @ bc.astype(w, x.dtype).T * s, ["M K", "N K int8", "N"]),
    "cast across": (lambda x, w: x @ bc.astype(w, x.dtype), ["M K", "K N int8"]),
    "scale": (lambda x, s, w: (x * s) @ w.T, ["M K", "K", "N K"]),
    "groups": (
        lambda x, codes, scales: grouped(bc.reshape(x, (x.shape[0], -1)), codes, scales),
        ["M G 16", "N G 16 int8", "N G"],
    ),
    "gather": (lambda x, at, w: x[at] @ w.T, ["M K", "M int32", "N K"]),
    "pad": (lambda x, w: bc.pad(x, ((1, 2), (5, 3))) @ bc.reshape(w, (w.shape[0], -1)).T, ["M 40", "N 3 16"]),
    "norm": (normed, ["M K", "K", "N K"]),
    "gated": (lambda x, a, b, c: bc.maximum(x @ a.T, 0) * (x @ b.T) + c, ["M K", "N K", "N K", "N"]),
    "gated across": (lambda x, a, b: (x @ a) - 2 * (x @ b), ["M K", "K N", "K N"]),
}


def specs_of(form, dtype):
    words = (text.split() for text in FORMS[form][1])
    typed = ((own[:-1], own[-1]) if "int" in own[-1] else (own, dtype) for own in words)
    return [(tuple(int(x) if x.isdigit() else x for x in shape), dtype) for shape, dtype in typed]


def arrays_of(specs, sizes, seed):
    shapes = (([sizes.get(x, x) for x in shape], dtype) for shape, dtype in specs)
    arrays = [small(tuple(shape), dtype, seed + k) for k, (shape, dtype) in enumerate(shapes)]
    return [(np.arange(len(x)) * 7 % len(x) - 1).astype(x.dtype) if x.dtype == np.int32 else x for x in arrays]


@pytest.fixture
def always_fused(monkeypatch):
    monkeypatch.setattr("bucketc.backends.prologue_pays", lambda gpu, group: ALWAYS)


def only_fused(pick, picked, space):
    """The version that is under test, with the schedule that `pick` chooses for its matmul."""
    if space.group.fused.version is Version.PLAIN:
        return [(ALWAYS, Skipped())]
    if not isinstance(space, matmul_space.MatmulSpace):
        return space.general()
    assert space.group.has_prologue or len(space.group.terms) == 2
    picked.append(pick(space))
    return [(ALWAYS, picked[0]), *space.general()]


CASES = [
    (form, family, dtype)
    for form in FORMS
    for family, dtype in [("wgmma", "float16"), ("mma", "bfloat16"), ("few_rows", "float16"), ("fma", "float32")]
    if not (form == "norm" and family in ("wgmma", "few_rows")) and not ("across" in form and family == "few_rows")
]


@pytest.mark.slow_except("cast-wgmma", "gather-few_rows", "norm-mma", "scale-fma", "gated-wgmma")
@pytest.mark.parametrize("target", ON_GPU)
@pytest.mark.parametrize("form, family, dtype", CASES)
def test_every_main_loop_takes_them(always_fused, target, form, family, dtype):
    gpu, specs, random, picked = (
        make_device(target, SMALL_HOPPER).target,
        specs_of(form, dtype),
        Random(form + family),
        [],
    )

    def pick(space):
        kind = next(each for each in space.schedules if each.label == family)
        (majors, _), *_ = major_orders(space.group, gpu)
        return random.choice([x for x in kind.usual_contenders(space.group, gpu, majors) if x.split_k <= 2])

    runner = Runner(target, FORMS[form][0], *specs, gpu=gpu, policy=functools.partial(only_fused, pick, picked))
    for seed, (m, n, k) in enumerate([(3, 40, 1344), (70, 136, 144)]):
        runner.check_exactly(*arrays_of(specs, {"M": m, "N": n, "K": k, "G": k // 16}, seed))
    ran = [each for each in runner.fn.stats().buckets if each.hits and each.kernel.startswith(family)]
    assert ran[0].kernel == picked[0].name or form == "pad"


@pytest.mark.slow_except("simulator-gather")
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("target", ON_GPU)
def test_any_layout_and_size_is_right(always_fused, target, form):
    specs = specs_of(form, "float16")
    runner = Runner(target, FORMS[form][0], *specs, gpu=SMALL_HOPPER)
    for layout, (m, n, k) in [("swapped", (5, 24, 48)), ("misaligned", (7, 33, 32)), ("dense", (6, 35, 21))]:
        arrays = arrays_of(specs, {"M": m, "N": n, "K": k, "G": k // 16}, 0)
        runner.check_exactly(*(with_layout(x, layout) for x in arrays))


def test_an_index_out_of_range_is_reported_from_the_main_loop(always_fused):
    runner = Runner("simulator", FORMS["gather"][0], *(specs := specs_of("gather", "float16")), gpu=SMALL_HOPPER)
    x, at, w = arrays_of(specs, {"M": 9, "N": 16, "K": 32}, 0)
    at[8] = 9
    with pytest.raises(IndexError):
        runner(x, at, w)
        runner.fn.check()


def test_an_operand_that_is_a_reduction_is_stored(always_fused, target):
    specs = (("M", "K", 4), "float32"), (("N", "K"), "float32")
    runner = Runner(target, lambda x, w: bc.max(x, axis=2) @ w.T, *specs, gpu=SMALL_HOPPER)
    runner.check_exactly(*arrays_of(specs, {"M": 3, "N": 8, "K": 16}, 0))


def test_quantised_weights_are_stored_only_where_many_rows_use_them():
    runner = Runner("simulator", FORMS["cast"][0], *specs_of("cast", "bfloat16"), dims={"N": 8192, "K": 4096}, gpu=H100)
    few, many = (runner.fn.explain(M=m).count("\ngroup ") for m in (4, 8192))
    assert (few, many) == (1, 2)
    assert runner.fn.memory(M=4).scratch < 8192 * 4096 < runner.fn.memory(M=8192).scratch
