"""Prints values, control flow, global memory and small shared arrays."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bucketc.codegen.cuda.legend import Legend
from bucketc.codegen.cuda.listing import FUNCTION, Listing, comment, identifier
from bucketc.codegen.cuda.user_source import print_source
from bucketc.errors import InternalError
from bucketc.ir.dtypes import DTYPES, DType, bool_, float32, float64, int32, unsigned
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.values import TRUE, Apply, Const, Value, split_constant
from bucketc.ir.kernel.walker import Walker
from bucketc.ir.ops import OPS
from bucketc.ir.targets import Gpu

_MOST_PAST = 1 << 23  # Bytes that an instruction can add to its address.
_FORMS = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "quotient": "{} / {}",
    "leftover": "{} % {}",
    "negative": "-{}",
    "equal": "{} == {}",
    "not_equal": "{} != {}",
    "less": "{} < {}",
    "less_equal": "{} <= {}",
    "bitwise_and": "{} & {}",
    "bitwise_or": "{} | {}",
    "bitwise_xor": "{} ^ {}",
    "bitwise_invert": "~{}",
    "bitwise_left_shift": "{} << {}",
    "bitwise_right_shift": "{} >> {}",
    "where": "{} ? {} : {}",
    "pick_bytes": "__byte_perm({}, {}, {})",
    "multiply_high": "__umulhi({}, {})",
    "fast_rsqrt": "rsqrtf({})",
}
_TYPES = {name: f"{'i' if dtype.kind == 'i' else 'u'}{dtype.bits}" for name, dtype in DTYPES.items()}
_TYPES |= {"bool": "bool", "float16": "f16", "bfloat16": "bf16", "float32": "float", "float64": "double"}


def type_name(dtype: DType) -> str:
    return _TYPES[dtype.name]


def _constant(constant: Const) -> str:
    value, dtype = constant.value, constant.dtype
    if dtype is bool_:
        return "true" if value else "false"
    if dtype.is_int:
        if dtype.name == "int32" and value >= 0:
            return str(value)
        return (
            f"{type_name(dtype)}({value % (1 << 64)}ull)" if abs(value) >= 1 << 31 else f"{type_name(dtype)}({value})"
        )
    if not math.isfinite(value):
        bits = dtype.dtype.type(value).view(unsigned(dtype))
        return f"bitcast<{type_name(dtype)}>({bits:#x}{'u' if dtype is float32 else 'ull'})"
    text = f"{value!r}f" if dtype is float32 else repr(value)
    return f"({text})" if text[0] == "-" else text


def _unpack(raw: str, dtype: DType, lane: int) -> str:
    number, byte = divmod(lane * dtype.itemsize, 4)
    word = f"{raw}.{'xyzw'[number]}"
    if dtype.is_narrow:
        return f"{'high' if byte else 'low'}_{dtype}({word})"
    if dtype.itemsize == 8:
        return f"bitcast<{type_name(dtype)}>(u64({raw}.{'xyzw'[number + 1]}) << 32 | {word})"
    if dtype.itemsize == 4:
        return f"bitcast<{type_name(dtype)}>({word})"
    return f"{type_name(dtype)}({type_name(unsigned(dtype))}({word} >> {8 * byte}))"


def pack(values: Sequence[str], dtype: DType) -> list[str]:
    if dtype.itemsize == 8:
        return [f"u32(bitcast<u64>({value}) >> {shift})" for value in values for shift in (0, 32)]
    count = 4 // dtype.itemsize
    words = [values[start : start + count] for start in range(0, len(values), count)]
    if dtype.is_narrow:
        return [f"pack_{dtype}({', '.join(word)})" for word in words]
    if dtype.itemsize == 4:
        return [f"bitcast<u32>({value})" for value in values]
    plain = type_name(unsigned(dtype))
    return [" | ".join(f"u32({plain}({v})) << {at * dtype.bits}" for at, v in enumerate(word)) for word in words]


class Printer(Walker[str]):
    def __init__(self, launch: k.Launch, gpu: Gpu, legend: Legend) -> None:
        super().__init__()
        self.launch, self.gpu = launch, gpu
        self.wanted: dict[str, str] = {}  # The name for each mark.
        self.notes: dict[str, str] = {}  # On the parameters whose names do not say it all.
        self.pending = ""  # A comment that no line has followed yet.
        self.lines: list[str] = []
        self.depth, self.count = 1, 0
        self.names: dict[k.Memory | k.Signal, str] = {
            pointer: self.mark(*legend.array(pointer.address)) for pointer in launch.pointers
        }
        self.declarations: list[str] = []
        self.helpers: dict[str, str] = {}
        self.more_parameters: list[str] = []
        self.fixes_registers = launch.min_blocks > 1
        # Loaded elements are unpacked where they are first used, so that the loads before them overlap.
        self.packed: dict[Value, tuple[str, DType, int]] = {}
        self.must_wait = gpu.overlap_launches
        self.known.update({launch.tile: "tile", launch.thread: "thread"})
        self.known.update({param: self.mark(*legend.scalar(param)) for param in launch.params})

    def function(self) -> Listing:
        launch = self.launch
        self.run(launch.body)
        shared = sum(m.length * m.dtype.itemsize for m in self.names if isinstance(m, k.Shared))
        if shared > self.gpu.shared_bytes:
            raise InternalError(f"{launch.name} needs {shared} bytes of shared memory.")
        bounds = f"{launch.max_threads}, {launch.min_blocks}" if self.fixes_registers else launch.max_threads
        parameters, start = self.parameters(), ["  const i32 tile = blockIdx.x, thread = threadIdx.x;"]
        for at, (own, holder, taken) in self._per_member().items():
            members = self.mark(f"{self.wanted[own]}_by_member", self.notes[own])
            parameters[at] = f"const __grid_constant__ PerMember<{holder}> {members}"
            start.append(f"  {taken}({members}.of[blockIdx.y]);")
        # Beside a few long-lived blocks, the next launch's would pile up on whichever multiprocessors have room.
        if self.gpu.overlap_launches and not any(
            isinstance(each, k.Loop | k.LetNextStart | k.Call) for each in launch.statements
        ):
            start.append("  let_next_launch_start();")
        head = f'extern "C" __global__ void __launch_bounds__({bounds})\n'
        return self.listing(head, parameters, start, list(self.helpers.values()))

    def listing(self, head: str, parameters: Sequence[str], start: Sequence[str], helpers: Sequence[str]) -> Listing:
        marks = [parameter.rsplit(" ", 1)[1] for parameter in parameters]
        names = [self.wanted.get(mark, mark) for mark in marks]
        counts = Counter(map(identifier, names))  # Those that get numbers say what they are.
        said = (
            self.notes.get(mark) or name * (counts[identifier(name)] > 1)
            for mark, name in zip(marks, names, strict=True)
        )
        notes = [note and f"  {comment(note)}" for note in said]
        declared = ", ".join(parameters)
        if any(notes) or len(declared) > 72:
            ends = [*"," * (len(parameters) - 1), ""]
            declared = "".join(f"\n    {''.join(each)}" for each in zip(parameters, ends, notes, strict=True)) + "\n"
        text = "\n".join([f"{head}{FUNCTION}({declared}) {{", *self.declarations, *start, *self.lines, "}\n"])
        return Listing.of(helpers, text, self.wanted)

    def parameters(self) -> list[str]:
        launch = self.launch
        pointers = [
            f"{'const ' * (p not in launch.written)}{type_name(p.dtype)}* {self.names[p]}" for p in launch.pointers
        ]
        return [
            *pointers,
            *(f"{type_name(param.dtype)} {self[param]}" for param in launch.params),
            *self.more_parameters,
        ]

    def _per_member(self) -> dict[int, tuple[str, str, str]]:
        """For each parameter that a horizontal fusion's members differ in: its name, its holder, and how to take it."""
        launch, found = self.launch, {}
        for at, parameter in enumerate(self.parameters() if launch.horizontal else ()):
            assert launch.horizontal
            kind, name = parameter.rsplit(" ", 1)
            if at >= len(launch.arguments):
                found[at] = name, f"TensorMap, {launch.horizontal.count}", f"const TensorMap& {name} = "
            elif launch.horizontal.differ_in(launch.arguments[at]):
                found[at] = name, f"i64, {launch.horizontal.count}", f"const auto {name} = ({kind})"
        return found

    def line(self, text: str) -> None:
        if self.pending:
            self.lines.append("  " * self.depth + self.pending)
            self.pending = ""
        self.lines.append("  " * self.depth + text)

    def mark(self, name: str, note: str = "") -> str:
        """What stands for a name until the listing spells it."""
        self.wanted[mark := f"${len(self.wanted)}"] = name
        self.notes[mark] = note
        return mark

    def fresh(self, prefix: str = "v") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def let(self, type_: str, text: str) -> str:
        key = type_, text
        if key not in self.known:
            self.known[key] = name = self.fresh()
            self.line(f"const {type_} {name} = {text};")
        return self.known[key]

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(f"{head} {{")
        self.depth += 1
        with self.scope():
            yield
        self.depth, self.pending = self.depth - 1, ""
        self.line("}")

    def define(self, value: Value, args: list[str]) -> str:
        type_ = type_name(value.dtype)
        if isinstance(value, Const):
            return _constant(value)
        if not isinstance(value, Apply):
            raw, stored, lane = self.packed[value]
            return self.let(type_, _unpack(raw if raw.isalnum() else self.let("uint4", raw), stored, lane))
        op = value.op
        if op == "cast" and value.dtype is float32 and value.args[0].dtype.is_int and value.args[0].dtype.bits <= 16:
            return self.let(type_, f"small_to_float({args[0]})")
        if op == "cast":
            return f"{type_}({args[0]})" if args[0].count("(") < 3 else self.let(type_, args[0])
        if op == "bitwise_invert" and value.dtype is bool_:
            return self.let(type_, f"!{args[0]}")
        if op in _FORMS:
            return self.let(type_, _FORMS[op].format(*args))
        if op in OPS and OPS[op].libm:
            op = OPS[op].libm + ("" if value.dtype is float64 else "f")
        return self.let(type_, f"{f'bitcast<{type_}>' if op == 'bitcast' else op}({', '.join(args)})")

    def shared(self, memory: k.Shared | k.Signal) -> str:
        if memory not in self.names:
            if isinstance(memory, k.Signal):
                self.names[memory] = name = self.fresh("signal")
                self.declarations.append(f"  __shared__ u64 {name}[1];")
            else:
                self.names[memory] = name = self.fresh("smem")
                self.declarations.append(f"  __shared__ {type_name(memory.dtype)} {name}[{memory.length}];")
        return self.names[memory]

    def wait_once(self) -> None:
        """As late as can be, so that index arithmetic overlaps with the launch before."""
        if self.must_wait:
            self.must_wait = False
            self.line("wait_for_earlier_launches();")

    def address(self, access: k.Load | k.Store) -> str:
        rest, constant = split_constant(access.offset)
        return f"{self.names[access.memory]} + {self[rest]}" + f" + {constant}" * bool(constant)

    def template(self, access: k.Load | k.Store, count: int) -> str:
        """The call of `load` or `store`, up to its address. A single element's constant goes into the instruction."""
        (rest, constant), size = split_constant(access.offset), access.memory.dtype.itemsize
        if count > 1 or not 0 < constant * size < _MOST_PAST:
            return f"<{count * size}>({self.address(access)}"
        return f"<{size}, {constant * size}>({self.names[access.memory]} + {self[rest]}"

    def on_load(self, load: k.Load) -> None:
        memory, mask = load.memory, self[load.mask]
        if isinstance(memory, k.Shared):
            cell = f"{self.shared(memory)}[{self[load.offset]}]"
            self.known[load.results[0]] = name = self.fresh()
            self.line(f"const {type_name(memory.dtype)} {name} = {cell if mask == 'true' else f'{mask} ? {cell} : 0'};")
            return
        size, at = len(load.results) * memory.dtype.itemsize, self.address(load)
        if load.loose:
            # Any offset with the same remainder will do, and without its constant it serves many loads.
            rest, constant = split_constant(load.offset)
            skip = self[(rest.to(int32) + constant % len(load.results)) & len(load.results) - 1]
            ends = "" if load.end is None else f", {self[load.offset]}, {self[load.end]}"
            call = f"load_loose<{size}>({at}, {mask}, {skip}{ends})"
        elif load.end is None:
            call = f"load{self.template(load, len(load.results))}, {mask})"
        else:
            call = f"load_until<{size}>({at}, {mask}, {self[load.end - load.offset]})"
        self.wait_once()
        raw = self.fresh("raw")
        self.line(f"const auto {raw} = {call};")
        vector = f"shifted<{size}>({raw})" if load.loose else raw
        self.packed.update({result: (vector, memory.dtype, lane) for lane, result in enumerate(load.results)})

    def words(self, store: k.Store) -> str:
        """A vector that is stored just as it was loaded is not unpacked."""
        dtype, sources = store.memory.dtype, [self.packed.get(value) for value in store.values]
        raw, count = sources[0][0] if sources[0] else "", len(sources) * dtype.itemsize // 4
        if count and raw.isalnum() and sources == [(raw, dtype, lane) for lane in range(len(sources))]:
            return ", ".join(f"{raw}.{field}" for field in "xyzw"[:count])
        return ", ".join(pack([self[value] for value in store.values], dtype))

    def on_store(self, store: k.Store) -> None:
        memory = store.memory
        if isinstance(memory, k.Shared):
            value, mask = self[store.values[0]], self[store.mask]
            cell = f"{self.shared(memory)}[{self[store.offset]}]"
            self.line(f"{'' if store.mask is TRUE else f'if ({mask}) '}{cell} = {value};")
            return
        words, mask, at = self.words(store), self[store.mask], self.address(store)
        self.wait_once()
        if store.mode == "maximum":
            self.line(f"store_maximum({at}, {mask}, {self[store.values[0]]});")
        else:
            self.line(f"store{self.template(store, len(store.values))}, {mask}, {words});")

    def on_if(self, branch: k.If) -> None:
        condition = self[branch.condition]
        if not all(isinstance(statement, k.Expect | k.Comment) for statement in branch.body):
            self.wait_once()
        with self.block(f"if ({condition})"):
            self.run(branch.body)

    def on_loop(self, loop: k.Loop) -> None:
        start, stop, step = self[loop.start], self[loop.stop], self[loop.step]
        for carried in loop.carried:
            first = self[carried.first]
            self.known[carried.variable] = name = self.mark(carried.variable.name)
            self.line(f"{type_name(carried.variable.dtype)} {name} = {first};")
        self.wait_once()
        index = self.mark(loop.index.name)
        self.line("#pragma unroll 1")
        with self.block(f"for ({type_name(loop.index.dtype)} {index} = {start}; {index} < {stop}; {index} += {step})"):
            self.known[loop.index] = index
            self.run(loop.body)
            for carried, following in [(carried, self[carried.next]) for carried in loop.carried]:
                self.line(f"{self[carried.variable]} = {following};")

    def on_call(self, call: k.Call, barrier: str | None = None) -> None:
        namespace, self.helpers[call.source + str(barrier)] = print_source(call, barrier)
        arguments = ["tile", "thread"] * (not call.is_global)
        for each in call.arguments:
            if isinstance(each, k.Pointer):
                arguments.append(f"AnyPointer{{{self.names[each]}}}")
            else:
                arguments.append(self[each] if isinstance(each, Value) else _constant(Const(each, float64)))
        self.wait_once()
        self.line(f"{namespace}::{call.entry}({', '.join(arguments)});")

    def on_comment(self, phase: k.Comment) -> None:
        self.pending = comment(phase.text)

    def on_shuffle(self, shuffle: k.Shuffle) -> None:
        call = f"__shfl_xor_sync(~0u, {self[shuffle.value]}, {shuffle.distance})"
        self.known[shuffle.result] = self.let(type_name(shuffle.result.dtype), call)

    def on_anylane(self, vote: k.AnyLane) -> None:
        self.known[vote.result] = self.let("bool", f"__any_sync(~0u, {self[vote.condition]})")

    def on_fromlane(self, shuffle: k.FromLane) -> None:
        call = f"__shfl_sync(~0u, {self[shuffle.value]}, {self[shuffle.lane]})"
        self.known[shuffle.result] = self.let(type_name(shuffle.result.dtype), call)

    def on_settle(self, settle: k.Settle) -> None:
        value = self[settle.value]
        self.known[settle.result] = name = self.fresh()
        self.line(f'i32 {name} = {value}; asm volatile("" : "+r"({name}));')

    def on_uniform(self, uniform: k.Uniform) -> None:
        call = f"__shfl_sync(~0u, {self[uniform.value]}, 0)"
        self.known[uniform.result] = self.let(type_name(uniform.result.dtype), call)

    def on_letnextstart(self, _: k.LetNextStart) -> None:
        if self.gpu.overlap_launches:
            self.line("let_next_launch_start();")

    def on_barrier(self, _: k.Barrier) -> None:
        self.line("__syncthreads();")

    def on_expect(self, expect: k.Expect) -> None:
        self.line(f"expect({self.shared(expect.signal)}, {self[expect.size]});")

    def on_clusterarrive(self, _: k.ClusterArrive) -> None:
        self.line("cluster_arrive();")

    def on_clusterwait(self, _: k.ClusterWait) -> None:
        self.line("cluster_wait();")

    def on_send(self, send: k.Send) -> None:
        value = f"bitcast<{type_name(unsigned(send.memory.dtype))}>({self[send.value]})"
        place = f"{self.shared(send.memory)} + {self[send.offset]}"
        self.line(f"send({value}, {place}, {self[send.rank]}, {self.shared(send.signal)});")

    def on_receive(self, receive: k.Receive) -> None:
        self.line(f"receive({self.shared(receive.signal)});")
