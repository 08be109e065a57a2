"""Stand-ins for arrays that a GPU cannot use where they are: on the host, or at an address inside an element."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np

from bucketc.ir.abi import BY_VALUE
from bucketc.ir.dtypes import as_dtype, uint8
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.runtime.arrays.array_view import HOST, ArrayView, dtype_of, numpy_of_view, span_of
from bucketc.runtime.devices import Device


def is_misaligned(view: ArrayView) -> bool:
    return bool(view.address % dtype_of(view).itemsize)


def stand_in(view: ArrayView, is_input: bool, device: Device, stream: int) -> ArrayView:
    """The view itself if kernels can use it."""
    if view.device == BY_VALUE:
        return view
    if view.device != device.code:
        host = numpy_of_view(view)
        return device.upload(host, stream) if is_input else device.empty(view.shape, as_dtype(host.dtype), stream)
    if device.code == HOST or not is_misaligned(view):
        return view
    span = span_of(view)
    block = device.empty((len(span),), uint8, stream)
    device.copy(block.address, span.start, len(span), stream)
    return view._replace(owner=block.owner, address=block.address + view.address - span.start)


def stage_together(views: Sequence[ArrayView], device: Device, stream: int) -> list[ArrayView]:
    """For a list of operations. Each stretch of host memory is copied once, so what overlaps here overlaps there."""
    spans = {k: span_of(view) for k, view in enumerate(views) if view.device != device.code}
    stretches: list[tuple[int, int, list[int]]] = []
    for k, span in sorted(spans.items(), key=lambda item: (item[1].start, item[1].stop)):
        if stretches and span.start < stretches[-1][1]:
            start, end, members = stretches.pop()
            stretches.append((start, max(end, span.stop), [*members, k]))
        else:
            stretches.append((span.start, span.stop, [k]))
    placed = list(views)
    for low, high, members in stretches:
        widest = max((views[k] for k in members), key=lambda view: dtype_of(view).itemsize)
        lead = (low - widest.address % dtype_of(widest).itemsize) % VECTOR_BYTES
        data = np.zeros(lead + high - low, np.uint8)
        ctypes.memmove(data.ctypes.data + lead, low, high - low)
        copy = device.upload(data, stream)
        for k in members:
            address = copy.address + lead + views[k].address - low
            placed[k] = views[k]._replace(owner=copy.owner, address=address, device=device.code)
    return placed
