"""Emits the code by which a long call becomes one launch of a CUDA graph, once it has been repeated a few times.

Each call writes its launches on a tape. Calls with the same kernels on one stream share a `Replay`, which has the last
one's tape. While few launches differ from call to call, only their nodes are updated. Otherwise launches go out singly,
which starts the GPU sooner. Graphs are built node by node, as a capture would make other threads' waits fail.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.emitter import I64, Emitter, Word
from bucketc.ir import abi
from bucketc.ir.abi import CallFrame, KernelNode, LaunchAttribute, LoadedProgram, Replay, Replays, Status, Taped
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import Plan
from bucketc.ir.targets import Gpu

_LEAST_GROUPS = 24
_PATIENCE = 3  # Steady calls before a graph is built, which costs about as much as those.
_STEADY_BITS = 2  # A call is steady if at most a quarter of its launches have changed.
_HEAD = ctypes.sizeof(Taped)
_FIELDS = [getattr(Taped, name) for name, *_ in Taped._fields_[3:]]
_MIX = 0x9E3779B97F4A7C15


def is_replayed(plan: Plan) -> bool:
    is_plain = not (plan.several_stages or plan.streams or any(launch.calls for launch in plan.launches))
    return isinstance(plan.target, Gpu) and is_plain and len(plan.groups) >= _LEAST_GROUPS


def parameters(code: Emitter, arguments: Word, count: Word, maps: Word, map_count: Word, capacity: Word) -> Any:
    """The address of each, as the driver takes them. An argument has a word, and one of 32 bits is its low half."""
    pointers = code.reserve(code.op("mul", code.add(count, map_count), 8))
    with code.count(count) as k:
        code.store(pointers, code.op("mul", k, 8), code.add(arguments, code.op("mul", k, 8, capacity)))
    with code.count(map_count) as k:
        place = code.add(maps, code.op("mul", k, abi.TENSOR_MAP_BYTES, capacity))
        code.store(pointers, code.op("mul", code.add(count, k), 8), place)
    return pointers


def write_on_tape(code: Emitter, call: Word, given: Sequence[Word], arguments: Word, maps: Word) -> None:
    """`given` has the last fields of `Taped`. It returns from the function if the launch is put off."""
    replays, (number, _, _, cluster, _, count, map_count, capacity, _) = code.get(call, CallFrame.replays), given
    with code.b.if_then(code.test(replays, "!=", 0)):
        at = code.add(code.get(replays, Replays.tapes), code.get(replays, Replays.length))
        for field, value in zip(_FIELDS, given, strict=True):
            code.set(at, field, value)
        size = code.word(_HEAD)
        for source, each in (
            (arguments, code.op("mul", count, 8)),
            (maps, code.op("mul", map_count, abi.TENSOR_MAP_BYTES)),
        ):
            code.call("memcpy", code.add(at, size), source, part := code.op("mul", each, capacity))
            size = code.add(size, part)
        code.set(at, Taped.size, size)
        mixed = code.op(
            "mul", code.op("add", code.get(replays, Replays.key), number, code.op("shl", cluster, 32)), _MIX
        )
        code.set(replays, Replays.key, code.op("xor", mixed, code.op("lshr", mixed, 29)))
        for field, more in (Replays.length, size), (Replays.launches, 1):
            _increase(code, replays, field, more)
        code.return_if(code.test(code.get(replays, Replays.defers), "!=", 0), Status.OK)


def _increase(code: Emitter, address: Word, field: Any, more: Word) -> None:
    code.set(address, field, code.add(code.get(address, field), more))


def _tape_bytes(plan: Plan) -> int:
    def of(launch: Launch) -> int:
        own = 8 * len(launch.arguments) + abi.TENSOR_MAP_BYTES * len(launch.tensor_maps)
        return _HEAD + own * (launch.horizontal.count if launch.horizontal else 1)

    return sum(max((sum(map(of, kernel.launches)) for _, kernel in group.cases), default=0) for group in plan.groups)


class Replayer:
    """`launch` is the function that starts a launch of any number of members."""

    def __init__(self, module: Any, plan: Plan, launch: Any) -> None:
        self.module, self.plan, self.launch, self.room = module, plan, launch, _tape_bytes(plan)

    @contextmanager
    def taping(self, code: Emitter, call: Word) -> Iterator[None]:
        """Around all of a call's launches."""
        code.set(call, CallFrame.replays, 0)
        code.call(self._begin(), call)
        yield
        code.return_unless_ok(code.call(self._end(), call))

    def _function(self, name: str, arity: int) -> tuple[Emitter, Any, Callable[..., Any]]:
        """Its first argument is the call. Also the program's `Replays`, and a way to call the driver through that."""
        code = Emitter(self.module, name, arity, internal=True)
        replays = code.get(code.get(code.args[0], CallFrame.program), LoadedProgram.replays)
        return code, replays, lambda field, *args: code.call(code.get(replays, field), *args, returns_int=True)

    def _begin(self) -> Any:
        """A call that is being captured launches singly, and so does one that finds another at work."""
        code, replays, _ = self._function("begin_tape", 1)
        (call,), status = code.args, code.reserve(8)
        code.return_if(code.test(replays, "==", 0), 0)
        asks, stream = (
            code.get(code.get(call, CallFrame.program), LoadedProgram.is_capturing),
            code.get(call, CallFrame.stream),
        )
        code.return_unless_ok(code.call(asks, stream, status, returns_int=True))
        code.return_unless_ok(code.load(status, 0, 4))
        code.return_unless_ok(code.b.atomic_rmw("xchg", _lock(code, replays), I64(1), "acquire"))
        with code.b.if_then(code.test(code.get(replays, Replays.tapes), "==", 0)):
            code.set(replays, Replays.tapes, tapes := code.call("calloc", abi.MAX_REPLAYS + 1, self.room))
            code.return_if(code.test(tapes, "==", 0), 0)
        for field, value in (Replays.key, code.op("mul", stream, _MIX)), (Replays.length, 0), (Replays.launches, 0):
            code.set(replays, field, value)
        code.set(call, CallFrame.replays, replays)
        code.ret(0)
        return code.function

    def _end(self) -> Any:
        """After an error the lock stays taken, and all later calls launch singly."""
        code, replays, driver = self._function("end_tape", 1)
        (call,), b = code.args, code.b
        code.return_if(code.test(code.get(call, CallFrame.replays), "==", 0), Status.OK)
        code.set(call, CallFrame.replays, 0)
        own, was_deferred = code.call(self._find(), call), code.test(code.get(replays, Replays.defers), "!=", 0)
        tape, changed = code.get(own, Replay.tape), code.call(self._keep(), call, own)
        is_steady = code.test(changed, "<=", code.op("lshr", code.get(replays, Replays.launches), _STEADY_BITS))
        code.set(own, Replay.steady, steady := code.select(is_steady, code.add(code.get(own, Replay.steady), 1), 0))
        with b.if_then(b.and_(code.test(steady, "==", _PATIENCE), code.test(code.get(own, Replay.graph), "==", 0))):
            code.call(self._build(), call, own)
        is_built = code.test(instance := code.get(own, Replay.instance), "!=", 0)
        with b.if_then(b.and_(was_deferred, is_built)):
            with (
                self._each_launch(code, replays, tape) as at,
                b.if_then(code.test(code.get(at, Taped.is_stale), "!=", 0)),
            ):
                code.return_unless_ok(code.call(self._node("update_node"), call, own, at))
            code.return_unless_ok(driver(Replays.launch, instance, code.get(call, CallFrame.stream)))
        with b.if_then(b.and_(was_deferred, b.not_(is_built))), self._each_launch(code, replays, tape) as at:
            *geometry, _, _, capacity, members = (code.get(at, field) for field in _FIELDS)
            code.return_unless_ok(code.call(self.launch, call, *geometry, *_passed(code, at), capacity, members))
        code.set(replays, Replays.defers, code.select(b.and_(is_built, is_steady), 1, 0))
        b.atomic_rmw("xchg", _lock(code, replays), I64(0), "release")
        code.ret(Status.OK)
        return code.function

    @contextmanager
    def _each_launch(self, code: Emitter, replays: Word, tape: Word) -> Iterator[Any]:
        code.store(cursor := code.reserve(8), 0, tape)
        with code.count(code.get(replays, Replays.launches)):
            yield (at := code.load(cursor))
            code.store(cursor, 0, code.add(at, code.get(at, Taped.size)))

    def _find(self) -> Any:
        """The replay of these kernels. If there is none, that which was used longest ago starts afresh."""
        code, replays, driver = self._function("find_replay", 1)
        first, key, oldest = code.add(replays, Replays.kept.offset), code.get(replays, Replays.key), code.reserve(8)
        _increase(code, replays, Replays.calls, 1)
        code.store(oldest, 0, 0)

        def numbered(number: Word) -> Any:
            return code.add(first, code.op("mul", number, ctypes.sizeof(Replay)))

        with code.count(abi.MAX_REPLAYS) as k:
            used = code.get(own := numbered(k), Replay.used)
            with code.b.if_then(code.all([code.test(code.get(own, Replay.key), "==", key), code.test(used, ">", 0)])):
                code.set(own, Replay.used, code.get(replays, Replays.calls))
                code.ret(own)
            is_older = code.test(used, "<", code.get(numbered(before := code.load(oldest)), Replay.used))
            code.store(oldest, 0, code.select(is_older, k, before))
        own = numbered(number := code.load(oldest))
        for field, destroy in (Replay.instance, Replays.destroy_instance), (Replay.graph, Replays.destroy):
            with code.b.if_then(code.test(code.get(own, field), "!=", 0)):
                driver(destroy, code.get(own, field))
                code.set(own, field, 0)
        tape = code.add(code.get(replays, Replays.tapes), code.op("mul", code.add(number, 1), self.room))
        code.call("memset", tape, 0, code.get(replays, Replays.length))
        for field, value in (Replay.key, key), (Replay.used, code.get(replays, Replays.calls)), (Replay.tape, tape):
            code.set(own, field, value)
        code.ret(own)
        return code.function

    def _keep(self) -> Any:
        """Copies the launches that have changed to a replay's tape, and counts them."""
        code, replays, _ = self._function("keep_tape", 2)
        new, changed, skipped = code.get(replays, Replays.tapes), code.reserve(8), Taped.size.offset
        code.store(changed, 0, 0)
        with self._each_launch(code, replays, new) as at:
            old = code.add(code.get(code.args[1], Replay.tape), code.op("sub", at, new))
            both = code.add(old, skipped), code.add(at, skipped), code.add(code.get(at, Taped.size), -skipped)
            with code.b.if_then(code.test(code.call("memcmp", *both, returns_int=True), "!=", 0)):
                code.call("memcpy", *both)
                code.set(old, Taped.is_stale, 1)
                code.store(changed, 0, code.add(code.load(changed), 1))
        code.ret(code.load(changed))
        return code.function

    def _build(self) -> Any:
        """A graph that the driver refuses gets no instance, and is not tried again."""
        code, replays, driver = self._function("build_graph", 2)
        (call, own), edge, attribute = code.args, code.reserve(8), code.new(LaunchAttribute)
        assert isinstance(self.plan.target, Gpu)
        code.store(edge, 0, abi.OVERLAPPING_EDGE * self.plan.target.overlap_launches)
        code.store(last := code.reserve(8), 0, 0)
        code.return_unless_ok(driver(Replays.create, code.add(own, Replay.graph.offset), 0))
        with self._each_launch(code, replays, code.get(own, Replay.tape)) as at:
            code.return_unless_ok(code.call(self._node("add_node"), call, own, at))
            node, cluster = code.get(at, Taped.node), code.get(at, Taped.cluster)
            with code.b.if_then(code.test(cluster, "!=", 0)):
                code.set_triple(attribute, LaunchAttribute.value, cluster)
                value = code.add(attribute, LaunchAttribute.value.offset)
                code.return_unless_ok(driver(Replays.set_attribute, node, abi.CLUSTER_ATTRIBUTE, value))
            with code.b.if_then(code.test(code.load(last), "!=", 0)):
                ends = last, code.add(at, Taped.node.offset)
                code.return_unless_ok(driver(Replays.connect, code.get(own, Replay.graph), *ends, edge, 1))
            code.store(last, 0, node)
        code.return_unless_ok(driver(Replays.instantiate, last, code.get(own, Replay.graph), 0))
        code.set(own, Replay.instance, code.load(last))
        code.ret(Status.OK)
        return code.function

    def _node(self, name: str) -> Any:
        code, _, driver = self._function(name, 3)
        (call, own, at), node = code.args, code.new(KernelNode)
        number, grid, threads, _, shared_bytes, _, _, capacity, members = (code.get(at, field) for field in _FIELDS)
        functions = code.get(code.get(call, CallFrame.program), LoadedProgram.functions)
        code.call("memset", node, 0, ctypes.sizeof(KernelNode))
        code.set(node, KernelNode.function, code.load(functions, code.op("mul", number, 8)))
        code.set_triple(node, KernelNode.grid, grid, members)
        code.set_triple(node, KernelNode.block, threads)
        code.set(node, KernelNode.shared_bytes, shared_bytes)
        code.set(node, KernelNode.parameters, parameters(code, *_passed(code, at), capacity))
        code.set(at, Taped.is_stale, 0)
        if name == "add_node":
            code.ret(driver(Replays.add, code.add(at, Taped.node.offset), code.get(own, Replay.graph), 0, 0, node))
        else:
            code.ret(driver(Replays.update, code.get(own, Replay.instance), code.get(at, Taped.node), node))
        return code.function


def _lock(code: Emitter, replays: Word) -> Any:
    return code.b.inttoptr(code.add(replays, Replays.lock.offset), ir.PointerType(I64))


def _passed(code: Emitter, at: Word) -> tuple[Word, Word, Word, Word]:
    """A taped launch's arguments and tensor maps, each with their count."""
    arguments, count = code.add(at, _HEAD), code.get(at, Taped.count)
    maps = code.add(arguments, code.op("mul", count, 8, code.get(at, Taped.capacity)))
    return arguments, count, maps, code.get(at, Taped.map_count)
