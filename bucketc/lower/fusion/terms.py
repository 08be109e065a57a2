"""The scalar terms of a fused group, and their accesses to memory."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bucketc.ir.dtypes import DType, Scalar
from bucketc.ir.plan import Buffer
from bucketc.lazy import cached_property
from bucketc.symbolic.sizes import Atom, Shape, Size

DOT_BYTES = "dot_bytes"  # Of two words: four unsigned bytes times four signed ones. No graph has this operation.


class Guard(NamedTuple):
    """Holds where 0 <= position < extent."""

    position: Size
    extent: Size


def axes_of(indices: Iterable[Size]) -> frozenset[Atom]:
    return frozenset(atom for index in indices for atom in index.axes if atom.op == "axis")


def lookups_of(indices: Iterable[Size]) -> tuple[str, ...]:
    return tuple(sorted({atom.name for index in indices for atom in index.axes if atom.op == "lookup"}))


@dataclass(frozen=True)
class Access:
    """Where a guard does not hold, a read gives an arbitrary value and a write does nothing."""

    buffer: Buffer
    index: Shape
    guards: tuple[Guard, ...] = ()

    def __repr__(self) -> str:
        return f"{self.buffer}{list(self.index)}" + "".join(f" if 0 <= {i} < {n}" for i, n in self.guards)

    @cached_property
    def axes(self) -> frozenset[Atom]:
        return axes_of((*self.index, *(guard.position for guard in self.guards)))

    @cached_property
    def lookups(self) -> tuple[str, ...]:
        return lookups_of((*self.index, *(guard.position for guard in self.guards)))


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    args: tuple[Term, ...]
    dtype: DType

    @property
    def text(self) -> str:
        """What it does. Tuning files store a hash of this, so it must not change."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False, repr=False)
class Read(Term):
    """Its operands are the terms of the access's lookups."""

    access: Access

    @property
    def text(self) -> str:
        return f"Read {self.access}"


@dataclass(frozen=True, eq=False, repr=False)
class Position(Term):
    """An index as a value. Its operands are the terms of its lookups."""

    index: Size

    @property
    def lookups(self) -> tuple[str, ...]:
        return lookups_of([self.index])

    @property
    def text(self) -> str:
        return f"Position {self.index}"


@dataclass(frozen=True, eq=False, repr=False)
class Inside(Position):
    """Whether 0 <= index < extent."""

    extent: Size

    @property
    def guard(self) -> Guard:
        return Guard(self.index, self.extent)

    @property
    def text(self) -> str:
        return f"Inside {self.index} {self.extent}"


@dataclass(frozen=True, eq=False, repr=False)
class Searched(Term):
    """How many elements of a sorted vector come before the operand. The search sets the access's lookup."""

    access: Access
    right: bool

    @property
    def text(self) -> str:
        return f"Searched {self.access}"


@dataclass(frozen=True, eq=False, repr=False)
class Checked(Term):
    """Its first operand. Where the second is true, the program's check `number` fails."""

    number: int

    @property
    def text(self) -> str:
        return f"Checked {self.number}"


@dataclass(frozen=True, eq=False, repr=False)
class Number(Term):
    value: Scalar | Size

    @property
    def text(self) -> str:
        return f"Number {self.value}"


@dataclass(frozen=True, eq=False, repr=False)
class Compute(Term):
    op: str
    rough: bool

    @property
    def text(self) -> str:
        return f"Compute {self.op}"


@dataclass(frozen=True, eq=False, repr=False)
class Dequantized(Compute):
    """Its operands are a byte of codes, the position along the row, a zero and a scale. A `group` shares those two."""

    bits: int
    group: Size

    @property
    def text(self) -> str:
        return f"Dequantized {self.bits}"


@dataclass(frozen=True, eq=False, repr=False)
class Reduction(Term):
    op: str

    @property
    def text(self) -> str:
        return f"Reduction {self.op}"


@dataclass(frozen=True, eq=False, repr=False)
class Contraction(Reduction):
    """The sum of the products of two operands. A schedule that knows no better takes it as any other sum."""

    dtypes: tuple[DType, DType]  # Of the operands, which are cast to its own.
    tf32: bool
    is_convolution: bool = False  # Whether the first operand is the windows of an image.

    @property
    def operands(self) -> tuple[Term, Term]:
        wide = zip(self.args[0].args, self.dtypes, strict=True)
        a, b = (x if dtype is self.dtype else x.args[0] for x, dtype in wide)
        return a, b

    @property
    def is_in_words(self) -> bool:
        return isinstance(product := self.args[0], Compute) and product.op == DOT_BYTES

    @property
    def text(self) -> str:
        return f"Contraction {self.op}"


@dataclass(frozen=True, eq=False, repr=False)
class Running(Term):
    op: str

    @property
    def text(self) -> str:
        return f"Running {self.op}"


@dataclass(frozen=True, eq=False, repr=False)
class BandTotal(Term):
    """A reduction down each column, over a band of `height` neighbouring rows. It is only ever written."""

    op: str
    height: Size

    @property
    def text(self) -> str:
        return f"BandTotal {self.op}"


def zero_padded(term: Term) -> Read | None:
    """The read, if the term is that where its guards hold, and 0 elsewhere."""
    tested = set[Guard]()
    while isinstance(term, Compute) and term.op == "where":
        test, term, fill = term.args
        if not (isinstance(test, Inside) and isinstance(fill, Number) and repr(fill.value) in ("0", "0.0")):
            return None
        tested.add(test.guard)
    return term if isinstance(term, Read) and not term.args and tested == {*term.access.guards} else None
