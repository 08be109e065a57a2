"""Writes shape logs, and reads them as people save them. Rows stream past, and only the distinct shapes are kept."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from bucketc.errors import FormatError
from bucketc.files import FORMULA_STARTS, about, as_text_cell, check_size, replacing
from bucketc.symbolic.ranges import MAX_SIZE

COUNT = "count"
_HEAD = 1000  # The lines that decide the delimiter, the header and the columns.
_MAX_LINE = 1 << 20
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,' \u00a0\u202f]*(e[-+]?\d+)?", re.IGNORECASE)
_PLAIN = re.compile(r"[-+]?\d{1,30}([.,]\d{0,30})?(e[-+]?\d{1,2})?", re.IGNORECASE)
_BOMS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}

Row = tuple[int, Sequence[str]]  # A line's number, and its cells.
Log = tuple[list[str], Mapping[tuple[int, ...], int], dict[str, str]]


class _LineError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read(path: Path, dims: Sequence[str] | None) -> Log:
    """The dimensions, the count of each shape, and why each other column was left out."""
    with about(path, "read"), path.open("rb") as raw, ExitStack() as stack:
        check_size(path)
        start = raw.peek(4)  # type: ignore[attr-defined,unused-ignore]
        encoding = next((name for mark, name in _BOMS.items() if start.startswith(mark)), "utf-8-sig")
        lines = _lines(stack.enter_context(io.TextIOWrapper(raw, encoding, errors="replace", newline="")))
        try:
            names, counts, left_out = _parse(lines, dims)
        except _LineError as error:
            raise FormatError(f"{path}, {error}.") from None
    return names, counts, {name: f"{path}, {reason}." for name, reason in left_out.items()}


def write(path: Path, dims: Sequence[str], rows: Iterable[Sequence[int]]) -> None:
    """A row ends in its count. Names that would not read back as they are, such as " N", are refused."""
    suffix, found = path.suffix.lower(), None
    _write_rows(trial := io.StringIO(newline=""), suffix, dims, [[1] * (len(dims) + 1)])
    with suppress(_LineError):
        found = _parse(io.StringIO(trial.getvalue().encode(errors="replace").decode(), newline=""), None)[0]
    if found != list(dims):
        advice = "Rename them" + ", or write a .jsonl file" * (suffix != ".jsonl")
        raise FormatError(f"cannot write {path}: the dimensions {list(dims)} would not read back the same. {advice}.")
    with replacing(path) as file:
        _write_rows(file, suffix, dims, rows)


def _write_rows(file: TextIO, suffix: str, dims: Sequence[str], rows: Iterable[Sequence[int]]) -> None:
    if suffix == ".jsonl":
        file.writelines(f"{json.dumps(dict(zip([*dims, COUNT], row, strict=True)))}\n" for row in rows)
        return
    writer = partial(csv.writer, file, delimiter="\t" if suffix == ".tsv" else ",", lineterminator="\n")
    # A reader does not know the delimiter, so the other ones need quotes too.
    quoting: Any = csv.QUOTE_ALL if re.search(r"[,;\t|\r\n{\[]", "".join(dims)) else csv.QUOTE_MINIMAL
    writer(quoting=quoting).writerow([*map(as_text_cell, dims), COUNT])
    writer().writerows(rows)


def _parse(lines: Iterator[str], dims: Sequence[str] | None) -> Log:
    head = list(islice(lines, _HEAD))
    if any("\0" in line for line in head):
        raise _LineError(1, "this is not text in UTF-8, or in UTF-16 with a byte order mark")
    starts = [line.strip()[:2].rstrip() for line in head if line.strip()]
    if not starts:
        raise _LineError(1, "the file is empty")
    is_json = starts[0] in ("[", "[{") or 2 * sum(start[0] == "{" for start in starts) >= len(starts)
    return _tally(*(_json_rows if is_json else _table_rows)(head, lines, dims), dims)


def find(name: str, names: Sequence[str]) -> int | None:
    """The place of a name: exactly, or else the only one in another letter case."""
    found = [k for k, each in enumerate(names) if each == name]
    found = found or [k for k, each in enumerate(names) if each.casefold() == name.casefold()]
    return found[0] if len(found) == 1 else None


def _lines(file: io.TextIOWrapper) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), ""), 1):
        if len(line) == _MAX_LINE:
            raise _LineError(number, "the line is longer than 1 MiB")
        yield line


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. A quote that is never closed would swallow the rest, and so is an error."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True), 1
    try:
        for cells in reader:
            if cells and (cells[0].strip() or any(map(str.strip, cells))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise _LineError(line, f"the quoting is broken ({error})") from None


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _is_worded(cells: Sequence[str]) -> bool:
    return not any(map(_NUMBER.fullmatch, _filled(cells))) and any(map(str.isalpha, "".join(cells)))


def _first_rows(head: Sequence[str], delimiter: str) -> Iterator[Row]:
    """Each with the number of its last line. A line with broken quoting may be a title, so it stands alone."""
    reader, done = partial(csv.reader, delimiter=delimiter, skipinitialspace=delimiter != "\t"), 0
    while done < len(head):
        try:
            cells = next(records := reader(head[done:], strict=True))
        except csv.Error:
            cells = next(records := reader([head[done][:10_000]]), [])
        done += records.line_num
        yield done, cells


def _header_in(head: Sequence[str], delimiter: str, dims: Sequence[str] | None) -> Row | None:
    """The first line of words that has a name for each value below it. What stands above it is a title."""
    rows = [row for row in _first_rows(head, delimiter) if _filled(row[1])]
    worded = [row for row in rows if _is_worded(row[1])]
    if dims:
        named = (row for row in worded if {name.casefold() for name in dims} <= {_name(c).casefold() for c in row[1]})
        if found := next(named, None):
            return found
    below = dict(zip((number for number, _ in rows), rows[1:], strict=False))
    for number, cells in worded:
        values = _filled(below[number][1]) if number in below else []
        # A table may have an index column with no name, or a stray value, but a title is far narrower.
        wide_enough = len(_filled(cells)) >= min(len(values), 2) or len(cells) == len(values) == 2
        is_plainly_one = any(len(name) == 1 or name.casefold() == COUNT for name in _filled(cells) if name.isalpha())
        if wide_enough and (is_plainly_one or (not _is_worded(values) if values else len(rows) == 1)):
            return number, cells
    return None


def _name(cell: str) -> str:
    name = cell.strip().removeprefix("\ufeff").removeprefix("# ")  # As numpy.savetxt writes a header.
    return name[1:] if name.startswith("'") and name.lstrip("'").startswith(FORMULA_STARTS) else name


def _table_rows(head: list[str], rest: Iterator[str], dims: Sequence[str] | None) -> tuple[Row, Iterator[Row]]:
    found = [(header, delimiter) for delimiter in ",;\t|" if (header := _header_in(head, delimiter, dims))]
    if not found:
        number = next(k for k, line in enumerate(head, 1) if line.strip())
        raise _LineError(number, "there is no header that names the dimensions, with rows of sizes below it")
    # One that no later line has is only part of a name.
    (number, cells), delimiter = max(
        found, key=lambda each: (each[1] in "".join(head[each[0][0] :]), len(_filled(each[0][1])))
    )
    names = [_name(cell) for cell in cells]

    def rows() -> Iterator[Row]:
        for line, values in _split(chain([""] * number, head[number:], rest), delimiter):
            if len(values) > len(names) and _filled(values[len(names) :]):
                raise _LineError(line, f"it has {len(values)} values, but the header on line {number} has {len(names)}")
            yield line, values

    return (number, names), rows()


def _json_rows(head: list[str], rest: Iterator[str], dims: Sequence[str] | None) -> tuple[Row, Iterator[Row]]:
    def objects(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(lines, 1):
            if line.strip() and number > title:
                yield number, _json_object(number, line)

    title = next(k for k, line in enumerate(head) if line.lstrip().startswith(("{", "[")))
    first = list(objects(head))
    names = list(dict.fromkeys(name for _, row in first for name in row))
    # Spellings of one name are one column, unless a line has both.
    both = {
        name.casefold() for _, row in first for name in row if find(name.swapcase(), list(row)) != list(row).index(name)
    }
    keys = {name if name.casefold() in both else name.casefold(): name for name in reversed(names)}
    names = [name for name in names if name in keys.values()]
    names += [] if find(COUNT, names) is not None else [COUNT]

    def rows() -> Iterator[Row]:
        for number, row in objects(chain(head, rest)):
            folded = {name.casefold(): value for name, value in row.items()}
            values = (
                row.get(name, folded.get(name.casefold(), "1" if name.casefold() == COUNT else "")) for name in names
            )
            yield number, [value if isinstance(value, str) else json.dumps(value) for value in values]

    return (first[0][0], names), rows()


def _json_object(number: int, line: str) -> dict[str, Any]:
    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(row := {name.strip(): value for name, value in pairs}) < len(pairs):
            raise _LineError(
                number, f"the key {Counter(n.strip() for n, _ in pairs).most_common(1)[0][0]!r} is repeated"
            )
        return row

    try:
        row = json.loads(
            line.removeprefix("\ufeff"), object_pairs_hook=distinct, parse_int=str, parse_float=_json_float
        )
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it nests too deep")
        raise _LineError(number, f"each line must be one JSON object, but this is not valid JSON ({cause})") from None
    if not isinstance(row, dict):
        raise _LineError(number, "each line must be one JSON object, from dimensions to sizes")
    return row


def _json_float(text: str) -> str:
    value = float(text)
    return str(int(value)) if value.is_integer() and abs(value) < 1 << 53 else text


@lru_cache(1 << 16)
def _size(text: str) -> int | str:
    """The size, or else what is wrong with the text."""
    if not (text := text.strip()):
        return "is missing"
    shown = repr(text[:40])
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        return f"is {shown}, which may be thousands or a fraction. Write sizes with no separators"
    if (value := _whole(text)) is None:
        return f"is {shown}, which is not a whole number"
    return value if 0 <= value <= MAX_SIZE else f"is {shown}, but must be from 0 to 2**62"


def _whole(text: str) -> int | None:
    value = Fraction(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
    return None if value is None or value.denominator > 1 else value.numerator


def _cell(cells: Sequence[str], k: int) -> str:
    return cells[k] if k < len(cells) else ""


def _looks_like_a_size(text: str) -> bool:
    return _whole(text) is not None or bool(re.fullmatch(r"\d{1,3}([, \u00a0\u202f]\d{3})+", text))


def _columns(header: Row, sample: Sequence[Row], dims: Sequence[str] | None) -> tuple[dict[str, int], dict[str, str]]:
    """The place of each dimension, and why the other columns are none."""
    (line, names), chosen, left_out = header, dict[str, int](), dict[str, str]()
    for name in dims or ():
        if (place := find(name, names)) is None:
            raise _LineError(line, f"the header must name {name!r} once, but it has {_filled(names)}")
        chosen[name] = place
    for k, name in enumerate(names if dims is None else ()):
        if not name or name.casefold() == COUNT:
            continue
        bad = [(at, _cell(cells, k)) for at, cells in sample if not _looks_like_a_size(_cell(cells, k).strip())]
        # One letter is surely a dimension, so its values are held to that.
        if 2 * len(bad) > len(sample) and len(name) > 1:
            left_out[name.casefold()] = f"line {bad[0][0]}: {name!r} {_size(bad[0][1])}"
        elif chosen.setdefault(name, k) != k:
            raise _LineError(line, f"the header names {name!r} twice")
    if not chosen and left_out:
        raise _LineError(line, f"no column holds sizes. On {next(iter(left_out.values()))}")
    return chosen, left_out


def _tally(header: Row, rows: Iterator[Row], dims: Sequence[str] | None) -> Log:
    (line, names), counts = header, Counter[tuple[int, ...]]()
    if len(counted := [k for k, name in enumerate(names) if name.casefold() == COUNT]) > 1:
        raise _LineError(line, f"the header names {COUNT!r} twice")

    def is_header(cells: Sequence[str]) -> bool:
        """Files that were joined have theirs more than once."""
        return [_name(cell).casefold() for cell in _filled(cells)] == [name.casefold() for name in _filled(names)]

    sample = [row for row in islice(rows, _HEAD) if not is_header(row[1])]
    chosen, left_out = _columns(header, sample, dims)
    places = [*chosen.values(), *counted]
    for line, cells in chain(sample, rows):
        values: list[Any] = [_size(cells[k] if k < len(cells) else "") for k in places]
        if str in map(type, values):
            if is_header(cells):
                continue
            k, cause = next(each for each in zip(places, values, strict=True) if isinstance(each[1], str))
            advice = ". If that is no dimension, name those that are with dims=" * (
                dims is None and len(names[k]) > 1 and k not in counted
            )
            raise _LineError(line, f"{names[k]!r} {cause}{advice}")
        count = values.pop() if counted else 1
        counts[tuple(values)] += count
    return list(chosen), counts, left_out
