"""Emits the dispatcher: one native function that checks a call, and runs each group's if-chain.

Nothing is launched until every check has passed and every group has a bucket. Where sizes come from data, that holds
for each stage: the dispatcher waits for them, checks them, allocates, and only then chooses the next buckets.
"""

from __future__ import annotations

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import reduce
from itertools import accumulate
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.emitter import I64, Emitter, SizeEmitter, Word
from bucketc.codegen.host.launching import Launcher, reserve_for_maps, room_for_members
from bucketc.codegen.host.replay import Replayer, is_replayed
from bucketc.codegen.host.spans import Spans
from bucketc.ir import abi
from bucketc.ir.abi import CallFrame, DLTensor, LoadedProgram, Out, Pool, SizeReport, Status
from bucketc.ir.graph.nodes import Requirement
from bucketc.ir.plan import FAULT, SCRATCH_ALIGNMENT, THREADS, WORKSPACE, Buffer, Group, Part, Plan, Stage, rounded
from bucketc.ir.signature import GIVEN
from bucketc.ir.targets import CACHE_LINE, Gpu
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.size_names import names_in
from bucketc.symbolic.sizes import Atom, Shape

WORKSPACE_SIZE = sizes.var("workspace.size")
_HUGE_PAGE, _MADV_HUGEPAGE = 2 << 20, 14


class Dispatcher:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.module = plan, ir.Module("host")
        self.callers = (*plan.inputs, *plan.outputs)
        later = (each.condition for stage in plan.signature.stages for each in stage.requirements)
        self.derived = (*plan.derived, *(size for each in (*plan.signature.conditions, *later) for size in each.sizes))
        self.derived += tuple(size for shape in plan.shapes for size in shape)
        symbols = [*self._symbols(), *names_in(self.derived)]
        self.slots = {symbol: k for k, symbol in enumerate(symbols)}
        code = self.code = Emitter(self.module, abi.DISPATCH, 2)
        self.call = code.args[1]
        self.tensors = {b: code.add(code.args[0], k * ctypes.sizeof(DLTensor)) for k, b in enumerate(self.callers)}
        self.frame = code.reserve(8 * len(symbols))
        self.shapes = {buffer: code.reserve(8 * len(buffer.shape)) for buffer in plan.outputs}
        self.copies = {buffer: code.reserve(24) for buffer in plan.inputs}  # Start, bytes and place.
        most = max(map(room_for_members, plan.groups), default=0)
        self.member_room = reserve_for_maps(code, most) if most else 0
        self.sizes = SizeEmitter(code, self.frame, self.slots)
        self.program = code.get(self.call, CallFrame.program)

    def _symbols(self) -> list[Atom]:
        """Those that live in the frame."""
        plan = self.plan
        symbols: list[Atom] = [*plan.signature.all_ranges, FAULT, WORKSPACE, WORKSPACE_SIZE]
        symbols += [buffer.address for buffer in (*plan.constants, *plan.temporaries)]
        symbols += [] if isinstance(plan.target, Gpu) else [THREADS]
        return symbols + [symbol for buffer in self.callers for symbol in buffer.symbols]

    def emit(self) -> str:
        code, plan = self.code, self.plan
        self._check_inputs()
        for buffer in self.copies:
            code.store(self.copies[buffer], 8, 0)
        with code.b.if_else(code.test(code.get(self.call, CallFrame.out), "==", Out.ALLOCATE)) as (allocate, given):
            with allocate, self.sizes.scope():
                self._allocate_outputs(0)
            with given, self.sizes.scope():
                self._check_outputs() if plan.takes_out else code.ret(Status.BAD_ARGUMENT)
        if THREADS in self.slots:  # It is read once, as the workspace is sized by it.
            threads = code.get(code.get(self.program, LoadedProgram.launch), Pool.threads)
            self.sizes.bind(THREADS, code.select(code.test(self.sizes[plan.is_brief], "!=", 0), 1, threads))
        for k, buffer in enumerate(plan.constants):
            self.sizes.bind(buffer.address, code.load(code.get(self.program, LoadedProgram.constants), 8 * k))
        # A CPU has run its kernels by the end of the call, so each call has a word of its own for faults.
        fault = code.reserve(8)
        code.store(fault, 0, 0)
        self.sizes.bind(FAULT, code.get(self.program, LoadedProgram.fault) if isinstance(plan.target, Gpu) else fault)
        self.choices, self._choosers, self._runners = list[Any](), dict[int, Any](), dict[int, Any]()
        self._first_counters = list(accumulate((len(group.cases) for group in plan.groups), initial=1))
        self.launcher = self._launcher()
        for number, stage in enumerate(plan.stages):
            with self.sizes.scope():
                self._run_stage(number, stage)
            code.return_if(code.test(code.load(fault), "!=", 0), code.op("sub", Status.FAULT + 1, code.load(fault)))
        code.ret(Status.OK)
        return str(self.module)

    def _run_stage(self, number: int, stage: Stage) -> None:
        if stage.sizes:
            self._read_sizes(number, stage.sizes)
            for earlier in stage.frees:
                self.code.call(self.code.get(self.call, CallFrame.release), self.call, earlier)
            self._allocate_outputs(number)
        self._choose_buckets(stage.groups)
        self._place_scratch(stage)
        if not number:
            self._count(0)
            with self._taping() if is_replayed(self.plan) else nullcontext():
                self._run_parts()
        else:
            self._run_groups(stage.groups)

    def _taping(self) -> AbstractContextManager[None]:
        return Replayer(self.module, self.plan, self.launcher.horizontal).taping(self.code, self.call)

    def _read_sizes(self, number: int, buffer: Buffer) -> None:
        """Wait for the device, and check what it has worked out."""
        code, signature, report = self.code, self.plan.signature, self.code.get(self.call, CallFrame.report)
        own, source = signature.stages[number - 1], self.sizes[buffer.address.size]
        places = {dim: ctypes.sizeof(SizeReport) + 8 * k for k, dim in enumerate(signature.all_ranges)}
        if isinstance(self.plan.target, Gpu):
            first, stream = code.add(report, places[own.measures[0].dim]), code.get(self.call, CallFrame.stream)
            read, synchronize = (code.get(self.program, x) for x in (LoadedProgram.read, LoadedProgram.synchronize))
            code.return_unless_ok(code.call(read, first, source, 8 * len(own.ranges), stream, returns_int=True))
            code.return_unless_ok(code.call(synchronize, stream, returns_int=True))
            source = first
        for k, dim in enumerate(own.ranges):
            self.sizes.bind(dim, code.load(source, 8 * k))
        for dim in (*(signature.ranges if number == 1 else ()), *own.ranges):
            code.store(report, places[dim], self.sizes[dim.size])
        code.set(report, SizeReport.stage, number)
        self._check_sizes(number, own.in_range, own.requirements)
        self._check_counts(number)

    def _choose_buckets(self, numbers: range) -> None:
        code, choices = self.code, self.choices
        self.sizes.bind(WORKSPACE_SIZE, 0)
        for k in numbers:
            repeat = (group := self.plan.groups[k]).repeat
            if repeat and repeat.chooses_alike and repeat.first in numbers:  # An earlier stage's workspace is not ours.
                choices.append(choices[repeat.first])
                continue
            self._choosers[k] = self._choosers[repeat.first] if repeat else self._choose(k, group)
            with self._standing_in(group):
                choices.append(code.call(self._choosers[k], self.frame))
            code.return_if(code.test(choices[-1], "<", 0), choices[-1])
        # The if-chains have raised it, in the frame.
        self.sizes.bind(WORKSPACE_SIZE, code.load(self.frame, 8 * self.slots[WORKSPACE_SIZE]))

    def _launcher(self) -> Launcher:
        return Launcher(self.module, self.plan, self.slots)

    def _run_parts(self) -> None:
        for number, part in enumerate(self.plan.parts):
            self._run_part(number, part)

    def _run_part(self, number: int, part: Part) -> None:
        self._copy_inputs(part)
        self._run_groups(k for k in part.groups if k in self.plan.stages[0].groups)

    def _run_groups(self, numbers: Iterable[int]) -> None:
        code = self.code
        for k in numbers:
            self._count(code.add(self.choices[k], self._first_counters[k]))
            group = self.plan.groups[k]
            self._runners[k] = self._runners[group.repeat.first] if group.repeat else self.launcher.run_group(k, group)
            with self._standing_in(group):
                status = code.call(self._runners[k], self.frame, self.call, self.choices[k], *self._as_member(k))
            code.return_unless_ok(status)

    def _as_member(self, number: int) -> tuple[Word, ...]:
        """Members of a horizontal fusion that took different buckets each launch alone."""
        if not room_for_members(self.plan.groups[number]):
            return ()
        code, members = self.code, self.plan.horizontal_run_of(number)
        together = code.all([code.test(self.choices[k], "==", self.choices[number]) for k in members])
        return self.member_room, code.select(together, members.index(number), 0), code.select(together, len(members), 1)

    @contextmanager
    def _standing_in(self, group: Group) -> Iterator[None]:
        """Meanwhile the frame has a repeat's buffers where the first group's helpers look for theirs."""
        code, symbols = self.code, group.repeat.symbols if group.repeat else {}
        places = [(8 * self.slots[first], 8 * self.slots[own]) for first, own in symbols.items()]
        held = {place: code.load(self.frame, place) for pair in places for place in pair}
        for first, own in places:
            code.store(self.frame, first, held[own])
        yield
        for first, _ in places:
            code.store(self.frame, first, held[first])

    def _count(self, which: Word) -> None:
        code, counters = self.code, self.code.get(self.program, LoadedProgram.counters)
        place = code.b.inttoptr(code.add(counters, code.op("mul", which, 8)), ir.PointerType(I64))
        code.b.atomic_rmw("add", place, I64(1), "monotonic")

    def _given_shape(self, buffer: Buffer) -> list[Any]:
        """Check a tensor's device, dtype and rank, and only then read its shape."""
        code, tensor, by_value = self.code, self.tensors[buffer], buffer in self.plan.by_value
        expected = (
            (DLTensor.device, abi.BY_VALUE if by_value else code.get(self.program, LoadedProgram.device)),
            (DLTensor.dtype, abi.dtype_code(buffer.dtype)),
            (DLTensor.ndim, len(buffer.shape)),
        )
        code.return_if(
            code.any([code.test(code.get(tensor, f), "!=", want) for f, want in expected]), Status.BAD_ARGUMENT
        )
        shape = code.get(tensor, DLTensor.shape)
        return [code.load(shape, 8 * k) for k in range(len(buffer.shape))]

    def _bind_layout(self, buffer: Buffer, shape: Sequence[Any]) -> None:
        """Bind a tensor's address and strides. An axis of size 1 gets the stride of a dense one."""
        code, tensor = self.code, self.tensors[buffer]
        same = [code.test(size, "==", self.sizes[want]) for size, want in zip(shape, buffer.shape, strict=True)]
        address = code.add(code.get(tensor, DLTensor.data), code.get(tensor, DLTensor.byte_offset))
        if isinstance(self.plan.target, Gpu):
            same.append(code.test(code.op("and_", address, buffer.dtype.itemsize - 1), "==", 0))
        same.append(code.any([code.test(word, "==", 0) for word in shape] + [code.test(address, "!=", 0)]))
        if buffer not in self.plan.by_value:
            code.return_if(code.b.not_(code.all(same)), Status.BAD_ARGUMENT)
        self.sizes.bind(buffer.address, address)
        strides, dense = code.get(tensor, DLTensor.strides), code.word(1)
        for k in reversed(buffer.order):
            stride = code.select(code.test(shape[k], ">", 1), code.load(strides, 8 * k), dense)
            self.sizes.bind(buffer.strides[k], stride)
            dense = code.op("mul", stride, shape[k])

    def _check_inputs(self) -> None:
        code, signature = self.code, self.plan.signature
        shapes = [self._given_shape(buffer) for buffer in self.plan.inputs]
        dims = {dim: self.slots[dim] for dim in signature.ranges}  # No name is in the frame yet.
        for solution in signature.solutions:
            solving = SizeEmitter(code, self.frame, dims)
            solving.bind(GIVEN, shapes[solution.input][solution.axis])
            self.sizes.bind(solution.dim, solving[solution.formula])
        self._check_sizes(0, signature.in_range.values(), signature.requirements)
        for buffer, shape in zip(self.plan.inputs, shapes, strict=True):
            self._bind_layout(buffer, shape)
        self._check_counts(0)

    def _check_sizes(self, stage: int, in_range: Iterable[Condition], requirements: Iterable[Requirement]) -> None:
        signature = self.plan.signature
        self._require(in_range)
        facts = Facts({dim.size: own.interval.meet(Interval(0, MAX_SIZE)) for dim, own in signature.all_ranges.items()})
        for overflows in self.sizes.overflows((x for x in self.derived if signature.stage_of([x]) == stage), facts):
            self.code.return_if(overflows, Status.TOO_LARGE)
        self._require(requirement.condition for requirement in requirements)

    def _check_counts(self, stage: int) -> None:
        for shape in (shape for shape in self.plan.shapes if self.plan.signature.stage_of(shape) == stage):
            self.code.return_if(self._has_too_many(shape), Status.TOO_LARGE)

    def _require(self, conditions: Iterable[Condition]) -> None:
        for condition in conditions:
            self.code.return_if(self.code.b.not_(self.sizes.holds(condition)), Status.BAD_ARGUMENT)

    def _has_too_many(self, shape: Shape) -> Any:
        """The elements are counted in floats, which cannot wrap."""
        b, real = self.code.b, ir.DoubleType()
        count = reduce(b.fmul, (b.sitofp(self.sizes[sizes.maximum(size, 1)], real) for size in shape), real(1))
        return b.fcmp_ordered(">", count, real(abi.MAX_ELEMENTS))

    def _allocate_outputs(self, stage: int) -> None:
        code = self.code
        for buffer in (x for x in self.plan.outputs if self.plan.signature.stage_of(x.shape) == stage):
            tensor, shape = self.tensors[buffer], self.shapes[buffer]
            for k, size in enumerate(buffer.shape):
                code.store(shape, 8 * k, self.sizes[size])
            code.set(tensor, DLTensor.ndim, len(buffer.shape))
            code.set(tensor, DLTensor.shape, shape)
            failed = code.call(code.get(self.call, CallFrame.allocate), self.call, buffer.number, tensor)
            code.return_if(code.test(failed, "!=", 0), Status.NO_MEMORY)
            self.sizes.bind(buffer.address, code.get(tensor, DLTensor.data))
            if not isinstance(self.plan.target, Gpu):
                self._ask_for_huge_pages(self.sizes[buffer.address.size], self.sizes[buffer.bytes])
            for symbol, stride in zip(buffer.strides, sizes.dense_strides(buffer.shape), strict=True):
                self.sizes.bind(symbol, self.sizes[stride])

    def _check_outputs(self) -> None:
        """Check the `out` arrays, and note each input that must be copied because one overlaps it."""
        code, plan = self.code, self.plan
        for buffer in plan.outputs:
            self._bind_layout(buffer, self._given_shape(buffer))
        spans = Spans(self.sizes, self.callers)
        doubts = [
            code.test(self.sizes[stride.size], "!=", self.sizes[dense])
            for buffer in plan.outputs
            for stride, dense in zip(buffer.strides, sizes.dense_strides(buffer.shape), strict=True)
        ]
        doubts += [spans.overlap_each_other(part.outputs) for part in plan.parts if len(part.outputs) > 1]
        unchecked = code.test(code.get(self.call, CallFrame.out), "==", Out.GIVEN)
        code.return_if(code.all([unchecked, code.any(doubts)]), Status.UNCHECKED_OUT)
        harmless = defaultdict(list)
        for output, buffer in sorted(plan.in_place, key=lambda pair: pair[0].number):
            harmless[buffer].append(output)
        for buffer, outputs in ((buffer, part.outputs) for part in plan.parts for buffer in part.inputs):
            start, end = (self.sizes[each] for each in buffer.span)
            clashes = spans.is_overwritten(buffer, () if buffer in plan.by_value else outputs, harmless[buffer])
            code.store(self.copies[buffer], 0, start)
            code.store(self.copies[buffer], 8, code.select(clashes, code.op("sub", end, start), 0))

    def _choose(self, number: int, group: Group) -> Any:
        """The group's if-chain. It gives the bucket's number, and makes room for its workspace."""
        code = Emitter(self.module, f"choose_{number}", 1, internal=True)
        values = SizeEmitter(code, code.args[0], self.slots)
        for flag, zeros in group.flags.items():
            values.bind(flag, code.b.zext(code.all([code.test(values[size], "==", 0) for size in zeros]), I64))
        for k, (condition, kernel) in enumerate(group.cases):
            with code.b.if_then(values.holds(condition)), values.scope():
                if kernel.workspace != 0:
                    values.bind(WORKSPACE_SIZE, values[sizes.maximum(WORKSPACE_SIZE.size, kernel.workspace)])
                for grid in dict.fromkeys(launch.grid for launch in kernel.launches):
                    code.return_if(code.test(values[grid], ">=", 1 << 31), Status.TOO_LARGE)
                code.ret(k)
        code.ret(Status.NO_BUCKET)
        return code.function

    def _place_scratch(self, stage: Stage) -> None:
        """Take one block for the workspace, the temporaries and the copied inputs."""
        code, plan = self.code, self.plan
        floor, offsets, ends = self.sizes[plan.workspace_bytes(WORKSPACE_SIZE.size)], [], dict[int, Any]()
        for k, slot in zip(stage.slots, slots := [plan.slots[k] for k in stage.slots], strict=True):
            offsets.append(code.greatest([ends[each] for each in slot.beneath] or [floor]))
            ends[k] = code.add(offsets[-1], self.sizes[rounded(slot.bytes)])
        covered = {each for slot in slots for each in slot.beneath}
        total = code.greatest([end for k, end in ends.items() if k not in covered] or [floor])
        for copy in () if stage.sizes else self.copies.values():
            # A copy keeps its original's alignment, so the bucket already chosen stays right.
            start, size = code.load(copy), code.load(copy, 8)
            code.store(copy, 16, code.add(total, code.op("and_", start, SCRATCH_ALIGNMENT - 1)))
            room = code.op("and_", code.add(size, 2 * SCRATCH_ALIGNMENT), -SCRATCH_ALIGNMENT)
            total = code.add(total, code.select(code.test(size, ">", 0), room, 0))
        on_cpu = not isinstance(plan.target, Gpu)
        if on_cpu:  # The host's allocators align to less than a vector.
            total = code.select(code.test(total, ">", 0), code.add(total, CACHE_LINE), 0)
        failed = code.call(code.get(self.call, CallFrame.begin), self.call, total, self.sizes[plan.is_brief])
        code.return_if(code.test(failed, "!=", 0), Status.NO_MEMORY)
        if on_cpu:
            self._ask_for_huge_pages(given := code.get(self.call, CallFrame.scratch), total)
            code.set(self.call, CallFrame.scratch, code.op("and_", code.add(given, CACHE_LINE - 1), -CACHE_LINE))
        scratch = code.get(self.call, CallFrame.scratch)
        self.sizes.bind(WORKSPACE, scratch)
        for slot, offset in zip(slots, offsets, strict=True):
            for buffer in slot.buffers:
                self.sizes.bind(buffer.address, code.add(scratch, offset))

    def _ask_for_huge_pages(self, address: Word, size: Word) -> None:
        """A large array is new memory at each call, and faulting it in 4 KiB at a time takes longer than filling it."""
        code = self.code
        with code.b.if_then(code.test(size, ">=", 2 * _HUGE_PAGE)):
            start, end = (
                code.op("and_", x, -_HUGE_PAGE) for x in (code.add(address, _HUGE_PAGE - 1), code.add(address, size))
            )
            code.call("madvise", start, code.op("sub", end, start), _MADV_HUGEPAGE)

    def _copy_inputs(self, part: Part) -> None:
        code, plan, scratch = self.code, self.plan, self.code.get(self.call, CallFrame.scratch)
        for buffer, copy in ((buffer, self.copies[buffer]) for buffer in part.inputs):
            with code.b.if_then(code.test(code.load(copy, 8), ">", 0)), self.sizes.scope():
                start, place = code.load(copy), code.add(scratch, code.load(copy, 16))
                arguments = place, start, code.load(copy, 8), code.get(self.call, CallFrame.stream)
                status = code.call(code.get(self.program, LoadedProgram.copy), *arguments, returns_int=True)
                if isinstance(plan.target, Gpu):
                    code.return_unless_ok(status)
                self.sizes.bind(buffer.address, code.add(place, code.op("sub", self.sizes[buffer.address.size], start)))
