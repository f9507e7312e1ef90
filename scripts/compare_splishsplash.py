"""Times Spume's CPU backend beside SPlisHSPlasH's WCSPH and DFSPH, on the particles of configs/marin.yaml.

Set-up and output are left out. Exits 1 unless each fluid stays in the tank and moves much as Spume's does.
"""

import argparse
import ctypes
import itertools
import json
import math
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module, metadata, util
from pathlib import Path
from typing import Any

import numpy as np
from validation.runs import ROOT, Array, CaseError, Runner, read_table

INSTALL = "pip install pysplishsplash==2.19.0 pyyaml numpy (on Debian, also apt-get install libgl1)"
METHODS = {"WCSPH": 0, "DFSPH": 4}
Scene = dict[str, Any]


@dataclass(frozen=True)
class Row:
    particles: int
    support: float  # in spacings
    steps: int
    cost: float  # wall seconds for each simulated second
    rate: float  # particle-steps a second
    energy: float
    escaped: int


def time_spume(runner: Runner, scene: Scene, span: float, folder: Path) -> Row:
    settings = [f"time.end={span}", f"output.probes_every={span}", "output.frames_every=0"]
    summary = runner.run("marin.yaml", settings, folder).summary
    count, steps, wall = summary["particles"]["fluid"], summary["steps"], summary["wall_seconds"]
    energy = read_table(folder / "totals.csv")["kinetic_energy"][-1]
    support = 2 * scene["solver"]["smoothing_ratio"]
    return Row(count, support, steps, wall / span, count * steps / wall, energy, summary["particles"]["lost"])


def rigid_body(solid: Scene, radius: float, folder: Path) -> Scene:
    # Its walls give rest density 2.2 radii away and Spume's at 1: unmoved, they would blow the fluid apart.
    growth = 1.2 * radius if solid["container"] else -1.2 * radius
    sides = [(a - growth, b + growth) for a, b in zip(solid["box"]["min"], solid["box"]["max"], strict=True)]
    if not solid["container"]:
        sides[2] = (sides[2][0] + 2 * growth, sides[2][1])  # still standing on the lowered floor
    lines = [f"v {x} {y} {z}" for x, y, z in itertools.product(*sides)]
    for a, b, c, d in [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]:
        lines += [f"f {a} {b} {c}", f"f {a} {c} {d}"]
    mesh = folder / f"{solid['name']}.obj"
    mesh.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return {"geometryFile": str(mesh), "samplingMode": 1}  # regular, so that the walls are smooth


def write_scene(scene: Scene, points: Array, method: str, cfl: float, span: float, folder: Path) -> Path:
    solver, box = scene["solver"], scene["fluids"][0]["box"]
    density, sound_speed = scene["materials"]["water"]["density"], solver["sound_speed"]
    # Spume stretches its lattice to fill the box. A summed density starts at rest only with the mean spacing.
    spacing = float(np.prod(np.subtract(box["max"], box["min"])) / len(points)) ** (1 / 3)
    # Its CFL control sees only the flow's speed, so sound caps WCSPH's step; DFSPH keeps the default cap.
    step = span / math.ceil(span / (cfl * spacing / sound_speed if method == "WCSPH" else 0.005))
    # The viscosity that Spume's α stands for (Monaghan 2005).
    viscosity = solver["artificial_viscosity"] * solver["smoothing_ratio"] * spacing * sound_speed / 10
    content = {
        "Configuration": {
            "particleRadius": spacing / 2,
            "gravitation": scene["gravity"],
            "simulationMethod": METHODS[method],
            # Particles. Volume maps, its default, make a step about a quarter cheaper, but with cells of
            # 0.1 m they put twice the rest density in the tank's edges, and the fluid bursts.
            "boundaryHandlingMethod": 0,
            "cflMethod": 1,
            "cflFactor": 1,
            "timeStepSize": step,
            "cflMaxTimeStepSize": step,
            "WCSPH": {"stiffness": density * sound_speed**2, "exponent": 1},  # Spume's equation of state
        },
        "Materials": [{"id": "Fluid", "density0": density, "Standard viscosity": {"viscosity": viscosity}}],
        "RigidBodies": [rigid_body(solid, spacing / 2, folder) for solid in scene["solids"]],
        # This only allocates the particles, in four rows. They later move to Spume's positions.
        "FluidBlocks": [{"start": [0, 0, 0], "end": [spacing * (n + 1) for n in (len(points) // 4, 2, 2)]}],
    }
    path = folder / f"{method}.json"
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def time_splash(path: Path, scene: Scene, points: Array, span: float) -> Row:
    """Needs a process of its own: the library is a singleton, and its log would bury the table."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # The wheel's copy of libGLdispatch crashes the import unless the system's is loaded first.
    ctypes.CDLL("libGL.so.1", ctypes.RTLD_GLOBAL)
    sph = import_module("pysplishsplash")
    base = sph.Exec.SimulatorBase()
    base.init(sceneFile=str(path), outputDir=str(path.parent), useGui=False, useCache=False)
    base.initSimulation()
    # Only a run finishes the set-up, so take one step and rewind.
    base.setValueFloat(base.STOP_AT, 1e-9)
    base.runSimulation()
    base.reset()
    base.setValueFloat(base.STOP_AT, -1)
    simulation, clock = sph.Simulation.getCurrent(), sph.TimeManager.getCurrent()
    fluid = simulation.getFluidModel(0)
    if (count := fluid.numActiveParticles()) != len(points):
        raise CaseError(f"SPlisHSPlasH made {count} particles, and Spume {len(points)}")
    np.asarray(fluid.getFieldBuffer("position"))[:count] = points

    steps, start = 0, time.perf_counter()
    while clock.getTime() + clock.getTimeStepSize() / 2 < span:
        base.timeStepNoGUI()
        steps += 1
    wall = time.perf_counter() - start

    position, velocity = (np.array(fluid.getFieldBuffer(f), float)[:count] for f in ("position", "velocity"))
    tank, margin = scene["solids"][0]["box"], 1.2 * simulation.getParticleRadius()
    inside = np.all((position + margin > tank["min"]) & (position - margin < tank["max"]), axis=1)
    energy = fluid.getMass(0) * np.sum(velocity**2) / 2
    support = simulation.getSupportRadius() / scene["spacing"]
    return Row(count, support, steps, wall / clock.getTime(), count * steps / wall, energy, np.sum(~inside))


def compare(options: argparse.Namespace, folder: Path) -> dict[str, Row]:
    flags = ["--backend", "cpu", "--precision", "fp32", "--threads", str(options.threads), "--quiet"]
    runner = Runner(options.program.resolve(), flags, [f"spacing={options.spacing}"])
    brief = ["time.end=1e-4", "output.probes_every=1e-4", "output.frames_every=1e-4"]
    first = runner.run("marin.yaml", brief, folder / "first")
    points = next(first.frames())["points"]
    points = points[: len(points) // 4 * 4]  # SPlisHSPlasH allocates them in fours
    scene = import_module("yaml").safe_load((first.folder / "scene.yaml").read_text(encoding="utf-8"))
    rows = {"Spume delta-SPH": time_spume(runner, scene, options.span, folder / "timed")}
    os.environ["OMP_NUM_THREADS"] = str(options.threads)
    for method in METHODS:
        path = write_scene(scene, points, method, options.cfl, options.span, folder)
        with ProcessPoolExecutor(1) as pool:
            row = pool.submit(time_splash, path, scene, points, options.span).result()
        rows[f"SPlisHSPlasH {method}"] = row
    return rows


def report(rows: dict[str, Row]) -> bool:
    print("| Code | Particles | Support, spacings | Neighbours | Steps | Wall s / simulated s ", end="")
    print("| M particle-steps / s | Kinetic energy, J | Escaped |\n" + "|---" * 9 + "|")
    for name, row in rows.items():
        print(
            f"| {name} | {row.particles:,} | {row.support:.1f} | {4 / 3 * math.pi * row.support**3:.0f} "
            f"| {row.steps} | {row.cost:.1f} | {row.rate / 1e6:.2f} | {row.energy:.4g} | {row.escaped} |"
        )
    spume = next(iter(rows.values()))
    sound = all(row.escaped == 0 and 2 / 3 < row.energy / spume.energy < 3 / 2 for row in rows.values())
    print("\nAll stay in the tank, with kinetic energy within 1.5 times Spume's:", "yes" if sound else "NO")
    return sound


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--program", type=Path, default=ROOT / "build/spume", help="default: build/spume")
    add("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all")
    add("--span", type=float, default=0.05, help="simulated seconds (default: 0.05)")
    add("--spacing", type=float, default=0.02, help="metres (default: 0.02)")
    # At spacing 0.06, 1.2 lasts through the impact and the splash; at 1.5 the fluid gains energy.
    add("--cfl", type=float, default=1.2, help="WCSPH's step, in spacings / sound speed (default: 1.2)")
    options = parser.parse_args()
    if not all(0 < x < math.inf for x in (options.threads, options.span, options.spacing, options.cfl)):
        parser.error("each number must be positive")
    library = util.find_spec("pysplishsplash")
    if not (library and library.origin and util.find_spec("yaml")):
        sys.exit(f"error: a package is missing; run {INSTALL}")
    # It has no flag to ask, but only an AVX build has this class.
    avx = "with" if b"CubicKernel_AVX" in Path(library.origin).read_bytes() else "without"
    print(f"pySPlisHSPlasH {metadata.version('pysplishsplash')}, built {avx} AVX")
    print(f"threads: {options.threads}, span: {options.span:g} s\n", flush=True)
    try:
        with tempfile.TemporaryDirectory() as folder:
            return 0 if report(compare(options, Path(folder))) else 1
    except CaseError as error:
        sys.exit(f"error: {error}")
    except (ImportError, OSError) as error:
        sys.exit(f"error: {error}; run {INSTALL}")


if __name__ == "__main__":
    sys.exit(main())
