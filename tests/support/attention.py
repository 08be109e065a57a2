"""What the tests of attention share."""

import dataclasses

import numpy as np
import pytest
from support import SMALL_HOPPER, Runner, random_array

import bucketc as bc
from bucketc.reference.tolerance import Expected

AMPERE = dataclasses.replace(SMALL_HOPPER, capability=80, max_cluster=1, overlap_launches=False, multiprocessors=1)


def specs(dtype, depth, heads=4, shared=2, columns=None):
    sizes = (heads, "L", depth), (shared, "S", depth), (shared, "S", columns or depth)
    return [(("B", *shape), dtype) for shape in sizes]


def arrays(runner, seed=0, **sizes):
    shapes = ([sizes.get(str(size), size.value) for size in x.shape] for x in runner.graph.inputs)
    return [
        random_array(shape, x.dtype, seed + k)
        for k, (shape, x) in enumerate(zip(shapes, runner.graph.inputs, strict=True))
    ]


def check(runner, *given):
    results = runner(*given)
    problem = Expected(runner.graph, given).mismatch(results if isinstance(results, tuple) else [results])
    assert not problem, f"{problem}\n{runner.fn.explain(*map(runner.place, given))}"


def kernels_used(runner):
    return {bucket.kernel for bucket in runner.fn.stats().buckets if bucket.hits}


# Each main loop, with a dtype that it takes.
LOOPS = [
    pytest.param("cpu", None, "float32", id="cpu"),
    *(
        pytest.param(target, label, dtype, id=f"{target}-{label}-{dtype}", marks=marks)
        for target, marks in [("simulator", ()), ("lazy_gpu", pytest.mark.gpu)]
        for label, dtype in [
            ("flash_attention", "bfloat16"),
            ("flash_attention", "float32"),
            ("wgmma_attention", "float16"),
            ("simt_attention", "float32"),
        ]
    ),
]


def running(target, label, function, *given, **options):
    """With that main loop wherever it is legal."""
    options |= {"strategy": bc.strategies.Pinned(label)} if label else {}
    return Runner(target, function, *given, **{"gpu": SMALL_HOPPER, **options})


def ran(runner, label):
    prefix = {
        "flash_attention": "attention_mma",
        "wgmma_attention": "attention_wgmma",
        "simt_attention": "attention_lanes",
    }
    return any(name.startswith(prefix.get(label, "attention_")) for name in kernels_used(runner))


def starts_of(lengths, dtype="int32"):
    return np.cumsum([0, *lengths]).astype(dtype)


def checked(runner):
    """A GPU reports a failed check only when it is asked."""
    return lambda *given: (runner(*given), runner.fn.check())


def ragged_specs(dtype, heads=4, shared=2, depth=16):
    return [(("T", heads, depth), dtype), *[(("S", shared, depth), dtype)] * 2, *[(("N",), "int32")] * 2]


def paged_specs(dtype, heads=4, shared=2, depth=16, size="size"):
    lists = [(("N",), "int32"), (("B", "M"), "int32"), (("B",), "int32")]
    return [(("T", heads, depth), dtype), *[(("P", size, shared, depth), dtype)] * 2, *lists]
