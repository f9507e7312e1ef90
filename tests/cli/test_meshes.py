"""Mesh files, as CAD programs write them and as they get damaged."""

import struct
from pathlib import Path

import meshio
import numpy as np
import pytest
from program import read_columns, rows_of, settings, spume
from pytest import approx

# A wedge of 100 by 80 by 60 mm, and so of 0.24 litres.
CORNERS = np.array([[0, 0, 0], [100, 0, 0], [100, 0, 60], [0, 80, 0], [100, 80, 0], [100, 80, 60]], float)
FACES = [[0, 1, 2], [3, 5, 4], [0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2], [0, 2, 5], [0, 5, 3]]


def binary_stl(header=b"wedge"):
    facets = (struct.pack("<12fH", 0, 0, 0, *CORNERS[face].ravel(), 0) for face in FACES)
    return header.ljust(80) + struct.pack("<I", len(FACES)) + b"".join(facets)


def text_stl():
    loops = ("".join("  vertex {:e} {:e} {:e}\n".format(*at) for at in CORNERS[face]) for face in FACES)
    facets = "".join(f"facet normal 0 0 0\n outer loop\n{loop} endloop\nendfacet\n" for loop in loops)
    return f"solid wedge\n{facets}endsolid wedge\n".encode()


def obj(corners=CORNERS, faces=FACES, first=1):
    lines = ["v {} {} {}".format(*corner) for corner in corners]
    lines += ["f " + " ".join(str(first + corner) for corner in face) for face in faces]
    return "\n".join(lines).encode() + b"\n"


def check(scene, name, content, keys="scale: 0.001, translate: [0.25, 0.02, 0]", *more, code=0):
    if content is not None:
        Path(name).write_bytes(content)
    return spume(
        "check", scene, *settings(f"solids.1={{mesh: {{file: '{name}', {keys}}}}}", *more), code=code
    )


GOOD = {
    "binary.stl": binary_stl(),
    "header says solid.STL": binary_stl(b"solid wedge"),
    "padded.stl": binary_stl() + b"\0\0",
    "text.stl": text_stl(),
    "windows.stl": b"\xef\xbb\xbf" + text_stl().upper().replace(b"\n", b"\r\n"),
    "plain.obj": obj(),
    "négatif.obj": obj(first=-len(CORNERS)),
    "quads.OBJ": b"mtllib missing.mtl\nusemtl steel\n"
    + obj(faces=[*FACES[:2], [0, 3, 4, 1], [1, 4, 5, 2], [0, 2, 5, 3]]).replace(b"\n", b"\r\n").strip(),
}


@pytest.mark.parametrize("name", GOOD)
def test_every_form_gives_the_same_bounds_and_volume(scene, name):
    result = check(scene, name, GOOD[name])
    assert f"{name}: 8 triangles, 0 open edges" in result.stdout
    assert "(0.2500, 0.0200, 0.0000) to (0.3500, 0.1000, 0.0600) m" in result.stdout
    assert "0.00024 m3" in result.stdout
    assert result.stderr == ""


BAD = {
    "missing.stl": (None, "No such file"),
    "empty.stl": (b"", "empty"),
    "short binary.stl": (binary_stl()[:-30], "7 of the 8 triangles"),
    "short header.stl": (binary_stl(b"\0")[:50], "cut off"),
    "short text.stl": (text_stl()[:-200], "cut off"),
    "short.obj": (obj()[:-3], "cut off"),
    "few faces.obj": (obj(faces=FACES[:1]), "3 of its 6 vertices belong to no face"),
    "points.obj": (obj(faces=[]), "no triangles"),
    "wrong index.obj": (obj(first=5), "damaged"),
    "not a number.obj": (obj(CORNERS * [1, 1, np.nan]), "finite"),
    "page.stl": (b"<html>Not found</html>", "no STL file"),
    "part.step": (b"ISO-10303-21;", ".stl and .obj"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_file_is_named_with_the_cause(scene, name):
    content, cause = BAD[name]
    message = check(scene, name, content, code=2).stderr
    assert name in message
    assert cause in message.replace(name, "")


def test_millimetres_are_refused_with_the_scale_to_give(scene):
    assert "scale: 0.001" in check(scene, "wedge.obj", obj(), "translate: [0, 0, 0]", code=2).stderr


def test_small_part_in_millimetres_is_refused_too(scene):
    assert "scale: 0.001" in check(scene, "wedge.obj", obj(CORNERS / 40), "rotate: [0, 0, 0]", code=2).stderr


def test_mesh_is_scaled_then_turned_about_x_y_and_z_then_moved(scene):
    keys = "scale: 0.001, rotate: [90, 0, 90], translate: [0.25, 0.01, 0.01]"
    assert (
        "(0.2500, 0.0100, 0.0100) to (0.3100, 0.1100, 0.0900) m"
        in check(scene, "wedge.obj", obj(), keys).stdout
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (obj(CORNERS * [1, 0.1, 1]), "thinner than the spacing"),
        (obj(faces=FACES[-2:]), "an open sheet"),
        (obj(faces=FACES[1:]), "1 small hole"),
    ],
    ids=["thin", "sheet", "hole"],
)
def test_check_warns(scene, content, words):
    assert words in check(scene, "wedge.obj", content).stderr


def test_mesh_is_a_container_and_a_fluid(scene, out):
    Path("wedge.obj").write_bytes(obj())
    upturned = "mesh: {file: wedge.obj, scale: 0.004, rotate: [180, 0, 0]}"
    changes = [f"fluids=[{{{upturned}}}]", f"solids=[{{{upturned}, container: true}}]", "probes=[]"]
    spume("run", scene, *settings(*changes, "time.end=0.2", "output={frames_every: 0.2}"))
    masses = read_columns(out / "totals.csv")["mass"]
    assert masses[-1] == masses[0] == approx(0.24 * 4**3, rel=0.1)
    x, y, z = meshio.read(out / "frames/fluid_00001.vtu").points.T
    assert np.all((x < 0.4) & (y > -0.32) & (y < 0) & (z < 0) & (z > -0.6 * x))


@pytest.mark.parametrize(
    ("name", "spacing", "volume"),
    [
        ("20mm-xyz-cube.stl", 1, "7938.68 m3"),
        ("angle_block.STL", 0.1, "1.14552 m3"),
        ("negative_indices.obj", 0.1, "8 m3"),
        ("teapot.stl", 2, "none: it is not watertight"),
    ],
)
def test_meshes_of_trimesh(request, name, spacing, volume):
    if not (reference := request.config.getoption("--reference")):
        pytest.skip("needs --reference, with a folder that holds meshes/")
    path = request.config.invocation_params.dir / reference / "meshes" / name
    Path("scene.yaml").write_text(
        f"{{spacing: {spacing}, time: {{end: 1}}, solids: [mesh: {{file: '{path}', scale: 1}}],"
        f" fluids: [sphere: {{center: [0, 0, {50 * spacing}], radius: {2 * spacing}}}]}}"
    )
    assert rows_of(spume("check", "scene.yaml", "--backend", "cpu").stdout)["volume"] == volume
