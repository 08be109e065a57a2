"""A schedule is right wherever it says that it is legal, whatever its parameters."""

import dataclasses
import functools
import itertools

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from support import TOY, Runner, make_device
from support.edges import FLAGS, arrays_for, values_at
from support.programs import PROGRAMS

import bucketc as bc
from bucketc.ir.signature import Signature
from bucketc.lower.fusion.fuse import fuse
from bucketc.lower.passes.decompose import decompose
from bucketc.lower.passes.simplify import simplify
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.loops.reach import Reach
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.lower.schedules.gpu.elementwise.flat import Flat
from bucketc.lower.schedules.gpu.elementwise.tiled import Tiled
from bucketc.lower.schedules.gpu.reduce.resident import RowInBlocks, RowsInWarp
from bucketc.lower.schedules.gpu.reduce.scanned import Scanned
from bucketc.lower.schedules.gpu.reduce.streamed import Split, Streamed
from bucketc.symbolic.conditions import ALWAYS

ROOMY = dataclasses.replace(TOY, max_threads=256, max_cluster=4, index_limit=1 << 20)
SIZES = (1, 2, 3, 7, 8, 15, 16, 23, 33, 64, 71, 135, 200, 263, 520, 1031)

reaches, flags = st.sampled_from(Reach), st.booleans()
threads, few = st.sampled_from([32, 64, 96, 128, 256, 48]), st.integers(1, 4)
counts = st.sampled_from([1, 2, 4, 8, 16, 32, 64, 128, 3, 24])


def schedules(group, gpu):
    on = st.just(gpu)
    if not group.fused.reduced:
        flat = st.builds(Flat, on, reaches, threads, few, flags, by_rows=flags)
        return flat | st.builds(Tiled, on, reaches, counts, counts, threads, reaches)
    splits, widths = st.sampled_from(Split), st.sampled_from([1, 2, 4, 8])
    if group.fused.running:
        return st.builds(Scanned, on, reaches, flags, counts, threads, few, splits, counts, flags, widths)
    return (
        st.builds(RowsInWarp, on, reaches, counts, few, threads)
        | st.builds(RowInBlocks, on, reaches, few, threads, threads, st.integers(1, 5))
        | st.builds(Streamed, on, reaches, flags, counts, threads, few, splits, counts, flags, widths)
        | st.builds(Streamed, on, *map(st.just, (Reach.SCALARS, True)), counts, threads, few, splits, counts, teeth=few)
    )


@functools.cache
def group_of(name):
    function, shapes, dtype = PROGRAMS[name]
    graph = bc.trace(function, *(bc.Spec(shape, dtype) for shape in shapes))
    facts = Signature.of(graph).facts
    (fused,) = fuse(simplify(decompose(graph), facts)).groups
    return LoopWorkload(fused, facts)


def legal_cases(condition):
    for m, n, layout in itertools.product(SIZES, SIZES, FLAGS):
        if m * n < 1 << 15 and condition.holds(values_at(m, n, layout)):
            yield m, n, layout


@pytest.mark.slow_except("scale", "row_sum")
@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("name", PROGRAMS)
def test_any_legal_schedule_is_right(target, name):
    (function, shapes, dtype), gpu = PROGRAMS[name], make_device(target, ROOMY).target

    @settings(max_examples=max(settings().max_examples * 5 // 8, 1), phases=[Phase.generate])
    @given(schedules(group_of(name), gpu), st.randoms(use_true_random=False))
    def holds(schedule, random):
        cases = list(legal_cases(schedule.legal_when(group_of(name))))
        assume(cases)

        def policy(space):
            return [(ALWAYS, schedule), list(default_rules(space))[-1]]  # Both versions run, if there are two.

        runner = Runner(target, function, *((shape, dtype) for shape in shapes), gpu=ROOMY, policy=policy)
        for m, n, layout in [max(cases, key=lambda case: case[1]), *random.sample(cases, min(len(cases), 4))]:
            runner.check(*arrays_for(shapes, dtype, m, n, itertools.repeat(layout)))
        assert runner.fn.stats().buckets[0].hits

    holds()
