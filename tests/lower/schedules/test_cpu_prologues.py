"""Matmuls on the CPU that work out their weights as they load them."""

import itertools

import numpy as np
import pytest
from support import Runner, random_array, toy_cpu, with_layout
from support.fences import check_within_fences

ROWS = ("M", "K")
PROGRAMS = {
    "codes": (lambda x, w, s: x @ w.astype(x.dtype).T * s, [("N", "K"), ("N",)]),
    "scaled_depth": (lambda x, w, s: x @ (w.astype(x.dtype) * s).T, [("N", "K"), ("K",)]),
    "scaled_columns": (lambda x, w, s: x @ (w.astype(x.dtype) * s), [("K", "N"), ("N",)]),
    # What lies past the end of a row would be NaN.
    "divided": (lambda x, w, s: x @ (w.astype(x.dtype) / s).T, [("N", "K"), ("K",)]),
}


def runs_alone(runner, arrays):
    return runner.fn.explain(*arrays).count("group ") == 1


@pytest.mark.slow_except("codes", "divided")
@pytest.mark.parametrize("number, name", list(enumerate(PROGRAMS)))
def test_weights_are_never_stored_in_any_layout(number, name):
    (function, shapes), dtype = PROGRAMS[name], ("bfloat16", "float32")[number % 2]
    specs = list(zip([ROWS, *shapes], (dtype, "int8", dtype), strict=True))
    runner = Runner("cpu", function, *specs, gpu=toy_cpu(number))
    sizes = [(1, 19, 37), (2, 70, 16), (3, 5, 1), (41, 37, 83), (20, 9, 700)]
    for each, layouts in itertools.product(sizes, ["ddd", "dtd", "tde", "eed"]):
        x, w, s = (random_array([each["MNK".index(axis)] for axis in shape], own) for shape, own in specs)
        names = ({"d": "dense", "t": "transposed", "e": "every_other"}[layout] for layout in layouts)
        arrays = list(map(with_layout, (x, w % 5, np.where(s > 0, 2, -1).astype(dtype)), names))
        check_within_fences(runner, arrays, exactly=True)
        assert runs_alone(runner, arrays)


@pytest.mark.parametrize("number", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_scale_for_each_group_of_weights(number):
    def function(x, w, s):
        return x @ (w.astype("float32") * s[..., None]).reshape(w.shape[0], -1).T

    specs = (("M", "40*G"), "float32"), (("N", "G", 40), "int8"), (("N", "G"), "float32")
    runner = Runner("cpu", function, *specs, gpu=toy_cpu(number))
    for m, layout in itertools.product((1, 3, 30, 50), ("dense", "every_other")):
        w = with_layout(random_array((21, 3, 40), "int8") % 5, layout)
        check_within_fences(runner, arrays := [random_array((m, 120)), w, random_array((21, 3))], exactly=True)
        assert runs_alone(runner, arrays) == (m < 50)


def test_gathered_weights_have_their_indices_checked():
    specs = (ROWS, "float32"), (("V", "K"), "float32"), (("N",), "int64")
    runner = Runner("cpu", lambda x, w, at: x @ w[at].T, *specs, gpu=toy_cpu(1))
    w, at = random_array((9, 37)), np.arange(21) % 18 - 9
    for x in (random_array((m, 37)) for m in (1, 40)):
        check_within_fences(runner, [x, w, at], exactly=True)
        assert runs_alone(runner, [x, w, at])
        with pytest.raises(IndexError):
            runner.fn(x, w, np.append(at, 1 << 40))
    with pytest.raises(IndexError):
        runner.fn(x[:0], w, at + 1)
