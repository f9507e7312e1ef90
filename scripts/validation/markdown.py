"""Puts results into tables, for validation.md."""

import re
from collections.abc import Iterable, Mapping, Sequence

from validation.case import Score
from validation.results import Measurement, Result

SUMMARY_HEADER = ["Flow", "Exceptions"]
BACKENDS = {"cpu": "CPU", "cuda": "CUDA", "vulkan": "Vulkan"}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = ("|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in [header, *rows])
    return "\n".join([head, "|" + "---|" * len(header), *body])


def value_of(score: Score) -> str:
    """With more digits for a miss that would read the same as its limit."""
    text = format(score.value, score.format)
    if not score.passed and text == format(score.limit, score.format):
        return format(score.value, re.sub(r"\d+", lambda digits: str(int(digits[0]) + 2), score.format))
    return text


def cell(score: Score) -> str:
    if score.limit is None:
        return value_of(score)
    text = f"{value_of(score)} ({score.limit:{score.format}})"
    return text if score.passed else f"**{text}**"


def figures(result: Result) -> dict[str, str]:
    """Those of the case's own spacing, by their columns."""
    if not result.series:
        return {}
    own = result.series[0]
    cells = {"Spacing, m": f"{own.spacing:.3g}", "Particles": f"{own.particles:,}"}
    cells |= {column_of(score): cell(score) for score in own.scores}
    return cells


def column_of(score: Score) -> str:
    return score.name[0].upper() + score.name[1:]


def zero_counts(results: Mapping[str, Result]) -> set[str]:
    """The columns that must be zero, and are so in every case."""
    scores = [score for result in results.values() for own in result.series[:1] for score in own.scores]
    missed = {column_of(score) for score in scores if not score.passed}
    return {column_of(score) for score in scores if score.limit == 0} - missed


def verdict(result: Result) -> str:
    if result.series:
        notes = ["**miss**" if result.misses else "pass" if result.is_judged else "reported"]
        notes += [f"**no result {failure}**" for failure in result.failures]
    else:
        notes = [f"**no result: {result.failures[0]}**"]
    if result.overrides:
        changes = " ".join(f"--set {setting}" for setting in result.overrides)
        notes.append(f"**changed scene: `{changes}`**")
    # A failure quotes the program, whose lines and bars would end the cell.
    return " ".join("; ".join(notes).split()).replace("|", r"\|")


def errors_table(results: Mapping[str, Result]) -> str:
    cells = {case: figures(result) for case, result in results.items()}
    hidden = zero_counts(results)
    columns = list(dict.fromkeys(column for row in cells.values() for column in row if column not in hidden))
    rows = (
        [f"`{case}`", *(cells[case].get(column, "") for column in columns), verdict(result)]
        for case, result in results.items()
    )
    return table(["Case", *columns, "Verdict"], rows)


def machine(run: Measurement) -> str:
    return f"{BACKENDS[run.backend]} ({run.device}), {run.precision}."


def machines(runs: Mapping[str, Measurement]) -> str:
    if len(distinct := set(map(machine, runs.values()))) == 1:
        return distinct.pop()
    return " ".join(f"`{case}`: {machine(run)}" for case, run in runs.items())


def block_text(results: Mapping[str, Result], image: str | None) -> str:
    """There is an image unless no case has a result."""
    if image is None:
        return errors_table(results)
    own = {case: result.series[0] for case, result in results.items() if result.series}
    return "\n\n".join([errors_table(results), machines(own), f"![Plot of {next(iter(own))}]({image})"])


def exceptions(results: Mapping[str, Result]) -> str:
    """For the summary: the cases that did not simply pass."""
    notes = []
    for case, result in results.items():
        name = f"`{case}`" + (" (changed scene)" if result.overrides else "")
        if not result.passed:
            notes.append(f"**{name}: {' and '.join(miss.name for miss in result.misses) or 'no result'}**")
        elif not result.is_judged:
            notes.append(f"{name}: no limit")
        elif result.overrides:
            notes.append(name)
    return ", ".join(notes)
