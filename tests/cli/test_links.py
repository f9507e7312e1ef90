"""Links in a run's files: resumed bit for bit, in the solids' frames, and in pictures."""

from pathlib import Path

import meshio
import numpy as np
import pytest
from PIL import Image
from program import read_columns, read_results, settings, spume

MOORINGS = """
dimensions: 2
spacing: 0.02
time: {end: 0.4}
fluids: [{box: {min: [0, 0], max: [1, 0.3]}, velocity: [0.3*sin(pi*x), 0]}]
solids:
  - {box: {min: [0, 0], max: [1, 0.6]}, container: true, open: [y_max]}
  - {name: flap, box: {min: [0.1, 0], max: [0.18, 0.36]}, floating: {density: 300, torque: 2*t}}
  - {name: buoy, sphere: {center: [0.4, 0.3], radius: 0.06}, floating: {density: 450}}
  - {box: {min: [0.8, 0], max: [0.92, 0.08]}, floating: {density: 1500}}
  - {box: {min: [0.82, 0.08], max: [0.9, 0.16]}, floating: {density: 3000}}
links:
  - {name: pivot, body: flap, hinge: {point: [0.14, 0.04], limits: [-3, 3]}, damping: 1}
  - name: chain
    body: buoy
    line: {point: [0.4, 0.24], anchor: [0.75, 0], length: 0.5, mass_per_length: 1, axial_stiffness: 1e5,
           diameter: 0.01, nodes: 10}
probes: [{name: pivot, link: pivot}, {name: chain, link: chain}]
output: {probes_every: 0.01, frames_every: 0.1, pictures: 0}
"""


@pytest.fixture
def scene():
    Path("scene.yaml").write_text(MOORINGS)
    return "scene.yaml"


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
def test_an_extended_run_is_the_longer_one(scene, scheme):
    command = [
        "run",
        scene,
        *settings(f"solver.pressure={scheme}", "solver.sound_speed=40"),
        "--resume",
        "--out",
    ]
    spume(*command, "whole")
    spume(*command, "parts", *settings("time.end=0.2"))
    spume(*command, "parts")
    assert read_results(Path("parts")) == read_results(Path("whole"))
    assert Path("parts/lines.csv").read_text() == Path("whole/lines.csv").read_text()


def test_frames_and_pictures_show_a_line_where_it_hangs(scene):
    spume("run", scene, "--out", "run")
    nodes = read_columns(Path("run/lines.csv"))
    frame = meshio.read("run/frames/solids_00004.vtu")
    chain = frame.points[frame.point_data["solid"] == 6]
    assert len(frame.cells_dict["line"]) > len(chain) == 12
    np.testing.assert_allclose(chain[1:-1, 1], nodes["y"][-10:], atol=1e-6)
    assert np.sum(chain[:, 1] < 0.01) > 2, "a part of it lies on the floor"

    spume("render", "run", "--time", "0.4", "--out", "hanging")
    Path("run/lines.csv").write_text("time,link,x,y,z\n0,1,0,0,0\n")
    spume("render", "run", "--time", "0.4", "--out", "straight")
    hanging, straight = (Image.open(next(Path(name).glob("*.png"))) for name in ("hanging", "straight"))
    assert np.any(np.array(hanging) != np.array(straight))
