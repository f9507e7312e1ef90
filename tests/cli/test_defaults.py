"""A derived default misses nothing that the scene says."""

import math
import re
from pathlib import Path

import pytest
from program import but_for_resolution, rows_of, settings, simulate, spume

BOX = """
dimensions: 2
spacing: 0.01
time: {end: 10}
solids: [{name: tank, box: {min: [0, 0], max: [0.2, 0.2]}, container: true}]
inlets: [{center: [0.1, 0.15], direction: [0, -1], size: 0.04, speed: 0.01}]
"""
SHAKEN = """
dimensions: 2
spacing: 0.04
time: {end: 200}
fluids: [box: {min: [0, 0], max: [0.4, 0.16]}]
solids: [{name: tank, box: {min: [0, 0], max: [0.4, 0.4]}, container: true}]
probes: [{name: level, height: 0.05, attached_to: tank}]
spectra: [{name: slosh, probe: level}]
"""


def check(scene, *changes):
    Path("scene.yaml").write_text(scene)
    result = spume("check", "scene.yaml", "--backend", "cpu", *settings(*changes))
    return rows_of(result.stdout) | {"warnings": but_for_resolution(result.stderr)}


def sound_speed(scene, *changes):
    return float(check(scene, *changes)["sound speed"].split()[0])


@pytest.mark.parametrize(
    "changes",
    [
        ["inlets.0.speed='t > 0.503 && t < 0.523 ? 8 : 0'"],
        ["inlets.0.speed='t > 700.25 && t < 700.25 + 0.002 ? 8 : 0'", "time.end=1000"],
        ["inlets.0.speed=8*exp(-((t - 4.567)/0.0005)^2)"],
        ["inlets.0.speed='sin(7*t) > 0.9999 ? 8 : 0'"],
        [
            "inlets.0={center: [0.1, 0.15], direction: [0, -1], size: 0.04}",
            "inlets.0.discharge={table: pulse.csv, column: q}",
        ],
        ["inlets.0.size=0.18", "inlets.0.speed='abs(x - 0.045) < 0.004 ? 8 : 0.01'"],
        ["fluids=[{box: {min: [0, 0], max: [0.2, 0.1]}, velocity: ['abs(y - 0.025) < 0.004 ? 8 : 0', 0]}]"],
    ],
    ids=["pulse", "late pulse", "bell", "repeated", "table", "narrow jet", "thin stream"],
)
def test_sound_speed_sees_a_brief_or_narrow_8_m_s(changes):
    Path("pulse.csv").write_text("t,q\n0,0\n6.001,0\n6.0015,0.32\n6.002,0\n10,0\n")
    assert 79 < sound_speed(BOX, *changes) <= 161


def test_sound_crosses_the_fluid_within_a_jolt():
    jolt = "solids.tank.motion.translation=[0.004*tanh((t - 3.21)/0.0005), 0]"
    assert 0.15 / 0.0005 < sound_speed(BOX, jolt) <= 1500


@pytest.mark.parametrize(
    ("change", "feature"),
    [
        ("fluids.0.box.max=[0.4, 0.03]", "fluids.0 spans only 3"),
        ("inlets=[{center: [0.2, 0.3], direction: [0, -1], size: 0.02, speed: 1}]", "inlets.0 spans only 2"),
        ("solids.1={name: pier, box: {min: [0.1, 0], max: [0.13, 0.03]}}", "'pier' spans only 3"),
        ("solids.1={box: {min: [0.03, 0], max: [0.2, 0.3]}}", "the gap at"),
    ],
)
def test_what_spans_few_spacings_gets_a_warning(change, feature):
    Path("scene.yaml").write_text(SHAKEN)
    assert spume("check", "scene.yaml", *settings("spacing=0.01")).stderr == ""
    assert feature in spume("check", "scene.yaml", *settings("spacing=0.01", change)).stderr


def test_sound_speed_sees_a_discharge_through_a_covered_inlet():
    """Of its 2 m, the tank leaves 0.2 m open."""
    wide = "inlets.0={center: [0.1, 0], direction: [0, 1], size: 2, discharge: 1.6}"
    assert sound_speed(BOX, wide) == pytest.approx(80, rel=0.1)


def test_sound_speed_ignores_a_formula_inside_a_solid():
    vortex = "fluids=[{box: {min: [0, 0], max: [0.2, 0.2]}, velocity: [0, 1e-3/((x - 0.1)^2 + (y - 0.1)^2)]}]"
    rod = "solids.1={sphere: {center: [0.1, 0.1], radius: 0.05}}"
    assert sound_speed(BOX, "inlets=[]", "gravity=[0, 0]", vortex, rod) < 35


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
def test_pulse_pours_its_volume(scheme):
    pulse = ["inlets.0.speed='t > 0.013 && t < 0.033 ? 8 : 0'", "time.end=0.1", "output.probes_every=0.05"]
    columns = simulate(BOX, changes=[*pulse, f"solver.pressure={scheme}"]).columns
    assert columns["mass"][-1] == pytest.approx(1000 * 0.04 * 8 * 0.02)


@pytest.mark.parametrize(
    ("changes", "depth"),
    [
        (
            [
                "solids=[box: {min: [-0.04, -0.04], max: [0.24, 0]}, box: {min: [-0.04, 0], max: [0, 2]},"
                " box: {min: [0.2, 0], max: [0.24, 2]}]"
            ],
            1,
        ),
        (["solids.tank={polygon: [[0.08, 0], [0.12, 0], [2, 2], [-2, 2]], container: true}"], 0.43),
        (
            [
                "solids.tank.box.max=[2, 2]",
                "solids.1={box: {min: [0.2, 0], max: [0.3, 0.9]}}",
                "outlets=[{center: [2, 0.1], direction: [1, 0], size: 0.2}]",
            ],
            0.9,
        ),
        (
            [
                "solids.tank.box.max=[0.2, 2]",
                "outlets=[{center: [0.2, 0.05], direction: [1, 0], size: 0.01}]",
            ],
            0.25,
        ),
    ],
    ids=["plain solids", "funnel", "weir", "small outlet"],
)
def test_sound_speed_allows_for_the_depth_that_an_inlet_reaches(changes, depth):
    inlet = "inlets.0={center: [0.1, 0], direction: [0, 1], size: 0.04, speed: 0.5}"
    assert 1 <= sound_speed(BOX, inlet, *changes) / (20 * math.sqrt(9.81 * depth)) < 2.3


def test_low_obstacle_in_a_tall_tank_costs_little():
    tall = ["solids.tank.box.max=[4, 3]", "inlets.0.speed=0.3"]
    assert sound_speed(BOX, *tall, "solids.1={box: {min: [1, 0], max: [1.05, 0.05]}}") == sound_speed(
        BOX, *tall
    )


def test_totals_follow_the_forcing_without_probes():
    shake = "solids.tank.motion.translation=[0.003*(1 - cos(2*pi*1.2*t)), 0]"
    times = simulate(SHAKEN, changes=[shake, "probes=[]", "spectra=[]", "time.end=60"]).columns["time"]
    assert times[1] <= 1 / 2.4 / 4


def test_a_thousand_blocks_fill_a_sealed_tank():
    corners = [[0.1 * (index // 10**axis % 10) for axis in range(3)] for index in range(1000)]
    blocks = "".join(f"\n- box: {{min: {low}, max: {[one + 0.1 for one in low]}}}" for low in corners)
    tank = "solids: [{box: {min: [0, 0, 0], max: [1, 1, 1]}, container: true}]"
    rows = check(f"spacing: 0.025\ntime: {{end: 1}}\n{tank}\nfluids:{blocks}")
    assert rows["fluid particles"] == "64,000" and rows["free surface"].startswith("none")


def test_long_record_finds_the_frequency_of_its_forcing():
    run = simulate(SHAKEN, changes=["solids.tank.motion.translation=[0.003*(1 - cos(2*pi*2.1*t)), 0]"])
    assert run.summary["spectra"]["slosh"]["dominant_frequencies"][0] == pytest.approx(2.1, rel=0.01)


@pytest.mark.parametrize(
    ("changes", "hertz"),
    [
        (["solids.tank.motion.translation=[t + 1e-4*sin(2*pi*45*t), 0]"], 45),
        (
            ["inlets=[{center: [0.2, 0.3], direction: [0, -1], size: 0.08, velocity: [sin(190*t), -1e-3]}]"],
            30,
        ),
        (["time.end=5000"], 2.8),
    ],
    ids=["vibration", "a swinging jet", "a wave five spacings long"],
)
def test_rows_are_close_enough_for(changes, hertz):
    assert float(check(SHAKEN, *changes)["spectrum"].split()[-2]) >= hertz


def test_rows_that_would_show_a_false_frequency_get_a_warning():
    shake = "solids.tank.motion.translation=[0.003*(1 - cos(2*pi*1.2*t)), 0]"
    assert "false frequency" in check(SHAKEN, shake, "output.probes_every=0.5")["warnings"]
    assert check(SHAKEN, shake, "output.probes_every=0.2")["warnings"] == ""


def test_extended_run_follows_its_tank(target):
    """The domain grows with the path, and the sound speed with the tank's speed."""
    carried = [
        "solids.tank.motion.translation=['t < 0.1 ? 0 : 2*(t - 0.1)^2', 0]",
        "solids.1={name: raft, box: {min: [0.12, 0.12], max: [0.28, 0.2]}, floating: {density: 500}}",
        "probes.1={name: raft, pose: raft}",
        "spectra=[{name: flow, field: velocity}]",
        "output.probes_every=0.02",
    ]
    whole = simulate(SHAKEN, changes=[*carried, "time.end=0.8"])
    simulate(SHAKEN, changes=[*carried, "time.end=0.1"])
    simulate(SHAKEN, "--resume", *target.options, changes=[*carried, "time.end=0.2"])
    parts = simulate(SHAKEN, "--resume", changes=[*carried, "time.end=0.8"])
    assert parts.summary["particles"]["lost"] == 0
    for name, within in (("raft_x", 0.02), ("raft_y", 0.01), ("level", 0.015), ("potential_energy", 1)):
        assert parts.columns[name] == pytest.approx(whole.columns[name], abs=within)


def test_extended_run_stiffens_for_a_later_inflow():
    pouring = ["inlets.0.speed='t < 0.2 ? 0.2 : min(0.2 + 60*(t - 0.2), 5)'", "output.probes_every=0.002"]
    simulate(BOX, changes=[*pouring, "time.end=0.15"])
    run = simulate(BOX, "--resume", changes=[*pouring, "time.end=0.3"])
    assert "sound_speed: 50" in Path("run/scene.yaml").read_text()
    assert run.columns["mass"][-1] == pytest.approx(40 * (0.2 * 0.2 + 2.6 * 0.08 + 5 * 0.02), abs=0.4)


def test_resuming_tells_a_removed_key_from_a_default():
    simulate(BOX, changes=["time.end=0.01", "solver.sound_speed=40"])
    unset = settings("time.end=0.02", "output={frames_every: 0, pictures: 0}")
    refusal = spume("run", "scene.yaml", "--out", "run", "--resume", *unset, code=2).stderr
    assert "solver.sound_speed has changed from 40" in refusal


def test_loss_of_fluid_is_told_when_it_starts():
    leaking = [
        "solids=[]",
        "domain={min: [0, 0], max: [0.4, 0.4]}",
        "fluids.0.box={min: [0, 0.2], max: [0.4, 0.4]}",
    ]
    stderr = simulate(SHAKEN, changes=[*leaking, "probes=[]", "spectra=[]", "time.end=1"]).stderr
    assert stderr.count("has begun to leave the domain") == 1
    assert float(stderr.split("by t = ")[1].split()[0]) == pytest.approx(math.sqrt(2 * 0.22 / 9.81), abs=0.03)


@pytest.mark.parametrize(
    ("solid", "warning"),
    [
        ("motion: {translation: [0.01*t, 0]}", "inlets.0: 'gate' passes over it at t = 4."),
        ("motion: {translation: [0.003*t, 0]}", None),
        ("motion: {translation: [0, -0.01*t]}", "outlets.0: 'gate' passes over it"),
    ],
)
def test_solid_that_will_pass_over_an_opening_gets_a_warning(solid, warning):
    gate = f"solids.1={{name: gate, box: {{min: [0, 0.12], max: [0.04, 0.18]}}, {solid}}}"
    warnings = check(BOX, gate, "outlets=[{center: [0, 0.05], direction: [-1, 0], size: 0.04}]")["warnings"]
    assert warning in warnings if warning else warnings == ""


def test_body_that_falls_over_an_opening_gets_a_warning():
    block = "solids.1={name: block, box: {min: [0.06, 0.1], max: [0.14, 0.16]}, floating: {density: 2000}}"
    stderr = simulate(BOX, changes=[block, "inlets.0.center.1=0.03", "time.end=0.2"]).stderr
    assert stderr.count("'block' passes over it") == 1


def test_a_container_that_slides_along_its_period_keeps_its_length():
    sliding = ["domain.periodic=[x]", "solids.0.motion={translation: [0.1*t, 0]}", "probes=[]", "spectra=[]"]
    assert re.match(r"\(0.0000, \S+\) to \(0.4000, ", check(SHAKEN, *sliding)["domain"])


def test_a_dry_gap_gets_no_warning():
    Path("scene.yaml").write_text(SHAKEN)
    pools = "fluids=[box: {min: [0, 0], max: [0.1, 0.16]}, box: {min: [0.3, 0], max: [0.4, 0.16]}]"
    piers = [
        f"solids.{1 + n}={{box: {{min: [{x}, 0], max: [{x + 0.09}, 0.3]}}}}"
        for n, x in enumerate([0.1, 0.21])
    ]
    changes = ["spacing=0.01", pools, *piers]
    assert "gap" not in spume("check", "scene.yaml", *settings(*changes)).stderr
    flooded = "fluids.0.box.max=[0.3, 0.16]"
    assert "spans only 2" in spume("check", "scene.yaml", *settings(*changes, flooded)).stderr
