"""Emits the CPython function in front of every dispatcher. It alone knows Python objects.

    enter(program, arrays, out, allocators, exchange, stream, mode) -> results, or a Status

`arrays` and `out` are tuples. An array is an object of one of the `exchange`'s types, which is read
in C, or a view: the tuple (owner, address, device, dtype, shape, strides in bytes); or a float. `allocators` has a
callable from a shape to an array for each output, then one for scratch bytes; or in its place a pair
(callable, dtype), where the callable takes (shape, strides, dtype). A `stream` of None is the
exchange's current one. `mode` is an `Out`, perhaps plus KEPT.
"""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from functools import cache
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.emitter import I64, Emitter, Word
from bucketc.codegen.host.fast_call import TYPE_OFFSET, emit_call, emit_numpy_view, item
from bucketc.ir import abi
from bucketc.ir.abi import CallFrame, DLTensor, Exchange, LoadedProgram, Loan, Out, SizeReport, Status
from bucketc.ir.dtypes import float64
from bucketc.ir.graph.nodes import MAX_RANK

_TENSOR, _ROOM = ctypes.sizeof(DLTensor), 16 * MAX_RANK  # A tensor's shape and strides.


@cache
def emit_entry(on_cpu: bool) -> str:
    module = ir.Module("entry")
    read = _emit_read(module, on_cpu)
    create = _emit_create(module, read)
    callbacks = {"allocate": _emit_allocate(module, create), "begin": _emit_begin(module, create)}
    callbacks["release"] = _emit_release(module)
    _emit_enter(module, read, callbacks)
    if on_cpu:
        emit_call(module)
        emit_numpy_view(module)
    return str(module)


def _number(code: Emitter, items: Word, k: Word) -> Any:
    return code.call("PyLong_AsLongLong", item(code, items, k))


def _is_tuple(code: Emitter, array: Word) -> Any:
    return code.test(code.load(array, TYPE_OFFSET), "==", code.symbol("PyTuple_Type"))


def _emit_read(module: Any, on_cpu: bool) -> Any:
    """read(array, tensor, room, exchange, is_new) fills the tensor, and gives 0 if it could."""
    code = Emitter(module, "read", 5, internal=True)
    array, tensor, room, exchange, is_new = code.args
    with code.b.if_then(code.test(code.load(array, TYPE_OFFSET), "==", code.symbol("PyFloat_Type"))):
        fields = {"data": code.load(array, object.__basicsize__), "device": abi.BY_VALUE, "byte_offset": 0}
        for name, value in (fields | {"ndim": 0, "dtype": abi.dtype_code(float64)}).items():
            code.set(tensor, getattr(DLTensor, name), value)
        code.ret(0)
    with code.b.if_then(_is_tuple(code, array)):
        # Without an exchange every array is a view made by us. With one, a tuple is the caller's.
        code.return_if(code.test(exchange, "!=", 0), 1)
        shape, strides, dtype = item(code, array, 4), item(code, array, 5), _number(code, array, 3)
        rank = code.call("PyTuple_Size", shape)
        code.return_if(code.test(rank, ">", MAX_RANK), 1)
        itemsize = code.op("lshr", code.op("and_", dtype, 0xFF00), 11)
        with code.count(rank) as k:
            size, stride = _number(code, shape, k), _number(code, strides, k)
            code.return_if(
                code.all([code.test(size, ">", 1), code.test(code.op("srem", stride, itemsize), "!=", 0)]), 1
            )
            place = code.add(room, code.op("mul", k, 8))
            code.store(place, 0, size)
            code.store(place, 8 * MAX_RANK, code.op("sdiv", stride, itemsize))
        code.set(tensor, DLTensor.data, _number(code, array, 1))
        code.set(tensor, DLTensor.device, _number(code, array, 2))
        code.set(tensor, DLTensor.ndim, rank)
        code.set(tensor, DLTensor.dtype, dtype)
        code.set(tensor, DLTensor.shape, room)
        code.set(tensor, DLTensor.strides, code.add(room, 8 * MAX_RANK))
        code.set(tensor, DLTensor.byte_offset, 0)
        code.ret(0)
    code.return_if(code.test(exchange, "==", 0), 1)
    type_ = code.load(array, TYPE_OFFSET)
    code.return_if(
        code.all([code.test(type_, "!=", code.get(exchange, f)) for f in (Exchange.type, Exchange.other_type)]), 1
    )
    may_be_lazy = [code.test(is_new, "==", 0)]
    if on_cpu:  # For NumPy's arrays.
        may_be_lazy.append(code.test(code.get(exchange, Exchange.is_lazy), "!=", 0))
        code.set(tensor, DLTensor.strides, code.add(room, 8 * MAX_RANK))
    with code.b.if_then(code.all(may_be_lazy)):
        code.store(room, 0, array)
        lazy = code.call("PyObject_Vectorcall", code.get(exchange, Exchange.is_lazy), room, 1, 0)
        code.call("Py_DecRef", lazy)
        with code.b.if_then(code.test(lazy, "!=", code.symbol("_Py_FalseStruct"))):
            code.call("PyErr_Clear")
            code.ret(1)
    failed = code.call(code.get(exchange, Exchange.view), array, tensor, returns_int=True)
    with code.b.if_then(code.test(failed, "!=", 0)):
        code.call("PyErr_Clear")
        code.ret(1)
    is_safe = code.test(is_new, "!=", 0), code.test(code.get(exchange, Exchange.storage_bytes), "==", 0)
    code.return_if(code.any(is_safe), 0)
    # A view keeps its shape when its storage is resized. The room is free, as the shape is the array's own.
    code.store(room, 8, _ask(code, exchange, Exchange.storage_offset, array, room))
    with code.count(code.get(tensor, DLTensor.ndim)) as k:
        size, stride = (
            code.load(code.get(tensor, f), code.op("mul", k, 8)) for f in (DLTensor.shape, DLTensor.strides)
        )
        code.return_if(code.test(size, "==", 0), 0)
        code.store(room, 8, code.add(code.load(room, 8), code.op("mul", code.add(size, -1), stride)))
    itemsize = code.op("lshr", code.op("and_", code.get(tensor, DLTensor.dtype), 0xFF00), 11)
    needed = code.op("mul", code.add(code.load(room, 8), 1), itemsize)
    code.ret(code.b.zext(code.test(_ask(code, exchange, Exchange.storage_bytes, array, room), "<", needed), I64))
    return code.function


def _ask(code: Emitter, exchange: Word, question: Any, array: Word, answer: Word) -> Any:
    """One of the exchange's functions of an array's storage. It gives -1 if that fails."""
    code.store(answer, 0, -1)
    code.call(code.get(exchange, question), code.add(array, code.get(exchange, Exchange.handle)), answer)
    return code.load(answer)


def _emit_create(module: Any, read: Any) -> Any:
    """create(call, allocator, shape, rank, &address) gives a new array, or 0 with an exception set."""
    code = Emitter(module, "create", 5, internal=True)
    call, number, sizes, rank, address = code.args
    tensor, room = code.new(DLTensor), code.reserve(_ROOM)
    arguments, stride = code.reserve(24), code.reserve(8)
    shape, strides = (code.call("PyTuple_New", rank) for _ in range(2))
    code.return_if(code.any([code.test(each, "==", 0) for each in (shape, strides)]), 0)
    code.store(stride, 0, 1)
    with code.count(rank) as done:
        k = code.op("sub", rank, done, 1)
        size, step = code.load(sizes, code.op("mul", k, 8)), code.load(stride)
        code.call("PyTuple_SetItem", shape, k, code.call("PyLong_FromLongLong", size))
        code.call("PyTuple_SetItem", strides, k, code.call("PyLong_FromLongLong", step))
        code.store(stride, 0, code.op("mul", step, code.select(code.test(size, ">", 1), size, 1)))
    code.store(arguments, 0, shape)
    code.store(arguments, 8, strides)
    allocator = item(code, code.get(call, CallFrame.allocators), number)
    is_pair = _is_tuple(code, allocator)
    code.store(room, 0, allocator)
    with code.b.if_then(is_pair):
        code.store(room, 0, item(code, allocator, 0))
        code.store(arguments, 16, item(code, allocator, 1))
    array = code.call("PyObject_Vectorcall", code.load(room), arguments, code.select(is_pair, 3, 1), 0)
    code.call("Py_DecRef", shape)
    code.call("Py_DecRef", strides)
    code.return_if(code.test(array, "==", 0), 0)
    unread = code.call(read, array, tensor, room, code.get(call, CallFrame.exchange), 1)
    with code.b.if_then(code.test(unread, "!=", 0)):
        code.call("Py_DecRef", array)
        code.ret(0)
    code.store(address, 0, code.add(code.get(tensor, DLTensor.data), code.get(tensor, DLTensor.byte_offset)))
    code.return_if(code.b.not_(_is_tuple(code, array)), array)
    owner = item(code, array, 0)
    code.call("Py_IncRef", owner)
    code.call("Py_DecRef", array)
    code.ret(owner)
    return code.function


def _take_gil(code: Emitter, call: Word) -> None:
    with code.b.if_then(code.test(code.get(call, CallFrame.thread_state), "!=", 0)):
        code.call("PyEval_RestoreThread", code.get(call, CallFrame.thread_state))
        code.set(call, CallFrame.thread_state, 0)


def _emit_release(module: Any) -> Any:
    code = Emitter(module, "release", 2, internal=True)
    call, stage = code.args
    _take_gil(code, call)
    place = code.add(code.get(call, CallFrame.scratch_owners), code.op("mul", stage, 8))
    code.call("Py_DecRef", code.load(place))
    code.store(place, 0, 0)
    code.ret(0)
    return code.function


def _emit_allocate(module: Any, create: Any) -> Any:
    code = Emitter(module, "allocate", 3, internal=True)
    call, number, tensor = code.args
    _take_gil(code, call)
    shape = code.get(tensor, DLTensor.shape), code.get(tensor, DLTensor.ndim)
    array = code.call(create, call, number, *shape, code.add(tensor, DLTensor.data.offset))
    code.return_if(code.test(array, "==", 0), 1)
    code.call("PyTuple_SetItem", code.get(call, CallFrame.results), number, array)
    code.ret(0)
    return code.function


def _emit_begin(module: Any, create: Any) -> Any:
    code = Emitter(module, "begin", 3, internal=True)
    call, size, is_brief = code.args
    shape = code.reserve(8)
    _take_gil(code, call)
    with code.b.if_then(code.test(size, ">", 0)):
        code.store(shape, 0, size)
        last = code.get(code.get(call, CallFrame.program), LoadedProgram.outputs)
        owner = code.call(create, call, last, shape, 1, code.add(call, CallFrame.scratch.offset))
        code.return_if(code.test(owner, "==", 0), 1)
        stage = code.get(code.get(call, CallFrame.report), SizeReport.stage)
        code.store(code.get(call, CallFrame.scratch_owners), code.op("mul", stage, 8), owner)
    # From here on no Python object is touched, and a CPU kernel or a full launch queue may take long.
    with code.b.if_then(code.test(is_brief, "==", 0)):
        code.set(call, CallFrame.thread_state, code.call("PyEval_SaveThread"))
    code.ret(0)
    return code.function


def _emit_enter(module: Any, read: Any, callbacks: Mapping[str, Any]) -> None:
    code = Emitter(module, abi.ENTER, 3)
    program, arrays, out, allocators, exchange, stream, mode = (code.load(code.args[1], 8 * k) for k in range(7))
    program, exchange, mode = (code.call("PyLong_AsSsize_t", each) for each in (program, exchange, mode))
    is_kept, mode = code.test(code.op("and_", mode, abi.KEPT), "!=", 0), code.op("and_", mode, ~abi.KEPT)
    inputs, outputs = code.get(program, LoadedProgram.inputs), code.get(program, LoadedProgram.outputs)
    given = code.select(code.test(mode, "==", Out.ALLOCATE), 0, outputs)
    count = code.add(inputs, outputs)
    tensors, rooms = code.new(DLTensor, count), code.reserve(code.op("mul", count, _ROOM))
    call, context, answer = code.new(CallFrame), code.reserve(8), code.reserve(8)
    stages = code.get(program, LoadedProgram.stages)
    report_bytes = code.add(code.op("mul", code.get(program, LoadedProgram.dims), 8), ctypes.sizeof(SizeReport))
    owners, report = code.reserve(code.op("mul", stages, 8)), code.reserve(report_bytes)
    code.set(report, SizeReport.stage, 0)
    with code.count(stages) as k:
        code.store(owners, code.op("mul", k, 8), 0)

    def refuse_if(condition: Any) -> None:
        with code.b.if_then(condition):
            code.ret(code.call("PyLong_FromLongLong", Status.BAD_ARGUMENT))

    for items, first, number in ((arrays, 0, inputs), (out, inputs, given)):
        refuse_if(code.test(code.call("PyTuple_Size", items), "!=", number))
        with code.count(number) as k:
            at = code.add(k, first)
            tensor, room = code.add(tensors, code.op("mul", at, _TENSOR)), code.add(rooms, code.op("mul", at, _ROOM))
            refuse_if(code.test(code.call(read, item(code, items, k), tensor, room, exchange, 0), "!=", 0))
    with code.count(code.get(program, LoadedProgram.loan_count)) as k:
        loan = code.add(code.get(program, LoadedProgram.loans), code.op("mul", k, ctypes.sizeof(Loan)))
        lender, array = code.get(loan, Loan.exchange), code.get(loan, Loan.array)
        refuse_if(code.test(_ask(code, lender, Exchange.address, array, answer), "!=", code.get(loan, Loan.address)))
        left = _ask(code, lender, Exchange.storage_bytes, array, answer)
        refuse_if(code.test(left, "<", code.get(loan, Loan.storage_bytes)))
    fields = {"program": program, "out": mode, "allocators": allocators, "exchange": exchange}
    fields |= {"scratch_owners": owners, "report": report}
    fields |= {name: code.b.ptrtoint(function, I64) for name, function in callbacks.items()}
    for name, *_ in CallFrame._fields_:
        code.set(call, getattr(CallFrame, name), fields.get(name, 0))
    with code.b.if_else(code.test(stream, "==", code.symbol("_Py_NoneStruct"))) as (current, explicit):
        with current:
            device = code.get(program, LoadedProgram.device)
            where = (
                code.op("and_", device, 0xFFFF),
                code.op("lshr", device, 32),
                code.add(call, CallFrame.stream.offset),
            )
            failed = code.call(code.get(exchange, Exchange.current_stream), *where, returns_int=True)
            code.return_if(code.test(failed, "!=", 0), 0)
        with explicit:
            code.set(call, CallFrame.stream, code.call("PyLong_AsLongLong", stream))
    # A graph outlives the call that it captures, which only Python can see to. The default stream is never captured.
    ask, on = code.get(program, LoadedProgram.is_capturing), code.get(call, CallFrame.stream)
    with code.b.if_then(code.all([code.b.not_(is_kept), code.test(ask, "!=", 0), code.test(on, "!=", 0)])):
        code.store(answer, 0, 0)
        refuse_if(code.test(code.op("or_", code.call(ask, on, answer, returns_int=True), code.load(answer)), "!=", 0))
    results = code.call("PyTuple_New", outputs)
    code.return_if(code.test(results, "==", 0), 0)
    code.set(call, CallFrame.results, results)

    # A thread that has not used this GPU yet has no context, or another one.
    wanted = code.get(program, LoadedProgram.context)
    code.store(context, 0, 0)
    with code.b.if_then(code.test(wanted, "!=", 0)):
        code.call(code.get(program, LoadedProgram.get_context), context)
    switch = code.test(code.load(context), "!=", wanted)
    with code.b.if_then(switch):
        code.call(code.get(program, LoadedProgram.push_context), wanted)
    status = code.call(code.get(program, LoadedProgram.dispatch), tensors, call)
    with code.b.if_then(switch):
        code.call(code.get(program, LoadedProgram.pop_context), context)
    with code.count(stages) as k:
        code.call(callbacks["release"], call, k)
    is_news = code.test(code.op("or_", status, code.get(program, LoadedProgram.reports_all)), "!=", 0)
    with code.b.if_then(code.all([code.test(code.get(report, SizeReport.stage), ">", 0), is_news])):
        code.set(report, SizeReport.status, status)
        with code.b.if_then(code.test(code.call("PyErr_Occurred"), "==", 0)):
            code.store(answer, 0, words := code.call("PyBytes_FromStringAndSize", report, report_bytes))
            with code.b.if_then(code.test(words, "!=", 0)):
                code.call(
                    "Py_DecRef", code.call("PyObject_Vectorcall", code.get(program, LoadedProgram.report), answer, 1, 0)
                )
                code.call("Py_DecRef", words)
        with code.b.if_then(code.test(code.call("PyErr_Occurred"), "!=", 0)):
            code.call("Py_DecRef", results)
            code.ret(0)

    with code.b.if_then(code.test(status, "!=", Status.OK)):
        code.call("Py_DecRef", results)
        code.return_if(code.test(code.call("PyErr_Occurred"), "!=", 0), 0)
        code.ret(code.call("PyLong_FromLongLong", status))
    filled = code.select(code.test(mode, "==", Out.ALLOCATE), results, out)
    result = code.select(
        code.test(code.get(program, LoadedProgram.returns_tuple), "!=", 0), filled, item(code, filled, 0)
    )
    code.call("Py_IncRef", result)
    code.call("Py_DecRef", results)
    code.ret(result)
