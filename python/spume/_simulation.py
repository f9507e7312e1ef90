"""A scene that is stepped from Python."""

from collections.abc import Mapping
from typing import Any, NoReturn

from numpy.typing import NDArray

from spume import _core
from spume._arguments import number
from spume._bodies import Body, Link, Vector, frozen
from spume._errors import WrongTypeError, warn
from spume._pictures import SIZE, Easel, Picture, png_if_possible
from spume._scene import Scene, SceneLike, as_scene
from spume._shared import Shared
from spume._tables import Particles, Readings
from spume._threads import in_library, leave_if_ending


class Simulation:
    """A scene on one device, at time 0. It writes no files.

    `backend` is "auto", "cuda", "vulkan" or "cpu", and `precision` "fp32" or "fp64"; without them, the scene
    decides. `device` is a number that `spume doctor` lists, and `threads` is for the CPU.
    """

    # So that `simulation.gravity = 0`, which would do nothing, raises.
    __slots__ = (
        "__weakref__",
        "_bodies",
        "_easel",
        "_facts",
        "_links",
        "_particles",
        "_sample",
        "_scene",
        "_shared",
    )

    def __init__(
        self,
        scene: SceneLike,
        backend: str | None = None,
        precision: str | None = None,
        *,
        device: int | None = None,
        threads: int | None = None,
    ) -> None:
        self._scene = as_scene(scene)
        options = self._scene._options(backend, precision, device, threads)
        with in_library():
            loaded = options.load()
            for warning in loaded.warnings():
                warn(warning)
            core = _core.Simulation(options, loaded)
        self._facts = core.facts()
        self._shared = shared = Shared(core, self._facts["dimensions"])
        solids, links = enumerate(self._facts["solids"]), enumerate(self._facts["links"])
        self._bodies = {
            name: Body(shared, index, name, mass) for index, (name, moves, mass) in solids if moves
        }
        self._links = {link[0]: Link(shared, index, *link) for index, link in links}
        self._easel = Easel()
        self._sample: tuple[int, tuple[dict[str, float], dict[str, float]]] | None = None
        self._particles: tuple[int, dict[str, NDArray[Any]]] | None = None
        self._warn()

    def advance_to(self, time: float) -> None:
        """Steps until this time, in seconds, and lands on it exactly.

        It also stops at the scene's output times, so at those it has the numbers of `spume run`. Other
        threads run meanwhile. After Ctrl+C it stands between two steps, and can go on.
        """
        time = number("time", time)
        with self._shared.turn() as core:
            has_arrived = False
            while not has_arrived:
                leave_if_ending()
                try:
                    has_arrived = core.advance_towards(time)
                finally:
                    self._warn()

    @property
    def time(self) -> float:
        """s. Another thread can read it while the simulation steps."""
        return self._shared.core.time()

    @property
    def steps(self) -> int:
        """Since the start."""
        with self._shared.turn() as core:
            return core.steps()

    @property
    def particles(self) -> Particles:
        """The arrays of a frame, with a row for each particle. They are copies, and so outlast the next step.

        There are always "position", "velocity", "pressure", "density", "material" and "id". The order of the
        particles changes; "id" follows one.
        """
        with self._shared.turn() as core:
            if self._particles is None or self._particles[0] != core.steps():
                self._particles = core.steps(), core.particles()
                for array in self._particles[1].values():
                    array.flags.writeable = False
            return Particles("field", self._particles[1])

    @property
    def device_particles(self) -> Mapping[str, Any]:
        """The solver's own arrays, for any library's `from_dlpack`. They are no copies: do not write to them.

        They hold these particles until the next step. In the place of "position" there is "offset", from
        `origin`, and in that of "density" there is "compression", the density over that at rest, less 1.
        """
        with self._shared.turn() as core:
            return Readings("field on the device", core.particles_in_place())

    @property
    def origin(self) -> Vector:
        """The point that the device measures from, m."""
        return frozen(self._facts["origin"])

    @property
    def probes(self) -> Mapping[str, float]:
        """The present row of probes.csv. A probe that is dry reads NaN."""
        return Readings("probe's column", self._take_sample()[0])

    @property
    def totals(self) -> Mapping[str, float]:
        """The sums and extremes of totals.csv."""
        return Readings("total", self._take_sample()[1])

    @property
    def bodies(self) -> Mapping[str, Body]:
        """The solids that float or have a motion."""
        return Readings("floating or driven solid", self._bodies)

    @property
    def links(self) -> Mapping[str, Link]:
        """Hinges, sliders, balls, springs and lines."""
        return Readings("link", self._links)

    @property
    def scene(self) -> Scene:
        """What it began with."""
        return self._scene

    @property
    def backend(self) -> str:
        """The one that was taken."""
        return self._facts["backend"]

    @property
    def precision(self) -> str:
        """Likewise."""
        return self._facts["precision"]

    def picture(self, size: tuple[int, int] = SIZE, **view: Any) -> Picture:
        """Draws it, with any keys of `view` changed, as in `picture(color="pressure")`. It needs Vulkan."""
        with self._shared.turn() as core:
            return Picture(core.paint(self._easel.painter(lambda: self._scene, size, view)))

    def __repr__(self) -> str:
        device = f"{self.backend} {self.precision} on {self._facts['device']}"
        return f"<spume.Simulation at t = {self.time:g} s, {device}>"

    def __reduce__(self) -> NoReturn:
        raise WrongTypeError("a simulation cannot be copied or pickled; its scene can")

    def _repr_png_(self) -> bytes | None:
        return png_if_possible(self.picture)

    def _take_sample(self) -> tuple[dict[str, float], dict[str, float]]:
        with self._shared.turn() as core:
            if self._sample is None or self._sample[0] != core.steps():
                self._sample = core.steps(), core.sample()
            return self._sample[1]

    def _warn(self) -> None:
        for warning in self._shared.core.new_warnings():
            warn(warning)
