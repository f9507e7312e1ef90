"""The scenes that only the benchmarks need."""

from pathlib import Path

import numpy as np

EMPTY_DOMAIN = """
spacing: 0.1
time: {end: 1}
domain: {min: [-100, -100, -100], max: [100, 100, 100]}
fluids: [{box: {min: [0, 0, 0], max: [0.5, 0.5, 0.8]}}]
"""

MESH_CONTAINER = """
spacing: 0.0075
time: {end: 1}
fluids: [{box: {min: [-1, -1, -1], max: [1, 1, 0]}}]
solids: [{mesh: {file: ball.stl}, container: true}]
"""


def debris(count: int, spacing: float = 0.0125) -> str:
    """A dam break against loose cubes, in stacks of two and rows of ten stacks."""
    cubes = []
    for piece in range(count):
        low = np.array([0.8 + 0.075 * (piece // 20), 0.0375 + 0.075 * (piece // 2 % 10), 0.05 * (piece % 2)])
        corners = f"min: {low.round(4).tolist()}, max: {(low + 0.05).round(4).tolist()}"
        cubes.append(f"  - {{box: {{{corners}}}, floating: {{density: 600}}}}\n")
    return f"""
spacing: {spacing}
time: {{end: 2.5}}
fluids: [{{box: {{min: [-1, 0, 0], max: [0.5, 0.8, 0.5]}}}}]
solids:
  - {{box: {{min: [-1, 0, 0], max: [5, 0.8, 0.7]}}, container: true, open: [z_max]}}
{"".join(cubes)}"""


def write_ball(path: Path, radius: float, rings: int = 100) -> None:
    """As a binary STL file of about 4 rings² triangles."""
    latitude, longitude = np.pi / rings * np.mgrid[: rings + 1, : 2 * rings]
    points = np.dstack(
        [np.sin(latitude) * np.cos(longitude), np.sin(latitude) * np.sin(longitude), np.cos(latitude)]
    ).round(12)
    east = np.roll(points, -1, axis=1)
    # At a pole, one of each two has no area.
    lower = np.stack([points[:-2], points[1:-1], east[1:-1]], axis=2)
    upper = np.stack([points[1:-1], east[2:], east[1:-1]], axis=2)
    corners = radius * np.concatenate([lower, upper]).reshape(-1, 3, 3)
    facets = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = corners
    path.write_bytes(bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes())
