"""Finds the files to build, and reads the graphs in them."""

from __future__ import annotations

import json
import os
import sys
import traceback
import types
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bucketc.errors import ArgumentError, BuildError, MissingFileError, OptionError
from bucketc.forking import Lock
from bucketc.importing.onnx import from_onnx_bytes
from bucketc.ir.graph import graph_json
from bucketc.ir.graph.graph import Graph

SUFFIXES = (".json", ".onnx", ".py", ".cu")
_MODULE = "bucketc_source"
_running = Lock()  # The import path is the whole process's.


@dataclass(frozen=True)
class Source:
    path: Path
    stem: Path  # Its outputs' place in the folder of outputs, without their endings.
    is_named: bool  # As opposed to found in a folder, where other files may lie too.


def find(paths: Sequence[Path], out_dir: Path) -> list[Source]:
    found: dict[Path, Source] = {}
    for root in paths:
        if root.is_dir():
            own = [Source(path, path.relative_to(root).with_suffix(""), False) for path in _walk(root, out_dir)]
        elif not root.exists():
            raise MissingFileError(f"there is no file or folder {root}.")
        elif root.suffix.lower() not in SUFFIXES:
            raise OptionError(f"cannot build {root}: its name must end in {', '.join(SUFFIXES)}.")
        else:
            own = [Source(root, Path(root.stem), True)]
        found = {source.path.resolve(): source for source in own} | found
    return sorted(found.values(), key=lambda source: source.path)


def _walk(root: Path, out_dir: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        inner = (Path(folder, name) for name in folders if not name.startswith(".") and name != "__pycache__")
        folders[:] = [each.name for each in inner if each.resolve() != out_dir.resolve() and not _is_environment(each)]
        files = (Path(folder, name) for name in names if not name.startswith("."))
        yield from (path for path in files if path.suffix.lower() in SUFFIXES and path.is_file())


def _is_environment(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg")


@dataclass(frozen=True)
class Definition:
    """The graphs of a file by name, and the options that it sets for them."""

    graphs: Mapping[str, Graph]
    dynamic_dims: Mapping[str, Any]
    strategy: object = None

    def ranges_of(self, graph: Graph, given: Mapping[str, Any]) -> dict[str, Any]:
        names = {dim.name for dim in graph.dims}
        return {name: each for name, each in {**self.dynamic_dims, **given}.items() if name in names}


def read_definition(path: Path, data: bytes) -> Definition:
    """JSON that is no graph defines none. A Python file is run."""
    if path.suffix.lower() == ".py":
        return _of_names(_run(path, data))
    if path.suffix.lower() == ".onnx":
        return Definition({"graph": from_onnx_bytes(data, path)}, {})
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        document = {"format": graph_json.FORMAT}  # The graph's reader says what is wrong with it.
    is_graph = isinstance(document, dict) and document.get("format") == graph_json.FORMAT
    return Definition({"graph": Graph.from_json(data)} if is_graph else {}, {})


def _of_names(names: Mapping[str, Any]) -> Definition:
    graphs = {name: each for name, each in names.items() if isinstance(each, Graph) and not name.startswith("_")}
    ranges = names.get("dynamic_dims") or {}
    if graphs and not isinstance(ranges, Mapping):
        raise ArgumentError(f"dynamic_dims must be a mapping such as {{'N': (1, 4096)}}, not {ranges!r}.")
    dims = {dim.name for graph in graphs.values() for dim in graph.dims}
    if graphs and (unknown := [name for name in ranges if name not in dims]):
        raise OptionError(f"dynamic_dims names {unknown[0]!r}, but the file's graphs have {sorted(dims)}.")
    return Definition(graphs, ranges, names.get("strategy"))


def _run(path: Path, data: bytes) -> dict[str, Any]:
    module = types.ModuleType(_MODULE)
    module.__file__ = str(path)
    with _beside(path.resolve().parent):
        sys.modules[_MODULE] = module
        try:
            exec(compile(data, str(path), "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            own = error.__traceback__ and error.__traceback__.tb_next
            raise BuildError("".join(traceback.format_exception(type(error), error, own)).rstrip()) from None
    return vars(module)


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """A file may import its neighbours. They are forgotten afterwards, as another folder's may have their names."""
    with _running:
        before, writes = set(sys.modules), sys.dont_write_bytecode
        sys.path.insert(0, str(folder))
        sys.dont_write_bytecode = True
        try:
            yield
        finally:
            sys.dont_write_bytecode = writes
            sys.path.remove(str(folder))
            for name in sys.modules.keys() - before:
                top = folder / name.partition(".")[0]
                if name == _MODULE or top.is_dir() or top.with_suffix(".py").is_file():
                    del sys.modules[name]
