"""A graph that `torch.compile` captured, as a Graph and the steps from its arguments and to its results."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bucketc.errors import UnsupportedError
from bucketc.frontend.context import tracing
from bucketc.frontend.operations.views import permute_dims
from bucketc.frontend.tensor import Tensor, expose
from bucketc.frontend.trace import assemble
from bucketc.importing.failures import own_errors
from bucketc.importing.torch.aliases import Alias
from bucketc.importing.torch.assembly import as_node, finished, size_input, tensor_input
from bucketc.importing.torch.interpreter import Interpreter
from bucketc.importing.torch.library import examples, is_tensor, pytorch
from bucketc.importing.torch.places import mark_sources
from bucketc.importing.torch.result_layout import Layout, Output
from bucketc.importing.torch.symbols import Symbols, expression, read_range
from bucketc.ir.graph.graph import Graph
from bucketc.symbolic import sizes
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import ZERO, Atom

Reader = Callable[[Sequence[Any]], Any]

NO_ARGUMENT = -1  # In the place of an argument: an empty array, which only says where results are to lie.

_floats_seen: dict[str, float] = {}


@dataclass(frozen=True)
class Captured:
    graph: Graph | None  # None if every output is a number or a view of an argument.
    device: Any
    tensors: tuple[int, ...]  # The arguments that are the Graph's first inputs.
    host_scalars: frozenset[int]  # Those of them that are single numbers on the host, beside a GPU's tensors.
    lengths: tuple[Atom, ...]  # The sizes that are its other inputs, as the lengths of empty arrays.
    written: tuple[int, ...]  # The arguments that take its last results.
    dims: Mapping[Atom, Reader]
    outputs: tuple[Output, ...] | None  # None if they are just the Graph's results.


@own_errors("bucketc failed to import the captured graph")
def capture(module: Any) -> Captured:
    placeholders = module.graph.find_nodes(op="placeholder")
    given = [node.meta["example_value"] for node in placeholders]
    _fix_settings(placeholders)
    traced = _as_aten(module, given)
    symbols, dims = _read_symbols(given, [node.name for node in placeholders])
    (end,) = traced.graph.find_nodes(op="output")
    devices = [x.device for x in examples(list(traced.graph.nodes)) if is_tensor(x)]
    device = next((each for each in devices if each.type != "cpu"), pytorch().device("cpu"))
    if device.type not in ("cpu", "cuda") or any(each.type != "cpu" and each != device for each in devices):
        raise UnsupportedError(f"bucketc runs on the CPU or one CUDA GPU, not on {sorted(set(map(str, devices)))}.")
    layout = Layout(list(end.args[0]), symbols, device)
    symbols.is_final = not layout.is_plain
    end.args = (tuple(layout.wanted),)
    with tracing() as found:
        inputs = {
            k: tensor_input(placeholders[k].name, x, symbols.shape(x)) for k, x in enumerate(given) if is_tensor(x)
        }
        values = [Alias(inputs[k]) if k in inputs else expose(symbols.size(x)) for k, x in enumerate(given)]
        nodes = map(as_node, Interpreter(symbols).run(traced, values))
        results = [
            permute_dims(Tensor(x), order).node if order else x
            for x, order in zip(nodes, layout.wanted.values(), strict=True)
        ]
    aliases = {k: value for k, value in enumerate(values) if isinstance(value, Alias)}
    written = {k: alias.read() for k, alias in aliases.items() if alias.read() is not inputs[k]}
    draft = assemble([], [*results, *written.values()], found)
    used = set(draft.nodes)
    # Results lie where the first input does.
    tensors = sorted((k for k, x in inputs.items() if x.shape or x in used), key=lambda k: given[k].device != device)
    on_axes = {size.atom for k in tensors for size in inputs[k].shape}
    needed = {atom for k in tensors for size in inputs[k].shape for atom in size.all_atoms}
    for node, example in zip(traced.graph.find_nodes(op="placeholder"), given, strict=True):
        needed.update(symbols.size(example).all_atoms if node.users and not is_tensor(example) else ())
    lengths = tuple(dim for dim in dims if dim in needed and dim not in on_axes)
    sources = [*(inputs[k] for k in tensors), *(size_input(f"length of {dim}", dim.size) for dim in lengths)]
    host_scalars = {k for k in tensors if given[k].device != device and not given[k].ndim and k not in written}
    if not tensors or given[tensors[0]].device != device:
        tensors, sources = [NO_ARGUMENT, *tensors], [size_input("device", ZERO), *sources]
    graph = assemble(sources, draft.outputs, found, {dim: symbols.ranges[dim] for dim in dims if dim in needed})
    return Captured(
        graph=finished(replace(graph, returns_tuple=True)) if graph.outputs else None,
        device=device,
        tensors=tuple(tensors),
        host_scalars=frozenset(host_scalars),
        lengths=lengths,
        written=tuple(written),
        dims=dims,
        outputs=None if layout.is_plain and not written else layout.outputs,
    )


def _fix_settings(placeholders: Sequence[Any]) -> None:
    """Dynamo passes Python's floats as tensors. A module's, such as an epsilon, are constants until one changes."""
    for node in placeholders:
        argument = node.meta.get("grapharg")
        if argument is not None and argument.pass_arg_as_tensor and "Attr" in type(argument.source).__name__:
            for number in (user.meta.get("example_value") for user in node.users):
                is_float = isinstance(number, pytorch().SymFloat) and number.node.hint is not None
                if is_float and _floats_seen.setdefault(node.name, number.node.hint) == number.node.hint:
                    float(number)  # It adds a guard on the value.


def _as_aten(module: Any, given: Sequence[Any]) -> Any:
    """Traced before dispatch, as `torch.export` does, so that attention and linear layers stay whole."""
    fakes = pytorch("_subclasses.fake_tensor")
    for example in given:
        if not (isinstance(example, pytorch().SymInt | int) or type(example) is fakes.FakeTensor):
            raise UnsupportedError(
                f"the captured graph takes a {type(example).__name__}, not a plain tensor or an int."
            )
    mode = next((x.fake_mode for x in given if is_tensor(x)), None) or pytorch("_guards").detect_fake_mode(given)
    # The tracer would lose track of `x.data`.
    for node in module.graph.find_nodes(op="call_function", target=pytorch()._C._autograd._get_data_attr):
        node.target = pytorch().detach
    module.recompile()
    mark_sources(module)
    # Only when it is run node by node do the new nodes keep the modules and lines of the old.
    stepwise = pytorch().fx.Interpreter(module)
    stepwise.extra_traceback = False
    trace = pytorch("fx.experimental.proxy_tensor").make_fx(lambda *args: stepwise.run(*args), pre_dispatch=True)
    failure = "PyTorch cannot trace the captured graph down to its operators"
    with mode, pytorch("fx.traceback").preserve_node_meta(), own_errors(failure, UnsupportedError):
        return trace(*given)


def refuse_gradients(module: Any) -> None:
    (end,) = module.graph.find_nodes(op="output")
    outputs = (node.meta.get("example_value") for node in end.all_input_nodes)
    if pytorch().is_grad_enabled() and any(is_tensor(x) and x.requires_grad for x in outputs):
        raise UnsupportedError(
            "bucketc only does inference, but this model's results need gradients. "
            "Call it under torch.no_grad() or torch.inference_mode()."
        )


def _read_symbols(given: Sequence[Any], names: Sequence[str]) -> tuple[Symbols, dict[Atom, Reader]]:
    """Dynamo passes each symbol as an argument of its own, and guards its range."""
    values, ranges, readers = {}, {}, dict[Atom, Reader]()
    for k, number in enumerate(given):
        if isinstance(number, pytorch().SymInt) and (symbol := expression(number)).is_Symbol and symbol not in values:
            dim, sign = sizes.dim(names[k]), 1 if number >= 0 else -1  # The comparison adds a guard.
            bounds = number.node.shape_env.var_to_range[symbol]
            values[symbol], ranges[dim] = dim.size * sign, read_range(bounds) if sign > 0 else Dim(1)
            readers[dim] = operator.itemgetter(k) if sign > 0 else partial(_negated, k)
    return Symbols(values, ranges), readers


def _negated(k: int, arguments: Sequence[Any]) -> Any:
    return -arguments[k]
