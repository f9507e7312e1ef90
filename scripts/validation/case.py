"""What a case is, and what it reports."""

import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from validation.runs import Array, CaseError, Run, Runner, Table, read_table


@dataclass(frozen=True)
class Score:
    name: str
    value: float
    limit: float | None = None
    format: str = ".3f"
    parts: Mapping[str, float] = field(default_factory=dict)
    is_least: bool = False  # the limit is a lower one

    @property
    def passed(self) -> bool:
        if self.limit is None:
            return True
        return bool(self.value >= self.limit if self.is_least else self.value <= self.limit)  # NaN fails

    def __str__(self) -> str:
        text = f"{self.name} {self.value:{self.format}}"
        if self.limit is not None:
            within, beyond = (">=", "UNDER") if self.is_least else ("<=", "OVER")
            text += f" ({within if self.passed else beyond} {self.limit:{self.format}})"
        if self.parts:
            text += ": " + " ".join(f"{name} {value:{self.format}}" for name, value in self.parts.items())
        return text


class Curve(NamedTuple):
    label: str
    x: Array
    y: Array


class Citation(NamedTuple):
    """Names a curve in others' data, which is read when it is drawn, so that no results file holds a copy."""

    label: str
    file: str
    x_column: str
    y_column: str
    series: int | None = None  # in a file of several, each of which starts its x anew

    def read(self, reference: Path | None) -> Curve:
        return self.within(read_table(find_reference(reference, self.file)))

    def within(self, table: Table) -> Curve:
        x, y = table[self.x_column], table[self.y_column]
        order = np.argsort(x, kind="stable")
        if self.series is not None:
            order = np.flatnonzero(np.cumsum(np.diff(x, prepend=x[0]) < 0) == self.series)
        return Curve(self.label, x[order], y[order])


class Panel(NamedTuple):
    title: str  # cases that share a plot share the panels of one title
    y_label: str
    reference: Curve | Citation
    simulated: Sequence[Curve]
    tolerance: float | None = None  # either side of the reference
    logarithmic_x: str | None = None  # its own label: both axes are then logarithmic


class Chart(NamedTuple):
    x_label: str
    panels: Sequence[Panel]


@dataclass(frozen=True)
class Outcome:
    run: Run
    scores: Sequence[Score]  # the first is the error that is followed over the spacings
    chart: Chart


@dataclass(frozen=True)
class Case:
    scene: str  # in configs/, or a whole path
    settings: Sequence[str]
    judge: Callable[..., Outcome]  # takes the run, then a table for each reference file
    reference_files: Sequence[str] = ()
    # Settings that name a reference file: each has {path} in its place.
    inputs: Mapping[str, str] = field(default_factory=dict)
    coarser: Sequence[float] = ()  # spacings, rising, at which the scene still makes sense
    coarser_settings: Sequence[str] = ()  # what it needs for that, such as a longer period
    least_order: float | None = None  # a limit on the order of convergence, for which it always runs them
    disturbances: Sequence[
        str
    ] = ()  # a chaotic flow is run once with each of these settings, and scored by the mean
    # Writes what the scene needs into a folder, from the reference tables, and gives settings that name it.
    prepare: Callable[..., Sequence[str]] | None = None

    def at_coarser(self, spacing: float) -> "Case":
        settings = [*self.settings, *self.coarser_settings, f"spacing={spacing}"]
        return replace(self, settings=settings, disturbances=())

    def evaluate(self, runner: Runner, folder: Path, reference: Path | None = None) -> Outcome:
        if not self.disturbances:
            return self.evaluate_once(runner, folder, reference)
        outcomes = [
            replace(self, settings=[*self.settings, setting]).evaluate_once(
                runner, folder / f"run_{number}" if number else folder, reference
            )
            for number, setting in enumerate(self.disturbances)
        ]
        scores = zip(*(outcome.scores for outcome in outcomes), strict=True)
        return replace(outcomes[0], scores=[mean_score(each) for each in scores])

    def evaluate_once(self, runner: Runner, folder: Path, reference: Path | None) -> Outcome:
        measured = [read_table(find_reference(reference, file)) for file in self.reference_files]
        inputs = [
            setting.replace("{path}", json.dumps(str(find_reference(reference, file)), ensure_ascii=False))
            for file, setting in self.inputs.items()
        ]
        with tempfile.TemporaryDirectory() as scratch:
            inputs += self.prepare(Path(scratch), *measured) if self.prepare else []
            run = runner.run(self.scene, [*self.settings, *inputs], folder)
        try:
            return self.judge(run, *measured)
        except (LookupError, OSError, ValueError) as error:
            # A probe or a spectrum that one run lacks must not cost the other cases their results.
            raise CaseError(f"cannot judge the run: {error!r}") from error


def mean_score(scores: Sequence[Score]) -> Score:
    """A count is that of the worst run."""
    first, values = scores[0], [score.value for score in scores]
    parts = {name: fmean(score.parts[name] for score in scores) for name in first.parts}
    return replace(first, value=max(values) if first.format == "d" else fmean(values), parts=parts)


def find_reference(reference: Path | None, file: str) -> Path:
    if reference is None or not (reference / file).is_file():
        raise CaseError(f"needs measured data: pass --reference with a folder that holds {file}")
    return (reference / file).resolve()


def relative_error(simulated: Array, measured: Array) -> float:
    """The RMS error over the RMS of the record, with no smoothing or time shift."""
    return float(np.linalg.norm(simulated - measured) / np.linalg.norm(measured))


def none_lost(run: Run) -> Score:
    return Score("lost", run.summary["particles"]["lost"], 0, "d")
