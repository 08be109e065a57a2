"""Puts the operations in one order that keeps to their streams and events, or says why there is none."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bucketc.errors import OrderError
from bucketc.superkernel.entries import RECV, SEND, ListEntry

Clock = dict[int, int]  # For each stream, the place in the order of its last operation that is sure to be done.


@dataclass(frozen=True)
class Placed:
    entry: ListEntry
    clock: Clock  # When it starts.
    after: tuple[int, ...]  # What it has heard of through events, since the operation before it.


def put_in_order(entries: Sequence[ListEntry], in_stretches: bool) -> list[Placed]:
    """The streams take turns, with one operation each, or with all up to their next event."""
    sends = _sends(entries)
    queues: dict[int, deque[ListEntry]] = {}
    for entry in entries:
        queues.setdefault(entry.stream, deque()).append(entry)
    clocks, last = ({stream: Clock() for stream in queues} for _ in range(2))
    sent, order = dict[int | None, Clock](), list[Placed]()
    while queues:
        before = len(order), sum(map(len, queues.values()))
        for stream, queue in queues.items():
            clock = clocks[stream]
            while queue and (queue[0].op_type != RECV or queue[0].event in sent):
                if (entry := queue.popleft()).op_type == SEND:
                    sent[entry.event] = dict(clock)
                elif entry.op_type == RECV:
                    clock |= {other: max(k, clock.get(other, k)) for other, k in sent[entry.event].items()}
                else:
                    after = tuple(k for other, k in clock.items() if k != last[stream].get(other))
                    order.append(Placed(entry, dict(clock), after))
                    clock[stream] = len(order) - 1
                    last[stream] = dict(clock)
                    if not (in_stretches and queue and queue[0].event is None):
                        break
        queues = {stream: queue for stream, queue in queues.items() if queue}
        if before == (len(order), sum(map(len, queues.values()))):
            raise _cycle({stream: queue[0] for stream, queue in queues.items()}, sends)
    return order


def _sends(entries: Sequence[ListEntry]) -> dict[int | None, ListEntry]:
    sends: dict[int | None, ListEntry] = {}
    for entry in entries:
        if entry.op_type == SEND and sends.setdefault(entry.event, entry) is not entry:
            raise OrderError(f"{entry} repeats {sends[entry.event]}. Each event is sent once.")
    for entry in entries:
        if entry.op_type == RECV and entry.event not in sends:
            raise OrderError(f"{entry} would wait for ever, as no {SEND} has its event_id.")
    return sends


def _cycle(waiting: Mapping[int, ListEntry], sends: Mapping[int | None, ListEntry]) -> OrderError:
    path = [next(iter(waiting.values()))]
    while (following := waiting[sends[path[-1].event].stream]) not in path:
        path.append(following)
    pairs = ((entry, sends[entry.event]) for entry in path[path.index(following) :])
    links = (f"{a} waits for {b}, which on stream {b.stream} follows {waiting[b.stream]}" for a, b in pairs)
    return OrderError(f"the events form a cycle: {'; '.join(links)}.")


def check_races(order: Sequence[Placed], accesses: Iterable[tuple[Sequence[str], Sequence[str]]]) -> None:
    """`accesses` has the names that each operation reads, and those that it writes."""
    writers, readers = dict[str, int](), dict[str, list[int]]()
    for k, (reads, writes) in enumerate(accesses):
        own = order[k]
        if repeated := [name for name in writes if writes.count(name) > 1]:
            raise OrderError(f"{own.entry} writes the tensor {repeated[0]!r} twice.")
        rivals = [(name, writers[name], "writes") for name in (*writes, *reads) if name in writers]
        rivals += [(name, reader, "reads") for name in writes for reader in readers.pop(name, ())]
        for name, rival, verb in rivals:
            if own.clock.get((other := order[rival].entry).stream, -1) < rival:
                raise OrderError(
                    f"{own.entry} {'writes' if name in writes else 'reads'} the tensor {name!r} on stream "
                    f"{own.entry.stream}, and {other} {verb} it on stream {other.stream}, but no event orders the two."
                )
        writers |= dict.fromkeys(writes, k)
        for name in reads:
            readers.setdefault(name, []).append(k)
