"""Values by name. They are dicts, which is what pandas knows."""

import difflib
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from numpy.typing import NDArray

from spume._errors import UnknownNameError, WrongTypeError

Value = TypeVar("Value")


class Named(dict[str, Value]):
    """A name that it lacks raises with those that it has."""

    def __init__(self, kind: str, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self._kind = kind

    def __getitem__(self, name: str) -> Value:
        if isinstance(name, str) and name in self:
            return super().__getitem__(name)
        nearest = difflib.get_close_matches(str(name), list(self), n=12, cutoff=0)
        remedy = f"give one of {', '.join(nearest)}" if nearest else "there are none"
        raise UnknownNameError(f"there is no {self._kind} named {name!r}; {remedy}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._kind, dict(self))


Table = Named[NDArray[Any]]


class Readings(Named[Value]):
    """An assignment would not reach the simulation, so it raises."""

    def __setitem__(self, name: str, value: Value) -> NoReturn:
        raise WrongTypeError(
            f"a {self._kind} cannot be replaced; change the scene, and start a new simulation"
        )


class Particles(Readings[NDArray[Any]]):
    """An array for each field, with a row for each particle."""

    def table(self) -> Table:
        """For `pandas.DataFrame`: a vector becomes the columns NAME_x, NAME_y and NAME_z."""
        columns: dict[str, NDArray[Any]] = {}
        for name, array in self.items():
            parts = {f"{name}_{axis}": part for axis, part in zip("xyz", array.T, strict=False)}
            columns |= parts if array.ndim == 2 else {name: array}
        return Named("column", columns)
