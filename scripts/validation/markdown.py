"""Puts a result into the cells of its row, for validation.md."""

import re

from validation.case import Score
from validation.results import Measurement, Result

# What a device's name can do without: "NVIDIA H100 80GB HBM3" is "H100".
TRIMMINGS = re.compile(r"\((R|TM)\)|\b(NVIDIA|AMD|Intel|Processor|\d+GB|HBM\w*)\b")


def value_of(score: Score) -> str:
    """With more digits for a miss that would read the same as its limit."""
    text = format(score.value, score.format)
    if not score.passed and text == format(score.limit, score.format):
        return format(score.value, re.sub(r"\d+", lambda digits: str(int(digits[0]) + 2), score.format))
    return text


def figure(score: Score) -> str:
    """A score named "timing, s" reads "timing 0.027 s (0.050)"."""
    name, _, unit = score.name.partition(", ")
    limit = "" if score.limit is None else f"({score.limit:{score.format}})"
    text = " ".join(filter(None, [name, value_of(score), unit.removeprefix("in "), limit]))
    return text if score.passed else f"**{text}**"


def machine(run: Measurement) -> str:
    """The page says once that a GPU runs CUDA, and that runs are in fp32."""
    notes = [" ".join(TRIMMINGS.sub("", run.device).split()) or run.device]
    if run.backend == "vulkan":
        notes.append("Vulkan")
    if run.precision != "fp32":
        notes.append(run.precision)
    return ", ".join(notes)


def findings(result: Result) -> str:
    """Those of the case's own spacing, less the counts that must be zero and are."""
    if result.series:
        shown = (score for score in result.series[0].scores if score.limit != 0 or not score.passed)
        notes = [", ".join(map(figure, shown))]
        notes += [f"**no result {failure}**" for failure in result.failures]
    else:
        notes = [f"**no result: {result.failures[0]}**"]
    if result.overrides:
        changes = " ".join(f"--set {setting}" for setting in result.overrides)
        notes.append(f"**changed scene: `{changes}`**")
    # A failure quotes the program, whose lines and bars would end the cell.
    return " ".join("; ".join(notes).split()).replace("|", r"\|")


def cells(result: Result) -> str:
    """All of a row after the case's name: its spacing, device and findings."""
    if not result.series:
        return f"| | | {findings(result)} |"
    own = result.series[0]
    return f"| {own.spacing:.3g} | {machine(own)} | {findings(result)} |"
