"""Machine code in an archive, and whether it can run here."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from bucketc.backends import entry_code
from bucketc.ir.graph.nodes import Borrowed
from bucketc.ir.plan import Module
from bucketc.runtime import llvm
from bucketc.runtime.function import Code
from bucketc.shipping.archive import Archive, Parts, as_json
from bucketc.shipping.plan_json import read_plan, read_target, write_plan, write_target
from bucketc.shipping.recipe import Recipe
from bucketc.shipping.stamp import PYTHON, STAMP


def write_code(code: Code, parts: Parts) -> dict[str, Any]:
    """Its entry in a manifest."""
    module = code.module
    plan = write_plan(module.plan, parts.add_array)
    return {
        "target": module.plan.target.name,
        "stamp": STAMP,
        "gpu": write_target(module.plan.target),
        "processor": code.processor._asdict(),
        "python": PYTHON,
        "warnings": code.warnings,
        "toolkit": code.toolkit,
        "plan": parts.add_text(as_json(plan | {"entries": module.entries})),
        "source": parts.add_text(as_json([module.prelude, module.functions, module.host_ir])),
        "device": [{"functions": names, "code": parts.add(binary)} for names, binary in code.binaries.items()],
        "host": [parts.add(each) for each in code.host],
        "entry": parts.add(code.entry),
    }


def misfit(fields: Mapping[str, Any]) -> str | None:
    """Why the code cannot be loaded into this process, whatever the GPU."""
    if fields["stamp"] != STAMP:
        return f"it was built by {fields['stamp']}, and this is {STAMP}"
    built_for, here = llvm.Processor(**fields["processor"]), llvm.this_processor()
    if built_for.triple != here.triple:
        return f"it was built for {built_for.triple}, and this is {here.triple}"
    if lacking := built_for.enabled - here.enabled:
        return f"this processor lacks {', '.join(sorted(lacking))}"
    return None


def read_code(fields: Mapping[str, Any], archive: Archive, recipe: Recipe, loans: Mapping[Borrowed, str] = {}) -> Code:
    """Only for code with no `misfit`."""
    borrowed = {name: array for array, name in loans.items()}
    stored, (prelude, functions, host_ir) = archive.json(fields["plan"]), archive.json(fields["source"])
    plan = read_plan(
        stored,
        read_target(fields["gpu"]),
        recipe.graph,
        recipe.signature,
        lambda name: borrowed.get(name) or archive.array(name),
    )
    return Code(
        Module(plan, prelude, functions, tuple(stored["entries"]), host_ir),
        {tuple(each["functions"]): bytes(archive[each["code"]]) for each in fields["device"]},
        tuple(bytes(archive[each]) for each in fields["host"]),
        bytes(archive[fields["entry"]]) if fields["python"] == PYTHON else entry_code(not fields["gpu"]),
        llvm.Processor(**fields["processor"]),
        tuple(fields["warnings"]),
        fields["toolkit"],
    )
