"""Every schedule for windows is right wherever it is legal. The numbers are small integers, so sums are exact."""

import dataclasses
import os
import re
from random import Random

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, make_device
from support.matmuls import AMPERE, small

import bucketc as bc
from bucketc.lower.schedules.cpu.matmul.indirect import IndirectPanels
from bucketc.lower.schedules.gpu.matmul.operands.majors import Major
from bucketc.pipeline import search_spaces
from bucketc.symbolic.conditions import ALWAYS

EACH = int(os.environ.get("BUCKETC_TEST_EXAMPLES", 1))  # Of each kind of schedule.


def channels_last(layer):
    def function(x, *rest):
        return bc.moveaxis(layer(bc.moveaxis(x, -1, 1), *(bc.moveaxis(w, -1, 1) for w in rest[:1]), *rest[1:]), 1, -1)

    return function


def conv(**options):
    return channels_last(lambda x, w, bias: bc.maximum(bc.conv(x, w, bias, **options), 0))


# The function, the image's shape, and the other shapes.
DENSE = {
    "padded": (conv(padding=1), ("B", "H", "W", 16), [(24, 3, 3, 16), (24,)]),
    "strided": (conv(stride=(2, 3), dilation=(1, 2)), ("B", "H", "W", 72), [(5, 2, 2, 72), (5,)]),
    "grouped": (conv(padding=(1, (0, 2), 1), groups=2), ("B", 3, "H", "W", 32), [(16, 2, 1, 3, 16), (16,)]),
}
STENCILS = {
    "depthwise": (conv(padding=2, dilation=(1, 2), groups=12), ("B", "H", "W", 12), [(12, 3, 3, 1), (12,)]),
    "narrow": (conv(padding=1, stride=(1, 2), groups=3), ("B", "H", "W", 12), [(24, 3, 3, 4), (24,)]),
    "max": (channels_last(lambda x: bc.max_pool(x, 3, 2, 1, True)), ("B", "H", "W", 8), []),
    "first": (lambda x, w: bc.conv(x, w, stride=2, padding=1, groups=3), ("B", 3, "H", "W"), [(3, 1, 3, 3)]),
    "sequence": (lambda x, w: bc.conv(x, w, padding=20, groups=3), ("B", 3, "W"), [(3, 1, 35)]),
    "unpadded": (lambda x: bc.max_pool(x, (2, 3), 1), ("B", 2, "H", "W"), []),
}


def check_each_kind(target, hardware, dtype, program, is_wanted):
    function, image, others = program
    specs, r = [(shape, dtype) for shape in (image, *others)], Random(f"{image}{dtype}")
    graph, kinds = bc.trace(function, *(bc.Spec(*spec) for spec in specs)), {}
    *_, space = search_spaces(graph, {}, make_device(target, hardware).target).values()
    for schedule in filter(is_wanted, space.candidates()):
        if not schedule.legal_when(space.group).under(space.group.facts_with_flags).is_false:
            kinds.setdefault(schedule.kind, []).append(schedule)
    assert kinds
    for schedule in (each for alike in kinds.values() for each in r.sample(alike, min(EACH, len(alike)))):

        def policy(own, schedule=schedule):
            return [*[(ALWAYS, schedule)] * (own.group.computation == space.group.computation), *own.general()]

        runner = Runner(target, function, *specs, gpu=hardware, policy=policy)
        for sizes in ({"B": 1, "H": 3, "W": 3}, {"B": 2, "H": 9, "W": r.choice([19, 32, 37])}):
            shapes = [[sizes.get(size, size) for size in shape] for shape, _ in specs]
            runner.check_exactly(*(arrays := [small(shape, dtype, k) for k, shape in enumerate(shapes)]))
            assert re.search("stencil|_wk_", runner.fn.explain(*map(runner.place, arrays)))


@pytest.mark.slow_except("simulator-padded-ampere-float16")
@pytest.mark.parametrize(
    "gpu, dtype",
    [(SMALL_HOPPER, "float16"), (AMPERE, "float16"), (AMPERE, "float32")],
    ids=["hopper-float16", "ampere-float16", "ampere-float32"],
)
@pytest.mark.parametrize("name", DENSE)
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_main_loops_gather_windows(target, name, gpu, dtype):
    check_each_kind(target, gpu, dtype, DENSE[name], lambda x: getattr(x, "majors", ()) == (Major.IM2COL, Major.K))


@pytest.mark.slow_except("cpu-depthwise", "simulator-max")
@pytest.mark.parametrize("name", STENCILS)
def test_stencils(target, name):
    hardware = SMALL_HOPPER if target == "simulator" else None
    check_each_kind(target, hardware, "float16", STENCILS[name], lambda x: x.label.endswith("stencil"))


@pytest.mark.slow_except("3-3-False")
@pytest.mark.parametrize("is_constant", [False, True])
@pytest.mark.parametrize("channels, window", [(1, 9), (3, 3), (16, 3), (24, 2), (70, 2)])
def test_a_stretch_of_k_may_end_anywhere(channels, window, is_constant):
    """With so small a cache a stretch is a few taps, or a part of one. The image lies at an odd address."""
    x, w = small((2, 11, 13, channels), "float32"), small((37, window, window, channels), "float32", 1)
    layer = channels_last(lambda x, w: bc.conv(x, w, padding=window // 2))

    def policy(space):
        cpu = dataclasses.replace(space.target, cache_bytes=2048)
        return [*[(ALWAYS, IndirectPanels(cpu, 12, cpu.grain))] * bool(space.group.fused.contraction), *space.general()]

    specs = [(("B", "H", "W", channels), "float32"), (w.shape, "float32")][: 2 - is_constant]
    runner = Runner("cpu", (lambda x: layer(x, w)) if is_constant else layer, *specs, policy=policy)
    odd = np.ndarray(x.shape, x.dtype, np.zeros(x.nbytes + 1, np.uint8), 1)
    odd[...] = x
    runner.check_exactly(*(odd, w)[: len(specs)])
    assert "indirect_panels" in runner.fn.explain(*(odd, w)[: len(specs)])


@pytest.mark.slow_except("cpu")
def test_an_epilogue_takes_an_images_rows_as_one_only_if_they_are(target):
    specs = (("B", 16, "H", "W"), "float16"), ((8, 16, 1, 1), "float16"), (("B", 8, "H", "W"), "float16")
    hardware = SMALL_HOPPER if target == "simulator" else None
    runner = Runner("lazy_gpu" if target == "gpu" else target, lambda x, w, y: bc.conv(x, w) + y, *specs, gpu=hardware)
    x, w, y = (small(shape, "float16", k) for k, shape in enumerate([(2, 16, 12, 6), (8, 16, 1, 1), (2, 8, 12, 10)]))
    for residual in (y[..., :6].copy(), y[..., :6]):
        runner.check_exactly(x, w, residual)
