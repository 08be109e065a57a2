"""Every bucket, and both sides of every edge, against the evaluator."""

import functools
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import LAYOUTS, TOY, TOY_AMPERE, Runner, toy_cpu
from support.edges import arrays_for
from support.programs import PROGRAMS

from bucketc.reference.tolerance import Expected
from bucketc.runtime.trials import Trial
from bucketc.testing import sizes
from bucketc.testing.cases import Cases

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

# Elementwise work has its edges at the least sizes, where rows do not yet span vectors.
ORDINARY = [
    Trial(shape, layout)
    for shape in ((24, 40), (33, 35))
    for layout in ("dense", "misaligned", "padded", "strided", "transposed")
]


@functools.cache
def runner_for(machine, name):
    function, shapes, dtype = PROGRAMS[name]
    target, gpu = MACHINES[machine]
    return Runner(target, function, *((shape, dtype) for shape in shapes), gpu=gpu, whole=True)


def check(name, runner, arrays):
    if name == "layer_norm" and arrays[0].shape[-1] < 8:
        # A few values may be nearly equal, and their small spread magnifies the rounding of their mean.
        assert Expected(runner.graph, arrays).mismatch([runner(*arrays)]) is None
    else:
        runner.check(*arrays)


@pytest.mark.slow_except("simulated_toy-softmax", "cpu_as_toy-softmax", "gpu_as_toy-softmax")
@everywhere
def test_every_bucket_and_both_sides_of_every_edge(machine, name):
    runner = runner_for(machine, name)
    cases = Cases(runner.fn, max_bytes=48 << (23 if machine in ("gpu", "cpu") else 19))
    for trial in [*cases.edges, *ORDINARY]:
        check(name, runner, cases.arrays(trial))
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
    layouts = st.just(["dense"] * 3) | st.lists(st.sampled_from(LAYOUTS), min_size=3, max_size=3)

    @given(sizes(runner.fn, max_bytes=48 << (21 if machine == "gpu" else 17)), layouts, st.integers(0, 99))
    def holds(drawn, layouts, seed):
        check(name, runner, arrays_for(shapes, dtype, drawn["M"], drawn["N"], layouts, seed))

    holds()
