"""How threads reach the elements of a loop nest, and the conditions under which they may."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from bucketc.ir.plan import ALIGNED, DENSE
from bucketc.ir.targets import WARP, Gpu
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.loops.loop_workload import LoopNest, LoopWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import ALWAYS, NEVER, Condition, all_of, at_most, is_set, multiple_of
from bucketc.symbolic.sizes import Atom, Size, SizeLike


class Reach(Enum):
    """How a thread reaches its elements."""

    VECTORS = "vectors"  # Aligned vectors that tile the inner axis.
    RAGGED = "ragged"  # Aligned vectors, over an inner axis of any length.
    SCALARS = "scalars"  # One at a time, in the dense layout at any address.
    STRIDED = "strided"  # One at a time, in any layout.

    @property
    def has_vectors(self) -> bool:
        return self in (Reach.VECTORS, Reach.RAGGED)

    def width(self, group: LoopWorkload) -> int:
        return group.width if self.has_vectors else 1

    def nest(self, group: LoopWorkload) -> LoopNest:
        return group.strided if self is Reach.STRIDED else group.dense

    def legal_when(self, group: LoopWorkload) -> Condition:
        if self is Reach.STRIDED:
            return ALWAYS
        if self is Reach.SCALARS:
            return is_set(DENSE)
        if group.inner is None:
            return NEVER
        layout = is_set(DENSE) & is_set(ALIGNED)
        return layout & multiple_of(group.inner.extent, group.width) if self is Reach.VECTORS else layout


def is_block(gpu: Gpu, threads: int, lanes: int = 1) -> bool:
    """Whether a block can have so many threads, and they fall into groups of `lanes`."""
    return 0 < threads <= gpu.max_threads and threads % WARP == 0 and lanes.bit_count() == 1 and threads % lanes == 0


def fits_32_bits(group: LoopWorkload, gpu: Gpu, *counts: SizeLike) -> Condition:
    """The counts stay below the limit, and so does every index that gets divided."""
    return all_of(at_most(count, gpu.index_limit) for count in (*counts, *divided_indices(group.fused.indices)))


def divided_indices(indices: Iterable[Size]) -> list[Size]:
    """A bound on each part of them that gets divided."""
    return [_greatest(x.args[0]) for i in indices for x in i.all_atoms if x.axes and x.op in ("floordiv", "mod")]


def _greatest(index: Size) -> Size:
    """A bound on an index: each moving part at its top, whatever its sign."""
    result = index.substitute({atom: sizes.ZERO for atom in index.atoms if atom.axes})
    for atom in (atom for atom in index.atoms if atom.axes):
        if atom.op in ("axis", "lookup"):
            top = atom.extent
        else:
            top = atom.args[1] if atom.op == "mod" else _greatest(atom.args[0]) // atom.args[1]
        result += sizes.maximum(index.coefficient(atom), 0) * top
    return result


def leading_access(group: LoopWorkload, axis: Atom) -> Access | None:
    """The access whose alignment ragged vectors follow: a write if possible, as those cost the most."""
    whole = (a for a in group.fused.accesses if len(a.axes) == len(group.main.axes) and not a.guards)
    return next((a for a in whole if group.packed.step(a, axis) == group.dense.step(a, axis) == 1), None)
