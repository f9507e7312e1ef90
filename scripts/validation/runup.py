"""A solitary wave that breaks on a beach, against the experiment of Synolakis (1987)."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost
from validation.runs import Run, Table

FILE = "synolakis_runup/profiles_breaking.csv"
DEPTH, HEIGHT, RUN = 0.15, 0.3, 19.85  # the last two in depths, and for each of rise
UNIT_OF_TIME = math.sqrt(DEPTH / 9.81)
MOMENTS = [15, 20, 25, 30]
MEASURED_RUNUP = 0.546  # in depths: the mean of his two runs that are nearest to this height


def case(settings: Sequence[str] = ()) -> Case:
    """The wave is Rayleigh's, with its crest where Synolakis has it at time 0."""
    crest = DEPTH * (RUN + math.acosh(math.sqrt(20)) / math.sqrt(0.75 * HEIGHT))
    k = math.sqrt(0.75 * HEIGHT / (1 + HEIGHT))
    x = np.linspace(5.4, 0, 217)
    surface = np.column_stack([x, HEIGHT * DEPTH / np.cosh(k * (x - crest) / DEPTH) ** 2]).round(6).tolist()
    phase = f"({k / DEPTH}*(x - {crest}))"
    ratio = f"({HEIGHT}/cosh{phase}^2)"
    speed = math.sqrt(9.81 * DEPTH * (1 + HEIGHT))
    along = f"-{speed}*{ratio}/(1 + {ratio})"
    upward = f"-{2 * speed * k / DEPTH}*(y + {DEPTH})*tanh{phase}*{ratio}/(1 + {ratio})^2"
    outline = [[0, -DEPTH], [5.4, -DEPTH], *surface]
    wave = f'fluids.0={{polygon: {outline}, velocity: ["{along}", "{upward}"]}}'
    own = [wave, f"output.frames_every={5 * UNIT_OF_TIME}"]
    return Case(str(Path(__file__).with_name("runup.yaml")), [*own, *settings], judge, [FILE], coarser=[0.01])


def profile(frame: Table, spacing: float) -> Curve:
    """The bed, and the depth of fluid over it, in depths."""
    x = np.arange(-15, 25, 0.1)
    width = 3 * spacing / DEPTH
    nearness = np.maximum(1 - np.abs(x[:, None] - frame["points"][:, 0] / DEPTH) / width, 0)
    return Curve("Spume", x, np.maximum(-x / RUN, -1) + nearness.sum(axis=1) * (spacing / DEPTH) ** 2 / width)


def judge(run: Run, record: Table) -> Outcome:
    frames = list(run.frames())
    errors, panels = {}, []
    for series, moment in enumerate(MOMENTS):
        cited = Citation("Experiment: Synolakis 1987", FILE, "x_over_d", "eta_over_d", series)
        _, x, measured = cited.within(record)
        own = profile(frames[moment // 5], run.spacing)
        errors[f"{moment}"] = float(np.sqrt(np.mean((np.interp(x, own.x, own.y) - measured) ** 2)))
        shown = (own.x >= x.min() - 1) & (own.x <= x.max() + 1)
        curve = Curve(own.label, own.x[shown], own.y[shown])
        panels.append(Panel(f"At {moment} √(d/g)", "elevation over depth", cited, [curve]))
    runup = float(np.max(run.probes["front"])) / RUN / DEPTH
    scores = [
        Score("profiles", max(errors.values()), 0.03, ".3f", errors),
        Score("run-up", abs(runup / MEASURED_RUNUP - 1), 0.1, ".1%", {"of the depth": runup}),
        none_lost(run),
    ]
    return Outcome(run, scores, Chart("x over depth", panels))
