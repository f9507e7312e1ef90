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


def test_a_table_of_the_users_is_never_replaced(scene):
    Path("out/batch").mkdir(parents=True)
    Path("out/batch/convergence.csv").write_text("mine")
    spume("batch", scene, "--vary", "time.end=0.01", "--overwrite")
    spume("batch", scene, "--vary", "spacing=0.04", "--overwrite", code=2)
    assert Path("out/batch/convergence.csv").read_text() == "mine"
