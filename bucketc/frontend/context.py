"""The state of the trace in progress, and the place in the user's code that it has reached."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from bucketc.errors import Error, ShapeError, TraceError
from bucketc.ir.graph.measures import Measure
from bucketc.ir.graph.nodes import KeyInput, Requirement
from bucketc.ir.graph.provenance import CURRENT, Provenance, made_by
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.facts import Facts

_NOT_THE_USERS = str(Path(__file__).parents[1] / "_")[:-1], contextlib.__file__
_trace: ContextVar[Findings | None] = ContextVar("trace", default=None)
_place = ContextVar("place", default="")


T = TypeVar("T")


@dataclass
class Findings:
    """What a trace gives beside the nodes that lead to its results."""

    requirements: dict[str, Requirement] = field(default_factory=dict)
    measures: list[Measure] = field(default_factory=list)
    key: KeyInput | None = None
    draws: int = 0  # How many operators have used it.
    made: dict[Hashable, Any] = field(default_factory=dict)


@contextmanager
def tracing() -> Iterator[Findings]:
    token = _trace.set(found := Findings())
    try:
        yield found
    finally:
        _trace.reset(token)


def current_trace() -> Findings:
    if (found := _trace.get()) is None:
        raise TraceError("a traced tensor was used after its trace had ended.")
    return found


def once(key: Hashable, make: Callable[[], T]) -> T:
    """In a trace, it is made just once for a key."""
    made = current_trace().made if is_tracing() else {}
    if key not in made:
        made[key] = make()
    return cast(T, made[key])


@contextmanager
def standing_at(place: str) -> Iterator[None]:
    """For a trace that comes from data, and so from no line of the user's."""
    token = _place.set(place)
    try:
        yield
    finally:
        _place.reset(token)


def is_tracing() -> bool:
    return _trace.get() is not None


def require(condition: Condition, message: str, error: type[Error] = ShapeError) -> None:
    """Raise now if the condition can never hold. Otherwise have every call check it."""
    condition = condition.under(Facts())
    if condition.is_false:
        raise error(f"{message}.")
    if not condition.is_true:
        found = current_trace().requirements
        found.setdefault(str(condition), Requirement(condition, f"{message} (at {users_line()})", error))


@contextmanager
def calling(operation: str) -> Iterator[None]:
    """Nodes are named after the outermost operation, which is the one that the user wrote."""
    with nullcontext() if CURRENT.get() or not is_tracing() else made_by(Provenance(operation, users_line("{}:{}"))):
        yield


def users_line(form: str = "{}, line {}") -> str:
    if _place.get():
        return _place.get()
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_NOT_THE_USERS):
        frame = frame.f_back
    return form.format(_file_name(frame.f_code.co_filename), frame.f_lineno)


def _file_name(path: str) -> str:
    """A notebook's cell is run from a file with a meaningless name, so it goes by its prompt, as in tracebacks."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    cell = shell and shell.compile.format_code_name(path)
    return cell[1] if cell else os.path.basename(path)


def unknown_while_tracing(what: str, advice: str) -> TraceError:
    return TraceError(f"{users_line()}: {what} is not known while tracing. {advice}")
