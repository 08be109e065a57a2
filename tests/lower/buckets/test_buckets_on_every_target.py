"""Every bucket, and both sides of every edge, against the evaluator."""

import functools
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import LAYOUTS, TOY, TOY_AMPERE, Runner, toy_cpu
from support.edges import arrays_for, edges_of, witnesses
from support.programs import PROGRAMS

GPU = pytest.mark.gpu
MACHINES = {
    "cpu": ("eager_cpu", None),
    "cpu_as_toy": ("cpu", toy_cpu(1)),
    "simulated_toy": ("simulator", TOY),
    "simulated_toy_ampere": ("simulator", TOY_AMPERE),
    "gpu_as_toy": ("gpu", TOY),
    "gpu": ("gpu", None),
}
# Having no clusters changes only the schedules for long rows.
WITHOUT_CLUSTERS = ("softmax", "residual_norm")
everywhere = pytest.mark.parametrize(
    "machine, name",
    [
        pytest.param(machine, name, marks=[GPU] * machine.startswith("gpu"))
        for name, machine in itertools.product(PROGRAMS, MACHINES)
        if machine != "simulated_toy_ampere" or name in WITHOUT_CLUSTERS
    ],
)
BUDGET = 1 << 23


def least_size(name):
    return int(name == "statistics")  # It has a max, so its rows cannot be empty.


@functools.cache
def runner_for(machine, name):
    function, shapes, dtype = PROGRAMS[name]
    target, gpu = MACHINES[machine]
    return Runner(target, function, *((shape, dtype) for shape in shapes), gpu=gpu, whole=True)


@pytest.mark.slow_except("simulated_toy-softmax", "cpu_as_toy-softmax", "gpu_as_toy-softmax")
@everywhere
def test_every_bucket_and_both_sides_of_every_edge(machine, name):
    runner, (_, shapes, dtype) = runner_for(machine, name), PROGRAMS[name]
    (group,) = runner.fn.module.groups
    budget = BUDGET if machine in ("gpu", "cpu") else 1 << 19
    for m, n, layout in [(0, 1, "dense"), (1, least_size(name), "dense"), *witnesses(group, budget, least_size(name))]:
        runner.check(*arrays_for(shapes, dtype, m, n, itertools.repeat(layout)))
    missed = [bucket.kernel for bucket in runner.fn.stats().buckets if not bucket.hits]
    # At the real GPU's edges, the kernels with 64-bit indices have a test of their own.
    assert [kernel for kernel in missed if not (machine == "gpu" and kernel.endswith("_wide"))] == []


@pytest.mark.slow_except(
    "simulated_toy-column_sum",
    "simulated_toy-row_scan",
    "cpu_as_toy-column_sum",
    "cpu_as_toy-row_scan",
    "cpu-scale",
    "simulated_toy-transpose_add",
)
@everywhere
def test_random_shapes_and_layouts(machine, name):
    runner, (_, shapes, dtype) = runner_for(machine, name), PROGRAMS[name]
    edges = sorted({0} | {end for _, end in edges_of(runner.fn.module.groups[0]) if end < 1 << 19})
    anywhere = st.integers(0, 17).flatmap(lambda bits: st.integers(0, 1 << bits))
    near_an_edge = st.builds(int.__add__, st.sampled_from(edges), st.integers(-9, 9))
    sizes = (anywhere | anywhere.map(lambda n: n // 8 * 8) | near_an_edge).map(lambda n: max(n, least_size(name)))
    layouts = st.just(["dense"] * 3) | st.lists(st.sampled_from(LAYOUTS), min_size=3, max_size=3)
    budget = 1 << (21 if machine == "gpu" else 17)

    @given(sizes, sizes, st.booleans(), layouts, st.integers(0, 99))
    def holds(a, b, swap, layouts, seed):
        b = max(min(b, budget // max(a, 1)), least_size(name))
        runner.check(*arrays_for(shapes, dtype, *((b, a) if swap else (a, b)), layouts, seed))

    holds()
