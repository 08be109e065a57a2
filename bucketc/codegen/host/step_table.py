"""Emits the native function that adds a step to a super kernel's table, and finds the steps that it must wait for.

It goes by the memory that the call in hand touches. A step waits for an earlier one only if one writes what the other
reads or writes, which gives the results of a run in the table's order, and lets all the rest run side by side. Where
two steps meet only tile by tile, the later one takes the other's blocks, whose own barriers order them.
"""

from __future__ import annotations

import ctypes
from ctypes import c_int32, c_int64
from functools import cache
from typing import Any

from llvmlite import ir

from bucketc.codegen.host.emitter import I1, Emitter, Word
from bucketc.ir.super_kernel import HEAD_WORDS, MAX_STEPS, Place, Table

ADD_STEP = "bucketc_add_step"
_MAX_SPANS = 512


class Touch(ctypes.Structure):
    """An array that a step reads or writes."""

    _fields_ = (
        ("span", c_int32),  # The place in the frame of its start, which its end follows.
        ("is_written", c_int32),
        ("tile_bytes", c_int64),  # As in Launch.
    )


class Spans(ctypes.Structure):
    """Stretches of memory, each with the bit of the step that touches it."""

    _fields_ = (
        ("count", c_int64),
        ("starts", c_int64 * _MAX_SPANS),
        ("ends", c_int64 * _MAX_SPANS),
        ("tile_bytes", c_int64 * _MAX_SPANS),
        ("steps", c_int64 * _MAX_SPANS),
    )


_COLUMNS = Spans.starts, Spans.ends, Spans.tile_bytes, Spans.steps


class Batch(ctypes.Structure):
    """A table while it is filled."""

    _fields_ = (
        ("table", Table),
        ("max_words", c_int64),
        ("max_blocks", c_int64),
        ("words", c_int64),
        ("blocks", c_int64),  # How many have been handed out. Past `max_blocks`, they are handed out again.
        ("waits", c_int64),  # The steps that some step waits for.
        ("open", c_int64),  # The steps that no other has followed into their blocks.
        ("singles", c_int64),  # Those of one block.
        ("reads", Spans),
        ("writes", Spans),
    )


def empty_batch(code: Emitter, batch: Word) -> None:
    for field in (
        Table.count,
        Batch.words,
        Batch.blocks,
        Batch.waits,
        Batch.open,
        Batch.singles,
        Batch.reads,
        Batch.writes,
    ):
        code.store(batch, field.offset, 0)


@cache
def emit_add_step() -> str:
    """add_step(batch, kind, tiles, arguments, count, frame, touches, touched) gives 1 if the table has no room."""
    module = ir.Module("batching")
    meeting = _emit_meeting(module)
    code = Emitter(module, ADD_STEP, 8)
    batch, kind, tiles, arguments, count, frame, touches, touched = code.args
    reads, writes = (code.add(batch, field.offset) for field in (Batch.reads, Batch.writes))
    number, start = code.get(batch, Table.count), code.get(batch, Batch.words)
    waits, end = code.reserve(16), code.op("add", start, count, HEAD_WORDS)
    full = [code.test(code.add(code.get(spans, Spans.count), touched), ">", _MAX_SPANS) for spans in (reads, writes)]
    full += [code.test(number, "==", MAX_STEPS), code.test(end, ">", code.get(batch, Batch.max_words))]
    code.return_if(code.any(full), 1)

    bit = code.op("shl", 1, number)
    crossed = code.add(waits, 8)  # The steps that it meets other than tile by tile.
    for steps in (waits, crossed):
        code.store(steps, 0, 0)
    with code.count(touched) as k:
        touch = code.add(touches, code.op("mul", k, ctypes.sizeof(Touch)))
        at, is_written = code.get(touch, Touch.span), code.test(code.get(touch, Touch.is_written), "!=", 0)
        span = code.load(frame, at), code.load(frame, code.add(at, 8)), code.get(touch, Touch.tile_bytes)
        code.call(meeting, writes, *span, waits, crossed)
        with code.b.if_then(is_written):
            code.call(meeting, reads, *span, waits, crossed)
        spans = code.select(is_written, writes, reads)
        last = code.get(spans, Spans.count)
        for field, value in zip(_COLUMNS, (*span, bit), strict=True):
            code.store(code.add(spans, field.offset), code.op("mul", last, 8), value)
        code.set(spans, Spans.count, code.add(last, 1))
    _exclude(code, waits, bit)

    place = _place(code, batch, number)
    code.set(place, Place.start, start)
    code.set(place, Place.signals, 0)
    alike = _give_blocks(code, batch, place, bit, tiles, code.load(waits), code.load(crossed))
    _ask_for_signals(code, batch, place, number, waits, alike)
    words = code.add(batch, code.add(code.op("mul", start, 8), Table.words.offset))
    code.store(words, 0, code.load(waits))
    code.store(words, 8, code.op("or_", tiles, code.op("shl", kind, 32)))
    with code.count(count) as k:
        code.store(words, code.op("mul", code.add(k, HEAD_WORDS), 8), code.load(arguments, code.op("mul", k, 8)))
    code.set(batch, Batch.words, end)
    code.set(batch, Table.count, code.add(number, 1))
    code.ret(0)
    return str(module)


def _include(code: Emitter, steps: Word, more: Word) -> None:
    code.store(steps, 0, code.op("or_", code.load(steps), more))


def _exclude(code: Emitter, steps: Word, fewer: Word) -> None:
    code.store(steps, 0, code.op("and_", code.load(steps), code.op("xor", fewer, -1)))


def _place(code: Emitter, batch: Word, number: Word) -> Any:
    return code.op("add", batch, Table.places.offset, code.op("mul", number, ctypes.sizeof(Place)))


def _emit_meeting(module: Any) -> Any:
    """meeting(spans, start, end, tile_bytes, met, crossed) adds to two sets the steps that have a byte of that span."""
    code = Emitter(module, "meeting", 6, internal=True)
    spans, start, end, tile_bytes, met, crossed = code.args
    code.return_if(code.test(start, ">=", end), 0)
    with code.count(code.get(spans, Spans.count)) as k:
        at = code.add(spans, code.op("mul", k, 8))
        low, high, theirs, step = (code.load(at, field.offset) for field in _COLUMNS)
        with code.b.if_then(code.all([code.test(low, "<", end), code.test(start, "<", high)]), likely=False):
            same = [code.test(low, "==", start), code.test(theirs, "==", tile_bytes), code.test(theirs, "!=", 0)]
            _include(code, met, step)
            _include(code, crossed, code.select(code.all(same), 0, step))
    code.ret(0)
    return code.function


def _give_blocks(code: Emitter, batch: Word, place: Word, bit: Word, tiles: Word, met: Word, crossed: Word) -> Any:
    """Those of the last step that it can follow, or else the next ones round the grid. Gives all that it can follow."""
    most, handed = code.get(batch, Batch.max_blocks), code.get(batch, Batch.blocks)
    open_, singles = (code.add(batch, field.offset) for field in (Batch.open, Batch.singles))
    blocks = code.select(code.test(tiles, "<", most), tiles, most)
    _include(code, singles, code.select(is_single := code.test(blocks, "==", 1), bit, 0))
    uncrossed = code.op("or_", code.op("xor", crossed, -1), code.select(is_single, code.load(singles), 0))
    leaders = code.op("and_", alike := code.op("and_", met, uncrossed), code.load(open_), code.add(bit, -1))
    last = code.op("sub", 63, code.b.ctlz(code.op("or_", leaders, 1), I1(0)))
    leader = _place(code, batch, last)
    code.set(place, Place.blocks, blocks)
    can_follow = code.all([code.test(leaders, "!=", 0), code.test(code.get(leader, Place.blocks), "==", blocks)])
    with code.b.if_else(can_follow) as (follows, starts):
        with follows:
            code.set(place, Place.first, code.get(leader, Place.first))
            _exclude(code, open_, code.op("shl", 1, last))
        with starts:
            code.set(place, Place.first, code.op("urem", handed, most))
            code.set(batch, Batch.blocks, code.add(handed, blocks))
    _include(code, open_, bit)
    return alike


def _ask_for_signals(code: Emitter, batch: Word, place: Word, number: Word, waits: Word, alike: Word) -> None:
    """None is needed from a step that is `alike`, and has the same blocks."""
    with code.count(code.select(code.test(code.load(waits), "==", 0), 0, number)) as k:
        bit, other = code.op("shl", 1, k), _place(code, batch, k)
        same = [
            code.test(code.get(place, field), "==", code.get(other, field)) for field in (Place.first, Place.blocks)
        ]
        _exclude(code, waits, code.select(code.all(same), code.op("and_", bit, alike), 0))
        with code.b.if_then(code.test(code.op("and_", code.load(waits), bit), "!=", 0)):
            code.set(other, Place.signals, 1)
    _include(code, code.add(batch, Batch.waits.offset), code.load(waits))
