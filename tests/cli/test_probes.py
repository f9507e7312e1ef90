"""Elevations, volumes, lines of points, torques about a point, and statistics, against what is known."""

import math
from pathlib import Path

import numpy as np
import pytest
from program import read_summary, settings, simulate, spume
from pytest import approx

# Water up to 2.3 m, over a floor at 2.
POND = """
dimensions: 2
spacing: 0.02
time: {end: 0.004}
fluids: [box: {min: [0, 2], max: [1, 2.3]}]
solids: [{name: tank, box: {min: [0, 2], max: [1, 2.6]}, container: true}]
"""
BASIN = """
spacing: 0.02
time: {end: 0.001}
fluids: [box: {min: [0, 0, 0], max: [0.3, 0.3, 0.2]}]
solids: [{name: tank, box: {min: [0, 0, 0], max: [0.3, 0.3, 0.3]}, container: true}]
"""
OIL = ["materials.oil={density: 800}", "fluids.1={material: oil, box: {min: [0, 2.3], max: [1, 2.34]}}"]


def first_row(scene, probes, *changes, options=()):
    listed = ", ".join(f"{{name: p{index}, {probe}}}" for index, probe in enumerate(probes))
    columns = simulate(scene, *options, changes=[*changes, f"probes=[{listed}]"]).columns
    return [values[0] for name, values in columns.items() if name[0] == "p" and name[1].isdigit()]


def test_an_elevation_is_that_of_the_surface_whatever_lies_beneath(target):
    solids = [
        "solids.1={polygon: [[0.6, 2], [1, 2], [1, 2.4], [0.9, 2.4]]}",
        "solids.2={box: {min: [0.1, 2.2], max: [0.3, 2.26]}}",
        "solids.3={sphere: {center: [0.45, 2.1], radius: 0.05}}",
    ]
    row = first_row(
        POND, ["elevation: 0, to: 0.7, count: 8", "elevation: 0.95"], *solids, options=target.options
    )
    assert row == approx([2.3] * 8 + [None], abs=0.003)


def test_an_elevation_finds_an_interface_and_passes_over_air_and_spray():
    air = ["materials.air={density: 1.2}", "fluids.2={material: air, box: {min: [0, 2.34], max: [1, 2.6]}}"]
    probes = ["elevation: 0.5", "elevation: 0.5, material: water", "elevation: 0.5, material: oil"]
    assert first_row(POND, probes, *OIL, *air) == approx([2.34, 2.3, 2.34], abs=0.001)
    sheet = "fluids.1={box: {min: [0.3, 2.5], max: [0.7, 2.52]}}"
    assert first_row(POND, probes[:1], sheet) == approx([2.3], abs=0.001)


def test_an_elevation_follows_a_standing_wave_as_the_depth_does():
    changes = [
        "time.end=1.5",
        "fluids.0.velocity=[0.2*sin(pi*x), -0.2*pi*(y-2)*cos(pi*x)]",
        "probes=[{name: e, elevation: 0.1}, {name: h, height: 0.1}]",
    ]
    columns = simulate(POND, changes=changes).columns
    assert np.ptp(columns["h"]) > 0.05
    assert np.subtract(columns["e"], 2) == approx(columns["h"], abs=0.004)


def test_a_volume_is_what_its_shape_holds(target):
    Path("wedge.obj").write_text(
        "v .05 .05 .05\nv .25 .05 .05\nv .05 .25 .05\nv .05 .05 .19\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
    )
    ball = "sphere: {center: [0.15, 0.14, 0.1], radius: 0.07}"
    shapes = {
        "box: {min: [0, 0, 0], max: [0.3, 0.3, 0.3]}": 0.3 * 0.3 * 0.2,
        "box: {min: [0, -1, 0], max: [0.107, 1, 1]}": 0.107 * 0.3 * 0.2,
        ball: 4 / 3 * math.pi * 0.07**3,
        "cylinder: {start: [0.15, 0.15, 0.1], end: [0.15, 0.15, 1], radius: 0.1}": math.pi * 0.001,
        f"box: {{min: [-1, -1, -1], max: [1, 1, 1]}}, without: [{ball}]": 0.018 - 4 / 3 * math.pi * 0.07**3,
    }
    probes = [f"volume: {{{shape}}}" for shape in [*shapes, "mesh: {file: wedge.obj}"]]
    *row, wedge = first_row(BASIN, probes, options=target.options)
    assert row == approx(list(shapes.values()), rel=0.02)
    assert wedge == approx(0.2 * 0.2 * 0.14 / 6, rel=0.06)


def test_a_volume_takes_one_material_and_moves_with_its_cup():
    box = "volume: {box: {min: [0, 2], max: [0.5, 2.6]}}"
    assert first_row(POND, [box, box + ", material: oil"], *OIL) == approx([0.17, 0.02], rel=0.005)
    changes = [
        "time.end=0.2",
        "solids.tank.motion={translation: [2*t, 0]}",
        "fluids.0.velocity=[2, 0]",
        f"probes=[{{name: own, {box}, attached_to: tank}}, {{name: still, {box}}}]",
    ]
    columns = simulate(POND, changes=changes).columns
    assert (columns["own"][-1], columns["still"][-1]) == approx((0.15, 0.03), rel=0.02)


def test_a_line_has_a_probe_at_each_point():
    changes = [
        (
            "probes=[{name: p, pressure: [0.5, 2], to: [0.5, 2.2], count: 3}, "
            "{name: u, velocity: [0.2, 2.1], to: [0.8, 2.1], count: 2}]"
        )
    ]
    columns = simulate(POND, changes=[*changes, "fluids.0.velocity=[0, 0.01*x]"]).columns
    assert [columns[f"p_{index}"][0] for index in range(3)] == approx([2943, 1962, 981], rel=0.01)
    assert [columns[f"u_{index}_y"][0] for index in range(2)] == approx([0.002, 0.008], rel=0.01)
    assert "along the line" in Path("run/report.html").read_text()


def test_the_torque_on_a_dam_about_its_toe():
    changes = [
        "time.end=0.5",
        "fluids.0.box.max.0=0.6",
        "solids.1={name: dam, box: {min: [0.6, 2], max: [0.8, 2.5]}}",
        "probes=[{name: toe, force: dam, about: [0.6, 2]}]",
    ]
    torque = simulate(POND, changes=changes).summary["statistics"]["toe_torque"]["mean"]
    assert torque == approx(-9810 * 0.3**3 / 6, rel=0.03)


def test_statistics_keep_to_their_window():
    changes = [
        "time.end=1",
        "output.probes_every=0.005",
        (
            "solids.1={name: bob, sphere: {center: [0.5, 2.5], radius: 0.03}, "
            "motion: {translation: ['0.1*sin(4*pi*t)*(t<0.5?2:1)', 0]}}"
        ),
        "probes=[{name: bob, pose: bob}, {name: tank, force: tank}, {name: dry, velocity: [0.1, 2.55]}]",
    ]
    summary = simulate(POND, changes=[*changes, "output.window=[0.5, 0.75]"]).summary
    assert summary["window"] == [0.5, 0.75]
    assert set(summary["statistics"]) == {"bob_x", "bob_y", "bob_angle", "tank_x", "tank_y", "tank_torque"}
    hump = 0.2 / math.pi
    expected = {
        "min": 0.5,
        "max": 0.6,
        "max_time": 0.625,
        "peak": 0.6,
        "mean": 0.5 + hump,
        "integral": (0.5 + hump) / 4,
    }
    expected["rms"] = math.sqrt(0.25 + hump + 0.005)
    assert {name: summary["statistics"]["bob_x"][name] for name in expected} == approx(expected, rel=0.003)
    assert summary["statistics"]["tank_y"]["integral"] == approx(-9810 * 0.3 / 4, rel=0.01)

    # A finished run takes another window without stepping again.
    again = simulate(POND, "--resume", changes=[*changes, "output.window=[0, 0.5]"]).summary
    assert again["steps"] == summary["steps"]
    assert again["statistics"]["bob_x"]["min"] == approx(0.3)
    assert "From t = 0 to 0.5 s" in Path("run/report.html").read_text()


def test_a_window_after_the_end_is_pointed_out(scene, out):
    assert "no statistics" in spume("run", scene, *settings("output.window=[5, 6]")).stderr
    assert "statistics" not in read_summary(out)
    assert "no statistics" not in spume("run", scene, "--resume").stderr


@pytest.mark.parametrize(
    ("probe", "words"),
    [
        ("pressure: [0, 0, 0], to: [1, 0, 0]", "both `to`"),
        ("pressure: [0, 0, 0], count: 3", "both `to`"),
        ("elevation: [0, 0], to: [1, 0, 0], count: 2", "which is 2"),
        ("front: [1, 0, 0], to: [1, 0, 0], count: 2", "only a probe at a point"),
        ("pose: tank, about: [0, 0, 0]", "only a force probe"),
        ("height: [0, 0], material: water", "only an elevation or a volume"),
        ("elevation: [0, 0], material: oil", "no fluid or inlet is of this material"),
        ("volume: {min: [0, 0, 0]}", "unknown key"),
    ],
)
def test_a_key_that_cannot_apply_is_refused(scene, probe, words):
    changes = settings("materials.oil={density: 800}", f"probes=[{{name: a, {probe}}}]")
    assert words in spume("check", scene, *changes, code=2).stderr
