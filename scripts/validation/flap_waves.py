"""The waves of Hadzic et al.'s flap against potential flow, and how far their records are from that too."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from validation.case import Case, Chart, Curve, Outcome, Panel, Score, relative_error
from validation.floating_box import FOLDER
from validation.potential_flow import Flume
from validation.runs import Array, Run, Table

FILES = ["flap_angle.csv", "surge.csv", "heave.csv", "probe1_x1p16m.csv", "probe2_x2p66m.csv"]
GAUGES = {"before": 1.16, "behind": 2.66}
DEPTH = 0.4
BOX = 2.11  # where its middle starts
TIMES = np.arange(0, 8.15, 0.02)


def case(settings: Sequence[str] = ()) -> Case:
    files = [f"{FOLDER}/{file}" for file in FILES]
    flap = {files[0]: "solids.flap.motion.rotation.degrees={table: {path}, column: flap_deg}"}
    return Case(str(Path(__file__).with_name("flap_waves.yaml")), settings, judge, files, flap)


def recorded(table: Table, column: str) -> Array:
    order = np.argsort(table["t_s"], kind="stable")
    return np.asarray(np.interp(TIMES, table["t_s"][order], table[column][order]))


def error_of_record(table: Table, column: str, theory: Array) -> float:
    spanned = (table["t_s"].min() <= TIMES) & (table["t_s"].max() >= TIMES)
    return relative_error(theory[spanned], recorded(table, column)[spanned])


def judge(run: Run, flap: Table, surge: Table, heave: Table, *waves: Table) -> Outcome:
    flume = Flume(DEPTH, 4.8, lambda time: np.radians(np.interp(time, flap["t_s"], flap["flap_deg"])))
    surfaces = flume.surfaces(TIMES)

    def elevation_at(places: Array) -> Array:
        rows = zip(places, surfaces, strict=True)
        return np.array([np.interp(x, surface.real, surface.imag) - DEPTH for x, surface in rows])

    scores, of_records, panels = [], [], []
    for (name, x), record in zip(GAUGES.items(), waves, strict=True):
        theory = elevation_at(np.full_like(TIMES, x))
        own = run.probe_at(name, TIMES) - run.probe_at(name, np.linspace(1, 2, 101)).mean()
        scores.append(Score(f"wave {name}", relative_error(own, theory), 0.2))
        of_records.append(Score(f"record {name}", error_of_record(record, "elevation_m", theory)))
        curves = [Curve("Spume", TIMES, own)]
        panels.append(Panel(f"wave {name}", "elevation (m)", Curve("Potential flow", TIMES, theory), curves))
    under_box = elevation_at(BOX + recorded(surge, "surge_m"))
    of_records.append(Score("record of heave", error_of_record(heave, "heave_m", under_box)))
    return Outcome(run, [*scores, *of_records], Chart("time (s)", panels))
