"""Plants faults in right schedules."""

import dataclasses
from dataclasses import dataclass

from bucketc.ir.kernel.statements import Comment
from bucketc.lower.schedules.common.schedule import Wrapper


@dataclass(frozen=True)
class Damaged(Wrapper):
    """A schedule whose statements pass through `change`, which gives a replacement or None."""

    change: object

    def build(self, group, facts):
        kernel = self.schedule.build(group, facts)
        launches = tuple(dataclasses.replace(launch, body=self.rewrite(launch.body)) for launch in kernel.launches)
        return dataclasses.replace(kernel, launches=launches)

    def rewrite(self, body):
        body = (s for s in body if not isinstance(s, Comment))
        nested = (dataclasses.replace(s, body=self.rewrite(s.body)) if hasattr(s, "body") else s for s in body)
        return tuple(changed for statement in nested if (changed := self.change(statement)) is not None)


def without(kind):
    return lambda statement: None if isinstance(statement, kind) else statement


def places(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key), item
        yield from places(item, (*path, key))


JUNK = [None, True, -1, 0, 1, 2, 7, 2**62, -(2**63), 2**70, 0.5, 1e400, "", "s0", "bool", "int8", [], [0], [[]], {}]
