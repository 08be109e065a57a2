"""Runs a GPU launch with NumPy, all threads of a role in step, and reports what hardware would let pass.

Running in step hides no race: each shared cell remembers who touched it since the last barrier, and each
stage of a ring remembers who may touch it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from bucketc.ir.kernel.statements import Launch
from bucketc.ir.targets import WARP
from bucketc.reference.simulator.memories import Allocation, Watch
from bucketc.reference.simulator.pipelining import EncodedMap
from bucketc.reference.simulator.tensor_cores import TensorCores
from bucketc.reference.simulator.threads import SimulationError

__all__ = ["Allocation", "EncodedMap", "SimulationError", "simulate"]


def simulate(
    launch: Launch,
    geometry: tuple[int, int, int],
    arguments: Sequence[int],
    maps: Sequence[EncodedMap],
    find: Callable[[int], Allocation],
    watch: Watch | None = None,
) -> None:
    """`geometry` is (blocks, threads, cluster), and `find` gives the allocation that holds an address."""
    blocks, threads, cluster = geometry
    in_warps = threads % WARP == 0 or any(call.is_global for call in launch.calls)
    if not (blocks > 0 and 0 < threads <= launch.max_threads and in_warps and blocks % cluster == 0):
        raise SimulationError(f"{launch.name} cannot be launched as {geometry}.")
    machine = TensorCores(launch, geometry)
    machine.find, machine.addresses = find, dict(zip(launch.pointers, arguments, strict=False))
    machine.watch = watch
    machine.maps = dict(zip(launch.tensor_maps, maps, strict=True))
    for param, argument in zip(launch.params, arguments[len(launch.pointers) :], strict=True):
        machine.known[param] = np.array([argument], np.int64).astype(param.dtype)
        if not param.bounds.low <= argument <= param.bounds.high:
            raise SimulationError(f"{launch.name} was built for {param.size} in {param.bounds}, not {argument}.")
    with np.errstate(all="ignore"):
        machine.run(launch.body)
    machine.finish()
