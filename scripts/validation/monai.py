"""A tsunami in the Monai valley, against the experiment of Matsuyama and Tanaka (2001)."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score
from validation.runs import Run, Table

BED, GAUGES = "monai_valley/bed_elevation_grid.csv", "monai_valley/gauges.csv"
WAVE = "solids.piston.motion.waves.elevation={table: {path}, column: eta_m}"
CELL = 0.028
GAUGES_X = 4.521
GAUGES_Y = {"gauge5": 1.196, "gauge7": 1.696, "gauge9": 2.196}


def case(settings: Sequence[str] = ()) -> Case:
    scene = str(Path(__file__).with_name("monai.yaml"))
    inputs = {"monai_valley/incident_wave.csv": WAVE}
    return Case(scene, settings, judge, [BED, GAUGES], inputs, coarser=[0.014], prepare=write_terrain)


def write_terrain(scratch: Path, bed: Table, _: Table) -> list[str]:
    heights = np.transpose([column for name, column in bed.items() if name != "y_m"])[::-1]
    header = f"ncols {heights.shape[1]}\nnrows {len(heights)}\nxllcenter 0\nyllcenter 0\ncellsize {CELL}"
    np.savetxt(file := scratch / "bed.asc", heights, fmt="%.4f", header=header, comments="")
    return [f"solids.2={{name: bed, terrain: {{file: {json.dumps(str(file))}}}}}"]


def bed_at(bed: Table, y: float) -> float:
    """A gauge reads the depth over this. Its first reading is no datum: thin water has no particle."""
    columns = [np.interp(y, bed["y_m"], column) for name, column in bed.items() if name != "y_m"]
    return float(np.interp(GAUGES_X, CELL * np.arange(len(columns)), columns))


def judge(run: Run, bed: Table, record: Table) -> Outcome:
    spanned = record["time_s"] <= 21
    times = record["time_s"][spanned]
    peaks, delays, panels = {}, {}, []
    for name, y in GAUGES_Y.items():
        own = run.probe_at(name, times) + bed_at(bed, y)
        measured = record[f"eta_{name}_m"][spanned]
        peaks[name] = float(own.max() / measured.max() - 1)
        delays[name] = float(times[own.argmax()] - times[measured.argmax()])
        cited = Citation("Experiment: Matsuyama and Tanaka 2001", GAUGES, "time_s", f"eta_{name}_m")
        panels.append(Panel(name, "elevation (m)", cited, [Curve("Spume", times, own)]))
    scores = [
        Score("peaks", max(map(abs, peaks.values())), 0.15, ".1%", peaks),
        Score("timing, s", max(map(abs, delays.values())), 0.3, ".2f", delays),
    ]
    return Outcome(run, scores, Chart("time (s)", panels))
