"""A floating box in a packet of waves, against the experiment of Hadzic et al."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from validation.case import Case, Chart, Citation, Curve, Outcome, Panel, Score, none_lost, relative_error
from validation.runs import Run, Table

CREDIT = "Experiment: Hadzic et al. 2005"
FOLDER = "hadzic_floating_box"


class Record(NamedTuple):
    name: str
    file: str
    column: str
    probe: str
    limit: float | None = None


RECORDS = [
    Record("heave", "heave.csv", "heave_m", "box_y", 0.35),
    Record("surge", "surge.csv", "surge_m", "box_x"),
    Record("roll", "roll.csv", "roll_deg", "box_angle"),
    Record("wave before", "probe1_x1p16m.csv", "elevation_m", "before"),
    Record("wave behind", "probe2_x2p66m.csv", "elevation_m", "behind"),
]


def case(settings: Sequence[str] = ()) -> Case:
    return Case(
        "box_in_waves.yaml",
        ["output.frames_every=0", *settings],
        judge,
        [f"{FOLDER}/{record.file}" for record in RECORDS],
        {f"{FOLDER}/flap_angle.csv": "solids.2.motion.rotation.degrees={table: {path}, column: flap_deg}"},
        coarser=[0.00625, 0.01],
    )


def judge(run: Run, *tables: Table) -> Outcome:
    scores, panels = [], []
    for record, table in zip(RECORDS, tables, strict=True):
        order = np.argsort(table["t_s"], kind="stable")
        times = np.arange(table["t_s"].min(), table["t_s"].max(), 0.005)
        measured = np.interp(times, table["t_s"][order], table[record.column][order])
        # The records are changes from rest. By 1 s the box has found its draught, and no wave has come.
        at_rest = run.probe_at(record.probe, np.linspace(1, 2, 101)).mean()
        simulated = run.probe_at(record.probe, times) - at_rest
        scores.append(Score(record.name, relative_error(simulated, measured), record.limit))
        cited = Citation(CREDIT, f"{FOLDER}/{record.file}", "t_s", record.column)
        quantity, unit = record.column.split("_")
        panels.append(Panel(record.name, f"{quantity} ({unit})", cited, [Curve("Spume", times, simulated)]))
    return Outcome(run, [*scores, none_lost(run)], Chart("time (s)", panels))
