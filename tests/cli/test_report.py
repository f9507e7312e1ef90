"""report.html."""

import base64
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from program import read_columns, settings, spume


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.addresses: list[str] = []
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)
        self.addresses += [value or "" for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data: str) -> None:
        self.text += data + "\n"


@pytest.mark.usefixtures("vulkan")
@pytest.mark.parametrize(("frames_every", "pictures"), [(0.01, 2), (0, 1)])
def test_report_holds_all_that_it_shows(scene: Path, out: Path, frames_every: float, pictures: int) -> None:
    changes = ["output.pictures=2", f"output.frames_every={frames_every}", "time.cfl=1.25"]
    spume("run", scene, *settings(*changes, "spectra=[{name: flow, field: velocity}]"))
    page = Page(out / "report.html")
    kinds = [address.split(";")[0] for address in page.addresses]
    assert kinds == ["data:image/png"] * pictures + ["data:image/svg+xml"]
    assert base64.b64decode(page.addresses[0].split(",")[1]).startswith(b"\x89PNG")
    for words in ["finished", "time.cfl: ", "Pressure (Pa)", "kinetic_energy", "spacing: 0.02", "t = 0.02 s"]:
        assert words in page.text
    assert page.tags.count("svg") == 6 + 4


def test_report_says_why_it_has_no_pictures(scene: Path, out: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("VK_ICD_FILENAMES", "absent.json")
    monkeypatch.setenv("VK_DRIVER_FILES", "absent.json")
    assert spume("run", scene, "--quiet", *settings("output.pictures=1")).stderr == ""
    assert "could not be drawn" in Page(out / "report.html").text


def test_report_of_a_diverged_run_says_so(scene: Path, out: Path) -> None:
    spume("run", scene, *settings("time={end: 1, cfl: 5}"), code=4)
    assert "the simulation diverged at t = " in Page(out / "report.html").text


def test_measured_series_is_overlaid_with_its_error(scene: Path, out: Path) -> None:
    spume("run", scene, "--out", "first")
    probes = read_columns(Path("first/probes.csv"))
    # It spans only part of the run. Twice the simulated values make an error of a half.
    rows = [
        f"{time};{2000 * speed}"
        for time, speed in zip(probes["time"][1:4], probes["toe_x"][1:4], strict=True)
    ]
    Path("gauge.csv").write_text("\r\n".join(["t;U (mm/s)", *rows]).replace(".", ","), encoding="utf-8-sig")
    record = "probes.2.measured={table: gauge.csv, column: U (mm/s), scale: 0.001"
    assert "add `against`, with one of toe_x" in spume("run", scene, *settings(record + "}"), code=2).stderr
    spume("run", scene, *settings(record + ", against: toe_x}"))
    Path("gauge.csv").unlink()
    spume("run", out / "scene.yaml", "--out", "again")
    for folder in [out, Path("again")]:
        assert "toe_x: relative RMS error 0.500" in Page(folder / "report.html").text


def test_names_stay_text_in_xml_and_lead_no_file_astray(scene: Path, out: Path) -> None:
    name, file_name = "../../]]></text><!-- é &amp;", "é & co; 'x'"
    changes = settings(
        f'probes.0.name="{name}"',
        f'solids.0.name="{name}"',
        f'materials={{"{name}": {{density: 900}}}}',
        f'fluids.0.material="{name}"',
        "output.probes_every=0.0005",
    )
    spume("run", scene, *changes, *settings(f'spectra=[{{name: "{file_name}", probe: "{name}"}}]'))
    assert {path for path in Path().rglob("*") if not path.is_relative_to(out)} == {scene, out.parent}
    chart = ElementTree.parse(out / f"spectra/{file_name}.svg")
    assert name in "".join(chart.getroot().itertext())
    for astray in ("../x", "/x", "..\\x"):
        spectra = f"spectra=[{{name: '{astray}', probe: level}}]"
        assert "this names a file" in spume("check", scene, *settings(spectra), code=2).stderr


def test_names_stay_text(scene: Path) -> None:
    name = "=</text></pre><script>é & '../x'"
    changes = settings(f'probes.0.name="{name}"', f'solids.0.name="{name}"')
    hostile = scene.rename("<script>.yaml")
    spume("batch", hostile, *changes, "--vary", f'solids.0.name="{name}"')
    for file in ["out/batch/report.html", "out/batch/case_0000/report.html"]:
        page = Page(Path(file))
        assert "script" not in page.tags
        assert name in page.text
    assert not re.search(r'(^|,)"?=', Path("out/batch/batch.csv").read_text(), re.MULTILINE)
