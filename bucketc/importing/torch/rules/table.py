"""The table of rules. A rule takes a Call, and then the arguments of the operator's schema."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bucketc.errors import UnsupportedError
from bucketc.frontend.tensor import Tensor
from bucketc.importing.torch.conversions import stored
from bucketc.importing.torch.library import dtype_of
from bucketc.importing.torch.symbols import Symbols
from bucketc.ir.dtypes import DType
from bucketc.symbolic.sizes import Shape

Rule = Callable[..., Any]
R = TypeVar("R", bound=Rule)

_RULES: dict[str, Rule] = {}


@dataclass(frozen=True)
class OperatorCall:
    """What PyTorch worked out for one node. A `dtype` argument shows here, so rules need not read it."""

    symbols: Symbols
    example: Any  # The result, as a fake tensor.
    operands: list[Any]  # The arguments likewise.
    in_place: bool

    @property
    def _first(self) -> Any:
        return self.example[0] if isinstance(self.example, list | tuple) else self.example

    @property
    def dtype(self) -> DType:
        return dtype_of(self._first)

    @property
    def shape(self) -> Shape:
        return self.symbols.shape(self._first)

    def typed(self, x: object) -> Tensor:
        """A tensor or a number, in the dtype of the result."""
        return stored(x, self.dtype)


def rule(names: str) -> Callable[[R], R]:
    """A name is that of an overload, such as "max.dim", or stands for all that are not named."""

    def enter(function: R) -> R:
        _RULES.update(dict.fromkeys(names.split(), function))
        return function

    return enter


def rule_for(op: Any) -> Rule | None:
    if getattr(op, "namespace", None) not in ("aten", "torch_attn", "transformers", "bucketc"):
        return None
    return _RULES.get(op.__name__, _RULES.get(op.__name__.partition(".")[0]))


def refuse(when: object, what: str) -> None:
    if when:
        raise UnsupportedError(what)


def axis_of(x: Tensor, dim: int) -> int:
    return dim % max(x.ndim, 1)
