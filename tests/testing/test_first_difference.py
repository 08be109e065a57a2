"""`first_difference` blames the node in which a fault was planted, and no node of a model that is right."""

import dataclasses

import numpy as np
import onnx
import pytest
import torch
from support import make_device
from support.checkpoints import checkpoint, from_hub
from support.torch_models import Calls

import bucketc as bc
from bucketc import pipeline
from bucketc.importing.onnx.table import Rule
from bucketc.importing.torch import interpreter
from bucketc.ir.graph import nodes as g
from bucketc.testing import differences, first_difference

CHAIN = """<ir_version: 8, opset_import: ["": 17]> chain (float[n, 8] x) => (float[n, 8] y) {
    [square] a = Mul(x, x)
    [bend] b = Tanh(a)
    c = Softmax(b)
    [last] y = Add(c, x)
}"""
X = np.random.default_rng(0).standard_normal((3, 8), np.float32)
IDS = np.array([[101, 1996, 4937, 2003, 6680, 2006, 102], [101, 7592, 2088, 102, 0, 0, 0]])
TOKENS = {"input_ids": IDS, "attention_mask": (IDS != 0).astype(np.int64), "token_type_ids": IDS * 0}
HERE = pytest.mark.parametrize("target", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])


@pytest.fixture
def builds(monkeypatch):
    seen = []
    monkeypatch.setattr(differences, "build", lambda *given: seen.append(given) or pipeline.build(*given))
    return seen


def plant_in_onnx(monkeypatch, output, change):
    def planted(rule, inputs, attributes, site, call=Rule.__call__):
        result = call(rule, inputs, attributes, site)
        return change(result) if output in site.outputs else result

    monkeypatch.setattr(Rule, "__call__", planted)


def plant_in_torch(monkeypatch, name, factor):
    def planted(self, op, node, *rest, pure=interpreter.Interpreter._pure):
        result = pure(self, op, node, *rest)
        return interpreter.Alias(g.combine("multiply", result.read(), factor)) if node.name == name else result

    monkeypatch.setattr(interpreter.Interpreter, "_pure", planted)


@HERE
def test_an_onnx_model(monkeypatch, tmp_path, target):
    onnx.save(model := onnx.parser.parse_model(CHAIN), tmp_path / "m.onnx")
    assert first_difference(model, (X,), target=target) is None and len(model.graph.output) == 1
    plant_in_onnx(monkeypatch, "b", lambda x: x * 1.001)
    found = first_difference(tmp_path / "m.onnx", {"x": X}, target=target)
    assert (found, found.operator) == ("bend", "Tanh") and "but should be" in repr(found)
    assert first_difference(model, X, rtol=0.01, target=target) is None


def test_on_the_simulated_gpu(monkeypatch):
    monkeypatch.setattr(differences, "read_devices", lambda *_, **__: [gpu])
    gpu = make_device("simulator")
    plant_in_onnx(monkeypatch, "y", lambda x: x * 1.001)
    assert first_difference(onnx.parser.parse_model(CHAIN), (X,)) == "last" and len(gpu.records) == 4


def test_a_wrong_shape_in_a_node_with_no_name(monkeypatch):
    plant_in_onnx(monkeypatch, "c", lambda x: x[:, :1])
    found = first_difference(onnx.parser.parse_model(CHAIN), (X,), target="cpu")
    assert (found, found.details) == ("c", "the result has shape (3, 1), but should have (3, 8)")


def test_a_fault_in_a_pass_that_needs_several_nodes(monkeypatch):
    def wrong(node):
        is_pair = getattr(node, "op", "") == "tanh" and getattr(node.args[0], "op", "") == "multiply"
        return dataclasses.replace(node, op="sin") if is_pair else node

    monkeypatch.setattr(pipeline, "join_matmuls", lambda graph: graph.rewrite(wrong))
    found = first_difference(onnx.parser.parse_model(CHAIN), (X,), target="cpu")
    assert found == "bend" and "compiled with the nodes before it" in found.details


class Writes(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(8, 8)
        self.register_buffer("total", torch.zeros(4))

    def forward(self, x, scale):
        left, right = self.layer(x).relu_().chunk(2, dim=1)
        self.total.add_(left.sum(0))
        return right * scale + self.total


@HERE
def test_an_exported_program_with_writes(monkeypatch, target):
    model, x = Writes().to(target), torch.tensor(X, device=target)
    exported = torch.export.export(model, (x, 2.0), dynamic_shapes=({0: torch.export.Dim.DYNAMIC}, None))
    assert first_difference(exported, (x, 2.0)) is None and not model.total.any()
    plant_in_torch(monkeypatch, "sum_1", 1.001)
    assert first_difference(exported, {"scale": 2.0, "x": x[:2]}) == "sum_1"


def test_error_that_accumulates_is_no_difference():
    def chaotic(x):
        for _ in range(20):
            x = torch.sin(x * 7)
        return x

    exported = torch.export.export(Calls(chaotic), (x := torch.tensor(X),))
    assert (bc.compile(bc.from_torch(exported), target="cpu")(x) - chaotic(x)).abs().max() > 1e-3
    assert first_difference(exported, (x,), target="cpu") is None


def test_bad_input():
    model = onnx.parser.parse_model(CHAIN)
    for arguments, message in [
        ((torch.nn.ReLU(), (X,)), "what torch.export.export gives, not ReLU"),
        ((model, (X, X)), r"holds 2 arrays, but the model takes \['x'\]"),
        ((model, {"z": X}), r"has \['z'\], but the model takes"),
        ((model, (X[:, :3],)), "argument 'x' has shape"),
        (("missing.onnx", (X,)), "missing.onnx"),
    ]:
        with pytest.raises(bc.Error, match=message):
            first_difference(*arguments)


@pytest.mark.slow
def test_minilm_from_onnx(monkeypatch, builds):
    path = from_hub("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx") / "onnx/model.onnx"
    assert first_difference(path, TOKENS, target="cpu") is None and len(builds) == 2
    node = [node for node in onnx.load(path).graph.node if node.op_type == "Erf"][4]
    plant_in_onnx(monkeypatch, node.output[0], lambda x: x * 1.001)
    assert first_difference(path, TOKENS, target="cpu") == node.name and len(builds) == 3


@pytest.mark.slow
def test_minilm_exported(monkeypatch, builds):
    tokens = {name: torch.tensor(array) for name, array in TOKENS.items()}
    exported = torch.export.export(checkpoint("sentence-transformers/all-MiniLM-L6-v2"), (), tokens)
    assert first_difference(exported, tokens) is None and len(builds) == 2
    plant_in_torch(monkeypatch, "linear_21", 1.001)
    assert first_difference(exported, tokens) == "linear_21" and len(builds) == 3
