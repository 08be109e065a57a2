"""Emits the process's pool of threads, which runs a CPU launch's tiles.

    run(pool, function, arguments, tiles, threads)

The caller is worker 0. Each worker has a share of the tiles, so the same data tends to meet the same cache, and then
helps with the others' shares. So nobody waits for a worker that is asleep, or that could not be started. While one call
has the pool, another runs its tiles by itself. Workers take on the caller's floating-point modes for each launch.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.emitter import I32, I64, Emitter, Word
from bucketc.ir import abi
from bucketc.ir.abi import Pool, WorkerSlot

_OPEN = 1 << 32  # In the gate, above the count of workers that are inside.
_SPINS = 3000  # Some 50 to 100 us. The launches of one call follow each other much sooner.
_SPINS_BEFORE_YIELDING = 500
_BLOCK_SIGNALS, _SIGNAL_SET_BYTES = 0, 128


def emit_pool(triple: str) -> str:
    module = ir.Module("pool")
    work = _emit_work(module)
    _emit_run(module, triple, work, _emit_worker(module, triple, work))
    return str(module)


def _word(code: Emitter, address: Word, field: Any) -> Any:
    return code.b.inttoptr(code.add(address, field.offset), ir.PointerType(I64))


def _change(code: Emitter, how: str, address: Word, field: Any, value: Word) -> Any:
    """Gives the old value."""
    return code.b.atomic_rmw(how, _word(code, address, field), code.word(value), "seq_cst")


def _read(code: Emitter, address: Word, field: Any) -> Any:
    return code.b.load_atomic(_word(code, address, field), "seq_cst", 8)


def _slot(code: Emitter, pool: Word, number: Word) -> Any:
    return code.add(code.add(pool, Pool.slots.offset), code.op("mul", number, ctypes.sizeof(WorkerSlot)))


def _pause(code: Emitter, triple: str) -> None:
    name, args = ("llvm.x86.sse2.pause", []) if triple.startswith("x86") else ("llvm.aarch64.hint", [I32(1)])
    module = code.function.module
    if triple.startswith(("x86", "aarch64", "arm64")):
        kind = ir.FunctionType(ir.VoidType(), [arg.type for arg in args])
        code.b.call(module.globals.get(name) or ir.Function(module, kind, name), args)


@contextmanager
def _forever(code: Emitter) -> Iterator[tuple[Any, Any]]:
    """Gives the count of iterations so far, and a function that leaves the loop if its condition holds."""
    b = code.b
    before, body, after = b.block, b.append_basic_block("again"), b.append_basic_block("left")

    def leave_if(condition: Any) -> None:
        with b.if_then(condition):
            b.branch(after)

    b.branch(body)
    b.position_at_end(body)
    iterations = b.phi(I64)
    yield iterations, leave_if
    iterations.add_incoming(I64(0), before)
    iterations.add_incoming(code.add(iterations, 1), b.block)
    b.branch(body)
    b.position_at_end(after)


def _emit_work(module: Any) -> Any:
    code = Emitter(module, "work", 2, internal=True)
    pool, number = code.args
    function, arguments, workers = (code.get(pool, field) for field in (Pool.function, Pool.arguments, Pool.workers))
    with code.count(workers) as k:
        slot = _slot(code, pool, code.op("urem", code.add(number, k), workers))
        with _forever(code) as (_, leave_if):
            tile = _change(code, "add", slot, WorkerSlot.next, 1)
            leave_if(code.test(tile, ">=", code.get(slot, WorkerSlot.end)))
            code.call(function, arguments, tile, number)
    code.ret(0)
    return code.function


def _emit_worker(module: Any, triple: str, work: Any) -> Any:
    code = Emitter(module, "worker", 1, internal=True)
    (slot,), signals = code.args, code.reserve(_SIGNAL_SET_BYTES)
    pool, number, bell = (
        code.get(slot, WorkerSlot.pool),
        code.get(slot, WorkerSlot.number),
        code.add(slot, WorkerSlot.bell.offset),
    )
    code.call("sigfillset", signals)
    code.call("pthread_sigmask", _BLOCK_SIGNALS, signals, 0)  # Ctrl-C is for the interpreter's threads.
    with _forever(code):
        with _forever(code) as (spins, leave_if):
            leave_if(code.test(_read(code, slot, WorkerSlot.state), "==", abi.CALLED))
            _pause(code, triple)
            with code.b.if_then(code.test(spins, ">", _SPINS)):
                idle, asleep = I64(abi.IDLE), I64(abi.ASLEEP)
                swap = code.b.cmpxchg(_word(code, slot, WorkerSlot.state), idle, asleep, "seq_cst", "seq_cst")
                with code.b.if_then(code.b.extract_value(swap, 1)), _forever(code) as (_, wake_if):
                    wake_if(code.test(code.call("sem_wait", bell, returns_int=True), "==", 0))
        _change(code, "xchg", slot, WorkerSlot.state, abi.IDLE)
        is_open = code.test(_change(code, "add", pool, Pool.gate, 1), ">=", _OPEN)
        with code.b.if_then(is_open), code.b.if_then(code.test(number, "<", code.get(pool, Pool.workers))):
            code.call("fesetenv", code.add(pool, Pool.float_modes.offset))
            code.call(work, pool, number)
        _change(code, "sub", pool, Pool.gate, 1)
    code.ret(0)
    return code.function


def _emit_run(module: Any, triple: str, work: Any, worker: Any) -> None:
    code = Emitter(module, abi.RUN_TILES, 5)
    (pool, function, arguments, tiles, threads), handle = code.args, code.reserve(8)
    workers = code.select(code.test(tiles, "<", threads), tiles, threads)
    with (
        code.b.if_then(code.test(workers, ">", 1)),
        code.b.if_then(code.test(_change(code, "xchg", pool, Pool.taken, 1), "==", 0)),
    ):
        for field, value in ((Pool.function, function), (Pool.arguments, arguments), (Pool.workers, workers)):
            code.set(pool, field, value)
        code.call("fegetenv", code.add(pool, Pool.float_modes.offset))
        with code.count(workers) as k:
            for field, share in ((WorkerSlot.next, k), (WorkerSlot.end, code.add(k, 1))):
                code.set(_slot(code, pool, k), field, code.op("udiv", code.op("mul", tiles, share), workers))
        _change(code, "add", pool, Pool.gate, _OPEN)
        with code.count(code.add(workers, -1)) as k:
            slot = _slot(code, pool, number := code.add(k, 1))
            with code.b.if_then(code.test(_change(code, "xchg", slot, WorkerSlot.state, abi.CALLED), "==", abi.ASLEEP)):
                code.call("sem_post", code.add(slot, WorkerSlot.bell.offset))
            with code.b.if_then(code.test(code.get(slot, WorkerSlot.pool), "==", 0)):
                code.set(slot, WorkerSlot.pool, pool)
                code.set(slot, WorkerSlot.number, number)
                code.call("sem_init", code.add(slot, WorkerSlot.bell.offset), 0, 0)
                code.call("pthread_create", handle, 0, code.b.ptrtoint(worker, I64), slot)
        code.call(work, pool, 0)
        _change(code, "sub", pool, Pool.gate, _OPEN)
        with _forever(code) as (spins, leave_if):
            leave_if(code.test(_read(code, pool, Pool.gate), "==", 0))
            _pause(code, triple)
            with code.b.if_then(code.test(spins, ">", _SPINS_BEFORE_YIELDING)):
                code.call("sched_yield")  # The last worker may be waiting for this very core.
        _change(code, "xchg", pool, Pool.taken, 0)
        code.ret(0)
    with code.count(tiles) as tile:
        code.call(function, arguments, tile, 0)
    code.ret(0)
