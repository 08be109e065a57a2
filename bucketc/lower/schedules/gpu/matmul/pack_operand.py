"""A launch that copies an operand to scratch memory, as K-major in aligned runs."""

from __future__ import annotations

from dataclasses import replace

from bucketc.ir.dtypes import DType, int32, int64
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Launch, Pointer
from bucketc.ir.kernel.values import where
from bucketc.ir.targets import LINE_BYTES, Gpu
from bucketc.lower.fusion.draft import volume
from bucketc.lower.schedules.common.matmul_factor import Factor
from bucketc.lower.schedules.gpu.matmul.shared_tile import Corner, carried_as, is_mn_major, is_same_bits, load_element
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size, ceil_div

_SECTOR_BYTES = 32  # What one thread writes, so that no write is partial in either order of threads.


def packed_bytes(factor: Factor, dtype: DType) -> Size:
    return volume((*factor.batch, *factor.lines)) * _pitch(factor, dtype) * dtype.itemsize


def pack(factor: Factor, dtype: DType, to: Size, gpu: Gpu, facts: Facts) -> tuple[Launch, Factor, Size]:
    """The launch, the operand after it, and the bytes taken. One that is so already is left where it is."""
    axes, pitch, width = (*factor.batch, *factor.lines), _pitch(factor, dtype), _SECTOR_BYTES // dtype.itemsize
    may_stay = is_same_bits(factor.dtype, dtype) and factor.offset.is_affine
    stays = sizes.all_zero(map(facts.simplify, factor.zeros(mn_major=False))) if may_stay else ZERO
    lines, sectors, threads = volume(factor.lines), pitch // width, min(256, gpu.max_threads)
    count = volume(axes) * sectors
    b = Builder(facts, int32, ceil_div(count, threads) * (ONE - stays), threads)
    number, flipped = b.tile * threads + b.thread, b.size(is_mn_major(factor), int32) > 0
    matrix, rest = b.divide(number, lines * sectors)
    line, sector = map(where, [flipped] * 2, b.divide(rest, lines)[::-1], b.divide(rest, sectors))
    b.comment("Pack an operand into scratch memory, K-major and aligned.")
    with b.when(number < b.size(count)):
        batch = b.unflatten(matrix, factor.batch)
        values = [load_element(b, factor, dtype, Corner(batch, line, sector * width + k)) for k in range(width)]
        place = ((matrix * b.size(lines) + line) * b.size(sectors) + sector).to(int64) * width
        b.store(Pointer(to, carried_as(factor, dtype)), place, values)
    offset = _position(axes) * pitch + _position(factor.depth)
    address, offset = to + (factor.address - to) * stays, offset + (factor.offset - offset) * stays
    after = replace(factor, address=address, dtype=dtype, offset=offset, is_aligned=True)
    return b.finish("pack"), after, packed_bytes(factor, dtype) * (ONE - stays)


def _pitch(factor: Factor, dtype: DType) -> Size:
    unit = LINE_BYTES // dtype.itemsize
    return ceil_div(volume(factor.depth), unit) * unit


def _position(axes: tuple[Atom, ...]) -> Size:
    return flatten([axis.size for axis in axes], [axis.extent for axis in axes])
