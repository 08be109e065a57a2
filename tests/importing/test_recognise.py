"""Attention that a model spells out becomes one operation with the same results, and look-alikes do not."""

import numpy as np
import pytest
from support import LazyCpu, random_array

import bucketc as bc
from bucketc.importing.recognise import recognise
from bucketc.ir.graph.attention import Attention
from bucketc.lower.passes.views import views_of
from bucketc.pipeline import build
from bucketc.reference.evaluator import evaluate

LEAST = float(np.finfo("float32").min)
SHAPES = ("B", 4, "L", 8), ("B", 4, "S", 8), ("B", 4, "S", 8)


def recognised(function, dtype="float32"):
    """The attention nodes, once the results have been compared. One sequence is all padding."""
    graph = bc.trace(function, *(bc.Spec(shape, dtype) for shape in SHAPES), bc.Spec(("B", 1, 1, "S"), "bool"))
    after = bc.Graph.from_json(recognise(graph).to_json())
    fn = build(after, {}, LazyCpu())
    for b, length, keys in [(2, 3, 5), (1, 1, 1), (3, 6, 4), (2, 0, 2)]:
        arrays = [random_array((b, 4, n, 8), dtype, seed) for seed, n in enumerate((length, keys, keys))]
        arrays.append(random_array((b, 1, 1, keys), "bool") & (np.arange(b) != 1)[:, None, None, None])
        (want,) = evaluate(graph, arrays)
        np.testing.assert_allclose(fn(*arrays), np.nan_to_num(want), atol=2e-5 if dtype == "float32" else 0.02)
    return [node for node in after.nodes if isinstance(node, Attention)]


def positions(q, k):
    return bc.arange(q.shape[2])[:, None], bc.arange(k.shape[2])


def additive(mask):
    return (1 - bc.astype(mask, "float32")) * LEAST


def in_three_axes(q, k, v, mask):
    b, flat = q.shape[0], [x.reshape(x.shape[0] * 4, *x.shape[2:]) for x in (q, k, v)]
    scores = (flat[0] @ flat[1].mT).reshape(b, 4, q.shape[2], k.shape[2]) + additive(mask)
    return bc.softmax(scores.reshape(b * 4, *scores.shape[2:])) @ flat[2]


def guarded(q, k, v, mask):
    weights = bc.softmax((q * 0.5) @ (k.mT * 0.5) + bc.where(mask, np.float32(0), -bc.inf))
    return bc.where(bc.isnan(weights), 0, weights) @ v


SPELLINGS = {
    "plain": lambda q, k, v, mask: bc.softmax(q @ k.mT) @ v,
    "times_one": lambda q, k, v, mask: bc.softmax(q @ k.mT * 1.0 + additive(mask)) @ v,
    "divided": lambda q, k, v, mask: bc.softmax(additive(mask) + q @ k.mT / 3) @ v,
    "least": lambda q, k, v, mask: bc.softmax(bc.where(mask, 0.3 * (q @ k.mT), LEAST)) @ v,
    "large": lambda q, k, v, mask: bc.softmax(bc.where(~mask, -1e9, q @ k.mT)) @ v,
    "both": lambda q, k, v, mask: (
        bc.softmax(bc.where(bc.less_equal(*positions(q, k)), q @ k.mT, LEAST) + additive(mask)) @ v
    ),
    "infinite": lambda q, k, v, mask: bc.softmax(bc.where(mask, q @ k.mT, -bc.inf) * 2 + q[..., :1]) @ v,
    "in_three_axes": in_three_axes,
    "guarded": guarded,
    "capped": lambda q, k, v, mask: bc.softmax(bc.tanh(q @ k.mT)) @ v,
}
LOOK_ALIKES = {
    "other_axis": lambda q, k, v, mask: bc.softmax(q @ k.mT, axis=-2) @ v,
    "bent": lambda q, k, v, mask: bc.softmax(bc.sin(q @ k.mT)) @ v,
    "small_fill": lambda q, k, v, mask: bc.softmax(bc.where(mask, q @ k.mT, -2.0)) @ v,
    "two_fills": lambda q, k, v, mask: bc.softmax(bc.where(mask, bc.where(q[..., :1] > 0, q @ k.mT, -1e9), -2e9)) @ v,
    "fill_and_sum": lambda q, k, v, mask: bc.softmax(bc.where(mask, q @ k.mT, -1e9) + k[:, :, None, :, 0] * 1e9) @ v,
    "wide_mask": lambda q, k, v, mask: bc.softmax(q @ k.mT + (mask + 1e12)).astype("float32") @ v,
    "scaled_mask": lambda q, k, v, mask: bc.softmax((q @ k.mT + mask) * 0.5) @ v,
    "quantised": lambda q, k, v, mask: bc.softmax((q @ k.mT).astype("float8_e5m2").astype("float32")) @ v,
}


@pytest.mark.slow_except("plain", "both", "other_axis")
@pytest.mark.parametrize("name", SPELLINGS | LOOK_ALIKES)
def test_spellings(name):
    assert len(recognised((SPELLINGS | LOOK_ALIKES)[name])) == (name in SPELLINGS)


def test_repeated_key_heads_are_shared_and_a_wider_softmax_is_no_obstacle():
    def repeated(x):
        return bc.broadcast_to(x[:, ::2, None], (x.shape[0], 2, 2, *x.shape[2:])).reshape(x.shape)

    def function(q, k, v, mask):
        scores = q @ repeated(k).mT * 0.25 + bc.where(mask, np.float16(0), np.float16(-3))
        return bc.softmax(scores.astype("float32")).astype("float16") @ repeated(v)

    (node,) = recognised(function, "float16")
    assert (node.shape[1:3], node.scale) == ((2, 2), 0.25)


@pytest.mark.parametrize("is_causal", [False, True])
def test_a_mask_comes_apart_into_a_diagonal_and_one_row(is_causal):
    def function(q, k, v, mask):
        rows, keys = positions(q, k)
        seen = ~(rows + (k.shape[2] - q.shape[2]) + 1 < keys) if is_causal else rows >= 0
        return bc.attention(q, k, v, bc.broadcast_to(seen & mask, (q.shape[0], 1, q.shape[2], k.shape[2])))

    (node,) = recognised(function)
    assert str(node.diagonal) == ("-L + S + 1" if is_causal else "None")
    assert [str(size) for size in views_of(node.args[3])[1].shape if size != 1] == ["B", "S"]


@pytest.mark.parametrize(
    "mask, horizon, diagonal",
    [
        (lambda i, j: i < j, "1", "None"),
        (lambda i, j: (j > i - 2) & (j <= i), "-1", "0"),
        (lambda i, j: ~(bc.abs(i - j) > 2), "-2", "2"),
        (lambda i, j: bc.where(j > i + 1, -np.inf, bc.zeros((), dtype="float32")), "None", "1"),
    ],
)
def test_a_window_leaves_the_mask(mask, horizon, diagonal):
    (node,) = recognised(lambda q, k, v, _: bc.attention(q, k, v, mask(*positions(q, k))))
    assert (str(node.horizon), str(node.diagonal), len(node.args)) == (horizon, diagonal, 3)


def test_the_keys_outside_a_window_stay_a_mask():
    (node,) = recognised(lambda q, k, v, _: bc.attention(q, k, v, bc.abs(bc.subtract(*positions(q, k))) > 1))
    assert node.horizon is node.diagonal is None and "mask" in node.operands


def test_a_softcap_is_found():
    (node,) = recognised(lambda q, k, v, mask: bc.softmax(bc.tanh(q @ k.mT * 0.5 / 4) * 4 + additive(mask)) @ v)
    assert (node.scale, node.softcap) == (0.5, 4)
