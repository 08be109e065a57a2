"""The `.bkc` file: a recipe, and code for some targets. docs/formats.md describes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from bucketc.errors import Error, FormatError
from bucketc.ir.graph.nodes import Borrowed
from bucketc.runtime.function import Code
from bucketc.shipping.archive import Archive, Parts
from bucketc.shipping.native import misfit, read_code, write_code
from bucketc.shipping.recipe import Recipe

FORMAT, VERSION = "bucketc.artifact", 1


def write_artifact(
    file: IO[bytes], recipe: Recipe, codes: Sequence[Code], notes: Mapping[str, Any] | None = None
) -> None:
    """`notes` are for a class that is built on the function."""
    parts = Parts(lent=bool(notes))
    fields = recipe.write(parts) | {"code": [write_code(code, parts) for code in codes]}
    if notes:
        fields |= {"notes": notes, "borrowed": {array.name: name for array, name in parts.copied.items()}}
    parts.write(file, {"format": FORMAT, "version": VERSION, **fields})


@dataclass(frozen=True)
class Artifact:
    recipe: Recipe
    codes: Sequence[Code]  # Those that this process can load.
    misfits: Sequence[tuple[str, str]]  # The other targets, each with the reason.
    notes: Mapping[str, Any]

    @staticmethod
    def read(file: IO[bytes], name: str, lent: Mapping[str, Borrowed] | None = None) -> Artifact:
        try:
            archive = Archive(file, FORMAT, VERSION, lent=lent)
            recipe, entries = Recipe.read(archive), [(each, misfit(each)) for each in archive.manifest["code"]]
            codes = [read_code(each, archive, recipe) for each, reason in entries if not reason]
            misfits = [(str(each["target"]), reason) for each, reason in entries if reason]
            return Artifact(recipe, codes, misfits, dict(archive.manifest.get("notes", {})))
        except Error as error:
            raise FormatError(f"cannot load {name}: {str(error).rstrip('.')}.") from error
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise FormatError(f"cannot load {name}: its manifest is malformed ({error!r}).") from error

    @property
    def targets(self) -> list[str]:
        return [*(code.module.plan.target.name for code in self.codes), *(target for target, _ in self.misfits)]
