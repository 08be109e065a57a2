"""Runs a super kernel's steps one by one. Of two that share a byte, one must wait, or both have it in one block."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray
from bucketc.ir.kernel.statements import Launch, Pointer
from bucketc.ir.plan import FAULT
from bucketc.ir.super_kernel import COUNTER_STRIDE, HEAD_WORDS, MAX_STEPS, WARP_BITS, SuperKernelPlan, Table, obstacle
from bucketc.ir.targets import WARP
from bucketc.lazy import cached_property
from bucketc.reference.simulator import simulate
from bucketc.reference.simulator.memories import MANY, Allocation
from bucketc.reference.simulator.threads import SimulationError

_NOTHING = np.zeros((2, 0), np.int64)


@dataclass(frozen=True)
class Step:
    launch: Launch
    tiles: int
    threads: int
    arguments: tuple[int, ...]
    blocks: tuple[int, ...]
    waits: frozenset[int]
    signals: bool


def read_table(
    address: int, super_kernel: SuperKernelPlan, launches: Sequence[Launch], grid: int
) -> tuple[list[Step], int]:
    """The steps, and the address of their counters."""
    table, steps = Table.from_buffer_copy(ctypes.string_at(address, ctypes.sizeof(Table))), []
    for place in table.places[: table.count]:
        waits, geometry = table.words[place.start : place.start + HEAD_WORDS]
        (number, warps), tiles = divmod(geometry >> 32, 1 << WARP_BITS), geometry & 0xFFFFFFFF
        launch, first = launches[number], place.start + HEAD_WORDS
        end = first + len(launch.arguments)
        _check(
            end <= super_kernel.words and not obstacle(launch, super_kernel.gpu),
            f"{launch.name} cannot be in the table",
        )
        _check(0 <= place.first < grid and 0 < place.blocks <= min(grid, tiles), "a step's blocks are not in the grid")
        blocks = tuple((place.first + k) % grid for k in range(place.blocks))
        awaited = frozenset(k for k in range(MAX_STEPS) if waits >> k & 1)
        steps.append(Step(launch, tiles, warps * WARP, tuple(table.words[first:end]), blocks, awaited, place.signals))
    return steps, table.counters


def run_steps(steps: Sequence[Step], counters: int, all_resident: bool, find: Callable[[int], Allocation]) -> None:
    for k, step in enumerate(steps):
        _check(all(j < k and steps[j].signals for j in step.waits), "a wait never ends")
        _check(all_resident or not step.waits, "a block waits for one that may never start")
        if step.signals:
            memory = find(counters)
            at = counters - memory.address + 4 * COUNTER_STRIDE * k
            _check(memory.written[at : at + 4].all() and not memory.data[at : at + 4].any(), "a counter is not zero")
            memory.data[at : at + 4].view(np.int32)[0] = len(step.blocks)
    earlier: list[_Footprint] = []
    for step in steps:
        own = _Footprint(step)
        simulate(step.launch, (step.tiles, step.threads, 1), step.arguments, (), find, own.watch)
        for other in (other for j, other in enumerate(earlier) if j not in step.waits):
            _check(not own.races_with(other), f"{step.launch.name} races with an earlier step")
        earlier.append(own)


class _Footprint:
    """The bytes that a step reads, and those that it writes."""

    def __init__(self, step: Step) -> None:
        self._blocks, self._seen = np.array(step.blocks), ([_NOTHING], [_NOTHING])

    def watch(self, pointer: Pointer, addresses: NDArray, tiles: NDArray, is_write: bool) -> None:
        if pointer.address != FAULT.size:
            each = np.arange(size := pointer.dtype.itemsize)
            blocks = self._blocks[tiles % len(self._blocks)].repeat(size)
            self._seen[is_write].append(np.stack([(addresses[:, None] + each).ravel(), blocks]))

    @cached_property
    def sides(self) -> list[tuple[NDArray, NDArray]]:
        """Each byte once, with its block, or MANY."""
        found = []
        for addresses, blocks in map(np.hstack, self._seen):
            unique, first, places = np.unique(addresses, return_index=True, return_inverse=True)
            owners = blocks[first]
            owners[places[owners[places] != blocks]] = MANY
            found.append((unique, owners))
        return found

    def races_with(self, other: _Footprint) -> bool:
        for mine, theirs in ((0, 1), (1, 0), (1, 1)):
            (a, my_blocks), (b, their_blocks) = self.sides[mine], other.sides[theirs]
            if a.size and b.size and a[0] <= b[-1] and b[0] <= a[-1]:
                _, i, j = np.intersect1d(a, b, assume_unique=True, return_indices=True)
                if ((my_blocks[i] != their_blocks[j]) | (my_blocks[i] == MANY)).any():
                    return True
        return False


def _check(holds: object, fault: str) -> None:
    if not holds:
        raise SimulationError(f"super_kernel: {fault}.")
