"""Solids that move: their tables, and what a run writes of them."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest
from pictures import read_picture
from program import ROOT, read_columns, read_results, settings, spume
from pytest import approx

GATE = "solids.1={name: gate, box: {min: [0.2, 0, 0.02], max: [0.24, 0.12, 0.1]}}"
LIFT = [GATE, "solids.1.motion.translation=[0, 0, {table: lift.csv, column: lift}]"]
POSE = "probes=[{name: gate, pose: gate}]"

TABLES = {
    "clean": b"t,lift\n0,0\n0.01,0.002\n0.03,0.01\n",
    "german": b"\xef\xbb\xbfZeit;Lift\r\n0;0\r\n0,01;0,002\r\n0,03;0,01\r\n;\r\n",
    "titled": b'Gate test 3\n\n"t"\t"other"\t"lift"\n0\t5\t0\n1E-2\t5\t2E-3\n\n3E-2\t5\t1E-2',
}


@pytest.mark.parametrize("form", TABLES)
def test_table_is_followed_in_straight_lines(scene, out, form):
    Path("lift.csv").write_bytes(TABLES[form])
    spume("run", scene, *settings(*LIFT, POSE))
    assert read_columns(out / "probes.csv")["gate_z"] == approx([0.06, 0.061, 0.062, 0.064, 0.066])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (None, "No such file"),
        ("", "empty"),
        ("t,lift\n0,0\n0.01,0.002\n", "ends at 0.01 s"),
        ("t,lift\n0.01,0\n0.03,0.002\n", "begins at 0.01 s"),
        ("t,lift\n0,0\n0.02,0\n0.01,0\n0.03,0\n", "lift.csv:4: the time 0.01 s is out of order"),
        ("t,lift\n0,0\n0.01,\n0.03,0\n", "lift.csv:3"),
        ("t,lift\ns,mm\n0,0\n0.03,2\n", "unit is 'mm'"),
        ("t,height\n0,0\n0.03,0\n", "height"),
    ],
)
def test_bad_table_is_named_with_the_cause(scene, table, cause):
    if table is not None:
        Path("lift.csv").write_text(table)
    message = spume("check", scene, *settings(*LIFT), code=2).stderr
    assert "lift.csv" in message
    assert cause in message


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("solids.1.floating={density: 500, mass: 1}", "keep one"),
        ("solids.1.floating={density: -1}", "solids.1.floating.density"),
        ("solids.1.floating={mass: 1, inertia: [1, 1, 1, 2, 0, 0]}", "no body has this inertia"),
        ("solids.1.floating={mass: 1, velocity: [1, 0, 0], locked: [x]}", "solids.1.floating.locked"),
        ("solids.0.floating={density: 500}", "give its mass"),
        ("solids.1.motion.translation=[x, 0, 0]", "bad formula"),
        ("solids.1.motion.translation=[sqrt(0.01 - t), 0, 0]", "no value"),
        ("solids.1.motion.translation=['t > 0.01 ? 0.01 : 0', 0, 0]", "jumps, at t = 0.01 s"),
        (
            "solids.1.motion.waves={type: flap, height: 0.02, period: 1, depth: 0.2, hinge: [0, 0, 1]}",
            "hinge",
        ),
        ("solids.1.motion.waves={height: 0.3, period: 1, depth: 0.2}", "depth"),
        ("probes.0={name: load, force: gat}", "did you mean 'gate'"),
    ],
)
def test_movement_that_makes_no_sense_is_refused(scene, change, words):
    assert words in spume("check", scene, *settings(GATE, change), code=2).stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("solids.1.motion.waves={height: 0.01, period: 1, depth: 3}", "give the depth at the paddle"),
        ("solids.1.motion.waves={height: 0.05, period: 0.3, depth: 0.1}", "break at a height of 0.02 m"),
        ("absorbers=[box: {min: [8, 0, 0], max: [9, 1, 1]}]", "damps nothing"),
    ],
)
def test_check_warns_of_waves_that_will_not_be_as_asked(scene, change, words):
    assert words in spume("check", scene, *settings(GATE, change)).stderr


def test_run_warns_of_a_body_that_leaves(scene):
    domain = "domain={min: [-0.1, -0.1, -0.1], max: [0.5, 0.2, 0.2]}"
    result = spume("run", scene, *settings(GATE, domain, "solids.1.floating={mass: 1, velocity: [0, 0, 10]}"))
    assert "'gate' left the domain" in result.stderr


def test_frames_show_the_solids_where_they_are(scene, out):
    turn = "solids.1.motion.rotation={center: [0.2, 0, 0.02], axis: [0, 1, 0], degrees: -500*t}"
    spume("run", scene, *settings(GATE, turn, POSE))
    entries = ElementTree.parse(out / "solids.pvd").findall("Collection/DataSet")
    assert [float(entry.attrib["timestep"]) for entry in entries] == [0, 0.01, 0.02]
    frame = meshio.read(out / entries[-1].attrib["file"])
    gate = frame.point_data["solid"] == 1
    arms = frame.points[gate] - [0.2, 0, 0.02]
    assert arms[:, 0].min() == approx(-0.08 * np.sin(np.radians(10)), abs=1e-6)
    assert frame.point_data["velocity"][gate] == approx(np.cross([0, np.radians(-500), 0], arms), abs=1e-4)
    a, b, c = frame.points[frame.cells_dict["triangle"]][gate[frame.cells_dict["triangle"][:, 0]]].transpose(
        1, 0, 2
    )
    assert np.sum(a * np.cross(b, c)) / 6 == approx(0.04 * 0.12 * 0.08, rel=1e-4)
    assert read_columns(out / "probes.csv")["gate_pitch"][-1] == approx(-10)


def test_run_folder_repeats_the_run_with_the_inputs_gone(scene, out):
    Path("lift.csv").write_bytes(TABLES["german"])
    shutil.copy(ROOT / "configs/meshes/hull.obj", ".")
    boat = """solids.2={name: boat, mesh: {file: hull.obj, scale: 0.0003, translate: [0.005, 0.06, 0.19]},
        floating: {mass: 0.1, locked: [yaw], angular_velocity: [10, 0, 0]}}"""
    piston = """solids.3={box: {min: [0.3, 0, 0], max: [0.34, 0.12, 0.1]}, surface_velocity: [0, 0, y],
        motion: {waves: {spectrum: jonswap, height: 0.02, period: 0.5, depth: 0.1, seed: 4}}}"""
    more = ["absorbers=[box: {min: [0, 0, 0], max: [0.05, 0.12, 0.3]}]", "probes.0={name: f, force: boat}"]
    spume("run", scene, *settings(*LIFT, boat, piston, *more, "probes.1.attached_to=boat"))
    Path("lift.csv").unlink()
    Path("hull.obj").unlink()
    spume("run", out / "scene.yaml", "--out", "again")
    spume("run", out / "scene.yaml", "--out", out, "--overwrite")
    assert read_results(out) == read_results(Path("again"))


def test_film_of_a_run_shows_the_solids_moving(scene, out, vulkan):
    Path("lift.csv").write_text("t,lift\n0,0\n0.02,0.1\n")
    drop = "fluids.0.box={min: [0, 0, 0], max: [0.02, 0.02, 0.02]}"
    spume("run", scene, *settings(*LIFT, drop))
    spume("render", out, "--out", "film", "--size", "320x240")
    heights = []
    for path in sorted(Path("film").glob("*.png")):
        red, _, blue = np.moveaxis(read_picture(path), 2, 0)
        heights.append(-np.nonzero(red > blue + 15)[0].mean())
    assert heights[0] + 5 < heights[1] < heights[2] - 5
