"""The Taylor-Green vortices in 2D: their energy against the exact decay."""

from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Run

# Of configs/taylor_green_2d.yaml, whose period and largest speed are 1.
REYNOLDS = 100
FIRST_ENERGY = 1000 / 4
LIMIT = 0.05


def case(settings: Sequence[str] = ()) -> Case:
    return Case("taylor_green_2d.yaml", ["output.frames_every=0", *settings], judge, coarser=[0.02, 0.04])


def judge(run: Run) -> Outcome:
    totals = run.totals_until(1)
    times, energy = totals["time"], totals["kinetic_energy"]
    exact = FIRST_ENERGY * np.exp(-16 * np.pi**2 * times / REYNOLDS)
    error = float(np.abs(energy / exact - 1).max())
    curves = Curve("Exact", times, exact), [Curve("Spume", times, energy)]
    panel = Panel("the decay", "kinetic energy (J/m)", *curves)
    return Outcome(run, [Score("energy", error, LIMIT, ".2%")], Chart("time (s)", [panel]))
