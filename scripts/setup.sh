# shellcheck shell=bash
# What the other scripts share: packages, the build, the Python environment and the test suite.
# Set-up writes to standard error only, since standard output carries the program's results.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
preset=default
build=$root/build
venv=$build/venv

build_packages=(
    g++ cmake ninja-build ccache
    libglm-dev libyaml-cpp-dev libcli11-dev libfmt-dev nlohmann-json3-dev libmuparser-dev libtbb-dev
    libcsv-dev libpugixml-dev libkissfft-dev libassimp-dev libtinyobjloader-dev libgeotiff-dev libqhull-dev
    libhdf5-dev libopenmpi-dev
    libvulkan-dev libvulkan-volk-dev libvulkan1 glslc spirv-tools
    mesa-vulkan-drivers # so that the viewer and the pictures work without a GPU
    libglfw3-dev libimgui-dev libstb-dev zlib1g-dev fonts-open-sans
    libgtest-dev libgmock-dev
)
test_packages=(git vulkan-validationlayers xvfb xdotool iproute2 python3-venv python3-dev zsh fish locales ffmpeg)
lint_packages=(git clang-format-19 clang-tidy-22 python3-venv python3-dev)

has() { command -v "$1" >/dev/null; }
say() { echo "spume: $*" >&2; }
fail() {
    say "$@"
    exit 1
}

# NVIDIA's installer leaves the toolkit off the PATH.
if ! has nvcc && [[ -d /usr/local/cuda/bin ]]; then
    PATH=$PATH:/usr/local/cuda/bin
fi

elsewhere="The scripts work on Debian 12 and 13. On any other Linux, install debootstrap and run them in a Debian of
their own, as in: sudo scripts/debian 12 scripts/spume doctor (see docs/install.md)"

# Prints tried, untried, too_old or other. Systems that are built on Ubuntu name its release.
system_kind() (
    # shellcheck disable=SC1090
    source "${SPUME_OS_RELEASE:-/etc/os-release}" 2>/dev/null || true
    case ${UBUNTU_CODENAME:-${VERSION_CODENAME:-}} in
        bookworm | trixie) echo tried ;;
        stretch | buster | bullseye | xenial | bionic | focal | jammy) echo too_old ;;
        *) [[ "${ID:-} ${ID_LIKE:-}" == *debian* || ${ID_LIKE:-} == *ubuntu* ]] && echo untried || echo other ;;
    esac
)

install_packages() {
    local system
    system=$(system_kind)
    if [[ $system == too_old || $system == other ]]; then
        # Whoever has these has installed the rest by hand too.
        has glslc && has cmake && has ninja || fail "this system lacks the packages that the build needs. $elsewhere"
        return
    fi

    local installed package missing=()
    installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
    local remedy="As root, run: apt-get update && apt-get install ${missing[*]}"
    [[ $system == tried ]] || remedy=$elsewhere
    if ((EUID != 0)); then
        has sudo || fail "packages are missing, and there is no sudo to install them. $remedy"
        apt=(sudo "${apt[@]}")
    fi
    say "installing missing packages: ${missing[*]}"
    "${apt[@]}" update || say "some package lists could not be updated; trying with those at hand"
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
        fail "the packages could not be installed. $remedy"
}

build_targets() {
    # Ninja reconfigures after a change to any CMake file but the presets.
    if [[ ! -f $build/build.ninja || CMakePresets.json -nt $build/build.ninja ]]; then
        say "configuring $build"
        cmake --preset "$preset" || fail "CMake could not configure the build. $elsewhere"
    fi
    if [[ $(ninja -C "$build" -n "$@" 2>&1) != *"no work to do"* ]]; then
        say "building $*"
        cmake --build "$build" --target "$@" || fail "the build failed"
    fi
}

# A toolkit can pass its trial and still fail on some pass. The tests do not do this: there, it is a fault.
build_program() {
    (build_targets spume) 2>&1 | tee "$build/build.log" && return
    grep -q '^FAILED: .*\.cu\.o' "$build/build.log" || exit 1
    say "trying without CUDA"
    trap 'cmake -B "$build" -DSPUME_CUDA=ON' EXIT
    cmake -B "$build" -DSPUME_CUDA=OFF
    build_targets spume
    trap - EXIT
    say "this build has no CUDA, for the reason above; to try it again, run: cmake -B $build -DSPUME_CUDA=ON"
}

# The copy of the requirements marks an installation that ran to its end.
make_venv() {
    if [[ -x $venv/bin/python ]] && cmp -s tests/requirements.txt "$venv/requirements.txt"; then
        return
    fi
    say "installing Python packages into $venv"
    python3 -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement tests/requirements.txt
    cp tests/requirements.txt "$venv/requirements.txt"
}

# Runs a step of the set-up in the repository's root, after any that another script has started there.
exclusively() {
    mkdir -p "$build"
    (
        cd "$root" || exit
        if has flock && ! flock --nonblock 9; then
            say "waiting for another script to finish its set-up"
            flock 9
        fi
        "$@" 9>&-
    ) 9>"$build/setup.lock" </dev/null >&2
}

prepare_program() {
    exclusively install_packages "${build_packages[@]}"
    exclusively build_program
}

# With the Python package, for the environment's interpreter.
build_all() {
    make_venv
    if ! grep -qsx 'SPUME_PYTHON:BOOL=ON' "$build/CMakeCache.txt"; then
        cmake --preset "$preset" -DSPUME_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python" ||
            fail "CMake could not configure the build. $elsewhere"
    fi
    build_targets spume spume_tests spume_python
}

prepare_tests() {
    exclusively install_packages "${build_packages[@]}" "${test_packages[@]}"
    exclusively build_all
}

# clang-tidy needs the headers that the build generates.
prepare_lint() {
    exclusively install_packages "${build_packages[@]}" "${lint_packages[@]}"
    exclusively build_all
}

failed_checks=()

# check NAME COMMAND...: a failure is kept for report_checks, so that it hides no later one.
check() {
    say "running $1"
    "${@:2}" || failed_checks+=("$1")
}

report_checks() {
    local name
    for name in "${failed_checks[@]}"; do
        say "failed: $name"
    done
    ((${#failed_checks[@]} == 0))
}

# check_suite PROGRAM_FOLDER PYTHON, in the repository's root.
check_suite() {
    # Side by side, since each leaves cores idle. pytest takes longest, so the others yield to it.
    local logs shard shards=()
    logs=$(mktemp -d)
    # Mesa's software driver would spend longer on optimising the shaders than on running them.
    local -x GALLIVM_PERF=nopt
    for shard in 0 1; do
        GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=$shard nice "$1/spume_tests" >"$logs/$shard" 2>&1 &
        shards+=("$!")
    done
    check pytest env SPUME="$1/spume" "$2" -m pytest tests
    for shard in 0 1; do
        check "spume_tests, part $((shard + 1))" wait "${shards[shard]}"
        cat "$logs/$shard"
    done
    rm -r "$logs"
}
