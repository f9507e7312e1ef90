"""spume check."""

import re
from pathlib import Path

import pytest
from program import ROOT, FinishedRun, read_summary, rows_of, settings, spume


def first_number(text: str) -> float:
    return float(text.split()[0].replace(",", ""))


def test_check_foretells_the_run(run: FinishedRun) -> None:
    rows = rows_of(spume("check", run.folder / "scene.yaml").stdout)
    summary = read_summary(run.folder)
    assert first_number(rows["fluid particles"]) == summary["particles"]["fluid"]
    assert first_number(rows["wall elements"]) == summary["particles"]["wall"]
    assert first_number(rows["steps"]) <= summary["steps"] <= 1.25 * first_number(rows["steps"])
    assert rows["backend"].startswith(f"{summary['backend']} {summary['precision']} on {summary['device']}")
    assert re.fullmatch(r"about \S+ [kM]B, of \S+ [MGT]B free", rows["memory"])


def test_check_gives_the_time_step_and_what_sets_it(scene: Path) -> None:
    def time_step(setting: str) -> str:
        return rows_of(spume("check", scene, *settings(setting)).stdout)["time step"]

    # cfl · h / sound speed = 1 · 0.03 / 30
    assert time_step("solver.sound_speed=30") == "0.001 s at most, set by the sound speed"
    assert time_step("materials.water.kinematic_viscosity=0.2").endswith("set by viscosity")


def test_check_counts_the_nodes_of_a_spectrum(scene: Path) -> None:
    cube = "{name: flow, field: velocity, grid: 32, box: {min: [0, 0, 0], max: [0.2, 0.1, 0.1]}}"
    assert "flow: 32 x 16 x 16 nodes" in spume("check", scene, "--set", f"spectra=[{cube}]").stdout


def test_check_warns_on_stderr_and_writes_no_file(scene: Path) -> None:
    result = spume("check", scene, *settings("time.cfl=2"))
    assert result.stderr.startswith("warning: time.cfl")
    assert "warning" not in result.stdout
    assert list(Path().iterdir()) == [scene]


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/*.yaml")), ids=lambda config: config.stem)
def test_shipped_scene_has_no_warnings(config: Path) -> None:
    assert spume("check", config, "--backend", "cpu").stderr == ""
