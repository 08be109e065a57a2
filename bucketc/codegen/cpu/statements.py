"""Prints memory accesses and control flow. A loop's ends and a branch's condition must be the same in all lanes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

from bucketc.codegen.cpu.amx import INSTRUCTIONS, amx_permitted, amx_product
from bucketc.codegen.cpu.expressions import ExpressionPrinter, Held, element_type
from bucketc.codegen.cpu.partial import load_first, store_first
from bucketc.errors import InternalError
from bucketc.ir.dtypes import DType, bfloat16, bool_, float32
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel.amx import AmxPermitted, AmxProduct
from bucketc.ir.kernel.pipelining import Prefetch
from bucketc.ir.kernel.values import Apply, Value, Var, split_constant
from bucketc.ir.targets import CACHE_LINE, INTERLEAVED, Cpu
from bucketc.traversal import postorder

_ANYWHERE = "align 1"  # A checkpoint that is mapped from its file puts weights at any address.


def _stored_type(dtype: DType) -> str:
    return f"i{dtype.bits}" if dtype.is_narrow or dtype is bool_ else element_type(dtype)


def _is_extreme(value: Value) -> bool:
    return isinstance(value, Apply) and value.op in ("maximum", "minimum")


def _varying(launch: k.Launch) -> set[Value]:
    """The values that may differ between lanes. A loop must know that of its variables before its body is printed."""
    sources: dict[Value, list[Value]] = {}
    for each in launch.statements:
        if isinstance(each, k.Load):
            sources[each.results[0]] = [each.offset]
        elif isinstance(each, k.Shuffle | k.FromLane):
            sources[each.result] = [each.value]
        elif isinstance(each, k.Loop):
            sources |= {x.variable: [x.first, x.next] for x in each.carried}
    users: dict[Value, list[Value]] = {}
    for value in postorder(sources, lambda value: sources.get(value, value.args)):
        for source in sources.get(value, value.args):
            users.setdefault(source, []).append(value)
    lane: Value = launch.thread
    return set(postorder([lane], lambda value: users.get(value, ())))


class StatementPrinter(ExpressionPrinter):
    def __init__(self, launch: k.Launch, cpu: Cpu) -> None:
        super().__init__(launch.max_threads, cpu)
        self.launch, self.varying = launch, _varying(launch) if self.lanes > 1 else set()
        self.known[launch.tile] = Held(self.new("trunc i64 %tile to i32"))
        self.known[launch.thread] = Held("0", step=int(self.lanes > 1))
        self.zero, self.ignored = (self.new("alloca i64") for _ in range(2))
        self.lines.append(f"  store i64 0, ptr {self.zero}")
        for memory in (place for place in launch.places if isinstance(place, k.Shared)):
            self.known[memory] = Held(
                self.new(f"alloca [{memory.length} x {_stored_type(memory.dtype)}], align {CACHE_LINE}")
            )
        arguments: list[k.Pointer | Value] = [*launch.pointers, *launch.params]
        for n, each in enumerate(arguments):
            slot = self.new(f"load ptr, ptr {self.new(f'getelementptr ptr, ptr %arguments, i64 {n}')}")
            self.known[each] = Held(
                self.new(f"load {'ptr' if isinstance(each, k.Pointer) else element_type(each.dtype)}, ptr {slot}")
            )

    def function(self, name: str) -> str:
        text = self._defined(f"void @{name}(ptr %arguments, i64 %tile, i64 %worker)", self.launch.body)
        return "\n".join([text, *self.outside.values(), ""])

    def _defined(self, head: str, body: Sequence[k.Statement]) -> str:
        self.run(body)
        # No "probe-stack": its loop in the prologue overwrites a register that may be in use by then.
        return "\n".join([f"define {head} nounwind {{", "entry:", *self.lines, "  ret void", "}"])

    def _uniform(self, value: Value) -> str:
        if self[value].varies:
            raise InternalError(f"{self.launch.name} branches or loops by a value that differs between lanes.")
        return self[value].text

    def _address(self, access: k.Load | k.Store, is_vector: bool) -> str:
        """For each lane, or else for the first."""
        offset, kind = self[access.offset], element_type(access.offset.dtype)
        index = f"{self.type(kind, is_vector)} {self.as_vector(offset, kind, is_vector)}"
        return self.let(
            f"getelementptr {_stored_type(access.memory.dtype)}, ptr {self.known[access.memory].text}, {index}"
        )

    def _one_place(self, access: k.Load | k.Store, spare: str) -> str:
        """An access that is masked off goes to a spare word, which needs no branch."""
        address, wanted = self._address(access, False), self.any_lane(self[access.mask])
        return address if wanted == "true" else self.let(f"select i1 {wanted}, ptr {address}, ptr {spare}")

    def _by_step(self, access: k.Load | k.Store, make: Callable[[int | None], str]) -> str:
        """`make` prints the access for a step between lanes. One that only the call knows is most often 1."""
        step, _ = self[access.offset].step, self[access.mask]
        if isinstance(step, int):
            return make(step or None)
        (run, other, after), results = map(self.fresh, ("run", "other", "after")), []
        self.lines.append(f"  br i1 {self.let(f'icmp eq i64 {step}, 1')}, label %{run}, label %{other}")
        for block, known in ((run, 1), (other, None)):
            self.start(block)
            with self.scope():
                results.append(f"[{make(known)}, %{block}]")
            self.lines.append(f"  br label %{after}")
        self.start(after)
        kind = self.type(_stored_type(access.memory.dtype))
        return self.new(f"phi {kind} {', '.join(results)}") if isinstance(access, k.Load) else ""

    def _masked(self, access: k.Load | k.Store, is_run: bool) -> tuple[str, list[tuple[str, str]]]:
        """The intrinsic, and its address, alignment and mask."""
        ways, dtype = ("load", "gather") if isinstance(access, k.Load) else ("store", "scatter"), access.memory.dtype
        name = f"llvm.masked.{ways[not is_run]}.{self.suffix(_stored_type(dtype))}.{self.suffix('p0', not is_run)}"
        place, mask = self._address(access, not is_run), self.as_vector(self[access.mask], "i1")
        return name, [(self.type("ptr", not is_run), place), ("i32", "1"), (self.type("i1"), mask)]

    def _loads_under_masks(self, dtype: DType) -> bool:
        return self.cpu.has_masks or (dtype.itemsize >= 4 and self.cpu.vector_bytes >= 32)

    def _in_pieces(self, access: k.Load | k.Store, step: int | None) -> str | None:
        """The function for a masked access that the processor has no quick instruction for."""
        dtype, is_load = access.memory.dtype, isinstance(access, k.Load)
        is_quick = self._loads_under_masks(dtype) if is_load else self.cpu.has_masks
        if is_quick or step != 1 or not self[access.mask].first:
            return None
        write, element = load_first if is_load else store_first, _stored_type(dtype)
        name = f"{write.__name__}_{self.suffix(element)}"
        self.outside[name] = write(name, element, self.lanes)
        return name

    def on_load(self, load: k.Load) -> None:
        (result,), dtype, offset = load.results, load.memory.dtype, self[load.offset]
        kind = self.type(_stored_type(dtype), offset.varies)

        def vector(step: int | None) -> str:
            if step == 1 and self[load.mask].text == "true":
                return self.new(f"load {kind}, ptr {self._address(load, False)}, {_ANYWHERE}")
            if step == -1 and self[load.mask].text == "true":
                return self._reversed(self.new(f"load {kind}, ptr {self._last_lane(load)}, {_ANYWHERE}"), kind)
            if step and step in INTERLEAVED and self[load.mask].text == "true":
                return self._pick(self._address(load, False), dtype, step)
            if step and step in INTERLEAVED and self._loads_under_masks(dtype):
                return self._pick_some(load, step)
            if name := self._in_pieces(load, step):
                return self.new(f"call {kind} @{name}(ptr {self._address(load, False)}, i32 {self[load.mask].first})")
            name, args = self._masked(load, step == 1)
            return self.new(self.call(kind, name, [*args, (kind, "zeroinitializer")]))

        if offset.varies:
            raw = self._by_step(load, vector)
        else:
            raw = self.new(f"load {kind}, ptr {self._one_place(load, self.zero)}, {_ANYWHERE}")
        self.known[result] = Held(self.widen(raw, dtype, offset.varies), offset.varies)
        if dtype is bfloat16:
            self.bfloats.add(result)

    def _last_lane(self, access: k.Load | k.Store) -> str:
        """Its address, where the lanes run backwards."""
        element = _stored_type(access.memory.dtype)
        return self.let(f"getelementptr {element}, ptr {self._address(access, False)}, i64 {1 - self.lanes}")

    def _reversed(self, vector: str, kind: str) -> str:
        order = self.counting("i32", range(self.lanes)[::-1])
        return self.let(f"shufflevector {kind} {vector}, {kind} poison, {self.type('i32')} {order}")

    def _pick(self, address: str, dtype: DType, step: int) -> str:
        """Every so many elements. The last vector that is read ends at the last of them."""
        element, lanes, result = _stored_type(dtype), self.lanes, "poison"
        kind, last = self.type(element), (lanes - 1) * (step - 1)
        for start in (*range(0, last, lanes), last):
            place = self.let(f"getelementptr {element}, ptr {address}, i64 {start}")
            part = self.new(f"load {kind}, ptr {place}, {_ANYWHERE}")
            order = [lanes + k * step - start if 0 <= k * step - start < lanes else k for k in range(lanes)]
            result = self.let(
                f"shufflevector {kind} {result}, {kind} {part}, {self.type('i32')} {self.counting('i32', order)}"
            )
        return result

    def _pick_some(self, load: k.Load, step: int) -> str:
        """The same under a mask, which is spread out over the run."""
        element, lanes, flags = _stored_type(load.memory.dtype), self.lanes, self.type("i1")
        count, mask = lanes * step, self.as_vector(self[load.mask], "i1")
        order = self.counting("i32", [lanes if n % step else n // step for n in range(count)])
        wanted = self.let(f"shufflevector {flags} {mask}, {flags} zeroinitializer, <{count} x i32> {order}")
        kind, name = f"<{count} x {element}>", f"llvm.masked.load.v{count}{self.suffix(element, False)}.p0"
        args = [
            ("ptr", self._address(load, False)),
            ("i32", "1"),
            (f"<{count} x i1>", wanted),
            (kind, "zeroinitializer"),
        ]
        run, picked = self.new(self.call(kind, name, args)), self.counting("i32", range(0, count, step))
        return self.let(f"shufflevector {kind} {run}, {kind} poison, {self.type('i32')} {picked}")

    def run(self, body: Sequence[k.Statement]) -> None:
        at = 0
        while at < len(body):
            if stores := self._interleaved(body[at : at + INTERLEAVED[-1]]):
                self._store_together(stores)
            else:
                self.visit(body[at])
            at += len(stores) or 1

    def _interleaved(self, statements: Sequence[k.Statement]) -> list[k.Store]:
        """The first few, if they are stores whose lanes fill a stretch of memory between them."""
        first, found = statements[0], list[k.Store]()
        if not isinstance(first, k.Store) or (step := self[first.offset].step) not in INTERLEAVED:
            return []
        rest, start = split_constant(first.offset)
        for store in statements[: int(step)]:
            if not (isinstance(store, k.Store) and store.memory == first.memory and store.mode == "set"):
                return []
            own, constant = split_constant(store.offset)
            if self[own] == self[rest] and constant == start + len(found) and self[store.mask] == self[first.mask]:
                found.append(store)
        return found if len(found) == step and (self[first.mask].text == "true" or self.cpu.has_masks) else []

    def _store_together(self, stores: Sequence[k.Store]) -> None:
        first, count, dtype = stores[0], len(stores), stores[0].memory.dtype
        element, lanes, mask = _stored_type(dtype), self.lanes, self[first.mask]

        def shuffled(a: str, b: str, length: int, order: Sequence[int], element: str = element) -> str:
            kind = f"<{length} x {element}>"
            return self.let(f"shufflevector {kind} {a}, {kind} {b}, <{len(order)} x i32> {self.counting('i32', order)}")

        parts = [*(self.narrow(store.values[0], dtype, True) for store in stores), "poison", "poison"]
        halves = [shuffled(parts[n], parts[n + 1], lanes, range(2 * lanes)) for n in (0, 2)]
        order = [n % count * lanes + n // count for n in range(count * lanes)]
        kind, whole = f"<{len(order)} x {element}>", shuffled(halves[0], halves[1], 2 * lanes, order)
        if mask.text == "true":
            self.lines.append(f"  store {kind} {whole}, ptr {self._address(first, False)}, {_ANYWHERE}")
            return
        wanted = shuffled(self.as_vector(mask, "i1"), "poison", lanes, [n % lanes for n in order], "i1")
        name = f"llvm.masked.store.v{len(order)}{self.suffix(element, False)}.p0"
        args = [(kind, whole), ("ptr", self._address(first, False)), ("i32", "1"), (f"<{len(order)} x i1>", wanted)]
        self.lines.append(f"  {self.call('void', name, args)}")

    def on_store(self, store: k.Store) -> None:
        (value,), dtype, offset = store.values, store.memory.dtype, self[store.offset]
        if (self[value].varies and not offset.varies) or (store.mode == "maximum" and self.lanes > 1):
            raise InternalError(f"in {self.launch.name} several lanes write to one place.")
        kind = self.type(_stored_type(dtype), offset.varies)
        raw = self.narrow(value, dtype, offset.varies)
        if isinstance(store.memory, k.Shared) and dtype.is_float and not dtype.is_narrow and _is_extreme(value):
            raw = self.fenced(raw, element_type(dtype), offset.varies)  # Or it becomes a masked store, which is slow.

        def vector(step: int | None) -> str:
            if step == 1 and self[store.mask].text == "true":
                self.lines.append(f"  store {kind} {raw}, ptr {self._address(store, False)}, {_ANYWHERE}")
            elif step == -1 and self[store.mask].text == "true":
                self.lines.append(
                    f"  store {kind} {self._reversed(raw, kind)}, ptr {self._last_lane(store)}, {_ANYWHERE}"
                )
            elif name := self._in_pieces(store, step):
                place, count = self._address(store, False), self[store.mask].first
                self.lines.append(f"  call void @{name}({kind} {raw}, ptr {place}, i32 {count})")
            else:
                name, args = self._masked(store, step == 1)
                args[-1] = args[-1] if dtype.is_float and not dtype.is_narrow else self._hidden(*args[-1])
                self.lines.append(f"  {self.call('void', name, [(kind, raw), *args])}")
            return ""

        if store.mode == "maximum":
            self.new(f"atomicrmw max ptr {self._one_place(store, self.ignored)}, {kind} {raw} monotonic")
        elif not offset.varies:
            self.lines.append(f"  store {kind} {raw}, ptr {self._one_place(store, self.ignored)}, {_ANYWHERE}")
        else:
            self._by_step(store, vector)

    def _hidden(self, kind: str, mask: str) -> tuple[str, str]:
        """Where LLVM can tell that a narrowing store has just one lane, it writes that lane unnarrowed."""
        bits = self.let(f"zext i{self.lanes} {self.let(f'bitcast {kind} {mask} to i{self.lanes}')} to i64")
        same = self.let(f'call i64 asm "", "=r,0"(i64 {bits})')
        return kind, self.let(f"bitcast i{self.lanes} {self.let(f'trunc i64 {same} to i{self.lanes}')} to {kind}")

    def on_prefetch(self, prefetch: Prefetch) -> None:
        source, size = prefetch.source, int(prefetch.size.bounds.high)
        place = f"ptr {self.known[source].text}, {self.typed(prefetch.offset, False)}"
        start = self.let(f"getelementptr {_stored_type(source.dtype)}, {place}")
        for byte in range(0, size, CACHE_LINE):
            line = self.let(f"getelementptr i8, ptr {start}, i64 {byte}")
            reading_data = [("ptr", line), ("i32", "0"), ("i32", "3" if prefetch.is_near else "2"), ("i32", "1")]
            self.lines.append(f"  {self.call('void', 'llvm.prefetch.p0', reading_data)}")

    def on_shuffle(self, shuffle: k.Shuffle) -> None:
        if not self[shuffle.value].varies:
            self.known[shuffle.result] = self[shuffle.value]
            return
        source, order = self.typed(shuffle.value, True), [lane ^ shuffle.distance for lane in range(self.lanes)]
        text = f"shufflevector {source}, {source}, {self.type('i32')} {self.counting('i32', order)}"
        self.known[shuffle.result] = Held(self.let(text), True)

    def on_fromlane(self, shuffle: k.FromLane) -> None:
        assert self.lanes == 16 and shuffle.value.dtype is float32, "only AVX-512 has it"
        args = [
            (self.type(y), self.as_vector(self[x], y)) for x, y in ((shuffle.value, "float"), (shuffle.lane, "i32"))
        ]
        text = self.call(self.type("float"), "llvm.x86.avx512.permvar.sf.512", args)
        self.known[shuffle.result] = Held(self.let(text), True)

    def on_uniform(self, uniform: k.Uniform) -> None:
        held = self[uniform.value]
        first = self.let(f"extractelement {self.typed(uniform.value, True)}, i32 0") if held.is_vector else held.text
        self.known[uniform.result] = Held(first)

    def on_worker(self, worker: k.Worker) -> None:
        self.known[worker.result] = Held("%worker")

    def on_amxpermitted(self, asked: AmxPermitted) -> None:
        self.outside["amx_permitted"] = amx_permitted()
        self.known[asked.result] = Held(self.new("call i1 @amx_permitted()"))

    def on_amxproduct(self, product: AmxProduct) -> None:
        self.outside["amx_product"] = amx_product(INSTRUCTIONS[product.dtypes[0].name])
        *places, pitch, apart, blocks, steps, adds = map(self._uniform, product.operands)
        args = [f"ptr {self.let(f'getelementptr i32, ptr {self.known[product.memory].text}, i64 {x}')}" for x in places]
        args += [f"i64 {self.let(f'mul i64 {words}, 4')}" for words in (pitch, apart)]
        self.lines.append(f"  call void @amx_product({', '.join(args)}, i64 {blocks}, i64 {steps}, i1 {adds})")

    def on_apart(self, apart: k.Apart) -> None:
        """What it takes from outside keeps its name, as a parameter."""
        statements = list(k.walk(apart.body))
        needed = (*(place for each in statements for place in each.places), *self._given(statements))
        taken: dict[Hashable, Held] = {each: self.known[each] for each in needed if each in self.known}
        kinds = {self.zero: "ptr", self.ignored: "ptr"}
        for each, held in ((each, held) for each, held in taken.items() if held.text.startswith("%")):
            kinds[held.text] = self.type(element_type(each.dtype), held.is_vector) if isinstance(each, Value) else "ptr"
        head = f"void @{(name := self.fresh('apart'))}({', '.join(f'{kind} {text}' for text, kind in kinds.items())})"
        outer = self.lines, self.known, self.block
        self.lines, self.known, self.block = [], taken, "entry"
        self.outside[name] = self._defined(f"internal {head} noinline", apart.body)
        self.lines, self.known, self.block = outer
        self.lines.append(f"  call {head}")

    def _given(self, statements: Sequence[k.Statement]) -> list[Value]:
        """The values that they take from outside. Scalars are worked out there, where LLVM can hoist them."""
        inner = set[Value]()
        for value in k.values_in(statements):
            if (isinstance(value, Var) and value not in self.known) or not inner.isdisjoint(value.args):
                inner.add(value)

        def is_given(value: Value) -> bool:
            return value not in inner and not (self[value].varies and value.args)

        roots = [value for each in statements for value in each.operands]
        roots += [carried.next for each in statements if isinstance(each, k.Loop) for carried in each.carried]
        return list(filter(is_given, postorder(roots, lambda value: () if is_given(value) else value.args)))

    def on_if(self, branch: k.If) -> None:
        body, after = self.fresh("then"), self.fresh("after")
        self.lines.append(f"  br i1 {self._uniform(branch.condition)}, label %{body}, label %{after}")
        self.start(body)
        with self.scope():
            self.run(branch.body)
        self.lines.append(f"  br label %{after}")
        self.start(after)

    def on_loop(self, loop: k.Loop) -> None:
        start, stop, step = map(self._uniform, (loop.start, loop.stop, loop.step))
        variables, kind = [loop.index, *(carried.variable for carried in loop.carried)], element_type(loop.index.dtype)

        def given(values: list[Value]) -> list[str]:
            pairs = zip(values, variables[1:], strict=True)
            return [self.as_vector(self[x], element_type(x.dtype), variable in self.varying) for x, variable in pairs]

        firsts = [start, *given([carried.first for carried in loop.carried])]
        before, (head, body, after) = self.block, map(self.fresh, ("head", "body", "after"))
        self.lines.append(f"  br label %{head}")
        self.start(head)
        self.known.update({variable: Held(f"%{self.fresh()}", variable in self.varying) for variable in variables})
        index, place = self[loop.index].text, len(self.lines)
        self.lines.append("")  # For the variables, once their next values have names.
        self.lines.append(f"  br i1 {self.new(f'icmp slt {kind} {index}, {stop}')}, label %{body}, label %{after}")
        self.start(body)
        with self.scope():
            self.run(loop.body)
            following = [self.new(f"add nsw {kind} {index}, {step}"), *given([x.next for x in loop.carried])]
        for x, first, later in zip(variables, firsts, following, strict=True):
            own = self.type(element_type(x.dtype), x in self.varying)
            self.lines[place] += f"\n  {self[x].text} = phi {own} [{first}, %{before}], [{later}, %{self.block}]"
        self.lines.append(f"  br label %{head}")
        self.start(after)
