"""Materials and openings as a user meets them: in frames, tables, pictures and messages."""

from pathlib import Path

import meshio
import numpy as np
import pytest
from program import ROOT, read_columns, read_files, read_summary, rows_of, settings, spume

LAVA = ROOT / "configs/lava.yaml"
FLUME = ROOT / "configs/flume.yaml"
CPU = ["--backend", "cpu"]
BRIEFLY = settings("time.end=1", "output={probes_every: 0.25, frames_every: 0.5}")


def test_frames_of_lava_have_its_temperature_shear_rate_and_viscosity() -> None:
    spume("run", LAVA, *CPU, *BRIEFLY, "--out", "run")
    frame = meshio.read(max(Path("run/frames").glob("fluid_*.vtu"))).point_data
    heat, rate = frame["temperature"].astype(float), frame["shear_rate"].astype(float)
    assert 600 < heat.min() < 1399 and heat.max() < 1400.01
    bingham = 1000 - 500 * np.expm1(-100 * rate) / rate
    np.testing.assert_allclose(
        frame["viscosity"], bingham * np.exp(1e5 / 8.314462618 * (1 / heat - 1 / 1400)), 1e-3
    )
    np.testing.assert_allclose(frame["density"], 2600, 0.01)
    assert set(frame["material"]) == {1}
    totals = read_columns(Path("run/totals.csv"))
    assert totals["particles"] == totals["entered"] and totals["viscous_iterations"][-1] > 0
    assert read_summary(Path("run"))["particles"]["entered"] == len(set(frame["id"]))


def test_saved_scene_repeats_a_run_with_a_table_of_discharges() -> None:
    Path("flood.csv").write_text("Zeit;Abfluss\r\n0;0,06\r\n1;0,1\r\n", encoding="utf-8-sig")
    table = f"inlets.0.discharge={{table: '{Path.cwd()}/flood.csv', column: Abfluss}}"
    spume("run", FLUME, *CPU, *settings(table, "spacing=0.04"), *BRIEFLY, "--out", "first")
    Path("flood.csv").unlink()
    spume("run", "first/scene.yaml", "--out", "second")
    assert read_files(Path("first/frames")) == read_files(Path("second/frames"))
    assert read_columns(Path("first/totals.csv"))["entered"][-1] == pytest.approx(0.08 / 0.04**2, abs=5)


def test_plain_frames_gain_fields_only_on_request() -> None:
    scene = ROOT / "configs/poiseuille.yaml"
    for fields, expected in [("[]", set()), ("[viscosity]", {"viscosity"})]:
        spume(
            "run",
            scene,
            *CPU,
            *settings("time.end=0.01", f"output.fields={fields}"),
            "--out",
            "run",
            "--overwrite",
        )
        frame = meshio.read("run/frames/fluid_00000.vtu").point_data
        assert set(frame) - {"id", "velocity", "pressure", "density", "material"} == expected
    np.testing.assert_allclose(frame["viscosity"], 1, 1e-6)


def test_check_says_how_the_viscosity_is_taken() -> None:
    scene = ROOT / "configs/bingham_channel.yaml"
    assert rows_of(spume("check", scene).stdout)["viscosity"] == "implicit"
    explicit = rows_of(spume("check", scene, *settings("solver.viscosity=explicit")).stdout)
    assert explicit["time step"].endswith("set by viscosity")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("solids.2={box: {min: [-0.1, 0], max: [0.1, 0.3]}}", "inlets.0: it lies inside a solid"),
        (
            "inlets.0.direction=[-1, 0]",
            "inlets.0: it lies inside a solid or outside the domain, or faces into one",
        ),
        ("outlets.0.direction=[-1, 0]", "outlets.0: it lies inside a solid"),
        ("inlets.1={center: [0, 0.2], direction: [1, 0], size: 0.2, speed: 1}", "inlets.1: it overlaps"),
        ("inlets.0.discharge=0", "inlets.0.discharge: no fluid would enter"),
        ("inlets.0.material=oil", "inlets.0.material: unknown value 'oil'"),
    ],
)
def test_senseless_opening_is_refused_by_its_key(change: str, message: str) -> None:
    assert message in spume("run", FLUME, *CPU, *settings(change), "--out", "run", code=2).stderr
    assert not Path("run").exists()


@pytest.mark.parametrize("quantity", ["temperature", "shear_rate", "viscosity"])
def test_live_scene_and_its_run_are_drawn_in_each_quantity(quantity: str) -> None:
    spume("run", LAVA, *CPU, *BRIEFLY, "--out", "run")
    colour = settings(f"view.color={quantity}")
    spume("render", "run", *colour, "--size", "320x200", "--out", "replayed")
    spume("render", LAVA, *CPU, *BRIEFLY, *colour, "--size", "320x200", "--out", "live")
    live, replayed = (sorted(Path(folder).glob("*.png")) for folder in ["live", "replayed"])
    assert live[-1].read_bytes() == replayed[-1].read_bytes() != live[0].read_bytes()
