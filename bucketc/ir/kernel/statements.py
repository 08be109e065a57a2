"""The kernel IR's statements, and launches made of them. Both targets use it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel.values import Param, Value, Var, where
from bucketc.ir.targets import LINE_BYTES, SWIZZLE_PERIOD
from bucketc.lazy import cached_property
from bucketc.symbolic.sizes import ONE, ZERO, Atom, Shape, Size
from bucketc.traversal import postorder


@dataclass(frozen=True)
class Pointer:
    """Global memory at an address that the host passes. Offsets count elements."""

    address: Size
    dtype: DType


@dataclass(frozen=True)
class TensorMap:
    """Global memory as TMA sees it, innermost axis first. Outside the extents it reads zeros."""

    address: Size
    itemsize: int
    extents: Shape
    strides: Shape  # In bytes, from the second axis on.
    box: Shape  # What one copy takes. Its lines have 128 bytes.


@dataclass(frozen=True, eq=False)
class Ring:
    """Stages in shared memory that are filled and used round-robin. `pipelining` has its statements."""

    stages: int
    stage_bytes: int
    fillers: int  # Threads.
    users: int  # Warps.
    blocks: int = 1  # With more, the blocks of the cluster fill each other's stages.

    def stage(self, iteration: Value) -> Value:
        return (
            where(iteration < self.stages, iteration, iteration - self.stages)
            if self._is_wrapped(iteration)
            else iteration % self.stages
        )

    def round(self, iteration: Value) -> Value:
        return (
            (iteration >= self.stages).to(iteration.dtype) if self._is_wrapped(iteration) else iteration // self.stages
        )

    def _is_wrapped(self, iteration: Value) -> bool:
        """Whether a comparison can stand in for a division that is no mere shift."""
        return self.stages.bit_count() > 1 and 0 <= iteration.bounds.low <= iteration.bounds.high < 2 * self.stages


@dataclass(frozen=True)
class Staged:
    """A ring's stages, end to end, as an array."""

    ring: Ring
    dtype: DType


@dataclass(frozen=True, eq=False)
class Shared:
    """An array that the threads of one block share."""

    dtype: DType
    length: int
    vectors: bool = False  # Whether it is read and written in vectors. Only then may it be large.
    over: Ring | None = None  # It takes the place of this ring's stages, once they are done with.


@dataclass(frozen=True, eq=False)
class Signal:
    """A counter in shared memory of the bytes that other blocks have sent (an mbarrier)."""


Memory = Pointer | Shared | Staged
Place = Pointer | Shared | Ring | TensorMap


class Statement:
    @property
    def operands(self) -> Sequence[Value]:
        return ()

    @property
    def places(self) -> Sequence[Place]:
        """The memory that it touches."""
        return ()

    @property
    def defined(self) -> Sequence[Var]:
        """Its results, which the statements after it may use."""
        return ()


class OneResult(Statement):
    result: Var

    @property
    def defined(self) -> Sequence[Var]:
        return (self.result,)


class ManyResults(Statement):
    results: tuple[Var, ...]

    @property
    def defined(self) -> Sequence[Var]:
        return self.results


class Nested(Statement):
    body: tuple[Statement, ...]


class Transfer(Statement):
    memory: Memory

    @property
    def places(self) -> Sequence[Place]:
        return (self.memory.ring if isinstance(self.memory, Staged) else self.memory,)


@dataclass(frozen=True, eq=False)
class Load(Transfer, ManyResults):
    """Reads neighbouring elements as one aligned access. Where `mask` is false they are zero.

    With `end`, elements from that offset on do not exist and are zero too. A `loose` load may start
    anywhere in aligned memory, and with `end` even before it: it reads the two vectors around it.
    With `rank`, shared memory is that of this block of the cluster.
    """

    results: tuple[Var, ...]
    memory: Memory
    offset: Value
    mask: Value
    end: Value | None = None
    loose: bool = False
    rank: Value | None = None

    @property
    def operands(self) -> Sequence[Value]:
        return [value for value in (self.offset, self.mask, self.end, self.rank) if value is not None]


@dataclass(frozen=True, eq=False)
class Store(Transfer):
    """Only one thread may "set" a global element. Many may write it as "any", or as "maximum" of int64."""

    values: tuple[Value, ...]
    memory: Memory
    offset: Value
    mask: Value
    mode: str = "set"

    @property
    def operands(self) -> Sequence[Value]:
        return (*self.values, self.offset, self.mask)


@dataclass(frozen=True, eq=False)
class If(Nested):
    condition: Value
    body: tuple[Statement, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return (self.condition,)


@dataclass(frozen=True, eq=False)
class Carried:
    """A variable that a loop updates. After the loop it holds its last value."""

    variable: Var
    first: Value
    next: Value


@dataclass(frozen=True, eq=False)
class Loop(Nested):
    index: Var
    start: Value
    stop: Value
    step: Value
    carried: tuple[Carried, ...]
    body: tuple[Statement, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return (self.start, self.stop, self.step, *(each.first for each in self.carried))


@dataclass(frozen=True, eq=False)
class Shuffle(OneResult):
    """Each lane of a warp gets the value of the lane whose number differs by the bits of `distance`."""

    result: Var
    value: Value
    distance: int

    @property
    def operands(self) -> Sequence[Value]:
        return (self.value,)


@dataclass(frozen=True, eq=False)
class AnyLane(OneResult):
    """Each lane of a warp learns whether the condition holds in any."""

    result: Var
    condition: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.condition,)


@dataclass(frozen=True, eq=False)
class FromLane(OneResult):
    """Each lane of a warp gets the value of the lane that it names."""

    result: Var
    value: Value
    lane: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.value, self.lane)


@dataclass(frozen=True, eq=False)
class Settle(OneResult):
    """Works an int32 out here, and not again in a later loop. It must lie within the result's bounds."""

    result: Var
    value: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.value,)


@dataclass(frozen=True, eq=False)
class Uniform(OneResult):
    """A value that is the same in all lanes of a warp, in a form that lets the compiler know it."""

    result: Var
    value: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.value,)


@dataclass(frozen=True, eq=False)
class Worker(OneResult):
    """On a CPU, the number of the thread that runs this tile. It is less than the grid and than THREADS."""

    result: Var


@dataclass(frozen=True, eq=False)
class Apart(Nested):
    """On a CPU, a function of its own. Otherwise a loop that needs most registers loses some to the code around it."""

    body: tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Comment(Statement):
    """Tells a reader of the generated code what the next statements do."""

    text: str


class Barrier(Statement):
    """Waits for the whole block, and orders its shared memory."""


class WarpBarrier(Statement):
    """The same for one warp."""


class ClusterBarrier(Statement):
    """The same for all blocks of the cluster."""


class LetNextStart(Statement):
    """From here on the next launch may be scheduled. It still waits for this one before it touches memory."""


@dataclass(frozen=True, eq=False)
class Expect(Statement):
    """Arms a signal for `size` bytes. One thread does it, before ClusterArrive."""

    signal: Signal
    size: Value

    @property
    def operands(self) -> Sequence[Value]:
        return (self.size,)


class ClusterArrive(Statement):
    """Tells the cluster that this block runs and has armed its signals."""


class ClusterWait(Statement):
    """Waits until every block of the cluster has arrived."""


@dataclass(frozen=True, eq=False)
class Send(Statement):
    """Writes a 4- or 8-byte value to block `rank` of the cluster, and counts it on that block's signal."""

    value: Value
    memory: Shared
    offset: Value
    rank: Value
    signal: Signal

    @property
    def operands(self) -> Sequence[Value]:
        return (self.value, self.offset, self.rank)


@dataclass(frozen=True, eq=False)
class Receive(Statement):
    """Waits until all that a signal expects has come."""

    signal: Signal


@dataclass(frozen=True, eq=False)
class Call(Statement):
    """Runs a user's CUDA function. Unless that is a whole kernel, it first gets the tile and the thread."""

    source: str
    entry: str
    is_global: bool
    obstacle: str  # Why it cannot be in a step of a super kernel.
    arguments: tuple[Pointer | Value | float, ...]
    written: tuple[Pointer, ...]

    @property
    def operands(self) -> Sequence[Value]:
        return [each for each in self.arguments if isinstance(each, Value)]

    @property
    def places(self) -> Sequence[Place]:
        return [each for each in self.arguments if isinstance(each, Pointer)]


@dataclass(frozen=True)
class Arena:
    """The shared memory that a launch asks for: where each ring and large array starts, and each ring's signals."""

    starts: Mapping[Ring | Shared, int]
    signals: Mapping[Ring, int]  # Eight bytes for each stage's "full", then for each stage's "free".
    size: int

    @staticmethod
    def of(places: Sequence[Place]) -> Arena:
        rings = [place for place in places if isinstance(place, Ring)]
        arrays = [place for place in places if isinstance(place, Shared) and place.vectors]
        starts: dict[Ring | Shared, int] = {}
        signals, size = {}, 0
        for ring in rings:
            guests = [array for array in arrays if array.over is ring]
            starts |= dict.fromkeys([ring, *guests], size)
            most = max([ring.stages * ring.stage_bytes, *(array.length * array.dtype.itemsize for array in guests)])
            size += most + -most % SWIZZLE_PERIOD
        for array in (array for array in arrays if array not in starts):
            starts[array], own = size, array.length * array.dtype.itemsize
            size += own + -own % LINE_BYTES
        for ring in rings:
            signals[ring], size = size, size + 16 * ring.stages
        return Arena(starts, signals, size)


@dataclass(frozen=True)
class HorizontalFusion:
    """Up to `count` groups, its members, share a launch, each with a row of the grid.

    An argument that depends on any of the `symbols` is an array with a word for each. So is every tensor map.
    """

    count: int
    symbols: frozenset[Atom] = frozenset()

    def differ_in(self, size: Size) -> bool:
        return not self.symbols.isdisjoint(size.all_atoms)


@dataclass(frozen=True, eq=False, repr=False)
class Launch:
    """One function run by `grid` blocks, if there are any, of `threads` threads.

    On a CPU a block is a tile for one of its threads, and `threads` counts the lanes of a vector.
    The body sees its place only through `tile` and `thread`, not through the hardware's own indices.
    """

    name: str
    body: tuple[Statement, ...]
    tile: Var
    thread: Var
    grid: Size = ONE
    threads: Size = ONE
    cluster: Size = ONE
    max_threads: int = 1
    min_blocks: int = 1  # On one multiprocessor. With max_threads it caps the registers.
    # For some arrays, by address: unless this is 0, tile t touches only the t-th stretch of so many bytes.
    tile_bytes: Mapping[Atom, Size] = field(default_factory=dict)
    horizontal: HorizontalFusion | None = None

    def __repr__(self) -> str:
        cluster = "" if self.cluster == 1 else f", cluster={self.cluster}"
        return f"{self.name}(grid={self.grid}, threads={self.threads}{cluster})"

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(walk(self.body))

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(place for each in self.statements for place in each.places))

    @cached_property
    def pointers(self) -> tuple[Pointer, ...]:
        return tuple(place for place in self.places if isinstance(place, Pointer))

    @cached_property
    def tensor_maps(self) -> tuple[TensorMap, ...]:
        """The host passes them after the arguments."""
        return tuple(place for place in self.places if isinstance(place, TensorMap))

    @cached_property
    def arena(self) -> Arena:
        return Arena.of(self.places)

    @cached_property
    def written(self) -> frozenset[Memory]:
        stored = [each.memory for each in self.statements if isinstance(each, Store)]
        return frozenset([*stored, *(pointer for call in self.calls for pointer in call.written)])

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return tuple(each for each in self.statements if isinstance(each, Call))

    @cached_property
    def params(self) -> tuple[Param, ...]:
        return tuple(value for value in values_in(self.statements) if isinstance(value, Param))

    @property
    def arguments(self) -> tuple[Size, ...]:
        """What the host passes, in order."""
        return (*(pointer.address for pointer in self.pointers), *(param.size for param in self.params))


@dataclass(frozen=True, eq=False, repr=False)
class Outline(Launch):
    """A launch whose body is not at hand."""

    shared_bytes: int = 0
    obstacle: str = ""  # Why it cannot be a step of a super kernel.

    @cached_property
    def arena(self) -> Arena:
        return Arena({}, {}, self.shared_bytes)


@dataclass(frozen=True, eq=False)
class Kernel:
    """The code of one bucket: launches that run in order, and the scratch bytes that they share."""

    name: str
    launches: tuple[Launch, ...]
    workspace: Size = ZERO


def values_in(statements: Sequence[Statement]) -> list[Value]:
    """All that they use, or that those are made of."""
    roots = [value for each in statements for value in each.operands]
    roots += [carried.next for each in statements if isinstance(each, Loop) for carried in each.carried]
    return postorder(roots, lambda value: value.args)


def walk(body: Sequence[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        if isinstance(statement, Nested):
            yield from walk(statement.body)
