"""The compiler's passes, in order. Each takes one printable form to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from bucketc import progress_bar
from bucketc.backends import backend_of
from bucketc.collecting import without_full_collections
from bucketc.errors import SharedMemoryError, UnsupportedError
from bucketc.ir.graph.custom import crowded, for_target, has_custom
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.origins import Origins
from bucketc.ir.plan import Group, Module, Plan, Slot
from bucketc.ir.signature import Signature
from bucketc.ir.streams import NO_STAGES, Streams
from bucketc.ir.targets import Target
from bucketc.lower.buckets.partition import build_kernels, partition
from bucketc.lower.fusion.fuse import Numbering, fuse
from bucketc.lower.fusion.groups import AnyGroup, Program
from bucketc.lower.fusion.horizontal import with_horizontal_fusion
from bucketc.lower.fusion.memory_plan import assign_slots, in_place_pairs, plan_stages, share_slots
from bucketc.lower.fusion.repeats import find_repeats, once_each
from bucketc.lower.passes.assume_requirements import assume_requirements
from bucketc.lower.passes.constant_folding import fold_constants
from bucketc.lower.passes.decompose import decompose
from bucketc.lower.passes.grouped_matmuls import group_matmuls
from bucketc.lower.passes.integer_matmuls import integer_matmuls
from bucketc.lower.passes.join_matmuls import join_matmuls
from bucketc.lower.passes.join_measures import join_measures
from bucketc.lower.passes.number_nodes import number_nodes
from bucketc.lower.passes.pass_by_value import pass_by_value
from bucketc.lower.passes.prepare_attention import prepare_attention
from bucketc.lower.passes.simplify import simplify
from bucketc.lower.passes.store_operands import store_operands
from bucketc.lower.restructure.versions import Restructurings, add_versions, bytes_needed
from bucketc.lower.schedules.common.search_space import Policy, Space, default_rules
from bucketc.machine_code import assemble
from bucketc.observing import Observer
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Code, Function
from bucketc.runtime.super_kernel import SuperKernel
from bucketc.symbolic.ranges import Dim
from bucketc.symbolic.sizes import Atom


class Pipeline:
    """One compile of a graph for a target."""

    def __init__(self, graph: Graph, ranges: Mapping[Atom, Dim], target: Target) -> None:
        self.graph, self.signature, self.backend = graph, Signature.of(graph, ranges), backend_of(target)
        self.facts, self.numbering, self.after = self.signature.facts, Numbering(), Observer(target)

    def to_groups(self, graph: Graph) -> Program:
        after, facts, backend = self.after, self.facts, self.backend
        graph = after("trace", graph)
        graph = after("select_custom", for_target(graph, backend.runs_cuda))
        graph = after("join_measures", join_measures(graph, self.signature.stages))
        graph = after("assume_requirements", assume_requirements(graph, self.signature.requirements, facts))
        graph = after("simplify", simplify(graph, facts))
        graph = after("integer_matmuls", integer_matmuls(graph, facts, backend.target))
        graph = after("fold_constants", fold_constants(graph))
        graph = after("join_matmuls", join_matmuls(graph))
        graph = after("group_matmuls", group_matmuls(graph, facts))
        graph = after("prepare_attention", prepare_attention(graph, facts, backend.runs_cuda))
        graph = after("decompose", decompose(graph, backend.runs_cuda))
        graph = after("simplify_again", simplify(graph, facts))
        graph = after("pass_by_value", pass_by_value(graph))
        graph = after("store_operands", store_operands(graph, backend.runs_cuda))
        program = after("fuse", fuse(graph, self.numbering))
        return after("arrange", backend.arrange(program, facts, self.numbering))

    def to_versions(self, graph: Graph) -> Program:
        """The groups, with those beside them that do the same work better at some sizes."""
        backend = self.backend
        restructurings = Restructurings(backend.matmul_fusions, backend.restructurings, backend.launch_fusions)
        return self.after("versions", add_versions(self.to_groups(graph), restructurings, self.facts, self.numbering))

    def to_kernels(self, group: AnyGroup, policy: Policy) -> Group:
        try:
            space = self.backend.space(group, self.facts)
            buckets = partition(space.group, policy(space))
            return build_kernels(space.group, buckets)
        except UnsupportedError as error:
            origins = Origins.of(self.graph.nodes[k] for k in _sources(group))
            raise UnsupportedError(f"cannot compile {origins}: {error}") from error

    def to_plan(self, policy: Policy) -> Plan:
        program = self.to_versions(number_nodes(self.graph))
        progress_bar.stage("choosing buckets")
        groups = once_each(program.groups, partial(self.to_kernels, policy=policy))
        groups = with_horizontal_fusion(groups, program.horizontal_fusions)
        slots = assign_slots(program, self.signature.all_ranges, bytes_needed(program, groups, self.facts))
        plan = replace(self._plan([program], groups, slots), horizontal_fusions=program.horizontal_fusions)
        return self.after("buckets", replace(plan, several_stages=plan_stages(program, slots)))

    def to_super_kernel(self, policy: Policy, streams: Streams) -> Plan:
        """Each of a list of operations is a program of its own, as the caller may give any two the same memory.

        No group repeats another, as a step names its arrays by its launch.
        """
        if self.signature.stages:
            raise UnsupportedError(NO_STAGES)
        programs = [self.to_groups(graph) for graph in streams.graphs(number_nodes(self.graph))]
        every = [group for program in programs for group in program.groups]
        progress_bar.stage("choosing buckets")
        groups = [self.to_kernels(group, lambda space: space.in_super_kernel(policy)) for group in every]
        slots = share_slots(programs, [each.stream for each in streams.operations] or [0], self.signature.all_ranges)
        plan = replace(self._plan(programs, groups, slots), streams=streams)
        return self.after("buckets", self.backend.as_super_kernel(plan))

    def to_module(self, plan: Plan) -> Module:
        progress_bar.stage("generating code")
        module = self.backend.print_module(plan)
        self.after(f"device.{self.backend.suffix}", module.device_source)
        self.after("host.ll", module.host_ir)
        return module

    def _plan(self, programs: Sequence[Program], groups: Sequence[Group], slots: tuple[Slot, ...]) -> Plan:
        return Plan(
            target=self.backend.target,
            graph=self.graph,
            signature=self.signature,
            inputs=tuple(buffer for program in programs for buffer in program.inputs),
            outputs=tuple(buffer for program in programs for buffer in program.outputs),
            constants={buffer: data for program in programs for buffer, data in program.constants.items()},
            slots=slots,
            in_place=frozenset(pair for program in programs for pair in in_place_pairs(program)),
            shapes=tuple(dict.fromkeys(node.shape for node in self.graph.nodes)),
            derived=tuple(dict.fromkeys(map(self.facts.simplify, self.graph.sizes))),
            groups=tuple(groups),
            sources=tuple(_sources(group) for program in programs for group in program.groups),
            returns_tuple=self.graph.returns_tuple,
            checks=tuple(self.numbering.checks),
            group_counts=tuple(len(program.groups) for program in programs),
        )


def _sources(group: AnyGroup) -> tuple[int, ...]:
    return tuple(sorted({each.number for each in group.provenance}))


@without_full_collections()
def generate(
    graph: Graph,
    ranges: Mapping[Atom, Dim],
    target: Target,
    policy: Policy = default_rules,
    streams: Streams | None = None,
) -> Module:
    """The text of the kernels and of the dispatcher."""
    pipeline = Pipeline(graph, ranges, target)
    return pipeline.to_module(pipeline.to_super_kernel(policy, streams) if streams else pipeline.to_plan(policy))


@progress_bar.shown("optimising the graph")
def compile_code(
    graph: Graph,
    ranges: Mapping[Atom, Dim],
    device: Device,
    policy: Policy,
    executor: Executor | None = None,
    streams: Streams | None = None,
) -> Code:
    target = device.target
    try:
        return assemble(generate(graph, ranges, target, policy, streams), backend_of(target), device, executor)
    except SharedMemoryError:  # Only NVRTC knows how much users' functions declare, so they leave the super kernel.
        if not streams:
            raise
        return assemble(generate(crowded(graph), ranges, target, policy, streams), backend_of(target), device, executor)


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
    return SuperKernel if streams and streams.operations else backend_of(device.target).function


def search_spaces(graph: Graph, ranges: Mapping[Atom, Dim], target: Target) -> dict[int, Space]:
    """By number, those of the groups that repeat no earlier one. A user's kernel cannot be left out of a timing, so a
    graph with one is refused."""
    pipeline = Pipeline(graph, ranges, target)
    if has_custom(graph) and pipeline.backend.runs_cuda:
        raise UnsupportedError("a graph with an operation in CUDA cannot be tuned. Tune the work around it by itself.")
    groups = pipeline.to_versions(graph).groups
    repeats = find_repeats(groups)
    return {k: pipeline.backend.space(group, pipeline.facts) for k, group in enumerate(groups) if k not in repeats}
