"""A borrowed weight is read in place, is never folded, and is stored with the values that it has by then."""

import numpy as np
import pytest
from support import random_array

import bucketc as bc
from bucketc.frontend.parameters import borrow


def linear(weight):
    borrowed = borrow("weight", weight, lambda: weight)
    return bc.trace(lambda x: x @ (borrowed * 2) + borrowed[0, 0], bc.Spec(("M", 3), "float32"))


@pytest.mark.parametrize("columns", [1, 4])
def test_a_later_change_shows(columns):
    x, weight = random_array((2, 3)), random_array((3, columns))
    fn = bc.compile(linear(weight))
    for _ in range(2):
        np.testing.assert_array_equal(fn(x), x @ (weight * 2) + weight[0, 0])
        weight += 1
    assert fn.verify().calls


def test_other_weights_share_cached_code_but_not_values(compiles):
    x, weights = random_array((2, 3)), [random_array((3, 4), seed=seed) for seed in (1, 2)]
    for weight, fn in zip(weights, [bc.compile(linear(weight)) for weight in weights], strict=True):
        np.testing.assert_array_equal(fn(x), x @ (weight * 2) + weight[0, 0])
    assert compiles == ["cpu"]


def test_what_is_stored_keeps_the_values_of_its_time(tmp_path):
    x, weight = random_array((2, 3)), random_array((3, 4))
    fn = bc.compile(graph := linear(weight))
    weight += 1
    want, text = fn(x), graph.to_json()
    fn.save(tmp_path / "f.bkc")
    weight += 1
    np.testing.assert_array_equal(bc.load(tmp_path / "f.bkc")(x), want)
    np.testing.assert_array_equal(bc.compile(bc.Graph.from_json(text))(x), want)


def test_a_weight_that_cannot_be_read_in_place_is_refused():
    fn = bc.compile(linear(random_array((4, 3)).T))
    with pytest.raises(ValueError, match="'weight' must be contiguous"):
        fn(random_array((2, 3)))
