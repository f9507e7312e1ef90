"""Input past a stated limit is refused with that limit, by a program that has only a gigabyte."""

import os
import struct
from pathlib import Path

import pytest
from program import settings, spume_in_a_gigabyte

LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 10)}]\n" for level in range(1, 12)
)
MERGES = "a0: &a0 {x: 1}\n" + "".join(
    f"a{level}: &a{level} {{<<: [{', '.join([f'*a{level - 1}'] * 10)}]}}\n" for level in range(1, 12)
)
MESH = "solids.1={{mesh: {{file: {}}}}}"


def refusal(*arguments):
    return spume_in_a_gigabyte(*arguments, code=2).stderr


def sparse_file(name, start, size):
    Path(name).write_bytes(start)
    os.truncate(name, size)
    return name


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("gravity: " + "[" * 100_000 + "]" * 100_000, "32", id="nesting"),
        pytest.param(LAUGHS, "200000", id="aliases"),
        pytest.param("probes:\n" + "  - {name: p, front: [1, 0, 0]}\n" * 1001, "keep to 1000", id="probes"),
    ],
)
def test_scene_past_a_limit(text, limit):
    Path("past.yaml").write_text(text)
    assert limit in refusal("check", "past.yaml").replace(",", "")


def test_merges_of_merges_do_not_multiply():
    Path("merges.yaml").write_text(MERGES)
    assert "a0: unknown key" in refusal("check", "merges.yaml")


def test_scene_file_too_large():
    assert "2 MiB" in refusal("check", sparse_file("large.yaml", b"spacing: 1\n", 50 << 30))


def test_mesh_or_table_too_large(scene):
    mesh, table = (sparse_file(name, b"", 50 << 30) for name in ("large.stl", "large.csv"))
    assert "the limit is 1 GiB" in refusal("check", scene, *settings(MESH.format(mesh)))
    assert "the limit is 1 GiB" in refusal("spectrum", table, "--column", "p")
    motion = f"solids.0.motion.translation=[{{table: {table}, column: x}}, 0, 0]"
    assert "the limit is 1 GiB" in refusal("check", scene, *settings(motion))


def test_too_many_triangles(scene):
    count = 10_000_001
    sparse_file("many.stl", bytes(80) + struct.pack("<I", count), 84 + 50 * count)
    Path("many.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + ("f" + " 1 2 3" * 1000 + "\n") * 3400)
    for mesh in ("many.stl", "many.obj"):
        assert "10000000" in refusal("check", scene, *settings(MESH.format(mesh))).replace(",", "")


def test_too_many_cases(scene):
    values = ",".join(map(str, range(1, 1001)))
    sweeps = [word for key in ("time.end", "time.cfl", "spacing") for word in ("--vary", f"{key}={values}")]
    assert "batches of 10000" in refusal("batch", scene, *sweeps)
