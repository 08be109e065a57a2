"""Runs a model in its own runtime, and records what each of its nodes gives."""

from __future__ import annotations

import importlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, MissingPackageError
from bucketc.files import about
from bucketc.importing.onnx import from_onnx, from_onnx_bytes
from bucketc.importing.onnx.reading import package, parse_model
from bucketc.importing.torch.exported import with_every_tensor
from bucketc.importing.torch.library import is_tensor, pytorch
from bucketc.ir.dtypes import NDArray, as_dtype
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Node
from bucketc.ir.signature import Signature
from bucketc.testing.closeness import as_numpy
from bucketc.testing.drawing import as_torch


@dataclass(frozen=True, eq=False)
class Recorded:
    """One tensor that a node of the model gives: the runtime's value, and our node for it."""

    name: str
    operator: str
    value: NDArray
    node: Node


@dataclass(frozen=True)
class Recording:
    graph: Graph  # With the model's own results. Its nodes include those of `tensors`.
    arrays: list[NDArray]
    tensors: list[Recorded]  # In the model's order.


def record(model: Any, inputs: Any) -> Recording:
    """Its kind is told by name, so that neither library is imported for the other's models."""
    if type(model).__name__ == "ExportedProgram":
        return _of_torch(model, inputs)
    if isinstance(model, str | os.PathLike):
        with about(path := Path(model), "read"):
            return _of_onnx(parse_model(path.read_bytes(), path), path, inputs)
    if type(model).__name__ == "ModelProto":
        (copy := package().ModelProto()).CopyFrom(model)
        return _of_onnx(copy, None, inputs)
    raise ArgumentError(
        "first_difference takes an ONNX model or its path, or what torch.export.export gives, "
        f"not {type(model).__name__}."
    )


def _in_order(names: Sequence[str], inputs: Any) -> list[Any]:
    if isinstance(inputs, Mapping):
        if set(inputs) == set(names):
            return [inputs[name] for name in names]
        raise ArgumentError(f"inputs has {list(inputs)}, but the model takes {list(names)}.")
    given = list(inputs) if isinstance(inputs, tuple | list) else [inputs]
    if len(given) != len(names):
        raise ArgumentError(f"inputs holds {len(given)} arrays, but the model takes {list(names)}.")
    return given


def _check(graph: Graph, arrays: Sequence[NDArray]) -> None:
    """Before the runtime sees them, so that the words are ours."""
    Signature.of(graph).bind([(array.shape, as_dtype(array.dtype)) for array in arrays])


def _of_onnx(model: Any, path: Path | None, inputs: Any) -> Recording:
    try:
        runtime = importlib.import_module("onnxruntime")
    except ImportError as error:
        raise MissingPackageError(
            "first_difference runs ONNX models in ONNX Runtime: pip install onnxruntime."
        ) from error
    own, makers = len(model.graph.output), {name: node for node in model.graph.node for name in node.output if name}
    declared = {value.name for value in model.graph.output}
    model.graph.output.extend(package().ValueInfoProto(name=name) for name in makers if name not in declared)
    data = model.SerializeToString()
    graph = from_onnx_bytes(data, path) if path else from_onnx(model)
    names = [node.name for node in graph.inputs]
    _check(graph, arrays := list(map(as_numpy, _in_order(names, inputs))))

    options = runtime.SessionOptions()
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if path:
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(path.parent))
    session = runtime.InferenceSession(data, options, providers=["CPUExecutionProvider"])
    values = session.run(list(makers), dict(zip(names, arrays, strict=True)))
    nodes = dict(zip((value.name for value in model.graph.output), graph.outputs, strict=True))
    tensors = [
        Recorded(maker.name or name, maker.op_type, value, nodes[name])
        for (name, maker), value in zip(makers.items(), values, strict=True)
    ]
    return Recording(replace(graph, outputs=graph.outputs[:own]), arrays, tensors)


def _of_torch(exported: Any, inputs: Any) -> Recording:
    torch, (graph, makers) = pytorch(), with_every_tensor(exported)
    specs, own = exported.graph_signature.input_specs, len(graph.outputs) - len(makers)
    names = [spec.arg.name for spec in specs if spec.kind.name == "USER_INPUT"]
    leaves = (
        inputs if isinstance(inputs, Mapping) else pytorch("utils._pytree").tree_leaves(inputs, lambda x: x is None)
    )
    given = dict(zip(names, _in_order(names, leaves), strict=True))
    given = {name: as_torch(np.array(x)) if isinstance(x, np.ndarray) else x for name, x in given.items()}
    # The graph's inputs are all that the program may write to, so with copies of those the user's are left alone.
    values = {**exported.state_dict, **exported.constants, **given}
    tensors = [values[node.name] for node in graph.inputs]
    arrays = [np.array(as_numpy(x)) if is_tensor(x) else np.empty((x, 0), np.uint8) for x in tensors]
    _check(graph, arrays)
    values |= {node.name: x.clone() for node, x in zip(graph.inputs, tensors, strict=True) if is_tensor(x)}

    interpreter, seen = torch.fx.Interpreter(exported.graph_module), dict.fromkeys(makers, np.empty(0))
    run_node = interpreter.run_node

    def run_and_note(node: Any) -> Any:
        result = run_node(node)
        if node in seen:
            seen[node] = np.array(as_numpy(result))  # A later node may write to it.
        return result

    interpreter.run_node = run_and_note
    with torch.no_grad():
        interpreter.run(*(values[spec.target or spec.arg.name] for spec in specs), enable_io_processing=False)
    recorded = []
    for (maker, value), node in zip(seen.items(), graph.outputs[own:], strict=True):
        source = maker.args[0] if maker.target is getitem else maker
        recorded.append(Recorded(source.name, str(source.target), value, node))
    return Recording(replace(graph, outputs=graph.outputs[:own]), arrays, recorded)
