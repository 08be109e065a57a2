"""Rings, with signals that count and flip as mbarriers do, and the copies that fill them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray, convert, uint8
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import LINE_BYTES, SWIZZLE_PERIOD, VECTOR_BYTES
from bucketc.reference.simulator.memories import Memories
from bucketc.reference.simulator.threads import Waiting


@dataclass(frozen=True)
class EncodedMap:
    """A tensor map as the dispatcher gave it to the driver."""

    address: int
    itemsize: int
    extents: tuple[int, ...]
    strides: tuple[int, ...]
    box: tuple[int, ...]


def swizzled(places: NDArray) -> NDArray:
    return np.asarray(places ^ places % SWIZZLE_PERIOD // LINE_BYTES * VECTOR_BYTES)


class _Signals:
    """One for each stage in each block."""

    def __init__(self, shape: tuple[int, int], arrivals: int) -> None:
        self.arrivals = arrivals
        self.rounds, self.arrived, self.owed = (np.zeros(shape, np.int64) for _ in range(3))

    def settle(self) -> NDArray:
        done = (self.arrived == self.arrivals) & (self.owed == 0)
        self.rounds[done] += 1
        self.arrived[done] = 0
        return np.asarray(done)


class _State:
    def __init__(self, ring: k.Ring, blocks: int, threads: int) -> None:
        shape = blocks, ring.stages
        self.data = np.zeros((blocks, ring.stages * ring.stage_bytes), np.uint8)
        self.filled = np.zeros(self.data.shape, bool)
        self.full, self.free = _Signals(shape, ring.fillers), _Signals(shape, ring.users * ring.blocks)
        self.may_write, self.may_read = (np.zeros((blocks * threads, ring.stages), bool) for _ in range(2))
        self.awaited = np.zeros(shape, np.int64)  # The rounds of "free" that a filler has seen.
        self.quiet = False  # Whether a barrier has come since the last use.


class Rings(Memories):
    maps: Mapping[k.TensorMap, EncodedMap]

    def __init__(self, launch: k.Launch, geometry: tuple[int, int, int]) -> None:
        super().__init__(launch, geometry)
        rings = (place for place in launch.places if isinstance(place, k.Ring))
        self.rings = {ring: _State(ring, self.blocks, self.threads) for ring in rings}
        self._places_of_iteration: dict[p.OnIteration, tuple[Value, Value]] = {}
        self.check([ring.blocks in (1, self.cluster) for ring in self.rings], "a ring's blocks are not its cluster")

    def finish(self) -> None:
        super().finish()
        for ring, state in self.rings.items():
            idle = (state.full.rounds == state.free.rounds) & (state.full.arrived == 0) & (state.full.owed == 0)
            self.check(idle | (not ring.stage_bytes), "a block ends while a stage is still being filled")
            self.check((state.awaited == state.free.rounds) | (ring.blocks == 1), "a block ends while others signal it")

    def _iteration(self, statement: p.OnIteration) -> tuple[_State, NDArray, NDArray, NDArray]:
        """The ring's state, the active threads, and for each its stage and its round."""
        who = np.flatnonzero(self.active)
        self.check(self.each(statement.iteration)[who] >= 0, "an iteration is negative")
        if statement not in self._places_of_iteration:
            self._places_of_iteration[statement] = (
                statement.ring.stage(statement.iteration),
                statement.ring.round(statement.iteration),
            )
        stages, rounds = (self.each(value)[who] for value in self._places_of_iteration[statement])
        return self.rings[statement.ring], who, stages, rounds

    def on_waitfree(self, wait: p.WaitFree) -> Waiting:
        state, who, stages, rounds = self._iteration(wait)
        at = self.block[who], stages
        yield from self.wait_until(lambda: (state.free.rounds[at] - rounds) % 2 == 0)
        self.check(state.free.rounds[at] == state.full.rounds[at], "a stage is reused too early")
        state.may_write[who, stages], state.awaited[at] = True, state.free.rounds[at]

    def on_signalfull(self, signal: p.SignalFull) -> None:
        state, who, stages, _ = self._iteration(signal)
        self.check(state.may_write[who, stages] | (not signal.ring.stage_bytes), "a stage is reused too early")
        state.may_write[who, stages] = False
        if signal.size is not None:
            np.add.at(state.full.owed, (self.block[who], stages), self.each(signal.size)[who])
        self._arrive(state.full, self.block[who], stages)

    def on_waitfull(self, wait: p.WaitFull) -> Waiting:
        state, who, stages, rounds = self._iteration(wait)
        at = self.block[who], stages
        yield from self.wait_until(lambda: (state.full.rounds[at] - rounds) % 2 == 1)
        fresh = state.full.rounds[at] == state.free.rounds[at] + 1
        self.check(fresh | (not wait.ring.stage_bytes), "a stage is used before it is full")
        state.may_read[who, stages] = True

    def on_signalfree(self, signal: p.SignalFree) -> None:
        (state, who, stages, _), ring = self._iteration(signal), signal.ring
        leaders = np.isin(who, self.whole_warps("a stage's release")[:, 0])
        self.check(state.may_read[who, stages], "a stage is freed by a warp that does not hold it")
        state.may_read[who, stages], state.quiet = False, False
        peers = self._peers(self.block[who[leaders]], ring.blocks)
        done = self._arrive(state.free, peers.ravel(), stages[leaders].repeat(ring.blocks))
        state.filled.reshape(self.blocks, ring.stages, -1)[done] = False

    def _peers(self, blocks: NDArray, count: int) -> NDArray:
        return np.asarray(blocks[:, None] // count * count + np.arange(count))

    def _arrive(self, signals: _Signals, blocks: NDArray, stages: NDArray) -> NDArray:
        np.add.at(signals.arrived, (blocks, stages), 1)
        self.check(signals.arrived <= signals.arrivals, "a signal gets more arrivals than it counts")
        return signals.settle()

    def on_barrier(self, barrier: k.Barrier) -> None:
        super().on_barrier(barrier)
        for state in self.rings.values():
            state.quiet = True

    def check_room(self, shared: k.Shared) -> None:
        if shared.over:
            state = self.rings[shared.over]
            self.check((state.full.rounds == state.free.rounds) & state.quiet, "a stage is reused too early")

    def read_ring(self, ring: k.Ring, who: NDArray, places: NDArray, strict: bool = True) -> NDArray:
        """The bytes at `places`, whose first axis goes with the threads. Unless `strict`, unwritten ones are NaN."""
        state, rows = self.rings[ring], places.reshape(who.size, -1)
        self.check((rows >= 0) & (rows < state.data.shape[1]), "a shared access is out of bounds")
        self.check(state.may_read[who[:, None], rows // ring.stage_bytes], "a stage is read while it is not held")
        cells = self.block[who, None] * state.data.shape[1] + rows
        filled = state.filled.ravel()[cells]
        self.check(filled | (not strict), "a thread reads unwritten shared memory")
        return np.where(filled, state.data.ravel()[cells], np.uint8(0xFF)).reshape(places.shape)

    def _write_ring(self, ring: k.Ring, who: NDArray, blocks: NDArray, places: NDArray, data: NDArray) -> None:
        state = self.rings[ring]
        self.check((places >= 0) & (places < state.data.shape[1]), "a shared access is out of bounds")
        stages = places // ring.stage_bytes
        self.check(state.may_write[who, stages], "a stage is reused too early")
        self.check((state.free.rounds == state.full.rounds)[blocks, stages], "a stage is reused too early")
        cells, before = blocks * state.data.shape[1] + places, np.count_nonzero(state.filled)
        state.data.ravel()[cells], state.filled.ravel()[cells] = data, True
        self.check(np.count_nonzero(state.filled) - before == cells.size, "a shared write races with another access")

    def on_load(self, load: k.Load) -> None:
        if not isinstance(load.memory, k.Staged):
            return super().on_load(load)
        who, places = self._staged(load.memory, load, len(load.results))
        values = np.zeros((len(load.results), self.ids.size), load.results[0].dtype)
        if who.size:
            found = self.read_ring(load.memory.ring, who, places).view(load.memory.dtype)
            values[:, who] = convert(found, load.results[0].dtype).T
        self.known.update(zip(load.results, values, strict=True))

    def on_store(self, store: k.Store) -> None:
        if not isinstance(store.memory, k.Staged):
            return super().on_store(store)
        who, places = self._staged(store.memory, store, len(store.values))
        values = convert(np.stack([self.each(value)[who] for value in store.values], axis=1), store.memory.dtype)
        self._write_ring(store.memory.ring, who[:, None], self.block[who, None], places, values.view(np.uint8))

    def _staged(self, memory: k.Staged, access: k.Load | k.Store, width: int) -> tuple[NDArray, NDArray]:
        who = np.flatnonzero(self.active & self.each(access.mask))
        first = self.each(access.offset)[who]
        self.check(first % width == 0, "an access is misaligned")
        return who, first[:, None] * memory.dtype.itemsize + np.arange(width * memory.dtype.itemsize)

    def on_copy(self, copy: p.Copy) -> None:
        state, who, stages, _ = self._iteration(copy)
        sizes, places = (self.each(copy.size) * self.each(copy.mask))[who], self.each(copy.place)[who]
        offsets = self.each(copy.offset)[who].astype(np.int64) * copy.source.dtype.itemsize
        aligned = ((self.addresses[copy.source] + offsets) | places | sizes * copy.tma) % copy.width == 0
        self.check(aligned & (sizes >= copy.tma) & (copy.tma | (sizes <= copy.width)), "a copy is misaligned")
        span = np.arange(sizes.max() if copy.tma else copy.width)
        exists = span < sizes[:, None]
        data = np.zeros(exists.shape, np.uint8)
        data[exists] = self._read_bytes(self.addresses[copy.source], (offsets[:, None] + span)[exists])
        rows, columns = np.nonzero(exists | (not copy.tma))
        self.check(places[rows] + columns < copy.ring.stage_bytes, "a shared access is out of bounds")
        targets = stages[rows] * copy.ring.stage_bytes + places[rows] + columns
        self._write_ring(copy.ring, who[rows], self.block[who[rows]], targets, data[rows, columns])
        np.subtract.at(state.full.owed, (self.block[who], stages), sizes * copy.tma)
        state.full.settle()

    def on_elect(self, elect: p.Elect) -> None:
        self.known[elect.result] = np.isin(self.ids, self.whole_warps("an election")[:, -1])

    def on_boxcopy(self, copy: p.BoxCopy) -> None:
        outer, box = self.active, copy.box
        for tensor, is_short in zip(box.maps, (False, True), strict=False):
            self.active = outer & self.each(box.wanted) & (self.each(box.is_short) == is_short)
            if self.active.any():
                self._copy_box(copy, self.maps[tensor])
        self.active = outer

    def _copy_box(self, copy: p.BoxCopy, tensor: EncodedMap) -> None:
        (state, who, stages, _), ring = self._iteration(copy), copy.ring
        offsets, exists = np.zeros((who.size, 1), np.int64), np.ones((who.size, 1), bool)
        axes = zip(copy.box.corner, tensor.box, tensor.extents, (tensor.itemsize, *tensor.strides), strict=True)
        for corner, length, extent, stride in axes:
            along = self.each(corner)[who, None, None].astype(np.int64) + np.arange(length)[:, None]
            offsets = (along * stride + offsets[:, None]).reshape(who.size, -1)
            exists = ((along >= 0) & (along < extent) & exists[:, None]).reshape(who.size, -1)
        data = np.zeros((*offsets.shape, tensor.itemsize), np.uint8)
        data[exists] = self._read_bytes(tensor.address, offsets[exists, None] + np.arange(tensor.itemsize))
        size, places = data[0].size, self.each(copy.place)[who]
        starts = stages * ring.stage_bytes + places
        self.check(starts % SWIZZLE_PERIOD == 0, "a copy is misaligned")
        self.check((places >= 0) & (places + size <= ring.stage_bytes), "a shared access is out of bounds")
        targets = swizzled(starts[:, None] + np.arange(size))
        for blocks in self._peers(self.block[who], ring.blocks if copy.to_all else 1).T:
            self._write_ring(ring, who[:, None], blocks[:, None], targets, data.reshape(who.size, -1))
            np.subtract.at(state.full.owed, (blocks, stages), size)
        state.full.settle()

    def on_prefetch(self, fetch: p.Prefetch) -> None:
        who = np.flatnonzero(self.active & self.each(fetch.mask))
        if who.size:
            allocation, sizes = self.find(self.addresses[fetch.source]), self.each(fetch.size)[who]
            starts = self.addresses[fetch.source] + self.each(fetch.offset)[who] * fetch.source.dtype.itemsize
            self.check(((starts | sizes) % VECTOR_BYTES == 0) & (sizes > 0), "a copy is misaligned")
            ends = starts + sizes - allocation.address
            self.check((starts >= allocation.address) & (ends <= allocation.data.size), "a copy reads out of bounds")

    def on_boxprefetch(self, _: p.BoxPrefetch) -> None:
        """A box has no effect outside its map."""

    def _read_bytes(self, address: int, offsets: NDArray) -> NDArray:
        if not offsets.size:
            return np.zeros(offsets.shape, uint8)
        allocation = self.find(address)
        cells = address - allocation.address + offsets
        self.check((cells >= 0) & (cells < allocation.data.size), "a copy reads out of bounds")
        self.check(allocation.written[cells], "a copy reads unwritten memory")
        return np.asarray(allocation.data[cells])
