"""Compiles LLVM IR for this machine and links it into the process."""

from __future__ import annotations

import ctypes
import itertools
import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from bucketc.forking import hold_during_fork

_numbers = itertools.count()
hold_during_fork(llvm.ffi.lib._lock)  # llvmlite takes it around every call, and has no public name for it.


class Processor(NamedTuple):
    """What code is compiled for."""

    triple: str
    name: str = "generic"
    features: str = ""

    @property
    def enabled(self) -> set[str]:
        return {feature[1:] for feature in self.features.split(",") if feature.startswith("+")}


def this_processor() -> Processor:
    return _host(os.environ.get("BUCKETC_AVX512") != "0")


@cache
def _host(with_avx512: bool) -> Processor:
    features = llvm.get_host_cpu_features().flatten()
    features = features if with_avx512 else re.sub(r"\+(?=avx512|avx10|evex512)", "-", features)
    return Processor(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


def any_processor() -> Processor:
    """Any of this one's family."""
    return Processor(llvm.get_process_triple())


def release() -> str:
    return f"LLVM {'.'.join(map(str, llvm.llvm_version_info))}, llvmlite {llvmlite.__version__}"


def description() -> tuple[str, str]:
    """The processor that code is compiled for, and the compiler."""
    limit = " without AVX-512" * (this_processor() != _host(True))
    return this_processor().name + limit, f"LLVM {llvm.llvm_version_info[0]}"


@cache
def _start() -> None:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()


@cache
def _machine(processor: Processor, speed: int) -> Any:
    _start()
    target = llvm.Target.from_triple(processor.triple)
    return target.create_target_machine(processor.name, processor.features, opt=speed, reloc="pic", codemodel="small")


@cache
def linker() -> Any:
    _start()
    return llvm.create_lljit_compiler(use_jit_link=True)


def compile_host(source: str) -> bytes:
    """A dispatcher runs a few hundred instructions a call, so it is not worth optimising, or tying to a processor."""
    return compile_object(source, any_processor(), optimise=False)


def compile_object(source: str, processor: Processor, optimise: bool = True, loops: bool = True) -> bytes:
    machine = _machine(processor, 3 if optimise else 0)
    return bytes(machine.emit_object(_prepared(source, machine, optimise, loops)))


def kernel_assembly(source: str, processor: Processor) -> str:
    machine = _machine(processor, 3)
    return str(machine.emit_assembly(_prepared(source, machine, True, False)))


def _prepared(source: str, machine: Any, optimise: bool, loops: bool) -> Any:
    module = llvm.parse_assembly(source, llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if optimise:
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        # Schedules choose their own vectors and unrolling.
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = loops
        passes = llvm.create_pass_builder(machine, options)
        passes.getModulePassManager().run(module, passes)
    return module


class LinkedCode:
    """Linked code, which stays in memory as long as this object lives."""

    def __init__(self, objects: Iterable[bytes], exports: Sequence[str]) -> None:
        builder = llvm.JITLibraryBuilder().add_current_process()
        for code in objects:
            builder.add_object_img(code)
        for name in exports:
            builder.export_symbol(name)
        self._tracker = builder.link(linker(), f"bucketc{next(_numbers)}")

    def __getitem__(self, name: str) -> int:
        return int(self._tracker[name])


class _MethodDef(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("code", ctypes.c_void_p), ("flags", ctypes.c_int), ("doc", ctypes.c_char_p))


_METH_FASTCALL, _METH_KEYWORDS = 0x80, 0x02
_new_function = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)


@cache
def _defined(code: bytes, name: str, flags: int = 0) -> tuple[LinkedCode, _MethodDef]:
    library = LinkedCode([code], [name])
    return library, _MethodDef(name.encode(), library[name], flags, None)


def address_in(code: bytes, name: str) -> int:
    """The code stays linked."""
    return _defined(code, name)[0][name]


@cache
def python_function(code: bytes, name: str) -> Any:
    """A builtin function from machine code with CPython's fast calling convention."""
    return bound_function(code, name, (), _METH_FASTCALL)


def bound_function(code: bytes, name: str, own: tuple[Any, ...], flags: int = _METH_FASTCALL | _METH_KEYWORDS) -> Any:
    """One whose `self` is a tuple that starts with `own`. Its end keeps the code and the definition alive."""
    library, definition = _defined(code, name, flags)
    return _new_function(ctypes.addressof(definition), (*own, library, definition), None)
