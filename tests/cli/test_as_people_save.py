"""However a scene was saved, wherever it lies and whatever the locale, the run is the same."""

import re
import shutil
from pathlib import Path

import pytest
from program import ROOT, execute, read_results, settings, spume
from scenes import COLUMN

CLEAN = COLUMN[3].replace("name: level", "name: Füllhöhe")
TYPED = (
    CLEAN.replace("spacing: 0.02", "spacing: 2e-2")
    .replace("box: {min: [0, 0, 0], max: [0.4,", "box: {<<: *water, max: [.4,")
    .replace("- box: {", "- box: &water {")
)


@pytest.fixture
def clean_results():
    Path("clean.yaml").write_text(CLEAN, encoding="utf-8")
    spume("run", "clean.yaml", "--out", "clean")
    return read_results(Path("clean"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_scene_from_windows_in_a_folder_with_accents(clean_results, encoding, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    scene = Path("Études 水/château d'eau.yaml")
    scene.parent.mkdir()
    scene.write_text(TYPED, encoding=encoding, newline="\r\n")
    spume("run", scene)
    assert read_results(Path("out/château d'eau")) == clean_results


def test_locale_with_a_decimal_comma(clean_results, tmp_path, monkeypatch):
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("the package `locales` is not installed")
    execute(["localedef", "--inputfile", "de_DE", "--charmap", "UTF-8", tmp_path / "de_DE.UTF-8"])
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert execute(["locale", "decimal_point"]).stdout == ",\n"
    spume("run", "clean.yaml", "--out", "german", *settings('fluids.0.velocity=["0.5*z - z/2", 0, 0]'))
    german = read_results(Path("german"))
    assert german["probes.csv"] == clean_results["probes.csv"]


@pytest.mark.parametrize("corner", [" {:04d}", " {:+d}", " \\\r\n{}", "\t{}"])
def test_faces_of_an_obj_file_however_their_corners_are_written(corner, scene):
    def description(pattern):
        lines = (ROOT / "configs/meshes/hull.obj").read_text().splitlines()
        faces = [line.split()[1:] for line in lines if line.startswith("f ")]
        rewritten = ["f" + "".join(pattern.format(int(index)) for index in face) for face in faces]
        Path("hull.obj").write_text("\n".join([line for line in lines if line.startswith("v ")] + rewritten))
        hull = "solids.1={name: hull, mesh: {file: hull.obj, scale: 0.0002, translate: [0.1, 0.1, 0.1]}}"
        return re.findall(r".*triangles.*", spume("check", scene, *settings(hull)).stdout)

    assert description(corner) == description(" {}") != []
