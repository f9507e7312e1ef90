"""What a case is, and what it reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from validation.runs import Array, CaseError, Run, Runner, Table, read_table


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

    def evaluate(self, runner: Runner, folder: Path, reference: Path | None = None) -> Outcome:
        measured = [read_reference(reference, file) for file in self.reference_files]
        return self.judge(runner.run(self.scene, self.settings, folder), *measured)


def read_reference(reference: Path | None, file: str) -> Table:
    if reference is None or not (reference / file).is_file():
        raise CaseError(f"needs measured data: pass --reference with a folder that holds {file}")
    return read_table(reference / file)
