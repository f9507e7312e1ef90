"""What a paddle makes and what it absorbs, against theory."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Array, Run

SCENE = str(Path(__file__).with_name("flume.yaml"))
DEPTH = 0.4
WAVES = "solids.piston.motion.waves"
ARRAY = np.array([1.0, 1.25, 1.6, 2.1])


def wavenumber(frequency: Array | float, depth: float = DEPTH) -> Array:
    deep = np.asarray(frequency) ** 2 / 9.81
    k = deep / np.sqrt(np.tanh(deep * depth))
    for _ in range(20):
        k = (k + deep / np.tanh(k * depth)) / 2
    return np.asarray(k)


def gauges(places: Iterable[float], *more: str) -> str:
    heights = (f"{{name: x{x:g}, height: {x}}}" for x in places)
    return f"probes=[{', '.join([*heights, *more])}]"


def elevations(run: Run, places: Iterable[float], times: Array) -> Array:
    """A row for each gauge."""
    return np.array([run.probe_at(f"x{x:g}", times) - run.probes[f"x{x:g}"][0] for x in places])


def harmonic(levels: Array, times: Array, frequency: float) -> Array:
    """Each row's amplitude, over whole periods."""
    return np.asarray(2 * np.abs(np.mean(levels * np.exp(1j * frequency * times), axis=-1)))


def heights_each_way(run: Run, times: Array, period: float) -> Array:
    """The Hm0 of the waves along x, and of those against it (Mansard and Funke 1980)."""
    levels = elevations(run, ARRAY, times)
    window = np.hanning(len(times))
    spectra = np.fft.rfft((levels - levels.mean(axis=1, keepdims=True)) * window) / np.linalg.norm(window)
    frequencies = 2 * math.pi * np.fft.rfftfreq(len(times), times[1] - times[0])
    variances = np.zeros(2)
    for index in np.flatnonzero(np.abs(frequencies * period / (2 * math.pi) - 1.15) < 0.65):
        waves = np.exp(1j * wavenumber(frequencies[index]) * np.outer(ARRAY, [-1, 1]))
        variances += 2 * np.abs(np.linalg.lstsq(waves, spectra[:, index], rcond=None)[0]) ** 2 / len(times)
    return 4 * np.sqrt(variances)


def paddle_outcome(run: Run, score: Score, times: Array) -> Outcome:
    """Its drift is its mean place over those times, as a share of its stroke."""
    place = run.probes["piston_x"] - run.probes["piston_x"][0]
    late = np.interp(times, run.probes["time"], place)
    drift = abs(float(np.average(late, weights=np.hanning(len(times))) / np.ptp(place)))
    curve = Curve("Spume", run.probes["time"], place)
    rest = Curve("At rest", run.probes["time"], np.zeros_like(place))
    panel = Panel(run.folder.name, "the paddle's place (m)", rest, [curve])
    return Outcome(run, [score, Score("drift", drift, 0.2, ".1%")], Chart("time (s)", [panel]))


def absorbing(spectrum: str, end: float) -> Case:
    """A second paddle sends waves to the first, which makes none."""
    sea = f"spectrum: {spectrum}, period: 1.4, depth: {DEPTH}, absorb: true"
    motion = f"{{waves: {{{sea}, height: 0.06, direction: [-1, 0]}}}}"
    far = f"box: {{min: [3.5, 0], max: [3.56, 0.7]}}, motion: {motion}"
    probes = gauges(ARRAY, "{name: piston, pose: piston}")
    settings = [f"time.end={end}", f"{WAVES}={{{sea}, height: 0}}", f"solids.2={{{far}}}", probes]
    return Case(SCENE, settings, partial(judge_absorbing, np.arange(8, end, 0.02)))


def judge_absorbing(times: Array, run: Run) -> Outcome:
    reflected, incident = heights_each_way(run, times, 1.4)
    return paddle_outcome(run, Score("reflection", reflected / incident, 0.1, ".1%"), times)


def against_wall() -> Case:
    """The flume is three half wavelengths long, so it would ring without bound."""
    length = 3 * math.pi / float(wavenumber(2 * math.pi / 1.4))
    probes = gauges(ARRAY, "{name: piston, pose: piston}")
    settings = [f"solids.flume.box.max.0={length:.2f}", f"{WAVES}.absorb=true", probes]
    return Case(SCENE, settings, judge_against_wall)


def judge_against_wall(run: Run) -> Outcome:
    times = np.arange(10, 20, 0.02)
    error = abs(heights_each_way(run, times, 1.4)[0] / math.sqrt(2) / 0.06 - 1)
    return paddle_outcome(run, Score("incident height", error, 0.1, ".1%"), times)


STOKES_GAUGES = np.arange(1, 6.1, 0.5)


def second_order() -> Case:
    settings = [
        "time.end=16",
        "solids.flume.box.max.0=10",
        "absorbers=[{box: {min: [6.3, 0], max: [10, 0.7]}}]",
        f"{WAVES}={{height: 0.08, period: 2, depth: {DEPTH}, order: 2}}",
        gauges(STOKES_GAUGES),
    ]
    return Case(SCENE, settings, judge_second_order)


def judge_second_order(run: Run) -> Outcome:
    times = np.arange(10, 16, 0.02)
    second = harmonic(elevations(run, STOKES_GAUGES, times), times, 2 * math.pi)
    kh = float(wavenumber(math.pi)) * DEPTH
    stokes = 0.04**2 * kh / DEPTH / 4 * math.cosh(kh) * (2 + math.cosh(2 * kh)) / math.sinh(kh) ** 3
    theory = Curve("Stokes", STOKES_GAUGES, np.full_like(second, stokes))
    panel = Panel("The second harmonic", "amplitude (m)", theory, [Curve("Spume", STOKES_GAUGES, second)])
    error = float(np.abs(second / stokes - 1).max())
    return Outcome(run, [Score("second harmonic", error, 0.25, ".1%")], Chart("x (m)", [panel]))


SOLITARY_GAUGES = DEPTH * np.arange(5, 26, 5)
SOLITARY_HEIGHT = 0.12


def solitary(settings: Sequence[str] = ()) -> Case:
    own = [
        "time.end=6.4",
        "solids.flume.box.max.0=12.5",
        f"{WAVES}={{spectrum: solitary, height: {SOLITARY_HEIGHT}, depth: {DEPTH}}}",
        gauges(SOLITARY_GAUGES),
    ]
    return Case(SCENE, [*own, *settings], judge_solitary, coarser=[0.02])


def judge_solitary(run: Run) -> Outcome:
    crests = elevations(run, SOLITARY_GAUGES, np.arange(0, 6.4, 0.01)).max(axis=1)
    errors = {
        f"{x / DEPTH:g}": crest / SOLITARY_HEIGHT - 1
        for x, crest in zip(SOLITARY_GAUGES, crests, strict=True)
    }
    asked = Curve("As asked", SOLITARY_GAUGES / DEPTH, np.full_like(crests, SOLITARY_HEIGHT))
    panel = Panel("The crest", "height (m)", asked, [Curve("Spume", asked.x, crests)])
    score = Score("height", max(map(abs, errors.values())), 0.04, ".1%", errors)
    return Outcome(run, [score], Chart("depths from the paddle", [panel]))
