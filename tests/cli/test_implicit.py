"""The implicit scheme, as a user meets it."""

import json
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.linalg
from program import PROGRAM, Target, execute, read_columns, read_summary, settings, spume

IMPLICIT = settings("solver.pressure=implicit")
ON_CUDA = pytest.mark.parametrize("target", [Target("cuda", "fp32")], ids="-".join, indirect=True)


def test_the_matrix_is_symmetric_and_definite_and_solved(scene, out, target):
    tolerance = {"fp32": 1e-5, "fp64": 1e-11}[target.precision]
    spume("run", scene, *target.options, *IMPLICIT, *settings(f"solver.tolerance={tolerance}"), "--matrix")
    matrix = scipy.io.mmread(out / "pressure_matrix.mtx").toarray()
    right_hand_side, solution = (
        scipy.io.mmread(out / f"pressure_{part}.mtx") for part in ("rhs", "solution")
    )
    assert matrix.shape == (480, 480)
    assert np.count_nonzero(matrix) > 30 * 480
    assert np.array_equal(matrix, matrix.T)
    # Cholesky's method fails on any matrix that is not positive definite.
    direct = scipy.linalg.cho_solve(scipy.linalg.cho_factor(matrix), right_hand_side)
    assert 0 < np.linalg.norm(solution - direct) < 1000 * tolerance * np.linalg.norm(direct)

    totals = read_columns(out / "totals.csv")
    assert all(5 < count < 200 for count in totals["iterations"][1:])
    assert all(0 < residual <= tolerance for residual in totals["residual"][1:])


def test_a_solve_that_falls_short_exits_4(scene, out):
    message = spume("run", scene, *IMPLICIT, *settings("solver.tolerance=1e-10"), code=4).stderr
    assert "did not converge" in message
    assert "--precision fp64" in message
    assert read_summary(out)["status"] == "diverged"
    assert read_columns(out / "totals.csv")["time"] == [0]


def test_the_explicit_scheme_has_no_matrix_and_leaves_no_old_one(scene, out):
    spume("run", scene, *IMPLICIT, "--matrix")
    assert "solver.pressure=implicit" in spume("run", scene, "--matrix", "--overwrite", code=2).stderr
    spume("run", scene, "--overwrite")
    assert not list(out.glob("*.mtx"))
    assert "iterations" not in read_columns(out / "totals.csv")


def test_a_run_repeats_from_its_saved_scene_with_the_sound_speed_of_water(scene, out):
    assert "1500 m/s" in spume("check", scene, *IMPLICIT).stdout
    spume("run", scene, *IMPLICIT, *settings("solver.tolerance=1e-4"))
    spume("run", out / "scene.yaml", "--out", "again")
    assert read_columns(out / "totals.csv") == read_columns(out.parent.parent / "again/totals.csv")


@ON_CUDA
@pytest.mark.parametrize("cause", ["No such file", "undefined symbol"])
def test_without_cusparse_a_run_says_so_and_goes_on(scene, out, target, cause, out_of_reach):
    options = ["run", scene, *target.options, *IMPLICIT]
    spume(*options, *settings("compute.sparse_product=own"), "--out", "own")
    options += settings("compute.sparse_product=cusparse")
    assert "warning" not in spume(*options, "--out", "library").stderr

    message = execute([*out_of_reach("libcusparse.so.12", cause), PROGRAM, *options]).stderr
    assert message.count("warning") == 1
    for part in ("libcusparse.so.12", cause, "install NVIDIA's package libcusparse-", "own sparse product"):
        assert part in message
    assert read_columns(out / "totals.csv") == read_columns(Path("own/totals.csv"))


@ON_CUDA
def test_timing_mode_compares_the_products(scene, target):
    spume("bench", scene, *target.options, *IMPLICIT, "--repeat", "1", "--json", "bench.json")
    products = json.loads(Path("bench.json").read_text(encoding="utf-8"))["results"][0]["sparse_products"]
    assert [product["name"] for product in products] == ["cusparse", "cusparse_csr", "own", "matrix_free"]
    assert all(product["microseconds"] > 0 for product in products)


def test_divergence_without_shifting_names_it():
    thin = "materials.water.kinematic_viscosity=1e-6"
    changes = settings(thin, "solver.pressure=implicit", "solver.shifting=false")
    result = spume("run", "taylor_green_2d", "--backend", "cpu", *changes, code=4)
    assert "leave solver.shifting at auto" in result.stderr
