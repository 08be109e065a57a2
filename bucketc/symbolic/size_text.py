"""How sizes are printed. Tuning files hold hashes of this text, so it must not change."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bucketc.symbolic.sizes import Atom, Size


def atom_text(atom: Atom) -> str:
    if not atom.args or atom.op in ("axis", "lookup"):
        return atom.name
    if atom.op == "named":
        return f"{atom.name}({', '.join(dim.name for dim in atom.dims[:4])}{', ...' * (len(atom.dims) > 4)})"
    if atom.op in ("floordiv", "mod"):
        left, right = (f"{a}" if f"{a}".isalnum() else f"({a})" for a in atom.args)
        return f"{left} {'//' if atom.op == 'floordiv' else '%'} {right}"
    return f"{atom.op}({', '.join(map(str, atom.args))})"


def size_text(size: Size) -> str:
    text = ""
    for monomial, factor in size.terms:
        alone = factor == 1 and len(monomial) == 1
        parts = [f"({a})" if a.op in ("floordiv", "mod") and not alone else f"{a}" for a in monomial]
        if abs(factor) != 1 or not parts:
            parts.insert(0, str(abs(factor)))
        text += (" - " if factor < 0 else " + ") + "*".join(parts)
    return "0" if not text else text[3:] if text[1] == "+" else "-" + text[3:]
