"""The lid-driven cavity, against the tables of Ghia, Ghia and Shin (1982)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run, Table

FILES = ["ghia_cavity/u_vertical_centreline.csv", "ghia_cavity/v_horizontal_centreline.csv"]
REACH = 2.5  # spacings


def case(reynolds: int, end: float, limit: float, settings: Sequence[str] = ()) -> Case:
    own = [
        f"materials.water.kinematic_viscosity={1 / reynolds}",
        f"time.end={end}",
        f"output.frames_every={end}",
    ]
    return Case(
        "cavity.yaml",
        [*own, *settings],
        partial(judge, reynolds=reynolds, limit=limit),
        FILES,
        coarser=[1 / 64, 1 / 40],
    )


def velocity_at(frame: Table, point: Array, reach: float) -> Array:
    """From a plane fitted to the particles round the point, which unlike their mean holds beside a wall."""
    offsets = frame["points"][:, :2] - point
    weights = np.maximum(1 - np.linalg.norm(offsets, axis=1) / reach, 0)[:, None] ** 2
    basis = np.column_stack([np.ones(len(offsets)), offsets])
    return np.asarray(np.linalg.lstsq(weights * basis, weights * frame["velocity"], rcond=None)[0][0])


def judge(run: Run, vertical: Table, horizontal: Table, reynolds: int, limit: float) -> Outcome:
    frame = run.last_frame()
    errors, panels = {}, []
    for axis, (name, along, table) in enumerate([("u", "y", vertical), ("v", "x", horizontal)]):
        cited = Citation("Ghia et al. 1982", FILES[axis], f"{along}_over_L", f"{name}_over_U_Re{reynolds}")
        # The ends of a table only repeat the walls' velocities.
        places, ghia = table[cited.x_column][1:-1], table[cited.y_column][1:-1]
        points = np.full((len(places), 2), 0.5)
        points[:, 1 - axis] = places
        speeds = np.array([velocity_at(frame, point, REACH * run.spacing)[axis] for point in points])
        errors[name] = float(np.sqrt(np.mean((speeds - ghia) ** 2)))
        panels.append(Panel(f"{name} along {along}", f"{name} / U", cited, [Curve("Spume", places, speeds)]))
    score = Score("velocity", float(np.max(list(errors.values()))), limit, ".4f", errors)
    return Outcome(run, [score, none_lost(run)], Chart("place on the centre line", panels))
