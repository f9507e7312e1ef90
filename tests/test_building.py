"""What the build does on systems and with toolkits other than this machine's."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
NVCC = shutil.which("nvcc", path=f"{os.environ['PATH']}:/usr/local/cuda/bin")
needs_nvcc = pytest.mark.skipif(NVCC is None, reason="there is no CUDA toolkit")


def run(*command, **environment):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def configure_cuda(folder, *options):
    """The project's own search for CUDA, without the rest of it."""
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.24)\nproject(Some CXX)\ninclude({ROOT}/cmake/cuda.cmake)\n"
    )
    result = run("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build", "-DSPUME_CUDA=ON", *options)
    assert result.returncode == 0, result.stderr
    return " ".join((result.stdout + result.stderr).split())


def test_broken_toolkit_costs_cuda_alone(tmp_path):
    nvcc = script(tmp_path / "nvcc", "echo no licence >&2; exit 1")
    printed = configure_cuda(tmp_path, f"-DCMAKE_CUDA_COMPILER={nvcc}")
    assert "cannot build Spume" in printed
    assert "Spume: without CUDA" in printed


@needs_nvcc
def test_card_that_the_toolkit_has_dropped_costs_cuda_alone(tmp_path):
    assert "Spume: without CUDA" in configure_cuda(tmp_path, "-DCMAKE_CUDA_ARCHITECTURES=20")


@needs_nvcc
def test_trial_takes_the_chosen_host_compiler_and_the_oldest_card(tmp_path):
    """The compiler that nvcc would take by itself is broken."""
    chosen = script(tmp_path / "chosen-g++", f'exec {shutil.which("g++")} "$@"')
    broken = script(tmp_path / "broken-g++", "exit 1")
    oldest = min(map(int, re.findall(r"\d+", run(NVCC, "--list-gpu-arch").stdout)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NVCC_CCBIN", str(broken))
        assert "without CUDA" in configure_cuda(tmp_path, f"-DCMAKE_CUDA_ARCHITECTURES={oldest}")
        printed = configure_cuda(tmp_path, f"-DCMAKE_CUDA_HOST_COMPILER={chosen}")
    assert f"for architectures {oldest}" in printed


@pytest.mark.parametrize(("failing", "cuda"), [("kernels.cu.o", "OFF"), ("scene.cpp.o", "ON")])
def test_build_goes_on_without_cuda_if_only_its_passes_fail(failing, cuda, tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "CMakePresets.json").write_text(
        '{"version": 5, "configurePresets":'
        ' [{"name": "default", "generator": "Ninja", "binaryDir": "build"}]}'
    )
    (tmp_path / "CMakeLists.txt").write_text(
        f"""cmake_minimum_required(VERSION 3.24)
        project(Some NONE)
        option(SPUME_CUDA "" ON)
        add_custom_command(OUTPUT {failing} COMMAND test ${{SPUME_CUDA}} = OFF)
        add_custom_target(spume DEPENDS {failing})"""
    )
    steps = "set -euo pipefail; source scripts/setup.sh; exclusively build_program"
    result = run("env", "-C", tmp_path, "bash", "-c", steps)
    assert f"SPUME_CUDA:BOOL={cuda}" in (tmp_path / "build/CMakeCache.txt").read_text()
    assert (result.returncode == 0) == ("this build has no CUDA" in result.stderr) == (cuda == "OFF")


@pytest.mark.parametrize(("architecture", "has_it"), [(610, False), (700, True)])
def test_grid_constant_is_only_for_cards_that_have_it(architecture, has_it):
    header = ROOT / "backends/cuda/run_item.cuh"
    text = run("c++", "-E", "-xc++", f"-I{ROOT}", f"-D__CUDA_ARCH__={architecture}", header).stdout
    assert "void run_item(" in text
    assert ("__grid_constant__" in text) == has_it


@pytest.mark.parametrize("option", ["-DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON", "-DSPUME_VIEWER=OFF"])
def test_without_glfw_all_but_the_viewer_is_built_and_installed(option, tmp_path):
    result = run("cmake", "-G", "Ninja", "-S", ROOT, "-B", tmp_path, "-DSPUME_CUDA=OFF", option)
    assert result.returncode == 0, result.stderr
    assert ("without the viewer, since GLFW was not found" in result.stdout) == ("glfw3" in option)
    commands = run("ninja", "-C", tmp_path, "-t", "commands").stdout
    assert "-o spume " in commands
    assert "-DSPUME_WITHOUT_VIEWER" in commands
    assert not re.search(
        "spume-view|libglfw|-lglfw", commands + (tmp_path / "cmake_install.cmake").read_text()
    )


def test_library_includes_no_window_and_no_command_line():
    above = re.compile(r'#include [<"](CLI/|GLFW/|imgui)')
    assert [path for path in (ROOT / "sim").rglob("*.[ch]pp") if above.search(path.read_text())] == []


def test_include_from_a_higher_layer_fails_the_build(tmp_path):
    for folder in ("app", "assets", "backends", "cmake", "mpi", "render", "sim", "vulkan"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "CMakeLists.txt", tmp_path)
    options = ("-DSPUME_CUDA=OFF", "-DSPUME_TESTS=OFF")
    assert run("cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build", *options).returncode == 0
    check = ("ninja", "-C", tmp_path / "build", "spume_linalg_includes")
    assert run(*check).returncode == 0
    assert "linalg.checked" in run("ninja", "-C", tmp_path / "build", "-t", "commands", "spume").stdout

    with (tmp_path / "sim/linalg/matrix.h").open("a") as header:
        header.write('#include "sim/sph/schedule.h"\n')
    result = run(*check)
    assert result.returncode != 0
    assert "is above its layer" in " ".join(result.stdout.split())


def configure_pass(folder, text):
    (folder / "some").mkdir()
    (folder / "some/trial.h").write_text(f"PASS(trial)\n{text}\n")
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.24)\nproject(Some NONE)\ninclude({ROOT}/cmake/passes.cmake)\n"
        f"spume_passes(some {folder}/some/trial.h)\nspume_write_kernels()\n"
    )
    return run("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("VARIANTS(periodic)\nVARIANTS(thermal)", "give VARIANTS(...) once"),
        ("READS(state\nvelocity)", "give READS(...) once"),
        ("READS(stat)", "'stat' is not in"),
        ("PARAMETERS(real rate; uint count;)", "parameters are reals"),
    ],
)
def test_wrong_declaration_of_a_pass_is_named(text, complaint, tmp_path):
    result = configure_pass(tmp_path, text)
    assert result.returncode != 0
    assert "trial.h" in result.stderr and complaint in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("fields.velocity.at[0].x = fields.state.at[0].compression", None),
        ("fields.state.at[0].compression = 0", "read-only"),
        ("fields.id.at[0] = 0", "no member named"),
    ],
)
def test_pass_can_use_only_the_fields_that_it_declares(statement, complaint, tmp_path):
    declarations = "READS(state)  // a remark\nWRITES(\n    velocity)"
    assert configure_pass(tmp_path, f"{declarations}\nFN void run(uint) {{ {statement}; }}").returncode == 0
    (tmp_path / "use.cpp").write_text(
        '#include "backends/all_kernels.hpp"\nvoid use(spume::trial_kernel& pass) { pass.run(0); }\n'
    )
    folders = [f"-I{folder}" for folder in (ROOT, tmp_path, tmp_path / "build/generated")]
    result = run("g++", "-std=c++20", "-fsyntax-only", *folders, tmp_path / "use.cpp")
    assert (result.returncode == 0) if complaint is None else (complaint in result.stderr), result.stderr


def test_sources_include_what_fmt_12_needs():
    folders = ("app", "backends", "render", "sim", "tests", "vulkan")
    texts = {path: path.read_text() for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp")}
    assert texts
    assert [path for path, text in texts.items() if "<fmt/core.h>" in text] == []
    assert [
        path for path, text in texts.items() if "fmt::join" in text and "<fmt/ranges.h>" not in text
    ] == []


@pytest.mark.parametrize(
    "release",
    ["ID=ubuntu\nID_LIKE=debian\nUBUNTU_CODENAME=jammy", "ID=debian\nVERSION_CODENAME=bullseye", "ID=rocky"],
)
def test_system_without_the_packages_gets_the_remedy_at_once(release, tmp_path):
    (tmp_path / "os-release").write_text(release)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    tools = tmp_path / "bin"
    tools.mkdir()
    for tool in ("bash", "dirname", "readlink", "mkdir"):
        (tools / tool).symlink_to(shutil.which(tool))
    script(tools / "apt-get", "echo installing >&2")
    result = run(
        tmp_path / "scripts/spume", "doctor", PATH=str(tools), SPUME_OS_RELEASE=str(tmp_path / "os-release")
    )
    assert result.returncode == 1
    assert "sudo scripts/debian 12 scripts/spume" in result.stderr
    assert "installing" not in result.stderr
