"""`from_torch` with `freeze` and without `guards`."""

import io
import re
import runpy
from pathlib import Path

import pytest
import torch
from support.checkpoints import checkpoint
from support.torch_models import Calls
from torch import nn
from torch.export import Dim
from torch.testing import assert_close

import bucketc as bc
from bucketc.ir.graph import nodes as g
from bucketc.ir.signature import Signature
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.pipeline import Pipeline
from bucketc.runtime.devices import CpuDevice

DEVICES = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])


def trained(*layers):
    """With statistics and gains that are far from those of a new norm."""
    torch.manual_seed(0)
    model = nn.Sequential(*layers).eval().requires_grad_(False)
    for tensor in (x for name, x in model.state_dict().items() if x.is_floating_point() and x.ndim == 1):
        tensor.uniform_(0.5, 2)
    return model


def exported(model, x):
    return torch.export.export(model, (x,), dynamic_shapes=({0: Dim.DYNAMIC},))


def count(graph, op):
    return sum(getattr(node, "op", "") == op for node in graph.nodes)


def stored(graph):
    return sum(node.data.size for node in graph.nodes if isinstance(node, g.Constant))


def matmuls(graph):
    groups = Pipeline(graph, {}, CpuDevice().target).to_groups(graph).groups
    return sum(isinstance(group, LoopGroup) and bool(group.contraction) for group in groups)


def swap():
    return Calls(lambda x: x.transpose(1, 2))


# name: (the layers, the input's shape, the elements of the layer's weight and bias)
FOLDED = {
    "conv": (lambda: [nn.Conv2d(3, 4, 3, bias=False), nn.BatchNorm2d(4), nn.ReLU(inplace=True)], (2, 3, 5, 5), 112),
    "grouped": (lambda: [nn.Conv1d(4, 6, 3, padding="same", groups=2), nn.BatchNorm1d(6, affine=False)], (2, 4, 6), 42),
    "linear": (lambda: [nn.Linear(5, 3), nn.BatchNorm1d(3, eps=0.5)], (2, 5), 18),
    "no_bias": (lambda: [nn.Linear(5, 3, bias=False), nn.BatchNorm1d(3)], (2, 5), 18),
    "transposed": (lambda: [nn.Linear(5, 3), swap(), nn.BatchNorm1d(3)], (2, 3, 5), 18),
}


@pytest.mark.parametrize(
    "name, is_decomposed",
    [
        *((name, False) for name in FOLDED),
        *(pytest.param(x, True, marks=pytest.mark.slow) for x in ("conv", "linear", "no_bias")),
    ],
)
def test_nothing_is_left_of_a_batch_norm(name, is_decomposed):
    layers, shape, elements = FOLDED[name]
    model, x = trained(*layers()), torch.randn(shape)
    program = exported(model, x).run_decompositions() if is_decomposed else exported(model, x)
    graph = bc.from_torch(program, freeze=True)
    assert stored(graph) == elements and count(graph, "rsqrt") == 0
    assert count(graph, "multiply") == (name == "grouped")  # A narrow convolution is itself a sum of products.
    assert_close(bc.compile(graph, {dim.name: 2 for dim in graph.dims}, target="cpu")(x), model(x))


class Residual(nn.Sequential):
    def forward(self, x):
        y = self[0](x)
        return self[1](y) + y


def too_large_for_float16():
    model = trained(nn.Linear(3, 3), nn.BatchNorm1d(3, eps=1e-7)).half()
    model[0].weight.fill_(100), model[0].bias.zero_(), model[1].running_var.zero_(), model[1].running_mean.zero_()
    return model, torch.full((2, 3), 1e-4).half()


@pytest.mark.parametrize(
    "make",
    [
        lambda: (Residual(*trained(nn.Linear(3, 3), nn.BatchNorm1d(3))), torch.randn(2, 3)),
        lambda: (trained(nn.Linear(3, 3), nn.BatchNorm1d(3)), torch.randn(2, 3, 3)),  # Along another axis.
        lambda: (trained(nn.Linear(3, 3), nn.ReLU(), nn.BatchNorm1d(3)), torch.randn(2, 3)),
        too_large_for_float16,
    ],
)
def test_a_norm_that_cannot_be_folded_stays(make):
    model, x = make()
    graph = bc.from_torch(torch.export.export(model, (x,)), freeze=True)
    assert count(graph, "rsqrt") == 1
    assert_close(bc.compile(graph, target="cpu")(x), model(x))


class Attends(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(16, 16) for _ in range(3))
        self.register_buffer("calls", torch.zeros(1))

    def forward(self, x):
        self.calls += 1
        return nn.functional.scaled_dot_product_attention(*(layer(x)[None] for layer in self.layers))


@DEVICES
def test_frozen_weights_are_copied_joined_and_packed(device):
    model, x = Attends().requires_grad_(False).to(device), torch.randn(5, 16, device=device)
    program, want = exported(model, x), model(x)
    graph = bc.from_torch(program, freeze=True)
    assert (matmuls(bc.from_torch(program)), matmuls(graph)) == (3, 1)
    for weight in model.parameters():
        weight.zero_()
    fn = bc.compile(graph, target=device)
    got, calls = fn(x, torch.ones(1, device=device))
    assert_close(got, want)
    assert calls.item() == 2 and not fn.module.plan.borrowed
    assert any(buffer.panel for buffer in fn.module.plan.constants) == (device == "cpu")


def thirds(x):
    return x[:, :4].sum(1) + x.reshape(x.shape[0], -1, 3).sum((1, 2)) + x[:, 5] * (1 if x.shape[0] != 7 else 2)


@pytest.mark.parametrize("form", ["guards", "assertions", "saved"])
def test_without_guards_only_what_operations_need_is_checked(form):
    options = {"dynamic_shapes": [({0: Dim.AUTO, 1: Dim.AUTO},)]}
    options["prefer_deferred_runtime_asserts_over_guards"] = form == "assertions"
    program = torch.export.export(Calls(thirds), (torch.randn(3, 12),), **options)
    if form == "saved":
        torch.export.save(program, file := io.BytesIO())
        program = torch.export.load(file)
    guarded, free = (bc.compile(bc.from_torch(program, guards=guards), target="cpu") for guards in (True, False))
    x = torch.randn(7, 9)
    with pytest.raises(ValueError):
        guarded(x)
    assert_close(free(x)[:6], thirds(x[:6]))
    for columns in (3, 10):
        with pytest.raises(ValueError):
            free(torch.randn(2, columns))


def test_options_are_bools():
    with pytest.raises(TypeError, match="freeze must be True or False, not 'yes'"):
        bc.from_torch(exported(nn.ReLU(), torch.ones(2)), freeze="yes")


@pytest.mark.slow
@DEVICES
def test_resnet_50(device, lazy_cpu):
    model = checkpoint("microsoft/resnet-50", "AutoModelForImageClassification").requires_grad_(False)
    shapes = ({0: Dim.DYNAMIC, 2: Dim.AUTO, 3: Dim.AUTO},)
    program = torch.export.export(model, (torch.randn(2, 3, 64, 64),), dynamic_shapes=shapes)
    graph, norms = (
        bc.from_torch(program, freeze=True, guards=False),
        [x for x in model.modules() if isinstance(x, nn.BatchNorm2d)],
    )
    # Of a norm's gain and shift, one vector is left as the convolution's bias.
    assert stored(graph) == sum(x.numel() for x in model.parameters()) - sum(x.num_features for x in norms)
    assert len(norms) == 53 and count(graph, "rsqrt") == 0
    x = torch.randn(1, 3, 32, 32)  # The last stage is 1 by 1, which export guards against.
    with pytest.raises(ValueError):
        Signature.of(bc.from_torch(program)).bind([(tuple(x.shape), bc.float32)])
    fn = bc.compile(graph, dict(zip((dim.name for dim in graph.dims), (1, 32, 32), strict=True)), target=device)
    assert_close(fn(x), model(x).logits, rtol=1e-3, atol=1e-3)


@pytest.mark.slow
def test_the_example_classifies_an_image_at_several_sizes(lazy_cpu, capsys):
    model = checkpoint("microsoft/resnet-50", "AutoModelForImageClassification")
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples/classify_images.py"))
    example["classify"](images := example["samples"]())
    labels = [model.config.id2label[int(model(example["pixels"](x)).logits.argmax())] for x in images.values()]
    assert re.findall(r"ms\): (.*), \d+%", capsys.readouterr().out) == labels and "military uniform" in labels


@pytest.mark.slow
@DEVICES
def test_minilm(device, lazy_cpu):
    model = checkpoint("sentence-transformers/all-MiniLM-L6-v2").requires_grad_(False)
    ids, sizes = torch.randint(1000, 2000, (2, 9)), {0: Dim.DYNAMIC, 1: Dim.DYNAMIC}
    program = torch.export.export(model, (ids, torch.ones_like(ids)), dynamic_shapes=(sizes, sizes))
    graph = bc.from_torch(program, freeze=True, guards=False)
    assert (matmuls(bc.from_torch(program)), matmuls(graph)) == (6 * 6 + 1, 6 * 4 + 1)
    fn = bc.compile(graph, target=device)
    for shape in ((1, 1), (3, 17), (1, 512)):
        ids = torch.randint(1000, 2000, shape)
        assert_close(fn(ids, torch.ones_like(ids))[0], model(ids).last_hidden_state, rtol=1e-3, atol=1e-4)
    with pytest.raises(ValueError, match="512"):
        fn(*torch.ones(2, 1, 513, dtype=torch.int64))
