"""The compiler's stages, in order."""

from __future__ import annotations

import heapq
import itertools
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path

from bucketc.codegen import cuda
from bucketc.codegen.cpu import print_cpu
from bucketc.codegen.cuda.super_kernel import print_super_kernel
from bucketc.codegen.host.dispatcher import Dispatcher
from bucketc.codegen.host.entry import emit_entry
from bucketc.codegen.host.step_table import emit_add_step
from bucketc.codegen.host.super_kernel import SuperKernelDispatcher
from bucketc.codegen.host.thread_pool import emit_pool
from bucketc.errors import OptionError, SharedMemoryError, UnsupportedError
from bucketc.ir.graph.custom import crowded, for_target, has_custom
from bucketc.ir.graph.nodes import Graph
from bucketc.ir.kernel.statements import Launch
from bucketc.ir.plan import Group, Module, Plan
from bucketc.ir.signature import Signature
from bucketc.ir.streams import Streams
from bucketc.ir.super_kernel import SuperKernelPlan, obstacle
from bucketc.ir.targets import Gpu, Target
from bucketc.lower.buckets.partition import Policy, WithAttention, bucket_lower
from bucketc.lower.fusion.fuse import Numbering, fuse
from bucketc.lower.fusion.groups import AnyGroup, AttentionGroup, LoopGroup, Program
from bucketc.lower.fusion.horizontal import fuse_horizontally, with_horizontal_fusion
from bucketc.lower.fusion.memory_plan import assign_slots, in_place_pairs
from bucketc.lower.fusion.repeats import find_repeats
from bucketc.lower.passes.constant_folding import fold_constants
from bucketc.lower.passes.decompose import decompose
from bucketc.lower.passes.join_matmuls import join_matmuls
from bucketc.lower.passes.simplify import simplify
from bucketc.lower.passes.store_operands import store_operands
from bucketc.lower.schedules.common.attention_workload import AttentionWorkload
from bucketc.lower.schedules.common.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.matmul_workload import loop_workload_of
from bucketc.lower.schedules.cpu.matmul.pack_weights import pack_weights
from bucketc.lower.schedules.gpu.attention.space import attention_rules
from bucketc.lower.schedules.gpu.custom_call import lower_custom
from bucketc.lower.schedules.gpu.defaults import default_rules
from bucketc.lower.schedules.gpu.super_kernel import for_steps, share_slots
from bucketc.runtime import llvm
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Code, Function
from bucketc.runtime.host_function import HostFunction
from bucketc.runtime.super_kernel import SuperKernel
from bucketc.runtime.thread_pool import usable_cores
from bucketc.symbolic.facts import Facts
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom

Dump = Callable[[str, object], None]

_NAME = "bucketc_kernel"
_MAX_WORKERS = 12  # Past this, bundles are so small that starting NVRTC is much of their cost.
_MAX_BUNDLE = 1 << 18  # Characters of source. The compiler holds a whole bundle in memory.
_dumps = itertools.count()


def build(
    graph: Graph,
    ranges: Mapping[Atom, Dim],
    device: Device,
    policy: Policy = default_rules,
    executor: Executor | None = None,
    streams: Streams | None = None,
) -> Function:
    """A function that is neither cached nor stored."""
    return function_kind(streams, device)(graph, compile_code(graph, ranges, device, policy, executor, streams), device)


def function_kind(streams: Streams | None, device: Device) -> type[Function]:
    if streams and streams.operations:
        return SuperKernel
    return Function if isinstance(device.target, Gpu) else HostFunction


def compile_code(
    graph: Graph,
    ranges: Mapping[Atom, Dim],
    device: Device,
    policy: Policy,
    executor: Executor | None = None,
    streams: Streams | None = None,
) -> Code:
    try:
        return _compile(graph, ranges, device, policy, executor, streams)
    except SharedMemoryError:  # Only the compiler knows how much users' functions declare.
        if not streams:
            raise
        return _compile(crowded(graph), ranges, device, policy, executor, streams)


def _compile(
    graph: Graph,
    ranges: Mapping[Atom, Dim],
    device: Device,
    policy: Policy,
    executor: Executor | None,
    streams: Streams | None,
) -> Code:
    dump, on_gpu = _dumper(device.target), isinstance(device.target, Gpu)
    module = split(lower(graph, ranges, device.target, policy, dump, streams))
    dump("5-device.cu" if on_gpu else "5-device.ll", module.device_source)
    dump("6-host.ll", module.host_ir)
    workers = min(getattr(executor, "_max_workers", _MAX_WORKERS) if executor else usable_cores(), _MAX_WORKERS)
    # NVRTC takes as long to start on a program as to compile a small kernel, so CUDA kernels go together.
    count = max(workers, sum(map(len, module.functions.values())) // _MAX_BUNDLE) if on_gpu else len(module.functions)
    compiler = device.compiler() if executor else device.compile
    with nullcontext(executor) if executor else ThreadPoolExecutor(workers) as pool:
        jobs = {names: pool.submit(compiler, module.source_of(names)) for names in _bundles(module.functions, count)}
        try:
            host, entry = llvm.compile_host(module.host_ir), entry_code(not on_gpu)
            helpers = (batching_code(),) if module.plan.super_kernel else () if on_gpu else (pool_code(),)
            binaries = {names: job.result() for names, job in jobs.items()}
        finally:
            for job in (job for job in jobs.values() if not job.done()):
                job.cancel()
    processor = llvm.any_processor() if on_gpu else llvm.this_processor()
    return Code(module, binaries, (host, *helpers), entry, processor, toolkit=device.toolkit())


@cache
def entry_code(on_cpu: bool) -> bytes:
    return llvm.compile_object(emit_entry(on_cpu), llvm.any_processor(), optimise=on_cpu, loops=False)


@cache
def pool_code() -> bytes:
    return llvm.compile_object(emit_pool(llvm.any_processor().triple), llvm.any_processor(), loops=False)


@cache
def batching_code() -> bytes:
    """Unlike a dispatcher it loops, over all pairs of a table's arrays."""
    return llvm.compile_object(emit_add_step(), llvm.any_processor())


def fused_groups(graph: Graph, facts: Facts, target: Target) -> dict[int, LoopWorkload]:
    """By number, those that strategies apply to and that repeat no earlier one. A user's kernel cannot be left out
    of a timing, so a graph with one is refused."""
    if has_custom(graph) and isinstance(target, Gpu):
        raise UnsupportedError("a graph with an operation in CUDA cannot be tuned. Tune the work around it by itself.")
    program = _program(graph, facts, target, Numbering(), lambda name, form: None)
    repeats = find_repeats(program.groups)
    firsts = ((number, fused) for number, fused in enumerate(program.groups) if number not in repeats)
    return {number: loop_workload_of(fused, facts) for number, fused in firsts if isinstance(fused, LoopGroup)}


def _program(graph: Graph, facts: Facts, target: Target, numbering: Numbering, dump: Dump) -> Program:
    dump("1-traced.txt", graph)
    graph = for_target(graph, runs_cuda=isinstance(target, Gpu))
    graph = join_matmuls(fold_constants(simplify(graph, facts)))
    graph = store_operands(simplify(decompose(graph), facts), isinstance(target, Gpu))
    dump("2-simplified.txt", graph)
    program = fuse(graph, numbering)
    program = fuse_horizontally(program) if isinstance(target, Gpu) else pack_weights(program, facts, target, numbering)
    dump("3-fused.txt", program)
    return program


def lower(
    graph: Graph, ranges: Mapping[Atom, Dim], target: Target, policy: Policy, dump: Dump, streams: Streams | None = None
) -> Plan:
    """Each of a list of operations is a program of its own, as the caller may give any two the same memory."""
    signature, numbering = Signature.of(graph, ranges), Numbering()
    facts, operations = signature.facts, streams.operations if streams else ()
    attending = policy.attention if isinstance(policy, WithAttention) else attention_rules
    policy = for_steps(policy) if streams else policy
    graphs = streams.graphs(graph) if streams and operations else [graph]
    programs = [_program(each, facts, target, numbering, dump) for each in graphs]

    def in_buckets(fused: AnyGroup) -> Group:
        if isinstance(fused, AttentionGroup):
            return bucket_lower(heads := AttentionWorkload(fused, facts), attending(heads, target))
        if isinstance(fused, LoopGroup):
            return bucket_lower(group := loop_workload_of(fused, facts), policy(group, target))
        assert isinstance(target, Gpu)
        return lower_custom(fused, facts, target)

    every, groups = [fused for program in programs for fused in program.groups], list[Group]()
    repeats = {} if streams else find_repeats(every)  # A step of a super kernel names its arrays by its launch.
    for number, fused in enumerate(every):
        repeat = repeats.get(number)
        groups.append(replace(groups[repeat.first], repeat=repeat) if repeat else in_buckets(fused))
    families = () if streams else programs[0].families
    kernels = ([kernel for _, kernel in group.cases] for group in groups)
    plan = Plan(
        target=target,
        signature=signature,
        inputs=tuple(buffer for program in programs for buffer in program.inputs),
        outputs=tuple(buffer for program in programs for buffer in program.outputs),
        constants={buffer: data for program in programs for buffer, data in program.constants.items()},
        slots=share_slots(list(map(assign_slots, programs)), [each.stream for each in operations] or [0]),
        in_place=frozenset(pair for program in programs for pair in in_place_pairs(program)),
        shapes=tuple(dict.fromkeys(node.shape for node in graph.nodes)),
        derived=tuple(dict.fromkeys(map(facts.simplify, graph.sizes))),
        groups=tuple(with_horizontal_fusion(groups, families)),
        returns_tuple=graph.returns_tuple,
        checks=tuple(numbering.checks),
        streams=streams,
        group_counts=tuple(len(program.groups) for program in programs),
        super_kernel=SuperKernelPlan.of(kernels, target) if streams and isinstance(target, Gpu) else None,
        families=families,
    )
    dump("4-buckets.txt", plan)
    return plan


def split(plan: Plan) -> Module:
    """Print the device part and the host part. Launches with the same text become one function."""
    target, super_kernel = plan.target, plan.super_kernel
    names: dict[str, str] = {}
    entries, steps = [], dict[int, Launch]()
    for number, launch in enumerate(plan.launches):
        if super_kernel and launch is not super_kernel.clear and not obstacle(launch, super_kernel.gpu):
            steps |= {} if launch is super_kernel.launch else {number: launch}
            entries.append(super_kernel.launch.name)
            continue
        source = cuda.print_cuda(launch, _NAME, target) if isinstance(target, Gpu) else print_cpu(launch, _NAME, target)
        entries.append(names.setdefault(source, f"{launch.name}_k{len(names)}"))
    functions = {name: source.replace(_NAME, name) for source, name in names.items()}
    functions |= {super_kernel.launch.name: print_super_kernel(super_kernel, steps)} if super_kernel else {}
    prelude = cuda.prelude(plan) if isinstance(target, Gpu) else ""
    return Module(
        plan, prelude, functions, tuple(entries), (SuperKernelDispatcher if super_kernel else Dispatcher)(plan).emit()
    )


def _bundles(functions: Mapping[str, str], count: int) -> list[tuple[str, ...]]:
    """The functions' names, in at most `count` bundles with about as much source each."""
    bundles: list[tuple[int, tuple[str, ...]]] = [(0, ())] * count
    for name in sorted(functions, key=lambda name: -len(functions[name])):
        length, names = bundles[0]
        heapq.heapreplace(bundles, (length + len(functions[name]), (*names, name)))
    return [names for _, names in sorted(bundles, reverse=True) if names]


def _dumper(target: Target) -> Dump:
    """With BUCKETC_DUMP set, each compile writes its stages to a new folder in that one."""
    root = os.environ.get("BUCKETC_DUMP")
    if not root:
        return lambda name, form: None
    folder = Path(root, f"{os.getpid()}-{next(_dumps)}-{target.name}")

    def dump(name: str, form: object) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("a", encoding="utf-8") as file:  # Each of a list's operations adds its own.
                file.write(f"{form}\n")
        except OSError as error:
            raise OptionError(f"cannot write to BUCKETC_DUMP={root}: {error}.") from error

    return dump
