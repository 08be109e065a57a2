"""The programs of a run: those of a seed, or the known hard cases."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import torch

from benchmarks.survey import forms
from benchmarks.survey.program import Form, Program

# These keep a call to some milliseconds. Eager PyTorch stores a reduction's points.
_MOST_MULTIPLY_ADDS = {"cuda": {torch.bfloat16: 3e11, torch.float32: 3e10}}
_MOST_MULTIPLY_ADDS["cpu"] = {torch.bfloat16: 2e9, torch.float32: 2e9}
_MOST_POINTS = {"cuda": 5e8, "cpu": 1e8}


@dataclass(frozen=True)
class Catalogue:
    """Programs by number. The known cases have those below 0."""

    forms: Mapping[str, Sequence[Callable[[Random], Form]]]  # By their kind.
    dtypes: Mapping[str, Sequence[torch.dtype]]  # By the device.
    known: Callable[[], Sequence[Program]] = tuple

    @property
    def draws(self) -> list[tuple[str, Callable[[Random], Form]]]:
        return [(kind, draw) for kind, own in self.forms.items() for draw in own]

    def program(self, seed: int, number: int, device: str) -> Program:
        """The forms take turns, and each goes through the dtypes."""
        if number < 0:
            return self.known()[number]
        (turn, place), rng, dtypes = divmod(number, len(self.draws)), Random(f"{seed} {number}"), self.dtypes[device]
        (kind, draw), dtype = self.draws[place], dtypes[(turn + place) % len(dtypes)]
        program = Program(kind, draw.__name__, draw(rng), dtype)
        most = _MOST_MULTIPLY_ADDS[device][dtype] if program.form.is_matmul else _MOST_POINTS[device]
        return replace(program, shapes=[program.draw_shape(rng, most) for _ in range(2)])


def _known(name: str, form: Form, *shapes: tuple[int, ...]) -> Program:
    return Program("known", name, form, torch.bfloat16, [dict(zip(form.ranges, x, strict=True)) for x in shapes])


def _plain(function: Any, *inputs: Any) -> Form:
    """Its sizes stand in the order in which the inputs first name them."""
    axes = " ".join(each if isinstance(each, str) else each.axes for each in inputs).split()
    return Form(function, inputs, dict.fromkeys((x.split("*")[-1] for x in axes if not x.isdigit()), (2, 2)))


# Programs on which compilers for dynamic shapes tend to lose.
KNOWN = (
    _known("rms_norm_gradients", _plain(forms.rms_norm_gradients, "M N", "N", "M N"), (16384, 4096), (50000, 768)),
    _known("short_softmax", _plain(lambda x: x.softmax(-1), "M N"), (900001, 12)),
    _known("group_norm", forms.channels_first(32, lambda x: x), (16, 10, 64, 64), (4, 4, 256, 256)),
    _known("group_norm", forms.channels_last(32, lambda x: x), (16, 10, 64, 64), (4, 4, 256, 256)),
    _known("middle_argmax", _plain(lambda x: x.argmax(1), "A B C"), (64, 1000, 777), (128, 21, 16384)),
    _known("running_product", _plain(lambda x: x.cumprod(1), forms.Input("M N", "near_one")), (8192, 4096)),
    _known("matmul", _plain(torch.matmul, "M K", "K N"), (256, 524288, 256), (8205, 2949, 5921)),
    _known("batched", _plain(torch.matmul, "B M K", "B K N"), (96, 197, 197, 64), (65536, 4, 4, 4), (8192, 16, 16, 16)),
    _known("distances", _plain(lambda a, b: (a[:, None] - b).square().sum(-1), "M D", "N D"), (4096, 64, 1024)),
    _known("pixel_shuffle", _plain(lambda x: torch.pixel_shuffle(x, 2), "B 4*C H W"), (16, 16, 128, 128)),
)


def _known_cases() -> Sequence[Program]:
    return KNOWN


SURVEY = Catalogue(forms.FORMS, dict.fromkeys(("cuda", "cpu"), (torch.bfloat16, torch.float32)), _known_cases)
