"""Mooring chains whose fairleads are moved in still water, against MoorDyn (Hall and Goupee 2015)."""

import importlib
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, relative_error
from validation.runs import Array, CaseError, Run

FAIRLEADS = np.array([[-0.1, -0.1, -0.0736], [0.1, -0.1, -0.0736]])
MOORING = """\
---------- MoorDyn ----------
---------- LINE TYPES ----------
Name Diam Mass EA BA EI Cd Ca CdAx CaAx
(-) (m) (kg/m) (N) (-) (-) (-) (-) (-) (-)
chain 0.003656 0.0607 29 -0.8 0 1.6 1 0.05 0
---------- POINTS ----------
ID Type X Y Z Mass Volume CdA Ca
(-) (-) (m) (m) (m) (kg) (m3) (m2) (-)
1 Fixed -1.385 -0.423 -0.5 0 0 0 0
2 Fixed 1.385 -0.423 -0.5 0 0 0 0
3 Coupled -0.1 -0.1 -0.0736 0 0 0 0
4 Coupled 0.1 -0.1 -0.0736 0 0 0 0
---------- LINES ----------
ID Type A B Length Segments Outputs
(-) (-) (-) (-) (m) (-) (-)
1 chain 1 3 1.455 40 -
2 chain 2 4 1.455 40 -
---------- OPTIONS ----------
2e-5 dtM
9.81 g
1000 WtrDnsty
0.5 WtrDpth
1 disableOutput
1 disableOutTime
---------- END ----------
"""


def case(settings: Sequence[str] = ()) -> Case:
    return Case(str(Path(__file__).with_name("chains.yaml")), settings, judge)


def fairleads_at(time: float) -> Array:
    ramp, phase = np.tanh(time), 2 * np.pi * time / 1.6
    return np.ravel(FAIRLEADS + np.array([0.08 * ramp * np.sin(phase), 0, 0.06 * ramp**2 * np.cos(phase)]))


def peer_tensions(times: Array) -> Array:
    """A column for each fairlead."""
    if not find_spec("moordyn"):
        raise CaseError("needs MoorDyn: pip install moordyn")
    moordyn = importlib.import_module("moordyn")
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "mooring.txt")).write_text(MOORING, encoding="utf-8")
        system = moordyn.Create(str(file))
        moordyn.SetVerbosity(system, moordyn.LEVEL_NONE)
        moordyn.Init(system, list(fairleads_at(0)), [0] * FAIRLEADS.size)
        step = 0.001
        starts = np.arange(0, times[-1], step)
        forces = [
            moordyn.Step(
                system,
                list(fairleads_at(at)),
                list((fairleads_at(at + step) - fairleads_at(at)) / step),
                at,
                step,
            )
            for at in starts
        ]
        moordyn.Close(system)
    sizes = np.linalg.norm(np.reshape(forces, (-1, *FAIRLEADS.shape)), axis=2)
    return np.column_stack([np.interp(times, starts + step, size) for size in sizes.T])


def judge(run: Run) -> Outcome:
    times = np.arange(0.01, 8, 0.01)
    errors, peaks, panels = {}, {}, []
    # A row holds the mean since the last.
    for name, peer in zip(("fore", "aft"), peer_tensions(times - 0.005).T, strict=True):
        tension = run.probe_at(f"{name}_force", times)
        errors[name], peaks[name] = relative_error(tension, peer), tension.max() / peer.max() - 1
        panels.append(
            Panel(name, "tension (N)", Curve("MoorDyn", times, peer), [Curve("Spume", times, tension)])
        )
    scores = [
        Score("tension", max(errors.values()), 0.05, ".1%", errors),
        Score("peak", max(map(abs, peaks.values())), 0.05, ".1%", peaks),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
