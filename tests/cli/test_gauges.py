"""A height gauge reads the depth on its own line, whatever stands beside it."""

import math
from pathlib import Path

import pytest
from program import simulate

# Water 0.3 m deep, which is 15 spacings.
FLUME = """
dimensions: 2
spacing: 0.02
time: {end: 0.004}
fluids: [box: {min: [0, 0], max: [1, 0.3]}]
solids: [{name: flume, box: {min: [0, 0], max: [1, 0.5]}, container: true, open: [y_max]}]
"""
BASIN = """
spacing: 0.02
time: {end: 0.001}
fluids: [box: {min: [0, 0, 0], max: [0.4, 0.4, 0.3]}]
solids: [{box: {min: [0, 0, 0], max: [0.4, 0.4, 0.4]}, container: true}]
"""
PRISM = """v .1 .1 -.1\nv .34 .18 -.1\nv .16 .34 -.1\nv .1 .1 .5\nv .34 .18 .5\nv .16 .34 .5
f 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\n"""


def depths(scene, places, *changes, options=(), more=""):
    probes = ", ".join(f"{{name: g{index}, height: {place}{more}}}" for index, place in enumerate(places))
    columns = simulate(scene, *options, changes=[*changes, f"probes=[{probes}]"]).columns
    return [columns[f"g{index}"] for index in range(len(places))]


def assert_depths(scene, expected, *changes, options=(), within=0.005):
    places = [list(place) if isinstance(place, tuple) else place for place in expected]
    first = [series[0] for series in depths(scene, places, *changes, options=options)]
    assert first == pytest.approx(list(expected.values()), abs=within)


def test_beside_a_seawall_on_every_backend(target):
    expected = dict.fromkeys([0, 0.01, 0.55, 0.58, 0.59, 0.6, 0.605], 0.3) | {0.64: 0}
    wall = "solids.1={box: {min: [0.6, 0], max: [1, 0.5]}}"
    assert_depths(FLUME, expected, wall, options=target.options, within=0.002)


@pytest.mark.parametrize(
    ("solid", "expected"),
    [
        ("box: {min: [0.6, 0], max: [1, 0.1]}", {0.58: 0.3, 0.6: 0.3, 0.62: 0.2, 0.8: 0.2}),
        (
            "box: {min: [0.4, 0.2], max: [0.6, 0.4]}, floating: {density: 500}",
            {0.39: 0.3, 0.4: 0.3, 0.42: 0.2, 0.5: 0.2, 0.6: 0.3},
        ),
        ("polygon: [[0.4, 0], [1, 0], [1, 0.4]]", {0.46: 0.26, 0.55: 0.2, 0.7: 0.1, 0.9: 0}),
    ],
    ids=["step", "pontoon", "beach"],
)
def test_solids_that_take_part_of_the_depth(solid, expected):
    series = depths(FLUME, expected, f"solids.1={{{solid}}}", "time.end=0.5")
    assert [one[-1] for one in series] == pytest.approx(list(expected.values()), abs=0.005)


def test_nothing_is_seen_through_a_plate():
    pools = "fluids=[box: {min: [0, 0], max: [0.5, 0.3]}, box: {min: [0.5, 0], max: [1, 0.1]}]"
    plate = "solids.1={box: {min: [0.5, 0], max: [0.5, 0.5]}}"
    assert_depths(FLUME, {0.48: 0.3, 0.499: 0.3, 0.501: 0.1, 0.52: 0.1}, pools, plate)


@pytest.mark.parametrize(
    ("solid", "places"),
    [
        (
            "box: {min: [0.2, 0.2, 0], max: [0.4, 0.3, 0.4]}",
            [(0.2, 0.25), (0.2, 0.2), (0.4, 0.2), (0, 0), (0.3, 0.19)],
        ),
        (
            "cylinder: {start: [0.2, 0.2, 0], end: [0.2, 0.2, 0.4], radius: 0.06}",
            [(0.26, 0.2), (0.1576, 0.1576)],
        ),
        ("mesh: {file: prism.obj}", [(0.22, 0.14), (0.25, 0.26), (0.1, 0.1)]),
    ],
    ids=["block", "pile", "mesh"],
)
def test_faces_edges_and_corners_in_3d(solid, places):
    """Carving leaves the particles at a curved or slanting face in some disorder, until they have settled."""
    Path("prism.obj").write_text(PRISM)
    series = depths(BASIN, [list(place) for place in places], f"solids.1={{{solid}}}", "time.end=0.15")
    assert [one[-1] for one in series] == pytest.approx([0.3] * len(places), abs=0.01)


def test_on_a_piston_and_as_it_passes():
    """It creeps, so the level is that of the water's volume."""
    piston = "solids.1={name: piston, box: {min: [-0.1, 0], max: [0, 0.5]}}"
    motion = "solids.1.motion.translation=[0.05*(1 - cos(t)), 0]"
    changes = [piston, motion, "time.end=2", "fluids.0.box.max.0=0.4", "solids.flume.box.max.0=0.4"]
    way = 0.05 * (1 - math.cos(2))
    [attached] = depths(FLUME, [0], *changes, more=", attached_to: piston")
    [ahead, behind] = depths(FLUME, [way + 0.002, way - 0.02], *changes)
    level = 0.3 * 0.4 / (0.4 - way)
    assert [attached[-1], ahead[-1], behind[-1]] == pytest.approx([level, level, 0], abs=0.012)


def test_across_a_periodic_face():
    wall = "solids.1={box: {min: [0, 0], max: [0.2, 0.5]}}"
    assert_depths(FLUME, {0.99: 0.3, 0.2: 0.3, 2.21: 0.3}, wall, "domain.periodic=[x]")


def test_discharge_from_a_weirs_crest_adds_up_to_what_is_caught():
    weir = """
dimensions: 2
spacing: 0.01
time: {end: 2.5}
fluids: [box: {min: [0, 0], max: [0.3, 0.15]}]
solids:
  - {box: {min: [0, 0], max: [1.5, 0.4]}, container: true}
  - {box: {min: [0.3, 0], max: [0.3, 0.15]}}
inlets: [{center: [0, 0.05], direction: [1, 0], size: 0.1, discharge: "0.02*min(2*t, 1)"}]
probes:
  - {name: flow, discharge: {center: [0.3, 0.275], direction: [1, 0], size: 0.25}}
  - {name: caught, volume: {box: {min: [0.3, 0], max: [1.5, 0.4]}}}
"""
    statistics = simulate(weir).summary["statistics"]
    assert statistics["flow"]["integral"] == pytest.approx(statistics["caught"]["max"], rel=0.015)
