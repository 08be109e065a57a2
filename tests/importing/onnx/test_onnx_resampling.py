"""Resize, GridSample, InstanceNormalization and sizes from floats equal ONNX Runtime's, at dynamic sizes."""

import itertools
from random import Random

import numpy as np
import onnx
import onnxruntime
import pytest

import bucketc as bc
from bucketc.ir.graph.indexed import Indexed
from bucketc.reference.evaluator import evaluate

pytestmark = pytest.mark.usefixtures("lazy_cpu")

IMAGE = "float[B,3,H,W] x"
IMAGES = [np.random.default_rng(0).random(shape, "float32") for shape in [(2, 3, 10, 7), (1, 3, 4, 90), (1, 3, 31, 5)]]


def parsed(inputs, body, output="float"):
    result = onnx.parser.parse_model(
        f'<ir_version: 10, opset_import: ["" : 20]> g ({inputs}) => ({output} y) {{{body}}}'
    )
    result.graph.output[0].type.tensor_type.ClearField("shape")
    return result


def assert_as_runtime(model, calls, atol=0, compiles=True):
    graph = bc.from_onnx(model)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    fn = bc.compile(graph, target="cpu") if compiles else lambda *arrays: evaluate(graph, arrays)[0]
    for arrays in calls:
        (want,) = session.run(None, {node.name: each for node, each in zip(graph.inputs, arrays, strict=True)})
        np.testing.assert_allclose(fn(*arrays), want, rtol=0, atol=atol, strict=True)


def floats(**values):
    return (
        " ".join(f"{name} = Constant<value_floats={list(map(float, each))}>()" for name, each in values.items()) + " "
    )


LENGTHS = {
    "floor": "p = Mul(n, a) r = Floor(p)",
    "truncated": "r = Mul(n, b)",
    "ceil": "p = Div(n, a) r = Ceil(p)",
    "round": "p = Mul(n, c) r = Round(p)",
    "exact": "p = Div(n, three) q = Ceil(p) r = Mul(q, half)",
    "chosen": "p = Mul(n, a) q = Sqrt(n) t = Less(q, three) r = Where(t, p, q)",
    "least": "p = Div(three, n) q = Concat<axis=0>(p, c) s = ReduceMin(q) r = Mul(s, n)",
    "double": "d = Cast<to=11>(n) e = Cast<to=11>(a) r = Mul(d, e)",
}


@pytest.mark.slow_except("floor")
@pytest.mark.parametrize("name", LENGTHS)
def test_sizes_from_floats(name):
    numbers = floats(a=[0.7], b=[1.3], c=[0.35], three=[3], half=[0.5])
    body = f"{numbers} i = Shape(x) n = Cast<to=1>(i) {LENGTHS[name]} m = Cast<to=7>(r) y = ConstantOfShape(m)"
    lengths = (*range(1, 400), 1_000_003, 3_000_010)
    assert_as_runtime(parsed("float[N] x", body), [[np.zeros(n, "float32")] for n in lengths])


@pytest.mark.parametrize("step", [0.5, 0.7])
def test_a_range_of_floats(step):
    body = f"a = Constant<value_float=0.0>() c = Constant<value_float={step}>() i = Size(x) n = Cast<to=1>(i)"
    calls = [[np.zeros(n, "float32")] for n in range(50)]
    # ONNX Runtime adds up the steps, and ONNX's definition multiplies.
    assert_as_runtime(parsed("float[N] x", f"{body} y = Range(a, n, c)"), calls, atol=1e-4 * (step != 0.5))


@pytest.mark.parametrize("mode", ["half_pixel", "align_corners"])
def test_resize_by_a_scale_that_float32_rounds(mode):
    body = floats(s=[1, 1, 0.7, 1.3]) + f'y = Resize<mode="linear", coordinate_transformation_mode="{mode}">(x, , s)'
    assert_as_runtime(parsed(IMAGE, body), [[x] for x in IMAGES], atol=2e-5)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
@pytest.mark.parametrize(
    "source",
    ["asymmetric", "half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "tf_crop_and_resize"],
)
def test_resize_with_any_options(source, mode):
    """ONNX Runtime finds positions in floats, so for the nearest element they are all exact in those."""
    r = Random(source + mode)
    for policy in ("scales", "scales", "stretch", "not_larger", "not_smaller")[: 2 if mode == "nearest" else None]:
        options = f'mode="{mode}", coordinate_transformation_mode="{source}", axes=[3, 2], extrapolation_value=9.0'
        options += f', nearest_mode="{r.choice(["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"])}"'
        if mode != "nearest":
            smooths = r.randrange(2)
            excludes = r.randrange(2) if smooths or mode == "cubic" else 0
            options += f", antialias={smooths}, exclude_outside={excludes}, cubic_coeff_a=-0.5"
        body = floats(roi=[0.25, -0.125, 0.75, 0.875], s=r.sample([0.25, 0.5, 2, 4], 2))
        if policy == "scales":
            body += f"y = Resize<{options}>(x, roi, s)"
        else:
            options += f', keep_aspect_ratio_policy="{policy}"'
            body += f"t = Constant<value_ints=[41, 13]>() y = Resize<{options}>(x, roi, , t)"
        assert_as_runtime(parsed(IMAGE, body), [[x] for x in IMAGES], 2e-5, compiles=False)


@pytest.mark.parametrize(
    ("options", "is_view"),
    [
        ("", True),
        ('<coordinate_transformation_mode="asymmetric", nearest_mode="floor">', True),
        ('<nearest_mode="floor">', False),
    ],
)
def test_a_whole_scale_is_a_view_where_that_picks_the_same_elements(options, is_view):
    model = parsed(IMAGE, floats(s=[1, 1, 2, 3]) + f"y = Resize{options}(x, , s)")
    assert any(isinstance(node, Indexed) for node in bc.from_onnx(model).nodes) != is_view
    assert_as_runtime(model, [[x] for x in IMAGES], compiles=False)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
def test_grid_sample(mode):
    rng = np.random.default_rng(0)
    calls = [[x, np.float32(rng.integers(-48, 48, (len(x), 9, 5 + k, 2)) / 16)] for k, x in enumerate(IMAGES)]
    for padding, aligns in itertools.product(("zeros", "border", "reflection"), (0, 1)):
        body = f'y = GridSample<mode="{mode}", padding_mode="{padding}", align_corners={aligns}>(x, grid)'
        assert_as_runtime(parsed(f"{IMAGE}, float[B,P,Q,2] grid", body), calls, 2e-5, compiles=False)


def test_instance_norm():
    body = floats(scale=[1, 2, -3], bias=[0, 1, 2]) + "y = InstanceNormalization(x, scale, bias)"
    assert_as_runtime(parsed(IMAGE, body), [[x] for x in IMAGES], atol=1e-5)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (floats(s=[1, 1, 0, 2]) + "y = Resize(x, , s)", "scales must be above 0"),
        (floats(s=[1, 1, 2, 2]) + 'y = Resize<coordinate_transformation_mode="tf_crop_and_resize">(x, , s)', "`roi`"),
        (floats(s=[0, 0]) + "y = GridSample(x, s)", "does not fit an image"),
    ],
    ids=["scale", "roi", "grid"],
)
def test_bad_operands(body, message):
    with pytest.raises(ValueError, match=message):
        bc.from_onnx(parsed(IMAGE, body))
