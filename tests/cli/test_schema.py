"""An editor that follows the schema agrees with the program."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
from program import PROGRAM, ROOT, execute, spume
from ruamel.yaml import YAML
from scenes import COLUMN


@pytest.fixture(scope="module")
def editor():
    schema = json.loads(spume("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    # Editors read YAML 1.2, in which 1e-3 is a number.
    return lambda text: [error.message for error in validator.iter_errors(YAML(typ="safe").load(text))]


def test_shipped_scenes_pass(editor):
    scenes = sorted(ROOT.glob("configs/*.yaml"))
    assert scenes
    assert {scene.name: editor(scene.read_text()) for scene in scenes} == {scene.name: [] for scene in scenes}


def test_scene_with_every_default_filled_in_passes(editor, scene, out):
    spume("run", scene)
    assert editor((out / "scene.yaml").read_text()) == []


@pytest.mark.parametrize(
    ("dimensions", "old", "new", "is_right"),
    [
        (2, "", "", True),
        (3, "container: true", "container: yes", True),
        (3, "name: tank", "name: 7", True),
        (3, "output:", "spectra:\nview:\nsolver: {shifting: false, tolerance: 1e-4}\noutput:", True),
        (3, "container: true", "container: true\n    motion: {translation: [0.01*t, 0, 0]}", True),
        (3, "container:", "contianer:", False),
        (3, "backend: cpu", "backend: vulcan", False),
        (3, "spacing: 0.02", "spacing: -1", False),
        (3, "{end: 0.02}", "{cfl: 0.5}", False),
        (3, "pictures: 0", "pictures: 0.5", False),
        (3, "front: [1, 0, 0]", "front: [1, 0]", False),
        (2, "front: [1, 0]", "front: [1, 0, 0]", False),
        (3, "front: [1, 0, 0]", "front: [1, 0, 0], force: tank", False),
        (3, ", front: [1, 0, 0]", "", False),
    ],
)
def test_editor_and_program_agree(editor, dimensions, old, new, is_right):
    assert old in COLUMN[dimensions]
    text = COLUMN[dimensions].replace(old, new)
    Path("scene.yaml").write_text(text)
    spume("check", "scene.yaml", code=0 if is_right else 2)
    assert (editor(text) == []) == is_right


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from keys_in(part)


def test_every_key_is_explained_to_the_editor_and_in_the_manual():
    schema = json.loads(spume("schema").stdout)
    keys = list(keys_in([schema["then"], schema["else"]]))
    assert dict(keys)["spacing"]["description"] == "Distance between particles, m."
    assert [name for name, key in keys if not key["description"].endswith(".")] == []
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", manual))))
    assert {name for name, _ in keys} <= in_code


def test_the_manuals_tables_of_keys_are_up_to_date():
    execute([sys.executable, ROOT / "scripts/key_tables.py", "--check", "--program", PROGRAM])
