"""Threads that share rows, and how they combine their partial results so that each has the total."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bucketc.ir.dtypes import DType, int32
from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.statements import Barrier, ClusterArrive, ClusterWait, Expect, Receive, Send, Shared, Signal
from bucketc.ir.kernel.values import Value, apply, where
from bucketc.ir.targets import WARP
from bucketc.lower.fusion.formula import total_name
from bucketc.lower.fusion.terms import Reduction
from bucketc.lower.schedules.common.points.legalise import Combiner
from bucketc.lower.schedules.gpu.reduce.teams import Team


def _across_lanes(b: Builder, combiner: Combiner, value: Value, span: int, stride: int = 1) -> Value:
    """Combine the lanes of a warp that lie `stride` apart, within runs of `span`."""
    while stride < span:
        value = combiner(value, b.shuffle(value, stride))
        stride *= 2
    return value


def doubling(
    b: Builder,
    count: Value,
    first: Sequence[Value],
    step: Callable[[Value, Sequence[Value]], Sequence[Value]],
    names: Sequence[str],
) -> Sequence[Value]:
    """A loop over the first `count` of the distances 1, 2, 4 and so on."""
    if count.bounds.high == 0:
        return first
    return b.loop(0, count, 1, first, lambda k, x: step(apply("bitwise_left_shift", k.like(1), k), x), "level", names)


def _gather(b: Builder, combiner: Combiner, memory: Shared, places: Sequence[Value], count: Value) -> Value:
    """Combine the entries at those places that are below `count`."""
    entries = (where(at < count, b.load(memory, at, 1, at < count)[0], combiner.start) for at in places)
    return combiner.tree(list(entries))


class _Cluster:
    """The blocks of a cluster push values to each other, so none reads from a block that has ended."""

    def __init__(self, b: Builder, stages: Sequence[Sequence[Reduction]], values_per_block: Value) -> None:
        self.b = b
        self.size = b.size(b.cluster, int32)
        self.most = int(self.size.bounds.high)
        self.rank = b.divide(b.tile, b.cluster)[1]
        self._signals = [Signal() for _ in stages]
        self._all_run = False
        b.comment("Get ready for the totals that the cluster's blocks will send.")
        with b.when(b.thread.equals(0)):
            for signal, stage in zip(self._signals, stages, strict=True):
                size = sum(Combiner.of(term).dtype.itemsize for term in stage)
                b.emit(Expect(signal, self.size * values_per_block * size))
        b.emit(ClusterArrive())

    def next_signal(self) -> Signal:
        if not self._all_run:
            self.b.emit(ClusterWait())
            self._all_run = True
        return self._signals.pop(0)


class LaneAllReduce:
    """Runs of `2 ** doublings` lanes of a warp, where only the call knows how many those are."""

    def __init__(self, b: Builder, doublings: Value) -> None:
        self.b, self.doublings = b, doublings

    def combine(self, combiners: Sequence[Combiner], partials: Sequence[Value]) -> list[Value]:
        def step(distance: Value, values: Sequence[Value]) -> list[Value]:
            other = self.b.thread % WARP ^ distance
            return [c(value, self.b.from_lane(value, other)) for c, value in zip(combiners, values, strict=True)]

        return list(doubling(self.b, self.doublings, partials, step, [total_name(c.op) for c in combiners]))


class RowAllReduce:
    """`lanes` neighbouring threads of a warp; or with more, a `team` of warps, or else the block and its cluster."""

    def __init__(self, b: Builder, lanes: int, stages: Sequence[Sequence[Reduction]], team: Team | None = None) -> None:
        self.b, self.lanes = b, lanes
        self.lane, self.warp = b.thread % WARP, b.thread // WARP
        self.first = team.first_warp if team else self.warp.like(0)
        self.warps = team.warps if team else b.size(b.threads // WARP, int32, "warps")
        self.cluster = _Cluster(b, stages, self.warps) if b.cluster != 1 and stages else None

    def combine(self, combiners: Sequence[Combiner], partials: Sequence[Value]) -> list[Value]:
        b, cluster = self.b, self.cluster
        values = [
            _across_lanes(b, c, value, min(self.lanes, WARP)) for c, value in zip(combiners, partials, strict=True)
        ]
        if self.lanes <= WARP and not cluster:
            return values
        b.comment(f"Combine the totals of the {'cluster' if cluster else 'block'}'s warps, through shared memory.")
        most = b.max_threads // WARP * (cluster.most if cluster else 1)
        buffers = [Shared(value.dtype, most) for value in values]
        if cluster:
            signal, count = cluster.next_signal(), cluster.size * self.warps
            with b.when(self.lane < cluster.size):
                for buffer, value in zip(buffers, values, strict=True):
                    b.emit(Send(value, buffer, cluster.rank * self.warps + self.warp, self.lane, signal))
            b.emit(Receive(signal))
        else:
            count = self.first + self.warps
            for buffer, value in zip(buffers, values, strict=True):
                b.store(buffer, self.warp, [value], self.lane.equals(0))
            b.emit(Barrier())
        span = min(1 << (most - 1).bit_length(), WARP)
        places = [self.first + self.lane % span + start for start in range(0, most, span)]
        return [
            _across_lanes(b, c, _gather(b, c, buffer, places, count), span)
            for c, buffer in zip(combiners, buffers, strict=True)
        ]


class ColumnAllReduce:
    """Every `stride`-th thread of the block and its cluster. Each holds `width` rows side by side."""

    def __init__(self, b: Builder, stride: int, width: int, stages: Sequence[Sequence[Reduction]]) -> None:
        self.b, self.stride, self.width = b, stride, width
        self.count = stride * width  # The block's rows. Thread k adds up row k.
        self.cluster = _Cluster(b, stages, b.size(self.count, int32)) if b.cluster != 1 and stages else None
        self._exchange: dict[DType, Shared] = {}

    def combine(self, combiners: Sequence[Combiner], partials: Sequence[Value]) -> list[Value]:
        b, width = self.b, self.width
        if self.stride == b.max_threads and not self.cluster:
            return list(partials)
        b.comment("Combine the threads' totals, through shared memory.")
        kinds = combiners[::width]
        totals = [self._in_block(c, partials[k * width : (k + 1) * width], k > 0) for k, c in enumerate(kinds)]
        if self.cluster:
            totals = self._in_cluster(self.cluster, kinds, totals)
        buffers = [Shared(total.dtype, self.count) for total in totals]
        for buffer, total in zip(buffers, totals, strict=True):
            b.store(buffer, b.thread, [total], b.thread < self.count)
        b.emit(Barrier())
        return [b.load(buffer, b.thread % self.stride + k * self.stride)[0] for buffer in buffers for k in range(width)]

    def _in_block(self, combiner: Combiner, partials: Sequence[Value], is_in_use: bool) -> Value:
        b, span = self.b, max(self.stride, WARP)
        groups = b.max_threads // span
        buffer = self._exchange.setdefault(combiner.dtype, Shared(combiner.dtype, groups * self.count))
        values = [_across_lanes(b, combiner, value, WARP, self.stride) for value in partials]
        if is_in_use:
            b.emit(Barrier())
        place = b.thread // span * self.count + b.thread % span
        for k, value in enumerate(values):
            b.store(buffer, place + k * self.stride, [value], b.thread % span < self.stride)
        b.emit(Barrier())
        return combiner.tree(
            [b.load(buffer, b.thread + k * self.count, 1, b.thread < self.count)[0] for k in range(groups)]
        )

    def _in_cluster(self, cluster: _Cluster, combiners: Sequence[Combiner], totals: Sequence[Value]) -> list[Value]:
        b = self.b
        buffers = [Shared(total.dtype, cluster.most * self.count) for total in totals]
        b.comment("Send the block's totals to each block of the cluster.")
        signal, owner = cluster.next_signal(), b.thread < self.count
        for rank in range(cluster.most):
            with b.when(owner & (cluster.size > rank)):
                for buffer, total in zip(buffers, totals, strict=True):
                    b.emit(Send(total, buffer, cluster.rank * self.count + b.thread, cluster.size.like(rank), signal))
        b.emit(Receive(signal))
        places = [b.thread % self.count + rank * self.count for rank in range(cluster.most)]
        return [
            _gather(b, c, buffer, places, cluster.size * self.count)
            for c, buffer in zip(combiners, buffers, strict=True)
        ]
