"""All frames in one file, which VTK and Spume read as they do the separate ones."""

from pathlib import Path

import meshio
import numpy as np
import pytest
import spume as package
from program import PROGRAM, execute, read_files, settings, spume, started, wait_for
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline
from vtkmodules.vtkIOHDF import vtkHDFReader

# The number of particles grows, and they have a temperature.
POURING = """
dimensions: 2
spacing: 0.02
time: {end: 0.2}
fluids: [{box: {min: [0, 0], max: [0.4, 0.2]}, temperature: 300}]
solids: [{box: {min: [0, 0], max: [1, 1]}, container: true}]
inlets: [{center: [0.8, 0.5], direction: [0, -1], size: 0.1, discharge: 0.1}]
output: {frames_every: 0.05, pictures: 0, wall_loads: false}
compute: {backend: cpu}
"""
ONE_FILE = settings("output.format=vtkhdf")


@pytest.fixture(autouse=True)
def pouring():
    Path("pouring.yaml").write_text(POURING)


def frames_by_vtk(folder):
    reader = vtkHDFReader()
    reader.SetFileName(f"{folder}/fluid.vtkhdf")
    reader.UpdateInformation()
    for time in reader.GetOutputInformation(0).Get(vtkStreamingDemandDrivenPipeline.TIME_STEPS()):
        reader.UpdateTimeStep(time)
        grid = reader.GetOutputDataObject(0)
        last = grid.GetNumberOfPoints() - 1
        assert (grid.GetNumberOfCells(), grid.GetCell(last).GetPointId(0)) == (last + 1, last)
        data = grid.GetPointData()
        arrays = {data.GetArrayName(index): data.GetArray(index) for index in range(data.GetNumberOfArrays())}
        arrays["position"] = grid.GetPoints().GetData()
        yield time, {name: vtk_to_numpy(array).copy() for name, array in arrays.items()}


def assert_same_frames(folder, plain):
    files = sorted(Path(plain).glob("frames/fluid_*.vtu"))
    for (time, by_vtk), own, file in zip(
        frames_by_vtk(folder), package.open(folder).frames, files, strict=True
    ):
        frame = meshio.read(file)
        expected = frame.point_data | {"position": frame.points}
        assert own.time == time and set(by_vtk) == set(own) == set(expected)
        for name, array in expected.items():
            assert by_vtk[name].dtype == array.dtype
            assert np.array_equal(by_vtk[name], array) and np.array_equal(own[name], array)


@pytest.mark.usefixtures("vulkan")
@pytest.mark.parametrize("precision", ["fp32", "fp64"])
def test_it_holds_the_same_frames(precision):
    Path("probes.yaml").write_text("probes: [{name: depth, height: 0.1}]")
    for folder, options in (("one", ONE_FILE), ("many", [])):
        spume("run", "pouring.yaml", "--precision", precision, "--out", folder, *options)
        spume("render", folder, "--size", "64x48", "--out", f"{folder}_film")
    assert not list(Path("one").rglob("fluid*.vtu")) and not Path("one/fluid.pvd").exists()
    assert_same_frames("one", "many")
    assert spume("measure", "one", "probes.yaml").stdout == spume("measure", "many", "probes.yaml").stdout
    assert read_files(Path("one_film")) == read_files(Path("many_film"))

    spume("run", "pouring.yaml", "--out", "one", "--overwrite")
    assert not Path("one/fluid.vtkhdf").exists()


def test_a_killed_run_resumes_and_loses_no_frame():
    options = settings("time.end=1", "output.frames_every=0.01", "output.checkpoint_every=0.1")
    with started("run", "pouring.yaml", "--out", "killed", *ONE_FILE, *options) as process:
        wait_for(Path("killed/checkpoint.earlier.spume").exists)
        process.kill()
    assert len(list(frames_by_vtk("killed"))) >= 20
    spume("run", "pouring.yaml", "--out", "killed", "--resume", *ONE_FILE, *options)
    spume("run", "pouring.yaml", "--out", "whole", *options)
    assert_same_frames("killed", "whole")


def test_no_room_for_a_frame_spoils_none_of_the_others():
    options = settings("time.end=0.5", "output.frames_every=0.01", "output.checkpoint_every=0.05")
    command = ["run", "pouring.yaml", "--out", "full", *ONE_FILE, *options]
    failure = execute(["prlimit", "--fsize=500000", PROGRAM, *command], code=1).stderr
    assert "fluid.vtkhdf: File too large" in failure
    assert 5 < len(list(frames_by_vtk("full"))) < 50
    spume(*command, "--resume")
    spume("run", "pouring.yaml", "--out", "whole", *options)
    assert_same_frames("full", "whole")


def test_a_damaged_file_is_named():
    spume("run", "pouring.yaml", "--out", "run", *ONE_FILE)
    file = Path("run/fluid.vtkhdf")
    file.write_bytes(file.read_bytes()[:5000])
    assert "fluid.vtkhdf: the file is damaged" in spume("render", "run", code=2).stderr
