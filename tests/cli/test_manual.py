"""Every scene, command and script in the manual is run, and its links and quoted messages are real.

Blocks are found by their fences, so a new one is tested unasked. A page's blocks run in order, in one folder.

- A block whose fence reads `sh not-run` or `yaml not-run` is left out.
- One that opens with `# NAME.yaml` or `# NAME.py` is that file, and `# NAME.yaml, continued` adds to it.
"""

import itertools
import math
import re
import shlex
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pytest
import yaml
from program import PROGRAM, ROOT, execute, settings, spume

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```([^\n]*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
NOT_RUN_MARK = "not-run"

# By how the command starts, for a line among others that do run. A whole block takes NOT_RUN_MARK.
NOT_RUN = {
    r"(scripts/)?spume view": "needs a display; test_view.py covers it",
    r"scripts/(test|lint|fuzz)|cmake|cpack|sudo|apt|micromamba|pip": "builds, tests or installs",
    r"(python3 )?scripts/validate": "needs others' data; test_validation.py covers it",
    r"sbatch|srun": "needs Slurm; test_batch.py sets its variables",
    r"ffmpeg": "needs a recording; test_view.py covers it",
    r"pvpython|pysplashsurf": "test_consumers.py covers it",
}

SHORTER = 200
COARSER = 3

# A fragment takes from here the keys that it lacks.
BASE_SCENE = {
    "spacing": "0.1",
    "time": "{end: 2}",
    "fluids": "[box: {min: [0, 0, 0], max: [1, 1, 0.5]}]",
    "solids": "[{name: tank, box: {min: [0, 0, 0], max: [3, 1, 1]}, container: true}, "
    "{name: pile, cylinder: {start: [2, 0.5, 0], end: [2, 0.5, 1], radius: 0.25}}]",
    "probes": "[{name: level, height: [0.5, 0.5]}]",
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    text: str

    @property
    def file(self):
        named = re.match(r"# (\w+\.(yaml|py))(, continued)?\n", self.text)
        return Path(named[1]) if named else None

    def write(self):
        continued = self.text.startswith(f"# {self.file}, continued")
        with self.file.open("a" if continued else "w", encoding="utf-8") as file:
            file.write(self.text)


def text_of(path):
    return path.read_text(encoding="utf-8")


def blocks_of(page):
    return [Block(language, textwrap.dedent(text)) for language, text in FENCED.findall(text_of(page))]


def prose_of(page):
    return FENCED.sub("", text_of(page))


def pages_with(*languages):
    pages = [page for page in PAGES if any(block.language in languages for block in blocks_of(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def without_vulkan_validation(monkeypatch):
    """It is slow, and the other tests have it."""
    monkeypatch.setenv("SPUME_VULKAN_VALIDATION", "0")


@pytest.fixture
def readers_files():
    """The checkout's folders, and the tables that the manual takes its reader to have."""
    for folder in ("configs", "docs"):
        Path(folder).symlink_to(ROOT / folder)
    Path("sensors.csv").write_text("time,P1_kPa,Fx\n0,0,0\n1,2,30\n", encoding="utf-8")
    tone = "".join(f"{math.cos(n):.3f},{math.sin(n):.3f}\n" for n in range(12288))
    for name in ("radio.csv", "noise.csv"):
        Path(name).write_text("i,q\n" + tone, encoding="utf-8")


def commands_of(block):
    """The words of each command, with a pipeline in its parts and without redirections."""
    for line in block.replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = []
        for word in lexer:
            if word in (">", ">>"):
                next(lexer)
            elif word in ("|", "&&", ";"):
                yield words
                words = []
            else:
                words.append(word)
        if words:
            yield words


def commands_in(page):
    """With those that are marked as not run."""
    blocks = (block for block in blocks_of(ROOT / "docs" / page) if block.language.startswith("sh"))
    return [words for block in blocks for words in commands_of(block.text)]


def arguments_in(page, program):
    (arguments,) = (arguments for name, *arguments in commands_in(page) if name == program)
    return arguments


def value_of(option, words, default=None):
    return words[words.index(option) + 1] if option in words else default


def with_option(option, value, words):
    if option not in words:
        return [*words, option, value]
    place = words.index(option) + 1
    return [*words[:place], value, *words[place + 1 :]]


def scene_named(word):
    """None if it is no scene, but a run's folder."""
    files = [path for path in (Path(word), ROOT / f"configs/{word}.yaml") if path.is_file()]
    return yaml.safe_load(text_of(files[0])) if files else None


def shortened(words):
    """The same command, on so few particles, steps and pixels that it takes a moment."""
    command = words[0]
    if "--backend" in words:
        words = with_option("--backend", value_of("--backend", words).replace("cuda", "cpu"), words)
    if command == "bench" or "--timing" in words:
        words = with_option("--backend", "cpu", words)
    if command == "render":
        words = with_option("--size", "64x48", words)
    if command not in ("run", "batch", "bench", "render", "check") or not (scene := scene_named(words[1])):
        return with_option("--time", "0", words) if command == "render" else words

    # A period has to span several particles.
    coarser = 1 if "periodic" in scene.get("domain", {}) else COARSER
    spacing = coarser * float(scene["spacing"])
    ends = [word.removeprefix("time.end=") for word in words if word.startswith("time.end=")]
    end = float(ends[-1] if ends else scene["time"]["end"]) / SHORTER
    if "--sweep" in words:
        words = with_option("--sweep", f"{1.5 * spacing},{spacing}", words)
    if "--time" in words:
        words = with_option("--time", str(end), words)
    if command == "bench":
        words = with_option("--repeat", "1", words)
    return [*words, *settings(f"spacing={spacing}", f"time.end={end}", "output.pictures=0")]


def supply_run(text):
    """An example may read out/NAME without saying that the shipped scene NAME has to be run first."""
    read = re.search(r"out/(\w+)", text)
    if read and not Path(read[0]).exists():
        interval = float(scene_named(read[1])["time"]["end"]) / SHORTER / 200
        spume(*shortened(["run", f"configs/{read[1]}.yaml"]), *settings(f"output.probes_every={interval}"))


def run_command(words, request):
    variables = list(itertools.takewhile(lambda word: re.match(r"[A-Z_]+=", word), words))
    program, *arguments = words[len(variables) :]
    line = shlex.join([program, *arguments])
    if any(re.match(start, line) for start in NOT_RUN):
        return
    if program in ("mkdir", "cp", "python3"):
        execute([sys.executable if program == "python3" else program, *arguments])
        return
    assert Path(program).name == "spume", f"no test runs `{line}`; open its block with ```sh {NOT_RUN_MARK}"

    if arguments[0] == "render" or value_of("--backend", arguments) == "vulkan":
        request.getfixturevalue("vulkan")
    supply_run(" ".join(arguments[:2]))
    # Not every processor has the instructions that an example names.
    variables = [variable for variable in variables if not variable.startswith("SPUME_CPU_ISA=")]
    execute(["env", *variables, PROGRAM, *shortened(arguments)])


def check_scene(block):
    scene = block.file
    if not scene:
        keys = yaml.safe_load(block.text) or {}
        base = {} if "spacing" in keys else BASE_SCENE
        lacking = "".join(f"{key}: {value}\n" for key, value in base.items() if key not in keys)
        scene = Path("block.yaml")
        scene.write_text(block.text + lacking, encoding="utf-8")
    result = spume("check", scene, "--backend", "cpu")
    assert "warning" not in (result.stdout + result.stderr).lower(), text_of(scene)
    spume(*shortened(["run", str(scene), "--backend", "cpu", "--out", "checked", "--overwrite"]))


@pages_with("yaml", "sh", "python")
def test_scenes_commands_and_scripts_work(page, readers_files, request):
    for block in blocks_of(page):
        if block.file:
            block.write()
        if block.language == "yaml":
            check_scene(block)
        elif block.language == "sh":
            for words in commands_of(block.text):
                run_command(words, request)
        elif block.language == "python" and not block.file:
            supply_run(block.text)
            execute([sys.executable, "-c", block.text])


def test_examples_in_the_help_work(readers_files, request):
    listing = spume("--help").stdout
    commands = re.findall(r"^  ([a-z]+)  +\S", listing, re.MULTILINE)
    helps = [listing, *(spume(command, "--help").stdout for command in commands)]
    # With the indented lines that follow.
    examples = re.findall(r"^Examples?:(.*(?:\n +\S.*)*)", "\n".join(helps), re.MULTILINE)
    assert len(examples) >= 7
    for words in commands_of("\n".join(examples)):
        run_command(words, request)


@each_page
def test_blocks_name_a_known_language(page):
    """So that no scene or command escapes under another name."""
    known = {"yaml", "sh", "python", "text", "json"}
    assert {block.language.removesuffix(f" {NOT_RUN_MARK}") for block in blocks_of(page)} <= known


def anchors_of(page):
    """As GitHub derives them from the headings."""
    anchors = set()
    for heading in re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE):
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        numbered = (f"{slug}-{number}" if number else slug for number in itertools.count())
        anchors.add(next(anchor for anchor in numbered if anchor not in anchors))
    return anchors


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose_of(page)):
        file, _, anchor = unquote(link).partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_troubleshooting_quotes_messages_that_the_sources_hold():
    folders = (ROOT / name for name in ("app", "backends", "render", "sim", "vulkan"))
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in (".cpp", ".hpp")]
    with_literals_joined = re.sub(r'"\s+"', "", "\n".join(map(text_of, files)))
    strings = "\n".join(re.findall(r'".*"', with_literals_joined))
    messages = re.sub(r"\{[^{}\n]*\}", "…", strings)

    first_cells = re.findall(r"^\| (`.+?) \|", text_of(ROOT / "docs/troubleshooting.md"), re.MULTILINE)
    quoted = [fragment for cell in first_cells for fragment in re.findall(r"`(.+?)`", cell)]
    assert len(quoted) > 50
    assert [fragment for fragment in quoted if fragment not in messages] == []
