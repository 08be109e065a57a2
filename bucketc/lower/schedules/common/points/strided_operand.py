"""An array that a kernel reads or writes through its strides, whatever they are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.statements import Pointer
from bucketc.ir.kernel.values import TRUE, Value
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import given_strides
from bucketc.lower.schedules.common.points import legalise
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import recombine
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size


@dataclass(frozen=True)
class StridedOperand:
    address: Size
    dtype: DType
    offset: Size
    is_callers: bool

    @staticmethod
    def of(access: Access) -> StridedOperand:
        buffer = access.buffer
        offset = sizes.total(i * stride for i, stride in zip(access.index, given_strides(buffer), strict=True))
        return StridedOperand(buffer.address.size, buffer.dtype, recombine(offset), buffer.is_callers)

    def load(self, b: Builder, point: Point, mask: Value = TRUE, width: int = 1) -> list[Value]:
        loaded = b.load(self._pointer, b.offset(self.offset, point), width, mask)
        return [legalise.from_load(value, self.dtype) for value in loaded]

    def prefetch(self, b: Builder, point: Point) -> None:
        """On a CPU."""
        offset = b.offset(self.offset, point)
        b.emit(Prefetch(self._pointer, offset, offset.like(1), TRUE, is_near=True))

    def store(self, b: Builder, point: Point, values: Sequence[Value], mask: Value = TRUE) -> None:
        rounded = [legalise.for_store(legalise.rounded(value, self.dtype), self.dtype) for value in values]
        b.store(self._pointer, b.offset(self.offset, point), rounded, mask)

    def zeros(self, inner: Atom) -> list[Size]:
        """The sizes that are all zero when it lies in aligned vectors along `inner`."""
        moving = [atom for atom in self.offset.atoms if atom.axes and atom != inner]
        if any(inner in atom.axes for atom in moving):
            return [ONE]
        first = self.offset.substitute(dict.fromkeys((*moving, inner), ZERO))
        places = [first * self.dtype.itemsize + self.address * self.is_callers]
        places += [self.offset.coefficient(atom) * self.dtype.itemsize for atom in moving]
        places.append(inner.extent * self.dtype.itemsize)
        return [self.offset.coefficient(inner) - 1, *(place % VECTOR_BYTES for place in places)]

    @property
    def _pointer(self) -> Pointer:
        return Pointer(self.address, legalise.in_memory(self.dtype))
