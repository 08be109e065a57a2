"""`from_onnx`: from a whole model to a Graph."""

from __future__ import annotations

import os
from collections import ChainMap
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from bucketc import progress_bar
from bucketc.errors import ArgumentError, FormatError, UnsupportedError
from bucketc.files import about
from bucketc.frontend.context import standing_at, tracing
from bucketc.frontend.tensor import Tensor
from bucketc.frontend.trace import assemble, check_graph
from bucketc.importing.failures import own_errors
from bucketc.importing.onnx import bounds, inputs
from bucketc.importing.onnx.interpreter import Blocked, Interpreter, Namespace, Problems, opsets_of
from bucketc.importing.onnx.reading import Proto, package, parse_model, read_tensor
from bucketc.importing.onnx.shape_folding import Folder
from bucketc.importing.recognise import recognise
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Input
from bucketc.symbolic.sizes import Size

_MAX_RESTARTS = 16
_MAX_PLACES = 5  # In a message, for each thing that is unsupported.


@progress_bar.shown("importing the model")
def from_onnx(model: Any, constants: Mapping[str, Any] | None = None) -> Graph:
    """The graph of an ONNX model, which is a path or a ModelProto. Named dimensions become dynamic ones.

    `constants` binds inputs to values. All that is unsupported comes in one NotImplementedError.
    """
    onnx = package()
    if isinstance(model, onnx.ModelProto):
        return _Import(model, None, constants).graph()
    if not isinstance(model, str | os.PathLike):
        raise ArgumentError(f"from_onnx takes a path or an onnx.ModelProto, not {type(model).__name__}.")
    with about(path := Path(model), "read"):
        parsed = parse_model(path.read_bytes(), path)
    return _Import(parsed, path, constants).graph()


@progress_bar.shown("importing the model")
def from_onnx_bytes(data: bytes, path: Path) -> Graph:
    """The same for a file that has been read already."""
    return _Import(parse_model(data, path), path, None).graph()


class _NewBounds(Exception):
    """Sizes are simpler than they seemed, so the import starts again."""


class _Import:
    def __init__(self, model: Proto, path: Path | None, constants: object) -> None:
        if not model.graph.output:
            raise FormatError(f"{path or 'the ModelProto'} is damaged, or no ONNX model: it has no outputs.")
        if len({value.name for value in model.graph.input}) < len(model.graph.input):
            raise FormatError("two of the model's inputs have the same name.")
        self._model, self._path = model, path
        self._constants = inputs.check_constants(constants, model.graph.input)
        self._bounds: dict[Size, int] = {}
        self._tensors: dict[int, tuple[Proto, Tensor]] = {}  # By the identity of the message, which is kept alive.

    @own_errors("bucketc failed to import the model")
    def graph(self) -> Graph:
        for _ in range(_MAX_RESTARTS):
            try:
                return self._attempt(learns=True)
            except _NewBounds:
                continue
        return self._attempt(learns=False)

    def _read(self, tensor: Proto) -> Tensor:
        if id(tensor) not in self._tensors:
            self._tensors[id(tensor)] = tensor, read_tensor(tensor, self._path)
        return self._tensors[id(tensor)][1]

    def _attempt(self, learns: bool) -> Graph:
        facts, source, seen = bounds.as_facts(self._bounds), self._model.graph, 0

        def look_for_bounds() -> None:
            nonlocal seen
            requirements = findings.requirements
            new, seen = islice(reversed(requirements.values()), len(requirements) - seen), len(requirements)
            if learns and (found := bounds.implied_bounds([each.condition for each in new], facts)):
                self._bounds |= found
                raise _NewBounds

        walker = Interpreter(self._model, Folder(facts), self._read, look_for_bounds)
        with tracing() as findings:
            with standing_at("a slice of a table"):
                ranges = bounds.enforce(self._bounds)
            values = walker.weights(source)
            parameters = self._inputs(walker, values)
            scope = Namespace(ChainMap(values), opsets_of(self._model))
            results = walker.run(source.node, [value.name for value in source.output], scope)
        for value in (value for value in source.output if value.type.WhichOneof("value")):
            with walker.at(f"output {value.name!r}"):
                inputs.declared_dtype(value)
        if walker.problems:
            raise UnsupportedError(_listed(walker.problems))
        outputs = tuple(result.node for result in results if isinstance(result, Tensor))
        if len(outputs) < len(results):
            raise FormatError("one of the model's outputs has no value.")
        graph = assemble(parameters, outputs, findings, ranges)
        check_graph(graph)
        return recognise(graph)

    def _inputs(self, walker: Interpreter, values: dict[str, Any]) -> tuple[Input, ...]:
        """Enters every input in `values`, and gives those that are left to the caller."""
        declared = [
            value for value in self._model.graph.input if value.name in self._constants or value.name not in values
        ]
        dimensions = inputs.Dimensions([value for value in declared if value.name not in self._constants])
        parameters = []
        for value in declared:
            values[value.name] = Blocked()
            with walker.at(f"input {value.name!r}"):
                if value.name in self._constants:
                    values[value.name] = inputs.bound(value, self._constants[value.name])
                else:
                    parameters.append(dimensions.input(value))
                    values[value.name] = Tensor(parameters[-1])
        return tuple(parameters)


def _listed(problems: Problems) -> str:
    lines = ["the model has what bucketc does not support:"]
    for problem, places in problems.items():
        rest = f", and {len(places) - _MAX_PLACES} more" * (len(places) > _MAX_PLACES)
        lines += [f"  {problem}", f"    at {', '.join(islice(places, _MAX_PLACES))}{rest}"]
    return "\n".join(lines)
