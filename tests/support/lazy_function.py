"""A function that builds and prints only the buckets that its calls reach.

Its dispatcher is the real one, with the if-chain over every condition. A bucket that no call has needed has no
launches, and the function is made again before a call that needs one.
"""

from dataclasses import dataclass, replace

import bucketc as bc
from bucketc.lower.buckets.partition import build_kernels, partition
from bucketc.lower.schedules.common.schedule import NoLaunch
from bucketc.lower.schedules.common.search_space import default_rules
from bucketc.machine_code import assemble
from bucketc.pipeline import Pipeline
from bucketc.runtime import arguments, reports
from bucketc.runtime.arrays.libraries import library_of

# A dispatcher takes about as long to make as this many buckets. Once the partial ones have cost half as much as all
# buckets would, the function is built whole. So is a small one from the start.
DISPATCHER_COST = 8


class StandIn(NoLaunch):
    label = "stand_in"


class LazyGroup:
    def __init__(self, workload, buckets):
        self.workload, self.buckets, self.built = workload, buckets, {}
        self.blank = build_kernels(workload, [each._replace(schedule=StandIn()) for each in buckets])

    def kernel(self, number):
        return build_kernels(self.workload, [self.buckets[number]]).cases[0][1]

    def build(self, number):
        if number not in self.built:
            self.built[number] = self.kernel(number)

    def so_far(self):
        cases = tuple((when, self.built.get(k, blank)) for k, (when, blank) in enumerate(self.blank.cases))
        return replace(self.blank, cases=cases, schedules=tuple(each.schedule for each in self.buckets))


class LazyPipeline(Pipeline):
    """It may be run many times, but finds the groups and their buckets once."""

    def __init__(self, graph, ranges, target):
        super().__init__(graph, ranges, target)
        self.program, self.lowered = super().to_versions(graph), {}

    def to_versions(self, graph):
        return self.program

    def to_kernels(self, group, policy):
        number = self.program.groups.index(group)
        if number not in self.lowered:
            space = self.backend.space(group, self.facts)
            self.lowered[number] = LazyGroup(space.group, partition(space.group, policy(space)))
        return self.lowered[number].so_far()


@dataclass
class LazyBucketStats:
    """Only a built kernel has a name, so asking for the name builds it."""

    group: int
    condition: str
    hits: int
    owner: LazyGroup
    number: int

    @property
    def kernel(self):
        return (self.owner.built.get(self.number) or self.owner.kernel(self.number)).name


class LazyFunction:
    """Whatever is not defined here, such as `module` and `verify`, builds every bucket first."""

    def __init__(self, graph, ranges, device, policy=default_rules):
        self._graph, self._device, self._policy = graph, device, policy
        self._pipeline = LazyPipeline(graph, ranges, device.target)
        self.outline = self._pipeline.to_plan(policy)  # All of the plan but its kernels.
        firsts = (group.repeat.first if group.repeat else k for k, group in enumerate(self.outline.groups))
        self._groups = [self._pipeline.lowered[k] for k in firsts]
        self._buckets = [(group, k) for group in self._groups for k in range(len(group.buckets))]
        self._builds = []  # Old ones stay alive, as their launches may still be waiting on a stream.

    def __call__(self, *arrays, out=None, **named):
        outs = out if isinstance(out, tuple | list) else [] if out is None else [out]
        if named or len(arrays) != len(self.outline.inputs) or any(each is None for each in outs):
            return self.whole()(*arrays, out=out, **named)
        fn = self._reaching(*arrays, *outs)
        results = fn(*arrays, out=out)
        hit = (bucket for bucket, hits in zip(self._buckets, fn._counters[1:], strict=True) if hits)
        assert all(k in group.built for group, k in hit), "the dispatcher and the conditions chose different buckets"
        return results

    def explain(self, *arrays, **sizes):
        is_plain = arrays and not sizes and len(arrays) == len(self.outline.inputs) and not isinstance(arrays[0], dict)
        return (self._reaching(*arrays) if is_plain else self.whole()).explain(*arrays, **sizes)

    def check(self):
        self._having([]).check()

    def stats(self):
        stats = self._having([]).stats()
        buckets = (
            LazyBucketStats(x.group, x.condition, x.hits, *bucket)
            for x, bucket in zip(stats.buckets, self._buckets, strict=True)
        )
        return replace(stats, buckets=tuple(buckets))

    def __getattr__(self, name):
        return getattr(self.whole(), name)

    def whole(self):
        return self._having(self._buckets)

    def _reaching(self, *arrays):
        plan, device = self.outline, self._device
        try:
            views = [library_of(array).view(array, device, 0) for array in arrays]
            dims = arguments.check(plan, views, device.code)
        except bc.Error:
            return self._having([])  # It is to refuse this call in its own way.
        values = reports.with_layouts(plan, dims, views)
        chosen = (reports.choose(group, values) for group in plan.groups)
        return self._having(list(zip(self._groups, chosen, strict=True)))

    def _having(self, buckets):
        if self._builds and all(k in group.built for group, k in buckets):
            return self._builds[-1]
        is_cheaper = 2 * DISPATCHER_COST * (len(self._builds) + 1) < len(set(self._buckets))
        for group, k in buckets if is_cheaper else self._buckets:
            group.build(k)
        pipeline, device = self._pipeline, self._device
        code = assemble(pipeline.to_module(pipeline.to_plan(self._policy)), pipeline.backend, device, None)
        fn = pipeline.backend.function(self._graph, code, device)
        for old in self._builds[-1:]:  # The hits and any unreported fault carry over.
            fn._counters[:], fn._fault, fn._program.fault = old._counters[:], old._fault, old._program.fault
        self._builds.append(fn)
        return fn
