"""Memory that moves, shrinks or is dropped while a function still needs it."""

import functools
import gc
import threading
import weakref

import numpy as np
import pytest
import torch

import bucketc as bc

gpu = pytest.mark.gpu
devices = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=gpu)])
VECTOR, COUNT = bc.Spec(("N",), "float32"), 1 << 20


@functools.cache
def plus_one(device):
    return bc.compile(bc.trace(lambda x: x + 1, VECTOR), target=device)


def imported(model, x):
    return bc.compile(bc.from_torch(torch.export.export(model, (x,))))


def keep_busy():
    torch.cuda._sleep(300_000_000)


def at_odd_address(tensor, shift=1):
    """As a checkpoint that is mapped from its file has them."""
    raw = bytearray(shift) + tensor.detach().numpy().tobytes()
    moved = torch.frombuffer(raw, dtype=tensor.dtype, offset=shift).view(tensor.shape)
    assert moved.data_ptr() % tensor.element_size()
    return moved


@pytest.fixture(autouse=True)
def no_gradients():
    with torch.no_grad():
        yield


@pytest.mark.slow
def test_weights_are_followed_into_shared_memory():
    model, x = torch.nn.Linear(1024, 1024), torch.randn(2, 1024)
    fn = imported(model, x)
    before, address = [fn(x), fn(x)], model.weight.data_ptr()
    model.share_memory()
    assert model.weight.data_ptr() != address
    assert torch.equal(fn(x), before[0]) and torch.equal(torch.from_numpy(fn(x.numpy())), before[1])
    model.weight.zero_()
    assert torch.equal(fn(x), model.bias.expand(2, -1))


@devices
@pytest.mark.parametrize("left", [0, 64])
def test_a_weight_whose_storage_shrinks_is_refused_until_it_is_back(device, left, tmp_path):
    model, x = torch.nn.Linear(64, 64, device=device), torch.randn(2, 64, device=device)
    fn, values = imported(model, x), model.weight.clone()
    want = [fn(x), fn(x)][1]
    model.weight.untyped_storage().resize_(left)
    for use in (lambda: fn(x), lambda: fn(x, out=want.clone()), lambda: fn.save(tmp_path / "f.bkc"), fn.verify):
        with pytest.raises(ValueError, match=r"cannot be read: .*(freed|resized to 64 bytes)"):
            use()
    model.weight.untyped_storage().resize_(values.nbytes)
    model.weight.copy_(values)
    assert torch.equal(fn(x), want)


@devices
@pytest.mark.parametrize("left", [0, 40, 396])
def test_a_view_of_shrunken_storage_is_refused(device, left):
    fn, whole, good = plus_one(device), torch.ones(100, device=device), torch.ones(32, device=device)
    view = whole[6::3]
    assert torch.equal(fn(view), fn(good, out=good.clone()))
    whole.untyped_storage().resize_(left)
    for call in (lambda: fn(view), lambda: fn(good, out=view)):
        with pytest.raises(TypeError, match=r"freed|resized to \d+ bytes, but it needs 400"):
            call()


@devices
@pytest.mark.parametrize("way", ["first call", "later call", "by name"])
def test_autograd_notices_a_write_to_what_it_saved(device, way):
    fn, x = bc.compile(bc.trace(lambda x: x + 1, VECTOR), target=device), torch.ones(3, device=device)
    if way == "later call":
        fn(x, out=x.clone())
    with torch.enable_grad():
        saved, weight = x.clone(), x.clone().requires_grad_()
        loss = (weight * saved).sum()
        fn(x=x, out=saved) if way == "by name" else fn(x, out=saved)
        with pytest.raises(RuntimeError, match="modified by an inplace operation"):
            loss.backward()
    with torch.inference_mode():
        assert fn(x, out=torch.empty_like(x)).tolist() == [2, 2, 2]


@pytest.mark.slow_except("from_torch-dtype1")
@pytest.mark.parametrize("dtype", [torch.float16, torch.float32, torch.float64])
@pytest.mark.parametrize("way", ["from_torch", "torch.compile"])
def test_weights_and_inputs_at_odd_addresses(dtype, way):
    model = torch.nn.Sequential(torch.nn.Linear(48, 80), torch.nn.LayerNorm(80)).to(dtype)
    x = torch.randn(9, 48, dtype=dtype)
    want = model(x)
    for weight in model.parameters():
        weight.data = at_odd_address(weight)
    torch._dynamo.reset()
    fn = imported(model, x) if way == "from_torch" else torch.compile(model, backend="bucketc", fullgraph=True)
    for each in (x, at_odd_address(x), at_odd_address(x, 3)):
        torch.testing.assert_close(fn(each), want, **{"atol": 4e-3, "rtol": 4e-3} if dtype is torch.float16 else {})


@devices
def test_host_arrays_at_odd_addresses_are_read_and_written(device):
    x = torch.arange(70.0)
    for place in (at_odd_address, lambda tensor: at_odd_address(tensor, 2).numpy()):
        for _ in range(2):
            out = place(torch.zeros(70))
            assert plus_one(device)(place(x), out=out).tolist() == (x + 1).tolist()


@gpu
@pytest.mark.parametrize("shift", [1, 4])
def test_gpu_weights_and_inputs_at_odd_addresses(shift):
    import cupy

    def moved(tensor):
        block = cupy.empty(tensor.nbytes + shift, "uint8")
        block[shift:] = cupy.asarray(tensor.cpu().numpy().view("uint8").ravel())
        return cupy.ndarray(tensor.shape, "float32", block.data + shift)

    model, x = torch.nn.Linear(48, 80, device="cuda"), torch.randn(9, 48, device="cuda")
    want, program = model(x), torch.export.export(model, (x,))
    model.weight.data = torch.from_dlpack(moved(model.weight))
    fn = bc.compile(bc.from_torch(program))
    assert model.weight.data_ptr() % 16 == shift
    for each in (x, x, moved(x)):
        torch.testing.assert_close(torch.from_dlpack(fn(each)), want)


@gpu
def test_a_jax_array_that_is_dropped_while_the_gpu_is_busy(monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jnp = pytest.importorskip("jax.numpy")
    fn, x = plus_one("cuda"), jnp.ones(COUNT)
    for is_warm in (False, True):
        if is_warm:
            keep_busy()
        result = fn(x * 2)
        others = [(x * 7).block_until_ready() for _ in range(8)]
        assert (np.asarray(result) == 3).all() and all(each[0] == 7 for each in others)


@gpu
@pytest.mark.parametrize("library", ["torch", "cupy"])
def test_a_named_stream_waits_for_the_producer_and_the_input_may_be_dropped(library):
    import cupy

    full = functools.partial(torch.full, device="cuda") if library == "torch" else cupy.full
    make = functools.partial(full, (COUNT,), dtype=torch.float32 if library == "torch" else "float32")
    fn, stream = plus_one("cuda"), torch.cuda.Stream()
    fn(make(0), stream=stream), make(0).__iadd__(1), fn.check()

    x = make(0)
    keep_busy()
    x += 5
    late = fn(x, stream=stream)
    fn.check()
    with torch.cuda.stream(stream):
        keep_busy()
    dropped = fn(make(5), stream=stream)
    others = [make(9) for _ in range(8)]
    assert not stream.query()
    fn.check()
    assert (late == 6).all() and (dropped == 6).all() and (others[0] == 9).all()


@gpu
def test_memory_held_for_a_named_stream_is_bounded_and_released():
    fn, stream, size = plus_one("cuda"), torch.cuda.Stream(), 1 << 25
    out = fn(torch.ones(size, device="cuda"))
    fn.check()
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    with torch.cuda.stream(stream):
        keep_busy()
    for _ in range(40):
        fn(torch.ones(size, device="cuda"), out=out, stream=stream)
    fn.check()
    assert torch.cuda.max_memory_allocated() - before <= (1 << 30) + 4 * size
    assert torch.cuda.memory_allocated() == before


@gpu
def test_a_cupy_graph_keeps_its_scratch_and_its_function():
    import cupy

    matrix, stream = bc.Spec((256, 256), "float32"), cupy.cuda.Stream(non_blocking=True)
    table = np.eye(256, dtype="float32") * 2
    fn = bc.compile(bc.trace(lambda x, w: (x @ w) @ w @ table, matrix, matrix), target="cuda")
    with stream:
        x, w = cupy.ones((256, 256), "float32"), cupy.eye(256, dtype="float32")
        fn(x, w)
        stream.begin_capture()
        result = fn(x, w)
        graph = stream.end_capture()
        code, freed = weakref.ref(fn._loaded), threading.Event()
        weakref.finalize(fn._loaded, freed.set)
        del fn, x, w
        gc.collect()
        others = [cupy.full((256, 256), 7, "float32") for _ in range(8)]
        graph.launch(stream)
        assert (result == 2).all() and all((each == 7).all() for each in others) and code()
    del graph
    assert freed.wait(30)


@gpu
def test_a_torch_graph_keeps_its_model_and_inputs_and_reuses_its_own_memory():
    model, x = torch.nn.Linear(1024, 1024, bias=False, device="cuda"), torch.ones(1024, 1024, device="cuda")
    model.weight.copy_(torch.eye(1024))
    fn, graph, size = imported(model, x), torch.cuda.CUDAGraph(), x.nbytes
    with torch.cuda.graph(graph):
        before, result = torch.cuda.memory_allocated(), x
        for _ in range(20):
            result = fn(result)
        assert torch.cuda.memory_allocated() - before == size
    del fn, model, x
    gc.collect()
    others = [torch.full((1024, 1024), 7.0, device="cuda") for _ in range(8)]
    graph.replay()
    assert (result == 1).all() and all((each == 7).all() for each in others)


@gpu
def test_a_model_may_be_dropped_while_it_runs_on_another_stream():
    model, x = torch.nn.Linear(1024, 1024, bias=False, device="cuda"), torch.ones(8, 1024, device="cuda")
    model.weight.fill_(1)
    fn, stream = imported(model, x), torch.cuda.Stream()
    fn(x), fn.check()
    with torch.cuda.stream(stream):
        fn(x)
        keep_busy()
        result = fn(x)
    del fn, model
    gc.collect()
    others = [torch.zeros(1024, 1024, device="cuda") for _ in range(8)]
    torch.cuda.synchronize()
    assert (result == 1024).all() and not others[0].any()
