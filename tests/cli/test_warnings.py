"""What is allowed, but probably not meant."""

import pytest
from program import but_for_resolution, settings, spume


def printed_by_check(scene, *changes):
    result = spume("check", scene, "--backend", "cpu", *settings(*changes))
    return result.stdout + but_for_resolution(result.stderr)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (
            "solids.1.box={min: [0.7, 3, 0], max: [0.8, 3.4, 0.2]}",
            "'obstacle' lies outside the closed container",
        ),
        ("solids.1.box={min: [0.7, 1, 0], max: [0.8, 1.4, 0.2]}", None),
        ("probes=[{name: p, pressure: [0.74, 0.5, 0.08]}]", "'p' lies too deep in 'obstacle'"),
        ("probes=[{name: p, velocity: [2, 0.5, -0.09]}]", "'p' lies too deep in 'tank'"),
        ("probes=[{name: p, velocity: [2, 0.5, -0.048]}]", None),
        ("probes=[{name: p, pressure: [0.81, 0.5, 0.08]}]", None),
        ("probes=[{name: p, height: [0.74, 0.5]}]", None),
    ],
)
def test_what_the_fluid_cannot_reach(change, warning):
    printed = printed_by_check("marin", "spacing=0.04", change)
    assert warning in printed if warning else "warning" not in printed


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        (["probes.before.discharge.center.0=0.01"], "only part of the flow"),
        (["probes.before.discharge.center.0=0.03"], None),
        (["domain.periodic=[x]"], "inlets.0: it lies on a face of the periodic axis x"),
        (["domain.periodic=[x]"], "outlets.0: it lies on a face of the periodic axis x"),
        (["domain.periodic=[x]", "inlets.0.center.0=0.2", "outlets.0.center.0=1.8"], None),
        (["fluids=[]", "solids.channel.open=[]"], None),
        (["fluids=[]", "inlets.0.center.1=0.6"], None),
        (["fluids=[]", "inlets.0.center.1=0.6", "solids.channel.open=[]"], None),  # the reservoir fills it
        (
            ["fluids=[]", "outlets=[]", "inlets.0.center.1=0.6", "solids.channel.open=[]"],
            "container, and it is closed",
        ),
        (
            [
                "inlets=[]",
                "outlets=[]",
                "fluids.0.box={min: [0, 0.5], max: [2, 0.7]}",
                "solids.channel.open=[]",
            ],
            "container, and it is closed",
        ),
    ],
)
def test_misplaced_openings_and_lids(changes, warning):
    printed = printed_by_check("flume", *changes)
    assert warning in printed if warning else "warning" not in printed


@pytest.mark.parametrize(
    ("probe", "lid", "is_shut_out"),
    [
        ("pressure: [3.6, 0.5, 0.1]", "[]", True),
        ("height: [3.6, 0.5]", "[]", True),
        ("height: [3.6, 0.5]", "[z_max]", False),
        ("height: [3.22, 0.5]", "[]", False),
    ],
)
def test_a_probe_beside_a_tank_is_unreached_if_the_tank_is_closed(probe, lid, is_shut_out):
    domain = "domain={min: [-1, -1, -1], max: [4, 2, 3]}"
    changes = ["spacing=0.04", domain, f"solids.tank.open={lid}", f"probes=[{{name: p, {probe}}}]"]
    printed = printed_by_check("marin", *changes)
    assert "'p' lies outside the closed container" in printed if is_shut_out else "warning" not in printed


def test_a_solid_is_unreached_only_if_the_container_holds_all_the_fluid():
    far = "solids.obstacle.box={min: [0.7, 3, 0], max: [0.8, 3.4, 0.2]}"
    oversized = "fluids.0.box.min.2=-0.1"
    beside = "fluids.1={box: {min: [0.7, 3, 0.3], max: [0.8, 3.4, 0.5]}}"
    domain = "domain={min: [-1, -1, -1], max: [4, 2, 3]}"
    assert "outside the closed container" in printed_by_check("marin", "spacing=0.04", far, oversized)
    assert "no fluid reaches" not in printed_by_check("marin", "spacing=0.04", far, beside)
    assert "outside the domain, where" in printed_by_check(
        "marin", "spacing=0.04", far, domain, "solids.tank.open=[z_max]"
    )


SUCTION = "outlets=[{center: [0.5, 0.5], direction: [0, 1], size: 0.1, pressure: -800}]"
AIR = ["materials.air.density=1.2", "fluids.1={material: air, box: {min: [0, 0.2], max: [2, 0.5]}}"]


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ([SUCTION, "inlets=[]"], "sucks only on fluid that touches it"),
        ([SUCTION, "inlets=[]", *AIR], None),
        ([SUCTION], None),  # the water may rise to it
        (["solids.channel.roughness=0.001", "fluids=[]"], None),
        (["outlets.0.pressure=-2.0e+5"], "below a vacuum"),
        (["gravity=[0, 0]"], "its level adds no pressure"),
        (["materials.water.conductivity=2"], "nothing has a temperature"),
        (["solver.pressure=implicit", "solver.density_diffusion=0.2"], "the implicit scheme has none"),
        (
            ["inlets.0={center: [0.5, 0], direction: [0, 1], size: 0.1, discharge: -0.01, temperature: 300}"],
            "a pump only",
        ),
        (["fluids.0.without=[sphere: {center: [5, 5], radius: 0.1}]"], "cuts nothing"),
        (["outlets=[]", "inlets=[]", "solids.channel.roughness=50"], "give it in metres"),
    ],
)
def test_keys_that_do_nothing_or_look_mistyped(changes, warning):
    printed = printed_by_check("flume", *changes)
    assert warning in printed if warning else "warning" not in printed
