"""Pictures, as `spume render` draws them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from spume import _core
from spume._arguments import StrPath, assignments, path, refuse_type, whole_number
from spume._errors import Error, InputError, UnavailableError, warn
from spume._scene import Scene

SIZE = (960, 540)


@dataclass(frozen=True)
class Picture:
    """It shows in a notebook."""

    png: bytes = field(repr=False)

    def save(self, file: StrPath) -> None:
        """Writes a PNG file."""
        target = path("file", file)
        if target.suffix.lower() != ".png":
            raise InputError(f"{target}: a picture is a PNG file; give a name that ends in .png")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(self.png)
        except OSError as error:
            raise Error(f"cannot write {target}: {error.strerror}; choose another place") from error

    def _repr_png_(self) -> bytes:
        return self.png


class Easel:
    """Keeps the painter of the last picture, since the next is likely to be of the same kind."""

    def __init__(self) -> None:
        self._last: tuple[object, _core.Painter] | None = None

    def painter(self, scene: Callable[[], Scene], size: object, view: Mapping[str, Any]) -> _core.Painter:
        if not isinstance(size, tuple | list) or len(size) != 2:
            raise refuse_type("size", "(width, height)", size)
        width, height = (whole_number("size", pixels, 16, 8192) for pixels in size)
        changes = assignments({f"view.{key}": value for key, value in view.items()})
        kind = (width, height, changes)
        if self._last is None or self._last[0] != kind:
            self._last = kind, _core.Painter(scene()._load(changes), width, height)
        return self._last[1]


def png_if_possible(draw: Callable[[], Picture]) -> bytes | None:
    """For a notebook, which shows the text instead on a machine that cannot draw."""
    try:
        return draw().png
    except UnavailableError as error:
        warn(f"there is no picture: {error}")
        return None
