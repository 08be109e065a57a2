"""Where the arrays that a graph borrows are, so that kernels can read them in place."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

from bucketc.errors import ArgumentError, PlacementError
from bucketc.ir import abi
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Borrowed, Parameter
from bucketc.ir.plan import Plan
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.runtime.arrays.array_view import HOST, ArrayView, dense_view, device_name, dtype_of, span_of
from bucketc.runtime.arrays.libraries import library_of, storage_needed
from bucketc.runtime.devices import CpuDevice, Device


def home_of(graph: Graph) -> int | None:
    """The device that has all the arrays that it borrows, if one has."""
    devices = {_view(x.data, CpuDevice()).device for x in graph.nodes if isinstance(x, Parameter)}
    return devices.pop() if len(devices) == 1 else None


class Constants:
    """The table of a plan's constants, in which the borrowed ones follow their storage.

    The native entry checks the `loans` at each call, and refuses the call if one has moved or shrunk.
    """

    def __init__(self, plan: Plan, owned: Sequence[int], device: Device) -> None:
        places, self._device = {buffer: k for k, buffer in enumerate(plan.constants)}, device
        self._borrowed = {places[buffer]: data for buffer, data in plan.borrowed.items()}
        self.table = (ctypes.c_int64 * len(places))()
        for buffer, address in zip(plan.owned, owned, strict=False):
            self.table[places[buffer]] = address
        self._movable = [k for k, data in self._borrowed.items() if library_of(data.array).exchange]
        self.loans = (abi.Loan * len(self._movable))()
        # GPU kernels count on aligned constants. A weight that is not is copied at each call, which takes Python.
        self._stand_ins: dict[int, ArrayView] = {}
        self.weights = [data.array for data in self._borrowed.values()]
        self.is_settled = not self._borrowed  # Whether the native entry may go by the table.

    def follow(self, stream: int) -> None:
        """Look where the weights are now, and fill their stand-ins."""
        views = {k: _checked_view(data, self._device) for k, data in self._borrowed.items()}
        for k, view in views.items():
            if self._device.code != HOST and view.address % VECTOR_BYTES and (size := len(span_of(view))):
                block = self._stand_ins.setdefault(k, self._stand_ins.get(k) or self._device.reserve(size))
                self._device.copy(block.address, view.address, size, stream)
                view = block
            self.table[k] = view.address
        for at, k in enumerate(self._movable):
            array = self._borrowed[k].array
            exchange = library_of(array).exchange
            assert exchange
            self.loans[at] = abi.Loan(ctypes.addressof(exchange), id(array), views[k].address, storage_needed(array))
        self.is_settled = not self._stand_ins


def _checked_view(borrowed: Borrowed, device: Device) -> ArrayView:
    view, what = _view(borrowed, device), f"the weight {borrowed.name!r}"
    if view.device != device.code:
        raise PlacementError(
            f"{what} is on {device_name(view.device)}, but the function runs on {device_name(device.code)}. "
            "Weights are shared and not copied, so move the model there before it is exported."
        )
    dense = dense_view(None, 0, 0, dtype_of(view), view.shape).strides
    if 0 not in view.shape and any(a != b for a, b, n in zip(view.strides, dense, view.shape, strict=True) if n > 1):
        raise PlacementError(f"{what} must be contiguous. Replace it by a clone.")
    return view


def _view(borrowed: Borrowed, device: Device) -> ArrayView:
    try:
        return library_of(borrowed.array).view(borrowed.array, device, 0)
    except ArgumentError as error:
        raise PlacementError(f"the weight {borrowed.name!r} cannot be read: {error}.") from None
