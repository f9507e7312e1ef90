"""Draws a case's chart, without a display."""

import math
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from validation.case import Chart, Panel

MOST_MARKERS = 50  # a longer record is drawn as a line


def draw_panel(axes: Axes, panel: Panel, x_label: str) -> None:
    label, x, y = panel.reference
    if panel.tolerance is not None:
        axes.fill_between(x, y - panel.tolerance, y + panel.tolerance, color="0.9", label="Limit")
    axes.plot(x, y, "-" if len(x) > MOST_MARKERS else "o", color="black", linewidth=1, label=label, zorder=3)
    for curve in panel.simulated:
        axes.plot(curve.x, curve.y, linewidth=1.2, label=curve.label)
    axes.set(title=panel.title, xlabel=x_label, ylabel=panel.y_label)
    axes.grid(alpha=0.3)
    if panel.logarithmic_x:
        axes.set(xlabel=panel.logarithmic_x, xscale="log", yscale="log")
        axes.legend(frameon=False)


def save_chart(chart: Chart, title: str, path: Path) -> None:
    columns = min(2, len(chart.panels))
    rows = math.ceil(len(chart.panels) / columns)
    figure = Figure(figsize=(4 + 4 * columns, max(5.5, 2.8 * rows)), layout="constrained")
    figure.suptitle(title)
    for index, panel in enumerate(chart.panels):
        # Downwards first, so that panels of a kind share a column.
        column, row = divmod(index, rows)
        draw_panel(figure.add_subplot(rows, columns, row * columns + column + 1), panel, chart.x_label)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=2 * columns - 1, frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
