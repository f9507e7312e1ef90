"""The front of a collapsing column of width a, against Martin and Moyce: x / a over t sqrt(2g / a)."""

import math

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score
from validation.runs import Run, Table

RECORD = Citation(
    "Experiment: Martin and Moyce (1952), as digitised in PySPH",
    "dambreak_2d_front/martin_moyce_tall_a2p25in.csv",
    "T_t_sqrt_2g_over_a",
    "Z_front_over_a",
)
WIDTH = 0.05715
TIME_SCALE = math.sqrt(WIDTH / (2 * 9.81))

# A simulated column is released at once, and so runs ahead of a real one. This delay in T is the one that
# Lethe's dam-break example uses; it is not fitted.
DELAY = 0.175


def case() -> Case:
    return Case(
        "dam_break_2d.yaml", ["output.frames_every=0"], judge, [RECORD.file], coarser=[WIDTH / 20, WIDTH / 10]
    )


def judge(run: Run, table: Table) -> Outcome:
    times, measured = table[RECORD.x_column], table[RECORD.y_column]
    scores, curves = [], []
    for name, delay in (("undelayed", 0), ("delayed", DELAY)):
        simulated = run.probe_at("front", (times - delay) * TIME_SCALE) / WIDTH
        error = float(np.sqrt(np.mean((simulated / measured - 1) ** 2)))
        scores.append(Score(name, error, format=".1%"))
        curves.append(Curve(name, run.probes["time"] / TIME_SCALE + delay, run.probes["front"] / WIDTH))
    panel = Panel(f"A column a = {1000 * WIDTH:g} mm wide and 2a high", "front, x / a", RECORD, curves)
    return Outcome(run, scores, Chart(r"time, $t \sqrt{2g/a}$", [panel]))
