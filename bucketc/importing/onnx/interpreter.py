"""Goes through a model's nodes and builds ours. It goes on past what is unsupported, so as to list all of that."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from bucketc.errors import Error, FormatError, UnsupportedError
from bucketc.frontend.context import standing_at
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.operators import BY_DEFINITION, RULES
from bucketc.importing.onnx.reading import Proto, package, read_nibbles
from bucketc.importing.onnx.schemas import Schema, schema_of
from bucketc.importing.onnx.shape_folding import Folder
from bucketc.importing.onnx.table import Rule, Site
from bucketc.importing.onnx.unrolling import unrolled_scan
from bucketc.ir.graph.nodes import MAX_NODES
from bucketc.ir.graph.provenance import CURRENT, Provenance, made_by
from bucketc.symbolic.sizes import MAX_DEPTH

Problems = dict[str, dict[str, None]]  # For each thing that is unsupported, the places where it is.


class Blocked:
    """The result of something unsupported."""


class Nibbles(NamedTuple):
    """An initializer of 4-bit integers, each in a byte. Only DequantizeLinear means the same for those."""

    tensor: Tensor


Value = Tensor | Blocked | None  # None is an optional operand that is left out.


@dataclass(frozen=True)
class Namespace:
    values: ChainMap[str, Any]  # A weight is a function that reads it, until it is first used.
    opsets: Mapping[str, int]
    attributes: Mapping[str, Proto] = field(default_factory=dict)  # Those of the function's caller.
    within: str = ""
    depth: int = 0
    caller: tuple[Provenance, ...] = ()


def opsets_of(owner: Proto) -> dict[str, int]:
    return {_domain(each.domain): each.version for each in owner.opset_import}


def _domain(name: str) -> str:
    return "" if name == "ai.onnx" else name


class Interpreter:
    """`read` gives a TensorProto's tensor, and `after_node` is called after each node."""

    def __init__(
        self, model: Proto, folder: Folder, read: Callable[[Proto], Tensor], after_node: Callable[[], None]
    ) -> None:
        self.problems: Problems = {}
        self._folder, self._read, self._after_node = folder, read, after_node
        self._functions = {(_domain(f.domain), f.name, f.overload): f for f in model.functions}
        self._steps = 0

    @contextmanager
    def at(self, place: str, subject: str = "") -> Iterator[None]:
        """Notes what is unsupported, and adds the place to any other error."""
        try:
            with standing_at(place):
                yield
        except UnsupportedError as error:
            self.problems.setdefault(f"{subject}: {error}" if subject else str(error), {})[place] = None
        except Error as error:
            raise type(error)(f"{place}: {error}") from None
        except (ValueError, TypeError, LookupError, ArithmeticError) as error:
            raise FormatError(f"{place}: its operands or attributes are not valid ({error}).") from error

    def weights(self, graph: Proto) -> dict[str, Any]:
        def read(tensor: Proto) -> Tensor | Nibbles:
            is_packed = tensor.data_type in (tensor.INT4, tensor.UINT4)
            return Nibbles(read_nibbles(tensor, self._read)) if is_packed else self._read(tensor)

        def sparse() -> Tensor:
            raise UnsupportedError("sparse tensors are not supported.")

        readers: dict[str, Any] = {each.name: partial(read, each) for each in graph.initializer}
        return readers | {each.values.name: sparse for each in graph.sparse_initializer}

    def run(self, nodes: Sequence[Proto], outputs: Sequence[str], scope: Namespace) -> list[Value]:
        if scope.depth > MAX_DEPTH:
            raise FormatError(f"the model's functions and branches nest deeper than {MAX_DEPTH}.")
        for node in nodes:
            self._steps += 1
            if self._steps > 2 * MAX_NODES:  # Many nodes fold away, and the limit itself is for those that are left.
                raise UnsupportedError(f"the model has over {2 * MAX_NODES:,} nodes, but the limit is {MAX_NODES:,}.")
            label = repr(node.name) if node.name else f"that gives {next(filter(None, node.output), '')!r}"
            place = f"{node.op_type} node {label}{scope.within}"
            inputs = [self._look_up(name, scope, place, node.op_type) if name else None for name in node.input]
            # A function's nodes are named after its caller, which is the node that the user can see.
            own = Provenance(node.op_type, node.name or next(filter(None, node.output), ""))
            with made_by(*(scope.caller or [own])):
                results = self._node(node, inputs, scope, place) or [Blocked()] * len(node.output)
            scope.values.update(zip(node.output, results, strict=False))
            self._after_node()
        return [self._look_up(name, scope, f"an output{scope.within}") for name in outputs]

    def _look_up(self, name: str, scope: Namespace, place: str, reader: str = "") -> Value:
        owner = next((values for values in scope.values.maps if name in values), None)
        if owner is None:
            raise FormatError(f"{place} needs {name!r}, which nothing before it gives.")
        if callable(read := owner[name]):
            owner[name] = Blocked()
            with self.at(f"initializer {name!r}"):
                owner[name] = read()
        value: Value | Nibbles = owner[name]
        if not isinstance(value, Nibbles):
            return value
        if reader != "DequantizeLinear":
            self.problems.setdefault("4-bit integers are supported only in DequantizeLinear.", {})[place] = None
            return Blocked()
        return value.tensor

    def _node(self, node: Proto, inputs: list[Value], scope: Namespace, place: str) -> Sequence[Value] | None:
        domain, given = _domain(node.domain), _attributes(node, scope)
        inner = replace(scope, within=scope.within or f" in {place}", depth=scope.depth + 1)
        if function := self._functions.get((domain, node.op_type, node.overload)):
            defaults = {each.name: each for each in function.attribute_proto}
            if not self._all_known(given, {*function.attribute, *defaults}.__contains__, node, place):
                return None
            return self._call(function, inputs, defaults | given, inner)
        name = f"{domain}.{node.op_type}" if domain else node.op_type
        rule, schema = RULES.get(name), None
        with self.at(place, name):
            if not (rule or name in (*BY_DEFINITION, "If", "Scan")):
                raise UnsupportedError("the operator is not supported.")
            if "" not in scope.opsets:
                raise FormatError("the model does not say which opset it uses.")
            schema = schema_of(name, scope.opsets[""])
        if schema and node.op_type == "If":
            return self._branch(node, inputs, given, schema, inner, place)
        if schema and node.op_type == "Scan":
            return self._scan(node, inputs, given, schema, inner, place)
        if schema and (attributes := self._accepted(node, given, schema, rule, place)) is not None:
            if any(isinstance(each, Blocked) for each in inputs):
                return None
            tensors, body = [each if isinstance(each, Tensor) else None for each in inputs], None
            with self.at(place, node.op_type):
                schema.check_inputs(tensors)
                if rule and (results := self._apply(rule, node, tensors, attributes, schema)):
                    return results
                body = schema.function(_with_attributes(node, given), tensors, scope.opsets[""])
            if body:
                return self._call(body, inputs, schema.defaults | given, inner)
        for branch in (each.g for each in given.values() if each.HasField("g")):
            self._subgraph(branch, inner, is_run=False)  # For what is unsupported in it.
        return None

    def _all_known(self, given: Mapping[str, Proto], is_known: Callable[[str], bool], node: Proto, place: str) -> bool:
        unknown = [name for name in given if not is_known(name)]
        for name in unknown:
            self.problems.setdefault(f"{node.op_type}: the attribute {name!r} is not supported.", {})[place] = None
        return not unknown

    def _accepted(
        self, node: Proto, given: Mapping[str, Proto], schema: Schema, rule: Rule | None, place: str
    ) -> dict[str, Any] | None:
        """The attributes as the rule takes them, if all are supported."""
        is_whole = self._all_known(given, lambda name: schema.has(name) and (not rule or rule.takes(name)), node, place)
        with self.at(place):
            schema.check_node(node, given)
        wanted = {name: each for name, each in {**schema.defaults, **given}.items() if rule and rule.takes(name)}
        values = {}
        for name, attribute in wanted.items():
            with self.at(place, node.op_type):
                values[name] = rule and rule.attribute(name, self._attribute_value(attribute))
        return values if is_whole and len(values) == len(wanted) else None

    def _attribute_value(self, attribute: Proto) -> Any:
        if attribute.type == attribute.TENSOR:
            return self._read(attribute.t)
        value = package().helper.get_attribute_value(attribute)
        return value.decode(errors="replace") if isinstance(value, bytes) else value

    def _apply(
        self, rule: Rule, node: Proto, inputs: list[Tensor | None], attributes: Mapping[str, Any], schema: Schema
    ) -> list[Tensor] | None:
        count = max((k + 1 for k, each in enumerate(inputs) if each is not None), default=0)
        result = rule(inputs[:count], attributes, Site(schema.version, list(node.output), self._folder))
        if result is NotImplemented:
            return None
        results = result if isinstance(result, tuple | list) else [result]
        if extra := next(filter(None, node.output[len(results) :]), None):
            raise UnsupportedError(f"its output number {list(node.output).index(extra) + 1} is not supported.")
        return [self._folder.settle(each) for each in results[: len(node.output)]]

    def _call(
        self, function: Proto, inputs: Sequence[Value], attributes: Mapping[str, Proto], scope: Namespace
    ) -> list[Value]:
        if len(inputs) > len(function.input):
            raise FormatError(f"the function {function.name} cannot have {len(inputs)} inputs{scope.within}.")
        values = dict.fromkeys(function.input) | dict(zip(function.input, inputs, strict=False))
        opsets = {**scope.opsets, **opsets_of(function)}
        scope = replace(scope, values=ChainMap(values), opsets=opsets, attributes=attributes, caller=CURRENT.get())
        self.run(function.node, (), scope)
        # ONNX's own functions leave out the optional outputs that the node does not ask for.
        return [values.get(name) for name in function.output]

    def _branch(
        self, node: Proto, inputs: list[Value], given: Mapping[str, Proto], schema: Schema, scope: Namespace, place: str
    ) -> list[Value] | None:
        chosen = None
        if self._accepted(node, given, schema, None, place) is not None and isinstance(inputs[0], Tensor):
            with self.at(place, "If"):
                (truth,) = self._folder.numbers(inputs[0], "cond")
                chosen = given["then_branch" if truth else "else_branch"]
        if chosen:
            return self._subgraph(chosen.g, scope)
        for name in ("then_branch", "else_branch"):
            self._subgraph(given[name].g, scope, is_run=False)
        return None

    def _scan(
        self, node: Proto, inputs: list[Value], given: Mapping[str, Proto], schema: Schema, scope: Namespace, place: str
    ) -> list[Value] | None:
        tensors = [each for each in inputs if isinstance(each, Tensor)]
        if self._accepted(node, given, schema, None, place) is not None and len(tensors) == len(inputs):
            options = {name: self._attribute_value(each) for name, each in given.items()}
            with self.at(place, "Scan"):
                return unrolled_scan(lambda own: self._subgraph(options["body"], scope, given=own), tensors, options)
        self._subgraph(given["body"].g, scope, is_run=False)
        return None

    def _subgraph(
        self, graph: Proto, scope: Namespace, is_run: bool = True, given: Sequence[Tensor] = ()
    ) -> list[Value]:
        """One that is not run is only searched for what is unsupported."""
        outer = scope.values if is_run else ChainMap(dict.fromkeys(scope.values, Blocked()))
        values = dict.fromkeys((each.name for each in graph.input), Blocked()) | self.weights(graph)
        values |= zip((each.name for each in graph.input), given, strict=bool(given))
        names = [each.name for each in graph.output]
        return self.run(graph.node, names, replace(scope, values=outer.new_child(values)))


def _attributes(node: Proto, scope: Namespace) -> dict[str, Proto]:
    found = {
        each.name: scope.attributes.get(each.ref_attr_name) if each.ref_attr_name else each for each in node.attribute
    }
    return {name: each for name, each in found.items() if each is not None}


def _with_attributes(node: Proto, attributes: Mapping[str, Proto]) -> Proto:
    result = package().NodeProto(op_type=node.op_type, input=node.input, output=node.output)
    for name, each in attributes.items():
        result.attribute.append(each)
        result.attribute[-1].name = name
    return result
