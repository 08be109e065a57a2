"""A fused group with what is known of its sizes: what a schedule is asked about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bucketc.ir.dtypes import NDArray
from bucketc.ir.plan import Buffer, Demand
from bucketc.lazy import cached_property
from bucketc.lower.fusion.draft import volume
from bucketc.lower.fusion.groups import AnyGroup
from bucketc.lower.fusion.terms import Access
from bucketc.lower.schedules.common.shapes import Shapes, spread, usual
from bucketc.symbolic import sizes
from bucketc.symbolic.conditions import at_least
from bucketc.symbolic.facts import Facts, Interval
from bucketc.symbolic.sizes import Atom, Size

_SAMPLES = 256


class Workload:
    fused: AnyGroup
    facts: Facts
    axes: tuple[Atom, ...]  # Its iteration space.
    result_axes: tuple[Atom, ...]  # If one of these is empty, nothing is written.

    @property
    def flags(self) -> Mapping[Atom, tuple[Size, ...]]:
        """For each flag of its arrays' layout, the sizes that are all zero when it is set."""
        raise NotImplementedError

    @property
    def deciding_sizes(self) -> Sequence[Size]:
        """Those that decide which schedule is best."""
        raise NotImplementedError

    @property
    def has_device_lengths(self) -> bool:
        """Whether its work depends on values that earlier groups compute, so that it cannot be timed by itself."""
        return False

    @property
    def joint_limits(self) -> Sequence[Sequence[Size]]:
        """Deciding sizes on whose product some schedule has a limit."""
        return ()

    @property
    def demand(self) -> Demand:
        return Demand(sizes.total(buffer.bytes for buffer in self.buffers))

    @property
    def computation(self) -> str:
        """What it computes. Tuning files store a hash of this text, so it must not change."""
        lines = [repr(self.fused), *(f"{b}: {b.dtype}{list(b.shape)}" for b in self.buffers)]
        lines += [f"{b}: in the order {b.order}" for b in self.buffers if b.inner is not None]
        return "\n".join([*lines, version.value] if (version := self.fused.version) else lines)

    @cached_property
    def facts_with_flags(self) -> Facts:
        """The facts, and the flags that they fix."""
        fixed = {}
        for flag, zeros in self.flags.items():
            bounds = [self.facts.bounds(size) for size in zeros]
            if all(each == (0, 0) for each in bounds):
                fixed[flag.size] = Interval(1, 1)
            elif any(each.low > 0 or each.high < 0 for each in bounds):
                fixed[flag.size] = Interval(0, 0)
        return self.facts.given(fixed)

    @cached_property
    def buffers(self) -> tuple[Buffer, ...]:
        return tuple(dict.fromkeys((*self.fused.results, *self.fused.operands)))

    @cached_property
    def points(self) -> Size:
        return volume(self.axes)

    @cached_property
    def dims(self) -> tuple[Atom, ...]:
        """Those that its sizes depend on, and that are not fixed."""
        atoms = (atom for axis in self.axes for atom in axis.extent.all_atoms)
        return tuple(dict.fromkeys(atom for atom in atoms if atom.op == "dim"))

    @cached_property
    def all_dims(self) -> tuple[Atom, ...]:
        return tuple(self.facts.multiples)

    @cached_property
    def coordinates(self) -> tuple[Size, ...]:
        """The deciding sizes, in the form in which conditions bound them."""
        return tuple(dict.fromkeys(size for each in self.deciding_sizes for size in at_least(each, 1).sizes))

    @cached_property
    def samples(self) -> NDArray:
        """Rows with a value for each of `all_dims`, spread over the declared ranges."""
        return spread([usual(self.facts.bounds(dim.size)) for dim in self.all_dims], _SAMPLES)

    def shapes(self, rows: Any) -> Shapes:
        """Those of such rows, with dense and aligned arrays."""
        shapes, layouts = Shapes.of_rows(self.all_dims, rows), dict[Size, Any]()
        for k, buffer in enumerate(self.buffers):
            layouts[buffer.address.size] = float(k << 40)
            for symbol, stride in zip(buffer.strides, buffer.dense_strides, strict=True):
                layouts[symbol.size] = shapes[stride]
        shapes = shapes.with_values(layouts)
        return shapes.with_values({flag.size: shapes[sizes.all_zero(zeros)] for flag, zeros in self.flags.items()})


def bytes_touched(accesses: Iterable[Access]) -> Size:
    """Each element counts once, however often it is read."""
    counts: dict[Buffer, Size] = {}
    for access in dict.fromkeys(accesses):
        counts[access.buffer] = counts.get(access.buffer, sizes.ZERO) + volume(sorted(access.axes))
    return sizes.total(sizes.minimum(count, b.elements) * b.dtype.itemsize for b, count in counts.items())
