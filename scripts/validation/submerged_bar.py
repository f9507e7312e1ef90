"""The harmonics that a bar sets free, against the experiment of Dingemans (1994)."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score
from validation.runs import Run, Table
from validation.wave_makers import elevations, gauges, harmonic

FILE = "submerged_bar/dingemans_harmonics_derived.csv"
PLACES = np.array([3.04, 9.44, 20.04, 26.04, 30.44, 37.04])
PERIOD, AMPLITUDE = 2.857, 0.02


def case(settings: Sequence[str] = ()) -> Case:
    scene = str(Path(__file__).with_name("submerged_bar.yaml"))
    return Case(scene, [gauges(PLACES), *settings], judge, [FILE], coarser=[0.02])


def judge(run: Run, record: Table) -> Outcome:
    times = 52 - PERIOD * np.arange(300) / 100
    levels = elevations(run, PLACES, times)
    errors, panels = {}, []
    for number in (1, 2, 3):
        own = harmonic(levels, times, 2 * math.pi * number / PERIOD)
        errors[f"a{number}"] = float(np.abs(own - record[f"a{number}_m"]).max()) / AMPLITUDE
        cited = Citation("Experiment: Dingemans 1994", FILE, "x_m", f"a{number}_m")
        panels.append(Panel(f"Harmonic {number}", "amplitude (m)", cited, [Curve("Spume", PLACES, own)]))
    return Outcome(
        run, [Score("harmonics", max(errors.values()), 0.15, ".1%", errors)], Chart("x (m)", panels)
    )
