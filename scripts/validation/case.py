"""What a case is, and what it reports."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from validation.runs import Array, CaseError, Run, Runner, read_table


@dataclass(frozen=True)
class Score:
    name: str
    value: float
    limit: float | None = None
    format: str = ".3f"
    parts: Mapping[str, float] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return self.limit is None or bool(self.value <= self.limit)  # NaN fails

    def __str__(self) -> str:
        text = f"{self.name} {self.value:{self.format}}"
        if self.limit is not None:
            text += f" ({'<=' if self.passed else 'OVER'} {self.limit:{self.format}})"
        if self.parts:
            text += ": " + " ".join(f"{name} {value:{self.format}}" for name, value in self.parts.items())
        return text


class Curve(NamedTuple):
    label: str
    x: Array
    y: Array


class Panel(NamedTuple):
    title: str
    y_label: str
    reference: Curve
    simulated: Sequence[Curve]
    tolerance: float | None = None  # either side of the reference
    logarithmic_x: str | None = (
        None  # its own label: both axes are then logarithmic, and it has its own legend
    )


class Chart(NamedTuple):
    x_label: str
    panels: Sequence[Panel]


@dataclass(frozen=True)
class Outcome:
    run: Run
    scores: Sequence[Score]
    chart: Chart

    @property
    def passed(self) -> bool:
        return all(score.passed for score in self.scores)

    @property
    def verdict(self) -> str:
        if all(score.limit is None for score in self.scores):
            return "reported"
        return "pass" if self.passed else "FAIL"


@dataclass(frozen=True)
class Case:
    scene: str  # in configs/
    settings: Sequence[str]
    judge: Callable[..., Outcome]  # takes the run, then a table for each reference file
    reference_files: Sequence[str] = ()
    # Settings that name a reference file: each has {path} in its place.
    inputs: Mapping[str, str] = field(default_factory=dict)

    def evaluate(self, runner: Runner, folder: Path, reference: Path | None = None) -> Outcome:
        measured = [read_table(find_reference(reference, file)) for file in self.reference_files]
        inputs = [
            setting.replace("{path}", json.dumps(str(find_reference(reference, file)), ensure_ascii=False))
            for file, setting in self.inputs.items()
        ]
        return self.judge(runner.run(self.scene, [*self.settings, *inputs], folder), *measured)


def find_reference(reference: Path | None, file: str) -> Path:
    if reference is None or not (reference / file).is_file():
        raise CaseError(f"needs measured data: pass --reference with a folder that holds {file}")
    return (reference / file).resolve()


def relative_error(simulated: Array, measured: Array) -> float:
    """The RMS error over the RMS of the record, with no smoothing or time shift."""
    return float(np.linalg.norm(simulated - measured) / np.linalg.norm(measured))


def none_lost(run: Run) -> Score:
    return Score("lost", run.summary["particles"]["lost"], 0, "d")
