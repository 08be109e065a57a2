"""Attention, with one compile for each head size and option: dense, masked, ragged and paged, and a packed BERT."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.attention.flex_attention import create_block_mask, flex_attention
from torch.nn.attention.varlen import varlen_attn

import bucketc as bc
from benchmarks import timing

Case = dict[str, Any]
Contenders = Mapping[str, Callable[..., Any]]

WINDOW, PAGE = 1024, 16
OURS = {"bucketc": None}
BACK_ENDS = {
    "flash": SDPBackend.FLASH_ATTENTION,
    "cuDNN": SDPBackend.CUDNN_ATTENTION,
    "efficient": SDPBackend.EFFICIENT_ATTENTION,
}


class Dense(NamedTuple):
    batch: int
    heads: int
    shared: int
    queries: int
    keys: int
    size: int
    kind: str = "full"  # Or "causal", "bias", "window" or "float32".


DENSE = [
    Dense(4, 32, 32, 4096, 4096, 128),
    Dense(8, 12, 12, 197, 197, 64),
    Dense(1, 32, 32, 1, 8192, 128),
    Dense(2, 32, 8, 2048, 2048, 128, "causal"),
    Dense(32, 12, 12, 384, 384, 64),
    Dense(16, 32, 8, 1, 1500, 128),
    *(
        Dense(16384 // length, 16, 16, length, length, size, kind)
        for size in (64, 96, 128, 256)
        for length in (512, 2048, 16384)
        for kind in ("full", "causal")
    ),
]
MASKED = [
    Dense(4, 16, 16, 2048, 2048, 64, "bias"),
    Dense(1, 32, 32, 8192, 8192, 128, "window"),
    Dense(4, 16, 16, 2048, 2048, 64, "float32"),
]


def log_normal(count: int, median: int, most: int) -> list[int]:
    lengths = np.random.default_rng(count).lognormal(np.log(median), 0.7, count)
    return [int(n) for n in lengths.clip(1, most)]


def _random(shapes: Sequence[Sequence[int]], dtype: torch.dtype = torch.bfloat16) -> list[list[torch.Tensor]]:
    count = timing.set_count(sum(int(np.prod(shape)) for shape in shapes) * dtype.itemsize)
    return [[torch.randn(shape, dtype=dtype, device="cuda") for shape in shapes] for _ in range(count)]


def _integers(values: Any) -> torch.Tensor:
    return torch.tensor(np.asarray(values), dtype=torch.int32, device="cuda")


def _compiled(function: Callable[..., Any], *specs: bc.Spec) -> dict[str, Callable[..., Any]]:
    graph = bc.trace(lambda *given: function(*given), *specs)
    return {name: bc.compile(graph, strategy=strategy) for name, strategy in OURS.items()}


def _timed(contenders: Contenders, sets: Sequence[Sequence[Any]], want: torch.Tensor, part: Any) -> Case:
    """`want` is a part of the result in float64, as all the scores would not fit. A peer may have no kernel."""
    errors = {}
    for name, contender in contenders.items():
        try:
            got = contender(*sets[0])
        except RuntimeError:
            if name in OURS:
                raise
            continue
        errors[name] = float((got[part] - want).norm() / want.norm())
        assert errors[name] < max(torch.finfo(got.dtype).eps, 1e-5), f"{name} is off by {errors[name]:.2g}"
    return {"us": timing.taking_turns({name: contenders[name] for name in errors}, sets), "error": errors}


@cache
def _dense(heads: int, shared: int, size: int, kind: str) -> dict[str, Callable[..., Any]]:
    dtype = "float32" if kind == "float32" else "bfloat16"
    specs = [bc.Spec(("B", heads, "L", size), dtype), *[bc.Spec(("B", shared, "S", size), dtype)] * 2]
    specs += [bc.Spec(("B", heads, "L", "S"), dtype)] * (kind == "bias")
    return _compiled(
        partial(bc.attention, causal=kind == "causal", window=(WINDOW, 0) if kind == "window" else None), *specs
    )


def _sdpa(back_end: SDPBackend, causal: bool, q: Any, k: Any, v: Any, mask: Any = None) -> torch.Tensor:
    with sdpa_kernel(back_end):
        return F.scaled_dot_product_attention(q, k, v, mask, is_causal=causal, enable_gqa=q.shape[-3] != k.shape[-3])


def _in_window(batch: Any, head: Any, query: Any, key: Any) -> Any:
    return (key <= query) & (query - key <= WINDOW)


def _flex_with_bias(q: Any, k: Any, v: Any, bias: Any) -> Any:
    return flex_attention(q, k, v, score_mod=lambda score, b, h, i, j: score + bias[b, h, i, j])


def dense(cases: Sequence[Dense]) -> Iterator[Case]:
    for batch, heads, shared, length, keys, size, kind in cases:
        shapes = [(batch, heads, length, size), *[(batch, shared, keys, size)] * 2]
        shapes += [(batch, heads, length, keys)] * (kind == "bias")
        sets, options = _random(shapes, torch.float32 if kind == "float32" else torch.bfloat16), {}
        contenders = dict(_dense(heads, shared, size, kind))
        if kind == "window":
            positions = torch.arange(keys, device="cuda")
            options["mask"] = _in_window(None, None, positions[:, None], positions)
            blocks = create_block_mask(_in_window, None, None, length, keys)
            contenders["flex"] = partial(torch.compile(flex_attention, dynamic=False), block_mask=blocks)
        elif kind == "bias":
            contenders["flex"] = torch.compile(_flex_with_bias, dynamic=False)
        contenders |= {name: partial(_sdpa, each, kind == "causal", **options) for name, each in BACK_ENDS.items()}
        want = _sdpa(SDPBackend.MATH, kind == "causal", *(x[-1:, -1:].double() for x in sets[0]), **options)
        yield {"name": kind, "shape": [batch, heads, shared, length, keys, size]} | _timed(
            contenders, sets, want, np.s_[-1:, -1:]
        )


def _alone(causal: bool, *arrays: torch.Tensor) -> torch.Tensor:
    """Of one sequence, whose axes are (tokens, heads, size)."""
    return _sdpa(SDPBackend.MATH, causal, *(x.double().transpose(0, 1) for x in arrays)).transpose(0, 1)


def ragged() -> Iterator[Case]:
    for count, median, heads, size, causal in [
        (256, 60, 12, 64, False),
        (32, 500, 32, 128, True),
        (8, 2000, 16, 128, False),
    ]:
        lengths = log_normal(count, median, 8 * median)
        starts, longest, last = _integers(np.cumsum([0, *lengths])), max(lengths), np.s_[-lengths[-1] :]
        sets = [[*each, starts] for each in _random([(sum(lengths), heads, size)] * 3)]
        specs = *[bc.Spec(("T", heads, size), "bfloat16")] * 3, bc.Spec(("N",), "int32")
        contenders = _compiled(partial(bc.ragged_attention, causal=causal), *specs)
        sides = (-1, 0 if causal else -1)
        contenders["varlen_attn"] = partial(
            varlen_attn, cu_seq_k=starts, max_q=longest, max_k=longest, window_size=sides
        )
        want = _alone(causal, *(x[last] for x in sets[0][:3]))
        yield {"name": "ragged", "shape": [count, sum(lengths), heads, size]} | _timed(contenders, sets, want, last)


def paged() -> Iterator[Case]:
    heads, shared, size = 32, 8, 128
    specs = [bc.Spec(("T", heads, size), "bfloat16"), *[bc.Spec(("P", PAGE, shared, size), "bfloat16")] * 2]
    contenders = _compiled(bc.paged_attention, *specs, *(bc.Spec(x, "int32") for x in (("B + 1",), ("B", "M"), ("B",))))
    for count, median in [(1, 2000), (1, 60000), (8, 8000), (32, 2000), (128, 500), (128, 4000)]:
        lengths = log_normal(count, median, 4 * median)
        firsts = np.cumsum([0, *(-(-n // PAGE) for n in lengths)])
        order, table = np.random.default_rng(0).permutation(firsts[-1]), np.zeros((count, max(np.diff(firsts))), int)
        for row, (start, stop) in zip(table, pairwise(firsts), strict=True):
            row[: stop - start] = order[start:stop]
        lists = [_integers(x) for x in (range(count + 1), table, lengths)]
        sets = [[*each, *lists] for each in _random([(count, heads, size), *[(len(order), PAGE, shared, size)] * 2])]
        q, *pools = sets[0][:3]
        want = _alone(False, q[-1:], *(x[lists[1][-1].long()].flatten(0, 1)[: lengths[-1]] for x in pools))
        case = {"name": "paged", "shape": [count, sum(lengths)], "cache_bytes": sum(lengths) * shared * size * 4}
        yield case | _timed(contenders, sets, want, np.s_[-1:])


def encoder() -> Iterator[Case]:
    """Wall times, from lists of ids for bucketc, and from padded tensors on the GPU for the others."""
    import transformers

    model = transformers.BertModel(transformers.BertConfig(), add_pooling_layer=False).eval().to("cuda", torch.bfloat16)
    lengths = log_normal(256, 60, 512)
    ids = torch.randint(model.config.vocab_size, (len(lengths), max(lengths)))
    sequences = [row[:n].tolist() for row, n in zip(ids, lengths, strict=True)]
    ids, mask = ids.cuda(), (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).cuda()
    even = ids[:, : round(statistics.mean(lengths))].contiguous()
    ours, theirs = bc.transformers.Encoder(model), torch.compile(model, dynamic=False)
    with torch.no_grad():
        axes = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
        batched = bc.compile(bc.from_torch(torch.export.export(model, (even,), dynamic_shapes=(axes,)), freeze=True))
        got, want = ours(sequences)[-1].float(), model(ids[-1:, : lengths[-1]])[0][0].float()
        assert (got - want).norm() < 0.05 * want.norm(), "a packed sentence differs from the same alone"
        calls = {
            "bucketc": lambda: ours(sequences),
            "padded torch.compile": lambda: theirs(ids, mask),
            "a dense batch of as many tokens": lambda: batched(even),
        }
        yield {"name": "BERT-base", "shape": [len(lengths), sum(lengths)], "us": timing.wall_us(calls, 5, 5)}


PARTS = {
    "dense": partial(dense, DENSE),
    "masked": partial(dense, MASKED),
    "ragged": ragged,
    "paged": paged,
    "encoder": encoder,
}


def run(parts: Sequence[str]) -> Iterator[Case]:
    for part in parts:
        yield from PARTS[part]()


def describe(case: Case) -> str:
    ours, shape = case["us"]["bucketc"], "x".join(map(str, case["shape"]))
    others = [f"{name} {us / ours:.2f}x" for name, us in case["us"].items() if name != "bucketc"]
    others += (
        [f"{case['cache_bytes'] / 1e6:.0f} MB at {case['cache_bytes'] / ours / 1e6:.2f} TB/s"]
        if "cache_bytes" in case
        else []
    )
    return f"{case['name']:10}{shape:28} {ours:8.1f} us  " + "  ".join(others)
