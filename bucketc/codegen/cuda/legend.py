"""What a plan's kernels and their parameters are, in the user's words. `listing` makes those safe to print."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bucketc.ir.graph.nodes import Borrowed
from bucketc.ir.kernel.statements import Kernel, Launch, TensorMap
from bucketc.ir.kernel.values import Param
from bucketc.ir.plan import Plan
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.sizes import Size

_BUFFER = re.compile(r"\b((?:input|output|constant)\d+)(?=\[|\.stride|\.address)")
_OPERATORS = {" // ": "_div_", " % ": "_mod_", "*": "_times_", " + ": "_plus_", " - ": "_minus_"}
_OPERATOR = re.compile("|".join(map(re.escape, _OPERATORS)))
_MOST_LINES, _MOST_ATOMS = 8, 24  # Of a formula, and of a size that is written out.


class Label(NamedTuple):
    name: str
    note: str = ""


class _Origin(NamedTuple):
    group: int
    condition: Condition
    kernel: Kernel


class Legend:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._text = plan, cache(self._written_out)
        self._names = {
            **{f"{buffer}": node.name for buffer, node in zip(plan.inputs, plan.signature.inputs, strict=True)},
            **{f"{x}": "result" if len(plan.outputs) == 1 else f"result{x.number}" for x in plan.outputs},
            **{f"{buffer}": data.name for buffer, data in plan.constants.items() if isinstance(data, Borrowed)},
        }
        self._runs = Counter(group.repeat.first for group in plan.groups if group.repeat)
        cases = ((k, *case) for k, group in enumerate(plan.groups) if not group.repeat for case in group.cases)
        self._origins = {launch: _Origin(*case) for case in cases for launch in case[2].launches}

    def header(self, launches: Sequence[Launch]) -> list[str]:
        """The comment above a function, which these launches share."""
        if (launch := launches[0]) not in self._origins:
            return []
        number, condition, kernel = self._origins[launch]
        lines = list(self._plan.groups[number].formula)
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = ["..."]
        lines += [f"Group {number}, in the bucket: {condition}"]
        if len(kernel.launches) > 1:
            lines += [f"Launch {kernel.launches.index(launch) + 1} of {len(kernel.launches)}."]
        if len(launches) > 1 or self._runs[number]:
            lines += ["Other groups or buckets run this code too."]
        return list(map(self._renamed, lines))

    def array(self, address: Size) -> Label:
        homes = [x.name.removesuffix(".address") for x in address.atoms if x.op == "var" and ".stride" not in x.name]
        name = "_or_".join(self._names.get(home, home) for home in homes)
        return Label(name, "" if address.atom else self._text(address))

    def tensor_map(self, tensor: TensorMap) -> Label:
        box = " x ".join(map(self._text, reversed(tensor.box)))
        return Label(f"{self.array(tensor.address).name}_map", f"TMA copies boxes of {box}")

    def scalar(self, param: Param) -> Label:
        """A dimension or a stride goes by its own name, and so does one step of arithmetic on them."""
        if param.stands_for is not None:
            return Label(param.name, f"to divide by {self._text(param.stands_for)}")
        size, text = param.size, self._text(param.size)
        if size.atom and not size.atom.args:
            return Label(text)
        spelled, steps = _OPERATOR.subn(lambda found: _OPERATORS[found[0]], text)
        is_plain = steps == 1 and "(" not in text and text[0] != "-"
        return Label(spelled) if is_plain else Label(param.name or "size", text)

    def _written_out(self, size: Size) -> str:
        if size.weight <= _MOST_ATOMS:
            return self._renamed(f"{size}")
        return self._renamed(f"from {', '.join(atom.name for atom in size.all_atoms if not atom.args)}")

    def _renamed(self, text: str) -> str:
        return _BUFFER.sub(lambda found: self._names.get(found[1], found[1]), text)
