"""Two ways to run a ring: multistage, where all threads load ahead of what they compute, or warp specialisation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bucketc.ir.kernel.builder import Builder
from bucketc.ir.kernel.pipelining import SignalFree, SignalFull, WaitFree, WaitFull, WarpRole, WarpRoles
from bucketc.ir.kernel.statements import Ring
from bucketc.ir.kernel.tensor_cores import Accumulator, Collect
from bucketc.ir.kernel.values import TRUE, Value, Var, apply, where
from bucketc.symbolic.facts import Interval

STAGES = range(2, 9)

Fill = Callable[[Value], Value | None]  # Starts an iteration's copies, and gives the bytes that TMA owes.


def fill_stage(b: Builder, ring: Ring, iteration: Value, fill: Fill) -> None:
    b.emit(WaitFree(ring, iteration))
    b.emit(SignalFull(ring, iteration, fill(iteration)))


def stage_start(ring: Ring, iteration: Value) -> Value:
    """In bytes."""
    return ring.stage(iteration) * ring.stage_bytes


def wrapped(b: Builder, ring: Ring, iteration: Value) -> Value:
    """An iteration that a loop carries, and that `next_iteration` keeps small."""
    return b.settled(iteration, Interval(0, 2 * ring.stages - 1))


def next_iteration(ring: Ring, iteration: Value) -> Value:
    return where(iteration.equals(2 * ring.stages - 1), iteration.like(0), iteration + 1)


def run_ahead(
    b: Builder,
    ring: Ring,
    iterations: Value,
    fill: Fill,
    first: Sequence[Value],
    use: Callable[[Value, Sequence[Value]], Sequence[Value]],
    is_filler: Value = TRUE,
    late: bool = False,
    meanwhile: Callable[[], None] = lambda: None,
    names: Sequence[str] = ("acc",),
    fetch: Callable[[Value, Value], Fill] | None = None,
) -> Sequence[Value]:
    """A loop over `use(iteration, carried)`, with all the other stages loading meanwhile.

    If `late`, a stage is filled one iteration after it was freed, so that no warp waits for the others each time.
    `meanwhile` runs while the first stages load. `fetch(iteration, exists)` starts loads into registers, which are
    under way while a stage is used, and gives what then takes the place of `fill`.
    """
    ahead = ring.stages - 1

    def warm_up(iteration: Value, _: Sequence[Value]) -> Sequence[Value]:
        fill_stage(b, ring, iteration, fill)
        return ()

    def fill_ahead(iteration: Value, fill: Fill) -> None:
        b.comment("Start to load a later stage.")
        with b.when(is_filler & (iteration + ahead < iterations)):
            fill_stage(b, ring, iteration + ahead, fill)

    def body(iteration: Value, carried: Sequence[Value]) -> Sequence[Value]:
        own = fetch(iteration + ahead, iteration + ahead < iterations) if fetch else fill
        if not (late or fetch):
            fill_ahead(iteration, own)
        b.comment("Wait for this stage.")
        b.emit(WaitFull(ring, iteration))
        following = use(iteration, carried)
        b.comment("Hand the stage back.")
        b.emit(SignalFree(ring, iteration))
        if late or fetch:
            fill_ahead(iteration, own)
        return following

    b.comment("Start to load the first stages.")
    with b.when(is_filler):
        b.loop(0, apply("minimum", iterations, iterations.like(ahead)), 1, (), warm_up, "early")
    meanwhile()
    b.comment("The main loop.")
    return b.loop(0, iterations, 1, first, body, "iteration", names)


class WarpSpecialization:
    """Collects a block's producers and consumers, in the order of their threads."""

    def __init__(self, b: Builder) -> None:
        self.b, self._roles = b, list[WarpRole]()

    @contextmanager
    def role(self, threads: int, replicas: int = 1, registers: int = 0) -> Iterator[None]:
        with self.b.nested() as body:
            yield
        self._roles.append(WarpRole(tuple(body), threads, replicas, registers))

    def emit(self) -> None:
        self.b.emit(WarpRoles(tuple(self._roles)))


def collect(b: Builder, accumulator: Accumulator, onto: Sequence[Value] = ()) -> Sequence[Value]:
    """A thread's sums, once the batches that add to them have ended."""
    results = tuple(Var(accumulator.dtype) for _ in range(accumulator.columns // 2))
    b.emit(Collect(results, accumulator, tuple(onto)))
    return results
