"""NumPy, PyTorch, CuPy and DLPack arrays in and out, and `out=`."""

import functools
import gc
import inspect
import sys
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from support import LAYOUTS, TOY, Runner, random_array, with_layout

import bucketc as bc

MATRIX = ("M", "N")
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
devices = pytest.mark.parametrize("device", DEVICES)


@functools.cache
def doubler(device, dtype="float32"):
    return bc.compile(bc.trace(lambda x: x * 2, bc.Spec(MATRIX, dtype)), target=device)


@functools.cache
def sum_and_difference(device):
    return bc.compile(bc.trace(lambda x, y: (x + y, x - y), *[bc.Spec(MATRIX, "float32")] * 2), target=device)


class Foreign:
    """An array of a library that bucketc has never heard of."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


@pytest.mark.slow_except("float32", "bfloat16")
@devices
@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16", "int8", "float64"])
def test_results_have_the_first_inputs_type_and_device(device, dtype):
    fn, x = doubler(device, dtype), random_array((3, 5), dtype)
    tensor = torch.tensor(x.astype(np.float32)).to(getattr(torch, dtype))
    for _ in range(2):  # The first call of a kind takes the long way, and sets up the short one.
        result = fn(x)
        assert type(result) is np.ndarray and result.dtype == x.dtype
        np.testing.assert_array_equal(result, x + x)
        for each in (tensor, tensor.to(device)):
            result = fn(each)
            assert type(result) is torch.Tensor and (result.device, result.dtype) == (each.device, each.dtype)
            assert result.is_contiguous() and torch.equal(result, each * 2)


@devices
def test_an_unknown_library_gets_a_dlpack_array(device):
    x = torch.arange(6.0, device=device).reshape(2, 3)
    result = doubler(device)(Foreign(x.T))
    assert (type(result), result.shape, result.dtype) == (bc.Array, (3, 2), bc.float32)
    shared = torch.from_dlpack(result)
    np.testing.assert_array_equal(np.asarray(doubler(device)(result)), x.T.cpu() * 4)
    del result
    gc.collect()
    assert shared.device == x.device and torch.equal(shared, x.T * 2)


@devices
def test_torch_views_parameters_and_lazy_negation(device):
    fn, x = doubler(device), torch.randn(6, 8, device=device)
    fn(x)
    views = [x.T, x[1:, 1::3], x[:1].expand(4, 8), x[:0], torch.nn.Parameter(x), torch._neg_view(x)]
    for view in views:
        assert torch.equal(fn(view), view * 2)
    with torch.inference_mode():
        assert torch.equal(fn(x), x * 2)


@pytest.mark.gpu
def test_cupy_arrays():
    import cupy

    fn, host = doubler("cuda"), random_array((6, 8))
    x = cupy.asarray(host)
    for key in (np.s_[:], np.s_[::-1, ::-2], np.s_[1:, 1:], np.s_[:0]):
        result = fn(x[key])
        assert type(result) is cupy.ndarray
        np.testing.assert_array_equal(result.get(), host[key] * 2)
    assert fn(x, out=x) is x
    np.testing.assert_array_equal(x.get(), host * 2)


@devices
def test_libraries_can_be_mixed(device):
    x, y = torch.ones(2, 3, device=device), np.full((2, 3), 5, np.float32)
    for _ in range(2):
        total, difference = sum_and_difference(device)(x, y)
        assert torch.equal(total, x * 6) and torch.equal(difference, x * -4)


@devices
def test_numpy_arrays_that_a_kernel_cannot_read_directly(device):
    fn, x = doubler(device), random_array((3, 4))
    fn(x)
    unaligned = np.ndarray(x.shape, x.dtype, bytearray(x.nbytes + 1), offset=1)
    unaligned[...] = x
    for each in (x.astype(">f4"), unaligned):
        np.testing.assert_array_equal(fn(each), x * 2)


@devices
@pytest.mark.parametrize("make", [np.asarray, torch.from_numpy], ids=["numpy", "torch"])
def test_out_is_filled_and_returned(device, make):
    x, y = random_array((4, 6)), random_array((4, 6), seed=1)
    place = (lambda a: make(a).to(device)) if make is torch.from_numpy else make
    for _ in range(2):
        out = place(np.zeros_like(x))
        assert doubler(device)(place(x), out=out) is out
        np.testing.assert_array_equal(out.tolist(), x * 2)
        outs = place(np.zeros_like(x)), place(np.zeros((6, 4), np.float32)).T
        results = sum_and_difference(device)(place(x), place(y), out=outs)
        assert results[0] is outs[0] and results[1] is outs[1]
        np.testing.assert_array_equal([each.tolist() for each in outs], [x + y, x - y])


@pytest.mark.slow_except("37")
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("columns", [16, 37])
def test_out_of_any_layout_and_nothing_beside_it_is_written(target, layout, columns):
    for function in (lambda x: x * 2, lambda x: x - bc.max(x, axis=1, keepdims=True)):
        runner, x = (
            Runner(target, function, (MATRIX, "float32"), dims={"M": 5, "N": columns}),
            random_array((5, columns)),
        )
        host = with_layout(np.full(x.shape, 7, np.float32), layout)
        out = runner.place(host)
        runner.fn(runner.place(x), out=out)
        np.testing.assert_array_equal(runner.fetch(out), function(x))
        if target == "cpu" and host.base is not None:
            host[...] = 0
            assert not host.base.any()


ALIASING = {
    "elementwise": lambda x: x * 2 + 1,
    "flip": lambda x: x[::-1, ::-1],
    "transpose": lambda x: x.T,
    "own_transpose": lambda x: x + x.T,
    "first_row": lambda x: x + x[:1],
    "centred": lambda x: x - bc.max(x, axis=1, keepdims=True),
    "both_ways": lambda x: x - bc.max(x, axis=0) - bc.max(x, axis=1, keepdims=True),
}


@pytest.mark.slow_except("centred", "elementwise", "flip")
@pytest.mark.parametrize("name", ALIASING)
def test_out_may_be_an_input(target, name):
    runner = Runner(target, ALIASING[name], (("N", "N"), "float32"), dims={"N": (1, 200)})
    for n in (1, 8, 67, 128):
        x = random_array((n, n))
        want, placed = ALIASING[name](x).copy(), runner.place(x.copy())
        runner.fn(placed, out=placed)
        np.testing.assert_array_equal(runner.fetch(placed), want)


@devices
def test_out_may_overlap_an_input_in_part(device):
    memory = torch.arange(4100.0, device=device)
    want = memory[:4096] * 2
    doubler(device)(memory[:4096].view(64, 64), out=memory[4:].view(64, 64))
    assert torch.equal(memory[4:], want)


def test_a_result_never_aliases_an_input_or_another_result(target):
    runner, x = Runner(target, lambda x: (x, x, x.reshape(-1)), (MATRIX, "float32")), random_array((2, 3))
    placed = runner.place(x)
    arrays = [placed, *runner.fn(placed)]
    assert len({a.ctypes.data if target == "cpu" else a._view.address for a in arrays}) == 4
    np.testing.assert_array_equal([runner.fetch(a).ravel() for a in arrays], [x.ravel()] * 4)


def test_a_constant_is_copied_when_traced(target):
    table = np.arange(4, dtype=np.float32)
    runner = Runner(target, lambda x: x + table, (("M", 4), "float32"))
    table[:] = -1
    np.testing.assert_array_equal(runner(np.zeros((1, 4), np.float32)), [[0, 1, 2, 3]])


def test_a_call_allocates_its_results_and_one_planned_block():
    def allocations(function, shape):
        runner = Runner("simulator", function, (MATRIX, "float32"), gpu=TOY)
        x = runner.place(random_array(shape))
        runner.device.allocated.clear()
        runner.fn(x)
        return runner.device.allocated

    assert allocations(lambda x: bc.softmax(x), (4, 64)) == [4 * 64 * 4]
    # Two passes: the result, and the partial sums of eight blocks.
    assert allocations(lambda x: bc.sum(x, axis=0), (3000, 8)) == [8 * 4, 256]


@pytest.mark.gpu
def test_on_a_gpu_torch_sees_no_other_allocation():
    fn, x = doubler("cuda"), torch.randn(64, 256, device="cuda")
    out = fn(x)

    def count(call):
        before = torch.cuda.memory_stats()["allocation.all.allocated"]
        call()
        return torch.cuda.memory_stats()["allocation.all.allocated"] - before

    assert (count(lambda: fn(x)), count(lambda: fn(x, out=out)), count(lambda: fn(x, out=x))) == (1, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("make", [np.ones, torch.ones], ids=["numpy", "torch"])
def test_calls_leak_nothing(make):
    fn, x = doubler("cpu"), make((300, 2), dtype=np.float32 if make is np.ones else torch.float32)
    out, wrong, dropped = fn(x), x[0], weakref.ref(fn(x))
    assert dropped() is None

    def calls():
        for _ in range(2000):
            fn(x), fn(x, out=out)
            with pytest.raises(ValueError):
                fn(wrong)
        gc.collect()

    tracemalloc.start()
    calls()
    before = tracemalloc.get_traced_memory()[0], sys.getrefcount(x), sys.getrefcount(out)
    calls()
    grown = tracemalloc.get_traced_memory()[0] - before[0]
    tracemalloc.stop()
    # One object lost in each round would be over 50,000 bytes.
    assert grown < 20_000 and (sys.getrefcount(x), sys.getrefcount(out)) == before[1:]


@devices
def test_many_threads_share_one_function(device):
    fn = bc.compile(bc.trace(lambda x: x - bc.sum(x, axis=0), bc.Spec(MATRIX, "float32")), target=device)

    def work(seed):
        x = random_array((3000 + seed, 24), seed=seed)
        return all(np.array_equal(fn(x), x - x.sum(0)) for _ in range(20))

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(8)))
    assert fn.stats().calls == 160


@pytest.mark.parametrize("make", [np.array, torch.tensor])
def test_none_in_out_stands_for_a_new_array(make):
    vector = bc.Spec(("N",), "float32")
    fn = bc.compile(bc.trace(lambda x, y: (x[1:] + 1, y * x), vector, vector), {"N": (1, 9)}, target="cpu")
    x, y = (make(np.array(values, "float32")) for values in ([1, 2], [3, 4]))
    for _ in range(2):
        new, same = fn(x, y, out=(None, y))
    assert same is y and type(new) is type(x) and (new.tolist(), y.tolist()) == ([3], [3, 16])
    for bad, words in [((x[:0], y[:0]), "declared range"), ((x[0, ...], y), "rank 1"), ((x, y[:1]), "set to 2")]:
        with pytest.raises(ValueError, match=words):
            fn(*bad, out=(None, y))


def test_a_kept_call_outlives_its_function():
    call = bc.compile(bc.trace(lambda x: x + 1, bc.Spec(("N",), "int64")), target="cpu").__call__
    gc.collect()
    for dtype in ("int64", "int64", "longlong", ">i8"):
        assert call(np.arange(4, dtype=dtype)[::-2]).tolist() == [4, 2]


def test_a_tensor_with_no_memory_is_refused_on_the_short_way_too():
    fn = bc.compile(bc.trace(lambda x: x + 1, bc.Spec(("N",), "float32")), target="cpu")
    (zeros,) = torch.autograd.grad((x := torch.ones(3, requires_grad=True)).sgn().sum(), x)
    assert (
        fn(torch.ones(3)).sum() == 6 and fn(torch.ones(0)).shape == (0,) and "out" in inspect.signature(fn).parameters
    )
    with pytest.raises(TypeError, match="no memory"):
        fn(zeros)
