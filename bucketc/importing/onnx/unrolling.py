"""ONNX's `Scan`, as one copy of its body for each step. So their number must be fixed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bucketc.errors import FormatError, UnsupportedError
from bucketc.frontend.operations import indexing, joining
from bucketc.frontend.operations.views import read_axes
from bucketc.frontend.tensor import Tensor

MAX_STEPS = 1024


def unrolled_scan(
    step: Callable[[list[Tensor]], Sequence[Any]], inputs: Sequence[Tensor], options: Mapping[str, Any]
) -> list[Any] | None:
    """`step` runs the body. The result is None if that gives something other than tensors."""

    def each(name: str, count: int) -> list[int]:
        return list(options.get(name) or [0] * count)

    if not 0 < (count := options["num_scan_inputs"]) <= len(inputs):
        raise FormatError(f"it cannot scan {count} of {len(inputs)} inputs.")
    state, scanned, rows = list(inputs[:-count]), inputs[-count:], []
    axes = [read_axes((axis,), x.ndim)[0] for x, axis in zip(scanned, each("scan_input_axes", count), strict=True)]
    length, *others = (x.node.shape[axis].value for x, axis in zip(scanned, axes, strict=True))
    if not length or length > MAX_STEPS or any(other != length for other in others):
        raise UnsupportedError(f"the number of steps must be fixed, from 1 to {MAX_STEPS}.")
    for k in range(length):
        places = (length - 1 - k if is_back else k for is_back in each("scan_input_directions", count))
        slices = [indexing.take(x, at, axis=axis) for x, at, axis in zip(scanned, places, axes, strict=True)]
        results = step([*state, *slices])
        if not all(isinstance(x, Tensor) for x in results):
            return None
        rows.append(results[len(state) :])
        state = list(results[: len(state)])
    layouts = (each(f"scan_output_{name}", len(rows[0])) for name in ("axes", "directions"))
    columns = zip(zip(*rows, strict=True), *layouts, strict=True)
    return [*state, *(joining.stack(column[:: -1 if is_back else 1], axis=axis) for column, axis, is_back in columns)]
