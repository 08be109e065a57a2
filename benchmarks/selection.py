"""Sorting, selecting, sampling, accumulating writes and grouped matmuls, each compiled once, against eager PyTorch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import torch

import bucketc as bc
from benchmarks import timing
from benchmarks.cpu import wall_us

Case = dict[str, Any]

ROWS = [(4096, 8), (4096, 128), (256, 4096), (32, 128256), (1, 128256), (1, 4_000_000)]
# Rows of the table, writes, columns, and the share of the writes that go to one row.
WRITES = [(4096, 16384, 1024, 0), (50000, 8192, 768, 0), (1000, 1_000_000, 1, 0), (1000, 1_000_000, 1, 0.9)]
MASKS = [(4096, 0.5), (1_000_000, 0.5), (30_000_000, 0.01), (30_000_000, 0.9)]  # Elements, and the share that is true.
# Rows, groups, K and N.
EXPERTS = [(2, 8, 4096, 14336), (4096, 8, 4096, 14336), (8, 128, 2048, 1536), (512, 128, 2048, 1536)]
EXPERTS += [(16384, 128, 768, 2048)]
_MATRIX = bc.Spec(("M", "N"), "float32")


def _repeatably_added(table: torch.Tensor, indices: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    torch.use_deterministic_algorithms(True)
    result = table.index_add(0, indices, rows)
    torch.use_deterministic_algorithms(False)
    return result


def _sampled(logits: torch.Tensor, keys: torch.Tensor) -> torch.Tensor:
    values, indices = logits.topk(50)
    shares = values.softmax(-1)
    kept = shares * (shares.cumsum(-1) - shares < 0.9)
    return indices.gather(-1, (kept / torch.empty_like(kept).exponential_()).argmax(-1, keepdim=True))[:, 0]


def _grouped(a: torch.Tensor, weights: torch.Tensor, starts: torch.Tensor) -> torch.Tensor:
    return torch._grouped_mm(a, weights.mT, starts[1:])


def _compiled(device: str, function: Callable[..., Any], *specs: bc.Spec) -> bc.Function:
    return bc.compile(bc.trace(function, *specs), target=device)


def _timed(name: str, shape: Any, ours: Any, theirs: Any, *given: torch.Tensor) -> Case:
    contenders = {"bucketc": ours, "eager": theirs}
    if not given[0].is_cuda:
        return {"name": name, "shape": shape, "us": wall_us({k: partial(x, *given) for k, x in contenders.items()})}
    sets = [[x.clone() for x in given] for _ in range(timing.set_count(sum(x.nbytes for x in given)))]
    return {"name": name, "shape": shape, "us": timing.taking_turns(contenders, sets)}


def sorts(device: str) -> Iterator[Case]:
    in_order = _compiled(device, lambda x: (bc.sort(x), bc.argsort(x)), _MATRIX)
    for x in (torch.randn(shape, device=device) for shape in ROWS):
        assert all(map(torch.equal, in_order(x), x.sort(stable=True)))
        yield _timed("sort", x.shape, in_order, partial(torch.sort, stable=True), x)


def greatest(device: str) -> Iterator[Case]:
    functions = {k: _compiled(device, lambda x, k=k: bc.top_k(x, k), _MATRIX) for k in (2, 8, 50)}
    for shape in ROWS:
        x, k = torch.randn(shape, device=device), 2 if shape[1] <= 8 else 8 if shape[1] <= 128 else 50
        assert torch.equal(functions[k](x)[0], x.topk(k)[0])
        yield _timed(f"top_{k}", shape, functions[k], partial(torch.topk, k=k), x)


def samples(device: str) -> Iterator[Case]:
    specs = _MATRIX, bc.Spec(("M", 2), "int64")
    sample = _compiled(device, lambda x, keys: bc.sample(x, keys, top_k=50, top_p=0.9), *specs)
    for rows in (1, 32):
        given = torch.randn(rows, 128256, device=device), torch.arange(2 * rows, device=device).view(rows, 2)
        assert (sample(*given)[:, None] == given[0].topk(50)[1]).any(1).all()
        yield _timed("sample", (rows, 128256), sample, _sampled, *given)


def writes(device: str) -> Iterator[Case]:
    specs = _MATRIX, bc.Spec(("K",), "int64"), bc.Spec(("K", "N"), "float32")
    added = _compiled(device, lambda x, i, rows: bc.at(x)[i].add(rows), *specs)
    for rows, count, columns, crowded in WRITES:
        indices = torch.randint(rows, (count,), device=device) * (torch.rand(count, device=device) >= crowded)
        own = torch.randn(rows, columns, device=device), indices, torch.rand(count, columns, device=device)
        want = own[0].double().index_add(0, indices, own[2].double())
        torch.testing.assert_close(added(*own).double(), want, atol=1e-4, rtol=1e-5)
        yield _timed("at().add" + " crowded" * bool(crowded), (rows, count, columns), added, _repeatably_added, *own)


def masks(device: str) -> Iterator[Case]:
    """Both contenders wait for the device, so no CUDA graph can hold them."""
    calls = {"bucketc": _compiled(device, bc.nonzero, bc.Spec(("N",), "bool")), "eager": torch.nonzero}
    for length, share in MASKS:
        mask, wait = torch.rand(length, device=device) < share, getattr(torch, device).synchronize
        assert torch.equal(calls["bucketc"](mask)[0], mask.nonzero()[:, 0])
        times = wall_us({name: lambda fn=fn, mask=mask, wait=wait: (fn(mask), wait()) for name, fn in calls.items()})
        yield {"name": f"nonzero {share:.0%}", "shape": (length,), "us": times}


def experts(device: str) -> Iterator[Case]:
    smaller = [(m // 4 + 1, groups, k // 4, n // 4) for m, groups, k, n in EXPERTS]
    for rows, groups, k, n in EXPERTS if device == "cuda" else smaller:
        specs = bc.Spec(("T", k), "bfloat16"), bc.Spec((groups, n, k), "bfloat16"), bc.Spec((groups + 1,), "int32")
        grouped = _compiled(device, lambda a, weights, starts: bc.grouped_matmul(a, weights.mT, starts), *specs)
        a, weights = (torch.randn(shape, device=device, dtype=torch.bfloat16) for shape in ((rows, k), (groups, n, k)))
        counts = torch.bincount(1 + torch.multinomial(torch.randn(groups).exp(), rows, True), minlength=groups + 1)
        operands = a * k**-0.5, weights, counts.cumsum(0).int().to(device)
        torch.testing.assert_close(grouped(*operands), _grouped(*operands), atol=0.05, rtol=0.02)
        yield _timed("grouped_matmul", (rows, groups, k, n), grouped, _grouped, *operands)


PARTS = {"sort": sorts, "top_k": greatest, "sample": samples, "add": writes, "nonzero": masks, "grouped": experts}


def run(parts: Iterable[str] = PARTS, device: str = "cuda") -> Iterator[Case]:
    for part in parts:
        yield from PARTS[part](device)


def describe(case: Case) -> str:
    ours, shape = case["us"]["bucketc"], "x".join(map(str, case["shape"]))
    return f"{case['name']:18}{shape:20} {ours:10.1f} us  eager {case['us']['eager'] / ours:.2f}x"
