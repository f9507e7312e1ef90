"""Mesh files, as CAD programs write them and as they get damaged."""

import re
import shutil
import struct
from pathlib import Path
from typing import NamedTuple

import meshio
import numpy as np
import pytest
from mesh_formats import (
    CORNERS,
    FACES,
    POLYGONS,
    assembly,
    binary_stl,
    glb,
    gltf,
    gltf_parts,
    mesh_object,
    model,
    obj,
    ply,
    text_stl,
    three_mf,
)
from program import but_for_resolution, read_columns, rows_of, settings, spume, spume_in_a_gigabyte
from pytest import approx


class Measures(NamedTuple):
    bounds_in_mm: list[float]
    litres: float


WEDGE = (approx([0, 0, 0, 100, 80, 60]), approx(0.24))


def check(scene, name, content, keys="scale: 0.001, translate: [0.25, 0.02, 0]", *more, code=0):
    if content is not None:
        Path(name).write_bytes(content)
    return spume(
        "check", scene, *settings(f"solids.1={{mesh: {{file: '{name}', {keys}}}}}", *more), code=code
    )


def measure(name, content, keys="scale: 0.001", code=0):
    """Of a mesh that is the scene's only shape. A refusal gives its message."""
    Path(name).write_bytes(content)
    Path("alone.yaml").write_text(
        f"{{spacing: 0.01, time: {{end: 1}}, fluids: [mesh: {{file: '{name}', {keys}}}]}}"
    )
    result = spume_in_a_gigabyte("check", "alone.yaml", code=code)
    if code:
        return result.stderr
    rows = rows_of(result.stdout)
    assert rows["mesh"].endswith(" 0 open edges")
    bounds = [1000 * float(number) for number in re.findall(r"-?[\d.]+", rows["bounds"])]
    return Measures(bounds, 1000 * float(rows["volume"].split()[0]))


GOOD = {
    "binary.stl": binary_stl(),
    "header says solid.STL": binary_stl(b"solid wedge"),
    "padded.stl": binary_stl() + b"\0\0",
    "text.stl": text_stl(),
    "windows.stl": b"\xef\xbb\xbf" + text_stl().upper().replace(b"\n", b"\r\n"),
    "plain.obj": obj(),
    "négatif.obj": obj(first=-len(CORNERS)),
    "quads.OBJ": b"mtllib missing.mtl\nusemtl steel\n" + obj(faces=POLYGONS).replace(b"\n", b"\r\n").strip(),
    "no normals.stl": text_stl().replace(b"normal 0 0 0", b"normal -nan(ind) -nan(ind) 1.#QNAN"),
    "odd name.stl": text_stl().replace(b"wedge", b"vertex of a solid facet"),
    "one line.stl": text_stl().replace(b"\n", b" "),
    "decimal commas.stl": text_stl().replace(b".", b","),
    "bare points.obj": obj(CORNERS / 1000, vertex="v {}e3 {}e3 {}e3").replace(b" 0.", b" ."),
    "indented.obj": b" \t" + obj().replace(b"\n", b" # a comment \\\n  "),
    "continued.obj": obj(vertex="v {} \\\n{} \\ \r\n {}", index="\\\n{}"),
    "old Mac.obj": obj().replace(b"\n", b"\r"),
    "slashes.obj": obj(index="{}//"),
    "slash.obj": obj(index="{}/"),
    "rgb.obj": obj(vertex="v {} {} {} 1 .5 0"),
    "rgba.obj": obj(vertex="v {} {} {} 1 .5 0 .5"),
    "weights.obj": obj(vertex="v {} {} {} 2"),
    "no vt.obj": obj(index="{0}/{0}/{0}"),
    "short vt.obj": b"vt 0.5\nvt\n" + obj(index="{0}/{0}"),
    "stray vertex.obj": obj() + b"v 1e9 nan 0\n",
    "text.ply": ply(),
    "windows.ply": ply().replace(b"\n", b"\r\n"),
    "little.ply": ply("binary_little_endian"),
    "big.ply": ply("binary_big_endian", "double"),
    "unended.ply": ply().strip(),
    "starts like a line end.ply": ply("binary_little_endian").replace(b"end_header\n\xff", b"end_header\n\n"),
    "wires.obj": obj() + b"v 0 0 0\nl 1 -1\np 7\n",
    "decimal commas.obj": obj(CORNERS / 1000, vertex="v {}e3 {}e3 {}e3").replace(b".", b","),
    "scaled.3mf": three_mf(),
}


@pytest.mark.parametrize("name", GOOD)
def test_every_form_gives_the_same_bounds_and_volume(scene, name):
    result = check(scene, name, GOOD[name])
    assert f"{name}: 8 triangles, 0 open edges" in result.stdout
    assert "(0.2500, 0.0200, 0.0000) to (0.3500, 0.1000, 0.0600) m" in result.stdout
    assert "0.00024 m3" in result.stdout
    assert but_for_resolution(result.stderr) == ""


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
    "not a number.obj": (obj(CORNERS * [1, 1, np.nan]), "line 1 has 'nan' in the place of a finite number"),
    "page.stl": (b"<html>Not found</html>", "no STL file"),
    "part.step": (b"ISO-10303-21;", "only .stl, .obj, .ply, .3mf, .glb and .gltf"),
    "lost corner.stl": (text_stl().replace(b"vertex", b"ver", 1), "line 7 has 'endloop'"),
    "word.obj": (obj().replace(b"60.0", b"6O.0", 1), "line 3 has '6O.0' in the place of a number"),
    "flat.obj": (obj(vertex="v {} {}"), "line 1 lacks a number"),
    "index past 32 bits.obj": (obj(first=2**32 + 1), "line 7 has"),
    "index 0.obj": (obj(first=0), "a vertex that the file does not have"),
    "short corner.obj": (obj(index="{}/1")[:-2], "cut off"),
    "pasted.obj": (obj().replace(b"v ", "v\u00a0".encode(), 1), "line 1 has"),
    "cloud.ply": (ply(faces=[]), "not points"),
    "short text.ply": (ply()[:-30], "cut off"),
    "short binary.ply": (ply("binary_little_endian")[:-12], "cut off"),
    "short header.ply": (ply()[:60], "cut off"),
    "strips.ply": (ply().replace(b"face 5", b"tristrips 5"), "triangle strips"),
    "wrong index.ply": (ply(faces=[[0, 1, 6]]), "a vertex that the file does not have"),
    "short.3mf": (three_mf()[:-30], "cut off"),
    "no build.3mf": (three_mf(model(build="")), "no triangles"),
    "loop.3mf": (three_mf(model(assembly(1, 'objectid="1"'))), "damaged"),
    "short transform.3mf": (three_mf(model(build='<item objectid="1" transform=""/>')), "broke the reader"),
    "slicer.3mf": (
        three_mf(
            model(assembly(1, 'objectid="2" p:path="/3D/part.model"')),
            {"3D/part.model": model(mesh_object(attributes='id="2"'))},
        ),
        "slicer's project",
    ),
    "short.glb": (glb()[:-4], "cut off"),
    "short.gltf": (gltf()[:-4], "cut off"),
    "old.gltf": (gltf(asset={"version": "1.0"}), "not glTF 2.0"),
    "cloud.glb": (glb(gltf_parts(mode=0)), "not points"),
    "loop.glb": (glb(nodes=[{"mesh": 0, "children": [0]}]), "damaged"),
    "packed.glb": (glb(extensionsUsed=["KHR_mesh_quantization"]), "without compression"),
    "swarm.glb": (glb(extensionsUsed=["EXT_mesh_gpu_instancing"]), "GPU instances"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_file_is_named_with_the_cause(scene, name):
    content, cause = BAD[name]
    message = check(scene, name, content, code=2).stderr
    assert name in message
    assert cause in message.replace(name, "")


# An E, with a corner in the middle of a straight side, and an arrowhead. Each has its area in mm2.
OUTLINES = {
    "comb": (
        [
            (0, 0),
            (50, 0),
            (100, 0),
            (100, 20),
            (20, 20),
            (20, 40),
            (100, 40),
            (100, 60),
            (20, 60),
            (20, 80),
            (100, 80),
            (100, 100),
            (0, 100),
        ],
        6800,
    ),
    "dart": ([(0, 0), (50, 30), (100, 0), (50, 100)], 3500),
    "keyhole": (
        [(0, 0), (100, 0), (100, 100), (0, 100), (0, 0), (30, 30), (30, 70), (70, 70), (70, 30), (30, 30)],
        8400,
    ),
}


@pytest.mark.parametrize("name", OUTLINES)
@pytest.mark.parametrize("origin", [0, 4710000700])
def test_concave_face_is_filled_whichever_corner_comes_first(name, origin):
    outline, area = OUTLINES[name]
    count = len(outline)
    corners, faces = [], []
    for start in range(count):
        ring = [len(corners) + (start + step) % count for step in range(count)]
        corners += [(x, y, 40 * start + z) for z in (0, 20) for x, y in outline]
        faces += [ring[::-1], [corner + count for corner in ring]]
        sides = [(a, b) for a, b in zip(ring, np.roll(ring, -1), strict=True)]
        # The cut that leads to a hole is no side of the solid.
        drawn = [(corners[a], corners[b]) for a, b in sides]
        faces += [[a, b, b + count, a + count] for a, b in sides if (corners[b], corners[a]) not in drawn]
    keys = f"scale: 0.001, translate: [0, {-origin / 1000}, 0]"
    content = obj(np.add(corners, [0, origin, 0]), faces)
    assert measure("prisms.obj", content, keys).litres == approx(count * area * 20e-6)


MAP = np.array([512000.3, 4710000.7, 0])
ON_MAP = CORNERS / 1000 + MAP
FROM_MAP = "scale: 1, translate: [-512000.3, -4710000.7, 0]"
EXACT_ON_MAP = {
    "map.obj": obj(ON_MAP, POLYGONS),
    "map.stl": text_stl(ON_MAP, "vertex {:.12e} {:.12e} {:.12e}\n"),
    "unwelded.obj": obj(
        ON_MAP[FACES].reshape(-1, 3) + np.arange(24)[:, None] * 1e-9, np.arange(24).reshape(8, 3)
    ),
    "moved.glb": glb(nodes=[{"mesh": 0, "translation": [MAP[0], 0, -MAP[1]]}]),
    "moved child.glb": glb(
        nodes=[{"children": [1]}, {"mesh": 0, "matrix": [*np.eye(4)[:3].flat, MAP[0], 0, -MAP[1], 1]}]
    ),
}
COARSE_ON_MAP = {
    "binary.stl": binary_stl(corners=ON_MAP),
    "seven digits.stl": text_stl(ON_MAP),
    "printed floats.obj": obj(ON_MAP.astype("f4").astype(float)),
    "double.ply": ply("binary_little_endian", "double", ON_MAP),
    "moved.3mf": three_mf(
        model(
            mesh_object(CORNERS / 1000),
            '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 512000.3 4710000.7 0"/>',
        )
    ),
    "merged corners.obj": obj(np.round(ON_MAP)),
    "baked.glb": glb(gltf_parts(1000 * ON_MAP)),
}


@pytest.mark.parametrize("name", EXACT_ON_MAP)
def test_map_coordinates_keep_their_digits(name):
    assert measure(name, EXACT_ON_MAP[name], FROM_MAP) == WEDGE


def test_round_map_coordinates_are_not_taken_for_floats():
    content = obj(CORNERS / 40 + [512000, 4710000, 0])
    assert measure("round.obj", content, "scale: 0.04, translate: [-20480, -188400, 0]") == WEDGE


@pytest.mark.parametrize("name", COARSE_ON_MAP)
def test_floats_on_a_map_are_refused(name):
    assert "only good to 0.56 m; export it near the origin" in measure(
        name, COARSE_ON_MAP[name], FROM_MAP, code=2
    )


def test_3mf_needs_a_scale_even_if_its_size_is_plausible_in_metres():
    content = three_mf(model(mesh_object(CORNERS / 100)))
    assert "give scale: 0.001 for millimetres" in measure("wedge.3mf", content, "", code=2)
    assert measure("wedge.3mf", content, "scale: 0.1") == WEDGE


# The wedge as drawn, and one that is doubled along x, turned about z, and moved 300 mm along x.
PAIR = (approx([0, 0, 0, 300, 200, 60]), approx(3 * 0.24))


def test_3mf_places_its_components_and_items():
    objects = mesh_object() + assembly(2, 'objectid="1" transform="2 0 0 0 1 0 0 0 1 0 0 0"')
    objects += mesh_object(CORNERS + 500, 'id="3"')
    build = '<item objectid="1"/><item objectid="2" transform="0 1 0 -1 0 0 0 0 1 300 0 0"/>'
    assert measure("pair.3mf", three_mf(model(objects, build))) == PAIR


@pytest.mark.parametrize("write", [glb, gltf])
def test_gltf_is_in_metres_with_y_up(write):
    images = [{"uri": "missing.png"}]
    assert measure(f"wedge.{write.__name__}", write(images=images), "") == WEDGE


@pytest.mark.parametrize(
    "parent",
    [
        {"rotation": [0, 0.5**0.5, 0, 0.5**0.5], "translation": [0.3, 0, 0]},
        {"matrix": [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0.3, 0, 0, 1]},
    ],
)
def test_gltf_places_the_instances_of_its_scene(parent):
    nodes = [{"mesh": 0}, {"children": [2], **parent}, {"mesh": 0, "scale": [2, 1, 1]}]
    nodes += [{"mesh": 0, "translation": [1, 1, 1]}]
    assert (
        measure("pair.glb", glb(nodes=nodes, scene=1, scenes=[{"nodes": [3]}, {"nodes": [0, 1]}]), "") == PAIR
    )


@pytest.mark.parametrize(("mode", "indices"), [(5, [0, 1, 2, 4, 0, 1]), (6, [0, 1, 2, 4, 1])])
def test_gltf_strips_and_fans(mode, indices):
    """Of a tetrahedron. The fan lacks one triangle, which is patched."""
    Path("tetrahedron.glb").write_bytes(glb(gltf_parts(faces=indices, mode=mode)))
    Path("alone.yaml").write_text("{spacing: 0.01, time: {end: 1}, fluids: [mesh: {file: tetrahedron.glb}]}")
    assert rows_of(spume("check", "alone.yaml", "--backend", "cpu").stdout)["volume"] == "8e-05 m3"


def test_gltf_does_not_open_its_separate_buffer():
    data = gltf_parts()[1]
    Path("wedge.bin").write_bytes(data)
    content = gltf(buffers=[{"uri": "wedge.bin", "byteLength": len(data)}])
    assert "another file, 'wedge.bin'; export it as .glb" in measure("wedge.gltf", content, code=2)


def test_run_with_a_3mf_file_opens_by_itself(scene, out):
    Path("wedge.3mf").write_bytes(three_mf())
    spume(
        "run",
        scene,
        *settings(
            "solids.1={mesh: {file: wedge.3mf, scale: 0.001, translate: [0.25, 0.02, 0]}}", "time.end=0.002"
        ),
    )
    Path("wedge.3mf").unlink()
    shutil.move(out, "moved")
    assert rows_of(spume("check", "moved/scene.yaml").stdout)["volume"] == "0.00024 m3"


def with_declared_size(archive, size):
    """Of the last part, in its own header and in the archive's directory."""
    changed = bytearray(archive)
    for place in (archive.rindex(b"PK\3\4") + 22, archive.rindex(b"PK\1\2") + 24):
        struct.pack_into("<I", changed, place, size)
    return changed


DOUBLINGS = "".join(assembly(level + 1, *[f'objectid="{level}"'] * 2) for level in range(1, 50))
HUGE = {
    "faces.ply": (ply().replace(b"face 5", b"face 4000000000"), "limit of 10000000 triangles"),
    "vertices.ply": (ply().replace(b"vertex 6", b"vertex 4000000000"), "less than its header"),
    "edges.ply": (ply().replace(b"edge 1", b"edge 4000000000"), "cut off"),
    "bomb.3mf": (with_declared_size(three_mf(), 2 << 30), "too large"),
    "doublings.3mf": (
        three_mf(model(mesh_object() + DOUBLINGS, '<item objectid="50"/>')),
        "too large",
    ),
    "count.gltf": (gltf().replace(b'"count": 24', b'"count": 3000000000'), "damaged"),
    "instances.glb": (
        glb(gltf_parts(faces=FACES * 1000), nodes=[{"mesh": 0}] * 1251, scenes=[{"nodes": [*range(1251)]}]),
        "limit of 10000000 triangles",
    ),
}


@pytest.mark.parametrize("name", HUGE)
def test_huge_count_is_refused_within_a_gigabyte(name):
    content, cause = HUGE[name]
    assert cause in measure(name, content, code=2).replace(",", "")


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
        (obj(faces=FACES[-2:]), "an open sheet"),
        (obj(faces=FACES[1:]), "1 small hole"),
    ],
    ids=["sheet", "hole"],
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
