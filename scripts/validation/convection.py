"""The heated square cavity: the heat that crosses it, against de Vahl Davis's Nusselt numbers."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run

# Of configs/heated_cavity.yaml.
SIDE, MEAN_TEMPERATURE, DIFFUSIVITY = 0.04, 293, 1.5e-5 / 0.71
KELVINS_A_RAYLEIGH = 1.5e-5 * DIFFUSIVITY / (9.81 * 0.0034 * SIDE**3)
FRAMES_EVERY = 0.5


def case(rayleigh: float, nusselt: float, end: float, settings: Sequence[str] = ()) -> Case:
    difference = rayleigh * KELVINS_A_RAYLEIGH
    own = [
        f"solids.warm.temperature={MEAN_TEMPERATURE + difference / 2}",
        f"solids.cold.temperature={MEAN_TEMPERATURE - difference / 2}",
        f"time.end={end}",
        f"output.frames_every={FRAMES_EVERY}",
    ]
    judge_this = partial(judge, difference=difference, right=nusselt)
    return Case("heated_cavity.yaml", [*own, *settings], judge_this, coarser=[0.001])


def judge(run: Run, difference: float, right: float) -> Outcome:
    # Over the whole cavity, conduction carries as much as in still air.
    carried = [
        np.mean(frame["velocity"][:, 0] * (frame["temperature"] - MEAN_TEMPERATURE)) for frame in run.frames()
    ]
    nusselt = 1 + np.array(carried) * SIDE / (DIFFUSIVITY * difference)
    times = FRAMES_EVERY * np.arange(len(nusselt), dtype=np.float64)
    steady = float(nusselt[-4:].mean())
    scores = [
        Score("error", abs(steady / right - 1), 0.03, ".1%"),
        Score("Nusselt number", steady),
        none_lost(run),
    ]
    reference = Curve("de Vahl Davis 1983", times, np.full(len(times), right))
    panel = Panel("Heat carried", "Nusselt number", reference, [Curve("Spume", times, nusselt)], 0.03 * right)
    return Outcome(run, scores, Chart("time (s)", [panel]))
