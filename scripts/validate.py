"""Compares Spume with experiments and exact solutions, and exits 1 unless every case runs within its limits.

Measured data belong to their authors and are not part of Spume: --reference names a folder that holds them.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from validation import (
    cavity,
    channels,
    cylinder,
    drop,
    floating_box,
    front,
    layers,
    marin,
    open_flows,
    slab,
    sloshing,
    statics,
    still_water,
    taylor_green,
    taylor_green_3d,
    waves,
)
from validation.case import Case, Outcome
from validation.runs import ROOT, CaseError, Runner

IMPLICIT = ["solver.pressure=implicit", "solver.sound_speed=1500"]

CASES: dict[str, Case | channels.Convergence] = {
    "marin-0.02": marin.case(["spacing=0.02"], height_limit=0.16, pressure_limit=0.40),
    "marin-0.01": marin.case(["spacing=0.01"], height_limit=0.135, pressure_limit=0.40),
    "marin-implicit": marin.case(["spacing=0.01", *IMPLICIT], height_limit=0.13, pressure_limit=0.28),
    "still-water": still_water.case("still_water.yaml"),
    "still-water-2d": still_water.case("still_water_2d.yaml"),
    "still-water-implicit": still_water.case("still_water.yaml", IMPLICIT, end=20, pressure_limit=0.01),
    "front": front.case(),
    "taylor-green": taylor_green.case(),
    "taylor-green-implicit": taylor_green.case(IMPLICIT),
}
ON_BOTH_SCHEMES: dict[str, Callable[[Sequence[str]], Case | channels.Convergence]] = {
    "floor-load": statics.floor_load,
    "buoyancy": statics.buoyancy,
    "draught": statics.draughts,
    "slope": statics.slope,
    "sloshing": sloshing.case,
    "box-in-waves": floating_box.case,
    "waves": waves.case,
    "poiseuille": partial(channels.case, channels.POISEUILLE),
    "poiseuille-order": channels.Convergence,
    "bingham": partial(channels.case, channels.BINGHAM),
    "power-law": partial(channels.case, channels.POWER_LAW),
    "vortex-100": taylor_green_3d.laminar,
    "vortex-1600": taylor_green_3d.turbulent,
    "cavity-100": partial(cavity.case, 100, 15, 0.02),
    "cavity-1000": partial(cavity.case, 1000, 60, 0.04),
    "cylinder-100": cylinder.strouhal,
    "cylinder-200": cylinder.drag,
    "drop": drop.case,
    "layers": partial(layers.case, 10),
    "layers-100": partial(layers.case, 100),
    "layers-1000": partial(layers.case, 1000),
    "slab": slab.case,
    "flume": open_flows.flume,
    "nozzle": open_flows.nozzle,
}
for name, case in ON_BOTH_SCHEMES.items():
    CASES |= {name: case(()), f"{name}-implicit": case(IMPLICIT)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)} (default: all)")
    add("--program", type=Path, default=ROOT / "build/spume", help="default: build/spume")
    add("--backend", default="auto", help="auto, cuda, vulkan or cpu")
    add("--precision", default="fp32", help="fp32 or fp64")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="change every scene; repeatable")
    add("--reference", type=Path, metavar="DIR", help="holds the measured data of docs/validation.md")
    add("--out", type=Path, metavar="DIR", help="keep the runs, as DIR/CASE")
    add("--overwrite", action="store_true", help="replace the runs that --out holds")
    add("--plots", type=Path, metavar="DIR", help="draw each case, as DIR/CASE.png")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.cases if name not in CASES]:
        parser.error(f"there is no case '{unknown[0]}' (valid: {', '.join(CASES)})")
    return arguments


def runner_for(arguments: argparse.Namespace) -> Runner:
    options = ["--backend", arguments.backend, "--precision", arguments.precision]
    if arguments.overwrite:
        options.append("--overwrite")
    if not sys.stderr.isatty():
        options.append("--quiet")
    return Runner(arguments.program, options, arguments.set)


def print_row(case: str, verdict: str, details: str) -> None:
    print(f"{case:<27}{verdict:<10}{details}", flush=True)


def report(name: str, outcome: Outcome, plots: Path | None) -> None:
    summary = outcome.run.summary
    run = (
        f"{summary['backend']} {summary['precision']}, {summary['particles']['fluid']:,} particles, "
        f"{summary['wall_seconds']:.1f} s"
    )
    print_row(name, outcome.verdict, " | ".join([run, *map(str, outcome.scores)]))
    if plots:
        # Only here, so that the table needs no matplotlib.
        from validation.plots import save_chart

        save_chart(outcome.chart, f"{name} ({run})", plots / f"{name}.png")


def main() -> int:
    arguments = parse_arguments()
    runner = runner_for(arguments)
    all_passed = True
    print_row("case", "result", "run and wall time | errors (limits)")
    with tempfile.TemporaryDirectory(prefix="spume-validate-") as scratch:
        out = arguments.out or Path(scratch)
        for name in arguments.cases or CASES:
            try:
                outcome = CASES[name].evaluate(runner, out / name, arguments.reference)
            except CaseError as error:
                print_row(name, "NO RESULT", str(error))
                all_passed = False
            else:
                report(name, outcome, arguments.plots)
                all_passed &= outcome.passed
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
