"""Steady flow between two plates, against the exact profile of a Herschel-Bulkley fluid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Array, Run, Runner

HALF_WIDTH = 0.05


@dataclass(frozen=True)
class Flow:
    scene: str
    drive: float  # density times the body force, Pa/m
    consistency: float
    limit: float
    flow_index: float = 1
    yield_stress: float = 0

    def speed(self, y: Array) -> Array:
        """The stress at a distance y from the middle is drive * y."""
        plug = self.yield_stress / self.drive
        power = 1 + 1 / self.flow_index
        scale = math.pow(self.drive / self.consistency, 1 / self.flow_index) / power
        return scale * (math.pow(HALF_WIDTH - plug, power) - np.maximum(np.abs(y) - plug, 0) ** power)


POISEUILLE = Flow("poiseuille.yaml", drive=80, consistency=1, limit=0.02)
BINGHAM = Flow("bingham_channel.yaml", drive=320, consistency=1, yield_stress=8, limit=0.03)
POWER_LAW = Flow("power_law_channel.yaml", drive=100, consistency=2, flow_index=0.5, limit=0.03)


def judge(run: Run, flow: Flow) -> Outcome:
    frame = run.last_frame()
    order = np.argsort(frame["points"][:, 1])
    y, speed = frame["points"][order, 1], frame["velocity"][order, 0]
    exact = flow.speed(y)
    error = float(np.abs(speed - exact).max() / exact.max())
    curves = Curve("Exact", y, exact), [Curve("Spume", y, speed)]
    panel = Panel(f"largest error {error:.2%}", "velocity (m/s)", *curves, flow.limit * exact.max())
    return Outcome(run, [Score("profile", error, flow.limit, ".2%")], Chart("y (m)", [panel]))


def case(flow: Flow, settings: Sequence[str] = ()) -> Case:
    return Case(flow.scene, ["output.frames_every=5", *settings], partial(judge, flow=flow))


@dataclass(frozen=True)
class Convergence:
    """The order at which the error of Poiseuille's flow falls with the spacing."""

    settings: Sequence[str] = ()

    def evaluate(self, runner: Runner, folder: Path, reference: Path | None = None) -> Outcome:
        counts = np.array([20.0, 40.0, 80.0])
        outcomes = {
            f"{count:g}": case(POISEUILLE, [f"spacing={2 * HALF_WIDTH / count}", *self.settings]).evaluate(
                runner, folder / f"{count:g}", reference
            )
            for count in counts
        }
        errors = {count: outcome.scores[0].value for count, outcome in outcomes.items()}
        order = -float(np.polyfit(np.log(counts), np.log(list(errors.values())), 1)[0])
        scores = [Score("order", order, format=".2f"), Score("profile", errors["80"], None, ".3%", errors)]
        return replace(outcomes["80"], scores=scores)
