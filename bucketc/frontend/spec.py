"""Input descriptions, and the reader of the size expressions in them."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from typing import Any

from bucketc.errors import ArgumentError, ShapeError
from bucketc.ir.dtypes import DType, as_dtype
from bucketc.ir.graph.nodes import MAX_RANK
from bucketc.symbolic import sizes
from bucketc.symbolic.ranges import MAX_SIZE
from bucketc.symbolic.sizes import Shape, Size, is_integer

_TOKEN = re.compile(r"(//|[-+*/%()])")
_LEVELS = (
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "//": operator.floordiv, "%": operator.mod},
)
_MAX_LENGTH = 1024


class Spec:
    """The shape and dtype of an input. A shape entry is an int, a name, or an expression over names."""

    __slots__ = ("_sizes", "dtype", "shape")

    def __init__(self, shape: Iterable[int | str], dtype: object) -> None:
        if isinstance(shape, str) or not isinstance(shape, Iterable):
            raise ArgumentError(f"a Spec's shape must be a tuple such as ('N', 64), not {shape!r}.")
        self._sizes: Shape = tuple(map(_read_entry, shape))
        if len(self._sizes) > MAX_RANK:
            raise ShapeError(f"a Spec has rank {len(self._sizes)}, but the limit is {MAX_RANK}.")
        self.shape = tuple(str(size) if size.value is None else size.value for size in self._sizes)
        self.dtype: DType = as_dtype(dtype)

    def __repr__(self) -> str:
        return f"Spec({self.shape}, {self.dtype.name!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spec) and (self._sizes, self.dtype) == (other._sizes, other.dtype)

    def __hash__(self) -> int:
        return hash((self._sizes, self.dtype))


def _read_entry(entry: Any) -> Size:
    if isinstance(entry, str):
        size = _SizeParser(entry).read()
    elif not is_integer(entry):
        raise ArgumentError(f"a shape entry must be an int or a name such as 'N', not {entry!r}.")
    else:
        size = sizes.as_size(operator.index(entry))
    if (size.value or 0) < 0:
        raise ShapeError(f"shape entry {entry!r} is negative. Give a size that varies a name, such as 'N'.")
    if any(abs(factor) > MAX_SIZE for _, factor in size.terms):
        raise ShapeError(f"shape entry {entry!r} is larger than 2**62.")
    return size


class _SizeParser:
    """Whatever stands between operators is a number or a name, so "batch size" and "input.1" are names."""

    def __init__(self, text: str) -> None:
        if len(text) > _MAX_LENGTH:
            raise ShapeError(f"a size expression is longer than {_MAX_LENGTH} characters.")
        self.text = text
        self.tokens = [token.strip() for token in reversed(_TOKEN.split(text)) if token.strip()]

    def read(self) -> Size:
        size = self._expression(0, 0)
        if self.tokens:
            raise self._error(f"{self.tokens[-1]!r} is out of place")
        return size

    def _expression(self, level: int, depth: int) -> Size:
        if level == len(_LEVELS):
            return self._operand(depth)
        size = self._expression(level + 1, depth)
        while self.tokens and self.tokens[-1] in _LEVELS[level]:
            symbol = self.tokens.pop()
            right = self._expression(level + 1, depth)
            if symbol in ("//", "%") and right == 0:
                raise self._error("it divides by zero")
            size = _LEVELS[level][symbol](size, right)
        return size

    def _operand(self, depth: int) -> Size:
        if depth > sizes.MAX_DEPTH:
            raise self._error(f"it nests deeper than {sizes.MAX_DEPTH}")
        if not self.tokens:
            raise self._error("a name or number is missing at the end")
        token = self.tokens.pop()
        if token == "-":
            return -self._operand(depth + 1)
        if token == "(":
            size = self._expression(0, depth + 1)
            if not self.tokens or self.tokens.pop() != ")":
                raise self._error("a bracket is not closed")
            return size
        if token.isdecimal():
            return sizes.as_size(int(token))
        if _TOKEN.fullmatch(token) or token[0].isdigit():
            raise self._error(f"{token!r} is neither a name nor a whole number")
        return sizes.dim(token).size

    def _error(self, cause: str) -> ShapeError:
        return ShapeError(f"cannot read the size {self.text!r}: {cause}. The operators are + - * // %.")
