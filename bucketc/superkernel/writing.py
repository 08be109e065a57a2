"""Writes a super kernel's files. docs/formats.md describes them."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bucketc.files import about, replacing, replacing_bytes
from bucketc.ir.plan import Plan
from bucketc.ir.super_kernel import Table
from bucketc.runtime.function import Code
from bucketc.runtime.super_kernel import SuperKernel

FORMAT, VERSION, STEM = "bucketc.superkernel", 1, "super_kernel"


def write_outputs(fn: SuperKernel, codes: Sequence[Code], folder: Path) -> None:
    with about(folder, "write to"):
        folder.mkdir(parents=True, exist_ok=True)
    fn.save(folder / f"{STEM}.bkc")
    for code in codes:
        plan = code.module.plan
        stem, cubins = STEM + f".{str(plan.target).replace(':', '_')}" * (len(codes) > 1), {}
        for k, names in enumerate(
            sorted(code.binaries, key=lambda names: STEM not in names) if plan.super_kernel else ()
        ):
            cubins[name := f"{stem}{f'.{k}' * bool(k)}.cubin"] = names
            with replacing_bytes(folder / name) as binary:
                binary.write(code.binaries[names])
        with replacing(folder / f"{stem}.json") as text:
            json.dump(_description(plan) | {"cubins": cubins}, text, indent=1)
            text.write("\n")


def _description(plan: Plan) -> dict[str, Any]:
    assert plan.streams
    head = {"format": FORMAT, "version": VERSION, "target": str(plan.target), "artifact": f"{STEM}.bkc"}
    kernel = dict[str, Any](entry=None, kernel_type="cpu", block_size=1, grid_size=1, table_bytes=0)
    if super_kernel := plan.super_kernel:
        kernel = {
            "entry": super_kernel.launch.name,
            "kernel_type": "persistent" if plan.streams.is_fused else "persistent_per_stream",
            "block_size": super_kernel.launch.max_threads,
            "grid_size": super_kernel.launch.grid.value,
            "table_bytes": Table.words.offset + ctypes.sizeof(ctypes.c_int64) * super_kernel.words,
        }
    params = [
        {
            "index": number,
            "name": plan.streams.names[number],
            "operation": operation.name,
            "role": buffer.role,
            "shape": [str(size) if size.value is None else size.value for size in buffer.shape],
            "dtype": buffer.dtype.name,
        }
        for operation, part in zip(plan.streams.operations, plan.parts, strict=True)
        for number, buffer in zip((*operation.inputs, *operation.outputs), (*part.inputs, *part.outputs), strict=True)
    ]
    return head | kernel | {"params": sorted(params, key=lambda param: param["index"])}  # type: ignore[arg-type,return-value]
