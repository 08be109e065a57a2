"""`build`: hands each file to a worker, and writes what comes back."""

from __future__ import annotations

import os
import queue
import textwrap
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bucketc.building import cuda_files
from bucketc.building import jobs as work
from bucketc.building.jobs import Job, Outcome, Settings
from bucketc.building.output_folder import Outputs
from bucketc.building.progress import Progress, printable
from bucketc.building.sources import SUFFIXES, Source, find
from bucketc.building.workers import FreshProcesses
from bucketc.errors import ArgumentError, Error
from bucketc.files import about, as_path, check_size
from bucketc.ir.targets import Gpu, Target
from bucketc.lower.buckets.strategy import read_count
from bucketc.options import read_archs, read_devices, read_executor, read_range, read_strategy
from bucketc.runtime.thread_pool import usable_cores

PathLike = str | os.PathLike[str]
_ELSEWHERE_AT_ONCE = 256


@dataclass
class BuildReport:
    """Source files, by what came of them."""

    built: dict[Path, list[Path]] = field(default_factory=dict)  # With their outputs.
    up_to_date: list[Path] = field(default_factory=list)
    ignored: list[Path] = field(default_factory=list)
    failed: dict[Path, str] = field(default_factory=dict)  # With the whole message.
    seconds: float = 0.0

    def __str__(self) -> str:
        counts = f"{len(self.built)} built, {len(self.up_to_date)} up to date, {len(self.failed)} failed"
        ignored = f", {len(self.ignored)} ignored" * bool(self.ignored)
        return "\n".join(
            [f"{counts}{ignored} in {self.seconds:.1f} s", *(f"  failed: {printable(p)}" for p in sorted(self.failed))]
        )


def build(
    paths: PathLike | Iterable[PathLike] = "operators",
    out_dir: PathLike = "build",
    *,
    dynamic_dims: Mapping[str, Any] | None = None,
    target: str = "auto",
    arch: str | Sequence[str] | None = None,
    strategy: object = None,
    match: str = "",
    force: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> BuildReport:
    """What `bucketc build` does. A file that fails is in the report, and the others go on."""
    start, report, executor = time.monotonic(), BuildReport(), read_executor(executor)
    if not isinstance(dynamic_dims, Mapping | None) or not isinstance(match, str):
        raise ArgumentError(f"build takes a mapping of ranges and text to match, not {dynamic_dims!r} and {match!r}.")
    ranges = {name: read_range(name, each) for name, each in (dynamic_dims or {}).items()}
    count = read_count("jobs", jobs) if jobs is not None else _ELSEWHERE_AT_ONCE if executor else usable_cores()
    roots = [
        as_path(each) for each in (paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths])
    ]
    outputs = Outputs(as_path(out_dir))
    sources = [each for each in find(roots, outputs.folder) if matches(match, each.path) and not outputs.has(each.path)]
    targets, reason = _targets(target, arch)
    threads = 1 if executor else max(count // max(len(sources), 1), 1)
    settings = Settings(targets, ranges, strategy and read_strategy(strategy), force, min(threads, usable_cores()))
    with closing(Progress(len(sources), progress)) as shown:
        if not sources:
            what = f"matches {match!r}" if match else f"ends in {', '.join(SUFFIXES)}"
            shown.say(f"Nothing to build: no file in {', '.join(map(printable, roots))} {what}.")
            return report
        shown.say(f"Building for {', '.join(map(str, targets))}{reason}, into {printable(outputs.folder)}")
        run = _Run(settings, outputs, shown, report, skips_cuda=target == "cpu")
        own = None if executor else FreshProcesses(count, _preloaded(targets))
        try:
            run.all(sources, executor or own, count)  # type: ignore[arg-type]
        finally:
            if own:
                own.stop()
        for name in ranges.keys() - run.dims if not report.failed else ():
            shown.say(f"warning: no graph has a dimension {name!r}.")
        report.seconds = time.monotonic() - start
        shown.say(str(report))
    return report


def matches(text: str, path: Path) -> bool:
    return text.casefold() in str(path).casefold()


def _targets(target: str, arch: Any) -> tuple[tuple[Target, ...], str]:
    if arch is not None and target in ("auto", "cuda"):
        return tuple(read_archs(arch)), ""
    (device,) = read_devices(target, arch)
    reason = " (detected from the GPU)" if isinstance(device.target, Gpu) else " (no usable GPU was found)"
    return (device.target,), "" if target == "cpu" else reason


def _preloaded(targets: Sequence[Target]) -> list[str]:
    return [work.__name__, *["cupy_backends.cuda.libs.nvrtc"] * isinstance(targets[0], Gpu)]


class _Run:
    def __init__(
        self, settings: Settings, outputs: Outputs, shown: Progress, report: BuildReport, skips_cuda: bool
    ) -> None:
        self.settings, self.outputs, self.shown, self.report = settings, outputs, shown, report
        self.skips_cuda, self.dims = skips_cuda, set[str]()

    def all(self, sources: Sequence[Source], executor: Executor, at_once: int) -> None:
        running: dict[Future[Outcome], tuple[Source, float]] = {}
        done, waiting = queue.SimpleQueue[Future[Outcome]](), self._jobs(sources)
        try:
            while True:
                while len(running) < at_once and (found := next(waiting, None)):
                    running[future := executor.submit(work.run, found[1])] = found[0], time.monotonic()
                    future.add_done_callback(done.put)
                if not running:
                    return
                self.shown.working_on(source.path for source, _ in running.values())
                with suppress(queue.Empty):
                    source, start = running.pop(future := done.get(timeout=0.5))
                    self._take(source, _outcome(future), time.monotonic() - start)
        finally:
            for future in running:
                future.cancel()

    def _jobs(self, sources: Sequence[Source]) -> Iterator[tuple[Source, Job]]:
        for source in sources:
            path, is_cuda = source.path, source.path.suffix.lower() == ".cu"
            if is_cuda and self.skips_cuda:
                self._ignore(source, "the target is the CPU")
                continue
            try:
                with about(path, "read"):
                    check_size(path)
                    contents = cuda_files.read_texts(path) if is_cuda else path.read_bytes()
            except Error as error:
                self._fail(source, str(error))
                continue
            yield source, Job(path, contents, self.settings, None if self.settings.force else self.outputs.key_of(path))

    def _take(self, source: Source, outcome: Outcome, seconds: float) -> None:
        self.dims |= outcome.dims
        if outcome.failure is not None:
            return self._fail(source, outcome.failure)
        if outcome.key is None:
            return (self._fail if source.is_named else self._ignore)(source, "it defines no graph")
        if not outcome.outputs:
            self.report.up_to_date.append(source.path)
            return self.shown.finished(source.path, "up to date")
        files = {f"{source.stem}{ending}": data for ending, data in outcome.outputs.items()}
        try:
            self.outputs.write(source.path, outcome.key, files, self.settings.force)
        except Error as error:
            return self._fail(source, str(error))
        self.report.built[source.path] = written = [self.outputs.folder / name for name in files]
        what = f"built {', '.join(map(printable, written))} in {seconds:.1f} s"
        self.shown.finished(source.path, what, *(f"    warning: {message}" for message in outcome.warnings))

    def _ignore(self, source: Source, reason: str) -> None:
        self.report.ignored.append(source.path)
        self.shown.finished(source.path, f"ignored, as {reason}")

    def _fail(self, source: Source, message: str) -> None:
        self.report.failed[source.path] = message
        self.shown.finished(source.path, "FAILED", textwrap.indent(message, "    "))


def _outcome(future: Future[Outcome]) -> Outcome:
    try:
        return future.result()
    except Exception as error:
        return Outcome(failure=str(error) if isinstance(error, Error) else f"its worker failed: {error!r}")
