"""What a run leaves in its folder, and what it does to a folder that is in use."""

from pathlib import Path

import pytest
from program import FinishedRun, read_columns, read_files, read_results, read_summary, settings, spume
from pytest import approx
from scenes import DENSITY, DEPTH, GRAVITY, PARTICLES, SAMPLE_TIMES, SPACING, WIDTH


def test_folder_holds_every_file(run: FinishedRun) -> None:
    frames = {f"frames/{kind}_0000{index}.vtu" for kind in ("fluid", "solids") for index in range(3)}
    assert set(read_files(run.folder)) == frames | {
        "checkpoint.spume", "report.html",
        ".spume.lock", "fluid.pvd", "probes.csv", "scene.yaml", "summary.json", "totals.csv",
        "solids.pvd",
    }  # fmt: skip


def test_probes_are_in_the_scenes_order_on_an_even_time_base(run: FinishedRun) -> None:
    probes = read_columns(run.folder / "probes.csv")
    toe, dry = ([f"{name}_{axis}" for axis in "xyz"[: run.dimensions]] for name in ("toe", "dry_velocity"))
    assert list(probes) == ["time", "level", "floor", *toe, "tip", "dry_pressure", *dry]
    assert probes["time"] == SAMPLE_TIMES


def test_probes_see_a_column_at_rest_that_starts_to_fall(run: FinishedRun) -> None:
    probes = read_columns(run.folder / "probes.csv")
    assert probes["level"][0] == approx(DEPTH, rel=0.01)
    assert probes["floor"][0] == approx(DENSITY * GRAVITY * DEPTH, rel=1e-3)
    assert probes["tip"][0] == approx(WIDTH)
    assert probes["toe_x"][0] == 0
    assert probes["toe_x"][-1] > 0.1
    assert probes["tip"][-1] > probes["tip"][0]


def test_dry_pressure_is_zero_and_dry_velocity_is_empty(run: FinishedRun) -> None:
    probes = read_columns(run.folder / "probes.csv")
    assert set(probes["dry_pressure"]) == {0}
    assert set(probes["dry_velocity_x"]) == {None}


def test_totals(run: FinishedRun) -> None:
    totals = read_columns(run.folder / "totals.csv")
    particles = PARTICLES[run.dimensions]
    mass = particles * DENSITY * SPACING**run.dimensions
    assert list(totals) == [
        "time", "particles", "mass", "kinetic_energy", "potential_energy", "max_speed", "max_density_error"
    ]  # fmt: skip
    assert totals["time"] == SAMPLE_TIMES
    assert set(totals["particles"]) == {particles}
    assert totals["mass"] == approx([mass] * len(SAMPLE_TIMES))
    assert totals["potential_energy"][0] == approx(mass * GRAVITY * DEPTH / 2, rel=1e-5)
    assert totals["kinetic_energy"][0] == totals["max_speed"][0] == 0
    assert 0 < totals["kinetic_energy"][-1] < mass * totals["max_speed"][-1] ** 2 / 2
    assert 0 < max(totals["max_density_error"]) < 0.01


def test_summary(run: FinishedRun) -> None:
    summary = read_summary(run.folder)
    assert summary["status"] == "finished"
    assert f"Spume {summary['version']}\n" == spume("--version").stdout
    assert (summary["backend"], summary["precision"]) == run.target
    assert summary["device"]
    assert summary["particles"]["fluid"] == PARTICLES[run.dimensions]
    assert summary["particles"]["wall"] > 0
    assert summary["particles"]["lost"] == 0
    assert summary["simulated_seconds"] == SAMPLE_TIMES[-1]
    for key in ("steps", "wall_seconds", "setup_seconds", "device_bytes"):
        assert summary[key] > 0, key
    assert "message" not in summary


def test_saved_scene_repeats_the_run_bit_for_bit(run: FinishedRun) -> None:
    spume("run", run.folder / "scene.yaml", "--out", "again")
    assert read_results(Path("again")) == read_results(run.folder)


def test_thread_count_changes_no_bit(scene: Path) -> None:
    for threads in ("1", "3"):
        spume("run", scene, "--threads", threads, "--out", threads, *settings("spacing=0.01"))
    assert read_results(Path("1")) == read_results(Path("3"))


def test_time_base_stays_even_when_the_end_is_not_on_it(scene: Path, out: Path) -> None:
    spume("run", scene, *settings("time.end=0.023"))
    assert read_columns(out / "probes.csv")["time"] == SAMPLE_TIMES
    assert read_summary(out)["simulated_seconds"] == 0.023


def test_frames_can_be_turned_off(scene: Path, out: Path) -> None:
    spume("run", scene, *settings("output.frames_every=0"))
    assert not [name for name in read_files(out) if "fluid" in name]


def test_occupied_folder_is_untouched_without_overwrite(scene: Path, out: Path) -> None:
    spume("run", scene)
    before = read_files(out)
    message = spume("run", scene, *settings("time.end=0.01"), code=2).stderr
    assert str(out) in message
    assert "--overwrite" in message
    assert read_files(out) == before


def test_overwrite_never_replaces_the_users_own_scene(scene: Path, out: Path) -> None:
    out.mkdir(parents=True)
    own = out / "scene.yaml"
    own.write_bytes(scene.read_bytes())
    assert "its own scene" in spume("run", own, "--out", out, "--overwrite", code=2).stderr
    assert read_files(out) == {"scene.yaml": scene.read_bytes()}


@pytest.mark.parametrize("name", ["probes.csv", "scene.yaml", "report.html"])
def test_overwrite_spares_the_users_file_that_has_the_name_of_a_result(
    scene: Path, out: Path, name: str
) -> None:
    out.mkdir(parents=True)
    (out / name).write_bytes(b"mine")
    assert f"{name} that this command did not write" in spume("run", scene, "--overwrite", code=2).stderr
    assert read_files(out) == {name: b"mine"}


def test_overwrite_removes_the_old_run_and_nothing_else(scene: Path, out: Path) -> None:
    spume("run", scene)
    (out / "notes.txt").write_bytes(b"mine")
    spume("run", scene, "--overwrite", *settings("time.end=0.01"))
    files = read_files(out)
    assert read_summary(out)["simulated_seconds"] == 0.01
    assert "frames/fluid_00002.vtu" not in files
    assert files["notes.txt"] == b"mine"


@pytest.mark.parametrize(("setting", "code"), [("spacing=-1", 2), ("spacing=0.00002", 3)])
def test_overwrite_spares_the_old_run_if_the_new_one_cannot_start(
    scene: Path, out: Path, setting: str, code: int
) -> None:
    spume("run", scene)
    before = read_files(out)
    spume("run", scene, "--overwrite", *settings(setting), code=code)
    assert read_files(out) == before
