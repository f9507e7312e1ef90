"""However one rank fails, all stop with one message, and nothing is lost."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from launch import MPIRUN, QUIETLY, assert_agree, on_ranks, run_on
from program import PATIENCE_SECONDS, PROGRAM, execute, read_results, read_summary, settings, spume, wait_for
from scenes import COLUMN

RUN = [PROGRAM, "run", "scene.yaml", "--out", "run", *QUIETLY]
FIXED = settings("solver.sound_speed=20", "output={probes_every: 0.01, frames_every: 0.05, pictures: 0}")


@pytest.fixture(autouse=True)
def column():
    Path("scene.yaml").write_text(COLUMN[2])


def messages(stderr):
    return [line for line in stderr.splitlines() if line.startswith(("spume:", "warning:"))]


def as_rank(script):
    return ["sh", "-c", f'{script}; exec "$@"', "sh"]


@contextmanager
def endless_run():
    options = [*FIXED, *settings("time.end=1000", "output.checkpoint_every=0.05")]
    command = [*on_ranks(3), *as_rank("echo $$ >rank_$OMPI_COMM_WORLD_RANK"), *RUN, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as launcher:
        try:
            wait_for(Path("run/checkpoint.earlier.spume").exists)
            yield launcher
        finally:
            launcher.terminate()


def assert_resumes_whole():
    reached = float(Path("run/totals.csv").read_text().splitlines()[-2].split(",")[0])
    end = settings(f"time.end={reached + 0.2:.1f}")
    run_on(3, "run", *FIXED, *end, "--resume")
    run_on(3, "unbroken", *FIXED, *end)
    resumed, unbroken = (read_results(Path(folder)) for folder in ("run", "unbroken"))
    assert {name for name in resumed | unbroken if resumed.get(name) != unbroken.get(name)} == set()


def test_a_killed_rank_ends_all():
    with endless_run() as launcher:
        os.kill(int(Path("rank_1").read_text()), signal.SIGKILL)
        _, stderr = launcher.communicate(timeout=PATIENCE_SECONDS)
    assert launcher.returncode != 0 and "exited on signal 9" in stderr
    assert len(messages(stderr)) == 1 and "--resume goes on" in stderr
    assert read_summary(Path("run"))["status"] == "failed"
    assert_resumes_whole()


def test_a_signal_to_any_rank_stops_all_at_a_checkpoint():
    with endless_run() as launcher:
        os.kill(int(Path("rank_2").read_text()), signal.SIGTERM)
        _, stderr = launcher.communicate(timeout=PATIENCE_SECONDS)
    assert launcher.returncode == 130 and read_summary(Path("run"))["status"] == "interrupted"
    assert len(messages(stderr)) == 1 and "interrupted at" in stderr
    # A piece that is damaged spoils its checkpoint, and not the one before.
    max(Path("run/checkpoints").iterdir()).write_text("cut off")
    assert_resumes_whole()


def test_a_full_disk_under_one_rank_ends_all():
    run_on(3, "run", *FIXED, "--set", "time.end=0.1")
    # Without shared memory, which is a file too.
    launcher = [*on_ranks(3), "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo"]
    limited = as_rank("[ $OMPI_COMM_WORLD_RANK != 2 ] || ulimit -f 1")
    stderr = execute([*launcher, *limited, *RUN, *FIXED, "--set", "time.end=5", "--resume"], 1).stderr
    (message,) = messages(stderr)
    assert "rank 2 of 3: cannot write" in message and read_summary(Path("run"))["message"] in message
    assert_resumes_whole()


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        (["spaceing=1"], 2, "spaceing"),
        (["time.end=1", "fluids.0.velocity=[0, -9]", "solver.sound_speed=2"], 4, "the particle at"),
    ],
)
def test_an_error_that_all_meet_is_told_once(changes, code, words):
    errors = [
        line for line in messages(run_on(3, "run", *settings(*changes), code=code).stderr) if "spume:" in line
    ]
    assert len(errors) == 1 and words in errors[0] and "rank" not in errors[0]


def test_ranks_with_scenes_of_their_own_must_say_so():
    own = [
        *on_ranks(2),
        "sh",
        "-c",
        '"$@" --out run_$OMPI_COMM_WORLD_RANK',
        "sh",
        PROGRAM,
        "run",
        "scene.yaml",
        *QUIETLY,
    ]
    assert "add --alone" in execute(own, 2).stderr and not list(Path().glob("run_*"))
    execute([*own, "--alone"])
    assert [read_summary(folder)["ranks"] for folder in Path().glob("run_*")] == [1, 1]


def test_a_launcher_that_mpi_does_not_know_starts_no_run(monkeypatch):
    for name, value in {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": "0"}.items():
        monkeypatch.setenv(name, value)
    assert "does not join them" in execute(RUN, 3).stderr and not Path("run").exists()


def test_without_mpi_only_a_launcher_is_refused():
    assert "ok   Open MPI" in spume("doctor").stdout
    bare = shutil.copy(PROGRAM, ".")
    assert "libmpi" not in execute(["ldd", bare]).stdout
    assert "built without MPI" in execute([bare, "doctor"]).stdout
    (message,) = messages(execute([*on_ranks(2), bare, *RUN[1:]], 3).stderr)
    assert "built without MPI" in message and not Path("run").exists()
    execute([*MPIRUN, "-n", "1", bare, *RUN[1:]])


# Two hosts on one wire. mpirun reaches the second as it would by ssh.
TWO_HOSTS = """
set -e
mount -t tmpfs none /run
ip netns add far
ip link add near type veth peer name far netns far
ip address add 10.0.0.1/24 dev near
ip -n far address add 10.0.0.2/24 dev far
for link in lo near; do ip link set $link up; done
for link in lo far; do ip -n far link set $link up; done
echo '#!/bin/sh
shift; exec ip netns exec far unshare --uts sh -c "hostname far; $*"' >agent
chmod +x agent
"$@"
ip -s -j link show near >wire.json
"""


def test_ranks_reach_each_other_across_network_namespaces():
    private = ["unshare", "--map-root-user", "--net", "--mount"]
    if subprocess.run([*private, "sh", "-c", "ip link add one type veth"], check=False).returncode != 0:
        pytest.skip("this system lets no user make a network of their own")
    hosts = ["--host", "10.0.0.1,10.0.0.2", "--mca", "plm_rsh_agent", Path("agent").absolute()]
    fine = settings("compute.precision=fp64", "spacing=0.005")
    execute([*private, "sh", "-c", TWO_HOSTS, "sh", *on_ranks(2), *hosts, *RUN, *fine])
    run_on(1, "one", *fine)
    assert_agree("one", "run")
    wire = json.loads(Path("wire.json").read_text())[0]["stats64"]
    assert wire["tx"]["bytes"] > read_summary(Path("run"))["sharing"]["bytes_sent"] > 1e5
