"""On a CPU a small call is mostly Python's time. These two functions, beside the entry, let a plain call run none.

    call(*arrays), bound to the tuple (ways, enter, otherwise, failed)

`ways` maps an array type to the entry's arguments (program, out, allocators, exchange, stream, mode). Any other
call, and any that was refused before it ran, goes to `otherwise`. `failed` raises for one that has run.
"""

from __future__ import annotations

from typing import Any

from bucketc.codegen.host.emitter import I1, Emitter, Word
from bucketc.ir import abi
from bucketc.ir.abi import DLTensor, Status
from bucketc.ir.dtypes import DTYPES
from bucketc.ir.graph.nodes import MAX_RANK

TYPE_OFFSET = object.__basicsize__ - 8  # Of PyObject.ob_type.
# In NumPy's stable ABI, after the object's header: an array's fields, and then a dtype's.
_DATA, _RANK, _SHAPE, _STRIDES, _DTYPE = (object.__basicsize__ + at for at in (0, 8, 16, 24, 40))
_BYTE_ORDER, _TYPE_NUMBER = (object.__basicsize__ + at for at in (10, 12))


def item(code: Emitter, items: Word, k: Word) -> Any:
    """Of a tuple that is known to have it."""
    return code.load(items, code.add(code.op("mul", k, 8), tuple.__basicsize__))


def emit_call(module: Any) -> None:
    code = Emitter(module, abi.CALL, 4)
    (state, args, count, names), passed = code.args, code.reserve(8 * 7)
    ways, enter, otherwise, failed = (item(code, state, k) for k in range(4))
    with code.b.if_then(code.all([code.test(names, "==", 0), code.test(count, ">", 0)])):
        way = code.call("PyDict_GetItem", ways, code.load(code.load(args), TYPE_OFFSET))
        with code.b.if_then(code.test(way, "!=", 0)):
            code.return_if(code.test(arrays := code.call("PyTuple_New", count), "==", 0), 0)
            with code.count(count) as k:
                code.call("Py_IncRef", array := code.load(args, code.op("mul", k, 8)))
                code.call("PyTuple_SetItem", arrays, k, array)
            first, *rest = (item(code, way, k) for k in range(6))
            for k, each in enumerate((first, arrays, *rest)):
                code.store(passed, 8 * k, each)
            code.call("Py_IncRef", way)  # Another thread may drop it meanwhile.
            result = code.call("PyObject_Vectorcall", enter, passed, 7, 0)
            for each in (way, arrays):
                code.call("Py_DecRef", each)
            with code.b.if_then(code.test(result, "!=", 0)):
                code.return_if(code.test(code.load(result, TYPE_OFFSET), "!=", code.symbol("PyLong_Type")), result)
                code.store(passed, 0, result)
                with code.b.if_then(code.test(code.call("PyLong_AsLongLong", result), "<=", Status.FAULT)):
                    nothing = code.call("PyObject_Vectorcall", failed, passed, 1, 0)
                    code.call("Py_DecRef", result)
                    code.ret(nothing)
                code.call("Py_DecRef", result)
            code.call("PyErr_Clear")
    code.ret(code.call("PyObject_Vectorcall", otherwise, args, count, names))


def emit_numpy_view(module: Any) -> None:
    """view(array, tensor), as in DLPack's exchange API. The tensor comes with room for its strides."""
    code = Emitter(module, abi.NUMPY_VIEW, 2)
    array, tensor = code.args
    rank, dtype, shape = code.load(array, _RANK, 4), code.load(array, _DTYPE), code.load(array, _SHAPE)
    number, ours = code.load(dtype, _TYPE_NUMBER, 4), code.word(0)
    for each in (each for each in DTYPES.values() if each.is_numpys):
        ours = code.select(code.test(number, "==", each.dtype.num), abi.dtype_code(each), ours)
    is_swapped = code.test(code.load(dtype, _BYTE_ORDER, 1), "==", ord(">"))
    code.return_if(code.any([code.test(ours, "==", 0), code.test(rank, ">", MAX_RANK), is_swapped]), 1)
    itemsize = code.op("lshr", code.op("and_", ours, 0xFF00), 11)
    shift = code.b.cttz(itemsize, I1(0))
    with code.count(rank) as k:
        at = code.op("mul", k, 8)
        stride = code.load(code.load(array, _STRIDES), at)
        is_between = code.test(code.op("and_", stride, code.add(itemsize, -1)), "!=", 0)
        code.return_if(code.all([code.test(code.load(shape, at), ">", 1), is_between]), 1)
        code.store(code.get(tensor, DLTensor.strides), at, code.op("ashr", stride, shift))
    fields = {"data": code.load(array, _DATA), "device": abi.device_code(abi.HOST, 0), "byte_offset": 0}
    for name, value in (fields | {"ndim": rank, "dtype": ours, "shape": shape}).items():
        code.set(tensor, getattr(DLTensor, name), value)
    code.ret(0)
