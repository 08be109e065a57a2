"""`jit`: what it compiles for, what it takes and gives, and what it says of bad arguments."""

import collections
import math
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from support import TOY, random_array

import bucketc as bc
from bucketc.pipeline import build
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.simulated import SimulatedGpu

devices = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
quick = {"strategy": bc.strategies.Single()}
X = random_array((3, 4))


@bc.jit(**quick)
def scaled(x, by=2):
    """Scales."""
    return x * by


@devices
def test_one_compile_for_each_set_of_dtypes_ranks_and_device(device):
    add = bc.jit(lambda x, y: x + y, **quick)
    for shapes in [((3, 4), (3, 4)), ((70, 1), (1, 9)), ((0, 5), (1, 5)), ((2, 2), (2, 2))]:
        x, y = (torch.randn(shape, device=device) for shape in shapes)
        assert torch.equal(add(x, y), x + y) and torch.equal(add(y=y, x=x), x + y)
    assert [fn.target for fn in add.functions] == [device] and add.functions[0].stats().calls == 8
    for _ in range(2):
        for each in (x, x.double(), x[0], x.cpu()):
            assert torch.equal(add(each, each), 2 * each)
    assert add(X, X).tolist() == (2 * X).tolist() and len(add.functions) == 3 + (device == "cuda")
    with pytest.raises(ValueError, match="do not broadcast"):
        add(x, torch.ones(3, 3, device=device))


@devices
@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float64])
def test_a_float_is_a_run_time_value_that_widens_nothing(device, dtype):
    fn, x = bc.jit(lambda by, x: (x * by, by + x.shape[0]), **quick), torch.randn(5, device=device).to(dtype)
    for by in (0.1, 3.0, -0.0, 0.0, math.inf, 5e-324, math.nan):
        (got, number), want = fn(by, x), x * by
        torch.testing.assert_close(got, want, rtol=0, atol=0, equal_nan=True)
        assert math.isnan(by) or (torch.equal(got.signbit(), want.signbit()) and number.item() == by + 5)
    assert len(fn.functions) == 1


@pytest.mark.gpu
def test_a_float_can_be_captured_and_goes_with_cupy():
    import cupy

    fn, x, graph = bc.jit(lambda x, by: x * by), torch.ones(4, device="cuda"), torch.cuda.CUDAGraph()
    assert [fn(cupy.ones(4, "float32"), by).tolist() for by in (2.0, 3.0)] == [[2] * 4, [3] * 4]
    with torch.cuda.graph(graph):
        result = fn(x, 5.0)
    graph.replay()
    assert result.tolist() == [5] * 4 and len(fn.functions) == 1


def test_a_compiled_function_with_a_float_is_like_any_other(tmp_path):
    fn = bc.jit(lambda x, by: (x * by) @ x.T + by, shapes={"x": ("M", 4)}, dynamic_dims={"M": (1, 9)})
    want, (compiled,) = fn(X, 0.5), fn.functions
    np.testing.assert_array_equal(want, (X * 0.5) @ X.T + 0.5)
    compiled.save(tmp_path / "f.bkc")
    assert compiled.verify().calls and compiled.profile(X, 0.5).rows
    for each in (compiled, bc.load(tmp_path / "f.bkc")):
        np.testing.assert_array_equal(each(X, by=0.5), want)
    gpu = SimulatedGpu(TOY)
    simulated = build(bc.Graph.from_json(compiled._graph.to_json()), compiled.module.plan.signature.ranges, gpu)
    np.testing.assert_array_equal(np.asarray(simulated(Array(gpu.upload(X, 0), gpu, 0), 0.5)), want)
    with pytest.raises(TypeError, match="'by' must be a Python float"):
        compiled(X, X)


def test_a_float_is_fixed_only_where_its_value_is_needed():
    fn = bc.jit(lambda x, eps, by: bc.rms_norm(x, eps=eps) * by, **quick)
    for eps, by in [(1.0, 2.0), (1.0, 3.0), (4.0, 3.0), (1.0, 4.0)]:
        np.testing.assert_allclose(fn(X, eps, by), bc.rms_norm(X, eps=eps) * by, rtol=1e-6)
    assert len(fn.functions) == 2


def test_ints_bools_strings_and_none_are_fixed():
    fn = bc.jit(lambda x, how: x + {"1": 1, "True": 2, "one": 3, "None": 4}[str(how)], **quick)
    for _ in range(2):
        assert [(fn(X, how) - X).max() for how in (1, True, "one", None)] == [1, 2, 3, 4]
    assert len(fn.functions) == 4


def test_the_short_way_tells_keywords_apart():
    fn = bc.jit(lambda x, times=1.0, plus=0.0, axis=0: bc.sum(x * times + plus, axis=axis), **quick)
    for named in [{"times": 2.0}, {"plus": 2.0}, {"axis": 1, "plus": 3.0}, {"plus": 3.0, "axis": 0}, {}] * 2:
        want = (X * named.get("times", 1) + named.get("plus", 0)).sum(named.get("axis", 0))
        assert np.array_equal(fn(X, **named), want)


def test_containers_go_in_and_out():
    Pair = collections.namedtuple("Pair", "low high")

    @bc.jit(shapes={"layers.0.w": (4,)}, **quick)
    def fn(x, layers, *rest, **named):
        y = x * layers[0]["w"] + layers[1].low
        return {"y": y, "more": [Pair(y + rest[0], None), (named["z"] * layers[1].high,)], "count": len(rest)}

    for low in (1.0, 2.0):
        result, y = fn(X, [{"w": X[0]}, Pair(low, 3)], X, z=X), X * X[0] + low
        assert list(result) == ["y", "more", "count"] and result["count"] == 1 and result["y"].tolist() == y.tolist()
        pair, (last,) = result["more"]
        assert (pair.low.tolist(), pair.high, last.tolist()) == ((y + X).tolist(), None, (3 * X).tolist())
    assert len(fn.functions) == 1 and "layers.0.w: float32[4]" in repr(fn.functions[0])


def test_shapes_and_ranges_narrow_what_it_takes():
    options = {"shapes": {"x": ("M", 4), "bias": ("N",)}, "dynamic_dims": {"M": (1, 3), "N": 4}, **quick}
    fn = bc.jit(lambda x, bias=None: x if bias is None else x + bias, **options)
    assert fn(X).tolist() == X.tolist() and fn(X, X[0]).tolist() == (X + X[0]).tolist()
    for bad, words in [(random_array((4, 4)), "declared range"), (random_array((3, 5)), "'x'"), (X[0], "rank")]:
        with pytest.raises(ValueError, match=words):
            fn(bad)
    assert len(fn.functions) == 2


def test_threads_that_make_the_first_call_together_compile_once(compiles):
    fn, barrier = bc.jit(lambda x: x + 1, **quick), threading.Barrier(8)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda k: (barrier.wait(), fn(X[:, :k]))[1], range(8)))
    assert compiles == ["cpu"] and all(np.array_equal(each, X[:, :k] + 1) for k, each in enumerate(results))


def test_it_is_inlined_in_a_trace_and_keeps_its_name():
    outer, before = bc.jit(lambda x: scaled(x, 3) + 1, **quick), len(scaled.functions)
    assert outer(X).tolist() == (3 * X + 1).tolist() and len(scaled.functions) == before
    assert (scaled.__name__, scaled.__doc__) == ("scaled", "Scales.") and pickle.loads(pickle.dumps(scaled)) is scaled


def test_an_index_out_of_range_is_raised_on_the_short_way_too():
    fn = bc.jit(lambda x, at: x[at], **quick)
    assert [fn(X, np.array([2])).tolist() for _ in range(2)] == [[X[2].tolist()]] * 2
    with pytest.raises(IndexError):
        fn(X, np.array([3]))


def test_a_fixed_argument_that_keeps_changing_is_named():
    fn = bc.jit(lambda x, step: x + step, shapes={"x": (3, 4)}, **quick)
    with pytest.warns(UserWarning, match="'step' has had 8 values.*as a float or an array") as caught:
        assert [(fn(X, step) - X).max() for step in range(9)] == list(range(9))
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: scaled(X, {2}), TypeError, "argument 'by': jit takes arrays.*not set"),
        (lambda: scaled([X, {"a": print}]), TypeError, r"argument 'x\.1\.a'"),
        (lambda: scaled(X.astype(complex)), TypeError, "argument 'x'.*complex"),
        (lambda: scaled(X, 1, 2), TypeError, "too many"),
        (lambda: bc.jit(lambda x: None)(X), TypeError, "returned no array"),
        (lambda: bc.jit(lambda x: x, shapes={"y": (1,)}), ValueError, "shapes names 'y', but the parameters are x"),
        (lambda: bc.jit(lambda x: x, shapes={"x": (1.5,)}), TypeError, r"shapes\['x'\]"),
        (lambda: bc.jit(lambda x: x, static=True), ValueError, "no option 'static'"),
        (lambda: bc.jit({"x": (1,)}), TypeError, "takes a function"),
        (lambda: bc.jit(lambda x: x, dynamic_dims={"M": 1})(X), ValueError, "x_0"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert isinstance(caught.value, bc.Error)
