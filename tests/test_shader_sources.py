"""Rules for the sources that Vulkan drivers compile."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ONE_COMPONENT_READ = re.compile(r"\.at\[[^\[\]]*\](\.\w+)*\.[yzw]\b(?! = )")


def test_no_shader_reads_one_component_of_a_vector_in_an_array():
    """Lavapipe 22 may give x in its place."""
    sources = [*ROOT.glob("sim/**/*.h"), *ROOT.glob("render/shaders/*")]
    reads = [
        f"{source.name}: {line.strip()}"
        for source in sources
        for line in source.read_text(encoding="utf-8").splitlines()
        if ONE_COMPONENT_READ.search(line)
    ]
    assert sources
    assert reads == []
