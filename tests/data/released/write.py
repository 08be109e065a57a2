"""Wrote this folder, run from it under bucketc 0.1.0 (commit 8064305). Its files are never written again.

A tuning's schedules are not timed, but picked so that every kind appears and none is the default.
"""

import enum
import inspect
import pickle
import shutil
import tempfile
from pathlib import Path

import programs

import bucketc as bc
import bucketc.torch_backend
from bucketc.ir.facts import Interval
from bucketc.ir.signature import Signature
from bucketc.ir.targets import Cpu, Gpu
from bucketc.lower.defaults import default_rules
from bucketc.lower.strategies.menu import Menu, label
from bucketc.options import read_ranges
from bucketc.pipeline import fused_groups
from bucketc.tuning import store

MEMBERS = {
    "graph": "to_json",
    "spec": "shape dtype",
    "dim": "min max multiple_of",
    "tensor": "shape dtype ndim size device T mT reshape astype __array_namespace__",
    "fn": "explain stats check verify save target module module.groups module.device_source module.host_ir",
    "stats": "calls buckets",
    "bucket": "group kernel condition hits",
    "group": "buckets",
    "kernel": "name launches",
    "verified": "calls reached unreached",
    "log": "write split dims total",
    "tuned": "path",
    "report": "rows measured to_csv plot_edges plot_buckets plot_times plot_kernels",
    "bucketc": "__version__ Graph.from_json ShapeLog.read ShapeLog.record torch_backend.check",
}


def kinds_on(menu, span):
    """One schedule for each class and each mix of its enums, that is legal at every size and not a default."""
    group, defaults, found = menu.group, {each for _, each in default_rules(menu.group, menu.target)}, {}
    for schedule, limits in zip(menu.schedules[span], menu._limits[span], strict=True):
        is_legal = all(group.facts.bounds(size).meet(each) == group.facts.bounds(size) for size, each in limits.items())
        fields = vars(schedule)
        if is_legal and schedule not in defaults and fields.get("tile_m", 0) * fields.get("tile_n", 0) <= 64 * 64:
            found[type(schedule), *(each for each in fields.values() if isinstance(each, enum.Enum))] = label(schedule)
    return list(found.values())


def groups_of(program, target):
    graph = program.graph()
    return fused_groups(graph, Signature.of(graph, read_ranges(graph, program.ranges)).facts, target).values()


def entry(group, target):
    menu = Menu(group, target)
    kinds = [each for span in menu.spans if (each := kinds_on(menu, span))]
    size = next(size for size in menu.coordinates if str(size) == "R")
    regions = [
        store.StoredRegion({str(size): Interval(8 * k + 1, 8 * k + 8)}, tuple(each[k % len(each)] for each in kinds))
        for k in range(min(max(map(len, kinds)), 8))
    ]
    return store.Key.of(group, target), store.Entry(regions, {((str(size), 8),): {regions[0].schedules[0]: 1.5}})


def api(objects):
    def line(name, value):
        signature = inspect.signature(value) if callable(value) and value is not bc.Error else None
        if signature is None or name in ("fn", "bucketc.Function", "bucketc.Array", "bucketc.Graph"):
            return name
        plain = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        return name + str(inspect.Signature(plain)) * (not name.endswith("SuperKernel"))

    names = [f"{module.__name__}.{name}" for module in (bc, bc.strategies, bc.superkernel) for name in module.__all__]
    names += [f"{owner}.{name}" for owner, members in MEMBERS.items() for name in members.split()]
    return "".join(f"{line(name, eval(name, objects))}\n" for name in dict.fromkeys(names))


graph, ranges, strategies = programs.scaled_graph(), programs.RANGES, programs.strategies()
for target, name in ((Cpu.of([]), "tuning_cpu.json"), (Gpu.of(90), "tuning_sm_90.json")):
    entries = [entry(group, target) for each in programs.TUNED.values() for group in groups_of(each, target)]
    store.merge(Path(name), dict(entries))
    Path(f"{name}.lock").unlink()

scan = programs.TUNED["scan"]
for name, options in {"cpu": {"target": "cpu"}, "sm_90": {"arch": "sm_90"}}.items():
    tuned = bc.strategies.Tuned(f"tuning_{name}.json")
    bc.compile(scan.graph(), scan.ranges, strategy=tuned, **options).save(f"tuned_{name}.bkc")
(plain := bc.compile(graph, ranges, target="cpu")).save("plain.bkc")
bc.compile(graph, ranges, arch="sm_90", strategy=strategies["Pinned"]).save("Pinned.bkc")
for name in ("Edges", "Fitted"):
    bc.compile(graph, ranges, target="cpu", strategy=strategies[name]).save(f"{name}.bkc")
with tempfile.TemporaryDirectory() as folder:
    bc.superkernel.compile(programs.STREAMS, folder, "sm_90")
    for name in ("super_kernel.bkc", "super_kernel.json"):
        shutil.copyfile(Path(folder, name), name)
for suffix in ("csv", "tsv", "jsonl"):
    bc.ShapeLog(programs.LOG).write(f"log.{suffix}")

objects = programs.public_objects(Path())
Path("api.txt").write_text(api({"bucketc": bucketc, **objects}))
pickles = {
    **strategies,
    "Tuned": objects["tuned"],
    "timed": bc.tune(graph, programs.LOG, ranges, target="cpu", path="timed.json", time_limit_s=20, progress=False),
    "Function": plain,
    "SuperKernel": bc.superkernel.compile(programs.STREAMS, target="cpu"),
    "Graph": bc.trace(programs.mixed, bc.Spec(("M", 4), "float32"), bc.Spec((2,), "int64")),
    "custom": bc.trace(bc.register_op("AddOne")(programs.AddOne), bc.Spec((32,), "float32")),
    "Spec": bc.Spec(("past + seq", "N // 2", 3), "bfloat16"),
    "Dim": bc.Dim(8, 64, 8),
    "ShapeLog": objects["log"],
    "dtype": bc.bfloat16,
    "softmax": bc.softmax,
    **{name: objects[name] for name in ("stats", "verified")},
}
Path("timed.json.lock").unlink()
Path("pickles").mkdir()
for name, value in pickles.items():
    Path(f"pickles/{name}.pickle").write_bytes(pickle.dumps(value))
