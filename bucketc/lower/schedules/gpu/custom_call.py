"""The buckets of an operation that is written in CUDA. It sees only dense arrays, at multiples of 16 bytes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from bucketc.ir.dtypes import NDArray, int64, unsigned
from bucketc.ir.graph.custom import TensorParameter, Variant
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Call, Kernel, Launch, Pointer
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import DENSE, SCRATCH_ALIGNMENT, WORKSPACE, Buffer
from bucketc.ir.super_kernel import block_threads
from bucketc.ir.targets import VECTOR_BYTES, Gpu
from bucketc.lazy import cached_property
from bucketc.lower.fusion.groups import CustomCall
from bucketc.lower.schedules.common.schedule import Rule
from bucketc.lower.schedules.common.search_space import SearchSpace
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.common.workload import Workload
from bucketc.lower.schedules.gpu.gpu_schedule import GpuSchedule
from bucketc.lower.schedules.gpu.matmul.choosing.cost_model import LAUNCH_SECONDS
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, Condition, is_set
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ZERO, Atom, Size, ceil_div


class CustomWorkload(Workload):
    fused: CustomCall

    def __init__(self, call: CustomCall, facts: Facts) -> None:
        self.fused, self.facts, self.axes, self.result_axes = call, facts, (), ()
        self.callers = [buffer for buffer in call.buffers if buffer.is_callers]

    @cached_property
    def flags(self) -> dict[Atom, tuple[Size, ...]]:
        return {DENSE: tuple(zero for buffer in self.callers for zero in _dense_zeros(buffer))}

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return ()


@dataclass(frozen=True)
class CallVariant(GpuSchedule[CustomWorkload]):
    """With `copies`, the caller's arrays go through dense stand-ins."""

    label = "custom"

    gpu: Gpu
    number: int
    copies: bool

    def legal_when(self, group: CustomWorkload) -> Condition:
        return ALWAYS if self.copies or not group.callers else is_set(DENSE)

    def cost(self, group: CustomWorkload, shapes: Shapes) -> NDArray:
        """Nothing is known of the code, so it is taken to touch each byte once."""
        moved = sum(shapes[buffer.bytes] for buffer in (*group.buffers, *group.callers * 2 * self.copies))
        return np.asarray(LAUNCH_SECONDS + moved / self.gpu.bytes_per_cycle / self.gpu.generation.clock)

    def build(self, group: CustomWorkload, facts: Facts) -> Kernel:
        name, call = f"custom_{self.number}" + "_copied" * self.copies, group.fused
        return _kernel(name, call, call.variants[self.number], group.callers * self.copies, group.facts, self.gpu)


class CustomSpace(SearchSpace[CustomWorkload, Gpu]):
    schedules = ()  # The user has chosen.

    @staticmethod
    def takes(group: Workload) -> bool:
        return isinstance(group, CustomWorkload)

    def preferred(self) -> Iterator[Rule]:
        """A call's conditions have been required of it, so the last variant takes all that is left."""
        *first, _ = self.group.fused.variants
        for number, wanted in enumerate([*(variant.condition for variant in first), ALWAYS]):
            yield from ((wanted, CallVariant(self.target, number, copies)) for copies in (False, True))

    def general(self) -> Iterator[Rule]:
        return self.preferred()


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
    b.comment("Call the operation's own source.")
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
    b.comment(f"Copy {'to' if inwards else 'from'} a dense array in scratch memory.")
    b.store(*target, b.load(*source, mask=inside), inside)
    return b.finish("copy")
