"""The buckets of an operation that is written in CUDA. It sees only dense arrays, at multiples of 16 bytes."""

from __future__ import annotations

from itertools import accumulate

from bucketc.ir.dtypes import int64, unsigned
from bucketc.ir.graph.custom import TensorParameter, Variant
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Call, Kernel, Launch, Pointer
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import DENSE, SCRATCH_ALIGNMENT, WORKSPACE, Buffer, Group
from bucketc.ir.super_kernel import block_threads
from bucketc.ir.targets import VECTOR_BYTES, Gpu
from bucketc.lower.buckets.partition import verify_partition
from bucketc.lower.fusion.groups import CustomCall
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Size, ceil_div


def lower_custom(call: CustomCall, facts: Facts, gpu: Gpu) -> Group:
    """A call's conditions have been required of it, so the last variant takes all that is left."""
    callers = [buffer for buffer in call.buffers if buffer.is_callers]
    layouts = {is_set(DENSE): [], ~is_set(DENSE): callers} if callers else {ALWAYS: []}
    cases, left = list[tuple[Condition, Kernel]](), ALWAYS
    for number, variant in enumerate(call.variants):
        taken = (left if variant is call.variants[-1] else left & variant.condition).under(facts)
        left -= variant.condition
        for layout, copied in layouts.items() if not taken.is_false else ():
            name = f"custom_{number}" + "_copied" * bool(copied)
            cases.append((taken & layout, _kernel(name, call, variant, copied, facts, gpu)))
    verify_partition([condition for condition, _ in cases], facts)
    return Group(tuple(cases), {DENSE: tuple(zero for buffer in callers for zero in _dense_zeros(buffer))}, ())


def _dense_zeros(buffer: Buffer) -> list[Size]:
    strides = zip(buffer.strides, sizes.dense_strides(buffer.shape), strict=True)
    return [buffer.address.size % VECTOR_BYTES, *(given.size - wanted for given, wanted in strides)]


def _kernel(name: str, call: CustomCall, variant: Variant, copied: list[Buffer], facts: Facts, gpu: Gpu) -> Kernel:
    lengths = (ceil_div(b.elements * b.dtype.itemsize, SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT for b in copied)
    *starts, workspace = accumulate(lengths, initial=ZERO)
    places = {buffer: WORKSPACE.size + start for buffer, start in zip(copied, starts, strict=True)}
    pointers = [Pointer(places.get(buffer, buffer.address.size), buffer.dtype) for buffer in call.buffers]
    results = pointers[len(call.operands) :]
    has_work = sizes.less(0, sizes.total(buffer.elements for buffer in call.results))
    b = Builder(facts, int64, sizes.maximum(variant.blocks, 0) * has_work, variant.threads)
    arguments = list[Pointer | Value | float]()
    for each in variant.parameters:
        if isinstance(each, TensorParameter):
            arguments.append(pointers[each.number])
        else:
            arguments.append(b.size(each) if isinstance(each, Size) else each)
    b.emit(Call(variant.source, variant.entry, variant.is_global, variant.obstacle, tuple(arguments), tuple(results)))
    before = [_copy(each, places[each], True, facts, gpu) for each in call.operands if each in places]
    after = [_copy(each, places[each], False, facts, gpu) for each in call.results if each in places]
    return Kernel(name, (*before, b.finish("custom"), *after), workspace)


def _copy(buffer: Buffer, place: Size, inwards: bool, facts: Facts, gpu: Gpu) -> Launch:
    """Between a caller's array and its dense stand-in."""
    threads, bits = block_threads(gpu), unsigned(buffer.dtype)
    b = Builder(facts, int64, ceil_div(buffer.elements, threads), threads)
    axes = [sizes.axis(f"i{k}", size) for k, size in enumerate(buffer.shape)]
    number = b.tile.to(int64) * threads + b.thread.to(int64)
    offset = sizes.total(axis.size * stride.size for axis, stride in zip(axes, buffer.strides, strict=True))
    ends = [
        (Pointer(buffer.address.size, bits), b.offset(offset, b.unflatten(number, axes))),
        (Pointer(place, bits), number),
    ]
    (source, target), inside = ends if inwards else ends[::-1], number < b.size(buffer.elements)
    b.store(*target, b.load(*source, mask=inside), inside)
    return b.finish("copy")
