"""`fn.memory` against what a call really allocates."""

import tracemalloc

import numpy as np
import pytest
import torch
from support import SMALL_HOPPER, Runner, random_array

import bucketc as bc

TABLE = random_array((64, 64), "float16")
PROGRAMS = {
    "no scratch": (lambda x: x + 1, False),
    "a workspace": (lambda x: bc.sum(x, axis=0), False),
    "intermediates": (lambda x: bc.softmax(bc.relu(x @ TABLE) @ TABLE.T, axis=0), False),
    "a split of the keys": (lambda x: bc.attention(x[:1], x, x), False),
    "a super kernel": (lambda x: x - bc.sum(x, axis=0) * bc.max(x), True),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_is_what_the_dispatcher_allocates(name):
    function, fused = PROGRAMS[name]
    options = {"dims": {"M": (1, 3000)}, "gpu": SMALL_HOPPER, "fused": fused}
    runner = Runner("simulator", function, (("M", 64), "float16"), **options, whole=True)  # Loading allocates too.
    runner.device.run = False
    for rows in (1, 3000):
        x = runner.place(random_array((rows, 64), "float16"))
        runner.device.allocated.clear()
        runner.fn(x)
        memory = runner.fn.memory(x)
        assert runner.device.allocated[-1 - bool(memory.scratch) :] == [memory.results, *filter(None, [memory.scratch])]
        assert memory == runner.fn.memory(M=rows) and f"({memory.total} bytes)" in runner.fn.explain(M=rows)
    assert bool(memory.scratch) == (name != "no scratch")
    assert memory.constants == 2 * TABLE.nbytes * (name == "intermediates")


def test_on_the_cpu_it_is_the_peak():
    fn = bc.compile(bc.trace(PROGRAMS["intermediates"][0], bc.Spec(("M", 64), "float16")), {"M": 20000}, target="cpu")
    fn(x := np.ones((20000, 64), "float16"))
    tracemalloc.start()
    fn(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    memory = fn.memory(x)
    assert memory.scratch > x.nbytes and memory.results + memory.scratch == pytest.approx(peak, abs=2000)


@pytest.mark.gpu
@pytest.mark.parametrize("name", PROGRAMS)
def test_on_a_gpu_it_is_the_allocators_peak(name):
    function, fused = PROGRAMS[name]
    x = torch.ones(50000, 64, device="cuda").half()
    fn = bc.compile(bc.trace(function, bc.Spec(x.shape, "float16")), stream_fusion=fused)
    torch.cuda.reset_peak_memory_stats()
    before, memory = torch.cuda.memory_stats()["requested_bytes.all.current"], fn.memory(x)
    fn(x)
    assert torch.cuda.memory_stats()["requested_bytes.all.peak"] - before == memory.results + memory.scratch
    assert fn.memory(x.cpu()).scratch == memory.scratch + x.nbytes
