"""The kernel IR as text, for BUCKETC_DUMP and for a debugger. It prints broken launches too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from bucketc.ir.dtypes import DType
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.tensor_cores import Accumulator
from bucketc.ir.kernel.values import TRUE, Apply, Const, Param, Value
from bucketc.ir.kernel.walker import Walker


def launch_text(launch: k.Launch) -> str:
    printer = _TextPrinter()
    printer.known |= {launch.tile: "tile", launch.thread: "thread"}
    printer.block("", launch.body)
    return "\n".join([f"{launch}:", *printer.declarations, *printer.lines])


class _TextPrinter(Walker[str]):
    """A statement is printed from its fields, less those that have their defaults. So a new one needs nothing here."""

    def __init__(self) -> None:
        super().__init__()
        self.declarations, self.lines, self.depth = list[str](), list[str](), 0
        self.places, self.counts = dict[object, str](), Counter[str]()

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    def fresh(self, prefix: str) -> str:
        self.counts[prefix] += 1
        return f"{prefix}{self.counts[prefix] - 1}"

    def declare(self, value: Value) -> str:
        self.known[value] = self.fresh("%")
        return f"{self[value]}: {value.dtype}"

    def block(self, head: str, body: Sequence[k.Statement], carried: Sequence[k.Carried] = ()) -> None:
        if head:
            self.line(f"{head}:")
        self.depth += 1
        with self.scope():
            self.run(body)
            if carried:
                variables, following = zip(*((self[x.variable], self[x.next]) for x in carried), strict=True)
                self.line(f"{', '.join(variables)} = {', '.join(following)}")
        self.depth -= 1

    def define(self, value: Value, args: list[str]) -> str:
        if isinstance(value, Const):
            return str(bool(value.value) if value.dtype.kind == "b" else value.value)
        if not isinstance(value, Apply | Param):
            return f"<undefined {value.dtype}>"
        text = f"{value.op}({', '.join(args)})" if isinstance(value, Apply) else f"host({value.size})"
        self.line(f"{self.declare(value)} = {text}")
        return self[value]

    def visit(self, statement: k.Statement) -> None:
        if isinstance(statement, k.Loop):
            ends = ", ".join(self[end] for end in (statement.start, statement.stop, statement.step))
            for carried, first in [(each, self[each.first]) for each in statement.carried]:
                self.line(f"{self.declare(carried.variable)} = {first}")
            with self.scope():
                self.block(f"for {self.declare(statement.index)} in range({ends})", statement.body, statement.carried)
        elif isinstance(statement, k.Nested):
            self.block(self.record(statement), statement.body)
        else:
            text, results = self.record(statement), ", ".join(map(self.declare, statement.defined))
            self.line(f"{results} = {text}" if results else text)

    def record(self, item: Any) -> str:
        given = ((field, getattr(item, field.name)) for field in (fields(item) if is_dataclass(item) else ()))
        shown = (
            f"{field.name}={self.text(value)}"
            for field, value in given
            if field.name not in ("result", "results", "body")
            and value != field.default
            and not (field.name == "mask" and value is TRUE)
        )
        return f"{type(item).__name__}({', '.join(shown)})"

    def text(self, item: Any) -> str:
        if isinstance(item, Value):
            return self[item]
        if isinstance(item, tuple):
            return f"[{', '.join(map(self.text, item))}]"
        if isinstance(item, k.Place | k.Signal | Accumulator):
            if item not in self.places:
                self.places[item] = self.fresh(type(item).__name__.lower())
                self.declarations.append(f"  {self.places[item]} = {self.record(item)}")
            return self.places[item]
        return self.record(item) if is_dataclass(item) and not isinstance(item, DType) else repr(item)
