"""The spectra that a run writes."""

import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import scipy.signal
from program import (
    PROGRAM,
    ROOT,
    Target,
    execute,
    read_columns,
    read_files,
    read_summary,
    settings,
    spume,
    started,
    wait_for,
)
from scenes import ENDLESS

BOTH = settings("spectra=[{name: flow, field: velocity, grid: 32, every: 0.008}, {name: toe, probe: toe}]")

# A cuFFT whose plans all fail.
BROKEN_CUFFT = """
extern "C" int cufftCreate(int*) { return 0; }
extern "C" int cufftDestroy(int) { return 0; }
extern "C" int cufftMakePlanMany64() { return 5; }
extern "C" int cufftGetProperty(int part, int* value) { *value = 7 + part; return 0; }
"""


def test_a_field_has_a_spectrum_at_each_of_its_times(scene, out, target):
    assert spume("run", scene, *target.options, *BOTH, "--quiet").stderr == ""
    table = read_columns(out / "spectra/flow.csv")
    assert list(table)[:3] == ["time", "wavenumber", "energy"]
    assert sorted(set(table["time"])) == [0, 0.01, 0.02]
    assert np.allclose(table["energy"], np.add(table["solenoidal"], table["compressive"]))
    assert max(table["energy"]) > 0
    facts = read_summary(out)["spectra"]["flow"]
    assert (facts["count"], max(facts["grid"])) == (3, 32)
    assert table["resolved"] == [k <= facts["resolved_wavenumber"] for k in table["wavenumber"]]
    assert len(ElementTree.parse(out / "spectra/flow.svg").findall(".//{*}polyline")) == 4


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
@pytest.mark.parametrize(
    "change",
    [
        "spectra=[{name: flow, field: velocity, every: 0.00999}]",
        "spectra=[{name: flow, field: velocity, every: 0.0071}]",
        "output.frames_every=0.00999",
        "output.frames_every=0.01001",
    ],
)
def test_neither_a_spectrum_nor_a_frame_beside_a_sample_changes_the_probes(scene, out, scheme, change):
    spume("run", scene, *settings(f"solver.pressure={scheme}"), "--out", "plain")
    spume("run", scene, *settings(f"solver.pressure={scheme}", change))
    assert (out / "probes.csv").read_bytes() == Path("plain/probes.csv").read_bytes()


def test_a_coarse_grid_is_not_marked_resolved(scene, out):
    assert "short waves alias" in spume("run", scene, *BOTH, *settings("spectra.0.grid=6")).stderr
    assert not any(read_columns(out / "spectra/flow.csv")["resolved"])
    assert "nan" not in (out / "spectra/flow.svg").read_text(encoding="utf-8")


def test_a_dry_box_and_too_few_stops_say_so(scene):
    dry = settings("spectra.0.box={min: [0.3, 0, 0.2], max: [0.4, 0.1, 0.3]}", "spectra.0.every=0.001")
    message = spume("run", scene, *BOTH, *dry).stderr
    assert "'flow' is 0 at 4 of its times after the start: its box held no fluid" in message
    assert "comes every 0.005 s and not every 0.001 s" in message


def test_a_vector_probes_spectrum_is_the_sum_of_scipys(scene, out):
    framing = settings("spectra.1.window=16", "spectra.1.hop=5", "output.probes_every=0.0005")
    spume("run", scene, *BOTH, *framing)
    probes = read_columns(out / "probes.csv")
    frequency, power = scipy.signal.welch(
        np.array([probes[f"toe_{axis}"] for axis in "xyz"]), 2000, "hann", 16, 11
    )
    table = read_columns(out / "spectra/toe.csv")
    assert np.allclose(table["frequency"], frequency)
    assert np.allclose(table["power"], power.sum(axis=0), rtol=1e-9, atol=0)
    frames = np.reshape(read_columns(out / "spectra/toe.stft.csv")["power"], (6, 9))
    assert np.allclose(frames.mean(axis=0), table["power"], rtol=1e-9, atol=0)


def test_a_small_slosh_peaks_at_the_frequency_of_linear_theory(out):
    spume("run", ROOT / "configs/slosh_2d.yaml", "--backend", "cpu", "--out", out, *settings("spacing=0.02"))
    wavenumber = np.pi / 0.6
    theory = np.sqrt(9.81 * wavenumber * np.tanh(wavenumber * 0.3)) / (2 * np.pi)
    assert read_summary(out)["spectra"]["slosh"]["dominant_frequencies"][0] == pytest.approx(theory, rel=0.02)


def test_a_dry_probe_and_a_short_series_say_so(scene):
    message = spume("run", scene, *settings("spectra=[{name: a, probe: dry_velocity_x, window: 64}]")).stderr
    assert "5 samples, fewer than the window of 64" in message
    assert "dry in 5 of 5 samples" in message


def test_an_interrupted_run_has_the_spectra_so_far(scene, out):
    with started("run", scene, *settings(*ENDLESS), *BOTH, *settings("spectra.0.every=0.1")) as process:
        table = out / "spectra/flow.csv"
        wait_for(lambda: table.exists() and "\n0.1," in table.read_text(encoding="utf-8"))
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert read_summary(out)["spectra"]["toe"]["window"] > 10
    assert (out / "spectra/flow.svg").exists()


def test_overwrite_removes_the_spectra_of_the_last_run_alone(scene, out):
    spume("run", scene, *BOTH)
    (out / "spectra/mine.csv").write_text("mine")
    spume("run", scene, "--overwrite")
    assert read_files(out / "spectra") == {"mine.csv": b"mine"}

    Path("new/spectra").mkdir(parents=True)
    Path("new/spectra/flow.csv").write_text("mine")
    assert "spectra/flow.csv" in spume("run", scene, *BOTH, "--out", "new", code=2).stderr


def test_a_spectrum_that_does_not_fit_costs_no_run(scene, out):
    huge = settings("spectra.0.grid=500", "spectra.0.box={min: [0, 0, 0], max: [1, 1, 1]}")
    message = execute(
        ["prlimit", "--as=2000000000", PROGRAM, "run", scene, "--threads", "1", *BOTH, *huge]
    ).stderr
    assert message.count("the spectrum 'flow' is left out") == 1
    assert read_summary(out)["status"] == "finished"
    assert (out / "spectra/toe.csv").exists()


def test_a_spectrum_that_cannot_be_written_costs_no_run(scene, out):
    out.mkdir(parents=True)
    (out / "spectra").write_text("a file in the folder's place")
    assert spume("run", scene, *BOTH).stderr.count("is incomplete") == 2
    assert read_summary(out)["status"] == "finished"


@pytest.mark.parametrize("target", [Target("cuda", "fp32")], ids="-".join, indirect=True)
def test_a_failed_plan_is_named_and_the_cpu_transforms(scene, out, target, out_of_reach):
    spume("run", scene, *target.options, *BOTH, "--out", "library")
    file = re.search(r"libcufft\.so\.\d+", spume("doctor").stdout)[0]
    prefix = out_of_reach(file, "No such file")
    subprocess.run(["c++", "-shared", "-xc++", "-", "-o", file], input=BROKEN_CUFFT, text=True, check=True)
    message = execute([*prefix, PROGRAM, "run", scene, *target.options, *BOTH]).stderr
    assert re.search(
        r"cuFFT 7.8.9 failed with CUFFT_INTERNAL_ERROR .* \d+ x \d+ x \d+ points.*older than the card",
        message,
    )
    found, expected = (
        read_columns(folder / "spectra/flow.csv")["energy"] for folder in (out, Path("library"))
    )
    assert np.allclose(found, expected, rtol=0, atol=1e-5 * max(expected))
