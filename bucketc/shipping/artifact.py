"""The `.bkc` file: a recipe, and code for some targets. docs/formats.md describes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from bucketc.errors import Error, FormatError
from bucketc.runtime.function import Code
from bucketc.shipping.archive import Archive, Parts
from bucketc.shipping.native import misfit, read_code, write_code
from bucketc.shipping.recipe import Recipe

FORMAT, VERSION = "bucketc.artifact", 1


def write_artifact(file: IO[bytes], recipe: Recipe, codes: Sequence[Code]) -> None:
    parts = Parts()
    fields = recipe.write(parts) | {"code": [write_code(code, parts) for code in codes]}
    parts.write(file, {"format": FORMAT, "version": VERSION, **fields})


@dataclass(frozen=True)
class Artifact:
    recipe: Recipe
    codes: Sequence[Code]  # Those that this process can load.
    misfits: Sequence[tuple[str, str]]  # The other targets, each with the reason.

    @staticmethod
    def read(file: IO[bytes], name: str) -> Artifact:
        try:
            archive = Archive(file, FORMAT, VERSION)
            recipe, entries = Recipe.read(archive), [(each, misfit(each)) for each in archive.manifest["code"]]
            codes = [read_code(each, archive, recipe) for each, reason in entries if not reason]
            return Artifact(recipe, codes, [(str(each["target"]), reason) for each, reason in entries if reason])
        except Error as error:
            raise FormatError(f"cannot load {name}: {str(error).rstrip('.')}.") from error
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise FormatError(f"cannot load {name}: its manifest is malformed ({error!r}).") from error

    @property
    def targets(self) -> list[str]:
        return [*(code.module.plan.target.name for code in self.codes), *(target for target, _ in self.misfits)]
