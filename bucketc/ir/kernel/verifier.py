"""Checks a launch's types, scopes and vector widths. What depends on the data is left to the simulator."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from bucketc.errors import InternalError
from bucketc.ir.dtypes import DTYPES, DType, bool_, float32, int32, int64, uint32
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel import tensor_cores as t
from bucketc.ir.kernel.values import MACHINE_OPS, Apply, Param, Value, Var
from bucketc.ir.kernel.walker import Walker
from bucketc.ir.ops import OPS
from bucketc.ir.targets import VECTOR_BYTES, WARP

# The dtype kinds of the operands that have these names, in any statement.
_OPERAND_KINDS = {
    **dict.fromkeys(("mask", "condition"), "b"),
    **dict.fromkeys(("offset", "end", "rank", "lane", "size", "place", "iteration", "index"), "iu"),
}


def verify_launch(launch: k.Launch) -> None:
    _Verifier(launch).run(launch.body)


@cache
def _is_well_typed(op: str, result: str, *operands: str) -> bool:
    """It takes the dtypes' names, which are quicker to look up."""
    dtype, args = DTYPES[result], [DTYPES[name] for name in operands]
    if any(each.is_narrow for each in (dtype, *args)):
        return False
    match op:
        case "cast" | "bitcast":
            return len(args) == 1 and (op == "cast" or args[0].bits == dtype.bits)
        case "where" | "sin_if" | "cos_if":
            return args == [bool_, dtype, dtype]
        case "pack_float16" | "pack_bfloat16":
            return args == [float32] * 2 and dtype is uint32
        case "multiply_high" | "add_dot_bytes" | "fma_float16" | "fma_bfloat16" | "pick_bytes":
            return [dtype, *args] == [uint32] * (3 if op == "multiply_high" else 4)
        case "quotient" | "leftover":
            return args == [dtype] * 2 and dtype.is_int
        case "scaled" | "multiply_add":
            return args == [dtype] * (2 if op == "scaled" else 3) and dtype.is_float
    if op in MACHINE_OPS:
        return [dtype, *args] == [float32] * 2
    if op not in OPS or len(args) != OPS[op].arity or args[0].kind not in OPS[op].kinds:
        return False
    return len(set(args)) == 1 and dtype is (bool_ if OPS[op].gives_bool else args[0])


@cache
def _named_operands(kind: type) -> list[tuple[str, str]]:
    return [(name, kinds) for name, kinds in _OPERAND_KINDS.items() if name in getattr(kind, "__match_args__", ())]


def _are(values: Sequence[Value], dtype: DType, count: int | None = None) -> bool:
    return count in (None, len(values)) and all(value.dtype is dtype for value in values)


class _Verifier(Walker[Any]):
    """`known` has the values that are in scope."""

    def __init__(self, launch: k.Launch) -> None:
        super().__init__()
        self.launch, self.statement, self.defined = launch, k.Statement(), set[Var]()
        self.declare((launch.tile, launch.thread))

    def need(self, ok: object, fault: str) -> None:
        if not ok:
            raise InternalError(f"in {self.launch.name}, {type(self.statement).__name__} {fault}.")

    def declare(self, variables: Sequence[Var]) -> None:
        self.need(self.defined.isdisjoint(variables), "defines a variable a second time")
        self.defined.update(variables)
        self.known.update(dict.fromkeys(variables))

    def use(self, values: Iterable[Value]) -> None:
        known, stack = self.known, list(values)
        for value in stack:
            if value in known:
                continue
            known[value] = None
            if isinstance(value, Apply):
                stack += value.args
                if not _is_well_typed(value.op, value.dtype.name, *[arg.dtype.name for arg in value.args]):
                    self.need(False, f"uses {value.op} of {[arg.dtype for arg in value.args]} as {value.dtype}")
            elif isinstance(value, Var):
                self.need(False, "uses a variable before its definition or outside its scope")
            elif isinstance(value, Param):
                self.need(not value.size.axes, "asks the host for a size that depends on an index")

    def visit(self, statement: k.Statement) -> None:
        self.statement = statement
        self.use(statement.operands)
        kind: type = type(statement)
        for name, kinds in _named_operands(kind):
            if (value := getattr(statement, name)) is not None and value.dtype.kind not in kinds:
                self.need(False, f"has a {value.dtype} as its {name}")
        self.check(statement)
        if isinstance(statement, k.Loop):
            self.loop(statement)
        elif isinstance(statement, k.Nested):
            with self.scope():
                self.run(statement.body)
        elif statement.defined:
            self.declare(statement.defined)

    def loop(self, loop: k.Loop) -> None:
        self.need(_are((loop.start, loop.stop, loop.step), loop.index.dtype), "has bounds unlike its index in type")
        self.need(all(_are((x.first, x.next), x.variable.dtype) for x in loop.carried), "changes a carried type")
        self.declare([each.variable for each in loop.carried])
        with self.scope():
            self.declare([loop.index])
            self.run(loop.body)
            self.statement = loop
            self.use(each.next for each in loop.carried)

    def check(self, statement: k.Statement) -> None:
        match statement:
            case k.Load(results, memory, end=end, loose=loose, rank=rank):
                self.access(memory, results)
                self.need(isinstance(memory, k.Pointer) or not (loose or end is not None), "is ragged in shared memory")
                self.need(rank is None or isinstance(memory, k.Shared), "has a rank but no shared array")
            case k.Store(values, memory, mode=mode):
                self.access(memory, values)
                self.need(mode in ("set", "any") or (mode == "maximum" and _are(values, int64, 1)), f"cannot do {mode}")
            case t.WarpMma(results, dtypes, left, right, sums):
                operands, dtype = _are(left, uint32, 4) and _are(right, uint32, 2), t.sums_dtype(dtypes[0])
                self.need(operands and _are(sums, dtype, 4) and _are(results, dtype, 4), "has wrong fragments")
            case t.LoadMatrices(results):
                self.need(_are(results, uint32, 4), "does not give four words")
            case t.WarpGroupMma(steps=steps):
                self.need(all(_are(step.words, uint32, 4) for step in steps if step.words), "has wrong fragments")
            case t.Rescale(factors=factors):
                self.need(_are(factors, float32, 2), "does not have a factor for each row")
            case t.Collect(results, accumulator, onto):
                fits = all(
                    _are(each, accumulator.dtype, accumulator.columns // 2) for each in (results, onto or results)
                )
                self.need(fits, "does not match its accumulator")
            case k.Shuffle(result, value) | k.FromLane(result, value) | k.Uniform(result, value):
                self.need(result.dtype is value.dtype, "changes its value's type")
            case k.Settle(result, value):
                self.need(_are((result, value), int32), "takes only int32")
            case k.AnyLane(result) | p.Elect(result):
                self.need(result.dtype is bool_, "gives no bool")
            case k.Send(value, memory):
                self.need(value.dtype is memory.dtype and value.dtype.itemsize >= 4, f"cannot send a {value.dtype}")
            case p.BoxCopy(box=box) | p.BoxPrefetch(box):
                fits = all(_are(box.corner, int32, len(each.extents)) for each in box.maps)
                self.need(fits and _are((box.wanted, box.is_short), bool_), "has a box that does not fit its map")
            case p.WarpRoles(roles):
                self.need(all(role.threads % WARP == 0 for role in roles), "cuts a warp in two")
                self.need(sum(x.threads * x.replicas for x in roles) == self.launch.threads, "is not the whole block")

    def access(self, memory: k.Memory, values: Sequence[Value]) -> None:
        dtype, size = memory.dtype, len(values) * memory.dtype.itemsize
        most = dtype.itemsize if isinstance(memory, k.Shared) and not memory.vectors else VECTOR_BYTES
        if not _are(values, dtype.widened):
            self.need(False, f"takes memory of {dtype} for {[value.dtype for value in values]}")
        if size.bit_count() != 1 or size > most:
            self.need(False, f"moves {size} bytes at once")
