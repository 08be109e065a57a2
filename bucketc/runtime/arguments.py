"""Sorts out a call's arguments, and says exactly what is wrong with them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, DTypeError, Error, OutOfMemoryError, PlacementError, ShapeError
from bucketc.ir.abi import BY_VALUE
from bucketc.ir.graph.nodes import evaluate_shape
from bucketc.ir.plan import Plan
from bucketc.runtime.arrays.array_view import HOST, ArrayView, device_name, dtype_of, numpy_of_view
from bucketc.runtime.arrays.dlpack import Array
from bucketc.runtime.arrays.libraries import ByValue
from bucketc.symbolic.sizes import Atom

_MAX_OVERLAP_WORK: Any = 100_000  # NumPy takes any count, though its type stubs do not.


def split_mapping(values: Sequence[Any], named: Mapping[str, Any]) -> tuple[Sequence[Any], Mapping[str, Any]]:
    """A mapping after the positional arguments counts as keywords."""
    if not values or not isinstance(values[-1], Mapping):
        return values, named
    if repeated := [name for name in values[-1] if name in named]:
        raise ArgumentError(f"{repeated[0]!r} is given twice.")
    return values[:-1], {**values[-1], **named}


def in_order(
    plan: Plan, arrays: Sequence[Any], named: Mapping[str, Any], draw: Callable[[], Any] | None = None
) -> list[Any]:
    """`draw` gives the last, if that is left out."""
    arrays, named = split_mapping(arrays, named)
    names = [node.name for node in plan.signature.inputs]
    usage = f"The function takes {', '.join(map(repr, names)) or 'no arguments'}."
    if len(arrays) > len(names):
        raise ArgumentError(f"{len(arrays)} arguments are too many. {usage}")
    if draw and len(arrays) < len(names) and names[-1] not in named:
        named = {**named, names[-1]: draw()}
    for name in named:
        if name not in names[len(arrays) :]:
            raise ArgumentError(f"argument {name!r} is {'given twice' if name in names else 'unknown'}. {usage}")
    if missing := [name for name in names[len(arrays) :] if name not in named]:
        raise ArgumentError(f"argument {missing[0]!r} is missing. {usage}")
    inputs = [*arrays, *(named[name] for name in names[len(arrays) :])]
    for k in (buffer.number for buffer in plan.by_value):
        inputs[k] = _as_float(names[k], inputs[k])
    return inputs


def _as_float(name: str, value: Any) -> ByValue:
    if not (isinstance(value, int | float) or getattr(value, "shape", None) == ()):
        raise ArgumentError(f"argument {name!r} must be a Python float, not {type(value).__name__}.")
    return ByValue(np.asarray(value) if isinstance(value, Array) else value)


def out_arrays(plan: Plan, out: Any) -> tuple[Any, ...]:
    arrays = () if out is None else tuple(out) if isinstance(out, tuple | list) else (out,)
    if out is not None and not plan.takes_out:
        raise ArgumentError("out cannot be given, as the shape of a result comes from data.")
    if out is not None and len(arrays) != len(plan.outputs):
        raise ArgumentError(f"out holds {len(arrays)} arrays, but the function has {len(plan.outputs)} results.")
    return arrays


def labels(plan: Plan) -> list[str]:
    """What messages call each input, then each output."""
    if (streams := plan.streams) and streams.operations:
        inputs = [streams.label(operation, k) for operation in streams.operations for k in operation.inputs]
        return inputs + [streams.label(operation, k) for operation in streams.operations for k in operation.outputs]
    outputs = [f"out[{k}]" for k in range(len(plan.outputs))] if plan.returns_tuple else ["out"]
    return [*(f"argument {node.name!r}" for node in plan.signature.inputs), *outputs]


@contextmanager
def about(label: str) -> Iterator[None]:
    try:
        yield
    except (ArgumentError, DTypeError) as error:
        raise type(error)(f"{label}: {str(error).rstrip('.')}.") from None


def stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    # Past the three special handles, a stream is an address, and none lies in the first pages.
    if isinstance(handle, bool) or not isinstance(handle, int) or not (0 <= handle <= 2 or 1 << 16 <= handle < 1 << 63):
        raise ArgumentError(f"stream must be a PyTorch or CuPy stream, or a CUDA stream's handle, not {stream!r}.")
    return handle


def check(plan: Plan, views: Sequence[ArrayView], device: int) -> dict[Atom, int]:
    """The dimensions' values, given the views of the inputs and of any `out` arrays."""
    dtypes = []
    for label, view in zip(labels(plan), views, strict=False):
        if view.device not in (device, HOST, BY_VALUE):
            advice = (
                "Move it to the host, or compile with target='cuda'"
                if device == HOST
                else "Move it, or compile with its GPU current"
            )
            raise PlacementError(
                f"{label} is on {device_name(view.device)}, but the function runs on {device_name(device)}. {advice}."
            )
        with about(label):
            dtypes.append(dtype_of(view))
    count = len(plan.inputs)
    values = plan.signature.bind([(view.shape, dtype) for view, dtype in zip(views[:count], dtypes, strict=False)])
    for label, view, dtype, buffer in zip(
        labels(plan)[count:], views[count:], dtypes[count:], plan.outputs, strict=False
    ):
        if dtype is not buffer.dtype:
            raise DTypeError(f"{label} has dtype {dtype}, but the result has {buffer.dtype}.")
        if view.shape != (shape := evaluate_shape(buffer.shape, values)):
            raise ShapeError(f"{label} has shape {view.shape}, but the result has {shape}.")
    return values


def check_apart(plan: Plan, outputs: Sequence[ArrayView]) -> None:
    """Each element of the `out` arrays must have memory of its own, within one part."""
    named = list(zip(labels(plan)[len(plan.inputs) :], outputs, strict=False))
    for part in plan.parts if outputs else ():
        _check_apart([named[buffer.number] for buffer in part.outputs if 0 not in outputs[buffer.number].shape])


def _check_apart(named: Sequence[tuple[str, ArrayView]]) -> None:
    for label, view in named:
        reach = dtype_of(view).itemsize
        for stride, size in sorted((abs(s), n) for s, n in zip(view.strides, view.shape, strict=True) if n > 1):
            if stride < reach:
                raise PlacementError(
                    f"{label} may overlap itself: it has shape {view.shape} and byte strides {view.strides}."
                )
            reach += stride * (size - 1)
    for (first, a), (second, b) in combinations(named, 2):
        try:
            shared = a.device == b.device and np.shares_memory(
                numpy_of_view(a), numpy_of_view(b), max_work=_MAX_OVERLAP_WORK
            )
        except np.exceptions.TooHardError:
            shared = True
        if shared:
            raise PlacementError(f"{first} and {second} may overlap each other.")


def out_of_memory(error: Exception, device: int) -> Exception | None:
    """If an allocator's error means that memory ran out, one that says what to do."""
    from_torch = type(error).__name__ == "OutOfMemoryError" and isinstance(error, RuntimeError)
    if isinstance(error, Error) or not (
        from_torch or isinstance(error, MemoryError) or "can't allocate memory" in str(error)
    ):
        return None
    theirs: Any = type(error)
    kind = _also(theirs) if from_torch else OutOfMemoryError
    return kind(
        f"there is not enough memory for this call on {device_name(device)}. Free some, use a smaller batch, "
        f"or pass out= to reuse an array. The allocator said: {error}"
    )


@cache
def _also(theirs: type[Exception]) -> type[Exception]:
    """So that code which backs off on PyTorch's own error keeps working."""
    return type("OutOfMemoryError", (OutOfMemoryError, theirs), {})
