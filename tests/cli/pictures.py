"""Reads pictures, and finds the fluid in them."""

from pathlib import Path

import numpy as np
from PIL import Image


def read_picture(path: Path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=int)


def blue(picture):
    """Slow spheres, and water."""
    return picture[..., 2] - picture[..., 0] > 60


def warm(picture):
    """Spheres under pressure."""
    return picture[..., 0] - picture[..., 2] > 60


def extent(mask) -> tuple[int, int, int, int]:
    """Left, right, top and bottom of what is more than a speck."""
    columns, rows = (np.flatnonzero(mask.sum(axis) > 12) for axis in (0, 1))
    return columns[0], columns[-1], rows[0], rows[-1]
