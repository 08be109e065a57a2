"""`torch.compile(model, backend="bucketc")`: each graph that Dynamo captures becomes one compiled function."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any
from weakref import WeakSet

from bucketc.compiler import compile
from bucketc.errors import OptionError, PlacementError
from bucketc.forking import Lock
from bucketc.importing.torch.captured import NO_ARGUMENT, Captured, capture, refuse_gradients
from bucketc.importing.torch.fallback import with_fallback
from bucketc.importing.torch.library import pytorch
from bucketc.runtime.function import Function

_OPTIONS = ("strategy", "stream_fusion", "executor", "fallback")
_functions, _lock = WeakSet[Function](), Lock()


def backend(
    module: Any, example_inputs: Sequence[Any], *, options: Mapping[str, Any] | None = None, mode: str | None = None
) -> Callable[..., Any]:
    """`options` but "fallback" go to `bucketc.compile`. A `mode` tunes PyTorch's own compiler, and does nothing."""
    if not set(options or ()) <= set(_OPTIONS):
        raise OptionError(f"the bucketc back end takes only the options {', '.join(_OPTIONS)}.")
    own = dict(options or {})
    if not isinstance(falls_back := own.pop("fallback", True), bool):
        raise OptionError(f"fallback must be True or False, not {falls_back!r}.")
    refuse_gradients(module)
    return with_fallback(module, partial(_compiled, own)) if falls_back else _compiled(own, module)


def _compiled(options: Mapping[str, Any], module: Any) -> Callable[..., Any]:
    captured = capture(module)
    device = captured.device
    with pytorch().cuda.device(device) if device.type == "cuda" else nullcontext():
        fn = compile(captured.graph, target=device.type, **options) if captured.graph else None
    if fn:
        with _lock:
            _functions.add(fn)
    has_plain_inputs = not (captured.lengths or captured.host_scalars or NO_ARGUMENT in captured.tensors)
    if fn and captured.outputs is None and has_plain_inputs:
        return lambda *arguments: fn(*[arguments[k] for k in captured.tensors])
    return lambda *arguments: _call(captured, fn, arguments)


def check() -> None:
    """`Function.check` for every graph that the back end has compiled, as `torch.compile` hands none of them out."""
    with _lock:
        functions = list(_functions)
    for fn in functions:
        fn.check()


def _call(captured: Captured, fn: Function | None, arguments: Sequence[Any]) -> Sequence[Any]:
    torch, dims = pytorch(), {dim: read(arguments) for dim, read in captured.dims.items()}

    def empty(length: int) -> Any:
        return torch.empty((length, 0), dtype=torch.uint8, device=captured.device)

    def tensor(k: int) -> Any:
        if k in captured.host_scalars:  # A fill takes its value as a kernel argument, so a CUDA graph can hold it.
            return torch.full((), arguments[k].item(), dtype=arguments[k].dtype, device=captured.device)
        return empty(0) if k == NO_ARGUMENT else arguments[k]

    results = ()
    if fn and captured.graph:
        inputs = [tensor(k) for k in captured.tensors]
        inputs += [empty(dims[dim]) for dim in captured.lengths]
        if written := [arguments[k] for k in captured.written]:
            _check_apart(written, inputs)
        if written and fn.module.plan.takes_out:
            results = fn(*inputs, out=(*[None] * (len(captured.graph.outputs) - len(written)), *written))
            torch.autograd.graph.increment_version(written)
        else:
            results = fn(*inputs)
            for target, value in zip(reversed(written), reversed(results), strict=False):
                target.copy_(value)
    return results if captured.outputs is None else [each(arguments, results, dims) for each in captured.outputs]


def _check_apart(written: Sequence[Any], inputs: Sequence[Any]) -> None:
    """The graph reads each input as it was before the call, where PyTorch would see a write to another."""
    by_memory: dict[int, list[Any]] = {}
    for tensor in inputs:
        by_memory.setdefault(tensor.untyped_storage().data_ptr(), []).append(tensor)
    for tensor in written:
        sharing = by_memory[tensor.untyped_storage().data_ptr()]
        if len(sharing) > 1 and sum(_overlap(_span(tensor), _span(other)) for other in sharing) > 1:
            raise PlacementError("the model writes to an input whose memory overlaps another's. Pass a clone of one.")


def _span(tensor: Any) -> range:
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
    return range(tensor.data_ptr(), tensor.data_ptr() + (last + 1) * tensor.element_size() * bool(tensor.numel()))


def _overlap(a: range, b: range) -> bool:
    return max(a.start, b.start) < min(a.stop, b.stop)
