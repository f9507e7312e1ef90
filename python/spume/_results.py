"""Runs that write a folder, and what is read from one."""

import json
import operator
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from spume import _core
from spume._arguments import StrPath, as_yaml, path, refuse_type
from spume._errors import UNWRITTEN, InputError, NoSuchFrameError, warn
from spume._pictures import SIZE, Easel, Picture, png_if_possible
from spume._scene import Scene, SceneLike, as_scene
from spume._tables import Named, Particles, Table
from spume._threads import in_library, leave_if_ending

Probes = Sequence[Mapping[str, Any]] | Mapping[str, Any] | StrPath


def run(
    scene: SceneLike,
    out: StrPath | None = None,
    *,
    overwrite: bool = False,
    resume: bool = False,
    backend: str | None = None,
    precision: str | None = None,
    device: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> "Result":
    """Runs a scene into the folder `out`, or out/NAME, as `spume run` does.

    `progress` is called with the simulated time, up to ten times a second. Ctrl+C, or anything that it
    raises, leaves a checkpoint that `resume=True` goes on from. The other arguments are `Simulation`'s.
    """
    options = as_scene(scene)._options(backend, precision, device, threads)
    if progress is not None and not callable(progress):
        raise refuse_type("progress", "a function of the time", progress)
    if overwrite and resume:
        raise InputError("overwrite starts afresh, and resume goes on; give one of them")

    def on_time(time: float) -> None:
        leave_if_ending()
        if progress is not None:
            progress(time)

    with in_library():
        folder = None if out is None else path("out", out)
        result = Result(_core.run(options, folder, bool(overwrite), bool(resume), on_time, warn))
    on_time(result.summary["simulated_seconds"])
    return result


def open(folder: StrPath) -> "Result":
    """Reads a run's folder, as far as the run has come."""
    return Result(folder)


def measure(folder: StrPath, probes: Probes) -> Table:
    """Reads probes from the frames in a run's folder: see `Result.measure`."""
    return Result(folder).measure(probes)


class Result:
    """A run's folder. Its tables are dicts of arrays, which `pandas.DataFrame` takes as they are."""

    folder: Path
    summary: dict[str, Any]
    """summary.json."""
    probes: Table
    """probes.csv, with "time". A probe that is dry reads NaN."""
    totals: Table
    """totals.csv."""

    def __init__(self, folder: StrPath) -> None:
        given = path("folder", folder)
        self.folder = given.absolute()
        try:
            self.summary = dict(json.loads((given / "summary.json").read_bytes()))
        except OSError as error:
            raise InputError(
                f"{given}: this holds no run (summary.json: {error.strerror}); "
                "give a folder that `spume run` wrote"
            ) from None
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"{given / 'summary.json'}: it is damaged ({error}); repeat the run") from None
        self._run = RunInFolder(self.folder)
        self.probes = self.table("probes.csv")
        self.totals = self.table("totals.csv")

    def table(self, name: StrPath) -> Table:
        """Any table of numbers in the folder, such as "spectra/flow.csv"."""
        with in_library():
            columns = _core.read_table(self._run.folder() / path("name", name))
        # That apostrophe is for spreadsheets.
        return Named("column", {re.sub("^'(?=[-=+@])", "", name): values for name, values in columns.items()})

    @cached_property
    def scene(self) -> Scene:
        """As it was run."""
        return Scene.load(self._run.folder() / "scene.yaml")

    @cached_property
    def frames(self) -> "Frames":
        """Each is read from the disk when its arrays are first asked for."""
        has_frames = any((self.folder / name).exists() for name in ("fluid.pvd", "fluid.vtkhdf"))
        return Frames(Reader(self._run) if has_frames else None)

    def measure(self, probes: Probes) -> Table:
        """Reads probes from the frames, as `spume measure` does. They are a list of dicts, or a YAML file."""
        reader = Reader(self._run)
        with in_library():
            if isinstance(probes, str) or not isinstance(probes, Sequence | Mapping):
                file = path("probes", probes)
                text = _core.read_scene_text(file)
            else:
                is_one = isinstance(probes, Mapping) and "probes" not in probes
                listed = {"probes": [probes] if is_one else probes}
                document = probes if isinstance(probes, Mapping) and not is_one else listed
                file, text = Path(UNWRITTEN), as_yaml("probes", document).encode()
            scene = reader.replay.scene().with_probes(file, text)
            return Named("column", reader.replay.measure(scene, lambda _: leave_if_ending(), warn))

    def __repr__(self) -> str:
        return f"<spume.Result {self.folder}, {self.summary.get('status')}>"


class RunInFolder:
    """Files are read late, and by then another run may have taken the folder. Each writes scene.yaml anew."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp = self._read_stamp()

    def folder(self) -> Path:
        if self._read_stamp() != self._stamp:
            raise InputError(
                f"{self._folder}: the run has been replaced, resumed or removed since it was opened; open it "
                "again, or give each run an `out` of its own"
            )
        return self._folder

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            status = (self._folder / "scene.yaml").stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


class Reader:
    """What the frames of one folder share."""

    def __init__(self, run: RunInFolder) -> None:
        self.run = run
        with in_library():
            self.replay = _core.replay(_core.Options(run.folder(), b"", []))
        self.times = self.replay.times()
        self.easel = Easel()
        self.lock = threading.RLock()

    def __reduce__(self) -> tuple[type["Reader"], tuple[RunInFolder]]:
        return Reader, (self.run,)


class Frame(Mapping[str, NDArray[Any]]):
    """The particles at one time, with the arrays of `Simulation.particles`."""

    def __init__(self, reader: Reader, index: int) -> None:
        self._reader = reader
        self._index = index

    @property
    def time(self) -> float:
        """s."""
        return self._reader.times[self._index]

    def picture(self, size: tuple[int, int] = SIZE, **view: Any) -> Picture:
        """As `Simulation.picture`."""
        reader = self._reader
        with reader.lock, in_library():
            file = reader.run.folder() / "scene.yaml"
            painter = reader.easel.painter(lambda: Scene.load(file), size, view)
            return Picture(reader.replay.paint(self._index, painter))

    def table(self) -> Table:
        """As `Particles.table`."""
        return self._arrays.table()

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and (other._reader, other._index) == (self._reader, self._index)

    def __repr__(self) -> str:
        return f"<spume.Frame at t = {self.time:g} s>"

    def _repr_png_(self) -> bytes | None:
        return png_if_possible(self.picture)

    @cached_property
    def _arrays(self) -> Particles:
        self._reader.run.folder()
        with in_library():
            return Particles("field", self._reader.replay.particles(self._index))


class Frames(Sequence[Frame]):
    """A run's frames, in order."""

    def __init__(self, reader: Reader | None) -> None:
        self._reader = reader

    @property
    def times(self) -> NDArray[np.float64]:
        """s."""
        return np.array(self._reader.times if self._reader else [])

    def __len__(self) -> int:
        return len(self._reader.times) if self._reader else 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> list[Frame]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Frame | list[Frame]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if not isinstance(index, SupportsIndex):
            raise refuse_type("a frame's number", "a whole number", index)
        if self._reader is None:
            raise NoSuchFrameError("the run has no frames; repeat it with output.frames_every above 0")
        if not -len(self) <= (place := operator.index(index)) < len(self):
            raise NoSuchFrameError(f"there is no frame {place}; the run has {len(self)}, from 0")
        return Frame(self._reader, place % len(self))

    def __repr__(self) -> str:
        return f"<{len(self)} frames>"
