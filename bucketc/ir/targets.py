"""Descriptions of hardware. Every default bucket edge is worked out from one of these."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from bucketc.errors import OptionError

CACHE_LINE = 64  # Of a CPU.
INTERLEAVED = range(2, 5)  # Steps between lanes at which a CPU reads whole vectors, and picks from them.
WARP = 32
REGISTERS = 1 << 16  # On one multiprocessor.
VECTOR_BYTES = 16
LINE_BYTES = 128  # One pass over all banks of shared memory.
SWIZZLE_PERIOD = 8 * LINE_BYTES  # Vector v of line r of an operand is kept at v ^ (r % 8), to spread the banks.
MAX_BOX_RANK = 5  # Of a tensor map.
MIN_CLUSTER = 2  # A block that is alone in its cluster may not send, even to itself.


@dataclass(frozen=True)
class Cpu:
    vector_bytes: int = 16
    registers: int = 16
    has_masks: bool = False  # Whether a masked access of any width costs no more than a plain one.
    grain: int = 24_000  # The cycles of work that are worth handing to another thread.
    cache_bytes: int = 32 * 1024  # About the first cache. What kernels keep at hand is sized by it.
    has_amx: bool = False  # A matrix unit for bfloat16 and for bytes.
    has_dot_products: bool = False  # Of four bytes in each lane: VNNI.

    @property
    def name(self) -> str:
        return "cpu"

    def __str__(self) -> str:
        return self.name

    @property
    def lanes(self) -> int:
        return self.vector_bytes // 4

    @staticmethod
    def of(features: Collection[str]) -> Cpu:
        """By LLVM's names for what the processor has."""
        if all(f"avx512{part}" in features for part in ("f", "bw", "dq", "vl")):
            has_amx = all(f"amx-{part}" in features for part in ("tile", "bf16", "int8"))
            return Cpu(64, 32, has_masks=True, has_amx=has_amx, has_dot_products="avx512vnni" in features)
        if "avx2" in features:
            return Cpu(32, 16, has_dot_products="avxvnni" in features)
        return Cpu(16, 32 if "neon" in features else 16)


@dataclass(frozen=True)
class Generation:
    """What the largest GPU of one architecture has. The rates are those of its data sheet, as it sustains them."""

    multiprocessors: int
    shared_kib: int  # What one block may opt in to. A multiprocessor has 1 KiB more.
    clock: float
    tensor_rate: int  # 16-bit multiply-adds in a cycle on one multiprocessor.
    lanes: int  # The same in float32, without tensor cores.
    memory_rate: float  # Bytes in a second.


_GENERATIONS = {
    80: Generation(108, 163, 1.35e9, 1024, 64, 1.8e12),
    86: Generation(84, 99, 1.7e9, 512, 128, 0.7e12),
    89: Generation(128, 99, 2.4e9, 512, 128, 0.9e12),
    90: Generation(132, 227, 1.7e9, 2048, 128, 3.0e12),
    100: Generation(148, 227, 1.8e9, 1024, 128, 7.0e12),  # The rate is that of mma.sync.
    120: Generation(170, 99, 2.4e9, 512, 128, 1.6e12),
}


@dataclass(frozen=True)
class Gpu:
    capability: int
    multiprocessors: int
    max_threads: int = 1024  # In one block.
    resident_threads: int = 2048  # On one multiprocessor.
    max_cluster: int = 1  # Blocks that can write to each other's shared memory.
    shared_bytes: int = 48 * 1024  # In one block, without opting in to more.
    index_limit: int = (1 << 31) - (1 << 24)  # The room left is for lanes past the end.
    overlap_launches: bool = False  # Programmatic dependent launch.

    @property
    def name(self) -> str:
        return f"sm_{self.capability}"

    def __str__(self) -> str:
        """As `named` reads it."""
        return self.name + f":{self.multiprocessors}" * (self.multiprocessors != self.generation.multiprocessors)

    @property
    def generation(self) -> Generation:
        return _generation(self.capability)

    @property
    def max_shared_bytes(self) -> int:
        return self.generation.shared_kib * 1024

    @property
    def bytes_per_cycle(self) -> float:
        """From memory. A smaller part of a generation has its share of the largest one's rate."""
        chip = self.generation
        return chip.memory_rate / chip.clock * self.multiprocessors / chip.multiprocessors

    @property
    def has_tma(self) -> bool:
        return self.capability >= 90

    @property
    def has_warp_groups(self) -> bool:
        """wgmma is Hopper's alone."""
        return self.capability == 90

    @property
    def has_float8_mma(self) -> bool:
        return self.capability >= 89

    def multiply_add_rate(self, dtype: str) -> float:
        """In a second, on the units that suit a dtype, or "tf32", best."""
        chip, doubled = self.generation, 1 + self.has_float8_mma
        on_tensor_cores = {"float16": 1, "bfloat16": 1, "tf32": 0.5, "float8_e4m3fn": doubled, "float8_e5m2": doubled}
        on_tensor_cores |= {"int8": 2, "uint8": 2}
        each = chip.tensor_rate * on_tensor_cores.get(dtype, 0) or chip.lanes / (1 + dtype.endswith("64"))
        return each * chip.clock * self.multiprocessors

    @property
    def wave(self) -> int:
        """How many threads the whole GPU holds at once."""
        return self.multiprocessors * self.resident_threads

    @staticmethod
    def of(capability: int, multiprocessors: int | None = None) -> Gpu:
        """The GPU with this compute capability. By default it is the largest of its generation."""
        if capability < 80:
            raise OptionError(f"bucketc needs a GPU of sm_80 or later, not sm_{capability}.")
        count = multiprocessors or _generation(capability).multiprocessors
        # Clusters of 8 work on every part that has any. A whole H100 or B200 takes 16; a slice of one may not.
        cluster = 1 if capability < 90 else 16 if capability in (90, 100) and count >= 114 else 8
        return Gpu(
            capability,
            count,
            resident_threads=2048 if capability in (80, 90, 100, 103) else 1536,
            max_cluster=cluster,
            overlap_launches=capability >= 90,
        )

    @staticmethod
    def named(arch: object) -> Gpu:
        """Such as "sm_89", or "sm_89:58" for a part with that many multiprocessors."""
        found = re.fullmatch(r"sm_(\d{2,3})a?(?::([1-9]\d{0,3}))?", arch) if isinstance(arch, str) else None
        if found is None:
            raise OptionError(f"arch must be a name such as 'sm_90' or 'sm_89:58', or a list of them, not {arch!r}.")
        return Gpu.of(int(found[1]), int(found[2] or 0))


def _generation(capability: int) -> Generation:
    return _GENERATIONS[max(known for known in _GENERATIONS if known <= capability)]


Target = Cpu | Gpu
