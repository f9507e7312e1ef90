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
