"""Generated code is what tests/snapshots holds, and those files leave nothing out. `make snapshots` renews them."""

import difflib
import re
from pathlib import Path

import pytest
from support.snapshot_cases import LONG
from support.snapshot_text import nested, rolled
from support.snapshotting import FOLDER, FOREIGN, KERNELS, SNAPSHOTS, classes, module_of, schedule_classes, stored

import bucketc as bc
from bucketc.ir.kernel.statements import Statement, values_in
from bucketc.ir.kernel.values import MACHINE_OPS, Value
from bucketc.ir.ops import OPS
from bucketc.lower.schedules.registry import schedules_by_label
from bucketc.runtime.cuda.nvrtc import compile_cubin

# The operations that only one target's printer is ever given.
ONLY_FOR = {
    "cuda": {"multiply_high", "pack_float16", "pack_bfloat16", "fast_exp2", "fast_reciprocal", "fast_rsqrt"}
    | {"fma_float16", "fma_bfloat16", "pick_bytes"},
    "cpu": {"add_dot_bytes", "multiply_add", "scaled", "sin_if", "cos_if"},
}


def launches(names):
    return [launch for name in names for launch in module_of(name)[0].plan.launches]


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_generated_code_is_as_it_was(name):
    if name in FOREIGN:
        pytest.skip("this Python lays its objects out in another way")
    before, now = (FOLDER / name).read_text(encoding="utf-8"), SNAPSHOTS[name]()
    lines = list(difflib.unified_diff(before.splitlines(), now.splitlines(), name, "now", lineterm=""))
    if before != now:
        pytest.fail("\n".join([*lines[:80], "If the change is meant, run `make snapshots`."]), pytrace=False)


@pytest.mark.slow_except("cuda/bands.cu")
@pytest.mark.parametrize("name", [name for name in KERNELS if name.endswith(".cu")])
def test_each_kernel_compiles_with_the_headers_that_it_is_given(name):
    module = module_of(name)[0]
    assert compile_cubin(module.device_source, module.plan.target).startswith(b"\x7fELF")


def test_no_snapshot_is_left_over():
    assert stored() == SNAPSHOTS.keys()


def test_every_schedule_has_a_snapshot():
    used = [each for name in KERNELS | LONG for group in module_of(name)[0].groups for each in group.schedules]
    used += [each.schedule for each in used if hasattr(each, "schedule")]
    # These print no code of their own.
    silent = {"empty", "unchanged", "skipped"}
    assert {each.label for each in set(schedule_classes()) - set(map(type, used))} == silent
    assert {each.label for each in schedule_classes()} - silent - {"custom"} == schedules_by_label().keys()


def test_every_kind_of_kernel_ir_node_has_a_snapshot():
    kinds = {each for each in classes() if issubclass(each, Statement | Value)}
    nodes = [node for launch in launches(KERNELS) for node in (*launch.statements, *values_in(launch.statements))]
    assert len(kinds) > 30
    assert kinds - {kind for node in nodes for kind in type(node).__mro__} == set()


@pytest.mark.parametrize(("target", "other"), [("cuda", "cpu"), ("cpu", "cuda")])
def test_every_operation_has_a_snapshot(target, other):
    names = [name for name, case in (KERNELS | LONG).items() if case.target.startswith("sm_") == (target == "cuda")]
    groups = [group for name in names for group in module_of(name)[1]]
    terms = [term for group in groups if hasattr(group, "fused") for term in getattr(group.fused, "terms", ())]
    values = [value for launch in launches(names) for value in values_in(launch.statements)]
    seen = {getattr(node, "op", None) for node in (*terms, *values)}
    assert {*OPS, *MACHINE_OPS, "cast", "bitcast"} - seen == ONLY_FOR[other]


def test_every_cuda_helper_is_shown_and_called():
    sources = [path.read_text() for path in Path(bc.__file__).parent.rglob("*.cuh")]
    shown = (FOLDER / "cuda/headers.cuh").read_text(encoding="utf-8")
    assert len(sources) >= 4 and all(source in shown for source in sources)
    bodies = {}
    for part in re.sub(r"//.*|#define INLINE.*", "", shown).split("INLINE ")[1:]:
        name, body = re.match(r"[^(]*?(\w+)\*?\((.*)", part, re.DOTALL).groups()
        bodies[name] = bodies.get(name, "") + body
    code = "".join(text for name in KERNELS if name.endswith(".cu") for text in module_of(name)[0].functions.values())
    while called := [name for name in bodies if re.search(rf"\b{name}(<[^<>()]*>)?\(", code)]:
        code += "".join(bodies.pop(name) for name in called)
    assert set(bodies) == {"T"}  # AnyPointer's conversion, which no call names.


def test_shortening_hides_no_change():
    lines = ["define void @f() {", *(f"  %v{k + 1} = add i64 %v{k}, {8 * k}" for k in range(40)), "  ret i64 %v40", "}"]
    for shorten in (nested, lambda code: rolled(code, ";")):
        texts = [shorten("\n".join(lines))]
        for k in range(1, 41):
            texts += [
                shorten("\n".join([*lines[:k], line, *lines[k + 1 :]]))
                for line in (lines[k] + "1", lines[k].replace("add", "sub"))
            ]
        assert texts[0].count("\n") < 12 and len(set(texts)) == len(texts)
