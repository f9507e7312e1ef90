"""What a sweep of the spacing says of its own error."""

import csv
from pathlib import Path

from program import spume
from pytest import approx

# Its top speed is g H² / 8 ν, or 0.2 m/s.
CHANNEL = """
dimensions: 2
spacing: 0.01
gravity: [0.8, 0]
time: {end: 2.5}
compute: {backend: cpu}
domain: {periodic: [x]}
materials: {oil: {kinematic_viscosity: 0.005}}
fluids: [{material: oil, box: {min: [0, 0], max: [0.1, 0.1]}}]
solids: [{box: {min: [0, 0], max: [0.1, 0.1]}, container: true}]
probes: [{name: u, velocity: [0.05, 0.05]}]
output: {frames_every: 0, pictures: 0, window: [2, 2.5]}
"""
SLOSH = """
dimensions: 2
spacing: 0.01
time: {end: 1.5}
compute: {backend: cpu}
fluids:
  - box: {min: [0, 0], max: [0.4, 0.2]}
    velocity: [0.0435 * sin(7.854 * x) * cosh(7.854 * y), -0.0435 * cos(7.854 * x) * sinh(7.854 * y)]
solids: [{name: tank, box: {min: [0, 0], max: [0.4, 0.35]}, container: true}]
probes: [{name: f, force: tank}]
output: {frames_every: 0, pictures: 0, window: [0.75, 1.5]}
"""


def rows_of(file):
    with Path("out/batch", file).open(newline="") as table:
        return list(csv.DictReader(table))


def test_the_band_holds_the_exact_answer():
    Path("channel.yaml").write_text(CHANNEL)
    spume("batch", "channel.yaml", "--vary", "spacing=0.0125,0.00625")
    assert "three spacings" in Path("out/batch/report.html").read_text()
    spume("batch", "channel.yaml", "--vary", "spacing=0.0125,0.00625,0.00833333333")
    finest = rows_of("batch.csv")[1]
    assert float(finest["u_x_min"]) > 0.19, "the start-up is left out"
    (mean,) = (row for row in rows_of("convergence.csv") if row["statistic"] == "u_x_mean")
    assert (mean["verdict"], mean["spacing"], mean["value"]) == ("converges", "0.00625", finest["u_x_mean"])
    assert 1.2 < float(mean["order"]) < 3
    assert abs(float(mean["value"]) - 0.2) < float(mean["band"]) < 0.005
    assert float(mean["extrapolated"]) == approx(0.2, rel=0.005)
    assert "Observed order" in Path("out/batch/report.html").read_text()

    spume("batch", "channel.yaml", "--vary", "time.end=0.01", "--overwrite")
    assert not Path("out/batch/convergence.csv").exists()


def test_a_peak_is_judged_by_its_size_and_a_weight_allows_for_compression():
    Path("slosh.yaml").write_text(SLOSH)
    spume("batch", "slosh.yaml", "--vary", "spacing=0.04,0.02,0.01")
    rows = {row["statistic"]: row for row in rows_of("convergence.csv")}
    assert {float(run["f_x_peak"]) > 0 for run in rows_of("batch.csv")} == {True, False}
    assert float(rows["f_x_peak"]["band"]) < 0.3 * abs(float(rows["f_x_peak"]["value"]))
    assert abs(float(rows["f_y_mean"]["value"]) + 784.8) < float(rows["f_y_mean"]["band"]) < 8


def test_a_table_of_the_users_is_never_replaced(scene):
    Path("out/batch").mkdir(parents=True)
    Path("out/batch/convergence.csv").write_text("mine")
    spume("batch", scene, "--vary", "time.end=0.01", "--overwrite")
    spume("batch", scene, "--vary", "spacing=0.04", "--overwrite", code=2)
    assert Path("out/batch/convergence.csv").read_text() == "mine"
