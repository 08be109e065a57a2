"""Many operations, streams and events in one launch. docs/superkernels.md describes it."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from bucketc.compiler import Arch, compile_recipe
from bucketc.errors import ArgumentError, OptionError
from bucketc.files import as_path
from bucketc.options import DynamicDims
from bucketc.runtime.super_kernel import SuperKernel
from bucketc.shipping.recipe import Recipe
from bucketc.superkernel.entries import read_entries
from bucketc.superkernel.tracing import trace_entries
from bucketc.superkernel.writing import write_outputs

__all__ = ["SuperKernel", "compile"]


def compile(
    graph_info: Sequence[Mapping[str, Any]] | str | os.PathLike[str],
    out_dir: str | os.PathLike[str] | None = None,
    arch: Arch = None,
    options: str = "",
    *,
    target: str = "auto",
    dynamic_dims: DynamicDims = None,
) -> SuperKernel:
    """Compile a list of operations and events, or a JSON file of one. The result writes its outputs in place.

    `options` is "stream-fusion=1", for all streams in one launch, or "stream-fusion=0", for CUDA streams.
    With `out_dir` it also writes the cubin, a description and an artifact. The rest is as in `bucketc.compile`.
    """
    is_fused, folder = _read_options(options), None if out_dir is None else as_path(out_dir)
    graph, streams = trace_entries(read_entries(graph_info), is_fused)
    fn, codes = compile_recipe(Recipe.of(graph, dynamic_dims, None, streams), target, arch)
    assert isinstance(fn, SuperKernel)
    if folder is not None:
        write_outputs(fn, codes, folder)
    return fn


def _read_options(options: object) -> bool:
    """Whether the streams are fused."""
    if not isinstance(options, str):
        raise ArgumentError(f'options must be text such as "stream-fusion=0", not {options!r}.')
    values = set()
    for option in re.findall(r"[^\s,:;]+", re.sub(r"\s*=\s*", "=", options)):
        if option not in ("stream-fusion=0", "stream-fusion=1"):
            raise OptionError(f"the option {option!r} is unknown. There are stream-fusion=1 and stream-fusion=0.")
        values.add(option[-1])
    if len(values) > 1:
        raise OptionError("stream-fusion cannot be both 0 and 1.")
    return "0" not in values
