"""Known answers that need no key beyond the scene's shapes."""

import math
from pathlib import Path

import numpy as np
import pytest
import spume as package
from program import simulate

CHANNEL = """
dimensions: 2
spacing: 0.01
time: {end: 40}
gravity: [0.0068, -9.81]
domain: {periodic: [x]}
fluids: [{box: {min: [0, 0], max: [0.2, 0.1]}, velocity: [0.6, 0]}]
solids: [{name: bed, box: {min: [0, 0], max: [0.2, 0.2]}, container: true, open: [y_max]}]
probes:
  - {name: flow, discharge: {center: [0.05, 0.1], direction: [1, 0], size: 0.2}}
  - {name: load, force: bed}
"""


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
@pytest.mark.long
def test_a_smooth_channel_has_keulegans_speed_and_its_bed_bears_what_gravity_supplies(scheme):
    friction_velocity = math.sqrt(0.0068 * 0.1)
    right = friction_velocity * (3.25 + 5.75 * math.log10(0.1 * friction_velocity / 1e-6))
    columns = simulate(CHANNEL, changes=[f"solver.pressure={scheme}"]).columns
    assert np.mean(columns["flow"][-100:]) / 0.1 == pytest.approx(right, rel=0.02)
    settled = columns["load_x"][len(columns["load_x"]) // 2 :]
    assert np.mean(settled) == pytest.approx(1000 * 0.2 * 0.1 * 0.0068, rel=0.03)


BENT_PIPE = "{polygon: [[0, 0], [1.2, 0], [1.2, 1.3], [1.15, 1.3], [1.15, 0.05], [0, 0.05]], container: true}"
FLUME = "{box: {min: [0, 0], max: [3, 0.6]}, container: true}"
INLET = "inlets: [{center: [0, 0.025], direction: [1, 0], size: 0.05, speed: 1}]"
OUTLET = "\noutlets: [{center: [0.3, 0.025], direction: [1, 0], size: 0.05}]"
SHORT_DOMAIN = "domain: {min: [0, 0], max: [0.6, 0.6]}"
RESERVOIR = "outlets: [{center: [0, 0.3], direction: [-1, 0], size: 0.6, level: 0.05}]"


@pytest.mark.parametrize(
    ("solid", "fluid", "opening", "is_long"),
    [
        pytest.param(BENT_PIPE, [0.1, 0.05], INLET, True, id="round a bend"),
        pytest.param(FLUME, [2.5, 0.05], RESERVOIR, True, id="from a reservoir"),
        pytest.param(FLUME, [0.3, 0.05], "", True, id="over a dry bed"),
        pytest.param(FLUME, [0.3, 0.05], SHORT_DOMAIN, False, id="cut short by the domain"),
        pytest.param(BENT_PIPE, [0.1, 0.05], INLET + OUTLET, False, id="cut short by an outlet"),
        pytest.param(FLUME, [0.3, 0.2], "", False, id="a short dam break"),
        pytest.param(FLUME, [3, 0.05], "", False, id="a wave flume"),
        pytest.param(FLUME, [3, 0.5], INLET, False, id="a jet in a deep tank"),
    ],
)
def test_a_long_smooth_stream_gets_the_eddies_of_roughness_0(solid, fluid, opening, is_long):
    scene = f"""
dimensions: 2
spacing: 0.0125
time: {{end: 0.02}}
solids: [{solid}]
fluids: [{{box: {{min: [0, 0], max: {fluid}}}, velocity: ["10*y", 0]}}]
{opening}
"""
    plain, rough = (simulate(scene, changes=more).columns for more in ([], ["solids.0.roughness=0"]))
    assert (plain == rough) == is_long


@pytest.mark.parametrize(("side", "is_long"), [(2.3, False), (3.3, True)])
def test_a_way_across_a_basin_has_its_true_length(side, is_long):
    scene = f"""
spacing: 0.025
time: {{end: 0.02}}
solids: [{{box: {{min: [0, 0, 0], max: [{side}, {side}, 0.15]}}, container: true, open: [z_max]}}]
fluids: [{{box: {{min: [0, 0, 0], max: [0.1, 0.1, 0.1]}}, velocity: ["10*z", 0, 0]}}]
"""
    plain, rough = (simulate(scene, changes=more).columns for more in ([], ["solids.0.roughness=0"]))
    assert (plain == rough) == is_long


@pytest.mark.parametrize("solids", ["", "{box: {min: [0.01, 0.01], max: [0.012, 0.012]}, roughness: 1.0e-5}"])
def test_a_weightless_drop_that_wobbles_stays_where_it_is(solids):
    Path("drop.yaml").write_text(
        "solids: ["
        + solids
        + "]"
        + """
dimensions: 2
spacing: 0.0002
gravity: [0, 0]
domain: {min: [-0.008, -0.002], max: [0.013, 0.013]}
time: {end: 0.3}
materials: {water: {surface_tension: 0.072}}
fluids: [{polygon: [[-0.002, 0.002], [0.0021, 0.0023], [0.0024, 0.0061], [-0.0017, 0.0066]]}]
"""
    )
    simulation = package.Simulation(package.Scene.load("drop.yaml"), "cpu", threads=1)
    start = simulation.particles["position"].mean(axis=0)
    simulation.advance_to(0.3)
    assert np.linalg.norm(simulation.particles["position"].mean(axis=0) - start) < 0.5 * 0.0002
