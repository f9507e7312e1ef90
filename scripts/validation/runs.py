"""Runs the program, and reads a run's folder with nothing but numpy."""

import base64
import json
import re
import subprocess
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
SIMULATION_FAILED = 4  # the program's exit code

Array = NDArray[np.float64]
Table = dict[str, Array]


class CaseError(Exception):
    """Why a case has no result."""


class SimulationError(CaseError):
    """The solver gave up. Unlike a missing file or device, that is a finding about Spume."""


def read_table(path: Path) -> Table:
    header, *rows = path.read_text(encoding="utf-8").splitlines()
    columns = np.genfromtxt(rows, delimiter=",", ndmin=2).T
    return dict(zip(header.split(","), columns, strict=True))


def read_frame(path: Path) -> Table:
    """Its arrays by name, a row for each particle. The positions are `points`."""
    piece = ElementTree.parse(path).findall(".//Piece")[0]
    arrays = {"points": piece.findall("Points/DataArray")[0]}
    arrays |= {array.attrib["Name"]: array for array in piece.findall("PointData/DataArray")}
    frame = {}
    for name, array in arrays.items():
        # The values follow their length, a UInt64.
        values = np.frombuffer(base64.b64decode(array.text or ""), array.attrib["type"].lower(), offset=8)
        is_vector = array.get("NumberOfComponents") == "3"
        frame[name] = values.astype(np.float64).reshape((-1, 3) if is_vector else -1)
    return frame


def read_summary(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / "summary.json").read_text(encoding="utf-8")))


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.summary = read_summary(folder)
        scene = (folder / "scene.yaml").read_text(encoding="utf-8")
        self.spacing = float(re.findall(r"^spacing: (\S+)", scene, re.MULTILINE)[0])
        self.probes = read_table(folder / "probes.csv")
        self.totals = read_table(folder / "totals.csv")

    def probe_at(self, name: str, times: Array) -> Array:
        # Interpolation would quietly hold the last value.
        if (end := self.probes["time"][-1]) < times.max():
            raise CaseError(f"the probes end at {end:g} s, and the case needs {times.max():g} s")
        return np.interp(times, self.probes["time"], self.probes[name])

    def totals_until(self, time: float) -> Table:
        if (end := self.totals["time"][-1]) < time:
            raise CaseError(f"the run ends at {end:g} s, and the case needs {time:g} s")
        return self.totals

    def frames(self) -> Iterator[Table]:
        paths = sorted(self.folder.glob("frames/fluid_*.vtu"))
        if not paths:
            raise CaseError("the run wrote no frames, and the case needs them")
        return map(read_frame, paths)

    def last_frame(self) -> Table:
        return deque(self.frames(), 1)[0]


@dataclass(frozen=True)
class Runner:
    program: Path
    options: Sequence[str] = ()
    overrides: Sequence[str] = ()  # the user's, which win over a case's

    def run(self, scene: str, settings: Sequence[str], folder: Path) -> Run:
        command = [str(self.program), "run", str(ROOT / "configs" / scene), "--out", str(folder)]
        for setting in ["output.pictures=0", *settings, *self.overrides]:
            command += ["--set", setting]
        try:
            code = subprocess.call([*command, *self.options], stdout=subprocess.DEVNULL)
        except OSError as error:
            raise CaseError(f"cannot start {self.program}: {error.strerror}") from error
        if code == SIMULATION_FAILED:
            time = read_summary(folder)["simulated_seconds"]
            raise SimulationError(f"the run diverged, or a solve did not converge, at {time:.3g} s")
        if code != 0:
            raise CaseError(f"spume run exited with code {code}")
        return Run(folder)
