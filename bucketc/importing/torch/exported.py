"""`from_torch`: the inputs, weights, ranges and outputs of a `torch.export` program."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bucketc import progress_bar
from bucketc.errors import ArgumentError, UnsupportedError
from bucketc.frontend.context import standing_at, tracing
from bucketc.frontend.tensor import expose
from bucketc.frontend.trace import assemble
from bucketc.importing.failures import own_errors
from bucketc.importing.torch.aliases import Alias
from bucketc.importing.torch.assembly import as_node, finished, size_input, tensor_input
from bucketc.importing.torch.guards import read_guard
from bucketc.importing.torch.interpreter import Interpreter
from bucketc.importing.torch.library import is_tensor, pytorch, with_values
from bucketc.importing.torch.symbols import Symbols, expression, read_range
from bucketc.importing.torch.weights import Weights, copied
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.measures import Measure
from bucketc.ir.graph.nodes import Input, Node
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition

_STATE = ("PARAMETER", "BUFFER", "CONSTANT_TENSOR")
_MUTATIONS = ("BUFFER_MUTATION", "PARAMETER_MUTATION", "USER_INPUT_MUTATION")


@own_errors("bucketc failed to import the program")
@progress_bar.shown("importing the model")
def from_torch(exported: Any, *, freeze: bool = False, guards: bool = True) -> Graph:
    """The graph of a `torch.export.ExportedProgram`, with its ranges. It shares the program's weights.

    Results are flattened. An input or buffer that the program writes to is an input, and one more result at the end.
    `freeze` copies the weights, so that they can be folded, joined and packed. `guards=False` drops export's guards on
    sizes, for a model that does not branch on them.
    """
    for name, value in {"freeze": freeze, "guards": guards}.items():
        if not isinstance(value, bool):
            raise ArgumentError(f"{name} must be True or False, not {value!r}.")
    if not isinstance(exported, pytorch().export.ExportedProgram):
        raise ArgumentError(
            f"from_torch takes what torch.export.export(model, inputs) gives, not {type(exported).__name__}."
        )
    return finished(_Program(exported, freeze, guards).graph())


@own_errors("bucketc failed to import the program")
@progress_bar.shown("importing the model")
def with_every_tensor(exported: Any) -> tuple[Graph, list[Any]]:
    """The fx nodes that give a tensor, and the graph with one more result for each, after its own."""
    program = _Program(exported)
    graph = program.graph()
    graph = graph.with_outputs((*graph.outputs, *program.tensors.values()), program.measures)
    return finished(replace(graph, returns_tuple=len(graph.outputs) > 1)), list(program.tensors)


class _Program:
    def __init__(self, exported: Any, freeze: bool = False, keeps_guards: bool = True) -> None:
        self._freeze, self._keeps_guards = freeze, keeps_guards
        self._exported, self._state = exported, {**exported.state_dict, **exported.constants}
        nodes = exported.graph.find_nodes(op="placeholder")
        self._slots = list(
            zip(exported.graph_signature.input_specs, (node.meta.get("val") for node in nodes), strict=True)
        )
        for spec, _ in self._slots:
            if spec.kind.name not in ("USER_INPUT", *_STATE):
                raise UnsupportedError(f"the program's input {spec.arg.name!r} is a {spec.kind.name.lower()}.")
        self._on_gpu = any(is_tensor(example) and example.is_cuda for _, example in self._slots)
        axes = {
            f"{spec.arg.name}_{k}" if is_tensor(example) else spec.arg.name: size
            for spec, example in self._slots
            for k, size in enumerate(example.shape if is_tensor(example) else [example])
            if isinstance(size, pytorch().SymInt)
        }
        self._shape_env: Any = next(iter(axes.values())).node.shape_env if axes else None
        self._axes = axes
        self.tensors: dict[Any, Node] = {}  # What each fx node gave, before any later write to it.
        self.measures: list[Measure] = []

    def graph(self) -> Graph:
        graph, written = self._run(())  # Only running it shows which of its state it writes to.
        return self._run(written)[0] if written else graph

    def _note(self, node: Any, value: Any) -> None:
        if isinstance(value, Alias):
            self.tensors[node] = value.read()

    def _read_symbols(self, axes: dict[str, Any]) -> Symbols:
        names: dict[Any, str] = {}
        for place, size in axes.items():
            for symbol in sorted(expression(size).free_symbols - names.keys(), key=str):
                name = self._users_name(symbol) or place
                while name in names.values():
                    name += "_"
                names[symbol] = name
        ranges = {}
        for symbol, name in names.items():
            bounds = self._exported.range_constraints.get(symbol) or self._shape_env.var_to_range[symbol]
            # PyTorch writes 2 for a size with no lower bound, and then accepts 0 and 1.
            ranges[sizes.dim(name)] = read_range(bounds, 0 if bounds.lower == 2 else None)
        return Symbols({symbol: sizes.dim(name).size for symbol, name in names.items()}, ranges)

    def _users_name(self, symbol: Any) -> str | None:
        """That of its `Dim`. The root of derived ones may have no axis, and then is a source of its own."""
        named = getattr(self._shape_env, "source_name_to_debug_name", {})
        for source in self._shape_env.var_to_sources.get(symbol, ()):
            name = named.get(source.name, source.name if type(source).__name__ == "ConstantSource" else "")
            if name.isidentifier() and not re.fullmatch(r"s\d+", name):
                return str(name)
        return None

    def _run(self, written: Sequence[str]) -> tuple[Graph, list[str]]:
        """The graph, with the state in `written` as inputs, and the other state that it writes to."""
        weights, symbols = Weights(self._freeze), self._read_symbols(self._axes)
        with tracing() as found, standing_at("export"):
            for guard in self._guards(symbols) if self._keeps_guards else ():
                symbols.assume(guard)
            inputs: dict[str, Input] = {}
            values: dict[str, Any] = {}
            for spec, example in sorted(self._slots, key=lambda slot: slot[0].kind.name in _STATE):
                name = spec.target or spec.arg.name
                if spec.kind.name in _STATE and name not in written:
                    values[spec.arg.name] = Alias(self._fixed(spec, weights))
                elif is_tensor(example):
                    inputs[spec.arg.name] = tensor_input(name, example, symbols.shape(example))
                    values[spec.arg.name] = Alias(inputs[spec.arg.name])
                elif isinstance(example, pytorch().SymInt):
                    inputs[spec.arg.name] = size_input(name, symbols.size(example))
                    values[spec.arg.name] = expose(symbols.size(example))
                else:
                    values[spec.arg.name] = spec.arg.value
            before = {key: value.read() for key, value in values.items() if isinstance(value, Alias)}
            given = [values[spec.arg.name] for spec, _ in self._slots]
            interpreter = Interpreter(symbols, self._note, self._freeze, self._keeps_guards)
            outputs = self._outputs(interpreter.run(self._exported.graph_module, given), values)
            changed = [key for key, node in before.items() if values[key].read() is not node]
            outputs += [values[key].read() for key in changed]
        self.measures = found.measures
        missed = [spec.target for spec, _ in self._slots if spec.arg.name in changed and spec.arg.name not in inputs]
        return assemble(list(inputs.values()), outputs, found, symbols.ranges), missed

    def _guards(self, symbols: Symbols) -> list[Condition]:
        """What the model's code asked of its sizes while it was exported."""
        known = self._shape_env
        # A loaded program's symbols have no sources, and its guards are only those that loading it has added.
        if known is None or (known.guards and known.var_to_sources):
            forms = [known.replace(guard.expr) for guard in known.guards] if known else []
            return [symbols.condition(form) for form in forms if symbols.knows(form)]
        inputs = {
            spec.arg.name: symbols.shape(x)
            if is_tensor(x)
            else symbols.size(x)
            if isinstance(x, pytorch().SymInt)
            else ()
            for spec, x in self._slots
            if spec.kind.name == "USER_INPUT"
        }
        return [read_guard(text, inputs) for text in getattr(self._exported, "_guards_code", ())]

    def _fixed(self, spec: Any, weights: Weights) -> Node:
        tensor = with_values(self._state[spec.target])
        if spec.kind.name == "CONSTANT_TENSOR" and "lifted_tensor" in spec.target:  # A literal in the model's code.
            return copied(tensor).node
        is_stray = spec.kind.name == "CONSTANT_TENSOR" and self._on_gpu and not tensor.is_cuda
        return (copied(tensor) if is_stray else weights.taken(spec.target, tensor)).node

    def _outputs(self, results: Sequence[Any], values: dict[str, Any]) -> list[Node]:
        """The user's. A program that was made functional has its writes among the others."""
        by_target = {spec.target or spec.arg.name: values[spec.arg.name] for spec, _ in self._slots}
        pairs = [
            (spec, as_node(each))
            for spec, each in zip(self._exported.graph_signature.output_specs, results, strict=True)
            if each is not None
        ]
        for spec, node in pairs:
            if spec.kind.name in _MUTATIONS:
                by_target[spec.target].write(node)
            elif spec.kind.name != "USER_OUTPUT":
                raise UnsupportedError(
                    f"the program gives a {spec.kind.name.lower()}, but bucketc only does inference."
                )
        return [node for spec, node in pairs if spec.kind.name == "USER_OUTPUT"]
