"""spume measure gives what a probe in the run would have."""

import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from program import read_columns, read_files, settings, spume, started, wait_for
from pytest import approx

# A paddle, a floating box, a thin baffle an inlet and an outlet, under gravity that turns.
SCENE = """
dimensions: 2
spacing: 0.02
time: {end: 0.06}
gravity: [20*t, -9.81]
fluids: [{box: {min: [0.06, 0], max: [0.8, 0.2]}, temperature: 290 + 10*x}]
inlets: [{center: [0.5, 0.3], direction: [0, -1], size: 0.06, speed: 1}]
outlets: [{center: [0.8, 0.15], direction: [1, 0], size: 0.3, level: 0.2}]
solids:
  - {name: tank, box: {min: [0, 0], max: [0.8, 0.4]}, container: true}
  - {name: paddle, box: {min: [0, 0], max: [0.06, 0.3]}, motion: {translation: [2*t*t, 0]}}
  - {name: buoy, box: {min: [0.3, 0.16], max: [0.4, 0.24]}, floating: {density: 300, angular_velocity: 100}}
  - {name: baffle, box: {min: [0.6, 0], max: [0.6, 0.12]}}
output: {probes_every: 0.02, frames_every: 0.02, pictures: 0}
"""
PROBES = """
probes:
  - {name: depth, height: 0.07, to: 0.7, count: 3}
  - {name: surface, elevation: 0.2}
  - {name: keel, pressure: [0.35, 0.16], attached_to: buoy}
  - {name: lee, pressure: [0.61, 0.02]}
  - {name: flow, velocity: [0.12, 0.1]}
  - {name: dry, velocity: [0.5, 0.38]}
  - {name: heat, temperature: [0.5, 0.1]}
  - {name: tip, front: [0, 1]}
  - {name: through, discharge: {center: [0.2, 0.2], direction: [1, 0], size: 0.4}}
  - {name: held, volume: {sphere: {center: [0.2, 0.15], radius: 0.1}}}
  - {name: worst, max_pressure: paddle}
  - {name: place, pose: buoy}
"""
LEVEL = "probes: [{name: level, elevation: [0.08, 0.06]}]"


def measure(folder, probes, *options, code=0):
    Path("probes.yaml").write_text(probes)
    return spume("measure", folder, "probes.yaml", "--out", "new/measured.csv", *options, code=code)


def test_it_gives_the_values_of_live_probes(target):
    Path("tank.yaml").write_text(SCENE + PROBES)
    spume("run", "tank.yaml", "--backend", "cpu", "--precision", target.precision)
    files = read_files(Path("out/tank"))
    measure("out/tank", PROBES, "--backend", target.backend)
    live, measured = read_columns(Path("out/tank/probes.csv")), read_columns(Path("new/measured.csv"))
    assert list(measured) == list(live)
    assert live["worst"][-1] > 1000
    for name, values in live.items():
        # Gravity is that of the instant, and in the run its mean over a few steps.
        within = 1e-3 if name in ("keel", "lee", "worst") else 2e-5 if target.precision == "fp32" else 1e-9
        found, right = (np.array(column, dtype=float) for column in (measured[name], values))
        assert found == approx(right, rel=within, abs=within / 100, nan_ok=True), name
    assert read_files(Path("out/tank")) == files


def test_a_run_with_an_inlet_is_drawn_by_what_its_frames_lack(vulkan):
    Path("tank.yaml").write_text(SCENE)
    spume("run", "tank.yaml", "--backend", "cpu")
    assert (
        "1 picture"
        in spume("render", "out/tank", "--color", "vorticity", "--time", "0", "--size", "64x48").stdout
    )


def test_it_reads_a_run_that_is_still_going(scene, out):
    with started(
        "run", scene, "--threads", "1", *settings("time.end=1000", "output.frames_every=0.05")
    ) as run:
        wait_for((out / "fluid.pvd").exists)
        run.send_signal(signal.SIGSTOP)
        measure(out, LEVEL)
    assert read_columns(Path("new/measured.csv"))["level"][0] == approx(0.2, abs=0.001)


def test_it_reads_a_run_of_the_first_release(vulkan):
    shutil.copytree(Path(__file__).with_name("checkpoints") / "framed", "old")
    header, *rows = spume("measure", "old", "old/scene.yaml").stdout.splitlines()
    stored = Path("old/probes.csv").read_text().splitlines()
    assert header == stored[0]
    assert [float(cell) for cell in rows[-1].split(",")] == approx(
        [float(cell) for cell in stored[-1].split(",")], rel=0.01
    )
    refusal = spume("render", "old", "--solids", "pressure", code=2).stderr
    assert "no pressure on its solids" in refusal


@pytest.mark.parametrize(
    ("probes", "words"),
    [
        (
            "probes: [{name: load, force: tank}]",
            "needs a run whose scene has the probe {name: load, force: tank}",
        ),
        ("probes: [{name: heat, temperature: [0.1, 0.1, 0.1]}]", "no array `temperature`"),
        (
            "probes:\n  - {name: a, height: [0, 0]}\n  - {name: b, height: 0}",
            "probes.yaml:3: probes.1.height",
        ),
        ("spacing: 0.1", "it has no probes"),
    ],
)
def test_what_it_cannot_give_is_refused(scene, out, probes, words):
    spume("run", scene)
    assert words in measure(out, probes, code=2).stderr
    assert not Path("new").exists()


def test_it_needs_frames_and_spares_the_run_and_the_probes(scene, out):
    spume("run", scene)
    Path("probes.yaml").write_text(LEVEL)
    for name in (out / "probes.csv", "probes.yaml"):
        assert "would replace" in spume("measure", out, "probes.yaml", "--out", name, code=2).stderr
    assert "outside the domain" in measure(out, "probes: [{name: far, elevation: [9, 9]}]").stderr
    spume("run", scene, "--overwrite", *settings("output.frames_every=0"))
    assert "output.frames_every above 0" in measure(out, LEVEL, code=2).stderr
