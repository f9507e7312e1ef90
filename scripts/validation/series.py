"""Runs a case at its own spacing, and at coarser ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from validation.case import Case, Outcome, Score
from validation.results import Measurement, Result
from validation.runs import CaseError, Runner, SimulationError


def measurement_of(outcome: Outcome) -> Measurement:
    run = outcome.run
    return Measurement(
        spacing=run.spacing,
        backend=run.summary["backend"],
        device=run.summary["device"],
        precision=run.summary["precision"],
        particles=int(run.totals["particles"].max()),  # an inlet's scene can start with none
        wall_seconds=run.summary["wall_seconds"],
        scores=outcome.scores,
        chart=outcome.chart,
    )


def errors_alone(run: Measurement) -> Measurement:
    """A coarser run is neither judged nor plotted, and its curves would treble the results file."""
    scores = [replace(score, limit=None) for score in run.scores]
    return replace(run, scores=scores, chart=run.chart._replace(panels=[]))


def better_coarser_runs(series: Sequence[Measurement], limit: float) -> Score:
    """A finer spacing must not raise the error by more than its scatter, taken as a fifth of its limit."""
    own, *coarser = (float(run.scores[0].value) for run in series)
    return Score("better coarser runs", sum(own - error > limit / 5 for error in coarser), 0, "d")


def measure(case: Case, runner: Runner, folder: Path, reference: Path | None, with_coarser: bool) -> Result:
    """Raises CaseError if the case could not be tried, which says nothing about the solver."""
    try:
        series = [measurement_of(case.evaluate(runner, folder, reference))]
    except SimulationError as error:
        return Result([], [str(error)], runner.overrides)
    failures = []
    spacing_is_fixed = any(setting.startswith("spacing=") for setting in runner.overrides)
    if (with_coarser or case.least_order) and not spacing_is_fixed:
        for spacing in case.coarser:
            try:
                outcome = case.at_coarser(spacing).evaluate(runner, folder / f"{spacing:.3g}", reference)
                series.append(errors_alone(measurement_of(outcome)))
            except CaseError as error:
                failures.append(f"at spacing {spacing:.3g}, {error}")
    if case.least_order and failures:
        raise CaseError(failures[0])
    scores = list(series[0].scores)
    if case.least_order and len(series) > 1:
        scores.append(Score("order", Result(series, [], []).order, case.least_order, ".1f", is_least=True))
    if scores[0].limit and len(series) > 1:
        scores.append(better_coarser_runs(series, scores[0].limit))
    series[0] = replace(series[0], scores=scores)
    return Result(series, failures, runner.overrides)
