"""The figures, in groups that share their runs. Each is a cost, so less is better."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from validation.catalogue import IMPLICIT
from validation.runs import ROOT, read_summary

from benchmarks.scenes import EMPTY_DOMAIN, MESH_CONTAINER, debris, write_ball

MARIN = ROOT / "configs/marin.yaml"
Figures = Iterator[tuple[str, float]]


class BenchError(Exception):
    """Why a group has no result."""


@dataclass(frozen=True)
class Bench:
    program: Path
    baseline: Path | None
    folder: Path
    launcher: tuple[str, ...] = ()

    def call(self, *words: str | Path) -> str:
        try:
            done = subprocess.run(
                [*self.launcher, self.program, *words], capture_output=True, text=True, check=False
            )
        except OSError as error:
            raise BenchError(f"cannot start {error.filename}: {error.strerror}") from error
        if done.returncode != 0:
            raise BenchError(done.stderr.strip().rpartition("\n")[2] or f"exit code {done.returncode}")
        return done.stdout

    def time(self, scene: Path, backend: str, *settings: str, precision: str = "fp32") -> dict[str, Any]:
        file = self.folder / "bench.json"
        options = ["--backend", backend, "--precision", precision, "--repeat", "1", "--quiet"]
        threads = ["--threads", "2"] if backend == "cpu" else []
        self.call("bench", scene, *options, *threads, "--json", file, *(f"--set={each}" for each in settings))
        return dict(json.loads(file.read_bytes())["results"][0])

    def seconds(self, backend: str, *settings: str, precision: str = "fp32") -> float:
        return float(self.time(MARIN, backend, *settings, precision=precision)["wall_seconds"]["median"])

    def run(self, scene: Path, backend: str, *settings: str, threads: int = 0) -> dict[str, Any]:
        out = self.folder / "run"
        changes = (f"--set={each}" for each in ["output.frames_every=0", "output.pictures=0", *settings])
        device = ["--backend", backend, *([f"--threads={threads}"] if threads else [])]
        self.call("run", scene, *device, "--out", out, "--overwrite", "--quiet", *changes)
        return read_summary(out)

    def on_ranks(self, ranks: int) -> "Bench":
        return replace(self, launcher=("mpirun", "--oversubscribe", "-n", str(ranks)))

    def scene(self, text: str) -> Path:
        (file := self.folder / "scene.yaml").write_text(text, encoding="utf-8")
        return file


def real_time(bench: Bench) -> Figures:
    settings = ["spacing=0.01", "time.end=1"]
    cuda = bench.seconds("cuda", *settings)
    yield "Spacing 0.01, 1 s, CUDA fp32, s", cuda
    yield "Vulkan over CUDA", bench.seconds("vulkan", *settings) / cuda
    yield "fp64 over fp32", bench.seconds("cuda", *settings, precision="fp64") / cuda


def additions(bench: Bench) -> Figures:
    write_ball(ball := bench.folder / "ball.stl", 0.1)
    added = {
        "a mesh": f"solids.2={{mesh: {{file: {json.dumps(str(ball))}, translate: [2.4, 0.5, 0.2]}}}}",
        "a body": "solids.2={sphere: {center: [2.4, 0.5, 0.55], radius: 0.1}, floating: {density: 500}}",
        "an inlet": "inlets=[{center: [3.22, 0.5, 0.2], direction: [-1, 0, 0], size: [0.1, 0.1], speed: 1}]",
    }
    settings = ["spacing=0.01", "time.end=0.5"]
    plain = bench.seconds("cuda", *settings)
    for name, setting in added.items():
        yield f"With {name}, over without", bench.seconds("cuda", *settings, setting) / plain


def many_bodies(bench: Bench) -> Figures:
    for count in (100, 300, 1000):
        summary = bench.run(bench.scene(debris(count)), "cuda", "time.end=1")
        yield (
            f"A step of a dam break with {count} pieces of debris, ms",
            1e3 * summary["wall_seconds"] / summary["steps"],
        )


def fine(bench: Bench) -> Figures:
    result = bench.time(MARIN, "cuda", "spacing=0.005", "time.end=0.1")
    yield "Spacing 0.005, 0.1 s, s", result["wall_seconds"]["median"]
    yield "Device bytes a particle, explicit", result["bytes_per_particle"]


def implicit(bench: Bench) -> Figures:
    yield (
        "Implicit, spacing 0.01, 6 s, s",
        bench.run(MARIN, "cuda", "spacing=0.01", *IMPLICIT)["wall_seconds"],
    )
    summary = bench.run(MARIN, "cuda", "spacing=0.005", "time.end=0.01", *IMPLICIT)
    yield "Device bytes a particle, implicit", summary["device_bytes"] / summary["particles"]["fluid"]


def largest(bench: Bench) -> Figures:
    # Each takes some 60 steps.
    small = bench.time(MARIN, "cuda", "spacing=0.005", "time.end=0.01")
    large = bench.time(MARIN, "cuda", "spacing=0.0018", "time.end=0.0036")
    name = f"A particle-step among {large['fluid_particles'] / 1e6:.0f} million, over one among 5 million"
    yield name, small["particle_steps_per_second"] / large["particle_steps_per_second"]


def checkpoints(bench: Bench) -> Figures:
    def wall(*settings: str) -> float:
        return float(bench.run(MARIN, "cuda", "spacing=0.005", *settings)["wall_seconds"])

    yield "One step and the last checkpoint at spacing 0.005, s", wall("time.end=1e-4")
    with_one = wall("time.end=0.15", "output.checkpoint_every=0.075")
    yield "0.15 s with a checkpoint halfway, over without", with_one / wall("time.end=0.15")


def set_up(bench: Bench) -> Figures:
    write_ball(bench.folder / "ball.stl", 1)
    seconds = bench.time(bench.scene(MESH_CONTAINER), "cuda", "time.end=1e-4")["setup_seconds"]
    yield "Set-up of a mesh container with 5 million particles, s", seconds


def spectra(bench: Bench) -> Figures:
    file = bench.folder / "noise.csv"
    noise = np.random.default_rng(1).normal(size=(1_000_000, 2))
    np.savetxt(file, noise, fmt="%.5f", delimiter=",", header="i,q", comments="")

    def milliseconds(backend: str) -> float:
        framing = ["--column", "i", "--imag", "q", "--rate", "1", "--window", "8192", "--hop", "2048"]
        device = ["--backend", backend, "--precision", "fp32", "--out", str(bench.folder / backend)]
        table = bench.call("spectrum", file, *framing, *device, "--timing")
        # The row ends with the transform's minimum, median and maximum.
        return float(re.findall(rf"^{backend} fp32 .* (\S+) +\S+ *$", table, re.MULTILINE)[0])

    yield "The timed STFT, Vulkan over CUDA", milliseconds("vulkan") / milliseconds("cuda")


def cpu(bench: Bench) -> Figures:
    seconds = bench.seconds("cpu", "time.end=0.05")
    yield "Two CPU cores, spacing 0.02, 0.05 s, s", seconds
    if bench.baseline:
        other = replace(bench, program=bench.baseline)
        yield "The same, over the baseline's", seconds / other.seconds("cpu", "time.end=0.05")


def empty_domain(bench: Bench) -> Figures:
    summary = bench.run(bench.scene(EMPTY_DOMAIN), "cpu")
    yield "200 particles in an empty domain of 200 m, MB", summary["device_bytes"] / 1e6


def weak_scaling(bench: Bench) -> Figures:
    def step(own: Bench, ranks: int) -> float:
        """Of MARIN, with 84,000 particles for each rank."""
        scale = ranks ** (-1 / 3)
        settings = [f"spacing={0.02 * scale:.5g}", f"time.end={0.15 * scale:.3g}", "output.probes_every=0.05"]
        summary = own.run(MARIN, "cpu", *settings, threads=1)
        return float(summary["stepping_seconds"] / summary["steps"] / summary["particles"]["fluid"] * ranks)

    for ranks in (2, 4, 8, 16):
        with ThreadPoolExecutor(ranks) as pool:
            copies = [replace(bench, folder=bench.folder / str(copy)) for copy in range(ranks)]
            alone = float(np.mean(list(pool.map(step, copies, [1] * ranks))))
        yield (
            f"A step on {ranks} ranks of one thread, over that of as many runs",
            step(bench.on_ranks(ranks), ranks) / alone,
        )


def shared_card(bench: Bench) -> Figures:
    settings = ["spacing=0.00256", "time.end=0.04"]
    alone, shared = (each.run(MARIN, "cuda", *settings) for each in (bench, bench.on_ranks(2)))
    yield (
        "40 million particles on two ranks that share a card, over one",
        shared["stepping_seconds"] / alone["stepping_seconds"],
    )
    yield "A step of that on one rank, ms", 1e3 * alone["stepping_seconds"] / alone["steps"]
    yield "What a rank sends in a step, MB", shared["sharing"]["bytes_sent"] / shared["steps"] / 1e6


def launched(bench: Bench) -> Figures:
    settings = ["spacing=0.01", "time.end=2"]
    alone, one = (
        each.run(MARIN, "cuda", *settings)["stepping_seconds"] for each in (bench, bench.on_ranks(1))
    )
    yield "One rank under mpirun, over none", one / alone


def balance(bench: Bench) -> Figures:
    yield (
        "The busiest of 8 ranks through MARIN, over the mean",
        bench.on_ranks(8).run(MARIN, "cpu", threads=1)["sharing"]["imbalance"],
    )


GROUPS: dict[str, Callable[[Bench], Figures]] = {
    group.__name__.replace("_", "-"): group
    for group in (
        real_time,
        additions,
        many_bodies,
        fine,
        implicit,
        largest,
        checkpoints,
        set_up,
        spectra,
        cpu,
        empty_domain,
        weak_scaling,
        shared_card,
        launched,
        balance,
    )
}
