"""How often each shape comes."""

from __future__ import annotations

import operator
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, Error, FormatError, OptionError, ShapeError
from bucketc.files import as_path
from bucketc.forking import Lock
from bucketc.runtime.function import Function
from bucketc.symbolic.ranges import MAX_SIZE, Dim
from bucketc.symbolic.sizes import Atom, is_integer
from bucketc.tuning import log_files
from bucketc.tuning.log_files import COUNT

Shape = tuple[int, ...]


class ShapeLog:
    """Rows are dicts from dimensions to sizes, each with an optional "count".

    Logs with the same shapes and counts are equal, whatever the order of rows and columns and the names' letter case.
    """

    def __init__(self, rows: Iterable[Mapping[str, int]] = ()) -> None:
        if isinstance(rows, str | bytes | os.PathLike | Mapping) or not isinstance(rows, Iterable):
            raise ArgumentError(
                f"ShapeLog takes a list of dicts, not {type(rows).__name__}. For a file, use ShapeLog.read."
            )
        self._dims: tuple[str, ...] | None = None
        self._counts: Counter[Shape] = Counter()
        self._left_out: Mapping[str, str] = {}  # Why a file's column was not taken for a dimension.
        self._lock = Lock()
        for number, row in enumerate(rows):
            try:
                self._add(row)
            except Error as error:
                raise type(error)(f"row {number} of the log: {error}") from None

    @staticmethod
    def read(path: str | os.PathLike[str], dims: Sequence[str] | None = None) -> ShapeLog:
        """From CSV, TSV or JSON Lines. Without `dims`, every column of whole numbers is a dimension."""
        if dims is not None and (isinstance(dims, str) or not all(isinstance(name, str) for name in dims)):
            raise ArgumentError(f"dims must be a list of names, not {dims!r}.")
        names, counts, left_out = log_files.read(as_path(path), dims)
        log = ShapeLog._of(names, counts)
        log._left_out = left_out
        return log

    @staticmethod
    @contextmanager
    def record(fn: Function) -> Iterator[ShapeLog]:
        """`with ShapeLog.record(fn) as log:` adds the shape of each call to `log`, from any thread."""
        if not isinstance(fn, Function):
            raise ArgumentError(f"record takes a compiled function, not {type(fn).__name__}.")
        signature, known = fn.module.plan.signature, dict[tuple[Shape, ...], Shape]()
        log = ShapeLog._of([dim.name for dim in signature.ranges], {})

        if any(name.casefold() == COUNT for name in log.dims):
            raise ShapeError(f"a log cannot hold a dimension named {COUNT!r}, which stands for the number of calls.")

        def listen(arrays: Sequence[Any]) -> None:
            shapes = tuple([tuple(array.shape) for array in arrays])
            if shapes not in known:
                values = signature.bind(
                    [(shape, node.dtype) for shape, node in zip(shapes, signature.inputs, strict=True)]
                )
                known[shapes] = tuple(values[dim] for dim in signature.ranges)
            with log._lock:
                log._counts[known[shapes]] += 1

        fn._listen(listen)
        try:
            yield log
        finally:
            fn._unlisten(listen)

    @property
    def dims(self) -> tuple[str, ...]:
        return self._dims or ()

    @property
    def total(self) -> int:
        """The number of calls."""
        return sum(count for _, count in self._items())

    def split(self, share: float = 0.5, seed: int = 0) -> tuple[ShapeLog, ShapeLog]:
        """Two logs, the first with about `share` of the calls, drawn at random."""
        if not (isinstance(share, int | float) and 0 <= share <= 1):
            raise OptionError(f"the share must be from 0 to 1, not {share!r}.")
        items = self._items()
        drawn = np.random.default_rng(seed).binomial([min(count, MAX_SIZE) for _, count in items], share).tolist()
        first = {shape: taken for (shape, _), taken in zip(items, drawn, strict=True)}
        return ShapeLog._of(self.dims, first), ShapeLog._of(self.dims, {shape: n - first[shape] for shape, n in items})

    def write(self, path: str | os.PathLike[str]) -> None:
        """As JSON Lines if the name ends in .jsonl, as TSV if in .tsv, and otherwise as CSV."""
        log_files.write(as_path(path), self.dims, [(*shape, count) for shape, count in self._items()])

    def __iter__(self) -> Iterator[dict[str, int]]:
        """Each distinct shape in order, with its count."""
        return ({**dict(zip(self.dims, shape, strict=True)), COUNT: count} for shape, count in self._items())

    def __len__(self) -> int:
        return len(self._counts)

    def __add__(self, other: ShapeLog) -> ShapeLog:
        return ShapeLog([*self, *other]) if isinstance(other, ShapeLog) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._plain() == other._plain() if isinstance(other, ShapeLog) else NotImplemented

    def __repr__(self) -> str:
        ends = zip(self.dims, zip(*(shape for shape, _ in self._items()), strict=True), strict=False)
        spans = "".join(f", {name} from {min(sizes)} to {max(sizes)}" for name, sizes in ends)
        return f"<ShapeLog of {self.total:,} calls in {len(self):,} shapes{spans}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=Lock())

    def _column(self, name: str) -> int | None:
        """Where a graph's dimension stands in the shapes."""
        found = log_files.find(name, self.dims)
        if found is None and (reason := self._left_out.get(name.casefold())):
            raise FormatError(reason)
        return found

    def _items(self) -> list[tuple[Shape, int]]:
        with self._lock:
            return sorted(self._counts.items())

    def _plain(self) -> object:
        folded = [name.casefold() for name in self.dims]
        names = folded if len(set(folded)) == len(folded) else list(self.dims)
        return {tuple(sorted(zip(names, shape, strict=True))): count for shape, count in self._items()}

    @staticmethod
    def _of(dims: Sequence[str], counts: Mapping[Shape, int]) -> ShapeLog:
        log = ShapeLog()
        log._dims, log._counts = tuple(dims), Counter({shape: count for shape, count in counts.items() if count})
        return log

    def _add(self, row: Any) -> None:
        if not isinstance(row, Mapping) or not all(isinstance(name, str) for name in row):
            raise ArgumentError(f"it must be a dict from names to sizes, not {row!r}.")
        names = [name for name in row if name != COUNT]
        self._dims = tuple(names) if self._dims is None else self._dims
        if set(names) != set(self._dims):
            raise ShapeError(f"it has the dimensions {names}, but the first has {list(self._dims)}.")
        shape, count = tuple(_size(name, row[name]) for name in self._dims), _size(COUNT, row.get(COUNT, 1))
        if count:
            self._counts[shape] += count


def _size(name: str, value: Any) -> int:
    whole = int(value) if isinstance(value, float | np.floating) and value.is_integer() else value
    if not is_integer(whole) or not 0 <= operator.index(whole) <= MAX_SIZE:
        raise ShapeError(f"{name!r} must be a whole number from 0 to 2**62, not {value!r}.")
    return operator.index(whole)


def as_log(value: Any, ranges: Mapping[Atom, Dim] | None = None) -> ShapeLog:
    """A log, its rows, or its file. Where the dimensions are known, a file's other columns do not matter."""
    if not isinstance(value, str | os.PathLike):
        return value if isinstance(value, ShapeLog) else ShapeLog(value)
    return ShapeLog.read(value, [dim.name for dim, each in (ranges or {}).items() if each.min != each.max] or None)
