"""Graph JSON keeps a graph whole, and damaged JSON gives a clear error or a graph that is safe to run."""

import contextlib
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import TOY, assert_same_bits, random_array
from support.damage import JUNK, places
from support.lazy_function import LazyFunction

import bucketc as bc
from bucketc.ir.graph import graph_json
from bucketc.reference.evaluator import evaluate
from bucketc.reference.tolerance import Expected
from bucketc.runtime.simulated import SimulatedGpu

# Written by the first release of the format. It must open in every later one, so it is never regenerated.
STORED = (Path(__file__).parents[1] / "data/graph_v1.json").read_text()
STORED_PRODUCTS = (Path(__file__).parents[1] / "data/graph_v1_products.json").read_text()
STORED_CALLS = (Path(__file__).parents[1] / "data/graph_v1_calls.json").read_text()
STORED_FLOATS = (Path(__file__).parents[1] / "data/graph_v1_floats.json").read_text()
STORED_WINDOWS = (Path(__file__).parents[1] / "data/graph_v1_windows.json").read_text()
STORED_IMAGES = (Path(__file__).parents[1] / "data/graph_v1_images.json").read_text()
STORED_SORTS = (Path(__file__).parents[1] / "data/graph_v1_sorts.json").read_text()
STORED_STAGES = (Path(__file__).parents[1] / "data/graph_v1_stages.json").read_text()
STORED_CODES = (Path(__file__).parents[1] / "data/graph_v1_codes.json").read_text()
ARRAYS = [random_array((5, 6)), np.array([2, 0, -1], np.int32)]


def test_stored_codes_mean_the_same():
    graph, codes = bc.Graph.from_json(STORED_CODES), np.array([[0x21, 0xF0]], np.uint8)
    assert graph.to_json() == STORED_CODES
    assert bc.compile(graph, target="cpu")(codes, np.array([[0.5, 2]], "float16")).tolist() == [[-3.5, -3, -16, 14]]


def test_the_stored_graph_opens_and_means_the_same():
    graph = bc.Graph.from_json(STORED)
    texts = STORED, STORED_PRODUCTS, STORED_CALLS, STORED_FLOATS, STORED_WINDOWS, STORED_IMAGES, STORED_SORTS
    kinds = {node["kind"] for text in (*texts, STORED_STAGES, STORED_CODES) for node in json.loads(text)["nodes"]}
    assert kinds == set(graph_json._KINDS)
    assert graph.to_json() == STORED
    x, ids = ARRAYS
    results = bc.compile(graph, target="cpu")(x=x, ids=ids)
    np.testing.assert_allclose(results[0].sum(1), np.ones(8), 1e-6)
    np.testing.assert_array_equal(results[1], ((x * 6).cumsum(1) + np.arange(6))[ids])
    np.testing.assert_array_equal(
        results[2], np.where(np.isin(range(5), ids % 5)[:, None] & (np.arange(6) < 3), x.max(), x)
    )
    np.testing.assert_array_equal(results[3], np.searchsorted([-1, 0, 2], x))


def test_the_stored_graph_with_a_size_from_data():
    graph, x = bc.Graph.from_json(STORED_STAGES), ARRAYS[0]
    assert graph.to_json() == STORED_STAGES
    kept, grouped, noise = bc.compile(graph, target="cpu")(x, np.array([0, 2, 5]))
    np.testing.assert_array_equal(kept, x[x > 0])
    np.testing.assert_array_equal(grouped, np.vstack([x[:2] @ x.T, x[2:] @ -x.T]))
    assert len(set(noise)) == 3


def test_the_stored_float_is_a_run_time_value():
    graph, x = bc.Graph.from_json(STORED_FLOATS), ARRAYS[0]
    assert graph.to_json() == STORED_FLOATS
    assert_same_bits(bc.compile(graph, target="cpu")(x, 4.0), x * 4)


def test_the_stored_image_is_padded_and_looked_up():
    graph, x = bc.Graph.from_json(STORED_IMAGES), -np.abs(random_array((1, 2, 4, 3)))
    assert graph.to_json() == STORED_IMAGES
    assert_same_bits(bc.compile(graph, target="cpu")(x), x[:, :, ::2, :2].max(axis=3, keepdims=True))


def test_the_stored_sort_accumulates():
    graph, (x, ids) = bc.Graph.from_json(STORED_SORTS), ARRAYS
    assert graph.to_json() == STORED_SORTS
    assert_same_bits(bc.compile(graph, target="cpu")(x, ids * 0), np.vstack([x[0] + 3 * np.sort(x[1]), x[1:]]))


def test_the_stored_windows_open_and_stay_inside_their_array():
    graph, x = bc.Graph.from_json(STORED_WINDOWS), ARRAYS[0]
    assert graph.to_json() == STORED_WINDOWS
    assert_same_bits(bc.compile(graph, target="cpu")(x), np.maximum(x[:, :-3], x[:, 3:]))
    for old, new in [
        ('"dilation": 3', '"dilation": 4'),
        ('"stride": 1', '"stride": 2'),
        ('"stride": 1', '"stride": 0'),
    ]:
        with pytest.raises(ValueError):
            bc.compile(bc.Graph.from_json(STORED_WINDOWS.replace(old, new)), target="cpu")(x)


def test_the_stored_products_open_and_mean_the_same():
    graph, (x, ids) = bc.Graph.from_json(STORED_PRODUCTS), ARRAYS
    assert graph.to_json() == STORED_PRODUCTS
    results = bc.compile(graph, target="cpu")(x, ids)
    np.testing.assert_array_equal(results[0], np.stack([x, -x]) @ x.T)
    np.testing.assert_array_equal(results[1], ids @ ids)


def test_the_stored_calls_open_and_mean_the_same():
    graph, x = graph_json.read_graph(bc.Graph, STORED_CALLS, is_code=True), ARRAYS[0]
    assert graph.to_json() == STORED_CALLS
    results = (fn := bc.compile(graph, {"M": (0, 100)}, target="cpu"))(x)
    np.testing.assert_array_equal(results[0], x + x + 1)
    np.testing.assert_allclose(results[1], bc.attention(x, x, x, np.tri(5, dtype=bool)), atol=1e-5)
    np.testing.assert_allclose(results[2], bc.attention(x, x, x, x[:, 0] > 0, scale=0.5), atol=1e-5)
    with pytest.raises(ValueError, match="10 is above the 9 that this model was exported for"):
        fn(random_array((10, 6)))
    with pytest.raises(ValueError, match="allows only 1 to 9"):
        bc.compile(graph, {"M": 10})


def test_a_round_trip_keeps_values_names_and_requirements():
    table = np.array([np.nan, -0.0, 1e-40, np.inf], "bfloat16")
    specs = {'a "b"\n': bc.Spec(("batch size", 4), "bfloat16"), "é": bc.Spec(("K", 4), "uint64")}
    graph = bc.trace(
        lambda **xs: (
            xs['a "b"\n'] * table * -0.0,
            xs["é"] + (2**64 - 1) + xs['a "b"\n'].shape[0] // 2,
            sum(xs.values()),
        ),
        specs,
    )
    again = bc.Graph.from_json(graph.to_json())
    assert (repr(again), again.to_json()) == (repr(graph), graph.to_json())
    arrays = [np.ones((3, 4), "bfloat16"), np.ones((3, 4), "uint64")]
    for got, want in zip(evaluate(again, arrays), evaluate(graph, arrays), strict=True):
        assert_same_bits(got, want)
    with pytest.raises(ValueError, match="do not broadcast"):
        evaluate(again, [arrays[0], arrays[1][:2]])


@pytest.mark.parametrize(
    "text",
    [
        STORED.encode(),
        STORED.encode("utf-16"),
        "\ufeff" + STORED.replace("\n", "\r\n"),
        json.dumps(json.loads(STORED), sort_keys=True),
    ],
    ids=["bytes", "utf-16", "bom-crlf", "sorted"],
)
def test_other_spellings_of_the_same_json(text):
    assert bc.Graph.from_json(text).to_json() == STORED


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "not valid JSON"),
        (STORED[:-40], "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ("[" * 100_000, "nests deeper than 64"),
        ("[]", "not a bucketc graph"),
        (STORED.replace('"version": 1', '"version": 2'), "format version 2, but this bucketc reads 1. Upgrade"),
        (STORED.replace('"softmax"', "\"__import__('os')\""), r"node \d+: .* is not a composite"),
        (STORED.replace('"int32"', '"int33"', 1), r"node 1: \"dtype\" cannot be 'int33'"),
        (STORED.replace('"args": [0]', '"args": [999]', 1), "does not come before it"),
        (STORED.replace('"dim": "N"', '"sum": [[1, "s1"]]'), "not defined before it is used"),
    ],
    ids=lambda value: value[:20] if len(value) < 70 else "",
)
def test_damage_is_named(text, message):
    with pytest.raises(ValueError, match=message) as caught:
        bc.Graph.from_json(text)
    assert isinstance(caught.value, bc.Error)


def test_limits(monkeypatch):
    document = json.loads(STORED)
    squares = [{"id": f"q{k + 1}", "sum": [[1, f"q{k}", f"q{k}"]]} for k in range(99)]
    with pytest.raises(ValueError, match="too large"):
        bc.Graph.from_json(json.dumps(document | {"sizes": [{"id": "q0", "dim": "M"}, *squares]}))
    with pytest.raises(ValueError, match="limit of 100,000"):
        bc.Graph.from_json(json.dumps(document | {"nodes": [0] * 100_001}))
    monkeypatch.setattr(graph_json, "MAX_BYTES", 100)
    with pytest.raises(ValueError, match="limit of 1 GiB"):
        bc.Graph.from_json(STORED)


def test_a_slice_that_would_leave_its_array_is_refused_at_the_call():
    document = json.loads(bc.trace(lambda x: x[::-1], bc.Spec(("N",), "int8")).to_json())
    document["nodes"][1]["starts"] = [2]
    fn = bc.compile(bc.Graph.from_json(json.dumps(document)), target="cpu")
    assert fn(np.int8([1, 2, 3])).tolist() == [3, 2, 1]
    with pytest.raises(ValueError, match=r"node 1 of the graph needs .*, with N = 4"):
        fn(np.int8([1, 2, 3, 4]))


PLACES = [(text, *place) for text in (STORED, STORED_PRODUCTS) for place in places(json.loads(text))]


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 25)
@given(st.sampled_from(PLACES), st.data())
def test_any_damage_gives_an_error_or_a_graph_that_runs_rightly(place, data):
    stored, (*path, last), old = place
    alike = [
        item
        for _, where, item in PLACES
        if where[0] == place[1][0] and where[2:3] == place[1][2:3] and type(item) is type(old)
    ]
    document = parent = json.loads(stored)
    for key in path:
        parent = parent[key]
    if (new := data.draw(st.sampled_from([*JUNK, ...]) | st.sampled_from(alike))) is ...:
        del parent[last]
    else:
        parent[last] = new
    with contextlib.suppress(ValueError, TypeError, IndexError), only_our_errors():
        graph = bc.Graph.from_json(json.dumps(document))
        if document["nodes"] != json.loads(stored)["nodes"] or path[:1] == ["sizes"]:
            sizes = {dim: bc.Dim(n, n) for dim, n in zip(graph.dims, (5, 6, 3), strict=False)}
            results = LazyFunction(graph, sizes, SimulatedGpu(TOY))(*ARRAYS)
            assert Expected(graph, ARRAYS).mismatch(results) is None


@contextlib.contextmanager
def only_our_errors():
    try:
        yield
    except Exception as error:
        assert isinstance(error, bc.Error), repr(error)
        raise
