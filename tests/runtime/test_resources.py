"""What happens when something is missing or runs out, and that what is taken is given back."""

import ctypes
import gc
import importlib
import re
import weakref
from pathlib import Path

import numpy as np
import pytest
import torch
from support import H100

import bucketc as bc
from bucketc.runtime.cuda import device as cuda
from bucketc.runtime.cuda import driver, nvrtc

GRAPH = bc.trace(lambda x: x[:, None] + x, bc.Spec(("N",), "float32"))


@pytest.fixture
def fake_driver(monkeypatch):
    """Stands in for libcuda.so.1, with the status that its cuInit gives, or None if it is not installed."""

    def install(status):
        class Library:
            def __init__(self, name):
                if status is None:
                    raise OSError(name)

            def __getattr__(self, name):
                return lambda *args: status

        monkeypatch.setattr(driver, "_library", lambda: uncached())
        monkeypatch.setattr(ctypes, "CDLL", Library)

    uncached = driver._library.__wrapped__
    return install


@pytest.mark.parametrize("status, text", [(None, "no NVIDIA driver was found"), (100, "Check CUDA_VISIBLE_DEVICES")])
def test_with_no_driver_or_gpu_auto_is_silent_and_cuda_says_what_to_do(fake_driver, recwarn, status, text):
    fake_driver(status)
    assert bc.compile(GRAPH).target == "cpu" and not recwarn
    with pytest.raises(RuntimeError, match=f"{text}.*Use target='cpu'"):
        bc.compile(GRAPH, target="cuda")


def test_auto_warns_of_a_driver_that_does_not_start(fake_driver):
    fake_driver(803)
    with pytest.warns(RuntimeWarning, match=r"found a GPU that it cannot use.*failed to start.*803"):
        assert bc.compile(GRAPH).target == "cpu"


def test_auto_warns_of_a_gpu_that_is_too_old(monkeypatch):
    monkeypatch.setattr(driver, "query", lambda name, *args: {75: 7, 76: 5}.get(args[0], 40) if args else 0)
    with pytest.warns(RuntimeWarning, match="sm_80 or later, not sm_75"):
        assert bc.compile(GRAPH).target == "cpu"


@pytest.mark.parametrize("error", [ModuleNotFoundError("No module named 'cupy_backends'"), RuntimeError("libnvrtc.so")])
def test_without_cupy_or_nvrtc(monkeypatch, error):
    def fail(name):
        raise error

    monkeypatch.setattr(nvrtc, "binding", nvrtc.binding.__wrapped__)
    monkeypatch.setattr(importlib, "import_module", fail)
    monkeypatch.setattr(cuda.CudaDevice, "current", lambda: cuda.AbsentGpu(H100))
    advice = re.escape(str(error)) + ".*Install bucketc with its extra `cuda13`"
    with pytest.raises(RuntimeError, match=advice):
        bc.compile(GRAPH, target="cuda", arch="sm_90")
    with pytest.warns(RuntimeWarning, match=advice):
        assert bc.compile(GRAPH).target == "cpu"


def test_an_array_on_another_device():
    class Elsewhere:
        def __init__(self):
            self.array = np.ones(3, np.float32)

        def __dlpack_device__(self):
            return 2, 5

        def __dlpack__(self, stream, **options):
            return self.array.__dlpack__(**options)

    with pytest.raises(ValueError, match=r"'x' is on cuda:5, but the function runs on the host\. Move it"):
        bc.compile(GRAPH, target="cpu")(Elsewhere())


def make_cupy(n):
    return importlib.import_module("cupy").ones(n, "float32")


@pytest.mark.parametrize(
    "device, make",
    [
        ("cpu", lambda n: np.broadcast_to(np.float32(1), n)),
        ("cpu", lambda n: torch.ones(1).expand(n)),
        pytest.param("cuda", lambda n: torch.ones(n, device="cuda"), marks=pytest.mark.gpu),
        pytest.param("cuda", make_cupy, marks=pytest.mark.gpu),
        pytest.param("cuda", lambda n: np.ones(n, np.float32), marks=pytest.mark.gpu),
    ],
    ids=["numpy", "torch", "torch-cuda", "cupy", "numpy-cuda"],
)
def test_out_of_memory(device, make):
    fn, count = bc.compile(GRAPH, target=device), 1 << (28 if device == "cpu" else 20)
    for _ in range(2):
        with pytest.raises(MemoryError, match=r"not enough memory .* use a smaller batch") as caught:
            fn(make(count))
        assert isinstance(caught.value, bc.Error)
        assert isinstance(caught.value, torch.OutOfMemoryError) == isinstance(
            caught.value.__cause__, torch.OutOfMemoryError
        )
        assert fn(make(2)).tolist() == [[2, 2], [2, 2]]


def executable_bytes():
    spans = re.findall(r"^(\w+)-(\w+) ..x", Path("/proc/self/maps").read_text(), re.MULTILINE)
    return sum(int(end, 16) - int(start, 16) for start, end in spans)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_dropping_a_function_frees_its_code(device, monkeypatch):
    table, x, unloaded = np.ones(4, np.float32), torch.ones(4, device=device), []
    graph = bc.trace(lambda x: x + table, bc.Spec((4,), "float32"))
    bc.compile(graph, target=device)(x)
    gc.collect()
    try_call = driver.try_call
    monkeypatch.setattr(driver, "try_call", lambda name, *args: unloaded.append(name) or try_call(name, *args))
    before, fn = executable_bytes(), bc.compile(graph, target=device)
    fn(x), fn(x)
    assert executable_bytes() > before
    reference = weakref.ref(fn)
    del fn
    assert reference() is None and executable_bytes() == before
    for taken, freed in [("cuModuleLoadData", "cuModuleUnload"), ("cuMemAlloc_v2", "cuMemFree_v2")]:
        assert unloaded.count(taken) == unloaded.count(freed) >= (device == "cuda")


@pytest.mark.slow
def test_a_graph_past_the_limit_is_refused():
    def function(x):
        for _ in range(100_001):
            x = -x
        return x

    with pytest.raises(NotImplementedError, match="the limit is 100,000"):
        bc.trace(function, bc.Spec((), "int8"))
