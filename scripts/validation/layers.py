"""Two fluids at rest, one on the other: they keep their pressure, their stillness and their places."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Outcome, Score, none_lost
from validation.runs import Run
from validation.still_water import SPECIFIC_WEIGHT, compare

THICKNESS = 0.25  # of each
LIMIT = 0.02


def case(ratio: float, settings: Sequence[str] = ()) -> Case:
    own = [f"materials.light.density={1000 / ratio}", "output.frames_every=10"]
    return Case(
        "layers.yaml",
        [*own, *settings],
        partial(judge, ratio=ratio),
        # The explicit steps grow in number with the root of the ratio, to over a million.
        coarser=[THICKNESS / 15, THICKNESS / 10] if ratio < 100 else [THICKNESS / 10],
    )


def judge(run: Run, ratio: float) -> Outcome:
    times = np.linspace(1, 10, 181)
    weight = SPECIFIC_WEIGHT * THICKNESS
    floor = weight * (1 + 1 / ratio)
    errors, panels = {}, []
    for probe, exact in {"floor": floor, "lower": floor - weight / 2, "upper": weight / ratio / 2}.items():
        errors[probe], panel = compare(run, probe, times, exact, floor, LIMIT, "pressure (Pa)")
        panels.append(panel)
    frame = run.last_frame()
    speed = math.sqrt(np.mean(np.sum(frame["velocity"] ** 2, axis=1)) / (9.81 * 2 * THICKNESS))
    into_other = (frame["points"][:, 1] - THICKNESS) * np.where(frame["material"] == 0, 1, -1)
    scores = [
        Score("pressure", float(np.max(list(errors.values()))), LIMIT, ".2%", errors),
        Score("RMS speed over sqrt(g d)", speed, 0.01, ".2%"),
        Score("over a spacing into the other", int(np.sum(into_other > run.spacing)), 0, "d"),
        none_lost(run),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
