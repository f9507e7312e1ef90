"""The output in ParaView and splashsurf, by the commands of docs/output.md. test_frames.py has meshio.

ParaView is too large to install for the suite, so its tests run only where pvpython is on the PATH.
"""

import json
import shutil
import sys
from collections import Counter
from pathlib import Path

import meshio
import numpy as np
import pytest
from program import ROOT, execute, read_columns, read_summary, settings, spume
from pytest import approx
from test_manual import arguments_in, blocks_of

SPACING = 0.015
TIMES = [0, 0.005, 0.01]
SPLASHSURF = Path(sys.executable).with_name("pysplashsurf")

needs_splashsurf = pytest.mark.skipif(not SPLASHSURF.exists(), reason="this Python has no pysplashsurf")
needs_paraview = pytest.mark.skipif(not shutil.which("pvpython"), reason="pvpython is not on the PATH")


@pytest.fixture(params=["fp32", "fp64"])
def dam_break(request):
    brief = settings(
        f"time.end={TIMES[-1]}", "output={probes_every: 0.005, frames_every: 0.005, pictures: 0}"
    )
    spume("run", ROOT / "configs/dam_break.yaml", "--backend", "cpu", "--precision", request.param, *brief)
    return Path("out/dam_break")


@needs_splashsurf
def test_splashsurf_wraps_each_frame_in_a_closed_surface_of_its_volume(dam_break):
    execute([SPLASHSURF, *arguments_in("output.md", "pysplashsurf")])

    volume = read_summary(dam_break)["particles"]["fluid"] * SPACING**3
    surfaces = [meshio.read(path) for path in sorted(Path("surfaces").iterdir())]
    assert len(surfaces) == len(TIMES)
    for surface in surfaces:
        triangles = surface.cells_dict["triangle"]
        edges = Counter(zip(triangles.flat, np.roll(triangles, 1, axis=1).flat, strict=True))
        assert all(edges[end, start] == count for (start, end), count in edges.items())
        assert np.linalg.det(surface.points[triangles].astype(float)).sum() / 6 == approx(volume, rel=0.01)
    assert not surfaces[0].point_data["velocity_x"].any()
    assert surfaces[-1].point_data["velocity_x"].max() > 0.1


@needs_paraview
def test_paraview_finds_the_times_and_speeds_of_the_table(dam_break):
    for block in blocks_of(ROOT / "docs/output.md"):
        if block.file:
            block.write()
    printed = execute(["pvpython", *arguments_in("output.md", "pvpython")]).stdout

    times, speeds = np.loadtxt(printed.splitlines(), unpack=True)
    assert times.tolist() == TIMES
    assert speeds == approx(read_columns(dam_break / "totals.csv")["max_speed"], rel=1e-5)


@needs_paraview
def test_paraview_integrates_the_pressure_map_to_the_waters_weight(scene, out):
    spume("run", scene)
    Path("floor.py").write_text(f"""\
from paraview.simple import Clip, IntegrateVariables, OpenDataFile
floor = Clip(OpenDataFile("{out}/solids.pvd"), ClipType="Plane")
floor.ClipType.Origin, floor.ClipType.Normal = [0, 0, 1e-5], [0, 0, 1]
total = IntegrateVariables(floor)
total.UpdatePipeline(0)
print(total.PointData["pressure"].GetRange()[0])
""")
    # A sensor feels water that is up to a kernel away, so the column's edge is blurred outwards.
    assert 1 < float(execute(["pvpython", "floor.py"]).stdout) / (9810 * 0.16 * 0.12 * 0.2) < 1.15


@needs_paraview
def test_paraview_follows_a_moving_solid(scene, out):
    gate = "{box: {min: [0.3, 0, 0], max: [0.34, 0.12, 0.2]}, motion: {translation: [0, 0, 2*t]}}"
    spume("run", scene, *settings(f"solids.1={gate}"))
    Path("gate.py").write_text(f"""\
from paraview.simple import OpenDataFile, Threshold
solids = OpenDataFile("{out}/solids.pvd")
gate = Threshold(solids, Scalars=["POINTS", "solid"], LowerThreshold=1, UpperThreshold=1)
bottoms = []
for time in solids.TimestepValues:
    gate.UpdatePipeline(time)
    bottoms.append(gate.GetDataInformation().GetBounds()[4])
print(bottoms)
""")
    assert json.loads(execute(["pvpython", "gate.py"]).stdout) == approx([0, 0.02, 0.04], abs=1e-6)
