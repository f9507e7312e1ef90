"""Frames, as VTK and meshio read them."""

from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest
from program import FinishedRun, Target, read_columns, read_summary, settings, spume
from pytest import approx
from scenes import DENSITY, DEPTH, FRAME_TIMES, GRAVITY, PARTICLES, SPACING
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import VTK_VERTEX
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

Frame = dict[str, np.ndarray]
Reader = Callable[[Path], Frame]


def read_with_vtk(path: Path) -> Frame:
    reader = vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    reader.Update()
    grid = reader.GetOutput()
    cell_types = [grid.GetCellType(cell) for cell in range(grid.GetNumberOfCells())]
    assert cell_types == [VTK_VERTEX] * grid.GetNumberOfPoints()
    data = grid.GetPointData()
    arrays = {data.GetArrayName(index): data.GetArray(index) for index in range(data.GetNumberOfArrays())}
    arrays["points"] = grid.GetPoints().GetData()
    return {name: vtk_to_numpy(array).copy() for name, array in arrays.items()}


def read_with_meshio(path: Path) -> Frame:
    mesh = meshio.read(path)
    assert mesh.cells_dict["vertex"].ravel().tolist() == list(range(len(mesh.points)))
    return {"points": mesh.points, **mesh.point_data}


either_reader = pytest.mark.parametrize("read", [read_with_vtk, read_with_meshio], ids=["vtk", "meshio"])


def listed_frames(folder: Path) -> dict[float, Path]:
    entries = ElementTree.parse(folder / "fluid.pvd").findall("Collection/DataSet")
    return {float(entry.attrib["timestep"]): folder / entry.attrib["file"] for entry in entries}


def test_collection_lists_every_frame_with_its_time(run: FinishedRun) -> None:
    frames = listed_frames(run.folder)
    assert list(frames) == FRAME_TIMES
    assert list(frames.values()) == sorted(run.folder.glob("frames/fluid_*"))


@either_reader
def test_every_frame_has_each_particle_once_in_the_runs_precision(run: FinishedRun, read: Reader) -> None:
    count = PARTICLES[run.dimensions]
    real = {"fp32": "float32", "fp64": "float64"}[run.target.precision]
    for path in listed_frames(run.folder).values():
        frame = read(path)
        assert {name: (array.dtype.name, array.shape) for name, array in frame.items()} == {
            "points": (real, (count, 3)),
            "velocity": (real, (count, 3)),
            "pressure": (real, (count,)),
            "density": (real, (count,)),
            "id": ("uint32", (count,)),
            "material": ("uint32", (count,)),
        }
        assert sorted(frame["id"]) == list(range(count))
        assert not frame["material"].any()
        assert not frame["points"][:, run.dimensions :].any()
        assert not frame["velocity"][:, run.dimensions :].any()


@either_reader
def test_first_frame_is_a_hydrostatic_lattice_at_rest(run: FinishedRun, read: Reader) -> None:
    frame = read(listed_frames(run.folder)[0])
    layers = frame["points"][:, : run.dimensions] / SPACING - 0.5
    depth = DEPTH - frame["points"][:, run.dimensions - 1]
    assert layers == approx(layers.round(), abs=1e-4)
    assert len(np.unique(layers.round(), axis=0)) == PARTICLES[run.dimensions]
    assert frame["pressure"] == approx(DENSITY * GRAVITY * depth, rel=1e-3)
    assert frame["density"] == approx(DENSITY, rel=0.01)
    assert not frame["velocity"].any()


@either_reader
def test_last_frame_agrees_with_the_tables(run: FinishedRun, read: Reader) -> None:
    frame = read(listed_frames(run.folder)[FRAME_TIMES[-1]])
    totals = read_columns(run.folder / "totals.csv")
    probes = read_columns(run.folder / "probes.csv")
    speed = np.linalg.norm(frame["velocity"], axis=1)
    assert speed.max() == approx(totals["max_speed"][-1], rel=1e-5)
    assert totals["mass"][-1] * np.mean(speed**2) / 2 == approx(totals["kinetic_energy"][-1], rel=1e-5)
    assert np.abs(frame["density"] / DENSITY - 1).max() == approx(totals["max_density_error"][-1], rel=1e-3)
    assert frame["points"][:, 0].max() + SPACING / 2 == approx(probes["tip"][-1], rel=1e-5)


def test_ids_follow_particles_as_they_are_sorted_anew(scene: Path, out: Path, target: Target) -> None:
    # In free flight every particle moves alike, here across a cell and a half.
    flight = settings("solids=[]", "gravity=[0, 0, 0]", "fluids.0.velocity=[4, 0, 2]")
    spume("run", scene, *target.options, *flight)
    first, *_, last = map(read_with_meshio, listed_frames(out).values())
    start, end = (frame["points"][frame["id"].argsort()] for frame in (first, last))
    assert np.abs(end - start - FRAME_TIMES[-1] * np.array([4, 0, 2])).max() < 1e-3 * SPACING


def test_diverged_run_leaves_readable_frames(scene: Path, out: Path, target: Target) -> None:
    unstable = settings("time={end: 1, cfl: 5}", "output={probes_every: 0.005, frames_every: 0.005}")
    spume("run", scene, *target.options, *unstable, code=4)
    frames = listed_frames(out)
    assert 0 < max(frames) <= read_summary(out)["simulated_seconds"]
    assert list(frames.values()) == sorted(out.glob("frames/fluid_*"))
    for read in (read_with_vtk, read_with_meshio):
        last = read(frames[max(frames)])
        assert len(last["points"]) == PARTICLES[3]
        assert all(np.isfinite(array).all() for array in last.values())
