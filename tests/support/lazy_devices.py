"""Devices that compile each kernel when it is first launched."""

import ctypes
import dataclasses
import functools
import threading
from types import SimpleNamespace

from bucketc.runtime import llvm
from bucketc.runtime.cuda import driver
from bucketc.runtime.cuda.device import CudaDevice
from bucketc.runtime.devices import CpuDevice, Loaded, function_address

TILE, COMPILING = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 3), threading.Lock()
KERNEL = "bucketc_kernel"


def only(module, numbers):
    """As much of a module with just these launches as loading looks at."""
    plan = SimpleNamespace(launches=[module.plan.launches[k] for k in numbers], owned=module.plan.owned, borrowed={})
    return SimpleNamespace(plan=plan, entries=[module.entries[k] for k in numbers])


class LazyGpu(CudaDevice):
    """For tests that try many programs at few shapes."""

    def compile(self, source):
        return b""

    def load(self, module, binaries):
        @functools.cache
        def loaded(number):
            name = module.entries[number]
            cubin = CudaDevice.compile(self, module.source_of([name]))
            return CudaDevice.load(self, only(module, [number]), {(name,): cubin})

        def launch(config, number, arguments, _):
            return driver.try_call("cuLaunchKernelEx", config, loaded(number).functions[0], arguments, 0)

        self.launch = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_int64] * 4)(launch)
        constants = super().load(only(module, []), {})
        return dataclasses.replace(constants, functions=list(range(len(module.entries))))

    def driver(self):
        return super().driver() | {"launch": function_address(self.launch)}


@functools.lru_cache(1024)
def linked(source, processor):
    """Many tests reach the very same kernels."""
    library = llvm.LinkedCode([llvm.compile_object(source, processor, loops=False)], [KERNEL])
    return library, TILE(library[KERNEL])


class LazyCpu(CpuDevice):
    """Most of a test's time would otherwise go to kernels that it never runs."""

    def compile(self, source):
        return b""

    def load(self, module, binaries):
        @functools.cache
        def loaded(name):
            return linked(module.source_of([name]).replace(name, KERNEL), self.processor)

        def stand_in(number, *arguments):
            with COMPILING:
                function = loaded(module.entries[number])[1]
            function(*arguments)

        stand_ins = [TILE(functools.partial(stand_in, k)) for k in range(len(module.entries))]
        constants = super().load(module, {})
        return Loaded(list(map(function_address, stand_ins)), constants.constants, (constants, stand_ins))
