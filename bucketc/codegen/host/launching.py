"""The part of the dispatcher that works out a kernel's arguments and launches it."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import Any

from bucketc.codegen.host.emitter import Emitter, SizeEmitter, Word
from bucketc.codegen.host.replay import is_replayed, parameters, write_on_tape
from bucketc.ir import abi
from bucketc.ir.abi import CallFrame, LaunchAttribute, LaunchConfig, LoadedProgram, Pool, Status
from bucketc.ir.kernel.statements import Launch, TensorMap
from bucketc.ir.plan import THREADS, Group, Plan
from bucketc.ir.targets import MAX_BOX_RANK, Gpu
from bucketc.lazy import cached_property
from bucketc.symbolic.sizes import Atom


class Launcher:
    def __init__(self, module: Any, plan: Plan, slots: Mapping[Atom, int]) -> None:
        self.module, self.slots, self.on_gpu = module, slots, isinstance(plan.target, Gpu)
        self.numbers = {launch: k for k, launch in enumerate(plan.launches)}
        self.plan, self.launch = plan, emit_launch(module, plan)

    def run_group(self, number: int, group: Group) -> Any:
        """A function of (frame, call, bucket) that gives a status.

        In a horizontal fusion it also takes room for the arguments, its number as a member, and how many there are.
        """
        code = Emitter(self.module, f"run_{number}", 6 if room_for_members(group) else 3, internal=True)
        frame, call, bucket, *membership = code.args
        values = SizeEmitter(code, frame, self.slots)
        most = max((len(launch.arguments) for _, kernel in group.cases for launch in kernel.launches), default=0)
        arguments = code.reserve(8 * most)
        most = max((len(launch.tensor_maps) for _, kernel in group.cases for launch in kernel.launches), default=0)
        maps = _TensorMaps(code, call, most)
        unknown = code.b.append_basic_block("no_bucket")
        switch = code.b.switch(bucket, unknown)
        for k, (_, kernel) in enumerate(group.cases):
            block = code.b.append_basic_block(kernel.name)
            switch.add_case(code.word(k), block)
            code.b.position_at_end(block)
            with values.scope():
                for launch in kernel.launches:
                    if launch.horizontal:
                        self._add_member(values, call, launch, maps, *membership)
                        continue
                    for at, argument in enumerate(launch.arguments):
                        code.store(arguments, 8 * at, values[argument])
                    for at, tensor_map in enumerate(launch.tensor_maps):
                        maps.encode(code.add(maps.start, at * abi.TENSOR_MAP_BYTES), tensor_map, values)
                    code.return_unless_ok(self.start(values, call, launch, arguments, maps.start))
            code.ret(Status.OK)
        code.b.position_at_end(unknown)
        code.ret(Status.NO_BUCKET)
        return code.function

    def _add_member(
        self,
        values: SizeEmitter,
        call: Word,
        launch: Launch,
        maps: _TensorMaps,
        room: Word,
        member: Word,
        members: Word,
    ) -> None:
        """The last member launches."""
        assert launch.horizontal
        code, count, size = values.code, launch.horizontal.count, abi.TENSOR_MAP_BYTES
        arguments = code.add(room, len(launch.tensor_maps) * count * size)
        for at, tensor_map in enumerate(launch.tensor_maps):
            maps.encode(code.add(room, code.op("mul", code.add(member, at * count), size)), tensor_map, values)
        for at, argument in enumerate(launch.arguments):
            place = code.add(member if launch.horizontal.differ_in(argument) else 0, at * count)
            code.store(arguments, code.op("mul", place, 8), values[argument])
        code.return_if(code.test(code.add(member, 1), "<", members), Status.OK)
        code.return_unless_ok(
            code.call(self.horizontal, *self._passed(values, call, launch, arguments, room), count, members)
        )

    @cached_property
    def horizontal(self) -> Any:
        return emit_launch(self.module, self.plan, is_horizontal=True)

    def start(self, values: SizeEmitter, call: Word, launch: Launch, arguments: Word, maps: Word) -> Any:
        """Gives a status."""
        function = self._serial if launch.calls else self.launch
        return values.code.call(function, *self._passed(values, call, launch, arguments, maps))

    @cached_property
    def _serial(self) -> Any:
        """A user's code may read through the read-only cache, and a compiler may move such a load above any wait."""
        return emit_launch(self.module, self.plan, serial=True)

    def _passed(self, values: SizeEmitter, call: Word, launch: Launch, arguments: Word, maps: Word) -> tuple[Word, ...]:
        # The driver is told of a cluster only for kernels that use it.
        threads = launch.threads if self.on_gpu else THREADS.size
        geometry = values[launch.grid], values[threads], 0 if launch.cluster == 1 else values[launch.cluster]
        passed = arguments, len(launch.arguments), maps, len(launch.tensor_maps)
        return call, self.numbers[launch], *geometry, launch.arena.size, *passed


def room_for_members(group: Group) -> int:
    """The bytes that a horizontal fusion's members fill with their tensor maps and then their arguments."""
    launches = (launch for _, kernel in group.cases for launch in kernel.launches)
    sizes = (
        x.horizontal.count * (abi.TENSOR_MAP_BYTES * len(x.tensor_maps) + 8 * len(x.arguments))
        for x in launches
        if x.horizontal
    )
    return max(sizes, default=0)


def reserve_for_maps(code: Emitter, size: int) -> Any:
    room = code.reserve(size + abi.TENSOR_MAP_ALIGNMENT)
    return code.op("and_", code.add(room, abi.TENSOR_MAP_ALIGNMENT - 1), -abi.TENSOR_MAP_ALIGNMENT)


class _TensorMaps:
    """Room on the stack for some, which the driver fills in."""

    def __init__(self, code: Emitter, call: Word, count: int) -> None:
        self.code, self.call, self.start = code, call, code.word(0)
        if count:
            self.start = reserve_for_maps(code, count * abi.TENSOR_MAP_BYTES)
            self.arrays = [code.reserve(8 * MAX_BOX_RANK) for _ in range(4)]

    def encode(self, place: Word, tensor: TensorMap, values: SizeEmitter) -> None:
        code, rank = self.code, len(tensor.extents)
        columns = [[values[size] for size in sizes] for sizes in (tensor.extents, tensor.strides, tensor.box)]
        for array, entries, size in zip(self.arrays, [*columns, [1] * rank], (8, 8, 4, 4), strict=True):
            for k, entry in enumerate(entries):
                code.store(array, k * size, entry, size)
        unsigned = tensor.itemsize.bit_length() - 1
        options = 0, abi.SWIZZLE_128_BYTES, abi.PROMOTE_256_BYTES, 0  # No interleaving, and zeros outside.
        encode = code.get(code.get(self.call, CallFrame.program), LoadedProgram.encode)
        arguments = place, unsigned, rank, values[tensor.address], *self.arrays, *options
        code.return_unless_ok(code.call(encode, *arguments, returns_int=True))


def emit_launch(
    module: Any, plan: Plan, all_resident: bool = False, is_horizontal: bool = False, serial: bool = False
) -> Any:
    """With `all_resident` the launch is cooperative: the driver starts all of its blocks together, or refuses it.

    Then, and if `serial`, it does not start before the launch ahead of it has ended.
    """
    name = "launch" + "_together" * all_resident + "_horizontal" * is_horizontal + "_serial" * serial
    code = Emitter(module, name, 10 + 2 * is_horizontal, internal=True)
    call, number, grid, threads, cluster, shared_bytes, arguments, count, maps, map_count = code.args[:10]
    capacity, members = code.args[10:] or (1, 1)
    code.return_if(code.test(grid, "==", 0), Status.OK)
    config, attributes = code.new(LaunchConfig), code.new(LaunchAttribute, 2)
    pointers = parameters(code, arguments, count, maps, map_count, capacity)
    program = code.get(call, CallFrame.program)
    function = code.load(code.get(program, LoadedProgram.functions), code.op("mul", number, 8))
    if not isinstance(plan.target, Gpu):
        pool = code.get(program, LoadedProgram.launch)
        code.call(code.get(pool, Pool.run), pool, function, pointers, grid, threads)
        code.ret(Status.OK)
        return code.function

    if is_replayed(plan):
        given = number, grid, threads, cluster, shared_bytes, count, map_count, capacity, members
        write_on_tape(code, call, given, arguments, maps)
    code.set_triple(config, LaunchConfig.grid, grid, members)
    code.set_triple(config, LaunchConfig.block, threads)
    code.set(config, LaunchConfig.shared_bytes, shared_bytes)
    code.set(config, LaunchConfig.stream, code.get(call, CallFrame.stream))
    code.set(config, LaunchConfig.attributes, attributes)
    overlaps = plan.target.overlap_launches and not serial
    flags = [abi.COOPERATIVE_ATTRIBUTE] if all_resident else [abi.OVERLAP_ATTRIBUTE] * overlaps
    wanted = [*((flag, 1) for flag in flags), (abi.CLUSTER_ATTRIBUTE, cluster)]
    for k, (kind, value) in enumerate(wanted):
        attribute = code.add(attributes, k * ctypes.sizeof(LaunchAttribute))
        code.set(attribute, LaunchAttribute.id, kind)
        code.set_triple(attribute, LaunchAttribute.value, value)
    code.set(
        config, LaunchConfig.attribute_count, code.select(code.test(cluster, "==", 0), len(wanted) - 1, len(wanted))
    )
    code.ret(code.call(code.get(program, LoadedProgram.launch), config, function, pointers, 0, returns_int=True))
    return code.function
