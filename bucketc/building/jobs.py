"""One file's build. A job carries its input and its outcome carries the outputs, so that any machine can do it."""

from __future__ import annotations

import io
import json
import traceback
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bucketc import progress_bar
from bucketc.building import cuda_files
from bucketc.building.sources import read_definition
from bucketc.compiler import Maker
from bucketc.errors import BuildError, Error
from bucketc.ir.targets import Gpu, Target
from bucketc.runtime.cuda import nvrtc
from bucketc.runtime.cuda.device import AbsentGpu
from bucketc.runtime.devices import CpuDevice, Device
from bucketc.shipping.archive import as_json, digest
from bucketc.shipping.artifact import write_artifact
from bucketc.shipping.recipe import Recipe
from bucketc.shipping.stamp import STAMP
from bucketc.tuning.tuned import default_strategy


@dataclass(frozen=True)
class Settings:
    targets: tuple[Target, ...]
    dynamic_dims: Mapping[str, Any]
    strategy: object  # In place of a file's own.
    force: bool
    threads: int
    fallback: object = field(default_factory=default_strategy)  # Taken here, as a worker has another environment.
    stamp: str = STAMP


@dataclass(frozen=True)
class Job:
    path: Path
    contents: bytes | Mapping[str, str]  # For CUDA, the texts of the file and its headers.
    settings: Settings
    last_key: str | None  # That of the outputs that are there.


@dataclass(frozen=True)
class Outcome:
    """`key` stands for all that the outputs depend on. A file that has none has no key."""

    key: str | None = None
    outputs: Mapping[str, bytes] = field(default_factory=dict)  # By their endings. None are sent if up to date.
    dims: frozenset[str] = frozenset()
    warnings: tuple[str, ...] = ()
    failure: str | None = None


@progress_bar.hidden()
def run(job: Job) -> Outcome:
    try:
        if job.settings.stamp != STAMP:
            raise BuildError(f"the worker has {STAMP}, but the build was started with {job.settings.stamp}.")
        return _graphs(job, job.contents) if isinstance(job.contents, bytes) else _cuda(job, job.contents)
    except Error as error:
        return Outcome(failure=str(error))
    except Exception:
        return Outcome(failure=traceback.format_exc().rstrip())


def _graphs(job: Job, data: bytes) -> Outcome:
    """A Python or ONNX file is always read: only its graphs can tell whether something that it reads has changed."""
    settings, definition = job.settings, read_definition(job.path, data)
    if not definition.graphs:
        return Outcome()
    strategy = next(each for each in (settings.strategy, definition.strategy, settings.fallback) if each is not None)
    dims = frozenset(dim.name for graph in definition.graphs.values() for dim in graph.dims)
    with ThreadPoolExecutor(settings.threads) as pool:
        makers = {}
        for name, graph in definition.graphs.items():
            ending = ".bkc" if name == "graph" or len(definition.graphs) == 1 else f".{name}.bkc"
            recipe = Recipe.of(graph, definition.ranges_of(graph, settings.dynamic_dims), strategy)
            makers[ending] = Maker(recipe, pool, afresh=settings.force)
        # An artifact names source lines, which the cache's key leaves out.
        keys = {end: [*map(maker.key, settings.targets), maker.recipe.places] for end, maker in makers.items()}
        key = digest(as_json(keys))
        outputs, messages = {}, list[str]()
        for ending, maker in makers.items() if key != job.last_key else ():
            codes = [maker.code(_device(target, maker)) for target in settings.targets]
            write_artifact(file := io.BytesIO(), maker.recipe, codes)
            outputs[ending] = file.getvalue()
            messages += [message for code in codes for message in code.warnings]
    return Outcome(key, outputs, dims, tuple(messages))


def _device(target: Target, maker: Maker) -> Device:
    if not isinstance(target, Gpu):
        return CpuDevice()
    if not maker.cached(target):
        nvrtc.check_architecture(target)
    return AbsentGpu(target, "it is only being built.")


def _cuda(job: Job, texts: Mapping[str, str]) -> Outcome:
    gpus = {target.name: target for target in job.settings.targets if isinstance(target, Gpu)}
    if not gpus:
        raise BuildError("there is no GPU here to build CUDA for. Name one, as in --arch sm_90, or use --target cpu.")
    key = digest(as_json([STAMP, nvrtc.release(), nvrtc.include_folders(), list(gpus), texts]))
    outputs: dict[str, bytes] = {}
    for name, gpu in gpus.items() if key != job.last_key else ():
        cubin, entries = cuda_files.compile_file(texts, gpu)
        middle = f".{name}" * (len(gpus) > 1)
        outputs |= {f"{middle}.cubin": cubin, f"{middle}.json": f"{json.dumps(entries, indent=1)}\n".encode()}
    return Outcome(key, outputs)
