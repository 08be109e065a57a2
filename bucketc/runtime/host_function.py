"""A function for the CPU, whose plain calls go from the interpreter straight to native code."""

from __future__ import annotations

import ctypes
import inspect
from collections.abc import Callable
from functools import cache, partial
from types import MethodType
from typing import Any

import numpy as np

from bucketc.ir import abi
from bucketc.runtime import llvm
from bucketc.runtime.arrays.libraries import NUMPY, ArrayLibrary
from bucketc.runtime.function import Function, Listener


class _WithWays(Function):
    """Its Python way of calling notes how the shortcut may do the same."""

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._ways: dict[type, tuple[Any, ...]] = {}

    def _listen(self, listener: Listener) -> None:
        super()._listen(listener)
        self._ways.clear()

    def _unlisten(self, listener: Listener) -> None:
        super()._unlisten(listener)
        self._routes.clear()  # The next call finds the way again.

    def _attempt(self, inputs: tuple[Any, ...]) -> Any:
        if not (way := self._ways.get(type(inputs[0]))):
            return super()._attempt(inputs)
        try:
            result = self._enter(way[0], inputs, (), way[2], way[3], 0, 0)
        except (MemoryError, RuntimeError):
            return None
        return result if type(result) is not int else self._unless_run(result)

    def _raise(self, status: int) -> None:
        raise self._failure(status)

    def _add_route(self, library: ArrayLibrary, kind: type) -> None:
        super()._add_route(library, kind)
        if kind in self._ways or kind not in self._routes or self._listeners:
            return
        allocators: list[Callable[..., Any]]
        if library.exchange:
            exchange, allocators = library.exchange, [library.allocator(x, self._device) for x in self._dtypes]
        elif library is NUMPY and all(each.dtype.is_numpys for each in (*self._plan.inputs, *self._plan.outputs)):
            exchange, allocators = (
                _numpy_exchange(self._entry),
                [partial(np.empty, dtype=x.dtype) for x in self._dtypes],
            )
        else:
            return
        self._ways[kind] = self._address(), (), tuple(allocators), ctypes.addressof(exchange), 0, int(abi.Out.ALLOCATE)


class HostFunction(_WithWays):
    __doc__ = Function.__doc__
    __slots__ = ("__call__",)  # The interpreter looks for it on the type, and a slot is the quickest way from there.
    __signature__ = inspect.signature(MethodType(Function.__call__, object()))

    def _start_afresh(self) -> None:
        super()._start_afresh()
        _numpy_exchange(self._entry)  # Linking takes a lock, which a call must not hold when another thread forks.
        twin = self._twin(_WithWays)  # Holding this function instead would be a cycle, and free it late.
        assert isinstance(twin, _WithWays)
        state = self._ways, self._enter, twin, twin._raise
        self.__call__ = llvm.bound_function(self._entry, abi.CALL, state)  # type: ignore[method-assign]

    def __copy__(self) -> Function:
        twin = super().__copy__()
        twin.__call__ = self.__call__  # type: ignore[method-assign]
        return twin


@cache
def _numpy_exchange(entry: bytes) -> abi.Exchange:
    return abi.Exchange(id(np.ndarray), 0, llvm.address_in(entry, abi.NUMPY_VIEW), 0, 0)
