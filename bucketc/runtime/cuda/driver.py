"""The few calls of the CUDA driver API that bucketc makes itself."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from bucketc.errors import DeviceError
from bucketc.forking import no_fork

NO_DEVICE = 100
_NO_TIMING, _RELAXED_CAPTURE, _CAPTURING = 2, 2, 1


class NoGpuError(DeviceError):
    """There is no NVIDIA driver or no GPU, as opposed to one that does not work."""


@cache
@no_fork()
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise NoGpuError("no NVIDIA driver was found (libcuda.so.1).") from error
    status = library.cuInit(0)
    if status == NO_DEVICE:
        raise NoGpuError("the NVIDIA driver sees no GPU. Check CUDA_VISIBLE_DEVICES.")
    if status:
        raise DeviceError(f"the NVIDIA driver failed to start: {_name(library, status)}.")
    return library


def _name(library: ctypes.CDLL, status: int) -> str:
    text = ctypes.c_char_p()
    library.cuGetErrorName(status, ctypes.byref(text))
    return (text.value or b"an unknown error").decode() + f" ({status})"


def error_name(status: int) -> str:
    return _name(_library(), status)


def try_call(name: str, *args: Any) -> int:
    """Ints are passed as 64-bit words, which suits handles, sizes and C's ints alike."""
    return int(getattr(_library(), name)(*(ctypes.c_int64(arg) if isinstance(arg, int) else arg for arg in args)))


def call(name: str, *args: Any) -> None:
    if status := try_call(name, *args):
        raise DeviceError(f"{name} failed: {error_name(status)}.")


def query(name: str, *args: Any) -> int:
    """Call a function that gives its result through its first argument."""
    result = ctypes.c_int64()
    call(name, ctypes.byref(result), *args)
    return result.value


def address(name: str) -> int:
    return ctypes.cast(getattr(_library(), name), ctypes.c_void_p).value or 0


def cuda_version() -> tuple[int, int]:
    """The newest CUDA that the driver runs."""
    number = query("cuDriverGetVersion")
    return number // 1000, number % 1000 // 10


@contextmanager
def current(context: int) -> Iterator[None]:
    call("cuCtxPushCurrent_v2", context)
    try:
        yield
    finally:
        query("cuCtxPopCurrent_v2")


@contextmanager
def beside_captures() -> Iterator[None]:
    """Meanwhile this thread may free and wait, which would otherwise end any capture that is under way."""
    mode = ctypes.byref(ctypes.c_int(_RELAXED_CAPTURE))
    call("cuThreadExchangeStreamCaptureMode", mode)
    try:
        yield
    finally:
        call("cuThreadExchangeStreamCaptureMode", mode)


def new_event() -> int:
    return query("cuEventCreate", _NO_TIMING)


class CaptureInfo(NamedTuple):
    number: int  # No other capture of the process has it.
    graph: int


def capture_of(stream: int) -> CaptureInfo | None:
    if stream in (0, 1):  # The legacy default stream cannot be captured.
        return None
    status, number, graph = ctypes.c_int(), ctypes.c_int64(), ctypes.c_int64()
    call("cuStreamGetCaptureInfo_v2", stream, *map(ctypes.byref, (status, number, graph)), 0, 0)
    return CaptureInfo(number.value, graph.value) if status.value == _CAPTURING else None
