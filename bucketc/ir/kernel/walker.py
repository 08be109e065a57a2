"""The walk over a launch that the printers and the simulator share."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from bucketc.errors import InternalError
from bucketc.ir.kernel.statements import Comment, Statement
from bucketc.ir.kernel.values import Value

T = TypeVar("T")


class Walker(Generic[T]):
    """Gives each value its meaning where it is first needed, and keeps that until the scope ends."""

    def __init__(self) -> None:
        self.known: dict[Hashable, T] = {}

    def define(self, value: Value, args: list[T]) -> T:
        raise NotImplementedError

    def run(self, body: Sequence[Statement]) -> None:
        for statement in body:
            self.visit(statement)

    def visit(self, statement: Statement) -> Any:
        method = getattr(self, f"on_{type(statement).__name__.lower()}", None)
        if method is None:
            raise InternalError(f"{type(self).__name__} cannot handle {type(statement).__name__}.")
        return method(statement)

    def on_comment(self, phase: Comment) -> None:
        """It has no effect."""

    def __getitem__(self, value: Value) -> T:
        known = self.known
        stack = [] if value in known else [value]
        while stack:
            top = stack[-1]
            args = []
            for arg in top.args:
                if arg not in known:
                    stack.append(arg)
                    break
                args.append(known[arg])
            else:
                known[top] = self.define(top, args)
                stack.pop()
        return known[value]

    @contextmanager
    def scope(self) -> Iterator[None]:
        size = len(self.known)
        yield
        for key in list(islice(reversed(self.known), len(self.known) - size)):
            del self.known[key]
