"""A scene, checked as the command line checks it."""

import copy
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from spume import _core
from spume._arguments import StrPath, as_yaml, assignments, path, refuse_type, whole_number
from spume._errors import UNWRITTEN
from spume._threads import in_library

SHIPPED = Path(__file__).with_name("configs")


class Scene:
    """What is to be simulated. It can be pickled. Its meshes and tables are read anew for each use."""

    __slots__ = ("_changes", "_file", "_text")

    def __init__(self, keys: Mapping[str, Any], changes: Mapping[str, Any] | None = None) -> None:
        """Takes the keys of a scene's file. Meshes and tables are found from the working folder."""
        if not isinstance(keys, Mapping):
            raise refuse_type("Scene", "a dict of the scene's keys (Scene.load reads a file)", keys)
        self._begin(Path(UNWRITTEN), as_yaml("Scene", keys).encode(), changes)

    @classmethod
    def load(cls, file: StrPath, changes: Mapping[str, Any] | None = None) -> Self:
        """Reads a YAML file, or the shipped scene of that name.

        `changes` has dotted keys as for --set, such as {"links.pivot.damping": 40}. None removes a key.
        """
        file = path("Scene.load", file)
        if (shipped := SHIPPED / f"{file}.yaml") in SHIPPED.iterdir() and not file.is_file():
            file = shipped
        scene = cls.__new__(cls)
        with in_library():
            scene._begin(file, _core.read_scene_text(file), changes)
        return scene

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with further changes."""
        scene = copy.copy(self)
        scene._changes = [*self._changes, *assignments(changes)]
        scene._load()
        return scene

    def to_dict(self) -> dict[str, Any]:
        """With every default filled in. Those that were derived then no longer follow a change."""
        return dict(json.loads(self._load().json()))

    def __repr__(self) -> str:
        return f"<spume.Scene {' '.join([self._file.stem, *self._changes])}>"

    def _begin(self, file: Path, text: bytes, changes: Mapping[str, Any] | None) -> None:
        self._file = file
        self._text = text
        self._changes = [] if changes is None else assignments(changes)
        self._load()
        # The working folder may change.
        self._file = file.absolute()

    def _load(self, more: Sequence[str] = ()) -> _core.Scene:
        with in_library():
            return _core.Options(self._file, self._text, [*self._changes, *more]).load()

    def _options(
        self, backend: str | None, precision: str | None, device: int | None, threads: int | None
    ) -> _core.Options:
        compute = {"compute.backend": backend, "compute.precision": precision}
        return _core.Options(
            self._file,
            self._text,
            [*self._changes, *assignments({key: name for key, name in compute.items() if name is not None})],
            None if device is None else whole_number("device", device, 0, 1023),
            0 if threads is None else whole_number("threads", threads, 1, 4096),
        )


SceneLike = Scene | Mapping[str, Any] | StrPath


def as_scene(scene: SceneLike) -> Scene:
    if isinstance(scene, Scene):
        return scene
    if isinstance(scene, Mapping):
        return Scene(scene)
    if not isinstance(scene, str | os.PathLike):
        raise refuse_type("scene", "a Scene, a dict or a path", scene)
    return Scene.load(scene)
