"""The table of operators. A rule is a function whose signature says what the operator takes.

Inputs come by position, and attributes by name. An input is a Tensor, unless its annotation asks for what is known of
it at import: `Size`, `int`, `float`, or a list of one of them. An attribute that is a `Literal` lists the values that
are supported. A rule that returns NotImplemented leaves the node to ONNX's own definition as a function.
"""

from __future__ import annotations

import inspect
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bucketc.errors import FormatError, UnsupportedError
from bucketc.frontend.tensor import Tensor
from bucketc.importing.onnx.reading import read_dtype
from bucketc.importing.onnx.shape_folding import Folder
from bucketc.ir.dtypes import DType
from bucketc.lazy import cached_property
from bucketc.symbolic.sizes import Size

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Site:
    """The node at hand, for a rule that has a parameter `site`."""

    version: int  # The opset in which the operator last changed.
    outputs: Sequence[str]  # One that is not wanted is "".
    folder: Folder


@dataclass(frozen=True)
class Rule:
    build: Callable[..., Any]

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.build, eval_str=True)

    @cached_property
    def _parameters(self) -> dict[str, Any]:
        """Their types, without the None of those that may be left out."""
        hints = {name: each.annotation for name, each in self._signature.parameters.items()}
        unions = (types.UnionType, typing.Union)
        return {name: hint.__args__[0] if typing.get_origin(hint) in unions else hint for name, hint in hints.items()}

    def takes(self, name: str) -> bool:
        return name in self._parameters

    def attribute(self, name: str, value: Any) -> Any:
        hint = self._parameters[name]
        if typing.get_origin(hint) is typing.Literal and value not in hint.__args__:
            raise UnsupportedError(f"{name}={value!r} is not supported.")
        if hint is DType:
            return read_dtype(value) if value else None
        return value

    def __call__(self, inputs: Sequence[Tensor | None], attributes: Mapping[str, Any], site: Site) -> Any:
        args: list[Any] = list(inputs)
        is_variadic = any(each.kind is each.VAR_POSITIONAL for each in self._signature.parameters.values())
        for k, (tensor, (name, hint)) in enumerate(
            zip(() if is_variadic else inputs, self._parameters.items(), strict=False)
        ):
            kind = hint.__args__[0] if typing.get_origin(hint) is list else hint
            if tensor is not None and kind in (Size, int, float):
                entries = (site.folder.sizes if kind is Size else site.folder.numbers)(tensor, name)
                if kind is hint and len(entries) != 1:
                    raise FormatError(f"its operand `{name}` must be one number, not {len(entries)}.")
                args[k] = entries[0] if kind is hint else entries
        return self.build(*args, **attributes, **({"site": site} if self.takes("site") else {}))


RULES: dict[str, Rule] = {}


def rule(*names: str) -> Callable[[F], F]:
    def register(build: F) -> F:
        RULES.update(dict.fromkeys(names, Rule(build)))
        return build

    return register


def add_rules(table: Mapping[str, Callable[..., Any]]) -> None:
    RULES.update({name: Rule(build) for name, build in table.items()})
