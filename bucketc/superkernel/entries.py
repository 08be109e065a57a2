"""Reads the list of operations and events."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from bucketc.errors import ArgumentError, DTypeError, Error, FormatError, ShapeError, UnsupportedError
from bucketc.files import about, as_path, check_size
from bucketc.frontend.spec import Spec
from bucketc.symbolic.sizes import is_integer

SEND, RECV = "EVENT.SEND", "EVENT.RECV"
# A call keeps its tensors' descriptions on the stack.
MAX_ENTRIES, MAX_TENSORS, MAX_STREAMS = 4096, 4096, 64
_TENSOR_KEYS = ("shape", "dtype", "format", "ori_shape", "ori_format", "name")


@dataclass(frozen=True)
class OperationParam:
    spec: Spec
    name: str | None


@dataclass(frozen=True, eq=False)
class ListEntry:
    number: int
    op_type: str
    stream: int
    event: int | None = None
    tensors: tuple[OperationParam, ...] = ()
    attributes: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return f"entry {self.number} ({self.op_type}{'' if self.event is None else f' {self.event}'})"


@contextmanager
def within(place: object) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise type(error)(f"{place}: {error}") from error


def read_entries(given: Any) -> list[ListEntry]:
    listed = _read_file(given) if isinstance(given, str | os.PathLike) else given
    if not isinstance(listed, list | tuple):
        raise ArgumentError(
            f"graph_info must be a list of entries, or a JSON file of one, not {type(listed).__name__}."
        )
    _at_most(len(listed), MAX_ENTRIES, "entries")
    entries = []
    for number, fields in enumerate(listed):
        with within(f"entry {number}"):
            entries.append(_entry(number, fields))
    if all(entry.event is not None for entry in entries):
        raise FormatError("graph_info has no operation.")
    _at_most(sum(len(entry.tensors) for entry in entries), MAX_TENSORS, "tensor params")
    _at_most(len({entry.stream for entry in entries}), MAX_STREAMS, "streams")
    _check_names(entries)
    return entries


def _at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UnsupportedError(f"graph_info has {count:,} {what}, but the limit is {limit:,}.")


def _read_file(given: str | os.PathLike[str]) -> Any:
    with about(path := as_path(given), "read"):
        check_size(path)
        data = path.read_bytes()
    try:
        listed = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{path} is not valid JSON: {error}.") from None
    if not isinstance(listed, list):
        raise FormatError(f"{path} must hold a list of entries.")
    return listed


def _check_keys(fields: Any, needed: Sequence[str], allowed: Sequence[str]) -> None:
    """A key that is misspelt, such as a tensor's name, would change the meaning without a word."""
    if not isinstance(fields, Mapping):
        raise FormatError(f"expected a dict with {', '.join(needed)}, not {type(fields).__name__}.")
    if missing := [key for key in needed if key not in fields]:
        raise FormatError(f'"{missing[0]}" is missing.')
    if unknown := [key for key in fields if key not in allowed]:
        raise FormatError(f"the key {unknown[0]!r} is unknown. There are {', '.join(allowed)}.")


def _integer(fields: Mapping[str, Any], key: str) -> int:
    if not is_integer(fields[key]):
        raise FormatError(f'"{key}" must be an integer, not {fields[key]!r}.')
    return int(fields[key])


def _entry(number: int, fields: Any) -> ListEntry:
    keys = ("op_type", "stream_id", "params", "event_id")
    _check_keys(fields, keys[:2], keys)
    if not isinstance(op_type := fields["op_type"], str):
        raise FormatError(f'"op_type" must be text, not {op_type!r}.')
    stream, params = _integer(fields, "stream_id"), fields.get("params", ())
    if op_type.upper() in (SEND, RECV):
        _check_keys(fields, keys[3:], keys)
        if params:
            raise FormatError("an event takes no params.")
        return ListEntry(number, op_type.upper(), stream, _integer(fields, "event_id"))
    if not isinstance(params, list | tuple) or "event_id" in fields:
        raise FormatError(f'{op_type!r} is no {SEND} or {RECV}, so it takes a list of "params" and no "event_id".')
    tensors = []
    for k, param in enumerate(takewhile(_is_tensor, params)):
        with within(f"param {k}"):
            tensors.append(_tensor(param))
    if any(map(_is_tensor, attributes := tuple(params[len(tensors) :]))):
        raise FormatError("its params must be its inputs, then its outputs, then its attributes.")
    return ListEntry(number, op_type, stream, None, tuple(tensors), attributes)


def _is_tensor(param: object) -> bool:
    """Any other dict holds attributes by name."""
    return isinstance(param, Mapping) and sum(key in param for key in _TENSOR_KEYS) > 1


def _tensor(fields: Mapping[str, Any]) -> OperationParam:
    _check_keys(fields, _TENSOR_KEYS[:2], _TENSOR_KEYS)
    for key in ("format", "ori_format"):
        if str(found := fields.get(key, "ND")).upper() != "ND":
            raise UnsupportedError(f'the {key} {found!r} is not supported. Only "ND" is.')
    if not isinstance(name := fields.get("name"), str | None) or name == "":
        raise FormatError(f'"name" must be text that is not empty, not {name!r}.')
    if not isinstance(fields["shape"], list | tuple):
        raise FormatError(f'"shape" must be a list, not {fields["shape"]!r}.')
    return OperationParam(Spec(fields["shape"], fields["dtype"]), name)


def _check_names(entries: Sequence[ListEntry]) -> None:
    first: dict[str, tuple[ListEntry, Spec]] = {}
    for entry, param in ((each, param) for each in entries for param in each.tensors):
        other, spec = first.setdefault(param.name, (entry, param.spec)) if param.name else (entry, param.spec)
        if spec != param.spec:
            kind = ShapeError if spec.dtype is param.spec.dtype else DTypeError
            raise kind(f"the tensor {param.name!r} is {spec} in {other}, but {param.spec} in {entry}.")
