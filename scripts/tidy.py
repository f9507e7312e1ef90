"""Runs clang-tidy in parallel on the project's C++ sources, as the build compiles them."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent

# Clang rejects many of GCC's options, so it gets only those that decide what the code means.
PORTABLE_OPTION = re.compile(r"-[DUI].+|-std=.+|-march=.+|-m(sse[\d.]+|avx2?|avx512\w+|fma|f16c|bmi2?)")
OPTIONS_WITH_VALUE = {"-D", "-U", "-I", "-isystem", "-iquote", "-include"}


class Compilation(NamedTuple):
    source: Path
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


def project_compilations(build: Path) -> set[Compilation]:
    compilations = set()
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        directory = Path(entry["directory"])
        source = (directory / entry["file"]).resolve()
        if source.suffix == ".cpp" and source.is_relative_to(ROOT) and not source.is_relative_to(build):
            compilations.add(Compilation(source, directory, portable_options(entry["command"])))
    return compilations


def passes_tidy(compilation: Compilation) -> bool:
    result = subprocess.run(
        ["clang-tidy-19", "--quiet", str(compilation.source), "--", *compilation.options],
        cwd=compilation.directory,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("files", type=Path, nargs="*", help="check only these")
    arguments = parser.parse_args()

    compilations = project_compilations(arguments.build.resolve())
    compiled = {compilation.source for compilation in compilations}
    wanted = {file.resolve() for file in arguments.files} or compiled
    if unknown := wanted - compiled:
        parser.error(f"the build does not compile {min(unknown)} as C++")
    if not wanted:
        parser.error(f"the build compiles no C++ under {ROOT}")

    chosen = sorted(compilation for compilation in compilations if compilation.source in wanted)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes_tidy, chosen)).count(False)
    print(f"clang-tidy found problems in {failures} of {len(chosen)} compilations")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
