"""Values and control flow. A statement that may have to wait is a generator, which yields while it does."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from bucketc.errors import InternalError
from bucketc.ir.dtypes import NDArray
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.pipelining import WarpRoles
from bucketc.ir.kernel.values import Apply, Const, Value, meaning
from bucketc.ir.kernel.walker import Walker
from bucketc.ir.targets import WARP

Waiting = Iterator[bool]  # Each item says whether anything was done since the one before.


class SimulationError(InternalError):
    """A kernel did something whose result a GPU does not define."""


class Threads(Walker[NDArray]):
    def __init__(self, launch: k.Launch, geometry: tuple[int, int, int]) -> None:
        super().__init__()
        self.name = launch.name
        self.blocks, self.threads, self.cluster = geometry
        self.ids = np.arange(self.blocks * self.threads)
        self.block, self.thread = np.divmod(self.ids, self.threads)
        self.active = self.replica = np.ones(self.ids.size, bool)
        self.known[launch.tile] = self.block.astype(np.int32)
        self.known[launch.thread] = self.thread.astype(np.int32)

    def check(self, ok: Any, fault: str) -> None:
        if not np.asarray(ok).all():
            raise SimulationError(f"{self.name}: {fault}.")

    def finish(self) -> None:
        """Check what must hold when the launch ends."""

    def define(self, value: Value, args: list[NDArray]) -> NDArray:
        if isinstance(value, Const):
            return np.array([value.value], value.dtype)
        if not isinstance(value, Apply):
            raise SimulationError(f"{self.name}: a variable is used outside its scope.")
        if value.op == "bitcast":
            return args[0].view(value.dtype)
        return np.asarray(args[0] if value.op == "cast" else meaning(value.op)(*args)).astype(
            value.dtype.dtype, copy=False
        )

    def each(self, value: Value) -> NDArray:
        array = self[value]
        return array if array.shape == self.ids.shape else np.broadcast_to(array, self.ids.shape)

    def whole_warps(self, what: str) -> NDArray:
        """The active threads, a warp in each row."""
        lanes = self.active.reshape(-1, WARP)
        self.check(lanes == lanes[:, :1], f"{what} is not reached by every lane")
        return np.flatnonzero(self.active).reshape(-1, WARP)

    def run(self, body: Sequence[k.Statement]) -> None:
        self._side_by_side([self.steps(body)])

    def steps(self, body: Sequence[k.Statement]) -> Waiting:
        for statement in body:
            yield from self.visit(statement) or ()

    def wait_until(self, ready: Callable[[], Any]) -> Waiting:
        moved = True
        while not np.all(ready()):
            yield moved
            moved = False

    def _side_by_side(self, running: list[Waiting]) -> None:
        """Each runs as far ahead of the others as its waits allow, which is where a missing one shows."""
        while running:
            moved = [next(each, None) for each in running]
            self.check(any(each is not False for each in moved), "a wait never ends")
            running = [each for each, state in zip(running, moved, strict=True) if state is not None]

    def on_warproles(self, roles: WarpRoles) -> None:
        self.check(self.active, "not every thread takes a role")
        running, first = [], 0
        for role in [each for each in roles.body for _ in range(each.replicas)]:
            twin = copy.copy(self)
            twin.known = dict(self.known)
            twin.active = twin.replica = (self.thread >= first) & (self.thread < first + role.threads)
            running.append(twin.steps(role.body))
            first += role.threads
        self.check(first == self.threads, "the roles do not add up to the block")
        self._side_by_side(running)

    def on_if(self, branch: k.If) -> Waiting:
        outer, self.active = self.active, self.active & self.each(branch.condition)
        if self.active.any():
            with self.scope():
                yield from self.steps(branch.body)
        self.active = outer

    def on_loop(self, loop: k.Loop) -> Waiting:
        outer, index, stop, step = self.active, self.each(loop.start), self[loop.stop], self[loop.step]
        carried = [self.each(each.first) for each in loop.carried]
        variables = [each.variable for each in loop.carried]
        while (active := outer & (index < stop)).any():
            self.check(step > 0, "a loop never ends")
            self.active = active
            with self.scope():
                self.known.update({loop.index: index, **dict(zip(variables, carried, strict=True))})
                yield from self.steps(loop.body)
                carried = [np.where(active, self[c.next], old) for c, old in zip(loop.carried, carried, strict=True)]
            index = index + step
        self.active = outer
        self.known.update(zip(variables, carried, strict=True))

    def on_shuffle(self, shuffle: k.Shuffle) -> None:
        self.whole_warps("a shuffle")
        self.check(0 < shuffle.distance < WARP, "a shuffle leaves its warp")
        self.known[shuffle.result] = self.each(shuffle.value)[self.ids ^ shuffle.distance]

    def on_anylane(self, vote: k.AnyLane) -> None:
        self.whole_warps("a vote")
        self.known[vote.result] = self.each(vote.condition).reshape(-1, WARP).any(axis=1).repeat(WARP)

    def on_fromlane(self, shuffle: k.FromLane) -> None:
        self.whole_warps("a shuffle")
        lanes = np.where(self.active, self.each(shuffle.lane), 0)
        self.check((lanes >= 0) & (lanes < WARP), "a shuffle leaves its warp")
        self.known[shuffle.result] = self.each(shuffle.value)[self.ids - self.ids % WARP + lanes]

    def on_settle(self, settle: k.Settle) -> None:
        values, (low, high) = self.each(settle.value)[self.active], settle.result.bounds
        self.check((values >= low) & (values <= high), "a value is outside its bounds")
        self.known[settle.result] = self[settle.value]

    def on_uniform(self, uniform: k.Uniform) -> None:
        values = self.each(uniform.value)[self.whole_warps("a shuffle")]
        self.check(values == values[:, :1], "a uniform value differs within a warp")
        self.known[uniform.result] = self[uniform.value]

    def on_call(self, call: k.Call) -> None:
        raise SimulationError(f"{self.name}: the simulator cannot run the CUDA source of {call.entry}.")

    def on_letnextstart(self, _: k.LetNextStart) -> None:
        """Launches run one at a time here."""
