"""Water at rest under its surface tension: a sessile drop, a puddle, and a drop in oil."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Array, Run, Table

TENSION = 0.072 / 1000  # over the density
FRAMES_EVERY = 0.02
FRAMES = f"output.frames_every={FRAMES_EVERY}"


def sessile(degrees: float, settings: Sequence[str] = ()) -> Case:
    # From a half circle, a drop that the floor repels so much would leap off it.
    start = ["fluids.0.sphere={center: [0, 0.0012], radius: 0.0024}"] if degrees > 135 else []
    own = [f"solids.floor.contact_angle={degrees}", FRAMES, *start]
    return Case("sessile_drop.yaml", [*own, *settings], partial(judge_angle, right=degrees))


def puddle(degrees: float, settings: Sequence[str] = ()) -> Case:
    own = [
        f"solids.floor={{box: {{min: [-0.06, -0.004], max: [0.06, 0]}}, contact_angle: {degrees}}}",
        "domain={min: [-0.06, -0.001], max: [0.06, 0.01]}",
        "fluids=[box: {min: [-0.015, 0], max: [0.015, 0.0036]}]",
        "gravity=[0, -9.81]",
        "time.end=3",
        FRAMES,
    ]
    return Case("sessile_drop.yaml", [*own, *settings], partial(judge_puddle, degrees=degrees))


def in_oil(settings: Sequence[str] = ()) -> Case:
    box = "box: {min: [-0.005, -0.001], max: [0.005, 0.009]}"
    # Off the middle, and off the lattice, so that no symmetry holds it.
    own = [
        "materials.oil={density: 900, kinematic_viscosity: 1.0e-5, surface_tension: 0.03}",
        f"fluids=[{{material: oil, {box}}}, sphere: {{center: [0.00105, 0.00446], radius: 0.0025}}]",
        f"solids=[{{{box}, container: true}}]",
        FRAMES,
    ]
    return Case("sessile_drop.yaml", [*own, *settings], judge_in_oil)


def cap_angle(frame: Table, spacing: float) -> float:
    """In degrees, of the circular cap that has the fluid's area and the height of its centroid."""
    angles = np.radians(np.arange(5, 179.0))
    sector = angles - np.sin(angles) * np.cos(angles)
    heights = (2 * np.sin(angles) ** 3 / (3 * sector) - np.cos(angles)) / np.sqrt(sector)
    height = frame["points"][:, 1].mean() / (spacing * math.sqrt(len(frame["points"])))
    return math.degrees(np.interp(height, heights, angles))


def last_quarter(values: Array) -> float:
    return float(values[-len(values) // 4 :].mean())


def stillness(run: Run) -> Score:
    """Over the speed of a ripple that is one support long, as for still water over that of a wave."""
    speeds = np.sqrt(2 * run.totals["kinetic_energy"] / run.totals["mass"])
    ripple = math.sqrt(2 * math.pi * TENSION / (3 * run.spacing))
    return Score("RMS speed over a ripple's", last_quarter(speeds) / ripple, 0.01, ".2%")


def outcome(run: Run, score: Score, values: Array, right: float, label: str) -> Outcome:
    times = FRAMES_EVERY * np.arange(len(values), dtype=np.float64)
    exact = Curve("Exact", times, np.full(len(times), right))
    panel = Panel(score.name.capitalize(), label, exact, [Curve("Spume", times, values)])
    return Outcome(run, [score, stillness(run), none_lost(run)], Chart("time (s)", [panel]))


def judge_angle(run: Run, right: float) -> Outcome:
    angles = np.array([cap_angle(frame, run.spacing) for frame in run.frames()])
    return outcome(
        run, Score("angle, degrees", abs(last_quarter(angles) - right), 5, ".1f"), angles, right, "degrees"
    )


def judge_puddle(run: Run, degrees: float) -> Outcome:
    def middle_height(frame: Table, width: float = 0.006) -> float:
        x = frame["points"][:, 0]
        return float(np.sum(np.abs(x - x.mean()) < width / 2) * run.spacing**2 / width)

    heights = np.array([middle_height(frame) for frame in run.frames()])
    right = 2 * math.sqrt(TENSION / 9.81) * math.sin(math.radians(degrees / 2))
    return outcome(
        run,
        Score("height", abs(last_quarter(heights) / right - 1), 0.05, ".1%"),
        heights,
        right,
        "height (m)",
    )


def judge_in_oil(run: Run) -> Outcome:
    centres = np.array([frame["points"][frame["material"] == 0].mean(axis=0) for frame in run.frames()])
    drift = np.linalg.norm(centres - centres[0], axis=1) / run.spacing
    return outcome(run, Score("drift, spacings", float(drift.max()), 1, ".2f"), drift, 0, "spacings")
