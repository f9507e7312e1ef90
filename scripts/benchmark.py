"""Measures speed and memory. With --against, exits 1 if a figure is over 5% worse than before."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import GROUPS, Bench, BenchError
from validation.runs import ROOT

ALLOWED_LOSS = 0.05


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} (default: all)")
    add("--program", type=Path, default=ROOT / "build/spume", help="default: build/spume")
    add("--baseline", type=Path, metavar="PROGRAM", help="another build, to time beside it on the CPU")
    add("--results", type=Path, metavar="FILE", help="save the figures as JSON")
    add("--against", type=Path, metavar="FILE", help="such a file, from the same machine")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.groups if name not in GROUPS]:
        parser.error(f"there is no group '{unknown[0]}' (valid: {', '.join(GROUPS)})")
    try:
        saved = json.loads(arguments.against.read_bytes()) if arguments.against else {}
        arguments.earlier = {name: float(value) for name, value in saved.items()}
    except (AttributeError, OSError, TypeError, ValueError) as error:
        parser.error(f"cannot read {arguments.against} ({error}); give a file that --results wrote")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    figures: dict[str, float] = {}
    holds = True
    for group in arguments.groups or GROUPS:
        with tempfile.TemporaryDirectory(prefix="spume-benchmark-") as scratch:
            try:
                for name, value in GROUPS[group](Bench(arguments.program, arguments.baseline, Path(scratch))):
                    figures[name] = value
                    row = f"{name:<64}{value:>10.4g}"
                    # Every figure is a cost.
                    if earlier := arguments.earlier.get(name):
                        is_worse = value > (1 + ALLOWED_LOSS) * earlier
                        row += f"{value / earlier - 1:>+8.0%}" + ("  WORSE" if is_worse else "")
                        holds &= not is_worse
                    print(row, flush=True)
            except BenchError as error:
                print(f"{group}: NO RESULT: {error}", flush=True)
                holds = False
        if arguments.results:
            arguments.results.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
