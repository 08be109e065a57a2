"""The `gemm` suite: one compile for each N and K, with M dynamic, against cuBLASLt's fused kernels."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from unittest import mock

import torch
import torch.nn.functional as F

import bucketc as bc
from benchmarks import timing
from benchmarks.workloads import check

Case = dict[str, Any]


@dataclass(frozen=True)
class Layer:
    """A linear layer. Each function takes (a, w, bias, a's scale, w's scale), with w as N by K."""

    dtype: torch.dtype
    ours: Callable[..., Any]
    theirs: Callable[..., Any]
    exact: Callable[..., Any]

    @property
    def result_dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.dtype.itemsize == 1 else self.dtype

    def specs(self, n: int | str, k: int | str) -> list[bc.Spec]:
        operands = bc.Spec(("M", k), self.dtype), bc.Spec((n, k), self.dtype)
        return [*operands, bc.Spec((n,), self.result_dtype), *[bc.Spec((), "float32")] * 2]

    def bytes_moved(self, m: int, n: int, k: int) -> int:
        return (m + n) * k * self.dtype.itemsize + (m + 1) * n * self.result_dtype.itemsize

    def random_sets(self, m: int, n: int, k: int, k_by_n: bool = False) -> list[list[torch.Tensor]]:
        """With `k_by_n`, w is stored as K by N."""

        def inputs() -> list[torch.Tensor]:
            size = 1.0 if self.dtype.itemsize == 1 else k**-0.5
            a, w = torch.randn(m, k, device="cuda"), torch.randn((k, n) if k_by_n else (n, k), device="cuda") * size
            scales = (torch.full((), each, device="cuda") for each in (0.5, 2 * k**-0.5))
            bias, w = torch.randn(n, device="cuda").to(self.result_dtype), w.to(self.dtype)
            return [a.to(self.dtype), w.T if k_by_n else w, bias, *scales]

        return [inputs() for _ in range(timing.set_count(self.bytes_moved(m, n, k)))]

    def reference(self, inputs: Sequence[torch.Tensor]) -> torch.Tensor:
        return self.exact(*(x.float().double() for x in inputs))


_GELU = Layer(
    torch.bfloat16,
    lambda a, w, bias, *_: bc.gelu(a @ w.T + bias, approximate="tanh"),
    lambda a, w, bias, *_: torch._addmm_activation(bias, a, w.T, use_gelu=True),
    lambda a, w, bias, *_: F.gelu(a @ w.T + bias, approximate="tanh"),
)
LAYERS = {
    "bfloat16": _GELU,
    "float8": Layer(
        torch.float8_e4m3fn,
        lambda a, w, bias, x, y: bc.scaled_matmul(a, w.T, x * y, bias, out_dtype="bfloat16"),
        lambda a, w, bias, x, y: torch._scaled_mm(a, w.T, x, y, bias=bias, out_dtype=torch.bfloat16),
        lambda a, w, bias, x, y: a @ w.T * (x * y) + bias,
    ),
    "float16": Layer(
        torch.float16,
        lambda a, w, bias, *_: a @ w.T + bias,
        lambda a, w, bias, *_: torch.addmm(bias, a, w.T),
        lambda a, w, bias, *_: a @ w.T + bias,
    ),
}
LAYERS["float32"] = replace(LAYERS["float16"], dtype=torch.float32)


@dataclass(frozen=True)
class Part:
    layer: str
    rows: Sequence[int] = (1, 16, 64, 128, 333, 1024, 4096, 8192)
    weights: Sequence[tuple[int, int]] = ((4096, 4096), (3072, 768), (4096, 14336))
    pinned: str | None = None
    k_by_n: bool = False


_OTHER_ROWS, _OTHER_WEIGHTS = (3, 40, 200, 700, 2500), ((11008, 4096), (1024, 1024), (1536, 8960))
PARTS = {
    "bfloat16": Part("bfloat16"),
    "float8": Part("float8"),
    "mma": Part("bfloat16", (4096, 8192), pinned="mma"),
    "other_shapes": Part("float16", _OTHER_ROWS, (*_OTHER_WEIGHTS, (50257, 768))),
    "weights_as_k_by_n": Part("float16", _OTHER_ROWS, _OTHER_WEIGHTS, k_by_n=True),
    "float32": Part("float32", (1, 200, 4096), ((4096, 4096), (1024, 1024))),
}


def run(parts: Sequence[str]) -> Iterator[Case]:
    for name in parts:
        for n, k in PARTS[name].weights:
            yield from ({"part": name, **case} for case in _one_compile(PARTS[name], n, k))


def _one_compile(part: Part, n: int, k: int) -> Iterator[Case]:
    layer = LAYERS[part.layer]

    def compile_ours() -> bc.Function:
        strategy = part.pinned and bc.strategies.Pinned(part.pinned)
        return bc.compile(bc.trace(layer.ours, *layer.specs(n, k)), target="cuda", strategy=strategy)

    start = time.perf_counter()
    ours = compile_ours()
    compile_s = time.perf_counter() - start
    with mock.patch.dict(os.environ, BUCKETC_OVERLAP="0"):
        contenders = {"bucketc": ours, "no_overlap": compile_ours(), "cublas": layer.theirs}
    for m in part.rows:
        sets, size = layer.random_sets(m, n, k, part.k_by_n), layer.bytes_moved(m, n, k)
        reference, kernel = layer.reference(sets[0]), ours.explain(*sets[0]).splitlines()[1].split()[2]
        case: Case = {"shape": [m, n, k], "in_l2": size * len(sets) < 50e6, "kernel": kernel, "compile_s": compile_s}
        # Float32 sums are a few ulp apart in any two orders.
        slack = 16 if layer.dtype is torch.float32 else 1
        case["error"] = {
            name: check(fn(*sets[0]), reference, f"{name} at {m}x{n}x{k}", slack) for name, fn in contenders.items()
        }
        case["us"] = timing.taking_turns(contenders, sets)
        del sets, reference
        torch.cuda.empty_cache()
        yield case


def describe(case: Case) -> str:
    us, (m, n, k) = case["us"], case["shape"]
    shape, rate = f"{m}x{n}x{k}{'*' * case['in_l2']}", 2e-6 * m * n * k / us["bucketc"]
    others = "".join(f"  {name} {t:7.1f} ({t / us['bucketc']:.2f}x)" for name, t in us.items() if name != "bucketc")
    return f"{case['part']:17} {shape:17} {us['bucketc']:7.1f} us {rate:4.0f} TFLOP/s{others}  {case['kernel']}"


def summary(cases: Sequence[Case]) -> Iterator[str]:
    """A Markdown table of cuBLAS's times over ours."""
    heads = ["part", "against cuBLAS", "worst case", "without overlap", "its worst case", "longest compile, s"]
    yield from ("", f"| {' | '.join(heads)} |", "|" + " --- |" * len(heads))
    for part in dict.fromkeys(case["part"] for case in cases):
        chosen, cells = [case for case in cases if case["part"] == part], []
        for ours in ("bucketc", "no_overlap"):
            ratios = [case["us"]["cublas"] / case["us"][ours] for case in chosen]
            cells += [f"{statistics.geometric_mean(ratios):.2f}x", f"{min(ratios):.2f}x"]
        yield f"| {part} | {' | '.join(cells)} | {max(case['compile_s'] for case in chosen):.1f} |"
