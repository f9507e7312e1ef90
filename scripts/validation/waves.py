"""Regular waves in a flume: their height over three wavelengths, and what the absorber sends back."""

import math
from collections.abc import Sequence

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run

HEIGHT = 0.08
PERIOD = 1.182
WAVENUMBER = 2 * math.pi / 2.0
GAUGES = ["x1.0", "x3.0", "x5.0", "x7.0"]
ARRAY = [6.4, 6.6, 6.8, 7.0]  # where the gauges before the absorber stand

# Whole periods, once a wave has had the time to come back from the flume's end.
PERIODS = 5
TIMES = 24 - PERIOD * np.linspace(PERIODS, 0, 60 * PERIODS, endpoint=False)


def case(settings: Sequence[str] = ()) -> Case:
    return Case("regular_waves.yaml", ["output.frames_every=0", *settings], judge, coarser=[0.0125, 0.02])


def reflection(levels: Sequence[Array]) -> float:
    """Fits a wave each way to the gauges' first harmonics (Mansard and Funke 1980)."""
    harmonics = [np.mean(level * np.exp(2j * math.pi * TIMES / PERIOD)) for level in levels]
    waves = np.exp(1j * WAVENUMBER * np.outer(ARRAY, [1, -1]))
    incident, reflected = np.abs(np.linalg.lstsq(waves, np.array(harmonics), rcond=None)[0])
    return float(reflected / incident)


def judge(run: Run) -> Outcome:
    errors, panels = {}, []
    for gauge in GAUGES:
        level = run.probe_at(gauge, TIMES)
        height = float(np.ptp(level.reshape(PERIODS, -1), axis=1).mean())
        errors[gauge] = height / HEIGHT - 1
        theory = (
            HEIGHT / 2 * np.sin(2 * math.pi * TIMES / PERIOD - WAVENUMBER * float(gauge[1:]) + math.pi / 2)
        )
        simulated = Curve("Spume", TIMES, level - level.mean())
        panels.append(
            Panel(
                f"at x = {gauge[1:]} m", "elevation (m)", Curve("Linear theory", TIMES, theory), [simulated]
            )
        )
    scores = [
        Score("height", max(map(abs, errors.values())), 0.06, ".1%", errors),
        Score("reflection", reflection([run.probe_at(f"x{place}", TIMES) for place in ARRAY]), 0.1, ".1%"),
        none_lost(run),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
