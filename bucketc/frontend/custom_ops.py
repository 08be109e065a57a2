"""`register_op`: operations from outside the package. docs/superkernels.md describes them."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, DTypeError, OptionError, ShapeError
from bucketc.frontend import promotion
from bucketc.frontend.context import calling, is_tracing, require
from bucketc.frontend.names import REGISTERED, UNRESERVED, built_in, plain_name
from bucketc.frontend.tensor import SymbolicSize, Tensor, as_tensor, read_size
from bucketc.ir.dtypes import DType, as_dtype, bool_, int64, uint8
from bucketc.ir.graph import custom
from bucketc.ir.graph import nodes as g
from bucketc.ir.graph.custom import Custom, Result, TensorParameter, Variant
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of, at_least, at_most, equal
from bucketc.symbolic.sizes import Shape, Size, as_size

_NEEDED = ("source", "entry", "launch", "parameters")


def register_op(name: str) -> Callable[[Any], Callable[..., Any]]:
    """A decorator, for a function of traced tensors or for a class that describes CUDA code.

    What it gives is called like any operation, and super kernels know it as `name`.
    """
    if not isinstance(name, str) or not plain_name(name).strip():
        raise ArgumentError(f'register_op takes a name, as in @register_op("Add_1"), not {name!r}.')
    if plain_name(name) in built_in().keys() - UNRESERVED or name.upper().startswith("EVENT."):
        raise OptionError(f"{name!r} is the name of one of bucketc's own operations. Choose another.")

    def register(definition: Any) -> Callable[..., Any]:
        if not callable(definition):
            raise ArgumentError(f"{name} must be a function or a class, not {type(definition).__name__}.")
        REGISTERED[plain_name(name)] = found = (
            _of_class(name, definition) if isinstance(definition, type) else definition
        )
        return found

    return register


def _of_class(name: str, kind: type) -> Callable[..., Any]:
    """A variant's members stand in for the class's own."""
    own, variants = kind(), [type(each.__name__, (each, kind), {})() for each in getattr(kind, "variants", ())]
    if not callable(getattr(own, "shape", None)):
        raise ArgumentError(f"{name} needs a method `shape`, which gives the shape and dtype of its result.")
    for variant in (variants := variants or [own]):
        if missing := [member for member in _NEEDED if not hasattr(variant, member)]:
            raise ArgumentError(f"{name} lacks `{missing[0]}`. A CUDA operation needs {', '.join(_NEEDED)} and shape.")
        if not callable(variant.parameters):
            raise ArgumentError(f"`parameters` of {name} must be a method, which gets the result and the arguments.")
        if not isinstance(variant.source, str) or "\0" in variant.source:
            raise ArgumentError(f"the source of {name} must be text.")
        custom.REGISTERED_SOURCES.add(variant.source)

    def operation(*args: Any, **options: Any) -> Any:
        if is_tracing():
            given = [as_tensor(each) if isinstance(each, np.ndarray) else each for each in args]
            with _about(name), calling(name):
                return _traced(name, own, variants, given, options)
        if not hasattr(own, "reference"):
            raise custom.no_reference(name)
        return own.reference(*args, **options)

    functools.update_wrapper(operation, kind, updated=())
    operation.__signature__ = inspect.signature(own.shape)  # type: ignore[attr-defined]
    return operation


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except (ArgumentError, DTypeError, OptionError, ShapeError) as error:
        raise type(error)(f"{name}: {error}") from error


def _traced(name: str, own: Any, variants: Sequence[Any], args: Sequence[Any], options: dict[str, Any]) -> Any:
    described = own.shape(*args, **options)
    is_list = isinstance(described, list)
    results = tuple(map(_read_result, described if is_list else [described]))
    for shape, _ in results:
        require(all_of(at_least(size, 0) for size in shape), f"{name} would give the shape {shape}")
    outs = [Tensor(g.Input((), *each, "out")) for each in results]
    lists = [list(variant.parameters(outs if is_list else outs[0], *args, **options)) for variant in variants]
    given = dict.fromkeys(each.node for own_list in lists for each in own_list if isinstance(each, Tensor))
    operands = [node for node in given if all(node is not out.node for out in outs)]
    numbers = {node: k for k, node in enumerate([*operands, *(out.node for out in outs)])}
    read = tuple(_variant(*each, numbers, len(operands), args, options) for each in zip(variants, lists, strict=True))
    require(reduce(or_, (variant.condition for variant in read)), f"no variant of {name} takes these sizes")
    call = Custom(tuple(operands), (), uint8, name, results, read)
    references = _references(own, results, args, options)
    tensors = [Tensor(Result((call, *references[k : k + 1]), *each, k)) for k, each in enumerate(results)]
    return tuple(tensors) if is_list else tensors[0]


def _read_result(described: Any) -> tuple[Shape, DType]:
    if isinstance(described, Tensor):
        return described.node.shape, described.dtype
    if not (isinstance(described, tuple) and len(described) == 2 and isinstance(described[0], tuple | list)):
        raise ArgumentError(
            f"`shape` must give (shape, dtype), a tensor like the result, or a list, not {described!r}."
        )
    return tuple(map(read_size, described[0])), as_dtype(described[1])


def _variant(
    variant: Any,
    parameters: Sequence[Any],
    numbers: dict[g.Node, int],
    operands: int,
    args: Sequence[Any],
    options: dict[str, Any],
) -> Variant:
    def asked(member: str, default: object = None) -> Any:
        found = getattr(variant, member, default)
        return found(*args, **options) if callable(found) else found

    geometry = asked("launch")
    if not (isinstance(geometry, tuple | list) and len(geometry) == 2 and isinstance(geometry[1], int | np.integer)):
        raise ArgumentError(f"`launch` must give (blocks, threads), with a fixed number of threads, not {geometry!r}.")
    read = tuple(_read_parameter(each, numbers) for each in parameters)
    if any(TensorParameter(k) not in read for k in range(operands, len(numbers))):
        raise ArgumentError("`parameters` must list every result, or nothing could write it.")
    condition, entry = _read_condition(asked("condition", True)), str(asked("entry"))
    result = Variant(condition, variant.source, entry, read_size(geometry[0]), int(geometry[1]), read)
    if result.problem:
        raise OptionError(f"{result.problem}.")
    return result


def _read_parameter(value: Any, numbers: dict[g.Node, int]) -> TensorParameter | Size | float:
    if isinstance(value, Tensor) and value.weak:
        raise ArgumentError(
            "a parameter can be made from sizes only by + - * // % **. Work out the rest in the kernel."
        )
    if isinstance(value, Tensor):
        return TensorParameter(numbers[value.node])
    if isinstance(value, float | np.floating):
        return float(value)
    if not isinstance(value, SymbolicSize | int | np.integer):
        raise ArgumentError(f"a parameter must be a tensor, a size or a number, not {value!r}.")
    return read_size(value)


def _read_condition(value: Any) -> Condition:
    if isinstance(value, bool | np.bool_):
        return ALWAYS if value else NEVER
    if not isinstance(value, Tensor):
        raise ArgumentError(f"`condition` must give a truth value, not {value!r}.")
    known: dict[g.Node, Any] = {}
    for node in g.sort_nodes([value.node]):
        known[node] = _meaning(node, [known[arg] for arg in node.args])
    if not isinstance(found := known[value.node], Condition):
        raise ArgumentError("`condition` must give a truth value.")
    return found


def _meaning(node: g.Node, args: list[Any]) -> Size | Condition:
    match node, args:
        case g.SizeValue(size=size), _:
            return size
        case g.Literal(value=value), _ if node.dtype in (bool_, int64) and not node.shape:
            return _read_condition(bool(value)) if node.dtype is bool_ else as_size(int(value))
        case g.Elementwise(op="less" | "less_equal" as op), [Size() as a, Size() as b]:
            return at_most(a, b - int(op == "less"))
        case g.Elementwise(op="equal" | "not_equal" as op), [Size() as a, Size() as b]:
            return equal(a, b) if op == "equal" else ~equal(a, b)
        case g.Elementwise(op="bitwise_and" | "bitwise_or" as op), [Condition() as p, Condition() as q]:
            return p & q if op == "bitwise_and" else p | q
        case g.Elementwise(op="bitwise_invert"), [Condition() as p]:
            return ~p
    raise ArgumentError("`condition` may only compare sizes, and join such comparisons with &, | and ~.")


def _references(
    own: Any, results: Sequence[tuple[Shape, DType]], args: Sequence[Any], options: dict[str, Any]
) -> list[g.Node]:
    if not hasattr(own, "reference"):
        return []
    given = own.reference(*args, **options)
    tensors = [as_tensor(each) for each in (given if isinstance(given, tuple | list) else [given])]
    if len(tensors) != len(results):
        raise ShapeError(f"`reference` gives {len(tensors)} results, but `shape` gives {len(results)}.")
    return [promotion.as_declared(x, *each, "`reference`", "`shape`") for x, each in zip(tensors, results, strict=True)]
