"""How much memory a call takes, worked out from the plan as the dispatcher does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from bucketc.ir.plan import Plan, Stage, rounded
from bucketc.ir.targets import CACHE_LINE, Gpu
from bucketc.runtime import reports
from bucketc.symbolic.sizes import Atom, as_size


@dataclass(frozen=True)
class MemoryUse:
    """In bytes. `scratch` includes the intermediates, and `constants` the weights that are borrowed."""

    results: int
    scratch: int
    constants: int

    @property
    def total(self) -> int:
        return self.results + self.scratch + self.constants

    def __str__(self) -> str:
        parts = ", ".join(f"{name} {_rounded_bytes(size)}" for name, size in vars(self).items() if size)
        return f"{_rounded_bytes(self.total)} of memory ({self.total} bytes)" + f": {parts}" * bool(parts)


def memory_use(plan: Plan, values: Mapping[Atom, int], copied: int = 0) -> MemoryUse:
    """`copied` is the bytes of arguments that must be copied to the device."""
    held, scratch = dict[int, int](), 0
    for number, stage in enumerate(plan.stages):
        held = {k: size for k, size in held.items() if k not in stage.frees} | {number: _block(plan, stage, values)}
        scratch = max(scratch, sum(held.values()))
    results, constants = (sum(b.bytes.evaluate(values) for b in buffers) for buffers in (plan.outputs, plan.constants))
    return MemoryUse(results, scratch + copied, constants)


def _block(plan: Plan, stage: Stage, values: Mapping[Atom, int]) -> int:
    kernels = ((x.cases[reports.choose(x, values)][1], x) for x in map(plan.groups.__getitem__, stage.groups))
    workspace = max((kernel.workspace.evaluate(group.with_flags(values)) for kernel, group in kernels), default=0)
    ends = dict[int, int]()
    for k, slot in ((k, plan.slots[k]) for k in stage.slots):
        ends[k] = max((ends[each] for each in slot.beneath), default=0) + rounded(slot.bytes).evaluate(values)
    size = plan.workspace_bytes(as_size(workspace)).evaluate(values) + max(ends.values(), default=0)
    return size + CACHE_LINE if size and not isinstance(plan.target, Gpu) else size


def _rounded_bytes(size: int) -> str:
    power = min(max(size.bit_length() - 1, 0) // 10, 4)
    return f"{size / 1024**power:.4g} {('B', 'KiB', 'MiB', 'GiB', 'TiB')[power]}"
