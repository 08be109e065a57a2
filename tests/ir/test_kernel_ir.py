"""The kernel IR's printer and verifier, and BUCKETC_VERIFY, on launches and programs with planted faults."""

from dataclasses import replace

import pytest
from support.damage import Damaged, without

import bucketc as bc
from bucketc import pipeline
from bucketc.errors import InternalError
from bucketc.ir.dtypes import bool_, float16, float32, float64, int32, int64, uint32
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel import tensor_cores as t
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.printer import launch_text
from bucketc.ir.kernel.values import TRUE, Apply, Const, Var, apply, bitcast
from bucketc.ir.kernel.verifier import verify_launch
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts

N, RING = sizes.dim("N").size, k.Ring(2, 1024, 1, 1)
X, ONE, WORD = k.Pointer(sizes.var("x").size, float32), Const(1, float32), Const(1, uint32)
MAP = k.TensorMap(X.address, 4, (N, N), (N,), (N, N))


def launch_of(fill):
    fill(b := Builder(Facts(), int32, N, 64))
    return b.finish("example")


def total(b):
    (last,) = b.loop(b.thread, b.size(N), 64, [ONE], lambda at, so_far: [so_far[0] + b.load(X, at)[0]])
    with b.when(b.thread.equals(0)):
        b.store(X, b.tile, [last], b.tile < 7)
    b.emit(k.Barrier())


def storing(make):
    return lambda b: b.store(X, 0, [make(b)])


def emitting(make):
    return lambda b: b.emit(make(b))


def out_of_a_branch(b):
    with b.when(b.thread < 3):
        twice = b.load(X, 0)[0] * 2
        b.store(X, 0, [twice])
    return twice


def index_after_its_loop(b):
    seen = []
    b.loop(0, b.size(N), 1, (), lambda index, _: seen.append(index) or ())
    return seen[0].to(float32)


def floats(count):
    return tuple(Var(float32) for _ in range(count))


FAULTS = {
    "mixed operands": (storing(lambda b: b.thread + ONE), "uses add of"),
    "an operand too few": (storing(lambda b: apply("fma", ONE, ONE)), "uses fma of"),
    "bits of floats": (storing(lambda b: ONE & ONE), "uses bitwise_and of"),
    "a 16-bit float": (storing(lambda b: b.thread.to(float16).to(float32)), "uses cast of"),
    "a bitcast that widens": (storing(lambda b: bitcast(b.thread, float64).to(float32)), "uses bitcast of"),
    "a choice by a number": (storing(lambda b: apply("where", b.thread, ONE, ONE)), "uses where of"),
    "an unknown operation": (storing(lambda b: Apply("cbrt", (ONE,), float32)), "uses cbrt of"),
    "never defined": (storing(lambda b: Var(float32)), "before its definition"),
    "out of a branch": (storing(out_of_a_branch), "outside its scope"),
    "an index after its loop": (storing(index_after_its_loop), "outside its scope"),
    "an index on the host": (storing(lambda b: b.size(sizes.axis("i", N).size).to(float32)), "depends on an index"),
    "defined twice": (emitting(lambda b: k.Uniform(b.thread, b.tile)), "a second time"),
    "a number as a mask": (lambda b: b.load(X, 0, 1, b.thread), "int32 as its mask"),
    "a number as a condition": (emitting(lambda b: k.If(b.thread, ())), "int32 as its condition"),
    "a float as an offset": (emitting(lambda b: k.Store((ONE,), X, ONE, TRUE)), "float32 as its offset"),
    "a store of another type": (storing(lambda b: b.thread), "takes memory of float32"),
    "three floats": (lambda b: b.load(X, 0, 3), "moves 12 bytes"),
    "eight floats": (emitting(lambda b: k.Load(floats(8), X, b.thread, TRUE)), "moves 32 bytes"),
    "a vector of scalars": (emitting(lambda b: k.Load(floats(2), k.Shared(float32, 8), b.tile, TRUE)), "moves 8 bytes"),
    "a loose shared load": (lambda b: b.load(k.Shared(float32, 8), 0, loose=True), "ragged in shared memory"),
    "a rank in global memory": (lambda b: b.load(X, 0, rank=b.tile), "has a rank"),
    "an atomic on floats": (lambda b: b.store(X, 0, [ONE], mode="maximum"), "cannot do maximum"),
    "a carried type": (lambda b: b.loop(0, b.size(N), 1, [ONE], lambda index, _: [index]), "changes a carried type"),
    "a carried stranger": (lambda b: b.loop(0, b.size(N), 1, [ONE], lambda *_: floats(1)), "Loop uses a variable"),
    "a narrow step": (lambda b: b.loop(0, b.size(N, int64), b.thread, (), lambda *_: ()), "bounds unlike its index"),
    "a shuffle that converts": (emitting(lambda b: k.Shuffle(Var(int32), ONE, 1)), "changes its value's type"),
    "a settled float": (emitting(lambda b: k.Settle(Var(int32), ONE)), "only int32"),
    "a vote that counts": (emitting(lambda b: k.AnyLane(Var(int32), TRUE)), "gives no bool"),
    "a sent bool": (emitting(lambda b: k.Send(TRUE, k.Shared(bool_, 4), b.tile, b.tile, k.Signal())), "cannot send"),
    "a short fragment": (
        emitting(lambda b: t.WarpMma(floats(4), (float16,) * 2, (WORD,) * 2, (WORD,) * 2, (ONE,) * 4)),
        "wrong fragments",
    ),
    "matrices of floats": (emitting(lambda b: t.LoadMatrices(floats(4), RING, b.thread, False)), "four words"),
    "too few sums": (emitting(lambda b: t.Collect(floats(4), t.Accumulator(16))), "its accumulator"),
    "a corner of one axis": (emitting(lambda b: p.BoxPrefetch(p.Box(MAP, (b.tile,), TRUE))), "does not fit its map"),
    "half a warp": (emitting(lambda b: p.WarpRoles((p.WarpRole((), 16, 4),))), "cuts a warp"),
    "a warp with no role": (emitting(lambda b: p.WarpRoles((p.WarpRole((), 32),))), "not the whole block"),
}


def test_a_right_launch_passes_and_is_printed():
    verify_launch(launch := launch_of(total))
    assert launch_text(launch).splitlines() == [
        "example(grid=N, threads=64):",
        "  pointer0 = Pointer(address=x, dtype=float32)",
        "  %0: int32 = host(N)",
        "  %1: float32 = 1.0",
        "  for %2: int32 in range(thread, %0, 64):",
        "    %3: float32 = Load(memory=pointer0, offset=%2)",
        "    %4: float32 = add(%1, %3)",
        "    %1 = %4",
        "  %5: bool = equal(thread, 0)",
        "  If(condition=%5):",
        "    %6: bool = less(tile, 7)",
        "    Store(values=[%1], memory=pointer0, offset=tile, mask=%6)",
        "  Barrier()",
    ]


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_named_and_can_be_printed(name):
    fill, words = FAULTS[name]
    with pytest.raises(InternalError, match=f"in example, .*{words}"):
        verify_launch(launch := launch_of(fill))
    assert ("<undefined" in launch_text(launch)) == any(word in words for word in ("definition", "scope", "variable"))


def sums_of_sums():
    return bc.trace(lambda x: bc.cumulative_sum(bc.sum(x, axis=0), axis=0), bc.Spec((8, 8), "float32"))


@pytest.mark.parametrize("target", [Gpu.of(90), Cpu.of([])], ids=["gpu", "cpu"])
def test_a_broken_kernel_is_found_only_when_asked_for(target, monkeypatch):
    def lower():
        def policy(space):
            return [(wanted, Damaged(schedule, without(k.Load))) for wanted, schedule in default_rules(space)]

        return pipeline.Pipeline(sums_of_sums(), {}, target).to_plan(policy)

    monkeypatch.delenv("BUCKETC_VERIFY", raising=False)
    assert lower().launches
    monkeypatch.setenv("BUCKETC_VERIFY", "1")
    with pytest.raises(InternalError, match=r"the pass 'buckets' gave a broken result: in \w+, \w+ uses a variable"):
        lower()


def with_write(program, change):
    first, last = program.groups
    (write,) = last.writes
    return first, replace(last, writes=(replace(write, access=change(write.access)),))


PROGRAM_FAULTS = {
    "reads temporary0 before it is written": lambda x: x.groups[::-1],
    "no group writes output0": lambda x: x.groups[:1],
    "writes to input0": lambda x: with_write(x, lambda at: replace(at, buffer=x.inputs[0])),
    "its rank is 1": lambda x: with_write(x, lambda at: replace(at, index=at.index * 2)),
    "j, which is not among": lambda x: with_write(x, lambda at: replace(at, index=(sizes.axis("j", N).size,))),
    "for float32": lambda x: with_write(x, lambda at: replace(at, buffer=replace(at.buffer, dtype=int32))),
}


@pytest.mark.parametrize("words", PROGRAM_FAULTS)
def test_the_pass_that_breaks_a_fused_program_is_named(words, monkeypatch):
    def broken(*arguments, fuse=pipeline.fuse):
        return replace(program := fuse(*arguments), groups=PROGRAM_FAULTS[words](program))

    monkeypatch.setenv("BUCKETC_VERIFY", "1")
    monkeypatch.setattr(pipeline, "fuse", broken)
    with pytest.raises(InternalError, match=f"the pass 'fuse' gave a broken result: .*{words}"):
        pipeline.generate(sums_of_sums(), {}, Gpu.of(90))
