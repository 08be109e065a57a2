"""The tensor cores, down to the bytes that each lane and each descriptor stands for."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from bucketc.ir.dtypes import DType, NDArray, float32
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel import tensor_cores as t
from bucketc.ir.kernel.values import Value, Var
from bucketc.ir.targets import LINE_BYTES, SWIZZLE_PERIOD, VECTOR_BYTES, WARP
from bucketc.reference.simulator.pipelining import Rings, swizzled

_TF32_BITS, _FLOAT8_SUM_BITS = 10, 13  # Of fraction.


def _truncated(values: NDArray, bits: int) -> NDArray:
    return np.asarray(values.view(np.uint32) >> 23 - bits << 23 - bits).view(np.float32)


def _numbers(data: NDArray, dtype: DType) -> NDArray:
    values = np.ascontiguousarray(data).view(dtype.dtype)
    return (_truncated(values, _TF32_BITS) if dtype is float32 else values).astype(np.float64)


def _added(sums: NDArray, left: NDArray, right: NDArray, dtypes: tuple[DType, DType]) -> NDArray:
    """Both operands have the summed axis last."""
    exact = sums + _numbers(left, dtypes[0]) @ _numbers(right, dtypes[1]).swapaxes(-1, -2)
    if dtypes[0].is_int:
        return np.asarray(exact.astype(np.int64).astype(np.uint32))
    total = exact.astype(np.float32)
    return _truncated(total, _FLOAT8_SUM_BITS) if dtypes[0].is_float8 else np.asarray(total)


class TensorCores(Rings):
    def __init__(self, launch: k.Launch, geometry: tuple[int, int, int]) -> None:
        super().__init__(launch, geometry)
        per_block = -(-self.threads // t.WARP_GROUP)
        self.group, count = self.block * per_block + self.thread // t.WARP_GROUP, self.blocks * per_block
        # Each warp group numbers its batches from 1, and notes the last that uses each stage and accumulator.
        self.started, self.ended = np.zeros(count, int), np.zeros(count, int)
        self.stage_users = {ring: np.zeros((count, ring.stages), int) for ring in self.rings}
        self.sums: dict[t.Accumulator, tuple[NDArray, NDArray]] = {}

    def _give(self, results: Sequence[Var], who: NDArray, values: NDArray) -> None:
        """`values` has the threads of `who` in order, and then the results."""
        full = np.zeros((len(results), self.ids.size), results[0].dtype)
        full[:, who.ravel()] = values.reshape(who.size, len(results)).T
        self.known.update(zip(results, full, strict=True))

    def on_loadmatrices(self, load: t.LoadMatrices) -> None:
        who = self.whole_warps("a matrix load").ravel()
        places = self.each(load.place)[who]
        self.check(places % VECTOR_BYTES == 0, "an access is misaligned")
        rows = self.read_ring(load.ring, who, places[:, None] + np.arange(VECTOR_BYTES))
        matrices = rows.view(np.uint16).reshape(-1, 4, 8, 8)
        words = np.ascontiguousarray(matrices.swapaxes(2, 3) if load.transposed else matrices).view(np.uint32)
        self._give(load.results, who, words.reshape(-1, 4, WARP).swapaxes(1, 2))

    def _held(self, values: Sequence[Value], who: NDArray, *shape: int) -> NDArray:
        return np.stack([self.each(value)[who] for value in values], axis=-1).reshape(-1, 8, 4, *shape)

    def _rows(self, words: Sequence[Value], who: NDArray) -> NDArray:
        """A left operand in registers, as rows of 8 words."""
        return self._held(words, who, 2, 2).transpose(0, 4, 1, 3, 2).reshape(len(who), -1, 8)

    def on_warpmma(self, mma: t.WarpMma) -> None:
        who = self.whole_warps("a tensor core step")

        left = self._rows(mma.left, who).reshape(-1, 16, 8)
        right = self._held(mma.right, who, 2).transpose(0, 1, 3, 2).reshape(-1, 8, 8)
        sums = self._held(mma.sums, who, 2, 2).transpose(0, 3, 1, 2, 4).reshape(-1, 16, 8)
        total = _added(sums, left, right, mma.dtypes)
        self._give(mma.results, who, total.reshape(-1, 2, 8, 4, 2).transpose(0, 2, 3, 1, 4))

    def _groups(self) -> tuple[NDArray, NDArray]:
        """The active threads, a warp group in each row, and the groups' numbers."""
        counts = np.bincount(self.group[self.active])
        self.check(np.isin(counts, (0, t.WARP_GROUP)), "a tensor core step is not reached by a whole warp group")
        return np.flatnonzero(self.active).reshape(-1, t.WARP_GROUP), np.flatnonzero(counts)

    def on_warpgroupmma(self, batch: t.WarpGroupMma) -> None:
        who, groups = self._groups()
        self.started[groups] += 1
        for step in batch.steps:
            shape = self.started.size, t.GROUP_ROWS, step.accumulator.columns
            if step.accumulator not in self.sums:
                self.sums[step.accumulator] = (
                    np.full(shape, np.nan, np.float32).view(step.accumulator.dtype.dtype),
                    np.zeros_like(self.started),
                )
            sums, last_batch = self.sums[step.accumulator]
            sides = zip((step.left, step.right), shape[1:], batch.dtypes, strict=True)
            left, right = (
                self._panel(x, n, dtype, who, groups) if isinstance(x, t.Panel) else self._rows(x, who)
                for x, n, dtype in sides
            )
            before = np.where(self.each(step.adds)[who[:, :1, None]], sums[groups], 0)
            sums[groups], last_batch[groups] = _added(before, left, right, batch.dtypes), self.started[groups]

    def _panel(self, panel: t.Panel, count: int, dtype: DType, who: NDArray, groups: NDArray) -> NDArray:
        ring, starts = panel.ring, self.each(panel.place)[who]
        self.check(starts == starts[:, :1], "the threads of a warp group name different operands")
        line, byte = np.arange(count)[:, None], np.arange(t.STEP_BYTES)
        if panel.pitch:
            self.check(dtype.itemsize == 2, "only 16-bit operands can lie across the sum")
            block, across = np.divmod(line * 2, LINE_BYTES)
            offsets = block * panel.pitch + across + byte // 2 * LINE_BYTES + byte % 2
        else:
            offsets = line * LINE_BYTES + byte
        within = starts % SWIZZLE_PERIOD
        self.check(
            (within % t.STEP_BYTES == 0) & (within < (1 if panel.pitch else LINE_BYTES)), "a panel is misaligned"
        )
        stages = starts[:, 0] // ring.stage_bytes
        self.stage_users[ring][groups, stages] = self.started[groups]
        self.check(self.rings[ring].may_read[who, stages[:, None]], "a stage is read while it is not held")
        # Lines past an operand's end are not copied. They only reach sums that are not stored.
        return self.read_ring(ring, who[:, 0], swizzled(starts[:, :1, None] + offsets), strict=False)

    def on_groupwait(self, wait: t.GroupWait) -> None:
        _, groups = self._groups()
        self.ended[groups] = np.maximum(self.ended[groups], self.started[groups] - wait.pending)

    def on_signalfree(self, signal: p.SignalFree) -> None:
        groups, stages = self.group[self.active], self.each(signal.iteration)[self.active] % signal.ring.stages
        done = self.stage_users[signal.ring][groups, stages] <= self.ended[groups]
        self.check(done, "a stage is reused too early: the tensor cores may still read it")
        super().on_signalfree(signal)

    def _at_rest(self, accumulator: t.Accumulator, groups: NDArray) -> NDArray:
        self.check(accumulator in self.sums, "sums are read that nothing has written")
        sums, last_batch = self.sums[accumulator]
        self.check(last_batch[groups] <= self.ended[groups], "sums are read while the tensor cores may write them")
        return sums

    def on_rescale(self, rescale: t.Rescale) -> None:
        who, groups = self._groups()
        sums, by_lane = self._at_rest(rescale.accumulator, groups), self._held(rescale.factors, who, 2)
        factors = by_lane.reshape(-1, 4, 8, 4, 2).transpose(0, 1, 4, 2, 3).reshape(-1, t.GROUP_ROWS, 4)
        sums[groups] *= np.tile(factors.repeat(2, axis=-1), sums.shape[-1] // 8)

    def on_collect(self, collect: t.Collect) -> None:
        who, groups = self._groups()
        sums = self._at_rest(collect.accumulator, groups)
        by_lane = sums[groups].reshape(groups.size, 4, 2, 8, -1, 4, 2).transpose(0, 1, 3, 5, 4, 2, 6)
        self._give(collect.results, who, by_lane)
        for result, total in zip(collect.results, collect.onto, strict=False):
            self.known[result] = self[total] + self[result]
