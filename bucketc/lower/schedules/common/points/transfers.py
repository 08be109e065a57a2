"""Loads and stores at the points of one chunk: as a vector where that is safe, and otherwise one by one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from bucketc.ir.dtypes import int64, uint64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Pointer, Shared, WarpBarrier
from bucketc.ir.kernel.values import FALSE, TRUE, Value, where
from bucketc.ir.plan import Buffer
from bucketc.ir.targets import VECTOR_BYTES, WARP
from bucketc.lower.fusion.terms import Access, Guard
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest
from bucketc.lower.schedules.common.points import legalise
from bucketc.lower.schedules.common.points.chunks import Chunk
from bucketc.symbolic.sizes import ONE, Size

Lanes = tuple[Value, ...]  # A value for each point of a chunk, or one for them all.
Run = tuple[Buffer, Size]  # The vectors in which a chunk's spaced points lie, by where they start.


@dataclass(frozen=True)
class Transfers:
    """The chunk's points must hold the value of every lookup that is used."""

    b: Builder
    nest: LoopNest
    chunk: Chunk
    runs: dict[Run, Lanes] = field(default_factory=dict)  # Those that have been loaded.

    def position(self, size: Size) -> Lanes:
        return self._at_points(self.nest.positions[size])

    def load(self, access: Access) -> Lanes:
        return tuple(legalise.from_load(value, access.buffer.dtype) for value in self._load(access))

    def store(self, access: Access, values: Sequence[Value], mask: Value, mode: str) -> None:
        b, chunk, pointer = self.b, self.chunk, pointer_to(access)
        offsets, allowed = self._offsets(access), self.allowed(access.guards)
        values = [legalise.for_store(value, access.buffer.dtype) for value in values]
        singly: Value = TRUE
        if access in chunk.vectors and len(allowed) == 1 and mode == "set":
            b.store(pointer, offsets[0], values, chunk.whole & allowed[0] & mask)
            if chunk.some is chunk.whole:
                return
            singly = chunk.some & ~chunk.whole
        with b.when(singly):
            for k, value in enumerate(values):
                inside = chunk.masks[k] & allowed[k % len(allowed)] & mask
                b.store(pointer, offsets[k % len(offsets)], [value], inside, mode)

    def store_runs(self, writes: Mapping[Access, Sequence[Value]], mask: Value) -> set[Access]:
        """Stores the spaced writes that fill whole vectors between them, and says which those are."""
        chunk, width, done = self.chunk, len(self.chunk.points), set[Access]()
        runs: dict[Run, list[Access]] = defaultdict(list)
        for access in (access for access in writes if access in chunk.spaced and chunk.spaced[access].is_aligned):
            runs[self._run_of(access)].append(access)
        for members in (each for each in runs.values() if len(each) == abs(chunk.spaced[each[0]].step)):
            placed = {
                chunk.spaced[x].first + k * chunk.spaced[x].step: legalise.for_store(value, x.buffer.dtype)
                for x in members
                for k, value in enumerate(writes[x])
            }
            each = width if width > 1 else len(placed)
            vectors = [[placed[at + k] for k in range(each)] for at in range(0, len(placed), each)]
            self._store_vectors(pointer_to(members[0]), self._start(members[0]), vectors, chunk.whole & mask)
            with self.b.when(FALSE if chunk.some is chunk.whole else chunk.some & ~chunk.whole):
                for access in members:
                    self.store(access, writes[access], mask, "set")
            done.update(members)
        return done

    def _store_vectors(self, pointer: Pointer, start: Value, vectors: Sequence[Sequence[Value]], mask: Value) -> None:
        """They follow each other. So a warp first trades them, or each of its stores would fill parts of sectors."""
        b, count, width = self.b, len(vectors), len(vectors[0])
        if count == 1 or not self.chunk.in_warp or width * pointer.dtype.itemsize != VECTOR_BYTES:
            for k, values in enumerate(vectors):
                b.store(pointer, start + k * width, values, mask)
            return
        lane, start = b.thread % WARP, where(mask, start, -1)
        shared = Shared(pointer.dtype, b.max_threads * count * width, vectors=True)

        def place(number: Value) -> Value:
            """Of one of the warp's vectors. An even count is swizzled, to spread a thread's over the banks."""
            swizzled = number if count % 2 else number ^ (number // 8 % count)
            return ((b.thread - lane) * count + swizzled) * width

        b.comment("Trade vectors within the warp, so that neighbouring lanes store neighbouring ones.")
        for k, values in enumerate(vectors):
            b.store(shared, place(lane * count + k), values)
        b.emit(WarpBarrier())
        for number in (lane + k * WARP for k in range(count)):
            first = b.from_lane(start, number // count)
            b.store(
                pointer, first + (number % count * width).to(int64), b.load(shared, place(number), width), first >= 0
            )

    def _run_of(self, access: Access) -> Run:
        return access.buffer, self.nest.offsets[access] - self.chunk.spaced[access].first

    def _start(self, access: Access) -> Value:
        return self.b.offset(self._run_of(access)[1], self.chunk.points[0])

    def _load_spaced(self, access: Access) -> Lanes:
        b, chunk, width = self.b, self.chunk, len(self.chunk.points)
        step, first, is_aligned = chunk.spaced[access]
        if (run := self._run_of(access)) not in self.runs:
            # The run lies in the array if some access needs its last element.
            lasts = (x.first + max(x.step, 0) * (width - 1) for a, x in chunk.spaced.items() if self._run_of(a) == run)
            is_inside = is_aligned and chunk.some is chunk.whole and max(lasts) == abs(step) * width - 1
            end = None if is_inside else b.size(self.nest.end(access.buffer), int64, "array_end")
            starts = (self._start(access) + k * width for k in range(abs(step)))
            loads = (b.load(pointer_to(access), at, width, chunk.some, end, not is_aligned) for at in starts)
            self.runs[run] = tuple(value for each in loads for value in each)
        return tuple(self.runs[run][first + k * step] for k in range(width))

    def _load(self, access: Access) -> Lanes:
        b, chunk, pointer = self.b, self.chunk, pointer_to(access)
        if access in chunk.spaced:
            return self._load_spaced(access)
        offsets, aligned, width = self._offsets(access), access in chunk.vectors, len(chunk.points)
        if aligned or access in chunk.loose:
            crossed = [guard for guard in access.guards if len(self.position(guard.position)) > 1]
            (wanted,) = self.allowed([guard for guard in access.guards if guard not in crossed])
            wanted &= chunk.some
            if not crossed and (chunk.interior or (aligned and chunk.some is chunk.whole)):
                return b.load(pointer, offsets[0], width, wanted, loose=not aligned)
            # Whole vectors are read, up to the array's end, and the part that is not wanted is ignored.
            end = b.size(self.nest.end(access.buffer), int64, "array_end")
            if crossed:
                wanted &= reduce(Value.__and__, map(self._touches, crossed), (offsets[0] > -width) & (offsets[0] < end))
            return b.load(pointer, offsets[0], width, wanted, end, loose=not aligned)
        allowed = self.allowed(access.guards)
        if len(offsets) == len(allowed) == 1:
            return b.load(pointer, offsets[0], 1, chunk.some & allowed[0])
        masks = [mask & allowed[k % len(allowed)] for k, mask in enumerate(chunk.existing)]
        if len(offsets) == 1:
            return b.load(pointer, offsets[0], 1, reduce(Value.__or__, masks))
        return tuple(b.load(pointer, offset, 1, mask)[0] for offset, mask in zip(offsets, masks, strict=True))

    def allowed(self, guards: Sequence[Guard]) -> Lanes:
        result: Lanes = (TRUE,)
        for guard in guards:
            extent = self.b.size(guard.extent, int64).to(uint64)
            inside = [index.to(uint64) < extent for index in self.position(guard.position)]
            result = tuple(
                result[k % len(result)] & inside[k % len(inside)] for k in range(max(len(result), len(inside)))
            )
        return result

    def _touches(self, guard: Guard) -> Value:
        """False only if the guard keeps out every point of a run."""
        if self.chunk.axis is None or self.nest.moves(self.nest.positions[guard.position], self.chunk.axis) != 1:
            return TRUE
        first, *_, last = self.position(guard.position)
        return (last >= 0) & (first < self.b.size(guard.extent, int64))

    def _offsets(self, access: Access) -> Lanes:
        return self._at_points(self.nest.offsets[access], ONE if access in self.chunk.vectors else None)

    def _at_points(self, size: Size, step: Size | None = None) -> Lanes:
        b, chunk, first = self.b, self.chunk, self.chunk.points[0]
        axes = [axis for axis in size.axes if axis.op == "axis"]
        if step is None and all(point[axis] is first[axis] for point in chunk.points for axis in axes):
            return (b.offset(size, first),)
        if step is None and chunk.axis:
            step = self.nest.moves(size, chunk.axis)
        if step is None:
            return tuple(b.offset(size, point) for point in chunk.points)
        start = b.offset(size, first)
        return tuple(start + b.size(step, int64) * (k * chunk.gap) for k in range(len(chunk.points)))


def pointer_to(access: Access) -> Pointer:
    return Pointer(access.buffer.address.size, legalise.in_memory(access.buffer.dtype))
