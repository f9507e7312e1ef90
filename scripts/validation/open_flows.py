"""Inlets and outlets: every particle is accounted for, and as much flows as was asked for."""

from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run

LIMIT = 0.02


def unaccounted(run: Run) -> Score:
    first = run.totals["particles"] - run.totals["entered"] + run.totals["left"]
    return Score("unaccounted for", int(np.ptp(first)), 0, "d")


def flume(settings: Sequence[str] = ()) -> Case:
    return Case("flume.yaml", ["output.frames_every=0", *settings], judge_flume, coarser=[0.0125, 0.02])


def judge_flume(run: Run) -> Outcome:
    asked = 0.06
    times = np.linspace(10, 20, 201)
    reference = Curve("Asked for", times, np.full_like(times, asked))
    errors, panels = {}, []
    for probe in ["before", "after"]:
        errors[probe] = abs(float(run.probe_at(probe, times).mean()) / asked - 1)
        simulated = Curve("Spume", run.probes["time"], run.probes[probe])
        panels.append(Panel(f"{probe} the sill", "discharge (m²/s)", reference, [simulated], LIMIT * asked))
    score = Score("discharge", float(np.max(list(errors.values()))), LIMIT, ".2%", errors)
    return Outcome(run, [score, unaccounted(run), none_lost(run)], Chart("time (s)", panels))


def nozzle(settings: Sequence[str] = ()) -> Case:
    return Case("nozzle.yaml", ["output.frames_every=0", *settings], judge_nozzle, coarser=[0.005, 0.008])


def judge_nozzle(run: Run) -> Outcome:
    """What splashes out of the open bowl counts against it."""
    times, mass = run.totals["time"], run.totals["mass"]
    asked = 1000 * 0.0008 * np.minimum(times, 1.5)
    error = float(np.abs(mass - asked).max() / asked[-1])
    panel = Panel(
        "in the scene", "mass (kg)", Curve("Asked for", times, asked), [Curve("Spume", times, mass)]
    )
    scores = [
        Score("mass", error, LIMIT, ".2%"),
        Score("splashed out", run.summary["particles"]["lost"], format="d"),
    ]
    return Outcome(run, scores, Chart("time (s)", [panel]))
