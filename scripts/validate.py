"""Compares Spume with experiments and exact solutions, and exits 1 unless every case runs within its limits.

Measured data belong to their authors and are not part of Spume: --reference names a folder that holds them.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from pathlib import Path

from validation.case import find_reference
from validation.catalogue import CASES
from validation.results import Result, ResultsError, load_results, save_results
from validation.runs import ROOT, CaseError, Runner
from validation.series import measure

# A case's name, with its result or with why it could not be tried.
Findings = Iterator[tuple[str, Result | CaseError]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)} (default: all)")
    add("--program", type=Path, default=ROOT / "build/spume", help="default: build/spume")
    add("--backend", default="auto", help="auto, cuda, vulkan or cpu")
    add("--precision", default="fp32", help="fp32 or fp64")
    add("--threads", metavar="N", help="of each run on the CPU")
    add("--jobs", type=int, default=1, metavar="N", help="cases that run at once (default: 1)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="change every scene; repeatable")
    add("--reference", type=Path, metavar="DIR", help="holds the measured data of docs/validation.md")
    add("--out", type=Path, metavar="DIR", help="keep the runs, as DIR/CASE")
    add("--overwrite", action="store_true", help="replace the runs that --out holds")
    add("--plots", type=Path, metavar="DIR", help="draw each case, as DIR/CASE.png")
    add("--page", action="store_true", help="run the coarser spacings too, and redraw docs/validation.md")
    add("--docs", type=Path, default=ROOT / "docs", metavar="DIR", help="holds that page (default: docs)")
    add("--results", type=Path, metavar="FILE", help="run the coarser spacings too, and save all as JSON")
    add(
        "--from",
        dest="sources",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="read results in the place of running; repeatable, and the last to hold a case wins",
    )
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.cases if name not in CASES]:
        parser.error(f"there is no case '{unknown[0]}' (valid: {', '.join(CASES)})")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.page and not (arguments.docs / "validation.md").is_file():
        parser.error(f"there is no validation.md in {arguments.docs}")
    if (arguments.page or arguments.plots) and not find_spec("matplotlib"):
        parser.error("drawing needs matplotlib: measure with --results, and draw elsewhere with --from")
    try:
        arguments.stored = load_results(arguments.sources)
        if arguments.page or arguments.plots:
            # Now, or the page would be left with some of its plots new and all of its tables old.
            for name in arguments.stored.keys() & set(arguments.cases or CASES):
                for file in CASES[name].reference_files:
                    find_reference(arguments.reference, file)
    except CaseError as error:
        parser.error(f"drawing {error}")
    except ResultsError as error:
        parser.error(str(error))
    return arguments


def runner_for(arguments: argparse.Namespace) -> Runner:
    options = ["--backend", arguments.backend, "--precision", arguments.precision]
    if arguments.threads:
        options += ["--threads", arguments.threads]
    if arguments.overwrite:
        options.append("--overwrite")
    if arguments.jobs > 1 or not sys.stderr.isatty():
        options.append("--quiet")
    return Runner(arguments.program, options, arguments.set)


def run_cases(arguments: argparse.Namespace, out: Path, pool: ThreadPoolExecutor) -> Findings:
    """They start in the order given, and are yielded as they end."""
    runner = runner_for(arguments)
    with_coarser = arguments.page or arguments.results is not None
    names = {
        pool.submit(measure, CASES[name], runner, out / name, arguments.reference, with_coarser): name
        for name in dict.fromkeys(arguments.cases or CASES)
    }
    for future in as_completed(names):
        try:
            yield names[future], future.result()
        except CaseError as error:
            yield names[future], error


def recall_cases(arguments: argparse.Namespace) -> Findings:
    for name in arguments.cases or arguments.stored:
        yield name, arguments.stored.get(name, CaseError("no file of --from holds it"))


def print_row(case: str, verdict: str, details: str) -> None:
    print(f"{case:<27}{verdict:<10}{details}", flush=True)


def print_result(name: str, result: Result) -> None:
    if not result.series:
        print_row(name, "NO RESULT", result.failures[0])
        return
    own, *coarser = result.series
    details = [str(own), *map(str, own.scores)]
    if coarser:
        errors = (f"{run.scores[0].value:{run.scores[0].format}} at {run.spacing:.3g}" for run in coarser)
        details.append(f"order {result.order:.2f}: {', '.join(errors)}")
    verdict = "FAIL" if result.misses else "pass" if result.is_judged else "reported"
    print_row(name, verdict, " | ".join([*details, *result.failures]))


def record(findings: Findings, file: Path | None) -> tuple[dict[str, Result], bool]:
    """The results, and whether all passed. Each is saved as it comes, in case the command is cut short."""
    results, all_passed = {}, True
    print_row("case", "result", "run and wall time | errors (limits)")
    for name, finding in findings:
        if isinstance(finding, CaseError):
            print_row(name, "NO RESULT", str(finding))
            all_passed = False
        else:
            print_result(name, finding)
            all_passed &= finding.passed
            results[name] = finding
            if file:
                save_results(results, file)
    return results, all_passed


def draw(results: Mapping[str, Result], arguments: argparse.Namespace) -> None:
    # Only here, so that measuring needs no matplotlib.
    from validation.page import redraw_page
    from validation.plots import save_plot

    for name, result in results.items():
        if arguments.plots and result.series:
            title = f"{name} ({result.series[0]})"
            save_plot({name: result}, title, arguments.plots / f"{name}.png", arguments.reference)
    page = arguments.docs / "validation.md"
    if arguments.page and (lacking := redraw_page(page, results, arguments.reference)):
        print(f"Rows stay as they were for want of {', '.join(sorted(lacking))}.", file=sys.stderr)


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="spume-validate-") as scratch:
        pool = ThreadPoolExecutor(arguments.jobs)
        try:
            out = arguments.out or Path(scratch)
            findings = recall_cases(arguments) if arguments.sources else run_cases(arguments, out, pool)
            results, all_passed = record(findings, arguments.results)
        finally:
            pool.shutdown(cancel_futures=True)  # or Ctrl-C would only go on to the next case
    if arguments.page or arguments.plots:
        draw(results, arguments)
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
