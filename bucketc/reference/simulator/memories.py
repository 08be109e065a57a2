"""Global memory and shared arrays, the barriers that order them, and what blocks of a cluster exchange."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from bucketc.ir.dtypes import NDArray, convert
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.values import Value
from bucketc.ir.targets import MIN_CLUSTER, WARP
from bucketc.reference.simulator.threads import Threads

NOBODY, MANY = -1, -2
# Hears of each global access: its pointer, the elements' addresses, their tiles, and whether it writes.
Watch = Callable[[k.Pointer, NDArray, NDArray, bool], None]


@dataclass(frozen=True)
class Allocation:
    """Global memory, and for each of its bytes whether it has been written."""

    address: int
    data: NDArray
    written: NDArray


def _warp_mark(threads: NDArray) -> NDArray:
    """What stands for a thread once its warp has passed a barrier."""
    return np.asarray(MANY - 1 - threads // WARP)


def _may_follow(marks: NDArray, threads: NDArray) -> NDArray:
    return np.asarray((marks == NOBODY) | (marks == threads) | (marks == _warp_mark(threads)))


class _SharedArray:
    """One shared array in every block."""

    def __init__(self, shared: k.Shared, blocks: int) -> None:
        self.data = np.zeros(blocks * shared.length, shared.dtype)
        self.filled = np.zeros(self.data.size, bool)
        self.published = np.zeros(self.data.size, bool)  # To the rest of the cluster.
        self.writer = np.full(self.data.size, NOBODY)
        self.reader = np.full(self.data.size, NOBODY)


class Memories(Threads):
    addresses: Mapping[k.Pointer, int]
    find: Callable[[int], Allocation]
    watch: Watch | None = None

    def __init__(self, launch: k.Launch, geometry: tuple[int, int, int]) -> None:
        super().__init__(launch, geometry)
        self.shared_arrays: dict[k.Shared, _SharedArray] = {}
        self.global_writers: dict[int, NDArray] = {}
        self.owed: dict[k.Signal, NDArray] = {}
        self.in_flight: dict[k.Signal, list[tuple[_SharedArray, NDArray]]] = {}
        self.arrived = self.all_run = self.read_remotely = False

    def finish(self) -> None:
        self.check(not self.in_flight, "a block ends while others may still send to it")
        self.check(not self.read_remotely, "a block ends while others may still read from it")

    def check_room(self, shared: k.Shared) -> None:
        """Check that nothing else is using the array's place."""

    def on_load(self, load: k.Load) -> None:
        who = np.flatnonzero(self.active & self.each(load.mask))
        places = self._places(load.memory, load.offset, len(load.results), who, load.loose)
        # Most loads have no end, and a slice selects all of their places much faster than a mask does.
        exists: slice | NDArray = slice(None)
        if load.end is not None:
            exists = ((places < self.each(load.end)[who, None]) & ((places >= 0) | (not load.loose))).ravel()
        elif load.loose and who.size and isinstance(load.memory, k.Pointer):
            self._global(load.memory, places[:, -1] | len(load.results) - 1, "reads")
        dtype, width = load.results[0].dtype, len(load.results)
        readers, places, loaded = who.repeat(width)[exists], places.ravel()[exists], np.zeros(places.size, dtype)
        if readers.size:
            if isinstance(load.memory, k.Shared) and load.rank is not None:
                found = self._read_remote(load.memory, places, readers, self.each(load.rank)[readers])
            elif isinstance(load.memory, k.Shared):
                found = self._read_shared(load.memory, places, readers)
            else:
                assert isinstance(load.memory, k.Pointer)
                found = self._read_global(load.memory, places, readers, strict=load.end is None)
            loaded[exists] = convert(found, dtype)
        values = np.zeros((width, self.ids.size), dtype)
        values[:, who] = loaded.reshape(-1, width).T
        self.known.update(zip(load.results, values, strict=True))

    def on_store(self, store: k.Store) -> None:
        who = np.flatnonzero(self.active & self.each(store.mask))
        if not who.size:
            return
        places = self._places(store.memory, store.offset, len(store.values), who).ravel()
        values = np.stack([self.each(value)[who] for value in store.values], axis=1).ravel()
        values, writers = convert(values, store.memory.dtype), who.repeat(len(store.values))
        if isinstance(store.memory, k.Shared):
            smem, cells = self._write_shared(store.memory, places, self.block[writers], writers, values)
            smem.filled[cells] = True
            return
        assert isinstance(store.memory, k.Pointer)
        data, written, owners, cells = self._global(store.memory, places, "writes")
        self._tell(store.memory, places, writers, is_write=True)
        if store.mode != "set":
            self.check(owners[cells] < 0, "two threads write one global element")
            if store.mode == "maximum":
                self.check(written[cells], f"a thread reads unwritten memory of {store.memory.address}")
                np.maximum.at(data, cells, values)
            else:
                data[cells[::-1]] = values[::-1]  # The first wins, so that nothing can count on the last.
            written[cells], owners[cells] = True, MANY
            return
        self.check((owners[cells] == NOBODY) | (owners[cells] == writers), "two threads write one global element")
        data[cells], written[cells], owners[cells] = values, True, writers
        self.check(owners[cells] == writers, "two threads write one global element")

    def on_barrier(self, _: k.Barrier) -> None:
        takes_part = np.isin(self.block, self.block[self.active])
        self.check(self.active == self.replica & takes_part, "a barrier is not reached by every thread")
        for smem in self.shared_arrays.values():
            for marks in (smem.writer, smem.reader):
                marks[(marks < 0) | self.active[np.maximum(marks, 0)]] = NOBODY

    def on_warpbarrier(self, _: k.WarpBarrier) -> None:
        self.whole_warps("a warp's barrier")
        for smem in self.shared_arrays.values():
            for marks in (smem.writer, smem.reader):
                own = (marks >= 0) & self.active[np.maximum(marks, 0)]
                marks[own] = _warp_mark(marks[own])

    def on_clusterbarrier(self, _: k.ClusterBarrier) -> None:
        self.check(self.active, "not every thread arrives at the cluster's barrier")
        self.on_barrier(k.Barrier())
        self.read_remotely = False
        for smem in self.shared_arrays.values():
            smem.published[:] = smem.filled

    def on_expect(self, expect: k.Expect) -> None:
        armers = self.active.reshape(self.blocks, -1).sum(axis=1)
        self.check((armers == 1) & (not self.arrived), "one thread must arm a signal, before the block arrives")
        self.owed[expect.signal] = self.each(expect.size)[self.active].astype(np.int64)

    def on_clusterarrive(self, _: k.ClusterArrive) -> None:
        self.check(self.active, "not every thread arrives at the cluster's barrier")
        self.arrived = True

    def on_clusterwait(self, _: k.ClusterWait) -> None:
        self.check(self.active & self.arrived, "the cluster's barrier never opens")
        self.all_run, self.read_remotely = True, False

    def on_send(self, send: k.Send) -> None:
        self.check(self.all_run and send.signal in self.owed, "a block sends to one that may not be ready")
        self.check(self.cluster >= MIN_CLUSTER, "a block sends, but has no cluster")
        who = np.flatnonzero(self.active)
        rank = self.each(send.rank)[who]
        self.check((rank >= 0) & (rank < self.cluster), "a block sends outside its cluster")
        to = self.block[who] // self.cluster * self.cluster + rank
        sent = self._write_shared(send.memory, self.each(send.offset)[who], to, who, self.each(send.value)[who])
        self.in_flight.setdefault(send.signal, []).append(sent)
        np.subtract.at(self.owed[send.signal], to, send.memory.dtype.itemsize)

    def on_receive(self, receive: k.Receive) -> None:
        self.check(self.active & self.all_run, "a signal is awaited too early, or not by every thread")
        self.check(self.owed.pop(receive.signal) == 0, "a signal gets more or fewer bytes than it expects")
        for smem, cells in self.in_flight.pop(receive.signal, []):
            smem.filled[cells], smem.writer[cells] = True, NOBODY

    def _places(self, memory: k.Memory, offset: Value, width: int, who: NDArray, loose: bool = False) -> NDArray:
        first = self.each(offset)[who].astype(np.int64)
        if isinstance(memory, k.Pointer):
            size = memory.dtype.itemsize
            start = self.addresses[memory] + first * (0 if loose else size)
            self.check(start % (width * size) == 0, "an access is misaligned")
        else:
            self.check(first % width == 0, "an access is misaligned")
        return np.asarray(first[:, None] + np.arange(width))

    def _global(self, pointer: k.Pointer, places: NDArray, verb: str) -> tuple[NDArray, NDArray, NDArray, NDArray]:
        """An allocation's elements, written marks and writers in this launch, and the cells meant."""
        allocation, size = self.find(self.addresses[pointer]), pointer.dtype.itemsize
        first, skipped = divmod(self.addresses[pointer] - allocation.address, size)
        count, cells = (allocation.data.size - skipped) // size, first + places
        whole = slice(skipped, skipped + count * size)
        self.check((cells >= 0) & (cells < count), f"a thread {verb} out of bounds of {pointer.address}")
        if allocation.address not in self.global_writers:
            self.global_writers[allocation.address] = np.full(allocation.data.size, NOBODY, np.int32)
        owners = self.global_writers[allocation.address][whole][::size]
        data, written = allocation.data[whole], allocation.written[whole]
        return data.view(pointer.dtype), written.reshape(count, size), owners, cells

    def _tell(self, pointer: k.Pointer, places: NDArray, threads: NDArray, is_write: bool) -> None:
        if self.watch:
            self.watch(
                pointer, self.addresses[pointer] + places * pointer.dtype.itemsize, self.block[threads], is_write
            )

    def _read_global(self, pointer: k.Pointer, places: NDArray, readers: NDArray, strict: bool) -> NDArray:
        data, written, owners, cells = self._global(pointer, places, "reads")
        self._tell(pointer, places, readers, is_write=False)
        if strict:
            self.check(written.take(cells, 0), f"a thread reads unwritten memory of {pointer.address}")
            writers = owners[cells]
            self.check((writers == NOBODY) | (writers == readers), "a read races with a global write")
        return np.asarray(data[cells])

    def _cells(self, shared: k.Shared, places: NDArray, blocks: NDArray) -> tuple[_SharedArray, NDArray]:
        self.check((places >= 0) & (places < shared.length), "a shared access is out of bounds")
        if shared not in self.shared_arrays:
            self.shared_arrays[shared] = _SharedArray(shared, self.blocks)
        return self.shared_arrays[shared], blocks * shared.length + places

    def _read_shared(self, shared: k.Shared, places: NDArray, readers: NDArray) -> NDArray:
        smem, cells = self._cells(shared, places, self.block[readers])
        self.check(_may_follow(smem.writer[cells], readers), "a shared read races with a write")
        self.check(smem.filled[cells], "a thread reads unwritten shared memory")
        before = smem.reader[cells]
        smem.reader[cells] = readers
        smem.reader[cells[(smem.reader[cells] != readers) | ~_may_follow(before, readers)]] = MANY
        return np.asarray(smem.data[cells])

    def _read_remote(self, shared: k.Shared, places: NDArray, readers: NDArray, ranks: NDArray) -> NDArray:
        self.check((ranks >= 0) & (ranks < self.cluster), "a block reads outside its cluster")
        smem, cells = self._cells(shared, places, self.block[readers] // self.cluster * self.cluster + ranks)
        self.check(smem.published[cells], "a block reads what another may not have written yet")
        self.read_remotely = True
        return np.asarray(smem.data[cells])

    def _write_shared(
        self, shared: k.Shared, places: NDArray, blocks: NDArray, writers: NDArray, values: NDArray
    ) -> tuple[_SharedArray, NDArray]:
        smem, cells = self._cells(shared, places, blocks)
        for others in (smem.writer[cells], smem.reader[cells]):
            self.check(_may_follow(others, writers), "a shared write races with another access")
        self.check_room(shared)
        self.check(not self.read_remotely, "a block writes while others may still read from it")
        smem.data[cells], smem.writer[cells], smem.published[cells] = values, writers, False
        self.check(smem.writer[cells] == writers, "a shared write races with another access")
        return smem, cells
