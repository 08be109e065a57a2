"""The caller's stream, CUDA graphs, and tensors past 2^31 elements. All need a real GPU."""

import functools
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

import bucketc as bc

pytestmark = pytest.mark.gpu
MATRIX, SPIN = ("M", "N"), 200_000_000


def compiled(function, *shapes, dtype="float32"):
    return bc.compile(bc.trace(function, *(bc.Spec(shape, dtype) for shape in shapes)), target="cuda")


@functools.cache
def column_sum():
    """At the shapes used here it takes two launches, with scratch memory between them."""
    return compiled(lambda x: bc.sum(x, axis=0), MATRIX)


def whole_numbers(*shape):
    return torch.randint(-8, 9, shape, device="cuda").float()


@pytest.mark.parametrize("how", ["current", "argument", "handle"])
def test_work_follows_the_producer_on_its_stream_and_does_not_wait(how):
    fn, x, stream = column_sum(), torch.zeros(50000, 64, device="cuda"), torch.cuda.Stream()
    assert "bytes of scratch memory" in fn.explain(x)
    with torch.cuda.stream(stream):
        fn(x.fill_(0))
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        torch.cuda._sleep(SPIN)
        x.fill_(1)
        result = fn(x) if how == "current" else None
    if how != "current":
        result = fn(x, stream=stream if how == "argument" else stream.cuda_stream)
    assert not stream.query()
    stream.synchronize()
    assert result.tolist() == [50000] * 64


def test_cupys_current_stream():
    import cupy

    fn, stream = column_sum(), cupy.cuda.Stream(non_blocking=True)
    x = cupy.zeros((50000, 64), "float32")
    for value in (1, 2):
        cupy.cuda.Device().synchronize()
        with stream, torch.cuda.stream(torch.cuda.ExternalStream(stream.ptr)):
            torch.cuda._sleep(SPIN)
            x.fill(value)
            assert fn(x).tolist() == [50000 * value] * 64


def test_threads_on_their_own_streams():
    fn = column_sum()

    def work(k):
        with torch.cuda.stream(torch.cuda.Stream()):
            x = whole_numbers(40000 + k, 64)
            results = [fn(x) for _ in range(50)]
            return all(torch.equal(result, x.sum(0)) for result in results)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))


def test_two_graphs_replay_together_on_new_data():
    fn, captured = column_sum(), []
    for _ in range(2):
        x, graph = whole_numbers(50000, 64), torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            result = fn(x)
        captured.append((x, graph, result, torch.cuda.Stream()))
    for _ in range(20):
        for x, *_ in captured:
            x.copy_(whole_numbers(*x.shape))
        torch.cuda.synchronize()
        for _, graph, _, stream in captured:
            with torch.cuda.stream(stream):
                graph.replay()
        torch.cuda.synchronize()
        assert all(torch.equal(result, x.sum(0)) for x, _, result, _ in captured)


def test_a_first_call_can_be_captured():
    fn, x, graph = compiled(lambda x: x + 1, ("N",)), whole_numbers(100), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = fn(x)
    graph.replay()
    assert torch.equal(result, x + 1)


def test_overlapping_launches_keep_their_order():
    fn, x = compiled(lambda x: x.T + 1, ("N", "N")), whole_numbers(700, 700)
    a, b, graph = x.clone(), torch.empty_like(x), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(100):
            fn(fn(a, out=b), out=a)
    graph.replay()
    assert torch.equal(a, x + 200)


def test_the_same_inputs_give_the_same_bits():
    fn, x = column_sum(), torch.randn(200000, 40, device="cuda")
    first = fn(x)
    assert all(torch.equal(fn(x), first) for _ in range(20))


def test_more_than_2_to_the_31_elements():
    count = (1 << 31) + 7
    if torch.cuda.mem_get_info()[0] < 6 * count:
        pytest.skip("needs 13 GB of free GPU memory")
    x = torch.ones(count + 1, dtype=torch.int8, device="cuda")
    x[count - 1] = 5
    fn = compiled(lambda x: (bc.sum(x), x[-1], x + 1), ("N",), dtype="int8")
    for n in (count, count + 1):
        total, last, plus_one = fn(x[:n])
        assert (total.item(), last.item()) == (n + 4, x[n - 1].item())
        assert torch.equal(plus_one, x[:n] + 1)
        del plus_one
    assert any(bucket.hits for bucket in fn.stats().buckets if bucket.kernel.endswith("_wide"))
    # Here every index fits in 32 bits, and only the offsets do not.
    matrix = x[: count - 7].view(1 << 16, 1 << 15)
    matrix[-1, -1] = 9
    rows, columns = compiled(lambda x: (bc.max(x, axis=1), bc.max(x, axis=0)), MATRIX, dtype="int8")(matrix)
    assert rows[-2:].tolist() == columns[-2:].tolist() == [1, 9]
    assert torch.equal(compiled(lambda x: x.T, MATRIX, dtype="int8")(matrix), matrix.T)
    assert torch.equal(compiled(lambda x: x + x[0], MATRIX, dtype="int8")(matrix), matrix + 1)
