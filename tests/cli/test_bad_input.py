"""Usage and scenes that are refused before anything is written."""

import re
from pathlib import Path

import pytest
from program import settings, spume, spume_in_a_gigabyte


def refusal(*arguments: str | Path, code: int = 2) -> str:
    result = spume(*arguments, code=code)
    assert result.stdout == ""
    assert not Path("out").exists()
    return result.stderr


@pytest.mark.parametrize(
    ("command_line", "named"),
    [
        ("", "Usage"),
        ("walk column.yaml", "walk"),
        ("run", "SCENE"),
        ("run absent.yaml", "absent.yaml"),
        ("run column.yaml --overwite", "--overwite"),
        ("run column.yaml --backend gpu", "vulkan"),
        ("run column.yaml --precision fp16", "fp64"),
        ("run column.yaml --threads 0", "--threads"),
        ("run column.yaml --set spacing", "KEY=VALUE"),
        (
            "run column.yaml --set spaceing=1",
            "--set spaceing=1: spaceing: unknown key; did you mean 'spacing'?",
        ),
        ("run column.yaml --out column.yaml", "not a folder"),
    ],
)
@pytest.mark.usefixtures("scene")
def test_bad_usage_exits_2(command_line: str, named: str) -> None:
    assert named in refusal(*command_line.split())


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(
    ("right", "wrong", "place", "advice"),
    [
        pytest.param("container:", "contianer:", "9: solids.0.contianer", "mean 'container'?", id="misspelt"),
        pytest.param("output:", "spacing: 0.01\noutput:", "17: spacing", "repeated", id="repeated"),
        pytest.param("end: 0.02", "end: soon", "2: time.end", "number", id="mistyped"),
        pytest.param("backend: cpu", "backend: vulcan", "3: compute.backend", "mean 'vulkan'?", id="value"),
        pytest.param("spacing: 0.02", "spacing: -1", "1: spacing", "out of range", id="range"),
    ],
)
def test_bad_key_is_named_with_its_file_and_line(
    scene: Path, command: str, right: str, wrong: str, place: str, advice: str
) -> None:
    scene.write_text(scene.read_text().replace(right, wrong))
    message = refusal(command, scene)
    assert f"column.yaml:{place}: " in message
    assert advice in message


def test_scene_too_large_exits_3_with_a_spacing_that_fits(scene: Path) -> None:
    message = spume_in_a_gigabyte("run", scene, *settings("spacing=0.0002"), code=3).stderr
    found = re.search(r"needs \S+ GB of memory, .+ has \S+ [MG]B free.+--set (spacing=([\d.]+))", message)
    assert found, message
    assert not Path("out").exists()
    spume_in_a_gigabyte("check", scene, *settings(found[1]))
    spume_in_a_gigabyte("check", scene, *settings(f"spacing={0.8 * float(found[2])}"), code=3)


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
def test_an_empty_domain_takes_no_memory(scene: Path, scheme: str) -> None:
    domain = "domain={min: [-100, -100, -100], max: [100, 100, 100]}"
    spume_in_a_gigabyte("run", scene, *settings(domain, f"solver.pressure={scheme}"))


def test_a_droplet_too_far_to_place_is_refused_and_the_empty_domain_is_blamed(scene: Path) -> None:
    droplet = "fluids.1={sphere: {center: [1e5, 0, 0], radius: 0.03}}"
    assert "mostly empty" in refusal("run", scene, *settings(droplet), code=3)
