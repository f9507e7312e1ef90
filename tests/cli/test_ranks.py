"""One run over several ranks gives what one rank does."""

import re
from pathlib import Path

import meshio
import numpy as np
import pytest
import spume as package
from launch import assert_agree, by_id, run_on
from program import read_columns, read_results, read_summary, settings
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOHDF import vtkHDFReader
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader

DAM_BREAK = """
dimensions: 2
spacing: 0.01
time: {end: 0.1}
fluids: [{box: {min: [0, 0], max: [0.3, 0.2]}}]
solids: [{name: tank, box: {min: [0, 0], max: [0.6, 0.4]}, container: true}]
probes: [{name: level, height: 0.15}, {name: floor, pressure: [0.15, 0]}, {name: load, force: tank}]
output: {probes_every: 0.01, frames_every: 0.05}
compute: {backend: cpu, precision: fp64}
"""
BOX = "solids.1={name: box, box: {min: [0.1, 0.17], max: [0.2, 0.23]}, floating: {density: 500}}"
IMPLICIT = ["solver.pressure=implicit", "time.max_step=0.001"]

# Each is a few changes to that, and takes 100 steps or more.
CASES = {
    "plain": [
        "probes.3={name: top, max_pressure: tank}",
        "probes.4={name: tip, front: [1, 0]}",
        "probes.5={name: surface, elevation: 0.15}",
    ],
    "multigrid": [*IMPLICIT, "solver.preconditioner=multigrid", BOX],
    "thick": [*IMPLICIT, "materials.water.kinematic_viscosity=0.01", "solver.viscosity=implicit"],
    "moored": [
        BOX,
        "links=[{name: tie, body: box, line: {point: [0.15, 0.17], anchor: [0.02, 0], length: 0.22, "
        "diameter: 0.003, mass_per_length: 0.05, axial_stiffness: 100}}]",
        "probes.3={name: pull, link: tie}",
    ],
    "packed round a rough post": [
        "solids.1={sphere: {center: [0.15, 0.1], radius: 0.043}, roughness: 0.002}",
        "fluids.1={polygon: [[0, 0.19], [0.3, 0.19], [0, 0.27]], temperature: 320}",
    ],
    "packed across a periodic seam": [
        "domain={periodic: [x]}",
        "fluids.0.box.max=[0.6, 0.06]",
        "solids.1={polygon: [[0, 0], [0.6, 0], [0.6, 0.013], [0.3, 0.034], [0, 0.013]]}",
    ],
    "thin plate": ["solids.1={box: {min: [0.08, 0.095], max: [0.22, 0.1], rotate: 20}}"],
    "inlet, pump and reservoir": [
        "fluids.0.box.max=[0.6, 0.1]",
        "inlets=[{center: [0, 0.05], direction: [1, 0], size: 0.1, speed: 0.3}, "
        "{center: [0.3, 0], direction: [0, 1], size: 0.1, discharge: -0.05}]",
        "outlets=[{center: [0.6, 0.1], direction: [1, 0], size: 0.2, level: 0.14}]",
    ],
    "sealed and vented": [
        *IMPLICIT,
        "fluids=[{box: {min: [0, 0], max: [0.6, 0.1]}}, {box: {min: [0, 0.15], max: [0.5, 0.2]}}]",
        "solids.1={box: {min: [0, 0.1], max: [0.6, 0.15]}, surface_velocity: [0.2, 0]}",
    ],
    "a drop in oil in air": [
        "gravity=[0, 0]",
        "time.max_step=0.001",
        "materials={water: {surface_tension: 7}, oil: {density: 800, surface_tension: 3}}",
        "fluids=[{box: {min: [0.1, 0.1], max: [0.42, 0.3]}, material: oil}, "
        "{sphere: {center: [0.253, 0.2], radius: 0.05}, material: water}]",
        "probes=[{name: inner, pressure: [0.25, 0.2]}]",
    ],
    "periodic in 3D": [
        "dimensions=3",
        "spacing=0.025",
        "time.max_step=0.001",
        "gravity=[0, 0, 0]",
        "domain={min: [0, 0, 0], max: [0.4, 0.3, 0.2], periodic: [x, y, z]}",
        "fluids=[{box: {min: [0, 0, 0], max: [0.4, 0.3, 0.2]}, "
        "velocity: ['0.5 + sin(2*pi*y/0.3)', 'cos(2*pi*x/0.4)', 0.3]}]",
        "solids=[]",
        "probes=[{name: flow, velocity: [0.01, 0.01, 0.01]}]",
        "spectra=[{name: eddies, field: velocity, grid: 8, every: 0.05}]",
    ],
}


@pytest.fixture(autouse=True)
def dam_break():
    Path("scene.yaml").write_text(DAM_BREAK)


@pytest.mark.parametrize("case", CASES)
def test_ranks_agree_with_one(case):
    ranks = 2 + list(CASES).index(case) % 3
    run_on(1, "one", *settings(*CASES[case]))
    run_on(ranks, "many", *settings(*CASES[case]))
    one, many = read_summary(Path("one")), read_summary(Path("many"))
    assert (one["ranks"], many["ranks"]) == (1, ranks)
    assert many["steps"] == one["steps"] >= 100 and many["particles"] == one["particles"]
    assert_agree("one", "many")
    for table in Path("one").glob("spectra/*.csv"):
        theirs = read_columns("many" / table.relative_to("one"))
        assert np.allclose(theirs["energy"], read_columns(table)["energy"], 1e-9, 1e-15)
    for file in Path("one").glob("frames/solids_00002.vtu"):
        ours, theirs = (meshio.read(each).point_data for each in (file, "many" / file.relative_to("one")))
        assert all(np.allclose(ours[name], theirs[name], 1e-7, 1e-7) for name in ours)


def test_every_backend_shares_a_run(target):
    changes = [*target.options, *settings(BOX, "time.end=0.02")]
    run_on(1, "one", *changes)
    run_on(2, "two", *changes)
    assert_agree("one", "two", 1e-9 if target.precision == "fp64" else 1e-3)


def test_the_shares_follow_the_fluid_and_a_run_repeats_through_a_resume():
    # In that time, nearly all of the fluid would leave the first subdomains.
    changes = settings(
        "compute.precision=fp32", "solver.sound_speed=20", "domain={min: [0, 0], max: [0.6, 0.4]}"
    )
    run_on(4, "whole", *changes, "--set", "time.end=0.6")
    run_on(4, "halves", *changes, "--set", "time.end=0.3")
    run_on(4, "halves", *changes, "--set", "time.end=0.6", "--resume")
    assert 1 < read_summary(Path("whole"))["sharing"]["imbalance"] < 1.15
    whole, halves = (read_results(Path(folder)) for folder in ("whole", "halves"))
    assert whole == halves and "frames/fluid_00012_00003.vtu" in whole


def test_a_resumed_run_tells_of_a_lost_piece():
    run_on(2, "many", "--set", "time.end=0.05")
    Path("many/frames/fluid_00001_00001.vtu").unlink()
    assert "missing or empty" in run_on(2, "many", "--resume").stderr


@pytest.mark.parametrize("form", ["vtu", "vtkhdf"])
def test_a_run_goes_on_with_any_number_of_ranks(form):
    changes = settings(
        *CASES["inlet, pump and reservoir"], BOX, f"output.format={form}", "output.frames_every=0.02"
    )
    for ranks, end in ((3, 0.02), (1, 0.04), (2, 0.06), (3, 0.08)):
        for count, folder in ((1, "one"), (ranks, "many")):
            run_on(count, folder, *changes, "--set", f"time.end={end}", "--resume")
    assert_agree("one", "many")
    assert len(package.open("many").frames) == 5
    assert len(list(Path("many/checkpoints").iterdir())) == 2 + 3

    if form == "vtu":
        reader = vtkXMLPUnstructuredGridReader()
        reader.SetFileName(
            re.findall('file="(.*?)"', Path("many/fluid.pvd").read_text())[-1].replace("f", "many/f", 1)
        )
        reader.Update()
    else:
        reader = vtkHDFReader()
        reader.SetFileName("many/fluid.vtkhdf")
        reader.UpdateTimeStep(0.08)
    data = reader.GetOutputDataObject(0)
    parts = [data.GetPartition(index) for index in range(3)] if data.IsA("vtkPartitionedDataSet") else [data]
    assert sum(part.GetNumberOfCells() for part in parts) == len(package.open("many").frames[-1]["id"])
    for name, array in by_id(package.open("many").frames[-1]).items():
        if name == "position":
            continue
        ids, values = (
            np.concatenate([vtk_to_numpy(part.GetPointData().GetArray(each)) for part in parts])
            for each in ("id", name)
        )
        assert np.array_equal(values[np.argsort(ids)], array)

    run_on(1, "many", "--overwrite", *settings("time.end=0.001", "output.frames_every=0"))
    assert not Path("many/frames").exists() and not Path("many/checkpoints").exists()
