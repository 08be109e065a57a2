"""ONNX models whose sizes come from data, or that draw random numbers."""

import numpy as np
import onnx.parser
import pytest
from onnx.reference import ReferenceEvaluator

import bucketc as bc

pytestmark = pytest.mark.usefixtures("lazy_cpu")


def model_of(text):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 22]> model {text}')


def compiled(model):
    return bc.compile(bc.from_onnx(model), target="cpu")


def test_sizes_come_from_masks_and_counts():
    model = model_of("""(float[N] x) => (int64[1, A] places, float[B] kept, float[C] line) <float zero = {0}> {
        places = NonZero(x)
        mask = Greater(x, zero)
        kept = Compress(x, mask)
        end = ReduceSum<keepdims = 0>(kept)
        one = Constant<value_float = 1.0>()
        line = Range(zero, end, one)
    }""")
    fn = compiled(model)
    for x in np.array([2, 0, -1, 1.5], "float32"), np.zeros(3, "float32"):
        for got, want in zip(fn(x), ReferenceEvaluator(model).run(None, {"x": x}), strict=True):
            np.testing.assert_array_equal(got, want, strict=True)


def test_a_shape_from_data_may_hold_0_and_minus_1():
    fn = compiled(model_of("(float[M, N] x, int64[2] shape) => (float[A, B] y) { y = Reshape(x, shape) }"))
    x = np.arange(12, dtype="float32").reshape(2, 6)
    for shape, meant in ([3, 4], (3, 4)), ([-1, 2], (6, 2)), ([0, -1], (2, 6)):
        np.testing.assert_array_equal(fn(x, np.array(shape)), x.reshape(meant))
    for shape in [5, -1], [-1, -1], [-3, -4]:
        with pytest.raises(ValueError, match="Reshape"):
            fn(x, np.array(shape))


def test_a_seed_gives_one_sequence_of_new_numbers():
    model = model_of("""(float[N] x) => (float[N] seeded, float[N] free) {
        seeded = RandomNormalLike<seed = 7.0, mean = 3.0, scale = 2.0>(x)
        free = RandomUniformLike<low = 1.0, high = 2.0>(x)
    }""")
    x = np.zeros(20000, "float32")
    (first, second), (again, _) = ([fn(x), fn(x)] for fn in (compiled(model), compiled(model)))
    assert (first[0] == again[0]).all() and (first[0] != second[0]).mean() > 0.99 < (first[1] != again[1]).mean()
    np.testing.assert_allclose(
        [first[0].mean(), first[0].std(), first[1].min(), first[1].max()], [3, 2, 1, 2], atol=0.07
    )
    fn, key = compiled(model), {"random key": np.array([1, 2])}
    np.testing.assert_array_equal(fn(x, key), fn(x, key))
