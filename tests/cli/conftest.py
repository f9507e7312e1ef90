"""Fixtures of the command-line tests.

The program is $SPUME, or build/spume. A backend in SPUME_REQUIRE_BACKENDS that cannot run fails its tests;
any other skips them.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from desktop import virtual_display
from program import PATIENCE_SECONDS, PROGRAM, FinishedRun, Target, spume
from scenes import COLUMN

# The Python package of the same build, for these tests and for the scripts that they start.
sys.path.insert(0, str(PROGRAM.parent / "python"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [sys.path[0], os.environ.get("PYTHONPATH")]))

TARGETS = [
    Target(backend, precision) for backend in ("cpu", "vulkan", "cuda") for precision in ("fp32", "fp64")
]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Ranks that share their cores with the C++ tests take four times as long, so they come last."""
    items.sort(key=lambda item: item.path.name.startswith("test_rank"))


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "long: takes about ten seconds or more, and needs SPUME_LONG_TESTS=1")


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("long") and "SPUME_LONG_TESTS" not in os.environ:
        pytest.skip("this long run needs SPUME_LONG_TESTS=1")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--reference", type=Path, help="the folder of others' files, as for scripts/validate")
    parser.addoption("--builds", action="store_true", help="run the tests that build Spume again")
    parser.addoption("--kills", type=int, default=2, help="how many runs of each scheme to kill and resume")


def write_column(folder: Path, dimensions: int = 3) -> Path:
    path = folder / "column.yaml"
    path.write_text(COLUMN[dimensions], encoding="utf-8")
    return path


@pytest.fixture(scope="session", autouse=True)
def vulkan_validation() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPUME_VULKAN_VALIDATION", os.environ.get("SPUME_VULKAN_VALIDATION", "1"))
        yield


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def scene(tmp_path: Path) -> Path:
    """column.yaml, in the working folder."""
    return write_column(tmp_path).relative_to(tmp_path)


@pytest.fixture
def out() -> Path:
    """Where a run of `scene` goes by default."""
    return Path("out/column")


@pytest.fixture
def out_of_reach(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[[str, str], list[str]]:
    """Gives the start of a command under which loading a CUDA library fails with that cause."""

    def prefix(file: str, cause: str) -> list[str]:
        if cause == "undefined symbol":
            subprocess.run(["c++", "-shared", "-xc++", os.devnull, "-o", tmp_path / file], check=True)
        folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
        kept = [folder for folder in folders if folder and not (Path(folder) / file).exists()]
        monkeypatch.setenv("LD_LIBRARY_PATH", ":".join([str(tmp_path), *kept]))
        return ["/lib64/ld-linux-x86-64.so.2", "--inhibit-cache"]

    return prefix


def available(wanted: Target, tmp_path_factory: pytest.TempPathFactory) -> Target:
    command = [str(PROGRAM), "check", str(write_column(tmp_path_factory.mktemp("check"))), *wanted.options]
    check = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    required = os.environ.get("SPUME_REQUIRE_BACKENDS", "").split(",")
    if check.returncode == 3 and wanted.backend not in required:
        pytest.skip(check.stderr.strip())
    assert check.returncode == 0, check.stderr
    return wanted


@pytest.fixture(scope="session", params=TARGETS, ids="-".join)
def target(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Target:
    # spume_tests has that pair anyway, and a software driver is slow to compile for it.
    if request.param == Target("vulkan", "fp64") and "SPUME_LONG_TESTS" not in os.environ:
        pytest.skip("Vulkan in fp64 needs SPUME_LONG_TESTS=1")
    return available(request.param, tmp_path_factory)


@pytest.fixture(scope="session")
def vulkan(tmp_path_factory: pytest.TempPathFactory) -> None:
    """For a test that draws."""
    available(Target("vulkan", "fp32"), tmp_path_factory)


@pytest.fixture(scope="session", params=[3, 2], ids="{}d".format)
def run(
    request: pytest.FixtureRequest, target: Target, tmp_path_factory: pytest.TempPathFactory
) -> FinishedRun:
    """The column, run once on each backend, in each precision, in 3D and in 2D."""
    folder = tmp_path_factory.mktemp("run")
    result = spume(
        "run", write_column(folder, request.param), *target.options, "--out", folder / "out", "--quiet"
    )
    assert result.stderr == ""
    return FinishedRun(folder / "out", target, request.param)


@pytest.fixture
def display(vulkan: None, monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> Iterator[str]:
    with virtual_display() as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        # From version 3.4, GLFW tries Wayland first, which complains if this is not set.
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
        yield name
