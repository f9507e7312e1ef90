"""Which backend runs, what is said of those that cannot, and spume doctor."""

import json
import re
from pathlib import Path

import pytest
from program import PROGRAM, Target, execute, read_summary, spume


def has_nvidia_card() -> bool:
    devices = Path("/sys/bus/pci/devices").glob("*/vendor")
    on_bus = any(vendor.read_text().strip() == "0x10de" for vendor in devices)
    return on_bus or any(Path(node).exists() for node in ("/dev/nvidiactl", "/dev/dxg"))


def doctor_on(backend: str) -> str:
    sections = spume("doctor").stdout.split("\n\n")
    return next(section for section in sections if section.startswith(f"{backend}\n"))


def use_vulkan_drivers(monkeypatch: pytest.MonkeyPatch, manifests: list[Path]) -> None:
    for variable in ("VK_DRIVER_FILES", "VK_ICD_FILENAMES"):
        monkeypatch.setenv(variable, ":".join(map(str, manifests)))


@pytest.fixture(params=["manifest", "library"])
def broken_vulkan(request: pytest.FixtureRequest, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    library, manifest = tmp_path / "driver.so", tmp_path / "driver.json"
    library.write_text("not a library")
    driver = {"file_format_version": "1.0.0", "ICD": {"library_path": str(library), "api_version": "1.3.0"}}
    manifest.write_text("{not JSON" if request.param == "manifest" else json.dumps(driver))
    use_vulkan_drivers(monkeypatch, [manifest])


def test_program_links_no_gpu_or_window_library() -> None:
    libraries = [line.split()[0] for line in execute(["ldd", PROGRAM]).stdout.splitlines()]
    unwanted = re.compile(r"lib(cuda|cufft|cusparse|nv|vulkan|glfw|GL|X11|xcb|wayland)")
    assert "libc.so.6" in libraries
    assert not list(filter(unwanted.match, libraries))


@pytest.mark.parametrize("backend", ["cpu", "auto"])
@pytest.mark.usefixtures("broken_vulkan")
def test_broken_vulkan_driver_spares_other_backends(scene: Path, out: Path, backend: str) -> None:
    spume("run", scene, "--backend", backend)
    assert read_summary(out)["backend"] in {"cpu", "cuda"}


@pytest.mark.usefixtures("broken_vulkan")
def test_broken_vulkan_driver_exits_3_with_a_remedy(scene: Path, out: Path) -> None:
    message = spume("run", scene, "--backend", "vulkan", code=3).stderr
    assert re.search(r"vulkan backend cannot run.+driver", message)
    assert not out.exists()
    assert re.fullmatch(r"vulkan\n  no .+\n +remedy: .+", doctor_on("vulkan"))


@pytest.mark.skipif(has_nvidia_card(), reason="this machine has an NVIDIA card")
def test_cuda_without_a_card_does_not_blame_the_driver(scene: Path) -> None:
    for message in (spume("run", scene, "--backend", "cuda", code=3).stderr, doctor_on("cuda")):
        assert "no NVIDIA card" in message
        assert "--backend vulkan" in message
        assert "driver" not in message


def test_absent_device_exits_3(scene: Path, target: Target) -> None:
    assert "no device 999" in spume("run", scene, *target.options, "--device", "999", code=3).stderr


def test_auto_says_what_it_took_and_why(scene: Path, out: Path) -> None:
    choice = spume("run", scene, "--backend", "auto").stderr.splitlines()[0]
    summary = read_summary(out)
    assert choice.startswith(f"{summary['backend']} fp32 on {summary['device']}")
    assert re.search(r", chosen because \w", choice)
    assert f"--backend auto takes {choice}\n" in spume("doctor").stdout


@pytest.mark.parametrize("target", [Target("vulkan", "fp32")], ids="-".join, indirect=True)
def test_auto_prefers_the_cpu_to_a_software_device(
    scene: Path, out: Path, target: Target, monkeypatch: pytest.MonkeyPatch
) -> None:
    lavapipe = list(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
    if not lavapipe:
        pytest.skip("lavapipe, Mesa's software driver, is not installed")
    use_vulkan_drivers(monkeypatch, lavapipe)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert "a software device" in spume("check", scene, *target.options).stdout
    assert "vulkan has only a software device" in spume("run", scene, "--backend", "auto").stderr
    assert read_summary(out)["backend"] == "cpu"


def test_doctor_lists_a_backend_that_works(target: Target) -> None:
    assert re.search(rf"^  ok +device \d+: .+, {target.precision}$", doctor_on(target.backend), re.MULTILINE)
