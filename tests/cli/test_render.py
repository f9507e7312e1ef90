"""spume render."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from pictures import blue, extent, read_picture, warm
from program import ROOT, read_files, settings, spume
from scenes import COLUMN, DEPTH, FRAME_TIMES, WIDTH

SMALL = ["--size", "320x240", "--antialias", "1", "--quiet"]
GALLERY = runpy.run_path(str(ROOT / "scripts/gallery.py"))
FRAMED_SHOTS = {name: re.sub(r"--time \S+", "", shot).split() for name, shot in GALLERY["SHOTS"].items()}

pytestmark = pytest.mark.usefixtures("vulkan")


def picture_of(source, *options):
    spume("render", source, *SMALL, "--time", "0", "--out", "one", "--overwrite", *options)
    assert [path.name for path in Path("one").iterdir()] == ["frame_00000.png"]
    return read_picture(Path("one/frame_00000.png"))


def test_a_run_is_drawn_as_its_scene_is(run):
    scene = run.folder / "scene.yaml"
    result = spume("render", run.folder, *SMALL, "--out", "run", "--color", "pressure")
    assert (result.stdout, result.stderr) == ("Drew 3 pictures into run\n", "")
    spume("render", scene, *SMALL, "--color", "pressure")
    names = [f"frame_{index:05}.png" for index in range(len(FRAME_TIMES))]
    assert sorted(read_files(Path("out/scene_pictures"))) == names
    stored = [read_picture(Path("run", name)) for name in names]
    live = [read_picture(Path("out/scene_pictures", name)) for name in names]
    assert stored[0].shape == (240, 320, 3)
    assert warm(stored[0][:190]).sum() > 200
    assert np.abs(np.subtract(stored, live)).mean() < 0.02 < np.abs(stored[0] - stored[-1]).mean()


@pytest.mark.parametrize("style", ["spheres", "water"])
def test_a_flat_scene_is_drawn_to_scale(style):
    Path("flat.yaml").write_text(COLUMN[2])
    camera = "view.camera={target: [0.08, 0.1], distance: 0.25, field_of_view: 90}"
    picture = picture_of("flat.yaml", "--style", style, *settings(camera))
    pixels_per_metre = 240 / 0.5
    half_width, half_depth = pixels_per_metre * WIDTH / 2, pixels_per_metre * DEPTH / 2
    expected = (160 - half_width, 160 + half_width, 120 - half_depth, 120 + half_depth)
    assert extent(blue(picture[:190])) == pytest.approx(expected, abs=4)


def test_options_set_the_camera_as_the_scene_does(scene):
    by_options = picture_of(
        scene, "--azimuth", "-120", "--elevation", "5", "--target", "0.1,0,0.1", "--distance", "2"
    )
    assert not np.array_equal(by_options, picture_of(scene))
    scene.write_text(
        COLUMN[3] + "view: {camera: {azimuth: -120, elevation: 5, target: [0.1, 0, 0.1], distance: 2}}"
    )
    assert np.array_equal(by_options, picture_of(scene))


def test_another_colouring_does_not_take_the_range_that_the_scene_gives(scene):
    plain = picture_of(scene, "--color", "pressure")
    scene.write_text(scene.read_text() + "view: {color: speed, range: [0, 2]}\n")
    assert np.array_equal(picture_of(scene, "--color", "pressure"), plain)
    assert not np.array_equal(picture_of(scene, "--color", "pressure", "--range", "0,2"), plain)


def test_vorticity_of_a_run_is_worked_out_on_this_machine(scene, out):
    spume("run", scene, *settings('fluids.0.velocity=["40*z", 0, 0]', "time.end=0.001"))
    live = picture_of(out / "scene.yaml", "--color", "vorticity")
    text = (out / "scene.yaml").read_text()
    (out / "scene.yaml").write_text(text.replace("backend: cpu", "backend: cuda"))
    assert np.abs(picture_of(out, "--color", "vorticity") - live).mean() < 0.02
    as_if_still = picture_of(out, "--color", "vorticity", *settings("view.range=[0, 1e6]"))
    assert np.abs(as_if_still - live).mean() > 1


def test_pictures_are_replaced_only_when_asked_and_only_by_others(scene):
    spume("render", scene, *SMALL, "--out", "film")
    Path("film/frame_best.png").write_text("the user's")
    before = read_files(Path("film"))
    assert "--overwrite" in spume("render", scene, *SMALL, "--out", "film", code=2).stderr
    spume("render", scene, *SMALL, "--out", "film", "--overwrite", *settings("spacing=1e-5"), code=3)
    assert read_files(Path("film")) == before
    spume("render", scene, *SMALL, "--out", "film", "--overwrite", "--time", "0.013")
    assert sorted(read_files(Path("film"))) == ["frame_00000.png", "frame_best.png"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--size", "1920"], "as in 1920x1080"),
        (["--size", "9000x100"], "from 16 to 8192"),
        (["--size", "64x64px"], "as in 1920x1080"),
        (["--time", "7"], "at 0.02 s"),
        (["--time", "nan"], "at 0.02 s"),
        (["--elevation", "100"], "view.camera.elevation"),
        (["--target", "1,2"], "view.camera.target"),
    ],
)
def test_bad_options_exit_2(scene, options, message):
    assert message in spume("render", scene, *options, code=2).stderr
    assert not Path("out").exists()


def test_a_folder_that_cannot_be_played_says_why(scene, out):
    assert "holds no run" in spume("render", ".", code=2).stderr
    spume("run", scene, *settings("output.frames_every=0"))
    assert "output.frames_every" in spume("render", out, code=2).stderr
    spume("run", scene, "--overwrite")
    assert "cannot be changed" in spume("render", out, *settings("spacing=0.01"), code=2).stderr
    (out / "frames/fluid_00001.vtu").write_text("<VTKFile")
    assert "fluid_00001.vtu" in spume("render", out, *SMALL, code=2).stderr


def test_timing_reports_both_styles_and_writes_nothing(scene):
    report = spume("render", scene, *SMALL, "--timing").stdout
    assert re.search(
        r"480 particles, cpu fp32.+ s alone, .+ s feeding .+spheres: \d.+water: \d", report, re.DOTALL
    )
    assert not Path("out").exists()


def test_a_turned_solid_is_drawn_as_one_that_was_placed_so():
    Path("flat.yaml").write_text(COLUMN[2])
    camera = "view.camera={target: [0.2, 0.2], distance: 0.4, field_of_view: 90}"
    lying = "box: {min: [0.25, 0.28], max: [0.45, 0.32]}"
    standing = "box: {min: [0.33, 0.2], max: [0.37, 0.4]}"
    turned, placed, unturned = (
        picture_of(
            "flat.yaml", *settings(camera, f"solids.1={{{box}, motion: {{rotation: {{degrees: {angle}}}}}}}")
        )
        for box, angle in [(lying, 90), (standing, 0), (lying, 0)]
    )
    assert np.abs(turned - placed).mean() < 0.1 * np.abs(unturned - placed).mean()


@pytest.mark.parametrize("name", [name for name, options in FRAMED_SHOTS.items() if "--target" in options])
def test_the_gallerys_close_ups_show_their_scenes(name):
    picture = picture_of(GALLERY["SCENES"][name], "--backend", "cpu", *FRAMED_SHOTS[name])
    backdrop = picture[picture.shape[0] // 2, 0]
    assert np.mean(np.abs(picture.astype(int) - backdrop).max(axis=-1) > 15) > 0.02
