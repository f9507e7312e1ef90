"""Runs clang-tidy in parallel on the project's C++ sources, as the build compiles them.

The sources of a unity build's unit are checked together, so that their headers are read once. They are pasted
into one file, and not included by it, because the analyser and some checks look at the main file alone.
"""

import argparse
import bisect
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent

# Clang rejects many of GCC's options, so it gets only those that decide what the code means.
PORTABLE_OPTION = re.compile(r"-[DUI].+|-std=.+|-march=.+|-m(sse[\d.]+|avx2?|avx512\w+|fma|f16c|bmi2?)")
OPTIONS_WITH_VALUE = {"-D", "-U", "-I", "-isystem", "-iquote", "-include"}

# A directive on a macro makes the check for duplicate includes start afresh.
SEPARATOR = "#undef SPUME_NEXT_SOURCE\n"


class Unit(NamedTuple):
    sources: tuple[Path, ...]
    directory: Path
    options: tuple[str, ...]


def portable_options(command: str) -> tuple[str, ...]:
    options = []
    words = iter(shlex.split(command))
    for word in words:
        if word in OPTIONS_WITH_VALUE:
            options += [word, next(words)]
        elif PORTABLE_OPTION.fullmatch(word):
            options.append(word)
    return tuple(options)


def sources_of(file: Path) -> list[Path]:
    if file.parent.name != "Unity":
        return [file]
    return [Path(name).resolve() for name in re.findall(r'#include "(.+)"', file.read_text(encoding="utf-8"))]


def project_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        directory = Path(entry["directory"])
        sources = tuple(
            source
            for source in sources_of((directory / entry["file"]).resolve())
            if source.suffix == ".cpp" and not source.is_relative_to(build)
        )
        units.append(Unit(sources, directory, portable_options(entry["command"])))
    # The fuzzer compiles some of the tests' sources again.
    joined = {source for unit in units if len(unit.sources) > 1 for source in unit.sources}
    return [unit for unit in units if len(unit.sources) > 1 or set(unit.sources) - joined]


def findings_in(unit: Unit) -> str | None:
    texts = [source.read_text(encoding="utf-8") + SEPARATOR for source in unit.sources]
    lines_before = [0]
    for text in texts:
        lines_before.append(lines_before[-1] + text.count("\n"))

    def in_source(place: re.Match[str]) -> str:
        index = bisect.bisect_left(lines_before, int(place[1])) - 1
        return f"{unit.sources[index]}:{int(place[1]) - lines_before[index]}"

    with tempfile.TemporaryDirectory() as folder:
        # An overlay shows the pasted file beside its sources, where it finds their .clang-tidy.
        pasted, overlay = Path(folder, "pasted.cpp"), Path(folder, "overlay.json")
        pasted.write_text("".join(texts), encoding="utf-8")
        shown = str(unit.sources[0].with_name("all_sources.cpp"))
        entry = {"type": "file", "name": shown, "external-contents": str(pasted)}
        overlay.write_text(json.dumps({"version": 0, "use-external-names": False, "roots": [entry]}))
        command = ["clang-tidy-22", "--quiet", f"--vfsoverlay={overlay}", shown, "--", *unit.options]
        result = subprocess.run(command, cwd=unit.directory, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return None
    return re.sub(re.escape(shown) + r":(\d+)", in_source, result.stdout + result.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("files", type=Path, nargs="*", help="check only these")
    arguments = parser.parse_args()

    units = project_units(arguments.build.resolve())
    compiled = {source for unit in units for source in unit.sources}
    wanted = {file.resolve() for file in arguments.files} or compiled
    if unknown := wanted - compiled:
        parser.error(f"the build does not compile {min(unknown)} as C++")
    if not wanted:
        parser.error(f"the build compiles no C++ under {ROOT}")

    narrowed = [unit._replace(sources=tuple(filter(wanted.__contains__, unit.sources))) for unit in units]
    # The longest first, so that the cores finish together.
    chosen = sorted((unit for unit in narrowed if unit.sources), key=lambda unit: -len(unit.sources))
    failures = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for findings in filter(None, pool.map(findings_in, chosen)):
            print(findings, flush=True)
            failures += 1
    print(f"clang-tidy found problems in {failures} of {len(chosen)} units, of {len(wanted)} sources")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
