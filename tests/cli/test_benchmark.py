"""scripts/benchmark.py, in the one group that needs no GPU and no clock."""

import json
import sys
from pathlib import Path

from program import PROGRAM, ROOT, execute

BENCHMARK = [sys.executable, ROOT / "scripts/benchmark.py", "empty-domain", "--program", PROGRAM]


def test_a_figure_that_has_become_worse_fails():
    execute([*BENCHMARK, "--results", "now.json"])
    ((name, megabytes),) = json.loads(Path("now.json").read_text()).items()
    assert 0 < megabytes < 50
    execute([*BENCHMARK, "--against", "now.json"])
    Path("better.json").write_text(json.dumps({name: megabytes / 1.1}))
    assert "WORSE" in execute([*BENCHMARK, "--against", "better.json"], code=1).stdout


def test_a_file_without_figures_is_refused():
    Path("other.json").write_text("[]")
    assert "--results wrote" in execute([*BENCHMARK, "--against", "other.json"], code=2).stderr
