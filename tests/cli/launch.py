"""Starts the program under Open MPI, and compares what its ranks write."""

from pathlib import Path

import numpy as np
import spume as package
from program import PROGRAM, execute, read_columns

# Naming the transports spares each start a search for a network.
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "pml", "ob1"]
QUIETLY = ["--quiet", "--threads", "1", "--set", "output.pictures=0"]


def on_ranks(ranks):
    return [*MPIRUN, "-n", str(ranks)] if ranks > 1 else []


def run_on(ranks, out, *options, code=0):
    """Runs scene.yaml."""
    return execute([*on_ranks(ranks), PROGRAM, "run", "scene.yaml", "--out", out, *QUIETLY, *options], code)


def by_id(frame):
    order = np.argsort(frame["id"])
    return {name: frame[name][order] for name in frame}


def assert_agree(one, other, tolerance=1e-9):
    """Every column, and every particle of the last frame, against the largest value of its kind."""
    for table in ("probes.csv", "totals.csv"):
        ours, theirs = (read_columns(Path(folder, table)) for folder in (one, other))
        ours.pop("residual", None)  # which has the digits of a float
        for name, column in ours.items():
            kind = [each for each in ours if each.split("_")[0] == name.split("_")[0]]
            size = max(abs(value or 0) for each in kind for value in ours[each])
            assert np.allclose(
                np.array(theirs[name], float), np.array(column, float), 0, tolerance * size, equal_nan=True
            ), name
    ours, theirs = (by_id(package.open(folder).frames[-1]) for folder in (one, other))
    assert np.array_equal(ours.pop("id"), theirs["id"])
    for name, array in ours.items():
        assert np.abs(theirs[name] - array).max() <= tolerance * np.abs(array).max(), name
