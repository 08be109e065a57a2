"""Turns a group's indices into offsets: for the layout that is expected, and for any layout.

Four flags, worked out on the host for the whole group, say which of the two a call may use:

- `dense`: the caller's arrays are in their usual order, except that the rows of one may lie further apart, and
  no size is broadcast at run time.
- `aligned`: the arrays that can be read in vectors start at multiples of 16 bytes, as do their gaps.
- `unpadded`: no rows lie further apart.
- `transposed`: the main operands run fastest along another axis than they would if they were dense.

A group that only copies an input to an output has a fifth: `in_place`, when the two are one array.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bucketc.ir.plan import ALIGNED, DENSE, IN_PLACE, TRANSPOSED, UNPADDED, Buffer, Demand
from bucketc.ir.targets import INTERLEAVED, VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Access, Read
from bucketc.lower.schedules.common.workload import Workload, bytes_touched
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten, recombine
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Shape, Size

MAX_WIDTH = 8
_SPACINGS = (-1, *INTERLEAVED)


class Spacing(NamedTuple):
    """An access that runs backwards, or takes every so many elements. A chunk's points lie in `abs(step)` vectors."""

    step: int
    first: int  # The place in those of the first point.
    is_aligned: bool = True


@dataclass(frozen=True, eq=False)
class LoopNest:
    """A group's loops under one layout, with neighbouring axes merged where every offset allows it."""

    kept: tuple[Atom, ...]
    reduced: tuple[Atom, ...]
    offsets: Mapping[Access, Size]
    positions: Mapping[Size, Size]  # The group's indices that are needed as values, over these axes.
    strides: Callable[[Buffer], Shape]

    def end(self, buffer: Buffer) -> Size:
        """The offset just past a buffer's last element, if its strides are not negative."""
        return sizes.total((n - 1) * s for n, s in zip(buffer.shape, self.strides(buffer), strict=True)) + 1

    def step(self, access: Access, axis: Atom) -> Size | None:
        return self.moves(self.offsets[access], axis)

    @staticmethod
    def moves(offset: Size, axis: Atom) -> Size | None:
        """How far an offset moves with one step along the axis, if that is always the same."""
        bent = any(atom.op != "axis" and axis in atom.axes for atom in offset.atoms)
        return None if bent else offset.coefficient(axis)


class LoopWorkload(Workload):
    fused: LoopGroup

    def __init__(self, fused: LoopGroup, facts: Facts) -> None:
        self.fused, self.facts, self.axes = fused, facts, (*fused.kept, *fused.reduced)
        self.result_axes = fused.kept if fused.row_writes else self.axes
        self.main = self.main_access()
        order = self.memory_order = sorted((*fused.kept, *fused.reduced), key=self._place_in_main)
        self.along_rows = bool(fused.reduced) and order[-1] in fused.reduced
        self._kept = [axis for axis in order if axis in fused.kept]
        self._reduced = [axis for axis in order if axis in fused.reduced]
        self._callers = list(dict.fromkeys(a.buffer for a in fused.accesses if a.buffer.is_callers))
        self._steps = list(dict.fromkeys(x for index in fused.indices for x in index.all_atoms if x.op == "step"))
        self.rows, self.columns = volume(fused.kept), volume(fused.reduced)
        seldom = {write.access for write in fused.band_writes} - {self.main}
        whole = (a for a in fused.accesses if len(a.axes) == len(self.main.axes) and a not in seldom)
        self.widest = max(access.buffer.dtype.itemsize for access in whole)
        self.width = min(VECTOR_BYTES // self.widest, MAX_WIDTH)

    def main_access(self) -> Access:
        """The one whose order in memory the threads follow."""
        return largest_access(self.fused)

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        across = (self.crossed[0], self.inner) if self.crossed else ()
        return [self.columns, self.rows, *(axis.extent for axis in across if axis)]

    @property
    def demand(self) -> Demand:
        return Demand(bytes_touched(self.fused.accesses))

    @cached_property
    def strided(self) -> LoopNest:
        return self._nest(given_strides, {})

    def unmerged(self, packed: bool) -> LoopNest:
        """The packed or the strided layout, over the group's own axes."""
        return self._offsets(_dense, self._unstretched) if packed else self._offsets(given_strides, {})

    @cached_property
    def packed(self) -> LoopNest:
        """The dense layout with no gaps. Alignment is reasoned about here."""
        return self._nest(_dense, self._unstretched)

    @cached_property
    def dense(self) -> LoopNest:
        return self._nest(lambda b: _pitched(b) if b in self._with_pitch else _dense(b), self._unstretched)

    @cached_property
    def inner(self) -> Atom | None:
        """The axis of the dense layout along which vectors lie."""
        axes = self.dense.reduced if self.along_rows else self.dense.kept
        return axes[-1] if axes else None

    @cached_property
    def crossed(self) -> tuple[Atom, tuple[Access, ...]] | None:
        """Another axis along which some reads are contiguous although they move along `inner` too."""
        for axis in reversed(self.dense.kept[:-1] if not self.fused.reduced else ()):
            reads = (a for a in self.fused.reads if self.packed.step(a, axis) == 1 and not a.lookups)
            found = tuple(a for a in reads if self.packed.step(a, self.dense.kept[-1]) not in (0, 1, -1))
            if found:
                return axis, found
        return None

    def vectors(self, axis: Atom, width: int) -> frozenset[Access]:
        """The accesses that are aligned vectors along `axis`, given that `width` divides its extent."""
        return self._contiguous(axis, lambda rest: self._is_multiple(rest, width, axis.extent))

    def vectors_like(self, reference: Size, axis: Atom, width: int) -> frozenset[Access]:
        """The accesses along `axis` that are aligned wherever the offset `reference` is."""
        return self._contiguous(axis, lambda rest: self._is_multiple(rest + axis.size - reference, width))

    def loose_vectors(self, axis: Atom, width: int) -> frozenset[Access]:
        """The reads along `axis` that cost less as two shifted vectors than element by element."""
        contiguous = self._contiguous(axis, lambda rest: True).intersection(self.fused.reads)
        return frozenset(a for a in contiguous if _can_shift(a, width))

    def spaced_vectors(self, axis: Atom, width: int, divides: bool) -> dict[Access, Spacing]:
        """Those along `axis`. Only if `width` divides its extent can any be aligned."""
        found = {}
        for access in (a for a in self.fused.accesses if not a.guards):
            step = self.packed.step(access, axis)
            if step is not None and step == self.dense.step(access, axis):
                rest = self.packed.offsets[access] - step * axis.size
                if divides and (spacing := self._spacing(step, rest, width, axis.extent)):
                    found[access] = spacing
                elif step == -1 and access in self.fused.reads and _can_shift(access, width):
                    found[access] = Spacing(-1, width - 1, is_aligned=False)
        return found

    def neighbouring_writes(self, axis: Atom) -> dict[Access, Spacing]:
        """The interleaved ones whose elements for a single point make up an aligned vector between them."""
        found = {}
        for access in (write.access for write in self.fused.writes if not write.access.guards):
            step = self.packed.step(access, axis)
            if step is not None and step == self.dense.step(access, axis) and step.value in (2, 4):
                rest, count = self.packed.offsets[access] - step * axis.size, step.offset
                if count <= self.width and (spacing := self._spacing(step, rest, count)):
                    found[access] = spacing
        return found

    def spaced_across_rows(self, width: int) -> dict[Access, Spacing]:
        """Those that are aligned even where a chunk runs from one row into the next."""
        axes, found = self.packed.kept, {}
        position = flatten([axis.size for axis in axes], [axis.extent for axis in axes])
        for access, offset in self.packed.offsets.items():
            rest = offset - (step := offset.coefficient(axes[-1])) * position
            if step != -1 and not (rest.axes or access.guards) and (spacing := self._spacing(step, rest, width)):
                found[access] = spacing
        return found

    def _spacing(self, step: Size, rest: Size, width: int, known_multiple: Size = ZERO) -> Spacing | None:
        first = width - 1 if step == -1 else rest.offset % width
        suits = step.value in _SPACINGS and (step == -1 or first < step.offset)
        return Spacing(step.offset, first) if suits and self._is_multiple(rest - first, width, known_multiple) else None

    def vectors_across_rows(self, width: int) -> frozenset[Access]:
        """The accesses that are aligned vectors even where a vector runs from one row into the next."""
        axes = self.packed.kept
        position = flatten([axis.size for axis in axes], [axis.extent for axis in axes])
        shifts = {access: offset - position for access, offset in self.packed.offsets.items() if not access.guards}
        return frozenset(a for a, shift in shifts.items() if not shift.axes and self._is_multiple(shift, width))

    @cached_property
    def flags(self) -> dict[Atom, tuple[Size, ...]]:
        return {flag: tuple(size for size in zeros if size != 0) for flag, zeros in self._flags().items()}

    def _flags(self) -> dict[Atom, list[Size]]:
        dense = [step.args[0] - step.args[1] for step in self._steps]
        gaps: list[Size] = []
        aligned = [buffer.address.size % VECTOR_BYTES for buffer in self._callers if self._may_be_vector(buffer)]
        for buffer in self._callers:
            strides = zip(buffer.shape, buffer.strides, self.dense.strides(buffer), strict=True)
            dense += [stride.size - wanted for size, stride, wanted in strides if size != 1]
            if buffer in self._with_pitch:
                k = _pitch_axis(buffer)
                pitch, gap = buffer.strides[k].size, buffer.strides[k].size - _dense(buffer)[k]
                dense.append(sizes.less(pitch, 0))
                aligned.append(gap % self.width)
                gaps.append(gap)
        flags = {DENSE: dense, ALIGNED: aligned, UNPADDED: gaps, TRANSPOSED: [sizes.less(self._count_transposed(), 1)]}
        if copied := self.copied_input:
            pairs = zip(*((b.address, *b.strides) for b in (copied, self.fused.writes[0].access.buffer)), strict=True)
            flags[IN_PLACE] = [a.size - b.size for a, b in pairs]
        return flags

    @cached_property
    def copied_input(self) -> Buffer | None:
        """The input, if all that the group does is copy one to an output that nothing has written yet."""
        write, *others = self.fused.writes
        if others or self.fused.updates or not isinstance(write.term, Read) or write.access.buffer.role != "output":
            return None
        source, target = write.term.access, write.access
        same = (source.index, source.buffer.shape) == (target.index, target.buffer.shape)
        return source.buffer if same and source.buffer.role == "input" and not source.guards + target.guards else None

    def runs_faster(self, access: Access, axis: Atom, than: Atom) -> Size:
        """1 where the access moves along `axis`, and in shorter steps than along the other."""
        a, b = (sizes.absolute(self.strided.offsets[access].coefficient(each)) for each in (axis, than))
        return sizes.less(0, a) * sizes.less(a, b) * sizes.less(1, axis.extent)

    def _count_transposed(self) -> Size:
        nest = self.strided
        if nest.reduced and nest.kept:
            usual, other = (nest.reduced[-1], nest.kept[-1])[:: 1 if self.along_rows else -1]
            return self.runs_faster(self.main, other, usual)
        if nest.reduced or len(nest.kept) < 2:
            return ZERO
        return sizes.total(self.runs_faster(access, *nest.kept[-2:]) for access in self.fused.reads)

    def _may_be_vector(self, buffer: Buffer) -> bool:
        offsets = (offset for access, offset in self.packed.offsets.items() if access.buffer is buffer)
        axes = [self.inner, self.crossed and self.crossed[0]]
        return any(offset.coefficient(axis).value in (1, *_SPACINGS) for offset in offsets for axis in axes if axis)

    def _contiguous(self, axis: Atom, is_aligned: Callable[[Size], bool]) -> frozenset[Access]:
        unit = (a for a in self.fused.accesses if self.packed.step(a, axis) == self.dense.step(a, axis) == 1)
        return frozenset(a for a in unit if is_aligned(self.packed.offsets[a] - axis.size))

    def _is_multiple(self, size: Size, width: int, known_multiple: Size = ZERO) -> bool:
        if self.facts.divides(width, size):
            return True
        return known_multiple != 0 and self.facts.divides(width, sizes.long_divide(size, known_multiple)[1])

    def _place_in_main(self, axis: Atom) -> tuple[int, bool]:
        """Of the axes that share an index, the one that moves it by 1 is the inner."""
        index = (self.main.index[k] for k in self.main.buffer.order)
        places = ((k, i.coefficient(axis) in (1, -1)) for k, i in enumerate(index) if axis in i.axes)
        return max(places, default=(-1, False))

    @cached_property
    def _unstretched(self) -> dict[Atom, Size]:
        """What holds when no size is broadcast at run time: each has the size that it meets."""
        values = dict.fromkeys(self._steps, ONE)
        for size, full in (step.args for step in self._steps):
            if size.atom and not full.axes:
                values.setdefault(size.atom, full)
        # What a size is replaced by must itself stay as it is.
        for _, full in (step.args for step in self._steps):
            if full.atom:
                values.setdefault(full.atom, full)
        return values

    @cached_property
    def _with_pitch(self) -> frozenset[Buffer]:
        """The buffers whose rows may lie apart at no cost in merged axes or plain offsets."""

        def form(nest: LoopNest) -> tuple[object, ...]:
            steps = [offset.coefficient(axis).value for offset in nest.offsets.values() for axis in nest.kept[-1:]]
            spaced = [not nest.reduced and step in INTERLEAVED for step in steps]
            return nest.kept, nest.reduced, [offset.is_affine for offset in nest.offsets.values()], spaced

        def is_free(buffer: Buffer) -> bool:
            trial = self._nest(lambda b: _pitched(b) if b is buffer else _dense(b), self._unstretched)
            return form(trial) == form(self.packed) and trial.offsets != self.packed.offsets

        return frozenset(buffer for buffer in self._callers if _pitch_axis(buffer) >= 0 and is_free(buffer))

    def _nest(self, strides: Callable[[Buffer], Shape], values: Mapping[Atom, Size]) -> LoopNest:
        nest = self._offsets(strides, values)
        while merged := _merge_two_axes(nest):
            nest = merged
        return nest

    def _offsets(self, strides: Callable[[Buffer], Shape], values: Mapping[Atom, Size]) -> LoopNest:
        # An axis keeps its extent: only what multiplies it is replaced.
        values = {**values, **{axis: axis.size for axis in (*self._kept, *self._reduced)}} if values else {}
        offsets = {}
        for access in self.fused.accesses:
            offset = sizes.total(i * s for i, s in zip(access.index, strides(access.buffer), strict=True))
            offsets[access] = recombine(recombine(offset).substitute(values))
        positions = {index: recombine(index.substitute(values)) for index in self.fused.positions}
        return LoopNest(tuple(self._kept), tuple(self._reduced), offsets, positions, strides)


def largest_access(fused: LoopGroup) -> Access:
    candidates = (*fused.reads, *fused.accesses) if fused.reduced else fused.accesses
    return max(candidates, key=lambda access: len(access.axes))


def _can_shift(access: Access, width: int) -> bool:
    return width >= 4 and width * access.buffer.dtype.itemsize in (8, 16)


def _merge_two_axes(nest: LoopNest) -> LoopNest | None:
    for outer, inner in (*pairwise(nest.kept), *pairwise(nest.reduced)):
        moving = (*nest.offsets.values(), *nest.positions.values())
        steps = [(nest.moves(offset, outer), nest.moves(offset, inner)) for offset in moving]
        if all(long is not None and short is not None and long == short * inner.extent for long, short in steps):
            both = sizes.axis(outer.name + inner.name, outer.extent * inner.extent)
            change = {outer: ZERO, inner: both.size}
            offsets = {access: offset.substitute(change) for access, offset in nest.offsets.items()}
            positions = {index: moved.substitute(change) for index, moved in nest.positions.items()}
            kept, reduced = (_joined(axes, outer, inner, both) for axes in (nest.kept, nest.reduced))
            return LoopNest(kept, reduced, offsets, positions, nest.strides)
    return None


def _joined(axes: Sequence[Atom], outer: Atom, inner: Atom, both: Atom) -> tuple[Atom, ...]:
    return tuple(both if axis == inner else axis for axis in axes if axis != outer)


def _dense(buffer: Buffer) -> Shape:
    return buffer.dense_strides


def given_strides(buffer: Buffer) -> Shape:
    return tuple(stride.size for stride in buffer.strides) if buffer.is_callers else _dense(buffer)


def _pitch_axis(buffer: Buffer) -> int:
    """The axis whose stride is the distance between rows, or -1."""
    moving = [k for k in buffer.order if buffer.shape[k] != 1]
    return moving[-2] if len(moving) > 1 else -1


def _pitched(buffer: Buffer) -> Shape:
    k = _pitch_axis(buffer)
    outer = buffer.order[: buffer.order.index(k) + 1]
    rows = dict(zip(outer, sizes.dense_strides([buffer.shape[axis] for axis in outer]), strict=True))
    return tuple(rows[j] * buffer.strides[k].size if j in rows else own for j, own in enumerate(_dense(buffer)))
