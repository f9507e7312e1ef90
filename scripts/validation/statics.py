"""Solids in water at rest: weight, buoyancy and draught by Archimedes, and stillness over a slope."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run
from validation.still_water import SPECIFIC_WEIGHT, compare

NO_FRAMES = "output.frames_every=0"


def mean_against(
    run: Run, probe: str, times: Array, exact: float, label: str, limit: float
) -> tuple[float, Panel]:
    """How far the probe's mean is from the exact value, and its panel."""
    mean = float(run.probe_at(probe, times).mean())
    reference = Curve("Archimedes", times, np.full_like(times, exact))
    simulated = Curve("Spume", run.probes["time"], run.probes[probe])
    return abs(mean - exact), Panel(probe, label, reference, [simulated], limit)


def judge_load(run: Run, exact: float, limit: float) -> Outcome:
    error, panel = mean_against(run, "load_z", np.linspace(2, 3, 51), exact, "force (N)", limit * abs(exact))
    return Outcome(
        run, [Score("force", error / abs(exact), limit, ".2%"), none_lost(run)], Chart("time (s)", [panel])
    )


def floor_load(settings: Sequence[str] = ()) -> Case:
    weight = SPECIFIC_WEIGHT * 0.4 * 0.4 * 0.3
    return Case(
        "floor_load.yaml",
        [NO_FRAMES, *settings],
        partial(judge_load, exact=-weight, limit=0.01),
        coarser=[0.025, 0.1 / 3],
    )


def buoyancy(settings: Sequence[str] = ()) -> Case:
    lift = SPECIFIC_WEIGHT * 4 / 3 * math.pi * 0.1**3
    return Case(
        "sphere_buoyancy.yaml",
        [NO_FRAMES, *settings],
        partial(judge_load, exact=lift, limit=0.03),
        coarser=[0.015, 0.02],
    )


def judge_draughts(run: Run) -> Outcome:
    densities = {"light": 0.25, "medium": 0.5, "heavy": 0.75}
    spacing, height, box_area, tank_area = run.spacing, 0.1, 0.2 * 0.2, 1.1 * 0.34
    water = run.totals["mass"][0] / 1000
    level = (water + box_area * height * sum(densities.values())) / tank_area
    errors, panels = {}, []
    for box, density in densities.items():
        centre = level + (0.5 - density) * height
        error, panel = mean_against(
            run, f"{box}_z", np.linspace(6, 8, 101), centre, "centre (m)", spacing / 2
        )
        errors[box] = error / spacing
        panels.append(panel)
    score = Score("draught, in spacings", float(np.max(list(errors.values()))), 0.5, ".2f", errors)
    return Outcome(run, [score, none_lost(run)], Chart("time (s)", panels))


def draughts(settings: Sequence[str] = ()) -> Case:
    return Case("floating_boxes.yaml", [NO_FRAMES, *settings], judge_draughts, coarser=[0.02])


def judge_slope(run: Run) -> Outcome:
    level, limit = 0.3, 0.02
    times = np.linspace(2, 5, 151)
    errors, panels = {}, []
    for probe, floor in {"deep": 0.06, "middle": 0.12, "shallow": 0.18}.items():
        exact = SPECIFIC_WEIGHT * (level - floor)
        errors[probe], panel = compare(
            run, probe, times, exact, SPECIFIC_WEIGHT * level, limit, "pressure (Pa)"
        )
        panels.append(panel)
    speeds = np.sqrt(2 * run.totals["kinetic_energy"] / run.totals["mass"])[run.totals["time"] >= times[0]]
    scores = [
        Score("pressure", float(np.max(list(errors.values()))), limit, ".2%", errors),
        Score("RMS speed over sqrt(g d)", float(speeds.max() / math.sqrt(9.81 * level)), 0.01, ".2%"),
        none_lost(run),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))


def slope(settings: Sequence[str] = ()) -> Case:
    return Case("sloping_floor.yaml", [NO_FRAMES, *settings], judge_slope, coarser=[0.0125, 0.02])
