"""ONNX operators round once, and find positions exactly."""

import itertools
import math
from fractions import Fraction

import numpy as np
import onnx
import pytest

import bucketc as bc
from bucketc.importing.onnx import model

pytestmark = pytest.mark.usefixtures("lazy_cpu")


def parsed(inputs, outputs, body):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : 19]> g ({inputs}) => ({outputs}) {{{body}}}')


def compiled(*parts):
    return bc.compile(bc.from_onnx(parsed(*parts)), target="cpu")


def test_operators_of_several_steps_round_once():
    body = """
        scaled = Gemm<alpha=0.125, transB=1>(q, q)
        biased = Gemm<alpha=1.25, beta=2.0, transB=1>(q, q, c)
        convolved = Conv(image, image, c)
        n = Neg(c)
        total = Sum(n, n, c)
        mean = Mean(n, n)
    """
    outputs = ", ".join(f"float16 {name}" for name in ("scaled", "biased", "convolved", "total", "mean"))
    fn = compiled("float16[1,64] q, float16[1,64,1] image, float16[1] c", outputs, body)
    q = np.full((1, 64), 40, "float16")  # Its product with itself is 102400.
    assert [y.item() for y in fn(q, q[..., None], np.float16([-51200]))] == [12800, 25600, 51200, 51200, 51200]


HALF = Fraction(1, 2)
SOURCES = {
    "asymmetric": lambda i, old, new: Fraction(i * old, new),
    "half_pixel": lambda i, old, new: (i + HALF) * old / new - HALF,
    "pytorch_half_pixel": lambda i, old, new: (i + HALF) * old / new - HALF if new > 1 else 0,
    "align_corners": lambda i, old, new: Fraction(i * (old - 1), max(new - 1, 1)),
}
ROUNDINGS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round_prefer_floor": lambda place: math.ceil(place - HALF),
    "round_prefer_ceil": lambda place: math.floor(place + HALF),
}


@pytest.mark.slow
@pytest.mark.parametrize("source", SOURCES)
def test_resize_finds_positions_exactly(source):
    kinds = {name: f'nearest_mode="{name}"' for name in ROUNDINGS} | {"linear": 'mode="linear"'}
    nodes = (f'{k} = Resize<coordinate_transformation_mode="{source}", {v}>(x, , , s)' for k, v in kinds.items())
    fn = compiled(
        "float[N] x, float[M] like", ", ".join(f"float {k}" for k in kinds), "s = Shape(like) " + " ".join(nodes)
    )
    for old, new in itertools.product(range(1, 30), repeat=2):
        *nearest, linear = fn(np.arange(old, dtype="float32"), np.zeros(new, "float32"))
        places = [min(max(SOURCES[source](i, old, new), 0), old - 1) for i in range(new)]
        assert [y.tolist() for y in nearest] == [list(map(each, places)) for each in ROUNDINGS.values()]
        np.testing.assert_allclose(linear, list(map(float, places)), rtol=1e-6)


@pytest.mark.parametrize("scale", [Fraction(6, 5), Fraction(7, 10), Fraction(4, 3)], ids=str)
def test_a_scale_is_the_fraction_that_it_stands_for(scale):
    body = f"""
        s = Constant<value_floats=[{float(scale)}]>()
        y = Resize<coordinate_transformation_mode="asymmetric", nearest_mode="floor">(x, , s)
    """
    y = compiled("float[30] x", "float y", body)(np.arange(30, dtype="float32"))
    assert y.tolist() == [i // scale for i in range(int(30 * scale))]


def test_a_fault_in_the_importer_is_our_error(monkeypatch):
    monkeypatch.setattr(model, "recognise", lambda graph: graph.missing)
    with pytest.raises(bc.Error, match=r"failed to import the model \(AttributeError"):
        bc.from_onnx(parsed("float[2] x", "float y", "y = Neg(x)"))
