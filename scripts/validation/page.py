"""Rewrites the cases' rows in validation.md, their plots and the summary, and leaves the prose alone."""

import re
from collections.abc import Mapping
from pathlib import Path

from validation.markdown import cells
from validation.plots import save_plot
from validation.results import Result

# A row opens with its case, as a link to a plot. Cases that link to the same plot share it.
ROW = re.compile(r"^(?P<link>\| \[`(?P<case>[^`]+)`\]\((?P<plot>\S+\.png)\)) (?P<cells>\|.*)$", re.M)
SUMMARY = re.compile(r"(?<=^<!-- summary -->\n).*?(?=^<!-- end -->$)", re.M | re.S)

# The summary is read off the rows, so that it also holds for those that were not redrawn.
EXCEPTIONS = {
    "Miss a limit": re.compile(r"\(\d[\d.]*%?\)\*\*"),
    "Have no result": re.compile(r"\*\*no result:"),
    "Ran on a changed scene": re.compile(r"\*\*changed scene:"),
    "Have no limit": re.compile(r"^(?!.*( \(\d[\d.]*%?\)|\*\*no result:))"),
}


def link_to(row: re.Match[str]) -> str:
    """By the last heading above it."""
    heading = re.findall(r"^#+ (.+)$", row.string[: row.start()], re.M)[-1]
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[`{row['case']}`](#{anchor})"


def with_summary(page: str) -> str:
    items = ""
    for label, mark in EXCEPTIONS.items():
        if links := [link_to(row) for row in ROW.finditer(page) if mark.search(row["cells"])]:
            items += f"- **{label}:** {', '.join(links)}.\n"
    return SUMMARY.sub(lambda _: f"\n{items}\n", page)


def redraw_page(path: Path, results: Mapping[str, Result], reference: Path | None) -> list[str]:
    """Redraws each plot that has all its cases, with their rows. Returns the cases that other plots lack."""
    page = path.read_text(encoding="utf-8")
    plots: dict[str, list[str]] = {}
    for row in ROW.finditer(page):
        plots.setdefault(row["plot"], []).append(row["case"])
    redrawn: dict[str, str] = {}
    lacking = []
    for plot, cases in plots.items():
        shown = {name: results[name] for name in cases if name in results}
        if len(shown) == len(cases):
            save_plot(shown, ", ".join(cases), path.parent / plot, reference)
            redrawn |= {name: cells(result) for name, result in shown.items()}
        elif shown:
            lacking += [name for name in cases if name not in shown]
    page = ROW.sub(lambda row: f"{row['link']} {redrawn.get(row['case'], row['cells'])}", page)
    path.write_text(with_summary(page), encoding="utf-8")
    return lacking
