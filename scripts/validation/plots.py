"""Draws cases against their reference, without a display."""

import io
import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator, PercentFormatter
from PIL import Image

from validation.case import Citation, Curve, Panel
from validation.results import Result

MOST_MARKERS = 50  # a longer record is drawn as a line
COLOURS = ["tab:blue", "tab:orange", "tab:green", "tab:purple"]  # one for each case
DASHES = ["-", "--", ":"]  # one for each of a case's curves in a panel
PALETTE_SIZE = 48  # keeps a file to tens of kB


def reference_of(panel: Panel, reference: Path | None) -> Curve:
    """A record is cut to the span that was simulated."""
    if not isinstance(panel.reference, Citation):
        return panel.reference
    label, x, y = panel.reference.read(reference)
    span = np.concatenate([curve.x for curve in panel.simulated])
    within = np.abs(x - np.clip(x, span.min(), span.max())) <= 1e-3 * np.ptp(span)
    return Curve(label, x[within], y[within])


def draw_panel(axes: Axes, panel: Panel, against: Curve, x_label: str, case: str, colour: str) -> None:
    label, x, y = against
    if panel.tolerance is not None:
        axes.fill_between(
            x, y - panel.tolerance, y + panel.tolerance, color="black", alpha=0.07, linewidth=0, label="Limit"
        )
    style = "-" if len(x) > MOST_MARKERS else "o"
    axes.plot(x, y, style, color="black", linewidth=0.7, markersize=4, label=label, zorder=3)
    for curve, dashes in zip(panel.simulated, cycle(DASHES)):
        name = f"{case}, {curve.label}" if len(panel.simulated) > 1 else case
        axes.plot(curve.x, curve.y, dashes, color=colour, linewidth=1.8, label=name)
    axes.set(title=panel.title, xlabel=x_label, ylabel=panel.y_label)
    if panel.logarithmic_x:
        axes.set(xlabel=panel.logarithmic_x, xscale="log", yscale="log")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter("{x:g}")
        axes.xaxis.set_minor_locator(LogLocator(subs=(2, 5)))


def draw_series(axes: Axes, results: Mapping[str, Result]) -> None:
    for result, colour in zip(results.values(), cycle(COLOURS)):
        if result.series:
            score = result.series[0].scores[0]
            axes.plot(result.spacings, result.errors, "o-", color=colour, linewidth=1.2, markersize=4)
            if score.limit is not None:
                axes.plot(
                    result.spacings[0],
                    score.limit,
                    "_",
                    color="black",
                    markersize=16,
                    label="Limit at a case's own spacing",
                )
            axes.set(ylabel=f"error: {score.name}")
            if score.format.endswith("%"):
                axes.yaxis.set_major_formatter(PercentFormatter(1))
    spacings = sorted({spacing for result in results.values() for spacing in result.spacings})
    axes.set(
        title="error against spacing", xlabel="spacing (m)", xscale="log", ylim=(0, 1.1 * axes.get_ylim()[1])
    )
    axes.set_xticks(spacings, [f"{spacing:.3g}" for spacing in spacings])
    axes.xaxis.set_minor_locator(NullLocator())


def figure_with(count: int) -> tuple[Figure, Sequence[Axes]]:
    columns = 3 if count in (3, 5, 6) or count > 8 else min(count, 2)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(max(8, 3.7 * columns), 1.4 + 2.4 * rows), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def add_legend(figure: Figure) -> None:
    handles: dict[str, Artist] = {}
    for axes in figure.axes:
        handles |= {label: handle for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)}
    figure.legend(
        handles.values(), handles.keys(), loc="outside lower center", ncols=3, frameon=False, fontsize="small"
    )


def save_small(figure: Figure, path: Path) -> None:
    full = io.BytesIO()
    figure.savefig(full, dpi=90)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.open(full).convert("RGB").quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE).save(
        path, optimize=True
    )


def save_plot(results: Mapping[str, Result], title: str, path: Path, reference: Path | None) -> None:
    """The cases at their own spacings, over each other, and then their errors at all spacings."""
    charts = {case: result.series[0].chart for case, result in results.items() if result.series}
    if not charts:  # so that the page neither shows an old plot nor links to none
        figure = Figure(figsize=(8, 1))
        figure.suptitle(f"{title}: no result")
        save_small(figure, path)
        return
    titles = list(dict.fromkeys(panel.title for chart in charts.values() for panel in chart.panels))
    has_series = any(len(result.series) > 1 for result in results.values())
    figure, grid = figure_with(len(titles) + has_series)
    figure.suptitle(title)
    colours = dict(zip(results, cycle(COLOURS)))
    for case, chart in charts.items():
        for panel in chart.panels:
            axes = grid[titles.index(panel.title)]
            draw_panel(axes, panel, reference_of(panel, reference), chart.x_label, case, colours[case])
    if has_series:
        draw_series(grid[-1], results)
    for axes in grid:
        axes.grid(alpha=0.3)
    add_legend(figure)
    save_small(figure, path)
