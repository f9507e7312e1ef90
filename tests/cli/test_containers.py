"""Containers that overlap, lie in each other, or start away from where they are drawn."""

import math
import shutil
from pathlib import Path

import pytest
from program import rows_of, simulate, spume

# Two open tanks, of which one is full.
TANKS = """
dimensions: 2
spacing: 0.02
time: {end: 3}
materials: {water: {kinematic_viscosity: 0.002}}
fluids: [box: {min: [0, 0], max: [0.2, 0.4]}]
solids:
  - {box: {min: [0, 0], max: [0.2, 0.5]}, container: true, open: [y_max]}
  - {box: {min: [0.4, 0], max: [0.6, 0.5]}, container: true, open: [y_max]}
probes: [{name: left, height: 0.1}, {name: right, height: 0.5}]
"""
TANK = """
dimensions: 2
spacing: 0.02
time: {end: 0.3}
fluids: [box: {min: [0, 0], max: [0.6, 0.2]}]
solids: [{name: tank, box: {min: [0, 0], max: [0.6, 0.4]}, container: true, open: [y_max]}]
"""
CUBE = """v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1
f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"""


def mean(values):
    return sum(values) / len(values)


@pytest.mark.parametrize(
    "duct",
    [
        "box: {min: [0.1, 0], max: [0.5, 0.1]}",
        "box: {min: [0.2, 0], max: [0.4, 0.1]}",
        "box: {min: [0.2, 0], max: [0.4, 0.1]}, open: [x_min, x_max]",
        "polygon: [[0.15, 0], [0.45, 0], [0.45, 0.1], [0.15, 0.1]]",
    ],
    ids=["overlapping", "touching", "open", "polygon"],
)
def test_levels_meet_through_a_duct(duct):
    lids = ["solids.0.open=[]", "solids.1.open=[]"]  # so that a lost particle is a leak, and no splash
    run = simulate(TANKS, changes=[f"solids.2={{{duct}, container: true}}", "time.end=4", *lids])
    level = (0.2 * 0.4 - 0.2 * 0.1) / 0.4
    assert [mean(run.columns[name][-100:]) for name in ("left", "right")] == pytest.approx(
        [level] * 2, abs=0.012
    )
    assert run.summary["particles"]["lost"] == 0
    assert run.stderr == ""


def test_joined_tanks_are_one_tank_on_every_backend(target):
    halves = [
        "solids.tank.box.max.0=0.37",
        "solids.1={box: {min: [0.23, 0], max: [0.6, 0.4]}, container: true, open: [y_max]}",
        "probes=[{name: depth, height: 0.37}, {name: floor, pressure: [0.3, 0.02]}]",
    ]
    columns = simulate(TANK, *target.options, changes=[*halves, "time.end=0.1"]).columns
    assert columns["mass"][-1] == pytest.approx(120)
    assert columns["depth"][-1] == pytest.approx(0.2, abs=0.003)
    assert mean(columns["floor"]) == pytest.approx(1000 * 9.81 * 0.18, rel=0.05)


@pytest.mark.parametrize(
    ("first", "second", "volume"),
    [
        (
            "box: {min: [0, 0, 0], max: [0.2, 0.2, 0.2]}",
            "cylinder: {start: [0.2, 0.1, 0.1], end: [0.4, 0.1, 0.1], radius: 0.07}",
            0.2**3 + math.pi * 0.07**2 * 0.2,
        ),
        (
            "sphere: {center: [0, 0, 0], radius: 0.1}",
            "sphere: {center: [0.1, 0, 0], radius: 0.1}",
            (8 / 3 - 5 / 12) * math.pi * 0.1**3,
        ),
        (
            "mesh: {file: cube.obj, scale: 0.2}",
            "box: {min: [0.1, 0.05, 0], max: [0.4, 0.15, 0.1]}",
            0.2**3 + 0.2 * 0.1**2,
        ),
    ],
    ids=["pipe", "spheres", "mesh"],
)
def test_fluid_fills_the_union_and_stays_in_it(first, second, volume):
    Path("cube.obj").write_text(CUBE)
    scene = f"""
    spacing: 0.01
    time: {{end: 0.004}}
    fluids: [{{box: {{min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5]}}}}]
    solids: [{{{first}, container: true}}, {{{second}, container: true}}]"""
    run = simulate(scene)
    assert run.columns["mass"][-1] == pytest.approx(1000 * volume, rel=0.02)
    assert run.summary["particles"]["lost"] == 0


def test_no_drop_passes_the_edge_of_a_joint():
    """A spray from inside, with no gravity, strikes every part of the wall."""
    spray = [
        "gravity=[0, 0]",
        "solids=[{sphere: {center: [0, 0], radius: 0.2}, container: true},"
        " {box: {min: [0.1, -0.07], max: [0.5, 0.07]}, container: true}]",
        "fluids=[{sphere: {center: [0, 0], radius: 0.12}, velocity: [5 + 40*x, 40*y]}]",
        "probes=[{name: right, front: [1, 0]}, {name: top, front: [0, 1]}, {name: slant, front: [1, 1]}]",
    ]
    run = simulate(TANK, changes=spray)
    assert run.summary["particles"]["lost"] == 0
    assert max(run.columns["right"]) == pytest.approx(0.5, abs=0.011)
    assert max(run.columns["top"]) < 0.211
    assert max(run.columns["slant"]) < 0.57 / math.sqrt(2) + 0.011


@pytest.mark.parametrize(
    "cup",
    [
        "box: {min: [0.2, 0], max: [0.4, 0.3]}",
        "box: {min: [0.2, 0], max: [0.4, 0.6]}",
        "box: {min: [0.2, 0.14], max: [0.4, 0.36]}, floating: {mass: 30}",
    ],
    ids=["standing", "taller", "floating"],
)
def test_cup_in_a_tank_stays_dry(cup):
    changes = [
        f"solids.1={{name: cup, {cup}, container: true, open: [y_max]}}",
        "fluids=[box: {min: [0, 0], max: [0.14, 0.2]}, box: {min: [0.46, 0], max: [0.6, 0.2]}]",
        "probes=[{name: inside, velocity: [0.3, 0.2], attached_to: cup}, {name: outside, height: 0.07}]",
    ]
    columns = simulate(TANK, changes=changes).columns
    assert set(columns["inside_x"]) == {None}
    assert columns["outside"][-1] > (0.05 if "floating" in cup else 0.19)


@pytest.mark.parametrize(
    "cup",
    [
        "box: {min: [0.2, 0], max: [0.4, 0.9]}, open: [y_max]",
        "polygon: [[0.2, 0], [0.4, 0], [0.4, 0.9], [0.2, 0.9]]",
    ],
    ids=["open", "closed"],
)
def test_tall_cup_in_a_tray_holds_and_bears_its_water(cup):
    changes = [
        "solids.tank.box.max.1=0.1",
        f"solids.1={{name: cup, {cup}, container: true}}",
        "fluids.0.box={min: [0.2, 0], max: [0.4, 0.3]}",
        "probes=[{name: depth, height: 0.3}, {name: cup, force: cup}]",
    ]
    run = simulate(TANK, changes=changes)
    assert run.columns["depth"][-1] == pytest.approx(0.3, abs=0.005)
    assert mean(run.columns["cup_y"]) == pytest.approx(-60 * 9.81, rel=0.03)
    assert run.stderr == ""


def test_tall_mesh_cup_is_a_cup_and_a_hanging_pipe_joins():
    Path("cup.obj").write_text(CUBE.replace("f 5 6 7 8\n", ""))
    Path("scene.yaml").write_text("""
    spacing: 0.04
    time: {end: 1}
    fluids: [box: {min: [0, 0, 0], max: [0.3, 0.3, 0.2]}]
    solids:
      - {name: tray, box: {min: [-0.2, -0.2, 0], max: [1, 0.5, 0.2]}, container: true, open: [z_max]}
      - {name: beaker, mesh: {file: cup.obj, scale: 0.3}, container: true}
      - {name: pipe, cylinder: {start: [0.7, 0.2, 0.1], end: [0.7, 0.2, 0.6], radius: 0.1}, container: true}
    """)
    rows = rows_of(spume("check", "scene.yaml", "--backend", "cpu").stdout)
    assert rows["cup"].startswith("beaker") and rows["one space"] == "tray, pipe"


@pytest.mark.parametrize(
    ("other", "warning"),
    [
        ("box: {min: [0.5, 0], max: [0.9, 0.1]}, motion: {translation: [0*t, 0]}", "does not join it"),
        ("box: {min: [0.1, 0], max: [0.28, 0.3]}, open: [y_max]", "'depth' lies too deep in"),
    ],
)
def test_walls_that_may_not_be_meant_get_a_warning(other, warning):
    changes = [
        f"solids.1={{{other}, container: true}}",
        "probes=[{name: depth, height: 0.3}]",
        "time.end=0.001",
    ]
    assert warning in simulate(TANK, changes=changes).stderr


def test_stored_run_goes_on_in_containers_that_now_join():
    """Its checkpoint has a wall between them, and less fluid than they start with today."""
    shutil.copytree(Path(__file__).parent / "checkpoints/overlap", "run")
    scene = (Path(__file__).parent / "checkpoints/overlap.yaml").read_text()
    run = simulate(scene, "--resume", changes=["time.end=0.6"])
    assert "left, right: these containers had walls between them up to t = 0.02 s" in run.stderr
    assert set(run.columns["mass"]) == {run.columns["mass"][0]}
    assert run.columns["joint"][1] < 0.03 and run.columns["joint"][-1] > 0.05


def test_tanks_side_by_side_keep_their_own_space():
    near = [
        "solids.1.box={min: [0.24, 0], max: [0.6, 0.5]}",
        "fluids.1.box={min: [0.24, 0], max: [0.6, 0.1]}",
    ]
    columns = simulate(TANKS, changes=[*near, "time.end=0.3"]).columns
    assert columns["mass"][-1] == pytest.approx(80 + 36)
    assert [columns["left"][-1], columns["right"][-1]] == pytest.approx([0.4, 0.1], abs=0.008)


@pytest.mark.parametrize(
    "motion",
    [
        "translation: [0.05*cos(t), 0]",
        "translation: [3, -2]",
        "rotation: {degrees: 8*cos(t), center: [0, 0]}",
    ],
)
@pytest.mark.parametrize("fluid", ["{min: [0, 0], max: [0.6, 0.2]}", "{min: [-1, -1], max: [2, 0.2]}"])
def test_fluid_starts_with_its_container(motion, fluid):
    changes = [
        f"solids.tank.motion={{{motion}}}",
        f"fluids.0.box={fluid}",
        "probes=[{name: depth, height: 0.3, attached_to: tank}]",
        "time.end=0.02",
    ]
    run = simulate(TANK, changes=changes)
    assert run.columns["mass"][-1] == pytest.approx(120)
    assert run.columns["depth"][0] == pytest.approx(0.2, abs=0.003)
    assert run.stderr == ""


def test_fluid_that_is_drawn_where_its_container_starts_stays_there():
    changes = ["solids.tank.motion.translation=[0.1, 0]", "fluids.0.box={min: [0.1, 0], max: [0.7, 0.2]}"]
    assert simulate(TANK, changes=[*changes, "time.end=0.02"]).columns["mass"][-1] == pytest.approx(120)


@pytest.mark.parametrize(
    ("changes", "mass"),
    [
        (["fluids.1.box={min: [0.2, 0.42], max: [0.4, 0.5]}"], 120 + 16),
        (["fluids.1.box={min: [0, 0.2], max: [0.6, 0.42]}"], 120 + 132),
        (
            [
                "solids.1={box: {min: [0.8, 0], max: [1, 0.4]}, container: true}",
                "solids.1.motion.translation=[0, 0.1]",
                "fluids.0.box.max.0=1",
            ],
            120 + 40,
        ),
    ],
    ids=["above the rim", "layers", "two tanks"],
)
def test_all_the_fluid_starts_with_its_container(changes, mass):
    raised = simulate(TANK, changes=["solids.tank.motion.translation=[0, 0.1]", *changes, "time.end=0.002"])
    drawn = simulate(TANK, changes=[*(one.replace("0, 0.1]", "0, 0]") for one in changes), "time.end=0.002"])
    assert raised.columns["mass"][0] == pytest.approx(mass)
    gained = raised.columns["potential_energy"][0] - drawn.columns["potential_energy"][0]
    assert gained == pytest.approx(mass * 9.81 * 0.1, rel=1e-3)


def test_floating_body_starts_with_its_container():
    changes = [
        "solids.tank.motion.translation=[1, 0.5]",
        "solids.1={name: raft, box: {min: [0.2, 0.16], max: [0.4, 0.24]}, floating: {density: 500}}",
        "probes=[{name: raft, pose: raft}]",
    ]
    columns = simulate(TANK, changes=changes).columns
    assert columns["mass"][-1] == pytest.approx(112)
    assert [columns["raft_x"][-1], columns["raft_y"][-1]] == pytest.approx([1.3, 0.7], abs=0.008)
