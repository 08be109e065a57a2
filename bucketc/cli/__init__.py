"""The command line. docs/shipping.md describes it."""

from __future__ import annotations

import argparse
import os
import sys
import warnings
from collections.abc import Sequence

from bucketc.cli import build, graphs, machine, text
from bucketc.errors import Error
from bucketc.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="bucketc", description="A tensor compiler for dynamic shapes.")
    parser.add_argument("--version", action="version", version=f"bucketc {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (build, graphs, machine, text):
        module.add_commands(commands)
    options = _parsed(parser, arguments)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
        try:
            status = int(options.run(options))
            sys.stdout.flush()
            return status
        except Error as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("Interrupted.", file=sys.stderr)
            return 130
        except BrokenPipeError:  # Python would meet it again as it ends.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141


def _parsed(parser: argparse.ArgumentParser, arguments: Sequence[str] | None) -> argparse.Namespace:
    """A command's options may stand between its other arguments."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    command: argparse.ArgumentParser = parser.parse_known_args(given)[0].parser
    return command.parse_intermixed_args(given[1:])
