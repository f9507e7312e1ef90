"""Absorbing paddles, rough beds, gravity that varies, and shapes that are turned or open."""

import re
from pathlib import Path

import numpy as np
import pytest
from program import Target, read_results, settings, simulate, spume

# It is one wavelength long, so it would ring without bound.
FLUME = """
dimensions: 2
spacing: 0.025
time: {end: 10}
fluids: [pool: {level: 0.3, point: 0.5}]
solids:
  - {box: {min: [-0.3, 0], max: [1.77, 0.7]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.1, 0], max: [0, 0.7]}
    motion: {waves: {height: 0.05, period: 1.2, depth: 0.3, absorb: true}}
probes: [{name: a, height: 0.6}, {name: b, height: 0.78}, {name: c, height: 1.04},
         {name: piston, pose: piston}]
"""

TANK = """
dimensions: 2
spacing: 0.025
time: {end: 3}
gravity: ["-2*sin(pi*min(t, 2)/4)^2", -9.81]
fluids: [box: {min: [0, 0], max: [0.5, 0.3]}]
solids: [{name: tank, box: {min: [0, 0], max: [0.5, 0.6]}, container: true}]
probes: [{name: rear, height: 0.1}, {name: front, height: 0.4}, {name: load, force: tank}]
"""

RIVER = """
dimensions: 2
spacing: 0.1
gravity: [0.0981, -9.81]
time: {end: 60}
domain: {periodic: [x]}
fluids: [{box: {min: [0, 0], max: [0.8, 1]}, velocity: [2.5, 0]}]
solids: [{name: bed, box: {min: [0, -0.4], max: [0.8, 0]}}]
probes: [{name: flow, discharge: {center: [0.4, 1], direction: [1, 0], size: 2}}]
"""

each_scheme = pytest.mark.parametrize("scheme", ["solver.pressure=explicit", "solver.pressure=implicit"])


def last_third(values):
    return np.array(values[2 * len(values) // 3 :])


@pytest.mark.parametrize("paddle", ["piston", "flap"])
def test_a_paddle_absorbs_what_a_wall_reflects_and_the_report_tells_the_two_apart(paddle):
    columns = simulate(FLUME, changes=[f"solids.piston.motion.waves.type={paddle}"]).columns
    cells = (
        re.sub(r"<[^>]*>", " ", Path("run/report.html").read_text(encoding="utf-8"))
        .split("a, b, c")[1]
        .split()
    )
    incident, period, _, reflection = map(float, cells[:4])
    assert incident == pytest.approx(0.05, rel=0.1)
    assert period == pytest.approx(1.2, rel=0.03)
    assert reflection == pytest.approx(1, abs=0.1)
    assert abs(last_third(columns["piston_x"]).mean() + 0.05) < 0.15 * np.ptp(columns["piston_x"])


def test_a_flap_swings_as_far_under_air_as_without():
    flap = ["time.end=0.1", "spacing=0.05", "solids.piston.motion.waves.type=flap"]
    flap += ["solids.piston.motion.waves.ramp=0.1", "solids.piston.motion.waves.absorb=false"]
    air = (
        "fluids=[{material: air, box: {min: [0, 0], max: [1.77, 0.7]}}, box: {min: [0, 0], max: [1.77, 0.3]}]"
    )
    under_air = simulate(FLUME, changes=[*flap, "materials={air: {density: 1.2}}", air]).columns
    alone = simulate(FLUME, changes=flap).columns
    assert under_air["piston_angle"][-1] == pytest.approx(alone["piston_angle"][-1], rel=0.01)
    assert abs(alone["piston_angle"][-1]) > 0.1


def test_an_absorbing_paddle_stays_in_place_over_a_sloping_bed():
    bed = "solids.2={polygon: [[-0.3, -0.1], [1.77, -0.1], [1.77, 0.12], [0.6, 0.12], [-0.1, 0]]}"
    depth = "solids.piston.motion.waves.depth=0.27"
    places = simulate(FLUME, changes=[bed, depth, "time.end=8"]).columns["piston_x"]
    assert abs(last_third(places).mean() + 0.05) < 0.2 * np.ptp(places)


@pytest.mark.parametrize(
    "scene", [FLUME, TANK.replace("min(t, 2)", "min(8*t, 2)"), RIVER], ids=["paddle", "gravity", "roughness"]
)
def test_an_extended_run_is_the_longer_one(scene):
    Path("scene.yaml").write_text(scene, encoding="utf-8")
    fixed = ["output={probes_every: 0.05, frames_every: 0, pictures: 0}", "solver.sound_speed=40"]
    fixed += ["domain={min: [-0.5, -0.5], max: [2, 1]}"] if scene != RIVER else ["solids.bed.manning=0.03"]
    command = ["run", "scene.yaml", "--backend", "cpu", "--threads", "1", *settings(*fixed), "--out"]
    spume(*command, "whole", *settings("time.end=0.6"))
    spume(*command, "parts", *settings("time.end=0.5"))
    spume(*command, "parts", "--resume", *settings("time.end=0.6"))
    assert read_results(Path("parts")) == read_results(Path("whole"))


@each_scheme
def test_a_braking_tank_tilts_its_surface_and_feels_its_mass(scheme):
    columns = simulate(TANK, changes=[scheme]).columns
    slope = (last_third(columns["rear"]) - last_third(columns["front"])).mean() / 0.3
    assert slope == pytest.approx(2 / 9.81, rel=0.05)
    assert last_third(columns["load_x"]).mean() == pytest.approx(-2 * 150, rel=0.04)


@pytest.mark.parametrize(
    "target", [Target("vulkan", "fp32"), Target("cuda", "fp32")], indirect=True, ids="-".join
)
def test_backends_agree_on_gravity_that_varies_over_a_rough_bed(target):
    changes = ["time.end=0.05", "gravity.0=-100*t", "solids.0.roughness=0.01", "fluids.0.velocity=[0.3, 0]"]
    reference = simulate(TANK, changes=[*changes, "compute.precision=fp64"]).columns
    own = simulate(
        TANK, changes=[*changes, f"compute.backend={target.backend}", f"compute.precision={target.precision}"]
    ).columns
    assert own["kinetic_energy"][-1] == pytest.approx(reference["kinetic_energy"][-1], rel=2e-3)


@pytest.mark.parametrize(
    ("changes", "right"),
    [
        (["solids.bed.manning=0.035"], 0.1 / 0.035),
        (["solids.bed.manning=0.12", "fluids.0.velocity=[0.8, 0]"], 0.1 / 0.12),
        (["solids.bed.manning=0.035", "solver.pressure=implicit"], 0.1 / 0.035),
        (["fluids.0.velocity=[10, 0]"], (2.5 * np.log(np.sqrt(0.0981) / 1e-6) + 3) * np.sqrt(0.0981)),
        (["solids.bed.roughness=0.2"], 2.5 * np.log(11 / 0.2) * np.sqrt(0.0981)),
    ],
)
def test_a_river_has_the_speed_that_its_bed_allows(changes, right):
    assert simulate(RIVER, changes=changes).columns["flow"][-1] == pytest.approx(right, rel=0.08)


def test_a_narrow_channel_has_mannings_speed_for_its_area_over_its_perimeter():
    scene = """
    spacing: 0.125
    gravity: [0.1962, 0, -9.81]
    time: {end: 15}
    domain: {periodic: [x]}
    fluids: [{box: {min: [0, 0, 0], max: [0.75, 2, 1]}, velocity: [1.8, 0, 0]}]
    solids: [{box: {min: [0, 0, 0], max: [0.75, 2, 2]}, container: true, open: [z_max], manning: 0.05}]
    probes: [{name: flow, discharge: {center: [0.4, 1, 1], direction: [1, 0, 0], size: [2, 2]}}]
    """
    right = 2 * 0.5 ** (2 / 3) * np.sqrt(0.02) / 0.05
    assert simulate(scene).columns["flow"][-1] == pytest.approx(right, rel=0.08)


@pytest.mark.parametrize(
    ("length", "viscosity", "has_eddies"), [(5, 1e-6, True), (3, 1e-6, False), (5, 1e-4, False)]
)
def test_only_a_long_turbulent_flume_gets_eddies_unasked(length, viscosity, has_eddies):
    flume = f"""
    dimensions: 2
    spacing: 0.02
    time: {{end: 0.05}}
    materials: {{water: {{kinematic_viscosity: {viscosity}}}}}
    fluids: [{{box: {{min: [0, 0], max: [{length}, 0.1]}}, velocity: [2, 0]}}]
    inlets: [{{center: [0, 0.05], direction: [1, 0], size: 0.1, speed: 2}}]
    solids: [{{box: {{min: [0, 0], max: [{length}, 0.3]}}, container: true, open: [x_max]}}]
    """
    assert (
        simulate(flume).columns == simulate(flume, changes=["solids.0.roughness=0"]).columns
    ) == has_eddies


def test_the_bed_bears_all_the_weight_that_drives_a_gentle_river():
    scene = """
    dimensions: 2
    spacing: 0.2
    gravity: [0.00981, -9.81]
    time: {end: 120}
    domain: {periodic: [x]}
    fluids: [{box: {min: [0, 0], max: [1.2, 2]}, velocity: [1.6, 0]}]
    solids: [{name: bed, box: {min: [0, -0.4], max: [1.2, 0]}, manning: 0.03}]
    probes: [{name: drag, force: bed}]
    """
    columns = simulate(scene, changes=["solver.pressure=implicit"]).columns
    assert last_third(columns["drag_x"]).mean() == pytest.approx(2400 * 0.00981, rel=0.04)


def test_a_solitary_wave_keeps_its_height():
    changes = [
        "spacing=0.03",
        "time.end=4",
        "solids.0.box.max.0=7",
        "solids.piston.motion.waves={spectrum: solitary, height: 0.09, depth: 0.3}",
        "probes=[{name: near, height: 1.5}, {name: far, height: 5}]",
    ]
    columns = simulate(FLUME, changes=changes).columns
    assert np.ptp(columns["far"]) == pytest.approx(np.ptp(columns["near"]), rel=0.04)


def test_a_paddle_makes_the_elevation_of_a_record():
    changes = [
        "time.end=4",
        "solids.0.box.max.0=6",
        "solids.piston.motion.waves={spectrum: record, depth: 0.3, elevation: 0.05*exp(-((t - 2)/0.7)^2)}",
    ]
    columns = simulate(FLUME, changes=changes).columns
    assert np.ptp(columns["c"]) == pytest.approx(0.05, rel=0.06)
    crest_speed = np.sqrt(9.81 * 0.3) * (1 + 1.5 * 0.05 / 0.3)
    assert columns["time"][np.argmax(columns["c"])] == pytest.approx(2 + 1.04 / crest_speed, abs=0.1)


def test_a_turned_box_and_a_ring_are_buoyed_up_by_what_they_displace():
    ring = "sphere: {center: &c [0.14, 0.14], radius: 0.08}, without: [sphere: {center: *c, radius: 0.04}]"
    changes = [
        "gravity=[0, -10]",
        "spacing=0.01",
        "time.end=0.4",
        "fluids=[pool: {level: 0.3, point: 0.02}]",
        f"solids.1={{name: ring, {ring}}}",
        "solids.2={name: plank, box: {min: [0.3, 0.12], max: [0.45, 0.17], rotate: 40}}",
        "probes=[{name: ring, force: ring}, {name: plank, force: plank}]",
    ]
    columns = simulate(TANK, changes=changes).columns
    # The pool does not fill the ring.
    assert last_third(columns["ring_y"]).mean() == pytest.approx(1e4 * np.pi * 0.08**2, rel=0.03)
    assert last_third(columns["plank_y"]).mean() == pytest.approx(1e4 * 0.15 * 0.05, rel=0.04)


@pytest.mark.parametrize(("end", "stays"), [("end", True), ("z_max", True), ("start", False)])
def test_a_cylinder_lets_fluid_out_of_an_open_end(end, stays):
    cup = f"""
    spacing: 0.04
    time: {{end: 0.3}}
    fluids: [box: {{min: [-1, -1, 0], max: [1, 1, 0.16]}}]
    solids:
      - {{cylinder: {{start: [0, 0, 0], end: [0, 0, 0.3], radius: 0.12}}, container: true, open: [{end}]}}
    """
    assert (simulate(cup).summary["particles"]["lost"] == 0) == stays


@pytest.mark.parametrize(
    ("change", "remedy"),
    [
        ("solids.piston.motion.waves.spectrum=solitary", "solitary waves have none"),
        ("solids.piston.motion.waves.spectrum=focused", "focus"),
        (
            "solids.piston.motion.waves={spectrum: focused, height: 0.1, period: 1, depth: 0.3, "
            "focus: {distance: 5, time: 2}}",
            "give a time of",
        ),
        (
            "solids.piston.motion.waves={spectrum: record, depth: 0.3, elevation: 0.3 + 0.01*sin(t)}",
            "from the still level",
        ),
        ("solids.0={box: {min: [0, 0], max: [1, 1]}, wall: free_slip, manning: 0.03}", "cannot be rough"),
        ("solids.piston.without=[sphere: {center: [0, 0], radius: 2}]", "leaves nothing"),
        ("gravity=[1/(t - 2) + sqrt(5 - t), -9.81]", "gravity"),
    ],
)
def test_what_cannot_be_meant_is_refused(change, remedy):
    Path("scene.yaml").write_text(FLUME, encoding="utf-8")
    assert remedy in spume("check", "scene.yaml", *settings(change), code=2).stderr


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("direction=[-1, 0]", "behind this paddle"),
        ("={spectrum: record, depth: 0.3, elevation: 0.02*sin(4*t) + 0.01}", "the mean of its record"),
    ],
)
def test_a_paddle_that_is_probably_not_meant_is_warned_of(change, warning):
    Path("scene.yaml").write_text(FLUME, encoding="utf-8")
    key = "solids.piston.motion.waves" + ("" if change.startswith("=") else ".")
    assert warning in spume("check", "scene.yaml", *settings(key + change)).stderr


def test_an_earthquake_in_units_of_g_needs_a_scale():
    Path("scene.yaml").write_text(TANK, encoding="utf-8")
    Path("quake.csv").write_text("time,east (g)\n0,0\n1,0.1\n60,0\n", encoding="utf-8")
    unscaled = settings("gravity.0={table: quake.csv, column: east (g)}")
    assert "9.81 for g" in spume("check", "scene.yaml", *unscaled, code=2).stderr


def test_a_reservoir_keeps_its_level_as_gravity_grows():
    outlet = "outlets=[{center: [0.5, 0.3], direction: [1, 0], size: 0.6, level: 0.3}]"
    tall = "domain={min: [-0.1, -0.1], max: [0.6, 3]}"
    columns = simulate(TANK, changes=["gravity=[0, -5 - 2*t]", outlet, tall]).columns
    assert columns["rear"][-1] == pytest.approx(0.3, abs=0.015)


def test_walls_of_both_kinds_of_roughness_may_meet():
    changes = [
        "solids.bed.manning=0.035",
        "solids.1={box: {min: [0.2, 0], max: [0.6, 0.1]}, roughness: 0}",
        "time.end=10",
    ]
    assert 1 < simulate(RIVER, changes=changes).columns["flow"][-1] < 3
