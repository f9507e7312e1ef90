"""The physics that two cores can check in seconds, and the validation command itself."""

import json
import math
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pytest
from program import PROGRAM, ROOT, execute, read_columns, settings, spume

# (t sqrt(2g / a), front / a) for a = 57.15 mm, to two decimals. From J. C. Martin and
# W. J. Moyce, Phil. Trans. R. Soc. A 244 (1952) 312-324, as digitised in PySPH.
MARTIN_AND_MOYCE = [(1.22, 1.47), (2.55, 3.00), (4.42, 5.88), (6.31, 8.97)]

# The cases are too small to keep a second thread busy.
DEVICE = ["--backend", "cpu", "--threads", "1"]
VALIDATE = [sys.executable, ROOT / "scripts/validate.py", "--program", PROGRAM, *DEVICE]
PAGE = (ROOT / "docs/validation.md").read_text(encoding="utf-8")


def validate(case: str, *options: str, code: int = 0) -> str:
    """The case's row of the table."""
    _, row = execute([*VALIDATE, case, *options], code).stdout.splitlines()
    return row


def write_table(path: Path, columns: Mapping[str, Sequence[float]]) -> None:
    path.parent.mkdir(exist_ok=True)
    np.savetxt(
        path, np.transpose(list(columns.values())), delimiter=",", header=",".join(columns), comments=""
    )


def test_still_water_stays_hydrostatic_for_ten_seconds() -> None:
    assert validate("still-water-2d").split()[:2] == ["still-water-2d", "pass"]


def test_taylor_green_case_fails_a_thicker_fluid() -> None:
    assert " pass " in validate("taylor-green")
    thicker = settings("spacing=0.05", "materials.water.kinematic_viscosity=0.02")
    assert "(OVER 5.00%)" in validate("taylor-green-implicit", *thicker, code=1)


@pytest.mark.parametrize(
    "case",
    ["poiseuille", "bingham-implicit", pytest.param("power-law-implicit", marks=pytest.mark.long), "slab"],
)
def test_flow_matches_its_exact_solution(case: str) -> None:
    assert validate(case).split()[:2] == [case, "pass"]


def test_front_follows_martin_and_moyce() -> None:
    width, release_delay = 0.05715, 0.175
    coarse = settings(f"spacing={width / 20}", "time.end=0.35", "output.frames_every=0")
    spume("run", ROOT / "configs/dam_break_2d.yaml", "--backend", "cpu", "--out", "run", *coarse)
    probes = read_columns(Path("run/probes.csv"))
    times, measured = np.transpose(MARTIN_AND_MOYCE)
    seconds = (times - release_delay) * math.sqrt(width / (2 * 9.81))
    np.testing.assert_allclose(
        np.interp(seconds, probes["time"], probes["front"]) / width, measured, rtol=0.08
    )


def test_missed_limit_fails_and_is_still_plotted() -> None:
    heavier = settings("spacing=0.05", "materials.water.density=1100")
    assert re.search(
        r" FAIL .* pressure \S+ \(OVER 2.00%\)", validate("still-water-2d", *heavier, "--plots", ".", code=1)
    )
    assert Path("still-water-2d.png").read_bytes().startswith(b"\x89PNG")


def test_run_cut_short_does_not_pass() -> None:
    assert "the case needs 10 s" in validate("still-water-2d", *settings("time.end=0.1"), code=1)


def test_case_names_the_measured_data_it_lacks() -> None:
    assert re.search(r"NO RESULT .*--reference .*dambreak_2d_front/", validate("front", code=1))


def test_marin_case_measures_errors_and_finds_particles_in_the_obstacle() -> None:
    # With the obstacle moved aside, water flows where the case expects a solid.
    changes = settings("spacing=0.14", "solids.1.box={min: [0, 0, 1.5], max: [0.3, 0.3, 2]}")
    spume("run", ROOT / "configs/marin.yaml", "--backend", "cpu", "--out", "run", *changes)
    probes = {name: np.array(values) for name, values in read_columns(Path("run/probes.csv")).items()}

    # Records of twice and four times the simulated values make errors of 1/2 and 3/4.
    gauges = {"h_x0p496_m": "H1", "h_x0p992_m": "H2", "h_x1p488_m": "H3", "h_x2p638_m": "H4"}
    heights = {column: 2 * probes[name] for column, name in gauges.items()}
    pressures = {f"{name}_Pa": 4 * probes[name] for name in ("P1", "P2", "P3", "P4")}
    write_table(Path("marin_dambreak_3d/water_height.csv"), {"t_s": probes["time"], **heights})
    write_table(Path("marin_dambreak_3d/pressure.csv"), {"t_s": probes["time"], **pressures})

    row = validate("marin-0.02", "--reference", ".", *changes, code=1)
    # The case's runs are disturbed, and this one was not.
    errors = re.search(r"height (\S+) \(OVER 0.120\).* pressure (\S+) \(OVER 0.300\)", row).groups()
    assert [float(error) for error in errors] == pytest.approx([0.5, 0.75], abs=0.003)
    assert re.search(r"lost 0 .* in solids \d+ \(OVER 0\)", row)


def test_results_name_a_record_and_hold_no_copy_of_it() -> None:
    record = {"T_t_sqrt_2g_over_a": [1.0, 2.0], "Z_front_over_a": [1.234567, 2.345678]}
    write_table(Path("dambreak_2d_front/martin_moyce_tall_a2p25in.csv"), record)
    validate("front", "--reference", ".", *settings("spacing=0.005715"), "--results", "front.json")
    assert "1.234567" not in Path("front.json").read_text(encoding="utf-8")

    drawing = ["--from", "front.json", "--plots", "."]
    assert "drawing needs measured data" in execute([*VALIDATE, *drawing], code=2).stderr
    validate("front", *drawing, "--reference", ".")
    assert Path("front.png").is_file()


ROW = re.compile(r"^\| \[`(.+?)`\]\(\S+\.png\) (.*)$", re.MULTILINE)
SUMMARY = re.compile(r"<!-- summary -->.*?<!-- end -->", re.DOTALL)


def rows_in(page: str) -> dict[str, str]:
    """Their other cells, by their cases."""
    return dict(ROW.findall(page))


def prose_of(page: str) -> str:
    return SUMMARY.sub("", ROW.sub(r"\1", page))


def summary_of(page: str) -> dict[str, list[str]]:
    """The cases, by what keeps them from passing."""
    items = re.findall(r"^- \*\*(.+?):\*\* (.*)", SUMMARY.findall(page)[0], re.MULTILINE)
    return {label: re.findall(r"`(.+?)`", links) for label, links in items}


def redrawn(*options: str, code: int = 0) -> str:
    """A copy of the page in the working folder, after the command."""
    page = Path("validation.md")
    page.write_text(PAGE, encoding="utf-8")
    execute([*VALIDATE, "--page", "--docs", ".", *options], code)
    return page.read_text(encoding="utf-8")


def test_every_case_has_one_row_and_the_summary_has_those_that_do_not_pass() -> None:
    cases = re.findall(r"valid: (.*)\)", execute([*VALIDATE, "none"], code=2).stderr)[0].split(", ")
    assert sorted(case for case, _ in ROW.findall(PAGE)) == sorted(cases)
    passing = {case for case, row in rows_in(PAGE).items() if re.search(r" \(\d", row) and "**" not in row}
    assert {case for listed in summary_of(PAGE).values() for case in listed} == set(cases) - passing


def test_page_is_redrawn_with_a_row_for_each_case_and_its_prose_untouched() -> None:
    page = redrawn("slab", "slab-implicit", "--jobs", "2", "--precision", "fp64")
    assert prose_of(page) == prose_of(PAGE)
    assert summary_of(page) == summary_of(PAGE)
    rows, before = rows_in(page), rows_in(PAGE)
    assert [case for case in before if rows[case] != before[case]] == ["slab", "slab-implicit"]

    for case in ("slab", "slab-implicit"):
        assert re.fullmatch(r"\| 0.0005 \| .+, fp64 \| temperature \S+% \(2.00%\) \|", rows[case])
    assert Path("images/validation/slab.png").stat().st_size < 60_000


def test_page_shows_an_order_a_failed_run_and_lost_particles() -> None:
    validate("slab", "--results", "results.json")
    slab = json.loads(Path("results.json").read_text(encoding="utf-8"))["slab"]
    for run, error in zip(slab["series"], [0.001, 0.004, 0.00625], strict=True):
        run["scores"][0]["value"] = error
    lost = {"name": "lost", "value": 0, "limit": 0, "format": "d"}
    order = {"name": "order", "value": 2.0, "limit": 1.5, "format": ".1f", "is_least": True}
    slab["series"][0]["scores"] += [lost, order]
    failed = {"series": [], "failures": ["two\nlines | a bar"], "overrides": []}

    def rows(other: object, code: int) -> list[str]:
        stored = {"poiseuille-order": slab, "poiseuille-order-implicit": other}
        Path("changed.json").write_text(json.dumps(stored), encoding="utf-8")
        page = redrawn("--from", "changed.json", code=code)
        return [rows_in(page)[case] for case in stored]

    assert rows(slab, code=0)[0].endswith("| temperature 0.10% (2.00%), order 2.0 (1.5) |")
    lost["value"] = 3
    missed, without_result = rows(failed, code=1)
    assert missed.endswith("| temperature 0.10% (2.00%), **lost 3 (0)**, order 2.0 (1.5) |")
    assert without_result == r"| | | **no result: two lines \| a bar** |"


def test_error_that_rises_with_a_finer_spacing_is_a_miss(monkeypatch) -> None:
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from validation.case import Chart, Score
    from validation.results import Measurement
    from validation.series import better_coarser_runs

    def series(*errors):
        return [Measurement(1, "cpu", "", "fp32", 1, 1, [Score("", each)], Chart("", [])) for each in errors]

    assert better_coarser_runs(series(0.5, 0.4, 0.9), limit=1).passed
    assert not better_coarser_runs(series(0.5, 0.6, 0.2), limit=1).passed


def test_page_shows_the_miss_in_the_later_of_two_results() -> None:
    coarse = settings("spacing=0.05")
    validate("still-water-2d", *settings("spacing=0.025"), "--results", "first.json")
    heavier = settings("materials.water.density=1100")
    validate("still-water-2d", *coarse, *heavier, "--results", "second.json", code=1)

    page = redrawn("--from", "first.json", "--from", "second.json", "--program", "none", code=1)
    row = rows_in(page)["still-water-2d"]
    assert re.search(r"\| \*\*pressure \S+% \(2.00%\)\*\*.*; \*\*changed scene: ", row)
    assert "--set materials.water.density=1100" in row
    assert "still-water-2d" in summary_of(page)["Miss a limit"]
    assert summary_of(page)["Ran on a changed scene"] == ["still-water-2d"]


def test_page_shows_a_diverged_run_as_a_miss() -> None:
    page = redrawn("still-water-2d", *settings("spacing=0.05", "time.cfl=20"), code=1)
    assert rows_in(page)["still-water-2d"].startswith("| | | **no result: the run diverged")
    assert summary_of(page)["Have no result"] == ["still-water-2d"]
    assert Path("images/validation/still-water-2d.png").is_file()


def test_page_keeps_the_rows_of_a_plot_whose_cases_did_not_all_run() -> None:
    assert redrawn("front", "taylor-green", *settings("spacing=0.04"), code=1) == PAGE


def test_file_that_holds_no_results_is_refused() -> None:
    Path("other.json").write_text("[1]", encoding="utf-8")
    assert "not a file that --results wrote" in execute([*VALIDATE, "--from", "other.json"], code=2).stderr
