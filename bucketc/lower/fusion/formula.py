"""What a fused group computes, in a few short lines for the comment on its kernels."""

from __future__ import annotations

from collections import Counter

from bucketc.ir.plan import Buffer
from bucketc.lower.fusion import terms as f
from bucketc.lower.fusion.groups import AnyGroup, AttentionGroup, LoopGroup, SideBySideGroup

_INFIX = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "equal": "==",
    "not_equal": "!=",
    "less": "<",
    "less_equal": "<=",
}
_TOTALS = {"logaddexp": "logsumexp", "add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}
_LONGEST, _LONGEST_SHARED = 60, 16  # A longer part gets a line of its own.


def formula_of(group: AnyGroup) -> tuple[str, ...]:
    if isinstance(group, LoopGroup):
        return _of_loops(group)
    if isinstance(group, SideBySideGroup):
        return tuple(line for each in group.members for line in _of_loops(each))
    if isinstance(group, AttentionGroup):
        causal = "" if group.diagonal is None else ", causal"
        return (f"{_whole(*group.results)} = attention({_whole(*group.operands)}{causal})",)
    return (f"{_whole(*group.results)} = {group.name}({_whole(*group.operands)})",)


def total_name(op: str) -> str:
    return _TOTALS[op]


def _whole(*buffers: Buffer) -> str:
    return ", ".join(f"{buffer}[...]" for buffer in buffers)


def _element(access: f.Access) -> str:
    return f"{access.buffer}{list(access.index)}"


def _of_loops(group: LoopGroup) -> tuple[str, ...]:
    """A part that is used twice is written once, so the text grows no faster than the group."""
    uses = Counter([*(arg for term in group.terms for arg in term.args), *(write.term for write in group.writes)])
    lookups, written = {term: name for name, term in group.lookups.items()}, {write.term for write in group.writes}
    along, lines = ", ".join(axis.name for axis in group.reduced), list[str]()
    texts, compound = dict[f.Term, str](), set[str]()  # As an operand, a compound text needs brackets.
    for term in group.terms:
        args = [texts[arg] for arg in term.args]
        match term:
            case f.Read():
                text = _element(term.access)
            case f.Number(value=float() as value):
                text = f"{value:.6g}"
            case f.Inside():
                text = f"0 <= {term.index} < {term.extent}"
                compound.add(text)
            case f.Number(value=size) | f.Position(index=size):
                text = f"({size})" if " " in f"{size}" else f"{size}"
            case f.Searched():
                text = f"searchsorted({_whole(term.access.buffer)}, {args[0]})"
            case f.Reduction() | f.Running():
                text = f"{'running_' * isinstance(term, f.Running)}{total_name(term.op)}({args[0]} over {along or 1})"
            case f.BandTotal():
                text = f"{total_name(term.op)}({args[0]} over a band of rows)"
            case f.Compute() if term.op in _INFIX:
                text = f" {_INFIX[term.op]} ".join(f"({arg})" if arg in compound else arg for arg in args)
                compound.add(text)
            case f.Compute() if term.op != "cast" or not (term.dtype.is_float and term.args[0].dtype.is_float):
                text = f"{term.dtype if term.op == 'cast' else term.op}({', '.join(args)})"
            case _:  # A check, or a change of precision.
                text = args[0]
        is_long = len(text) > (_LONGEST_SHARED if uses[term] > 1 else _LONGEST) and uses[term] > (term in written)
        if term in lookups or (term.args and is_long):
            lines.append(f"{(name := lookups.get(term, f't{len(lines)}'))} = {text}")
            text = name
        texts[term] = text
    return (*lines, *(f"{_element(write.access)} = {texts[write.term]}" for write in group.writes))
