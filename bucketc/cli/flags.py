"""The options that several commands have, and how their values are spelled."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from typing import Any

from bucketc import strategies
from bucketc.errors import Error, OptionError
from bucketc.symbolic.ranges import Dim

STRATEGIES = (
    "auto, invariant, single, powers, multiples:M=32, edges:N=256,2048, fitted:LOG, tuned:FILE or pinned:SCHEDULE"
)


def add_command(
    commands: Any, name: str, run: Callable[[argparse.Namespace], int], summary: str, details: str
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=details,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run, parser=parser)
    return parser


def add_compile_options(parser: argparse.ArgumentParser, arch: str | None) -> None:
    parser.add_argument(
        "--dim",
        type=dimension,
        action="append",
        default=[],
        metavar="N=MIN:MAX",
        help="a dimension's range, as N=1:131072; or N=1: with no end, N=8:4096:8 in multiples of 8, N=768 fixed",
    )
    parser.add_argument("--target", choices=("auto", "cuda", "cpu"), help="by default a GPU if there is one")
    if arch:
        parser.add_argument("--arch", type=lambda text: text.split(","), action="extend", help=arch)


def dimension(text: str) -> tuple[str, Dim]:
    found = re.fullmatch(r"(.+)=\s*(?:(\d{1,20})|(\d{0,20}):(\d{0,20})(?::(\d{1,20}))?)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected a range such as N=1:131072, not {text!r}")
    name, fixed, low, high, step = found.groups()
    try:
        return name.strip(), Dim(int(fixed or low or 0), int(fixed or high) if fixed or high else None, int(step or 1))
    except Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def size(text: str) -> tuple[str, int]:
    if not (found := re.fullmatch(r"(.+)=(\d{1,20})", text)):
        raise argparse.ArgumentTypeError(f"expected a size such as N=512, not {text!r}")
    return found[1], int(found[2])


def strategy(text: str | None) -> Any:
    if text is None:
        return None
    kind, _, rest = text.partition(":")
    sizes = re.fullmatch(r"(.+)=(\d{1,20}(?:,\d{1,20})*)", rest)
    match kind.lower(), rest:
        case "auto" | "invariant", "":
            return strategies.Auto(batch_invariant=kind.lower() == "invariant")
        case "single", "":
            return strategies.Single()
        case "powers", "":
            return strategies.PowersOfTwo()
        case "multiples", _ if sizes and "," not in sizes[2]:
            return strategies.Multiples({sizes[1]: int(sizes[2])})
        case "edges", _ if sizes:
            return strategies.Edges({sizes[1]: list(map(int, sizes[2].split(",")))})
        case "fitted" | "tuned" | "pinned", _ if rest:
            return getattr(strategies, kind.capitalize())(rest)
    raise OptionError(f"a strategy is {STRATEGIES}, not {text!r}.")
