"""The Python package, against the command line."""

import ast
import gc
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import meshio
import numpy as np
import pandas
import pytest
import spume
from PIL import Image
from program import ROOT, execute, read_columns, read_results, settings
from program import spume as command

TANK = {
    "dimensions": 2,
    "spacing": 0.025,
    "time": {"end": 0.2},
    "fluids": [{"box": {"min": [0, 0], "max": [0.5, 0.3]}}],
    "solids": [
        {"name": "tank", "box": {"min": [0, 0], "max": [1, 1]}, "container": True},
        {"name": "buoy", "box": {"min": [0.2, 0.25], "max": [0.35, 0.35]}, "floating": {"density": 500}},
    ],
    "links": [
        {
            "name": "tether",
            "body": "buoy",
            "spring": {"point": [0.275, 0.3], "anchor": [0.275, 0.9]},
            "stiffness": 1e-3,
        }
    ],
    "probes": [
        {"name": "level", "height": 0.1},
        {"name": "dry", "velocity": [0.9, 0.9]},
        {"name": "=load", "force": "buoy"},
        {"name": "tether", "link": "tether"},
    ],
    "output": {"probes_every": 0.02, "frames_every": 0.1, "pictures": 0},
    "compute": {"backend": "cpu"},
}
# The body is far from the fluid, and nothing pulls on it.
ADRIFT = {
    "gravity": [0, 0],
    "solids.buoy.box": {"min": [0.6, 0.5], "max": [0.7, 0.6]},
    "solver.sound_speed": 20,
}
ADRIFT |= {"links.tether.spring": {"point": [0.65, 0.55], "anchor": [0.05, 0.55]}}

pytestmark = pytest.mark.filterwarnings("ignore:.*spacings:spume.SceneWarning")


def tank(changes=None):
    return spume.Scene(TANK, changes)


def same_particles(one, other):
    return list(one) == list(other) and all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.parametrize("pressure", ["explicit", "implicit"])
def test_stepping_gives_the_numbers_of_the_command_line(target, pressure):
    Path("tank.yaml").write_text(repr(TANK))
    command("run", "tank.yaml", *target.options, *settings(f"solver.pressure={pressure}"))
    rows = read_columns(Path("out/tank/probes.csv"))
    simulation = spume.Simulation(spume.Scene.load("tank.yaml", {"solver.pressure": pressure}), *target)
    # Some rows are passed over, and the times are added up with their rounding errors.
    for row in (0, 1, 2, 3, 6, 10):
        simulation.advance_to(sum([0.02] * row))
        assert simulation.time == rows["time"][row]
        readings = [None if np.isnan(value) else value for value in simulation.probes.values()]
        assert readings == [column[row] for column in list(rows.values())[1:]]
    frame = meshio.read("out/tank/frames/fluid_00002.vtu")
    for name, array in (frame.point_data | {"position": frame.points}).items():
        assert simulation.particles[name].dtype == array.dtype
        assert np.array_equal(simulation.particles[name], array.squeeze())


def test_arrays_outlast_the_next_step_and_the_simulation():
    simulation = spume.Simulation(tank({"fluids.0.temperature": 300}))
    before = simulation.particles
    kept = before["position"].copy()
    simulation.advance_to(0.1)
    assert not np.array_equal(simulation.particles["position"], kept)
    del simulation
    gc.collect()
    assert np.array_equal(before["position"], kept)
    assert before["temperature"] == pytest.approx(300)


@pytest.mark.parametrize("precision", ["fp32", "fp64"])
def test_lent_memory_is_the_solvers_own_and_stays_while_it_grows(precision):
    inlet = {"center": [0.9, 0.9], "direction": [0, -1], "size": 0.2, "discharge": 0.5}
    simulation = spume.Simulation(tank({"inlets": [inlet]}), precision=precision)
    lent = {name: np.from_dlpack(view) for name, view in simulation.device_particles.items()}
    assert lent["offset"] + simulation.origin == pytest.approx(simulation.particles["position"], abs=1e-7)
    assert 1000 * (1 + lent["compression"]) == pytest.approx(simulation.particles["density"], rel=3e-3)
    assert np.array_equal(lent["id"], simulation.particles["id"])
    assert np.shares_memory(lent["velocity"], np.from_dlpack(simulation.device_particles["velocity"]))
    assert not lent["velocity"].flags.writeable
    simulation.advance_to(0.2)
    assert len(simulation.particles["id"]) > 1.5 * len(lent["id"])
    del simulation
    gc.collect()
    assert np.abs(lent["offset"]).max() < 1


def test_force_and_torque_follow_newton_until_they_are_set_again(target):
    simulation = spume.Simulation(tank(ADRIFT | {"solids.buoy.floating.force": [0, 7]}), *target)
    buoy = simulation.bodies["buoy"]
    assert list(buoy.force) == pytest.approx([0, 7, 0])
    buoy.force = [10, 0]
    simulation.advance_to(0.1)
    buoy.force = np.zeros(3)
    buoy.torque = 0.02
    simulation.advance_to(0.2)
    assert buoy.mass == pytest.approx(5)
    # The leapfrog's kicks are half a step off the times, which is 0.6 ms.
    assert list(buoy.velocity) == pytest.approx([0.2, 0, 0], abs=2e-3)
    assert buoy.position[0] == pytest.approx(0.68, abs=1e-3)
    assert buoy.angular_velocity[2] == pytest.approx(0.002 / (5 * 0.02 / 12), rel=0.01)


def test_damping_that_is_set_is_as_in_the_scene():
    written, changed = spume.Simulation(tank({"links.tether.damping": 80})), spume.Simulation(tank())
    changed.links["tether"].damping = 80
    for simulation in (written, changed):
        simulation.advance_to(0.2)
    assert written.probes["tether_power"] > 0
    assert changed.probes["tether_power"] == pytest.approx(written.probes["tether_power"], rel=1e-4)


def test_times_between_the_rows_and_past_the_end_are_met():
    simulation, usual = spume.Simulation(tank()), spume.Simulation(tank())
    simulation.advance_to(1e-300)
    for time in (0.013, 0.0399999, 0.0600001, 0.2):
        simulation.advance_to(time)
        assert simulation.time == time
    usual.advance_to(0.2)
    assert simulation.steps <= usual.steps + 3
    assert simulation.probes["level"] == pytest.approx(usual.probes["level"], rel=0.01)
    with pytest.warns(spume.SceneWarning, match="past time.end"):
        simulation.advance_to(0.3)
    assert simulation.time == 0.3


def interrupt_once(has_begun):
    """From a thread, which could not run if the GIL were held."""

    def wait_and_interrupt():
        while not has_begun():
            threading.Event().wait(0.001)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell's background job starts with it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=wait_and_interrupt, daemon=True).start()


@pytest.mark.parametrize("pressure", ["explicit", "implicit"])
def test_ctrl_c_stops_between_steps_from_where_it_goes_on(pressure):
    scene = tank(
        {"time.end": 1e4, "output.probes_every": 1e3, "output.frames_every": 0, "solver.pressure": pressure}
    )
    simulation = spume.Simulation(scene)
    with pytest.raises(KeyboardInterrupt):
        interrupt_once(lambda: simulation.time > 0)
        simulation.advance_to(1e4)
    stopped = simulation.time
    assert 0 < stopped < 1e3
    speeds = np.linalg.norm(simulation.particles["velocity"], axis=1)
    assert simulation.totals["max_speed"] == pytest.approx(speeds.max(), rel=1e-5)
    simulation.advance_to(stopped + 0.05)
    assert simulation.time == stopped + 0.05


def test_simulations_in_threads_do_not_meet(target):
    def particles_after(depth):
        simulation = spume.Simulation(tank({"fluids.0.box.max.1": depth}), *target)
        simulation.advance_to(0.04)
        return simulation.particles

    with ThreadPoolExecutor() as pool:
        together = list(pool.map(particles_after, (0.2, 0.3)))
    assert same_particles(together[1], particles_after(0.3))
    assert len(together[0]["id"]) < len(together[1]["id"])


def test_python_ends_cleanly_while_a_daemon_steps():
    script = f"""import spume, threading
simulation = spume.Simulation(spume.Scene({TANK}, {{"time.end": 1e4}}))
threading.Thread(target=simulation.advance_to, args=(1e4,), daemon=True).start()
while simulation.time == 0: pass"""
    execute([sys.executable, "-c", script])


def test_run_writes_what_the_command_writes_and_open_reads_it():
    Path("tank.yaml").write_text(repr(TANK))
    command("run", "tank.yaml", "--out", "theirs")
    result = spume.run("tank.yaml")
    assert read_results(Path("out/tank")) == read_results(Path("theirs"))
    assert Path("out/tank/report.html").exists()

    result = pickle.loads(pickle.dumps(result))
    assert result.summary["status"] == "finished"
    table = pandas.DataFrame(result.probes)
    assert table["level"].tolist() == read_columns(Path("theirs/probes.csv"))["level"]
    assert table["dry_x"].isna().all() and "=load_x" in table
    assert result.frames.times.tolist() == [0, 0.1, 0.2]
    simulation = spume.Simulation(result.scene)
    simulation.advance_to(0.2)
    assert same_particles(result.frames[-1], simulation.particles)
    measured = result.measure([{"name": "again", "height": 0.1}])
    assert measured["again"] == pytest.approx(result.probes["level"][::5], rel=1e-5)

    last = pickle.loads(pickle.dumps(result.frames[-1]))
    assert pandas.DataFrame(last.table())["velocity_y"].tolist() == last["velocity"][:, 1].tolist()
    spume.run(tank({"time.end": 0.1}), "out/tank", overwrite=True)
    with pytest.raises(spume.InputError, match="replaced"):
        result.frames[0]["id"]

    Path("theirs/frames/fluid_00001.vtu").write_bytes(b"\xff cut off")
    frames = spume.open("theirs").frames
    assert [frame.time for frame in frames] == [0, 0.1, 0.2]
    with pytest.raises(spume.InputError, match="fluid_00001"):
        frames[1]["pressure"]


def test_run_that_is_stopped_resumes():
    scene = tank({"time.end": 5, "output.frames_every": 0})

    def stop(time):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        spume.run(scene, "parts", progress=stop)
    assert spume.open("parts").summary["status"] == "interrupted"
    resumed, whole = spume.run(scene, "parts", resume=True), spume.run(scene, "whole")
    assert np.array_equal(resumed.probes["level"], whole.probes["level"])
    assert len(whole.frames) == 0


@pytest.mark.usefixtures("vulkan")
def test_pictures_are_those_of_the_command():
    frame = spume.run(tank(), "run").frames[1]
    simulation = spume.Simulation(tank())
    simulation.advance_to(0.1)
    command(
        "render",
        "run",
        "--time",
        "0.1",
        "--size",
        "320x200",
        "--out",
        "film",
        *settings("view.color=pressure"),
    )
    drawn = np.array(Image.open(next(Path("film").glob("*.png"))), dtype=int)
    for source in (frame, simulation, frame):
        picture = np.array(Image.open(BytesIO(source.picture((320, 200), color="pressure").png)))
        assert np.abs(picture - drawn).mean() < 0.1
    assert Image.open(BytesIO(simulation._repr_png_())).size == (960, 540)


def test_errors_have_the_command_lines_words():
    Path("tank.yaml").write_text("spacing: 0.1\ntime: {ende: 1}\n")
    with pytest.raises(spume.InputError) as raised:
        spume.Scene.load("tank.yaml")
    assert f"spume: {raised.value}\n" == command("run", "tank.yaml", code=raised.value.exit_code).stderr
    with pytest.raises(spume.InputError, match=r"^time\.ende: .*'end'"):
        spume.Scene({"spacing": 0.1, "time": {"ende": 1}})

    with pytest.warns(spume.SceneWarning, match="likely to diverge"):
        simulation = spume.Simulation(tank({"time.cfl": 2, "time.end": 2}))
    for _ in range(2):
        with pytest.raises(spume.DivergedError, match="lower time.cfl"):
            simulation.advance_to(2)
    assert len(simulation.particles["id"]) > 0


def circular():
    keys = {}
    keys["solids"] = keys
    return keys


BAD = [None, "", "\0", "\udc80\ud800", b"x", -1, np.nan, np.inf, 10**400, 1j, [[]], object(), circular()]


@pytest.mark.parametrize(
    "call",
    [
        lambda simulation, bad: spume.Scene(bad),
        lambda simulation, bad: spume.Scene.load(bad),
        lambda simulation, bad: tank({"spacing": bad}),
        lambda simulation, bad: tank([bad]),
        lambda simulation, bad: spume.Simulation(bad),
        lambda simulation, bad: spume.Simulation(tank(), bad or 0),
        lambda simulation, bad: spume.Simulation(tank(), threads=bad or 0),
        lambda simulation, bad: spume.open(bad),
        lambda simulation, bad: simulation.advance_to(bad),
        lambda simulation, bad: simulation.probes[bad],
        lambda simulation, bad: simulation.picture(bad),
        lambda simulation, bad: setattr(simulation.bodies["buoy"], "force", bad),
        lambda simulation, bad: setattr(simulation.bodies["buoy"], "force", [0, 0, bad]),
        lambda simulation, bad: setattr(simulation.links["tether"], "damping", bad),
    ],
)
def test_bad_arguments_raise(call):
    simulation = spume.Simulation(tank())
    for bad in BAD:
        with pytest.raises(spume.Error):
            call(simulation, bad)
    simulation.advance_to(0.02)


def parameters_in(stub):
    """Of each function and method, by its dotted name."""
    module = ast.parse(stub)
    scopes = [module, *(node for node in module.body if isinstance(node, ast.ClassDef))]
    return {
        f"{getattr(scope, 'name', '')}.{node.name}": [each.arg for each in node.args.args]
        for scope in scopes
        for node in scope.body
        if isinstance(node, ast.FunctionDef)
    }


def test_stub_matches_the_module():
    execute([sys.executable, "-m", "nanobind.stubgen", "-m", "spume._core", "-o", "found.pyi"])
    written = (ROOT / "python/spume/_core.pyi").read_text()
    assert parameters_in(written) == parameters_in(Path("found.pyi").read_text())


def test_pip_installs_the_package_and_the_command(request, monkeypatch):
    if not request.config.getoption("--builds"):
        pytest.skip("it builds Spume again, so it needs --builds")
    monkeypatch.delenv("PYTHONPATH")
    execute([sys.executable, "-m", "venv", "fresh"])
    subprocess.run(["fresh/bin/pip", "install", f"git+{ROOT.as_uri()}"], check=True)
    execute(["fresh/bin/spume", "run", "dam_break_2d", *settings("time.end=0.01", "output.pictures=0")])
    execute(["fresh/bin/python", "-c", "import spume; spume.Simulation('dam_break_2d').advance_to(0.01)"])


def numbers_from(example):
    printed = execute([sys.executable, ROOT / "python/examples" / example]).stdout
    return [[float(number) for number in re.findall(r"[\d.]*\d", line)] for line in printed.splitlines()]


def test_example_of_a_sweep_shows_froudes_scaling():
    fronts = [front for _, front in numbers_from("sweep.py")]
    assert fronts == pytest.approx([fronts[-1]] * 3, rel=0.06)
    assert Image.open("out/sweep/fronts.png").width > 0


@pytest.mark.long
def test_example_of_a_damper_finds_a_peak():
    *tried, (damping, power) = numbers_from("tune_damper.py")
    assert min(tried)[0] < damping < max(tried)[0]
    assert power == max(power for _, power in tried)


def test_example_of_a_controller_holds_its_body():
    (free,), (held,) = numbers_from("hold_body.py")
    assert held < free / 4
