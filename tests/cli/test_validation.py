"""The physics that two cores can check in seconds, and the validation command itself."""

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


def validate(case: str, *options: str, code: int = 0) -> str:
    """The case's row of the table."""
    command = [sys.executable, ROOT / "scripts/validate.py", case, "--program", PROGRAM, "--backend", "cpu"]
    _, row = execute([*command, *options], code).stdout.splitlines()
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


@pytest.mark.parametrize("case", ["poiseuille", "bingham-implicit", "power-law-implicit", "slab"])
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
    assert "height 0.500 (OVER 0.160)" in row
    assert "pressure 0.750 (OVER 0.400)" in row
    assert re.search(r"lost 0 .* in solids \d+ \(OVER 0\)", row)
