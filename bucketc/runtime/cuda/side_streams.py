"""The CUDA streams and events that a plan uses beside the caller's stream."""

from __future__ import annotations

import ctypes
import threading
from typing import Any

from bucketc.errors import DeviceError
from bucketc.ir.plan import Plan
from bucketc.runtime.devices import Device, function_address

_UNKNOWN_ERROR = 999  # CUresult


class SideStreams:
    """Each thread has a set for each stream that it calls on.

    So no other call records its events meanwhile, and a capture of one stream draws in no work of another.
    """

    def __init__(self, plan: Plan, device: Device) -> None:
        counts, local = (plan.stream_count - 1, len(plan.awaited) + 1), threading.local()

        def find(stream: int, place: int) -> int:
            sets: dict[int, tuple[Any, object]] = vars(local).setdefault("sets", {})
            if stream not in sets:
                try:
                    handles, owner = device.new_streams(*counts)
                except DeviceError:  # It cannot pass through native code.
                    return _UNKNOWN_ERROR
                sets[stream] = (ctypes.c_int64 * len(handles))(*handles), owner
            ctypes.c_int64.from_address(place).value = ctypes.addressof(sets[stream][0])
            return 0

        self._callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int64, ctypes.c_int64)(find)
        self.address = function_address(self._callback)
