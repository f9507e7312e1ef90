"""spume view: the real window on a virtual screen."""

import os
import re
import shutil
import signal
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from desktop import PICTURE, set_dots_per_inch, viewing, xdotool
from pictures import blue, extent, read_picture, warm
from program import PROGRAM, ROOT, execute, read_files, settings, spume, started, wait_for
from scenes import COLUMN, ENDLESS
from test_manual import arguments_in

# Places in the panels.
GRAVITY_X, SPACING = (912, 344), (912, 547)
VULKAN, FP64 = (990, 609), (1025, 638)
TIME_LINE_START = (208, 680)


def stage(screen):
    """The picture, less its legend."""
    return screen[: PICTURE[1] - 90, : PICTURE[0]]


def card_covers(screen, x, y):
    return 10 < np.median(screen[y - 15 : y + 15, x - 15 : x + 15]) < 80


def fills_half(picture, window):
    return all(whole // 2 <= part <= whole for part, whole in zip(picture, window, strict=True))


def middle_of_fluid(viewer):
    left, right, top, bottom = extent(blue(stage(viewer.screenshot())))
    return (left + right) // 2, (top + bottom) // 2


def test_spectra_are_plotted_live_and_in_playback(display, scene, out):
    spectra = "spectra=[{name: flow, field: velocity}, {name: floor, probe: floor}]"
    options = settings(
        spectra, "probes=[{name: floor, pressure: [0.08, 0.06, 0]}]", "output.probes_every=5e-4"
    )
    spume("run", scene, *options)
    for arguments in ([scene, *options], [out]):
        with viewing(*arguments) as viewer:
            viewer.expect("0.02 s")
            # The second of three plots has the blue solenoidal curve, and the last the warm spectrogram.
            viewer.sees(lambda screen: blue(screen[775:870, 310:490]).sum() > 50)
            viewer.sees(lambda screen: warm(screen[740:870, 600:750]).sum() > 500)


def test_keys_drive_the_run_and_the_picture(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("column - cpu fp32 - ended at 0.02 s")
        viewer.press("r")
        viewer.expect("paused at 0 s")
        spheres = viewer.screenshot()
        assert spheres.shape[1::-1] == PICTURE
        viewer.sees(lambda screen: np.array_equal(stage(screen), stage(spheres)))
        spume(
            "render",
            scene,
            "--time",
            "0",
            "--size",
            "{}x{}".format(*PICTURE),
            "--antialias",
            "1",
            "--out",
            "same",
        )
        assert np.mean((read_picture(Path("same/frame_00000.png")) == spheres)[blue(spheres)]) > 0.9

        viewer.press("c")
        viewer.sees(lambda screen: warm(stage(screen)).sum() > 5000)
        viewer.press("w")
        viewer.sees(lambda screen: warm(stage(screen)).sum() < 1000 < blue(stage(screen)).sum())
        whole = blue(stage(viewer.screenshot())).sum()
        viewer.press("x")
        assert blue(stage(viewer.screenshot())).sum() < 0.9 * whole
        view = viewer.scene()["view"]
        assert (view["style"], view["color"], view["clip"]["normal"]) == ("water", "pressure", [0, -1, 0])

        viewer.press("Right")
        viewer.expect("paused at 0.00")
        viewer.press("h")
        viewer.sees(lambda screen: card_covers(screen, 700, 150))
        viewer.press("Escape", "p")
        viewer.sees(lambda screen: not card_covers(screen, 700, 150) and not card_covers(screen, 1000, 850))
        viewer.press("space")
        viewer.expect("ended at 0.02 s")


def test_the_mouse_moves_the_camera_and_reads_a_particle(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended")
        x, y = middle_of_fluid(viewer)
        viewer.click(x, y)
        viewer.sees(lambda screen: card_covers(screen, 715, 140))
        viewer.click(30, 300)
        viewer.sees(lambda screen: not card_covers(screen, 715, 140))

        viewer.drag((300, 300), (380, 270), button=3)
        assert middle_of_fluid(viewer) == pytest.approx((x + 80, y - 30), abs=15)
        before = viewer.scene()["view"]["camera"]
        viewer.drag((300, 300), (400, 330))
        xdotool("click", 4)
        after = viewer.scene()["view"]["camera"]
        assert set(before) == {"target", "distance"}
        assert (after["azimuth"], after["elevation"]) == pytest.approx((-90.4, 31.1))
        assert after["distance"] < 0.9 * before["distance"]
        viewer.press("f")
        assert "distance" not in viewer.scene()["view"]["camera"]


def test_the_mouse_stirs(display):
    Path("still.yaml").write_text(COLUMN[2])
    with viewing("still.yaml", *settings(*ENDLESS, "gravity=[0, 0]", "solver.sound_speed=20")) as viewer:
        viewer.expect("playing")
        x, y = middle_of_fluid(viewer)
        right = extent(blue(stage(viewer.screenshot())))[1]
        xdotool("mousemove", x, y, "keydown", "shift", "mousedown", 1, "keyup", "shift")
        strokes = cycle(range(0, 300, 30))

        def has_followed(screen):
            xdotool("mousemove", x + next(strokes), y)
            return blue(stage(screen))[:, right + 40 :].sum() > 500

        viewer.sees(has_followed)
        xdotool("mouseup", 1)
        assert "view" not in viewer.scene()


def test_the_panels_change_a_run_and_save_it(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended")
        before = stage(viewer.screenshot())
        viewer.click(*FP64)
        viewer.expect("cpu fp64 - ended at 0.02 s")
        viewer.click(*VULKAN)
        viewer.expect("vulkan fp64 - ended at 0.02 s")
        assert np.abs(stage(viewer.screenshot()) - before).mean() < 0.01

        viewer.enter(*GRAVITY_X, "lots")
        viewer.expect("ended at 0.02 s - error")
        viewer.enter(*GRAVITY_X, "2.5")
        viewer.expect("ended at 0.02 s - Spume")
        viewer.enter(*SPACING, "0.04")
        viewer.expect("paused at 0 s")
        saved = viewer.scene()
        assert (saved["gravity"], saved["spacing"]) == ([2.5, 0, -9.81], 0.04)
        assert re.search(r"\b60\b", spume("check", viewer.saved("ctrl+s")).stdout)


def test_a_saved_file_reloads_and_a_broken_one_changes_nothing(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended at 0.02 s")
        before = viewer.screenshot()
        scene.write_text(COLUMN[3] + "gravty: [0, 0, 0]\n")
        viewer.expect("ended at 0.02 s - error")
        viewer.sees(lambda screen: card_covers(screen, 600, 130))
        assert np.array_equal(viewer.screenshot(), before)
        scene.write_text(COLUMN[2].replace("end: 0.02", "end: 0.03"))
        viewer.expect("ended at 0.03 s - Spume")
        scene.write_text(COLUMN[2].replace("end: 0.02", "end: 9, cfl: 30").replace("0.005", "0.5"))
        viewer.expect("diverged at")
        viewer.sees(lambda screen: card_covers(screen, 600, 150))


def test_scenes_open_from_the_list_and_by_a_drop(display, scene):
    with viewing() as viewer:
        viewer.sees(lambda screen: card_covers(screen, 800, 450))
        viewer.click(800, 450)
        assert (ROOT / "configs" / (viewer.expect("cpu fp32").split()[0] + ".yaml")).exists()
        viewer.drop(scene.rename("a café.yaml"))
        viewer.expect("a café - cpu fp32 - ended")


def test_a_run_plays_back_while_it_is_written(display, scene, out):
    with started(
        "run", scene, "--threads", "1", *settings("time.end=1000", "output.frames_every=0.05")
    ) as run:
        wait_for((out / "fluid.pvd").exists)
        run.send_signal(signal.SIGSTOP)
        with viewing(out) as viewer:
            first = float(viewer.expect("column - playback - ended at").split()[6])
            listed = (out / "fluid.pvd").read_text().count("<DataSet")
            run.send_signal(signal.SIGCONT)
            wait_for(lambda: (out / "fluid.pvd").read_text().count("<DataSet") > listed + 3)
            run.terminate()
            run.wait()
            files = read_files(out)
            last = 0.05 * (files["fluid.pvd"].count(b"<DataSet") - 1)
            assert last > first
            viewer.expect(f"ended at {last:g} s")
            late = viewer.screenshot()
            viewer.press("Left")
            viewer.expect(f"paused at {last - 0.05:g} s")
            viewer.click(*TIME_LINE_START)
            viewer.expect("paused at 0 s")
            # Wherever the run was stopped, the column had spread; its splash may stand at any height.
            assert extent(blue(stage(viewer.screenshot())))[1] < extent(blue(stage(late)))[1] - 100
    assert read_files(out) == files


def test_playback_waits_for_a_first_frame_and_follows_a_new_run(display, scene, out):
    spume("run", scene)
    hidden = (out / "fluid.pvd").rename("hidden.pvd")
    with viewing(out) as viewer:
        viewer.expect("error")
        hidden.rename(out / "fluid.pvd")
        viewer.expect("playback - ended at 0.02 s - Spume")
        spume("run", scene, "--overwrite", *settings("time.end=0.04"))
        viewer.expect("playback - ended at 0.04 s - Spume")


def test_a_recording_has_a_picture_for_each_sixtieth_of_a_second_and_makes_a_video(display, scene):
    with viewing(scene, *settings("time.end=0.1")) as viewer:
        viewer.expect("ended")
        viewer.press("r")
        viewer.expect("paused at 0 s")
        folder = viewer.saved("v")
        viewer.press("space")
        wait_for((folder / "frame_00006.png").exists)
        viewer.expect("ended")
        assert viewer.saved("v") == folder
        assert len(set(read_files(folder).values())) == 7

    folder.parent.rename("out/marin_view")
    execute(["ffmpeg", *arguments_in("viewer.md", "ffmpeg")])
    facts = ["-show_entries", "stream=r_frame_rate,nb_frames", "-of", "csv=p=0"]
    assert execute(["ffprobe", *facts, "marin.mp4"]).stdout.strip() == "60/1,7"


def test_the_window_answers_while_the_solver_is_stuck(display, scene):
    os.mkfifo("slow.yaml")
    with viewing(scene) as viewer:
        viewer.expect("ended")
        viewer.drop(Path("slow.yaml"))
        wait_for(lambda: "working" in viewer.title())
        before = viewer.screenshot()
        viewer.drag((300, 300), (450, 300))
        assert np.abs(viewer.screenshot() - before).mean() > 1
        Path("slow.yaml").rename("pipe").write_text(COLUMN[2])
        viewer.expect("slow - cpu fp32 - ended")


def test_the_window_survives_any_size_and_minimising(display, scene):
    with viewing(scene) as viewer:
        viewer.expect("ended")
        before = viewer.screenshot()
        for size in ((1, 1), (90, 700), (1000, 40), (801, 603)):
            xdotool("windowsize", "--sync", viewer.window, *size)
            wait_for(lambda size=size: fills_half(viewer.screenshot().shape[1::-1], size))
        viewer.set_minimised(True)
        scene.write_text(COLUMN[3].replace("end: 0.02", "end: 0.03"))
        viewer.expect("ended at 0.03 s")
        scene.write_text(COLUMN[3])
        viewer.expect("ended at 0.02 s")
        viewer.set_minimised(False)
        xdotool("windowsize", "--sync", viewer.window, "100%", "100%")
        viewer.sees(lambda screen: np.array_equal(stage(screen), stage(before)))


def test_a_dense_screen_gets_larger_panels(display, scene):
    set_dots_per_inch(144)
    with viewing(scene) as viewer:
        viewer.expect("ended")
        assert 1100 - viewer.screenshot().shape[1] == pytest.approx(1.5 * (1100 - PICTURE[0]), abs=2)


def expect_pointers(result, cause):
    assert re.search(cause + r".+`spume run`.+`spume render`", result.stderr, re.DOTALL)


def test_without_a_display_it_exits_3(scene, monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    expect_pointers(spume("view", scene, code=3), "no display")
    assert "no such file" in spume("view", "absent.yaml", code=2).stderr


def test_without_a_vulkan_driver_it_exits_3(display, scene, monkeypatch):
    assert "has no device 9" in spume("view", scene, "--backend", "cpu", "--device", "9", code=3).stderr
    for variable in ("VK_DRIVER_FILES", "VK_ICD_FILENAMES"):
        monkeypatch.setenv(variable, "absent.json")
    expect_pointers(spume("view", scene, code=3), "no working driver")
    assert "needs a Vulkan device" in spume("render", scene, code=3).stderr
    assert "no   drawing needs a Vulkan device" in spume("doctor").stdout


def test_without_the_window_library_it_exits_3_and_run_still_works(scene, monkeypatch):
    shutil.copy(PROGRAM, "alone")
    expect_pointers(execute(["./alone", "view"], code=3), "spume-view does not start")
    Path("libglfw.so.3").write_text("not a library")
    monkeypatch.setenv("LD_LIBRARY_PATH", ".", prepend=":")
    expect_pointers(spume("view", scene, code=3), "GLFW does not load")
    assert "no   GLFW does not load" in spume("doctor").stdout
    spume("run", scene)
