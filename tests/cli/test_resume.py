"""Checkpoints: however a run is stopped, it ends as if it never had been."""

import random
import shutil
import signal
import subprocess
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from program import (
    PROGRAM,
    ROOT,
    Target,
    execute,
    read_columns,
    read_results,
    read_summary,
    settings,
    spume,
    started,
    wait_for,
)

STORED = Path(__file__).parent / "checkpoints"
STREAM = STORED / "stream.yaml"
SCHEMES = {
    "explicit": [],
    "implicit": settings("solver={pressure: implicit, viscosity: implicit, sound_speed: 1500}"),
}
OFTEN = settings("output.checkpoint_wall_seconds=0.001")
# No default that it derives depends on the end.
PERIODIC = """{dimensions: 2, spacing: 0.05, gravity: [0, 0], time: {end: 1}, domain: {periodic: [x, y]},
  fluids: [{box: {min: [0, 0], max: [1, 1]}, velocity: [1 + sin(2*pi*y), sin(2*pi*x)]}],
  output: {probes_every: 0.01, frames_every: 0.05, pictures: 0}}"""


def run_to(end: float, folder: str, *options: str, scene: Path = STREAM, code: int = 0) -> str:
    return spume("run", scene, "--out", folder, *settings(f"time.end={end}"), *options, code=code).stderr


@pytest.mark.parametrize("scheme", SCHEMES)
def test_killed_run_ends_like_an_unbroken_one(scheme: str, request: pytest.FixtureRequest) -> None:
    """With a checkpoint at every chance, much of the time goes on writing them."""
    command = ["run", STREAM, *SCHEMES[scheme], *OFTEN, "--threads", "1", "--resume", "--out"]
    spume(*command, "whole")
    summary = read_summary(Path("whole"))
    lifetime = summary["setup_seconds"] + summary["wall_seconds"]
    moments = random.Random(scheme)
    kills = in_writes = 0
    for _ in range(request.config.getoption("--kills")):
        shutil.rmtree("killed", ignore_errors=True)
        for _ in range(2):
            with started(*command, "killed", stderr=subprocess.DEVNULL) as process:
                time.sleep(moments.uniform(0, lifetime / 2))
                process.kill()
                kills += process.wait() == -signal.SIGKILL
            in_writes += any(Path("killed").rglob("*.partial"))
        spume(*command, "killed")
        assert read_results(Path("killed")) == read_results(Path("whole"))
        assert read_summary(Path("killed"))["steps"] == summary["steps"]
    print(f"{scheme}: {kills} kills, {in_writes} of them in the middle of a write")
    assert kills > 0


@pytest.mark.parametrize("scheme", SCHEMES)
def test_extended_run_is_the_longer_run(scheme: str, target: Target) -> None:
    Path("vortices.yaml").write_text(PERIODIC)
    options = [*settings(f"solver.pressure={scheme}"), *target.options]
    run_to(0.1, "whole", *options, scene=Path("vortices.yaml"))
    run_to(0.05, "parts", *options, scene=Path("vortices.yaml"))
    run_to(0.1, "parts", *options, "--resume", scene=Path("vortices.yaml"))
    assert read_results(Path("parts")) == read_results(Path("whole"))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_pumps_and_moving_nozzles_resume_bit_for_bit(scheme: str) -> None:
    sea = "outlets=[{center: [-0.5, 0.1], direction: [-1, 0], size: 0.2, level: 0.1 + 0.1*t}]"
    changes = settings(f"solver.pressure={scheme}", "spacing=0.01", "time.end=1", "output.pictures=0", sea)
    command = ["run", ROOT / "configs/sprinkler.yaml", *changes, "--backend", "cpu", "--resume", "--out"]
    spume(*command, "whole")
    for frame in (5, 15):
        with started(*command, "parts") as process:
            wait_for(Path(f"parts/frames/fluid_{frame:05}.vtu").exists)
            process.send_signal(signal.SIGINT)
            process.wait()
    spume(*command, "parts")
    assert read_results(Path("parts")) == read_results(Path("whole"))


def test_extension_keeps_the_defaults_that_the_run_began_with(scene: Path) -> None:
    derived = settings("output={pictures: 0}")
    for end in [0.023, 0.1, 0.3]:
        run_to(end, "run", *derived, "--resume", scene=scene)
    times = read_columns(Path("run/probes.csv"))["time"]
    assert times == pytest.approx([0.01 * row for row in range(31)])
    assert read_summary(Path("run"))["simulated_seconds"] == 0.3
    assert "has come to 0.3 s already" in run_to(0.2, "run", *derived, "--resume", scene=scene, code=2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_signal_leaves_a_checkpoint_of_that_moment(stop: signal.Signals) -> None:
    still = settings("solids.2={box: {min: [0.16, 0.04], max: [0.2, 0.2]}}")
    with started("run", STREAM, "--out", "run", *still, *settings("time.end=1000")) as process:
        wait_for(Path("run/frames/fluid_00001.vtu").exists)
        process.send_signal(stop)
        assert process.wait() == 130
    stopped = read_summary(Path("run"))["simulated_seconds"]
    end = round(stopped + 0.2, 1)
    assert f"from t = {stopped:.6g} s" in run_to(end, "run", "--resume", *still)
    run_to(end, "whole", *still)
    assert read_results(Path("run"))["probes.csv"] == read_results(Path("whole"))["probes.csv"]


def test_run_moves_to_another_backend_and_precision(target: Target) -> None:
    run_to(0.03, "whole")
    run_to(0.02, "moved")
    run_to(0.03, "moved", "--resume", *target.options)
    summary = read_summary(Path("moved"))
    assert (summary["backend"], summary["precision"]) == target
    moved, whole = (read_columns(Path(folder, "probes.csv")) for folder in ["moved", "whole"])
    for column in ["time", "level", "warmth", "load_y", "place_y"]:
        assert moved[column] == pytest.approx(whole[column], rel=1e-3)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("spacing=0.01", "spacing has changed from 0.02 to 0.01"),
        (
            "materials.oil.rheology.yield_stress=2",
            "materials.oil.rheology.yield_stress has changed from 1 to 2",
        ),
        ("time.max_step=0.1", "time.max_step has changed from nothing to 0.1"),
    ],
)
def test_changed_scene_is_refused_by_its_key(change: str, named: str) -> None:
    run_to(0.02, "run")
    before = read_results(Path("run"))
    assert named in run_to(0.04, "run", "--resume", *settings(change), code=2)
    assert read_results(Path("run")) == before


def test_changed_table_is_refused() -> None:
    table = Path("path.csv").resolve()
    table.write_text("t,x\n0,0\n1,0.01\n")
    moved = settings(f"solids.2.motion.translation.0={{table: '{table}', column: x}}")
    run_to(0.02, "run", *moved)
    table.write_text("t,x\n0,0\n1,0.02\n")
    assert "solids.2.motion.translation.0.table has changed" in run_to(
        0.04, "run", "--resume", *moved, code=2
    )


def test_measured_series_can_come_and_change_after_the_run() -> None:
    run_to(0.02, "run")
    table = Path("gauge.csv").resolve()
    for column in ["A", "B"]:
        table.write_text(f"t,{column}\n0,0.12\n1,0.12\n")
        run_to(
            0.02, "run", "--resume", *settings(f"probes.0.measured={{table: '{table}', column: {column}}}")
        )
        assert "level: relative RMS error" in Path("run/report.html").read_text()
    shutil.copy("run/checkpoint.earlier.spume", "run/checkpoint.spume")
    Path("run/frames/fluid_00000.vtu").write_text("")
    assert "1 of the frames before the checkpoint are missing" in run_to(0.03, "run", "--resume")


def test_end_within_the_stretch_under_way_is_refused() -> None:
    seldom = settings(
        "spectra=[]",
        "output={probes_every: 0.3, frames_every: 0, checkpoint_wall_seconds: 1e-9, pictures: 0}",
    )
    run_to(0.3, "run", *seldom)
    shutil.copy("run/checkpoint.earlier.spume", "run/checkpoint.spume")
    assert "give at least 0.3" in run_to(0.29999, "run", "--resume", *seldom, code=2)


def test_overwrite_spares_an_input_of_the_users_own() -> None:
    mine = Path("run/inputs/20240_gauges.csv")
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    run_to(0.01, "run", "--overwrite")
    assert mine.read_text() == "mine"


def test_damaged_checkpoint_gives_way_to_the_one_before() -> None:
    every = settings("output.checkpoint_every=0.15")
    run_to(0.3, "whole", *every)
    run_to(0.2, "run", *every)
    newest = Path("run/checkpoint.spume")
    damaged = bytearray(newest.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    newest.write_bytes(damaged)
    Path("run/probes.csv").write_text("what a spreadsheet made of it")
    notes = run_to(0.3, "run", "--resume", *every)
    assert "checkpoint.spume is damaged" in notes and "from t = 0.15 s" in notes
    assert read_results(Path("run"))["probes.csv"] == read_results(Path("whole"))["probes.csv"]

    for file in Path("run").glob("checkpoint*"):
        file.write_bytes(file.read_bytes()[:-1])
    assert "no whole checkpoint" in run_to(0.4, "run", "--resume", code=2)


def test_checkpoint_of_a_later_format_is_named() -> None:
    Path("run").mkdir()
    content = b"Spume checkpoint 99\n"
    Path("run/checkpoint.spume").write_bytes(content + b"crc32 %08x\n" % zlib.crc32(content))
    assert "has format 99" in run_to(0.1, "run", "--resume", code=2)


@pytest.mark.parametrize("stored", sorted(STORED.glob("format_*.spume")), ids=lambda file: file.stem)
def test_checkpoint_of_every_format_goes_on(stored: Path) -> None:
    """Each is of stream.yaml at 0.2 s."""
    Path("run").mkdir()
    shutil.copy(stored, "run/checkpoint.spume")
    assert "from t = 0.2 s" in run_to(0.22, "run", "--resume")
    run_to(0.22, "whole")
    for table, columns in {"probes": ["time", "level", "warmth", "place_y"], "totals": ["mass"]}.items():
        resumed, whole = (read_columns(Path(folder, f"{table}.csv")) for folder in ["run", "whole"])
        for column in columns:
            # The rows up to 0.2 s are an earlier solver's, so it is the change from there that must agree.
            expected = [resumed[column][20] + value - whole[column][20] for value in whole[column][20:]]
            # Where the warm stream goes after the next row depends on that solver too.
            rows = 2 if column == "warmth" else 3
            assert resumed[column][20:][:rows] == pytest.approx(expected[:rows], rel=0.01)


def test_stored_run_keeps_the_viscous_scheme_that_it_began_with() -> None:
    scene = str(STORED / "thick.yaml")
    spume("run", scene, "--out", "fresh")
    assert "viscous_iterations" in read_columns(Path("fresh/totals.csv"))
    shutil.copytree(STORED / "thick", "run")
    for end in [0.02, 0.04]:
        spume("run", scene, "--out", "run", "--resume", *settings(f"time.end={end}"))
    totals = read_columns(Path("run/totals.csv"))
    assert "viscous_iterations" not in totals
    assert totals["max_speed"][-1] == pytest.approx(8 * 0.1**2 / (8 * 0.2), rel=0.05)


def blocks_of(checkpoint: Path) -> dict[str, bytes]:
    blocks = {}
    with checkpoint.open("rb") as file:
        file.readline()
        while not (line := file.readline()).startswith(b"crc32 "):
            size, name = line.decode().rstrip("\n").split(" ", 1)
            blocks[name] = file.read(int(size))
    return blocks


def test_format_1_keeps_its_bodies_openings_materials_and_heat() -> None:
    """It is resumed for no time at all, and so written again as it was read."""
    Path("run").mkdir()
    shutil.copy(STORED / "format_1.spume", "run/checkpoint.spume")
    run_to(0.2, "run", "--resume")
    assert Path("run/checkpoint.spume").read_bytes().startswith(b"Spume checkpoint 2\n")
    old, new = blocks_of(STORED / "format_1.spume"), blocks_of(Path("run/checkpoint.spume"))

    # The block of format 1, the reals in each of its entries, and where the quantity stood among them.
    for name, (block, width, first, count) in {
        "fluid.position": ("position", 4, 0, 3),
        "fluid.compression": ("position", 4, 3, 1),
        "fluid.velocity": ("velocity", 4, 0, 3),
        "fluid.position_remainder": ("remainder", 4, 0, 3),
        "fluid.density": ("matter", 4, 0, 1),
        "fluid.material": ("matter", 4, 2, 1),
        "fluid.temperature": ("heat", 4, 0, 1),
        "fluid.temperature_remainder": ("heat", 4, 2, 1),
        "bodies.centre": ("bodies", 68, 0, 3),
        "bodies.orientation": ("bodies", 68, 8, 4),
        "bodies.last_velocity": ("bodies", 68, 20, 3),
        "bodies.last_step": ("bodies", 68, 23, 1),
        "bodies.angular_momentum": ("bodies", 68, 36, 3),
        "bodies.force": ("bodies", 68, 52, 3),
        "emitters.lead": ("spouts", 12, 8, 1),
        "emitters.emitted": ("spouts", 12, 9, 1),
    }.items():
        kept = np.frombuffer(new[name], "<f4").reshape(-1, count)
        stored = np.frombuffer(old[block], "<f4").reshape(-1, width)[: len(kept), first : first + count]
        assert kept.any() and np.array_equal(kept, stored), name
    assert new["fluid.id"] == old["id"]
    assert new["tally.entered"] + new["tally.left"] == old["tally"][28 * 4 : 30 * 4] != bytes(8)
    assert new["impulses.time"] == old["impulse_times"]


@pytest.mark.parametrize("lost", ["fluid.compression", "fluid.id", "bodies.orientation", "emitters.lead"])
def test_checkpoint_that_lacks_a_block_is_refused(lost: str) -> None:
    blocks = blocks_of(STORED / "format_2.spume")
    del blocks[lost]
    content = b"Spume checkpoint 2\n"
    content += b"".join(f"{len(data)} {name}\n".encode() + data for name, data in blocks.items())
    Path("run").mkdir()
    Path("run/checkpoint.spume").write_bytes(content + b"crc32 %08x\n" % zlib.crc32(content))
    assert f"'{lost}' does not fit" in run_to(0.22, "run", "--resume", code=2)


def test_finished_run_without_a_checkpoint_is_left_alone() -> None:
    run_to(0.02, "run")
    Path("run/checkpoint.spume").unlink()
    before = read_results(Path("run"))
    run_to(0.02, "run", "--resume")
    assert "has no checkpoint" in run_to(0.04, "run", "--resume", code=2)
    assert read_results(Path("run")) == before


def test_resume_leaves_the_users_own_files_alone() -> None:
    Path("run").mkdir()
    Path("run/probes.csv").write_text("mine")
    assert "already holds" in run_to(0.02, "run", "--resume", code=2)


def test_run_that_cannot_write_keeps_a_checkpoint_to_go_on_from() -> None:
    """Its checkpoints grow with its tables, until they pass the limit on a file's size."""
    options = settings(
        "output={probes_every: 0.001, frames_every: 0, checkpoint_every: 0.05, pictures: 0}", "spectra=[]"
    )
    run_to(0.3, "whole", *options)
    limit = Path("whole/checkpoint.spume").stat().st_size - 30_000
    limited = ["env", "--ignore-signal=XFSZ", "prlimit", f"--fsize={limit}", PROGRAM]
    failure = execute(
        [*limited, "run", STREAM, "--out", "run", *settings("time.end=0.3"), *options], code=1
    ).stderr
    assert "File too large" in failure and "--resume goes on from t = 0." in failure
    assert "from t = 0." in run_to(0.3, "run", "--resume", *options)
    assert read_results(Path("run")) == read_results(Path("whole"))
