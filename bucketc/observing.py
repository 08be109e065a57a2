"""Looks at a program after each of the compiler's passes."""

from __future__ import annotations

import itertools
import os
from pathlib import Path
from typing import TypeVar

from bucketc.errors import OptionError
from bucketc.ir.targets import Target

Form = TypeVar("Form")

_dumps = itertools.count()


class Observer:
    """With BUCKETC_DUMP set, each compile writes what every pass gave to a new folder in that one."""

    def __init__(self, target: Target) -> None:
        self._root, self._numbers = os.environ.get("BUCKETC_DUMP"), dict[str, int]()
        self._folder = Path(self._root, f"{os.getpid()}-{next(_dumps)}-{target.name}") if self._root else None

    def __call__(self, name: str, form: Form) -> Form:
        if self._folder:
            self._dump(self._folder, name, form)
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
