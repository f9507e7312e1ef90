"""Terrain in its formats, and the pools that it holds."""

import struct
from pathlib import Path

import numpy as np
import pytest
from program import but_for_resolution, read_results, rows_of, settings, simulate, spume

EAST, NORTH, CELL = 512_000, 4_710_000, 0.5
X, Y = np.meshgrid(np.arange(-9.75, 10, CELL), np.arange(5.75, -6, -CELL))
# A paraboloid, whose pool at 103 m holds 36 pi m3. It is off the middle, so that a flipped grid would show.
BOWL = 100 + 3 * ((X - 1) ** 2 / 36 + (Y + 1) ** 2 / 16)
VOLUME = np.pi * 6 * 4 * 3 / 2
SCENE = f"""
spacing: 0.4
time: {{end: 1}}
fluids: [pool: {{level: 103, point: [{EAST + 1}, {NORTH - 1}]}}]
solids: [{{name: ground, terrain: {{file: ground}}, manning: 0.03}}]
probes: [{{name: depth, height: [{EAST + 1}, {NORTH - 1}]}}, {{name: load, force: ground}}]
"""


def write_grid(heights=BOWL, corner=(EAST - 10, NORTH - 6), cell=CELL):
    rows, columns = heights.shape
    header = f"ncols {columns}\nnrows {rows}\nxllcorner {corner[0]}\nyllcorner {corner[1]}\n"
    header += f"cellsize {cell}\nNODATA_value -9999"
    np.savetxt("ground", heights, fmt="%.4f", header=header, comments="")


def write_points(header="", delimiter=" ", scatter=0.0):
    x, y = (
        each + scatter * np.random.default_rng(seed).uniform(-1, 1, X.shape)
        for seed, each in enumerate((X, Y))
    )
    z = 100 + 3 * ((x - 1) ** 2 / 36 + (y + 1) ** 2 / 16)
    points = np.column_stack([(x + EAST).ravel(), (y + NORTH).ravel(), z.ravel()])
    np.savetxt("ground", points, fmt="%.4f", header=header, comments="", delimiter=delimiter)


def write_geotiff(keys=((1024, 1), (3072, 32633)), heights=BOWL):
    pixels = heights.astype("<f4").tobytes()
    directory = [1, 1, 0, len(keys), *(number for key, value in keys for number in (key, 0, 1, value))]
    short, long, double, text = (3, "H"), (4, "I"), (12, "d"), (2, "B")
    tags = {
        256: (long, [heights.shape[1]]),
        257: (long, [heights.shape[0]]),
        258: (short, [32]),
        262: (short, [1]),
        273: (long, [8]),
        279: (long, [len(pixels)]),
        339: (short, [3]),
        33550: (double, [CELL, CELL, 0]),
        33922: (double, [0, 0, 0, EAST - 10, NORTH + 6, 0]),
        34735: (short, directory),
        42113: (text, list(b"-77\0")),
    }
    body, entries = pixels, b""
    for tag, ((kind, code), values) in tags.items():
        content = struct.pack(f"<{len(values)}{code}", *values)
        if len(content) > 4:
            body, content = body + content, struct.pack("<I", 8 + len(body))
        entries += struct.pack("<HHI4s", tag, kind, len(values), content)
    Path("ground").write_bytes(
        b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(tags)) + entries + bytes(4)
    )


def check(*changes, code=0):
    Path("scene.yaml").write_text(SCENE, encoding="utf-8")
    return spume("check", "scene.yaml", "--backend", "cpu", *settings(*changes), code=code)


def volume_in(result, spacing=0.4):
    return int(rows_of(result.stdout)["fluid particles"].replace(",", "")) * spacing**3


@pytest.mark.parametrize(
    "write",
    [
        write_grid,
        write_geotiff,
        write_points,
        lambda: write_points("Easting,Northing,Elevation", ","),
        lambda: write_points("x;y;z", ";", scatter=0.2),
    ],
    ids=["grid", "geotiff", "xyz", "csv", "scattered"],
)
def test_a_pool_has_the_volume_of_its_bowl_in_each_format(write):
    write()
    result = check()
    assert volume_in(result) == pytest.approx(VOLUME, rel=0.015)
    assert but_for_resolution(result.stderr) == ""


@pytest.mark.parametrize("scheme", ["explicit", "implicit"])
def test_a_lake_stays_at_rest_and_its_run_needs_no_other_file(scheme):
    write_grid()
    changes = [f"solver.pressure={scheme}"]
    columns = simulate(SCENE, changes=changes).columns
    assert columns["particles"][-1] == columns["particles"][0]
    assert columns["depth"][-1] == pytest.approx(2.97, abs=0.1)
    assert np.mean(columns["load_z"][len(columns["load_z"]) // 2 :]) == pytest.approx(
        -9810 * VOLUME, rel=0.04
    )
    assert np.sqrt(2 * columns["kinetic_energy"][-1] / columns["mass"][-1]) < 0.02 * np.sqrt(9.81 * 3)
    Path("ground").unlink()
    spume("run", "run/scene.yaml", "--out", "again", "--quiet", "--threads", "1")
    assert read_results(Path("again")) == read_results(Path("run"))


@pytest.mark.parametrize("no_data", [-9999, -77])
def test_a_hole_of_no_data_is_filled(no_data):
    holed = BOWL.copy()
    holed[12:15, 20:24] = no_data
    write_grid(holed) if no_data == -9999 else write_geotiff(heights=holed)
    result = check()
    assert volume_in(result) == pytest.approx(VOLUME, rel=0.015)
    assert "12 cells within the terrain have no data" in result.stderr


def test_a_box_of_fluid_keeps_only_what_is_above_the_ground():
    write_grid()
    box = f"fluids.0={{box: {{min: [{EAST - 9}, {NORTH - 6}, 90], max: [{EAST + 9}, {NORTH + 6}, 103]}}}}"
    assert volume_in(check(box)) == pytest.approx(VOLUME, rel=0.02)


def test_a_thin_dam_holds_a_pool_and_a_culvert_lets_it_through():
    write_grid()
    dam = f"solids.1={{box: {{min: [{EAST + 1}, {NORTH - 6}, 99], max: [{EAST + 1}, {NORTH + 6}, 104]}}}}"
    point = f"fluids.0.pool.point.0={EAST - 1}"
    assert volume_in(check(dam, point)) == pytest.approx(VOLUME / 2, rel=0.02)
    culvert = f"solids.1.without=[sphere: {{center: [{EAST + 1}, {NORTH - 1}, 101], radius: 0.6}}]"
    assert volume_in(check(dam, point, culvert)) == pytest.approx(VOLUME, rel=0.02)


def test_only_the_ground_near_the_fluid_gets_walls():
    write_grid()
    small = rows_of(check().stdout)["wall elements"]
    write_grid(np.pad(BOWL, 300, constant_values=200), (EAST - 160, NORTH - 156))
    large = rows_of(check().stdout)["wall elements"]
    assert int(large.replace(",", "")) < 2 * int(small.replace(",", ""))


@pytest.mark.parametrize("delimiter", [" ", ",", ";", "\t", ", "])
@pytest.mark.parametrize("digits", ["%.4f", "%.18e"])
def test_a_sea_bed_needs_no_header(delimiter, digits):
    points = np.column_stack([X.ravel(), Y.ravel(), BOWL.ravel() - 200])
    np.savetxt("ground", points, fmt=digits, delimiter=delimiter)
    result = check("fluids.0.pool={level: -97, point: [1, -1]}", "probes=[]")
    assert volume_in(result) == pytest.approx(VOLUME, rel=0.015)


def test_a_still_pond_keeps_to_its_banks_however_long_it_lasts():
    write_grid(np.pad(np.minimum(BOWL, 104), 300, constant_values=104), (EAST - 160, NORTH - 156))
    brief, long = (rows_of(check(f"time.end={end}").stdout)["wall elements"] for end in (1, 600))
    assert long == brief


def in_feet_by_its_prj():
    write_grid()
    Path("ground.prj").write_text(
        'PROJCS["A",GEOGCS["B",UNIT["Degree",0.0174]],UNIT["Foot_US",0.3048006096]]', encoding="utf-8"
    )


def cut_off():
    write_grid()
    Path("ground").write_bytes(Path("ground").read_bytes()[:-100])


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: write_grid(corner=(8.5, 47.3), cell=1e-4), "degrees of longitude"),
        (lambda: write_geotiff(((1024, 2), (2048, 4326))), "degrees of longitude"),
        (lambda: write_geotiff(((1024, 1), (3072, 2263))), "projection in feet"),
        (in_feet_by_its_prj, "projection in feet"),
        (cut_off, "cut off"),
        (
            lambda: Path("ground").write_text("0 0 -9999\n1 0.3 -9999\n0.2 1 -9999\n3 7 -9999\n", "utf-8"),
            "have a height",
        ),
        (lambda: write_points("x,y,depth", ","), "vertical_scale: -1"),
        (lambda: write_grid(BOWL + 10), "the ground at its point is 110"),
        (lambda: write_grid(corner=(0, 0)), "the terrain spans x = 0 to 20"),
    ],
)
def test_a_terrain_that_cannot_be_meant_is_refused_with_the_cause(write, cause):
    write()
    assert cause in check(code=2).stderr


def test_a_pool_that_reaches_the_edge_is_warned_of():
    write_grid()
    assert "will run off" in check("fluids.0.pool.level=106").stderr


def test_a_sheet_with_fluid_on_both_sides_names_terrain():
    Path("sheet.obj").write_text("v 0 0 1\nv 4 0 2\nv 4 4 2\nv 0 4 1\nf 1 2 3 4\n", encoding="utf-8")
    sheet = [
        "solids=[mesh: {file: sheet.obj}]",
        "fluids=[box: {min: [0, 0, 0], max: [4, 4, 3]}]",
        "probes=[]",
    ]
    assert "`terrain`" in check(*sheet).stderr


PLAIN = """
spacing: 0.25
time: {end: 60}
fluids: [{box: {min: [-1, -1, 0], max: [1, 1, 0.5]}, velocity: [6, 0, 0]}]
solids:
  - {name: ground, terrain: {file: ground}, wall: free_slip}
  - {name: raft, box: {min: [0, 3, 0], max: [1, 4, 0.5]}, floating: {density: 500}}
probes: [{name: load, force: ground}, {name: peak, max_pressure: ground}, {name: front, front: [1, 0, 0]}]
output: {probes_every: 0.25}
"""


@pytest.mark.long
def test_ground_is_laid_ahead_of_a_flood_and_not_as_far_as_it_could_reach():
    write_grid(np.zeros((40, 40)), corner=(-1000, -1000), cell=50)
    # It could cover 4 square kilometres in a minute, which would be 256 million elements.
    domain = ["domain={min: [-1000, -1000, -1], max: [1000, 1000, 3]}", "time.end=4"]
    whole = simulate(PLAIN, changes=domain)
    assert 150_000 < whole.summary["particles"]["wall"] < 1e6
    assert whole.summary["device_bytes"] < 200e6
    # The first tiles end at 24 m. Without elements, the fluid would sink to the limit at solids.
    assert whole.columns["front"][-1] > 26
    assert np.mean(whole.columns["load_z"][-4:]) == pytest.approx(-2000 * 9.81, rel=0.1)

    simulate(PLAIN, changes=[*domain, "time.end=3"])
    assert simulate(PLAIN, "--resume", changes=domain).columns == whole.columns
