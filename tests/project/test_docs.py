"""The README's code and the examples run, and docs/api.md lists every public name."""

import re
import runpy
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest

import bucketc as bc
from bucketc.tuning import store
from bucketc.tuning.report import Report

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_readme(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scope = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL):
        exec(code, scope)
    assert abs(scope["y"].sum() - 8) < 1e-4 and "group 0" in capsys.readouterr().out


@pytest.mark.slow
def test_the_page_of_everyday_tools(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scope = {}
    exec("".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/everyday.md").read_text(), re.DOTALL)), scope)
    assert len(scope["attend"].functions) == 1 and "results 585.9 KiB" in capsys.readouterr().out


@pytest.mark.slow
def test_the_examples(capsys):
    runpy.run_path(str(ROOT / "examples/quickstart.py"))
    demo = runpy.run_path(str(ROOT / "examples/language_model.py"))
    demo["show"](demo["token_probabilities"], [bc.Spec(("tokens", "width"), "float16")], {"tiny": 50}, [1, 3])
    assert capsys.readouterr().out.count("tiny") == 2


@pytest.mark.slow
def test_the_property_tests(capsys):
    runpy.run_path(str(ROOT / "examples/property_test.py"), run_name="__main__")
    assert "at M = 1, N = 101, with dense arrays" in capsys.readouterr().out
    scope = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text(), re.DOTALL)), scope)
    scope["test_normalise"]()
    scope["test_rows_add_up_to_one"]()


def test_the_pipelined_add(capsys):
    runpy.run_path(str(ROOT / "examples/pipelined_add.py"), run_name="__main__")
    shown = capsys.readouterr().out
    assert shown.count(" flat_") == shown.count(" pipelined_") == 4


def test_every_public_name_is_documented():
    text = "".join(
        (ROOT / f"docs/{page}.md").read_text()
        for page in ("api", "everyday", "strategies", "shipping", "superkernels", "onnx", "torch", "testing")
    )
    members = [name for kind in (bc.Function, bc.ShapeLog, Report) for name in vars(kind) if not name.startswith("_")]
    assert [
        name
        for name in [*bc.__all__, *bc.strategies.__all__, *bc.superkernel.__all__, *bc.testing.__all__, *members]
        if not re.search(rf"[` ](\w+\.)?{name}[`(]", text)
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.ipynb")), ids=lambda path: path.name)
def test_the_notebooks(path):
    notebook = nbformat.read(path, 4)
    assert "Hardware: " in str([cell.get("outputs") for cell in notebook.cells])
    client = nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": path.parent}})
    client.execute()
    assert all(cell.outputs for cell in notebook.cells if cell.cell_type == "code")


def test_the_examples_of_the_formats(tmp_path):
    text, tuning = re.findall(r"```json\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.DOTALL)
    assert bc.compile(bc.Graph.from_json(text), target="cpu")(np.zeros(2, np.float32)).tolist() == [1, 1]
    (tmp_path / "t.json").write_text(tuning)
    assert [len(entry.regions) for entry in store.load(tmp_path / "t.json").values()] == [1]
