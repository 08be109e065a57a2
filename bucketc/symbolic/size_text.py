"""How sizes are printed. Tuning files hold hashes of this text, so it must not change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from bucketc.symbolic.float_functions import ARITHMETIC, float_at


class _Factor(Protocol):
    op: str


def atom_text(op: str, name: str, args: Sequence[object], dims: Sequence[object]) -> str:
    if not args or op in ("axis", "lookup"):
        return name
    if op == "named":
        return f"{name}({', '.join(map(str, dims[:4]))}{', ...' * (len(dims) > 4)})"
    if op in ("floordiv", "mod"):
        left, right = (f"{a}" if f"{a}".isalnum() else f"({a})" for a in args)
        return f"{left} {'//' if op == 'floordiv' else '%'} {right}"
    if op in ARITHMETIC:
        args = [float_at(int(text)) if (text := str(arg)).removeprefix("-").isdecimal() else text for arg in args]
    return f"{op}({', '.join(map(str, args))})"


def size_text(terms: Iterable[tuple[Sequence[_Factor], int]]) -> str:
    text = ""
    for monomial, factor in terms:
        alone = factor == 1 and len(monomial) == 1
        parts = [f"({a})" if a.op in ("floordiv", "mod") and not alone else f"{a}" for a in monomial]
        if abs(factor) != 1 or not parts:
            parts.insert(0, str(abs(factor)))
        text += (" - " if factor < 0 else " + ") + "*".join(parts)
    return "0" if not text else text[3:] if text[1] == "+" else "-" + text[3:]
