"""Prints a super kernel: a tile function for each launch that can be a step, and a switch over them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from bucketc.codegen.cuda.legend import Legend
from bucketc.codegen.cuda.listing import Listing
from bucketc.codegen.cuda.pipelining import PipelinePrinter
from bucketc.codegen.cuda.printer import type_name
from bucketc.ir.kernel import statements as k
from bucketc.ir.super_kernel import SuperKernelPlan
from bucketc.ir.targets import VECTOR_BYTES, Gpu


class _TilePrinter(PipelinePrinter):
    """The shared arrays of all steps lie over each other."""

    def __init__(self, launch: k.Launch, gpu: Gpu, legend: Legend) -> None:
        super().__init__(launch, replace(gpu, overlap_launches=False), legend)
        self.shared_bytes = 0

    def tile_function(self) -> Listing:
        self.run(self.launch.body)
        parameters = ["const i32 tile", "const i32 thread", "const i32 threads", *self.parameters()]
        return self.listing("INLINE void ", parameters, (), ())

    def case(self, name: str) -> str:
        types = [each.rsplit(" ", 1)[0] for each in self.parameters()]
        arguments = "".join(f", ({type_})step.arguments[{n}]" for n, type_ in enumerate(types))
        uses_smem = self.shared_bytes or self.launch.calls
        call = f"{name}(tile, threadIdx.x, step.threads{arguments});"
        return f"      return step.each_tile<{str(bool(uses_smem)).lower()}>([&](i32 tile) {{ {call} }});"

    def shared(self, memory: k.Shared | k.Signal) -> str:
        assert isinstance(memory, k.Shared), "signals are for clusters"
        if memory not in self.names:
            self.names[memory], type_ = self.fresh("smem"), type_name(memory.dtype)
            self.declarations.append(
                f"  {type_}* const {self.names[memory]} = ({type_}*)(step_smem + {self.shared_bytes});"
            )
            self.shared_bytes += (size := memory.length * memory.dtype.itemsize) + -size % VECTOR_BYTES
        return self.names[memory]

    def on_barrier(self, _: k.Barrier) -> None:
        self.line("sync_step(threads);")

    def on_call(self, call: k.Call, barrier: str | None = None) -> None:
        super().on_call(call, f"sync_step({self.launch.max_threads})")


def print_super_kernel(super_kernel: SuperKernelPlan, steps: Mapping[int, k.Launch], legend: Legend) -> str:
    """`steps` has the launches by their numbers in the plan. Those with the same code share a function."""
    printers, numbers = dict[Listing, _TilePrinter](), defaultdict[Listing, list[int]](list)
    for number, launch in steps.items():
        printer = _TilePrinter(launch, super_kernel.gpu, legend)
        printers.setdefault(listing := printer.tile_function(), printer)
        numbers[listing].append(number)
    functions, cases = list[str](), list[str]()
    for listing, printer in printers.items():
        name = f"{printer.launch.name}_t{len(functions)}"
        functions.append(listing.spelled(name, legend.header([steps[number] for number in numbers[listing]])))
        cases += ["    " + " ".join(f"case {number}:" for number in numbers[listing]), printer.case(name)]
    helpers = {key: text for printer in printers.values() for key, text in printer.helpers.items()}
    launch, shared_bytes = super_kernel.launch, max([VECTOR_BYTES, *(each.shared_bytes for each in printers.values())])
    return "\n".join(
        [
            f"__shared__ __align__({VECTOR_BYTES}) char step_smem[{shared_bytes}];\n",
            *helpers.values(),
            *functions,
            f'extern "C" __global__ void __launch_bounds__({launch.max_threads}, {launch.min_blocks})',
            f"{launch.name}(const __grid_constant__ Table<{super_kernel.words}> table) {{",
            "  run_steps(table, [](u32 launch, const Step& step) {",
            "    switch (launch) {",
            *cases,
            "    }",
            "  });",
            "}\n",
        ]
    )
