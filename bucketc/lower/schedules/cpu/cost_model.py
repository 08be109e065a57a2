"""What the CPU's schedules share: a model of their time, in the cycles of one core.

It places the default edges, and ranks what is not timed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.targets import Cpu
from bucketc.lower.fusion.groups import LoopGroup
from bucketc.lower.fusion.terms import Term
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul.matmul_workload import MatmulWorkload
from bucketc.lower.schedules.common.schedule import Schedule
from bucketc.lower.schedules.common.shapes import Shapes
from bucketc.lower.schedules.cpu.vectorize import cycles_for_a_vector, instructions
from bucketc.symbolic.sizes import Size
from bucketc.traversal import postorder

ASSUMED_THREADS = 4  # Results must not depend on the machine's cores, so neither may an edge.
ONE_THREAD = 1 << 40  # A grain that no call reaches.
TYPICAL = 1024  # What the model takes a size for that an edge is not about.
ROUND = 25  # To join the lanes of one row, and start the next loop.
_WORTH_KEEPING, _MOST_KEPT = 8, 2  # The instructions from which a term is kept for a later pass, and how many are.
_CLOCK = 3e9
_CALL, _HAND_OVER = 3000, 4000
_PARTIAL = 25  # For the vector at the end of a row, where masks are slow.
_STREAM = 8  # Bytes in a cycle, for each core, from beyond its own caches.

Cycles = tuple[Any, Any]  # All the work, and the most pieces that it can be cut into.


def grains(cpu: Cpu) -> tuple[int, int, int]:
    """Those that are worth timing: small tiles, large ones, and all the work on one thread."""
    return cpu.grain, 8 * cpu.grain, ONE_THREAD


def cpu_seconds(cycles: Any, pieces: Any, grain: int, launches: int = 1) -> NDArray:
    threads = np.clip(np.minimum(cycles // grain, pieces), 1, ASSUMED_THREADS)
    return np.asarray((_CALL + cycles / threads + launches * _HAND_OVER * (threads > 1)) / _CLOCK)


def _at_least_one(shapes: Shapes, *sizes: Size) -> list[NDArray]:
    return [np.maximum(shapes[size], 1) for size in sizes]


class LoopWork:
    """A loop nest at some shapes. `inner` is the length along which memory runs."""

    def __init__(self, schedule: CpuLoops, group: LoopWorkload, rows: Any, columns: Any, inner: Any) -> None:
        fused, cpu = group.fused, schedule.cpu
        self.rows, self.columns, self.inner, self.points, self.lanes = rows, columns, inner, rows * columns, cpu.lanes
        self.passes = len(fused.stages) + bool(fused.point_writes)
        self.fewest_passes = len(fused.stages) + bool(
            fused.late_writes
        )  # Where the last round makes what writes it can.
        self.each = cycles_for_a_vector(group)
        if fused.reduced and not schedule.keeps_costly_terms:
            self.each += sum(instructions(term) for term in costly_terms(fused))
        self.vectors = self.points / inner * np.ceil(inner / cpu.lanes)
        self.gathered = len(group.crossed[1]) if group.crossed else 0  # Reads.
        self.ends = 0 if cpu.has_masks else self.points / inner * (inner % cpu.lanes > 0) * _PARTIAL


class CpuLoops(Schedule[LoopWorkload]):
    cpu: Cpu
    grain: int

    @classmethod
    def candidates(cls, group: LoopWorkload, cpu: Cpu) -> Iterator[Self]:
        """For a schedule whose only setting is its grain."""
        make: Callable[..., Self] = cls
        return (make(cpu, grain) for grain in grains(cpu))

    def cycles(self, group: LoopWorkload, work: LoopWork) -> Cycles:
        raise NotImplementedError

    def launches(self, group: LoopWorkload) -> int:
        return 1

    @property
    def keeps_costly_terms(self) -> bool:
        """Whether a later pass finds them at hand."""
        return False

    @property
    def longest_row(self) -> int | None:
        return None

    def cost(self, group: LoopWorkload, shapes: Shapes) -> NDArray:
        inner = group.inner.extent if group.inner else group.rows
        work = LoopWork(self, group, *_at_least_one(shapes, group.rows, group.columns, inner))
        return cpu_seconds(*self.cycles(group, work), self.grain, self.launches(group))


class CpuMatmul(Schedule[MatmulWorkload]):
    cpu: Cpu
    grain: int

    def cycles(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> Cycles:
        """For one matrix of a batch. A vector of multiply-adds takes a cycle."""
        raise NotImplementedError

    def stream_and_epilogue(self, group: MatmulWorkload, m: Any, n: Any, k: Any) -> tuple[Any, Any]:
        """The cycles to read the second operand once, and for the epilogue."""
        stream = n * k * group.factors[1].bytes_read / _STREAM
        return stream, m * np.ceil(n / self.cpu.lanes) * group.epilogue_instructions

    def cost(self, group: MatmulWorkload, shapes: Shapes) -> NDArray:
        batches, *each = _at_least_one(shapes, group.matrices, group.rows_each, group.n, group.k)
        cycles, pieces = self.cycles(group, *each)
        return cpu_seconds(batches * cycles, batches * pieces, self.grain)


def costly_terms(fused: LoopGroup) -> dict[Term, int]:
    """Those that a later pass would have to work out again, such as a softmax's weights, each with its first pass."""
    passes = [*([term.args[0] for term in stage] for stage in fused.stages), fused.roots(fused.point_writes)]
    first: dict[Term, int] = {}
    found: dict[Term, int] = {}
    for number, roots in enumerate(passes):
        fresh = fused.varying - first.keys()
        for term in postorder(roots, lambda term: term.args if term in fresh else ()):  # noqa: B023
            if term in fresh:
                first[term] = number
            elif term in first and sum(map(instructions, fused.needed([term]))) > _WORTH_KEEPING + len(fused.reads):
                found[term] = first[term]
    alike = [term for term in found if term.dtype.widened is next(iter(found)).dtype.widened]
    return {term: found[term] for term in alike[:_MOST_KEPT]}


def last_win(cycles: NDArray, others: NDArray) -> int:
    """The edge, counting from 1, below which the first schedule saves the most."""
    return int(np.argmax(np.cumsum([0, *(1 - cycles / others)])))
