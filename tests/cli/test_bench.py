"""spume bench. No test depends on how fast anything is."""

import csv
import json
import math
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest
from program import Argument, Target, read_columns, read_summary, settings, spume
from scenes import PARTICLES

ON_CPU = ["--backend", "cpu", "--precision", "fp32"]
BRIEFLY = ["--repeat", "1", *settings("time.end=0.002")]


def bench(*arguments: Argument, code: int = 0) -> tuple[str, Any]:
    """The table and the JSON."""
    table = spume("bench", *arguments, "--json", "bench.json", "--quiet", code=code).stdout
    return table, json.loads(Path("bench.json").read_text(encoding="utf-8"))


def texts_of_chart(path: str) -> list[str]:
    return [text.text or "" for text in ElementTree.parse(path).iterfind(".//{*}text")]


def test_it_times_the_steps_of_a_run_without_frames(scene: Path, out: Path, target: Target) -> None:
    options = [*target.options, *settings("time.end=0.007")]
    table, report = bench(scene, *options, "--repeat", "2")
    spume("run", scene, *options, *settings("output.frames_every=0"))
    summary = read_summary(out)

    (result,) = report["results"]
    for key in ("backend", "precision", "device", "version", "steps", "simulated_seconds", "device_bytes"):
        assert result[key] == summary[key], key
    assert result["fluid_particles"] == PARTICLES[3]
    assert result["driver"] in table
    assert ("(software)" in table) == result["software"]

    wall = result["wall_seconds"]
    assert 0 < wall["min"] <= wall["max"]
    assert wall["median"] == pytest.approx((wall["min"] + wall["max"]) / 2)
    assert result["wall_seconds_per_simulated_second"] == pytest.approx(wall["median"] / 0.007)
    particle_steps = PARTICLES[3] * summary["steps"]
    assert result["particle_steps_per_second"] == pytest.approx(particle_steps / wall["median"])

    passes = result["passes"]
    assert all(f"\n  {each['name']} " in table for each in passes)
    assert sum(each["share"] for each in passes) == pytest.approx(1)
    for rate, ceiling in result["ceilings"].items():
        assert ceiling > 0
        assert any(each[rate] for each in passes)


def test_the_distance_is_that_between_two_runs(scene: Path) -> None:
    tip_and_dry = "probes=[{name: tip, front: [1, 0, 0]}, {name: dry, velocity: [0.35, 0.06, 0.2]}]"
    options = settings("time.end=0.02", "output.frames_every=0", tip_and_dry)
    _, report = bench(scene, "--backend", "cpu", "--repeat", "1", *options)
    for precision in ("fp32", "fp64"):
        spume("run", scene, "--precision", precision, "--out", precision, *options)

    def distance(file: str, column: str) -> float:
        fp32, fp64 = (
            [value or 0 for value in read_columns(Path(run, file))[column]] for run in ("fp32", "fp64")
        )
        return math.dist(fp32, fp64) / math.hypot(*fp64)

    single, double = report["results"]
    assert double["distance"] == {"reference": "cpu", "totals": 0, "probes": 0}
    assert single["distance"]["probes"] == pytest.approx(distance("probes.csv", "tip"))
    totals = max(distance("totals.csv", energy) for energy in ("kinetic_energy", "potential_energy"))
    assert single["distance"]["totals"] == pytest.approx(totals)
    assert 0 < totals < 1e-3
    assert max(single["relative_speed"], double["relative_speed"]) == 1


def test_without_fp64_it_says_that_nothing_is_compared(scene: Path) -> None:
    table, report = bench(scene, *ON_CPU, *BRIEFLY)
    (result,) = report["results"]
    assert result["distance"] == {"reference": None, "totals": None, "probes": None}
    assert "not compared" in table
    assert f"({result['commit']})" in spume("doctor").stdout


def test_it_picks_one_span_and_says_which(scene: Path) -> None:
    table, report = bench(scene, "--backend", "cpu")
    (span,) = {result["simulated_seconds"] for result in report["results"]}
    assert 0 < span <= 0.02
    assert f"the first {span} s" in table
    assert len({result["steps"] for result in report["results"]}) == 1


def test_a_backend_that_cannot_run_is_a_row_and_the_rest_go_on(scene: Path) -> None:
    table, report = bench(scene, "--backend", "cuda,cpu", "--precision", "fp32", "--device", "99", *BRIEFLY)
    assert [result["backend"] for result in report["results"]] == ["cpu"]
    (missing,) = report["unavailable"]
    assert (missing["backend"], missing["precision"]) == ("cuda", "fp32")
    assert missing["reason"] in table


@pytest.mark.parametrize(
    ("setting", "reason", "code"),
    [("time={end: 1, cfl: 5}", "diverged at", 4), ("spacing=0.00002", "fits", 3)],
)
def test_it_fails_if_no_row_ran(scene: Path, setting: str, reason: str, code: int) -> None:
    table, report = bench(scene, *ON_CPU, *settings(setting), code=code)
    assert report["results"] == []
    assert reason in report["unavailable"][0]["reason"]
    assert reason in table


def test_a_sweep_goes_from_coarse_to_fine_as_far_as_memory_allows(scene: Path) -> None:
    table, report = bench(scene, *ON_CPU, *BRIEFLY, "--sweep", "0.01,0.00002,0.02", "--svg", "cost.svg")
    sizes = [(result["spacing"], result["fluid_particles"]) for result in report["results"]]
    assert sizes == [(0.02, PARTICLES[3]), (0.01, 8 * PARTICLES[3])]
    assert [row["spacing"] for row in report["unavailable"]] == [0.00002]
    assert "ns / particle-step" in table
    assert {"fluid particles", "nanoseconds a particle-step", "cpu fp32"} <= set(texts_of_chart("cost.svg"))
    assert len(ElementTree.parse("cost.svg").findall(".//{*}circle")) == 2


def test_the_csv_and_the_chart_keep_a_name_as_text(scene: Path) -> None:
    name = '=1+1,"<b>&'
    renamed = scene.rename(f"{name}.yaml")
    _, report = bench(renamed, *ON_CPU, *BRIEFLY, "--csv", "bench.csv", "--svg", "bench.svg")
    (result,) = report["results"]
    (row,) = csv.DictReader(Path("bench.csv").read_text(encoding="utf-8").splitlines())
    assert result["scene"] == name
    assert row["scene"] == f"'{name}"
    assert row["driver"] == result["driver"]
    assert float(row["wall_seconds_median"]) == result["wall_seconds"]["median"]
    for each in result["passes"]:
        assert float(row[f"{each['name']}_microseconds_per_step"]) == each["microseconds_per_step"]
    assert texts_of_chart("bench.svg")[0].startswith(f"{name}: ")


@pytest.mark.parametrize(("option", "path"), [("--json", "no/file"), ("--csv", "."), ("--svg", "no/file")])
def test_an_unwritable_file_fails_before_the_timing(scene: Path, option: str, path: str) -> None:
    result = spume("bench", scene, *ON_CPU, option, path, code=1)
    assert result.stderr.startswith(f"spume: cannot write {path}: ")
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("option", "value"),
    [("--backend", "cpu,metal"), ("--precision", "fp16"), ("--repeat", "0"), ("--sweep", "0.02,-1")],
)
def test_a_bad_option_exits_2(scene: Path, option: str, value: str) -> None:
    result = spume("bench", scene, option, value, code=2)
    assert value.split(",")[-1] in result.stderr
    assert result.stdout == ""
