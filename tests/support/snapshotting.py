"""Makes the text of every file in tests/snapshots. Run it, as `make snapshots` does, to write them."""

import dataclasses
import difflib
import enum
import functools
import importlib
import inspect
import pkgutil
import re
import zlib
from pathlib import Path

from llvmlite import ir
from support import snapshot_cases as cases
from support.snapshot_text import nested, rolled

import bucketc as bc
from bucketc.codegen.host.emitter import Emitter
from bucketc.codegen.host.entry import emit_entry
from bucketc.codegen.host.replay import Replayer, write_on_tape
from bucketc.codegen.host.step_table import emit_add_step
from bucketc.codegen.host.thread_pool import emit_pool
from bucketc.ir.streams import Streams
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.schedules.common.loops.loop_workload import LoopWorkload
from bucketc.lower.schedules.common.schedule import NoLaunch, Schedule
from bucketc.lower.schedules.cpu.cost_model import CpuMatmul
from bucketc.lower.schedules.gpu.custom_call import CustomWorkload
from bucketc.lower.schedules.gpu.matmul.tiling import Tiling
from bucketc.lower.schedules.registry import schedules_by_label
from bucketc.options import read_ranges
from bucketc.pipeline import Pipeline, generate
from bucketc.symbolic.conditions import ALWAYS

FOLDER = Path(__file__).parents[1] / "snapshots"
TARGETS = {
    "sm_80": Gpu.of(80),
    "sm_90": Gpu.of(90),
    "sse": Cpu.of([]),
    "avx2": Cpu.of(["avx2"]),
    "avx512": Cpu.of(["avx512f", "avx512bw", "avx512dq", "avx512vl"]),
    "amx": Cpu(64, 32, has_masks=True, has_amx=True, has_dot_products=True),
}

# The entry reads Python's objects, so its text holds only where they are laid out as in CPython 3.11 to 3.13.
FOREIGN = () if (object.__basicsize__, tuple.__basicsize__) == (16, 24) else ("host/entry.ll", "host/entry_gpu.diff")
KERNELS = {
    **{f"cuda/{name}.cu": case for name, case in cases.CUDA.items()},
    **{f"cpu/{name}.ll": case for name, case in cases.CPU.items()},
    "cuda/super_kernel.cu": cases.SUPER_KERNEL,
}


@functools.cache
def classes():
    """All that bucketc defines, wherever it does so. The importers are left out, as they would load PyTorch."""

    def modules(package):
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if not any(word in found.name for word in ("torch", "onnx", "__main__", "pictures")):
                yield (module := importlib.import_module(found.name))
                yield from modules(module) if found.ispkg else ()

    members = ((module, each) for module in modules(bc) for each in vars(module).values() if inspect.isclass(each))
    return list(dict.fromkeys(each for module, each in members if each.__module__ == module.__name__))


def schedule_classes():
    return [each for each in classes() if issubclass(each, Schedule) and "label" in vars(each)]


def make_schedule(target, name, *values):
    def read(value):
        if isinstance(value, tuple):
            return tuple(map(read, value))
        enums = (each for each in classes() if issubclass(each, enum.Enum) and value in each.__members__)
        return next(enums)[value] if isinstance(value, str) else value

    named = (each for each in schedule_classes() if each.__name__ == name)
    (kind,) = (each for each in named if dataclasses.fields(each)[0].type == type(target).__name__)
    return kind(target, *map(read, values))


class Unshown(NoLaunch):
    """It takes all other buckets, so that they need not be lowered."""

    label = "unshown"

    def legal_when(self, group):
        return ALWAYS


def takes(schedule, space):
    """Any loop schedule may be asked about any loops, whichever space lists it."""
    others = "Attention|Sort|Insertion|FirstItem|Segments|SideBySide|InOrder"
    is_loops = isinstance(space.group, LoopWorkload) and not re.search(others, type(schedule).__name__)
    return (is_loops and not isinstance(schedule, Tiling | CpuMatmul)) or type(schedule) in space.schedules


def compiled(case):
    """The module, and the workloads that it was made from."""
    graph = case.function if isinstance(case.function, bc.Graph) else bc.trace(case.function, *case.inputs)
    groups, schedules = [], case.schedule if isinstance(case.schedule, list) else [case.schedule]

    def rules(space):
        groups.append(space.group)
        if isinstance(space.group, CustomWorkload):
            return space.preferred()
        if space.group.fused.when.is_false:
            return [(ALWAYS, Unshown())]
        # A graph may have groups of other kinds beside the one that is shown.
        own = (make_schedule(space.target, *each) for each in schedules)
        return [(ALWAYS, each) for each in (*(x for x in own if takes(x, space)), Unshown())]

    ranges = {dim.name: (1, 4096) for dim in graph.dims} | (case.ranges or {})
    streams = Streams() if case is cases.SUPER_KERNEL else None
    return generate(graph, read_ranges(graph, ranges), TARGETS[case.target], rules, streams), groups


@functools.cache
def module_of(name):
    return compiled((KERNELS | cases.LONG)[name])


def llvm(text):
    return rolled(nested(text), ";")


def source_of(name):
    return "\n".join(module_of(name)[0].functions.values())


def kernels(name):
    source = source_of(name)
    assert source, f"the schedule of {name} is legal nowhere"
    return rolled(source, "//") if name.endswith(".cu") else llvm(source)


def headers():
    """What goes before the kernels. All start with the same header, which is shown once."""
    common, *longer = sorted({module_of(name)[0].prelude for name in KERNELS if name.endswith(".cu")}, key=len)
    return common + "".join(prelude.removeprefix(common) for prelude in longer)


def checksums(texts):
    assert all(texts.values()), "a schedule is legal nowhere"
    return "".join(f"{name}: {zlib.crc32(text.encode()):08x}\n" for name, text in texts.items())


def changes(before, after):
    lines = difflib.unified_diff(llvm(before).splitlines(), llvm(after).splitlines(), n=0, lineterm="")
    return "".join(f"{line}\n" for line in list(lines)[2:])


def fields_of(schedule):
    """Their values alone, which stay when a class or a field is renamed."""
    if dataclasses.is_dataclass(schedule):
        values = (getattr(schedule, field.name) for field in dataclasses.fields(schedule))
        return " ".join(fields_of(value) for value in values if not isinstance(value, Cpu | Gpu))
    if isinstance(schedule, tuple):
        return "/".join(map(fields_of, schedule))
    return schedule.name.lower() if isinstance(schedule, enum.Enum) else str(schedule)


def buckets(target):
    lines = []
    for title, (function, inputs, strategy) in cases.ORDINARY.items():
        graph = bc.trace(function, *inputs)
        ranges = {dim.name: (1, 1 << 15) for dim in graph.dims}
        policy = (strategy or bc.strategies.Auto()).policy(read_ranges(graph, ranges))
        for number, group in enumerate(
            Pipeline(graph, read_ranges(graph, ranges), TARGETS[target]).to_plan(policy).groups
        ):
            lines.append(f"\n{title}, group {number}")
            for (condition, kernel), schedule in zip(group.cases, group.schedules, strict=True):
                lines.append(f"  {kernel.name}({fields_of(schedule)}) if {condition}")
    return "\n".join([*lines, ""])[1:]


def labels():
    """Tuning files store these, so a change to a line breaks users' files. Lines may only be added."""
    kinds = schedules_by_label().items()
    return "".join(f"{label}({', '.join(x.name for x in dataclasses.fields(kind)[1:])})\n" for label, kind in kinds)


def replaying():
    module, plan = ir.Module("host"), compiled(cases.DISPATCHER)[0].plan
    code = Emitter(module, "call", 1)
    with Replayer(module, plan, Emitter(module, "launch", 12).function).taping(code, code.args[0]):
        write_on_tape(code, code.args[0], range(9), 0, 0)
    code.ret(0)
    return str(module)


SNAPSHOTS = {
    "labels.txt": labels,
    **{name: functools.partial(kernels, name) for name in KERNELS},
    "long_kernels.txt": lambda: checksums({name: source_of(name) for name in cases.LONG}),
    "cuda/headers.cuh": headers,
    "host/dispatcher.ll": lambda: llvm(compiled(cases.DISPATCHER)[0].host_ir),
    "host/dispatchers.txt": lambda: checksums({name: module_of(name)[0].host_ir for name in KERNELS}),
    "host/entry.ll": lambda: llvm(emit_entry(True)),
    "host/entry_gpu.diff": lambda: changes(emit_entry(True), emit_entry(False)),
    "host/pool.ll": lambda: llvm(emit_pool("x86_64-linux-gnu")),
    "host/pool_aarch64.diff": lambda: changes(*map(emit_pool, ("x86_64-linux-gnu", "aarch64-linux-gnu"))),
    "host/replay.ll": lambda: llvm(replaying()),
    "host/add_step.ll": lambda: llvm(emit_add_step()),
    **{f"buckets/{target}.txt": functools.partial(buckets, target) for target in ("sm_90", "avx512", "avx2")},
}


def stored():
    return {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*") if path.is_file()}


def renew():
    for name in stored() - SNAPSHOTS.keys():
        (FOLDER / name).unlink()
    for name in SNAPSHOTS.keys() - FOREIGN:
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(SNAPSHOTS[name](), encoding="utf-8")


if __name__ == "__main__":
    renew()
