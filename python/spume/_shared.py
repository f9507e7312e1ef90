"""What a simulation shares with its bodies and links. They do not refer to it, so it is freed at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from spume import _core
from spume._threads import in_library


class Shared:
    def __init__(self, core: _core.Simulation, dimensions: int) -> None:
        self.core = core
        self.dimensions = dimensions
        self._lock = threading.RLock()
        self._poses: tuple[int, NDArray[np.float64]] | None = None

    @contextmanager
    def turn(self) -> Iterator[_core.Simulation]:
        """Other threads wait meanwhile."""
        with self._lock, in_library():
            yield self.core

    def poses(self) -> NDArray[np.float64]:
        with self.turn() as core:
            if self._poses is None or self._poses[0] != core.steps():
                self._poses = core.steps(), core.poses()
            return self._poses[1]
