"""Runs every shipped scene to its end, and writes gallery.md with a picture of each.

Exits 1, and writes no page, if a scene fails or cannot be drawn. It needs only the standard library; with
Pillow, the pictures are small JPEG files in the place of PNG. To run on another machine, take --archive
there, for all scenes or a few at a time, and --from here.
"""

import argparse
import io
import itertools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

ROOT = Path(__file__).resolve().parents[1]
SCENES = {scene.stem: scene for scene in sorted((ROOT / "configs").glob("*.yaml"))}
PICTURES = Path("images/gallery")
PICTURE_SIZE = "640x360"
PICTURE_BYTES = 30_000

# A scene is drawn at its end, as its `view` asks, unless these options of `spume render` tell more.
SHOTS = {
    "air_pocket": "--time 0.9",
    "boat": "--time 6",
    "box_in_waves": "--time 7.2 --target 2.1,0.35 --distance 2 --range 0,0.8",
    "cylinder": "--target 0.8,0 --distance 2.3",
    "dam_break": "--time 0.5 --style water",
    "dam_break_2d": "--time 0.14 --target 0.13,0.05 --distance 0.35",
    "drop": "--time 0.002 --target 0,0,0 --distance 0.007",
    "flap_converter": "--time 15 --target 7.9,0.4 --distance 4 --range 0,1",
    "floating_boxes": "--style water",
    "floor_load": "--color pressure",
    "flume": "--range 0,1",
    "marin": "--time 0.6 --style water",
    "moored_box": "--time 9 --style water --target 0,0,-0.2 --distance 3",
    "nozzle": "--time 1",
    "regular_waves": "--target 2.2,0.3 --distance 5 --range 0,0.3",
    "sea_wall": "--time 20 --target 5.6,0.45 --distance 3.2 --range 0,1.2",
    "sessile_drop": "--target 0,0.002 --distance 0.012",
    "sloping_floor": "--color pressure",
    "slosh_2d": "--time 0.48 --range 0,0.15",
    "sloshing_tank": "--time 2.4",
    "sphere_buoyancy": "--color pressure",
    "sprinkler": "--time 3.3",
    "still_water": "--color pressure",
    "still_water_2d": "--color pressure",
    "taylor_green_2d": "--time 0.2",
    "taylor_green_3d": "--time 3",
    "tide": "--range 0,0.3",
    "valley": "--time 18",
}


class SceneError(Exception):
    pass


class Exhibit(NamedTuple):
    name: str
    summary_json: bytes
    png: bytes


def spume(program: Path, *arguments: str | Path) -> None:
    result = subprocess.run([program, *arguments, "--quiet"], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SceneError(f"spume {arguments[0]} exited with {result.returncode}: {result.stderr.strip()}")
    for warning in result.stderr.splitlines():
        print(f"{Path(arguments[1]).stem}: {warning}", file=sys.stderr)


def run_and_draw(name: str, options: argparse.Namespace) -> Exhibit:
    with tempfile.TemporaryDirectory() as scratch:
        run, drawn = Path(scratch, name), Path(scratch, "drawn")
        device = ["--backend", options.backend, *(["--threads", options.threads] if options.threads else [])]
        spume(options.program, "run", SCENES[name], *device, "--set", "output.pictures=0", "--out", run)
        summary_json = (run / "summary.json").read_bytes()

        shot = SHOTS.get(name, "").split()
        if "--time" not in shot:
            shot += ["--time", str(json.loads(summary_json)["simulated_seconds"])]
        spume(options.program, "render", run, *shot, "--size", PICTURE_SIZE, "--out", drawn)
        return Exhibit(name, summary_json, next(drawn.glob("*.png")).read_bytes())


def finished_scenes(names: list[str], options: argparse.Namespace) -> Iterator[Exhibit]:
    """Each as it ends. One that fails is reported, and leaves the rest running."""
    pool = ThreadPoolExecutor(options.jobs)
    try:
        runs = {pool.submit(run_and_draw, name, options): name for name in names}
        for run in as_completed(runs):
            if error := run.exception():
                print(f"{runs[run]}: FAILED: {error}", file=sys.stderr)
            else:
                print(f"{runs[run]}: finished", flush=True)
                yield run.result()
    finally:
        pool.shutdown(cancel_futures=True)


def write_archive(path: Path, exhibits: Iterable[Exhibit]) -> None:
    """It is whole after each scene, so a time limit loses only those that are running."""
    path.parent.mkdir(parents=True, exist_ok=True)
    ZipFile(path, "w").close()
    for exhibit in exhibits:
        with ZipFile(path, "a") as archive:
            archive.writestr(f"{exhibit.name}.json", exhibit.summary_json)
            archive.writestr(f"{exhibit.name}.png", exhibit.png)


def read_archives(paths: list[Path]) -> Iterator[Exhibit]:
    for path in paths:
        with ZipFile(path) as archive:
            for name in SCENES:
                if f"{name}.png" in archive.namelist():
                    yield Exhibit(name, archive.read(f"{name}.json"), archive.read(f"{name}.png"))


def small_jpeg(png: bytes) -> bytes:
    """The best quality within PICTURE_BYTES."""
    from PIL import Image

    with Image.open(io.BytesIO(png)) as image:
        for quality in range(90, 25, -5):
            jpeg = io.BytesIO()
            image.convert("RGB").save(jpeg, "JPEG", quality=quality, optimize=True)
            if jpeg.tell() <= PICTURE_BYTES:
                break
    return jpeg.getvalue()


def write_picture(exhibit: Exhibit, folder: Path) -> Path:
    """Gives its path from the folder."""
    suffix, content = (".jpg", small_jpeg(exhibit.png)) if find_spec("PIL") else (".png", exhibit.png)
    picture = PICTURES / f"{exhibit.name}{suffix}"
    (folder / PICTURES).mkdir(parents=True, exist_ok=True)
    for earlier in (folder / PICTURES).glob(f"{exhibit.name}.*"):
        earlier.unlink()
    (folder / picture).write_bytes(content)
    return picture


def opening_comment(scene: Path) -> str:
    """Up to its first colon or full stop."""
    lines = scene.read_text(encoding="utf-8").splitlines()
    comment = itertools.takewhile(lambda line: line.startswith("#"), lines)
    return re.split(r": |\. (?=[A-Z])|\.$", " ".join(line.lstrip("# ") for line in comment))[0] + "."


def table_row(exhibit: Exhibit, picture: Path) -> str:
    summary = json.loads(exhibit.summary_json)
    counts = summary["particles"]
    particles = counts["fluid"] + counts.get("entered", 0) - counts.get("left", 0) - counts["lost"]
    description = opening_comment(SCENES[exhibit.name]).replace("|", r"\|")
    return (
        f"| ![{exhibit.name}]({picture.as_posix()}) | [`{exhibit.name}`](../configs/{exhibit.name}.yaml): "
        f"{description} | {particles:,} | {summary['wall_seconds']:,.1f} |"
    )


def write_page(exhibits: list[Exhibit], folder: Path) -> None:
    summaries = [json.loads(exhibit.summary_json) for exhibit in exhibits]
    devices = sorted({f"{summary['device']} (`--backend {summary['backend']}`)" for summary in summaries})
    share = "The" if len(exhibits) == len(SCENES) else f"{len(exhibits)} of the {len(SCENES)}"
    lines = [
        "# Gallery",
        "",
        f"{share} shipped scenes, each run to its end as it stands. `scripts/gallery.py` writes this page.",
        f"Particles are the fluid's at the end. Times are on {' and '.join(devices)}.",
        "",
        "| Picture | Scene | Particles | Time, s |",
        "|---|---|---|---|",
        *(table_row(exhibit, write_picture(exhibit, folder)) for exhibit in exhibits),
    ]
    (folder / "gallery.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="names of shipped scenes (default: all)")
    parser.add_argument("--program", type=Path, default=ROOT / "build/spume", help="default: build/spume")
    parser.add_argument("--backend", choices=["auto", "cuda", "vulkan", "cpu"], default="auto")
    parser.add_argument("--jobs", type=int, default=1, help="scenes at a time; more than 1 lengthens times")
    parser.add_argument("--threads", help="of each run on the CPU (default: one for each core)")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "docs", help=f"for gallery.md and {PICTURES}/ (default: docs)"
    )
    transfer = parser.add_mutually_exclusive_group()
    transfer.add_argument("--archive", type=Path, metavar="ZIP", help="write this in the place of the page")
    transfer.add_argument(
        "--from",
        dest="archives",
        type=Path,
        nargs="+",
        metavar="ZIP",
        help="run nothing, and take the scenes from these archives; a later one wins",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.scenes if name not in SCENES]:
        parser.error(f"no shipped scene is named {', '.join(unknown)}; there are {', '.join(SCENES)}")
    if options.jobs < 1:
        parser.error("--jobs is at least 1")
    if not options.archives and not options.program.is_file():
        parser.error(f"{options.program} is missing; build it, or name another with --program")
    options.program = options.program.resolve()
    return options


def main() -> int:
    options = parse_options()
    names = list(dict.fromkeys(options.scenes or SCENES))
    source = read_archives(options.archives) if options.archives else finished_scenes(names, options)
    if options.archive:
        write_archive(options.archive, source)
        source = read_archives([options.archive])
    exhibits = {exhibit.name: exhibit for exhibit in source}

    if missing := [name for name in names if name not in exhibits]:
        print(f"These scenes have no result: {' '.join(missing)}", file=sys.stderr)
        return 1
    if not options.archive:
        write_page([exhibits[name] for name in names], options.out)
    print(f"Wrote {options.archive or options.out / 'gallery.md'}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, BadZipFile) as failure:
        sys.exit(f"gallery.py: {failure}")
