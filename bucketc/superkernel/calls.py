"""Finds an entry's operation, and calls it with the entry's params."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bucketc.errors import ArgumentError, ShapeError
from bucketc.frontend.names import built_in
from bucketc.frontend.spec import Spec
from bucketc.frontend.tensor import OPERATIONS, Tensor, as_tensor, expose
from bucketc.ir.graph.nodes import MAX_RANK

# An attribute never stands for one of these, so `LayerNorm(x, out, 1e-5)` means the epsilon.
_OPTIONAL_TENSORS = ("weight", "bias")
# These are the output's unless an attribute of this type comes, so `ReduceSum(x, out, 1, true)` keeps the axis.
_TYPES: dict[str, Any] = {"dtype": str, "shape": list | tuple}
_SIZED = ("shape", "repetitions", "repeats", "shift", "pad_width", "start", "stop", "num", "n_rows", "n_cols")


def call(
    function: Callable[..., Any], inputs: Sequence[Tensor], first_output: Spec, attributes: Sequence[Any]
) -> list[Tensor]:
    """Attributes go to the parameters that the inputs have left, in order. A dict gives some by name."""
    signature, is_ours = inspect.signature(function), function in built_in().values()
    parameters = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    takes_list = is_ours and parameters[0].name == "arrays" and parameters[0].kind is not parameters[0].VAR_POSITIONAL
    args: list[Any] = [list(inputs)] if takes_list else list(inputs)
    named = {key: value for each in attributes if isinstance(each, Mapping) for key, value in each.items()}
    positional = [p for p in parameters if p.kind is not p.KEYWORD_ONLY]
    rest = [p for p in positional if p.kind is p.VAR_POSITIONAL] * len(attributes)
    left = [p for p in positional[len(args) :] if p.kind is not p.VAR_POSITIONAL] + rest + parameters[len(positional) :]
    left = [p for p in left if p.name not in named and not (is_ours and p.name in _OPTIONAL_TENSORS)]
    plain = [each for each in attributes if not isinstance(each, Mapping)]
    if function is OPERATIONS["matmul"] and len(args) == 2 and [type(each) for each in plain] == [bool, bool]:
        args, plain = [x.mT if is_transposed else x for x, is_transposed in zip(args, plain, strict=True)], []
    for value in plain:
        places = (k for k, p in enumerate(left) if not is_ours or isinstance(value, _TYPES.get(p.name, object)))
        if (place := next(places, None)) is None:
            names = ", ".join(signature.parameters)
            raise ArgumentError(f"{len(inputs)} inputs and {len(plain)} attributes are too many for ({names}).")
        parameter = left.pop(place)
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
            args.append(_value(value, False))
        else:
            named[parameter.name] = value
    for parameter in left if is_ours else ():
        if parameter.name in ("shape", "dtype", "out_dtype"):
            named[parameter.name] = first_output.shape if parameter.name == "shape" else first_output.dtype
    options = {name: _value(value, is_ours and name in _SIZED) for name, value in named.items()}
    args += [options.pop(p.name) for p in positional[len(args) :] if p.kind is p.POSITIONAL_ONLY and p.name in options]
    try:
        signature.bind(*args, **options)
    except TypeError as error:
        names = ", ".join(signature.parameters)
        raise ArgumentError(f"{len(inputs)} inputs and its attributes do not match ({names}): {error}.") from None
    result = function(*args, **options)
    return [as_tensor(each) for each in (result if isinstance(result, tuple | list) else [result])]


def _value(value: Any, is_size: bool, depth: int = 0) -> Any:
    """JSON has no tuples, and spells a size as text."""
    if depth > MAX_RANK:
        raise ShapeError(f"an attribute nests deeper than {MAX_RANK}.")
    if isinstance(value, list | tuple):
        return tuple(_value(each, is_size, depth + 1) for each in value)
    return expose(Spec([value], "bool")._sizes[0]) if is_size and isinstance(value, str) else value
