"""Runs that end early: their exit code, their message and their folder."""

import re
import signal
from pathlib import Path

import pytest
from program import Target, read_columns, read_summary, settings, spume, started
from scenes import ENDLESS


def test_folder_that_cannot_be_made_exits_1(scene: Path) -> None:
    result = spume("run", scene, "--out", scene / "inside_a_file", code=1)
    assert "column.yaml/inside_a_file: Not a directory" in result.stderr
    assert result.stdout == ""


def test_divergence_exits_4_and_says_when_where_and_what_to_do(
    scene: Path, out: Path, target: Target
) -> None:
    result = spume("run", scene, *target.options, *settings("time={end: 1, cfl: 5}"), code=4)
    found = re.search(r"diverged at t = (\S+) s.* at \((.+?)\) m.*lower time\.cfl", result.stderr)
    assert found, result.stderr
    time, place = float(found[1]), [float(number) for number in found[2].split(",")]
    assert place == pytest.approx([0.2, 0.06, 0.15], abs=0.25)
    assert result.stdout == ""

    summary = read_summary(out)
    assert summary["status"] == "diverged"
    assert summary["message"] in result.stderr
    assert summary["simulated_seconds"] == pytest.approx(time, rel=1e-5)
    assert time - 0.0051 < read_columns(out / "probes.csv")["time"][-1] <= time


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_signal_exits_130_and_keeps_what_was_done(scene: Path, out: Path, stop: signal.Signals) -> None:
    with started("run", scene, *settings(*ENDLESS)) as process:
        assert any("%" in line for line in process.stderr)
        assert read_summary(out)["status"] == "running"
        process.send_signal(stop)
        assert "interrupted at t = " in process.stderr.read()
        assert process.wait() == 130

    summary = read_summary(out)
    assert summary["status"] == "interrupted"
    assert summary["steps"] > 0
    for table in ("probes.csv", "totals.csv"):
        assert read_columns(out / table)["time"][-1] == pytest.approx(
            summary["simulated_seconds"], abs=0.0101
        )
    assert "fluid_00000.vtu" in (out / "fluid.pvd").read_text()
    assert not list(out.rglob("*.partial"))


def test_second_run_cannot_take_the_folder_of_one_in_progress(scene: Path, out: Path) -> None:
    with started("run", scene, "--threads", "1", *settings(*ENDLESS)) as process:
        assert any("%" in line for line in process.stderr)
        assert str(out) in spume("run", scene, "--overwrite", code=2).stderr
        assert read_summary(out)["status"] == "running"
