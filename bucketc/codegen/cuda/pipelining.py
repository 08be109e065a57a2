"""Prints what uses the arena of shared memory: rings, copies, roles and the tensor cores."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from bucketc.codegen.cuda.legend import Legend
from bucketc.codegen.cuda.printer import Printer
from bucketc.errors import InternalError
from bucketc.ir.dtypes import DType, uint32
from bucketc.ir.kernel import pipelining as p
from bucketc.ir.kernel import statements as k
from bucketc.ir.kernel import tensor_cores as t
from bucketc.ir.kernel.values import Value, split_constant
from bucketc.ir.targets import REGISTERS, VECTOR_BYTES, WARP, Gpu

_PTX_TYPES = {"float16": "f16", "bfloat16": "bf16", "float32": "tf32", "float8_e4m3fn": "e4m3", "float8_e5m2": "e5m2"}
_PTX_TYPES |= {"int8": "s8", "uint8": "u8"}
# Of sums: their type in PTX, as an operand of asm, in C++, and in a vector.
_SUMS = {"float32": ("f32", "+f", "float", "float4"), "uint32": ("s32", "+r", "u32", "uint4")}


def _numbered(start: int, count: int) -> str:
    return "{" + ", ".join(f"%{n}" for n in range(start, start + count)) + "}"


def _bound(constraint: str, texts: Sequence[str]) -> str:
    return ", ".join(f'"{constraint}"({text})' for text in texts)


def _kind(dtypes: tuple[DType, DType]) -> tuple[int, str]:
    """The length of one step, and the operands' types, as PTX names them."""
    return t.STEP_BYTES // dtypes[0].itemsize, ".".join(_PTX_TYPES[dtype.name] for dtype in dtypes)


class PipelinePrinter(Printer):
    def __init__(self, launch: k.Launch, gpu: Gpu, legend: Legend) -> None:
        super().__init__(launch, gpu, legend)
        self.arena, self.role_barrier = launch.arena, ""
        self.maps = {tensor: self.mark(*legend.tensor_map(tensor)) for tensor in launch.tensor_maps}
        self.accumulators: dict[t.Accumulator, str] = {}
        self.more_parameters = [f"const __grid_constant__ TensorMap {name}" for name in self.maps.values()]
        # Left to guess, the compiler saves registers by putting off loads. Warp roles need a fixed count too.
        self.fixes_registers |= bool(self.arena.size)
        if self.arena.size > gpu.max_shared_bytes:
            raise InternalError(f"{launch.name} needs {self.arena.size} bytes of shared memory.")
        if self.arena.size:
            # Without the shuffle, a ring's loops would work the address out anew from a slow register.
            at = "shared_address(arena_bytes)"
            self.line(f"const u32 arena = {f'__shfl_sync(~0u, {at}, 0)' if self.maps else at};")
        if self.arena.signals:
            self._open_rings()

    def _open_rings(self) -> None:
        shared = any(ring.blocks > 1 for ring in self.arena.signals)
        self.pending = "// Set up each stage's mbarriers."
        with self.block("if (thread == 0)"):
            for name in self.maps.values():
                self.line(f"prefetch({name});")
            for ring, at in self.arena.signals.items():
                self.line(f"open_signals(arena + {at}, {ring.stages}, {ring.fillers});")
                if ring.users:
                    arrivals = ring.users * (WARP if self._is_freed_by_lanes(ring) else ring.blocks)
                    self.line(f"open_signals(arena + {at + 8 * ring.stages}, {ring.stages}, {arrivals});")
            if any(map(self._is_filled_by_tma, self.arena.signals)):
                self.line("fence_proxy_async();")
            if shared:
                self.line("publish_signals();")
        self.line("__syncthreads();")
        if shared:
            self.line("cluster_arrive(), cluster_wait();")

    def _does(self, kind: type[k.Statement], ring: k.Ring) -> bool:
        return any(isinstance(each, kind) and ring in each.places for each in self.launch.statements)

    def _is_filled_by_tma(self, ring: k.Ring) -> bool:
        signals = (each for each in self.launch.statements if isinstance(each, p.SignalFull) and each.ring is ring)
        return any(signal.size is not None for signal in signals)

    def _is_filled_by_cp_async(self, ring: k.Ring) -> bool:
        return any(isinstance(each, p.Copy) and each.ring is ring and not each.tma for each in self.launch.statements)

    def _is_freed_by_lanes(self, ring: k.Ring) -> bool:
        """Where threads write the stages. racecheck does not see that one lane's arrival orders its warp's reads."""
        return ring.blocks == 1 and not self._is_filled_by_tma(ring)

    def _helper(self, name: str, parameters: str, *body: str) -> str:
        """Functions that are compiled together may need the same one."""
        lines = [f"#ifndef HAS_{name}", f"#define HAS_{name}", f"INLINE void {name}({parameters}) {{"]
        self.helpers[name] = "\n".join([*lines, *(f"  {line}" for line in body), "}", "#endif"])
        return name

    def _at(self, home: k.Ring | k.Shared, offset: Value) -> str:
        rest, constant = split_constant(offset)
        return f"arena + {self[rest]} + {self.arena.starts[home] + constant}"

    def _in_stage(self, copy: p.Copy | p.BoxCopy) -> str:
        return self._at(copy.ring, copy.ring.stage(copy.iteration) * copy.ring.stage_bytes + copy.place)

    def _signal(self, use: p.OnIteration, free: bool = False) -> str:
        first = self.arena.signals[use.ring] + 8 * use.ring.stages * free
        return f"arena + {first} + 8 * {self[use.ring.stage(use.iteration)]}"

    def _place(self, access: k.Load | k.Store) -> str | None:
        """Where in the arena an access goes, if it does."""
        memory, (home,) = access.memory, access.places
        in_arena = isinstance(home, k.Ring | k.Shared) and home in self.arena.starts
        return self._at(home, access.offset * memory.dtype.itemsize) if in_arena else None  # type: ignore[arg-type]

    def on_load(self, load: k.Load) -> None:
        if (at := self._place(load)) is None:
            return super().on_load(load)
        size, mask = len(load.results) * load.memory.dtype.itemsize, self[load.mask]
        if load.rank is None:
            self._receive(load.results, load.memory.dtype, f"load_shared<{size}>({at}, {mask})")
        else:
            self._receive(load.results, load.memory.dtype, f"load_from_block<{size}>({at}, {mask}, {self[load.rank]})")

    def on_store(self, store: k.Store) -> None:
        if (at := self._place(store)) is None:
            return super().on_store(store)
        dtype, mask = store.memory.dtype, self[store.mask]
        words = self.words(store)
        self.line(f"store_shared<{len(store.values) * dtype.itemsize}>({at}, {mask}, {words});")

    def _receive(self, results: Sequence[Value], dtype: DType, call: str) -> None:
        raw = self.fresh("raw")
        self.line(f"const uint4 {raw} = {call};")
        self.packed.update({result: (raw, dtype, lane) for lane, result in enumerate(results)})

    def on_warpbarrier(self, _: k.WarpBarrier) -> None:
        self.line("__syncwarp();")

    def on_clusterbarrier(self, _: k.ClusterBarrier) -> None:
        self.line("cluster_barrier();")

    def on_barrier(self, barrier: k.Barrier) -> None:
        if self.role_barrier:
            self.line(self.role_barrier)
        else:
            super().on_barrier(barrier)

    def on_warproles(self, roles: p.WarpRoles) -> None:
        self.wait_once()
        warp, first, barrier = self.let("i32", f"__shfl_sync(~0u, thread / {WARP}, 0)"), 0, 1
        for role in roles.body:
            end = first + role.threads * role.replicas
            head = "else" if end == self.launch.max_threads else f"{'else ' * bool(first)}if ({warp} < {end // WARP})"
            number = f"{barrier} + (thread - {first}) / {role.threads}"
            self.role_barrier = f'asm volatile("bar.sync %0, {role.threads};" :: "r"({number}) : "memory");'
            with self.block(head):
                if role.registers:
                    change = "inc" if role.registers * self.launch.max_threads > REGISTERS else "dec"
                    self.line(f'asm volatile("setmaxnreg.{change}.sync.aligned.u32 {role.registers};");')
                self.run(role.body)
            first, barrier = end, barrier + role.replicas
        self.role_barrier = ""

    def on_waitfree(self, wait: p.WaitFree) -> None:
        self.line(f"wait_for({self._signal(wait, free=True)}, ~{self[wait.ring.round(wait.iteration)]} & 1);")
        if self._is_filled_by_tma(wait.ring) and self._does(k.Load, wait.ring):
            self.line("fence_proxy_async();")

    def on_waitfull(self, wait: p.WaitFull) -> None:
        for value in wait.before:
            self.line(f"need_now({self[value]});")
        self.line(f"wait_for({self._signal(wait)}, {self[wait.ring.round(wait.iteration)]} & 1);")

    def on_signalfull(self, signal: p.SignalFull) -> None:
        if self._does(k.Store, signal.ring) and self._does(t.WarpGroupMma, signal.ring):
            self.line("fence_proxy_async();")
        if signal.size is not None:
            if self._is_filled_by_cp_async(signal.ring):
                self.line(f"count_copies({self._signal(signal)});")
            self.line(f"arrive_expecting({self._signal(signal)}, {self[signal.size]});")
        elif self._does(p.Copy, signal.ring):
            self.line(f"arrive_after_copies{'_and_stores' * self._does(k.Store, signal.ring)}({self._signal(signal)});")
        else:
            self.line(f"arrive({self._signal(signal)});")

    def on_signalfree(self, signal: p.SignalFree) -> None:
        ring, at, lane = signal.ring, self._signal(signal, free=True), f"thread % {WARP}"
        if self._is_freed_by_lanes(ring):
            return self.line(f"arrive({at});")
        # A wait for the tensor cores is the whole warp's already.
        if not self._does(t.WarpGroupMma, ring):
            self.line("__syncwarp();")
        if ring.blocks == 1:
            self.line(f"arrive({at}, {lane} == 0);")
        else:
            self.line(f"arrive_in_block({at}, {lane}, {lane} < {ring.blocks});")

    def on_copy(self, copy: p.Copy) -> None:
        rest, constant = split_constant(copy.offset)
        operands = [self._in_stage(copy), f"{self.names[copy.source]} + {self[rest]} + {constant}", self[copy.size]]
        operands.append(self._signal(copy) if copy.tma else self[copy.mask])
        name = "copy_run" if copy.tma else "copy_vector_part"
        if not copy.tma and copy.size.bounds.low == copy.width:
            name = "copy_vector" if copy.width == VECTOR_BYTES and not copy.is_reused else f"copy_cached<{copy.width}>"
            del operands[2]
        self.wait_once()
        self.line(f"{name}({', '.join(operands)});")

    def on_boxcopy(self, copy: p.BoxCopy) -> None:
        rank, blocks = len(copy.box.corner), copy.ring.blocks if copy.to_all else 1
        instruction = f"cp.async.bulk.tensor.{rank}d.shared::cluster.global.mbarrier::complete_tx::bytes"
        corner, many = [f"c{n}" for n in range(rank)], blocks > 1
        name = self._helper(
            f"copy_box_{rank}d" + f"_to_{blocks}" * many,
            "u32 to, u32 signal, const TensorMap& map, " + ", ".join(f"i32 {each}" for each in corner),
            f'asm volatile("{instruction}{".multicast::cluster" * many}"',
            f'             " [%0], [%1, {_numbered(4, rank)}], [%2]{", %3" * many};"',
            f'             :: "r"(to), "l"(&map), "r"(signal), "h"(u16({(1 << blocks) - 1})), {_bound("r", corner)}',
            '             : "memory");',
        )
        operands = self._in_stage(copy), self._signal(copy), *self._box(copy.box)
        self.wait_once()
        self.line(f"if ({self[copy.box.wanted]}) {name}({', '.join(operands)});")

    def _box(self, box: p.Box) -> list[str]:
        short = f"{self[box.is_short]} ? {self.maps[box.short]} : " if box.short else ""
        return [short + self.maps[box.source], *(self[each] for each in box.corner)]

    def on_elect(self, elect: p.Elect) -> None:
        self.known[elect.result] = self.let("bool", "is_elected()")

    def on_prefetch(self, fetch: p.Prefetch) -> None:
        at, size = f"{self.names[fetch.source]} + {self[fetch.offset]}", self[fetch.size]
        self.line(f"prefetch_run({at}, {size}, {self[fetch.mask]});")

    def on_boxprefetch(self, fetch: p.BoxPrefetch) -> None:
        rank = len(fetch.box.corner)
        corner = [f"c{n}" for n in range(rank)]
        name = self._helper(
            f"prefetch_box_{rank}d",
            "const TensorMap& map, " + ", ".join(f"i32 {each}" for each in corner),
            f'asm volatile("cp.async.bulk.prefetch.tensor.{rank}d.L2.global [%0, {_numbered(1, rank)}];"',
            f'             :: "l"(&map), {_bound("r", corner)});',
        )
        self.line(f"if ({self[fetch.box.wanted]}) {name}({', '.join(self._box(fetch.box))});")

    def on_loadmatrices(self, load: t.LoadMatrices) -> None:
        call = f"load_matrices<{str(load.transposed).lower()}>({self._at(load.ring, load.place)})"
        self._receive(load.results, uint32, call)

    def on_warpmma(self, mma: t.WarpMma) -> None:
        (length, types), (total, tie, _, vector) = _kind(mma.dtypes), _SUMS[mma.results[0].dtype.name]
        sums, words = [f"d.{field}" for field in "xyzw"], ["a0", "a1", "a2", "a3", "b0", "b1"]
        name = self._helper(
            f"mma_sync_{types.replace('.', '_')}",
            f"{vector}& d, " + ", ".join(f"u32 {word}" for word in words),
            f'asm volatile("mma.sync.aligned.m16n8k{length}.row.col.{total}.{types}.{total}"',
            f'             " {_numbered(0, 4)}, {_numbered(4, 4)}, {_numbered(8, 2)}, {_numbered(0, 4)};"',
            f"             : {_bound(tie, sums)} : {_bound('r', words)});",
        )
        before, operands = (", ".join(self[v] for v in each) for each in (mma.sums, mma.left + mma.right))
        block = self.fresh("sums")
        self.line(f"{vector} {block} = {{{before}}};")
        self.line(f"{name}({block}, {operands});")
        self.known.update({result: f"{block}.{field}" for result, field in zip(mma.results, "xyzw", strict=True)})

    def _sums(self, accumulator: t.Accumulator) -> str:
        if accumulator not in self.accumulators:
            self.accumulators[accumulator] = name = self.fresh("sums")
            self.declarations.append(f"  {_SUMS[accumulator.dtype.name][2]} {name}[{accumulator.columns // 2}];")
        return self.accumulators[accumulator]

    def _group_step(self, step: t.GroupStep, dtypes: tuple[DType, DType]) -> str:
        (length, types), count = _kind(dtypes), step.accumulator.columns // 2
        total, tie, kind, _ = _SUMS[step.accumulator.dtype.name]
        across = [int(bool(panel.pitch)) for panel in step.panels] if dtypes[0].itemsize == 2 else []
        sums, words = [f"d[{n}]" for n in range(count)], [f"a{n}" for n in range(len(step.words))]
        declared, bound = (", ".join(f"u32 {x}" for x in words), _bound("r", words)) if words else ("u64 a", '"l"(a)')
        left, right = _numbered(count, 4) if words else f"%{count}", count + (len(words) or 1)
        return self._helper(
            "_".join(["wgmma", str(2 * count), *types.split("."), *["held"] * bool(words), *map(str, across)]),
            f"{kind} (&d)[{count}], {declared}, u64 b, u32 adds",
            f'asm volatile("{{ .reg .pred p; setp.ne.u32 p, %{right + 1}, 0;"',
            f'  "wgmma.mma_async.sync.aligned.m64n{2 * count}k{length}.{total}.{types} {_numbered(0, count)},"',
            f'  " {left}, %{right}, {", ".join(map(str, ["p", *[1, 1] * dtypes[0].is_float, *across]))}; }}"',
            f'  : {_bound(tie, sums)} : {bound}, "l"(b), "r"(adds));',
        )

    def _descriptor(self, panel: t.Panel) -> str:
        rest, constant = split_constant(panel.place)
        start = self.let("u32", f"(arena & 0x3ffff) / 16 + u32({self[rest]}) / 16")
        return f"describe({start} + {(self.arena.starts[panel.ring] + constant) // 16}, {panel.pitch})"

    def _pinned(self, word: Value) -> str:
        """A register operand must be written before the fence."""
        self.line(f"u32 {(name := self.fresh('word'))} = {self[word]};")
        self.line(f"pin({name});")
        return name

    def on_warpgroupmma(self, batch: t.WarpGroupMma) -> None:
        calls = []
        for step in batch.steps:
            sides = chain(map(self._pinned, step.words), map(self._descriptor, step.panels))
            operands = self._sums(step.accumulator), *sides, self[step.adds]
            calls.append(f"{self._group_step(step, batch.dtypes)}({', '.join(operands)});")
        self.line('asm volatile("wgmma.fence.sync.aligned;" ::: "memory");')
        for call in calls:
            self.line(call)
        self.line('asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");')

    def on_groupwait(self, wait: t.GroupWait) -> None:
        self.line(f'asm volatile("wgmma.wait_group.sync.aligned {wait.pending};" ::: "memory");')

    def on_rescale(self, rescale: t.Rescale) -> None:
        self.line(f"rescale_rows({self._sums(rescale.accumulator)}, {', '.join(self[x] for x in rescale.factors)});")

    def on_collect(self, collect: t.Collect) -> None:
        sums = self._sums(collect.accumulator)
        self.line(f"pin({sums});")
        for n, result in enumerate(collect.results):
            text = f"add_now({self[collect.onto[n]]}, {sums}[{n}])" if collect.onto else f"{sums}[{n}]"
            self.known[result] = name = self.fresh()
            self.line(f"const {_SUMS[result.dtype.name][2]} {name} = {text};")
