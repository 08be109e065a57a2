"""A launch that copies an operand to scratch memory, in aligned runs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bucketc.ir.dtypes import DType, int32, int64, uint32, unsigned
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Launch, Pointer
from bucketc.ir.kernel.values import Value, where
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.gpu.matmul.operands.loader import is_mn_major
from bucketc.lower.schedules.gpu.matmul.operands.reader import Reader, Spot, is_same_bits
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Size, ceil_div

_SECTOR_BYTES = 32  # What one thread writes, so that no write is partial in either order of threads.


@dataclass(frozen=True)
class Packing:
    group: MatmulWorkload
    factor: Factor
    dtype: DType
    mn_major: bool

    @property
    def pitch(self) -> Size:
        unit = LINE_BYTES // self.dtype.itemsize
        return ceil_div(self._length, unit) * unit

    @property
    def bytes(self) -> Size:
        return volume(self.factor.batch) * self._runs * self.pitch * self.dtype.itemsize

    @property
    def _length(self) -> Size:
        return volume(self.factor.axes(self.mn_major)[0])

    @property
    def _runs(self) -> Size:
        return volume(self.factor.axes(self.mn_major)[1])

    def build(self, to: Size, gpu: Gpu, facts: Facts) -> tuple[Launch, Factor, Size]:
        """The launch, the operand after it, and the bytes taken. One that is so already is left where it is."""
        factor, is_plain = self.factor, is_same_bits(self.factor.dtype, self.dtype) and not self.factor.is_computed
        may_stay = is_plain and factor.offset.is_affine
        stays = sizes.all_zero(map(facts.simplify, factor.zeros(self.mn_major))) if may_stay else ZERO
        sectors, threads = ceil_div(self._length * self.dtype.itemsize, _SECTOR_BYTES), min(256, gpu.max_threads)
        count = volume(factor.batch) * self._runs * sectors
        b = Builder(facts, int32, ceil_div(count, threads) * (ONE - stays), threads)
        in_runs = is_plain and self.dtype.itemsize <= 4 and self.group.has_runs(factor, self.mn_major)
        decodes = factor.is_quantized and not self.mn_major and self.dtype is factor.dtype
        zeros = self.group.major_zeros(factor, False) if decodes else self.group.dense_zeros(factor)
        in_vectors = b.size(sizes.all_zero(map(facts.simplify, zeros)) * (in_runs or decodes), int32, "in_vectors") > 0
        b.comment("Pack an operand into scratch memory, in aligned runs.")
        with b.when(in_vectors):
            if in_runs or decodes:
                self._in_vectors(b, to, 2 * sectors, 2 * count)
        with b.when(~in_vectors & (b.tile * threads + b.thread < b.size(count))):
            self._in_elements(b, to, sectors)
        after = factor.stored(to, self.dtype, self.mn_major, self.pitch)
        if may_stay:
            address, offset = to + (factor.address - to) * stays, after.offset + (factor.offset - after.offset) * stays
            after = replace(after, address=address, offset=offset)
        return b.finish("pack"), after, self.bytes * (ONE - stays)

    def _spot(self, run: Value, at: Value) -> tuple[Value, Value]:
        return (at, run) if self.mn_major else (run, at)

    def _in_vectors(self, b: Builder, to: Size, vectors: Size, count: Size) -> None:
        """Whatever follows a run is copied too, and never read."""
        usual, carried, stores = self.group.as_usual(self.factor), unsigned(self.dtype), []
        width, end = VECTOR_BYTES // self.dtype.itemsize, b.size(usual.access.buffer.elements, int64, "end")
        for number in ((b.tile * 2 + k) * b.max_threads + b.thread for k in range(2)):
            (rest, vector), exists = b.divide(number, vectors), number < b.size(count)
            (matrix, run), along = b.divide(rest, self._runs), (vector * width).to(int64)
            batch, place = b.unflatten(matrix, usual.batch), rest.to(int64) * b.size(self.pitch, int64) + along
            if self.factor.is_computed:
                (words,) = Reader(b, self.group, self.factor, self.dtype, batch).vectors(
                    [Spot(run, vector * width, exists)], False
                )
                stores.append((Pointer(to, uint32), place * self.dtype.itemsize // 4, words, exists))
            else:
                start = b.offset(usual.start, batch) + run.to(int64) * b.size(usual.pitch(self.mn_major), int64)
                values = b.load(Pointer(usual.address, carried), start + along, width, exists, end, loose=True)
                stores.append((Pointer(to, carried), place, list(values), exists))
        for store in stores:
            b.store(*store)

    def _in_elements(self, b: Builder, to: Size, sectors: Size) -> None:
        """Neighbouring threads follow the axis with the shorter steps."""
        flipped = b.size(is_mn_major(self.factor), int32).equals(int(not self.mn_major))
        matrix, rest = b.divide(b.tile * b.max_threads + b.thread, self._runs * sectors)
        run, sector = map(where, [flipped] * 2, b.divide(rest, self._runs)[::-1], b.divide(rest, sectors))
        reader = Reader(b, self.group, self.factor, self.dtype, b.unflatten(matrix, self.factor.batch))
        width = _SECTOR_BYTES // self.dtype.itemsize
        values = reader.elements([Spot(*self._spot(run, sector * width + k)) for k in range(width)])
        place = (matrix * b.size(self._runs) + run).to(int64) * b.size(self.pitch, int64) + (sector * width).to(int64)
        b.store(Pointer(to, reader.carried), place, values)
