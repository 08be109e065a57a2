"""Lifetimes, a second GPU, an older driver and small clusters, against a driver that records what it is asked."""

import functools
import gc
import sys
import threading
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from support.mock_driver import Foreign, MockDriver, mock_cupy

import bucketc as bc
from bucketc.frontend.parameters import borrow
from bucketc.runtime.arrays import libraries
from bucketc.runtime.cuda import device as cuda
from bucketc.runtime.cuda import driver, keeper, nvrtc
from bucketc.runtime.devices import CpuDevice

VECTOR = bc.Spec(("N",), "float32")
DOUBLE = bc.trace(lambda x: x * 2, VECTOR)
WITH_SCRATCH = bc.trace(lambda x: bc.sum(x, axis=0), bc.Spec((50000, 8), "float32"))


@pytest.fixture
def machine(monkeypatch):
    """Installs a mock driver with the options given, and gives it with its CuPy."""
    installed = []

    def install(toolkit=13, **options):
        installed.append(mock := MockDriver(**options))
        monkeypatch.setattr(driver, "_library", lambda: mock)
        monkeypatch.setitem(sys.modules, "cupy", cupy := mock_cupy(mock))
        monkeypatch.setattr(libraries, "_cupy", lambda _, library=libraries._CuPy(cupy): library)  # noqa: B008
        for name in ("_primary_context", "_largest_cluster", "_keeper"):
            monkeypatch.setattr(cuda, name, functools.cache(getattr(cuda, name).__wrapped__))
        monkeypatch.setattr(cuda.AbsentGpu, "toolkit", lambda _: toolkit)
        return mock, cupy

    nvrtc.binding()
    monkeypatch.setenv("BUCKETC_CACHE_SIZE", "0")
    monkeypatch.setattr(cuda.AbsentGpu, "compile", lambda self, source: b"cubin")
    gc.collect()  # What a real GPU's tests left must not be freed through the mock.
    yield install
    for mock in installed:
        mock.finish()
        for graph in mock.graphs:
            graph.destroy()
    wait_for_keepers()


def wait_for_keepers():
    for thread in (thread for thread in threading.enumerate() if thread.name == "bucketc-keeper"):
        thread.join(10)
    gc.collect()


def is_alive(reference, fn=None):
    if fn:
        fn._device.keeper.release()
    gc.collect()
    return reference() is not None


def foreign(array):
    return Foreign(array, lambda view: bc.Array(view, CpuDevice(), 0))


def test_a_dlpack_array_lives_until_its_launch_is_done(machine):
    mock, cupy = machine()
    fn, x = bc.compile(DOUBLE), cupy.ndarray((5,), "float32")
    memory = weakref.ref(x.data)
    fn(foreign(x))
    del x
    assert is_alive(memory, fn)
    mock.finish()
    assert not is_alive(memory, fn) and not mock.events


def test_held_memory_is_released_with_no_further_call(machine):
    mock, cupy = machine()
    fn, x, freed = bc.compile(DOUBLE), cupy.ndarray((5,), "float32"), threading.Event()
    weakref.finalize(x.data, freed.set)
    fn(x, stream=mock.new_stream())
    del x
    assert not freed.is_set()
    mock.finish()
    assert freed.wait(30)


def test_a_named_stream_follows_the_producer_and_holds_inputs_and_out(machine):
    mock, cupy = machine()
    fn, producer, named = bc.compile(DOUBLE), mock.new_stream(), mock.new_stream()
    x, y = (cupy.ndarray((5,), "float32") for _ in range(2))
    memories = [weakref.ref(each.data) for each in (x, y)]
    with cupy.cuda.Stream(producer):
        fn(x, out=y, stream=named)
    del x, y
    assert [(each.stream, each.after) for each in mock.launches] == [(named, {producer})]
    assert producer not in mock.waited and all(is_alive(each, fn) for each in memories)
    fn.check()
    assert not any(map(is_alive, memories))


def test_calls_on_the_current_stream_hold_nothing(machine):
    mock, cupy = machine()
    fn = bc.compile(DOUBLE)
    with cupy.cuda.Stream(mock.new_stream()):
        memories = [weakref.ref(x.data) for x in [cupy.ndarray((5,), "float32") for _ in range(3)] if fn(x)]
    assert len(mock.launches) == 3 and not any(map(is_alive, memories)) and not mock.events


def test_held_memory_is_bounded_and_one_array_counts_once(machine, monkeypatch):
    mock, cupy = machine()
    monkeypatch.setattr(keeper, "MAX_HELD_BYTES", 4000 * 5)
    fn, stream, same = bc.compile(DOUBLE), mock.new_stream(), cupy.ndarray((1000,), "float32")
    for _ in range(20):
        fn(same, stream=stream)
    assert mock.host_waits == 0
    fn.check()
    held = weakref.WeakSet()
    for _ in range(20):
        held.add((x := cupy.ndarray((1000,), "float32")).data)
        fn(x, stream=stream)
    assert len(held) == 5 and mock.host_waits == 15


@pytest.mark.parametrize("is_named", [False, True])
def test_a_graph_keeps_arrays_scratch_and_code_until_it_is_destroyed(machine, is_named):
    mock, cupy = machine()
    fn, stream, x = bc.compile(WITH_SCRATCH), mock.new_stream(), cupy.ndarray((50000, 8), "float32")
    fn(x)  # So that the short way is open.
    blocks, release = weakref.WeakSet([x.data]), fn._device.keeper.release
    cupy.on_alloc = blocks.add
    with mock.capturing(stream) as graph, cupy.cuda.Stream(0 if is_named else stream):
        for _ in range(3):
            fn(x, stream=stream if is_named else None)
    del fn, x
    mock.finish()
    release()
    gc.collect()
    assert len(blocks) == 1 + 3 + 1 and mock.modules  # The input, the results, and scratch that the calls share.
    graph.destroy()
    wait_for_keepers()
    assert not blocks and not mock.modules


def test_a_call_that_waits_cannot_be_captured(machine):
    mock, cupy = machine()
    fn, stream = bc.compile(bc.trace(lambda x: x[x > 0], VECTOR), {"N": 4}), mock.new_stream()
    with mock.capturing(stream), pytest.raises(NotImplementedError, match=r"cannot be captured.*getitem at"):
        fn(cupy.ndarray((4,), "float32"), stream=stream)


def test_host_arrays_cannot_be_captured(machine):
    mock, _ = machine()
    fn, stream = bc.compile(DOUBLE), mock.new_stream()
    with mock.capturing(stream) as graph, pytest.raises(ValueError, match="captured in a CUDA graph cannot take"):
        fn(np.ones(3, "float32"), stream=stream)
    graph.destroy()
    assert not mock.launches


def test_a_function_runs_and_allocates_on_its_own_gpu(machine):
    mock, cupy = machine(gpus=2)
    with cupy.cuda.Device(1):
        fn, x = bc.compile(WITH_SCRATCH), cupy.ndarray((50000, 8), "float32")
    places = []
    cupy.on_alloc = lambda block: places.append(block.device_id)
    results = [fn(x), fn(x), fn(x, stream=mock.new_stream())]
    assert {each.data.device_id for each in results} == {each.gpu for each in mock.launches} == set(places) == {1}
    with pytest.raises(ValueError, match="is on cuda:0, but the function runs on cuda:1"):
        fn(cupy.ndarray((50000, 8), "float32"))


def test_a_model_is_compiled_for_the_gpu_of_its_weights(machine):
    mock, cupy = machine(gpus=2)
    with cupy.cuda.Device(1):
        weight, x = (cupy.ndarray((4,), "float32") for _ in range(2))
    borrowed = borrow("weight", weight, lambda: np.ones(4, "float32"))
    bc.compile(bc.trace(lambda x: x + borrowed, bc.Spec((4,), "float32")))(x)
    assert [each.gpu for each in mock.launches] == [1]


def test_torch_results_are_made_on_the_functions_gpu_whichever_is_current():
    """PyTorch keeps a current GPU of its own, which pushing a context does not change."""
    current = [0]

    def tensor(gpu):
        place = SimpleNamespace(type="cuda", index=gpu)
        return SimpleNamespace(device=place, dtype=torch.float32, new_empty=lambda shape: tensor(gpu))

    class Chosen:
        def __init__(self, gpu):
            self.gpu = gpu

        def __enter__(self):
            current.append(self.gpu)

        def __exit__(self, *error):
            current.pop()

    library, guards = libraries._Torch(torch), SimpleNamespace(_empty_strided_cuda=lambda *_: tensor(current[-1]))
    library.torch = SimpleNamespace(
        Tensor=SimpleNamespace,
        empty=lambda shape, dtype, device: tensor(int(device[-1])),
        cuda=SimpleNamespace(device=Chosen, device_count=lambda: 2),
        _C=SimpleNamespace(_dynamo=SimpleNamespace(guards=guards), _cuda_getDevice=lambda: current[-1]),
    )
    allocate, dtype = library.allocator(bc.float32, SimpleNamespace(code=2 | 1 << 32))
    assert allocate((3,), (1,), dtype).device.index == 1


def test_gpu_arrays_and_weights_at_odd_addresses_are_copied(machine):
    mock, cupy = machine()
    weight, x = (cupy.ndarray((4,), "float32") for _ in range(2))
    weight.data.ptr, x.data.ptr = weight.data.ptr + 4, x.data.ptr + 1
    borrowed = borrow("weight", weight, lambda: np.ones(4, "float32"))
    fn = bc.compile(bc.trace(lambda x: x + borrowed, bc.Spec((4,), "float32")))
    for value in (1, 2):
        weight.data.bytes[:] = value
        fn(x)
        assert [set(block) for block in mock.memory.values()] == [{value}]
    with pytest.raises(ValueError, match="out does not start at a multiple"):
        fn(x, out=x)
    assert len(mock.launches) == 2


def test_a_users_kernel_does_not_start_before_the_launch_ahead_has_ended(machine):
    mock, cupy = machine()

    @bc.register_op("read_only_copy")
    class operation:
        source = "__global__ void run(const float* __restrict__ x, float* y) { *y = __ldg(x); }"
        entry = "run"

        def shape(self, x):
            return x

        def launch(self, x):
            return 1, 32

        def parameters(self, out, x):
            return [x, out]

    graph = bc.trace(lambda x: operation(x + 1) * 2, bc.Spec((32,), "float32"))
    bc.compile(graph)(cupy.ndarray((32,), "float32"))
    assert [each.overlaps for each in mock.launches] == [True, False, True]
    bc.compile(graph, stream_fusion=True)(cupy.ndarray((32,), "float32"))
    assert not any(each.overlaps for each in mock.launches[3:])


def test_a_graph_with_index_checks_loads_without_cupy(machine, monkeypatch, tmp_path):
    mock, _ = machine()
    bc.compile(bc.trace(bc.take, VECTOR, bc.Spec(("K",), "int64"))).save(tmp_path / "take.bkc")
    monkeypatch.setitem(sys.modules, "cupy", None)
    fn = bc.load(tmp_path / "take.bkc")
    fn.check()
    del fn
    gc.collect()
    assert not mock.memory


def test_code_from_a_newer_cuda_is_compiled_again_or_comes_with_advice(machine, tmp_path):
    machine(toolkit=13)
    bc.compile(DOUBLE).save(path := tmp_path / "double.bkc")
    gc.collect()
    mock, cupy = machine(toolkit=12, version=12040)
    with pytest.warns(RuntimeWarning, match=r"compiled again.*CUDA 13 does not run on this driver.*CUDA 12\.4"):
        bc.load(path)(cupy.ndarray((5,), "float32"))
    assert len(mock.launches) == 1
    gc.collect()
    machine(toolkit=13, version=12040)
    for make in (functools.partial(bc.load, path), functools.partial(bc.compile, DOUBLE)):
        with pytest.raises(RuntimeError, match=r"CUDA 12\.4\. Install bucketc with its extra `cuda12`"):
            make(target="cuda")


@pytest.mark.parametrize("offered, used", [(1, 1), (2, 2), (6, 4), (18, 16)])
def test_clusters_are_no_larger_than_the_driver_says(machine, offered, used):
    mock, cupy = machine(cluster=offered)
    fn = bc.compile(bc.trace(bc.softmax, bc.Spec((2, "N"), "float32")), {"N": (4096, 1 << 17)})
    for n in (4096, 30000, 1 << 16, 1 << 17):
        fn(cupy.ndarray((2, n), "float32"))
    assert max(each.cluster for each in mock.launches) == used


def test_code_for_larger_clusters_is_compiled_again(machine, tmp_path):
    machine()
    bc.compile(DOUBLE).save(tmp_path / "double.bkc")
    gc.collect()
    machine(cluster=4)
    with pytest.warns(RuntimeWarning, match="needs larger clusters than this GPU has"):
        assert bc.load(tmp_path / "double.bkc").target == "cuda"
