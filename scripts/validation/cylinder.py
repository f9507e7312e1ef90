"""A cylinder in a stream: how often it sheds vortices, and its drag."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run, read_table

DIAMETER = 0.1  # and the stream's speed is 1
UNIT_FORCE = 1000 * DIAMETER / 2
WILLIAMSON_STROUHAL = 0.160  # at Re 100: J. Fluid Mech. 206 (1989)
BRAZA_DRAG = 1.40  # at Re 200: Braza, Chassaing and Minh, J. Fluid Mech. 165 (1986)
LIMIT = 0.08
COARSER = [DIAMETER / 10]  # the boundary layer is then one spacing thick


def strouhal(settings: Sequence[str] = ()) -> Case:
    return Case("cylinder.yaml", ["output.frames_every=0", *settings], judge_strouhal, coarser=COARSER)


def judge_strouhal(run: Run) -> Outcome:
    number = run.summary["spectra"]["lift"]["dominant_frequencies"][0] * DIAMETER
    spectrum = read_table(run.folder / "spectra/lift.csv")
    near = spectrum["frequency"] * DIAMETER < 0.6
    power = Curve(
        "Spume", spectrum["frequency"][near] * DIAMETER, spectrum["power"][near] / spectrum["power"].max()
    )
    measured = Curve("Williamson", np.array([WILLIAMSON_STROUHAL]), np.ones(1))
    scores = [
        Score("frequency", abs(number / WILLIAMSON_STROUHAL - 1), LIMIT, ".1%"),
        Score("Strouhal number", number),
        none_lost(run),
    ]
    return Outcome(
        run, scores, Chart("f D / U", [Panel("the lift's spectrum", "power, of the peak", measured, [power])])
    )


def drag(settings: Sequence[str] = ()) -> Case:
    own = ["output.frames_every=0", "materials.water.kinematic_viscosity=0.0005"]
    return Case("cylinder.yaml", [*own, *settings], judge_drag, coarser=COARSER)


def coarse_drag(settings: Sequence[str] = ()) -> Case:
    """At 10 spacings across, the boundary layer is under one spacing thick."""
    return replace(drag(["spacing=0.01", *settings]), judge=partial(judge_drag, limit=0.12), coarser=())


def judge_drag(run: Run, limit: float = LIMIT) -> Outcome:
    times = np.linspace(7, 15, 401)
    coefficient = run.probe_at("load_x", times) / UNIT_FORCE
    mean = float(coefficient.mean())
    curves = (
        Curve("Braza et al.", times, np.full_like(times, BRAZA_DRAG)),
        [Curve("Spume", times, coefficient)],
    )
    scores = [
        Score("drag", abs(mean / BRAZA_DRAG - 1), limit, ".1%"),
        Score("mean coefficient", mean),
        none_lost(run),
    ]
    panel = Panel("the drag", "drag coefficient", *curves, limit * BRAZA_DRAG)
    return Outcome(run, scores, Chart("time (s)", [panel]))
