"""Uniform flow over a rough bed, and a hydraulic jump."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run

DEPTH, WIDTH, SLOPE = 2, 4, 0.001
# By Manning's formula, and by Keulegan's (1938).
BEDS = {
    "manning=0.03": DEPTH ** (2 / 3) * math.sqrt(SLOPE) / 0.03,
    "roughness=0.05": 2.5 * math.log(11 * DEPTH / 0.05) * math.sqrt(9.81 * DEPTH * SLOPE),
}


def uniform(bed: str, settings: Sequence[str] = ()) -> Case:
    own = [f"solids.bed.{bed}"]
    scene = str(Path(__file__).with_name("river.yaml"))
    return Case(scene, [*own, *settings], partial(judge_uniform, BEDS[bed]), coarser=[0.1, 0.2])


def channel(settings: Sequence[str] = ()) -> Case:
    area, perimeter = WIDTH * DEPTH, WIDTH + 2 * DEPTH
    right = (area / perimeter) ** (2 / 3) * math.sqrt(SLOPE) / 0.03
    scene = str(Path(__file__).with_name("channel.yaml"))
    return Case(scene, settings, partial(judge_uniform, right, area=area))


def judge_uniform(right: float, run: Run, area: float = DEPTH) -> Outcome:
    times = np.arange(0, 400.0)
    speed = run.probe_at("flow", times) / area
    formula = Curve("Formula", times, np.full_like(times, right))
    panel = Panel("The mean speed", "speed (m/s)", formula, [Curve("Spume", times, speed)])
    error = abs(float(speed[-30:].mean()) / right - 1)
    return Outcome(run, [Score("speed", error, 0.08, ".1%")], Chart("time (s)", [panel]))


def jump(settings: Sequence[str] = ()) -> Case:
    return Case(str(Path(__file__).with_name("jump.yaml")), settings, judge_jump, coarser=[0.01])


def belangers_depth(depth: float, speed: float) -> float:
    """Behind a jump that stops the stream, and so moves into it."""
    behind = 2 * depth
    for _ in range(50):
        closing = speed * behind / (behind - depth)
        behind = (behind + depth / 2 * (math.sqrt(1 + 8 * closing**2 / (9.81 * depth)) - 1)) / 2
    return behind


def judge_jump(run: Run) -> Outcome:
    times = np.arange(0, 7, 0.01)
    depth = np.mean([run.probe_at(name, times) for name in ("near", "middle", "far")], axis=0)
    right = belangers_depth(0.05, 1.5)
    theory = Curve("Bélanger", times, np.full_like(times, right))
    panel = Panel("Behind the jump", "depth (m)", theory, [Curve("Spume", times, depth)])
    error = abs(float(depth[times > 5].mean()) / right - 1)
    return Outcome(run, [Score("depth", error, 0.05, ".1%"), none_lost(run)], Chart("time (s)", [panel]))
