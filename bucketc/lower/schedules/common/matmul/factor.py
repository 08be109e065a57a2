"""One operand of a matmul: its axes, where it lies in memory, and what it is computed from."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.terms import Access, Compute, Dequantized, Position, Read, Reduction, Term
from bucketc.symbolic import sizes
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size
from bucketc.traversal import postorder

Axes = tuple[Atom, ...]
_MAX_STRIDE = 1 << 40  # In bytes, of a tensor map.


def terms_of(operand: Term) -> list[Term]:
    return postorder([operand], lambda term: term.args)


def reads_of(operand: Term) -> tuple[Access, ...]:
    return tuple(dict.fromkeys(term.access for term in terms_of(operand) if isinstance(term, Read)))


def axes_of(operand: Term) -> frozenset[Atom]:
    positions = (x for term in terms_of(operand) if isinstance(term, Position) for x in term.index.axes)
    return frozenset(x for x in positions if x.op == "axis").union(*(access.axes for access in reads_of(operand)))


def is_in_memory(operand: Term) -> bool:
    return isinstance(operand, Read) and not (operand.args or operand.access.guards)


@dataclass(frozen=True)
class Factor:
    """One operand, as `lines` by `depth`. The lines are the matmul's rows, or its columns.

    If it `is_computed`, it has to be worked out from `term`. Its address and offset are then those of `access`, the
    largest of its reads, and only say in which order to go through it.
    """

    term: Term
    access: Access
    is_computed: bool
    address: Size
    dtype: DType
    offset: Size
    lines: Axes
    depth: Axes
    batch: Axes  # Those that it moves along.
    is_aligned: bool  # Whether its address is sure to be.
    is_im2col: bool = False  # It is computed, but only as `access` with zeros where a guard fails: an image's windows.
    is_grouped: bool = False  # Its lines are rows in groups, so a tile may start at any of them.

    @cached_property
    def reads(self) -> tuple[Access, ...]:
        return reads_of(self.term)

    @property
    def is_quantized(self) -> bool:
        """Such an operand has no version that stores it."""
        return self.is_computed and isinstance(self.term, Dequantized)

    @cached_property
    def statistics(self) -> tuple[Reduction, ...]:
        """The reductions along its depth that it needs first, as a norm does."""
        return tuple(term for term in terms_of(self.term) if isinstance(term, Reduction) and self.is_computed)

    @cached_property
    def channels(self) -> Axes:
        """The last of its depth axes, unless a guard moves along that. Each point of the others is a tap."""
        is_guarded = any(self.depth[-1] in guard.position.axes for guard in self.access.guards)
        return () if is_guarded else self.depth[-1:]

    @cached_property
    def windows(self) -> tuple[int, float] | None:
        """How many guards they have, and about how many of them an element of the image is in."""
        if not self.is_im2col:
            return None
        slides = [i for i in self.access.index if not i.axes.isdisjoint(self.lines) and i.axes & {*self.depth}]
        points = math.prod(x.extent.value or 1 for i in slides for x in self.depth if x in i.axes)
        strides = math.prod(abs(i.coefficient(x).value or 1) for i in slides for x in self.lines)
        return len(self.access.guards), max(points / strides, 1)

    @property
    def has_near_taps(self) -> bool:
        """Whether windows overlap, with so few channels that several taps share a sector of the cache."""
        size = volume(self.channels).value
        return bool(self.windows and self.windows[1] > 1 and size and size * self.dtype.itemsize < 32)

    @cached_property
    def bytes_read(self) -> float:
        """For each element. What is broadcast stays in the cache."""
        if self.is_computed and isinstance(self.term, Dequantized):
            return self.term.bits / 8
        whole = (access.buffer.dtype for access in self.reads if len(access.axes) == len(self.access.axes))
        return sum(dtype.itemsize for dtype in whole) if self.is_computed else self.dtype.itemsize

    @property
    def bytes_held(self) -> float:
        """In registers for each element, while a vector's loads are under way. A scale and a zero take one each."""
        return self.bytes_read + self.is_quantized * self.dtype.itemsize / 2

    @cached_property
    def instructions(self) -> int:
        """About how many it takes to work out one element."""
        if self.is_quantized:
            return 4
        return 2 * sum(isinstance(term, Compute | Read) for term in terms_of(self.term)) * self.is_computed

    def stored(self, address: Size, dtype: DType, mn_major: bool, pitch: Size) -> Factor:
        """A copy of it, with one matrix after another."""
        inner, outer = self.axes(mn_major)
        run, place = (flatten([x.size for x in own], [x.extent for x in own]) for own in (self.batch + outer, inner))
        own = replace(self, is_computed=False, is_im2col=False)
        return replace(own, address=address, dtype=dtype, offset=run * pitch + place, is_aligned=True)

    @cached_property
    def start(self) -> Size:
        """The offset of a matrix's first element."""
        return self.offset.substitute(dict.fromkeys((*self.lines, *self.depth), ZERO))

    @cached_property
    def first(self) -> Size:
        """That of the first matrix."""
        return self.start.substitute({atom: ZERO for atom in self.start.atoms if atom.axes})

    @property
    def first_address(self) -> Size:
        return self.address + self.first * self.dtype.itemsize

    @cached_property
    def usually_mn_major(self) -> bool:
        return bool(self.lines) and not self.is_im2col and self.offset.coefficient(self.lines[-1]) == 1

    def axes(self, mn_major: bool) -> tuple[Axes, Axes]:
        """Those that run in memory, and those from one run to the next."""
        return (self.lines, self.depth) if mn_major else (self.depth, self.lines)

    def pitch(self, mn_major: bool) -> Size:
        """The distance between runs. Where there is only one, any that will do."""
        inner, outer = self.axes(mn_major)
        width = VECTOR_BYTES // self.dtype.itemsize
        return self._step(outer, sizes.ceil_div(volume(inner), width) * width)[0]

    def zeros(self, mn_major: bool) -> list[Size]:
        """The sizes that are all zero when the runs are contiguous, aligned and in order."""
        if any(atom.op != "axis" and not atom.axes.isdisjoint(self.lines + self.depth) for atom in self.offset.atoms):
            return [ONE]
        inner, size, pitch = self.axes(mn_major)[0], self.dtype.itemsize, self.pitch(mn_major)
        moving = [atom for atom in self.start.atoms if atom.axes]
        strides = [pitch, *(self.start.coefficient(atom) * sizes.less(1, volume(list(atom.axes))) for atom in moving)]
        first = self.first * size if self.is_aligned else self.first_address
        zeros = [*self.breaks(mn_major), sizes.less(pitch, volume(inner)), first % VECTOR_BYTES]
        for stride in strides:
            zeros += [stride * size % VECTOR_BYTES, sizes.less(stride, 0), sizes.less(_MAX_STRIDE // size - 1, stride)]
        return zeros

    def breaks(self, mn_major: bool) -> list[Size]:
        """The sizes that are all zero when each run is contiguous, and they are evenly spaced."""
        inner, outer = self.axes(mn_major)
        unit, uneven = self._step(inner, ONE)
        return [unit - 1, *uneven, *self._step(outer, ZERO)[1]]

    def runs_along(self, axes: Axes) -> Size:
        """1 where the axes, taken as one, have a step of one element."""
        if any(atom.op != "axis" and not atom.axes.isdisjoint(axes) for atom in self.offset.atoms):
            return ZERO
        unit, uneven = self._step(axes, ONE)
        return sizes.all_zero([unit - 1, *uneven])

    def _step(self, axes: Axes, otherwise: Size) -> tuple[Size, list[Size]]:
        """The step of the axes taken as one, and what is zero if they can be. An axis of size 1 has no say."""
        steps, step, count, uneven = list(map(self.offset.coefficient, axes)), otherwise, ONE, []
        if len(axes) > 1 and all(a == b * x.extent for a, b, x in zip(steps, steps[1:], axes[1:], strict=False)):
            return step + (steps[-1] - step) * sizes.less(1, volume(axes)), []
        for k, axis in enumerate(reversed(axes)):
            own, moves = self.offset.coefficient(axis), sizes.less(1, axis.extent)
            step += (own - step) * moves * sizes.less(count, 2)
            uneven += [(own - step * count) * moves] * bool(k)
            count *= axis.extent
        return step, uneven
