"""Horizontal fusion: matmuls of one tensor with weights that are passed in share one launch on a GPU."""

import pytest
from support import H100, SMALL_HOPPER, Runner, random_array, with_layout

import bucketc as bc
from bucketc.lower.buckets.pinned import Pinned

ON_GPUS = pytest.mark.parametrize("target", ["simulator", pytest.param("lazy_gpu", marks=pytest.mark.gpu)])
X, W, BIAS = (("M", 128), "float16"), ((64, 128), "float16"), ((64,), "float16")


def projections(x, *weights):
    return tuple(x @ w.T + bias for w, bias in zip(weights[::2], weights[1::2], strict=True))


def arrays(runner, rows):
    shapes = ([size.value or rows for size in x.shape] for x in runner.graph.inputs)
    return [random_array(shape, "float16", seed) for seed, shape in enumerate(shapes)]


def member_counts(runner, given):
    """Of each launch of a matmul, where they can be seen."""
    records = getattr(runner.device, "records", [])
    records.clear()
    runner.check(*given)
    return [record.members for record in records]


@pytest.mark.slow_except("Pinned('few_rows')")
@ON_GPUS
@pytest.mark.parametrize(
    "pinned", [Pinned("wgmma", cluster_m=2), Pinned("wgmma", split_k=2), Pinned("few_rows"), Pinned("mma")], ids=str
)
def test_three_projections_are_one_launch(target, pinned):
    runner = Runner(target, projections, X, *[W, BIAS] * 3, gpu=SMALL_HOPPER, strategy=pinned)
    for rows in (1, 70):
        assert member_counts(runner, arrays(runner, rows)) == [3] * (target == "simulator")
    assert runner.fn.explain(M=70).count("in one launch for groups 0 to 2") == 3


@ON_GPUS
def test_each_member_has_its_own_strides_or_else_its_own_launch(target):
    runner = Runner(target, projections, X, *[W, BIAS] * 2, gpu=H100, dims={"M": (1, 8)})
    for layout, is_one in (("padded", True), ("every_other", False)):
        given = arrays(runner, 5)
        given[3], given[4] = with_layout(given[3], layout), with_layout(given[4], "reversed")
        assert (member_counts(runner, given) == [2]) == (is_one and target == "simulator")
        assert ("in one launch" in runner.fn.explain(*map(runner.place, given))) == is_one


@ON_GPUS
def test_a_kernel_with_a_workspace_is_launched_for_each_member(target):
    runner = Runner(target, projections, X, *[W, BIAS] * 2, gpu=H100, strategy=Pinned("mma", split_k=2))
    assert member_counts(runner, arrays(runner, 5)) == [1] * 4 * (target == "simulator")


@ON_GPUS
def test_members_keep_what_each_other_reads(target):
    """Were they launched one by one, the second's result could take the place of what only the first reads."""

    def function(x, a, b):
        second = bc.cumulative_sum(x[:, :64], axis=0)
        first = bc.cumulative_sum(second, axis=1)
        return (x @ a.T + bc.flip(first)) @ (x @ b.T + bc.flip(second)).T  # Flips keep the scans apart.

    runner = Runner(target, function, X, W, W, gpu=H100, dims={"M": (1, 4)})
    runner.check(*(x / 16 for x in arrays(runner, 3)), ulps=16)
    (members,) = runner.outline.horizontal_fusions
    assert len(members) == 2


def test_a_matmul_that_needs_another_is_no_member_and_one_that_does_not_moves_up():
    def function(x, a, b, c):
        first = bc.cumulative_sum(x @ a.T, axis=0)
        return first, bc.cumulative_sum(x @ b.T, axis=0), bc.cumulative_sum(x @ (c + first[0, 0]).T, axis=0)

    runner = Runner("simulator", function, X, W, W, W, gpu=H100, dims={"M": (1, 4)})
    members = member_counts(runner, [x / 16 for x in arrays(runner, 3)])
    assert members[0] == 2 and set(members[1:]) == {1}


@pytest.mark.slow
@pytest.mark.parametrize("arch", ["sm_80", "sm_90"])
def test_their_kernels_compile_and_are_stored(arch, tmp_path):
    graph = bc.trace(projections, *(bc.Spec(*spec) for spec in (X, *[W, BIAS] * 5)))
    (fn := bc.compile(graph, {"M": 300}, arch=arch)).save(tmp_path / "f.bkc")
    assert "blockIdx.y" in fn.module.device_source and "groups 0 to 3" in fn.explain()
    assert bc.load(tmp_path / "f.bkc", arch=arch).explain() == fn.explain()
