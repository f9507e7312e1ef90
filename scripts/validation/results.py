"""What is kept of a case once it has run, and the file that holds it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from validation.case import Chart, Citation, Curve, Panel, Score
from validation.runs import Array


@dataclass(frozen=True)
class Measurement:
    """One run of a case."""

    spacing: float
    backend: str
    device: str
    precision: str
    particles: int
    wall_seconds: float
    scores: Sequence[Score]
    chart: Chart

    def __str__(self) -> str:
        return f"{self.backend} {self.precision}, {self.particles:,} particles, {self.wall_seconds:.1f} s"


@dataclass(frozen=True)
class Result:
    series: Sequence[Measurement]  # the case's own spacing, then coarser ones; none if that one failed
    failures: Sequence[str]  # why runs are missing from it
    overrides: Sequence[str]  # the user's changes to the scene

    @property
    def misses(self) -> list[Score]:
        return [score for own in self.series[:1] for score in own.scores if not score.passed]

    @property
    def passed(self) -> bool:
        return bool(self.series) and not self.misses

    @property
    def is_judged(self) -> bool:
        return any(score.limit is not None for own in self.series[:1] for score in own.scores)

    @property
    def spacings(self) -> list[float]:
        return [run.spacing for run in self.series]

    @property
    def errors(self) -> list[float]:
        return [run.scores[0].value for run in self.series]

    @property
    def order(self) -> float:
        """The power of the spacing that fits the errors best."""
        logs = np.log([self.spacings, self.errors])
        covariance = np.cov(logs)
        return float(covariance[0, 1] / covariance[0, 0])


def shortened(values: Array) -> list[float]:
    return [float(f"{value:.7g}") for value in values]


def save_results(results: Mapping[str, Result], path: Path) -> None:
    """Replaces the file at one stroke, so that a killed command leaves a whole one."""
    text = json.dumps({name: asdict(result) for name, result in results.items()}, default=shortened)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def curve_from(label: str, x: list[float], y: list[float]) -> Curve:
    return Curve(label, np.array(x), np.array(y))


def panel_from(title: str, y_label: str, reference: Any, simulated: Any, *rest: Any) -> Panel:
    is_cited = len(reference) > len(Curve._fields)
    against = Citation(*reference) if is_cited else curve_from(*reference)
    return Panel(title, y_label, against, [curve_from(*curve) for curve in simulated], *rest)


def measurement_from(scores: Any, chart: Any, **facts: Any) -> Measurement:
    x_label, panels = chart
    return Measurement(
        scores=[Score(**score) for score in scores],
        chart=Chart(x_label, [panel_from(*panel) for panel in panels]),
        **facts,
    )


def result_from(series: Any, **rest: Any) -> Result:
    return Result([measurement_from(**run) for run in series], **rest)


class ResultsError(Exception):
    """A results file cannot be read."""


def load_results(paths: Sequence[Path]) -> dict[str, Result]:
    """Where several files hold a case, the last wins."""
    results: dict[str, Result] = {}
    for path in paths:
        try:
            cases = json.loads(path.read_text(encoding="utf-8"))
            results |= {name: result_from(**result) for name, result in cases.items()}
        except OSError as error:
            raise ResultsError(f"cannot read {path}: {error.strerror}") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise ResultsError(f"{path} is not a file that --results wrote") from error
    return results
