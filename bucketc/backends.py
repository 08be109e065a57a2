"""All that differs between compiling for a GPU and for a CPU."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import ClassVar, TypeVar

from bucketc.codegen import cuda
from bucketc.codegen.cpu import print_cpu
from bucketc.codegen.cuda.legend import Legend
from bucketc.codegen.cuda.listing import Listing
from bucketc.codegen.cuda.pipelining import PipelinePrinter
from bucketc.codegen.cuda.super_kernel import print_super_kernel
from bucketc.codegen.host.dispatcher import Dispatcher
from bucketc.codegen.host.entry import emit_entry
from bucketc.codegen.host.step_table import emit_add_step
from bucketc.codegen.host.super_kernel import SuperKernelDispatcher
from bucketc.codegen.host.thread_pool import emit_pool
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import Module, Plan
from bucketc.ir.super_kernel import SuperKernelPlan, obstacle
from bucketc.ir.targets import LINE_BYTES, Cpu, Gpu, Target
from bucketc.lower.fusion.fuse import Numbering
from bucketc.lower.fusion.groups import AnyGroup, Program
from bucketc.lower.fusion.horizontal import fuse_horizontally
from bucketc.lower.restructure.both_ways import both_ways
from bucketc.lower.restructure.few_rows import fuse_few_rows, remembering
from bucketc.lower.restructure.gated import join_gated
from bucketc.lower.restructure.prologue import fuse_prologue
from bucketc.lower.restructure.ranks import by_ranks
from bucketc.lower.restructure.rfactor import Limits, rfactor
from bucketc.lower.restructure.split import Cuts, without_choices
from bucketc.lower.restructure.versions import Alternatives, Restructuring
from bucketc.lower.schedules.common.search_space import Space
from bucketc.lower.schedules.cpu.matmul import prologue as cpu_prologue
from bucketc.lower.schedules.cpu.matmul.pack_weights import pack_weights
from bucketc.lower.schedules.gpu.matmul.main_loops.side_by_side import side_by_side_pays
from bucketc.lower.schedules.gpu.matmul.space import prologue_pays
from bucketc.lower.schedules.registry import CPU_SPACES, GPU_SPACES, Spaces, workload_of
from bucketc.runtime import llvm
from bucketc.runtime.function import Function
from bucketc.runtime.host_function import HostFunction
from bucketc.symbolic.conditions import ALWAYS
from bucketc.symbolic.facts import Facts

Text = TypeVar("Text", str, Listing)

_NAME = "bucketc_kernel"
_MAX_BUNDLE = 1 << 18  # Characters of source. NVRTC holds a whole bundle in memory.


class Backend:
    target: Target
    spaces: ClassVar[Spaces]
    function: ClassVar[type[Function]]
    suffix: ClassVar[str]  # Of a file of device code.
    runs_cuda: ClassVar[bool]

    def space(self, group: AnyGroup, facts: Facts) -> Space:
        workload = workload_of(group, facts)
        return next(kind for kind in self.spaces if kind.takes(workload))(workload, self.target)

    def arrange(self, program: Program, facts: Facts, numbering: Numbering) -> Program:
        """What the target does to matmuls once they are groups."""
        raise NotImplementedError

    @property
    def restructurings(self) -> Sequence[Restructuring]:
        raise NotImplementedError

    @property
    def matmul_fusions(self) -> Sequence[Restructuring]:
        return ()

    @property
    def launch_fusions(self) -> Sequence[Alternatives]:
        return ()

    def as_super_kernel(self, plan: Plan) -> Plan:
        """The plan with its launches as steps, if launches cost enough for that to pay."""
        return plan

    def print_module(self, plan: Plan) -> Module:
        raise NotImplementedError

    def bundles(self, module: Module, workers: int) -> int:
        """In how many jobs its kernels are compiled."""
        raise NotImplementedError

    def processor(self) -> llvm.Processor:
        """What its machine code needs of the host."""
        raise NotImplementedError

    def host_support(self, plan: Plan) -> tuple[bytes, ...]:
        """The object files that are linked with the dispatcher."""
        raise NotImplementedError

    def entry(self) -> bytes:
        return entry_code(not self.runs_cuda)


@dataclass(frozen=True)
class CudaBackend(Backend):
    target: Gpu
    spaces, function, suffix, runs_cuda = GPU_SPACES, Function, "cu", True

    def arrange(self, program: Program, facts: Facts, numbering: Numbering) -> Program:
        return fuse_horizontally(program)

    @property
    def matmul_fusions(self) -> Sequence[Restructuring]:
        return partial(join_gated, lambda _: ALWAYS), partial(fuse_prologue, partial(prologue_pays, self.target))

    @property
    def launch_fusions(self) -> Sequence[Alternatives]:
        return (partial(fuse_few_rows, remembering(partial(side_by_side_pays, self.target))),)

    @property
    def restructurings(self) -> Sequence[Restructuring]:
        gpu, limits = self.target, Limits(short=128, points=self.target.wave, line_bytes=LINE_BYTES, joins_rounds=True)
        return (
            partial(without_choices, Cuts(groups=1, unit=8)),
            partial(both_ways, gpu),
            by_ranks,
            partial(rfactor, limits),
        )

    def as_super_kernel(self, plan: Plan) -> Plan:
        kernels = ([kernel for _, kernel in group.cases] for group in plan.groups)
        return replace(plan, super_kernel=SuperKernelPlan.of(kernels, self.target))

    def print_module(self, plan: Plan) -> Module:
        gpu, shared, legend = self.target, plan.super_kernel, Legend(plan)
        inside = {k for k, x in enumerate(plan.launches) if shared and x is not shared.clear and not obstacle(x, gpu)}
        alone = {k: launch for k, launch in enumerate(plan.launches) if k not in inside}
        distinct, entries = _distinct(alone, lambda launch: PipelinePrinter(launch, gpu, legend).function())
        functions = {name: code.spelled(name, legend.header(launches)) for code, (name, launches) in distinct.items()}
        if shared:
            steps = {k: plan.launches[k] for k in sorted(inside) if plan.launches[k] is not shared.launch}
            functions[shared.launch.name] = print_super_kernel(shared, steps, legend)
            entries |= dict.fromkeys(inside, shared.launch.name)
        host = (SuperKernelDispatcher if shared else Dispatcher)(plan).emit()
        return Module(plan, cuda.prelude(plan), functions, tuple(entries[k] for k in sorted(entries)), host)

    def bundles(self, module: Module, workers: int) -> int:
        """NVRTC takes as long to start on a program as to compile a small kernel, so kernels go together."""
        return max(workers, sum(map(len, module.functions.values())) // _MAX_BUNDLE)

    def processor(self) -> llvm.Processor:
        return llvm.any_processor()

    def host_support(self, plan: Plan) -> tuple[bytes, ...]:
        return (step_table_code(),) if plan.super_kernel else ()


@dataclass(frozen=True)
class CpuBackend(Backend):
    target: Cpu
    spaces, function, suffix, runs_cuda = CPU_SPACES, HostFunction, "ll", False

    def arrange(self, program: Program, facts: Facts, numbering: Numbering) -> Program:
        return pack_weights(program, facts, self.target, numbering)

    @property
    def restructurings(self) -> Sequence[Restructuring]:
        limits = Limits(short=8 * self.target.lanes, points=self.target.grain)
        return partial(without_choices, Cuts(groups=4, unit=1)), partial(rfactor, limits)

    @property
    def matmul_fusions(self) -> Sequence[Restructuring]:
        return (partial(fuse_prologue, partial(cpu_prologue.prologue_pays, self.target)),)

    def print_module(self, plan: Plan) -> Module:
        distinct, entries = _distinct(dict(enumerate(plan.launches)), lambda x: print_cpu(x, _NAME, self.target))
        functions = {name: code.replace(_NAME, name) for code, (name, _) in distinct.items()}
        return Module(plan, "", functions, tuple(entries.values()), Dispatcher(plan).emit())

    def bundles(self, module: Module, workers: int) -> int:
        return len(module.functions)

    def processor(self) -> llvm.Processor:
        return llvm.this_processor()

    def host_support(self, plan: Plan) -> tuple[bytes, ...]:
        return (pool_code(),)


def backend_of(target: Target) -> Backend:
    return CudaBackend(target) if isinstance(target, Gpu) else CpuBackend(target)


def _distinct(
    launches: Mapping[int, Launch], printer: Callable[[Launch], Text]
) -> tuple[dict[Text, tuple[str, list[Launch]]], dict[int, str]]:
    """Each function's name and launches, by its code; and each launch's function. So equal code is compiled once."""
    functions, entries = dict[Text, tuple[str, list[Launch]]](), dict[int, str]()
    for k, launch in launches.items():
        entries[k], users = functions.setdefault(printer(launch), (f"{launch.name}_k{len(functions)}", []))
        users.append(launch)
    return functions, entries


@cache
def entry_code(on_cpu: bool) -> bytes:
    return llvm.compile_object(emit_entry(on_cpu), llvm.any_processor(), optimise=on_cpu, loops=False)


@cache
def pool_code() -> bytes:
    return llvm.compile_object(emit_pool(llvm.any_processor().triple), llvm.any_processor(), loops=False)


@cache
def step_table_code() -> bytes:
    """Unlike a dispatcher it loops, over all pairs of a table's arrays."""
    return llvm.compile_object(emit_add_step(), llvm.any_processor())
