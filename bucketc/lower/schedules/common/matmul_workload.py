"""A group with a contraction, seen as a batch of matmuls: which axes are rows, columns and depth.

Two more flags for each operand say whether it can be copied in vectors: as K-major, or as MN-major.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import K_MAJOR, MN_MAJOR, Demand
from bucketc.ir.targets import VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import Access, Compute, Contraction, LoopGroup, Read, Term
from bucketc.lower.schedules.common.loop_workload import MAX_WIDTH, LoopNest, LoopWorkload
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size
from bucketc.traversal import postorder

Axes = tuple[Atom, ...]
_MAX_STRIDE = 1 << 40  # In bytes, of a tensor map.


@dataclass(frozen=True)
class Factor:
    """One operand, as `lines` by `depth`. The lines are the matmul's rows, or its columns."""

    address: Size
    dtype: DType
    offset: Size
    lines: Axes
    depth: Axes
    batch: Axes  # Those that it moves along.
    is_aligned: bool  # Whether its address is sure to be.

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

    @property
    def usually_mn_major(self) -> bool:
        return bool(self.lines) and self.offset.coefficient(self.lines[-1]) == 1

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
        (inner, outer), size = self.axes(mn_major), self.dtype.itemsize
        (unit, uneven), pitch = self._step(inner, ONE), self.pitch(mn_major)
        moving = [atom for atom in self.start.atoms if atom.axes]
        strides = [pitch, *(self.start.coefficient(atom) * sizes.less(1, volume(list(atom.axes))) for atom in moving)]
        first = self.first * size if self.is_aligned else self.first_address
        zeros = [unit - 1, *uneven, *self._step(outer, ZERO)[1], sizes.less(pitch, volume(inner)), first % VECTOR_BYTES]
        for stride in strides:
            zeros += [stride * size % VECTOR_BYTES, sizes.less(stride, 0), sizes.less(_MAX_STRIDE // size - 1, stride)]
        return zeros

    def runs_along(self, axes: Axes) -> Size:
        """1 where the axes, taken as one, have a step of one element."""
        if any(atom.op != "axis" and not atom.axes.isdisjoint(axes) for atom in self.offset.atoms):
            return ZERO
        unit, uneven = self._step(axes, ONE)
        return sizes.all_zero([unit - 1, *uneven])

    def _step(self, axes: Axes, otherwise: Size) -> tuple[Size, list[Size]]:
        """The step of the axes taken as one, and what is zero if they can be. An axis of size 1 has no say."""
        step, count, uneven = otherwise, ONE, []
        for k, axis in enumerate(reversed(axes)):
            own, moves = self.offset.coefficient(axis), sizes.less(1, axis.extent)
            step += (own - step) * moves * sizes.less(count, 2)
            uneven += [(own - step * count) * moves] * bool(k)
            count *= axis.extent
        return step, uneven


class MatmulWorkload(LoopWorkload):
    term: Contraction

    def __init__(self, fused: LoopGroup, facts: Facts) -> None:
        super().__init__(fused, facts)
        assert fused.contraction
        self.term, self.nest, self._usual = fused.contraction, self.unmerged(False), self.unmerged(True)
        accesses = self.term.factors
        written = next((axis for axis in fused.kept if self._usual.step(fused.writes[0].access, axis) == 1), None)
        # Results are stored in vectors along the columns, so those come from the operand that has that axis.
        if written in accesses[0].axes - accesses[1].axes:
            accesses = accesses[::-1]
        self.accesses = accesses
        own = [self._lines(this, other) for this, other in (accesses, accesses[::-1])]
        self.batch = tuple(axis for axis in fused.kept if axis not in own[0] + own[1])
        self.factors = tuple(self._factor(*each, self.nest) for each in zip(accesses, own, strict=True))
        self.usual_factors = tuple(self._factor(*each, self._usual) for each in zip(accesses, own, strict=True))
        self.batches, self.m, self.n, self.k = map(volume, (self.batch, *own, fused.reduced))
        self.elements = self.batches * self.m * self.n

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        return self.m, self.n, self.k, self.batches

    @property
    def joint_limits(self) -> Sequence[Sequence[Size]]:
        return [(self.batches, self.m, self.n)]

    @property
    def computation(self) -> str:
        return f"{super().computation}\n{self.term.tf32}"

    @property
    def demand(self) -> Demand:
        return Demand(super().demand.bytes, self.points, "tf32" if self.term.tf32 else self.factors[0].dtype.name)

    @property
    def has_matrices(self) -> bool:
        """Otherwise it is a batch of dot products, which are ordinary sums."""
        return any(factor.lines for factor in self.factors)

    @cached_property
    def kind(self) -> Hashable:
        """All that a schedule's fitness and its work on one tile depend on."""
        factors = tuple((each.dtype, each.offset.is_affine, len(each.batch)) for each in self.factors)
        return factors, self.term.tf32, self.epilogue_instructions

    def point(self, b: Builder, batch: Point, row: Value, column: Value) -> Point:
        return {**batch, **b.unflatten(row, self.factors[0].lines), **b.unflatten(column, self.factors[1].lines)}

    @cached_property
    def epilogue_terms(self) -> list[Term]:
        """The epilogue: the work after the matmul."""
        return postorder(self.fused.roots(self.fused.writes), lambda term: () if term is self.term else term.args)

    @cached_property
    def epilogue_instructions(self) -> int:
        """About how many it takes to finish one result."""
        return 6 + 2 * sum(isinstance(term, Compute) for term in self.epilogue_terms)

    @cached_property
    def epilogue_reads(self) -> tuple[Access, ...]:
        return tuple(dict.fromkeys(term.access for term in self.epilogue_terms if isinstance(term, Read)))

    @cached_property
    def result_vectors(self) -> tuple[int, frozenset[Access], Size]:
        """How many columns a thread stores at once, the accesses that are then vectors, and 1 where they all are."""
        lines, writes = self.factors[1].lines, [write.access for write in self.fused.writes]
        width = min(VECTOR_BYTES // max(access.buffer.dtype.itemsize for access in writes), MAX_WIDTH)
        plain = (a for a in (*writes, *self.epilogue_reads) if not a.guards and self.nest.offsets[a].is_affine)
        vectors = [a for a in plain if lines and self._usual.step(a, lines[-1]) == 1]
        if not vectors:
            return 1, frozenset(), ZERO
        zeros = [lines[-1].extent % width]
        for access in vectors:
            offset, size = self.nest.offsets[access], access.buffer.dtype.itemsize
            first = offset.substitute(dict.fromkeys(offset.axes, ZERO)) * size
            strides = [offset.coefficient(axis) * size for axis in sorted(offset.axes - {lines[-1]})]
            unit = min(width * size, VECTOR_BYTES)
            zeros += [each % unit for each in (first + access.buffer.address.size * access.buffer.is_callers, *strides)]
            zeros.append(offset.coefficient(lines[-1]) - 1)
        return width, frozenset(vectors), sizes.all_zero(map(self.facts.simplify, zeros))

    def major_zeros(self, factor: Factor, mn_major: bool) -> list[Size]:
        return factor.zeros(mn_major)

    def _flags(self) -> dict[Atom, list[Size]]:
        flags = super()._flags()
        for factor, k_flag, mn_flag in zip(self.factors, K_MAJOR, MN_MAJOR, strict=True):
            flags |= {k_flag: self.major_zeros(factor, False), mn_flag: self.major_zeros(factor, True)}
        return {flag: list(dict.fromkeys(map(self.facts.simplify, zeros))) for flag, zeros in flags.items()}

    def _factor(self, access: Access, lines: Axes, nest: LoopNest) -> Factor:
        buffer, batch = access.buffer, tuple(axis for axis in self.batch if axis in access.axes)
        offset = nest.offsets[access]
        return Factor(
            buffer.address.size, buffer.dtype, offset, lines, self.fused.reduced, batch, not buffer.is_callers
        )

    def _lines(self, access: Access, other: Access) -> Axes:
        """Of the axes that only this operand has, the longest chain that is one axis in the usual layout."""
        own = [axis for axis in self.fused.kept if axis in access.axes - other.axes]
        return max((self._chain(access, inner, own) for inner in reversed(own)), key=len, default=())

    def _chain(self, access: Access, inner: Atom, others: Sequence[Atom]) -> Axes:
        step, rest = self._usual.step(access, inner), [axis for axis in others if axis != inner]
        outer = next((a for a in rest if step is not None and self._usual.step(access, a) == step * inner.extent), None)
        return (*self._chain(access, outer, rest), inner) if outer else (inner,)
