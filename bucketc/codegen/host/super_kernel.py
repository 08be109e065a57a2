"""The dispatcher of a plan with super kernels. It gathers launches into tables, and launches those."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import Any

from bucketc.codegen.host.dispatcher import WORKSPACE_SIZE, Dispatcher
from bucketc.codegen.host.emitter import Emitter, SizeEmitter, Word
from bucketc.codegen.host.launching import Launcher, emit_launch
from bucketc.codegen.host.step_table import ADD_STEP, Batch, Touch, empty_batch
from bucketc.ir.abi import CallFrame, LoadedProgram, Status
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import WORKSPACE, Part, Plan, rounded
from bucketc.ir.super_kernel import COUNTER_BYTES, COUNTERS, WARP_BITS, Table, obstacle
from bucketc.ir.targets import WARP
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom

_BATCH = sizes.var("batch")


def _ends(address: Atom) -> tuple[Atom, Atom]:
    """Of the memory that a kernel may reach from the address. They are neighbours in the frame."""
    return sizes.var(f"{address}.start"), sizes.var(f"{address}.end")


class SuperKernelDispatcher(Dispatcher):
    """Each stream has a workspace and counters of its own."""

    def _symbols(self) -> list[Atom]:
        addresses = [WORKSPACE, *(b.address for b in (*self.callers, *self.plan.temporaries))]
        return [*super()._symbols(), _BATCH, COUNTERS, *(end for address in addresses for end in _ends(address))]

    def _launcher(self) -> Launcher:
        self.gatherer = _Gatherer(self.module, self.plan, self.slots)
        return self.gatherer

    def _run_parts(self) -> None:
        code, plan, super_kernel = self.code, self.plan, self.plan.super_kernel
        assert super_kernel
        self.sizes.bind(_BATCH, batch := code.new(Batch))
        code.set(batch, Batch.max_words, super_kernel.words)
        code.set(batch, Batch.max_blocks, self.sizes[super_kernel.launch.grid])
        empty_batch(code, batch)
        for buffer in self.plan.temporaries:
            self._bind_span(buffer.address, self.sizes[buffer.bytes])
        self.streams = _Streams(code, self.call, plan) if plan.has_side_streams else None
        super()._run_parts()
        self._flush()
        if self.streams:
            self.streams.join()

    def _bind_span(self, address: Atom, size: Word) -> None:
        start = self.sizes[address.size]
        for symbol, value in zip(_ends(address), (start, self.code.add(start, size)), strict=True):
            self.sizes.bind(symbol, value)

    def _run_part(self, number: int, part: Part) -> None:
        code, parts = self.code, self.plan.parts
        is_new_stream = not number or part.stream != parts[number - 1].stream
        if self.streams and (is_new_stream or part.after):
            self._flush()
            self.streams.enter(part)
        if is_new_stream:
            size = self.sizes[rounded(WORKSPACE_SIZE.size)]
            own = code.add(
                code.get(self.call, CallFrame.scratch), code.op("mul", code.add(size, COUNTER_BYTES), part.stream)
            )
            self.sizes.bind(WORKSPACE, own)
            self._bind_span(WORKSPACE, size)
            self.sizes.bind(COUNTERS, code.add(own, size))
        super()._run_part(number, part)
        if self.streams and number in self.streams.events:
            self._flush()
            self.streams.send(number)

    def _copy_inputs(self, part: Part) -> None:
        code = self.code
        with code.b.if_then(code.any([code.test(code.load(self.copies[b], 8), ">", 0) for b in part.inputs])):
            self._flush()
        super()._copy_inputs(part)
        # An input that was copied has a new address in the frame.
        values = SizeEmitter(code, self.frame, self.slots)
        for buffer in (*part.inputs, *part.outputs):
            for symbol, end in zip(_ends(buffer.address), buffer.span, strict=True):
                values.bind(symbol, values[end])

    def _flush(self) -> None:
        self.code.return_unless_ok(self.code.call(self.gatherer.flush, self.frame, self.call))


class _Streams:
    """CUDA streams beside the caller's, which start after what is on it, and which it waits for in the end."""

    def __init__(self, code: Emitter, call: Word, plan: Plan) -> None:
        self.code, self.call, self.program = code, call, code.get(call, CallFrame.program)
        self.events = {number: k for k, number in enumerate(plan.awaited, 1)}
        callers, place = code.get(call, CallFrame.stream), code.reserve(8)
        self._drive(LoadedProgram.side_streams, callers, place)
        handles, count = code.load(place), plan.stream_count - 1
        self.handles = [callers, *(code.load(handles, 8 * k) for k in range(count))]
        self._first_event = code.add(handles, 8 * count)
        self._drive(LoadedProgram.record, self._event(0), callers)
        for stream in self.handles[1:]:
            self._drive(LoadedProgram.wait, stream, self._event(0), 0)

    def enter(self, part: Part) -> None:
        self.code.set(self.call, CallFrame.stream, self.handles[part.stream])
        for number in part.after:
            self._drive(LoadedProgram.wait, self.handles[part.stream], self._event(self.events[number]), 0)

    def send(self, number: int) -> None:
        self._drive(LoadedProgram.record, self._event(self.events[number]), self.code.get(self.call, CallFrame.stream))

    def join(self) -> None:
        for stream in self.handles[1:]:
            self._drive(LoadedProgram.record, self._event(0), stream)
            self._drive(LoadedProgram.wait, self.handles[0], self._event(0), 0)

    def _event(self, k: int) -> Any:
        return self.code.load(self._first_event, 8 * k)

    def _drive(self, function: Any, *arguments: Word) -> None:
        self.code.return_unless_ok(self.code.call(self.code.get(self.program, function), *arguments, returns_int=True))


class _Gatherer(Launcher):
    def __init__(self, module: Any, plan: Plan, slots: Mapping[Atom, int]) -> None:
        super().__init__(module, plan, slots)
        assert plan.super_kernel
        self.super_kernel = plan.super_kernel
        if any(launch.calls for launch in plan.launches):
            self.launch = self._serial
        self.flush = self._emit_flush(emit_launch(module, plan, all_resident=True))
        self._add = self._emit_add()

    def start(self, values: SizeEmitter, call: Word, launch: Launch, arguments: Word, maps: Word) -> Any:
        code = values.code
        if obstacle(launch, self.super_kernel.gpu):
            with code.b.if_then(code.test(values[launch.grid], ">", 0)):
                code.return_unless_ok(code.call(self.flush, values.frame, call))
            return super().start(values, call, launch, arguments, maps)
        kind = code.add(values[launch.threads // WARP], self.numbers[launch] << WARP_BITS)
        step = kind, values[launch.grid], arguments, len(launch.arguments), values.frame
        return code.call(self._add, call, *step, *self._touched(values, launch))

    def _touched(self, values: SizeEmitter, launch: Launch) -> tuple[Word, int]:
        """Its touches, and their count. Constants and the word for faults have no span."""
        code, found = values.code, dict[Atom, bool]()
        for pointer in launch.pointers:
            for address in (atom for atom in pointer.address.atoms if _ends(atom)[0] in self.slots):
                found[address] = found.get(address) or pointer in launch.written
        touches = code.new(Touch, len(found))
        for k, (address, is_written) in enumerate(found.items()):
            touch = code.add(touches, k * ctypes.sizeof(Touch))
            code.set(touch, Touch.span, 8 * self.slots[_ends(address)[0]])
            code.set(touch, Touch.is_written, is_written)
            code.set(touch, Touch.tile_bytes, values[launch.tile_bytes.get(address, sizes.ZERO)])
        return touches, len(found)

    def _emit_add(self) -> Any:
        code = Emitter(self.module, "add", 8, internal=True)
        call, *step = code.args
        tiles, frame = step[1], step[4]
        batch = SizeEmitter(code, frame, self.slots)[_BATCH.size]
        code.return_if(code.test(tiles, "==", 0), Status.OK)
        code.return_if(code.test(code.call(ADD_STEP, batch, *step), "==", 0), Status.OK)
        code.return_unless_ok(code.call(self.flush, frame, call))
        code.ret(code.select(code.test(code.call(ADD_STEP, batch, *step), "==", 0), Status.OK, Status.NO_BUCKET))
        return code.function

    def _emit_flush(self, launch_together: Any) -> Any:
        code = Emitter(self.module, "flush", 2, internal=True)
        frame, call = code.args
        values, counters = SizeEmitter(code, frame, self.slots), code.reserve(8)
        batch = values[_BATCH.size]
        code.return_if(code.test(code.get(batch, Table.count), "==", 0), Status.OK)
        blocks, most = code.get(batch, Batch.blocks), code.get(batch, Batch.max_blocks)
        grid, own = code.select(code.test(blocks, "<", most), blocks, most), self.super_kernel.launch
        passed = call, self.numbers[own], grid, values[own.threads], 0, 0, batch, 1, 0, 0
        code.set(batch, Table.counters, values[COUNTERS.size])
        code.store(counters, 0, values[COUNTERS.size])
        with code.b.if_else(code.test(code.get(batch, Batch.waits), "==", 0)) as (free, bound):
            with free:
                code.return_unless_ok(code.call(self.launch, *passed))
            with bound, values.scope():
                code.return_unless_ok(super().start(values, call, self.super_kernel.clear, counters, 0))
                code.return_unless_ok(code.call(launch_together, *passed))
        empty_batch(code, batch)
        code.ret(Status.OK)
        return code.function
