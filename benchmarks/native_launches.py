"""Launches that are recorded once, and then made by a native loop that does nothing else."""

from __future__ import annotations

import ctypes

from llvmlite import ir

from bucketc.codegen.host.emitter import Emitter
from bucketc.ir.abi import LaunchAttribute, LaunchConfig
from bucketc.ir.plan import Module
from bucketc.runtime import llvm
from bucketc.runtime.cuda import driver
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import Binaries, Loaded, function_address

_WORD = ctypes.c_int64


class NativeLaunches(CudaDevice):
    """A device whose functions only note their launches."""

    def __init__(self) -> None:
        super().__init__(CudaDevice.current().number)
        self._counts: dict[int, int] = {}  # Of each function's arguments.
        self._rows, self._kept = (_WORD * 3 * 1024)(), list[object]()
        self._note = ctypes.CFUNCTYPE(ctypes.c_int, *[_WORD] * 4)(self._noted)
        self._library = llvm.LinkedCode([llvm.compile_object(_emit_loop(), llvm.this_processor())], ["loop"])
        self._loop = ctypes.CFUNCTYPE(_WORD, *[_WORD] * 4)(self._library["loop"])
        self._launch = driver.address("cuLaunchKernelEx")

    @property
    def count(self) -> int:
        return len(self._kept)

    def load(self, module: Module, binaries: Binaries) -> Loaded:
        loaded = super().load(module, binaries)
        self._counts |= {f: len(x.arguments) for f, x in zip(loaded.functions, module.plan.launches, strict=True)}
        return loaded

    def driver(self) -> dict[str, int]:
        return super().driver() | {"launch": function_address(self._note)}

    def launch(self, stream: int, first: int, count: int) -> None:
        if status := self._loop(self._launch, stream, ctypes.addressof(self._rows[first]), count):
            raise self.failure(status)

    def _noted(self, address: int, function: int, pointers: int, _: int) -> int:
        config, count = LaunchConfig.from_buffer_copy(LaunchConfig.from_address(address)), self._counts[function]
        attributes = (kind := LaunchAttribute * 2).from_buffer_copy(kind.from_address(config.attributes))
        config.attributes = ctypes.addressof(attributes)
        words = (_WORD * count)(*(_WORD.from_address(at).value for at in (_WORD * count).from_address(pointers)))
        places = (_WORD * count)(*(ctypes.addressof(words) + 8 * k for k in range(count)))
        self._rows[self.count][:] = ctypes.addressof(config), function, ctypes.addressof(places)
        self._kept.append((config, attributes, words, places))
        return 0


def _emit_loop() -> str:
    code = Emitter(module := ir.Module("launches"), "loop", 4)
    launch, stream, rows, count = code.args
    with code.count(count) as k:
        config, function, places = (code.load(code.add(rows, code.op("mul", k, 24)), at) for at in (0, 8, 16))
        code.set(config, LaunchConfig.stream, stream)
        code.return_unless_ok(code.call(launch, config, function, places, 0, returns_int=True))
    code.ret(0)
    return str(module)
