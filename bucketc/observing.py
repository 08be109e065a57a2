"""Looks at a program after each of the compiler's passes."""

from __future__ import annotations

import itertools
import os
from pathlib import Path
from typing import TypeVar

from bucketc.errors import InternalError, OptionError
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.verifier import verify_graph
from bucketc.ir.kernel.printer import launch_text
from bucketc.ir.kernel.verifier import verify_launch
from bucketc.ir.plan import Plan
from bucketc.ir.targets import Target
from bucketc.lower.fusion.groups import Program
from bucketc.lower.fusion.verifier import verify_program

Form = TypeVar("Form")

_dumps = itertools.count()


class Observer:
    """With BUCKETC_DUMP set, each compile writes what every pass gave to a new folder in that one.

    With BUCKETC_VERIFY=1 it checks that too, after any dump, so that a broken form can be read.
    """

    def __init__(self, target: Target) -> None:
        self._root, self._numbers = os.environ.get("BUCKETC_DUMP"), dict[str, int]()
        self._folder = Path(self._root, f"{os.getpid()}-{next(_dumps)}-{target.name}") if self._root else None
        self._verifies = os.environ.get("BUCKETC_VERIFY") == "1"

    def __call__(self, name: str, form: Form) -> Form:
        if self._folder:
            self._dump(self._folder, name, form)
            if isinstance(form, Plan):
                self._dump(self._folder, "kernels", "\n\n".join(map(launch_text, form.launches)))
        if self._verifies:
            try:
                _verify(form)
            except InternalError as error:
                raise InternalError(f"the pass {name!r} gave a broken result: {error}") from error
        return form

    def _dump(self, folder: Path, name: str, form: object) -> None:
        number = self._numbers.setdefault(name, len(self._numbers) + 1)
        path = folder / f"{number:02}-{name}{'' if '.' in name else '.txt'}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:  # Each of a list's operations adds its own.
                file.write(f"{form}\n")
        except OSError as error:
            raise OptionError(f"cannot write to BUCKETC_DUMP={self._root}: {error}.") from error


def _verify(form: object) -> None:
    match form:
        case Dag():
            verify_graph(form)
        case Program():
            verify_program(form)
        case Plan():
            for launch in form.launches:
                verify_launch(launch)
