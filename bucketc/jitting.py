"""`jit`: a function that is traced and compiled when it is first called with each kind of arguments."""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from types import MethodType
from typing import Any, overload

from bucketc.compiler import compile
from bucketc.errors import ArgumentError, OptionError, ShapeError
from bucketc.forking import Lock
from bucketc.frontend.context import is_tracing
from bucketc.frontend.pytrees import Leaves, Tree, flatten
from bucketc.frontend.spec import Spec
from bucketc.frontend.trace_call import is_fixed, trace_call
from bucketc.ir.graph.nodes import Input, input_like
from bucketc.options import DynamicDims
from bucketc.runtime import arguments
from bucketc.runtime.arrays.array_view import HOST, dtype_of
from bucketc.runtime.arrays.libraries import library_of
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import CpuDevice
from bucketc.runtime.function import Function

_OPTIONS = ("target", "arch", "strategy", "stream_fusion", "executor")
_MANY_VALUES = 8  # Of one fixed argument, at which the user is told that each has cost a compile.

Shapes = Mapping[str, Sequence[int | str]]


@overload
def jit(
    fn: Callable[..., Any], *, shapes: Shapes | None = None, dynamic_dims: DynamicDims = None, **options: Any
) -> Jitted: ...
@overload
def jit(
    fn: None = None, *, shapes: Shapes | None = None, dynamic_dims: DynamicDims = None, **options: Any
) -> Callable[[Callable[..., Any]], Jitted]: ...
def jit(fn: Any = None, *, shapes: Shapes | None = None, dynamic_dims: DynamicDims = None, **options: Any) -> Any:
    """A decorator. It compiles at the first call for each set of dtypes, ranks and device, for all sizes at once.

    `shapes` maps an argument's name to its shape, as in a `Spec`. Any other axis is dynamic, and is named as `x_0` is.
    A Python float is a run-time value; an int, a bool, a string or None is fixed. `options` are those of `compile`.
    """
    if fn is None:
        return functools.partial(jit, shapes=shapes, dynamic_dims=dynamic_dims, **options)
    return Jitted(fn, shapes, dynamic_dims, options)


@dataclass(frozen=True)
class _Compiled:
    function: Function
    inputs: tuple[str, ...]  # The leaves that it takes.
    result: Callable[[Any], Any] | None  # Makes what the user's function returned, unless that is the result itself.
    floats: Mapping[str, str]  # Those whose values the trace needed, in hexadecimal.


class _Shortcut:
    """For calls whose arguments have the same types and names. The native entry checks the rest, or refuses.

    `take(args, kwargs)` gives such a call's inputs and what is `known` for its fixed values, and False for any other.
    It is written out as one expression, since loops over the arguments would take as long as a small call.
    """

    def __init__(self, places: Sequence[int | str], types: Sequence[type], inputs: Sequence[int], fixed: Sequence[int]):
        self.known: dict[tuple[Any, ...], list[_Compiled]] = {}
        self.form = places, types
        keywords = [place for place in places if isinstance(place, str)]
        values = [f"{'kwargs' if place in keywords else 'args'}[{place!r}]" for place in places]
        tests = [f"len(args) == {len(places) - len(keywords)}", f"len(kwargs) == {len(keywords)}"]
        tests += [f"{keyword!r} in kwargs" for keyword in keywords]
        tests += [f"type({value}) is type{k}" for k, value in enumerate(values)]
        taken, key = ("".join(f"{values[k]}, " for k in each) for each in (inputs, fixed))
        text = f"lambda args, kwargs: {' and '.join(tests)} and (({taken}), known.get(({key}), ()))"
        self.take = eval(text, {"known": self.known} | {f"type{k}": each for k, each in enumerate(types)})


class Jitted:
    """What `jit` returns. `functions` lists what it has compiled."""

    def __init__(self, fn: Any, shapes: Shapes | None, dynamic_dims: DynamicDims, options: Mapping[str, Any]) -> None:
        if not callable(fn):
            raise ArgumentError(f"jit takes a function, not {type(fn).__name__}. Give its options by name.")
        if unknown := [name for name in options if name not in _OPTIONS]:
            raise OptionError(f"jit has no option {unknown[0]!r}. It has shapes, dynamic_dims, {', '.join(_OPTIONS)}.")
        functools.update_wrapper(self, fn, updated=())
        self._fn, self._signature, self._dims, self._options = fn, inspect.signature(fn), dynamic_dims, options
        self._shapes = _read_shapes(shapes, self._signature)
        self.functions: list[Function] = []
        self._compiled: dict[Hashable, list[_Compiled]] = {}
        self._shortcuts: list[_Shortcut] = []
        self._values: dict[str, set[object]] = {}
        self._lock = Lock()

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        for shortcut in self._shortcuts:
            if taken := shortcut.take(args, kwargs):
                for each in taken[1]:
                    if (result := each.function._attempt(taken[0])) is not None:
                        return each.result(result) if each.result else result
        return self._call(args, kwargs)

    def __get__(self, owner: object, kind: object = None) -> Any:
        return self if owner is None else MethodType(self, owner)

    def __reduce__(self) -> str:
        """By name, as a function is."""
        return str(self._fn.__qualname__)

    def __repr__(self) -> str:
        return f"<bucketc.jit of {getattr(self._fn, '__name__', 'a function')}, compiled {len(self.functions)} times>"

    def _call(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if is_tracing():
            return self._fn(*args, **kwargs)
        try:
            bound = self._signature.bind(*args, **kwargs)
        except TypeError as error:
            raise ArgumentError(f"the arguments do not match the parameters {self._signature}: {error}.") from None
        leaves, tree = flatten(bound.arguments)
        kinds = {name: _kind(name, value) for name, value in leaves.items()}
        key = tree, *kinds.values()
        if not (compiled := self._find(key, leaves)):
            with self._lock:
                compiled = self._find(key, leaves) or self._compile(key, bound, tree, leaves, kinds)
        result = compiled.function(*(leaves[name] for name in compiled.inputs))
        if len(leaves) == len(bound.arguments) == len(args) + len(kwargs) and leaves.keys() == bound.arguments.keys():
            self._add_shortcut(compiled, [*bound.arguments], len(args), leaves)
        return compiled.result(result) if compiled.result else result

    def _find(self, key: Hashable, leaves: Leaves) -> _Compiled | None:
        found = self._compiled.get(key, ())
        return next((x for x in found if all(leaves[name].hex() == text for name, text in x.floats.items())), None)

    def _compile(
        self, key: Hashable, bound: inspect.BoundArguments, tree: Tree, leaves: Leaves, kinds: Mapping[str, Any]
    ) -> _Compiled:
        arrays = {name: kind for name, kind in kinds.items() if isinstance(kind, _ArrayKind)}
        nodes = [kind.node((), self._spec(name, kind)._sizes, kind.dtype, name) for name, kind in arrays.items()]
        traced = trace_call(self._fn, bound, tree, leaves, nodes)
        gpu = next((kind.device for kind in arrays.values() if kind.device != HOST), None)
        target = {} if "arch" in self._options or not arrays else {"target": "cuda" if gpu else "cpu"}
        dims = _without_absent(self._dims, {dim.name for dim in traced.graph.dims}, self._shapes)
        with CudaDevice(gpu >> 32).made_current() if gpu else nullcontext():
            function = compile(traced.graph, dims, **{**target, **self._options})
        inputs = tuple(node.name for node in traced.graph.inputs)
        fixed = {name: value for name, value in leaves.items() if name not in inputs}
        floats = {name: value.hex() for name, value in fixed.items() if type(value) is float}
        self.functions.append(function)
        self._compiled.setdefault(key, []).append(compiled := _Compiled(function, inputs, traced.result, floats))
        for name, value in fixed.items():
            self._count(name, value)
        return compiled

    def _spec(self, name: str, kind: _ArrayKind) -> Spec:
        shape = self._shapes.get(name, [f"{_as_identifier(name)}_{k}" for k in range(kind.rank)])
        if len(shape) != kind.rank:
            raise ShapeError(f"argument {name!r} has rank {kind.rank}, but `shapes` gives it {tuple(shape)}.")
        return Spec(tuple(shape), kind.dtype)

    def _count(self, name: str, value: object) -> None:
        seen = self._values.setdefault(name, set())
        if value not in seen and len(seen) == _MANY_VALUES - 1:
            advice = (
                "It is fixed because the function needs its value, as in an `if` or for a norm's eps."
                if type(value) is float
                else "Pass a number that changes as a float or an array, and take a size from an array's shape."
            )
            message = f"argument {name!r} has had {_MANY_VALUES} values, and each new one costs a compile. {advice}"
            warnings.warn(message, UserWarning, stacklevel=5)
        seen.add(value)

    def _add_shortcut(self, compiled: _Compiled, names: list[str], positional: int, leaves: Leaves) -> None:
        if compiled.floats or not compiled.inputs:  # Equal floats, such as 0.0 and -0.0, may differ.
            return
        inputs, fixed = list(map(names.index, compiled.inputs)), [k for k, x in enumerate(names) if is_fixed(leaves[x])]
        places, types = (*range(positional), *names[positional:]), tuple(type(leaves[name]) for name in names)
        if not (shortcut := next((each for each in self._shortcuts if each.form == (places, types)), None)):
            self._shortcuts.append(shortcut := _Shortcut(places, types, inputs, fixed))
        known = shortcut.known
        others = known.get(values := tuple(leaves[names[k]] for k in fixed), [])
        known[values] = [compiled, *(each for each in others if each is not compiled)]


@dataclass(frozen=True)
class _ArrayKind:
    dtype: Any
    rank: int
    device: int
    node: type[Input] = field(compare=False)  # The first call's memory format is taken for the usual one.


def _kind(name: str, value: object) -> Hashable:
    """What decides whether code that was compiled for one argument suits another."""
    if type(value) is float:
        return float
    if is_fixed(value):
        return type(value), value
    with arguments.about(f"argument {name!r}"):
        if not (hasattr(value, "__dlpack__") or hasattr(value, "dtype")):
            raise ArgumentError(
                "jit takes arrays, floats, ints, bools, strings and None, and tuples, lists and dicts of those, "
                f"not {type(value).__name__}"
            )
        view = library_of(value).view(value, CpuDevice(), 0)
        return _ArrayKind(dtype_of(view), len(view.shape), view.device, input_like(view.shape, view.strides))


def _as_identifier(name: str) -> str:
    return "".join(each if f"_{each}".isidentifier() else f"_{ord(each):x}_" if each != "." else "_" for each in name)


def _read_shapes(shapes: Shapes | None, signature: inspect.Signature) -> Shapes:
    if not isinstance(shapes, Mapping | None):
        raise ArgumentError(f"shapes maps arguments' names to shapes, as in {{'x': ('M', 768)}}, not {shapes!r}.")
    for name, shape in (shapes or {}).items():
        if not isinstance(name, str) or name.partition(".")[0] not in signature.parameters:
            raise OptionError(f"shapes names {name!r}, but the parameters are {', '.join(signature.parameters)}.")
        with arguments.about(f"shapes[{name!r}]"):
            Spec(shape, "bool")
    return dict(shapes or {})


def _without_absent(dims: DynamicDims, present: set[str], shapes: Shapes) -> DynamicDims:
    """A dimension of an optional argument is not in every graph."""
    sizes = (size for shape in shapes.values() for size in Spec(shape, "bool")._sizes)
    absent = {atom.name for size in sizes for atom in size.all_atoms} - present
    return {name: each for name, each in dims.items() if name not in absent} if isinstance(dims, Mapping) else dims
