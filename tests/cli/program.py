"""Starts the program as a user would, and reads what it writes."""

import csv
import json
import os
import re
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SPUME", ROOT / "build/spume")).resolve()

# Only so that a hung program fails its test; no test measures time.
PATIENCE_SECONDS = 600

Argument = str | Path
Result = subprocess.CompletedProcess[str]


class Target(NamedTuple):
    backend: str
    precision: str

    @property
    def options(self) -> list[str]:
        return ["--backend", self.backend, "--precision", self.precision]


class FinishedRun(NamedTuple):
    folder: Path
    target: Target
    dimensions: int


def settings(*assignments: str) -> list[str]:
    return [word for assignment in assignments for word in ("--set", assignment)]


def execute(command: Sequence[Argument], code: int = 0) -> Result:
    """Runs a command to its end, and asserts its exit code."""
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    assert result.returncode == code, f"exit code {result.returncode}\n{result.stdout}{result.stderr}"
    return result


def spume(*arguments: Argument, code: int = 0) -> Result:
    return execute([PROGRAM, *arguments], code)


def spume_in_a_gigabyte(*arguments: Argument, code: int = 0) -> Result:
    """The limit holds the free memory steady, and ends a program that allocates before it checks."""
    limit = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh"]
    return execute([*limit, PROGRAM, *arguments, "--backend", "cpu", "--threads", "1"], code)


@contextmanager
def started(*arguments: Argument, stderr: int = subprocess.PIPE) -> Iterator[subprocess.Popen[str]]:
    """A running program, which does not outlive the block."""
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def wait_for(condition, describe=lambda: ""):
    """The limit is only so that a hung program fails its test."""
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return result


def rows_of(report: str) -> dict[str, str]:
    """What `spume check` prints."""
    return dict(re.findall(r"^ *(\S.*?) {2,}(.+)$", report, re.MULTILINE))


def but_for_resolution(printed: str) -> str:
    """Without the warnings that a quick test's coarse spacing earns."""
    return re.sub(r"^warning: spacing: .* spans only .*\n", "", printed, flags=re.MULTILINE)


def read_summary(folder: Path) -> Any:
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


def read_columns(path: Path) -> dict[str, list[float | None]]:
    """An empty cell is None."""
    with path.open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        return {name: [float(cell) if cell else None for cell in cells] for name, *cells in columns}


class Outcome(NamedTuple):
    columns: dict[str, Any]  # of probes.csv and totals.csv
    summary: Any
    stderr: str


def simulate(scene: str, *options: Argument, changes: Sequence[str] = ()) -> Outcome:
    """Runs this text with default settings and no frames into the folder `run`, on the CPU unless told."""
    Path("scene.yaml").write_text(scene, encoding="utf-8")
    quick = settings("compute.backend=cpu", "output.frames_every=0", "output.pictures=0", *changes)
    replace = [] if "--resume" in options else ["--overwrite"]
    stderr = spume(
        "run", "scene.yaml", "--out", "run", "--quiet", "--threads", "1", *replace, *quick, *options
    ).stderr
    columns = read_columns(Path("run/totals.csv")) | read_columns(Path("run/probes.csv"))
    return Outcome(columns, read_summary(Path("run")), stderr)


def read_files(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def read_results(folder: Path) -> dict[str, bytes]:
    """The files of a run that say nothing of how long it took."""
    timed = ("summary.json", "report.html", "checkpoint")
    return {name: content for name, content in read_files(folder).items() if not name.startswith(timed)}
