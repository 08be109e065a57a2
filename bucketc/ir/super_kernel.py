"""A super kernel runs a table of steps, each of which would otherwise be a launch. The host fills the table.

A step has some neighbouring blocks, which share out its tiles. Each block does its steps in the table's order, and
a step waits only for earlier ones. So with all blocks resident, the first step that is not done can always go on.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from ctypes import c_int16, c_int64
from dataclasses import dataclass

from bucketc.ir.dtypes import int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Kernel, Launch, Outline, Pointer
from bucketc.ir.kernel.values import Const, Var
from bucketc.ir.targets import Gpu
from bucketc.lazy import cached_property
from bucketc.symbolic import sizes
from bucketc.symbolic.facts import Facts

MAX_STEPS = 64  # So that a set of steps is one word.
MAX_WORDS = 446  # The table is the kernel's parameter, which may have 4 KiB.
HEAD_WORDS = 2  # Before a step's arguments: the set that it waits for; then its tiles, and its launch and warps.
WARP_BITS = 4
_BLOCKS = 2  # On one multiprocessor. With more, the steps for rows run out of registers.
COUNTER_STRIDE = 8  # In int32. Each counter has a sector of its own.
COUNTER_BYTES = 4 * COUNTER_STRIDE * MAX_STEPS
COUNTERS = sizes.var("counters")  # Their address. Each counts the blocks that are done with a step.


class Place(ctypes.Structure):
    _fields_ = (
        ("first", c_int16),  # Its first block. The others follow, around the end of the grid.
        ("blocks", c_int16),
        ("start", c_int16),  # In the table's words.
        ("signals", c_int16),  # Whether any step waits for it.
    )


class Table(ctypes.Structure):
    _fields_ = (
        ("counters", c_int64),
        ("count", c_int64),
        ("places", Place * MAX_STEPS),
        ("words", c_int64 * MAX_WORDS),
    )


def block_threads(gpu: Gpu) -> int:
    return min(256, gpu.max_threads)


def obstacle(launch: Launch, gpu: Gpu) -> str:
    """Why the launch cannot be a step, if it cannot."""
    if isinstance(launch, Outline):
        return launch.obstacle
    reasons = {
        **{call.obstacle: call.obstacle for call in launch.calls},
        "it needs a cluster of blocks": launch.cluster != 1,
        "it needs shared memory of its own": launch.arena.size or launch.tensor_maps,
        f"its blocks have over {block_threads(gpu)} threads": launch.max_threads > block_threads(gpu),
        "it has too many arguments": HEAD_WORDS + len(launch.arguments) > MAX_WORDS // 2,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


@dataclass(frozen=True, eq=False)
class SuperKernelPlan:
    """The super kernel of a plan."""

    gpu: Gpu
    words: int  # How many of the table's it takes.

    @staticmethod
    def of(groups: Iterable[Iterable[Kernel]], gpu: Gpu) -> SuperKernelPlan:
        """The table is as short as the longest call allows, as each launch copies it."""

        def words(kernel: Kernel) -> int:
            return sum(HEAD_WORDS + len(each.arguments) for each in kernel.launches if not obstacle(each, gpu))

        return SuperKernelPlan(gpu, max(min(sum(max(map(words, group), default=0) for group in groups), MAX_WORDS), 1))

    @cached_property
    def launch(self) -> Launch:
        """Its grid is the most blocks that are sure to be resident together. `super_kernel.cuh` has its body."""
        gpu, threads = self.gpu, block_threads(self.gpu)
        # The launch bounds cap the registers, and a kernel that declares more shared memory is refused.
        each = min(_BLOCKS, gpu.resident_threads // threads, (gpu.max_shared_bytes + 1024) // (gpu.shared_bytes + 1024))
        geometry = sizes.as_size(each * gpu.multiprocessors), sizes.as_size(threads), sizes.ONE
        return Outline("super_kernel", (), Var(int32), Var(int32), *geometry, threads, each)

    @cached_property
    def clear(self) -> Launch:
        """It zeroes the counters, ahead of a table in which steps wait."""
        b = Builder(Facts(), int32, 1, MAX_STEPS)
        b.store(Pointer(COUNTERS.size, int32), b.thread * COUNTER_STRIDE, [Const(0, int32)])
        return b.finish("clear_counters")
