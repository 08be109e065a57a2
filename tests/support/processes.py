"""Other interpreters, for tests of what a fresh process does."""

import os
import subprocess
import sys
from pathlib import Path


def python(*arguments, **options):
    """Starts another interpreter, which can import this checkout and `support`."""
    tests = Path(__file__).parents[1]
    paths = [str(tests.parent), str(tests), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": environment, **options}
    return subprocess.Popen([sys.executable, *map(str, arguments)], **options)


def output_of(process, status=0):
    text = process.communicate(timeout=300)[0]
    assert process.returncode == status, text
    return text
