"""Nodes remember where the user wrote them, through every pass, the cache and artifacts."""

import pickle
import re

import nbclient
import nbformat
import numpy as np
import onnx
import pytest
import torch
from support.torch_models import Calls, make_inputs, make_model
from torch.export import Dim

import bucketc as bc
from bucketc import torch_backend
from bucketc.ir.graph.origins import Origins, folded_places
from bucketc.lower.buckets import partition

MATRIX, SINGLE = bc.Spec(("M", 16), "float32"), bc.strategies.Single()
LAYER = """
def function(x, w, ids):
    hidden = bc.gelu(x @ w)
    rows = bc.reshape(x[ids], (-1, 32))
    return hidden, bc.softmax(rows)
"""


def traced(text, *specs, file="model.py"):
    scope = {"bc": bc, "np": np}
    exec(compile(text, file, "exec"), scope)
    return bc.trace(scope["function"], *specs)


def layer(blank_lines=0, file="model.py"):
    return traced("\n" * blank_lines + LAYER, MATRIX, bc.Spec((16, 16), "float32"), bc.Spec(("K",), "int64"), file=file)


def on_cpu(graph):
    return bc.compile(graph, target="cpu", strategy=SINGLE)


def origins(fn):
    return [fn.module.plan.origins(k) for k in range(len(fn.module.groups))]


def places(fn):
    return {place for each in origins(fn) for place in each.places}


def test_groups_name_their_operations_and_lines():
    fn = on_cpu(layer())
    assert Origins(("matmul", "gelu"), ("model.py:3",)) in origins(fn)
    assert Origins(("getitem", "softmax"), ("model.py:4", "model.py:5")) in origins(fn)
    assert ") for matmul, gelu at model.py:3\n  because" in fn.explain(M=2, K=2)
    assert re.search(r"^; Group \d: matmul, gelu at model.py:3.$", fn.module.device_source, re.MULTILINE)


def test_other_lines_share_the_cache_entry_and_keep_their_own_words(compiles):
    on_cpu(layer())
    fn, x = on_cpu(layer(10, "other.py")), np.ones((16, 16), "float32")
    assert len(compiles) == 1 and places(fn) == {"other.py:13", "other.py:14", "other.py:15"}
    assert "other.py:13" in fn.module.device_source and "model.py" not in fn.module.device_source
    with pytest.raises(IndexError, match=r"at other\.py, line 14"):
        fn(x, x, np.array([0, 16]))
    with pytest.raises(ValueError, match=r"cannot reshape .*at other\.py, line 14"):
        fn(x, x, np.array([0]))


def test_an_artifact_and_a_pickle_keep_them_and_json_does_without(tmp_path):
    fn = on_cpu(graph := layer())
    fn.save(tmp_path / "f.bkc")
    assert origins(bc.load(tmp_path / "f.bkc")) == origins(on_cpu(pickle.loads(pickle.dumps(graph)))) == origins(fn)
    bare = on_cpu(bc.Graph.from_json(graph.to_json()))
    assert not places(bare) and ") for matmul, gelu\n" in bare.explain(M=2, K=2)


def test_repeats_have_their_own_lines_though_they_share_work_on_sizes():
    text = "def function(x, y):\n a = bc.rms_norm(x)\n b = bc.rms_norm(y)\n return a, b"
    fn = on_cpu(traced(text, *[bc.Spec(("M", "N"), "float32")] * 2))
    assert fn.module.groups[1].repeat and [each.places for each in origins(fn)] == [("model.py:2",), ("model.py:3",)]


def test_joined_matmuls_name_all_their_lines():
    lines = "".join(f" {name} = x @ np.full((16, 16), {k}, 'float32')\n" for k, name in enumerate("qkv", 1))
    fn = on_cpu(traced(f"def function(x):\n{lines} return bc.attention(q, k, v)", MATRIX))
    assert list(map(str, origins(fn))) == ["matmul at model.py:2-4", "attention at model.py:5"]


def test_a_files_name_stays_text_in_generated_code():
    graph = traced("def function(x): return -x", MATRIX, file="a\n#error \x1b\\")
    source = bc.compile(graph, arch="sm_90", strategy=SINGLE).module.device_source
    assert "\n// Group 0: negative at a\\n#error \\x1b\\:1.\n" in source and "\n#error" not in source


@pytest.mark.slow
def test_a_notebooks_cell_goes_by_its_prompt():
    cell = "import bucketc as bc\nprint(bc.trace(lambda x: -x, bc.Spec((1,), 'int8')).outputs[0].provenance[0].place)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
    nbclient.NotebookClient(notebook, timeout=300).execute()
    assert notebook.cells[0].outputs[0].text == "In[1]:2\n"


def test_a_refusal_while_lowering_names_the_work(monkeypatch):
    monkeypatch.setattr(partition, "MAX_BUCKETS", 0)
    with pytest.raises(NotImplementedError, match=r"cannot compile exp at model\.py:1: .* buckets"):
        on_cpu(traced("function = lambda x: bc.exp(x)", MATRIX))


@pytest.mark.parametrize(
    ("layers", "text"),
    [
        ([["b.py:9", "a.py:3", "b.py:7", "b.py:8"]], "b.py:7-9, a.py:3"),
        ([[f"h.{k}.attn.q", f"h.{k}.attn.k"] for k in (0, 1, 2, 10)], "h.0-2,10.attn.{q, k}"),
        ([[f"/layer.{k}/norm/Sub", f"/layer.{k}/norm/Div"] for k in (3, 4)], "/layer.3-4/norm"),
        ([[f"{k}.0", f"{k}.2"] for k in range(3)], "0-2.{0, 2}"),
        ([["dense", "dense.inner"]], "dense.inner"),
        ([list("abcdef")], "a, b, c, d and 2 more"),
    ],
)
def test_places_are_said_briefly(layers, text):
    every = [Origins(("add",), tuple(each)) for each in layers]
    assert len({each.pattern for each in every}) == 1 and folded_places(every) == text


def test_a_model_is_summarised_with_its_layers_folded():
    fn = on_cpu(bc.from_torch(torch.export.export(make_model("bert", "sdpa"), (), make_inputs("bert", 2, 5))))
    text, count = fn.explain(), len(fn.module.groups)
    rows = [line.split() for line in text.splitlines() if re.match(r" +\d+ +\d+ ", line)]
    assert sum(int(row[1]) for row in rows) == count == text.full.count("\ngroup ") > len(rows)
    assert any(row[1:4] == ["2", "linear,", "gelu"] and row[4].startswith("encoder.layer.0-1.inter") for row in rows)
    assert any("encoder.layer.1.intermediate.dense" in each.places for each in origins(fn))


def test_torch_compile_names_modules_and_lines():
    class Model(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = torch.nn.ModuleList([torch.nn.Linear(4, 4)])

        def forward(self, x):
            return self.layers[0](x).sin()

    before = set(torch_backend._functions)
    with torch.no_grad():
        (model := torch.compile(Model(), backend=torch_backend.backend, options={"strategy": SINGLE}))(torch.ones(2, 4))
    (fn,) = set(torch_backend._functions) - before
    line = model._orig_mod.forward.__code__.co_firstlineno + 1
    assert origins(fn) == [Origins(("linear", "sin"), ("layers.0", f"test_provenance.py:{line}"))]


def test_onnx_nodes_are_named_and_a_functions_by_its_caller():
    model = onnx.parser.parse_model(
        """<ir_version: 10, opset_import: ["" : 18, "local" : 1]>
        g (float[N] x) => (float[N] y) { t = Exp(x) y = local.Twice(t) }
        <domain: "local", opset_import: ["" : 18]> Twice (a) => (b) { b = Add(a, a) }"""
    )
    model.graph.node[0].name = "/head/Exp"
    assert origins(on_cpu(bc.from_onnx(model))) == [Origins(("Exp", "Twice"), ("/head/Exp", "y"))]


@pytest.mark.parametrize(
    ("guard", "given", "message"),
    [
        (
            lambda n: (n - 1) // 8 > 0 and (n - 1) // 32 > 0,
            5,
            "argument 'inputs_0': size 5 on axis 0 is below the 33 that",
        ),
        (lambda n: n * n > 70 and n * n > 1050, 5, "size 5 on axis 0 is below the 33 that"),
        (lambda n: n * n < 10**8, 20_000, "size 20000 on axis 0 is above the 9999 that"),
        (lambda n: n % 16 < 8, 26, "is not one that this model was exported for. The nearest are 23 and 32"),
    ],
)
def test_a_guard_says_what_size_it_wants(guard, given, message):
    model = Calls(lambda x: -x if guard(x.shape[0]) else x)
    fn = on_cpu(bc.from_torch(torch.export.export(model, (torch.ones(64),), dynamic_shapes=[({0: Dim.AUTO},)])))
    with pytest.raises(ValueError, match=message):
        fn(torch.ones(given))
