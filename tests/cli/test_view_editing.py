"""Drawing a scene, and placing probes, in the real window."""

from pathlib import Path

import numpy as np
import yaml
from desktop import PICTURE, viewing
from pictures import blue, warm
from program import ROOT, read_columns, read_files, spume, wait_for
from pytest import approx
from scenes import COLUMN
from test_manual import blocks_of

# Places in the editor's panel. A row has up to three fields.
FIELDS = (912, 976, 1040)
SAVE_AS, END = (912, 133), (912, 191)
WATER, BOX = (810, 253), (890, 253)
FIRST_ROW, ROW = 497, 29
PLOTS = (slice(740, 880), slice(60, 750))


def arrow_of_x(screen):
    """The middle of the red one's head."""
    rows, columns = np.nonzero((screen[: PICTURE[1], : PICTURE[0]] == (230, 40, 40)).all(axis=2))
    return None if rows.size == 0 else (columns.max() - 8, int(rows[columns > columns.max() - 12].mean()))


def has(viewer, condition):
    """Waits for it to hold of the scene, and gives that."""
    return wait_for(
        lambda: viewer.expect("Spume") and condition(scene := viewer.scene()) and scene, viewer.scene
    )


def test_the_tutorial_draws_its_scene_and_shows_the_peak(display):
    Path("pier.stl").write_bytes((ROOT / "docs/tutorial/pier.stl").read_bytes())
    (block,) = (block for block in blocks_of(ROOT / "docs/tutorial.md") if block.file)
    with viewing() as viewer:
        viewer.sees(lambda screen: (screen[64, 280:340] == (45, 54, 70)).all())
        viewer.click(400, 71)
        viewer.expect("untitled")
        viewer.sees(lambda screen: blue(screen[:500, :700]).sum() > 5000)
        viewer.click(*WATER)
        viewer.sees(arrow_of_x)
        for row, numbers in ((1, ("0.4", "0", "0")), (2, ("1.6", "0.48", "0.2"))):
            for x, number in zip(FIELDS, numbers, strict=True):
                viewer.enter(x, FIRST_ROW + row * ROW, number)
                viewer.expect("0 s - Spume")
        viewer.drop(Path("pier.stl"))
        has(viewer, lambda scene: len(scene["solids"]) == 2)
        viewer.enter(FIELDS[0], FIRST_ROW + ROW, "0.9")
        viewer.expect("0 s - Spume")
        viewer.click(860, FIRST_ROW + 6 * ROW)
        has(viewer, lambda scene: "probes" in scene)
        viewer.enter(*END, "0.6")
        viewer.expect("0 s - Spume")
        viewer.type_into(*SAVE_AS, "pier.yaml")
        assert viewer.process.stdout.readline() == "Saved pier.yaml\n"
        assert "# pier.yaml\n" + Path("pier.yaml").read_text() == block.text

        viewer.press("Right", "l", "l")
        viewer.sees(lambda screen: warm(screen[:500, :700]).sum() > 20000)


def test_handles_move_what_is_clicked_and_nothing_is_replaced_unasked(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended")
        viewer.press("e")
        viewer.sees(lambda screen: blue(screen[68:82, 775:790]).all())
        rows, columns = np.nonzero(blue(viewer.screenshot()[:550]))
        viewer.click(int(np.median(columns)), int(np.median(rows)) + 30)
        viewer.sees(arrow_of_x)
        x, y = arrow_of_x(viewer.screen())
        viewer.drag((x, y), (x + 100, y + 20))
        box = has(viewer, lambda scene: scene["fluids"][0]["box"]["min"][0] > 0.03)["fluids"][0]["box"]
        assert np.subtract(box["max"], box["min"]) == approx([0.16, 0.12, 0.2])
        assert box["min"][1:] == [0, 0]
        viewer.expect("paused at 0 s")

        viewer.click(*BOX)
        has(viewer, lambda scene: len(scene["solids"]) == 2)
        viewer.press("Delete")
        has(viewer, lambda scene: len(scene["solids"]) == 1)
        viewer.press("ctrl+z", "ctrl+z", "ctrl+z")
        has(viewer, lambda now: now == yaml.safe_load(COLUMN[3]))
        viewer.press("ctrl+y")
        has(viewer, lambda scene: scene["fluids"][0]["box"] == box)

        viewer.type_into(*SAVE_AS, str(scene))
        viewer.sees(lambda screen: np.median(screen[290:300, 400:580]) < 80)
        assert scene.read_text() == COLUMN[3]
        viewer.click(270, 365)
        assert viewer.process.stdout.readline() == f"Saved {scene}\n"
        assert yaml.safe_load(scene.read_text())["fluids"][0]["box"] == box
        viewer.press("ctrl+s")
        assert viewer.process.stdout.readline() == f"Saved {scene}\n"
        scene.write_text(COLUMN[3])
        assert viewer.saved("ctrl+s").name.startswith("scene_")


def test_a_gauge_that_is_placed_in_playback_has_its_history(display, scene, out):
    scene.write_text(
        COLUMN[2][: COLUMN[2].index("probes:")].replace("0.02}", "0.3}") + "output: {pictures: 0}\n"
    )
    spume("run", scene)
    files = read_files(out)
    with viewing(out) as viewer:
        viewer.expect("ended")
        for key, x in (("g", 150), ("t", 200), ("d", 300)):
            viewer.press(key)
            viewer.click(x, 560)
        has(viewer, lambda scene: len(scene.get("probes", [])) == 3)
        # Each of three plots has a curve from end to end.
        viewer.sees(lambda screen: blue(screen[PLOTS]).any(axis=0).sum() > 500)
        saved = viewer.saved("ctrl+s")
        viewer.press("l")
        viewer.sees(lambda screen: warm(screen[:620, :480]).sum() > 1500)
    assert read_files(out) == files
    assert set(yaml.safe_load(saved.read_text())) == {
        "dimensions",
        "spacing",
        "time",
        "fluids",
        "solids",
        "probes",
        "output",
    }
    spume("measure", out, saved, "--out", "placed.csv")
    columns = read_columns(Path("placed.csv"))
    assert (columns["gauge_1"][0], columns["section_1"][0]) == approx((0.2, 0), abs=0.001)
    assert 1600 < columns["sensor_1"][0] < 2000


def test_a_drawing_that_is_left_is_saved(display):
    with viewing() as viewer:
        viewer.press("n")
        viewer.expect("untitled")
        viewer.sees(lambda screen: blue(screen[:500, :700]).sum() > 5000)
        viewer.click(*BOX)
        viewer.sees(arrow_of_x)
    assert "box_1" in Path("out/untitled_view/scene_00000.yaml").read_text()


def test_plots_are_chosen_from_a_list(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended")

        def tiles(screen):
            return 1 + np.count_nonzero(
                np.diff((screen[875, 20:740] == (27, 33, 44)).all(axis=1).astype(int)) > 0
            )

        viewer.sees(lambda screen: tiles(screen) == 3)
        viewer.click(440, 680)
        viewer.sees(lambda screen: np.median(screen[430:640, 510:540]) < 80)
        viewer.click(425, 438)
        viewer.sees(lambda screen: tiles(screen) == 2)
        viewer.press("Escape")
        viewer.sees(lambda screen: np.median(screen[430:640, 510:540]) > 80)
