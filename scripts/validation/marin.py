"""The MARIN dam break against a box: water heights, and pressures on the box, against the experiment."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost, relative_error
from validation.runs import Array, Run, Table

CREDIT = "Experiment: MARIN (Kleefsman et al. 2005)"
HEIGHTS, PRESSURES = "marin_dambreak_3d/water_height.csv", "marin_dambreak_3d/pressure.csv"
TIMES = np.linspace(0, 6, 1201)

# The source's gauge numbers disagree with its drawing, so the columns go by position.
HEIGHT_COLUMNS = {"H1": "h_x0p496_m", "H2": "h_x0p992_m", "H3": "h_x1p488_m", "H4": "h_x2p638_m"}
PRESSURE_COLUMNS = {"P1": "P1_Pa", "P2": "P2_Pa", "P3": "P3_Pa", "P4": "P4_Pa"}

# The solids of configs/marin.yaml, as their lowest and highest corners.
TANK = np.array([[0, 0, 0], [3.22, 1, 2]])
OBSTACLE = np.array([[0.6635, 0.2985, 0], [0.8245, 0.7015, 0.161]])


# Of a millimetre a second, with no pattern.
DISTURBANCES = [f'fluids.0.velocity=["1e-3*sin({seed}000*(x + y*y + z*x))", 0, 0]' for seed in (1, 2, 3)]


def case(settings: Sequence[str], coarser: Sequence[float] = ()) -> Case:
    return Case(
        "marin.yaml",
        [*settings, "output.frames_every=0.5"],
        judge,
        [HEIGHTS, PRESSURES],
        coarser=coarser,
        disturbances=DISTURBANCES,
    )


def count_misplaced(points: Array) -> int:
    in_tank = np.all((points >= TANK[0]) & (points <= TANK[1]), axis=1)
    in_obstacle = np.all((points > OBSTACLE[0]) & (points < OBSTACLE[1]), axis=1)
    return int(np.count_nonzero(in_obstacle | ~in_tank))


def compare(
    run: Run, file: str, table: Table, columns: dict[str, str], y_label: str
) -> tuple[dict[str, float], list[Panel]]:
    errors, panels = {}, []
    for probe, column in columns.items():
        simulated = run.probe_at(probe, TIMES)
        measured = np.interp(TIMES, table["t_s"], table[column])
        errors[probe] = relative_error(simulated, measured)
        panels.append(
            Panel(probe, y_label, Citation(CREDIT, file, "t_s", column), [Curve("Spume", TIMES, simulated)])
        )
    return errors, panels


def judge(run: Run, heights: Table, pressures: Table) -> Outcome:
    height_errors, height_panels = compare(run, HEIGHTS, heights, HEIGHT_COLUMNS, "water height (m)")
    pressure_errors, pressure_panels = compare(run, PRESSURES, pressures, PRESSURE_COLUMNS, "pressure (Pa)")
    # P4, two centimetres under the box's edge, has a limit of its own.
    edge_error = pressure_errors.pop("P4")
    scores = [
        Score("height", fmean(height_errors.values()), 0.12, parts=height_errors),
        Score("pressure", fmean(pressure_errors.values()), 0.30, parts=pressure_errors),
        Score("P4", edge_error, 0.55),
        none_lost(run),
        Score("in solids", sum(count_misplaced(frame["points"]) for frame in run.frames()), 0, "d"),
    ]
    return Outcome(run, scores, Chart("time (s)", height_panels + pressure_panels))
