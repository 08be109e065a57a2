"""A compiled function: one native dispatcher, and the ways from Python's arrays to it."""

from __future__ import annotations

import ctypes
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, Protocol

import numpy as np

from bucketc.errors import IndexingError, InternalError, PlacementError, SizeOverflowError, UnsupportedError
from bucketc.files import as_path, replacing_bytes
from bucketc.ir import abi
from bucketc.ir.abi import Out, Status
from bucketc.ir.dtypes import uint8
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import KeyInput, evaluate_shape
from bucketc.ir.graph.origins import Origins
from bucketc.ir.plan import Buffer, Module
from bucketc.runtime import arguments, data_sizes, llvm, reports, thread_pool
from bucketc.runtime.arrays.array_view import HOST, ArrayView, numpy_of_view
from bucketc.runtime.arrays.borrowing import Constants
from bucketc.runtime.arrays.libraries import DLPACK, NUMPY, ArrayLibrary, ByValue, library_of
from bucketc.runtime.arrays.lifetimes import Lease, allocator, stream_of
from bucketc.runtime.arrays.stand_ins import is_misaligned, stage_together, stand_in
from bucketc.runtime.cuda.side_streams import SideStreams
from bucketc.runtime.devices import Binaries, CpuDevice, Device, Mark
from bucketc.runtime.memory_use import MemoryUse, memory_use
from bucketc.runtime.profiling import Profile
from bucketc.runtime.random_keys import key_source
from bucketc.runtime.verification import Verification, verify
from bucketc.symbolic.sizes import Atom

# Calls the native entry with (inputs, out arrays). Gives the results, or an int if it must be left to Python.
Route = Callable[[tuple[Any, ...], tuple[Any, ...]], Any]
Listener = Callable[[Sequence[Any]], None]  # Hears of each call's inputs, as things with a shape.


@dataclass(frozen=True)
class Code:
    """All that compiling gives for one target."""

    module: Module
    binaries: Binaries
    host: tuple[bytes, ...]  # Object files. On a CPU the last is the pool of threads.
    entry: bytes
    processor: llvm.Processor
    warnings: tuple[str, ...] = ()
    toolkit: int = 0  # The major version of the CUDA that compiled the binaries.


class Origin(Protocol):
    """Knows how to store a function."""

    def write(self, file: IO[bytes], notes: Mapping[str, Any]) -> None: ...

    def pickled(self) -> tuple[Any, ...]: ...


class Function:
    """What `compile` returns. It may be called from many threads and on many streams at once."""

    def __init__(self, graph: Graph, code: Code, device: Device, origin: Origin | None = None) -> None:
        self.module = module = code.module
        self._graph, self._plan, self._device, self._origin = graph, module.plan, device, origin
        self._entry, self._enter = code.entry, llvm.python_function(code.entry, abi.ENTER)
        self._dtypes = [*(buffer.dtype for buffer in self._plan.outputs), uint8]  # The last is for scratch.
        self._host = llvm.LinkedCode(code.host, [abi.DISPATCH])
        self._pool = thread_pool.pool_address(code.host[-1]) if device.code == HOST else 0
        self._loaded = device.load(module, code.binaries)
        self._side_streams = SideStreams(self._plan, device) if self._plan.has_side_streams else None
        self._start_afresh()
        self._replays = device.new_replays()
        self._program.replays = ctypes.addressof(self._replays) if self._replays else 0

    def _start_afresh(self) -> None:
        """Set up all that calls change."""
        device, plan = self._device, self._plan
        self._routes: dict[type, Route] = {}
        self._listeners: list[Listener] = []
        self._counters = _words([0] * (1 + len(plan.kernels)))
        self._constants = Constants(plan, self._loaded.constants, device)
        self._tables = _words(self._loaded.functions), self._constants.table, self._counters
        self._fault = device.new_word() if plan.checks and device.can_run and device.code != HOST else None
        self._program = abi.LoadedProgram(device.code, *map(ctypes.addressof, self._tables))
        self._program.launch = self._pool
        self._program.fault = self._fault.address if self._fault else 0
        self._program.side_streams = self._side_streams.address if self._side_streams else 0
        self._program.inputs, self._program.outputs = len(plan.inputs), len(plan.outputs)
        self._program.returns_tuple = plan.returns_tuple
        self._program.loans = ctypes.addressof(self._constants.loans)
        self._program.loan_count = len(self._constants.loans)
        self._program.stages, self._program.dims = len(plan.stages), len(plan.signature.all_ranges)
        self._report_to(data_sizes.reporter(plan.signature))
        last = plan.signature.inputs[-1:]
        self._draw = key_source(last[0], device.code) if last and isinstance(last[0], KeyInput) else None
        self._on_device = self._loaded, self._constants, self._fault  # What launches need of the function.

    def _report_to(self, reporter: Callable[[bytes], None]) -> None:
        self._reporter, self._program.report = reporter, id(reporter)

    def __call__(self, /, *arrays: Any, out: Any = None, stream: Any = None, **named: Any) -> Any:
        try:
            if self._draw:
                arrays, named = self._operands(arrays, named), {}
            if arrays and stream is None and not named and (route := self._routes.get(type(arrays[0]))):
                result = route(arrays, () if out is None else out if type(out) is tuple and out else (out,))
                if type(result) is not int:
                    for listener in tuple(self._listeners) if self._listeners else ():
                        listener(arrays)
                    return result
                self._unless_run(result)
            inputs, outs = arguments.in_order(self._plan, arrays, named), arguments.out_arrays(self._plan, out)
            if any(each is None for each in outs):
                return Function.__call__(self, *inputs, out=self._completed(inputs, outs, stream), stream=stream)
            return self._call(inputs, outs, stream)
        except (MemoryError, RuntimeError) as error:
            if clearer := arguments.out_of_memory(error, self._device.code):
                raise clearer from error
            raise

    def _attempt(self, inputs: tuple[Any, ...]) -> Any:
        """The results if the short way takes the inputs, and otherwise None, with nothing launched."""
        if self._listeners or not (route := self._routes.get(type(inputs[0]))):
            return None
        try:
            result = route(inputs, ())
        except (MemoryError, RuntimeError):  # An allocator's, for which the long way finds the words.
            return None
        return result if type(result) is not int else self._unless_run(result)

    def _unless_run(self, status: int) -> None:
        if _has_run(status):  # Perhaps in place, so it must not run again.
            raise self._failure(status)

    @property
    def target(self) -> str:
        """Where calls run: "cuda" or "cpu"."""
        return "cpu" if self._device.code == HOST else "cuda"

    def explain(self, /, *arrays: Any, **named: Any) -> reports.Explanation:
        """Which bucket each group takes, why, and its launches: for arrays, or for sizes by name."""
        values, copied = self._values(arrays, named)
        return reports.explain(self._plan, values, str(memory_use(self._plan, values, copied)))

    def memory(self, /, *arrays: Any, **named: Any) -> MemoryUse:
        """The bytes of a call's `results`, `scratch` and `constants`, without running: for arrays, or for sizes."""
        return memory_use(self._plan, *self._values(arrays, named))

    def profile(self, /, *arrays: Any, **named: Any) -> Profile:
        """Time each group of a call on these arrays. It is run a few times, which `stats` does not count."""
        self._address()
        plan, device, twin = self._plan, self._device, self._afresh()
        views = self._views(self._operands(arrays, named), 0)
        dims = arguments.check(plan, views, device.code)
        device.synchronize()
        views = [stand_in(view, True, device, 0) for view in views]
        results = plan.outputs[len(views) - len(plan.inputs) :] if plan.takes_out else ()
        views += [device.empty(evaluate_shape(buffer.shape, dims), buffer.dtype, 0) for buffer in results]
        twin._report_to(data_sizes.reporter(plan.signature, dims))
        twin._program.reports_all = True
        launches = twin._timed_launches(views)
        twin._program.reports_all = False
        timer = device.waited_seconds if plan.several_stages else device.seconds
        whole = timer(lambda _, stream: twin._prepared(views, stream))
        return Profile.of(plan, reports.with_layouts(plan, dims, views), device, launches, whole)

    def _timed_launches(self, views: Sequence[ArrayView]) -> list[tuple[int, float]]:
        """The group that the dispatcher has reached at each, and its seconds. It is for a twin alone."""
        self._address()
        program, hits, reached = self._program, np.ctypeslib.as_array(self._counters)[1:], list[int]()

        def run(stream: int, mark: Mark) -> None:
            def noted(on: int) -> None:
                # The dispatcher counts a group's bucket as it comes to it. Adding them up must not be timed.
                reached.append(-1 if len(reached) % 2 else int(hits.sum()) - 1)
                mark(on)

            hits[:], reached[:], real = 0, [], program.launch
            with self._device.marking(real, noted) as program.launch:
                self._prepared(views, stream)()
            program.launch = real

        timer = self._device.waited_launch_seconds if self._plan.several_stages else self._device.launch_seconds
        seconds = timer(run).tolist()
        return list(zip(reached[::2], seconds, strict=True))

    def _operands(self, arrays: Sequence[Any], named: Mapping[str, Any]) -> tuple[Any, ...]:
        """The inputs, and then any `out` arrays that a call's arguments hold."""
        return tuple(arguments.in_order(self._plan, arrays, named, self._draw))

    def _values(self, arrays: Sequence[Any], named: Mapping[str, Any]) -> tuple[dict[Atom, int], int]:
        """All that the dispatcher would bind, and the bytes that would be copied to the device."""
        plan, (positional, keywords) = self._plan, arguments.split_mapping(arrays, named)
        if not positional and not any(hasattr(value, "__dlpack__") for value in keywords.values()):
            return reports.with_layouts(plan, reports.sizes_by_name(plan, keywords), []), 0
        views = self._views(self._operands(positional, keywords), 0)
        dims = arguments.check(plan, views, self._device.code)
        in_place = [view if view.device == self._device.code else None for view in views]
        copied = (b for b, view in zip(plan.inputs, views, strict=False) if view.device == HOST != self._device.code)
        return reports.with_layouts(plan, dims, in_place), sum(buffer.bytes.evaluate(dims) for buffer in copied)

    def stats(self) -> reports.Stats:
        """The calls so far, and the hits of each bucket."""
        return reports.Stats.of(self._plan, list(self._counters))

    def check(self) -> None:
        """Wait for the device, and raise what it has flagged since the last check."""
        self._address()
        self._device.synchronize()
        if self._fault:
            self._raise_fault(self._fault, 0)

    def verify(self, *, max_bytes: int = 1 << 28) -> Verification:
        """Compare the function with the evaluator in every bucket, and on both sides of every edge.

        It raises if they differ. No call is tried for which the evaluator would need much over `max_bytes`.
        """
        self._address()
        return verify(self._graph, self._plan, self._device, self._afresh(), max_bytes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an artifact, which `bucketc.load` reads. It has the code for every architecture that was compiled."""
        self._save(path, {})

    def _save(self, path: str | os.PathLike[str], notes: Mapping[str, Any]) -> None:
        assert self._origin, "only bucketc's own trials have none"
        with replacing_bytes(as_path(path)) as file:
            self._origin.write(file, notes)

    def __reduce__(self) -> tuple[Any, ...]:
        assert self._origin, "only bucketc's own trials have none"
        return self._origin.pickled()

    def __copy__(self) -> Function:
        return self._twin(type(self))

    def _twin(self, kind: type[Function]) -> Function:
        """It shares the loaded code."""
        twin = kind.__new__(kind)
        vars(twin).update(vars(self))
        return twin

    def _afresh(self) -> Function:
        """A twin with counters and a word for faults of its own."""
        twin = self._twin(Function)
        twin._start_afresh()
        return twin

    def _listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def _unlisten(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    def _raise_fault(self, word: ArrayView, stream: int) -> None:
        if number := int(self._device.download(word, stream)):
            self._device.clear(word)
            raise self._failure(Status.FAULT + 1 - number)

    def __repr__(self) -> str:
        inputs = ", ".join(f"{node.name}: {node.dtype}{list(node.shape)}" for node in self._plan.signature.inputs)
        return f"<bucketc function ({inputs}) for {self._plan.target.name}, {len(self._plan.kernels)} buckets>"

    def _repr_html_(self) -> str:
        return reports.buckets_as_html(repr(self), self.stats())

    def _address(self) -> int:
        """That of the program, which is tied to its driver at the first call: it may be for a GPU elsewhere."""
        if not self._program.dispatch:
            for field, address in self._device.driver().items():
                setattr(self._program, field, address)
            self._program.dispatch = self._host[abi.DISPATCH]
        return ctypes.addressof(self._program)

    def _call(self, inputs: list[Any], outs: tuple[Any, ...], stream: Any) -> Any:
        """The way for any mix of arrays, which also finds the words for whatever is wrong."""
        plan, device, count = self._plan, self._device, len(inputs)
        self._address()
        libraries = self._libraries(arrays := [*inputs, *outs])
        handle = stream_of(arrays) if stream is None else arguments.stream_handle(stream)
        views = self._views(arrays, handle)
        arguments.check(plan, views, device.code)
        for label, library, view in zip(arguments.labels(plan)[count:], libraries[count:], views[count:], strict=False):
            if not library.is_writeable(view):
                raise PlacementError(f"{label} cannot be written to.")
            if view.device != HOST and is_misaligned(view):
                raise PlacementError(f"{label} does not start at a multiple of the size of its elements.")
        arguments.check_apart(plan, views[count:])

        first = libraries[0] if inputs else NUMPY
        stays = (views[0].device if inputs else HOST) == device.code
        # Where results come back to the host a fault is raised at once, so it must be this call's own.
        waits = any(view.device != device.code for view in views[count:]) if outs else not stays
        lease = Lease(device, handle, stream is not None)
        with lease.covering(arrays, views, self._constants.weights, self._on_device):
            if lease.is_captured and plan.several_stages:
                raise UnsupportedError(
                    f"this call cannot be captured in a CUDA graph: {Origins.of(plan.signature.stages[0].measures)} "
                    "gives a size that comes from data, for which the host must wait."
                )
            # One of a list's operations may read what another has written, under any name.
            placed = stage_together(views, device, handle) if len(plan.parts) > 1 else views
            placed = [stand_in(view, k < count, device, handle) for k, view in enumerate(placed)]
            lease.stand_ins(copy for copy, view in zip(placed, views, strict=True) if copy is not view)
            fault = device.upload(np.zeros((), np.int32), handle) if self._fault and waits else None
            result = self._launch(placed, first if stays else DLPACK, lease, handle, fault)
        if type(result) is not int or _has_run(result):
            for library, array in zip(libraries[count:], outs, strict=True):
                library.note_written([array])
        if type(result) is int:
            raise self._failure(result)
        if inputs and stays and self._constants.is_settled:
            self._add_route(first, type(inputs[0]))
        for listener in tuple(self._listeners):
            listener(views[:count])

        for view, filled in zip(views[count:], placed[count:], strict=True):
            if filled is not view:
                numpy_of_view(view)[...] = (device.fetch if len(plan.parts) > 1 else device.download)(filled, handle)
        if fault:
            self._raise_fault(fault, handle)
        results = outs or (result if plan.returns_tuple else (result,))
        if not (outs or stays):
            results = tuple(first.from_host(np.asarray(each), device) for each in results)
        return results if plan.returns_tuple else results[0]

    def _launch(
        self, views: Sequence[ArrayView], maker: ArrayLibrary, lease: Lease, stream: int, fault: ArrayView | None
    ) -> Any:
        """Enter native code with views that have been checked. It gives the results, or a status."""
        program, count = abi.LoadedProgram.from_buffer_copy(self._program), len(self._plan.inputs)
        program.fault = fault.address if fault else program.fault
        allocators = lease.allocators([maker if maker.can_hold(d) else DLPACK for d in self._dtypes], self._dtypes)
        given = tuple(map(tuple, views[:count])), tuple(map(tuple, views[count:])), allocators
        mode = (Out.CHECKED if views[count:] else Out.ALLOCATE) + abi.KEPT
        with maker.on_stream(self._device, stream):
            if self._constants.is_settled:
                result = self._enter(ctypes.addressof(program), *given, 0, stream, mode)
                if type(result) is not int or result != Status.BAD_ARGUMENT:  # That can only be a weight.
                    return result
            self._constants.follow(stream)
            if not self._constants.is_settled:
                self._routes.clear()
            return self._enter(ctypes.addressof(program), *given, 0, stream, mode)

    def _completed(self, inputs: Sequence[Any], outs: tuple[Any, ...], stream: Any) -> tuple[Any, ...]:
        """The `out` arrays, with a new one like the first input for each None. The call itself checks the rest."""
        plan, device, first = self._plan, self._device, self._libraries(inputs[:1])[0] if inputs else NUMPY
        handle = stream_of(inputs[:1]) if stream is None else arguments.stream_handle(stream)
        dims = plan.signature.solve([getattr(array, "shape", ()) for array in inputs])
        dims = arguments.check(plan, self._views(inputs, handle), device.code) if dims is None else dims
        home = device if any(view.device != HOST for view in self._views(inputs[:1], handle)) else CpuDevice()

        def new(buffer: Buffer) -> Any:
            shape = evaluate_shape(buffer.shape, dims)
            if math.prod(max(size, 1) for size in shape) > abi.MAX_ELEMENTS:
                raise self._failure(Status.TOO_LARGE)
            return (first if first.can_hold(buffer.dtype) else DLPACK).empty(shape, buffer.dtype, home, handle)

        with first.on_stream(home, handle):
            return tuple(new(buffer) if x is None else x for x, buffer in zip(outs, plan.outputs, strict=True))

    def _prepared(self, views: Sequence[ArrayView], stream: int) -> Callable[[], None]:
        """A call to be timed, on inputs and results that are on the device. Its indices may be anything."""
        views = [
            self._views([ByValue(1)], 0)[0] if b in self._plan.by_value else view
            for b, view in zip((*self._plan.inputs, *self._plan.outputs), views, strict=False)
        ]
        count, allocators = len(self._plan.inputs), [allocator(DLPACK, d, self._device, stream) for d in self._dtypes]
        given = tuple(map(tuple, views[:count])), tuple(map(tuple, views[count:])), tuple(allocators)
        if not self._constants.is_settled:
            self._constants.follow(stream)
        mode = (Out.CHECKED if views[count:] else Out.ALLOCATE) + abi.KEPT
        return partial(self._run_prepared, self._address(), *given, 0, stream, mode)

    def _run_prepared(self, *given: Any) -> None:
        if type(status := self._enter(*given)) is int and status > Status.FAULT:
            raise self._failure(status)

    def _libraries(self, arrays: Sequence[Any]) -> list[ArrayLibrary]:
        found = []
        for label, array in zip(arguments.labels(self._plan), arrays, strict=False):
            with arguments.about(label):
                found.append(library_of(array))
        return found

    def _views(self, arrays: Sequence[Any], stream: int) -> list[ArrayView]:
        views = []
        for label, array in zip(arguments.labels(self._plan), arrays, strict=False):
            with arguments.about(label):
                views.append(library_of(array).view(array, self._device, stream))
        return views

    def _add_route(self, library: ArrayLibrary, kind: type) -> None:
        if (
            kind not in self._routes
            and (library.exchange or library.describe)
            and all(map(library.can_hold, self._dtypes))
        ):
            allocators = tuple(library.allocator(dtype, self._device) for dtype in self._dtypes)
            if route := _route(library, kind, self._enter, self._address(), allocators, self._device.code == HOST):
                self._routes[kind] = route

    def _failure(self, status: int) -> Exception:
        if status == Status.TOO_LARGE:
            return SizeOverflowError(data_sizes.TOO_LARGE)
        if status <= Status.FAULT:
            return IndexingError(f"{self._plan.checks[Status.FAULT - status]}.")
        if status > 0:
            return self._device.failure(status)
        return InternalError(f"the dispatcher ended with {Status(status).name} on arguments that passed every check.")


def _words(values: Sequence[int]) -> ctypes.Array[ctypes.c_int64]:
    return (ctypes.c_int64 * len(values))(*values)


def _has_run(status: int) -> bool:
    return status > 0 or status <= Status.FAULT


def _route(
    library: ArrayLibrary, kind: type, enter: Any, program: int, allocators: tuple[Any, ...], on_host: bool
) -> Route | None:
    """The short way, for calls whose arrays are all of one type and on the function's device."""
    if library.exchange:
        exchange, stream = ctypes.addressof(library.exchange), 0 if on_host else None

        def read_natively(inputs: tuple[Any, ...], outs: tuple[Any, ...]) -> Any:
            result = enter(program, inputs, outs, allocators, exchange, stream, 1 if outs else 0)
            if outs and (type(result) is not int or _has_run(result)):
                library.note_written(outs)
            return result

        return read_natively
    describe, current_stream = library.describe, library.current_stream
    if not describe or kind.__name__ != "ndarray":
        return None

    def route(inputs: tuple[Any, ...], outs: tuple[Any, ...]) -> Any:
        views = [x if type(x) is float else describe(x) for x in inputs + outs if type(x) in (kind, float)]
        count, stream = len(inputs), current_stream(inputs[0]) or 0
        if not outs:
            return enter(program, tuple(views), (), allocators, 0, stream, 0) if len(views) == count else -1
        if len(views) != count + len(outs) or (
            on_host and not all(type(x) is not float and x.flags.writeable for x in outs)
        ):
            return -1
        result = enter(program, tuple(views[:count]), tuple(views[count:]), allocators, 0, stream, 1)
        return result if type(result) is int else outs if result[0] is views[count] else outs[0]

    return route
