"""Steady flow between two plates, against the exact profile of a Herschel-Bulkley fluid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score
from validation.runs import Array, Run

HALF_WIDTH = 0.05


@dataclass(frozen=True)
class Flow:
    scene: str
    drive: float  # density times the body force, Pa/m
    consistency: float
    limit: float | None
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
    tolerance = None if flow.limit is None else flow.limit * exact.max()
    panel = Panel("across the channel", "velocity (m/s)", *curves, tolerance)
    return Outcome(run, [Score("profile", error, flow.limit, ".2%")], Chart("y (m)", [panel]))


def spacing_for(across: int) -> float:
    return 2 * HALF_WIDTH / across


def case(flow: Flow, settings: Sequence[str] = ()) -> Case:
    coarser = [spacing_for(32), spacing_for(20)]
    return Case(flow.scene, ["output.frames_every=5", *settings], partial(judge, flow=flow), coarser=coarser)


def convergence(settings: Sequence[str] = ()) -> Case:
    """The order at which the error of Poiseuille's flow falls with the spacing."""
    # A period must hold two supports at the coarsest spacing.
    longer = [f"{shape}.0.box.max.0=0.06" for shape in ("fluids", "solids")]
    finest = case(replace(POISEUILLE, limit=None), [f"spacing={spacing_for(80)}", *longer, *settings])
    return replace(finest, coarser=[spacing_for(across) for across in (40, 20, 10)], least_order=1.5)
