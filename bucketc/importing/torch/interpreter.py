"""Runs an fx graph of ATen operators on traced tensors."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from bucketc.errors import ArgumentError, DTypeError, OptionError, TraceError, UnsupportedError
from bucketc.frontend.context import standing_at
from bucketc.frontend.tensor import Tensor, as_tensor, expose
from bucketc.importing.failures import own_errors
from bucketc.importing.torch import scalars
from bucketc.importing.torch.aliases import Alias, Storage, straightened
from bucketc.importing.torch.batch_norms import BatchNorms
from bucketc.importing.torch.conversions import converted
from bucketc.importing.torch.decompositions import decomposed
from bucketc.importing.torch.library import (
    dtype_of,
    examples,
    has_size_from_data,
    is_tensor,
    pytorch,
    share_memory,
    with_values,
)
from bucketc.importing.torch.places import provenance_of
from bucketc.importing.torch.rules import OperatorCall, rule_for
from bucketc.importing.torch.symbols import Symbols
from bucketc.importing.torch.weights import copied
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.nodes import Node
from bucketc.ir.graph.provenance import made_by

_MISSING = object()  # What a refused node gave, where nothing can stand in for it.
_OFFSET = object()  # Where a slice with bounds from data starts in memory. PyTorch asserts that this is possible.
_MAX_NESTING = 16
_SHOWN = 5
# They only set modes. What autocast does shows in the dtypes of the nodes that follow.
MODES = {"_set_grad_enabled", "_enter_autocast", "_exit_autocast", "_enter_inference_mode", "_exit_inference_mode"}
# Where the subgraph stands among the arguments. Its inputs follow it.
_WRAPPERS = {"wrap_with_set_grad_enabled": 1, "wrap_with_autocast": 4}
# They give a view or a copy, by the strides and dtype of their operand.
_SOMETIMES_VIEWS = {"reshape", "reshape_as", "flatten", "ravel", "contiguous", "to", "type_as"}
_SOMETIMES_VIEWS |= {"dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout"}
_TAKE_INDICES = {"select", "select_copy", "tril", "triu"}  # An integer in a tensor serves them as it is.

_signature = cache(inspect.signature)


class RefusedNodes(UnsupportedError):
    nodes: Sequence[tuple[Any, str]] = ()  # Each fx node, with what it is.


class Interpreter:
    """A value is an Alias, a number, a size, a condition on sizes, a weak tensor, or a list of them."""

    def __init__(
        self,
        symbols: Symbols,
        watch: Callable[[Any, Any], None] | None = None,
        folds_norms: bool = False,
        keeps_guards: bool = True,
    ) -> None:
        """`watch` is given each operation of the outermost graph, with its value."""
        self._symbols, self._watch, self._keeps_guards = symbols, watch, keeps_guards
        self._norms = BatchNorms() if folds_norms else None
        self._refused: dict[str, list[str]] = {}
        self._refused_nodes: list[tuple[Any, str]] = []
        self._writes = False

    def run(self, module: Any, inputs: Sequence[Any]) -> list[Any]:
        """The values of the outputs. It raises once, for all that is unsupported."""
        graphs = (each.graph for each in module.modules() if isinstance(each, pytorch().fx.GraphModule))
        self._writes = any(_is_write(node.target) for each in graphs for node in each.nodes)
        results = self._run(module, inputs, 0)
        if self._refused:
            lines = (f"  {what}, at {_some(names)}" for what, names in self._refused.items())
            error = RefusedNodes("\n".join(["the model has what bucketc does not support:", *lines]))
            error.nodes = self._refused_nodes
            raise error
        return list(results)

    def _run(self, module: Any, inputs: Sequence[Any], depth: int, collects: bool = True) -> Any:
        values: dict[Any, Any] = {}
        given = iter(inputs)
        for node in module.graph.nodes:
            if node.op == "placeholder":
                values[node] = next(given)
            elif node.op == "output":
                return pytorch().fx.node.map_arg(node.args[0], values.__getitem__)
            elif collects:
                values[node] = self._attempt(node, values, depth)
                if self._watch and not depth:
                    self._watch(node, values[node])
            else:
                values[node] = self._step(node, values, depth)
        raise ArgumentError("the fx graph has no output.")

    def _attempt(self, node: Any, values: dict[Any, Any], depth: int) -> Any:
        if not any(values[each] is _MISSING for each in node.all_input_nodes):
            provenance = provenance_of(node)
            label = f"{node.name} in {provenance.place}" if provenance.place else node.name
            try:
                with (
                    standing_at(f"node {label}"),
                    made_by(provenance),
                    own_errors(f"bucketc failed to import node {label}"),
                ):
                    return self._step(node, values, depth)
            except (UnsupportedError, DTypeError, ArgumentError, OptionError) as error:
                name = node.target if hasattr(node.target, "_schema") else getattr(node.target, "__name__", node.target)
                what = f"{name} ({str(error).rstrip('.')})" if str(error) else str(name)
                self._refused.setdefault(what, []).append(label)
                self._refused_nodes.append((node, what))
        try:
            return self._stand_in(node.meta.get("val"))
        except UnsupportedError:
            return _MISSING

    def _stand_in(self, example: Any) -> Any:
        """It lets the nodes that follow be tried too."""
        if isinstance(example, list | tuple):
            return list(map(self._stand_in, example))
        if not is_tensor(example):
            raise UnsupportedError("")
        return Alias(g.Literal((), self._symbols.shape(example), dtype_of(example), 0))

    def _step(self, node: Any, values: dict[Any, Any], depth: int) -> Any:
        op, name = node.target, getattr(node.target, "__name__", "")
        args = pytorch().fx.node.map_arg(node.args, values.__getitem__)
        if node.op == "get_attr":
            found = operator.attrgetter(node.target)(node.graph.owning_module)
            return Alias(copied(with_values(found)).node) if is_tensor(found) else found
        if node.op != "call_function" or depth > _MAX_NESTING:
            raise UnsupportedError("")
        if op is operator.getitem:
            if args[0][args[1]] is None and node.users and is_tensor(node.meta.get("val")):
                raise UnsupportedError(f"result {args[1]} of {node.args[0].target}")
            return args[0][args[1]]
        if name in MODES or (name == "_assert_scalar.default" and not self._keeps_guards):
            return None
        if name == "sym_storage_offset.default" and has_size_from_data(node.meta.get("val")):
            return _OFFSET
        if any(each is _OFFSET for each in args):
            if hasattr(op, "_schema") and name != "_assert_scalar.default":
                raise UnsupportedError("the place of a view in memory")
            return _OFFSET
        if name in _WRAPPERS:
            return self._run(args[_WRAPPERS[name]], args[_WRAPPERS[name] + 1 :], depth + 1)
        if not hasattr(op, "_schema"):
            return scalars.apply(name, _read(args), node.meta.get("val"), self._symbols)
        if not _is_write(op):
            return self._pure(op, node, values, depth)
        if pytorch().Tag.inplace_view in op.tags and node.args[0].op == "placeholder" and name != "detach_.default":
            raise UnsupportedError("it changes the shape of an input")
        result = self._pure(_without_write(op), node, values, depth)
        if pytorch().Tag.inplace_view in op.tags:
            return result
        target = args[0].read()
        args[0].write(self._symbols.settle(converted(_read(result), target.dtype).node, target.shape))
        return args[0]

    def _pure(self, op: Any, node: Any, values: dict[Any, Any], depth: int) -> Any:
        rule, example = rule_for(op), node.meta.get("val")
        if rule is None:
            module, sources, guards = decomposed(op, node)
            for guard in guards:
                self._symbols.assume(self._symbols.condition(guard))
            result = self._run(module, [values[each] for each in sources], depth + 1, collects=False)
            self._define_shapes(example, result)
            return result
        nodes, named = _by_schema(op, node)
        args, options = pytorch().fx.node.map_arg((nodes, named), values.__getitem__)
        args = [self._as_sizes(op, *each) for each in zip(op._schema.arguments, nodes, args, strict=False)]
        if self._norms:
            rule, args = self._norms.rewritten(node, rule, list(args), values)
        call = OperatorCall(self._symbols, example, examples(nodes), in_place=op is not node.target)
        try:
            _signature(rule).bind(call, *args, **options)
        except TypeError:
            raise UnsupportedError("with these arguments") from None
        try:
            result = rule(call, *_read(args), **{key: _read(each) for key, each in options.items()})
        except TraceError:
            raise UnsupportedError("a dynamic number where only a fixed one will do") from None
        return self._checked(result, example, args[0].memory if self._is_view(op, node) else None, call.in_place)

    def _define_shapes(self, example: Any, result: Any) -> None:
        """A decomposition is traced anew, so its sizes from data have other symbols."""
        if isinstance(example, list | tuple) and isinstance(result, list | tuple):
            for pair in zip(example, result, strict=False):
                self._define_shapes(*pair)
        elif is_tensor(example) and isinstance(result, Alias):
            self._symbols.define_shape(example, result.read().shape)

    def _as_sizes(self, op: Any, argument: Any, given: Any, value: Any) -> Any:
        """An integer that was read from a tensor becomes a size where the schema wants one."""
        if isinstance(value, list | tuple):
            return [self._as_sizes(op, argument, *each) for each in zip(given, value, strict=True)]
        name, example = op.overloadpacket.__name__, examples(given) if isinstance(value, Tensor) else None
        is_size = name == "arange" or ("int" in str(argument.type).lower() and name not in _TAKE_INDICES)
        return expose(self._symbols.size(example)) if is_size and isinstance(example, pytorch().SymInt) else value

    def _is_view(self, op: Any, node: Any) -> bool:
        if not self._writes:
            return False
        if op.overloadpacket.__name__ not in _SOMETIMES_VIEWS:
            return bool(op.is_view)
        # The metadata of a program that was loaded from a file does not say what shares memory.
        args, options = examples((node.args, node.kwargs))
        with args[0].fake_mode:
            return share_memory(op(*args, **options), args[0])

    def _checked(self, result: Any, example: Any, memory: Storage | None, in_place: bool) -> Any:
        """A rule's result as a value, held against PyTorch's metadata. None stands for one that it does not give."""
        if result is None:
            return None
        if isinstance(example, list | tuple):
            return [self._checked(*pair, memory, in_place) for pair in zip(result, example, strict=True)]
        if not is_tensor(example):
            return result
        node: Node = as_tensor(result).node
        node = converted(Tensor(node), dtype_of(example)).node if in_place else node
        self._symbols.define_shape(example, node.shape)
        shape = self._symbols.shape(example)
        differs = len(shape) != len(node.shape) or any(
            None not in (a.value, b.value) and a != b for a, b in zip(shape, node.shape, strict=True)
        )
        if differs or node.dtype is not dtype_of(example):
            raise UnsupportedError(
                f"PyTorch gives {dtype_of(example)}{list(shape)}, not {node.dtype}{list(node.shape)}"
            )
        return Alias(self._symbols.settle(node if memory else straightened(node), shape), memory)


def _read(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_read, value))
    return Tensor(value.read()) if isinstance(value, Alias) else value


def _is_write(op: Any) -> bool:
    return hasattr(op, "_schema") and bool(op._schema.is_mutable)


def _without_write(op: Any) -> Any:
    """`add` for `add_`."""
    name, arguments = op.overloadpacket.__name__, op._schema.arguments
    written = [k for k, each in enumerate(arguments) if each.alias_info and each.alias_info.is_write]
    pure = name.replace("__i", "__") if name.startswith("__i") else name.removesuffix("_")
    packet = getattr(pytorch().ops.aten, "normal_functional" if name == "normal_" else pure, None)
    if written == [0] and op.namespace == "aten" and pure != name and packet:
        wanted = [(each.name, str(each.type)) for each in arguments]
        for other in (getattr(packet, overload) for overload in packet.overloads()):
            if [(each.name, str(each.type)) for each in other._schema.arguments] == wanted:
                return other
        if rule_for(getattr(packet, "default", op)):
            return packet.default
    raise UnsupportedError("")


def _by_schema(op: Any, node: Any) -> tuple[list[Any], dict[str, Any]]:
    """Every argument of the schema by position, with defaults, and the keyword-only ones that were given."""
    args, named = list(node.args), dict(node.kwargs)
    for argument in op._schema.arguments[len(args) :]:
        if not argument.kwarg_only:
            args.append(named.pop(argument.name, argument.default_value))
    # They say where a tensor lies, and a compiled function has one device and lays out its own memory.
    for name in ("device", "layout", "pin_memory", "memory_format", "non_blocking"):
        named.pop(name, None)
    return args, named


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _SHOWN} more" if len(listed) > _SHOWN else ""
    return f"node{'s' * (len(listed) > 1)} {', '.join(listed[:_SHOWN])}{more}"
