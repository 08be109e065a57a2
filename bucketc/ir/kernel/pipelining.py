"""Software pipelining: the statements that pass the stages of a ring between loading and computing.

Iteration t uses stage t % stages. Whoever fills it does WaitFree, writes it, and does SignalFull. Whoever
uses it does WaitFull, reads it, and does SignalFree. Only t % (2 * stages) matters, so a count may wrap there.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bucketc.ir.kernel.statements import Nested, OneResult, Place, Pointer, Ring, Statement, TensorMap
from bucketc.ir.kernel.values import FALSE, TRUE, Value, Var
from bucketc.ir.targets import VECTOR_BYTES


@dataclass(frozen=True, eq=False)
class OnIteration(Statement):
    ring: Ring
    iteration: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.iteration,)

    @property
    def places(self) -> Sequence[Place]:
        return (self.ring,)


class WaitFree(OnIteration):
    """Waits until the users of the stage's last iteration are done with it. The first round does not wait."""


@dataclass(frozen=True, eq=False)
class SignalFull(OnIteration):
    """The stage is full once all its fillers have said so, their copies have landed, and so have `size`
    bytes from TMA."""

    size: Value | None = None

    @property
    def operands(self) -> Sequence[Value]:
        return (self.iteration,) if self.size is None else (self.iteration, self.size)


@dataclass(frozen=True, eq=False)
class WaitFull(OnIteration):
    """Waits until the stage holds this iteration's data. The floats in `before` are worked out first."""

    before: tuple[Value, ...] = ()

    @property
    def operands(self) -> Sequence[Value]:
        return (self.iteration, *self.before)


class SignalFree(OnIteration):
    """A whole warp is done with the stage. Every block that shares the ring hears of it."""


@dataclass(frozen=True, eq=False)
class Copy(OnIteration):
    """Starts a copy of `size` bytes to the byte `place` of the stage.

    A thread's own copy (cp.async) fills `width` bytes, with zeros after `size`, and with only zeros unless `mask`.
    One by `tma` takes any multiple of 16, which SignalFull must count.
    """

    place: Value
    source: Pointer
    offset: Value
    size: Value
    mask: Value = TRUE
    tma: bool = False
    width: int = VECTOR_BYTES  # Or 4 or 8, which come whole.
    is_reused: bool = False  # Whether the first cache should keep it, as later copies read it again.

    @property
    def operands(self) -> Sequence[Value]:
        return (self.iteration, self.place, self.offset, self.size, self.mask)

    @property
    def places(self) -> Sequence[Place]:
        return (self.ring, self.source)


@dataclass(frozen=True)
class Box:
    """What lies at `corner` in the map, or where `is_short`, in another that has a shorter box."""

    source: TensorMap
    corner: tuple[Value, ...]
    wanted: Value
    short: TensorMap | None = None
    is_short: Value = FALSE

    @property
    def operands(self) -> Sequence[Value]:
        return (*self.corner, self.wanted, self.is_short)

    @property
    def maps(self) -> Sequence[TensorMap]:
        return (self.source, self.short) if self.short else (self.source,)


@dataclass(frozen=True, eq=False)
class BoxCopy(OnIteration):
    """Has TMA bring a box to the byte `place` of the stage, swizzled.

    With `to_all`, every block that shares the ring gets it. SignalFull must count the whole box.
    """

    place: Value
    box: Box
    to_all: bool = False

    @property
    def operands(self) -> Sequence[Value]:
        return (self.iteration, self.place, *self.box.operands)

    @property
    def places(self) -> Sequence[Place]:
        return (self.ring, *self.box.maps)


@dataclass(frozen=True, eq=False)
class Prefetch(Statement):
    """Has TMA bring `size` bytes, a multiple of 16, into the L2 cache.

    No thread sees them, so it need not wait for the launch before, whose writes reach that cache too.
    On a CPU the size is a constant, the bytes need not exist, and those that are `is_near` go to the first cache.
    """

    source: Pointer
    offset: Value
    size: Value
    mask: Value
    is_near: bool = False

    @property
    def operands(self) -> Sequence[Value]:
        return (self.offset, self.size, self.mask)

    @property
    def places(self) -> Sequence[Place]:
        return (self.source,)


@dataclass(frozen=True, eq=False)
class BoxPrefetch(Statement):
    """The same for a box."""

    box: Box

    @property
    def operands(self) -> Sequence[Value]:
        return self.box.operands

    @property
    def places(self) -> Sequence[Place]:
        return self.box.maps


@dataclass(frozen=True, eq=False)
class Elect(OneResult):
    """True in one lane of each warp. The compiler then knows that a copy is started just once."""

    result: Var


@dataclass(frozen=True, eq=False)
class WarpRole(Nested):
    """What `replicas` runs of `threads` threads do, each at its own pace. A Barrier in it waits for one replica.

    With `registers`, each thread has that many from here on, in place of an even share.
    """

    body: tuple[Statement, ...]
    threads: int
    replicas: int = 1
    registers: int = 0


@dataclass(frozen=True, eq=False)
class WarpRoles(Nested):
    """Warp specialisation: the block's threads take the roles in order, and run them side by side."""

    body: tuple[WarpRole, ...]
