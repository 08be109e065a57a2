"""A group with a contraction, seen as a batch of matmuls: which axes are rows, columns and depth.

Two more flags for each operand say whether it can be read in aligned vectors: as K-major, or as MN-major. A last one
says that the arrays of both are dense, but the runs of some are not whole vectors.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise, product

from bucketc.ir.kernel.builder import Builder, Point
from bucketc.ir.kernel.values import Value
from bucketc.ir.plan import K_MAJOR, MN_MAJOR, ODD_RUNS, Demand
from bucketc.ir.targets import LINE_BYTES, VECTOR_BYTES
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import (
    Access,
    Compute,
    Contraction,
    Dequantized,
    Number,
    Position,
    Read,
    Term,
    zero_padded,
)
from bucketc.lower.schedules.common.loops.loop_workload import MAX_WIDTH, LoopNest, LoopWorkload
from bucketc.lower.schedules.common.matmul.factor import Axes, Factor, axes_of, is_in_memory, reads_of
from bucketc.lower.schedules.common.matmul.row_groups import MatrixRows, RowGroups
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.indices import flatten
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Size, SizeLike
from bucketc.traversal import postorder


class MatmulWorkload(LoopWorkload):
    """Several contractions share the rows' operand. Each has its own for the columns, and `factors` has the first's."""

    terms: tuple[Contraction, ...]

    def __init__(self, fused: LoopGroup, facts: Facts) -> None:
        super().__init__(fused, facts)
        self.terms, self.term = fused.contractions, fused.contractions[0]
        self.groups = groups = RowGroups.of(fused)
        self.nest, self.usual = self.unmerged(False), self.unmerged(True)
        pairs = [term.operands for term in self.terms]
        if groups:
            rows, weights = pairs[0]
            pairs, reads = [(rows, groups.as_batch(weights))], [x for x in reads_of(weights) if x.lookups]
            self.nest, self.usual = (
                replace(
                    x, offsets={**x.offsets, **{groups.in_batch(a): groups.along_axis(x.offsets[a]) for a in reads}}
                )
                for x in (self.nest, self.usual)
            )
        pair = pairs[0]
        written = next((axis for axis in fused.kept if self.usual.step(fused.writes[0].access, axis) == 1), None)
        # Results are stored in vectors along the columns, so those come from the operand that has that axis.
        read = zero_padded(pair[0]) if self.term.is_convolution else None
        self._windows = pair[0] if read and self.nest.offsets[read.access].is_affine else None
        sides = (1, 0) if written in axes_of(pair[0]) - axes_of(pair[1]) and not (self._windows or groups) else (0, 1)
        own = [self._lines(pair[side], pair[1 - side]) for side in sides]
        self.batch = tuple(axis for axis in fused.kept if axis not in own[0] + own[1])
        self.factors, self.usual_factors = (
            tuple(self._factor(pair[side], lines, nest) for side, lines in zip(sides, own, strict=True))
            for nest in (self.nest, self.usual)
        )
        self.column_factors = tuple(self._factor(each[sides[1]], own[1], self.nest) for each in pairs)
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
        dtype = "tf32" if self.term.tf32 else self.factors[0].dtype.name
        return Demand(super().demand.bytes, self.points * len(self.terms), dtype)

    def factors_of(self, side: int) -> tuple[Factor, ...]:
        return self.column_factors if side else self.factors[:1]

    @property
    def has_prologue(self) -> bool:
        return any(factor.is_computed and not factor.is_im2col for factor in self.factors)

    @property
    def has_matrices(self) -> bool:
        """Otherwise it is a batch of dot products, which are ordinary sums. So are groups whose rows are not lines."""
        if self.groups:
            rows = self.factors[0].lines
            if self.batch or self.groups.row != flatten([x.size for x in rows], [x.extent for x in rows]):
                return False
        return any(factor.lines for factor in self.factors)

    @property
    def has_device_lengths(self) -> bool:
        return bool(self.groups)

    @property
    def matrices(self) -> Size:
        """For cost models, which take groups as a batch with the rows shared out evenly."""
        return sizes.minimum(self.groups.axis.extent, self.m) if self.groups else self.batches

    @property
    def rows_each(self) -> Size:
        return sizes.ceil_div(self.m, self.groups.axis.extent) if self.groups else self.m

    def row_tiles(self, height: SizeLike) -> Size:
        """In one matrix. With groups it is the most that there can be, and the height is one of TILE_HEIGHTS."""
        if self.groups:
            return self.groups.most_tiles(self.m, sizes.as_size(height).offset)
        return sizes.ceil_div(self.m, height)

    def row_tile(self, b: Builder, matrix: Value, tile: Value, height: SizeLike) -> MatrixRows:
        if self.groups:
            return self.groups.locate(b, self.m, sizes.as_size(height).offset, tile)
        return MatrixRows(matrix, b.unflatten(matrix, self.batch), tile * b.size(height), b.size(self.m))

    @cached_property
    def kind(self) -> Hashable:
        """All that a schedule's fitness and its work on one tile depend on."""
        factors = tuple(
            (x.dtype, x.offset.is_affine, len(x.batch), x.bytes_read, x.instructions, bool(x.statistics), x.windows)
            for x in (self.factors[0], *self.column_factors)
        )
        orders = *(x.usually_mn_major for x in self.usual_factors), *self.has_loose_runs, self.has_whole_lines
        codes = isinstance(term := self.factors[1].term, Dequantized) and (term.group, self.k)
        return factors, orders, codes, self.term.tf32, self.epilogue_instructions, bool(self.groups)

    def point(self, b: Builder, batch: Point, row: Value, column: Value) -> Point:
        return {**batch, **b.unflatten(row, self.factors[0].lines), **b.unflatten(column, self.factors[1].lines)}

    @cached_property
    def epilogue_terms(self) -> list[Term]:
        """The epilogue: the work after the matmul."""
        return postorder(self.fused.roots(self.fused.writes), lambda term: () if term in self.terms else term.args)

    @cached_property
    def epilogue_instructions(self) -> int:
        """About how many it takes to finish one result."""
        return 6 + 2 * sum(isinstance(term, Compute) for term in self.epilogue_terms)

    @cached_property
    def column_terms(self) -> tuple[Term, ...]:
        """The greatest parts of the epilogue that come of reads and are the same in every row, such as a bias."""
        own: dict[Term, bool] = {}  # With whether it reads.
        for term in self.epilogue_terms:
            if isinstance(term, Read) and not term.args and term.access.axes.isdisjoint(self.factors[0].lines):
                own[term] = True
            elif isinstance(term, Compute | Number) and all(arg in own for arg in term.args):
                own[term] = any(own[arg] for arg in term.args)
        used = (arg for term in self.epilogue_terms if term not in own and term not in self.terms for arg in term.args)
        return tuple(term for term in dict.fromkeys((*used, *self.fused.roots(self.fused.writes))) if own.get(term))

    @cached_property
    def epilogue_reads(self) -> tuple[Access, ...]:
        return tuple(dict.fromkeys(term.access for term in self.epilogue_terms if isinstance(term, Read)))

    @cached_property
    def result_vectors(self) -> tuple[int, frozenset[Access], Size]:
        """How many columns a thread stores at once, the accesses that are then vectors, and 1 where they all are."""
        lines, writes = self.factors[1].lines, [write.access for write in self.fused.writes]
        width = min(VECTOR_BYTES // max(access.buffer.dtype.itemsize for access in writes), MAX_WIDTH)
        plain = (a for a in (*writes, *self.epilogue_reads) if not a.guards and self.nest.offsets[a].is_affine)
        vectors = [a for a in plain if lines and self.usual.step(a, lines[-1]) == 1]
        if not vectors:
            return 1, frozenset(), ZERO

        def fit_along(axes: Axes, *given: Size) -> Size:
            zeros = [volume(axes) % width, *given]
            for access in vectors:
                offset, size = self.nest.offsets[access], access.buffer.dtype.itemsize
                first = offset.substitute(dict.fromkeys(offset.axes, ZERO)) * size
                first += access.buffer.address.size * access.buffer.is_callers
                strides = [offset.coefficient(axis) * size for axis in sorted(offset.axes - {*axes})]
                zeros += [each % min(width * size, VECTOR_BYTES) for each in (first, *strides)]
                zeros.append(offset.coefficient(lines[-1]) - 1)
            return sizes.all_zero(map(self.facts.simplify, zeros))

        fits = fit_along(lines[-1:])
        if len(lines) > 1 and (gaps := self.column_gaps) is not None and fits != 1:
            fits = sizes.maximum(fits, fit_along(lines, *gaps))
        return width, frozenset(vectors), fits

    @cached_property
    def column_gaps(self) -> list[Size] | None:
        """What is zero if the epilogue can take the columns' axes as one. None if it never can."""
        lines, terms = self.factors[1].lines, self.epilogue_terms
        accesses = [*(write.access for write in self.fused.writes), *self.epilogue_reads]
        positions = [*(x.index for x in terms if isinstance(x, Position)), *(p for x in accesses for p, _ in x.guards)]
        moving = [access for access in accesses if not access.axes.isdisjoint(lines)]
        if any(not x.axes.isdisjoint(lines) for x in positions) or any(
            not self.nest.offsets[x].is_affine for x in moving
        ):
            return None

        def gaps(nest: LoopNest) -> list[Size]:
            offsets = (nest.offsets[access] for access in moving)
            return [x.coefficient(a) - x.coefficient(b) * b.extent for x in offsets for a, b in pairwise(lines)]

        return gaps(self.nest) if all(gap == 0 for gap in gaps(self.usual)) else None

    def major_zeros(self, factor: Factor, mn_major: bool) -> list[Size]:
        if not factor.is_computed:
            return factor.zeros(mn_major)
        usual, inner, width = self.as_usual(factor), factor.axes(mn_major)[0], VECTOR_BYTES // factor.dtype.itemsize
        if factor.is_im2col and not (factor.channels and self.vectors_of(factor, factor.depth[-1], width)[0]):
            return [ONE]
        if mn_major != usual.usually_mn_major or not inner:
            return [ONE]
        return [inner[-1].extent % width, *self.dense_zeros(factor)]

    def with_operands_stored(self) -> MatmulWorkload:
        """The same matmul as a cost model sees it, had earlier groups stored what it computes."""

        def stored(x: Factor) -> Factor:
            mn_major = self.as_usual(x).usually_mn_major
            stays = x.is_quantized or not x.is_computed
            return x if stays else x.stored(x.address, x.dtype, mn_major, volume(x.axes(mn_major)[0]))

        other = MatmulWorkload(self.fused, self.facts)
        other.factors, other.usual_factors, other.column_factors = (
            tuple(map(stored, own)) for own in (self.factors, self.usual_factors, self.column_factors)
        )
        return other

    def as_usual(self, factor: Factor) -> Factor:
        """With the offsets that it has if its arrays are dense."""
        return self._factor(factor.term, factor.lines, self.usual)

    def has_runs(self, factor: Factor, mn_major: bool) -> bool:
        """Whether it lies in this order then, in runs that are one piece and a fixed distance apart."""
        usual = self.as_usual(factor)
        is_straight = usual.offset.is_affine and mn_major == usual.usually_mn_major
        return is_straight and all(self.facts.simplify(size) == 0 for size in usual.breaks(mn_major))

    @cached_property
    def has_loose_runs(self) -> list[bool]:
        """For the rows and for the columns, whether they have such runs in their usual order."""
        sides = enumerate(self.usual_factors)
        return [all(self.has_runs(x, usual.usually_mn_major) for x in self.factors_of(side)) for side, usual in sides]

    @cached_property
    def has_whole_lines(self) -> bool:
        """Whether the operands' runs are sure to start at cache lines, as a rule."""
        pitches = (volume(x.axes(x.usually_mn_major)[0]) * x.dtype.itemsize for x in self.usual_factors)
        return all(self.facts.divides(LINE_BYTES, pitch) for pitch in pitches)

    def vectors_of(self, factor: Factor, axis: Atom, width: int) -> tuple[frozenset[Access], frozenset[Access]]:
        """Of its reads in dense arrays, the aligned vectors and the loose ones, given that they tile the axis."""
        runs = {x: self.usual.offsets[x] - axis.size for x in factor.reads if self.usual.step(x, axis) == 1}
        aligned = (x for x, rest in runs.items() if self._is_multiple(rest, width, axis.extent))
        return frozenset(aligned), frozenset(
            x for x in runs if width * x.buffer.dtype.itemsize in (8, 16) and width > 2
        )

    def dense_zeros(self, *factors: Factor, alignment: int = VECTOR_BYTES) -> list[Size]:
        """The sizes that are all zero when the arrays that they read are dense and aligned."""
        zeros = [step.args[0] - step.args[1] for step in self._steps]
        for buffer in (access.buffer for x in factors for access in x.reads if access.buffer.is_callers):
            strides = zip(buffer.shape, buffer.strides, buffer.dense_strides, strict=True)
            zeros += [(stride.size - wanted) * sizes.less(1, size) for size, stride, wanted in strides]
            zeros.append(buffer.address.size % alignment)
        return zeros

    def _flags(self) -> dict[Atom, list[Size]]:
        flags = super()._flags()
        for side, (mn_major, each) in product((0, 1), enumerate((K_MAJOR, MN_MAJOR))):
            flags[each[side]] = [
                x for factor in self.factors_of(side) for x in self.major_zeros(factor, bool(mn_major))
            ]
        runs = (volume(x.axes(x.usually_mn_major)[0]) * x.dtype.itemsize % VECTOR_BYTES for x in self.usual_factors)
        flags[ODD_RUNS] = [
            sizes.all_zero(map(self.facts.simplify, runs)),
            *self.dense_zeros(self.factors[0], *self.column_factors),
        ]
        return {flag: list(dict.fromkeys(map(self.facts.simplify, zeros))) for flag, zeros in flags.items()}

    def _factor(self, operand: Term, lines: Axes, nest: LoopNest) -> Factor:
        reads = reads_of(operand.args[0]) if isinstance(operand, Dequantized) else ()
        access, batch = max(reads or reads_of(operand), key=lambda x: len(x.axes)), axes_of(operand)
        return Factor(
            operand,
            access,
            operand is self._windows or not is_in_memory(operand),
            access.buffer.address.size,
            operand.dtype,
            nest.offsets[access],
            lines,
            self.fused.reduced,
            tuple(axis for axis in ((self.groups.axis,) if self.groups else self.batch) if axis in batch),
            not access.buffer.is_callers,
            operand is self._windows,
            bool(self.groups and self.groups.axis not in batch),
        )

    def _lines(self, operand: Term, other: Term) -> Axes:
        """The axes that only this operand has. If it is in memory, the longest chain of them that is one axis there."""
        own = [axis for axis in self.fused.kept if axis in axes_of(operand) - axes_of(other)]
        if operand is self._windows or not is_in_memory(operand):
            return tuple(own)
        return max((self._chain(reads_of(operand)[0], inner, own) for inner in reversed(own)), key=len, default=())

    def _chain(self, access: Access, inner: Atom, others: Sequence[Atom]) -> Axes:
        step, rest = self.usual.step(access, inner), [axis for axis in others if axis != inner]
        outer = next((a for a in rest if step is not None and self.usual.step(access, a) == step * inner.extent), None)
        return (*self._chain(access, outer, rest), inner) if outer else (inner,)
