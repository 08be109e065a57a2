"""A fused group: scalar terms over one iteration space, whose axes are kept or reduced.

The points that share their kept coordinates are a row. Every reduction in a group runs over a whole
row, so a term has either one value for each row or one for each point. In place of reductions, a
group may have one running total along its rows.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import accumulate, pairwise
from typing import ClassVar, Self

from bucketc.ir.dtypes import NDArray
from bucketc.ir.graph.custom import Variant
from bucketc.ir.graph.nodes import Borrowed
from bucketc.ir.graph.provenance import Provenance
from bucketc.ir.plan import Buffer
from bucketc.lazy import cached_property
from bucketc.lower.fusion.terms import (
    Access,
    BandTotal,
    Contraction,
    Position,
    Read,
    Reduction,
    Running,
    Searched,
    Term,
)
from bucketc.symbolic.conditions import ALWAYS, Condition
from bucketc.symbolic.sizes import Atom, Size
from bucketc.traversal import postorder


@dataclass(frozen=True)
class Write:
    access: Access
    term: Term
    mode: str = "set"


class Version(Enum):
    """A stretch of a program may be there more than once. At each call just one of its versions runs."""

    PLAIN = "plain"  # As fusion gave it.
    RESTRUCTURED = "restructured"


@dataclass(frozen=True, eq=False, repr=False)
class Sourced:
    """What any group has beside its work: where it comes from, and the version that it is part of."""

    provenance: tuple[Provenance, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    version: Version | None = field(default=None, kw_only=True, repr=False)
    when: Condition = field(default=ALWAYS, kw_only=True, repr=False)  # The sizes at which its version is wanted.
    stretch: tuple[AnyGroup, ...] = field(default=(), kw_only=True, compare=False, repr=False)  # All versions.

    def by_itself(self) -> Self:
        """The same work, as part of no version."""
        return replace(self, version=None, when=ALWAYS, stretch=())


@dataclass(frozen=True, eq=False, repr=False)
class LoopGroup(Sourced):
    kept: tuple[Atom, ...]
    reduced: tuple[Atom, ...]
    writes: tuple[Write, ...]
    lookups: Mapping[str, Term]
    updates: bool  # Whether its first write goes into a buffer that an earlier group has filled.

    def roots(self, writes: Iterable[Write]) -> list[Term]:
        """The terms that these writes need."""
        return [term for w in writes for term in (w.term, *(self.lookups[name] for name in w.access.lookups))]

    @cached_property
    def terms(self) -> list[Term]:
        return postorder(self.roots(self.writes), lambda term: term.args)

    @cached_property
    def reads(self) -> tuple[Access, ...]:
        return tuple(dict.fromkeys(term.access for term in self.terms if isinstance(term, Read | Searched)))

    @property
    def operands(self) -> tuple[Buffer, ...]:
        return tuple(access.buffer for access in self.reads)

    @property
    def results(self) -> tuple[Buffer, ...]:
        return tuple(write.access.buffer for write in self.writes)

    @cached_property
    def after_reductions(self) -> frozenset[Term]:
        """The terms that have to wait for a reduction, a running total or a search."""
        waiting: set[Term] = set()
        for term in self.terms:
            if isinstance(term, Reduction | Running | Searched) or not waiting.isdisjoint(term.args):
                waiting.add(term)
        return frozenset(waiting)

    @cached_property
    def late_reads(self) -> frozenset[Access]:
        """Those whose addresses are not known at the start."""
        return frozenset(term.access for term in self.after_reductions if isinstance(term, Read | Searched))

    @cached_property
    def positions(self) -> tuple[Size, ...]:
        """The indices that are needed as values."""
        guarded = (guard.position for access in self.accesses for guard in access.guards)
        return tuple(dict.fromkeys((*guarded, *(term.index for term in self.terms if isinstance(term, Position)))))

    @cached_property
    def indices(self) -> tuple[Size, ...]:
        return (*(index for access in self.accesses for index in access.index), *self.positions)

    @cached_property
    def running(self) -> Running | None:
        return next((term for term in self.terms if isinstance(term, Running)), None)

    @cached_property
    def contractions(self) -> tuple[Contraction, ...]:
        """They share one operand. A group that has any writes once for each row."""
        return tuple(term for term in self.terms if isinstance(term, Contraction))

    @property
    def contraction(self) -> Contraction | None:
        return self.contractions[0] if self.contractions else None

    @cached_property
    def accesses(self) -> tuple[Access, ...]:
        return (*(write.access for write in self.writes), *self.reads)

    @cached_property
    def varying(self) -> frozenset[Term]:
        """The terms that change along a row."""
        found: set[Term] = set()
        for term in self.terms:
            own = term.access.axes if isinstance(term, Read) else term.index.axes if isinstance(term, Position) else ()
            if isinstance(term, Running) or not set(self.reduced).isdisjoint(own) or _inherits(term, found):
                found.add(term)
        return frozenset(found)

    @cached_property
    def stages(self) -> tuple[tuple[Reduction, ...], ...]:
        """The reductions in rounds. Each needs the results of earlier rounds only."""
        depth: dict[Term, int] = {}
        for term in self.terms:
            depth[term] = max((depth[arg] for arg in term.args), default=0) + isinstance(term, Reduction)
        rounds = range(1, max(depth.values()) + 1)
        return tuple(tuple(term for term in self.reductions if depth[term] == k) for k in rounds)

    @cached_property
    def reductions(self) -> tuple[Reduction, ...]:
        return tuple(term for term in self.terms if isinstance(term, Reduction))

    @cached_property
    def point_writes(self) -> tuple[Write, ...]:
        return tuple(write for write in self.writes if self._varies(write.access))

    @cached_property
    def late_writes(self) -> tuple[Write, ...]:
        """The point writes, if they need a pass of their own. Otherwise the last round of reductions makes them."""
        needed = postorder(self.roots(self.point_writes), lambda term: term.args)
        return () if self.stages and set(self.stages[-1]).isdisjoint(needed) else self.point_writes

    def writes_beside(self, stage: Sequence[Reduction]) -> tuple[Write, ...]:
        return self.point_writes if stage is self.stages[-1] and not self.late_writes else ()

    def roots_of_round(self, stage: Sequence[Reduction]) -> list[Term]:
        return [*(term.args[0] for term in stage), *self.roots(self.writes_beside(stage))]

    @cached_property
    def varying_reads(self) -> tuple[Access, ...]:
        return tuple(term.access for term in self.terms if isinstance(term, Read) and term in self.varying)

    @cached_property
    def band_writes(self) -> tuple[Write, ...]:
        return tuple(write for write in self.writes if isinstance(write.term, BandTotal))

    @cached_property
    def row_writes(self) -> tuple[Write, ...]:
        return tuple(write for write in self.writes if not self._varies(write.access))

    def needed(self, roots: Iterable[Term]) -> list[Term]:
        """The terms that one pass along a row goes through to compute `roots`."""
        return postorder(roots, lambda term: term.args if term in self.varying else ())

    def handed_on(self, number: int) -> list[Term]:
        """The rows' values that are known after this round, and that later ones or the last pass start from."""
        waiting = [term for stage in self.stages[number + 1 :] for term in stage]
        later: set[Term] = {*waiting, *self.varying}
        for term in self.terms:
            if not (isinstance(term, Reduction) or later.isdisjoint(term.args)):
                later.add(term)
        roots = [*waiting, *self.roots(self.writes if waiting else self.point_writes)]
        reached = postorder(roots, lambda term: term.args if term in later else ())
        return [term for term in reached if term not in later and term in self.after_reductions]

    @cached_property
    def held(self) -> int:
        """The most values for each point that a later pass takes over from an earlier one."""
        passes: list[Sequence[Term]] = [[term.args[0] for term in stage] for stage in self.stages]
        passes.append([write.term for write in self.point_writes])
        most = 1
        for k in range(1, len(passes)):
            done = set(self.needed(term for earlier in passes[:k] for term in earlier))
            fresh = self.varying - done
            later = postorder((term for each in passes[k:] for term in each), lambda t: t.args if t in fresh else ())  # noqa: B023
            most = max(most, sum(term in done and term in self.varying for term in later))
        return most

    def _varies(self, access: Access) -> bool:
        return not access.axes.isdisjoint(self.reduced)

    def __repr__(self) -> str:
        names = {term: f"%{k}" for k, term in enumerate(self.terms)}
        kept, reduced = (", ".join(f"{a} < {a.extent}" for a in axes) for axes in (self.kept, self.reduced))
        lines = [f"keep ({kept}) reduce ({reduced}):", *_lines(names)]
        lines += [f"  {name} is {names[term]}" for name, term in self.lookups.items() if term in names]
        return "\n".join([*lines, *(f"  {write.access} = {names[write.term]}" for write in self.writes)])


def _lines(names: Mapping[Term, str]) -> list[str]:
    return [
        f"  {name}: {x.dtype} = {x.text}" + "".join(f" {names[arg]}" for arg in x.args) for x, name in names.items()
    ]


def _inherits(term: Term, varying: set[Term]) -> bool:
    return not isinstance(term, Reduction) and any(arg in varying for arg in term.args)


@dataclass(frozen=True, eq=False, repr=False)
class SideBySideGroup(Sourced):
    """Matmuls with the same rows that share a launch. None needs another, and no two write to one element."""

    members: tuple[LoopGroup, ...]

    @cached_property
    def terms(self) -> list[Term]:
        return list(dict.fromkeys(term for each in self.members for term in each.terms))

    @property
    def operands(self) -> tuple[Buffer, ...]:
        return tuple(buffer for each in self.members for buffer in each.operands)

    @property
    def results(self) -> tuple[Buffer, ...]:
        return tuple(buffer for each in self.members for buffer in each.results)

    def __repr__(self) -> str:
        return "\nbeside ".join(map(repr, self.members))


@dataclass(frozen=True, eq=False)
class CustomCall(Sourced):
    """A group that is a user's CUDA code. It may touch any element of its arrays, in any order."""

    name: str
    variants: tuple[Variant, ...] = field(repr=False)
    operands: tuple[Buffer, ...]
    results: tuple[Buffer, ...]

    @property
    def buffers(self) -> tuple[Buffer, ...]:
        return (*self.operands, *self.results)


@dataclass(frozen=True, eq=False, repr=False)
class AttentionGroup(Sourced):
    """A group that is one attention. Its axes are the batch's, then member, query, key, depth and column."""

    axes: tuple[Atom, ...]
    arrays: Mapping[str, Access]  # By the node's roles, but for the mask.
    mask: Term | None
    result: Access
    scale: float | None
    diagonal: Size | None
    horizon: Size | None
    softcap: float | None
    # Further axes. A ragged query lies at a "token", and a key at a "slot" of a "page". An "entry" of a "sequence"
    # gives that page. The bounds are for each "block" of queries.
    places: Mapping[str, Atom]

    @cached_property
    def terms(self) -> list[Term]:
        return postorder([self.mask] if self.mask else [], lambda term: term.args)

    @cached_property
    def reads(self) -> tuple[Access, ...]:
        return (*self.arrays.values(), *(term.access for term in self.terms if isinstance(term, Read)))

    @property
    def operands(self) -> tuple[Buffer, ...]:
        return tuple(access.buffer for access in self.reads)

    @property
    def results(self) -> tuple[Buffer, ...]:
        return (self.result.buffer,)

    def __repr__(self) -> str:
        names = {term: f"%{k}" for k, term in enumerate(self.terms)}
        options = {"mask": self.mask and names[self.mask], "scale": self.scale, "diagonal": self.diagonal}
        options |= {"horizon": self.horizon, "softcap": self.softcap}
        given = ", ".join(f"{role}={x}" for role, x in {**self.arrays, **options}.items() if x is not None)
        axes = ", ".join(f"{a} < {a.extent}" for a in self.axes)
        return "\n".join([f"over ({axes}):", *_lines(names), f"  {self.result} = attention({given})"])


@dataclass(frozen=True, eq=False)
class ArrayGroup(Sourced):
    """A group that is one operation on whole arrays, which it reads through their views."""

    axes: tuple[Atom, ...]
    reads: tuple[Access, ...]
    result: Access

    @property
    def operands(self) -> tuple[Buffer, ...]:
        return tuple(access.buffer for access in self.reads)

    @property
    def results(self) -> tuple[Buffer, ...]:
        return (self.result.buffer,)


@dataclass(frozen=True, eq=False)
class SortGroup(ArrayGroup):
    """Its axes are the batch's, then the position in the operand and the rank in the result."""

    name: ClassVar = "argsort"
    descending: bool


@dataclass(frozen=True, eq=False)
class SegmentGroup(ArrayGroup):
    name: ClassVar = "segment_totals"
    op: str


AnyGroup = LoopGroup | SideBySideGroup | CustomCall | AttentionGroup | SortGroup | SegmentGroup


def must_precede(first: AnyGroup, then: AnyGroup) -> bool:
    """Whether one writes what the other touches."""
    return bool({*first.results} & {*then.operands, *then.results} or {*first.operands} & {*then.results})


@dataclass(frozen=True)
class Program:
    """A graph after fusion. The groups stand in the order in which they run."""

    groups: tuple[AnyGroup, ...]
    inputs: tuple[Buffer, ...]
    outputs: tuple[Buffer, ...]
    constants: dict[Buffer, NDArray | Borrowed]
    checks: tuple[str, ...]
    joined: frozenset[AnyGroup] = frozenset()  # Those that may run at the same time as the one before.
    waits: tuple[Buffer, ...] = ()  # The host reads each as soon as it is written, and a new stage starts.

    @property
    def stages(self) -> list[range]:
        """The groups of each."""
        last = {buffer: k for k, group in enumerate(self.groups) for buffer in group.results}
        ends = {k: members.stop for members in self.horizontal_fusions for k in members}
        starts = accumulate((ends.get(last[buffer], last[buffer] + 1) for buffer in self.waits), max, initial=0)
        return [range(*each) for each in pairwise([*starts, len(self.groups)])]

    @property
    def horizontal_fusions(self) -> tuple[range, ...]:
        """Each run of such groups, with the one before it."""
        starts = [k for k, group in enumerate(self.groups) if group not in self.joined]
        return tuple(range(*ends) for ends in pairwise([*starts, len(self.groups)]) if ends[1] - ends[0] > 1)

    def __str__(self) -> str:
        return "\n\n".join(map(repr, self.groups))
