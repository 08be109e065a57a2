"""A wheel, and an install from git, each run the README in an environment that has nothing else."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def test_a_wheel_and_a_git_url(tmp_path):
    def run(*command, cwd=tmp_path):
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
        done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, text=True, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    source, tools = tmp_path / "source", tmp_path / "env/bin"
    shutil.copytree(ROOT / "bucketc", source / "bucketc", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    for line in ("init -q", "add .", "-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm source"):
        run("git", *line.split(), cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "-w", "dist", source)
    (wheel,) = (tmp_path / "dist").iterdir()
    own = {str(path.relative_to(source)) for path in (source / "bucketc").rglob("*") if path.is_file()}
    assert "bucketc/py.typed" in own and own <= set(zipfile.ZipFile(wheel).namelist())

    example = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL))
    (tmp_path / "readme.py").write_text(f"{example}\nprint(round(float(y.sum())), bc.__file__)")
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    pip = sys.executable, "-m", "pip", "--python", tools / "python"
    for package in (wheel, f"git+{source.as_uri()}"):
        run(*pip, "install", "--no-compile", package)
        assert run(tools / "python", "readme.py").splitlines()[-1].startswith(f"8 {tmp_path / 'env'}")
        assert "Removed" in run(tools / "bucketc", "cache", "clear")
        run(*pip, "uninstall", "--yes", "bucketc")
