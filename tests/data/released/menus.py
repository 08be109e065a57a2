"""Run under bucketc 0.1.0 (commit 8064305), it wrote all the schedules that `tune` could pick for some programs."""

import json
import lzma
from pathlib import Path

import bucketc as bc
from bucketc.ir.signature import Signature
from bucketc.ir.targets import Cpu, Gpu

TARGETS = {"sm_90": Gpu.of(90), "sm_80": Gpu.of(80), "avx2": Cpu(32, 16), "avx512": Cpu(64, 32, True)}
PROGRAMS = {
    "softmax": (bc.softmax, "MN"),
    "column sum": (lambda x: bc.sum(x, axis=0), "MN"),
    "column softmax": (lambda x: bc.softmax(x, axis=0), "MN"),
    "column variance": (lambda x: bc.var(x, axis=0), "MN"),
    "column argmax": (lambda x: bc.argmax(x, axis=0), "MN"),
    "row sum": (lambda x: bc.sum(x, axis=1), "MN"),
    "total": (bc.sum, "MN"),
    "middle axis": (lambda x: bc.max(x, axis=1), "MNK"),
    "axes apart": (lambda x: bc.sum(x, axis=(0, 2)), "MNK"),
    "layer norm": (lambda x, w: bc.layer_norm(x, w, w), "MN N"),
    "bias": (lambda x, w: bc.gelu(x + w), "MN N"),
    "transpose": (lambda x, y: x + y.T, "MN NM"),
    "row scan": (lambda x: bc.cumulative_sum(x, axis=1), "MN"),
    "column scan": (lambda x: bc.cumulative_sum(x, axis=0), "MN"),
    "running product": (lambda x: bc.cumulative_prod(x, axis=1), "MN"),
    "linear": (lambda a, w: a @ w.T, "MK NK"),
    "product": (lambda a, b: a @ b, "MK KN"),
}


def graphs():
    for name, (function, shapes) in PROGRAMS.items():
        for dtype in "bfloat16", "float32":
            yield f"{name} of {dtype}", bc.trace(function, *(bc.Spec(tuple(each), dtype) for each in shapes.split()))


if __name__ == "__main__":
    from bucketc.lower.strategies.menu import Menu, label
    from bucketc.pipeline import fused_groups

    def offered(graph, target):
        groups = fused_groups(graph, Signature.of(graph).facts, target).values()
        return sorted({label(each) for group in groups for each in Menu(group, target).schedules})

    menus = {key: {name: offered(graph, target) for name, graph in graphs()} for key, target in TARGETS.items()}
    Path("menus.json.xz").write_bytes(lzma.compress(json.dumps(menus).encode()))
