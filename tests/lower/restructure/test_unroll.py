"""Views with a tiny, strided or reversed inner axis keep their wide accesses."""

import pytest
from support import H100, LAYOUTS, Runner, random_array, toy_cpu, with_layout

import bucketc as bc
from bucketc.ir.kernel.statements import Load, Store
from bucketc.ir.targets import Cpu
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.options import read_ranges
from bucketc.pipeline import Pipeline


def rotary(x, cos, sin):
    a, b = (pairs := x.reshape(x.shape[0], -1, 2))[..., 0], pairs[..., 1]
    return bc.stack([a * cos - b * sin, a * sin + b * cos], axis=-1).reshape(x.shape)


def pixel_shuffle(x):
    return bc.permute_dims(x, (2, 0, 3, 1)).reshape(2 * x.shape[2], 2 * x.shape[3])


# name: (function, the inputs' shapes, the writes of its group)
CASES = {
    "rotary": (rotary, [("M", "2*N"), ("N",), ("N",)], 2),
    "pixel_shuffle": (pixel_shuffle, [(2, 2, "M", "N")], 2),
    "scaled_then_shuffled": (lambda x: pixel_shuffle((x * x).reshape(2, 2, *x.shape[1:])), [(4, "M", "N")], 2),
    "stack_of_three": (lambda x, y: bc.stack([x, x * y, y], axis=-1), [("M", "N")] * 2, 3),
    "repeat": (lambda x: bc.repeat(x, 4, axis=1), [("M", "N")], 4),
    "channels_first": (lambda x: bc.permute_dims(x, (2, 0, 1)) * 2, [("M", "N", 3)], 3),
    "odd_ones": (lambda x: x[..., 1] + 1, [("M", "N", 2)], 1),
    "even_ones": (lambda x: x[..., 0] + 1, [("M", "N", 4)], 1),
    "flip": (lambda x: bc.flip(x, axis=1) - x, [("M", "N")], 1),
    "sums_from_the_end": (lambda x: bc.flip(bc.cumulative_sum(bc.flip(x, axis=1), axis=1), axis=1), [("M", "N")], 1),
    "already_in_order": (lambda x, y: x + y, [("M", "N", 3), (3,)], 1),
}


def running(groups):
    return [group for group in groups if not group.when.is_false]


def shape_at(shape, m, n):
    return [{"M": m, "N": n, "2*N": 2 * n}.get(size, size) for size in shape]


@pytest.mark.slow_except("rotary-bfloat16", "flip-bfloat16")
@pytest.mark.parametrize("dtype", ["bfloat16", "float64", "int8"])
@pytest.mark.parametrize("name", CASES)
def test_results(target, name, dtype):
    function, shapes, _ = CASES[name]
    for number in range(2 if target == "cpu" else 1):
        cpu = toy_cpu(number) if target == "cpu" else None
        runner = Runner(target, function, *((shape, dtype) for shape in shapes), gpu=cpu)
        for m, n in [(3, 16), (5, 37), (1, 1), (9, 520), (2, 1031), (0, 8)]:
            runner.check(*(random_array(shape_at(shape, m, n), dtype, k) for k, shape in enumerate(shapes)))
        for layout in LAYOUTS:
            runner.check(*(with_layout(random_array(shape_at(shape, 4, 24), dtype), layout) for shape in shapes))


@pytest.mark.parametrize("name", [name for name in CASES if name != "already_in_order"])
def test_whole_vectors_move(name):
    function, shapes, writes = CASES[name]
    graph = bc.trace(function, *(bc.Spec(shape, "bfloat16") for shape in shapes))
    pipeline = Pipeline(graph, read_ranges(graph, {"N": bc.Dim(8, 64, multiple_of=8)}), H100)
    assert [len(group.writes) for group in running(pipeline.to_versions(graph).groups)] == [writes]
    group = pipeline.to_plan(default_rules).groups[-1]
    kernel = next(kernel for _, kernel in group.cases if "vectors" in kernel.name)
    statements = [each for launch in kernel.launches for each in launch.statements]
    assert {len(each.results) for each in statements if isinstance(each, Load)} == {8}
    assert {len(each.values) for each in statements if isinstance(each, Store)} == {8}


def rotate_half(x, weight):
    half = x.shape[1] // 2
    return bc.concat([-x[:, half:], x[:, :half]], axis=1) * weight


@pytest.mark.parametrize(
    "width, hardware, writes", [(32, H100, [2]), (20, H100, [1]), (20, Cpu(), [2]), (21, Cpu(), [1, 1])], ids=str
)
def test_a_concatenation_is_split_where_that_pays(width, hardware, writes):
    graph = bc.trace(rotate_half, bc.Spec(("M", width), "float16"), bc.Spec((width,), "float16"))
    groups = running(Pipeline(graph, {}, hardware).to_versions(graph).groups)
    assert [len(group.writes) for group in groups] == writes
    assert any(access.guards for group in groups for access in group.reads) == (writes == [1])


def test_halves_may_overwrite_what_they_read(target):
    runner = Runner(target, rotate_half, (("M", 32), "float16"), ((32,), "float16"))
    x, weight = random_array((70, 32), "float16"), random_array((32,), "float16")
    want, placed = runner(x, weight), runner.place(x)
    runner.fn(placed, runner.place(weight), out=placed)
    assert runner.fetch(placed).tolist() == want.tolist()


def test_arrays_that_lie_alike_are_left_alone():
    function, shapes, _ = CASES["already_in_order"]
    graph = bc.trace(function, *(bc.Spec(shape, "float32") for shape in shapes))
    (group,) = Pipeline(graph, {}, H100).to_versions(graph).groups
    assert len(group.kept) == 3
