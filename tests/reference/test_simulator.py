"""The checks can fail: each test plants one fault in a right schedule, and it must be caught."""

import dataclasses

import numpy as np
import pytest
from support import TOY, Runner, random_array
from support.damage import Damaged, without

import bucketc as bc
from bucketc.errors import VerificationError
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.values import FALSE, TRUE, Const
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.lower.schedules.cpu.loops.nested import Loops
from bucketc.lower.schedules.gpu.reduce import resident
from bucketc.reference.simulator import SimulationError

MATRIX = (("M", "N"), "float32")


def damaged(function, change):
    def policy(space):
        return [(wanted, Damaged(schedule, change)) for wanted, schedule in default_rules(space)]

    return Runner("simulator", function, MATRIX, policy=policy)


def with_field(kind, memory=k.Pointer, **fields):
    def change(statement):
        if not (isinstance(statement, kind) and isinstance(statement.memory, memory)):
            return statement
        return dataclasses.replace(statement, **{name: f(statement) for name, f in fields.items()})

    return change


def double(x):
    return x * 2


def softmax(x):
    return bc.softmax(x)


FAULTS = {
    "load_mask_dropped": (double, (3, 8), with_field(k.Load, mask=lambda s: TRUE), "reads out of bounds"),
    "store_mask_dropped": (double, (3, 8), with_field(k.Store, mask=lambda s: TRUE), "writes out of bounds"),
    "array_end_ignored": (double, (3, 7), with_field(k.Load, end=lambda s: None), "reads out of bounds"),
    "vector_misaligned": (double, (3, 8), with_field(k.Load, offset=lambda s: s.offset + 1), "misaligned"),
    "store_dropped": (double, (3, 8), with_field(k.Store, mask=lambda s: FALSE), "never written"),
    "stores_collide": (double, (3, 8), with_field(k.Store, offset=lambda s: Const(0, s.offset.dtype)), "two threads"),
    "barrier_dropped": (softmax, (2, 300), without(k.Barrier), "shared read races with a write"),
    "tile_barrier_dropped": (lambda x: x.T, (40, 40), without(k.Barrier), "shared read races with a write"),
    "scan_barrier_dropped": (lambda x: bc.cumulative_sum(x, axis=0), (99, 8), without(k.Barrier), "races"),
    "shared_store_dropped": (
        softmax,
        (2, 300),
        with_field(k.Store, k.Shared, mask=lambda s: FALSE),
        "unwritten shared",
    ),
    "cluster_wait_dropped": (softmax, (1, 2000), without(k.ClusterWait), "may not be ready"),
    "receive_dropped": (softmax, (1, 2000), without(k.Receive), "races|unwritten"),
}


@pytest.mark.slow_except("barrier_dropped", "stores_collide", "load_mask_dropped")
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    function, shape, change, message = FAULTS[name]
    damaged(function, lambda statement: statement).check(random_array(shape))
    with pytest.raises(SimulationError, match=message):
        damaged(function, change)(random_array(shape))


@pytest.mark.parametrize("target", ["simulator", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_an_edge_that_is_off_by_one_is_caught(target, monkeypatch):
    longest_row = resident.longest_row
    monkeypatch.setattr(resident, "longest_row", lambda *args: longest_row(*args) + 1)
    runner = Runner(target, lambda x: bc.sum(x * x + 1, axis=1), (("M", "N"), "float32"), dims={"M": 9}, gpu=TOY)
    runner.check(random_array((9, 100)))  # Most sizes are still right.
    with pytest.raises(VerificationError, match=r"should be .* differ\). The call was:\nM = 9, N = \d+"):
        runner.fn.verify(max_bytes=1 << 22)


def test_an_unwritten_result_is_caught_by_verify_with_no_help_from_the_simulator():
    def change(statement):
        return None if isinstance(statement, k.Store) else statement

    def policy(space):
        return [
            (wanted, Damaged(s, change) if isinstance(s, Loops) and s.strided else s)
            for wanted, s in default_rules(space)
        ]

    fn = Runner("cpu", double, MATRIX, policy=policy).fn
    assert fn(np.ones((2, 2), np.float32)).tolist() == [[2, 2], [2, 2]]
    with pytest.raises(VerificationError, match="loops_strided"):
        fn.verify()
