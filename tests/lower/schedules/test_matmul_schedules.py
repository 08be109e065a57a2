"""Every candidate for a product is right wherever it says that it is legal, and compiles for its GPU."""

import functools
import itertools
import re
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import H100, SMALL_HOPPER, Runner, make_device, random_array, with_layout
from support.matmuls import AMPERE, E4M3, E5M2, forcing, small

import bucketc as bc
from bucketc.ir.signature import Signature
from bucketc.ir.targets import Gpu
from bucketc.lower.fusion.fuse import fuse
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.operands.majors import LOOSE, Major
from bucketc.lower.schedules.gpu.matmul.space import MatmulSpace
from bucketc.lower.schedules.gpu.matmul.tiling import FILL
from bucketc.reference.simulator.pipelining import Rings

FAMILIES = {kind.label: kind for kind in MatmulSpace.schedules}
# name: (the operands' dtypes, the product)
KINDS = {
    "bfloat16": (("bfloat16",) * 2, bc.matmul),
    "float16": (("float16",) * 2, bc.matmul),
    "float8": ((E4M3, E5M2), functools.partial(bc.scaled_matmul, out_dtype="float32")),
    "tf32": (("float32",) * 2, functools.partial(bc.matmul, precision="tf32")),
    "float32": (("float32",) * 2, bc.matmul),
    "float64": (("float64",) * 2, bc.matmul),
    "int16": (("int16",) * 2, bc.matmul),
}


def program(kind):
    dtypes, product = KINDS[kind]
    later = "float32" if kind == "float8" else dtypes[0]
    specs = (("B", "M", "K"), dtypes[0]), (("B", "N", "K"), dtypes[1]), (("N",), later), (("B", "M", "N"), later)
    return (lambda a, w, bias, residual: product(a, w.mT) + bias - residual), specs


@functools.cache
def group_of(kind):
    function, specs = program(kind)
    graph = bc.trace(function, *(bc.Spec(*spec) for spec in specs))
    (fused,) = fuse(graph).groups
    return MatmulWorkload(fused, Signature.of(graph).facts)


def operand(random, shape, dtype, major, seed):
    """In a layout that the schedule can read. Padding makes runs of any length aligned."""
    values = (small if "8" in dtype else random_array)(shape, dtype, seed)
    if major is Major.LOOSE:
        return values
    if major in (Major.PACKED, Major.ANY):
        return with_layout(values, random.choice(["dense", "swapped", "misaligned", "every_other", "reversed"]))
    values = values.mT if major is Major.MN else values
    padded = random_array((*values.shape[:-1], values.shape[-1] // 16 * 16 + 16), dtype, 9)[..., : values.shape[-1]]
    padded[...] = values
    return padded.mT if major is Major.MN else padded


@pytest.mark.slow_except("wgmma-bfloat16", "mma-float16", "few_rows-bfloat16", "fma-float32")
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize(
    "family, kind, gpu",
    [
        *(
            (family, kind, SMALL_HOPPER)
            for family in ("wgmma", "mma", "few_rows")
            for kind in ("bfloat16", "float8", "tf32")
        ),
        *(("fma", kind, SMALL_HOPPER) for kind in ("float32", "float64", "int16")),
        ("wgmma", "float16", SMALL_HOPPER),
        ("mma", "float16", AMPERE),
        ("mma", "float8", AMPERE),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_any_candidate_is_right(target, family, kind, gpu):
    (function, specs), gpu, family = program(kind), make_device(target, gpu).target, FAMILIES[family]
    choices = {**family.parameters, "split_k": [k for k in family.parameters["split_k"] if k <= 6]}
    found = {
        majors: list(family.possible(group_of(kind), gpu, majors, choices))
        for majors in [*itertools.product([x for x in Major if x is not Major.LOOSE], repeat=2), LOOSE]
    }
    usable = [alike for alike in found.values() if alike]

    @settings(max_examples=max(settings().max_examples // 5, 1), phases=[Phase.generate])
    @given(st.integers())
    def holds(seed):
        random = Random(f"{family.label} {kind} {seed}")
        alikes, parts = random.choice(usable), random.choice([FILL, 1, 1, 2])
        schedule = random.choice(random.choice([x for x in alikes if min(x[0].split_k, 2) == parts] or alikes))
        least, sizes = schedule.limits(group_of(kind))[0], []
        for big in (False, True):
            is_deep = schedule.split_k == FILL and not big
            batch = random.choice([1, 2]) if big or is_deep else 3
            m, n = (random.randint(1, 2 * side + 20 if big else 20) for side in (schedule.tile_m, schedule.tile_n))
            k, n = (
                least + random.randrange(150) + 2600 // group_of(kind).factors[0].dtype.itemsize * is_deep,
                n + -n % random.choice([1, 8]),
            )
            if schedule.majors == LOOSE:
                k |= 1
            sizes.append({"B": batch, "M": m, "N": n, "K": k + -k % (16 if family.label == "few_rows" else 1)})
        # What is fixed is folded into the kernel.
        # A side that is fixed at 1 would make the operands change places.
        fixed = {name: max(random.choice(sizes)[name], 2) for name in random.choice(["", "", "NK", "MK"])}
        runner = Runner(target, function, *specs, dims=fixed, gpu=gpu, policy=forcing(schedule))
        for batch, m, n, k in ((each | fixed).values() for each in sizes):
            shapes = (batch, m, k), (batch, n, k)
            arrays = [
                operand(random, *each) for each in zip(shapes, KINDS[kind][0], schedule.majors, (0, 1), strict=True)
            ]
            runner.check_exactly(*arrays, random_array((n,), specs[2][1]), random_array((batch, m, n), specs[3][1]))
        assert runner.fn.stats().buckets[0].hits == 2, schedule

    holds()


@pytest.mark.parametrize("sharing", [{}, {"cluster_m": 2}, {"cluster_n": 2}])
def test_the_copy_engine_is_asked_for_no_row_past_the_end(monkeypatch, sharing):
    copy_box, ends = Rings._copy_box, []

    def watched(machine, copy, tensor):
        last = machine.each(copy.box.corner[1])[machine.active].max() + tensor.box[1]
        ends.append(last - tensor.extents[1])
        copy_box(machine, copy, tensor)

    monkeypatch.setattr(Rings, "_copy_box", watched)
    schedule = FAMILIES["wgmma"](SMALL_HOPPER, (Major.K,) * 2, 64, 96, 3, **sharing)
    specs = (("M", 64), "float16"), (("N", 64), "float16")
    runner = Runner("simulator", lambda a, w: a @ w.T, *specs, gpu=SMALL_HOPPER, policy=forcing(schedule))
    for m, n in [(1, 100), (33, 8), (130, 241)]:
        runner.check_exactly(random_array((m, 64), "float16"), random_array((n, 64), "float16"))
    assert max(ends) == 0


@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("out, tile_n", [("float16", 256), ("float32", 224), ("float32", 256), (E4M3, 192)])
def test_what_is_read_once_for_a_tile_reaches_each_result(target, out, tile_n):
    def function(a, w, scale, by_row, bias, gain):
        return bc.astype((bc.astype(a @ w.T, "float32") * scale + by_row + bias) * gain, out)

    shapes = (70, 16), (336, 16), (), (70, 1), (336,), (336,)
    specs = [(shape, "float16" if k < 2 else "float32") for k, shape in enumerate(shapes)]
    gpu = make_device(target, SMALL_HOPPER).target
    schedule = FAMILIES["wgmma"](gpu, (Major.K,) * 2, 64, tile_n, 2)
    runner = Runner(target, function, *specs, gpu=gpu, policy=forcing(schedule))
    runner.check_exactly(*(random_array(*spec, seed) for seed, spec in enumerate(specs)))
    assert runner.fn.stats().buckets[0].hits == 1


def test_the_space_is_filtered_by_what_the_gpu_holds():
    def space(gpu, family):
        found = FAMILIES[family].possible(group_of("bfloat16"), gpu, (Major.K,) * 2, FAMILIES[family].parameters)
        return [schedule for alike in found for schedule in alike]

    for found in (space(H100, "wgmma"), space(Gpu.of(80), "mma")):
        assert len({(each.tile_m, each.tile_n) for each in found}) >= 12
        assert {(each.stages, each.split_k) for each in found} >= set(itertools.product(range(2, 9), range(7)))
    deepest = [max(s.stages for s in space(Gpu.of(n), "mma") if s.tile_m == s.tile_n == 128) for n in (89, 80, 90)]
    assert deepest == [3, 5, 7] and space(Gpu.of(100), "wgmma") == []


@pytest.mark.slow_except("sm_90-float8")
@pytest.mark.parametrize(
    "arch, kind, instruction",
    [
        ("sm_80", "bfloat16", r"mma\.sync.*bf16"),
        ("sm_80", "float8", r"mma\.sync.*f16"),
        ("sm_89", "float8", r"mma\.sync.*e4m3\.e5m2"),
        ("sm_90", "bfloat16", r"wgmma\.mma_async.*bf16"),
        ("sm_90", "float8", r"wgmma\.mma_async.*e4m3\.e5m2"),
        ("sm_100", "tf32", r"mma\.sync.*tf32"),
        ("sm_120", "float8", r"mma\.sync.*e4m3\.e5m2"),
        ("sm_120", "float32", "fmaf"),
    ],
)
def test_the_default_kernels_compile(arch, kind, instruction):
    function, specs = program(kind)
    fn = bc.compile(bc.trace(function, *(bc.Spec(*spec) for spec in specs)), {"B": 1, "N": 1024, "K": 2048}, arch=arch)
    source = "".join(fn.module.functions.values())
    assert re.search(instruction, source) and ("wgmma.mma" in source) == (arch == "sm_90")
