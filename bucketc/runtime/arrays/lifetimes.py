"""The one rule for lifetimes: what a launch touches stays valid until it, or the graph that captured it, is done.

Most calls need nothing for that. PyTorch and CuPy reuse freed memory in the order of their current stream, so a launch
on that stream is safe, and the native entry makes such calls alone. Every other call takes a `Lease`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from bucketc.errors import PlacementError
from bucketc.ir.dtypes import DType
from bucketc.runtime.arrays.array_view import HOST, ArrayView
from bucketc.runtime.arrays.libraries import DLPACK, ArrayLibrary, library_of
from bucketc.runtime.cuda.keeper import Capture, Memory
from bucketc.runtime.devices import Device

Allocator = Callable[[tuple[int, ...]], tuple[Any, ...]]


def stream_of(arrays: Sequence[Any]) -> int:
    """Where work on the arrays goes, unless the caller says."""
    return next((own for each in arrays if (own := library_of(each).current_stream(each)) is not None), 0)


def allocator(library: ArrayLibrary, dtype: DType, device: Device, stream: int) -> Allocator:
    """It gives views whose owners are the library's arrays."""

    def allocate(shape: tuple[int, ...]) -> tuple[Any, ...]:
        array = library.empty(shape, dtype, device, stream)
        return array, *library.view(array, device, stream)[1:]

    return allocate


class Lease:
    """One call's claim on memory. A named stream is one that the caller passed as `stream=`."""

    def __init__(self, device: Device, stream: int, is_named: bool) -> None:
        self._device, self._stream, self._is_named = device, stream, is_named
        self._capture: Capture | None = None

    @property
    def is_captured(self) -> bool:
        return self._capture is not None

    @contextmanager
    def covering(
        self, arrays: Sequence[Any], views: Sequence[ArrayView], weights: Sequence[Any], own: object
    ) -> Iterator[None]:
        """Around launches that use the arrays, the weights, and what is the function's `own`."""
        device, stream, keeper = self._device, self._stream, self._device.keeper
        if not keeper:
            yield
            return
        homes = [library_of(each).current_stream(each) for each in (*arrays, *weights[:1])]
        producers = [home for home in dict.fromkeys(homes) if home is not None and home != stream]
        for producer in producers:
            device.order(producer, stream)
        self._capture = keeper.capture_of(stream)
        if self._capture and any(view.device == HOST for view in views):
            raise PlacementError("a call that is captured in a CUDA graph cannot take arrays on the host. Move them.")
        try:
            yield
        finally:
            given = [(library_of(x), view, home) for x, view, home in zip(arrays, views, homes, strict=False)]
            if self._capture:
                self._capture.hold([own])
                for library, view, _ in given:
                    self._give_to_graph(library, view)
            else:
                blocks = [
                    library.memory_of(view)
                    for library, view, home in given
                    if view.device == device.code and (self._is_named or home != stream)
                ]
                if blocks or (weights and homes[-1] != stream):
                    keeper.hold(stream, [*blocks, Memory(own, 0, 0)])
        for producer in () if self._is_named else producers:  # No library was told to expect the work elsewhere.
            if keeper.capture_of(producer) is self._capture:
                device.order(stream, producer)

    def allocators(self, libraries: Sequence[ArrayLibrary], dtypes: Sequence[DType]) -> tuple[Allocator, ...]:
        """For each result, and last for scratch. What they allocate is the stream's, so only a graph needs more."""
        plain = [allocator(*each, self._device, self._stream) for each in zip(libraries, dtypes, strict=True)]
        if not (capture := self._capture):
            return tuple(plain)

        def result(library: ArrayLibrary, allocate: Allocator, shape: tuple[int, ...]) -> tuple[Any, ...]:
            self._give_to_graph(library, ArrayView(*(view := allocate(shape))))
            return view

        def scratch(shape: tuple[int, ...]) -> tuple[Any, ...]:
            if (block := capture.scratch.get(self._stream)) and block.shape >= shape:
                return tuple(block)
            if self._give_to_graph(libraries[-1], block := ArrayView(*plain[-1](shape))):
                capture.scratch[self._stream] = block
            return tuple(block)

        return *(partial(result, *each) for each in zip(libraries, plain[:-1], strict=False)), scratch

    def stand_ins(self, views: Iterable[ArrayView]) -> None:
        """Note copies of arrays, which the device allocated on the stream."""
        for view in views if self._capture else ():
            self._give_to_graph(DLPACK, view)

    def _give_to_graph(self, library: ArrayLibrary, view: ArrayView) -> bool:
        """Whether it had to be held."""
        assert self._capture
        if 0 in view.shape or library.belongs_to_graph(view, self._capture):
            return False
        self._capture.hold([library.memory_of(view).owner])
        return True
