"""The pressure and the shear stress in the solids' frames."""

import math
from pathlib import Path

import meshio
import numpy as np
import pytest
from pictures import read_picture, warm
from program import settings, simulate, spume
from pytest import approx

TANK = """
spacing: 0.025
time: {end: 0.1}
fluids: [box: {min: [0, 0, 0], max: [0.4, 0.3, 0.25]}]
solids: [{name: tank, box: {min: [0, 0, 0], max: [0.4, 0.3, 0.4]}, container: true}]
"""
CHANNEL = """
dimensions: 2
spacing: 0.005
gravity: [0.8, 0]
time: {end: 1.5}
domain: {periodic: [x]}
materials: {oil: {density: 900, kinematic_viscosity: 0.005}}
fluids: [{material: oil, box: {min: [0, 0], max: [0.05, 0.1]}}]
solids: [{name: walls, box: {min: [0, 0], max: [0.05, 0.1]}, container: true}]
"""
SURGE = """
dimensions: 2
spacing: 0.02
time: {end: 0.6}
fluids: [box: {min: [0, 0], max: [0.4, 0.4]}]
solids:
  - {name: tank, box: {min: [0, 0], max: [1.2, 0.8]}, container: true}
  - {name: block, box: {min: [0.8, 0], max: [0.9, 0.2]}}
"""


def run(scene, *changes, every=0.1, options=()):
    return simulate(scene, *options, changes=[f"output.frames_every={every}", *changes]).columns


def frames():
    return [meshio.read(file) for file in sorted(Path("run/frames").glob("solids_*.vtu"))]


def force_on(frame, solid, flat=False):
    """As the manual sums it."""
    data, points = frame.point_data, frame.points.astype(float)
    cells = frame.cells_dict["line" if flat else "triangle"]
    cells = cells[data["solid"][cells[:, 0]] == solid]
    side = points[cells[:, 1]] - points[cells[:, 0]]
    area = np.cross(side, [0, 0, 1] if flat else (points[cells[:, 2]] - points[cells[:, 0]]) / 2)
    shear = data["shear_stress"][cells].mean(1) * np.linalg.norm(area, axis=1, keepdims=True)
    return (shear - data["pressure"][cells].mean(1)[:, None] * area).sum(0)


def test_still_water_presses_on_every_solid_with_its_weight(target):
    run(
        TANK,
        "time.end=0.01",
        "solids.1={sphere: {center: [0.2, 0.15, 0.12], radius: 0.07}}",
        options=target.options,
    )
    frame = frames()[0]
    depth = 0.25 - frame.points[:, 2]
    clear = abs(depth) > 0.05
    assert frame.point_data["pressure"][clear] == approx(9810 * np.maximum(depth[clear], 0), abs=25)
    corners = frame.points[frame.cells_dict["triangle"]]
    assert np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max() <= 0.0501
    assert force_on(frame, 1) == approx([0, 0, 9810 * 4 / 3 * math.pi * 0.07**3], abs=0.4)


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
def test_maps_sum_to_the_force_probes(scheme):
    Path("sheet.obj").write_text("v .33 0 0\nv .33 .3 0\nv .33 .3 .12\nv .33 0 .12\nf 1 2 3 4\n")
    solids = [
        (
            "solids.1={name: s1, box: {min: [0.06, 0.08, 0.2], max: [0.2, 0.2, 0.3], rotate: [10, 0, "
            "20]}, floating: {density: 400}}"
        ),
        "solids.2={name: s2, mesh: {file: sheet.obj}}",
        "solids.3={name: s3, cylinder: {start: [0.25, 0.15, 0], end: [0.25, 0.15, 0.35], radius: 0.04}}",
    ]
    probes = ", ".join(
        f"{{name: f{index}, force: {name}}}" for index, name in enumerate(["tank", "s1", "s2", "s3"])
    )
    changes = [
        f"solver.pressure={scheme}",
        "gravity=[3, 0, -9.81]",
        "output.probes_every=0.05",
        f"probes=[{probes}]",
    ]
    columns = run(TANK, *solids, *changes)
    for solid in range(4):
        force = np.array([columns[f"f{solid}_{axis}"][-1] for axis in "xyz"])
        assert force_on(frames()[-1], solid) == approx(force, abs=0.01 * np.linalg.norm(force)), solid
        assert np.linalg.norm(force) > 0.1


def test_a_floating_bodys_map_is_near_its_force_before_it_is_balanced():
    changes = [
        (
            "solids.1={name: raft, box: {min: [0.1, 0.08, 0.15], max: [0.3, 0.22, 0.3]}, "
            "floating: {density: 400}}"
        ),
        "output.probes_every=0.02",
        "time.end=0.3",
    ]
    force = run(TANK, *changes, "probes=[{name: f, force: raft}]")["f_z"][5::5]
    run(TANK, *changes)
    found = [force_on(frame, 1)[2] for frame in frames()[1:]]
    assert found == approx(force, rel=0.03)


@pytest.mark.parametrize("probes", ["[]", "[{name: drag, force: walls}]"])
def test_a_channel_s_walls_bear_its_weight_as_shear(probes):
    run(CHANNEL, f"probes={probes}", every=1.5)
    frame = frames()[-1]
    stress = frame.point_data["shear_stress"][:, 0]
    assert np.median(stress[stress != 0]) == approx(900 * 0.8 * 0.05, rel=0.06)


def test_a_rough_bed_s_shear_needs_no_probe():
    changes = [
        "spacing=0.1", "gravity=[0.0981, -9.81]", "time.end=30", "materials.oil.kinematic_viscosity=1e-6",
        "fluids.0.box.max=[1.2, 1]", "fluids.0.velocity=[2.9, 0]",
        "solids.0={box: {min: [0, -0.4], max: [1.2, 0]}, manning: 0.035}",
    ]  # fmt: skip
    run(CHANNEL, *changes, every=2)
    assert np.mean([force_on(frame, 0, True)[0] for frame in frames()[-6:]]) == approx(
        900 * 1.2 * 0.0981, rel=0.1
    )


def test_a_floating_cup_shows_its_outside():
    cup = (
        "solids.1={name: cup, box: {min: [0.3, 0.36], max: [0.7, 0.6]}, "
        "container: true, open: [y_max], floating: {mass: 50}}"
    )
    outside = (
        "fluids.0={box: {min: [0, 0], max: [1.2, 0.4]}, without: [box: {min: [0.3, 0.3], max: [0.7, 1]}]}"
    )
    columns = run(SURGE, cup, outside, "time.end=0.1", "probes=[{name: lift, force: cup}]")
    assert force_on(frames()[-1], 1, True)[1] == approx(columns["lift_y"][-1], rel=0.01)
    assert frames()[-1].point_data["pressure"][frames()[-1].point_data["solid"] == 1].max() == approx(
        9810 * 0.1, rel=0.3
    )


def test_the_highest_pressure_outlasts_the_impact_and_a_resume(vulkan):
    probes = (
        "probes=[{name: worst, max_pressure: block}, {name: toe, pressure: [0.8, 0.02]}, "
        "{name: load, force: block}]"
    )
    columns = run(SURGE, probes, every=0.3)
    whole = frames()
    on_block = whole[-1].point_data["solid"] == 1
    peak = whole[-1].point_data["max_pressure"][on_block].max()
    assert peak == approx(max(columns["worst"]), rel=0.2)
    assert 0.7 * max(columns["toe"]) < peak > 1.5 * whole[-1].point_data["pressure"][on_block].max()
    for frame in whole:
        assert (whole[-1].point_data["max_pressure"] >= frame.point_data["pressure"]).all()

    pictures = []
    for colour in ("plain", "max_pressure"):
        spume(
            "render",
            "run",
            "--solids",
            colour,
            "--time",
            "0.6",
            "--size",
            "600x400",
            "--overwrite",
            "--out",
            "seen",
        )
        pictures.append(warm(read_picture(Path("seen/frame_00000.png"))[:320]).sum())
    assert pictures[1] > pictures[0] + 500

    last = Path("run/frames/solids_00002.vtu").read_bytes()
    kept = [probes, "output.probes_every=" + str(columns["time"][1])]
    run(SURGE, *kept, "time.end=0.3", every=0.3)
    run(SURGE, *kept, every=0.3, options=["--resume"])
    assert Path("run/frames/solids_00002.vtu").read_bytes() == last


def test_a_plate_shows_each_sides_own_pressure(vulkan):
    run(
        TANK,
        "time.end=0.01",
        "fluids.0.box.max.0=0.2",
        "solids.1={box: {min: [0.2, 0, 0], max: [0.2, 0.3, 0.4]}}",
    )
    frame = frames()[0]
    assert not frame.point_data["pressure"][frame.points[:, 0] > 0.2001].any()
    clip = "view.clip={point: [0.1, 0, 0], normal: [-1, 0, 0]}"
    shown = {}
    for azimuth in (180, 0):
        options = (
            "--solids",
            "pressure",
            "--size",
            "320x240",
            "--time",
            "0",
            "--elevation",
            "0",
            "--overwrite",
        )
        spume("render", "run", *options, "--azimuth", str(azimuth), "--out", "seen", *settings(clip))
        (file,) = Path("seen").glob("*.png")
        shown[azimuth] = warm(read_picture(file)[130:170, 130:190]).mean()
    assert shown == {180: 1, 0: 0}


def test_without_loads_fixed_solids_have_one_plain_frame(scene, out):
    spume("run", scene, *settings("output.wall_loads=false"))
    (file,) = (out / "frames").glob("solids_*")
    assert set(meshio.read(file).point_data) == {"solid", "velocity"}
