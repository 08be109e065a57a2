"""Lays constant weights out at compile time, in the panels in which a matmul reads them."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bucketc.ir.dtypes import NDArray, aligned_empty
from bucketc.ir.graph.nodes import Borrowed, Node
from bucketc.ir.plan import Buffer
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.fuse import Numbering
from bucketc.lower.fusion.groups import AnyGroup, LoopGroup, Program
from bucketc.lower.fusion.terms import Access, Read, Term
from bucketc.lower.schedules.common.matmul.factor import Factor
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.cpu.matmul.amx import suits_amx
from bucketc.lower.schedules.cpu.matmul.panels import panel_width
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import Size


def pack_weights(program: Program, facts: Facts, cpu: Cpu, numbering: Numbering) -> Program:
    constants = dict(program.constants)
    packed: dict[tuple[Size, Size, int], Buffer] = {}  # Layers that share their weights share these too.

    def with_panels(fused: AnyGroup) -> AnyGroup:
        if not (isinstance(fused, LoopGroup) and fused.contraction):
            return fused
        group = MatmulWorkload(fused, facts)
        factor, access = group.factors[1], group.factors[1].access
        data, width = program.constants.get(access.buffer), panel_width(group, cpu)
        if (
            data is None
            or isinstance(data, Borrowed)
            or group.groups
            or factor.is_computed
            or not _is_one_matrix(factor)
        ):
            return fused
        if group.term.is_in_words and suits_amx(group, cpu):  # It packs squares of its own.
            return fused
        if (key := (factor.address, factor.offset, width)) not in packed:
            shape = sizes.ceil_div(group.n, width) * width, group.k
            packed[key] = replace(numbering.buffer("constant", Node((), shape, factor.dtype)), panel=width)
            constants[packed[key]] = _in_panels(data, factor, width)
        index = (flatten([a.size for a in axes], [a.extent for a in axes]) for axes in (factor.lines, factor.depth))
        return _with_factor(fused, access, Access(packed[key], tuple(index)))

    groups = tuple(map(with_panels, program.groups))
    used = {buffer for group in groups for buffer in group.operands}
    return replace(program, groups=groups, constants={b: data for b, data in constants.items() if b in used})


def _is_one_matrix(factor: Factor) -> bool:
    axes = (*factor.lines, *factor.depth)
    parts = (factor.start, *(axis.extent for axis in axes), *map(factor.offset.coefficient, axes))
    return bool(factor.lines) and factor.offset.is_affine and all(part.value is not None for part in parts)


def _in_panels(data: NDArray, factor: Factor, width: int) -> NDArray:
    """With zeros past the last column."""
    axes = (*factor.depth, *factor.lines)
    strides = [factor.offset.coefficient(axis).offset * data.itemsize for axis in axes]
    view = np.lib.stride_tricks.as_strided(
        data.reshape(-1)[factor.start.offset :], [a.extent.offset for a in axes], strides
    )
    matrix = view.reshape(-1, sizes.product(axis.extent for axis in factor.lines).offset)
    panels = aligned_empty((-(-matrix.shape[1] // width), len(matrix), width), data.dtype)
    panels[-1] = 0
    for panel, side in zip(panels, range(0, matrix.shape[1], width), strict=True):
        panel[:, : matrix.shape[1] - side] = matrix[:, side : side + width]
    return panels


def _with_factor(fused: LoopGroup, old: Access, new: Access) -> LoopGroup:
    images: dict[Term, Term] = {}
    for term in fused.terms:
        image = replace(term, args=tuple(images[arg] for arg in term.args))
        if isinstance(image, Read) and image.access == old:
            image = replace(image, access=new)
        images[term] = image
    writes = tuple(replace(write, term=images[write.term]) for write in fused.writes)
    return replace(fused, writes=writes, lookups={name: images.get(term, term) for name, term in fused.lookups.items()})
