"""The nodes of an operation that a user has written in CUDA."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bucketc.errors import UnsupportedError
from bucketc.ir.dtypes import DType
from bucketc.ir.graph.dag import Dag
from bucketc.ir.graph.nodes import Node
from bucketc.ir.targets import WARP
from bucketc.symbolic.conditions import Condition
from bucketc.symbolic.sizes import Shape, Size

G = TypeVar("G", bound=Dag)

MAX_THREADS, MAX_PARAMETERS = 1024, 64
# A graph's JSON is data. It may hold CUDA source only if this process has been given that very source as code.
REGISTERED_SOURCES: set[str] = set()

_ENTRY = re.compile(r"([A-Za-z_]\w*(?:::[A-Za-z_]\w*)*)(?:<[\w:, ]*>)?", re.ASCII)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# A step has some of a block's threads, which go on to other work, and a barrier of its own.
_OWN_BLOCK = re.compile(
    r"\b(blockIdx|blockDim|gridDim|cub|cooperative_groups|__syncthreads_\w+|__barrier_\w+|bar(rier)?(?=\.)|exit)\b"
)


@dataclass(frozen=True)
class TensorParameter:
    number: int  # Among the operands, and then the results.


@dataclass(frozen=True, eq=False)
class Variant:
    condition: Condition
    source: str = field(repr=False)
    entry: str
    blocks: Size
    threads: int
    parameters: tuple[TensorParameter | Size | float, ...]
    is_crowded: bool = False  # The graph's functions together declare more shared memory than a block has.

    @property
    def obstacle(self) -> str:
        """Why it cannot be inlined into a super kernel, if it cannot."""
        code = self._code
        if self.is_global:
            return "it is a __global__ function"
        if found := _OWN_BLOCK.search(code):
            return f"its source uses {found[0]}, which needs a block of its own"
        if "__syncthreads" in code and re.search(r"\breturn\s*;", code):
            return "a thread may return before its barrier"
        return "its shared memory does not fit beside the others'" * (self.is_crowded and "__shared__" in code)

    @property
    def _code(self) -> str:
        return _COMMENT.sub(" ", self.source)

    @property
    def is_global(self) -> bool:
        return "__global__" in self._qualifiers

    @property
    def problem(self) -> str | None:
        if not _ENTRY.fullmatch(self.entry):
            return f"its entry must be the name of a function, not {self.entry[:80]!r}"
        if not self._qualifiers:
            return f"its source defines no __device__ or __global__ function {self.entry}"
        if not 0 < self.threads <= MAX_THREADS or (self.threads % WARP and not self.is_global):
            whole = f"a multiple of {WARP} " * (not self.is_global)
            return f"its threads must be {whole}from 1 to {MAX_THREADS}, not {self.threads}"
        if re.search(r"\bextern\s+__shared__|__shared__\s+extern\b", self._code):
            return "its source has `extern __shared__`, but shared arrays must have fixed sizes"
        if len(self.parameters) > MAX_PARAMETERS:
            return f"it has {len(self.parameters)} parameters, but the limit is {MAX_PARAMETERS}"
        return None

    @property
    def _qualifiers(self) -> list[str]:
        name = self.entry.partition("<")[0].rpartition(":")[2]
        return re.findall(rf"(__global__|__device__)[^;{{}}]*\b{name}\s*\(", self._code)


@dataclass(frozen=True, eq=False, repr=False)
class Custom(Node):
    """One call. It has no value of its own. The first variant whose condition holds is run."""

    name: str
    results: tuple[tuple[Shape, DType], ...]
    variants: tuple[Variant, ...]

    @property
    def sizes(self) -> Shape:
        own = (each for v in self.variants for each in (v.blocks, *v.condition.sizes, *v.parameters))
        return (*(size for shape, _ in self.results for size in shape), *(x for x in own if isinstance(x, Size)))


@dataclass(frozen=True, eq=False, repr=False)
class Result(Node):
    """One of a call's results. A second operand is the same in ordinary operations."""

    number: int


def for_target(graph: G, runs_cuda: bool) -> G:
    """Each result is left either its call or its reference."""

    def rule(node: Node) -> Node:
        if not isinstance(node, Result):
            return node
        if runs_cuda or len(node.args) > 1:
            return replace(node, args=node.args[:1]) if runs_cuda else node.args[1]
        raise no_reference(node.args[0].attributes["name"])

    return graph.rewrite(rule) if has_custom(graph) else graph


def crowded(graph: G) -> G:
    def rule(node: Node) -> Node:
        if not isinstance(node, Custom):
            return node
        return replace(node, variants=tuple(replace(variant, is_crowded=True) for variant in node.variants))

    return graph.rewrite(rule)


def has_custom(graph: Dag) -> bool:
    return any(isinstance(node, Custom) for node in graph.nodes)


def no_reference(name: str) -> UnsupportedError:
    return UnsupportedError(
        f"{name} is written in CUDA, so it needs a `reference` method to run anywhere but on a GPU."
    )
