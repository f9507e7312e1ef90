"""The solids that move in a simulation, and the links that hold them."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spume._arguments import number, refuse_type
from spume._errors import InputError
from spume._shared import Shared

Vector = NDArray[np.float64]
LARGEST = 1e15  # as in a scene


def frozen(values: ArrayLike) -> Vector:
    """A change to one component would be lost, so it raises."""
    vector = np.array(values, dtype=np.float64)
    vector.flags.writeable = False
    return vector


class Body:
    """A solid that floats or is driven. Vectors are in the scene's axes, with a z in 2D too."""

    __slots__ = ("_index", "_mass", "_name", "_simulation")

    def __init__(self, simulation: Shared, index: int, name: str, mass: float) -> None:
        self._simulation = simulation
        self._index = index
        self._name = name
        self._mass = mass

    @property
    def mass(self) -> float:
        """kg; NaN unless it floats."""
        return self._mass

    @property
    def position(self) -> Vector:
        """Of its centre of mass, m."""
        return self._pose(0, 3)

    @property
    def orientation(self) -> Vector:
        """Its turn from how it was drawn, as the quaternion (w, x, y, z)."""
        return self._pose(3, 7)

    @property
    def velocity(self) -> Vector:
        """Of its centre of mass, m/s."""
        return self._pose(7, 10)

    @property
    def angular_velocity(self) -> Vector:
        """rad/s."""
        return self._pose(10, 13)

    @property
    def force(self) -> Vector:
        """What drives its centre of mass, N. Once set, it holds in the place of the scene's `floating.force`.

        The fluid's force is a probe's to measure.
        """
        with self._simulation.turn() as core:
            return frozen(core.drive(self._index)[0])

    @force.setter
    def force(self, force: ArrayLike) -> None:
        vector = self._vector("force", force, in_plane=[0, 1])
        with self._simulation.turn() as core:
            core.set_force(self._index, *vector)

    @property
    def torque(self) -> Vector:
        """Likewise, N m. In 2D it can be set to one number."""
        with self._simulation.turn() as core:
            return frozen(core.drive(self._index)[1])

    @torque.setter
    def torque(self, torque: ArrayLike) -> None:
        vector = self._vector("torque", torque, in_plane=[2])
        with self._simulation.turn() as core:
            core.set_torque(self._index, *vector)

    def __repr__(self) -> str:
        return f"<spume.Body {self._name} at {self.position}>"

    def _pose(self, first: int, end: int) -> Vector:
        return frozen(self._simulation.poses()[self._index, first:end])

    def _vector(self, kind: str, given: object, in_plane: list[int]) -> list[float]:
        what = f"the {kind} on {self._name!r}"
        if math.isnan(self._mass):
            raise InputError(f"{what}: it follows its `motion` whatever pushes it; give it `floating`")
        parts = given.tolist() if isinstance(given, np.ndarray | np.generic) else given
        if not isinstance(parts, list | tuple | int | float):
            raise refuse_type(what, "a list of numbers", given)
        listed = parts if isinstance(parts, list | tuple) else [parts]
        values = [number(what, part, -LARGEST, LARGEST) for part in listed]
        free = in_plane if self._simulation.dimensions == 2 else [0, 1, 2]
        if len(values) == len(free):
            return [values[free.index(axis)] if axis in free else 0 for axis in range(3)]
        if len(values) == 3 and not any(values[axis] for axis in range(3) if axis not in free):
            return values
        wanted = ", ".join("xyz"[axis] for axis in free)
        raise InputError(f"{what}: in {self._simulation.dimensions}D, give [{wanted}]")


class Link:
    """A hinge, slider, ball, spring or line. A `link` probe reads its force, position and power."""

    __slots__ = ("_damping", "_has_damper", "_index", "_name", "_simulation")

    def __init__(self, simulation: Shared, index: int, name: str, has_damper: bool, damping: float) -> None:
        self._simulation = simulation
        self._index = index
        self._name = name
        self._has_damper = has_damper
        self._damping = damping

    @property
    def damping(self) -> float:
        """N s/m, or N m s/rad for a hinge. It can be set between steps."""
        return self._damping

    @damping.setter
    def damping(self, damping: float) -> None:
        what = f"the damping of {self._name!r}"
        if not self._has_damper:
            raise InputError(f"{what}: a ball or a line has no damper; add a spring beside it")
        value = number(what, damping, 0, LARGEST)
        with self._simulation.turn() as core:
            core.set_damping(self._index, value)
            self._damping = value

    def __repr__(self) -> str:
        return f"<spume.Link {self._name}>"
