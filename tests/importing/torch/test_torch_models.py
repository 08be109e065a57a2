"""Small transformers match eager PyTorch at several shapes on one compile."""

from types import SimpleNamespace

import pytest
import torch
from support import H100
from support.torch_models import MODELS, POSITIONS, make_inputs, make_model
from torch.export import Dim
from torch.nn.attention import SDPBackend, sdpa_kernel

import bucketc as bc
from bucketc.ir.graph.attention import Attention
from bucketc.ir.signature import Signature
from bucketc.options import read_ranges
from bucketc.pipeline import build
from bucketc.runtime.arrays import borrowing
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.simulated import SimulatedGpu

pytestmark = [pytest.mark.usefixtures("lazy_cpu"), pytest.mark.slow]

CASES = [(name, attention) for name in MODELS for attention in ("sdpa", "eager") if (name, attention) != ("t5", "sdpa")]
SHAPES = [(2, 7), (1, 1), (1, 5), (3, 1), (4, POSITIONS)]


def export(model, inputs):
    batch, seq = Dim("batch", min=1, max=64), Dim("seq", min=1, max=POSITIONS)
    axes = {"pixel_values": {0: batch}, "decoder_input_ids": {0: batch, 1: Dim("target", min=1, max=POSITIONS)}}
    shapes = {key: axes.get(key, {0: batch, 1: seq}) for key in inputs}
    with sdpa_kernel(SDPBackend.MATH):  # A GPU's other back ends add guards on the length.
        # PyTorch 2.11 cannot prove one of its own guards on grouped heads.
        return torch.export.export(
            model, (), inputs, dynamic_shapes=shapes, prefer_deferred_runtime_asserts_over_guards=True
        )


def worst_error(name, attention, device, dtype):
    """Relative to the norm of each result, against float32."""
    model = make_model(name, attention).to(device, dtype)
    reference = make_model(name, attention).to(device, dtype).float()
    graph = bc.from_torch(export(model, make_inputs(name, *SHAPES[0], device, dtype)))
    assert any(isinstance(node, Attention) for node in graph.nodes)
    fn = bc.compile(graph)
    assert fn.target == device
    errors = []
    for shape in SHAPES:
        inputs = make_inputs(name, *shape, device, dtype)
        with torch.no_grad():
            wanted = reference(**{key: x.float() if x.is_floating_point() else x for key, x in inputs.items()})
        results = fn(**inputs)
        for got, want in zip(results if isinstance(results, tuple) else [results], wanted.to_tuple(), strict=True):
            assert (got.shape, got.dtype) == (want.shape, dtype)
            errors.append((got - want).norm() / want.norm())
    return torch.stack(errors).max().item()


@pytest.mark.parametrize(("name", "attention"), CASES)
def test_on_the_cpu(name, attention):
    assert worst_error(name, attention, "cpu", torch.float32) < 1e-5


def test_bfloat16_on_the_cpu():
    assert worst_error("llama", "sdpa", "cpu", torch.bfloat16) < 0.05


def simulated_launches(name, length, monkeypatch):
    """Of a model with borrowed weights, whose result is checked."""
    model, inputs, gpu = make_model(name, "sdpa").half(), make_inputs(name, 2, length), SimulatedGpu(H100)
    graph, held = bc.from_torch(export(model, inputs)), []

    def on_gpu(borrowed, _):
        held.append(gpu.upload(borrowed.array.detach().numpy(), 0))
        return held[-1]

    monkeypatch.setattr(borrowing, "_checked_view", on_gpu)
    monkeypatch.setattr(borrowing, "library_of", lambda _: SimpleNamespace(exchange=None))  # They never move.
    fn = build(graph, Signature.of(graph, read_ranges(graph, {"batch": 2, "seq": length})).ranges, gpu)
    results = fn(*(Array(gpu.upload(x.numpy(), 0), gpu, 0) for x in inputs.values()))
    got = torch.from_numpy(gpu.fetch((results[0] if isinstance(results, tuple) else results)._view))
    want = model.float()(**inputs)[0]
    assert (got - want).norm() < 0.01 * want.norm()
    return gpu.records


@pytest.mark.parametrize("name, members", [("bert", 3), ("llama", 2)])
def test_in_the_simulator_with_borrowed_weights(name, members, monkeypatch):
    launches = simulated_launches(name, 17, monkeypatch)
    assert [record.members for record in launches if record.members > 1] == [members] * 2


def test_a_few_tokens_take_fewer_launches(monkeypatch):
    many, few = (simulated_launches("llama", length, monkeypatch) for length in (17, 3))
    assert len(few) <= len(many) - 7


@pytest.mark.gpu
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-4), (torch.bfloat16, 0.05)], ids=str)
@pytest.mark.parametrize(("name", "attention"), CASES)
def test_on_the_gpu(name, attention, dtype, tolerance, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    assert worst_error(name, attention, "cuda", dtype) < tolerance
