"""`compile` and `load`: they find or make code for each device, and give a function that can be stored again."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache
from typing import IO, Any

from bucketc.collecting import without_full_collections
from bucketc.errors import ArgumentError
from bucketc.files import about, as_path
from bucketc.ir.graph.graph import Graph
from bucketc.ir.graph.nodes import Borrowed
from bucketc.ir.streams import Streams
from bucketc.ir.targets import Gpu, Target
from bucketc.options import DynamicDims, read_devices, read_executor
from bucketc.pipeline import compile_code, function_kind
from bucketc.runtime.devices import Device
from bucketc.runtime.function import Code, Function
from bucketc.shipping.artifact import Artifact, write_artifact
from bucketc.shipping.cache import Shelf
from bucketc.shipping.recipe import Recipe

Arch = str | Sequence[str] | None


def compile(
    graph: Graph,
    dynamic_dims: DynamicDims = None,
    *,
    target: str = "auto",
    arch: Arch = None,
    strategy: object = None,
    stream_fusion: bool = False,
    executor: Executor | None = None,
) -> Function:
    """Compile a graph for every shape in the declared ranges. All kernels are built before this returns.

    `dynamic_dims` maps a name to `(min, max)`, a `Dim`, or an int that fixes it. A name left out is any
    size from 0 up. `target` is "cuda", "cpu" or "auto". With `arch`, such as "sm_90", no GPU is needed.
    `strategy` is one from `bucketc.strategies`. With `stream_fusion`, kernels share a launch wherever they can.
    An `executor` compiles the kernels, in place of this machine's threads.
    """
    if not isinstance(stream_fusion, bool):
        raise ArgumentError(f"stream_fusion must be True or False, not {stream_fusion!r}.")
    recipe = Recipe.of(graph, dynamic_dims, strategy, Streams() if stream_fusion else None)
    return compile_recipe(recipe, target, arch, read_executor(executor))[0]


def compile_recipe(
    recipe: Recipe, target: str, arch: Arch, executor: Executor | None = None
) -> tuple[Function, list[Code]]:
    maker = Maker(recipe, executor)
    devices = read_devices(target, arch, lambda gpu: _fits(maker.cached(gpu.target), gpu), recipe.graph)
    codes = [maker.code(device) for device in devices]
    for message in (message for code in codes for message in code.warnings):
        warnings.warn(message, UserWarning, stacklevel=3)
    return _function(recipe, codes, devices[0]), codes


def load(path: str | os.PathLike[str], *, target: str = "auto", arch: str | None = None) -> Function:
    """The function that `fn.save` wrote. An artifact is code: load only what you trust.

    Where it has no code for this machine and this bucketc, its graph is compiled again, with a warning.
    `target` and `arch` are as in `compile`, but a function that was saved for the CPU alone stays there by default.
    """
    return load_with_notes(path, target, arch, {})[0]


def load_with_notes(
    path: str | os.PathLike[str], target: str, arch: str | None, lent: Mapping[str, Borrowed]
) -> tuple[Function, Mapping[str, Any]]:
    """The `lent` arrays stand in for the weights that were borrowed under their names, which are then not read."""
    with about(path := as_path(path), "read"):
        file = path.open("rb")
    with file, without_full_collections():
        artifact = Artifact.read(file, str(path), lent)
    return _opened(artifact, str(path), target, arch), artifact.notes


class Maker:
    """Code for one recipe, from the cache where it can be."""

    def __init__(self, recipe: Recipe, executor: Executor | None = None, afresh: bool = False) -> None:
        self.recipe, self._executor, self._shelf = recipe, executor, Shelf(recipe)
        afresh |= bool(os.environ.get("BUCKETC_DUMP"))  # Whoever asks for a dump wants the stages run.
        self.key, self.cached = self._shelf.key, cache((lambda _: None) if afresh else self._shelf.get)

    def code(self, device: Device) -> Code:
        if not (code := self.cached(device.target)):
            graph, signature, strategy = self.recipe.graph, self.recipe.signature, self.recipe.strategy
            policy = strategy.policy(signature.ranges)
            code = compile_code(graph, signature.all_ranges, device, policy, self._executor, self.recipe.streams)
            code = replace(code, warnings=tuple(strategy.review(code.module.plan)))
            self._shelf.put(code)
        return code


@dataclass(frozen=True)
class _Origin:
    recipe: Recipe
    codes: Sequence[Code]
    runs_here: bool

    def write(self, file: IO[bytes], notes: Mapping[str, Any]) -> None:
        write_artifact(file, self.recipe, self.codes, notes)

    def pickled(self) -> tuple[Any, ...]:
        self.write(file := io.BytesIO(), {})
        return _unpickle, (file.getvalue(), self.runs_here)


def _function(recipe: Recipe, codes: Sequence[Code], device: Device) -> Function:
    """The first code is the device's."""
    return function_kind(recipe.streams, device)(recipe.graph, codes[0], device, _Origin(recipe, codes, device.can_run))


def _unpickle(data: bytes, could_run: bool) -> Function:
    """A function that was compiled for GPUs elsewhere is not compiled again for the CPU on its way to them."""
    artifact = Artifact.read(io.BytesIO(data), "a pickled function")
    first = artifact.targets[0]
    gpus = [str(code.module.plan.target) for code in artifact.codes] or artifact.targets
    return _opened(artifact, "a pickled function", "cpu" if first == "cpu" else "auto", None if could_run else gpus)


def _opened(artifact: Artifact, name: str, target: str, arch: Arch) -> Function:
    def stored(device: Device) -> Code | None:
        return next((code for code in artifact.codes if _fits(code, device)), None)

    if target == "auto" and arch is None and set(artifact.targets) == {"cpu"}:
        target = "cpu"
    device = read_devices(target, arch, lambda gpu: stored(gpu) is not None)[0]
    if not (code := stored(device)):
        message = f"{name} is compiled again for {device.target}, as {_why_not(artifact, device)}."
        warnings.warn(message, RuntimeWarning, stacklevel=4)
        code = Maker(artifact.recipe).code(device)
    return _function(artifact.recipe, [code, *(other for other in artifact.codes if other is not code)], device)


def _fits(code: Code | None, device: Device) -> bool:
    return bool(code and _is_alike(code.module.plan.target, device.target) and not device.misfit(code.toolkit))


def _is_alike(a: Target, b: Target) -> bool:
    """Launches may overlap or not on the same GPU. Code for a CPU that can be loaded at all is right."""
    if isinstance(a, Gpu) and isinstance(b, Gpu):
        return a == replace(b, overlap_launches=a.overlap_launches)
    return a.name == b.name


def _why_not(artifact: Artifact, device: Device) -> str:
    if reason := dict(artifact.misfits).get(device.target.name):
        return reason
    for code in (code for code in artifact.codes if str(code.module.plan.target) == str(device.target)):
        return device.misfit(code.toolkit) or "its code needs larger clusters than this GPU has"
    held = [*(str(code.module.plan.target) for code in artifact.codes), *dict(artifact.misfits)]
    return f"it has code only for {', '.join(held) or 'nothing'}"
