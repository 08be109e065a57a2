"""What lowering produces: buffers, and for each fused group its kernels with their conditions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import Any, Literal, NamedTuple

from bucketc.ir.dtypes import DType, NDArray
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.nodes import Borrowed, FloatInput
from bucketc.ir.graph.origins import Origins, folded_places, some_numbers
from bucketc.ir.kernel.statements import Kernel, Launch
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.ir.super_kernel import COUNTER_BYTES, SuperKernelPlan
from bucketc.ir.targets import Gpu, Target
from bucketc.lazy import cached_property
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.indices import memory_order, strides_in_order
from bucketc.symbolic.sizes import Atom, Shape, Size

SCRATCH_ALIGNMENT = 256
SKIPPED = "skipped"  # The kernel of a group whose work others do.
WORKSPACE = sizes.var("workspace")  # The address of the scratch bytes that a kernel asked for.
THREADS = sizes.var("threads")  # How many a call on a CPU may use.
FAULT = sizes.var("fault")  # The address of the word in which a kernel reports a failed check.

DENSE = sizes.flag("dense")
ALIGNED = sizes.flag("aligned")
UNPADDED = sizes.flag("unpadded")
TRANSPOSED = sizes.flag("transposed")
IN_PLACE = sizes.flag("in_place")
# For the operand that gives a matmul's rows, and then for the one that gives its columns.
K_MAJOR = sizes.flag("rows_along_k"), sizes.flag("columns_along_k")
MN_MAJOR = sizes.flag("rows_across_k"), sizes.flag("columns_across_k")
ODD_RUNS = sizes.flag("odd_runs")

Role = Literal["input", "output", "constant", "temporary"]


def rounded(size: Size) -> Size:
    return sizes.ceil_div(size, SCRATCH_ALIGNMENT) * SCRATCH_ALIGNMENT


@dataclass(frozen=True, eq=False)
class Buffer:
    role: Role
    number: int
    shape: Shape
    dtype: DType
    panel: int = 0  # If set, it is a matrix that lies as (shape[0] // panel, shape[1], panel).
    inner: int | None = None  # The axis that is innermost in memory, if not the last. Of a caller's, it is a guess.

    def __repr__(self) -> str:
        return f"{self.role}{self.number}"

    @property
    def is_callers(self) -> bool:
        """Whether the caller chooses its layout. Ours are dense and aligned."""
        return self.role in ("input", "output")

    @property
    def order(self) -> tuple[int, ...]:
        return memory_order(len(self.shape), self.inner)

    @cached_property
    def dense_strides(self) -> Shape:
        return strides_in_order(self.shape, self.order)

    @cached_property
    def address(self) -> Atom:
        return sizes.var(f"{self}.address")

    @cached_property
    def strides(self) -> tuple[Atom, ...]:
        """In elements. The dispatcher binds them for the caller's buffers."""
        return tuple(sizes.var(f"{self}.stride{k}") for k in range(len(self.shape)))

    @property
    def symbols(self) -> tuple[Atom, ...]:
        return (self.address, *self.strides) if self.is_callers else (self.address,)

    @cached_property
    def elements(self) -> Size:
        return sizes.product(self.shape)

    @cached_property
    def bytes(self) -> Size:
        return self.elements * self.dtype.itemsize

    @property
    def span(self) -> tuple[Size, Size]:
        """For a caller's: the addresses from its lowest byte to just past its highest."""
        reaches = [(size - 1) * stride.size for size, stride in zip(self.shape, self.strides, strict=True)]
        low = sizes.total(sizes.minimum(reach, 0) for reach in reaches)
        count = (sizes.total(map(sizes.absolute, reaches)) + 1) * sizes.less(0, self.elements)
        start = self.address.size + low * self.dtype.itemsize
        return start, start + count * self.dtype.itemsize


@dataclass(frozen=True)
class Repeat:
    """A group has the kernels of the group `first`, which are written for other buffers."""

    first: int
    buffers: tuple[tuple[Buffer, Buffer], ...]  # Each of the first's, and the one that stands in its place.

    @cached_property
    def symbols(self) -> dict[Atom, Atom]:
        return {x: y for a, b in self.buffers for x, y in zip(a.symbols, b.symbols, strict=True)}

    @property
    def chooses_alike(self) -> bool:
        """Only a caller's buffer has a layout that can differ."""
        return not any(buffer.is_callers for buffer, _ in self.buffers)


class Demand(NamedTuple):
    """The least work that a group needs, whatever its schedule."""

    bytes: Size = sizes.ZERO
    multiply_adds: Size = sizes.ZERO
    dtype: str = "float32"  # Of those, or "tf32".


@dataclass(frozen=True, eq=False)
class Group:
    """Fused operations. For any call that the signature allows, exactly one case's condition holds."""

    cases: tuple[tuple[Condition, Kernel], ...]
    flags: Mapping[Atom, tuple[Size, ...]]  # A layout flag is set when all its sizes are zero.
    schedules: tuple[object, ...]  # What built each case's kernel.
    demand: Demand
    repeat: Repeat | None = None
    formula: tuple[str, ...] = ()  # What it computes, for comments.

    @cached_property
    def buckets(self) -> list[tuple[Any, Kernel]]:
        """The (condition, kernel) pairs, with each condition as a sympy Boolean."""
        # Importing sympy takes longer than compiling a small graph.
        from bucketc.symbolic.to_sympy import to_sympy

        return [(to_sympy(condition), kernel) for condition, kernel in self.cases]

    def with_flags(self, values: Mapping[Atom, int]) -> dict[Atom, int]:
        """The values that its conditions and its kernels' sizes are to be given."""
        if self.repeat and not self.repeat.chooses_alike:
            values = {**values, **{first: values[own] for first, own in self.repeat.symbols.items() if own in values}}
        flags = {flag: int(not any(size.evaluate(values) for size in zeros)) for flag, zeros in self.flags.items()}
        return {**values, **flags}


@dataclass(frozen=True)
class Part:
    """One of a list of operations, or a whole graph. Its inputs are read as they are when it starts."""

    inputs: tuple[Buffer, ...]
    outputs: tuple[Buffer, ...]
    groups: range
    stream: int = 0
    after: tuple[int, ...] = ()  # The parts on other streams that it waits for.


@dataclass(frozen=True)
class Slot:
    """Temporaries that take turns in one place. It starts where the highest of the earlier slots `beneath` it ends."""

    buffers: tuple[Buffer, ...]
    bytes: Size
    beneath: tuple[int, ...]


@dataclass(frozen=True)
class Stage:
    """The work between two waits for the device. It has one block of scratch memory."""

    groups: range
    slots: range
    sizes: Buffer | None = None  # What the host reads before it: the signature's next sizes from data.
    frees: tuple[int, ...] = ()  # The stages whose blocks are no longer needed once it has.


@dataclass(frozen=True, eq=False)
class Plan:
    """All that the host does in a call."""

    target: Target
    graph: Dag  # The user's own, even if the plan comes from the cache.
    signature: Signature
    inputs: tuple[Buffer, ...]
    outputs: tuple[Buffer, ...]
    constants: Mapping[Buffer, NDArray | Borrowed]
    slots: tuple[Slot, ...]
    in_place: frozenset[tuple[Buffer, Buffer]]  # An output that may be the very same array as an input.
    shapes: tuple[Shape, ...]  # Those whose element counts must not overflow.
    derived: Shape  # Every size that the graph works out. None may pass 64 bits.
    groups: tuple[Group, ...]
    sources: tuple[tuple[int, ...], ...]  # For each group, the numbers of the graph's nodes that it computes.
    returns_tuple: bool
    checks: tuple[str, ...]  # The message of each check that kernels make.
    streams: Streams | None = None
    group_counts: tuple[int, ...] = ()  # For each of the streams' operations.
    super_kernel: SuperKernelPlan | None = None  # With streams, on a GPU.
    horizontal_fusions: tuple[range, ...] = ()  # Groups that share a launch, if all take one bucket that allows it.
    several_stages: tuple[Stage, ...] = ()

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.several_stages or (Stage(range(len(self.groups)), range(len(self.slots))),)

    @cached_property
    def temporaries(self) -> tuple[Buffer, ...]:
        return tuple(buffer for slot in self.slots for buffer in slot.buffers)

    @cached_property
    def takes_out(self) -> bool:
        """Whether a caller can know the results' shapes."""
        return not self.signature.stage_of(size for buffer in self.outputs for size in buffer.shape)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        if not (self.streams and self.streams.operations):
            return (Part(self.inputs, self.outputs, range(len(self.groups))),)
        inputs, outputs, ends = (
            iter(self.inputs),
            iter(self.outputs),
            pairwise(accumulate(self.group_counts, initial=0)),
        )
        return tuple(
            Part(
                tuple(islice(inputs, len(x.inputs))),
                tuple(islice(outputs, len(x.outputs))),
                range(*own),
                x.stream,
                x.after,
            )
            for x, own in zip(self.streams.operations, ends, strict=True)
        )

    @cached_property
    def owned(self) -> dict[Buffer, NDArray]:
        """The constants that are not borrowed."""
        return {buffer: data for buffer, data in self.constants.items() if not isinstance(data, Borrowed)}

    @cached_property
    def borrowed(self) -> dict[Buffer, Borrowed]:
        return {buffer: data for buffer, data in self.constants.items() if isinstance(data, Borrowed)}

    @cached_property
    def by_value(self) -> frozenset[Buffer]:
        """The inputs that are Python floats."""
        return frozenset(
            b for b, x in zip(self.inputs, self.signature.inputs, strict=True) if isinstance(x, FloatInput)
        )

    def workspace_bytes(self, most: Size) -> Size:
        """`most` is what any kernel asks for. In a super kernel each stream has a workspace and counters of its own."""
        return (rounded(most) + COUNTER_BYTES) * self.stream_count if self.super_kernel else rounded(most)

    @cached_property
    def is_brief(self) -> Size:
        """1 for a call on a CPU with so little work that it hands neither tiles nor the GIL to another thread."""
        most = 0 if isinstance(self.target, Gpu) else self.target.grain // 8 // max(len(self.groups), 1)
        if not most or self.several_stages:
            return sizes.ZERO
        return sizes.all_zero(sizes.less(most, count) for count in dict.fromkeys(map(sizes.product, self.shapes)))

    def horizontal_run_of(self, number: int) -> range:
        return next((run for run in self.horizontal_fusions if number in run), range(number, number + 1))

    def origins(self, number: int) -> Origins:
        return Origins.of(self.graph.nodes[k] for k in self.sources[number])

    def runs_of(self, number: int) -> int:
        """How often a call runs a group's kernels: for itself, and for each repeat of it."""
        return 1 + sum(group.repeat.first == number for group in self.groups if group.repeat)

    @cached_property
    def stream_count(self) -> int:
        return 1 + max(part.stream for part in self.parts)

    @property
    def has_side_streams(self) -> bool:
        return bool(self.super_kernel and self.streams and not self.streams.is_fused and self.stream_count > 1)

    @cached_property
    def awaited(self) -> list[int]:
        """The parts that another stream waits for."""
        return sorted({number for part in self.parts for number in part.after})

    @cached_property
    def kernels(self) -> tuple[Kernel, ...]:
        return tuple(kernel for group in self.groups for _, kernel in group.cases)

    @cached_property
    def launches(self) -> tuple[Launch, ...]:
        own = (self.super_kernel.clear, self.super_kernel.launch) if self.super_kernel else ()
        kernels = (kernel for group in self.groups if not group.repeat for _, kernel in group.cases)
        return (*(launch for kernel in kernels for launch in kernel.launches), *own)

    def __repr__(self) -> str:
        buffers = [*self.inputs, *self.outputs, *self.constants, *self.temporaries]
        lines = [f"{buffer}: {buffer.dtype}{list(buffer.shape)}" for buffer in buffers]
        for k, group in enumerate(self.groups):
            lines += [f"wait for {stage.sizes}" for stage in self.several_stages[1:] if stage.groups.start == k]
            lines.append(f"group {k}:" + (f" as group {group.repeat.first}" if group.repeat else ""))
            for condition, kernel in () if group.repeat else group.cases:
                lines.append(f"  if {condition}:")
                lines += [f"    {launch}" for launch in kernel.launches or ["nothing"]]
        return "\n".join(lines)


@dataclass(frozen=True, eq=False, repr=False)
class Module:
    """A compiled graph: its kernels with their conditions, split into a device part and a host part."""

    plan: Plan
    prelude: str
    functions: Mapping[str, str]  # Source by entry name. Equal launches share one.
    entries: tuple[str, ...]  # The entry name of each of the plan's launches.
    host_ir: str

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.plan.groups

    @property
    def device_source(self) -> str:
        """With a comment on each function's work. The text that is compiled has none, so that it can be shared."""
        mark, uses = "//" if isinstance(self.plan.target, Gpu) else ";", self._uses()
        # The full stop keeps a name that ends in a backslash from joining the next line.
        comments = {
            name: "".join(f"{mark} {line}.\n" for line in _described(self.plan, own)) for name, own in uses.items()
        }
        return "\n".join([self.prelude, *(comments.get(name, "") + text for name, text in self.functions.items())])

    def _uses(self) -> dict[str, list[int]]:
        """The groups that launch each function."""
        entries, names, uses = iter(self.entries), list[set[str]](), defaultdict[str, list[int]](list)
        for number, group in enumerate(self.groups):
            count = sum(len(kernel.launches) for _, kernel in group.cases)
            names.append(names[group.repeat.first] if group.repeat else set(islice(entries, count)))
            for name in names[-1]:
                uses[name].append(number)
        return uses

    def source_of(self, names: Iterable[str]) -> str:
        return "\n".join([self.prelude, *(self.functions[name] for name in names)])

    def __repr__(self) -> str:
        return repr(self.plan)


def _described(plan: Plan, numbers: Iterable[int]) -> Iterator[str]:
    patterns: dict[tuple[str, ...], dict[int, Origins]] = defaultdict(dict)
    for number in numbers:
        origins = plan.origins(number)
        patterns[origins.pattern][number] = origins
    for (what, *_), groups in patterns.items():
        where = folded_places(list(groups.values()))
        yield f"Group{'s' * (len(groups) > 1)} {some_numbers(list(groups))}: {what}{' at ' * bool(where)}{where}"
