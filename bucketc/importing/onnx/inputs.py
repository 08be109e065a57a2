"""A model's inputs: the names of their dimensions, and the values that a user binds to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from bucketc.errors import ArgumentError, DTypeError, FormatError, OptionError, ShapeError, UnsupportedError
from bucketc.frontend.spec import Spec
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.reading import Proto, constant, read_dtype
from bucketc.ir.dtypes import DType, NDArray
from bucketc.ir.graph import nodes as g
from bucketc.symbolic import sizes
from bucketc.symbolic.sizes import Atom, Size

_NO_NAMES = ("", "?", "-1", "None")  # What converters write for a size that is unknown.


def declared_dtype(value: Proto) -> DType:
    kind = value.type.WhichOneof("value")
    if kind is None:
        raise FormatError(f"{value.name!r} has no type.")
    if kind != "tensor_type":
        raise UnsupportedError(f"the type {kind.removesuffix('_type')} is not supported, only tensors.")
    return read_dtype(value.type.tensor_type.elem_type)


def _entries(value: Proto) -> list[int | str]:
    """A size that is unknown and has no name is ""."""
    dims = value.type.tensor_type.shape.dim
    entries = (d.dim_value if d.HasField("dim_value") and d.dim_value >= 0 else str(d.dim_param) for d in dims)
    return ["" if entry in _NO_NAMES else entry for entry in entries]


class Dimensions:
    """The sizes that the names in some inputs' shapes stand for."""

    def __init__(self, values: Sequence[Proto]) -> None:
        texts = dict.fromkeys(entry for value in values for entry in _entries(value) if isinstance(entry, str))
        self._sizes = {text: sizes.dim(text).size for text in texts} | _solvable(texts)
        self._taken = {atom.name for size in self._sizes.values() for atom in size.all_atoms}

    def input(self, value: Proto) -> g.Input:
        dtype = declared_dtype(value)
        if not value.type.tensor_type.HasField("shape"):
            raise UnsupportedError("its rank is not declared.")
        shape = (self._size(entry, f"{value.name}_{k}") for k, entry in enumerate(_entries(value)))
        return g.Input((), tuple(shape), dtype, str(value.name))

    def _size(self, entry: int | str, spare_name: str) -> Size:
        if entry != "":
            return self._sizes[entry] if isinstance(entry, str) else sizes.as_size(entry)
        while spare_name in self._taken:
            spare_name += "_"
        self._taken.add(spare_name)
        return sizes.dim(spare_name).size


def _solvable(texts: Iterable[str]) -> dict[str, Size]:
    """The texts that are expressions whose names can all be worked out. So "batch-size" is not among them."""
    waiting = {}
    for text in texts:
        with suppress(ShapeError):
            (waiting[text],) = Spec((text,), "bool")._sizes
    found: dict[str, Size] = {}
    solved: set[Atom] = set()
    while ready := {text: size for text, size in waiting.items() if text not in found and _solves(size, solved)}:
        found |= ready
        solved.update(atom for size in ready.values() for atom in size.all_atoms)
    return found


def _solves(size: Size, solved: set[Atom]) -> bool:
    unknown = [atom for atom in size.all_atoms if atom.op == "dim" and atom not in solved]
    if len(unknown) != 1:
        return not unknown
    factor = size.coefficient(unknown[0])
    return (factor.value or 0) > 0 and unknown[0] not in (size - factor * unknown[0].size).all_atoms


def check_constants(constants: object, declared: Sequence[Proto]) -> Mapping[str, Any]:
    if not isinstance(constants, Mapping | None):
        raise ArgumentError(f"constants must map the names of inputs to values, not be a {type(constants).__name__}.")
    names = [value.name for value in declared]
    for name in constants or ():
        if name not in names:
            raise OptionError(f"constants names {name!r}, but the model's inputs are {names}.")
    return constants or {}


def bound(value: Proto, given: object) -> Tensor:
    dtype, entries = declared_dtype(value), _entries(value)
    what = "its constant"
    data = _array(given, dtype, what)
    fixed = all(isinstance(entry, str) or entry == size for entry, size in zip(entries, data.shape, strict=False))
    if value.type.tensor_type.HasField("shape") and not (fixed and data.ndim == len(entries)):
        raise ShapeError(f"{what} has shape {data.shape}, but the model declares {tuple(entries)}.")
    return constant(data)


def _array(given: object, dtype: DType, what: str) -> NDArray:
    """An array must have the dtype. Python's numbers take it, if they fit."""
    try:
        data = np.asarray(given)
    except (ValueError, TypeError, RuntimeError) as error:
        raise ArgumentError(f"{what} must be an array on the host, a number or a list: {error}") from None
    is_plain = isinstance(given, int | float | list | tuple) and not isinstance(given, np.generic)
    kinds = {"b": "b", "f": "iuf"}.get(dtype.kind, "iu")
    if data.dtype != dtype.dtype and not (is_plain and (data.dtype.kind in kinds or not data.size)):
        raise DTypeError(f"{what} has dtype {data.dtype}, but the model declares {dtype}.")
    result = np.array(data, dtype.dtype, order="C")
    if dtype.is_int and not np.array_equal(result, data):
        raise DTypeError(f"{what} does not fit in {dtype}, which the model declares.")
    return result
