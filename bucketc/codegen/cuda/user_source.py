"""Prints a user's CUDA source so that a generated kernel can call it, beside any other source."""

from __future__ import annotations

import hashlib
import re

from bucketc.ir.kernel.statements import Call

_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]*(<[^>\n]+>|\"[^\"\n]+\")", re.MULTILINE)
# NVRTC has no C library. What kernels take from these is built in, or in user_source.cuh.
_NOT_NEEDED = re.compile(r"^[ \t]*#[ \t]*include[ \t]*<(c?(stdint|stddef|math|float)(\.h)?|cuda(_runtime)?\.h)>", re.M)
_DEFINE = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)", re.MULTILINE)
_OURS = {"INLINE", "IF", "SEND"}  # The prelude's macros.
# A kernel becomes a function. The generated kernel that calls it converts each argument to the type that it declares.
_AS_FUNCTION = (
    (re.compile(r'\bextern\s*"C"'), 'extern "C++"'),
    (re.compile(r"\b__global__\b"), "__device__"),
    (re.compile(r"\b__launch_bounds__\s*\((?:[^()]|\([^()]*\))*\)"), ""),
)


def print_source(call: Call, barrier: str | None) -> tuple[str, str]:
    """The name of a namespace, and its text. `barrier` stands in for __syncthreads."""
    name = f"custom_{hashlib.sha256(f'{barrier}{call.source}'.encode(errors='replace')).hexdigest()[:16]}"
    text = _NOT_NEEDED.sub("", call.source)
    for pattern, replacement in _AS_FUNCTION:
        text = pattern.sub(replacement, text)
    for macro in _OURS.intersection(_DEFINE.findall(text)):
        text = re.sub(rf"\b{macro}\b", f"{macro}_", text)
    if barrier:  # In a super kernel an operand is not constant, as an earlier step may have written it.
        text = re.sub(r"\b__restrict(__)?\b", "", text)
    stand_ins = [f"#define __syncthreads() {barrier}", "#define __ldg(at) (*(at))"] if barrier else []
    macros = dict.fromkeys(_DEFINE.findall("\n".join([*stand_ins, text])))
    lines = [
        # Once a header is in, its guard makes nothing of the same line inside the namespace.
        *(f"#if __has_include({header})\n#include {header}\n#endif" for header in _INCLUDE.findall(text)),
        f"#ifndef {name.upper()}",  # Kernels that are compiled together may bring the same source.
        f"#define {name.upper()}",
        *stand_ins,
        f"namespace {name} {{",
        f'#line 1 "source of {call.entry}"',
        text,
        "",
        '#line 1 "generated code"',
        "}",
        *(f"#undef {macro}" for macro in macros),
        "#endif\n",
    ]
    return name, "\n".join(lines)
