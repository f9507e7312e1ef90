"""Options, and what goes to standard output and to standard error."""

import os
import pty
import re
from pathlib import Path

import pytest
from program import read_summary, settings, spume, started
from scenes import ENDLESS

PROGRESS = (
    r" *\d+%  t = \S+ s  step [\d,]+  \S+x real time  \S+ M particle-steps/s  .+ left"
    "  dt set by the sound speed"
)


def test_results_go_to_stdout_and_notes_to_stderr(scene: Path, out: Path) -> None:
    result = spume("run", scene)
    steps = read_summary(out)["steps"]
    assert re.fullmatch(rf"Simulated 0.02 s in .+ \({steps} steps\)\. Results are in {out}\n", result.stdout)
    assert "cpu fp32 on " in result.stderr
    assert "480 fluid" in result.stderr


def test_quiet_leaves_results_and_warnings(scene: Path) -> None:
    result = spume("run", scene, "--quiet", *settings("time.cfl=1.25"))
    assert result.stdout.startswith("Simulated")
    assert re.fullmatch(r"warning: time\.cfl: .+\n", result.stderr)


def test_lost_particles_are_counted_and_warned_of(scene: Path, out: Path) -> None:
    result = spume("run", scene, "--quiet", *settings("solids=[]", "time.end=0.5"))
    assert "warning: 480 of 480 particles left the domain" in result.stderr
    assert read_summary(out)["particles"]["lost"] == 480


def test_log_gets_plain_progress_lines(scene: Path) -> None:
    with started("run", scene, *settings(*ENDLESS)) as process:
        line = next(line for line in process.stderr if "%" in line)
    assert re.fullmatch(PROGRESS + "\n", line)


def test_terminal_gets_one_progress_line_that_is_rewritten(scene: Path) -> None:
    screen, terminal = pty.openpty()
    with (
        os.fdopen(screen, "rb", buffering=0) as reader,
        started("run", scene, *settings(*ENDLESS), stderr=terminal),
    ):
        os.close(terminal)
        shown = b""
        while shown.count(b"sound speed") < 2:
            shown += reader.read(4096)
    last_line = re.sub(r"\x1b\[\??\d*[A-Za-z]", "", shown.decode()).split("\n")[-1]
    assert re.match(f"\r{PROGRESS}\r{PROGRESS}", last_line)


def test_options_win_over_the_scene_and_over_set(scene: Path, out: Path) -> None:
    scene.write_text(scene.read_text().replace("{backend: cpu}", "{backend: cuda, precision: fp32}"))
    overrides = settings("compute.backend=vulkan", "time.end=1", "time.end=0.01", "solids.0.wall=no_slip")
    spume("run", scene, "--backend", "cpu", "--precision", "fp64", *overrides)
    summary = read_summary(out)
    assert (summary["backend"], summary["precision"], summary["simulated_seconds"]) == ("cpu", "fp64", 0.01)
    assert "wall: no_slip" in (out / "scene.yaml").read_text()


@pytest.mark.parametrize("command", ["run", "check", "doctor"])
def test_help(command: str) -> None:
    assert re.search(rf"^ +{command} +\w", spume("--help").stdout, re.MULTILINE)
    assert f"spume {command}" in spume(command, "--help").stdout
