"""Finds which of a call's arrays overlap. It loops over a table, so the code does not grow with the pairs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bucketc.codegen.host.emitter import I64, Emitter, SizeEmitter, Word
from bucketc.ir.plan import Buffer

_ROW = 16  # Bytes: where an array starts, and where it ends.


class Spans:
    def __init__(self, values: SizeEmitter, buffers: Sequence[Buffer]) -> None:
        self.values, self.code = values, values.code
        self.places = {buffer: k * _ROW for k, buffer in enumerate(buffers)}
        self.table = self.code.reserve(_ROW * len(buffers))
        for buffer, place in self.places.items():
            for k, end in enumerate(buffer.span):
                self.code.store(self.table, place + 8 * k, values[end])
        self.count_overlaps = _emit_count_overlaps(self.code.function.module)

    def overlap_each_other(self, buffers: Sequence[Buffer]) -> Any:
        """The buffers are neighbours in the table."""
        counts = (self._overlaps(buffer, buffers[0], k) for k, buffer in enumerate(buffers) if k)
        return self.code.any([self.code.test(count, ">", 0) for count in counts])

    def is_overwritten(self, buffer: Buffer, outputs: Sequence[Buffer], harmless: Sequence[Buffer]) -> Any:
        """Whether an output overlaps the input, other than a harmless one that is the very same array."""
        code, values = self.code, self.values
        count = self._overlaps(buffer, outputs[0], len(outputs)) if outputs else 0
        if not harmless:
            return code.test(count, ">", 0)
        same = code.reserve(8)
        code.store(same, 0, 0)
        layouts = code.table([8 * values.slots[output.address] for output in harmless])
        with code.count(len(harmless)) as k:
            layout = code.add(values.frame, code.load(layouts, code.op("mul", k, 8)))
            tests = [code.test(code.load(layout, 8 * j), "==", values[x.size]) for j, x in enumerate(buffer.symbols)]
            code.store(same, 0, code.add(code.load(same), code.b.zext(code.all(tests), I64)))
        return code.test(count, ">", code.load(same))

    def _overlaps(self, buffer: Buffer, first: Buffer, count: int) -> Word:
        rows = (self.code.add(self.table, self.places[each]) for each in (buffer, first))
        return self.code.call(self.count_overlaps, *rows, count)


def _emit_count_overlaps(module: Any) -> Any:
    """A function of (row, rows, count): how many of the rows overlap the one."""
    code = Emitter(module, "count_overlaps", 3, internal=True)
    row, rows, count = code.args
    found, start, end = code.reserve(8), code.load(row), code.load(row, 8)
    code.store(found, 0, 0)
    with code.count(count) as k:
        other = code.add(rows, code.op("mul", k, _ROW))
        later = code.select(code.test(start, ">", code.load(other)), start, code.load(other))
        overlaps = code.all([code.test(later, "<", end), code.test(later, "<", code.load(other, 8))])
        code.store(found, 0, code.add(code.load(found), code.b.zext(overlaps, I64)))
    code.ret(code.load(found))
    return code.function
