"""The `models` suite: whole transformers with random weights, against eager PyTorch and torch.compile."""

from __future__ import annotations

import copy
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import torch
from torch.export import Dim
from torch.nn.attention import SDPBackend, sdpa_kernel

import bucketc as bc
from benchmarks import timing
from bucketc.building.workers import FreshProcesses

Case = dict[str, Any]

DEVICE = "cuda"
SHAPES = [(2, 17), (4, 77), (8, 128), (32, 384)]
# The class in transformers, and what differs from its default configuration.
MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "BERT-base": ("BertModel", {}),
    "SmolLM2-135M": (
        "LlamaForCausalLM",
        {
            "vocab_size": 49152,
            "hidden_size": 576,
            "intermediate_size": 1536,
            "num_hidden_layers": 30,
            "num_attention_heads": 9,
            "num_key_value_heads": 3,
            "max_position_embeddings": 8192,
            "rms_norm_eps": 1e-5,
            "tie_word_embeddings": True,
        },
    ),
}


class Forward(torch.nn.Module):
    """The hidden states of an encoder, or the logits of a language model."""

    def __init__(self, name: str) -> None:
        super().__init__()
        torch.manual_seed(0)
        kind = getattr(import_module("transformers"), MODELS[name][0])
        model = kind(kind.config_class(**MODELS[name][1], use_cache=False, attn_implementation="sdpa"))
        self.model = model.to(DEVICE, torch.bfloat16).eval().requires_grad_(False)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids, attention_mask=mask)[0]

    def random_inputs(self, batch: int, length: int) -> tuple[torch.Tensor, torch.Tensor]:
        """The rows after the first are padded by up to a quarter."""
        lengths = torch.linspace(length, 0.75 * length, batch).long()
        mask = (torch.arange(length) < lengths[:, None]).long()
        return torch.randint(self.model.config.vocab_size, (batch, length), device=DEVICE), mask.to(DEVICE)

    def exported(self) -> torch.export.ExportedProgram:
        axes = {0: Dim("batch", min=1, max=256), 1: Dim("seq", min=1, max=512)}
        # PyTorch 2.11 cannot prove one of its own guards on grouped heads.
        options: dict[str, Any] = {"dynamic_shapes": (axes, axes), "prefer_deferred_runtime_asserts_over_guards": True}
        with sdpa_kernel(SDPBackend.MATH):  # A GPU's other back ends add guards on the length.
            return torch.export.export(self, self.random_inputs(*SHAPES[0]), **options)


def run(names: Sequence[str], with_peers: bool) -> Iterator[Case]:
    for name in names:
        with tempfile.TemporaryDirectory() as empty, FreshProcesses(1, [__name__, "cupy"]) as processes:
            # Each cold compile is the first work of a process. The second process finds ours in the cache.
            ours = processes.submit(_our_cold_seconds, name, empty).result()
            theirs, cases = processes.submit(_contest, name, with_peers, empty).result()
        yield {"model": name, "compile_s": ours | theirs}
        yield from cases


def describe(case: Case) -> str:
    if "compile_s" in case:
        return f"{case['model']:14} cold: " + ", ".join(f"{way} {s:.1f} s" for way, s in case["compile_s"].items())
    ours, shape = case["ms"]["bucketc"], "x".join(map(str, case["shape"]))
    peers = "  ".join(f"{name} {ms / ours:.2f}x" for name, ms in case["ms"].items() if name != "bucketc")
    memory = case["peak_bytes"]["bucketc"] / case["peak_bytes"]["eager"]
    return f"{case['model']:14} {shape:7} {ours:7.3f} ms  {peers}  memory {memory:.2f} of eager's"


def _ready(name: str, folder: str) -> Forward:
    """All that comes before a cold compile."""
    caches = ("BUCKETC_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR", "CUDA_CACHE_PATH")
    os.environ.update({key: os.path.join(folder, key) for key in caches}, BUCKETC_CACHE_SIZE="1G")
    import_module("torch._inductor.compile_fx")
    model = Forward(name)
    torch.cuda.synchronize()
    return model


def _run_every_shape(fn: Callable[..., Any], model: Forward) -> None:
    for shape in SHAPES:
        fn(*model.random_inputs(*shape))
    torch.cuda.synchronize()


@torch.no_grad()
def _our_cold_seconds(name: str, folder: str) -> dict[str, float]:
    model, start = _ready(name, folder), time.perf_counter()
    exported = model.exported()
    exporting = time.perf_counter() - start
    _run_every_shape(bc.compile(bc.from_torch(exported), target=DEVICE), model)
    return {"bucketc": time.perf_counter() - start, "of which export": exporting}


@torch.no_grad()
def _contest(name: str, with_peers: bool, folder: str) -> tuple[dict[str, float], list[Case]]:
    """The seconds of the peer's cold compile, and a case for each shape."""
    model, start = _ready(name, folder), time.perf_counter()
    functions: dict[str, Callable[..., Any]] = {"eager": model}
    seconds = {}
    if with_peers:
        functions["torch.compile"] = torch.compile(model, dynamic=True)
        _run_every_shape(functions["torch.compile"], model)
        seconds["torch.compile"] = time.perf_counter() - start
    functions["bucketc"] = bc.compile(bc.from_torch(model.exported()), target=DEVICE)
    with timing.own_turn():
        return seconds, [{"model": name, **_timed(model, functions, shape)} for shape in SHAPES]


def _timed(model: Forward, functions: dict[str, Callable[..., Any]], shape: tuple[int, int]) -> Case:
    inputs = model.random_inputs(*shape)
    calls: dict[str, Callable[[], Any]] = {way: partial(fn, *inputs) for way, fn in functions.items()}
    errors = _errors(model, inputs, calls)
    peaks = {way: _peak_bytes(calls[way]) for way in ("bucketc", "eager")}
    calls |= {"its graph replay": _replay(calls["torch.compile"])} if "torch.compile" in calls else {}
    ms = {way: us / 1000 for way, us in timing.wall_us(calls, calls=10, rounds=5).items()}
    return {"shape": list(shape), "ms": ms, "peak_bytes": peaks, "error": errors}


def _errors(model: Forward, inputs: Sequence[torch.Tensor], calls: dict[str, Callable[[], Any]]) -> dict[str, float]:
    """Against float32, for the last two rows. Rounding builds up by layer, so the measure is eager PyTorch."""
    want = copy.deepcopy(model).float()(*(x[-2:] for x in inputs))
    errors = {way: ((call()[-2:] - want).norm() / want.norm()).item() for way, call in calls.items()}
    for way, error in errors.items():
        assert error < 2 * errors["eager"], f"{way} is off by {error:.2g}, and eager by {errors['eager']:.2g}"
    return errors


def _peak_bytes(call: Callable[[], Any]) -> int:
    """With the weights."""
    torch.cuda.reset_peak_memory_stats()
    call()
    return torch.cuda.max_memory_allocated()


def _replay(call: Callable[[], Any]) -> Callable[[], None]:
    graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        call()
    with torch.cuda.graph(graph, stream=stream):
        call()
    return graph.replay
